/* Moves, turns and renames what a group or a "repeat" has added to a map. */
#ifndef RE2D_FORMATS_WORLD_PLACEMENT_H
#define RE2D_FORMATS_WORLD_PLACEMENT_H

#include "compile/map.h"
#include "formats/json/document.h"

typedef enum {
    RE2D_CARRIED_LAMP,
    RE2D_CARRIED_SPAWN,
    RE2D_CARRIED_ENTITY
} re2d_carried_kind;

/* An element that a bake hands on as it was written, but for its id and its place. */
typedef struct {
    re2d_carried_kind kind;
    const cJSON *node;
    const char *id;
    float at[3];
    float facing_deg;
    bool has_moved;
} re2d_carried;

typedef RE2D_LIST(re2d_carried) re2d_carried_list;

/* How long each list was at some time, and so where what was added since begins. */
typedef struct {
    int32_t cells, walls, portals, openings, inclines, rooms, doors, solids, groups, lost_ids;
    int32_t lamps, markers, entities, carried;
} re2d_map_mark;

/* The turn comes first, about the origin. A quarter takes east to south, as yaw does. */
typedef struct {
    float offset[3];
    int32_t quarters;
    const char *prefix; /* of ids */
    const char *suffix;
} re2d_placement;

re2d_map_mark re2d_mark_map(const re2d_map *map, const re2d_carried_list *carried);
void re2d_place_since(re2d_map *map, re2d_carried_list *carried, const re2d_map_mark *mark,
                      const re2d_placement *placement);
/* Around the rooms, solids, inclines and cells added since; a point at the origin if none were. */
re2d_box re2d_box_since(const re2d_map *map, const re2d_map_mark *mark);
/* The elements of one kind as a JSON array in the map's pool; `otherwise` if there are none. */
const cJSON *re2d_carried_array(re2d_map *map, const re2d_carried_list *carried,
                                re2d_carried_kind kind, const cJSON *otherwise);

#endif
