/* What the writers of a glTF's materials and of its geometry share. */
#ifndef RE2D_FORMATS_LEVEL_GLTF_PARTS_H
#define RE2D_FORMATS_LEVEL_GLTF_PARTS_H

#include "formats/json/writer.h"
#include "formats/level/gltf.h"

/* One of the document's arrays, written as its items turn up. */
typedef struct {
    re2d_writer w;
    int32_t count;
} re2d_gltf_array;

typedef struct {
    re2d_pool pool;
    const re2d_gltf_source *source;
    re2d_buffer binary;
    re2d_gltf_array nodes;
    re2d_gltf_array meshes;
    re2d_gltf_array cameras;
    re2d_gltf_array accessors;
    re2d_gltf_array views;
    re2d_gltf_array materials;
    re2d_gltf_array textures;
    re2d_gltf_array images;
    re2d_table material_places;
    re2d_table texture_places;
    re2d_table image_places;
    bool strong_glow; /* some material needs KHR_materials_emissive_strength */
} re2d_gltf_builder;

/* How a face looks. It is a table's key, so it has no padding. */
typedef struct {
    const re2d_material *material; /* or NULL */
    uint32_t color;                /* the surface's; with baked light, times its span's */
    uint32_t one_sided;
} re2d_gltf_finish;

/* Opens the array's next object, for the caller to fill and close. Returns its index. */
static inline int32_t re2d_gltf_begin(re2d_gltf_array *array)
{
    re2d_begin_object(&array->w, NULL);
    return array->count++;
}

/* Each returns an index. */
int32_t re2d_gltf_add_view(re2d_gltf_builder *b, re2d_bytes bytes, bool vertices);
int32_t re2d_gltf_material(re2d_gltf_builder *b, re2d_gltf_finish finish);
/* Nodes for the surfaces and decals. */
void re2d_gltf_add_faces(re2d_gltf_builder *b);

/* A point or direction in glTF's axes, not yet scaled. */
static inline re2d_vec re2d_gltf_axes(re2d_vec v)
{
    return (re2d_vec){v.x, v.h, v.y};
}

#define RE2D_GLTF_METRES (1.0 / 32)

#endif
