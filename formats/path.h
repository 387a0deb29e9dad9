/* For the last callers that have yet to include lib/path.h. */
#include "lib/path.h"
