/* Shell patterns, byte by byte: POSIX fnmatch() in the C locale, which Windows lacks and which a
   host's locale would change. */
#ifndef RE2D_BASE_GLOB_H
#define RE2D_BASE_GLOB_H

#include <stdbool.h>

/* The characters that make a pattern more than a name. */
#define RE2D_GLOB_SPECIALS "*?[\\"

/* With *, ?, [a-z], [!a-z], [[:digit:]] and \ to quote. A slash is a character like any other. */
bool re2d_glob_matches(const char *pattern, const char *text);

#endif
