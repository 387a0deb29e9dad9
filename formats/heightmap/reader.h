/* What the readers of the several heightmap formats share. Each gives samples as they are stored,
   and what the file says of them; re2d_heightmap_finish() makes heights of those in one way. */
#ifndef RE2D_FORMATS_HEIGHTMAP_READER_H
#define RE2D_FORMATS_HEIGHTMAP_READER_H

#include "formats/heightmap/heightmap_file.h"
#include "formats/image/png.h"

typedef enum {
    RE2D_UNITS_UNSTATED,
    RE2D_UNITS_LENGTH,
    RE2D_UNITS_DEGREES
} re2d_map_units;

/* Where the samples lie on a map, with x east and y north. */
typedef struct {
    bool known;
    re2dl_point corner;      /* of the first sample */
    re2dl_point next_column; /* the way from one sample to the next */
    re2dl_point next_row;
    re2d_map_units units;
} re2d_georeference;

enum {
    RE2D_MAX_BANDS = 4
};

/* Bands of a picture that may have several: those of `png`, or else planes of floats. */
typedef struct {
    int32_t width;
    int32_t height;
    int32_t bands;  /* without alpha: 1 to 4 */
    bool has_alpha; /* as the band after those */
    bool is_colour; /* the bands are red, green and blue */
    bool is_bytes;
    const re2d_png *png;
    float *planes[RE2D_MAX_BANDS + 1];
} re2d_raster;

/* One file being read. */
typedef struct {
    re2d_pool *pool;
    const char *path;
    re2d_bytes bytes;
    const re2d_heightmap_options *options;
    re2d_heightmap *map;
    re2d_diags *diags;
    double white;        /* the stored value that stands for 1 */
    bool white_is_low;   /* a stored value is `white` less the real one */
    bool nodata_is_done; /* the samples are no longer those that the map's `nodata` speaks of */
    bool holds_colours;  /* the samples are already what RE2D_AS_COLOURS asks for */
    double scale;        /* a height is a stored value times this, plus the offset */
    double offset;
    re2d_georeference georeference;
} re2d_heightmap_reader;

re2d_heightmap_reader re2d_heightmap_start(re2d_pool *pool, const char *path,
                                           const re2d_heightmap_options *options,
                                           re2d_heightmap *map, re2d_diags *diags);
/* Refuses a size that is past the limit, or needs more than `most` samples. */
bool re2d_heightmap_check_size(re2d_diags *diags, int64_t width, int64_t height, size_t most);
/* The same, and gives the map its samples. */
bool re2d_heightmap_allocate(re2d_heightmap_reader *r, int64_t width, int64_t height, size_t most);
/* Gives the map its samples from the bands that the options ask for. The planes must belong to the
   reader's pool; they are taken over or released. */
bool re2d_read_raster(re2d_heightmap_reader *r, const re2d_raster *raster);
/* Replaces the indices in the first plane with the table's colours, which run to `r->white`. */
void re2d_expand_palette(re2d_heightmap_reader *r, re2d_raster *raster, const float (*colours)[3],
                         size_t count);
void re2d_heightmap_finish(re2d_heightmap_reader *r);

/* The turn that TIFF and Exif mean by an orientation from 1 to 8. */
re2d_turn re2d_turn_of_orientation(int32_t orientation);
/* Sets the map's turn, unless it has one, and the shape of its samples. */
void re2d_follow_georeference(re2d_heightmap_reader *r);
/* From GDAL's six numbers. Its stand-in for none leaves the georeference unknown. */
void re2d_set_geotransform(re2d_georeference *georeference, const double numbers[6]);
/* The units of a coordinate system in well-known text, or in ArcInfo's older form. */
re2d_map_units re2d_units_of_projection(const char *text);
/* Scale and offset from the text of GDAL's metadata tag. */
void re2d_read_gdal_metadata(re2d_heightmap_reader *r, const char *text);
bool re2d_read_sidecars(re2d_heightmap_reader *r, const re2d_sidecars *sidecars);

/* Returns the length of the number at the start of `text`; 0 if there is none. */
size_t re2d_scan_number(const char *text, double *value);
/* The float with `bits` bits in all, 16 or 24, that `value` holds. */
float re2d_small_float(uint32_t value, int32_t bits);

bool re2d_read_raw_heights(re2d_heightmap_reader *r);
bool re2d_read_tiff_heights(re2d_heightmap_reader *r);
bool re2d_is_text_heightmap(re2d_bytes bytes);
bool re2d_read_text_heights(re2d_heightmap_reader *r);

#endif
