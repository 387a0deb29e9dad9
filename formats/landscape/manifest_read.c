/* Reading and checking the JSON files of a landscape folder. */
#include "base/text.h"
#include "formats/landscape/manifest.h"
#include "landscape/codes.h"

#include <stdlib.h>

const char *re2d_folder_kind_name(re2d_folder_kind kind)
{
    static const char *const names[] = {"landscape", "published landscape", "state"};
    return names[kind];
}

static uint32_t crc_in(const cJSON *object, const char *key)
{
    const char *text = re2d_json_text(object, key);
    return text ? (uint32_t)strtoul(text, NULL, 16) : 0;
}

/* A size that no file can have becomes 0, which fits none either. */
static re2d_land_listing read_listing(const cJSON *listing)
{
    const double size = cJSON_GetNumberValue(re2d_json_get(listing, "size"));
    const bool is_size = size >= 0 && size <= UINT32_MAX && size == floor(size);
    return (re2d_land_listing){is_size ? (size_t)size : 0, crc_in(listing, "crc32")};
}

static re2d_land_manifest read_contents(const cJSON *root, bool is_state)
{
    if (is_state)
        return (re2d_land_manifest){.kind = RE2D_FOLDER_STATE,
                                    .template_crc = crc_in(root, "templateCrc32")};
    const cJSON *files = re2d_json_get(root, "files");
    const bool has_server = re2d_json_get(files, re2d_land_file_name(RE2D_FILE_SERVER)) != NULL;
    re2d_land_manifest manifest = {.kind = has_server ? RE2D_FOLDER_BAKE : RE2D_FOLDER_PUBLISHED};
    for (re2d_land_file file = 0; file < RE2D_LAND_FILES; file++)
        manifest.files[file] = read_listing(re2d_json_get(files, re2d_land_file_name(file)));
    manifest.template_crc = manifest.files[RE2D_FILE_SERVER].crc;
    return manifest;
}

bool re2d_read_land_manifest(re2d_object root, bool is_state, re2d_land_manifest *manifest,
                             re2d_land *land)
{
    re2d_diags *diags = root.diags;
    const int32_t errors = diags->errors;
    int32_t size[2] = {0};
    *manifest = read_contents(root.node, is_state);
    if (!re2d_check_version(root, true) || !re2d_require(root, "size") ||
        !re2d_require(root, "settings") ||
        !re2d_require(root, is_state ? "templateCrc32" : "files"))
        return false;
    re2d_get_size(root, "size", RE2D_BETWEEN(4, RE2D_MAX_LAND_SIZE), size);
    land->lattice = re2dl_lattice_of(
        size[0], size[1], re2d_get_int(root, "chunk", RE2D_BETWEEN(2, 4096), RE2D_REQUIRED));
    land->settings = re2d_recipe_default().settings;
    const re2d_object settings = re2d_get_object(root, "settings");
    re2d_read_land_settings(settings, &land->settings);
    land->settings.max_climb = re2d_get_int(settings, "maxClimb", RE2D_BETWEEN(1, 255), 0);
    land->settings.marks_ocean = re2d_get_bool(settings, "ocean", false);
    manifest->revision =
        (uint32_t)re2d_get_number(root, "revision", RE2D_BETWEEN(0, UINT32_MAX), 0);
    manifest->textures = re2d_get_text(settings, "textures", NULL);
    const cJSON *catalogue = re2d_get_array(root, "decorators", 255);
    RE2D_JSON_EACH (kind, catalogue)
        re2d_read_decorator_kind(re2d_as_object(kind, diags), &land->settings);
    return diags->errors == errors &&
           re2d_check_land_size(&land->lattice, land->settings.border, RE2D_MAX_LAND_SIZE,
                                RE2D_AT(root.node, "size"), diags);
}

void re2d_read_land_objects(re2d_object root, re2d_land *land)
{
    const cJSON *objects = re2d_get_array(root, "objects", INT32_MAX);
    RE2D_JSON_EACH (item, objects) {
        const re2d_object object = re2d_as_object(item, root.diags);
        const char *name = re2d_text(&land->pool, re2d_get_text(object, "name", ""));
        int32_t at[2] = {0};
        re2d_get_size(object, "at", RE2D_REAL, at);
        RE2D_PUSH(&land->pool, land->objects,
                  (re2d_land_object){.name = name,
                                     .x = at[0],
                                     .y = at[1],
                                     .is_spawn = re2d_is_spawn(item),
                                     .is_port = re2d_is_port(item)});
    }
}

void re2d_check_land_objects(re2d_object root, const re2d_land *land)
{
    const cJSON *objects = re2d_get_array(root, "objects", INT32_MAX);
    RE2D_JSON_EACH (item, objects) {
        int32_t at[2] = {0};
        re2d_get_size(re2d_as_object(item, root.diags), "at", RE2D_REAL, at);
        if (!re2d_is_passable(land, re2d_live_index(&land->lattice, at[0], at[1])))
            re2d_report(root.diags, RE2D_D_OBJECT_PLACE, RE2D_AT(item, "at"),
                        "vertex (%d, %d) is not passable live ground", at[0], at[1]);
    }
}

void re2d_check_manifest_counts(re2d_object root, const re2d_land *land)
{
    re2d_pool pool = {0};
    re2d_writer stated = {.out.pool = &pool};
    re2d_writer counted = {.out.pool = &pool};
    re2d_write_node(&stated, "counts", re2d_json_get(root.node, "counts"));
    re2d_write_land_counts(&counted, land);
    if (!re2d_same(re2d_buffer_text(&stated.out), re2d_buffer_text(&counted.out)))
        re2d_report(root.diags, RE2D_D_LAND_RULE, RE2D_AT(root.node, "counts"),
                    "these counts are not those of the records, which give %s",
                    re2d_buffer_text(&counted.out));
    re2d_pool_free(&pool);
}
