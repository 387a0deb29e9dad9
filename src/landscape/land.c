#include "landscape/land.h"

const char *const re2d_ground_names[] = {"bottom", "cliff", "stone", "dry",
                                         "soft",   "dirt",  "sand",  NULL};
const char *const re2d_group_names[] = {"passableScenery", "passableResources", "impassableScenery",
                                        "junkTrees", "impassableResources"};

static int32_t nearest_multiple(int32_t value, int32_t step, int32_t least)
{
    const int32_t rounded = (value + step / 2) / step * step;
    return RE2D_MAX(rounded, least);
}

bool re2d_check_land_size(const re2dl_lattice *lattice, int32_t border, int32_t most,
                          re2d_where where, re2d_diags *diags)
{
    const int32_t width = nearest_multiple(lattice->width, lattice->chunk, 2 * lattice->chunk);
    const int32_t height =
        nearest_multiple(lattice->height, 2 * lattice->chunk, 2 * lattice->chunk);
    if (lattice->width > most || lattice->height > most) {
        re2d_report(diags, RE2D_D_LAND_SIZE, where,
                    "the size %d x %d is over the limit of %d a side", lattice->width,
                    lattice->height, most);
        return re2d_hint(diags, "the game takes 2048; \"maxSize\" raises the limit up to 8192");
    }
    if (width != lattice->width || height != lattice->height) {
        re2d_report(diags, RE2D_D_LAND_SIZE, where, "the size %d x %d does not fit chunks of %d",
                    lattice->width, lattice->height, lattice->chunk);
        return re2d_hint(diags, "the width is a multiple of %d and the height of %d; try %dx%d",
                         lattice->chunk, 2 * lattice->chunk, width, height);
    }
    if (height >= 2 * border && width - lattice->chunk + 2 >= 2 * border + 1)
        return true;
    re2d_report(diags, RE2D_D_LAND_SIZE, where, "a border of %d leaves nothing of the size %d x %d",
                border, width, height);
    return re2d_hint(diags, "raise \"size\" or lower \"border\"");
}

void re2d_land_allocate(re2d_land *land)
{
    land->count = re2dl_index(&land->lattice, 0, land->lattice.rows);
    uint8_t **const planes[] = {&land->level, &land->look, &land->decorator, &land->modifiers,
                                &land->transit};
    for (int32_t i = 0; i < RE2D_COUNT(planes); i++)
        *planes[i] = RE2D_NEW(&land->pool, uint8_t, land->count);
    land->change = RE2D_NEW(&land->pool, int8_t, land->count);
}

void re2d_land_free(re2d_land *land)
{
    re2d_pool_free(&land->pool);
    *land = (re2d_land){0};
}

int32_t re2d_decorator_group(int32_t id)
{
    return RE2D_MIN(id / 32, RE2D_DECORATOR_GROUPS - 1);
}

re2d_land_counts re2d_count_land(const re2d_land *land)
{
    const re2dl_lattice *lattice = &land->lattice;
    re2d_land_counts counts = {0};
    for (int32_t y = 0; y < lattice->rows; y++) {
        const int32_t live = re2d_live_end(lattice, y) - re2d_live_start(y);
        const size_t first = re2dl_index(lattice, re2d_live_start(y), y);
        counts.live += live;
        counts.half_live += re2dl_row_end(lattice, y) - re2dl_row_start(lattice, y) - live;
        for (size_t at = first; at < first + (size_t)live; at++) {
            const int32_t level = land->level[at];
            counts.land += level > 0;
            counts.parasites += level > 0 && level < RE2D_SEA_LEVEL;
            counts.transit += land->transit[at];
            counts.highest = RE2D_MAX(counts.highest, level);
            if (land->decorator[at])
                counts.groups[re2d_decorator_group(land->decorator[at])]++;
        }
    }
    counts.highest -= RE2D_SEA_LEVEL;
    counts.dead = (int64_t)land->count - counts.live - counts.half_live;
    return counts;
}

/* Takes in the three neighbours that lie against `step`, which is 1 or -1. */
static void spread_row(uint8_t *row, const uint8_t *before, int32_t columns, int32_t step)
{
    int32_t last = 255;
    int32_t diagonal = 255;
    for (int32_t i = 0, x = step > 0 ? 0 : columns - 1; i < columns; i++, x += step) {
        const int32_t straight = before ? before[x] : 255;
        const int32_t through = RE2D_MIN(straight, diagonal) + 1;
        const int32_t own = RE2D_MIN(row[x], through);
        last = RE2D_MIN(own, last + 1);
        row[x] = (uint8_t)last;
        diagonal = straight;
    }
}

/* A shortest path needs only two adjacent directions, so a sweep down and one up are exact. */
void re2d_spread_distance(const re2dl_lattice *lattice, uint8_t *distance)
{
    for (int32_t y = 0; y < lattice->rows; y++)
        spread_row(distance + re2dl_index(lattice, 0, y),
                   y ? distance + re2dl_index(lattice, 0, y - 1) : NULL, lattice->columns, 1);
    for (int32_t y = lattice->height; y >= 0; y--)
        spread_row(distance + re2dl_index(lattice, 0, y),
                   y < lattice->height ? distance + re2dl_index(lattice, 0, y + 1) : NULL,
                   lattice->columns, -1);
}

uint8_t *re2d_shore_distance(re2d_pool *pool, const re2d_land *land, bool to_water)
{
    uint8_t *distance = RE2D_NEW(pool, uint8_t, land->count);
    const uint8_t *level = land->level;
    const size_t count = land->count;
#pragma omp parallel for simd
    for (size_t at = 0; at < count; at++)
        distance[at] = (level[at] < RE2D_SEA_LEVEL) == to_water ? 0 : 255;
    re2d_spread_distance(&land->lattice, distance);
    return distance;
}

/* A run of a row at a time; each run leaves one seed for each run that it touches. */
void re2d_flood(const re2dl_lattice *lattice, uint8_t *cells, size_t start, uint8_t open,
                uint8_t mark)
{
    re2d_pool pool = {0};
    RE2D_LIST(size_t) seeds = {0};
    RE2D_PUSH(&pool, seeds, start);
    while (seeds.count) {
        size_t first = seeds.at[--seeds.count];
        if (cells[first] != open)
            continue;
        while (cells[first - 1] == open)
            first--;
        size_t end = first;
        while (cells[end] == open)
            cells[end++] = mark;
        const size_t rows[] = {first - (size_t)lattice->columns - 1,
                               first + (size_t)lattice->columns};
        for (int32_t side = 0; side < 2; side++)
            for (size_t at = rows[side]; at <= rows[side] + end - first; at++)
                if (cells[at] == open && (at == rows[side] || cells[at - 1] != open))
                    RE2D_PUSH(&pool, seeds, at);
    }
    re2d_pool_free(&pool);
}
