#include "landscape/heightmap_codes.h"

RE2D_HEIGHTMAP_CODES(RE2D_DEFINE_CODE)
