/* A project's "requires": the versions of the program that may build it. */
#ifndef RE2D_CLI_PROJECT_REQUIRES_H
#define RE2D_CLI_PROJECT_REQUIRES_H

#include "formats/json/fields.h"

/* Reports the member unless it is absent or `version` meets it. */
bool cli_check_requires(re2d_object root, const char *version);

#endif
