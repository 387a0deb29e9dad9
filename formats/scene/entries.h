/* What the readers of a scene's parts share. */
#ifndef RE2D_FORMATS_SCENE_ENTRIES_H
#define RE2D_FORMATS_SCENE_ENTRIES_H

#include "formats/scene/description.h"

#define RE2D_SELECTOR_KEYS "id", "room", "cell", "tag", "kind", "color", "box"

/* The selector among an entry's members; empty if it is wrong. `things` is for the message. */
re2d_selector re2d_read_selector(re2d_pool *pool, re2d_object entry, const char *things);
/* A value that is a selector, or what its "id" would be. */
re2d_selector re2d_read_selector_value(re2d_pool *pool, const cJSON *value, const char *things,
                                       re2d_diags *diags);

re2d_file_name re2d_read_file_name(const re2d_json *json, re2d_object holder, const char *key);

/* Each adds one document's entries of its kind. */
void re2d_read_materials(re2d_pool *pool, const re2d_json *json, re2d_scene_description *scene);
void re2d_read_surfaces(re2d_pool *pool, const re2d_json *json, re2d_scene_description *scene);
void re2d_read_decals(re2d_pool *pool, const re2d_json *json, re2d_scene_description *scene);
void re2d_read_sprites(re2d_pool *pool, const re2d_json *json, re2d_scene_description *scene);
re2d_sky_entry re2d_read_sky(const re2d_json *json);

static inline re2d_object re2d_root_of(const re2d_json *json)
{
    return (re2d_object){json->root, json->diags};
}

#endif
