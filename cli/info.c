/* `info`: what a file is and holds. */
#include "cli/land_source.h"
#include "cli/level.h"
#include "cli/print.h"
#include "world/codes.h"

static void describe_tables(re2d_writer *w, const re2d_world_file *file)
{
    static const char *const states[] = {"valid", "absent", "for another world", "corrupt"};
    int64_t lamps = 0;
    int64_t rows = 0;
    int64_t dark_rows = 0;
    int64_t blockers = 0;
    int64_t longest_row = 0;
    for (int32_t slot = 0; slot < RE2D_LAMP_SLOTS; slot++) {
        const re2d_shadow_table *table = &file->shadows.lamps[slot];
        lamps += table->present;
        rows += table->rows.count;
        blockers += table->blockers.count;
        RE2D_EACH (row, table->rows) {
            dark_rows += row->count == RE2D_DARK;
            longest_row = RE2D_MAX(longest_row, row->count);
        }
    }
    const re2d_named_int counts[] = {{"lamps", lamps},
                                     {"rows", rows},
                                     {"darkRows", dark_rows},
                                     {"blockers", blockers},
                                     {"longestRow", longest_row}};
    re2d_begin_object(w, "tables");
    re2d_write_text(w, "state", states[file->light_state]);
    re2d_write_named_ints(w, counts, RE2D_COUNT(counts));
    re2d_end_object(w);
}

static void describe_world(cli_run *run, re2d_asset *input)
{
    re2d_writer *w = &run->results;
    re2d_scene_file *scene = NULL;
    if (cli_load_scene(run, input, &scene) &&
        (scene->world.baked ||
         re2d_world_encode(&scene->world, &(re2d_writer){.out.pool = &run->pool}))) {
        re2d_write_text(w, "kind",
                        input->level_folder               ? "level"
                        : input->kind == RE2D_ASSET_SCENE ? "scene"
                                                          : re2d_world_form(&scene->world));
        cli_write_scene_world(w, scene);
        if (scene->world.baked) {
            re2d_scene_prepare(&scene->scene);
            describe_tables(w, &scene->world);
        }
        re2d_texts cameras = {0};
        RE2D_EACH (camera, scene->cameras)
            if (camera->name)
                RE2D_PUSH(&run->pool, cameras, camera->name);
        if (input->kind == RE2D_ASSET_SCENE) {
            re2d_write_int(w, "materials", scene->material_entries.count);
            re2d_write_texts(w, "cameras", &cameras);
        }
        if (input->level_folder)
            cli_inspect_level(run, scene, input->level_folder);
    }
    re2d_scene_file_free(scene);
}

static void write_probes(cli_run *run, const re2d_heightmap *map)
{
    const re2d_grid *grid = &map->grid;
    const re2d_margins *cut = &map->cropped;
    const bool turned = map->turn.transpose;
    re2d_begin_array(&run->results, "probes");
    for (const cli_setting *probe = NULL; (probe = cli_next(run, CLI_OPT_PROBE, probe));) {
        const float *sample =
            re2d_stored_sample(map, (int32_t)probe->numbers[0], (int32_t)probe->numbers[1]);
        if (sample)
            re2d_write_float(&run->results, NULL, *sample);
        else if (cut->left || cut->top || cut->right || cut->bottom)
            cli_usage(run, "--probe %s is outside the crop", probe->text);
        else
            cli_usage(run, "--probe takes X,Y from 0,0 to %d,%d, not \"%s\"",
                      (turned ? grid->height : grid->width) - 1,
                      (turned ? grid->width : grid->height) - 1, probe->text);
    }
    re2d_end_array(&run->results);
}

static void describe_heightmap(cli_run *run, re2d_asset *input)
{
    re2d_writer *w = &run->results;
    cli_land_source source;
    if (cli_read_land_source(run, input, &source)) {
        const re2d_grid_stats stats = re2d_measure_grid(&source.heightmap.grid);
        re2d_write_text(w, "kind", input->kind == RE2D_ASSET_RECIPE ? "recipe" : "heightmap");
        cli_write_heightmap(w, &source.heightmap);
        re2d_write_float(w, "min", (float)stats.min);
        re2d_write_float(w, "max", (float)stats.max);
        re2d_write_double(w, "mean", stats.mean);
        re2d_write_int(w, "nodataCount", stats.missing);
        write_probes(run, &source.heightmap);
    }
    cli_land_source_free(&source);
}

static void describe_folder(cli_run *run, const re2d_asset *input)
{
    re2d_land_folder folder;
    if (re2d_land_folder_open(&folder, &run->files, input->path, &run->diags) &&
        re2d_land_folder_load(&folder)) {
        re2d_write_text(&run->results, "kind", re2d_folder_kind_name(folder.kind));
        RE2D_JSON_EACH (member, folder.manifest.root)
            if (re2d_word_index(member->string, RE2D_WORDS("version", "size", "chunk", "settings",
                                                           "templateCrc32")) >= 0)
                re2d_write_node(&run->results, member->string, member);
        if (folder.kind != RE2D_FOLDER_BAKE)
            re2d_write_int(&run->results, "revision", folder.revision);
        re2d_write_land_counts(&run->results, &folder.land);
    }
    re2d_land_folder_close(&folder);
}

static void describe_light_file(cli_run *run, const re2d_asset *input)
{
    re2d_light_header header;
    const char *problem = re2d_light_read_header(input->bytes, &header);
    if (problem) {
        re2d_report(&run->diags, RE2D_D_TABLES_CORRUPT, RE2D_NOWHERE, "%s", problem);
        return;
    }
    re2d_write_text(&run->results, "kind", "tables");
    re2d_write_int(&run->results, "version", header.version);
    re2d_write_checksum(&run->results, "checksum", header.world_checksum);
    re2d_write_int(&run->results, "sections", header.sections);
}

void cli_info(cli_run *run)
{
    re2d_asset input;
    if (cli_open_operand(run, &input)) {
        if (input.kind == RE2D_ASSET_WORLD || input.kind == RE2D_ASSET_SCENE)
            describe_world(run, &input);
        else if (input.kind == RE2D_ASSET_HEIGHTMAP || input.kind == RE2D_ASSET_RECIPE)
            describe_heightmap(run, &input);
        else if (input.kind == RE2D_ASSET_LAND_FOLDER)
            describe_folder(run, &input);
        else if (input.kind == RE2D_ASSET_LIGHT_TABLES)
            describe_light_file(run, &input);
        else
            re2d_write_text(&run->results, "kind",
                            input.kind == RE2D_ASSET_PROJECT ? "project" : "landscape scene");
    }
    re2d_asset_close(&input);
    if (!run->diags.errors)
        cli_say_results(run);
}
