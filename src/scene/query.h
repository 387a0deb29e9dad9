/* The engine's queries as calls with its own rules for arguments: what it answers, and what it
   rejects. Two of them, portalClosed and heights, are edits. */
#ifndef RE2D_SCENE_QUERY_H
#define RE2D_SCENE_QUERY_H

#include "scene/selector.h"
#include "world/query.h"

/* With their arguments. */
typedef enum {
    RE2D_QUERY_CELL_AT,        /* x, y */
    RE2D_QUERY_SPAN_AT,        /* x, y, h */
    RE2D_QUERY_SUPPORT,        /* x, y, feet, body, and perhaps step */
    RE2D_QUERY_BLOCKED,        /* x, y, radius, low, high */
    RE2D_QUERY_RAY,            /* x, y, h of one end, then of the other */
    RE2D_QUERY_LIGHT_AT,       /* x, y, h */
    RE2D_QUERY_SURFACE,        /* surface */
    RE2D_QUERY_PORTAL_CLOSED,  /* portal, 0 or 1 */
    RE2D_QUERY_HEIGHTS,        /* span, bottom, top */
    RE2D_QUERY_PIXEL,          /* column, row: ours, only checked here; see render/explain.h */
    RE2D_QUERY_BAKED_LIGHT_AT, /* x, y, h, and perhaps a normal: likewise; see lib/level */
    RE2D_QUERY_OPS
} re2d_query_op;

/* In that order, ending in NULL. */
extern const char *const re2d_query_names[];

enum {
    RE2D_QUERY_ARGUMENTS = 6
};

typedef struct {
    re2d_query_op op;
    int32_t count;                     /* as many as were given, even if there was no room */
    double args[RE2D_QUERY_ARGUMENTS]; /* NaN for what is not a number */
    re2d_pattern id; /* with a text, it names the surface, portal or span of the first argument */
} re2d_query;

typedef struct {
    float fraction;
    float at[3];
    int32_t surface;
    int32_t wall; /* or -1 */
    int32_t span; /* -1 for a wall */
    bool ceiling;
} re2d_ray_answer;

typedef struct {
    float color[3];
    float level;
} re2d_light_answer;

typedef struct {
    re2d_surface_kind kind;
    int32_t primitive; /* the wall or the span */
    int32_t cell;      /* -1 for a wall, as is the span */
    int32_t span;
} re2d_surface_answer;

typedef struct {
    const char *refusal; /* why the call is rejected, or NULL */
    bool malformed;      /* rejected for its form: the engine would not even try it */
    bool found;          /* false where the engine answers null */

    union {
        int32_t index; /* of the cell or span */
        re2d_support support;
        bool blocked;
        re2d_ray_answer ray;
        re2d_light_answer light;
        re2d_surface_answer surface;
    };
} re2d_answer;

void re2d_query_add_argument(re2d_query *query, double value);
/* Makes no shadow table. `diags` hears only of an id that stands for nothing or for several
   things, and may be NULL if the query has none. */
re2d_answer re2d_scene_ask(re2d_scene *scene, const re2d_query *query, re2d_diags *diags);

#endif
