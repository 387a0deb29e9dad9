/* Loads a landscape to draw, from a folder, a source or a scene. */
#include "cli/land_shot.h"

#include "cli/shot.h"
#include "formats/scene/land_scene.h"
#include "lib/path.h"

static bool load_land(cli_run *run, re2d_asset *input, cli_land_shot *shot)
{
    if (input->kind == RE2D_ASSET_LAND_FOLDER) {
        const bool ok =
            re2d_land_folder_open(&shot->folder, &run->files, input->path, &run->diags) &&
            re2d_land_folder_load_client(&shot->folder);
        shot->land = &shot->folder.land;
        shot->textures = shot->folder.textures;
        return ok;
    }
    if (input->kind != RE2D_ASSET_RECIPE && input->kind != RE2D_ASSET_HEIGHTMAP)
        return cli_wrong_kind(run, input, "a landscape folder, a recipe or a heightmap here");
    const bool ok = cli_bake_land_source(run, input, &shot->source);
    shot->land = &shot->source.land;
    shot->textures = shot->source.file.textures;
    return ok;
}

static bool load_land_scene(cli_run *run, const re2d_asset *input, cli_land_shot *shot)
{
    const re2d_land_scene scene = re2d_read_land_scene(&input->json);
    const char *path = re2d_path_beside(&run->pool, input->path, scene.landscape.name);
    shot->shot = scene.shot;
    const int32_t first = run->diags.list.count;
    const bool ok =
        !run->diags.errors &&
        cli_open(run, run->finder.find ? run->finder.find(run->finder.context, path) : path,
                 &shot->inner) &&
        load_land(run, &shot->inner, shot);
    if (!ok)
        re2d_blame(&run->diags, first, scene.landscape.where);
    if (scene.textures.name)
        shot->textures = re2d_path_beside(&run->pool, input->path, scene.textures.name);
    return ok;
}

bool cli_load_land_shot(cli_run *run, re2d_asset *input, cli_land_shot *shot)
{
    *shot = (cli_land_shot){.shot = {.centre = {NAN, NAN}, .zoom = NAN}};
    re2d_land_shot *s = &shot->shot;
    if (!(input->kind == RE2D_ASSET_LAND_SCENE ? load_land_scene(run, input, shot)
                                               : load_land(run, input, shot)))
        return false;
    if (run->args.command == CLI_CHECK)
        return true;
    if (cli_has(run, CLI_OPT_TEXTURES))
        shot->textures = cli_text(run, CLI_OPT_TEXTURES);
    s->view = (re2d_land_view)cli_choose_view(run, re2d_land_view_names, (int32_t)s->view);
    cli_choose_size(run, &s->width, &s->height);
    cli_numbers(run, CLI_OPT_CENTER, s->centre);
    s->zoom = cli_number(run, CLI_OPT_ZOOM, s->zoom);
    return !run->diags.errors;
}

void cli_land_shot_free(cli_land_shot *shot)
{
    re2d_land_folder_close(&shot->folder);
    cli_land_source_free(&shot->source);
    re2d_asset_close(&shot->inner);
}
