/* The calls that a game makes on a world. Each voids what it outdates and no more, so a caller
   only has to call re2d_scene_prepare() before drawing. One that returns text returns why the
   engine refuses it, having changed nothing; or NULL. Indices are checked; numbers are the
   caller's to keep within the ranges of a scene file. */
#ifndef RE2D_SCENE_EDIT_H
#define RE2D_SCENE_EDIT_H

#include "scene/scene.h"

const char *re2d_scene_close_portal(re2d_scene *scene, int32_t portal, bool closed);
const char *re2d_scene_set_heights(re2d_scene *scene, int32_t span, float bottom, float top);

/* Replaces all the settings. */
void re2d_scene_set_lighting(re2d_scene *scene, const re2d_lighting *lighting);
/* A change of a span's light and fog that changes nothing: every number in it is negative. */
re2d_ambient re2d_ambient_unchanged(void);
/* Takes those numbers of `change` that are not negative. */
const char *re2d_scene_change_ambient(re2d_scene *scene, int32_t span, const re2d_ambient *change);

/* The engine's defaults for a lamp that a game adds. */
re2d_lamp re2d_lamp_default(void);
/* Puts a lamp in the lowest free slot, and returns it; -1 if there is none. The texts of its
   label must outlive the scene. */
int32_t re2d_scene_add_lamp(re2d_scene *scene, const re2d_lamp *lamp);
/* NULL unless the slot holds a live lamp. */
const re2d_lamp *re2d_scene_lamp(const re2d_scene *scene, int32_t slot);
/* Replaces a live lamp's settings with those of `lamp`, such as an altered copy of it. */
const char *re2d_scene_change_lamp(re2d_scene *scene, int32_t slot, const re2d_lamp *lamp);
const char *re2d_scene_move_lamp(re2d_scene *scene, int32_t slot, const float at[3]);
const char *re2d_scene_remove_lamp(re2d_scene *scene, int32_t slot);
/* Lets time pass: lamps flicker on, and lamps and decals whose life is over go. */
void re2d_scene_age(re2d_scene *scene, float seconds);

/* Adds a material, or replaces the one of its name wherever that is used. The name is copied; the
   images are not, and must outlive their use. NULL if the scene has all that it may have. */
const re2d_material *re2d_scene_put_material(re2d_scene *scene, const re2d_material *material);
/* NULL if there is none of that name. */
const re2d_material *re2d_scene_find_material(const re2d_scene *scene, const char *name);
/* `material` is one of the scene's, or NULL for none. */
const char *re2d_scene_set_material(re2d_scene *scene, int32_t surface,
                                    const re2d_material *material);
const char *re2d_scene_set_sky_ceiling(re2d_scene *scene, int32_t surface, bool sky);
void re2d_scene_set_sky(re2d_scene *scene, const re2d_sky *sky);

typedef enum {
    RE2D_DECAL_PLACED,
    RE2D_DECAL_NO_SURFACE,
    RE2D_DECAL_ON_SKY,
    RE2D_DECAL_ON_BLENDED,
    RE2D_DECAL_NO_SLOT
} re2d_decal_outcome;

/* Puts a decal in the lowest free slot, which it notes in `decal`. The current runtime frees one if
   there is none. */
re2d_decal_outcome re2d_scene_add_decal(re2d_scene *scene, re2d_decal *decal);
const char *re2d_scene_remove_decal(re2d_scene *scene, int32_t slot);
/* Its images must outlive the scene. */
void re2d_scene_add_sprite(re2d_scene *scene, const re2d_sprite *sprite);

#endif
