/* Heightmaps from generators and GIS tools, and the pictures that lie over them. */
#ifndef RE2D_FORMATS_HEIGHTMAP_HEIGHTMAP_FILE_H
#define RE2D_FORMATS_HEIGHTMAP_HEIGHTMAP_FILE_H

#include "formats/bytes.h"
#include "landscape/heightmap.h"

typedef enum {
    RE2D_RAW_U8,
    RE2D_RAW_U16,
    RE2D_RAW_I16,
    RE2D_RAW_F32,
    RE2D_RAW_F16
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

/* What a file's samples are wanted as. */
typedef enum {
    RE2D_AS_HEIGHTS, /* real heights; what is transparent or has no data is NaN */
    RE2D_AS_WEIGHTS, /* one channel from 0 to 1; alpha is a channel like the others */
    RE2D_AS_COLOURS  /* red + 256 green + 65536 blue, which a float holds exactly */
} re2d_sample_use;

/* What overrides detection: -1, a width of 0 or NaN leaves a thing to it. */
typedef struct {
    int32_t width;
    int32_t height;
    int32_t raw_type;
    int32_t big_endian;
    int32_t encoding;
    double nodata;
    re2d_sample_use use;
    int32_t channel; /* of weights: red, green, blue or alpha */
    int32_t overlap; /* of tiles */
    bool keep_spikes;
    re2d_framing framing;
} re2d_heightmap_options;

#define RE2D_HEIGHTMAP_AUTO                                                                        \
    ((re2d_heightmap_options){                                                                     \
        .raw_type = -1, .big_endian = -1, .encoding = -1, .nodata = NAN, .overlap = -1})

/* The files that GIS tools put beside a picture; empty where there is none. */
typedef struct {
    re2d_bytes world;      /* .tfw, .pgw or .wld */
    re2d_bytes projection; /* .prj */
    re2d_bytes auxiliary;  /* .aux.xml */
    re2d_bytes mask;       /* .msk */
} re2d_sidecars;

/* Reads a format of heightmap_kind.h that is ours, turned north up. The options' framing is left to
   re2d_frame_heightmap(). `sidecars` may be NULL. */
bool re2d_heightmap_decode(re2d_pool *pool, const char *path, re2d_bytes bytes,
                           const re2d_sidecars *sidecars, const re2d_heightmap_options *options,
                           re2d_heightmap *map, re2d_diags *diags);

#endif
