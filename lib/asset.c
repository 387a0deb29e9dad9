/* Tells an input's kind from its name and, for JSON, from its members. */
#include "lib/asset.h"

#include "base/text.h"
#include "formats/heightmap/heightmap_kind.h"
#include "formats/image/png.h"
#include "formats/landscape/recipe_file.h"
#include "formats/scene/description.h"
#include "formats/world/light_file.h"
#include "lib/landscape/picture_file.h"
#include "lib/level/folder.h"
#include "lib/path.h"

static re2d_asset_kind kind_of_json(const re2d_json *json)
{
    const cJSON *root = json->root;
    if (re2d_is_surely_world(json))
        return RE2D_ASSET_WORLD;
    if (re2d_is_scene(json))
        return re2d_json_text(root, "landscape") ? RE2D_ASSET_LAND_SCENE : RE2D_ASSET_SCENE;
    if (re2d_is_recipe(json))
        return RE2D_ASSET_RECIPE;
    if (re2d_json_get(root, "chunk") &&
        (re2d_json_get(root, "files") || re2d_json_get(root, "templateCrc32")))
        return RE2D_ASSET_LAND_FOLDER;
    const bool lists = re2d_json_get(root, "worlds") || re2d_json_get(root, "landscapes") ||
                       re2d_json_get(root, "scenes") || re2d_json_get(root, "goldens") ||
                       re2d_json_get(root, "levels");
    return lists ? RE2D_ASSET_PROJECT : RE2D_ASSET_WORLD;
}

/* Any JSON object would otherwise pass for an empty map. */
static bool has_world_members(const re2d_json *json)
{
    RE2D_JSON_EACH (member, json->root)
        if (re2d_nearest_word(member->string,
                              RE2D_WORDS("cells", "rooms", "groups", "walls", "brushes", "stairs",
                                         "slopes", "baked"),
                              8) >= 0)
            return true;
    if (re2d_ends_with(json->path, ".re2dmap"))
        return true;
    re2d_report(json->diags, RE2D_D_FORMAT, RE2D_AT(json->root, NULL),
                "this is no map, scene, recipe or project");
    return re2d_hint(json->diags, "a map has \"rooms\" or \"cells\", a scene a \"world\" or "
                                  "\"landscape\" path, a recipe a \"heightmap\"");
}

/* For a file whose name says nothing. One that opens an object's first key and then goes wrong is
   still JSON, so that its fault is reported and it is never baked as heights. */
static bool parses_as_json(const re2d_asset *input)
{
    re2d_diags faults = {0};
    re2d_json json;
    bool is_json = re2d_json_parse(&json, input->path, input->bytes, &faults);
    if (!is_json && json.text) {
        const char *first = json.text + strspn(json.text, " \t\r\n");
        is_json = *first == '{' && first[1 + strspn(first + 1, " \t\r\n")] == '"';
    }
    re2d_json_free(&json);
    re2d_diags_free(&faults);
    return is_json;
}

static bool holds_json(const re2d_asset *input, bool is_raw)
{
    if (re2d_is_png(input->bytes))
        return false;
    if (re2d_is_named_json(input->path))
        return true;
    return !is_raw && !re2d_is_named_heightmap(input->path) && parses_as_json(input);
}

static bool open_level(re2d_asset *input, re2d_files *files, re2d_diags *diags)
{
    input->kind = RE2D_ASSET_SCENE;
    input->level_folder = input->path;
    return re2d_files_json(files, re2d_path_join(&input->pool, input->path, RE2D_LEVEL_SCENE),
                           &input->json, diags);
}

bool re2d_asset_open(re2d_asset *input, const char *path, bool is_raw, re2d_files *files,
                     re2d_diags *diags)
{
    *input = (re2d_asset){.kind = RE2D_ASSET_LAND_FOLDER, .path = path};
    if (re2d_files_is_folder(files, path))
        return !re2d_is_level_folder(path) || open_level(input, files, diags);
    input->kind = RE2D_ASSET_HEIGHTMAP;
    if (re2d_is_tile_pattern(path) && !re2d_files_note(files, path))
        return true;
    if (!re2d_files_read(files, &input->pool, path, &input->bytes, diags))
        return false;
    const bool is_tables = re2d_is_light_file(input->bytes) || re2d_ends_with(path, ".re2dlight");
    input->kind = is_tables ? RE2D_ASSET_LIGHT_TABLES : RE2D_ASSET_HEIGHTMAP;
    if (!holds_json(input, is_raw))
        return true;
    if (!re2d_json_parse(&input->json, path, input->bytes, diags))
        return false;
    re2d_pool_free(&input->pool);
    input->bytes = (re2d_bytes){0};
    input->kind = kind_of_json(&input->json);
    return input->kind != RE2D_ASSET_WORLD || has_world_members(&input->json);
}

void re2d_asset_close(re2d_asset *input)
{
    re2d_json_free(&input->json);
    re2d_pool_free(&input->pool);
}

const char *re2d_asset_name(re2d_asset_kind kind)
{
    static const char *const names[] = {[RE2D_ASSET_WORLD] = "a world",
                                        [RE2D_ASSET_SCENE] = "a scene",
                                        [RE2D_ASSET_LAND_SCENE] = "a landscape's scene",
                                        [RE2D_ASSET_RECIPE] = "a recipe",
                                        [RE2D_ASSET_HEIGHTMAP] = "a heightmap or a picture",
                                        [RE2D_ASSET_LAND_FOLDER] = "a landscape folder",
                                        [RE2D_ASSET_LIGHT_TABLES] = "a world's shadow tables",
                                        [RE2D_ASSET_PROJECT] = "a project"};
    return names[kind];
}

bool re2d_asset_is_landscape(const re2d_asset *input)
{
    return input->kind == RE2D_ASSET_LAND_FOLDER || input->kind == RE2D_ASSET_LAND_SCENE ||
           input->kind == RE2D_ASSET_RECIPE || input->kind == RE2D_ASSET_HEIGHTMAP;
}
