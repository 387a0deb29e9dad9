/* Defines the codes of compat_codes.h. */
#include "compile/compat_codes.h"

RE2D_COMPAT_CODES(RE2D_DEFINE_CODE)
