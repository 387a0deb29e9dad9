/* A stored lightmap is a checksum, a key, and its arrays as they lie in memory. The key holds the
   program's build, so no other layout is ever read. */
#include "cli/project/light_store.h"

#include "cli/version.h"
#include "lib/os/file.h"
#include "lib/output.h"
#include "lib/path.h"
#include "lightmap/lightmap.h"

#include <inttypes.h>

static const char *store_folder(re2d_pool *pool, const cli_project *project)
{
    return re2d_path_join(pool, project->output_folder, ".light");
}

static const char *setting_text(const cli_item *item, cli_option_id id)
{
    const cli_setting *setting = cli_find_setting(&item->args, id);
    return setting ? setting->text : "";
}

/* Items that light a scene alike have the same. */
static const char *stored_name(re2d_pool *pool, const cli_project *project, const cli_item *item)
{
    const char *text =
        re2d_format(pool, "%s\n%s\n%s\n%s%s", cli_in_project(project, item->source),
                    setting_text(item, CLI_OPT_TARGET), setting_text(item, CLI_OPT_SOLO),
                    setting_text(item, CLI_OPT_RUNTIME), setting_text(item, CLI_OPT_LEVEL_RUNTIME));
    return re2d_format(pool, "%016" PRIx64, re2d_checksum(text, strlen(text)));
}

/* All of a document but what only chooses a picture or a question. */
static void put_document(re2d_buffer *out, const re2d_json *json)
{
    re2d_writer w = {.out.pool = out->pool};
    re2d_begin_object(&w, NULL);
    RE2D_JSON_EACH (member, json->root)
        if (re2d_word_index(member->string, RE2D_WORDS("camera", "cameras", "size", "view",
                                                       "storey", "queries")) < 0)
            re2d_write_node(&w, member->string, member);
    re2d_end_object(&w);
    re2d_put_string(out, re2d_buffer_text(&w.out));
}

static bool is_document(const re2d_scene_file *file, const char *path)
{
    RE2D_EACH (part, file->parts)
        if (re2d_same((*part)->path, path))
            return true;
    return false;
}

static uint64_t light_key(re2d_pool *pool, const cli_item_run *job, const re2d_scene_file *file)
{
    re2d_buffer facts = {.pool = pool};
    re2d_put_string(&facts, cli_build_id);
    re2d_put_string(&facts, cli_chose(&job->run, CLI_OPT_KERNEL, "portable") ? "portable" : "auto");
    RE2D_EACH (part, file->parts)
        put_document(&facts, *part);
    RE2D_EACH (input, job->run.files.inputs) {
        re2d_put_string(&facts, cli_in_project(job->project, input->path));
        re2d_put_u64(&facts, is_document(file, input->path) ? 0 : input->hash);
    }
    return re2d_content_hash(re2d_buffer_bytes(&facts));
}

static bool read_stored(re2d_pool *pool, const char *path, uint64_t key, re2d_lightmap *map)
{
    re2d_diags ignored = {0};
    re2d_cursor in = {0};
    re2d_files_read_optional(NULL, pool, path, &in.rest, &ignored);
    re2d_diags_free(&ignored);
    const uint64_t checksum = re2d_take_u64(&in);
    if (in.overrun || checksum != re2d_content_hash(in.rest) || re2d_take_u64(&in) != key)
        return false;
    for (int32_t i = 0; i < RE2D_LIGHTMAP_ARRAYS; i++) {
        const re2d_bytes items = re2d_take_string(&in);
        const size_t item_size = sizeof(uint32_t) * (size_t)re2d_lightmap_array_at(map, i).words;
        const size_t count = items.size / item_size;
        if (count)
            memcpy(re2d_lightmap_make_array(map, i, (int32_t)count), items.at, count * item_size);
    }
    if (!in.overrun && re2d_lightmap_is_sound(map))
        return true;
    re2d_lightmap_free(map);
    return false;
}

/* One that cannot be written is only baked again. */
static void store(re2d_pool *pool, const char *path, uint64_t key, const re2d_lightmap *map)
{
    re2d_buffer body = {.pool = pool};
    re2d_put_u64(&body, key);
    for (int32_t i = 0; i < RE2D_LIGHTMAP_ARRAYS; i++) {
        const re2d_lightmap_array array = re2d_lightmap_array_at(map, i);
        const size_t size = sizeof(uint32_t) * (size_t)array.words * (size_t)array.count;
        re2d_put_u32(&body, (uint32_t)size);
        if (size)
            re2d_put(&body, array.items, size);
    }
    re2d_buffer head = {.pool = pool};
    re2d_put_u64(&head, re2d_content_hash(re2d_buffer_bytes(&body)));
    re2d_diags ignored = {0};
    re2d_output output;
    const bool ok = re2d_output_begin(&output, NULL, path, &ignored) &&
                    re2d_output_write(&output, head.at, head.size) &&
                    re2d_output_write(&output, body.at, body.size);
    re2d_output_close(&output, ok);
    re2d_diags_free(&ignored);
}

bool cli_stored_light(cli_item_run *job, const re2d_scene_file *file,
                      const re2d_light_settings *settings, re2d_lightmap *map)
{
    re2d_pool pool = {0};
    const char *path = re2d_path_join(&pool, store_folder(&pool, job->project),
                                      stored_name(&pool, job->project, job->item));
    const uint64_t key = light_key(&pool, job, file);
    bool ok = read_stored(&pool, path, key, map);
    if (!ok) {
        ok = job->baked_light = re2d_bake_light(&file->scene, settings, map, &job->run.diags);
        if (ok)
            store(&pool, path, key, map);
    }
    re2d_pool_free(&pool);
    return ok;
}

void cli_sweep_light_store(cli_project *project)
{
    re2d_pool *pool = &project->pool;
    const char *folder = store_folder(pool, project);
    const re2d_texts names = re2d_list_folder(pool, folder);
    re2d_table wanted = {0};
    if (!names.count)
        return;
    RE2D_EACH (item, project->items)
        if (cli_bakes_light(project, item))
            re2d_table_put_text(pool, &wanted, stored_name(pool, project, item), 0);
    RE2D_EACH (name, names)
        if (re2d_table_get_text(&wanted, *name) < 0)
            re2d_os_remove(re2d_path_join(pool, folder, *name));
}
