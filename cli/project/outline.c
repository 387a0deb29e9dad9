/* Reads a scene's outline from its documents, without its world or images. */
#include "cli/project/outline.h"

#include "formats/scene/description.h"
#include "lib/files.h"
#include "lib/path.h"

/* More than a scene may have, so that a loop ends. */
enum {
    MOST_DOCUMENTS = 128
};

typedef struct {
    re2d_pool *pool;
    cli_outline outline;
    int32_t documents;
} outliner;

static void read_members(outliner *o, const re2d_json *json)
{
    const char *landscape = re2d_json_text(json->root, "landscape");
    const char *subject = landscape ? landscape : re2d_json_text(json->root, "world");
    if (subject) {
        o->outline.subject = re2d_path_beside(o->pool, json->path, subject);
        o->outline.is_landscape = landscape != NULL;
    }
    const cJSON *light = cJSON_GetObjectItemCaseSensitive(json->root, "bakedLight");
    if (light)
        o->outline.has_baked_light = !cJSON_IsNull(light);
    const cJSON *cameras = re2d_json_get(json->root, "cameras");
    o->outline.has_camera |= re2d_json_get(json->root, "camera") != NULL;
    if (cameras)
        o->outline.cameras.count = 0;
    RE2D_JSON_EACH (camera, cameras)
        if (camera->string)
            RE2D_PUSH(o->pool, o->outline.cameras, re2d_text(o->pool, camera->string));
}

/* A document's members replace those of what it includes. */
static void read_document(outliner *o, const char *path)
{
    re2d_diags ignored = {0};
    re2d_json json = {0};
    const bool is_included = o->documents++ > 0;
    if (o->documents <= MOST_DOCUMENTS && re2d_files_json(NULL, path, &json, &ignored) &&
        (is_included || re2d_is_scene(&json))) {
        const re2d_texts includes = re2d_read_scene_includes(&ignored.pool, &json);
        RE2D_EACH (name, includes)
            read_document(o, re2d_path_beside(&ignored.pool, path, *name));
        read_members(o, &json);
    }
    re2d_json_free(&json);
    re2d_diags_free(&ignored);
}

cli_outline cli_outline_of(cli_outlines *outlines, const char *path)
{
    const int32_t known = re2d_table_get_text(&outlines->paths, path);
    if (known >= 0)
        return outlines->list.at[known];
    outliner o = {.pool = &outlines->pool};
    if (re2d_ends_with(path, ".json"))
        read_document(&o, path);
    re2d_table_put_text(o.pool, &outlines->paths, re2d_text(o.pool, path), outlines->list.count);
    RE2D_PUSH(o.pool, outlines->list, o.outline);
    return o.outline;
}
