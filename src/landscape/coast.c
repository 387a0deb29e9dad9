#include "landscape/coast.h"

#include <string.h>

static void sink_border(re2d_land *land)
{
#pragma omp parallel for
    for (int32_t y = 0; y < land->lattice.rows; y++) {
        uint8_t *row = land->level + re2dl_index(&land->lattice, 0, y);
        int32_t start = 0;
        int32_t end = land->lattice.columns;
        while (start < end && re2d_in_border(land, start, y))
            row[start++] = 0;
        while (start < end && re2d_in_border(land, end - 1, y))
            row[--end] = 0;
    }
}

/* Lowering to 0 makes no new water, so the order does not matter. */
static void level_shore(re2d_land *land)
{
    const size_t columns = (size_t)land->lattice.columns;
    uint8_t *level = land->level;
    for (size_t at = columns + 1; at + columns + 1 < land->count; at++) {
        if (level[at] <= RE2D_SEA_LEVEL)
            continue;
        /* Levels below 8 are those with no bit above the third. */
        const bool dry = (level[at - 1] >> 3) && (level[at + 1] >> 3) &&
                         (level[at - columns] >> 3) && (level[at + columns] >> 3) &&
                         (level[at - columns - 1] >> 3) && (level[at + columns + 1] >> 3);
        if (!dry)
            level[at] = RE2D_SEA_LEVEL;
    }
}

/* Water is only ever lowered to this ramp, so a steep coast stays steeper than a gentle one. */
static void cut_shelf(re2d_land *land, bool slope)
{
    const int32_t shelf = land->settings.shelf;
    uint8_t highest[256] = {255};
    for (int32_t steps = 1; steps <= shelf; steps++)
        highest[steps] =
            (uint8_t)(slope ? RE2D_SEA_LEVEL - 1 - (RE2D_SEA_LEVEL - 1) * (steps - 1) / shelf
                            : 255);
    uint8_t *distance = re2d_shore_distance(&land->pool, land, false);
#pragma omp parallel for
    for (size_t at = 0; at < land->count; at++)
        land->level[at] = RE2D_MIN(land->level[at], highest[distance[at]]);
    re2d_release(&land->pool, distance);
}

void re2d_settle_coast(re2d_land *land, bool slope_shelf)
{
    sink_border(land);
    level_shore(land);
    cut_shelf(land, slope_shelf);
}

void re2d_find_transit(const re2d_land *land, uint8_t *transit)
{
    enum {
        CLOSED,
        TRANSIT,
        OPEN
    };

    const re2dl_lattice *lattice = &land->lattice;
    re2d_pool pool = {0};
    const uint8_t *distance = re2d_shore_distance(&pool, land, false);
    memset(transit, CLOSED, land->count);
/* The band is open too, but for its outermost ring, so that one flood stays in the plane. */
#pragma omp parallel for
    for (int32_t y = 0; y < lattice->rows; y++) {
        for (int32_t x = re2d_live_start(y); x < re2d_live_end(lattice, y); x++) {
            const size_t at = re2dl_index(lattice, x, y);
            if (y == 0 || y == lattice->height)
                transit[at] = TRANSIT;
            else if (re2d_in_border(land, x, y) ||
                     (land->level[at] == 0 && distance[at] > land->settings.clearance))
                transit[at] = OPEN;
        }
    }
    re2d_flood(lattice, transit, re2dl_index(lattice, re2d_live_start(1), 1), OPEN, TRANSIT);
    for (size_t at = 0, count = land->count; at < count; at++)
        transit[at] = transit[at] == TRANSIT;
    re2d_pool_free(&pool);
}

void re2d_find_ocean(const re2d_land *land, uint8_t *ocean)
{
    enum {
        CLOSED,
        OCEAN,
        OPEN
    };

    const re2dl_lattice *lattice = &land->lattice;
    memset(ocean, CLOSED, land->count);
    for (int32_t y = 0; y < lattice->rows; y++) {
        const uint8_t water = y == 0 || y == lattice->height ? OCEAN : OPEN;
        const size_t end = re2dl_index(lattice, re2d_live_end(lattice, y), y);
        for (size_t at = re2dl_index(lattice, re2d_live_start(y), y); at < end; at++)
            ocean[at] = land->level[at] < RE2D_SEA_LEVEL ? water : CLOSED;
    }
    re2d_flood(lattice, ocean, re2dl_index(lattice, re2d_live_start(1), 1), OPEN, OCEAN);
    for (size_t at = 0; at < land->count; at++)
        ocean[at] = ocean[at] == OCEAN;
}

void re2d_clear_water(re2d_land *land)
{
    for (size_t at = 0; at < land->count; at++) {
        if (land->level[at] < RE2D_SEA_LEVEL && land->decorator[at])
            land->decorator[at] = 0;
        if (land->level[at] == 0 && land->modifiers[at])
            land->modifiers[at] = 0;
    }
}
