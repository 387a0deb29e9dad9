/* Each player's pad and port. */
#include "landscape/codes.h"
#include "landscape/players/players.h"
#include "landscape/walk.h"

enum {
    PORT_SPACING = 8,
    /* What counts against a shore, in steps of extra walk. */
    IN_A_RIVALS_LAND = 400,
    UP_A_CREEK = 12, /* for each step further from the deep than the shelf is wide */
    TOO_CLOSE = 4000
};

#define PORT_RADIUS 2.1

static int32_t steepness_behind(const re2d_land *land, size_t at)
{
    int32_t highest = 0;
    for (int32_t i = 0; i < 6; i++) {
        const size_t inland =
            re2d_live_index(&land->lattice, re2d_x_of(land, at) + 3 * re2dl_step_x(i),
                            re2d_y_of(land, at) + 3 * re2dl_step_y(i));
        highest = RE2D_MAX(highest, land->level[inland] - RE2D_SEA_LEVEL);
    }
    return highest;
}

static int32_t steps_apart(const re2d_land *land, size_t a, size_t b)
{
    return re2dl_distance(re2d_x_of(land, a) - re2d_x_of(land, b),
                          re2d_y_of(land, a) - re2d_y_of(land, b));
}

/* A spit of land has no room for a quay. */
static int32_t wet_sides(const re2d_land *land, size_t at)
{
    int32_t wet = 0;
    for (int32_t i = 0; i < 6; i++)
        wet += land->level[re2d_neighbour(&land->lattice, at, i)] < RE2D_SEA_LEVEL;
    return wet;
}

static int32_t berth_cost(const re2d_land *land, const re2d_players *players, size_t at,
                          size_t spawn)
{
    int32_t cost = 3 * steepness_behind(land, at) + 8 * RE2D_MAX(wet_sides(land, at) - 2, 0) +
                   UP_A_CREEK * re2d_steps_up_a_creek(land, players, at);
    RE2D_EACH (port, players->ports)
        cost += steps_apart(land, at, (size_t)*port) < PORT_SPACING ? TOO_CLOSE : 0;
    return cost + (steps_apart(land, at, spawn) < PORT_SPACING ? TOO_CLOSE : 0);
}

/* The best shore that the spawn can walk to. Where there is none, the port lies at the spawn, and
   the check of ports says so. */
static int32_t find_port(const re2d_land_walker *walker, const re2d_players *players,
                         const re2d_land_reach *shared, int32_t player)
{
    const re2d_land *land = walker->land;
    const re2d_ints home = {&players->spawns.at[player], 1, 1};
    int32_t best = home.at[0];
    int32_t least = INT32_MAX;
    /* No shore beyond the cost of the best so far can be better, so the walk widens only so far. */
    for (int32_t steps = 64, walked = 0; walked < least; steps *= 2) {
        re2d_pool pool = {0};
        const re2d_land_reach reach = re2d_walk_land(&pool, walker, &home, steps);
        RE2D_EACH (at, reach.order) {
            if (land->level[*at] != RE2D_SEA_LEVEL ||
                !re2d_touches_ocean(land, players->ocean, (size_t)*at))
                continue;
            const int32_t cost = reach.steps[*at] +
                                 berth_cost(land, players, (size_t)*at, (size_t)home.at[0]) +
                                 (shared->owner[*at] == player + 1 ? 0 : IN_A_RIVALS_LAND);
            best = cost < least ? *at : best;
            least = RE2D_MIN(least, cost);
        }
        const bool goes_on =
            reach.order.count && reach.steps[reach.order.at[reach.order.count - 1]] == steps;
        walked = goes_on ? steps : INT32_MAX;
        re2d_pool_free(&pool);
    }
    return best;
}

static void add_object(const re2d_site *site, size_t at, bool is_port, int32_t number)
{
    re2d_land *land = site->land;
    const re2d_land_object object = {
        .name = re2d_format(&land->pool, "%s-%d", is_port ? "port" : "spawn", number),
        .x = re2d_x_of(land, at),
        .y = re2d_y_of(land, at),
        .is_spawn = !is_port,
        .extras = is_port ? "\"kind\":\"port\"" : "\"kind\":\"spawn\"",
        .origin = site->recipe->players_origin,
        .is_port = is_port};
    RE2D_PUSH(&land->pool, land->objects, object);
}

void re2d_found_players(re2d_site *site, re2d_players *players)
{
    re2d_land *land = site->land;
    const re2d_land_walker walker = {land, land->settings.max_climb, .clears_a_way = true};
    for (int32_t i = 0; i < players->spawns.count; i++) {
        re2d_level_pad(site, (size_t)players->spawns.at[i], players->pad_radius);
        add_object(site, (size_t)players->spawns.at[i], false, i + 1);
    }
    re2d_pool pool = {0};
    const re2d_land_reach shared = re2d_walk_land(&pool, &walker, &players->spawns, INT32_MAX);
    players->ports.count = 0;
    for (int32_t i = 0; i < players->spawns.count; i++) {
        const int32_t port = find_port(&walker, players, &shared, i);
        RE2D_PUSH(&land->pool, players->ports, port);
        re2d_level_pad(site, (size_t)port, PORT_RADIUS);
        add_object(site, (size_t)port, true, i + 1);
    }
    re2d_pool_free(&pool);
}

static void dress_pad(re2d_site *site, int32_t at, double radius, const re2d_dressing *surface)
{
    const re2d_polyline middle = {(re2dl_point[]){re2d_point_of(site->land, (size_t)at)}, 1, 1};
    re2d_dressing glade = RE2D_UNCHANGED;
    glade.decorator = 0;
    re2d_dress_around(site, &middle, radius + 0.5, 2.5, &glade);
    re2d_dress_around(site, &middle, radius - 1.5, 2, surface);
}

/* Fells what stands on a shortest way between two vertices. */
static void open_way(const re2d_site *site, int32_t from, int32_t to)
{
    re2d_land *land = site->land;
    const re2d_land_walker walker = {land, land->settings.max_climb, .clears_a_way = true};
    re2d_pool pool = {0};
    const re2d_land_reach reach =
        re2d_walk_land(&pool, &walker, &(re2d_ints){&from, 1, 1}, INT32_MAX);
    for (size_t at = (size_t)to; reach.steps[at] > 0;) {
        size_t next = 0;
        for (int32_t i = 0; i < 6; i++) {
            const size_t back = re2d_neighbour(&land->lattice, at, i);
            if (re2d_can_step(&walker, at, back) && reach.steps[back] == reach.steps[at] - 1 &&
                (!next || re2d_is_passable(land, back)))
                next = back;
        }
        at = next;
        land->decorator[at] = re2d_is_passable(land, at) ? land->decorator[at] : 0;
    }
    re2d_pool_free(&pool);
}

void re2d_judge_coasts(const re2d_site *site, const re2d_players *players)
{
    const re2d_land *land = site->land;
    for (int32_t i = 0; land->territory && i < players->ports.count; i++) {
        const int32_t owner = land->territory[players->ports.at[i]];
        if (owner && owner != i + 1)
            re2d_report(site->diags, RE2D_D_PORT_FAR, RE2D_AT(site->recipe->origin, "players"),
                        "\"spawn-%d\" has no coast that suits a port, so \"port-%d\" lies in the "
                        "land of \"spawn-%d\"",
                        i + 1, i + 1, owner);
    }
}

void re2d_dress_players(re2d_site *site, const re2d_players *players)
{
    if (!players->ports.count)
        return;
    for (int32_t i = 0; i < players->ports.count; i++) {
        dress_pad(site, players->spawns.at[i], players->pad_radius,
                  &(re2d_dressing){RE2DL_DRY, 1, 0, -1, 0});
        dress_pad(site, players->ports.at[i], PORT_RADIUS,
                  &(re2d_dressing){RE2DL_DRY, 0, 0, -1, 0});
    }
    re2d_pool pool = {0};
    const re2d_land_walker walker = re2d_walker_on(site->land);
    const int32_t *region = re2d_find_walkable(&pool, &walker).region;
    for (int32_t i = 0; i < players->ports.count; i++)
        if (region[players->spawns.at[i]] != region[players->ports.at[i]])
            open_way(site, players->spawns.at[i], players->ports.at[i]);
    re2d_pool_free(&pool);
}
