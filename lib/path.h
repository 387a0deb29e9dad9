/* File names, and questions to the file system that read no content. */
#include "formats/path.h"
