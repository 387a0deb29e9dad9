/* The diagnostics that only the library's callers meet. */
#ifndef RE2D_LIB_API_CODES_H
#define RE2D_LIB_API_CODES_H

#include "base/code.h"

// clang-format off
#define RE2D_API_CODES(X) \
    X(ARGUMENT, USAGE, "see the call's contract in re2d/re2d.h") \
    X(STROKE, ERROR, "name a new file of edits last in the recipe, and paint into that") \
    X(CANCELLED, ERROR, "make the call again to finish the job")
// clang-format on

RE2D_API_CODES(RE2D_DECLARE_CODE)

#endif
