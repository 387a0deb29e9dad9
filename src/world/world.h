/* A world as the engine holds it: flat tables that refer to each other by index, -1 for none.
   Numbers are single precision and arithmetic on them follows the engine's order, because bakes
   and query answers must match it to the bit. Axis 0 is x (east), 1 is y (south). */
#ifndef RE2D_WORLD_WORLD_H
#define RE2D_WORLD_WORLD_H

#include "base/boxes.h"
#include "base/diag.h"
#include "base/image.h"

enum {
    RE2D_MAX_ITEMS = 65536,
    RE2D_MAX_SPAN_WALLS = 1048576,
    RE2D_MAX_NAME = 63,
    RE2D_MAX_TAGS = 32,
    RE2D_MAX_TAG = 32,
    RE2D_MAX_TREE_DEPTH = 48,
    RE2D_LAMP_SLOTS = 128,
    RE2D_SPAN_LAMPS = 16,
    RE2D_CASTERS = 16,
    RE2D_CURRENT_LAMP_SLOTS = 131072, /* at run time; a file still holds RE2D_LAMP_SLOTS */
};

/* Which engine previews and answers follow: its written contract, or its current release. */
typedef enum {
    RE2D_RUNTIME_CONTRACT,
    RE2D_RUNTIME_CURRENT
} re2d_runtime;

/* In that order, ending in NULL. */
extern const char *const re2d_runtime_names[];

#define RE2D_EPSILON 0.001F
#define RE2D_MAX_REAL 1e6F

enum {
    RE2D_WALL_DRAWN = 1,
    RE2D_WALL_COLLIDES = 2,
    RE2D_WALL_STOPS_RAYS = 4,
    RE2D_WALL_SHADOW = 8,
    RE2D_WALL_ACOUSTIC = 16,
    RE2D_WALL_SKY = 32,
    RE2D_WALL_OCCLUDER = 64,
    RE2D_WALL_HINT = 128,
    RE2D_WALL_PLAIN = 31, /* what flags of 0 mean */
};

enum {
    RE2D_PORTAL_SKY = 1,
    RE2D_PORTAL_MIRROR = 2,
    RE2D_PORTAL_AREA = 4
};

/* Where a thing came from. Any member may be NULL. */
typedef struct {
    const char *id;   /* what selectors and messages call it */
    const char *name; /* the id as the wire has it, which only some things get */
    const char *tag;  /* a wall's tag; for a span, the id of the cell or stairs it was written in */
    const void *origin; /* its value in the source document */
    /* In a map of rooms: */
    const char *room; /* the room that a span lies in, or that a wall looks into */
    const char *part; /* the door, solid, stairs or slope that it was made for */
} re2d_label;

typedef struct {
    float from[2];
    float to[2];
    float bottom;
    float top;
    uint32_t color;
    uint32_t flags;
    int32_t opening; /* the one that this wall closes, or -1 */
    bool one_sided;  /* made for a room, which sees only the face with the normal (-dy, dx) */
    bool is_skin;    /* made for a room, just in front of its neighbour's wall */
    bool keep_whole; /* "cutWalls" passes it over */
    re2d_label label;
    /* If two rooms share it, its id and room as the one behind it has them. */
    const char *back_id;
    const char *back_room;
} re2d_wall;

/* Its height is base + slope . (point - the cell's low corner). */
typedef struct {
    float base;
    float slope[2];
    uint32_t color;
    re2d_texts tags;
    /* In a map of rooms: the room that it bounds, which over stairs may not be its span's; and the
       id and tag of the solid, stairs or slope whose face it is. */
    const char *room;
    const char *part;
    const char *part_tag;
} re2d_plane;

typedef struct {
    float level;
    float color[3];
    float fog_density;
    float fog_start;
    float fog_color[3];
} re2d_ambient;

/* The current runtime's choice of lamps, best first. Until it makes one, the lowest slots count. */
typedef struct {
    bool present;
    int32_t offered;
    int32_t count;
    int32_t slots[RE2D_SPAN_LAMPS];
} re2d_lamp_ranking;

typedef struct {
    re2d_plane floor;
    re2d_plane ceiling;
    re2d_ambient ambient;
    bool has_lighting; /* the author gave it some */
    bool sky;          /* its ceiling is sky in every scene */
    int32_t cell;
    uint32_t lamps[RE2D_LAMP_SLOTS / 32]; /* a bit for each slot that reaches it */
    re2d_lamp_ranking ranking;
    bool flooded; /* only while a lamp's reach is being found */
    re2d_label label;
} re2d_span;

typedef enum {
    RE2D_CELL_AUTHORED,
    RE2D_CELL_TILE, /* of a polygon */
    RE2D_CELL_BRUSH,
    RE2D_CELL_INCLINE, /* a step or a slope */
    RE2D_CELL_ROOM,    /* cut from rooms, which make their own walls and portals */
} re2d_cell_kind;

typedef struct {
    float at[2];
    float size[2];
    int32_t first_span;
    int32_t span_count;
    re2d_cell_kind kind;
    re2d_label label;
} re2d_cell;

typedef struct {
    int32_t cell[2];
    int32_t first_opening;
    int32_t opening_count;
    float from[2];
    float to[2];
    bool closed;
    bool automatic;
    bool hinted; /* a hint wall lies on it; known only under the current runtime */
    uint32_t flags;
    re2d_label label;
} re2d_portal;

typedef struct {
    float bottom;
    float top;
    int32_t portal;
    int32_t span[2];  /* the spans that held it when the world was loaded */
    float gap_bottom; /* what is open now; nothing unless gap_top is higher */
    float gap_top;
    const void *origin;
} re2d_opening;

typedef struct {
    float split;
    int32_t axis;
    int32_t high;
    int32_t low;
    int32_t first;
    int32_t count;
} re2d_node;

typedef struct {
    bool enabled;
    bool dynamic;
    bool shadows;
    bool orientation_contrast;
    bool authored;
    float distance_scale;
    float orientation_strength;
} re2d_lighting;

enum {
    RE2D_LAMP_ACTIVE = 1,
    RE2D_LAMP_STATIC = 2
};

typedef struct {
    uint32_t state;
    uint32_t generation;
    float at[3];
    float radius;
    float intensity;
    float color[3];
    bool shadow;
    float life;
    float age;
    float flicker_min;
    float flicker_max;
    float flicker_rate;
    uint32_t flicker_seed;
    re2d_ints spans; /* those it reaches, in the order found */
    bool stale;      /* an edit has outdated those */
    re2d_label label;
} re2d_lamp;

typedef enum {
    RE2D_MARKER_CAMERA,
    RE2D_MARKER_PLAYER,
    RE2D_MARKER_OTHER
} re2d_marker_kind;

/* A spawn or a point entity. */
typedef struct {
    re2d_marker_kind kind;
    float at[3];
    float facing_deg;
    re2d_label label;
} re2d_marker;

/* The body that `check` walks through the map. There is none unless the radius is above 0. */
typedef struct {
    float radius;
    float height;
    float step;
    const void *origin;
} re2d_player;

typedef enum {
    RE2D_PLACE_ROOM,
    RE2D_PLACE_DOOR,
    RE2D_PLACE_SOLID,
    RE2D_PLACE_INCLINE,
    RE2D_PLACE_GROUP
} re2d_place_kind;

/* Something that the author of a map of rooms wrote, and the box around it. */
typedef struct {
    re2d_place_kind kind;
    re2d_box box;
    re2d_label label;
} re2d_place;

/* Row i is entries[starts[i]] up to entries[starts[i + 1]]. */
typedef struct {
    re2d_ints starts;
    re2d_ints entries;
} re2d_rows;

/* A zeroed world is empty and may be freed. */
typedef struct {
    re2d_pool pool;
    RE2D_LIST(re2d_wall) walls; /* authored, then closures, then bands */
    RE2D_LIST(re2d_span) spans;
    RE2D_LIST(re2d_cell) cells;
    RE2D_LIST(re2d_portal) portals;
    RE2D_LIST(re2d_opening) openings;
    RE2D_LIST(re2d_marker) markers;
    RE2D_LIST(re2d_place) places;
    re2d_player player;
    re2d_lighting lighting;
    re2d_lamp lamps[RE2D_LAMP_SLOTS];

    re2d_runtime runtime;
    /* Under the current one: */
    RE2D_LIST(re2d_lamp) more_lamps; /* the slots that follow `lamps`; see re2d_lamp_in() */
    re2d_lamp_ranking caster_ranking;
    float region_size;

    int32_t authored_walls;
    RE2D_LIST(re2d_node) nodes;
    int32_t root;
    re2d_ints node_cells;
    re2d_rows span_walls;
    re2d_rows cell_portals;
    re2d_box_tree surface_tree; /* made by re2d_world_index() */
} re2d_world;

/* Surfaces are the walls, then each span's floor and ceiling. */
typedef enum {
    RE2D_SURFACE_WALL,
    RE2D_SURFACE_FLOOR,
    RE2D_SURFACE_CEILING
} re2d_surface_kind;

static inline int32_t re2d_surface_count(const re2d_world *world)
{
    return world->walls.count + 2 * world->spans.count;
}

static inline int32_t re2d_floor_surface(const re2d_world *world, int32_t span)
{
    return world->walls.count + 2 * span;
}

/* -1 for a wall. */
static inline int32_t re2d_surface_span(const re2d_world *world, int32_t surface)
{
    return surface < world->walls.count ? -1 : (surface - world->walls.count) / 2;
}

static inline re2d_surface_kind re2d_kind_of(const re2d_world *world, int32_t surface)
{
    if (surface < world->walls.count)
        return RE2D_SURFACE_WALL;
    return (surface - world->walls.count) % 2 ? RE2D_SURFACE_CEILING : RE2D_SURFACE_FLOOR;
}

/* For a floor or ceiling. */
static inline const re2d_plane *re2d_surface_plane(const re2d_world *world, int32_t surface)
{
    const re2d_span *span = &world->spans.at[re2d_surface_span(world, surface)];
    return re2d_kind_of(world, surface) == RE2D_SURFACE_FLOOR ? &span->floor : &span->ceiling;
}

static inline const re2d_cell *re2d_span_cell(const re2d_world *world, int32_t span)
{
    return &world->cells.at[world->spans.at[span].cell];
}

static inline float re2d_cell_end(const re2d_cell *cell, int32_t axis)
{
    return cell->at[axis] + cell->size[axis];
}

/* As x86-64 runtimes compute it. */
static inline float re2d_plane_at(const re2d_plane *plane, const re2d_cell *cell,
                                  const float point[2])
{
    return plane->base + plane->slope[0] * (point[0] - cell->at[0]) +
           plane->slope[1] * (point[1] - cell->at[1]);
}

static inline bool re2d_is_sloped(const re2d_plane *plane)
{
    return plane->slope[0] != 0 || plane->slope[1] != 0;
}

static inline bool re2d_wall_has(const re2d_wall *wall, uint32_t flag)
{
    return ((wall->flags ? wall->flags : RE2D_WALL_PLAIN) & flag) != 0;
}

static inline bool re2d_has_gap(const re2d_opening *opening)
{
    return opening->gap_top > opening->gap_bottom;
}

/* Nothing is left of its closure. */
static inline bool re2d_is_wide_open(const re2d_opening *opening)
{
    return opening->gap_bottom == opening->bottom && opening->gap_top == opening->top;
}

static inline bool re2d_lamp_is_on(const re2d_lamp *lamp)
{
    return (lamp->state & RE2D_LAMP_ACTIVE) != 0;
}

static inline int32_t re2d_slot_count(const re2d_world *world)
{
    return RE2D_LAMP_SLOTS + world->more_lamps.count;
}

static inline const re2d_lamp *re2d_lamp_in(const re2d_world *world, int32_t slot)
{
    return slot < RE2D_LAMP_SLOTS ? &world->lamps[slot]
                                  : &world->more_lamps.at[slot - RE2D_LAMP_SLOTS];
}

static inline re2d_lamp *re2d_lamp_to_edit(re2d_world *world, int32_t slot)
{
    return slot < RE2D_LAMP_SLOTS ? &world->lamps[slot]
                                  : &world->more_lamps.at[slot - RE2D_LAMP_SLOTS];
}

/* The flag of the walls that cast shadows. The current runtime's reference picture and its lightAt
   use that of rays. */
static inline uint32_t re2d_shadow_flag(const re2d_world *world)
{
    return world->runtime == RE2D_RUNTIME_CURRENT ? RE2D_WALL_STOPS_RAYS : RE2D_WALL_SHADOW;
}

/* For a slot below RE2D_LAMP_SLOTS. */
static inline bool re2d_span_has_lamp(const re2d_span *span, int32_t slot)
{
    return (span->lamps[slot / 32] >> (slot % 32) & 1) != 0;
}

/* A span with the format's defaults and no height. */
re2d_span re2d_span_default(void);
/* Appends a cell, and a span to the last cell; likewise for portals and openings. */
void re2d_add_cell(re2d_world *world, re2d_cell cell);
void re2d_add_span(re2d_world *world, re2d_span span);
void re2d_add_portal(re2d_world *world, re2d_portal portal);
void re2d_add_opening(re2d_world *world, float bottom, float top, const void *origin);
void re2d_add_wall(re2d_world *world, re2d_wall wall);
int32_t re2d_lamp_count(const re2d_world *world);
uint32_t re2d_surface_color(const re2d_world *world, int32_t surface);
const re2d_label *re2d_surface_label(const re2d_world *world, int32_t surface);
const char *re2d_kind_name(re2d_surface_kind kind);
void re2d_world_free(re2d_world *world);

/* For messages: `cell "hall"`, `floor of span 3 in "hall"`, `wall 7`. */
const char *re2d_describe(re2d_pool *pool, const char *kind, const re2d_label *label,
                          int32_t index);
const char *re2d_describe_cell(re2d_pool *pool, const re2d_world *world, int32_t cell);
const char *re2d_describe_span(re2d_pool *pool, const re2d_world *world, int32_t span);
const char *re2d_describe_surface(re2d_pool *pool, const re2d_world *world, int32_t surface);

#endif
