/* Defines the codes of codes.h. */
#include "cli/codes.h"

RE2D_CLI_CODES(RE2D_DEFINE_CODE)
