/* Pads and roads change who reaches what, and they depend on where the spawns are. So with
   "players" the land is furnished, measured and furnished again, until the shares are fair. */
#include "landscape/furnish.h"

#include "landscape/coast.h"
#include "landscape/codes.h"
#include "landscape/light.h"
#include "landscape/players/players.h"

#include <string.h>

enum {
    MOST_ROUNDS = 16,
    PATIENCE = 3 /* rounds, after which what is merely fair will do */
};

/* Well within what is fair, so that the first trees to be felled do not tip it. */
#define GOOD_SPREAD 0.08
#define FAIR_ENOUGH 0.12

typedef struct {
    re2d_pool *pool;
    re2d_pool round; /* what one furnishing makes */
    re2d_site *site;
    const uint8_t *wanted;
    const uint8_t *bare; /* the levels before pads and roads; NULL if there are none */
    re2d_recipe complete;
    re2d_players players;
    float *relief;
    re2d_shares shares;
} furnisher;

static void dress_by_rules(furnisher *f)
{
    re2d_land *land = f->site->land;
    if (f->relief) {
        memset(land->decorator, 0, land->count);
        memset(land->modifiers, 0, land->count);
    }
    re2d_release(f->pool, f->relief);
    f->relief = re2d_find_relief(f->pool, land);
    re2d_dress(land, &f->complete, f->site->place, f->relief);
}

/* An edit is not overridden by the recipe's own roads and pads. */
static const uint8_t *wanted_after_works(furnisher *f)
{
    const re2d_land *land = f->site->land;
    if (!f->wanted || !f->bare)
        return f->wanted;
    uint8_t *wanted = re2d_copy(&f->round, f->wanted, land->count);
    for (size_t at = 0; at < land->count; at++)
        wanted[at] = land->level[at] == f->bare[at] ? wanted[at] : land->level[at];
    return wanted;
}

static void dress_edits(furnisher *f, const re2d_roads *roads)
{
    const uint8_t *wanted = wanted_after_works(f);
    int32_t next_road = 0;
    RE2D_EACH (edit, f->site->recipe->edits) {
        if (edit->kind == RE2D_EDIT_AREA)
            re2d_dress_edit(f->site, edit, wanted);
        for (; next_road < roads->count && roads->at[next_road].edit == edit; next_road++)
            re2d_dress_road(f->site, &roads->at[next_road]);
    }
}

static void furnish_once(furnisher *f)
{
    re2d_site *site = f->site;
    re2d_land *land = site->land;
    re2d_pool_free(&f->round);
    site->kept = RE2D_NEW(&f->round, uint8_t, land->count);
    land->objects.count = 0;
    if (f->bare)
        memcpy(land->level, f->bare, land->count);
    if (f->players.spawns.count)
        re2d_found_players(site, &f->players);
    re2d_place_objects(land, site->recipe, site->place, site->diags);
    const re2d_roads roads = re2d_build_roads(&f->round, site);
    if (f->bare)
        re2d_settle_coast(land, false);
    dress_by_rules(f);
    re2d_clear_objects(land, site->kept, RE2D_KEPT_CLEAR);
    re2d_dress_players(site, &f->players);
    dress_edits(f, &roads);
    re2d_scatter_decorators(site, &f->complete, f->relief);
    re2d_check_roads(site, &roads);
    re2d_check_objects(land, site->diags);
    f->shares = re2d_measure_shares(&land->pool, land);
}

/* A round's spread of shares, and more for each fault that other places might cure. */
static double judge_round(const furnisher *f, int32_t first)
{
    const re2d_diags *diags = f->site->diags;
    double score = re2d_share_spread(&f->shares);
    for (const re2d_diag *d = diags->list.at + first; d < diags->list.at + diags->list.count; d++)
        if (d->code == RE2D_D_ROAD_BLOCKED || d->code == RE2D_D_TOO_FEW_PLACED ||
            (d->where.node == f->site->recipe->players_origin && d->severity >= RE2D_WARNING))
            score += RE2D_FAIR_SPREAD;
    return score;
}

static bool furnish_fairly(furnisher *f, const re2d_progress *progress)
{
    re2d_diags *diags = f->site->diags;
    const int32_t first = diags->list.count;
    const int32_t errors = diags->errors;
    /* The first places are chosen among the obstacles of the rules and of the edits. */
    f->site->kept = RE2D_NEW(&f->round, uint8_t, f->site->land->count);
    dress_by_rules(f);
    dress_edits(f, &(re2d_roads){0});
    re2d_diags_cut(diags, first);
    if (!re2d_plan_players(f->pool, f->site, &f->players))
        return false;
    const size_t size = (size_t)f->players.spawns.count * sizeof(int32_t);
    int32_t best[RE2D_MAX_PLAYERS] = {0};
    double least = INFINITY;
    for (int32_t round = 0; round < MOST_ROUNDS; round++) {
        if (!re2d_tell_progress(progress, "placing the players", (float)round / MOST_ROUNDS))
            return false;
        furnish_once(f);
        const double score = judge_round(f, first);
        if (score <= (round < PATIENCE ? GOOD_SPREAD : FAIR_ENOUGH) || diags->errors > errors)
            return true;
        if (score < least)
            memcpy(best, f->players.spawns.at, size);
        least = RE2D_MIN(least, score);
        re2d_diags_cut(diags, first);
        if (round + 1 < MOST_ROUNDS)
            re2d_adjust_players(f->site, &f->shares, round, &f->players);
    }
    memcpy(f->players.spawns.at, best, size);
    furnish_once(f);
    return true;
}

static bool moves_earth(const re2d_recipe *recipe)
{
    RE2D_EACH (edit, recipe->edits)
        if (edit->kind == RE2D_EDIT_ROAD)
            return true;
    return recipe->players > 0;
}

static void judge_fairness(const furnisher *f)
{
    const re2d_recipe *recipe = f->site->recipe;
    re2d_diags *diags = f->site->diags;
    const int32_t first = diags->list.count;
    re2d_judge_shares(f->site->land, &f->shares,
                      RE2D_AT(recipe->origin, recipe->players ? "players" : "objects"), diags);
    if (recipe->players && re2d_share_spread(&f->shares) > RE2D_FAIR_SPREAD)
        diags->list.at[first].hint =
            "no fairer places were found, as happens where narrow passes part the land; try "
            "another \"seed\", a higher \"maxClimb\" or a lower \"seaLevel\"";
    if (!recipe->players)
        return;
    re2d_judge_coasts(f->site, &f->players);
    re2d_judge_port_walks(f->site->land, &f->shares, RE2D_AT(recipe->origin, "players"), diags);
}

const float *re2d_furnish(re2d_pool *pool, re2d_site *site, const uint8_t *wanted,
                          const re2d_progress *progress, re2d_land_report *report)
{
    re2d_land *land = site->land;
    furnisher f = {.pool = pool, .site = site, .wanted = wanted, .complete = *site->recipe};
    f.bare = moves_earth(site->recipe) ? re2d_copy(pool, land->level, land->count) : NULL;
    site->to_water = f.bare ? re2d_shore_distance(pool, land, true) : NULL;
    re2d_find_transit(land, land->transit);
    f.complete.settings = land->settings;
    re2d_default_rules(pool, &f.complete, land, site->diags);
    land->settings = f.complete.settings;
    const bool whole = !site->recipe->players || furnish_fairly(&f, progress);
    if (!site->recipe->players)
        furnish_once(&f);
    if (whole)
        judge_fairness(&f);
    report->shares = f.shares;
    site->kept = NULL;
    re2d_pool_free(&f.round);
    return whole ? f.relief : NULL;
}
