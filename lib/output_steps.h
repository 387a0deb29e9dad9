/* What the output of a file and that of a folder share. */
#ifndef RE2D_LIB_OUTPUT_STEPS_H
#define RE2D_LIB_OUTPUT_STEPS_H

#include "lib/output.h"

#define RE2D_TEMPORARY_ENDING ".re2dtmp"

/* Spares the inputs, names the temporary, and makes the folder that it lies in. */
bool re2d_output_prepare(re2d_output *output, const re2d_files *files, const char *path,
                         re2d_diags *diags);
/* These report errno, unless a failure has been reported already. They return false. */
bool re2d_output_failed(re2d_output *output);
bool re2d_output_not_locked(re2d_output *output);
/* Gives the temporary the owner and permissions of the target, if there is one. */
void re2d_output_keep_access(re2d_output *output);
/* Whether errno says that a folder may not be written, and whether that a thing cannot be moved. */
bool re2d_is_forbidden(int reason);
bool re2d_is_immovable(int reason);

#endif
