/* Finds in a valid world what would otherwise be found in the game. Nothing found is an error. */
#ifndef RE2D_CHECK_CHECK_H
#define RE2D_CHECK_CHECK_H

#include "base/polygon.h"
#include "scene/scene.h"

/* Far above the tolerances of the walk. */
#define RE2D_LEAST_PLAYER_RADIUS 0.25

/* Zeroed options are the defaults. */
typedef struct {
    re2d_player player; /* without a radius, the world's own, if it has one */
    bool heed_advice;   /* advice is given as warnings, not notes */
    /* Whether the author has silenced a code at a place, which a summary must leave out. Or NULL.
     */
    bool (*is_silenced)(void *context, const void *origin, re2d_code code);
    void *context;
} re2d_check_options;

/* A finding's place in plan. The two ends may be one point. */
typedef struct {
    float from[2];
    float to[2];
    const char *text; /* a few words; NULL for one of many that a summary covers */
} re2d_check_mark;

/* A convex piece of the floor that the player's centre can get to. */
typedef struct {
    re2d_polygon outline;
    int32_t span;
    bool is_trap;
} re2d_walkable;

typedef struct {
    RE2D_LIST(re2d_check_mark) marks;
    re2d_player player; /* the one that was walked; no radius if none */
    RE2D_LIST(re2d_walkable) walkable;
} re2d_findings;

/* Runs every check, and reports what matters most first. The scene must be settled. */
re2d_findings re2d_check_scene(re2d_pool *pool, const re2d_scene *scene,
                               const re2d_check_options *options, re2d_diags *diags);
/* The one check that drawing needs too. */
void re2d_check_mirrors(const re2d_world *world, re2d_diags *diags);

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
