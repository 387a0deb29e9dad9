/* Decorators that are counted or spaced, over the whole land or around named objects. */
#include "base/noise.h"
#include "base/sort.h"
#include "landscape/codes.h"
#include "landscape/shaping/shaping.h"
#include "landscape/walk.h"

enum {
    SCATTER_SALT = 0x60000
};

typedef struct {
    re2d_pool pool;
    re2d_site *site;
    const re2d_rule *rule;
    uint8_t *allowed;
    re2d_ints objects; /* none for a rule of the whole land */
    re2d_land_reach reach;
    int32_t *placed; /* for each object, or for the whole land */
} scatterer;

/* Whether an obstacle here leaves every way open: the neighbours that it could be crossed between
   form one unbroken arc. */
static bool blocks_no_way(const re2d_land *land, size_t at)
{
    const re2d_land_walker walker = re2d_walker_on(land);
    int32_t arcs = 0;
    for (int32_t i = 0; i < 6; i++) {
        const size_t one = re2d_neighbour(&land->lattice, at, i);
        const size_t next = re2d_neighbour(&land->lattice, at, (i + 1) % 6);
        arcs += re2d_can_step(&walker, at, one) &&
                !(re2d_can_step(&walker, at, next) && re2d_can_step(&walker, one, next));
    }
    return arcs <= 1;
}

/* One on the line between two objects' lands might be counted as either's. */
static bool is_well_inside(const scatterer *s, size_t at)
{
    for (int32_t i = 0; i < 6; i++) {
        const int32_t owner = s->reach.owner[re2d_neighbour(&s->site->land->lattice, at, i)];
        if (owner && owner != s->reach.owner[at])
            return false;
    }
    return true;
}

static bool is_candidate(const scatterer *s, size_t at)
{
    if (!s->allowed[at] || s->site->kept[at] || !re2d_is_passable(s->site->land, at))
        return false;
    if (!s->rule->scatter.near)
        return !s->site->land->decorator[at];
    const float steps = (float)s->reach.steps[at];
    return s->reach.owner[at] && steps >= s->rule->scatter.within.low &&
           steps <= s->rule->scatter.within.high && is_well_inside(s, at);
}

static void place(scatterer *s, size_t at)
{
    re2d_site *site = s->site;
    site->land->decorator[at] = (uint8_t)s->rule->does.decorator;
    site->kept[at] |= RE2D_KEPT_CLEAR;
    const int32_t x = re2d_x_of(site->land, at);
    const int32_t y = re2d_y_of(site->land, at);
    const int32_t radius = s->rule->scatter.spacing - 1;
    for (int32_t dy = -radius; dy <= radius; dy++)
        for (int32_t dx = -radius; dx <= radius; dx++)
            if (re2dl_distance(dx, dy) <= radius)
                s->allowed[re2d_live_index(&site->land->lattice, x + dx, y + dy)] = 0;
}

static void place_at_random(scatterer *s, uint32_t seed)
{
    const re2d_land *land = s->site->land;
    const int32_t wanted = s->rule->scatter.count;
    re2d_ranking candidates = {0};
    for (size_t at = 0; at < land->count; at++)
        if (is_candidate(s, at))
            RE2D_PUSH(&s->pool, candidates,
                      (re2d_ranked){re2d_hash(re2d_x_of(land, at), re2d_y_of(land, at), seed),
                                    (int32_t)at});
    re2d_sort_ranking(&candidates);
    RE2D_EACH (candidate, candidates) {
        const size_t at = (size_t)candidate->index;
        int32_t *placed = &s->placed[s->rule->scatter.near ? s->reach.owner[at] - 1 : 0];
        if (!s->allowed[at] || (wanted && *placed == wanted) ||
            (s->rule->does.decorator >= RE2DL_FIRST_OBSTACLE && !blocks_no_way(land, at)))
            continue;
        place(s, at);
        ++*placed;
    }
}

static bool walk_from_objects(scatterer *s)
{
    const re2d_land *land = s->site->land;
    s->objects = re2d_objects_named(&s->pool, land, s->rule->scatter.near,
                                    RE2D_AT(s->rule->origin, "near"), s->site->diags);
    re2d_ints starts = {0};
    RE2D_EACH (object, s->objects)
        RE2D_PUSH(&s->pool, starts, (int32_t)re2d_object_vertex(land, &land->objects.at[*object]));
    const re2d_land_walker walker = re2d_walker_on(land);
    s->reach = re2d_walk_land(&s->pool, &walker, &starts,
                              re2d_floor_in(s->rule->scatter.within.high + 1, 0, INT32_MAX));
    return starts.count > 0;
}

static void report_shortfalls(scatterer *s, const char *name)
{
    for (int32_t i = 0; i < RE2D_MAX(s->objects.count, 1); i++) {
        if (s->placed[i] >= s->rule->scatter.count)
            continue;
        const char *where = s->objects.count
                                ? re2d_format(&s->pool, " near \"%s\"",
                                              s->site->land->objects.at[s->objects.at[i]].name)
                                : "";
        re2d_report(s->site->diags, RE2D_D_TOO_FEW_PLACED, RE2D_AT(s->rule->origin, "count"),
                    "there is room for only %d of %d %s%s", s->placed[i], s->rule->scatter.count,
                    name, where);
    }
}

void re2d_scatter_decorators(re2d_site *site, const re2d_recipe *complete, const float *relief)
{
    for (int32_t i = 0; i < complete->decorators.list.count; i++) {
        scatterer s = {.site = site, .rule = &complete->decorators.list.at[i]};
        const uint32_t salt = SCATTER_SALT + 2 * (uint32_t)i;
        if (re2d_is_scattered(s.rule) && (!s.rule->scatter.near || walk_from_objects(&s))) {
            s.allowed = RE2D_NEW(&s.pool, uint8_t, site->land->count);
            s.placed = RE2D_NEW(&s.pool, int32_t, s.objects.count + 1);
            re2d_match_rule(site->land, complete, site->place, relief, s.rule, salt, s.allowed);
            place_at_random(&s, complete->seed + salt + 1);
            report_shortfalls(&s, complete->settings.catalogue[s.rule->does.decorator].name);
        }
        re2d_pool_free(&s.pool);
    }
}
