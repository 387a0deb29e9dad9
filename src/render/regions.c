/* A region is an occupied square of a grid, and a cluster is four of a region's cells. Those that
   no open portal joins to the eye's are hidden, as is a region behind occluder walls. */
#include "render/regions.h"

#include "base/sets.h"
#include "base/sort.h"
#include "world/geometry.h"
#include "world/query.h"

enum {
    CLUSTER_CELLS = 4,
    MAX_SQUARES = 1 << 22
};

typedef struct {
    float low[2];
    float size;
    int32_t columns;
    int32_t rows;
} grid;

typedef struct {
    grid grid;
    re2d_ints squares; /* by region */
    int32_t *region_of;
    int32_t *cluster_of;
    int32_t cluster_count;
} partition;

static grid grid_over(const re2d_world *world)
{
    re2d_box all = re2d_cell_box(&world->cells.at[0]);
    RE2D_EACH (cell, world->cells) {
        const re2d_box box = re2d_cell_box(cell);
        re2d_box_join(&all, &box);
    }
    grid g = {.low = {all.low[0], all.low[1]}, .size = world->region_size / 2};
    do {
        g.size *= 2;
        g.columns = re2d_ceil_in((all.high[0] - all.low[0]) / g.size, 1, MAX_SQUARES);
        g.rows = re2d_ceil_in((all.high[1] - all.low[1]) / g.size, 1, MAX_SQUARES);
    } while ((int64_t)g.columns * g.rows > MAX_SQUARES);
    return g;
}

/* -1 off the grid. */
static int32_t square_at(const grid *g, float x, float y)
{
    const int32_t column = re2d_floor_in((x - g->low[0]) / g->size, -1, g->columns);
    const int32_t row = re2d_floor_in((y - g->low[1]) / g->size, -1, g->rows);
    return column < 0 || row < 0 || column == g->columns || row == g->rows
               ? -1
               : row * g->columns + column;
}

static partition partition_of(re2d_pool *pool, const re2d_world *world)
{
    partition p = {.grid = grid_over(world),
                   .region_of = RE2D_NEW(pool, int32_t, world->cells.count),
                   .cluster_of = RE2D_NEW(pool, int32_t, world->cells.count)};
    re2d_ranking cells = {0};
    RE2D_EACH (cell, world->cells) {
        const re2d_ranked placed = {
            square_at(&p.grid, cell->at[0] + cell->size[0] / 2, cell->at[1] + cell->size[1] / 2),
            cells.count};
        RE2D_PUSH(pool, cells, placed);
    }
    re2d_sort_ranking(&cells);
    for (int32_t i = 0, in_region = 0; i < cells.count; i++, in_region++) {
        if (i == 0 || cells.at[i].key != cells.at[i - 1].key) {
            RE2D_PUSH(pool, p.squares, (int32_t)cells.at[i].key);
            in_region = 0;
        }
        p.cluster_count += in_region % CLUSTER_CELLS == 0;
        p.region_of[cells.at[i].index] = p.squares.count - 1;
        p.cluster_of[cells.at[i].index] = p.cluster_count - 1;
    }
    return p;
}

/* The sets of groups of cells that portals join, unless they are shut. */
static int32_t *joined_groups(re2d_pool *pool, const re2d_world *world, const int32_t *group_of,
                              int32_t count)
{
    int32_t *sets = re2d_sets_new(pool, count);
    RE2D_EACH (portal, world->portals)
        if (!portal->closed)
            re2d_sets_join(sets, group_of[portal->cell[0]], group_of[portal->cell[1]]);
    return sets;
}

static double turn(const float a[2], const float b[2], const float point[2])
{
    return ((double)b[0] - a[0]) * ((double)point[1] - a[1]) -
           ((double)b[1] - a[1]) * ((double)point[0] - a[0]);
}

static bool is_occluded(const re2d_world *world, const re2d_ints *occluders, const float eye[2],
                        const float point[2])
{
    RE2D_EACH (index, *occluders) {
        const re2d_wall *wall = &world->walls.at[*index];
        if (turn(eye, point, wall->from) * turn(eye, point, wall->to) < 0 &&
            turn(wall->from, wall->to, eye) * turn(wall->from, wall->to, point) < 0)
            return true;
    }
    return false;
}

static bool is_hidden(const re2d_world *world, const re2d_ints *occluders, const float eye[2],
                      const grid *g, int32_t square)
{
    static const float probes[][2] = {{0.5F, 0.5F}, {0, 0}, {1, 0}, {0, 1}, {1, 1}};
    const int32_t column = square % g->columns;
    const int32_t row = square / g->columns;
    for (int32_t i = 0; i < RE2D_COUNT(probes); i++) {
        const float point[] = {g->low[0] + ((float)column + probes[i][0]) * g->size,
                               g->low[1] + ((float)row + probes[i][1]) * g->size};
        if (!is_occluded(world, occluders, eye, point))
            return false;
    }
    return true;
}

static int32_t home_region(const partition *p, const float eye[2])
{
    const int32_t square = square_at(&p->grid, eye[0], eye[1]);
    for (int32_t region = 0; region < p->squares.count; region++)
        if (p->squares.at[region] == square)
            return region;
    return 0;
}

static bool *kept_regions(re2d_pool *pool, const re2d_world *world, const partition *p,
                          const float eye[2], int32_t home)
{
    re2d_ints occluders = {0};
    for (int32_t i = 0; i < world->walls.count; i++)
        if (re2d_wall_has(&world->walls.at[i], RE2D_WALL_OCCLUDER))
            RE2D_PUSH(pool, occluders, i);
    int32_t *sets = joined_groups(pool, world, p->region_of, p->squares.count);
    bool *kept = RE2D_NEW(pool, bool, p->squares.count);
    for (int32_t i = 0; i < p->squares.count; i++)
        kept[i] = i == home || (re2d_set_of(sets, i) == re2d_set_of(sets, home) &&
                                !is_hidden(world, &occluders, eye, &p->grid, p->squares.at[i]));
    return kept;
}

bool *re2d_find_allowed_cells(re2d_pool *pool, const re2d_world *world, const float eye[2])
{
    bool *allowed = RE2D_NEW(pool, bool, world->cells.count);
    if (world->cells.count == 0)
        return allowed;
    re2d_pool scratch = {0};
    const partition p = partition_of(&scratch, world);
    const int32_t home = home_region(&p, eye);
    const bool *kept = kept_regions(&scratch, world, &p, eye, home);
    int32_t *clusters = joined_groups(&scratch, world, p.cluster_of, p.cluster_count);
    const int32_t own = re2d_cell_at(world, eye);
    for (int32_t i = 0; i < world->cells.count; i++)
        allowed[i] = kept[p.region_of[i]] && (p.region_of[i] == home || own < 0 ||
                                              re2d_set_of(clusters, p.cluster_of[i]) ==
                                                  re2d_set_of(clusters, p.cluster_of[own]));
    re2d_pool_free(&scratch);
    return allowed;
}
