#include "cli/input.h"

#include "check/codes.h"
#include "formats/path.h"

static cli_input_kind kind_of_json(const re2d_json *json)
{
    const cJSON *root = json->root;
    if (re2d_json_text(root, "landscape"))
        return CLI_LAND_SCENE;
    if (re2d_is_scene(json) || re2d_json_get(root, "include"))
        return CLI_SCENE;
    if (re2d_is_recipe(json))
        return CLI_RECIPE;
    if (re2d_json_get(root, "chunk") &&
        (re2d_json_get(root, "files") || re2d_json_get(root, "templateCrc32")))
        return CLI_LAND_FOLDER;
    const bool lists = re2d_json_get(root, "worlds") || re2d_json_get(root, "landscapes") ||
                       re2d_json_get(root, "scenes") || re2d_json_get(root, "goldens");
    return lists && !re2d_json_get(root, "cells") ? CLI_PROJECT : CLI_WORLD;
}

/* Any JSON object would otherwise pass for an empty map. */
static bool has_world_members(cli_run *run, const re2d_json *json)
{
    RE2D_JSON_EACH (member, json->root)
        if (re2d_nearest_word(member->string,
                              RE2D_WORDS("cells", "walls", "brushes", "stairs", "slopes", "baked"),
                              6) >= 0)
            return true;
    if (re2d_ends_with(json->path, ".re2dmap"))
        return true;
    re2d_report(&run->diags, RE2D_D_FORMAT, RE2D_AT(json->root, NULL),
                "this is no map, scene, recipe or project");
    return re2d_hint(
        &run->diags,
        "a map has \"cells\", a scene a \"world\" or \"landscape\" path, a recipe a \"heightmap\"");
}

bool cli_open(cli_run *run, const char *path, cli_input *input)
{
    *input = (cli_input){.kind = CLI_LAND_FOLDER, .path = path};
    if (re2d_path_is_folder(path))
        return true;
    if (!re2d_file_read(&input->pool, path, &input->bytes, &run->diags))
        return false;
    input->kind = re2d_is_light_file(input->bytes) || re2d_ends_with(path, ".re2dlight")
                      ? CLI_LIGHT_TABLES
                      : CLI_HEIGHTMAP;
    const bool named_json = re2d_is_named_json(path);
    if (!re2d_looks_like_json(input->bytes) &&
        (!named_json || re2d_starts_with(input->bytes, "\x89PNG", 4)))
        return true;
    if (!re2d_json_parse(&input->json, path, input->bytes, &run->diags))
        return false;
    re2d_pool_free(&input->pool);
    input->bytes = (re2d_bytes){0};
    input->kind = kind_of_json(&input->json);
    return input->kind != CLI_WORLD || has_world_members(run, &input->json);
}

void cli_close(cli_input *input)
{
    re2d_json_free(&input->json);
    re2d_pool_free(&input->pool);
}

bool cli_wrong_kind(cli_run *run, const cli_input *input, const char *wanted)
{
    static const char *const names[] = {"a world",
                                        "a scene",
                                        "a landscape's scene",
                                        "a recipe",
                                        "not JSON",
                                        "a landscape folder",
                                        "a world's shadow tables",
                                        "a project"};
    re2d_set_file(&run->diags, input->path);
    re2d_report(&run->diags, RE2D_D_FORMAT, RE2D_NOWHERE, "this is %s", names[input->kind]);
    return re2d_hint(&run->diags, "%s takes %s", cli_commands[run->args.command].name, wanted);
}

re2d_world_options cli_world_options(const cli_run *run)
{
    const int32_t target = re2d_word_index(cli_value(&run->args, "target"), re2d_target_names);
    return (re2d_world_options){.target = target < 0 ? RE2D_TARGET_AUTO : (re2d_target)target};
}

bool cli_load_scene(cli_run *run, cli_input *input, re2d_scene_file **scene)
{
    const re2d_world_options options = cli_world_options(run);
    *scene = RE2D_NEW(&run->pool, re2d_scene_file, 1);
    if (input->kind != CLI_WORLD && input->kind != CLI_SCENE)
        return cli_wrong_kind(run, input, "a world or a scene here");
    return re2d_scene_from_json(*scene, &input->json, &options, &run->finder);
}

void cli_write_world(re2d_writer *w, const re2d_world_file *file)
{
    const re2d_world *world = &file->world;
    const re2d_named_int counts[] = {{"wireVersion", file->wire_version},
                                     {"walls", world->walls.count},
                                     {"spans", world->spans.count},
                                     {"cells", world->cells.count},
                                     {"portals", world->portals.count},
                                     {"openings", world->openings.count},
                                     {"surfaces", re2d_surface_count(world)},
                                     {"bspNodes", world->nodes.count},
                                     {"bspRoot", world->root},
                                     {"spanWallRefs", world->span_walls.entries.count},
                                     {"lights", re2d_lamp_count(world)}};
    re2d_write_checksum(w, "checksum", file->checksum);
    re2d_write_text(w, "target", re2d_target_names[file->target]);
    re2d_write_text(w, "targetReason", file->target_reason);
    re2d_write_named_ints(w, counts, RE2D_COUNT(counts));
}

void cli_warn_of_mirrors(cli_run *run, const re2d_world *world)
{
    for (int32_t i = 0; i < world->portals.count; i++) {
        const re2d_portal *portal = &world->portals.at[i];
        if (portal->flags & RE2D_PORTAL_MIRROR)
            re2d_report(&run->diags, RE2D_D_MIRROR, RE2D_AT(portal->label.origin, "mirror"),
                        "%s is a mirror, but re2dbake draws it as an ordinary opening",
                        re2d_describe(&run->pool, "portal", &portal->label, i));
    }
}
