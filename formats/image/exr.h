/* OpenEXR, through its C core, where the build has it. */
#ifndef RE2D_FORMATS_IMAGE_EXR_H
#define RE2D_FORMATS_IMAGE_EXR_H

#include "base/diag.h"
#include "formats/bytes.h"

/* Planes of floats, rows from the top. A grey file has the same plane three times. */
typedef struct {
    int32_t width;
    int32_t height;
    float *planes[4];
    bool half;
} re2d_exr;

bool re2d_is_exr(re2d_bytes bytes);
/* Reads the first `colors` of R, G, B and A, or of those of the only layer that has colour. Y, a
   channel named for height, or the only one but alpha stands for all three colours. */
bool re2d_exr_decode(re2d_pool *pool, re2d_bytes bytes, int32_t colors, re2d_exr *exr,
                     re2d_diags *diags);

#endif
