/* What a scene's documents say, checked and typed. Nothing here is opened, matched or applied.
   Texts point into the documents, which must outlive the description. */
#ifndef RE2D_FORMATS_SCENE_DESCRIPTION_H
#define RE2D_FORMATS_SCENE_DESCRIPTION_H

#include "formats/json/fields.h"
#include "formats/level/baked_light.h"
#include "render/frame.h"
#include "scene/places.h"
#include "scene/selector.h"

/* A scene's documents: includes before what includes them. Lists add up in that order; of any
   other key, the last counts. */
typedef RE2D_LIST(re2d_json *) re2d_scene_parts;

/* A path as it was written, or no `name`. */
typedef struct {
    const char *name;
    const char *beside; /* the document that it is relative to */
    re2d_where where;
} re2d_file_name;

/* In all entries, a selector that is empty was wrong, and has been reported. */
typedef struct {
    re2d_selector selector;
    re2d_ambient ambient; /* as re2d_scene_change_ambient() takes it */
    bool has_heights;
    float bottom;
    float top;
} re2d_span_entry;

typedef struct {
    re2d_selector selector;
    bool closed;
} re2d_portal_entry;

typedef struct {
    re2d_material material; /* without its images */
    re2d_file_name albedo;
    re2d_file_name normal;
    re2d_file_name emissive;
    re2d_where where;
} re2d_material_entry;

typedef struct {
    re2d_selector selector;
    bool sets_material;
    const char *material; /* NULL takes it away */
    bool sets_sky;
    bool sky;
} re2d_surface_entry;

typedef struct {
    re2d_sky sky; /* without its image */
    re2d_file_name texture;
    float exposure;
    re2d_where where; /* nowhere if the scene has no sky */
} re2d_sky_entry;

typedef struct {
    re2d_decal decal; /* without its surface and material */
    re2d_selector selector;
    const char *material;
    re2d_where where;
} re2d_decal_entry;

typedef struct {
    re2d_sprite sprite; /* without its images; a size of 0 is the texture's */
    re2d_file_name texture;
    re2d_file_name depth;
    re2d_where where;
} re2d_sprite_entry;

typedef struct {
    const char *name;
    re2d_camera camera;
    re2d_where where;
    re2d_aim aim; /* which is taken once the world is known */
} re2d_named_camera;

typedef RE2D_LIST(re2d_named_camera) re2d_named_cameras;

typedef struct {
    re2d_runtime runtime;
    bool has_lighting;
    re2d_lighting lighting;
    float time;
    RE2D_LIST(re2d_span_entry) spans;
    RE2D_LIST(re2d_portal_entry) portals;
    RE2D_LIST(re2d_material_entry) materials;
    RE2D_LIST(re2d_surface_entry) surfaces;
    re2d_sky_entry sky;
    RE2D_LIST(re2d_decal_entry) decals;
    RE2D_LIST(re2d_sprite_entry) sprites;
    RE2D_LIST(re2d_lamp) lamps;
    re2d_baked_light_entry baked_light;
    re2d_named_cameras cameras; /* "camera" is the one with no name, and comes first */
    int32_t size[2];            /* 0 unless given */
    re2d_view view;
    int32_t storey;
    const cJSON *queries; /* or NULL; see formats/scene/queries.h */
} re2d_scene_description;

/* By its name or its cells. A map may have keys of the game's own, a scene's among them. */
bool re2d_is_surely_world(const re2d_json *json);
/* Whether a document names a world or a landscape to draw, rather than being one. */
bool re2d_is_scene(const re2d_json *json);
/* Checks one document's version and keys, and gives the paths that it includes. */
re2d_texts re2d_read_scene_includes(re2d_pool *pool, const re2d_json *json);
re2d_file_name re2d_read_scene_world(const re2d_scene_parts *parts);
re2d_runtime re2d_read_scene_runtime(const re2d_scene_parts *parts);
/* Faults go to the documents' diagnostics; what was sound is described all the same. */
re2d_scene_description re2d_read_scene(re2d_pool *pool, const re2d_scene_parts *parts,
                                       re2d_runtime runtime);

#endif
