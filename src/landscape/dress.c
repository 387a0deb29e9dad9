/* Applies a recipe's rules, to a run of a row's vertices at a time. Sets of them are bits. */
#include "base/noise.h"
#include "landscape/light.h"
#include "landscape/recipe.h"

#include "base/simd.h"

enum {
    NOISES_KEPT = 8,
    TYPE_BITS = 7, /* of a vertex's low byte; the rest are its alteration and variation */
    RAGGED_SCALE = 9,
    RAGGED_SEED = 1000,
    /* Each rule thins by its own random numbers: its list's salt and its place there. */
    GROUND_SALT = 0x100,
    MODIFIER_SALT = 0x20000,
    DECORATOR_SALT = 0x40000
};

/* What rules ask about a run. Noise is dear and rules share it, so it is kept. */
typedef struct {
    const re2d_placement *place;
    const re2d_splat *splat;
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

typedef struct {
    rule_list ground;
    rule_list modifiers;
    rule_list decorators;
} rule_lists;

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

static uint32_t under_mask(uint32_t set, const run *r, const re2d_mask *mask)
{
    if (!mask)
        return set;
    float values[RE2D_RUN] = {0};
    EACH_MEMBER (i, set)
        values[i] = re2d_mask_at(mask, r->place, re2dl_to_ground(r->x + (int32_t)i, r->y));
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
    const float *noise = noise_of(r, RAGGED_SCALE, RAGGED_SEED);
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
    return under_mask(under_mask(within_ragged(set, r, rule), r, rule->mask), r, rule->biome);
}

static void replace_bits(uint8_t *row, uint32_t set, int32_t bits, int32_t value)
{
    EACH_MEMBER (i, bits ? set : 0)
        row[i] = (uint8_t)((row[i] & ~bits) | (value & bits));
}

static void dress_set(re2d_land *land, size_t first, uint32_t set, const re2d_dressing *dressing)
{
    /* Each modifier has two bits, in this order. */
    const int32_t amounts[] = {dressing->grass, dressing->snow, dressing->burned};
    int32_t modifier_bits = 0;
    int32_t modifiers = 0;
    for (int32_t k = 0; k < RE2D_COUNT(amounts); k++) {
        modifier_bits |= amounts[k] >= 0 ? 3 << (2 * k) : 0;
        modifiers |= RE2D_MAX(amounts[k], 0) << (2 * k);
    }
    replace_bits(land->ground + first, set, dressing->type >= 0 ? TYPE_BITS : 0, dressing->type);
    replace_bits(land->decorator + first, set, dressing->decorator >= 0 ? UINT8_MAX : 0,
                 dressing->decorator);
    replace_bits(land->modifiers + first, set, modifier_bits, modifiers);
}

void re2d_apply_dressing(re2d_land *land, size_t at, const re2d_dressing *dressing)
{
    dress_set(land, at, 1, dressing);
}

/* The type that the splat map gives a vertex, or -1. */
static int32_t splat_type(const run *r, int32_t x)
{
    int32_t type = -1;
    float strongest = 0;
    for (int32_t c = 0; c < r->splat->count; c++) {
        const re2d_mask *channel = r->splat->channels[c];
        const float weight =
            channel->grid.samples ? re2d_mask_at(channel, r->place, re2dl_to_ground(x, r->y)) : 0;
        type = weight > strongest ? r->splat->types[c] : type;
        strongest = RE2D_MAX(strongest, weight);
    }
    return type;
}

/* The splat map wins, then the first rule that matches. */
static void choose_ground(re2d_land *land, run *r, uint32_t open, const rule_list *rules)
{
    uint32_t of_type[RE2DL_TYPES] = {0};
    EACH_MEMBER (i, r->splat->count ? open : 0) {
        const int32_t type = splat_type(r, r->x + (int32_t)i);
        if (type < 0)
            continue;
        of_type[type] |= 1U << i;
        open &= ~(1U << i);
    }
    for (int32_t i = 0; i < rules->count && open; i++) {
        const uint32_t set = matches(open, r, &rules->at[i], GROUND_SALT + (uint32_t)i);
        of_type[rules->at[i].does.type] |= set;
        open &= ~set;
    }
    of_type[RE2DL_SOFT] |= open;
    for (int32_t type = 0; type < RE2DL_TYPES; type++)
        replace_bits(land->ground + re2dl_index(&land->lattice, r->x, r->y), of_type[type],
                     TYPE_BITS, type);
    memcpy(r->of_type, of_type, sizeof of_type);
}

/* Every modifier that matches applies, in order; of decorators, the first. */
static void apply_rules(re2d_land *land, run *r, uint32_t dry, const rule_lists *rules)
{
    const size_t first = re2dl_index(&land->lattice, r->x, r->y);
    if (!dry)
        return;
    choose_ground(land, r, dry, &rules->ground);
    for (int32_t i = 0; i < rules->modifiers.count; i++) {
        const re2d_rule *rule = &rules->modifiers.at[i];
        const uint32_t set = matches(dry, r, rule, MODIFIER_SALT + (uint32_t)i);
        if (set)
            dress_set(land, first, set, &rule->does);
    }
    uint32_t open = dry;
    for (int32_t i = 0; i < rules->decorators.count && open; i++) {
        const re2d_rule *rule = &rules->decorators.at[i];
        const uint32_t set = matches(open, r, rule, DECORATOR_SALT + (uint32_t)i);
        replace_bits(land->decorator + first, set, UINT8_MAX, rule->does.decorator);
        open &= ~set;
    }
}

/* Returns the vertices that are dry. */
static uint32_t start_run(const re2d_land *land, run *r, const float *relief, const uint8_t *water)
{
    const int32_t count = RE2D_MIN(RE2D_RUN, re2d_live_end(&land->lattice, r->y) - r->x);
    uint32_t dry = 0;
    r->noise_count = 0;
    /* Until the ground rules have run, all is bottom. */
    memcpy(r->of_type, (const uint32_t[RE2DL_TYPES]){UINT32_MAX}, sizeof r->of_type);
    for (int32_t i = 0; i < count; i++) {
        const size_t at = re2dl_index(&land->lattice, r->x + i, r->y);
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

static void vary_row(re2d_land *land, int32_t y, uint32_t seed)
{
    for (int32_t x = re2d_live_start(y); x < re2d_live_end(&land->lattice, y); x++) {
        const size_t at = re2dl_index(&land->lattice, x, y);
        if (land->level[at] > 0)
            land->ground[at] = (uint8_t)(re2d_hash(x, y, seed) & ~(uint32_t)TYPE_BITS);
    }
}

static float gradient_of(float degrees)
{
    if (degrees <= 0)
        return degrees < 0 ? -1 : 0;
    return degrees >= 90 ? INFINITY : (float)re2d_tan_deg(degrees);
}

static re2d_rule with_gradient(re2d_rule rule)
{
    rule.slope_deg =
        (re2d_interval){gradient_of(rule.slope_deg.low), gradient_of(rule.slope_deg.high)};
    return rule;
}

/* A scattered rule comes later. Here it asks for water, and so matches nothing, but keeps its place
   and thus the others' random numbers. */
static rule_list with_gradients(re2d_pool *pool, const re2d_rules *rules)
{
    rule_list list = {0};
    RE2D_EACH (rule, rules->list) {
        RE2D_PUSH(pool, list, with_gradient(*rule));
        if (re2d_is_scattered(rule))
            list.at[list.count - 1].water = (re2d_interval){0, 0};
    }
    return list;
}

void re2d_dress(re2d_land *land, const re2d_recipe *recipe, const re2d_placement *place,
                const float *relief)
{
    re2d_pool pool = {0};
    const rule_lists rules = {with_gradients(&pool, &recipe->ground),
                              with_gradients(&pool, &recipe->modifiers),
                              with_gradients(&pool, &recipe->decorators)};
    const uint8_t *water = re2d_shore_distance(&pool, land, true);
#pragma omp parallel for schedule(dynamic, 8)
    for (int32_t y = 0; y < land->lattice.rows; y++) {
        run r = {place, &recipe->splat, recipe->seed, re2d_live_start(y), .y = y};
        vary_row(land, y, recipe->seed);
        for (; r.x < re2d_live_end(&land->lattice, y); r.x += RE2D_RUN)
            apply_rules(land, &r, start_run(land, &r, relief, water), &rules);
    }
    re2d_pool_free(&pool);
}

void re2d_match_rule(const re2d_land *land, const re2d_recipe *recipe, const re2d_placement *place,
                     const float *relief, const re2d_rule *rule, uint32_t salt, uint8_t *found)
{
    re2d_pool pool = {0};
    const re2d_rule conditions = with_gradient(*rule);
    const uint8_t *water = re2d_shore_distance(&pool, land, true);
#pragma omp parallel for schedule(dynamic, 8)
    for (int32_t y = 0; y < land->lattice.rows; y++) {
        run r = {place, &recipe->splat, recipe->seed, re2d_live_start(y), .y = y};
        for (; r.x < re2d_live_end(&land->lattice, y); r.x += RE2D_RUN) {
            const size_t first = re2dl_index(&land->lattice, r.x, y);
            const uint32_t dry = start_run(land, &r, relief, water);
            r.of_type[RE2DL_BOTTOM] = 0;
            EACH_MEMBER (i, dry)
                r.of_type[land->ground[first + i] & TYPE_BITS] |= 1U << i;
            EACH_MEMBER (i, matches(dry, &r, &conditions, salt))
                found[first + i] = 1;
        }
    }
    re2d_pool_free(&pool);
}
