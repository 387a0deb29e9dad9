/* Written from the rules' own words rather than from the code that makes them hold. */
#include "landscape/coast.h"
#include "landscape/codes.h"

enum {
    RULE_DEAD,
    RULE_BORDER,
    RULE_SHORE,
    RULE_SHELF,
    RULE_TRANSIT,
    RULE_DECORATOR,
    RULE_TYPE,
    RULE_OPEN_SEA,
    RULE_VALUE,
    RULES
};

static const char *const breaches[RULES] = {
    "is outside the live area, but its record is not zero",
    "is in the border, but not at the sea bottom",
    "is above the sea, but next to water with no shore at 0 between",
    "is under water and above the bottom, but further from land than the shelf reaches",
    "has the wrong transit flag",
    "has a decorator under water",
    "was baked under water, but its type is not \"bottom\"",
    "is open sea, but its record is not zero",
    "has a type, modifier or height change out of range",
};

static bool is_beside_water(const re2d_land *land, int32_t x, int32_t y)
{
    for (int32_t i = 0; i < 6; i++)
        if (land->level[re2d_live_index(&land->lattice, x + re2dl_step_x(i), y + re2dl_step_y(i))] <
            RE2D_SEA_LEVEL)
            return true;
    return false;
}

/* A bit for each rule that the vertex breaks. */
static uint32_t judge_vertex(const re2d_land *land, int32_t x, int32_t y, int32_t to_land,
                             bool transit)
{
    const size_t at = re2dl_index(&land->lattice, x, y);
    const re2dl_vertex v = re2d_vertex_at(land, at);
    const int32_t height = re2dl_height(&v);
    const bool dressed =
        v.decorator || land->modifiers[at] || (v.base == RE2DL_SEA_BOTTOM && land->ground[at]);
    if (re2dl_state(&land->lattice, x, y) != RE2DL_LIVE)
        return (uint32_t)(dressed || v.base != RE2DL_SEA_BOTTOM || v.change || v.transit)
               << RULE_DEAD;
    const bool broken[RULES] = {
        [RULE_BORDER] = re2d_in_border(land, x, y) && height != RE2DL_SEA_BOTTOM,
        [RULE_SHORE] = height > 0 && is_beside_water(land, x, y),
        [RULE_SHELF] = height > RE2DL_SEA_BOTTOM && to_land > land->settings.shelf,
        [RULE_TRANSIT] = v.transit != transit,
        [RULE_DECORATOR] = v.decorator && height < 0,
        [RULE_TYPE] = v.base < 0 && v.type != RE2DL_BOTTOM,
        [RULE_OPEN_SEA] = height == RE2DL_SEA_BOTTOM && dressed,
        [RULE_VALUE] = v.type >= RE2DL_TYPES || v.snow > 2 || v.burned > 2 ||
                       land->modifiers[at] >= 64 || land->transit[at] > 1 ||
                       v.change < RE2DL_LEAST_CHANGE || v.change > RE2DL_MOST_CHANGE ||
                       height < RE2DL_SEA_BOTTOM || height > RE2DL_HIGHEST,
    };
    uint32_t bits = 0;
    for (int32_t rule = 0; rule < RULES; rule++)
        bits |= (uint32_t)broken[rule] << rule;
    return bits;
}

/* How often each rule is broken, and where first. */
typedef struct {
    int32_t counts[RULES];
    size_t first[RULES];
} tally;

static void add_breaches(tally *t, int32_t rule, int32_t count, size_t first)
{
    t->first[rule] = t->counts[rule] ? t->first[rule] : first;
    t->counts[rule] += count;
}

static tally judge_land(re2d_pool *pool, const re2d_land *land, const uint8_t *to_land,
                        const uint8_t *transit)
{
    tally *rows = RE2D_NEW(pool, tally, land->lattice.rows);
#pragma omp parallel for schedule(dynamic, 16)
    for (int32_t y = 0; y < land->lattice.rows; y++) {
        for (int32_t x = 0; x < land->lattice.columns; x++) {
            const size_t at = re2dl_index(&land->lattice, x, y);
            for (uint32_t bits = judge_vertex(land, x, y, to_land[at], transit[at]); bits;
                 bits &= bits - 1)
                add_breaches(&rows[y], __builtin_ctz(bits), 1, at);
        }
    }
    tally all = {0};
    for (int32_t y = 0; y < land->lattice.rows; y++)
        for (int32_t rule = 0; rule < RULES; rule++)
            add_breaches(&all, rule, rows[y].counts[rule], rows[y].first[rule]);
    return all;
}

bool re2d_check_land_rules(const re2d_land *land, re2d_diags *diags)
{
    re2d_pool pool = {0};
    uint8_t *transit = RE2D_NEW(&pool, uint8_t, land->count);
    re2d_find_transit(land, transit);
    const tally found = judge_land(&pool, land, re2d_shore_distance(&pool, land, false), transit);
    bool sound = true;
    for (int32_t rule = 0; rule < RULES; rule++)
        if (found.counts[rule])
            sound = re2d_report(
                diags, RE2D_D_LAND_RULE, RE2D_NOWHERE, "vertex (%d, %d) %s (%d such in all)",
                re2d_x_of(land, found.first[rule]), re2d_y_of(land, found.first[rule]),
                breaches[rule], found.counts[rule]);
    re2d_pool_free(&pool);
    return sound;
}
