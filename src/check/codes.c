#include "check/codes.h"

RE2D_CHECK_CODES(RE2D_DEFINE_CODE)
