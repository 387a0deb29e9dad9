/* Paints the pages. With texture T, baked light L and span light S, a texel's albedo is
   T * min(1, L / S), and its emissive is what the engine then still lacks of T * L. */
#include "base/simd.h"
#include "level/texture.h"

enum {
    RUN = RE2D_LONGEST_RUN, /* texels that are worked on at once */
    BAND_ROWS = 32,         /* rows of a face that one thread takes at once */
    ROUNDS = 16             /* progress is told between them */
};

typedef struct {
    re2d_seams seams;
    re2d_texture albedo;
    re2d_texture normal;
    re2d_texture emissive;
    float frame[3][3]; /* the axes of the normal map, in the world */
    float tint[3];     /* the surface's colour */
} brush;

typedef struct {
    int32_t face;
    int32_t row;
} band;

/* Whole vectors are read past a run's end, so one is zeroed before its first use. */
typedef struct {
    float light[RUN][3];
    float span_light[RUN][3];
    re2d_direct_light direct[RUN];
    bool mixed[RUN];
    bool creased[RUN];
    uint32_t texture[RUN];
    uint32_t normal[RUN];
    uint32_t glow[RUN];
    uint32_t albedo[RUN];
    uint32_t emissive[RUN];
} palette;

/* To the power 1 / 2.2, within 0.03%. That is a square root times the power -1 / 22, which is so
   flat that a rough logarithm does. */
static inline vfloat v_shown(vfloat light)
{
    const vfloat x = v_clamp(light, 0, 4096);
    const vint bits = (vint)v_max(x, v_splat(1e-7F));
    const vfloat part = (vfloat)((bits & 0x7FFFFF) | 0x3F800000) - 1;
    const vfloat twos = v_from_int((bits >> 23) - 127) + part * (1.3466F - 0.3466F * part);
    const vfloat z = twos * -0.03150669F;
    return v_sqrt(x) * (1 + z * (1 + z * (0.5F + z * (1.0F / 6 + z * (1.0F / 24)))));
}

static inline vfloat v_column(float (*rows)[3], int32_t channel)
{
    return (vfloat){rows[0][channel], rows[1][channel], rows[2][channel], rows[3][channel]};
}

static inline vint v_load(const uint32_t *values)
{
    vint loaded;
    memcpy(&loaded, values, sizeof loaded);
    return loaded;
}

static void follow_normal_map(const brush *b, int32_t count, palette *p)
{
    for (int32_t i = 0; i < count; i++) {
        const float *direct = p->direct[i].light;
        if (direct[0] + direct[1] + direct[2] <= 0)
            continue;
        float m[3];
        float normal[3];
        for (int32_t c = 0; c < 3; c++)
            m[c] = (float)re2d_channel(p->normal[i], c) - 127.5F;
        /* No byte is 127.5, so the length is never zero. */
        const float scale = 1 / sqrtf(m[0] * m[0] + m[1] * m[1] + m[2] * m[2]);
        for (int32_t axis = 0; axis < 3; axis++)
            normal[axis] =
                (m[0] * b->frame[0][axis] + m[1] * b->frame[1][axis] + m[2] * b->frame[2][axis]) *
                scale;
        re2d_shape_light(p->light[i], &p->direct[i], normal);
    }
}

static void split_light(const re2d_level_plan *plan, const brush *b, const re2d_texel_run *run,
                        palette *p)
{
    const re2d_material *material = run->face->material;
    const float strength = b->emissive.image.pixels ? material->emissive_strength : 0;
    const bool self_lit = plan->settings->self_lit;
    const bool masked = material && material->blend == RE2D_BLEND_MASKED;
    for (int32_t i = 0; i < run->count; i += RE2D_LANES) {
        const vint texture = material ? v_load(&p->texture[i]) : v_splat_int(-1);
        const vint glow = v_load(&p->glow[i]);
        const bool *mixed = &p->mixed[i];
        const vint one_span =
            ((vint){mixed[0], mixed[1], mixed[2], mixed[3]} | (int32_t)self_lit) == 0;
        const vint opaque = v_splat_int((int32_t)RE2D_BLACK);
        vint albedo = masked ? texture & opaque : opaque;
        vint emissive = opaque;
#pragma GCC unroll 3
        for (int32_t c = 0; c < 3; c++) {
            const vfloat light = v_shown(v_column(&p->light[i], c) * plan->gain);
            const vfloat span = v_column(&p->span_light[i], c);
            const vfloat color = v_channel(texture, c);
            /* No light in a span with none is 0 / 0, which v_min turns into 1. */
            const vint kept = one_span & v_to_int(color * v_min(light / span, v_splat(1)) + 0.5F);
            const vfloat lacking = (color * light - v_from_int(kept) * span) * b->tint[c];
            albedo |= kept << (8 * c);
            emissive |= v_byte(lacking + v_channel(glow, c) * strength) << (8 * c);
        }
        if (self_lit) {
            albedo |= emissive & ~opaque;
            emissive = opaque;
        }
        memcpy(&p->albedo[i], &albedo, sizeof albedo);
        memcpy(&p->emissive[i], &emissive, sizeof emissive);
    }
}

static void paint_step(const re2d_level_plan *plan, const brush *b, const re2d_texel_run *run,
                       int32_t i, palette *p)
{
    const re2d_material *material = run->face->material;
    const float strength = b->emissive.image.pixels ? material->emissive_strength : 0;
    const re2d_texel_shares shares = re2d_step_with_span_light(plan, run, i, p->light[i]);
    p->albedo[i] &= RE2D_BLACK;
    p->emissive[i] = RE2D_BLACK;
    for (int32_t c = 0; c < 3; c++) {
        const float color = material ? (float)re2d_channel(p->texture[i], c) : 255;
        const float glow = (float)re2d_channel(p->glow[i], c) * strength;
        p->albedo[i] |= (uint32_t)re2d_byte(color * shares.albedo[c]) << (8 * c);
        p->emissive[i] |= (uint32_t)re2d_byte(color * shares.emissive[c] * b->tint[c] + glow)
                          << (8 * c);
    }
}

static void paint_run(const re2d_level_plan *plan, const brush *b, const re2d_texel_run *run,
                      palette *p)
{
    const re2d_unrolled *shape = &run->face->shape;
    const double *texel = run->page->texel;
    const bool bumpy = b->normal.image.pixels != NULL;
    const re2d_light_row row = {
        run->face->side,
        re2d_unrolled_point(shape, (run->first + 0.5) * texel[0], (run->row + 0.5) * texel[1]),
        re2d_scale(shape->steps[0], texel[0]), run->count, .rounded = true};
    re2d_light_along(plan->map, &row, p->light, bumpy ? p->direct : NULL);
    re2d_continue_light(plan, run, p->light);
    if (bumpy) {
        re2d_read_texture(plan, &b->normal, run, p->normal);
        follow_normal_map(b, run->count, p);
    }
    re2d_mend_creases(plan, &b->seams, run, p->light, p->creased);
    re2d_find_span_light(plan, &b->seams, run, p->span_light, p->mixed);
    if (b->albedo.image.pixels)
        re2d_read_texture(plan, &b->albedo, run, p->texture);
    if (b->emissive.image.pixels)
        re2d_read_texture(plan, &b->emissive, run, p->glow);
    split_light(plan, b, run, p);
    for (int32_t i = 0; i < run->count && !plan->settings->self_lit; i++)
        if (p->creased[i] && p->mixed[i])
            paint_step(plan, b, run, i, p);
}

static void paint_band(const re2d_level_plan *plan, const brush *b, band job)
{
    const re2d_lit_face *face = &plan->faces.at[job.face];
    const re2d_page *page = &plan->pages.at[face->page];
    const re2d_material *images = plan->level->scene.materials.at[face->page];
    palette p = {0};
    for (int32_t row = job.row; row < RE2D_MIN(job.row + BAND_ROWS, face->texels.y1); row++)
        for (int32_t first = face->texels.x0; first < face->texels.x1;) {
            const int32_t x = re2d_wrap(first, page->size[0]);
            const int32_t y = re2d_wrap(row, page->size[1]);
            const int32_t left = RE2D_MIN(face->texels.x1 - first, page->size[0] - x);
            const re2d_texel_run run = {face, page, first, RE2D_MIN(left, RUN), row};
            const size_t bytes = (size_t)run.count * sizeof *p.albedo;
            paint_run(plan, b, &run, &p);
            memcpy(re2d_pixel(&images->albedo, x, y), p.albedo, bytes);
            memcpy(re2d_pixel(&images->emissive, x, y), p.emissive, bytes);
            first += run.count;
        }
}

/* The engine's own: red along the tangent, and green along the normal times the tangent. */
static void set_frame(const re2d_level_plan *plan, const re2d_lit_face *face, float frame[3][3])
{
    const re2d_world *world = plan->scene->world;
    const bool turned =
        face->material->world_mapping && re2d_runs_backward(world, face->side.surface);
    const re2d_vec tangent =
        re2d_scale(re2d_surface_face(world, face->side.surface).tangent, turned ? -1 : 1);
    const re2d_vec normal = re2d_side_normal(world, face->side);
    const re2d_vec axes[] = {tangent, re2d_cross(normal, tangent), normal};
    for (int32_t i = 0; i < 3; i++) {
        frame[i][0] = (float)axes[i].x;
        frame[i][1] = (float)axes[i].y;
        frame[i][2] = (float)axes[i].h;
    }
}

static brush brush_for(re2d_pool *pool, const re2d_level_plan *plan, const re2d_lit_face *face,
                       re2d_textures *made)
{
    const re2d_material *material = face->material;
    const re2d_page *page = &plan->pages.at[face->page];
    const uint32_t color = re2d_surface_color(&plan->level->world, face->surface);
    brush b = {.seams = re2d_find_seams(pool, plan, face)};
    for (int32_t c = 0; c < 3; c++)
        b.tint[c] = (float)re2d_channel(color, c) / 255;
    if (!material)
        return b;
    b.albedo = re2d_texture_for(pool, made, material, &material->albedo, page);
    b.normal = re2d_texture_for(pool, made, material, &material->normal, page);
    b.emissive = re2d_texture_for(pool, made, material, &material->emissive, page);
    set_frame(plan, face, b.frame);
    return b;
}

bool re2d_paint_pages(const re2d_level_plan *plan)
{
    re2d_pool pool = {0};
    re2d_textures made = {0};
    brush *brushes = RE2D_NEW(&pool, brush, plan->faces.count);
    RE2D_LIST(band) bands = {0};
    for (int32_t i = 0; i < plan->faces.count; i++) {
        const re2d_lit_face *face = &plan->faces.at[i];
        if (face->page < 0)
            continue;
        brushes[i] = brush_for(&pool, plan, face, &made);
        for (int32_t row = face->texels.y0; row < face->texels.y1; row += BAND_ROWS)
            RE2D_PUSH(&pool, bands, (band){i, row});
    }
    bool going = true;
    for (int32_t round = 0; round < ROUNDS && going; round++) {
        const int32_t first = (int32_t)((int64_t)bands.count * round / ROUNDS);
        const int32_t end = (int32_t)((int64_t)bands.count * (round + 1) / ROUNDS);
        /* Packing keeps faces apart, so each band owns its texels. */
#pragma omp parallel for schedule(dynamic)
        for (int32_t i = first; i < end; i++)
            paint_band(plan, &brushes[bands.at[i].face], bands.at[i]);
        going = re2d_tell_progress(plan->settings->light.progress, "pages",
                                   (float)(round + 1) / ROUNDS);
    }
    re2d_pool_free(&pool);
    return going;
}
