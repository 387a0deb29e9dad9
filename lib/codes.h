/* The diagnostics of outputs. */
#ifndef RE2D_LIB_CODES_H
#define RE2D_LIB_CODES_H

#include "base/code.h"

// clang-format off
#define RE2D_LIB_CODES(X) \
    X(OWNER_CHANGED, INFO, "run it as the owner, or as root")
// clang-format on

RE2D_LIB_CODES(RE2D_DECLARE_CODE)

#endif
