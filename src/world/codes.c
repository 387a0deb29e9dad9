#include "world/codes.h"

RE2D_WORLD_CODES(RE2D_DEFINE_CODE)
