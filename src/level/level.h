/* A scene and its lightmap in, another plain scene out. The engine has no lightmaps, but it shows
   albedo * span light + emissive, and a world-mapped material can cover the map just once. So such
   a material, a page, holds texture times light. */
#ifndef RE2D_LEVEL_LEVEL_H
#define RE2D_LEVEL_LEVEL_H

#include "lightmap/lightmap.h"

typedef struct {
    re2d_light_settings light;
    const bool *baked;   /* by slot: that lamp of the world is among light.lamps. May be NULL */
    const bool *unbaked; /* by surface: it keeps its material. May be NULL */
    const bool *kept;    /* by material: it stays even if pages replace all its uses. May be NULL */
    float exposure;      /* stops */
    float span_light;    /* the share of a span's mean light that the engine adds, from 0 to 1 */
    float page_memory_mib;
    float page_texel; /* world units; 0 for the textures' own */
    bool wall_flags;  /* the target has them, so skins need not collide */
    bool self_lit;    /* albedo holds all the light: for viewers that light nothing */
    re2d_where at;    /* what losses are reported at */
} re2d_level_settings;

typedef struct {
    int32_t pages;
    int64_t page_bytes; /* decoded */
    int32_t faces;
    int32_t coarsened_faces; /* whose page is coarser than their texture */
    float coarsest_texel;    /* among those, in world units */
    int32_t flat_faces;      /* which found no page, and have one colour of light */
    int32_t skins;
    int32_t baked_lamps;
    int32_t live_lamps;
} re2d_level_facts;

typedef struct {
    int32_t wall; /* in the source world */
    bool back;
    bool meets_skin[2]; /* at the wall's start and end, in an inner corner */
} re2d_skin;

/* A zeroed one may be freed. It is large and points into itself: keep it in one place. */
typedef struct {
    re2d_pool pool;
    re2d_world world;
    re2d_shadows shadows;
    re2d_scene scene;           /* its first materials are the pages */
    RE2D_LIST(re2d_skin) skins; /* walls from `first_skin` on */
    int32_t first_skin;
    bool *shows_back; /* by surface: its page was painted for the back of the wall */
    re2d_level_facts facts;
} re2d_level;

re2d_level_settings re2d_level_defaults(void);

static inline bool re2d_stays_live(const re2d_level_settings *settings, const re2d_lamp *lamp,
                                   int32_t slot)
{
    return re2d_lamp_is_on(lamp) && !(settings->baked && settings->baked[slot]);
}

/* `scene` is settled and outlives the level, and `map` is its bake. The level's scene comes back
   settled. Returns false past a limit of the engine (with an error) or when cancelled (with none).
 */
bool re2d_make_level(re2d_level *level, const re2d_scene *scene, const re2d_lightmap *map,
                     const re2d_level_settings *settings, re2d_diags *diags);
void re2d_level_free(re2d_level *level);

/* Where a surface of the source is in the level, and the reverse; a skin gives its wall. */
int32_t re2d_level_surface(const re2d_level *level, int32_t source);
int32_t re2d_source_surface(const re2d_level *level, int32_t surface);
/* The skin of a source's surface, as a surface of the level, or -1. */
int32_t re2d_level_skin(const re2d_level *level, int32_t source);

/* The world that a game loads: `unedited`, the source's world before its scene changed it, with
   the level's skins, colours and light. It shares memory with both; free it first. */
void re2d_level_world(re2d_world *world, const re2d_level *level, const re2d_world *unedited,
                      const re2d_level_settings *settings);

bool re2d_is_page(const re2d_level *level, const re2d_material *material);

#endif
