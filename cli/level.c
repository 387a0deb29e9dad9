/* Baked light on the command line: its progress and report, and `bake` of a scene. */
#include "cli/level.h"

#include "check/check.h"
#include "cli/print.h"
#include "formats/scene/costs.h"
#include "lib/level/folder.h"
#include "lib/path.h"

#include <inttypes.h>

enum {
    BAR_WIDTH = 24
};

#define MIB 1048576.0

static bool show_bar(void *user, const char *stage, float done)
{
    re2d_pool pool = {0};
    char bar[BAR_WIDTH + 1] = {0};
    for (int32_t i = 0; i < BAR_WIDTH; i++)
        bar[i] = (float)i < done * BAR_WIDTH ? '#' : '.';
    cli_progress(user, re2d_format(&pool, "[%s] %3d%% %s", bar, (int32_t)(100 * done), stage));
    re2d_pool_free(&pool);
    return true;
}

typedef struct {
    cli_run *run;
    const re2d_scene_file *file;
} light_request;

static bool find_light(void *user, const re2d_light_settings *settings, re2d_lightmap *map)
{
    const light_request *request = user;
    return request->run->find_light(request->run, request->file, settings, map);
}

re2d_lit_scene *cli_lit_scene(cli_run *run, re2d_scene_file *scene)
{
    const re2d_progress progress = {show_bar, run};
    re2d_lit_scene *lit = RE2D_NEW(&run->pool, re2d_lit_scene, 1);
    lit->file = scene;
    lit->options = (re2d_light_options){
        .files = &run->files,
        .progress = re2d_copy(&run->pool, &progress, sizeof progress),
        .portable = cli_chose(run, CLI_OPT_KERNEL, "portable"),
        .bake = run->find_light ? find_light : NULL,
        .user = re2d_copy(&run->pool, &(light_request){run, scene}, sizeof(light_request))};
    return lit;
}

static void write_lightmap(re2d_writer *w, const re2d_lightmap *map)
{
    re2d_write_float(w, "texel", map->facts.at->texel);
    re2d_write_int(w, "bounces", map->facts.at->bounces);
    re2d_write_int(w, "texels", map->texels.count);
    re2d_write_int(w, "probes", map->probes.count);
}

void cli_report_baked_light(cli_run *run, const re2d_lit_scene *lit)
{
    if (!lit->file->has_baked_light)
        return;
    re2d_writer *w = &run->results;
    const re2d_level_facts *facts = &lit->level.facts;
    const re2d_named_int counts[] = {{"bakedLamps", facts->baked_lamps},
                                     {"liveLamps", facts->live_lamps},
                                     {"faces", facts->faces},
                                     {"skins", facts->skins},
                                     {"pages", facts->pages},
                                     {"pageBytes", facts->page_bytes},
                                     {"coarsenedFaces", facts->coarsened_faces},
                                     {"flatFaces", facts->flat_faces}};
    re2d_begin_object(w, "bakedLight");
    write_lightmap(w, &lit->map);
    re2d_write_named_ints(w, counts, RE2D_COUNT(counts));
    re2d_write_float(w, "coarsestTexel", facts->coarsest_texel);
    re2d_end_object(w);
    cli_say(run,
            "  light: %d texels, %d baked lamps and %d live; %d pages of %.1f MiB in all, %d skins",
            lit->map.texels.count, facts->baked_lamps, facts->live_lamps, facts->pages,
            (double)facts->page_bytes / MIB, facts->skins);
}

static void report_level(cli_run *run, const re2d_lit_scene *lit, const char *path,
                         const re2d_level_summary *summary)
{
    re2d_writer *w = &run->results;
    const re2d_cost_survey costs = re2d_survey_costs(lit->shown);
    const re2d_named_int counts[] = {{"wireVersion", summary->wire_version},
                                     {"surfaces", re2d_surface_count(lit->shown->world)},
                                     {"materials", lit->shown->materials.count},
                                     {"textures", summary->textures},
                                     {"textureBytes", summary->texture_bytes}};
    cli_wrote(run, path);
    re2d_write_text(w, "output", path);
    re2d_write_checksum(w, "checksum", summary->checksum);
    re2d_write_text(w, "target", re2d_target_names[lit->file->world.target]);
    re2d_write_named_ints(w, counts, RE2D_COUNT(counts));
    cli_say(run, "%s: a level of %d surfaces and %d materials, checksum %016" PRIx64 "; target %s",
            path, re2d_surface_count(lit->shown->world), lit->shown->materials.count,
            summary->checksum, re2d_target_names[lit->file->world.target]);
    cli_report_baked_light(run, lit);
    re2d_write_cost_survey(w, "costs", &costs);
    cli_say(run, "  draw calls: %d in the median view from inside, and %d at most",
            costs.median_draw_calls, costs.most.draw_calls);
}

void cli_bake_level(cli_run *run, re2d_asset *input, const char *output)
{
    const char *path =
        output ? output : re2d_path_with_extension(&run->pool, input->path, ".level");
    re2d_scene_file *scene = NULL;
    if (cli_load_scene(run, input, &scene)) {
        re2d_lit_scene *lit = cli_lit_scene(run, scene);
        re2d_level_summary summary;
        re2d_check_for_game(scene);
        re2d_check_mirrors(scene->scene.world, &run->diags);
        re2d_json_locate(&scene->world.json);
        if (cli_may_write(run) && re2d_may_replace_level(&run->files, path, &run->diags) &&
            re2d_shown_scene(lit) && cli_may_write(run) &&
            re2d_level_save(lit, &run->files, path, &summary))
            report_level(run, lit, path, &summary);
        re2d_lit_scene_free(lit);
    }
    re2d_scene_file_free(scene);
}

void cli_inspect_level(cli_run *run, const re2d_scene_file *scene, const char *folder)
{
    re2d_lightmap map = {0};
    if (re2d_check_level(scene, &run->files, folder, &map) && map.facts.count) {
        re2d_begin_object(&run->results, "bakedLight");
        write_lightmap(&run->results, &map);
        re2d_end_object(&run->results);
    }
    re2d_lightmap_free(&map);
}

void cli_check_level(cli_run *run, const re2d_asset *input, re2d_scene_file *scene)
{
    if (input->level_folder)
        cli_inspect_level(run, scene, input->level_folder);
    /* Under `build` and `test`, the scene's pictures and its level report on its light. */
    if (!scene->has_baked_light || run->find_light)
        return;
    re2d_lit_scene *lit = cli_lit_scene(run, scene);
    if (re2d_shown_scene(lit))
        cli_report_baked_light(run, lit);
    re2d_lit_scene_free(lit);
}
