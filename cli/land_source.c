/* Reads a heightmap or a recipe, lays the options over it, and reports its bake. */
#include "cli/land_source.h"

#include "cli/print.h"
#include "lib/path.h"

#include <inttypes.h>

static void apply_heightmap_options(cli_run *run, re2d_heightmap_options *o)
{
    int32_t size[2];
    if (cli_ints(run, CLI_OPT_RAW_SIZE, size)) {
        o->width = size[0];
        o->height = size[1];
    }
    o->raw_type = cli_choice(run, CLI_OPT_RAW_TYPE, o->raw_type);
    o->big_endian = cli_choice(run, CLI_OPT_BYTE_ORDER, o->big_endian);
    o->encoding = cli_choice(run, CLI_OPT_ENCODING, o->encoding);
    o->nodata = cli_number(run, CLI_OPT_NODATA, o->nodata);
    o->overlap = cli_int(run, CLI_OPT_OVERLAP, o->overlap);
    o->framing.flip_y |= cli_has(run, CLI_OPT_FLIP_Y);
    o->keep_spikes |= cli_has(run, CLI_OPT_KEEP_SPIKES);
    if (cli_numbers(run, CLI_OPT_PIXEL_SIZE, o->framing.pixel_size) &&
        (o->framing.pixel_size[0] == 0 || o->framing.pixel_size[1] == 0))
        cli_usage(run, "--pixel-size takes ACROSS,DOWN, both above 0");
    if (cli_ints(run, CLI_OPT_CROP, o->framing.crop) &&
        (!o->framing.crop[2] || !o->framing.crop[3]))
        cli_usage(run, "--crop takes LEFT,TOP,W,H with a width and height of at least 1");
}

static void apply_settings_options(cli_run *run, re2d_land_settings *s)
{
    s->border = cli_int(run, CLI_OPT_BORDER, s->border);
    s->shelf = cli_int(run, CLI_OPT_SHELF, s->shelf);
    s->clearance = cli_int(run, CLI_OPT_CLEARANCE, s->clearance);
    s->step_height = cli_number(run, CLI_OPT_STEP_HEIGHT, s->step_height);
    s->max_climb = cli_int(run, CLI_OPT_MAX_CLIMB, s->max_climb);
    s->horizon |= cli_has(run, CLI_OPT_HORIZON);
    s->sun.azimuth_deg = cli_number(run, CLI_OPT_SUN_AZIMUTH, s->sun.azimuth_deg);
    s->sun.elevation_deg = cli_number(run, CLI_OPT_SUN_ELEVATION, s->sun.elevation_deg);
    s->sun.size_deg = cli_number(run, CLI_OPT_SUN_SIZE, s->sun.size_deg);
}

static void apply_scale_options(cli_run *run, re2d_recipe *recipe)
{
    const cli_setting *sea_level = cli_get(run, CLI_OPT_SEA_LEVEL);
    if (sea_level) {
        recipe->sea_level = sea_level->numbers[0];
        recipe->sea_is_percent = sea_level->is_percent;
    }
    recipe->land_target = cli_number(run, CLI_OPT_LAND_TARGET, recipe->land_target);
    if (cli_has(run, CLI_OPT_PEAK) && cli_has(run, CLI_OPT_UNITS_PER_STEP))
        cli_usage(run, "--peak and --units-per-step both set the height scale; keep one of them");
    /* A fixed scale would win over the peak. */
    if (cli_has(run, CLI_OPT_PEAK))
        recipe->units_per_step = NAN;
    recipe->peak = cli_number(run, CLI_OPT_PEAK, recipe->peak);
    recipe->units_per_step = cli_number(run, CLI_OPT_UNITS_PER_STEP, recipe->units_per_step);
}

static void apply_options(cli_run *run, re2d_recipe_file *file)
{
    re2d_recipe *recipe = &file->recipe;
    apply_heightmap_options(run, &file->heightmap);
    apply_settings_options(run, &recipe->settings);
    apply_scale_options(run, recipe);
    recipe->players = cli_int(run, CLI_OPT_PLAYERS, recipe->players);
    recipe->land_per_player = cli_number(run, CLI_OPT_LAND_PER_PLAYER, recipe->land_per_player);
    recipe->dress_peak = cli_number(run, CLI_OPT_DRESS_PEAK, recipe->dress_peak);
    cli_ints(run, CLI_OPT_LAND_SIZE, recipe->size);
    recipe->chunk = cli_int(run, CLI_OPT_CHUNK, recipe->chunk);
    recipe->max_size = cli_int(run, CLI_OPT_MAX_SIZE, recipe->max_size);
    recipe->seed = (uint32_t)cli_number(run, CLI_OPT_SEED, recipe->seed);
    recipe->edge = (re2d_land_edge)cli_choice(run, CLI_OPT_EDGE, (int32_t)recipe->edge);
    const char *land_mask = cli_text(run, CLI_OPT_LAND_MASK);
    if (land_mask)
        re2d_request_land_mask(file, land_mask, RE2D_NOWHERE);
    const char *textures = cli_text(run, CLI_OPT_LAND_TEXTURES);
    if (!textures)
        return;
    file->textures = re2d_path_beside(&file->pool, "", textures);
    if (!re2d_path_is_folder(file->textures))
        cli_usage(run, "--textures takes a folder, and there is no folder %s", file->textures);
}

bool cli_read_land_source(cli_run *run, re2d_asset *input, cli_land_source *source)
{
    const bool is_recipe = input->kind == RE2D_ASSET_RECIPE;
    *source = (cli_land_source){0};
    re2d_land_source_start(source, &run->files, input->path, is_recipe ? input->json.root : NULL,
                           &run->diags);
    apply_options(run, &source->file);
    return !run->diags.errors &&
           re2d_land_source_load(source, &run->files, is_recipe ? NULL : &input->bytes,
                                 &run->diags);
}

bool cli_bake_land_source(cli_run *run, re2d_asset *input, cli_land_source *source)
{
    cli_progress(run, re2d_format(&run->pool, "baking %s", input->path));
    const bool ok = cli_read_land_source(run, input, source) &&
                    re2d_land_source_finish(source, NULL, &run->diags);
    re2d_json_locate(&input->json);
    return ok;
}

void cli_land_source_free(cli_land_source *source)
{
    re2d_land_source_free(source);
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
    if (map->aspect > 0)
        re2d_write_double(w, "pixelAspect", map->aspect);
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

static void write_steps(re2d_writer *w, const char *key, int32_t steps)
{
    re2d_write_double(w, key, steps < 0 ? NAN : (double)steps);
}

/* Also returns them in words. */
static const char *write_resources(cli_run *run, const cli_land_source *source,
                                   const re2d_share *share)
{
    const re2d_ints *ids = &source->report.shares.resource_ids;
    const char *words = "";
    re2d_begin_object(&run->results, "resources");
    for (int32_t i = 0; i < ids->count; i++) {
        const re2d_decorator_kind *catalogue = source->land.settings.catalogue;
        const char *name = catalogue[ids->at[i]].name;
        /* One name may serve several ids, and an edit may place an id that has none. */
        for (int32_t k = 0; k < i; k++)
            name = re2d_same(name, catalogue[ids->at[k]].name) ? NULL : name;
        name = name ? name : re2d_format(&run->pool, "decorator-%d", ids->at[i]);
        re2d_write_int(&run->results, name, share->resources[i]);
        words = re2d_format(&run->pool, "%s, %s %d", words, name, share->resources[i]);
    }
    re2d_end_object(&run->results);
    return words;
}

static const char *walk_words(re2d_pool *pool, int32_t steps, const char *goal)
{
    return steps < 0 ? "" : re2d_format(pool, "; %d steps to a %s", steps, goal);
}

static void report_spawns(cli_run *run, const cli_land_source *source)
{
    re2d_writer *w = &run->results;
    const re2d_shares *shares = &source->report.shares;
    re2d_begin_array(w, "spawns");
    RE2D_EACH (share, shares->spawns) {
        const re2d_land_object *spawn = &source->land.objects.at[share->object];
        re2d_begin_object(w, NULL);
        re2d_write_text(w, "name", spawn->name);
        re2d_write_ints(w, "at", (const int32_t[]){spawn->x, spawn->y}, 2);
        re2d_write_int(w, "land", share->land);
        const char *resources = write_resources(run, source, share);
        write_steps(w, "toRival", share->to_rival);
        write_steps(w, "toPort", share->to_port);
        re2d_end_object(w);
        if (share - shares->spawns.at < RE2D_MAX_PLAYERS)
            cli_say(run, "  %s at %d,%d: land %d%s%s%s", spawn->name, spawn->x, spawn->y,
                    share->land, resources, walk_words(&run->pool, share->to_rival, "rival"),
                    walk_words(&run->pool, share->to_port, "port"));
    }
    re2d_end_array(w);
    if (shares->spawns.count < 2)
        return;
    re2d_write_double(w, "shareSpread", re2d_share_spread(shares));
    cli_say(run, "  the shares of land differ by %.1f%% of their mean",
            100 * re2d_share_spread(shares));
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
    re2d_write_land_settings(w, &source->land,
                             &(re2d_land_origin){.recipe = &source->file.recipe,
                                                 .report = report,
                                                 .textures = source->file.textures});
    re2d_write_land_counts(w, &source->land);
    re2d_write_named_ints(w, numbers, RE2D_COUNT(numbers));
    cli_say(run,
            "  land %" PRId64 " (parasites %" PRId64 "), highest step %d, clipped %" PRId64
            ", voids %" PRId64,
            c.land, c.parasites, c.highest, report->clipped, report->voids);
    if (report->faded)
        cli_say(run,
                "  land ran off the edge with the sea at %g, so %" PRId64
                " vertices were sunk to make a coast; a higher seaLevel sinks fewer",
                report->sea_level, report->faded);
    cli_say(run,
            "  decorators: passable %" PRId64 " scenery and %" PRId64
            " resources; impassable %" PRId64 " scenery, %" PRId64 " junk trees and %" PRId64
            " resources",
            c.groups[0], c.groups[1], c.groups[2], c.groups[3], c.groups[4]);
    report_spawns(run, source);
    report_guesses(run, source);
}
