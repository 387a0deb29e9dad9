/* Loads a scene: follows its includes, loads its world, and has the rest read and applied. */
#include "lib/scene/scene_file.h"

#include "lib/level/request.h"
#include "lib/path.h"
#include "lib/scene/apply.h"
#include "scene/runtime.h"

enum {
    MAX_PARTS = 64
};

typedef struct {
    re2d_scene_file *file;
    re2d_files *files;
    re2d_texts chain; /* the documents that led to this one, so that a loop is found */
} gatherer;

/* A host's files have no links to follow; a loop through other spellings meets the limit. */
static bool is_in_chain(const gatherer *g, const char *path)
{
    RE2D_EACH (earlier, g->chain)
        if (re2d_same(*earlier, path) || (!g->files->read && re2d_same_file(*earlier, path)))
            return true;
    return false;
}

static void add_part(gatherer *g, re2d_json *json)
{
    re2d_scene_file *file = g->file;
    const re2d_where where = RE2D_AT(json->root, "include");
    const re2d_texts includes = re2d_read_scene_includes(&file->pool, json);
    RE2D_PUSH(&file->pool, g->chain, json->path);
    RE2D_EACH (name, includes) {
        const char *path = re2d_path_beside(&file->pool, json->path, *name);
        const int32_t first = file->diags->list.count;
        re2d_json *part = RE2D_NEW(&file->pool, re2d_json, 1);
        if (g->chain.count + file->parts.count >= MAX_PARTS || is_in_chain(g, path)) {
            re2d_report(file->diags, RE2D_D_LIMIT, where,
                        "\"%s\" includes itself, or the scene has over %d files", *name, MAX_PARTS);
        } else if (re2d_files_json(g->files, path, part, file->diags)) {
            add_part(g, part);
        } else {
            re2d_json_free(part);
            re2d_blame(file->diags, first, where);
        }
    }
    g->chain.count--;
    RE2D_PUSH(&file->pool, file->parts, json);
}

static bool load_world(re2d_scene_file *file, const re2d_world_options *options,
                       const re2d_world_finder *finder)
{
    const re2d_file_name world = re2d_read_scene_world(&file->parts);
    if (!world.name)
        return false;
    const char *path = re2d_path_beside(&file->pool, world.beside, world.name);
    if (finder && finder->find)
        path = finder->find(finder->context, path);
    const int32_t first = file->diags->list.count;
    if (re2d_world_load(&file->world, path, options, file->diags))
        return true;
    re2d_blame(file->diags, first, world.where);
    return false;
}

static void start_scene(re2d_scene_file *file, re2d_runtime runtime)
{
    file->scene = re2d_scene_of(&file->pool, &file->world.world, &file->world.shadows);
    if (runtime == RE2D_RUNTIME_CURRENT)
        re2d_scene_use_current_runtime(
            &file->scene,
            (re2d_world_as_loaded){.native = file->world.map.native,
                                   .region_size = re2d_world_region_size(&file->world)});
}

static bool load_with_parts(re2d_scene_file *file, re2d_json *json,
                            const re2d_world_options *options, const re2d_world_finder *finder)
{
    re2d_json *own = re2d_copy(&file->pool, json, sizeof *json);
    *json = (re2d_json){0};
    add_part(&(gatherer){.file = file, .files = options->files}, own);
    re2d_world_options chosen = *options;
    const re2d_runtime written = re2d_read_scene_runtime(&file->parts);
    chosen.runtime = options->has_runtime ? options->runtime : written;
    if (!load_world(file, &chosen, finder))
        return false;
    start_scene(file, chosen.runtime);
    file->diags->file = own->path;
    const re2d_scene_description description =
        re2d_read_scene(&file->pool, &file->parts, chosen.runtime);
    re2d_apply_scene(file, &description, options->files);
    file->has_baked_light = description.baked_light.present;
    if (file->has_baked_light)
        file->baked_light = re2d_resolve_baked_light(file, &description.baked_light);
    file->cameras = description.cameras;
    RE2D_EACH (named, file->cameras)
        re2d_take_aim(file->scene.world, &named->aim, named->camera.at, &named->camera.yaw_deg,
                      &named->camera.pitch_deg, named->where.node, file->diags);
    file->size[0] = description.size[0];
    file->size[1] = description.size[1];
    file->view = description.view;
    file->storey = description.storey;
    file->queries = description.queries;
    file->diags->file = own->path;
    RE2D_EACH (part, file->parts)
        re2d_json_locate(*part);
    return true;
}

static bool load_world_alone(re2d_scene_file *file, re2d_json *json,
                             const re2d_world_options *options)
{
    if (!re2d_world_from_json(&file->world, json, options))
        return false;
    start_scene(file, options->runtime);
    return true;
}

bool re2d_scene_from_json(re2d_scene_file *file, re2d_json *json, const re2d_world_options *options,
                          const re2d_world_finder *finder)
{
    re2d_diags *diags = json->diags;
    const int32_t errors = diags->errors;
    re2d_files disk = {0};
    re2d_world_options with_files = *options;
    with_files.files = options->files ? options->files : &disk;
    memset(file, 0, sizeof *file);
    file->diags = diags;
    const bool loaded = re2d_is_scene(json) ? load_with_parts(file, json, &with_files, finder)
                                            : load_world_alone(file, json, &with_files);
    re2d_files_free(&disk);
    if (!loaded || diags->errors > errors)
        return false;
    re2d_scene_settle(&file->scene);
    return true;
}

bool re2d_scene_load(re2d_scene_file *file, const char *path, const re2d_world_options *options,
                     const re2d_world_finder *finder, re2d_diags *diags)
{
    re2d_files disk = {0};
    re2d_json json;
    memset(file, 0, sizeof *file);
    const bool ok = re2d_files_json(options->files ? options->files : &disk, path, &json, diags) &&
                    re2d_scene_from_json(file, &json, options, finder);
    re2d_json_free(&json);
    re2d_files_free(&disk);
    return ok;
}

void re2d_scene_file_free(re2d_scene_file *file)
{
    RE2D_EACH (part, file->parts)
        re2d_json_free(*part);
    re2d_world_file_free(&file->world);
    re2d_pool_free(&file->pool);
    memset(file, 0, sizeof *file);
}

typedef struct {
    re2d_pool *pool;
    const char *folder;
} destination;

static const char *relocate(void *context, const char *file, const char *path)
{
    const destination *to = context;
    return re2d_path_from(to->pool, to->folder, re2d_path_beside(to->pool, file, path));
}

void re2d_write_bindings(re2d_writer *w, const re2d_scene_file *file, const char *path)
{
    destination to = {w->out.pool, re2d_path_folder(w->out.pool, path)};
    re2d_encode_bindings(w, &(re2d_bindings){.scene = &file->scene,
                                             .checksum = file->world.checksum,
                                             .materials = file->material_entries,
                                             .decals = file->decal_entries,
                                             .sky = file->sky_entry,
                                             .edits = file->edits,
                                             .relocate = relocate,
                                             .context = &to});
}
