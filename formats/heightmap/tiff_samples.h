/* The samples of a TIFF's current directory, however they are packed. Only with libtiff. */
#ifndef RE2D_FORMATS_HEIGHTMAP_TIFF_SAMPLES_H
#define RE2D_FORMATS_HEIGHTMAP_TIFF_SAMPLES_H

#include "formats/heightmap/reader.h"

#include <tiffio.h>

/* A block is a tile, or a strip as wide as the picture. */
typedef struct {
    uint32_t width;
    uint32_t height;
    uint32_t block_width;
    uint32_t block_height;
    uint16_t bits;
    uint16_t format;
    uint16_t channels;
    uint16_t planar;
    uint16_t photometric;
    uint16_t compression;
    int32_t alpha; /* the channel, or -1 */
    bool premultiplied;
} re2d_tiff_layout;

re2d_tiff_layout re2d_tiff_layout_of(TIFF *tiff);
bool re2d_tiff_samples_are_known(const re2d_tiff_layout *layout);
/* Blocks that the file leaves out are filled with `absent`. */
bool re2d_tiff_read_samples(re2d_heightmap_reader *r, TIFF *tiff, const re2d_tiff_layout *layout,
                            float absent, re2d_raster *raster);

#endif
