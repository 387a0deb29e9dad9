/* Applies a recipe's rules to each vertex. */
#include "base/noise.h"
#include "landscape/light.h"
#include "landscape/recipe.h"

enum {
    NOISES_KEPT = 6
};

/* What rules ask about one vertex. Noise is dear and rules share it, so it is kept. */
typedef struct {
    int32_t x;
    int32_t y;
    float ground[2];  /* in steps */
    float picture[2]; /* 0 to 1 over the heightmap */
    float height;
    float gradient;
    float water;
    int32_t type;
    uint32_t seed;
    int32_t noise_count;

    struct {
        float scale;
        uint32_t seed;
        float value;
    } noises[NOISES_KEPT];
} site;

typedef RE2D_LIST(re2d_rule) rule_list;

static bool is_in(re2d_interval interval, float value)
{
    return value >= interval.low && value <= interval.high;
}

static float noise_at(site *s, float scale, uint32_t seed)
{
    for (int32_t i = 0; i < s->noise_count; i++)
        if (s->noises[i].scale == scale && s->noises[i].seed == seed)
            return s->noises[i].value;
    /* Octaves crowd around a half; the step spreads them over the range again. */
    const float value = re2d_smoothstep(
        0.1F, 0.9F,
        re2d_fractal(s->ground[0] / scale, s->ground[1] / scale, s->seed + seed * 7919U, 0, 3));
    if (s->noise_count < NOISES_KEPT) {
        s->noises[s->noise_count].scale = scale;
        s->noises[s->noise_count].seed = seed;
        s->noises[s->noise_count++].value = value;
    }
    return value;
}

static float mask_at(const re2d_grid *grid, const site *s)
{
    const float x =
        RE2D_CLAMP(s->picture[0] * (float)grid->width - 0.5F, 0.0F, (float)(grid->width - 1));
    const float y =
        RE2D_CLAMP(s->picture[1] * (float)grid->height - 0.5F, 0.0F, (float)(grid->height - 1));
    const int32_t left = (int32_t)x;
    const int32_t top = (int32_t)y;
    const int32_t right = RE2D_MIN(left + 1, grid->width - 1);
    const float *upper = re2d_grid_row(grid, top);
    const float *lower = re2d_grid_row(grid, RE2D_MIN(top + 1, grid->height - 1));
    return re2d_mix(re2d_mix(upper[left], upper[right], x - (float)left),
                    re2d_mix(lower[left], lower[right], x - (float)left), y - (float)top);
}

/* Here `slope_deg` holds gradients. The cheap conditions come first. */
static inline bool applies(const re2d_rule *rule, site *s, uint32_t salt)
{
    if (s->height < rule->height.low - rule->ragged ||
        s->height > rule->height.high + rule->ragged || !is_in(rule->slope_deg, s->gradient) ||
        !is_in(rule->water, s->water) || (rule->grounds && !(rule->grounds >> s->type & 1)))
        return false;
    if (rule->density < 1 && re2d_random(s->x, s->y, s->seed + salt) >= rule->density)
        return false;
    const bool clearly_in = s->height >= rule->height.low + rule->ragged &&
                            s->height <= rule->height.high - rule->ragged;
    if (!clearly_in &&
        !is_in(rule->height, s->height + rule->ragged * (2 * noise_at(s, 9, 1000) - 1)))
        return false;
    for (int32_t i = 0; i < 2; i++)
        if (rule->masks[i].grid.samples &&
            !is_in(rule->masks[i].range, mask_at(&rule->masks[i].grid, s)))
            return false;
    return rule->noise_scale == 0 ||
           is_in(rule->noise, noise_at(s, rule->noise_scale, rule->noise_seed));
}

void re2d_apply_dressing(re2d_land *land, size_t at, const re2d_dressing *dressing)
{
    const int32_t amounts[] = {dressing->grass, dressing->snow, dressing->burned};
    if (dressing->type >= 0)
        land->look[at] = (uint8_t)((land->look[at] & ~7) | dressing->type);
    if (dressing->decorator >= 0)
        land->decorator[at] = (uint8_t)dressing->decorator;
    for (int32_t i = 0; i < 3; i++)
        if (amounts[i] >= 0)
            land->modifiers[at] =
                (uint8_t)((land->modifiers[at] & ~(3 << (2 * i))) | amounts[i] << (2 * i));
}

static const re2d_rule *first_match(const rule_list *rules, site *s, uint32_t salt)
{
    for (int32_t i = 0; i < rules->count; i++)
        if (applies(&rules->at[i], s, salt + (uint32_t)i))
            return &rules->at[i];
    return NULL;
}

/* The first ground and decorator that match win; every modifier that matches applies, in order. */
static void dress_site(re2d_land *land, size_t at, site *s, const rule_list rules[3])
{
    const re2d_rule *ground = first_match(&rules[0], s, 0x100);
    s->type = ground ? ground->does.type : RE2DL_SOFT;
    land->look[at] |= (uint8_t)s->type;
    for (int32_t i = 0; i < rules[1].count; i++)
        if (applies(&rules[1].at[i], s, 0x20000 + (uint32_t)i))
            re2d_apply_dressing(land, at, &rules[1].at[i].does);
    const re2d_rule *decorator = first_match(&rules[2], s, 0x40000);
    if (decorator)
        land->decorator[at] = (uint8_t)decorator->does.decorator;
}

static float gradient_of(float degrees)
{
    if (degrees <= 0)
        return degrees < 0 ? -1 : 0;
    return degrees >= 90 ? INFINITY : (float)re2d_tan_deg(degrees);
}

static rule_list with_gradients(re2d_pool *pool, const re2d_rules *rules)
{
    rule_list list = {0};
    RE2D_EACH (rule, rules->list) {
        RE2D_PUSH(pool, list, *rule);
        list.at[list.count - 1].slope_deg =
            (re2d_interval){gradient_of(rule->slope_deg.low), gradient_of(rule->slope_deg.high)};
    }
    return list;
}

void re2d_dress(re2d_land *land, const re2d_recipe *recipe, const re2d_placement *place,
                const float *relief)
{
    re2d_pool pool = {0};
    const rule_list rules[] = {with_gradients(&pool, &recipe->ground),
                               with_gradients(&pool, &recipe->modifiers),
                               with_gradients(&pool, &recipe->decorators)};
    const uint8_t *water = re2d_shore_distance(&pool, land, true);
#pragma omp parallel for schedule(dynamic, 8)
    for (int32_t y = 0; y < land->lattice.rows; y++) {
        for (int32_t x = re2d_live_start(y); x < re2d_live_end(&land->lattice, y); x++) {
            const size_t at = re2dl_index(&land->lattice, x, y);
            if (land->level[at] > 0)
                land->look[at] = (uint8_t)(re2d_hash(x, y, recipe->seed) & 0xF8);
            if (land->level[at] < RE2D_SEA_LEVEL)
                continue;
            const re2dl_point ground = re2dl_to_ground(x, y);
            const re2dl_point rise = re2d_gradient(&land->lattice, relief, at);
            site s = {x,
                      y,
                      {(float)x - (float)y / 2, (float)y * (float)(RE2DL_ROW / RE2DL_EDGE)},
                      {(float)((ground.x - place->low.x) / (place->high.x - place->low.x)),
                       (float)((ground.y - place->low.y) / (place->high.y - place->low.y))},
                      (float)(land->level[at] - RE2D_SEA_LEVEL),
                      (float)(sqrt(rise.x * rise.x + rise.y * rise.y) * land->settings.step_height),
                      water[at],
                      .seed = recipe->seed};
            dress_site(land, at, &s, rules);
        }
    }
    re2d_pool_free(&pool);
}
