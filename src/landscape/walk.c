#include "landscape/walk.h"

re2d_land_reach re2d_walk_land(re2d_pool *pool, const re2d_land_walker *walker,
                               const re2d_ints *starts, int32_t most_steps)
{
    const re2d_land *land = walker->land;
    re2d_land_reach reach = {
        RE2D_NEW(pool, int32_t, land->count), RE2D_NEW(pool, int32_t, land->count), {0}};
    for (int32_t i = 0; i < starts->count; i++) {
        const int32_t at = starts->at[i];
        if (reach.owner[at] || !re2d_can_stand(walker, (size_t)at))
            continue;
        reach.owner[at] = i + 1;
        RE2D_PUSH(pool, reach.order, at);
    }
    for (int32_t next = 0; next < reach.order.count; next++) {
        const size_t from = (size_t)reach.order.at[next];
        for (int32_t i = 0; i < 6 && reach.steps[from] < most_steps; i++) {
            const size_t to = re2d_neighbour(&land->lattice, from, i);
            if (reach.owner[to] || !re2d_can_step(walker, from, to))
                continue;
            reach.owner[to] = reach.owner[from];
            reach.steps[to] = reach.steps[from] + 1;
            RE2D_PUSH(pool, reach.order, (int32_t)to);
        }
    }
    return reach;
}

size_t re2d_nearest_reached(const re2d_land *land, const re2d_land_reach *reach, size_t at)
{
    size_t nearest = 0;
    for (int32_t i = 0; i < 6; i++) {
        const size_t beside = re2d_neighbour(&land->lattice, at, i);
        if (reach->owner[beside] && (!nearest || reach->steps[beside] < reach->steps[nearest]))
            nearest = beside;
    }
    return nearest;
}

re2d_walkable re2d_find_walkable(re2d_pool *pool, const re2d_land_walker *walker)
{
    const re2d_land *land = walker->land;
    re2d_walkable regions = {RE2D_NEW(pool, int32_t, land->count), {0}};
    re2d_ints members = {0};
    RE2D_PUSH(pool, regions.sizes, 0);
    for (size_t start = 0; start < land->count; start++) {
        if (!re2d_can_stand(walker, start) || regions.region[start])
            continue;
        regions.region[start] = regions.sizes.count;
        members.count = 0;
        RE2D_PUSH(pool, members, (int32_t)start);
        for (int32_t next = 0; next < members.count; next++) {
            const size_t from = (size_t)members.at[next];
            for (int32_t i = 0; i < 6; i++) {
                const size_t to = re2d_neighbour(&land->lattice, from, i);
                if (regions.region[to] || !re2d_can_step(walker, from, to))
                    continue;
                regions.region[to] = regions.sizes.count;
                RE2D_PUSH(pool, members, (int32_t)to);
            }
        }
        RE2D_PUSH(pool, regions.sizes, members.count);
    }
    re2d_release(pool, members.at);
    return regions;
}

bool re2d_touches_ocean(const re2d_land *land, const uint8_t *ocean, size_t at)
{
    for (int32_t i = 0; i < 6; i++)
        if (ocean[re2d_neighbour(&land->lattice, at, i)])
            return true;
    return false;
}
