/* The built-in dressing: beaches, meadows and woods low down, heath above, then rock and snow. */
#include "base/text.h"
#include "landscape/codes.h"
#include "landscape/recipe.h"

enum {
    WOODS = 1,
    PATCHES = 2,
    ORE = 129,
    LOOKS = 4
};

/* Less of the land than this is a lone summit. */
#define SUMMIT_SHARE 0.02

#define GREEN (1U << RE2DL_SOFT | 1U << RE2DL_DIRT)
#define ROCKY (1U << RE2DL_STONE | 1U << RE2DL_CLIFF)
#define BIT(type) (1U << RE2DL_##type)

/* Heights are shares of the island's peak. A limit of 0 is no limit. */
typedef struct {
    int32_t value;
    const char *name;
    uint32_t grounds;
    re2d_interval height;
    re2d_interval slope;
    float water;
    uint32_t noise;
    re2d_interval noise_range;
    float density;
} row;

// clang-format off
static const row grounds[] = {
    {RE2DL_CLIFF, .slope = {39, 0}},
    {RE2DL_SAND, .height = {0, 0.03F}, .slope = {0, 16}, .water = 2},
    {RE2DL_STONE, .slope = {30, 0}},
    {RE2DL_STONE, .height = {0.62F, 0}},
    {RE2DL_DRY, .height = {0.42F, 0}},
    {RE2DL_DIRT, .noise = WOODS, .noise_range = {0.72F, 1}},
    {RE2DL_SOFT, .density = 1},
};
static const row grass[] = {
    {3, .grounds = GREEN},
    {2, .grounds = BIT(SOFT), .noise = PATCHES, .noise_range = {0, 0.25F}},
    {2, .grounds = BIT(SOFT), .slope = {22, 0}},
    {2, .grounds = BIT(DRY)},
    {1, .grounds = BIT(DRY), .height = {0.53F, 0}},
    {1, .grounds = ROCKY, .height = {0, 0.55F}},
    {2, .grounds = BIT(STONE), .height = {0, 0.4F}, .slope = {0, 34}},
};
static const row snow[] = {
    {1, .height = {0.72F, 0}},
    {2, .height = {0.8F, 0}},
};
static const row decorators[] = {
    {128, "oak", GREEN, {0, 0.3F}, {0, 20}, .density = 0.002F},
    {ORE, "ore", ROCKY, {0, 0.75F}, .density = 0.002F},
    {97, "birch", GREEN, {0, 0.17F}, {0, 26}, 0, WOODS, {0.6F, 1}, 0.4F},
    {96, "pine", GREEN | BIT(DRY), {0.13F, 0.48F}, {0, 30}, 0, WOODS, {0.55F, 1}, 0.42F},
    {97, "birch", GREEN, {0, 0.3F}, {0, 22}, .density = 0.008F},
    {64, "boulder", ROCKY | BIT(DRY), {0, 0.72F}, {0, 38}, .density = 0.012F},
    {32, "berries", GREEN, .density = 0.006F},
    {2, "bush", GREEN | BIT(DRY), {0, 0.55F}, .density = 0.025F},
    {1, "flowers", BIT(SOFT), .noise = PATCHES, .noise_range = {0.7F, 1}, .density = 0.12F},
};

// clang-format on

re2d_rule re2d_rule_default(void)
{
    return (re2d_rule){.does = RE2D_UNCHANGED,
                       .height = RE2D_ANY,
                       .slope_deg = RE2D_ANY,
                       .water = RE2D_ANY,
                       .noise = RE2D_ANY,
                       .density = 1};
}

static re2d_interval interval_of(re2d_interval limits, float scale)
{
    return (re2d_interval){limits.low > 0 ? limits.low * scale : -INFINITY,
                           limits.high > 0 ? limits.high * scale : INFINITY};
}

static re2d_rule rule_of(const row *r, float peak, float side)
{
    re2d_rule rule = re2d_rule_default();
    rule.grounds = r->grounds;
    rule.height = interval_of(r->height, peak);
    rule.slope_deg = interval_of(r->slope, 1);
    rule.water.high = r->water > 0 ? r->water + side / 400 : INFINITY;
    rule.ragged = r->water > 0 ? 0 : peak * 0.06F;
    rule.density = r->density > 0 ? r->density : 1;
    rule.noise = r->noise_range;
    rule.noise_seed = r->noise;
    if (r->noise)
        rule.noise_scale = (8 + side / 40) * (r->noise == WOODS ? 1 : 0.6F);
    return rule;
}

/* Adds a rule for each row, with the row's value in the member of `does` at `offset`. */
static void add_rules(re2d_pool *pool, re2d_rules *rules, const row *rows, int32_t count,
                      size_t offset, const float scales[2])
{
    for (int32_t i = 0; i < count && !rules->given; i++) {
        re2d_rule rule = rule_of(&rows[i], scales[0], scales[1]);
        *(int32_t *)((char *)&rule.does + offset) = rows[i].value;
        RE2D_PUSH(pool, rules->list, rule);
    }
}

static bool is_taken(const re2d_land_settings *given, const row *r)
{
    for (int32_t id = 1; id < RE2D_COUNT(given->catalogue); id++)
        if (given->catalogue[id].name &&
            (id == r->value || re2d_same(given->catalogue[id].name, r->name)))
            return true;
    return false;
}

/* Those that the recipe has no rule of its own for. Players all get the same ore. */
static void add_decorators(re2d_pool *pool, re2d_recipe *recipe, const float scales[2])
{
    const re2d_land_settings given = recipe->settings;
    for (const row *r = decorators; r < decorators + RE2D_COUNT(decorators); r++) {
        if (is_taken(&given, r))
            continue;
        re2d_rule rule = rule_of(r, scales[0], scales[1]);
        if (r->value == ORE && recipe->players) {
            rule = re2d_rule_default();
            rule.scatter = (re2d_scattering){"spawn-*", {5, 20}, .count = 6, .spacing = 2};
            rule.origin = recipe->players_origin;
        }
        rule.does.decorator = r->value;
        RE2D_PUSH(pool, recipe->decorators.list, rule);
        recipe->settings.catalogue[r->value] = (re2d_decorator_kind){r->name, LOOKS};
    }
}

/* Returns whether any built-in rule was asked for. */
static bool complete_decorators(re2d_pool *pool, re2d_recipe *recipe, const float scales[2])
{
    const re2d_rules given = recipe->decorators;
    bool added = !given.given;
    recipe->decorators = (re2d_rules){.given = true};
    if (added)
        add_decorators(pool, recipe, scales);
    RE2D_EACH (rule, given.list) {
        added |= rule->is_built_in;
        if (rule->is_built_in)
            add_decorators(pool, recipe, scales);
        else
            RE2D_PUSH(pool, recipe->decorators.list, *rule);
    }
    return added;
}

static bool is_mostly_below(const re2d_land *land, float height)
{
    int64_t dry = 0;
    int64_t above = 0;
    for (size_t at = 0; at < land->count; at++) {
        dry += land->level[at] >= RE2D_SEA_LEVEL;
        above += (float)(land->level[at] - RE2D_SEA_LEVEL) > height;
    }
    return (double)above <= SUMMIT_SHARE * (double)dry;
}

/* Low hills are judged against a mountain, so that they get no snow. */
static float lowest_mountain(const re2d_land *land)
{
    return (float)(400 / land->settings.step_height);
}

float re2d_natural_dress_peak(const re2d_land *land)
{
    const float highest = (float)re2d_count_land(land).highest;
    return RE2D_MAX(highest, lowest_mountain(land));
}

/* With a fixed scale, one new summit among low hills must not change how the rest is dressed. */
static float peak_to_dress_for(const re2d_recipe *recipe, const re2d_land *land, bool *drifts)
{
    if (!isnan(recipe->dress_peak))
        return (float)recipe->dress_peak;
    const bool is_fixed = !isnan(recipe->units_per_step);
    if (is_fixed && is_mostly_below(land, lowest_mountain(land)))
        return lowest_mountain(land);
    *drifts = is_fixed;
    return re2d_natural_dress_peak(land);
}

void re2d_default_rules(re2d_pool *pool, re2d_recipe *recipe, const re2d_land *land,
                        re2d_diags *diags)
{
    bool drifts = false;
    const float scales[] = {peak_to_dress_for(recipe, land, &drifts),
                            (float)RE2D_MIN(land->lattice.width, land->lattice.height)};
    add_rules(pool, &recipe->ground, grounds, RE2D_COUNT(grounds), offsetof(re2d_dressing, type),
              scales);
    add_rules(pool, &recipe->modifiers, grass, RE2D_COUNT(grass), offsetof(re2d_dressing, grass),
              scales);
    add_rules(pool, &recipe->modifiers, snow, RE2D_COUNT(snow), offsetof(re2d_dressing, snow),
              scales);
    const bool used = complete_decorators(pool, recipe, scales) || !recipe->ground.given ||
                      !recipe->modifiers.given;
    if (!drifts || !used)
        return;
    re2d_report(diags, RE2D_D_DRESSING_UNPINNED, RE2D_AT(recipe->origin, "unitsPerStep"),
                "the built-in rules follow the highest step, so a new peak would move the tree "
                "line and the snow everywhere");
    re2d_hint(diags, "\"dressPeak\": %g keeps them where they are", scales[0]);
}

void re2d_default_catalogue(re2d_land_settings *settings)
{
    for (int32_t i = 0; i < RE2D_COUNT(decorators); i++)
        settings->catalogue[decorators[i].value] = (re2d_decorator_kind){decorators[i].name, LOOKS};
}
