/* The names that a world's things go by, and an index of them, so that a selector costs what it
   finds and not what the world holds. */
#ifndef RE2D_SCENE_NAMES_H
#define RE2D_SCENE_NAMES_H

#include "scene/selector.h"

typedef enum {
    RE2D_NAME_ID,
    RE2D_NAME_CELL,
    RE2D_NAME_TAG,
    RE2D_NAME_ROOM,
    RE2D_NAME_KINDS
} re2d_name_kind;

typedef struct {
    int32_t count;
    const char *at[2 * (RE2D_MAX_TAGS + 1)];
} re2d_names;

int32_t re2d_selectable_count(const re2d_world *world, re2d_selectable what);
void re2d_names_of(const re2d_world *world, re2d_selectable what, int32_t index,
                   re2d_name_kind kind, re2d_names *names);
/* Those of one face of a wall. The two differ only where two rooms share it. */
void re2d_names_of_face(const re2d_wall *wall, bool back, re2d_name_kind kind, re2d_names *names);
/* Whether the id is a group's or a repeated element's, and so stands for all that start "ID.". */
bool re2d_is_group(re2d_scene *scene, const char *id);
bool re2d_name_matches(const char *pattern, const char *name);
/* Adds to `found` the things with a name that matches, in no order and perhaps twice. */
void re2d_find_named(re2d_scene *scene, re2d_selectable what, re2d_name_kind kind,
                     const char *pattern, re2d_pool *pool, re2d_ints *found);
/* Adds "did you mean" to the latest diagnostic. Each costs a pass over every name, so only a
   scene's first few misses get one. */
void re2d_suggest_name(re2d_scene *scene, re2d_selectable what, const char *word,
                       re2d_diags *diags);

#endif
