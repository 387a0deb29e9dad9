/* What differs between two bakes of a world. Things are paired by id where they have one, and
   otherwise by their shape, so that one added wall does not make all later ones look changed. */
#ifndef RE2D_WORLD_CHANGES_H
#define RE2D_WORLD_CHANGES_H

#include "world/world.h"

typedef enum {
    RE2D_TABLE_SURFACES,
    RE2D_TABLE_SPANS,
    RE2D_TABLE_PORTALS,
    RE2D_TABLE_LAMPS,
    RE2D_COMPARED_TABLES
} re2d_compared_table;

/* Indices in the first and the second world; -1 for a thing that one of them lacks. */
typedef struct {
    int32_t before;
    int32_t after;
    const char *name;
} re2d_change;

typedef struct {
    RE2D_LIST(re2d_change) changes;
    int32_t moved; /* things whose index differs */
} re2d_table_changes;

re2d_table_changes re2d_find_changes(re2d_pool *pool, const re2d_world *before,
                                     const re2d_world *after, re2d_compared_table table);

#endif
