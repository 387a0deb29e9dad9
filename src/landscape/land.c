/* A landscape's planes: their size, their counts, and distances and floods over them. */
#include "landscape/land.h"

#include "landscape/codes.h"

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
        return re2d_hint(diags, "the game takes %d; \"maxSize\" raises the limit up to %d",
                         RE2D_GAME_LAND_SIZE, RE2D_MAX_LAND_SIZE);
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
    uint8_t **const planes[] = {&land->level, &land->ground, &land->decorator, &land->modifiers,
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

static void count_row(const re2d_land *land, int32_t y, re2d_land_counts *counts)
{
    const re2dl_lattice *lattice = &land->lattice;
    const int32_t live = re2d_live_end(lattice, y) - re2d_live_start(y);
    const size_t first = re2dl_index(lattice, re2d_live_start(y), y);
    /* A row is short enough for 16 bits, which count eight at a time. */
    uint16_t above_bottom = 0;
    uint16_t dry = 0;
    uint16_t transit = 0;
    uint8_t highest = 0;
    for (size_t at = first; at < first + (size_t)live; at++) {
        above_bottom += land->level[at] > 0;
        dry += land->level[at] >= RE2D_SEA_LEVEL;
        transit += land->transit[at];
        highest = RE2D_MAX(highest, land->level[at]);
    }
    counts->live += live;
    counts->half_live += re2dl_row_end(lattice, y) - re2dl_row_start(lattice, y) - live;
    counts->land += above_bottom;
    counts->parasites += above_bottom - dry;
    counts->transit += transit;
    counts->highest = RE2D_MAX(counts->highest, highest);
    for (int32_t group = 0; group < RE2D_DECORATOR_GROUPS; group++) {
        const uint8_t low = (uint8_t)RE2D_MAX(32 * group, 1);
        const uint8_t high = (uint8_t)(group + 1 < RE2D_DECORATOR_GROUPS ? 32 * group + 31 : 255);
        uint16_t found = 0;
        for (size_t at = first; at < first + (size_t)live; at++)
            found += land->decorator[at] >= low && land->decorator[at] <= high;
        counts->groups[group] += found;
    }
}

static void add_counts(re2d_land_counts *sum, const re2d_land_counts *part)
{
    sum->live += part->live;
    sum->half_live += part->half_live;
    sum->land += part->land;
    sum->parasites += part->parasites;
    sum->transit += part->transit;
    sum->highest = RE2D_MAX(sum->highest, part->highest);
    for (int32_t group = 0; group < RE2D_DECORATOR_GROUPS; group++)
        sum->groups[group] += part->groups[group];
}

re2d_land_counts re2d_count_land(const re2d_land *land)
{
    re2d_land_counts counts = {0};
#pragma omp parallel
    {
        re2d_land_counts own = {0};
#pragma omp for nowait
        for (int32_t y = 0; y < land->lattice.rows; y++)
            count_row(land, y, &own);
#pragma omp critical
        add_counts(&counts, &own);
    }
    counts.highest -= RE2D_SEA_LEVEL;
    counts.dead = (int64_t)land->count - counts.live - counts.half_live;
    return counts;
}

/* Takes in the two neighbours in the row before: the one in line, and the one against `step`. */
static void spread_from(uint8_t *restrict row, const uint8_t *restrict before, int32_t columns,
                        int32_t step)
{
    for (int32_t shift = 0; shift < 2; shift++) {
        const uint8_t *from = before + (step < 0 ? shift : 0);
        uint8_t *to = row + (step > 0 ? shift : 0);
        for (int32_t x = 0; x < columns - shift; x++) {
            const uint8_t through = (uint8_t)(RE2D_MIN(from[x], 254) + 1);
            to[x] = RE2D_MIN(to[x], through);
        }
    }
}

static void spread_along(uint8_t *row, int32_t columns)
{
    for (int32_t x = 0, last = 255; x < columns; x++)
        row[x] = (uint8_t)(last = RE2D_MIN(row[x], last + 1));
    for (int32_t x = columns - 1, last = 255; x >= 0; x--)
        row[x] = (uint8_t)(last = RE2D_MIN(row[x], last + 1));
}

/* A shortest path needs only two adjacent directions, in any order: first along its row, then down
 * or up. */
void re2d_spread_distance(const re2dl_lattice *lattice, uint8_t *distance)
{
    const int32_t columns = lattice->columns;
#pragma omp parallel for
    for (int32_t y = 0; y < lattice->rows; y++)
        spread_along(distance + re2dl_index(lattice, 0, y), columns);
    for (int32_t y = 1; y < lattice->rows; y++)
        spread_from(distance + re2dl_index(lattice, 0, y),
                    distance + re2dl_index(lattice, 0, y - 1), columns, 1);
    for (int32_t y = lattice->height - 1; y >= 0; y--)
        spread_from(distance + re2dl_index(lattice, 0, y),
                    distance + re2dl_index(lattice, 0, y + 1), columns, -1);
}

uint8_t *re2d_shore_distance(re2d_pool *pool, const re2d_land *land, bool to_water)
{
    uint8_t *distance = re2d_resize(pool, NULL, land->count, 1);
    const uint8_t *level = land->level;
    const uint8_t wet = to_water ? 0 : 255;
    for (size_t at = 0, count = land->count; at < count; at++)
        distance[at] = level[at] < RE2D_SEA_LEVEL ? wet : (uint8_t)~wet;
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
