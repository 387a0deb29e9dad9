/* Baked light: a scene and settings in, a lightmap and probes out. Light is E throughout: linear,
   1 on open ground under a white sky, and before any exposure. Threads may share a lightmap. */
#ifndef RE2D_LIGHTMAP_LIGHTMAP_H
#define RE2D_LIGHTMAP_LIGHTMAP_H

#include "lightmap/settings.h"
#include "lightmap/tables.h"
#include "scene/scene.h"

/* Fills `map`, which the caller frees. Returns false, leaving it empty, past a limit (with an
   error) or when cancelled (with none). The scene need not be prepared. */
bool re2d_bake_light(const re2d_scene *scene, const re2d_light_settings *settings,
                     re2d_lightmap *map, re2d_diags *diags);
/* A zeroed lightmap is empty and may be freed. */
void re2d_lightmap_free(re2d_lightmap *map);

/* One face of a surface. A wall's front is where the normal of re2d_surface_face() points. A floor
   has light on top and a ceiling underneath, whatever `back` says. */
typedef struct {
    int32_t surface;
    bool back;
} re2d_side;

typedef enum {
    RE2D_SIDE_UNSEEN, /* no span sees it, or it is not there (sky, an open door): it has no light */
    RE2D_SIDE_DARK,   /* baked, and no light reaches any of it: a pillar's inside, a sealed room */
    RE2D_SIDE_LIT
} re2d_side_state;

re2d_side_state re2d_side_state_of(const re2d_lightmap *map, re2d_side side);

/* Light on a side. A point off the surface is moved to the nearest on it. Light never blends across
   a wall, floor or ceiling that meets the surface: it changes there at once. */
void re2d_light_on(const re2d_lightmap *map, re2d_side side, re2d_vec point, float light[3]);

/* The same for the side through `point` that looks most toward `normal`, within a quarter of a unit
   and 60 degrees. False if none with light does. It searches every chart. */
bool re2d_light_facing(const re2d_lightmap *map, re2d_vec point, re2d_vec normal, float light[3]);

/* The points first + i * step, for i below count. */
typedef struct {
    re2d_side side;
    re2d_vec first;
    re2d_vec step;
    int32_t count;
    bool rounded; /* softens shadows' edges, which would otherwise show the grid as a saw's teeth */
} re2d_light_row;

/* re2d_light_on() for a row, far faster. `direct` may be NULL. It is all zero unless some material
   has a normal map. */
void re2d_light_along(const re2d_lightmap *map, const re2d_light_row *row, float (*light)[3],
                      re2d_direct_light *direct);

/* Changes `light` to what a normal map's unit `normal`, in world axes, catches of it. */
static inline void re2d_shape_light(float light[3], const re2d_direct_light *direct,
                                    const float normal[3])
{
    const float flat = direct->light[0] + direct->light[1] + direct->light[2];
    if (!(flat > 0))
        return;
    const float caught = direct->toward[0] * normal[0] + direct->toward[1] * normal[1] +
                         direct->toward[2] * normal[2];
    const float gain = RE2D_MAX(caught, 0.0F) / flat - 1;
    for (int32_t c = 0; c < 3; c++) {
        const float shaped = light[c] + gain * direct->light[c];
        light[c] = RE2D_MAX(shaped, 0.0F);
    }
}

/* Light in the air, from the probes that the point can see: the sun and lamps head on, as in the
   engine's lightAt, and the mean of the rest over all directions. False in no span. `world` is the
   one that was baked, or has its spans and walls, and is indexed. */
bool re2d_light_in_air(const re2d_lightmap *map, const re2d_world *world, const float point[3],
                       float light[3]);

/* The mean over the span's floor, apart from what is sealed off from all light. */
static inline const float *re2d_span_light(const re2d_lightmap *map, int32_t span)
{
    return map->spans.at[span].mean;
}

typedef struct {
    int32_t lamp; /* in the settings */
    float light[3];
} re2d_lamp_share;

/* The parts of re2d_light_on(). All but `bounce` arrive directly. */
typedef struct {
    float sun[3];
    float sky[3];
    float glow[3]; /* from emissive materials */
    float ambient[3];
    float bounce[3];
    RE2D_LIST(re2d_lamp_share) lamps; /* those that add anything, ascending */
} re2d_light_shares;

/* `map` must be the bake of this scene and these settings. Costs a small part of a bake. */
re2d_light_shares re2d_explain_light(re2d_pool *pool, const re2d_scene *scene,
                                     const re2d_light_settings *settings, const re2d_lightmap *map,
                                     re2d_side side, re2d_vec point);

/* For storing a lightmap: it is these arrays and nothing else. An item is `words` numbers of 32
   bits, each an integer or a float, with no padding. */
enum {
    RE2D_LIGHTMAP_ARRAYS = 9
};

typedef struct {
    const void *items;
    int32_t count;
    int32_t words;
} re2d_lightmap_array;

re2d_lightmap_array re2d_lightmap_array_at(const re2d_lightmap *map, int32_t index);
/* Gives array `index` of an empty lightmap `count` zeroed items, and returns them to be filled. */
void *re2d_lightmap_make_array(re2d_lightmap *map, int32_t index, int32_t count);
/* Whether arrays from outside are safe to look up in, for surfaces below `surfaces.count` and the
   spans of a world that has `spans.count`. */
bool re2d_lightmap_is_sound(const re2d_lightmap *map);

#endif
