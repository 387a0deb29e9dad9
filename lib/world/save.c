/* Encodes a compiled world, and puts its two files on the disk. */
#include "lib/output.h"
#include "lib/path.h"
#include "lib/world/world_file.h"

#include <assert.h>
#include <ctype.h>

static re2d_payload payload_of(const re2d_world_file *file)
{
    return (re2d_payload){file->payload, file->wire_version, file->checksum};
}

bool re2d_world_verify(const re2d_world_file *file)
{
    const re2d_payload payload = payload_of(file);
    return file->baked || re2d_verify_payload(&payload, file->json.diags);
}

bool re2d_world_encode(const re2d_world_file *file, re2d_writer *w)
{
    assert(!file->baked && file->payload.size);
    if (!re2d_world_verify(file))
        return false;
    re2d_write_bake(w, &(re2d_bake_contents){&file->world, file->target, payload_of(file),
                                             &file->map, &file->report, NULL, NULL});
    return true;
}

re2d_bytes re2d_world_encode_tables(re2d_pool *pool, const re2d_world_file *file)
{
    return re2d_light_encode(pool, &file->world, file->checksum, &file->shadows);
}

/* Finds the root's "baked":{"version":N as we write it, without parsing what may be a hundred
   megabytes. 0 if the text is not laid out so, or has comments. */
static int32_t quick_version(re2d_bytes bytes)
{
    static const char member[] = "\"baked\":{\"version\":";
    const size_t length = sizeof member - 1;
    int64_t depth = 0;
    bool in_string = false;
    for (size_t i = 0; i + length < bytes.size; i++) {
        const uint8_t c = bytes.at[i];
        if (in_string) {
            in_string = c != '"';
            i += c == '\\';
        } else if (c == '"') {
            if (depth == 1 && memcmp(bytes.at + i, member, length) == 0)
                return isdigit(bytes.at[i + length]) ? bytes.at[i + length] - '0' : 0;
            in_string = true;
        } else if (c == '/') {
            return 0;
        } else {
            depth += (c == '{' || c == '[') - (c == '}' || c == ']');
        }
    }
    return 0;
}

static bool parses_as_bake(const char *path, re2d_bytes bytes, int32_t *version)
{
    re2d_diags ignored = {0};
    re2d_json json;
    const cJSON *baked =
        re2d_json_parse(&json, path, bytes, &ignored) ? re2d_json_get(json.root, "baked") : NULL;
    const bool is_bake = baked != NULL;
    *version = re2d_floor_in(cJSON_GetNumberValue(re2d_json_get(baked, "version")), 0, 6);
    re2d_json_free(&json);
    re2d_diags_free(&ignored);
    return is_bake;
}

bool re2d_may_replace_world(const char *path, int32_t *version, re2d_diags *diags)
{
    const re2d_os_status status = re2d_os_status_of(path);
    *version = 0;
    if (status.kind != RE2D_OS_FILE || status.size == 0)
        return true;
    re2d_diags ignored = {0};
    re2d_bytes bytes = {0};
    re2d_files disk = {0};
    const bool readable =
        re2d_files_read(&disk, &ignored.pool, path, &bytes, &ignored) && bytes.size > 0;
    re2d_files_free(&disk);
    *version = readable ? quick_version(bytes) : 0;
    const bool is_bake = *version > 0 || (readable && parses_as_bake(path, bytes, version));
    re2d_diags_free(&ignored);
    if (is_bake)
        return true;
    re2d_set_file(diags, path);
    return re2d_report(
        diags, RE2D_D_OVERWRITE, RE2D_NOWHERE,
        "this file is not a bake, so it may be somebody's work; it is left as it is");
}

static bool holds_tables(const char *path)
{
    re2d_diags ignored = {0};
    re2d_bytes bytes = {0};
    const bool ours =
        re2d_files_read(NULL, &ignored.pool, path, &bytes, &ignored) && re2d_is_light_file(bytes);
    re2d_diags_free(&ignored);
    return ours;
}

/* Their name makes even damaged tables ours, unless it is only a link's. */
static bool write_tables(re2d_world_file *file, const char *world_path)
{
    re2d_pool *pool = &file->json.pool;
    const char *path = re2d_light_path(pool, world_path);
    if (re2d_ends_with(re2d_path_real(pool, path), ".re2dlight") ||
        re2d_os_status_of(path).size == 0 || holds_tables(path))
        return re2d_save(file->files, path, re2d_world_encode_tables(pool, file), file->json.diags);
    re2d_set_file(file->json.diags, path);
    re2d_report(file->json.diags, RE2D_D_OVERWRITE, RE2D_NOWHERE,
                "this is a link to what may be somebody's work; it is left as it is");
    return re2d_hint(file->json.diags, "remove the link");
}

/* Tables of an earlier bake would be stale, or lend this one names that it was not given. */
static bool remove_tables(re2d_world_file *file, const char *world_path)
{
    const char *path = re2d_light_path(&file->json.pool, world_path);
    if (!holds_tables(path))
        return true;
    re2d_remove_tree(path);
    if (!re2d_path_exists(path))
        return true;
    re2d_set_file(file->json.diags, path);
    return re2d_report(file->json.diags, RE2D_D_WRITE_FAILED, RE2D_NOWHERE,
                       "cannot remove these tables of an earlier bake");
}

static bool update_tables(re2d_world_file *file, const char *world_path, bool tables)
{
    /* The output for the 2D API has no payload, and no tables belong to it. */
    if (!file->payload.size)
        return true;
    return tables ? write_tables(file, world_path) : remove_tables(file, world_path);
}

/* The world is on the disk before the tables are touched and goes into place after them, so a
   failure leaves at worst tables that name another world, which no reader uses. Its lock, held
   throughout, keeps two bakes from mixing their files. */
bool re2d_world_save(re2d_world_file *file, re2d_bytes text, const char *path, bool tables)
{
    re2d_output output;
    const bool ready = re2d_output_begin(&output, file->files, path, file->json.diags) &&
                       re2d_output_write(&output, text.at, text.size) &&
                       re2d_output_flush(&output) &&
                       (!output.temporary || update_tables(file, path, tables));
    return re2d_output_close(&output, ready);
}
