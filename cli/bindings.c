/* `bindings`: a scene's materials, sky and decals by the indices of its bake. */
#include "cli/input.h"
#include "cli/project/sources.h"
#include "level/codes.h"
#include "lib/output.h"

static void warn_of_baked_light(cli_run *run, const re2d_scene_file *scene)
{
    re2d_report(&run->diags, RE2D_D_NOT_IN_GAME, scene->baked_light.at,
                "bindings alone cannot hold baked light");
    re2d_hint(&run->diags, "\"re2dbake bake SCENE\" writes a level folder that does");
    RE2D_EACH (part, scene->parts)
        re2d_json_locate(*part);
}

static void write_bindings(cli_run *run, re2d_scene_file *scene, const char *path)
{
    re2d_writer w = {.out.pool = &run->pool};
    if (!scene->world.baked && !re2d_world_encode(&scene->world, &w))
        return;
    if (scene->has_baked_light)
        warn_of_baked_light(run, scene);
    w.out.size = 0;
    re2d_write_bindings(&w, scene, path);
    if (!cli_may_write(run) || !re2d_save(&run->files, path, re2d_writer_pretty(&w), &run->diags))
        return;
    cli_wrote(run, path);
    re2d_write_text(&run->results, "output", path);
    re2d_write_checksum(&run->results, "checksum", scene->world.checksum);
    cli_say(run, "%s: %d materials, %d decals", path, scene->material_entries.count,
            scene->decal_entries.count);
}

void cli_bindings(cli_run *run)
{
    const char *path = cli_text(run, CLI_OPT_OUTPUT);
    re2d_asset input = {0};
    re2d_scene_file *scene = NULL;
    cli_adopt_project_engine(run, run->args.operands.at[0]);
    if (!path)
        cli_usage(run, "bindings needs -o FILE");
    else if (cli_open_operand(run, &input) && cli_load_scene(run, &input, &scene))
        write_bindings(run, scene, path);
    if (scene)
        re2d_scene_file_free(scene);
    re2d_asset_close(&input);
}
