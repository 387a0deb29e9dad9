#include "landscape/play/codes.h"

RE2D_PLAY_CODES(RE2D_DEFINE_CODE)
