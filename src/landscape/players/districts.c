#include "landscape/players/districts.h"

typedef struct {
    re2d_pool *pool;
    re2d_land_walker walker;
    const re2d_players *players;
    re2d_districts districts;
    RE2D_LIST(re2d_district) list;
    re2d_ints members; /* district by district */
} divider;

static bool in_one_block(const divider *d, size_t a, size_t b)
{
    const re2d_land *land = d->walker.land;
    const int32_t side = d->districts.side;
    return re2d_x_of(land, a) / side == re2d_x_of(land, b) / side &&
           re2d_y_of(land, a) / side == re2d_y_of(land, b) / side;
}

/* A site near its block's middle stands for the district best. */
static int32_t poorness(const divider *d, size_t at)
{
    const int32_t side = d->districts.side;
    return side * d->players->drawbacks[at] +
           4 * re2dl_distance(re2d_x_of(d->walker.land, at) % side - side / 2,
                              re2d_y_of(d->walker.land, at) % side - side / 2);
}

static void grow(divider *d, int32_t start)
{
    const int32_t first = d->members.count;
    int32_t *of_vertex = d->districts.of_vertex;
    int32_t site = start;
    bool on_ocean = false;
    of_vertex[start] = d->list.count + 1;
    RE2D_PUSH(d->pool, d->members, start);
    for (int32_t next = first; next < d->members.count; next++) {
        const size_t from = (size_t)d->members.at[next];
        site = poorness(d, from) < poorness(d, (size_t)site) ? (int32_t)from : site;
        for (int32_t i = 0; i < 6; i++) {
            const size_t to = re2d_neighbour(&d->walker.land->lattice, from, i);
            on_ocean |=
                d->players->ocean[to] && !re2d_steps_up_a_creek(d->walker.land, d->players, to);
            if (of_vertex[to] || !re2d_can_step(&d->walker, from, to) || !in_one_block(d, from, to))
                continue;
            of_vertex[to] = of_vertex[start];
            RE2D_PUSH(d->pool, d->members, (int32_t)to);
        }
    }
    RE2D_PUSH(d->pool, d->list, (re2d_district){d->members.count - first, site, on_ocean, 0});
}

static void link_districts(divider *d)
{
    re2d_districts *all = &d->districts;
    int32_t *linked_from = RE2D_NEW(d->pool, int32_t, d->list.count + 1);
    const int32_t *member = d->members.at;
    for (int32_t own = 1; own <= d->list.count; own++) {
        re2d_district *district = &d->list.at[own - 1];
        district->first_link = all->links.count;
        linked_from[own] = own;
        for (int32_t k = 0; k < 6 * district->size; k++) {
            const size_t from = (size_t)member[k / 6];
            const size_t to = re2d_neighbour(&d->walker.land->lattice, from, k % 6);
            const int32_t other = all->of_vertex[to];
            if (!other || linked_from[other] == own || !re2d_can_step(&d->walker, from, to))
                continue;
            linked_from[other] = own;
            RE2D_PUSH(d->pool, all->links, other - 1);
        }
        member += district->size;
    }
    all->count = d->list.count;
    RE2D_PUSH(d->pool, d->list, (re2d_district){.first_link = all->links.count});
    all->at = d->list.at;
}

re2d_districts re2d_divide_land(re2d_pool *pool, const re2d_land *land, const re2d_ints *starts,
                                const re2d_players *players, int32_t wanted)
{
    divider d = {.pool = pool, .walker = re2d_walker_on(land), .players = players};
    re2d_pool scratch = {0};
    const re2d_land_reach reach = re2d_walk_land(&scratch, &d.walker, starts, INT32_MAX);
    d.districts.land = reach.order.count;
    d.districts.side = re2d_ceil_in(sqrt((double)reach.order.count / wanted), 1, INT16_MAX);
    d.districts.of_vertex = RE2D_NEW(pool, int32_t, land->count);
    for (size_t at = 0; at < land->count; at++)
        if (reach.owner[at] && !d.districts.of_vertex[at])
            grow(&d, (int32_t)at);
    re2d_pool_free(&scratch);
    link_districts(&d);
    re2d_release(pool, d.members.at);
    return d.districts;
}
