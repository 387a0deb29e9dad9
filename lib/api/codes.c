#include "lib/api/codes.h"

RE2D_API_CODES(RE2D_DEFINE_CODE)
