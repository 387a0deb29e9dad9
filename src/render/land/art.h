/* What a landscape is drawn with: ground textures and decorator sprites, for one zoom. */
#ifndef RE2D_RENDER_LAND_ART_H
#define RE2D_RENDER_LAND_ART_H

#include "base/image.h"
#include "landscape/land.h"

/* It repeats. Alpha is the ground's relief, by which neighbouring textures interlock. */
typedef struct {
    re2d_image image;
    float texels[2]; /* for each game pixel, across and down */
} re2d_ground_texture;

/* Kept as running sums of premultiplied RGBA, (width + 1) by (height + 1), so that any rectangle's
   mean costs the same and a whole wood can shrink into one pixel. */
typedef struct {
    int32_t width;
    int32_t height;
    float (*sums)[4];
    re2d_area drawn; /* the texels that are not clear */
    float texels;    /* for each game pixel */
    float foot;      /* the row, in texels, that stands on the vertex */
} re2d_decorator_art;

typedef struct {
    re2d_ground_texture ground[RE2DL_TYPES][8]
                              [2]; /* by type, modifier and alteration; only those used */
    re2d_ground_texture water;
    re2d_decorator_art *decorators[256]; /* by id, then look */
} re2d_land_art;

/* Gives the artist's image of that file name, or returns false for the built-in one. */
typedef struct {
    bool (*load)(void *context, const char *name, re2d_image *image);
    void *context;
    int32_t sprite_scale; /* texels for each game pixel; 0 for 1 */
    int32_t sprite_foot;  /* the rows of texels below the vertex */
    bool has_water;
} re2d_art_source;

void re2d_gather_art(re2d_pool *pool, const re2d_land *land, double zoom,
                     const re2d_art_source *source, re2d_land_art *art);

/* The built-in set. A texture spans RE2D_TEXTURE_SPAN game pixels whatever its `side`, a power of
   two; a sprite has two texels a game pixel, and its foot is RE2D_SPRITE_MARGIN above its edge. */
enum {
    RE2D_TEXTURE_SPAN = 256,
    RE2D_SPRITE_SCALE = 2,
    RE2D_SPRITE_MARGIN = 16
};

re2d_image re2d_paint_ground(re2d_pool *pool, const char *name, int32_t alteration, int32_t side);
re2d_image re2d_paint_water(re2d_pool *pool, int32_t side);
re2d_image re2d_paint_decorator(re2d_pool *pool, int32_t id, const char *name, int32_t look);
/* A built-in texture's colour from afar. */
uint32_t re2d_ground_color(const char *name);

#endif
