/* What the checks share, and each one's call. */
#ifndef RE2D_CHECK_CHECKER_H
#define RE2D_CHECK_CHECKER_H

#include "check/check.h"
#include "check/codes.h"
#include "world/geometry.h"

typedef struct {
    const re2d_scene *scene;
    const re2d_world *world;
    const re2d_check_options *options;
    re2d_player body; /* the player, or the engine's usual one */
    re2d_diags *diags;
    re2d_pool *results; /* holds the findings */
    re2d_findings findings;
    re2d_pool pool; /* is freed when the checks end */
} re2d_checker;

bool re2d_is_see_through(const re2d_checker *c, int32_t surface);
/* A wall that is drawn, cannot be seen through, and is no closure. */
bool re2d_is_plain_wall(const re2d_checker *c, int32_t surface);
/* The span whose floor a spawn stands on, or -1 in no cell. */
int32_t re2d_marker_span(const re2d_world *world, const re2d_marker *marker);
const char *re2d_describe_marker(re2d_checker *c, const re2d_marker *marker);
/* By the room, door or solid that the author wrote, where there is one. */
const char *re2d_span_words(re2d_checker *c, int32_t span);
const char *re2d_surface_words(re2d_checker *c, int32_t surface);
const char *re2d_portal_words(re2d_checker *c, int32_t portal);
void re2d_mark_edge(re2d_checker *c, re2d_edge edge, const char *text);
void re2d_mark_point(re2d_checker *c, double x, double y, const char *text);

/* Parts of an upright plane, as distance along an edge's axis and height. */
typedef RE2D_LIST(re2d_polygon) re2d_holes;
/* Takes a wall out of the holes, if it runs along the edge. */
void re2d_cover_with_wall(re2d_pool *pool, re2d_holes *holes, re2d_edge edge,
                          const re2d_wall *wall);

/* Holes in the sides of spans through which the background shows. */
void re2d_check_leaks(re2d_checker *c);
/* Spawns and lamps inside a solid. */
void re2d_check_buried(re2d_checker *c);
/* Walks `findings.player` through the world. */
void re2d_check_walk(re2d_checker *c);
/* Walls across portals, and walls that overlap. */
void re2d_check_walls(re2d_checker *c);
/* Spawns outside the world, and rooms that no portal leads to. */
void re2d_check_reach(re2d_checker *c);
/* Rows of portals that the engine's path finding cannot use. */
void re2d_check_narrow_portals(re2d_checker *c);
void re2d_check_limits(re2d_checker *c);
/* Lamps that are in no span, past a span's budget, or past that of the casters. */
void re2d_check_lamps(re2d_checker *c);
void re2d_check_scenery(re2d_checker *c);
/* Lamps that cast no shadows, and light what lies behind a wall. */
void re2d_check_bleed(re2d_checker *c);

#endif
