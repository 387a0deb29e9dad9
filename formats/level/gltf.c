/* A glTF's cameras, its document, and the file around them. */
#include "formats/level/gltf_parts.h"

enum {
    ARRAY_BUFFER = 34962,
    FILE_HEADER_BYTES = 12,
    CHUNK_HEADER_BYTES = 8
};

static void pad(re2d_buffer *buffer, char filler)
{
    while (buffer->size % 4)
        re2d_put(buffer, &filler, 1);
}

int32_t re2d_gltf_add_view(re2d_gltf_builder *b, re2d_bytes bytes, bool vertices)
{
    re2d_writer *w = &b->views.w;
    const int32_t index = re2d_gltf_begin(&b->views);
    re2d_write_int(w, "buffer", 0);
    re2d_write_int(w, "byteOffset", (int64_t)b->binary.size);
    re2d_write_int(w, "byteLength", (int64_t)bytes.size);
    if (vertices)
        re2d_write_int(w, "target", ARRAY_BUFFER);
    re2d_end_object(w);
    re2d_put(&b->binary, bytes.at, bytes.size);
    pad(&b->binary, 0);
    return index;
}

static void write_projection(re2d_writer *w, const re2d_lens *lens, float aspect)
{
    const char *type = lens->orthographic ? "orthographic" : "perspective";
    const double half_height = lens->height / 2.0 / lens->scale;
    re2d_write_text(w, "type", type);
    re2d_begin_object(w, type);
    if (lens->orthographic) {
        re2d_write_float(w, "xmag", (float)(half_height * aspect * RE2D_GLTF_METRES));
        re2d_write_float(w, "ymag", (float)(half_height * RE2D_GLTF_METRES));
    } else {
        re2d_write_float(w, "aspectRatio", aspect);
        re2d_write_float(w, "yfov", (float)(re2d_atan2_deg(half_height, 1) * RE2D_PI / 90));
    }
    const double farthest = RE2D_MAX(RE2D_FAR_PLANE, 2 * lens->near_plane);
    re2d_write_float(w, "znear", (float)(lens->near_plane * RE2D_GLTF_METRES));
    re2d_write_float(w, "zfar", (float)(farthest * RE2D_GLTF_METRES));
    re2d_end_object(w);
}

/* A glTF camera looks along its -Z. */
static void add_camera(re2d_gltf_builder *b, const re2d_named_camera *named)
{
    const re2d_lens lens = re2d_lens_of(&named->camera, 2, 2);
    const char *name = named->name ? named->name : "camera";
    const re2d_vec columns[] = {lens.right, lens.up, re2d_scale(lens.forward, -1),
                                re2d_scale(lens.eye, RE2D_GLTF_METRES)};
    re2d_writer *w = &b->nodes.w;
    re2d_gltf_begin(&b->nodes);
    re2d_write_text(w, "name", name);
    re2d_write_int(w, "camera", re2d_gltf_begin(&b->cameras));
    re2d_begin_array(w, "matrix");
    for (int32_t i = 0; i < 4; i++) {
        const re2d_vec column = re2d_gltf_axes(columns[i]);
        const double values[] = {column.x, column.y, column.h, i == 3};
        for (int32_t row = 0; row < 4; row++)
            re2d_write_float(w, NULL, (float)values[row]);
    }
    re2d_end_array(w);
    re2d_end_object(w);
    re2d_write_text(&b->cameras.w, "name", name);
    write_projection(&b->cameras.w, &lens, b->source->aspect);
    re2d_end_object(&b->cameras.w);
}

typedef struct {
    const char *key;
    re2d_gltf_array *array;
} member;

/* The format allows no empty array. */
static void write_document(re2d_writer *w, re2d_gltf_builder *b, const member *members,
                           int32_t count)
{
    re2d_begin_object(w, NULL);
    re2d_write_raw(w, "asset", "{\"version\":\"2.0\",\"generator\":\"re2dbake\"}");
    if (b->materials.count && (b->source->level || b->strong_glow))
        re2d_write_raw(w, "extensionsUsed",
                       b->source->level ? "[\"KHR_materials_unlit\"]"
                                        : "[\"KHR_materials_emissive_strength\"]");
    re2d_write_int(w, "scene", 0);
    re2d_begin_array(w, "scenes");
    re2d_begin_object(w, NULL);
    if (b->nodes.count) {
        re2d_begin_array(w, "nodes");
        for (int32_t i = 0; i < b->nodes.count; i++)
            re2d_write_int(w, NULL, i);
        re2d_end_array(w);
    }
    re2d_end_object(w);
    re2d_end_array(w);
    for (int32_t i = 0; i < count; i++) {
        re2d_end_array(&members[i].array->w);
        if (members[i].array->count)
            re2d_write_raw(w, members[i].key, re2d_buffer_text(&members[i].array->w.out));
    }
    /* No mipmaps, as in the engine: they would mix a page's faces. */
    if (b->textures.count)
        re2d_write_raw(w, "samplers",
                       "[{\"magFilter\":9728,\"minFilter\":9728},"
                       "{\"magFilter\":9729,\"minFilter\":9729}]");
    if (b->binary.size)
        re2d_write_raw(w, "buffers",
                       re2d_format(&b->pool, "[{\"byteLength\":%zu}]", b->binary.size));
    re2d_end_object(w);
    pad(&w->out, ' ');
}

static re2d_bytes wrap(re2d_pool *pool, re2d_bytes document, re2d_bytes binary)
{
    const uint64_t size = (uint64_t)FILE_HEADER_BYTES + CHUNK_HEADER_BYTES + document.size +
                          (binary.size ? CHUNK_HEADER_BYTES + binary.size : 0);
    re2d_buffer out = {.pool = pool};
    if (size > UINT32_MAX)
        return (re2d_bytes){0};
    re2d_put_text(&out, "glTF");
    re2d_put_u32(&out, 2);
    re2d_put_u32(&out, (uint32_t)size);
    re2d_put_u32(&out, (uint32_t)document.size);
    re2d_put_text(&out, "JSON");
    re2d_put(&out, document.at, document.size);
    if (binary.size) {
        re2d_put_u32(&out, (uint32_t)binary.size);
        re2d_put(&out, "BIN", 4);
        re2d_put(&out, binary.at, binary.size);
    }
    return re2d_buffer_bytes(&out);
}

re2d_gltf re2d_encode_gltf(re2d_pool *pool, const re2d_gltf_source *source)
{
    re2d_gltf_builder b = {.source = source};
    const member members[] = {{"nodes", &b.nodes},       {"meshes", &b.meshes},
                              {"cameras", &b.cameras},   {"accessors", &b.accessors},
                              {"bufferViews", &b.views}, {"materials", &b.materials},
                              {"textures", &b.textures}, {"images", &b.images}};
    b.binary.pool = &b.pool;
    for (int32_t i = 0; i < RE2D_COUNT(members); i++) {
        members[i].array->w.out.pool = &b.pool;
        re2d_begin_array(&members[i].array->w, NULL);
    }
    re2d_gltf_add_faces(&b);
    RE2D_EACH (camera, source->cameras)
        add_camera(&b, camera);
    re2d_writer document = {.out.pool = &b.pool};
    write_document(&document, &b, members, RE2D_COUNT(members));
    const re2d_gltf result = {
        wrap(pool, re2d_buffer_bytes(&document.out), re2d_buffer_bytes(&b.binary)), b.meshes.count,
        b.materials.count, b.images.count};
    re2d_pool_free(&b.pool);
    return result;
}
