/* Reads a material's images at the texels of a page. */
#ifndef RE2D_LEVEL_TEXTURE_H
#define RE2D_LEVEL_TEXTURE_H

#include "level/seams.h"

/* One image of a material, made ready for pages of one texel. */
typedef struct {
    const re2d_image *source;
    re2d_image image; /* the source, or a reduced copy */
    bool filtered;    /* otherwise each texel of the page is a copy of one of the image */
} re2d_texture;

typedef RE2D_LIST(re2d_texture) re2d_textures;

/* `made` holds the reduced copies so far, which are shared. */
re2d_texture re2d_texture_for(re2d_pool *pool, re2d_textures *made, const re2d_material *material,
                              const re2d_image *image, const re2d_page *page);
/* The texture's colours along a run, mapped as the source scene maps them. */
void re2d_read_texture(const re2d_level_plan *plan, const re2d_texture *texture,
                       const re2d_texel_run *run, uint32_t *colors);

#endif
