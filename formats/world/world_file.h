/* Moved: include lib/world/world_file.h. */
#include "lib/world/world_file.h"
