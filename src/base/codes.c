#include "base/codes.h"

RE2D_BASE_CODES(RE2D_DEFINE_CODE)
