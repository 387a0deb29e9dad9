/* Lays the grid of regions over a draft, and counts which are joined. */
#include "compile/regions.h"

#include "base/sets.h"
#include "base/sort.h"
#include "world/codes.h"
#include "world/geometry.h"

enum {
    MAX_SQUARES = 1 << 22
};

static void connect_regions(re2d_pool *scratch, const re2d_world *draft, const int32_t *region_of,
                            re2d_regions *regions)
{
    const int32_t count = regions->cells.count;
    int32_t *sets = re2d_sets_new(scratch, count);
    int32_t *members = RE2D_NEW(scratch, int32_t, count);
    RE2D_EACH (portal, draft->portals)
        if (RE2D_MAX(portal->cell[0], portal->cell[1]) < draft->cells.count)
            re2d_sets_join(sets, region_of[portal->cell[0]], region_of[portal->cell[1]]);
    for (int32_t i = 0; i < count; i++)
        regions->connected_pairs += 2 * (int64_t)members[re2d_set_of(sets, i)]++;
    regions->unreachable = count - members[0];
}

bool re2d_find_regions(re2d_pool *pool, const re2d_world *draft, float size, re2d_where where,
                       re2d_regions *regions, re2d_diags *diags)
{
    *regions = (re2d_regions){.size = size};
    if (draft->cells.count == 0)
        return true;
    re2d_box all = re2d_box_empty();
    RE2D_EACH (cell, draft->cells) {
        const re2d_box box = re2d_cell_box(cell);
        re2d_box_join(&all, &box);
    }
    regions->columns = re2d_ceil_in((all.high[0] - all.low[0]) / size, 1, MAX_SQUARES);
    regions->rows = re2d_ceil_in((all.high[1] - all.low[1]) / size, 1, MAX_SQUARES);
    if ((int64_t)regions->columns * regions->rows > MAX_SQUARES)
        return re2d_report(diags, RE2D_D_REGION_PARTITION, where,
                           "regions of %g make a grid of %d by %d squares", size, regions->columns,
                           regions->rows);
    re2d_pool scratch = {0};
    re2d_ranking squares = {0};
    for (int32_t i = 0; i < draft->cells.count; i++) {
        const re2d_cell *cell = &draft->cells.at[i];
        const int32_t column = re2d_floor_in((cell->at[0] + cell->size[0] / 2 - all.low[0]) / size,
                                             0, regions->columns - 1);
        const int32_t row = re2d_floor_in((cell->at[1] + cell->size[1] / 2 - all.low[1]) / size, 0,
                                          regions->rows - 1);
        RE2D_PUSH(&scratch, squares, (re2d_ranked){row * regions->columns + column, i});
    }
    re2d_sort_ranking(&squares);
    int32_t *region_of = RE2D_NEW(&scratch, int32_t, draft->cells.count);
    for (int32_t i = 0; i < squares.count; i++) {
        if (i == 0 || squares.at[i].key != squares.at[i - 1].key)
            RE2D_PUSH(pool, regions->cells, 0);
        regions->cells.at[regions->cells.count - 1]++;
        region_of[squares.at[i].index] = regions->cells.count - 1;
    }
    connect_regions(&scratch, draft, region_of, regions);
    re2d_pool_free(&scratch);
    return true;
}
