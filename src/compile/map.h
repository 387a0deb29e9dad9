/* A map as its author wrote it: typed, with each value in range, but with nothing joined, cut or
   compared yet. It is what re2d_compile() takes. An `origin` is opaque here: diagnostics carry it
   back to whoever made the map, who knows which line it stands for. */
#ifndef RE2D_COMPILE_MAP_H
#define RE2D_COMPILE_MAP_H

#include "compile/brush.h"
#include "compile/rooms.h"
#include "compile/target.h"

#define RE2D_DEFAULT_REGION_SIZE 1024

typedef struct {
    re2d_cell cell;            /* its spans are a run of the map's */
    re2d_plan_outline outline; /* with points, it stands in place of the rectangle */
    bool has_errors; /* it is left out, and a portal that names it is not blamed for that */
} re2d_map_cell;

typedef struct {
    re2d_portal portal;     /* its openings are a run of the map's */
    const char *cell_id[2]; /* NULL in a native map, where `portal.cell` indexes the map's cells */
} re2d_map_portal;

/* Stairs or a slope. */
typedef struct {
    re2d_cell cell;
    re2d_span span; /* colours, light, tags and the ceiling's height */
    bool is_slope;
    int32_t axis;
    int32_t direction; /* 1 if it starts at the low end of the axis, else -1 */
    int32_t steps;     /* for a slope, only in the stepped output */
    float start;       /* the height of the ground that it starts from */
    float rise;        /* of each step of stairs */
    float end;         /* the height at a slope's other end */
    uint32_t odd_floor_color;
    uint32_t riser_color;
    /* In version 2: */
    re2d_walling walls;
    bool has_top; /* otherwise its ceiling is that of the room it stands in */
} re2d_incline;

/* Something of the game's that stands at a point or is a brush. */
typedef struct {
    const char *id;
    const char *kind;
    bool is_brush;
    const char *brush;
    const char *target;
} re2d_entity;

/* What a bake hands on to the game as it was written. The compiler does not look inside. */
typedef struct {
    const void *entities;
    const void *lighting;
    const void *lights;
    const void *meta;
    const void *metadata;
    const void *spawns;
    re2d_v6_feature v6_meta; /* these two the v2 target would drop */
    re2d_v6_feature v6_spawns;
} re2d_map_extras;

/* A zeroed map is empty and may be freed. */
typedef struct {
    re2d_pool pool;
    bool native;     /* the engine loads it as it stands, so nothing is merged, rounded or added */
    bool has_errors; /* elements were left out: the rest is checked, but nothing is baked */
    bool has_rooms;  /* it is of version 2, so its stairs and slopes are walled like rooms */
    RE2D_LIST(re2d_map_cell) cells;
    RE2D_LIST(re2d_span) spans;
    RE2D_LIST(re2d_wall) walls;
    RE2D_LIST(re2d_map_portal) portals;
    RE2D_LIST(re2d_opening) openings;
    RE2D_LIST(re2d_incline) inclines;
    RE2D_LIST(re2d_room) rooms;
    RE2D_LIST(re2d_door) doors;
    RE2D_LIST(re2d_solid) solids;
    RE2D_LIST(re2d_place) groups; /* and what "repeat" made, under the id that was written */
    re2d_texts lost_ids;          /* of rooms and inclines left out, for which no door is blamed */
    re2d_player player;
    re2d_brushwork brushwork;
    re2d_lighting lighting;
    RE2D_LIST(re2d_lamp) lamps;
    RE2D_LIST(re2d_marker) markers;
    RE2D_LIST(re2d_entity) entities;
    re2d_target target; /* the one that it pins, or AUTO */
    float region_size;  /* 0 for the default */
    bool cut_walls;
    bool no_bands;
    re2d_map_extras extras;
    const void *origin;
} re2d_map;

static inline void re2d_map_free(re2d_map *map)
{
    re2d_pool_free(&map->pool);
    *map = (re2d_map){0};
}

#endif
