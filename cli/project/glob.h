/* Paths with wildcards. */
#ifndef RE2D_CLI_PROJECT_GLOB_H
#define RE2D_CLI_PROJECT_GLOB_H

#include "base/pool.h"

bool cli_has_wildcards(const char *text);
/* The paths under `root` that fit, relative to it and in a fixed order. Two stars stand for any
   number of folders. The folder `skipped` is not entered. */
re2d_texts cli_glob(re2d_pool *pool, const char *root, const char *pattern, const char *skipped);

#endif
