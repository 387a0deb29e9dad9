/* `bake`: a map to its two files, or a scene or a heightmap to a folder. */
#include "cli/codes.h"
#include "cli/land_source.h"
#include "cli/level.h"
#include "lib/path.h"
#include "world/codes.h"

#include <inttypes.h>

static void warn_of_new_target(cli_run *run, const re2d_world_file *file, int32_t old_version)
{
    const re2d_target old = old_version > 2 ? RE2D_TARGET_V6 : RE2D_TARGET_V2;
    /* A v6 bake of a world with no names, flags or tags has a v2 payload. */
    if (!old_version || (old_version > 2) == (file->wire_version > 2))
        return;
    re2d_report(
        &run->diags, RE2D_D_TARGET_CHANGED, RE2D_AT(file->json.root, "target"),
        "the last bake was %s and this one is %s (%s); floors and ceilings may have new indices",
        re2d_target_names[old], re2d_target_names[file->target], file->target_reason);
    /* A clean build knows of no last bake, so this must not fail a project's. */
    if (run->is_item)
        re2d_set_severity(&run->diags, re2d_latest(&run->diags), RE2D_INFO);
}

static void note_fixed_doors(cli_run *run, const re2d_world_file *file)
{
    for (int32_t slot = 0; slot < RE2D_LAMP_SLOTS; slot++)
        if (file->shadows.lamps[slot].doors_fixed)
            re2d_report(&run->diags, RE2D_D_DOORS_FIXED, RE2D_AT(file->json.root, "lights"),
                        "light %d has over %d surfaces in range, so its table is a SHDF section, "
                        "which holds for the doors as they are now",
                        slot, RE2D_ANY_DOORS_SURFACES);
}

static void write_world(cli_run *run, re2d_world_file *file, const char *output)
{
    const bool tables = !cli_has(run, CLI_OPT_NO_TABLES);
    re2d_writer text = {.out.pool = &run->pool};
    int32_t old_version = 0;
    if (re2d_ends_with(output, ".re2dlight"))
        cli_usage(run, "-o names the .re2dworld; the .re2dlight goes beside it");
    if (run->diags.errors || !re2d_may_replace_world(output, &old_version, &run->diags))
        return;
    warn_of_new_target(run, file, old_version);
    note_fixed_doors(run, file);
    re2d_json_locate(&file->json);
    if (!cli_may_write(run) || !re2d_world_encode(file, &text) ||
        !re2d_world_save(file, re2d_buffer_bytes(&text.out), output, tables))
        return;
    const char *light = tables ? re2d_light_path(&run->pool, output) : NULL;
    cli_wrote(run, output);
    if (light)
        cli_wrote(run, light);
    re2d_write_text(&run->results, "output", output);
    re2d_write_text(&run->results, "tables", light);
    cli_write_world(&run->results, file);
    cli_say(run, "%s: %d cells, %d surfaces, %d lights, checksum %016" PRIx64 "; target %s (%s)",
            output, file->world.cells.count, re2d_surface_count(&file->world),
            re2d_lamp_count(&file->world), file->checksum, re2d_target_names[file->target],
            file->target_reason);
}

static void bake_world(cli_run *run, re2d_asset *input, const char *output)
{
    if (re2d_is_bake(&input->json)) {
        re2d_report(&run->diags, RE2D_D_FORMAT, RE2D_AT(input->json.root, "baked"),
                    "this world is baked already");
        re2d_hint(&run->diags, "bake its source; \"check\" and \"info\" read bakes");
    }
    if (run->diags.errors)
        return;
    re2d_world_options options = cli_world_options(run);
    options.shadow_tables = !cli_has(run, CLI_OPT_NO_TABLES);
    options.any_doors = cli_has(run, CLI_OPT_ANY_DOORS);
    re2d_world_file *file = RE2D_NEW(&run->pool, re2d_world_file, 1);
    if (re2d_world_from_json(file, &input->json, &options))
        write_world(run, file,
                    output ? output
                           : re2d_path_with_extension(&run->pool, input->path, ".re2dworld"));
    re2d_world_file_free(file);
}

static void bake_landscape(cli_run *run, re2d_asset *input, const char *output)
{
    cli_land_source source;
    if (!output)
        output = re2d_path_with_extension(&run->pool, input->path, ".landscape");
    if (cli_bake_land_source(run, input, &source) && cli_may_write(run) &&
        re2d_land_save(&run->files, output, &source.land,
                       &(re2d_land_origin){.recipe = &source.file.recipe,
                                           .report = &source.report,
                                           .textures = source.file.textures},
                       &run->diags)) {
        cli_wrote(run, output);
        re2d_write_text(&run->results, "output", output);
        cli_say(run, "%s: a landscape of %d x %d", output, source.land.lattice.width,
                source.land.lattice.height);
        cli_report_land(run, &source);
    }
    cli_land_source_free(&source);
}

void cli_bake(cli_run *run)
{
    re2d_asset input;
    const char *output = cli_text(run, CLI_OPT_OUTPUT);
    if (cli_open_operand(run, &input)) {
        if (input.kind == RE2D_ASSET_WORLD)
            bake_world(run, &input, output);
        else if (input.kind == RE2D_ASSET_SCENE)
            cli_bake_level(run, &input, output);
        else if (input.kind == RE2D_ASSET_RECIPE || input.kind == RE2D_ASSET_HEIGHTMAP)
            bake_landscape(run, &input, output);
        else
            cli_wrong_kind(run, &input, "a map, native JSON, a scene, a heightmap or a recipe");
    }
    re2d_asset_close(&input);
}
