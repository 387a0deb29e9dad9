/* Sampling images: materials and the sky. */
#include "render/kernel/kernel.h"

/* In 0..1, whatever the input. */
static inline vfloat fraction(vfloat value)
{
    return v_clamp(value - v_from_int(v_floor(value)), 0, 1);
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

/* The first `channels` channels, each rounded to a byte; the rest are 255. */
static inline vint sample_linear(const re2d_image *image, vfloat u, vfloat v, bool wrap_rows,
                                 int32_t channels)
{
    vint columns[2];
    vint rows[2];
    const vfloat across = neighbours(u, image->width, true, columns);
    const vfloat down = neighbours(v, image->height, wrap_rows, rows);
    vint corners[4];
#pragma GCC unroll 4
    for (int32_t i = 0; i < 4; i++)
        corners[i] = v_gather(image->pixels, rows[i / 2] * image->width + columns[i % 2]);
    vuint packed = (vuint)v_splat_int(channels == 4 ? 0 : (int32_t)RE2D_BLACK);
#pragma GCC unroll 4
    for (int32_t c = 0; c < channels; c++) {
        const vfloat upper_left = v_channel(corners[0], c);
        const vfloat lower_left = v_channel(corners[2], c);
        const vfloat upper = upper_left + (v_channel(corners[1], c) - upper_left) * across;
        const vfloat lower = lower_left + (v_channel(corners[3], c) - lower_left) * across;
        packed |= (vuint)v_to_int(upper + (lower - upper) * down + 0.5F) << (8 * c);
    }
    return (vint)packed;
}

void sample_image(const layer *c, const re2d_image *image, const batch *b, vint *texels)
{
    const re2d_image own = *image;
    const re2d_mapping mapping = c->mapping;
    const bool linear = c->material->linear;
    const bool alpha = image == &c->material->albedo && c->material->blend != RE2D_BLEND_OPAQUE;
    for (int32_t i = 0; i < b->count; i++) {
        const vfloat u = fraction(v_linear(mapping.u, b->s[i], b->r[i]));
        const vfloat v = fraction(v_linear(mapping.v, b->s[i], b->r[i]));
        if (!linear)
            texels[i] = sample_nearest(&own, u, v);
        else
            texels[i] =
                alpha ? sample_linear(&own, u, v, true, 4) : sample_linear(&own, u, v, true, 3);
    }
}

void map_normals(const layer *c, const batch *b, normals *n)
{
    const float signs[] = {c->mapping.red, c->mapping.green, c->patch->side};
    vint texels[TILE_VECTORS];
    sample_image(c, &c->material->normal, b, texels);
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

void draw_sky(re2d_tile *tile)
{
    const re2d_sky sky = tile->frame->scene->sky;
    vint *colors = (vint *)tile->color;
    if (!sky.image.pixels) {
        for (int32_t place = 0; place < TILE_VECTORS; place++)
            colors[place] = v_splat_int((int32_t)sky.color);
        return;
    }
    float rays[3][3];
    ray_functions(tile, rays);
    for (int32_t place = 0; place < TILE_VECTORS; place++) {
        if (!v_any(((const vint *)tile->owner)[place] == RE2D_NO_OWNER))
            continue;
        const vfloat x = v_linear(rays[0], columns_of(place), row_of(place));
        const vfloat y = v_linear(rays[1], columns_of(place), row_of(place));
        const vfloat h = v_linear(rays[2], columns_of(place), row_of(place));
        const vfloat u = fraction(v_angle(y, x) + (0.5F + sky.yaw_deg / 360));
        const vfloat v = v_clamp(0.5F - 2 * v_angle(h, v_sqrt(x * x + y * y)), 0, 1);
        const vint texel = sample_linear(&sky.image, u, v, false, 3);
        vfloat rgb[3];
        for (int32_t c = 0; c < 3; c++)
            rgb[c] = v_channel(texel, c) * ((float)re2d_channel(sky.color, c) / 255);
        colors[place] = v_pack_color(rgb);
    }
}
