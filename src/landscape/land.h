/* A landscape in memory: one plane for each thing known of a vertex, row by row. */
#ifndef RE2D_LANDSCAPE_LAND_H
#define RE2D_LANDSCAPE_LAND_H

#include "base/diag.h"
#include "base/maths.h"

#include <re2d/landscape.h>

/* A level is a height plus 8, so the sea bottom and dead padding are both 0. */
enum {
    RE2D_SEA_LEVEL = -RE2DL_SEA_BOTTOM,
    RE2D_DECORATOR_GROUPS = 5,
    RE2D_GAME_LAND_SIZE = 2048, /* fragments a side: what the game takes */
    RE2D_MAX_LAND_SIZE = 8192   /* and what a recipe may raise that to */
};

typedef struct {
    double azimuth_deg;
    double elevation_deg;
    double size_deg;
} re2d_sun;

typedef struct {
    const char *name; /* NULL if the id is not used */
    int32_t looks;
} re2d_decorator_kind;

/* What the rules and the light depend on; a server's state keeps these. */
typedef struct {
    int32_t border;
    int32_t shelf;
    int32_t clearance;
    double step_height;
    re2d_sun sun;
    bool horizon;
    int32_t max_climb; /* steps between neighbours; 0 for any */
    bool marks_ocean;  /* in the mask, which a released recipe's does not */
    re2d_decorator_kind catalogue[256];
} re2d_land_settings;

/* A named point. Its texts belong to whatever it was read from. */
typedef struct {
    const char *name;
    int32_t x;
    int32_t y;
    bool is_spawn;
    const char *extras; /* the game's own members, as the text inside a JSON object; or NULL */
    const void *origin;
    bool is_port;
} re2d_land_object;

/* A zeroed one may be freed. */
typedef struct {
    re2d_pool pool;
    re2dl_lattice lattice;
    re2d_land_settings settings;
    size_t count;
    uint8_t *level; /* the change included */
    int8_t *change;
    uint8_t *ground; /* the const word's low byte: type, alteration, variation */
    uint8_t *decorator;
    uint8_t *modifiers; /* grass + 4 * snow + 16 * burned */
    uint8_t *transit;
    uint8_t *ocean;         /* or NULL; whoever sets it keeps it up to date */
    uint8_t *territory;     /* which spawn reaches a vertex first, from 1; or NULL */
    uint8_t (*light)[3];    /* sun's cosine, sun's visibility, sky's visibility; or NULL */
    uint8_t (*horizon)[12]; /* or NULL */
    RE2D_LIST(re2d_land_object) objects;
} re2d_land;

/* In the order of the types and of the groups; the first list ends in NULL. */
extern const char *const re2d_ground_names[];
extern const char *const re2d_group_names[RE2D_DECORATOR_GROUPS];

/* A row's live vertices are start <= x < end. */
static inline int32_t re2d_live_start(int32_t y)
{
    return (y + 1) / 2;
}

static inline int32_t re2d_live_end(const re2dl_lattice *lattice, int32_t y)
{
    return y / 2 + lattice->width - lattice->chunk + 1;
}

/* Steps from a live vertex to the nearest that is not live, or to the first or last row. */
static inline int32_t re2d_rim_distance(const re2dl_lattice *lattice, int32_t x, int32_t y)
{
    const int32_t sideways = RE2D_MIN(x + 1 - re2d_live_start(y), re2d_live_end(lattice, y) - x);
    return RE2D_MIN(sideways, RE2D_MIN(y, lattice->height - y));
}

/* True too for every vertex that is not live. */
static inline bool re2d_in_border(const re2d_land *land, int32_t x, int32_t y)
{
    return re2d_rim_distance(&land->lattice, x, y) < land->settings.border;
}

static inline size_t re2d_neighbour(const re2dl_lattice *lattice, size_t at, int32_t neighbour)
{
    return at + (size_t)((ptrdiff_t)re2dl_step_y(neighbour) * lattice->columns +
                         re2dl_step_x(neighbour));
}

static inline int32_t re2d_x_of(const re2d_land *land, size_t at)
{
    return (int32_t)(at % (size_t)land->lattice.columns);
}

static inline int32_t re2d_y_of(const re2d_land *land, size_t at)
{
    return (int32_t)(at / (size_t)land->lattice.columns);
}

static inline re2dl_vertex re2d_vertex_at(const re2d_land *land, size_t at)
{
    const uint8_t record[] = {
        land->ground[at],          (uint8_t)(land->level[at] - land->change[at]),
        land->decorator[at],       land->modifiers[at],
        (uint8_t)land->change[at], land->transit[at]};
    return re2dl_read_record(record);
}

/* With no branch, so that a loop over a row vectorises. */
static inline bool re2d_is_passable(const re2d_land *land, size_t at)
{
    return (land->level[at] >= RE2D_SEA_LEVEL) & (land->decorator[at] < RE2DL_FIRST_OBSTACLE);
}

/* Says what is wrong with a size, if anything. */
bool re2d_check_land_size(const re2dl_lattice *lattice, int32_t border, int32_t most,
                          re2d_where where, re2d_diags *diags);
/* Gives a land that has its lattice and settings planes of open sea. */
void re2d_land_allocate(re2d_land *land);
void re2d_land_free(re2d_land *land);
int32_t re2d_decorator_group(int32_t id);
/* Adds the decorators of the built-in rules. */
void re2d_default_catalogue(re2d_land_settings *settings);

typedef struct {
    int64_t live;
    int64_t half_live;
    int64_t dead;
    int64_t land;      /* above the sea bottom */
    int64_t parasites; /* those of them under water */
    int64_t transit;
    int64_t groups[RE2D_DECORATOR_GROUPS];
    int32_t highest;
} re2d_land_counts;

re2d_land_counts re2d_count_land(const re2d_land *land);
/* Turns zeros and 255s into the steps from each vertex to the nearest zero, at most 255. */
void re2d_spread_distance(const re2dl_lattice *lattice, uint8_t *distance);
/* The steps to the nearest vertex at or above the sea, or with `to_water` below it. */
uint8_t *re2d_shore_distance(re2d_pool *pool, const re2d_land *land, bool to_water);
/* Marks with `mark` all that is joined to `start` through vertices whose cell is `open`. Open
   vertices must have all their neighbours in the plane. */
void re2d_flood(const re2dl_lattice *lattice, uint8_t *cells, size_t start, uint8_t open,
                uint8_t mark);

/* The triangle under a point in vertex coordinates: its corners, and their shares of the point. */
typedef struct {
    int32_t x[3];
    int32_t y[3];
    float share[3];
} re2d_triangle;

static inline re2d_triangle re2d_triangle_at(double x, double y)
{
    const int32_t left = re2d_floor_in(x, -(1 << 28), 1 << 28);
    const int32_t top = re2d_floor_in(y, -(1 << 28), 1 << 28);
    const float u = (float)(x - left);
    const float v = (float)(y - top);
    if (u >= v)
        return (re2d_triangle){{left, left + 1, left + 1}, {top, top, top + 1}, {1 - u, u - v, v}};
    return (re2d_triangle){{left, left, left + 1}, {top, top + 1, top + 1}, {1 - v, v - u, u}};
}

static inline int32_t re2d_nearest_corner(const re2d_triangle *t)
{
    const int32_t better = t->share[1] > t->share[0];
    return t->share[2] > t->share[better] ? 2 : better;
}

/* A vertex's index; for one that is not live, that of the first, which is always open sea. */
static inline size_t re2d_live_index(const re2dl_lattice *lattice, int32_t x, int32_t y)
{
    return y >= 0 && y <= lattice->height && x >= re2d_live_start(y) &&
                   x < re2d_live_end(lattice, y)
               ? re2dl_index(lattice, x, y)
               : 0;
}

#endif
