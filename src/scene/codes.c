#include "scene/codes.h"

RE2D_SCENE_CODES(RE2D_DEFINE_CODE)
