#include "landscape/players/shares.h"

#include "landscape/codes.h"
#include "landscape/walk.h"

#include <inttypes.h>

enum {
    PASSABLE_RESOURCES = 1,
    IMPASSABLE_RESOURCES = 4
};

static bool is_resource(int32_t id)
{
    const int32_t group = re2d_decorator_group(id);
    return group == PASSABLE_RESOURCES || group == IMPASSABLE_RESOURCES;
}

/* One that cannot be walked on belongs to whoever first stands beside it. */
static void count_resources(re2d_pool *pool, const re2d_land *land, const re2d_land_reach *reach,
                            re2d_shares *shares)
{
    bool used[UINT8_MAX + 1] = {0};
    int32_t slots[UINT8_MAX + 1] = {0};
    for (size_t at = 0; at < land->count; at++)
        used[land->decorator[at]] = true;
    for (int32_t id = 1; id <= UINT8_MAX; id++) {
        slots[id] = shares->resource_ids.count;
        if (is_resource(id) && (used[id] || land->settings.catalogue[id].name))
            RE2D_PUSH(pool, shares->resource_ids, id);
    }
    RE2D_EACH (share, shares->spawns)
        share->resources = RE2D_NEW(pool, int32_t, shares->resource_ids.count);
    for (size_t at = 0; at < land->count; at++) {
        if (!is_resource(land->decorator[at]) || land->level[at] < RE2D_SEA_LEVEL)
            continue;
        const int32_t owner =
            reach->owner[reach->owner[at] ? at : re2d_nearest_reached(land, reach, at)];
        if (owner)
            shares->spawns.at[owner - 1].resources[slots[land->decorator[at]]]++;
    }
}

/* The way to the nearest rival crosses the edge of a spawn's own land. */
static void count_land(const re2d_land_walker *walker, const re2d_land_reach *reach,
                       re2d_shares *shares)
{
    RE2D_EACH (at, reach->order) {
        re2d_share *share = &shares->spawns.at[reach->owner[*at] - 1];
        share->land++;
        for (int32_t i = 0; i < 6; i++) {
            const size_t to = re2d_neighbour(&walker->land->lattice, (size_t)*at, i);
            if (reach->owner[to] == reach->owner[*at] || !re2d_can_step(walker, (size_t)*at, to))
                continue;
            const int32_t steps = reach->steps[*at] + 1 + reach->steps[to];
            share->to_rival = share->to_rival < 0 ? steps : RE2D_MIN(share->to_rival, steps);
        }
    }
}

static void walk_to_ports(const re2d_land_walker *walker, re2d_shares *shares)
{
    const re2d_land *land = walker->land;
    re2d_pool pool = {0};
    re2d_ints ports = {0};
    RE2D_EACH (object, land->objects)
        if (object->is_port)
            RE2D_PUSH(&pool, ports, (int32_t)re2d_object_vertex(land, object));
    const re2d_land_reach reach = re2d_walk_land(&pool, walker, &ports, INT32_MAX);
    RE2D_EACH (share, shares->spawns) {
        const size_t at = re2d_object_vertex(land, &land->objects.at[share->object]);
        share->to_port = reach.owner[at] ? reach.steps[at] : -1;
    }
    re2d_pool_free(&pool);
}

static void paint_territory(re2d_land *land, const re2d_land_reach *reach)
{
    re2d_release(&land->pool, land->territory);
    land->territory = RE2D_NEW(&land->pool, uint8_t, land->count);
    RE2D_EACH (at, reach->order)
        land->territory[*at] = (uint8_t)((reach->owner[*at] - 1) % UINT8_MAX + 1);
}

re2d_shares re2d_measure_shares(re2d_pool *pool, re2d_land *land)
{
    re2d_shares shares = {0};
    re2d_pool scratch = {0};
    re2d_ints starts = {0};
    for (int32_t i = 0; i < land->objects.count; i++) {
        if (!land->objects.at[i].is_spawn)
            continue;
        RE2D_PUSH(pool, shares.spawns, (re2d_share){.object = i, .to_rival = -1});
        RE2D_PUSH(&scratch, starts, (int32_t)re2d_object_vertex(land, &land->objects.at[i]));
    }
    if (!starts.count)
        return shares;
    const re2d_land_walker walker = re2d_walker_on(land);
    const re2d_land_reach reach = re2d_walk_land(&scratch, &walker, &starts, INT32_MAX);
    count_land(&walker, &reach, &shares);
    count_resources(pool, land, &reach, &shares);
    paint_territory(land, &reach);
    re2d_pool_free(&scratch);
    walk_to_ports(&walker, &shares);
    return shares;
}

static const re2d_share *extreme(const re2d_shares *shares, int32_t sign)
{
    const re2d_share *found = shares->spawns.at;
    RE2D_EACH (share, shares->spawns)
        found = sign * share->land > sign * found->land ? share : found;
    return found;
}

double re2d_share_spread(const re2d_shares *shares)
{
    double total = 0;
    RE2D_EACH (share, shares->spawns)
        total += share->land;
    if (total == 0)
        return 0;
    return (extreme(shares, 1)->land - extreme(shares, -1)->land) * shares->spawns.count / total;
}

/* A recipe that knows nothing of players passed before, so it gets only a note. */
static void set_weight(const re2d_land *land, re2d_diags *diags)
{
    if (land->settings.marks_ocean)
        re2d_set_severity(diags, re2d_latest(diags), RE2D_WARNING);
}

void re2d_judge_shares(const re2d_land *land, const re2d_shares *shares, re2d_where where,
                       re2d_diags *diags)
{
    if (!shares->spawns.count)
        return;
    const double spread = re2d_share_spread(shares);
    if (spread > RE2D_FAIR_SPREAD) {
        const re2d_share *most = extreme(shares, 1);
        const re2d_share *least = extreme(shares, -1);
        re2d_report(diags, RE2D_D_UNFAIR, where,
                    "\"%s\" reaches %d vertices first and \"%s\" %d: they differ by %.0f%% of the "
                    "mean, and %.0f%% is fair",
                    land->objects.at[most->object].name, most->land,
                    land->objects.at[least->object].name, least->land, 100 * spread,
                    100 * RE2D_FAIR_SPREAD);
        set_weight(land, diags);
    }
    const re2d_land_counts counts = re2d_count_land(land);
    if (4 * counts.parasites > counts.land) {
        re2d_report(diags, RE2D_D_UNFAIR, where,
                    "%" PRId64 " of the land's %" PRId64 " vertices are parasites, which count as "
                    "land but lie under water; that is over a quarter",
                    counts.parasites, counts.land);
        re2d_hint(diags, "the coast is long for its land: lower \"shelf\", or raise \"size\"");
        set_weight(land, diags);
    }
}

void re2d_judge_port_walks(const re2d_land *land, const re2d_shares *shares, re2d_where where,
                           re2d_diags *diags)
{
    const re2d_share *nearest = shares->spawns.at;
    const re2d_share *furthest = nearest;
    RE2D_EACH (share, shares->spawns) {
        if (share->to_port < 0)
            return;
        nearest = share->to_port < nearest->to_port ? share : nearest;
        furthest = share->to_port > furthest->to_port ? share : furthest;
    }
    /* Half the width of a share is the way from its middle to its edge. */
    if (!shares->spawns.count || furthest->to_port - nearest->to_port <= sqrt(furthest->land) / 2)
        return;
    re2d_report(diags, RE2D_D_PORT_FAR, where,
                "\"%s\" walks %d steps to a port, and \"%s\" only %d",
                land->objects.at[furthest->object].name, furthest->to_port,
                land->objects.at[nearest->object].name, nearest->to_port);
}
