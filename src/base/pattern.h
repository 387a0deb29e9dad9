/* Shell patterns: *, ?, [a-z], [!a-z], [[:digit:]], and \ before a character meant as it is.
   They match as fnmatch() does in the C locale, which Windows lacks and a host's locale changes. */
#ifndef RE2D_BASE_PATTERN_H
#define RE2D_BASE_PATTERN_H

#include <stdbool.h>

bool re2d_matches(const char *pattern, const char *text);
/* For one name in a folder: ASCII case is ignored, and only a dot matches a leading dot. */
bool re2d_matches_file_name(const char *pattern, const char *name);

#endif
