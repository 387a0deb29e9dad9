/* `check`: every fault of an input of any kind. */
#include "check/check.h"
#include "cli/land_shot.h"
#include "cli/project/project.h"
#include "cli/shot.h"
#include "formats/image/png.h"
#include "lib/output.h"
#include "lib/path.h"
#include "light/lamps.h"
#include "render/plan.h"
#include "world/codes.h"

static const uint8_t *traits_of(re2d_pool *pool, const re2d_scene *scene)
{
    uint8_t *traits = RE2D_NEW(pool, uint8_t, re2d_surface_count(scene->world));
    for (int32_t i = 0; i < re2d_surface_count(scene->world); i++) {
        const re2d_surface_style *style = &scene->styles[i];
        traits[i] = (uint8_t)((style->sky ? RE2D_IS_SKY : 0) |
                              (style->material && style->material->blend != RE2D_BLEND_OPAQUE
                                   ? RE2D_IS_SEE_THROUGH
                                   : 0));
    }
    return traits;
}

static void draw_leaks(cli_run *run, const re2d_checker *checker, const char *path)
{
    re2d_plan_mark *marks = RE2D_NEW(&run->pool, re2d_plan_mark, checker->leaks.count);
    for (int32_t i = 0; i < checker->leaks.count; i++) {
        const re2d_leak *leak = &checker->leaks.at[i];
        re2d_edge_ends(leak->edge, marks[i].from, marks[i].to);
        marks[i].text = re2d_format(&run->pool, "%s %g..%g", leak->meets_cell ? "unjoined" : "leak",
                                    leak->heights.low, leak->heights.high);
    }
    const re2d_picture picture =
        re2d_plan_picture(&run->pool, &(re2d_plan){checker->world, 1600, 1200, .marks = marks,
                                                   .mark_count = checker->leaks.count});
    if (re2d_save_picture(&run->files, path, &picture, false, &run->diags))
        re2d_write_text(&run->results, "picture", path);
}

static void report_limits(cli_run *run, const re2d_world *world)
{
    re2d_table_use uses[RE2D_LIMITED_TABLES];
    re2d_buffer line = {.pool = &run->pool};
    re2d_measure_tables(world, uses);
    re2d_begin_object(&run->results, "limits");
    for (int32_t i = 0; i < RE2D_LIMITED_TABLES; i++) {
        re2d_begin_object(&run->results, uses[i].name);
        re2d_write_int(&run->results, "used", uses[i].used);
        re2d_write_int(&run->results, "limit", uses[i].limit);
        re2d_end_object(&run->results);
        re2d_put_format(&line, "%s%s %d/%d", i ? ", " : "", uses[i].name, uses[i].used,
                        uses[i].limit);
    }
    re2d_end_object(&run->results);
    cli_say(run, "%s", re2d_buffer_text(&line));
}

/* Readers make do without the tables, but a bake whose two files disagree must not be shipped. */
static void check_bake(cli_run *run, const re2d_world_file *file)
{
    RE2D_EACH (diag, run->diags.list)
        if (diag->code == RE2D_D_TABLES_STALE || diag->code == RE2D_D_TABLES_CORRUPT)
            re2d_set_severity(&run->diags, diag, RE2D_ERROR);
    if (!file->json.leniency)
        return;
    re2d_report(&run->diags, RE2D_D_JSON_LENIENT, RE2D_NOWHERE,
                "the file has %s, so the engine will not load it", file->json.leniency);
    re2d_hint(&run->diags, "bake it again, and do not open a bake in an editor");
}

static void check_world(cli_run *run, re2d_asset *input)
{
    re2d_scene_file *scene = NULL;
    if (cli_load_scene(run, input, &scene) &&
        (scene->world.baked ||
         re2d_world_encode(&scene->world, &(re2d_writer){.out.pool = &run->pool}))) {
        const re2d_world *world = scene->scene.world;
        re2d_checker checker = {world, traits_of(&run->pool, &scene->scene), .diags = &run->diags};
        run->diags.file = scene->world.json.path;
        if (scene->world.baked)
            check_bake(run, &scene->world);
        re2d_check_leaks(&checker);
        re2d_check_layout(&checker);
        re2d_check_lamps(world, &run->diags);
        cli_warn_of_mirrors(run, world);
        RE2D_EACH (camera, scene->cameras)
            cli_check_camera(run, world, camera);
        cli_write_world(&run->results, &scene->world);
        report_limits(run, world);
        if (cli_has(run, CLI_OPT_PICTURE))
            draw_leaks(run, &checker, cli_text(run, CLI_OPT_PICTURE));
        re2d_pool_free(&checker.pool);
    }
    re2d_scene_file_free(scene);
}

static void check_tables(cli_run *run, const re2d_asset *input)
{
    re2d_light_header header;
    const char *problem = re2d_light_read_header(input->bytes, &header);
    const char *path = re2d_path_with_extension(&run->pool, input->path, ".re2dworld");
    re2d_asset world = {0};
    if (problem)
        re2d_report(&run->diags, RE2D_D_TABLES_CORRUPT, RE2D_NOWHERE, "%s", problem);
    else if (cli_open(run, path, &world))
        check_world(run, &world);
    re2d_asset_close(&world);
}

static void check_landscape(cli_run *run, re2d_asset *input)
{
    if (input->kind == RE2D_ASSET_LAND_FOLDER) {
        re2d_land_folder folder;
        if (re2d_land_folder_open(&folder, &run->files, input->path, &run->diags) &&
            re2d_land_folder_check(&folder))
            re2d_write_land_counts(&run->results, &folder.land);
        re2d_land_folder_close(&folder);
    } else if (input->kind == RE2D_ASSET_LAND_SCENE) {
        cli_land_shot shot;
        cli_load_land_shot(run, input, &shot);
        cli_land_shot_free(&shot);
    } else {
        cli_land_source source;
        if (cli_bake_land_source(run, input, &source))
            cli_report_land(run, &source);
        cli_land_source_free(&source);
    }
}

void cli_check(cli_run *run)
{
    re2d_asset input;
    if (cli_open_operand(run, &input)) {
        if (input.kind == RE2D_ASSET_WORLD || input.kind == RE2D_ASSET_SCENE)
            check_world(run, &input);
        else if (input.kind == RE2D_ASSET_LIGHT_TABLES)
            check_tables(run, &input);
        else if (input.kind == RE2D_ASSET_PROJECT)
            cli_check_project(run, input.path);
        else
            check_landscape(run, &input);
    }
    re2d_asset_close(&input);
    cli_say(run, "%s: %d errors, %d warnings", input.path, run->diags.errors,
            re2d_diags_count(&run->diags, RE2D_WARNING));
}
