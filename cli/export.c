/* `export`: a world or a scene for other tools. */
#include "cli/level.h"
#include "formats/level/gltf.h"
#include "formats/world/map_write.h"
#include "lib/output.h"

static void save_gltf(cli_run *run, const re2d_lit_scene *lit, const char *path)
{
    const re2d_scene_file *file = lit->file;
    const re2d_gltf gltf = re2d_encode_gltf(
        &run->pool,
        &(re2d_gltf_source){.scene = lit->shown,
                            .level = file->has_baked_light ? &lit->level : NULL,
                            .cameras = file->cameras,
                            .aspect = file->size[0] ? (float)file->size[0] / (float)file->size[1]
                                                    : 16.0F / 9});
    if (!gltf.bytes.size)
        re2d_report(&run->diags, RE2D_D_LIMIT, RE2D_NOWHERE, "a .glb file can hold 4 GiB at most");
    if (!cli_may_write(run) || !re2d_save(&run->files, path, gltf.bytes, &run->diags))
        return;
    const re2d_named_int counts[] = {{"meshes", gltf.faces},
                                     {"materials", gltf.materials},
                                     {"images", gltf.images},
                                     {"cameras", file->cameras.count}};
    cli_wrote(run, path);
    re2d_write_text(&run->results, "output", path);
    re2d_write_named_ints(&run->results, counts, RE2D_COUNT(counts));
    cli_say(run, "%s: %d meshes, %d materials, %d cameras", path, gltf.faces, gltf.materials,
            file->cameras.count);
    cli_report_baked_light(run, lit);
}

static void export_gltf(cli_run *run, re2d_asset *input, const char *path)
{
    re2d_scene_file *scene = NULL;
    if (input->level_folder) {
        re2d_report(&run->diags, RE2D_D_FORMAT, RE2D_NOWHERE,
                    "a level's pages need the engine's span light, which glTF lacks");
        re2d_hint(&run->diags, "export the scene that the level was baked from");
    } else if (cli_load_scene(run, input, &scene)) {
        re2d_lit_scene *lit = cli_lit_scene(run, scene);
        lit->options.self_lit = true;
        if (re2d_shown_scene(lit))
            save_gltf(run, lit, path);
        re2d_lit_scene_free(lit);
    }
    if (scene)
        re2d_scene_file_free(scene);
}

static void save_map(cli_run *run, re2d_world_file *file, const char *path)
{
    const re2d_world *world = &file->world;
    const re2d_bytes text =
        re2d_encode_plain_map(&run->pool, world, &file->map, file->target, &run->diags);
    re2d_json_locate(&file->json);
    if (!cli_may_write(run) || !re2d_save(&run->files, path, text, &run->diags))
        return;
    const re2d_named_int counts[] = {{"cells", world->cells.count},
                                     {"walls", world->walls.count - world->openings.count},
                                     {"portals", world->portals.count}};
    cli_wrote(run, path);
    re2d_write_text(&run->results, "output", path);
    re2d_write_named_ints(&run->results, counts, RE2D_COUNT(counts));
    cli_say(run, "%s: %d cells, %d walls, %d portals", path, world->cells.count,
            world->walls.count - world->openings.count, world->portals.count);
}

static void export_map(cli_run *run, re2d_asset *input, const char *path)
{
    if (input->kind != RE2D_ASSET_WORLD || re2d_is_bake(&input->json)) {
        cli_wrong_kind(run, input, "the source of a map");
        return;
    }
    const re2d_world_options options = cli_world_options(run);
    re2d_world_file *file = RE2D_NEW(&run->pool, re2d_world_file, 1);
    if (re2d_world_from_json(file, &input->json, &options))
        save_map(run, file, path);
    re2d_world_file_free(file);
}

void cli_export(cli_run *run)
{
    const char *path = cli_text(run, CLI_OPT_OUTPUT);
    re2d_asset input = {0};
    const bool as_map = path && re2d_ends_with(path, ".re2dmap");
    if (!as_map && (!path || !re2d_ends_with(path, ".glb")))
        cli_usage(run, "export needs -o FILE.glb or -o FILE.re2dmap");
    else if (cli_open_operand(run, &input))
        (as_map ? export_map : export_gltf)(run, &input, path);
    re2d_asset_close(&input);
}
