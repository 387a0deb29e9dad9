/* What the viewer's tests share. */
#ifndef RE2D_TESTS_VIEWER_SUPPORT_H
#define RE2D_TESTS_VIEWER_SUPPORT_H

#include "tests/support/support.h"

/* In a project, if the build has a viewer. */
void enter_viewer(void);
#define VIEWER_SUITE(name) TestSuite(name, .init = enter_viewer, .fini = leave_scratch)

/* Runs a script with the functions of drive.sh, and then quits the viewer, which must exit 0. */
#define DRIVE(script) OK("source $SOURCE/tests/viewer/drive.sh\n%s\nquit", script)

/* A screen that drive.sh grabbed. */
re2d_image load_screen(const char *path);
/* How many pixels differ in the rows from `top` up to `bottom`. */
int64_t rows_off(const re2d_image *a, const re2d_image *b, int32_t top, int32_t bottom);
/* A number of a camera that drive.sh copied. */
double copied(const char *file, const char *key);

#endif
