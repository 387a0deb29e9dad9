/* What play does to a landscape, as the server's records before and after. */
#ifndef RE2D_LANDSCAPE_PLAY_CHANGES_H
#define RE2D_LANDSCAPE_PLAY_CHANGES_H

#include "landscape/land.h"

#include <string.h>

/* What players have set at a vertex, even if to the value that it had. */
enum {
    RE2D_ACTED_DECORATOR = 1,
    RE2D_ACTED_GRASS = 2,
    RE2D_ACTED_SNOW = 4,
    RE2D_ACTED_BURNED = 8,
    RE2D_ACTED_ANY = 15
};

typedef struct {
    uint32_t at;
    uint8_t acted;
    bool is_foreign; /* another program made it, and it was found in the records */
    uint8_t before[RE2DL_SERVER_RECORD];
    uint8_t after[RE2DL_SERVER_RECORD];
} re2d_vertex_change;

typedef RE2D_LIST(re2d_vertex_change) re2d_vertex_changes;

static inline bool re2d_record_differs(const re2d_vertex_change *change)
{
    return memcmp(change->before, change->after, RE2DL_SERVER_RECORD) != 0;
}

/* These two keep every bit, so that a check can see what is wrong with a record. */
static inline void re2d_get_record(const re2d_land *land, size_t at, uint8_t *record)
{
    record[0] = land->ground[at];
    record[1] = (uint8_t)(land->level[at] - land->change[at]);
    record[2] = land->decorator[at];
    record[3] = land->modifiers[at];
    record[4] = (uint8_t)land->change[at];
    record[5] = land->transit[at];
}

static inline void re2d_set_record(re2d_land *land, size_t at, const uint8_t *record)
{
    land->ground[at] = record[0];
    land->level[at] = (uint8_t)(record[1] + record[4]);
    land->decorator[at] = record[2];
    land->modifiers[at] = record[3];
    land->change[at] = (int8_t)record[4];
    land->transit[at] = record[5];
}

static inline uint8_t re2d_record_level(const uint8_t *record)
{
    return (uint8_t)(record[1] + record[4]);
}

static inline bool re2d_change_fits(int32_t change)
{
    return change >= RE2DL_LEAST_CHANGE && change <= RE2DL_MOST_CHANGE;
}

/* Of changes in the order that they were made: one for each vertex that ends unlike it began, in
   the order of the vertices. */
re2d_vertex_changes re2d_net_changes(re2d_pool *pool, const re2d_vertex_changes *changes,
                                     bool with_foreign);
/* In a list that is in the order of the vertices; NULL if there is none. */
re2d_vertex_change *re2d_find_change(const re2d_vertex_changes *changes, size_t at);
/* Brings counts up to date. False if the summit was lowered, so that they must be taken again. */
bool re2d_count_changes(re2d_land_counts *counts, const re2d_vertex_changes *changes);
/* Of `count` records, the first of which is that of vertex `first`. The hash of a whole is the sum
   of its parts', so an edit updates it at its own cost. No change to one record keeps it. */
uint64_t re2d_hash_records(const uint8_t *records, size_t first, size_t count);

#endif
