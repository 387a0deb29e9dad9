/* Defines the codes of codes.h. */
#include "lib/codes.h"

RE2D_LIB_CODES(RE2D_DEFINE_CODE)
