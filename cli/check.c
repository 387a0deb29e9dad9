/* `check`: every fault of an input of any kind. */
#include "check/check.h"
#include "cli/land_shot.h"
#include "cli/level.h"
#include "cli/project/sources.h"
#include "cli/shot.h"
#include "formats/image/png.h"
#include "formats/scene/costs.h"
#include "lib/output.h"
#include "lib/path.h"
#include "render/plan.h"
#include "scene/edit.h"
#include "world/codes.h"

static void draw_findings(cli_run *run, const re2d_world *world, const re2d_findings *findings)
{
    re2d_plan_mark *marks = RE2D_NEW(&run->pool, re2d_plan_mark, findings->marks.count);
    for (int32_t i = 0; i < findings->marks.count; i++) {
        const re2d_check_mark *m = &findings->marks.at[i];
        marks[i] = (re2d_plan_mark){{m->from[0], m->from[1]}, {m->to[0], m->to[1]}, m->text};
    }
    re2d_plan_patch *patches = RE2D_NEW(&run->pool, re2d_plan_patch, findings->walkable.count);
    for (int32_t i = 0; i < findings->walkable.count; i++) {
        const re2d_walkable *w = &findings->walkable.at[i];
        patches[i] = (re2d_plan_patch){&w->outline, w->span, w->is_trap};
    }
    const re2d_plan plan = {.world = world,
                            .width = 1600,
                            .height = 1200,
                            .storey = cli_storey(run, world, 0),
                            .marks = marks,
                            .mark_count = findings->marks.count,
                            .patches = patches,
                            .patch_count = findings->walkable.count};
    if (run->diags.errors && cli_has(run, CLI_OPT_STOREY))
        return;
    const char *path = cli_text(run, CLI_OPT_PICTURE);
    const re2d_picture picture = re2d_plan_picture(&run->pool, &plan);
    if (re2d_save_picture(&run->files, path, &picture, false, &run->diags))
        re2d_write_text(&run->results, "picture", path);
}

static void report_walk(cli_run *run, const re2d_world *world, const re2d_findings *findings)
{
    re2d_begin_object(&run->results, "player");
    re2d_write_float(&run->results, "radius", findings->player.radius);
    re2d_write_float(&run->results, "height", findings->player.height);
    re2d_write_float(&run->results, "step", findings->player.step);
    re2d_begin_array(&run->results, "reachedSpans");
    int32_t count = 0;
    for (int32_t i = 0; i < findings->walkable.count; i++) {
        const int32_t span = findings->walkable.at[i].span;
        if (i > 0 && span == findings->walkable.at[i - 1].span)
            continue;
        re2d_write_int(&run->results, NULL, span);
        count++;
    }
    re2d_end_array(&run->results);
    re2d_end_object(&run->results);
    cli_say(run, "the player reaches %d of %d spans", count, world->spans.count);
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

static void report_costs(cli_run *run, const re2d_scene *scene)
{
    const re2d_cost_survey survey = re2d_survey_costs(scene);
    const re2d_camera *worst = &survey.costliest;
    re2d_write_cost_survey(&run->results, "cost", &survey);
    if (survey.views)
        cli_say(run, "about %d draw calls a view, and up to %d with --camera %g,%g,%g,%g,0",
                survey.median_draw_calls, survey.most.draw_calls, worst->at[0], worst->at[1],
                worst->at[2], worst->yaw_deg);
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

static bool is_silenced(void *json, const void *origin, re2d_code code)
{
    return re2d_json_ignores(json, origin, code);
}

static bool read_player(cli_run *run, re2d_player *player)
{
    double sizes[3];
    if (!cli_numbers(run, CLI_OPT_PLAYER, sizes))
        return !run->diags.errors;
    *player = (re2d_player){(float)sizes[0], (float)sizes[1], (float)sizes[2], NULL};
    return (player->radius >= RE2D_LEAST_PLAYER_RADIUS && player->step < player->height) ||
           cli_usage(run, "--player needs a radius of at least %g, and a step below the height",
                     RE2D_LEAST_PLAYER_RADIUS);
}

/* The engine's budgets and shadows are no concern of theirs, and the bake checks where they are. */
static void drop_baked_lamps(re2d_scene_file *scene)
{
    for (int32_t slot = 0; slot < re2d_slot_count(scene->scene.world); slot++)
        if (scene->baked_light.baked[slot])
            re2d_scene_remove_lamp(&scene->scene, slot);
    re2d_scene_settle(&scene->scene);
}

static void check_scene(cli_run *run, re2d_scene_file *scene)
{
    const re2d_world *world = scene->scene.world;
    re2d_json *json = &scene->world.json;
    re2d_check_options options = {
        .heed_advice = cJSON_GetNumberValue(re2d_json_get(json->root, "version")) > 1,
        .is_silenced = is_silenced,
        .context = json};
    if (!read_player(run, &options.player))
        return;
    run->diags.file = json->path;
    if (scene->world.baked)
        check_bake(run, &scene->world);
    if (scene->has_baked_light)
        drop_baked_lamps(scene);
    const re2d_findings findings =
        re2d_check_scene(&run->pool, &scene->scene, &options, &run->diags);
    RE2D_EACH (camera, scene->cameras)
        cli_check_camera(run, world, camera);
    cli_write_scene_world(&run->results, scene);
    report_limits(run, world);
    report_costs(run, &scene->scene);
    if (findings.player.radius > 0)
        report_walk(run, world, &findings);
    if (cli_has(run, CLI_OPT_PICTURE))
        draw_findings(run, world, &findings);
}

static void check_world(cli_run *run, re2d_asset *input)
{
    re2d_scene_file *scene = NULL;
    if (cli_load_scene(run, input, &scene) && re2d_world_verify(&scene->world)) {
        check_scene(run, scene);
        cli_check_level(run, input, scene);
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

/* Returns false for a folder that holds no sources, which may be a landscape. */
static bool check_many(cli_run *run, const re2d_asset *input)
{
    const bool is_folder =
        input->kind == RE2D_ASSET_LAND_FOLDER && re2d_path_is_folder(input->path);
    return (input->kind == RE2D_ASSET_PROJECT || is_folder) && cli_check_sources(run, input->path);
}

void cli_check(cli_run *run)
{
    re2d_asset input;
    if (cli_open_operand(run, &input) && !check_many(run, &input)) {
        if (input.kind == RE2D_ASSET_WORLD || input.kind == RE2D_ASSET_SCENE)
            check_world(run, &input);
        else if (input.kind == RE2D_ASSET_LIGHT_TABLES)
            check_tables(run, &input);
        else
            check_landscape(run, &input);
    }
    re2d_asset_close(&input);
    cli_settle_advice(run);
    cli_say(run, "%s: %d errors, %d warnings", input.path, run->diags.errors,
            re2d_diags_count(&run->diags, RE2D_WARNING));
}
