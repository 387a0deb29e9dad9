/* From a batch to colours: split by lighting span, then material, light, fog and blending. */
#include "render/kernel/kernel.h"

static void store(const layer *c, const batch *b, int32_t span, const vint *colors)
{
    vint *old_colors = (vint *)c->tile->color;
    vint *spans = (vint *)c->tile->span;
    const bool overlay = c->overlay;
    for (int32_t i = 0, count = b->count; i < count; i++) {
        const int32_t place = b->place[i];
        old_colors[place] = v_select_int(b->mask[i], colors[i], old_colors[place]);
        if (!overlay)
            spans[place] = v_select_int(b->mask[i], v_splat_int(span), spans[place]);
    }
}

static void apply_material(const layer *c, const batch *b, sampler *known, const vint *albedo,
                           lights *light)
{
    const re2d_material *material = c->material;
    vint glow[TILE_VECTORS];
    if (material->emissive.pixels)
        sample_image(c, &material->emissive, b, known, glow);
    const float tint[] = {(float)re2d_channel(c->color, 0) / 255,
                          (float)re2d_channel(c->color, 1) / 255,
                          (float)re2d_channel(c->color, 2) / 255};
    const float strength = material->emissive_strength;
    const int32_t count = b->count;
    for (int32_t i = 0; i < count; i++) {
#pragma GCC unroll 3
        for (int32_t k = 0; k < 3; k++)
            light->channel[k][i] *= v_channel(albedo[i], k) * tint[k];
    }
    for (int32_t i = 0; material->emissive.pixels && i < count; i++) {
#pragma GCC unroll 3
        for (int32_t k = 0; k < 3; k++)
            light->channel[k][i] += v_channel(glow[i], k) * strength;
    }
}

/* Multiplies by `tint`, fogs if there is an `ambient` with fog, and packs. */
static void finish(const batch *b, const lights *light, const float tint[3],
                   const re2d_ambient *ambient, vint *colors)
{
    const re2d_ambient fog = ambient ? *ambient : (re2d_ambient){0};
    const float scale[] = {tint[0], tint[1], tint[2]};
    for (int32_t i = 0, count = b->count; i < count; i++) {
        vfloat rgb[] = {light->channel[0][i] * scale[0], light->channel[1][i] * scale[1],
                        light->channel[2][i] * scale[2]};
        if (fog.fog_density > 0) {
            const vfloat clear = v_decay(fog.fog_density * (b->depth[i] - fog.fog_start));
#pragma GCC unroll 3
            for (int32_t k = 0; k < 3; k++)
                rgb[k] = clear * rgb[k] + (1 - clear) * (255 * fog.fog_color[k]);
        }
        colors[i] = v_pack_color(rgb);
    }
}

static void blend_over_old(const layer *c, const batch *b, const vint *albedo, vint *colors)
{
    const re2d_material *material = c->material;
    for (int32_t i = 0; i < b->count; i++) {
        const vint old = ((const vint *)c->tile->color)[b->place[i]];
        const vfloat alpha = v_channel(albedo[i], 3);
        const vfloat share = material->blend == RE2D_BLEND_MASKED
                                 ? v_keep(alpha >= (float)RE2D_SOLID_ALPHA, v_splat(1))
                                 : v_from_int(v_byte(alpha * material->opacity)) / 255;
        const vfloat left = material->blend == RE2D_BLEND_ADDITIVE ? v_splat(1) : 1 - share;
        vfloat rgb[3];
        for (int32_t k = 0; k < 3; k++)
            rgb[k] = share * v_channel(colors[i], k) + left * v_channel(old, k);
        colors[i] = v_pack_color(rgb);
    }
}

static void shade(const layer *c, const batch *b, int32_t span, vint *colors)
{
    const re2d_world *world = c->tile->frame->scene->world;
    const bool lit = world->lighting.enabled && span >= 0;
    const bool bumpy = lit && c->material && c->material->normal.pixels;
    normals n;
    lights light;
    sampler known;
    start_sampler(&known);
    if (bumpy)
        map_normals(c, b, &known, &n);
    if (lit)
        light_batch(c, b, span, bumpy ? &n : NULL, &light);
    for (int32_t k = 0; k < 3 && !lit; k++)
        for (int32_t i = 0; i < b->count; i++)
            light.channel[k][i] = v_splat(1);
    const re2d_ambient *ambient = lit ? &world->spans.at[span].ambient : NULL;
    if (!c->material) {
        finish(b, &light,
               (const float[]){re2d_channel(c->color, 0), re2d_channel(c->color, 1),
                               re2d_channel(c->color, 2)},
               ambient, colors);
        return;
    }
    vint albedo[TILE_VECTORS];
    sample_image(c, &c->material->albedo, b, &known, albedo);
    apply_material(c, b, &known, albedo, &light);
    finish(b, &light, (const float[]){1, 1, 1}, ambient, colors);
    if (c->overlay && c->material->blend != RE2D_BLEND_OPAQUE)
        blend_over_old(c, b, albedo, colors);
}

static void show_normals(const layer *c, const batch *b, vint *colors)
{
    const re2d_face *f = &c->patch->face;
    normals n;
    sampler known;
    start_sampler(&known);
    for (int32_t axis = 0; axis < 3; axis++)
        for (int32_t i = 0; i < b->count; i++)
            n.axis[axis][i] = v_splat(axis == 2 ? c->patch->side : 0);
    if (c->material && c->material->normal.pixels)
        map_normals(c, b, &known, &n);
    for (int32_t i = 0; i < b->count; i++)
        colors[i] = v_pack_color((const vfloat[]){
            127.5F * (1 + in_world(&n, i, f->tangent.x, f->across.x, f->normal.x)),
            127.5F * (1 + in_world(&n, i, f->tangent.y, f->across.y, f->normal.y)),
            127.5F * (1 + in_world(&n, i, f->tangent.h, f->across.h, f->normal.h))});
}

static void show_emissive(const layer *c, const batch *b, vint *colors)
{
    const bool glows = c->material && c->material->emissive.pixels;
    const float strength = glows ? c->material->emissive_strength : 0;
    sampler known;
    start_sampler(&known);
    memset(colors, 0, TILE_VECTORS * sizeof *colors);
    if (glows)
        sample_image(c, &c->material->emissive, b, &known, colors);
    for (int32_t i = 0; i < b->count; i++)
        colors[i] = v_pack_color((const vfloat[]){v_channel(colors[i], 0) * strength,
                                                  v_channel(colors[i], 1) * strength,
                                                  v_channel(colors[i], 2) * strength});
}

/* The engine's GPU path draws a wall once unlit, and again where a visible span lights it. */
static void count_fragments(const layer *c, const batch *b, int32_t span, vint *colors)
{
    const bool twice = !c->overlay && c->patch->span < 0 && span >= 0 &&
                       c->tile->frame->visibility.span_is_visible[span];
    for (int32_t i = 0; i < b->count; i++)
        colors[i] = ((const vint *)c->tile->color)[b->place[i]] + (twice ? 2 : 1);
}

static void paint_span(const layer *c, const batch *b, int32_t span)
{
    vint colors[TILE_VECTORS];
    switch (c->tile->frame->shot.view) {
    case RE2D_VIEW_NORMAL:
        show_normals(c, b, colors);
        break;
    case RE2D_VIEW_EMISSIVE:
        show_emissive(c, b, colors);
        break;
    case RE2D_VIEW_SHADOW_MASK:
        show_shadows(c, b, span, colors);
        break;
    case RE2D_VIEW_OVERDRAW:
        count_fragments(c, b, span, colors);
        break;
    default:
        shade(c, b, span, colors);
    }
    store(c, b, span, colors);
}

static bool section_holds_all(const re2d_wall_section *section, const batch *b)
{
    const float ends[] = {b->low[0], b->high[0]};
    for (int32_t i = 0; i < 2; i++)
        if (ends[i] < section->first || ends[i] >= section->last ||
            b->low[1] < section->floor.base + section->floor.slope * ends[i] ||
            b->high[1] >= section->ceiling.base + section->ceiling.slope * ends[i])
            return false;
    return true;
}

/* Moves the pixels in a section from `b` to `part`. Returns whether `b` has any left. */
static bool take_section(const re2d_wall_section *section, batch *b, batch *part)
{
    vint left = {0};
    part->count = 0;
    for (int32_t i = 0; i < b->count; i++) {
        const vfloat s = b->s[i];
        const vint inside = b->mask[i] & (s >= section->first) & (s < section->last) &
                            (b->r[i] >= section->floor.base + section->floor.slope * s) &
                            (b->r[i] < section->ceiling.base + section->ceiling.slope * s);
        b->mask[i] &= ~inside;
        left |= b->mask[i];
        if (!v_any(inside))
            continue;
        part->place[part->count] = b->place[i];
        part->mask[part->count] = inside;
        part->depth[part->count] = b->depth[i];
        part->s[part->count] = s;
        part->r[part->count++] = b->r[i];
    }
    return v_any(left);
}

void paint_batch(const layer *c, batch *b)
{
    if (b->count == 0)
        return;
    bound_batch(b);
    RE2D_EACH (section, c->patch->sections) {
        if (section->last <= b->low[0] || section->first > b->high[0])
            continue;
        if (section_holds_all(section, b)) {
            paint_span(c, b, section->span);
            return;
        }
        batch part;
        const bool more = take_section(section, b, &part);
        bound_batch(&part);
        if (part.count)
            paint_span(c, &part, section->span);
        if (!more)
            return;
    }
    paint_span(c, b, c->patch->span);
}
