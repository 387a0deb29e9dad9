/* What the stages of re2d_make_level() share. */
#ifndef RE2D_LEVEL_PLAN_H
#define RE2D_LEVEL_PLAN_H

#include "level/level.h"
#include "world/face.h"
#include "world/query.h"

/* An enclosure no wider than this is the inside of a pillar, and no room. */
#define RE2D_PILLAR_WIDTH 48

/* The engine's world mapping of a surface: u and v are axes[i] . point, and the point at (u, v) is
   origin + u * steps[0] + v * steps[1]. */
typedef struct {
    re2d_vec axes[2];
    re2d_vec origin;
    re2d_vec steps[2];
    double low[2];
    double high[2];
    double rounding; /* how far single precision may put u or v off */
} re2d_unrolled;

/* A face that gets baked light. */
typedef struct {
    re2d_side side;  /* in the source */
    int32_t surface; /* in the level: the same, or its skin */
    const re2d_material *material;
    re2d_unrolled shape;
    double own_texel[2]; /* of its textures, in world units; 0 if it has no pattern */
    int32_t page;        /* -1 for none */
    re2d_area texels;    /* before they wrap around the page */
} re2d_lit_face;

/* Its texel (i, j), wrapped, covers u from i * texel[0] and v from j * texel[1]. */
typedef struct {
    double texel[2];
    int32_t size[2];
    bool linear;
} re2d_page;

typedef struct {
    re2d_pool pool;
    re2d_level *level;
    const re2d_scene *scene; /* the source */
    const re2d_lightmap *map;
    const re2d_level_settings *settings;
    float gain;        /* the exposure */
    bool (*hidden)[2]; /* by source surface, front then back: nobody can stand there and look */
    RE2D_LIST(re2d_lit_face) faces;
    RE2D_LIST(re2d_page) pages;
} re2d_level_plan;

/* The stages, in order. */
void re2d_choose_faces(re2d_level_plan *plan);
/* Its last step: which face of its wall each skin is on. */
void re2d_place_skins(re2d_level_plan *plan);
/* Fills `world` with `from` and the level's skins, with only the map's live lamps. False past the
   engine's limit of walls by spans. */
bool re2d_add_skins(re2d_world *world, const re2d_world *from, const re2d_level *level,
                    const re2d_level_settings *settings);
void re2d_measure_faces(re2d_level_plan *plan);
void re2d_set_span_light(re2d_level_plan *plan);
int32_t re2d_most_materials(const re2d_level_plan *plan);
/* Packs the pages, and gives every surface its material. */
void re2d_make_materials(re2d_level_plan *plan);
/* Chooses at most `most` pages, and a place on them for as many faces as it can. */
void re2d_pack_pages(re2d_level_plan *plan, int32_t most);
/* Fills the images of the level's first materials. False if cancelled. */
bool re2d_paint_pages(const re2d_level_plan *plan);

void re2d_report_idle_lights(const re2d_level_plan *plan, re2d_diags *diags);

bool re2d_stops_light(const re2d_scene *scene, int32_t surface);
/* Whether a surface keeps its material whatever the light. */
bool re2d_stays_unbaked(const re2d_level_plan *plan, int32_t surface);
/* The mean light of a side, before exposure. */
void re2d_mean_light(const re2d_level_plan *plan, re2d_side side, float light[3]);
/* What the engine multiplies a texture by, for linear light. */
float re2d_shown_light(const re2d_level_plan *plan, float light);
/* What the engine lights a face's point with, lamps aside. */
void re2d_span_light_at(const re2d_level_plan *plan, const re2d_lit_face *face, re2d_vec point,
                        float light[3]);
/* The first surface on the way that is no hidden wall, or -1. */
re2d_hit re2d_trace_drawn(const re2d_world *world, re2d_vec from, re2d_vec to);
int32_t re2d_first_drawn(const re2d_world *world, re2d_vec from, re2d_vec to);
/* Whether world mapping runs against a wall's own direction. */
bool re2d_runs_backward(const re2d_world *world, int32_t surface);
/* The unit normal on a side's own side. */
re2d_vec re2d_side_normal(const re2d_world *world, re2d_side side);

/* For shares of 0 to 1 along and across. */
static inline re2d_vec re2d_point_in(const re2d_face *face, double along, double across)
{
    const re2d_vec *corners = face->corners;
    return re2d_along(re2d_along(corners[0], re2d_sub(corners[1], corners[0]), along),
                      re2d_sub(corners[3], corners[0]), across);
}

static inline re2d_vec re2d_unrolled_point(const re2d_unrolled *shape, double u, double v)
{
    return re2d_along(re2d_along(shape->origin, shape->steps[0], u), shape->steps[1], v);
}

static inline double re2d_unrolled_area(const re2d_unrolled *shape)
{
    return (shape->high[0] - shape->low[0]) * (shape->high[1] - shape->low[1]);
}

/* For an index of either sign. */
static inline int32_t re2d_wrap(int32_t index, int32_t size)
{
    const int32_t rest = index % size;
    return rest < 0 ? rest + size : rest;
}

#endif
