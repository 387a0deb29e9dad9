/* What `compare` and `test` both say of two pictures. */
#ifndef RE2D_CLI_COMPARE_H
#define RE2D_CLI_COMPARE_H

#include "cli/run.h"
#include "render/difference.h"

const char *cli_describe_difference(re2d_pool *pool, const re2d_difference *d, const re2d_image *a,
                                    const re2d_image *b);
void cli_write_difference(re2d_writer *w, const re2d_difference *d);
/* From x, y, width and height. */
re2d_area cli_region(const double rect[4]);

#endif
