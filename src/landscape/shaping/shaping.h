/* The stages of a bake that carry out a recipe's edits. */
#ifndef RE2D_LANDSCAPE_SHAPING_SHAPING_H
#define RE2D_LANDSCAPE_SHAPING_SHAPING_H

#include "landscape/recipe.h"

/* What a vertex has been set aside for. */
enum {
    RE2D_KEPT_CLEAR = 1, /* nothing is scattered on it */
    RE2D_KEPT_LEVEL = 2, /* a pad or a road: later roads meet its height */
    RE2D_KEPT_ROAD = 4
};

/* A landscape under work. */
typedef struct {
    re2d_land *land;
    const re2d_recipe *recipe;
    const re2d_placement *place;
    re2d_diags *diags;
    re2d_surround surround;
    uint8_t *kept;           /* NULL until the coast is settled */
    const uint8_t *to_water; /* steps; only for pads and roads */
} re2d_site;

/* The highest level that a bank of earth may reach, so that it makes no cliff of the shore. */
static inline int32_t re2d_highest_fill(const re2d_site *site, int32_t at)
{
    const int32_t inland = site->to_water[at] - 1;
    return RE2D_MAX(site->land->level[at], RE2D_SEA_LEVEL + inland * (2 + inland / 4));
}

/* Changes the heights for an edit that is no road. */
void re2d_sculpt(re2d_site *site, const re2d_edit *edit);
void re2d_cut_river(re2d_site *site, const re2d_edit *edit);
/* The shelf's slope gives way to water that an edit flattened to its level in `wanted`. */
void re2d_keep_depths(const re2d_site *site, const uint8_t *wanted);
/* Dresses the area of an edit that is no road or river, and its feather. */
void re2d_dress_edit(re2d_site *site, const re2d_edit *edit, const uint8_t *wanted);
/* Dresses the dry land within `radius` of a line. The dressing frays over `fringe` more steps. */
void re2d_dress_around(re2d_site *site, const re2d_polyline *line, double radius, double fringe,
                       const re2d_dressing *dressing);
/* Levels the dry land within `radius` of a vertex at its height, and blends that into the rest. */
void re2d_level_pad(re2d_site *site, size_t centre, double radius);

typedef struct {
    const re2d_edit *edit;
    int32_t from; /* objects */
    int32_t to;
    re2d_polyline line;
} re2d_road;

typedef RE2D_LIST(re2d_road) re2d_roads;

/* Finds and grades the roads of all edits, between the land's objects. */
re2d_roads re2d_build_roads(re2d_pool *pool, re2d_site *site);
void re2d_dress_road(re2d_site *site, const re2d_road *road);
/* Warns of those that cannot be walked after all. */
void re2d_check_roads(const re2d_site *site, const re2d_roads *roads);

/* Places the decorators of the rules that count or space them. */
void re2d_scatter_decorators(re2d_site *site, const re2d_recipe *complete, const float *relief);

#endif
