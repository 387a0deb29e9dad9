/* Heightmaps from generators and GIS tools. The format is found from the content. */
#ifndef RE2D_FORMATS_HEIGHTMAP_HEIGHTMAP_FILE_H
#define RE2D_FORMATS_HEIGHTMAP_HEIGHTMAP_FILE_H

#include "formats/bytes.h"
#include "landscape/heightmap.h"

typedef enum {
    RE2D_RAW_U8,
    RE2D_RAW_U16,
    RE2D_RAW_I16,
    RE2D_RAW_F32
} re2d_raw_type;

typedef enum {
    RE2D_ENCODING_GREY,
    RE2D_ENCODING_TERRAIN_RGB,
    RE2D_ENCODING_TERRARIUM
} re2d_encoding;

/* These end in NULL. */
extern const char *const re2d_raw_type_names[];
extern const char *const re2d_byte_order_names[];
extern const char *const re2d_encoding_names[];

/* What overrides detection: -1, a width of 0 or NaN leaves a thing to it. */
typedef struct {
    int32_t width;
    int32_t height;
    int32_t raw_type;
    int32_t big_endian;
    int32_t encoding;
    int32_t channel;
    double nodata;
    bool flip_y;
} re2d_heightmap_options;

#define RE2D_HEIGHTMAP_AUTO ((re2d_heightmap_options){0, 0, -1, -1, -1, 0, NAN, false})

/* One file being read. */
typedef struct {
    re2d_pool *pool;
    const char *path;
    re2d_bytes bytes;
    const re2d_heightmap_options *options;
    re2d_heightmap *map;
    double full_scale; /* the value of white, for masks */
    re2d_diags *diags;
} re2d_heightmap_reader;

/* Samples are as stored, but that declared nodata and non-finite values are NaN. `full_scale`, if
   given, gets the value that stands for 1 when the file is a mask. */
bool re2d_heightmap_decode(re2d_pool *pool, const char *path, re2d_bytes bytes,
                           const re2d_heightmap_options *options, re2d_heightmap *map,
                           double *full_scale, re2d_diags *diags);

/* Gives the map its samples, unless the size is past the limit or needs more than `most`. */
bool re2d_heightmap_allocate(re2d_heightmap_reader *r, int64_t width, int64_t height, size_t most);
bool re2d_read_png_heights(re2d_heightmap_reader *r);
bool re2d_read_raw_heights(re2d_heightmap_reader *r);
bool re2d_read_tiff_heights(re2d_heightmap_reader *r);
bool re2d_is_text_heightmap(re2d_bytes bytes);
bool re2d_read_text_heights(re2d_heightmap_reader *r);

#endif
