/* Edits that blend into the land around them, and level pads. */
#include "base/noise.h"
#include "landscape/shaping/shaping.h"

#include <stdlib.h>

enum {
    FRINGE_SALT = 0x7001
};

/* The steepest that a pad's bank is meant to be, in steps of height for each step. */
#define PAD_BANK 1.5

static uint8_t rounded_level(float level)
{
    return (uint8_t)re2d_floor_in(level + 0.5, 0, UINT8_MAX);
}

/* From 1 at a distance of 0 to 0 just beyond the feather. */
static float weight_at(float distance, double feather)
{
    return re2d_smoothstep((float)feather + 1, 0, distance);
}

static float mean_level(const re2d_land *land, const re2d_ints *vertices)
{
    double sum = 0;
    RE2D_EACH (at, *vertices)
        sum += land->level[*at];
    return (float)(sum / RE2D_MAX(vertices->count, 1));
}

static float *smoothed(re2d_pool *pool, const re2d_site *site, int32_t radius)
{
    const re2d_surround *s = &site->surround;
    float *levels = RE2D_NEW(pool, float, s->found.count);
    for (int32_t i = 0; i < s->found.count; i++)
        levels[i] = site->land->level[s->found.at[i].at];
    re2d_smooth_surround(s, site->land, site->land->level, radius * radius, levels);
    return levels;
}

static void blend_heights(re2d_pool *pool, re2d_site *site, const re2d_edit *edit,
                          const re2d_ints *vertices)
{
    re2d_land *land = site->land;
    const re2d_polyline core = re2d_line_through(pool, land, vertices);
    re2d_find_surround(&site->surround, land, &core, edit->feather + 0.5);
    const float *levels = smoothed(pool, site, edit->smooth);
    const float flat = edit->flattens_to_mean ? (float)rounded_level(mean_level(land, vertices))
                                              : (float)(edit->flatten + RE2D_SEA_LEVEL);
    for (int32_t i = 0; i < site->surround.found.count; i++) {
        const re2d_nearby *near = &site->surround.found.at[i];
        const float wanted = (edit->flattens ? flat : levels[i]) + (float)edit->raise;
        land->level[near->at] = rounded_level(
            re2d_mix(land->level[near->at], wanted, weight_at(near->distance, edit->feather)));
    }
}

void re2d_sculpt(re2d_site *site, const re2d_edit *edit)
{
    if (!re2d_edits_height(edit) && !edit->smooth)
        return;
    re2d_pool pool = {0};
    re2d_ints vertices = {0};
    re2d_shape_vertices(&pool, &site->land->lattice, &edit->shape, site->place, &vertices);
    if (edit->feather > 0 || edit->smooth || edit->flattens_to_mean)
        blend_heights(&pool, site, edit, &vertices);
    else
        re2d_edit_heights(site->land, edit, &vertices);
    re2d_pool_free(&pool);
}

void re2d_keep_depths(const re2d_site *site, const uint8_t *wanted)
{
    re2d_pool pool = {0};
    re2d_ints vertices = {0};
    uint8_t *level = site->land->level;
    RE2D_EACH (edit, site->recipe->edits) {
        if (!edit->flattens)
            continue;
        re2d_shape_vertices(&pool, &site->land->lattice, &edit->shape, site->place, &vertices);
        RE2D_EACH (at, vertices)
            if (wanted[*at] < RE2D_SEA_LEVEL && level[*at] > 0)
                level[*at] = wanted[*at];
    }
    re2d_pool_free(&pool);
}

void re2d_dress_around(re2d_site *site, const re2d_polyline *line, double radius, double fringe,
                       const re2d_dressing *dressing)
{
    re2d_land *land = site->land;
    re2d_find_surround(&site->surround, land, line, radius + fringe);
    RE2D_EACH (near, site->surround.found) {
        const size_t at = (size_t)near->at;
        const re2dl_point p = re2d_point_of(land, at);
        const float fray =
            re2d_fractal((float)p.x / 3, (float)p.y / 3, site->recipe->seed + FRINGE_SALT, 0, 2);
        if (land->level[at] < RE2D_SEA_LEVEL ||
            near->distance > radius + fringe * re2d_smoothstep(0.25F, 0.75F, fray))
            continue;
        re2d_apply_dressing(land, at, dressing);
        site->kept[at] |= dressing->decorator >= 0 ? RE2D_KEPT_CLEAR : 0;
    }
}

void re2d_dress_edit(re2d_site *site, const re2d_edit *edit, const uint8_t *wanted)
{
    re2d_pool pool = {0};
    re2d_ints vertices = {0};
    re2d_shape_vertices(&pool, &site->land->lattice, &edit->shape, site->place, &vertices);
    /* A blended edit asks for no exact heights, so the coast's rules override nothing. */
    re2d_finish_edit(site->land, edit, &vertices, edit->feather > 0 || edit->smooth ? NULL : wanted,
                     site->diags);
    RE2D_EACH (at, vertices)
        site->kept[*at] |= edit->does.decorator >= 0 ? RE2D_KEPT_CLEAR : 0;
    if (edit->feather > 0 && re2d_dresses(&edit->does)) {
        const re2d_polyline core = re2d_line_through(&pool, site->land, &vertices);
        re2d_dress_around(site, &core, 0, edit->feather, &edit->does);
    }
    re2d_pool_free(&pool);
}

void re2d_level_pad(re2d_site *site, size_t centre, double radius)
{
    re2d_land *land = site->land;
    const int32_t level = land->level[centre];
    const re2d_polyline middle = {(re2dl_point[]){re2d_point_of(land, centre)}, 1, 1};
    re2d_find_surround(&site->surround, land, &middle, radius + 2);
    int32_t drop = 0;
    RE2D_EACH (near, site->surround.found)
        drop = RE2D_MAX(drop, abs(RE2D_MAX(land->level[near->at], RE2D_SEA_LEVEL) - level));
    const double feather = RE2D_CLAMP(drop / PAD_BANK, 3.0, 12.0);
    re2d_find_surround(&site->surround, land, &middle, radius + feather);
    RE2D_EACH (near, site->surround.found) {
        const int32_t at = near->at;
        if (land->level[at] < RE2D_SEA_LEVEL || site->kept[at] & RE2D_KEPT_LEVEL)
            continue;
        const float weight = weight_at(near->distance - (float)radius, feather);
        const int32_t blended = rounded_level(re2d_mix(land->level[at], (float)level, weight));
        land->level[at] =
            (uint8_t)(weight < 1 ? RE2D_MIN(blended, re2d_highest_fill(site, at)) : level);
        site->kept[at] |= near->distance <= radius ? RE2D_KEPT_LEVEL : 0;
    }
}
