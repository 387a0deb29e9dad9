/* What commands other than `build` and `test` ask of a project. */
#ifndef RE2D_CLI_PROJECT_SOURCES_H
#define RE2D_CLI_PROJECT_SOURCES_H

#include "cli/run.h"

/* Checks every source of a project file, of a project's folder or of a plain folder, and writes
   nothing. Returns false, having done nothing, for a folder that is a landscape or has no sources.
 */
bool cli_check_sources(cli_run *run, const char *path);
/* Gives the run the target with which the nearest project above a scene bakes its world, and the
 * runtime with which it draws it, unless the command line has them. */
void cli_adopt_project_engine(cli_run *run, const char *scene);

#endif
