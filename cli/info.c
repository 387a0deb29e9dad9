#include "cli/input.h"
#include "world/codes.h"

static void describe_tables(re2d_writer *w, const re2d_world_file *file)
{
    static const char *const states[] = {"valid", "absent", "for another world", "corrupt"};
    re2d_named_int counts[] = {
        {"lamps", 0}, {"rows", 0}, {"darkRows", 0}, {"blockers", 0}, {"longestRow", 0}};
    for (const re2d_shadow_table *table = file->shadows.lamps;
         table < file->shadows.lamps + RE2D_LAMP_SLOTS; table++) {
        counts[0].value += table->present;
        counts[1].value += table->rows.count;
        counts[3].value += table->blockers.count;
        RE2D_EACH (row, table->rows) {
            counts[2].value += row->count == RE2D_DARK;
            counts[4].value = RE2D_MAX(counts[4].value, row->count);
        }
    }
    re2d_begin_object(w, "tables");
    re2d_write_text(w, "state", states[file->light_state]);
    re2d_write_named_ints(w, counts, RE2D_COUNT(counts));
    re2d_end_object(w);
}

static void describe_world(cli_run *run, cli_input *input)
{
    re2d_writer *w = &run->results;
    re2d_scene_file *scene = NULL;
    if (cli_load_scene(run, input, &scene) &&
        (scene->world.baked ||
         re2d_world_encode(&scene->world, &(re2d_writer){.out.pool = &run->pool}))) {
        re2d_write_text(w, "kind",
                        input->kind == CLI_SCENE ? "scene" : re2d_world_form(&scene->world));
        cli_write_world(w, &scene->world);
        if (scene->world.baked)
            describe_tables(w, &scene->world);
        re2d_texts cameras = {0};
        RE2D_EACH (camera, scene->cameras)
            if (camera->name)
                RE2D_PUSH(&run->pool, cameras, camera->name);
        if (input->kind == CLI_SCENE) {
            re2d_write_int(w, "materials", scene->material_entries.count);
            re2d_write_texts(w, "cameras", &cameras);
        }
    }
    re2d_scene_file_free(scene);
}

static void write_probes(cli_run *run, const re2d_grid *grid)
{
    re2d_begin_array(&run->results, "probes");
    RE2D_EACH (setting, run->args.settings) {
        double at[2];
        if (!re2d_same(setting->option->name, "probe"))
            continue;
        if (cli_split_numbers(setting->value, at, 2) != 2 || at[0] != floor(at[0]) ||
            at[1] != floor(at[1]) || at[0] < 0 || at[1] < 0 || at[0] >= grid->width ||
            at[1] >= grid->height)
            cli_usage(run, "--probe takes X,Y from 0,0 to %d,%d, not \"%s\"", grid->width - 1,
                      grid->height - 1, setting->value);
        else
            re2d_write_float(&run->results, NULL,
                             re2d_grid_row(grid, (int32_t)at[1])[(int32_t)at[0]]);
    }
    re2d_end_array(&run->results);
}

static void describe_heightmap(cli_run *run, cli_input *input)
{
    re2d_writer *w = &run->results;
    cli_land_source source;
    if (cli_read_land_source(run, input, &source)) {
        const re2d_grid_stats stats = re2d_measure_grid(&source.heightmap.grid);
        re2d_write_text(w, "kind", input->kind == CLI_RECIPE ? "recipe" : "heightmap");
        cli_write_heightmap(w, &source.heightmap);
        re2d_write_float(w, "min", (float)stats.min);
        re2d_write_float(w, "max", (float)stats.max);
        re2d_write_double(w, "mean", stats.mean);
        re2d_write_int(w, "nodataCount", stats.missing);
        write_probes(run, &source.heightmap.grid);
    }
    cli_land_source_free(&source);
}

static void describe_folder(cli_run *run, const cli_input *input)
{
    re2d_land_folder folder;
    if (re2d_land_folder_open(&folder, input->path, &run->diags) &&
        re2d_land_folder_load(&folder)) {
        re2d_write_text(&run->results, "kind", re2d_folder_kind_name(folder.kind));
        RE2D_JSON_EACH (member, folder.manifest.root)
            if (re2d_word_index(member->string, RE2D_WORDS("version", "size", "chunk", "settings",
                                                           "templateCrc32")) >= 0)
                re2d_write_node(&run->results, member->string, member);
        re2d_write_land_counts(&run->results, &folder.land);
    }
    re2d_land_folder_close(&folder);
}

static void describe_light_file(cli_run *run, const cli_input *input)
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
    cli_input input;
    if (cli_open(run, run->args.operands.at[0], &input)) {
        if (input.kind == CLI_WORLD || input.kind == CLI_SCENE)
            describe_world(run, &input);
        else if (input.kind == CLI_HEIGHTMAP || input.kind == CLI_RECIPE)
            describe_heightmap(run, &input);
        else if (input.kind == CLI_LAND_FOLDER)
            describe_folder(run, &input);
        else if (input.kind == CLI_LIGHT_TABLES)
            describe_light_file(run, &input);
        else
            re2d_write_text(&run->results, "kind",
                            input.kind == CLI_PROJECT ? "project" : "landscape scene");
    }
    cli_close(&input);
    if (!run->diags.errors)
        cli_say_results(run);
}
