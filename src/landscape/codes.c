#include "landscape/codes.h"

RE2D_LAND_CODES(RE2D_DEFINE_CODE)
