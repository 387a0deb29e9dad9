/* Applies a recipe's rules, to a run of a row's vertices at a time. Sets of them are bits. */
#include "base/noise.h"
#include "landscape/light.h"
#include "landscape/recipe.h"

#include "base/simd.h"

enum {
    NOISES_KEPT = 8
};

/* What rules ask about a run. Noise is dear and rules share it, so it is kept. */
typedef struct {
    const re2d_placement *place;
    uint32_t seed;
    int32_t x;
    int32_t y;
    float height[RE2D_RUN];
    float gradient[RE2D_RUN];
    float water[RE2D_RUN];
    uint32_t of_type[RE2DL_TYPES];
    int32_t noise_count;

    struct {
        float scale;
        uint32_t seed;
        float values[RE2D_RUN];
    } noises[NOISES_KEPT];
} run;

typedef RE2D_LIST(re2d_rule) rule_list;

#define EACH_MEMBER(i, set)                                                                        \
    for (uint32_t rest = (set), i = 0; rest && (i = (uint32_t)__builtin_ctz(rest), true);          \
         rest &= rest - 1)

/* Those of `set` whose value is in the interval. */
static inline uint32_t within(uint32_t set, const float values[RE2D_RUN], re2d_interval interval)
{
    if (!set || (interval.low == -INFINITY && interval.high == INFINITY))
        return set;
    uint32_t found = 0;
#pragma GCC unroll 8
    for (int32_t i = 0; i < RE2D_RUN; i += RE2D_LANES) {
        vfloat v;
        memcpy(&v, values + i, sizeof v);
        found |= v_bits((v >= interval.low) & (v <= interval.high)) << i;
    }
    return set & found;
}

static const float *noise_of(run *r, float scale, uint32_t seed)
{
    for (int32_t i = 0; i < r->noise_count; i++)
        if (r->noises[i].scale == scale && r->noises[i].seed == seed)
            return r->noises[i].values;
    r->noise_count = RE2D_MIN(r->noise_count + 1, NOISES_KEPT);
    r->noises[r->noise_count - 1].scale = scale;
    r->noises[r->noise_count - 1].seed = seed;
    float *values = r->noises[r->noise_count - 1].values;
    float xs[RE2D_RUN];
    for (int32_t i = 0; i < RE2D_RUN; i++)
        xs[i] = ((float)(r->x + i) - (float)r->y / 2) / scale;
    re2d_fractal_run(xs, (float)r->y * (float)(RE2DL_ROW / RE2DL_EDGE) / scale,
                     r->seed + seed * 7919U, 3, values);
    /* Octaves crowd around a half; the step spreads them over the range again. */
    for (int32_t i = 0; i < RE2D_RUN; i++)
        values[i] = re2d_smoothstep(0.1F, 0.9F, values[i]);
    return values;
}

static float mask_at(const re2d_grid *grid, const re2d_placement *place, re2dl_point ground)
{
    const float across = (float)((ground.x - place->low.x) / (place->high.x - place->low.x));
    const float down = (float)((ground.y - place->low.y) / (place->high.y - place->low.y));
    const float x = RE2D_CLAMP(across * (float)grid->width - 0.5F, 0.0F, (float)(grid->width - 1));
    const float y = RE2D_CLAMP(down * (float)grid->height - 0.5F, 0.0F, (float)(grid->height - 1));
    const int32_t left = (int32_t)x;
    const int32_t top = (int32_t)y;
    const int32_t right = RE2D_MIN(left + 1, grid->width - 1);
    const float *upper = re2d_grid_row(grid, top);
    const float *lower = re2d_grid_row(grid, RE2D_MIN(top + 1, grid->height - 1));
    return re2d_mix(re2d_mix(upper[left], upper[right], x - (float)left),
                    re2d_mix(lower[left], lower[right], x - (float)left), y - (float)top);
}

static uint32_t under_mask(uint32_t set, const run *r, const re2d_mask *mask)
{
    if (!mask->grid.samples)
        return set;
    float values[RE2D_RUN] = {0};
    EACH_MEMBER (i, set)
        values[i] = mask_at(&mask->grid, r->place, re2dl_to_ground(r->x + (int32_t)i, r->y));
    return within(set, values, mask->range);
}

static uint32_t on_grounds(const run *r, uint32_t grounds)
{
    uint32_t found = grounds ? 0 : UINT32_MAX;
    EACH_MEMBER (type, grounds)
        found |= r->of_type[type];
    return found;
}

static uint32_t thinned(uint32_t set, const run *r, float density, uint32_t salt)
{
    uint32_t kept = 0;
    EACH_MEMBER (i, set)
        kept |= (uint32_t)(re2d_random(r->x + (int32_t)i, r->y, r->seed + salt) < density) << i;
    return kept;
}

/* Only vertices near the limits need the noise by which those wander. */
static uint32_t within_ragged(uint32_t set, run *r, const re2d_rule *rule)
{
    const uint32_t clearly =
        within(set, r->height,
               (re2d_interval){rule->height.low + rule->ragged, rule->height.high - rule->ragged});
    if (clearly == set)
        return set;
    const float *noise = noise_of(r, 9, 1000);
    float heights[RE2D_RUN];
    for (int32_t i = 0; i < RE2D_RUN; i++)
        heights[i] = r->height[i] + rule->ragged * (2 * noise[i] - 1);
    return clearly | within(set, heights, rule->height);
}

/* Those of `set` that the rule applies to. Here `slope_deg` holds gradients. The cheap conditions
 * come first. */
static uint32_t matches(uint32_t set, run *r, const re2d_rule *rule, uint32_t salt)
{
    set =
        within(set & on_grounds(r, rule->grounds), r->height,
               (re2d_interval){rule->height.low - rule->ragged, rule->height.high + rule->ragged});
    set = within(within(set, r->gradient, rule->slope_deg), r->water, rule->water);
    if (set && rule->noise_scale != 0)
        set = within(set, noise_of(r, rule->noise_scale, rule->noise_seed), rule->noise);
    if (rule->density < 1)
        set = thinned(set, r, rule->density, salt);
    return under_mask(under_mask(within_ragged(set, r, rule), r, &rule->masks[0]), r,
                      &rule->masks[1]);
}

static void dress_set(re2d_land *land, size_t first, uint32_t set, const re2d_dressing *dressing)
{
    const int32_t amounts[] = {dressing->grass, dressing->snow, dressing->burned};
    uint8_t *const planes[] = {land->look + first, land->decorator + first,
                               land->modifiers + first};
    int32_t replaced[] = {dressing->type >= 0 ? 7 : 0, dressing->decorator >= 0 ? 255 : 0, 0};
    int32_t values[] = {dressing->type, dressing->decorator, 0};
    for (int32_t k = 0; k < 3; k++) {
        replaced[2] |= amounts[k] >= 0 ? 3 << (2 * k) : 0;
        values[2] |= RE2D_MAX(amounts[k], 0) << (2 * k);
    }
    for (int32_t k = 0; k < 3; k++)
        EACH_MEMBER (i, replaced[k] ? set : 0)
            planes[k][i] = (uint8_t)((planes[k][i] & ~replaced[k]) | (values[k] & replaced[k]));
}

void re2d_apply_dressing(re2d_land *land, size_t at, const re2d_dressing *dressing)
{
    dress_set(land, at, 1, dressing);
}

/* The first ground and decorator that match win; every modifier that matches applies, in order. */
static void apply_rules(re2d_land *land, run *r, uint32_t dry, const rule_list rules[3])
{
    static const uint32_t salts[] = {0x100, 0x20000, 0x40000};
    const size_t first = re2dl_index(&land->lattice, r->x, r->y);
    for (int32_t stage = 0; stage < 3; stage++) {
        uint32_t open = dry;
        uint32_t of_type[RE2DL_TYPES] = {0};
        for (int32_t i = 0; i < rules[stage].count && open; i++) {
            const re2d_rule *rule = &rules[stage].at[i];
            const uint32_t set = matches(open, r, rule, salts[stage] + (uint32_t)i);
            if (!set)
                continue;
            dress_set(land, first, set, &rule->does);
            open &= stage == 1 ? dry : ~set;
            if (stage == 0)
                of_type[rule->does.type] |= set;
        }
        if (stage > 0)
            continue;
        dress_set(land, first, open, &(re2d_dressing){RE2DL_SOFT, -1, -1, -1, -1});
        of_type[RE2DL_SOFT] |= open;
        memcpy(r->of_type, of_type, sizeof of_type);
    }
}

/* Gives the vertices their variations, and returns those that are dry. */
static uint32_t start_run(re2d_land *land, run *r, const float *relief, const uint8_t *water)
{
    const int32_t count = RE2D_MIN(RE2D_RUN, re2d_live_end(&land->lattice, r->y) - r->x);
    uint32_t dry = 0;
    r->noise_count = 0;
    /* Until the ground rules have run, all is bottom. */
    memcpy(r->of_type, (const uint32_t[RE2DL_TYPES]){UINT32_MAX}, sizeof r->of_type);
    for (int32_t i = 0; i < count; i++) {
        const size_t at = re2dl_index(&land->lattice, r->x + i, r->y);
        if (land->level[at] > 0)
            land->look[at] = (uint8_t)(re2d_hash(r->x + i, r->y, r->seed) & 0xF8);
        if (land->level[at] < RE2D_SEA_LEVEL)
            continue;
        const re2dl_point rise = re2d_gradient(&land->lattice, relief, at);
        r->height[i] = (float)(land->level[at] - RE2D_SEA_LEVEL);
        r->gradient[i] =
            (float)(sqrt(rise.x * rise.x + rise.y * rise.y) * land->settings.step_height);
        r->water[i] = water[at];
        dry |= 1U << i;
    }
    return dry;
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
        run r = {place, recipe->seed, re2d_live_start(y), .y = y};
        for (; r.x < re2d_live_end(&land->lattice, y); r.x += RE2D_RUN)
            apply_rules(land, &r, start_run(land, &r, relief, water), rules);
    }
    re2d_pool_free(&pool);
}
