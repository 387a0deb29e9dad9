/* Defines the codes of codes.h. */
#include "level/codes.h"

RE2D_LEVEL_CODES(RE2D_DEFINE_CODE)
