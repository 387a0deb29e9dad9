/* The order of the compiler's stages. */
#include "compile/compile.h"

#include "compile/draft.h"
#include "compile/lower.h"
#include "compile/lower_steps.h"
#include "light/lamps.h"
#include "world/codes.h"
#include "world/geometry.h"
#include "world/query.h"

typedef struct {
    const re2d_map *map;
    const re2d_compile_options *options;
    re2d_bake *bake;
    re2d_diags *diags;
    int32_t errors_before;
} compiler;

/* An element that has errors is left out, so the stages up to validation can go on and find more.
 */
static bool make_draft(const compiler *c)
{
    re2d_compile_report *report = &c->bake->report;
    re2d_make_draft(c->map, c->options->compat.engine_source, &report->draft, &report->brushes,
                    c->diags);
    return !(c->map->has_errors && c->options->compat.stop_at_field_errors);
}

static bool lower_and_validate(const compiler *c)
{
    re2d_bake *bake = c->bake;
    const bool valid =
        c->map->native
            ? re2d_lower_native(c->map, &bake->report.draft, &c->options->compat, &bake->world,
                                c->diags)
            : re2d_lower(c->map, &bake->report.draft, &c->options->compat, &bake->world, c->diags);
    return valid && !c->map->has_errors && c->diags->errors == c->errors_before;
}

/* No map of version 2 is older than any check. */
static void heed_advice(re2d_diags *diags)
{
    RE2D_EACH (diag, diags->list)
        if (diag->code->is_advice && diag->where.node)
            re2d_set_severity(diags, diag, RE2D_WARNING);
}

static re2d_v6_features list_v6_features(const compiler *c, int32_t most)
{
    const re2d_map *map = c->map;
    re2d_pool *pool = &c->bake->report.draft.pool;
    re2d_v6_features features = {0};
    if (map->brushwork.brushes.count)
        RE2D_PUSH(pool, features, (re2d_v6_feature){"brushes", RE2D_AT(map->origin, "brushes")});
    if (map->extras.v6_meta.name)
        RE2D_PUSH(pool, features, map->extras.v6_meta);
    if (map->extras.v6_spawns.name)
        RE2D_PUSH(pool, features, map->extras.v6_spawns);
    /* Brushes make tags and flags of their own, which nobody wrote. */
    if (!map->brushwork.brushes.count)
        re2d_find_v6_features(pool, &c->bake->world, most, &features);
    return features;
}

static bool refuse_v2(const compiler *c)
{
    const re2d_v6_features features = list_v6_features(c, RE2D_ENOUGH_ERRORS);
    RE2D_EACH (feature, features)
        re2d_report(c->diags, RE2D_D_TARGET, feature->where, "the v2 target cannot carry %s",
                    feature->name);
    return false;
}

static bool choose_target(const compiler *c)
{
    re2d_bake *bake = c->bake;
    const re2d_v6_features features = list_v6_features(c, 1);
    if (c->options->target != RE2D_TARGET_AUTO) {
        bake->target = c->options->target;
        bake->target_reason = "asked for";
    } else if (c->map->target != RE2D_TARGET_AUTO) {
        bake->target = c->map->target;
        bake->target_reason = "pinned in the map";
    } else if (features.count) {
        bake->target = RE2D_TARGET_V6;
        bake->target_reason = re2d_format(&bake->world.pool, "the map has %s", features.at[0].name);
    } else {
        bake->target = RE2D_TARGET_V2;
        bake->target_reason = "the map needs nothing newer";
    }
    return bake->target == RE2D_TARGET_V6 || !features.count || refuse_v2(c);
}

/* The current runtime takes an eye whose square holds no cell's centre to be in the first region,
   and may then hide the floor under it. Rooms make large cells, so they get one region. */
static float default_region_size(const compiler *c)
{
    if (!c->map->has_rooms)
        return RE2D_DEFAULT_REGION_SIZE;
    const re2d_box box = re2d_world_box(&c->bake->world);
    const float side = ceilf(RE2D_MAX(box.high[0] - box.low[0], box.high[1] - box.low[1]));
    return RE2D_CLAMP(side, RE2D_DEFAULT_REGION_SIZE, RE2D_MAX_REAL);
}

static bool find_regions(const compiler *c)
{
    if (c->bake->target != RE2D_TARGET_V6 && !c->map->has_rooms)
        return true;
    re2d_compile_report *report = &c->bake->report;
    const float own = c->map->region_size > 0 ? c->map->region_size : default_region_size(c);
    const float size = c->options->region_size > 0 ? c->options->region_size : own;
    return re2d_find_regions(&report->draft.pool,
                             c->map->has_rooms ? &c->bake->world : &report->draft, size,
                             RE2D_AT(c->map->origin, "regionSize"), &report->regions, c->diags);
}

static bool derive_tables(const compiler *c)
{
    re2d_bake *bake = c->bake;
    const bool has_bands = bake->target == RE2D_TARGET_V6 && !c->map->no_bands;
    if (!re2d_derive(&bake->world, has_bands ? c->options->compat.bands : RE2D_NO_BANDS, c->diags))
        return false;
    if (c->map->has_rooms)
        re2d_finish_rooms(c->map, bake->target, &bake->world);
    return true;
}

static bool bake_light(const compiler *c)
{
    re2d_update_lamps(&c->bake->world);
    if (c->options->shadow_tables) {
        re2d_world_index(&c->bake->world);
        c->bake->shadows.any_doors = c->options->any_doors;
        re2d_shadows_update(&c->bake->shadows, &c->bake->world);
    }
    return true;
}

bool re2d_compile(const re2d_map *map, const re2d_compile_options *options, re2d_bake *bake,
                  re2d_diags *diags)
{
    const compiler c = {map, options, bake, diags, diags->errors};
    *bake = (re2d_bake){0};
    bool ok = make_draft(&c);
    ok = ok && lower_and_validate(&c);
    if (map->has_rooms)
        heed_advice(diags);
    ok = ok && choose_target(&c);
    ok = ok && find_regions(&c);
    if (options->compat.stepped)
        return ok;
    ok = ok && derive_tables(&c);
    ok = ok && bake_light(&c);
    return ok;
}

void re2d_bake_free(re2d_bake *bake)
{
    re2d_shadows_free(&bake->shadows);
    re2d_world_free(&bake->world);
    re2d_world_free(&bake->report.draft);
    *bake = (re2d_bake){0};
}
