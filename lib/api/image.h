/* Drawing any picture into the caller's memory. */
#ifndef RE2D_LIB_API_IMAGE_H
#define RE2D_LIB_API_IMAGE_H

#include "lib/api/context.h"

bool re2d_check_size(re2db_context *context, int32_t width, int32_t height);
bool re2d_check_image(re2db_context *context, const re2db_image *image);
/* The place of `name` in `views`, which ends in NULL; 0 for no name. Refuses any other, with -1. */
int32_t re2d_find_view(re2db_context *context, const char *name, const char *const *views);
/* `picture` has the image's size. Stops early if the host cancels. */
void re2d_fill_image(re2db_context *context, const re2d_picture *picture, const re2db_image *image);

#endif
