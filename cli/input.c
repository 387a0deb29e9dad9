/* Opening whatever a command is given, and loading it as a world. */
#include "cli/input.h"
#include "render/storeys.h"

bool cli_open(cli_run *run, const char *path, re2d_asset *input)
{
    const bool is_raw = cli_find_setting(&run->args, CLI_OPT_RAW_SIZE) ||
                        cli_find_setting(&run->args, CLI_OPT_RAW_TYPE) ||
                        cli_find_setting(&run->args, CLI_OPT_BYTE_ORDER);
    return re2d_asset_open(input, path, is_raw, &run->files, &run->diags);
}

bool cli_open_operand(cli_run *run, re2d_asset *input)
{
    return cli_open(run, run->args.operands.at[0], input) &&
           cli_fit_options(run, input->kind, input->path);
}

bool cli_wrong_kind(cli_run *run, const re2d_asset *input, const char *wanted)
{
    re2d_set_file(&run->diags, input->path);
    re2d_report(&run->diags, RE2D_D_FORMAT, RE2D_NOWHERE, "this is %s",
                re2d_asset_name(input->kind));
    return re2d_hint(&run->diags, "%s takes %s", cli_commands[run->args.command].name, wanted);
}

re2d_world_options cli_world_options(cli_run *run)
{
    const cli_option_id runtime =
        cli_has(run, CLI_OPT_LEVEL_RUNTIME) ? CLI_OPT_LEVEL_RUNTIME : CLI_OPT_RUNTIME;
    return (re2d_world_options){
        .files = &run->files,
        .target = (re2d_target)cli_choice(run, CLI_OPT_TARGET, RE2D_TARGET_AUTO),
        .has_runtime = cli_has(run, runtime),
        .runtime = (re2d_runtime)cli_choice(run, runtime, RE2D_RUNTIME_CONTRACT)};
}

bool cli_load_scene(cli_run *run, re2d_asset *input, re2d_scene_file **scene)
{
    const re2d_world_options options = cli_world_options(run);
    *scene = RE2D_NEW(&run->pool, re2d_scene_file, 1);
    if (input->kind != RE2D_ASSET_WORLD && input->kind != RE2D_ASSET_SCENE)
        return cli_wrong_kind(run, input, "a world or a scene here");
    return re2d_scene_from_json(*scene, &input->json, &options, &run->finder);
}

static void write_world(re2d_writer *w, const re2d_world_file *file, int32_t version,
                        uint64_t checksum)
{
    const re2d_world *world = &file->world;
    const re2d_named_int counts[] = {{"wireVersion", version},
                                     {"walls", world->walls.count},
                                     {"spans", world->spans.count},
                                     {"cells", world->cells.count},
                                     {"portals", world->portals.count},
                                     {"openings", world->openings.count},
                                     {"surfaces", re2d_surface_count(world)},
                                     {"bspNodes", world->nodes.count},
                                     {"bspRoot", world->root},
                                     {"spanWallRefs", world->span_walls.entries.count},
                                     {"lights", re2d_lamp_count(world)}};
    re2d_write_checksum(w, "checksum", checksum);
    re2d_write_text(w, "target", re2d_target_names[file->target]);
    re2d_write_text(w, "targetReason", file->target_reason);
    re2d_write_named_ints(w, counts, RE2D_COUNT(counts));
}

void cli_write_world(re2d_writer *w, const re2d_world_file *file)
{
    write_world(w, file, file->wire_version, file->checksum);
}

void cli_write_scene_world(re2d_writer *w, const re2d_scene_file *scene)
{
    const re2d_world_file *file = &scene->world;
    if (file->baked || scene->parts.count == 0) {
        cli_write_world(w, file);
        return;
    }
    re2d_pool scratch = {0};
    const re2d_payload edited = re2d_make_payload(&scratch, &file->world, file->target);
    write_world(w, file, edited.version, edited.checksum);
    re2d_pool_free(&scratch);
}

int32_t cli_storey(cli_run *run, const re2d_world *world, int32_t fallback)
{
    const int32_t storey = cli_int(run, CLI_OPT_STOREY, fallback);
    if (cli_has(run, CLI_OPT_STOREY) && storey >= re2d_storey_count(world))
        cli_usage(run, "--storey takes N from 0 to %d for this world, not %d",
                  re2d_storey_count(world) - 1, storey);
    return storey;
}
