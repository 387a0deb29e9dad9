/* Which program this is: its version, its build, and what it was built with. */
#ifndef RE2D_CLI_VERSION_H
#define RE2D_CLI_VERSION_H

#include <stdbool.h>

/* tools/build_id.py writes both. The first is a hash of the sources, the compiler, its options and
   the libraries' versions. */
extern const char cli_build_id[];
extern const char *const cli_features[]; /* ends in NULL */

void cli_print_version(bool as_json);

#endif
