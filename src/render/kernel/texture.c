/* Sampling images: materials and the sky. */
#include "render/kernel/kernel.h"

/* In 0..1, whatever the input. */
static inline vfloat fraction(vfloat value)
{
    return v_clamp(value - v_round_down(value), 0, 1);
}

static inline vint sample_nearest(const re2d_image *image, vfloat u, vfloat v)
{
    const vint column =
        v_to_int(v_min(u * (float)image->width, v_splat((float)(image->width - 1))));
    const vint row = v_to_int(v_min(v * (float)image->height, v_splat((float)(image->height - 1))));
    return v_gather(image->pixels, row * image->width + column);
}

/* The two texels around a coordinate in 0..1, and the share of the second. */
static inline vfloat neighbours(vfloat at, int32_t size, bool wrap, vint texels[2])
{
    const vfloat position = at * (float)size + 0.5F;
    const vint second = v_to_int(position);
    texels[0] = v_select_int(second == 0, v_splat_int(wrap ? size - 1 : 0), second - 1);
    texels[1] = v_select_int(second >= size, v_splat_int(wrap ? 0 : size - 1), second);
    return position - v_from_int(second);
}

static inline void find_footprint(const re2d_image *image, vfloat u, vfloat v, bool wrap_rows,
                                  footprint *f)
{
    vint columns[2];
    vint rows[2];
    f->across = neighbours(u, image->width, true, columns);
    f->down = neighbours(v, image->height, wrap_rows, rows);
    f->left[0] = (vuint)(rows[0] * image->width + columns[0]);
    f->left[1] = (vuint)(rows[1] * image->width + columns[0]);
    f->to_right = columns[1] - columns[0];
}

/* The first `channels` channels, each rounded to a byte; the rest are 255. */
static inline __attribute__((always_inline)) vint blend_texels(const uint32_t *pixels,
                                                               const footprint *f, int32_t channels)
{
    vint upper[2];
    vint lower[2];
    if (v_any(f->to_right != 1)) {
        upper[0] = v_gather(pixels, (vint)f->left[0]);
        upper[1] = v_gather(pixels, (vint)f->left[0] + f->to_right);
        lower[0] = v_gather(pixels, (vint)f->left[1]);
        lower[1] = v_gather(pixels, (vint)f->left[1] + f->to_right);
    } else {
        v_gather_pairs(pixels, (const uint32_t *)&f->left[0], upper);
        v_gather_pairs(pixels, (const uint32_t *)&f->left[1], lower);
    }
    vuint packed = (vuint)v_splat_int(channels == 4 ? 0 : (int32_t)RE2D_BLACK);
#pragma GCC unroll 4
    for (int32_t c = 0; c < channels; c++) {
        const vfloat upper_left = v_channel(upper[0], c);
        const vfloat lower_left = v_channel(lower[0], c);
        const vfloat above = upper_left + (v_channel(upper[1], c) - upper_left) * f->across;
        const vfloat below = lower_left + (v_channel(lower[1], c) - lower_left) * f->across;
        packed |= (vuint)v_to_int(above + (below - above) * f->down + 0.5F) << (8 * c);
    }
    return (vint)packed;
}

static void sample_linear(const re2d_image *image, const footprint *footprints, int32_t count,
                          bool alpha, vint *texels)
{
    const uint32_t *pixels = image->pixels;
    for (int32_t i = 0; alpha && i < count; i++)
        texels[i] = blend_texels(pixels, &footprints[i], 4);
    for (int32_t i = 0; !alpha && i < count; i++)
        texels[i] = blend_texels(pixels, &footprints[i], 3);
}

void sample_image(const layer *c, const re2d_image *image, const batch *b, sampler *known,
                  vint *texels)
{
    const re2d_image own = *image;
    const re2d_mapping mapping = c->mapping;
    const int32_t count = b->count;
    if (!c->material->linear) {
        for (int32_t i = 0; i < count; i++)
            texels[i] = sample_nearest(&own, fraction(v_linear(mapping.u, b->s[i], b->r[i])),
                                       fraction(v_linear(mapping.v, b->s[i], b->r[i])));
        return;
    }
    if (known->width != own.width || known->height != own.height)
        for (int32_t i = 0; i < count; i++)
            find_footprint(&own, fraction(v_linear(mapping.u, b->s[i], b->r[i])),
                           fraction(v_linear(mapping.v, b->s[i], b->r[i])), true,
                           &known->footprints[i]);
    known->width = own.width;
    known->height = own.height;
    sample_linear(&own, known->footprints, count,
                  image == &c->material->albedo && c->material->blend != RE2D_BLEND_OPAQUE, texels);
}

void map_normals(const layer *c, const batch *b, sampler *known, normals *n)
{
    const float signs[] = {c->mapping.red, c->mapping.green, c->patch->side};
    vint texels[TILE_VECTORS];
    sample_image(c, &c->material->normal, b, known, texels);
    for (int32_t i = 0; i < b->count; i++) {
        /* No byte is 127.5, so the length is never zero. */
        const vfloat m[] = {v_channel(texels[i], 0) - 127.5F, v_channel(texels[i], 1) - 127.5F,
                            v_channel(texels[i], 2) - 127.5F};
        const vfloat scale = 1 / v_sqrt(m[0] * m[0] + m[1] * m[1] + m[2] * m[2]);
#pragma GCC unroll 3
        for (int32_t axis = 0; axis < 3; axis++)
            n->axis[axis][i] = m[axis] * scale * signs[axis];
    }
}

static void ray_functions(const re2d_tile *tile, float rays[3][3])
{
    const re2d_lens *lens = &tile->frame->lens;
    for (int32_t axis = 0; axis < 3; axis++) {
        const re2d_vec unit = {axis == 0, axis == 1, axis == 2};
        re2d_tile_function(tile,
                           lens->orthographic ? (re2d_linear){0, 0, re2d_dot(unit, lens->forward)}
                                              : re2d_across_screen(lens, unit),
                           rays[axis]);
    }
}

/* Each angle is a long chain of dependent steps. In a loop of its own, several overlap. */
static void find_sky_footprints(const re2d_tile *tile, const int32_t *places, int32_t count,
                                footprint *footprints)
{
    const re2d_sky sky = tile->frame->scene->sky;
    float rays[3][3];
    vfloat round[TILE_VECTORS];
    vfloat up[TILE_VECTORS];
    ray_functions(tile, rays);
    for (int32_t i = 0; i < count; i++) {
        const vfloat x = v_linear(rays[0], columns_of(places[i]), row_of(places[i]));
        const vfloat y = v_linear(rays[1], columns_of(places[i]), row_of(places[i]));
        round[i] = v_angle(y, x);
        up[i] = v_sqrt(x * x + y * y);
    }
    for (int32_t i = 0; i < count; i++)
        up[i] = v_angle(v_linear(rays[2], columns_of(places[i]), row_of(places[i])), up[i]);
    for (int32_t i = 0; i < count; i++)
        find_footprint(&sky.image, fraction(round[i] + (0.5F + sky.yaw_deg / 360)),
                       v_clamp(0.5F - 2 * up[i], 0, 1), false, &footprints[i]);
}

void draw_sky(re2d_tile *tile)
{
    const re2d_sky sky = tile->frame->scene->sky;
    vint *colors = (vint *)tile->color;
    if (!sky.image.pixels) {
        for (int32_t place = 0; place < TILE_VECTORS; place++)
            colors[place] = v_splat_int((int32_t)sky.color);
        return;
    }
    int32_t places[TILE_VECTORS];
    int32_t count = 0;
    for (int32_t place = 0; place < TILE_VECTORS; place++) {
        places[count] = place;
        count += v_any(((const vint *)tile->owner)[place] == RE2D_NO_OWNER);
    }
    footprint footprints[TILE_VECTORS];
    vint texels[TILE_VECTORS];
    find_sky_footprints(tile, places, count, footprints);
    sample_linear(&sky.image, footprints, count, false, texels);
    float tint[3];
    for (int32_t c = 0; c < 3; c++)
        tint[c] = (float)re2d_channel(sky.color, c) / 255;
    for (int32_t i = 0; i < count; i++)
        colors[places[i]] = v_pack_color((const vfloat[]){v_channel(texels[i], 0) * tint[0],
                                                          v_channel(texels[i], 1) * tint[1],
                                                          v_channel(texels[i], 2) * tint[2]});
}
