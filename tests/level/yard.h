/* A small lit scene that has one of everything, for the tests of levels. */
#ifndef RE2D_TESTS_LEVEL_YARD_H
#define RE2D_TESTS_LEVEL_YARD_H

#include "tests/support/support.h"

/* Enters a scratch folder that holds yard.re2dmap, its textures, and yard.json. */
void enter_yard(void);
/* Saves yard.json again under `path`, with its first `old` replaced. Quotes may be single. */
void vary_yard(const char *path, const char *old, const char *new);

#define YARD_SUITE(name) TestSuite(name, .init = enter_yard, .fini = leave_scratch)

#endif
