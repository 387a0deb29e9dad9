/* A tile in the engine's order: solids by depth, shaded once a pixel; sprites; decals; glass. */
#include "render/kernel/kernel.h"

static inline vint covered_by(const re2d_tile_patch *clipped, vfloat x, vfloat y)
{
    vint inside = (x >= (float)clipped->area.x0) & (x < (float)clipped->area.x1);
    for (int32_t i = 0; i < clipped->edge_count; i++)
        inside &= v_linear(clipped->edges[i], x, y) >= 0;
    return inside;
}

static void draw_depth(re2d_tile *tile, const re2d_tile_patch *given)
{
    const re2d_tile_patch clipped = *given;
    vfloat *keys = (vfloat *)tile->key;
    vint *owners = (vint *)tile->owner;
    for (int32_t column = clipped.area.x0 / RE2D_LANES; column * RE2D_LANES < clipped.area.x1;
         column++) {
        const vfloat x = columns_of(column);
        for (int32_t row = clipped.area.y0; row < clipped.area.y1; row++) {
            const int32_t place = row * ROW_VECTORS + column;
            const vfloat y = v_splat((float)row);
            const vfloat key = v_linear(clipped.key, x, y);
            const vint wins = covered_by(&clipped, x, y) & (key >= keys[place]);
            keys[place] = v_select(wins, key, keys[place]);
            owners[place] = v_select_int(wins, v_splat_int(clipped.index), owners[place]);
        }
    }
}

void bound_batch(batch *b)
{
    const vfloat none = v_splat(INFINITY);
    vfloat least_s = none;
    vfloat least_r = none;
    vfloat least_minus_s = none;
    vfloat least_minus_r = none;
    for (int32_t i = 0; i < b->count; i++) {
        /* All bits set is a NaN, which v_min passes over. */
        const vfloat s = (vfloat)((vint)b->s[i] | ~b->mask[i]);
        const vfloat r = (vfloat)((vint)b->r[i] | ~b->mask[i]);
        least_s = v_min(s, least_s);
        least_r = v_min(r, least_r);
        least_minus_s = v_min(-s, least_minus_s);
        least_minus_r = v_min(-r, least_minus_r);
    }
    b->low[0] = v_least(least_s);
    b->low[1] = v_least(least_r);
    b->high[0] = -v_least(least_minus_s);
    b->high[1] = -v_least(least_minus_r);
}

/* The patch's pixels: those it owns, or else those where it passes the depth test. */
static inline void gather(const re2d_tile *tile, const re2d_tile_patch *given, bool owned, batch *b)
{
    const re2d_tile_patch clipped = *given;
    const bool orthographic = tile->frame->lens.orthographic;
    float s[3];
    float r[3];
    re2d_tile_function(tile, clipped.patch->s, s);
    re2d_tile_function(tile, clipped.patch->r, r);
    int32_t count = 0;
    for (int32_t column = clipped.area.x0 / RE2D_LANES; column * RE2D_LANES < clipped.area.x1;
         column++) {
        const vfloat x = columns_of(column);
        for (int32_t row = clipped.area.y0; row < clipped.area.y1; row++) {
            const int32_t place = row * ROW_VECTORS + column;
            const vfloat y = v_splat((float)row);
            const vfloat key = v_linear(clipped.key, x, y);
            const vint mask =
                owned ? ((const vint *)tile->owner)[place] == clipped.index
                      : covered_by(&clipped, x, y) & (key >= ((const vfloat *)tile->key)[place]);
            if (!v_any(mask))
                continue;
            const vfloat depth = orthographic ? -key : 1 / key;
            const vfloat scale = orthographic ? v_splat(1) : depth;
            b->place[count] = place;
            b->mask[count] = mask;
            b->depth[count] = depth;
            b->s[count] = v_linear(s, x, y) * scale;
            b->r[count++] = v_linear(r, x, y) * scale;
        }
    }
    b->count = count;
}

static layer layer_of(re2d_tile *tile, const re2d_patch *patch)
{
    layer c = {tile, patch, patch->material, .color = patch->color,
               .overlay = re2d_is_blended(patch->material)};
    if (c.material)
        c.mapping = re2d_mapping_of(patch, c.material, NULL);
    return c;
}

static void draw_masked_depth(re2d_tile *tile, const re2d_tile_patch *clipped, batch *b)
{
    const layer c = layer_of(tile, clipped->patch);
    vint texels[TILE_VECTORS];
    sampler known;
    start_sampler(&known);
    gather(tile, clipped, false, b);
    sample_image(&c, &c.material->albedo, b, &known, texels);
    for (int32_t i = 0; i < b->count; i++) {
        const int32_t place = b->place[i];
        const vint wins = b->mask[i] & (v_channel(texels[i], 3) >= (float)RE2D_SOLID_ALPHA);
        ((vfloat *)tile->key)[place] =
            v_select(wins, v_linear(clipped->key, columns_of(place), row_of(place)),
                     ((vfloat *)tile->key)[place]);
        ((vint *)tile->owner)[place] =
            v_select_int(wins, v_splat_int(clipped->index), ((vint *)tile->owner)[place]);
    }
}

static void draw_decal(re2d_tile *tile, const re2d_tile_patch *clipped, const re2d_decal *decal,
                       batch *b)
{
    const layer c = {tile,
                     clipped->patch,
                     decal->material,
                     re2d_mapping_of(clipped->patch, decal->material, decal),
                     RE2D_WHITE,
                     true};
    if (tile->frame->shot.view == RE2D_VIEW_OVERDRAW)
        gather(tile, clipped, false, b);
    else
        gather(tile, clipped, true, b);
    bool any = false;
    for (int32_t i = 0; i < b->count; i++) {
        const vfloat u = v_linear(c.mapping.u, b->s[i], b->r[i]);
        const vfloat v = v_linear(c.mapping.v, b->s[i], b->r[i]);
        b->mask[i] &= (u >= 0) & (u < 1) & (v >= 0) & (v < 1);
        any |= v_any(b->mask[i]);
    }
    if (any)
        paint_batch(&c, b);
}

static void draw_overlays(re2d_tile *tile, bool every_patch, batch *b)
{
    RE2D_EACH (clipped, tile->patches) {
        RE2D_EACH (decal, tile->frame->scene->decals)
            if (decal->surface == clipped->patch->surface)
                draw_decal(tile, clipped, decal, b);
        if (!every_patch && !re2d_is_blended(clipped->patch->material))
            continue;
        layer c = layer_of(tile, clipped->patch);
        c.overlay = !every_patch;
        gather(tile, clipped, false, b);
        paint_batch(&c, b);
    }
}

static void draw_solids(re2d_tile *tile, batch *b)
{
    RE2D_EACH (clipped, tile->patches) {
        const re2d_material *material = clipped->patch->material;
        if (!material || material->blend == RE2D_BLEND_OPAQUE)
            draw_depth(tile, clipped);
        else if (material->blend == RE2D_BLEND_MASKED)
            draw_masked_depth(tile, clipped, b);
    }
    if (!tile->covered)
        draw_sky(tile);
    RE2D_EACH (clipped, tile->patches) {
        gather(tile, clipped, true, b);
        if (b->count == 0)
            continue;
        const layer c = layer_of(tile, clipped->patch);
        paint_batch(&c, b);
    }
}

void RE2D_KERNEL(re2d_draw_tile)(re2d_tile *tile)
{
    const re2d_view view = tile->frame->shot.view;
    batch b;
    for (int32_t i = 0; i < TILE_VECTORS; i++) {
        ((vfloat *)tile->key)[i] = v_splat(-INFINITY);
        ((vint *)tile->owner)[i] = v_splat_int(RE2D_NO_OWNER);
    }
    /* Overdraw counts in the colours, with nothing ever stored to fail a depth test. */
    if (view == RE2D_VIEW_OVERDRAW)
        memset(tile->color, 0, sizeof tile->color);
    else
        draw_solids(tile, &b);
    re2d_draw_sprites(tile);
    if (view == RE2D_VIEW_FINAL || view == RE2D_VIEW_PORTALS || view == RE2D_VIEW_OVERDRAW)
        draw_overlays(tile, view == RE2D_VIEW_OVERDRAW, &b);
}
