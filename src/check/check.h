/* Finds in a valid world what would otherwise be found in the game. All are warnings. */
#ifndef RE2D_CHECK_CHECK_H
#define RE2D_CHECK_CHECK_H

#include "base/polygon.h"
#include "world/geometry.h"

/* What a scene says of a surface, which excuses some findings. */
enum {
    RE2D_IS_SKY = 1,
    RE2D_IS_SEE_THROUGH = 2
};

typedef struct {
    re2d_edge edge;
    re2d_range heights;
    int32_t span;
    bool meets_cell;
} re2d_leak;

typedef struct {
    const re2d_world *world; /* indexed */
    const uint8_t *traits;   /* by surface; NULL if there is no scene */
    re2d_diags *diags;
    re2d_pool pool;
    RE2D_LIST(re2d_leak) leaks;
} re2d_checker;

static inline bool re2d_has_trait(const re2d_checker *c, int32_t surface, uint8_t trait)
{
    return c->traits && (c->traits[surface] & trait);
}

/* Holes in the sides of spans through which the background shows. Fills `leaks`. */
void re2d_check_leaks(re2d_checker *c);
/* Walls across portals, overlapping walls, spawns and rooms that none of them reaches. */
void re2d_check_layout(re2d_checker *c);

/* A piece of an upright plane, as distance along an edge's axis and height. */
typedef RE2D_LIST(re2d_polygon) re2d_pieces;
/* Takes a wall out of the pieces, if it runs along the edge. */
void re2d_cover_with_wall(re2d_pool *pool, re2d_pieces *pieces, re2d_edge edge,
                          const re2d_wall *wall);

typedef struct {
    const char *name;
    int32_t used;
    int32_t limit;
} re2d_table_use;

enum {
    RE2D_LIMITED_TABLES = 8
};

void re2d_measure_tables(const re2d_world *world, re2d_table_use uses[RE2D_LIMITED_TABLES]);

#endif
