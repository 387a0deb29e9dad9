/* Flags become a small recipe that is read over the file's, so both get the same checks. */
#include "cli/input.h"

#include <inttypes.h>

static bool write_flag(cli_run *run, re2d_writer *w, const cli_option *option, const char *key)
{
    const char *value = cli_value(&run->args, option->name);
    double numbers[2];
    if (!option->value) {
        re2d_write_bool(w, key, true);
    } else if (re2d_same(option->value, "WxH")) {
        if (!cli_numbers(run, option->name, 2, RE2D_BETWEEN(1, 1e6), true, numbers))
            return false;
        re2d_write_raw(w, key,
                       re2d_format(&run->pool,
                                   re2d_same(key, "size") ? "[%.0f,%.0f]" : "%.0f,\"height\":%.0f",
                                   numbers[0], numbers[1]));
    } else if (!re2d_same(option->value, "DIR") && cli_split_numbers(value, numbers, 1)) {
        re2d_write_double(w, key, numbers[0]);
    } else {
        re2d_write_text(w, key, value);
    }
    return true;
}

/* The options whose keys start with `prefix` and go no deeper. */
static void write_flags(cli_run *run, re2d_writer *w, const char *prefix)
{
    for (const cli_option *option = cli_options; option->name; option++) {
        if (!option->recipe_key || strncmp(option->recipe_key, prefix, strlen(prefix)) != 0 ||
            strchr(option->recipe_key + strlen(prefix), '/'))
            continue;
        if (option->commands >> run->args.command & 1 && cli_has(run, option->name))
            write_flag(run, w, option, option->recipe_key + strlen(prefix));
    }
}

static bool read_flags(cli_run *run, cli_land_source *source)
{
    re2d_writer w = {.out.pool = &run->pool};
    re2d_begin_object(&w, NULL);
    write_flags(run, &w, "");
    for (int32_t i = 0; i < 2; i++) {
        re2d_begin_object(&w, i ? "sun" : "heightmap");
        write_flags(run, &w, i ? "sun/" : "heightmap/");
        re2d_end_object(&w);
    }
    re2d_end_object(&w);
    re2d_diags own = {0};
    if (re2d_json_parse(&source->flags, "", re2d_buffer_bytes(&w.out), &own))
        re2d_read_recipe(&source->file, (re2d_object){source->flags.root, &own}, "");
    RE2D_EACH (diag, own.list) {
        cli_usage(run, "on the command line, %s", diag->message);
        re2d_hint(&run->diags, "%s", diag->hint);
    }
    re2d_diags_free(&own);
    source->flags.diags = &run->diags;
    return !re2d_diags_count(&run->diags, RE2D_USAGE);
}

static bool load_heightmap(cli_run *run, const cli_input *input, cli_land_source *source)
{
    re2d_recipe_file *file = &source->file;
    re2d_bytes bytes = input->bytes;
    const char *path = file->heightmap_path ? file->heightmap_path : input->path;
    const int32_t first = run->diags.list.count;
    re2d_pool scratch = {0};
    const bool ok =
        (input->kind == CLI_HEIGHTMAP || re2d_file_read(&scratch, path, &bytes, &run->diags)) &&
        re2d_heightmap_decode(&file->pool, path, bytes, &file->heightmap, &source->heightmap, NULL,
                              &run->diags);
    re2d_pool_free(&scratch);
    re2d_blame(&run->diags, first, file->heightmap_place);
    re2d_set_file(&run->diags, input->path);
    return ok;
}

bool cli_read_land_source(cli_run *run, cli_input *input, cli_land_source *source)
{
    *source = (cli_land_source){.file = re2d_recipe_file_default()};
    const re2d_object root = {input->json.root, &run->diags};
    if (input->kind == CLI_RECIPE) {
        /* Masks are loaded with the rules, and must be flipped as the heightmap will be. */
        source->file.heightmap.flip_y = cli_has(run, "flip-y");
        source->file.recipe.origin = root.node;
        re2d_read_recipe(&source->file, root, input->path);
        if (!source->file.heightmap_path && !run->diags.errors)
            re2d_require(re2d_get_object(root, "heightmap"), "file");
    }
    re2d_set_file(&run->diags, input->path);
    return read_flags(run, source) && !run->diags.errors && load_heightmap(run, input, source);
}

bool cli_bake_land_source(cli_run *run, cli_input *input, cli_land_source *source)
{
    cli_progress(run, re2d_format(&run->pool, "baking %s", input->path));
    const bool ok = cli_read_land_source(run, input, source) &&
                    re2d_bake_land(&source->file.recipe, &source->heightmap, &source->land,
                                   &source->report, &run->diags);
    re2d_json_locate(&input->json);
    return ok;
}

void cli_land_source_free(cli_land_source *source)
{
    re2d_json_free(&source->flags);
    re2d_land_free(&source->land);
    re2d_pool_free(&source->file.pool);
}

void cli_write_heightmap(re2d_writer *w, const re2d_heightmap *map)
{
    re2d_write_text(w, "format", map->format);
    re2d_write_int(w, "width", map->grid.width);
    re2d_write_int(w, "height", map->grid.height);
    re2d_write_text(w, "sampleType", map->sample_type);
    re2d_write_text(w, "byteOrder", map->byte_order);
    re2d_write_text(w, "encoding", map->encoding);
    re2d_write_bool(w, "inferred", map->inferred);
    re2d_write_double(w, "nodata", map->has_nodata ? map->nodata : NAN);
}

static void report_guess(cli_run *run, const char *key, const char *value, const char *reason)
{
    if (!reason)
        return;
    re2d_write_text(&run->results, key, re2d_format(&run->pool, "%s (%s)", value, reason));
    cli_say(run, "  guessed %s: %s (%s)", key, value, reason);
}

static void report_guesses(cli_run *run, const cli_land_source *source)
{
    re2d_pool *pool = &run->pool;
    const re2d_land_report *report = &source->report;
    const re2d_heightmap *map = &source->heightmap;
    const char *layout =
        map->encoding ? map->encoding
                      : re2d_format(pool, "%dx%d %s %s", map->grid.width, map->grid.height,
                                    map->sample_type, map->byte_order ? map->byte_order : "");
    re2d_begin_object(&run->results, "guessed");
    report_guess(run, "heightmap", layout, map->inferred ? "from its content" : NULL);
    report_guess(
        run, "size",
        re2d_format(pool, "%dx%d", source->land.lattice.width, source->land.lattice.height),
        report->size_reason);
    report_guess(run, "seaLevel", re2d_format(pool, "%g", report->sea_level), report->sea_reason);
    report_guess(run, "peak", re2d_format(pool, "%g", report->peak), report->scale_reason);
    re2d_end_object(&run->results);
}

void cli_report_land(cli_run *run, const cli_land_source *source)
{
    re2d_writer *w = &run->results;
    const re2d_land_report *report = &source->report;
    const re2d_land_counts c = re2d_count_land(&source->land);
    const re2d_named_int numbers[] = {{"land", c.land},
                                      {"parasites", c.parasites},
                                      {"clipped", report->clipped},
                                      {"faded", report->faded},
                                      {"voids", report->voids}};
    re2d_begin_object(w, "heightmap");
    cli_write_heightmap(w, &source->heightmap);
    re2d_end_object(w);
    re2d_write_land_settings(
        w, &source->land, &(re2d_land_origin){&source->file.recipe, report, source->file.textures},
        NULL);
    re2d_write_land_counts(w, &source->land);
    re2d_write_named_ints(w, numbers, RE2D_COUNT(numbers));
    cli_say(run,
            "  land %" PRId64 " (parasites %" PRId64 "), highest step %d, clipped %" PRId64
            ", sunk at the edge %" PRId64 ", voids %" PRId64,
            c.land, c.parasites, c.highest, report->clipped, report->faded, report->voids);
    cli_say(run,
            "  decorators: passable %" PRId64 " scenery and %" PRId64
            " resources; impassable %" PRId64 " scenery, %" PRId64 " junk trees and %" PRId64
            " resources",
            c.groups[0], c.groups[1], c.groups[2], c.groups[3], c.groups[4]);
    report_guesses(run, source);
}
