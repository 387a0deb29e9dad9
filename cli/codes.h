/* The diagnostics of options, comparisons and projects. */
#ifndef RE2D_CLI_CODES_H
#define RE2D_CLI_CODES_H

#include "base/code.h"

// clang-format off
#define RE2D_CLI_CODES(X) \
    X(OPTION_IGNORED, INFO, "leave the option out") \
    X(DOORS_FIXED, INFO, "if the game reads only SHAD sections, pass --any-doors") \
    X(DIFFERENT, ERROR, "pass --diff OUT.png to see where") \
    X(GOLDEN_MISSING, ERROR, "run \"re2dbake test --update\" and commit the picture") \
    X(GOLDEN_CHANGED, ERROR, "if the change is meant, run \"re2dbake test --update\"") \
    X(GOLDEN_ORPHAN, WARNING, "run \"re2dbake test --prune\"") \
    X(NAME_CASE, ADVICE, "rename one of them") \
    X(READS_OUTPUT, ADVICE, "name the source, and list it in the project") \
    X(REQUIRES, ERROR, "install such a version, or change \"requires\"") \
    X(PROJECT_UNREAD, INFO, "run \"re2dbake check\" on it, or pass --target") \
    X(NO_VIEWER, FATAL, "install a build that has the viewer, which needs SDL2") \
    X(PROJECT, ERROR, "see docs/projects.md")
// clang-format on

RE2D_CLI_CODES(RE2D_DECLARE_CODE)

#endif
