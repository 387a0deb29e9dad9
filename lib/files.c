/* Reading inputs, and keeping the list of them. */
#include "lib/files.h"

#include "formats/deflate.h"
#include "formats/file.h"
#include "formats/image/png.h"
#include "formats/path.h"

uint64_t re2d_content_hash(re2d_bytes bytes)
{
    return (uint64_t)re2d_crc32(0, bytes) << 32 | (uint32_t)(bytes.size + 1);
}

static void list_input(re2d_files *files, const char *path, re2d_file_state state, re2d_bytes bytes)
{
    const uint64_t hash = state == RE2D_FILE_FOUND ? re2d_content_hash(bytes) : 0;
    const int32_t known = re2d_table_get_text(&files->index, path);
    if (known >= 0) {
        files->inputs.at[known].changed |= files->inputs.at[known].hash != hash;
        return;
    }
    const re2d_input input = {.path = re2d_text(&files->pool, path), .state = state, .hash = hash};
    re2d_table_put_text(&files->pool, &files->index, input.path, files->inputs.count);
    RE2D_PUSH(&files->pool, files->inputs, input);
}

static re2d_file_state read_from_host(re2d_files *files, re2d_pool *pool, const char *path,
                                      re2d_bytes *bytes, re2d_diags *diags)
{
    re2d_buffer content = {.pool = pool};
    const re2d_file_state state = files->read(files->user, path, &content);
    re2d_buffer_text(&content);
    *bytes = re2d_buffer_bytes(&content);
    if (state == RE2D_FILE_UNREADABLE)
        re2d_report(diags, RE2D_D_READ_FAILED, RE2D_NOWHERE, "the host could not read it");
    return state;
}

static re2d_file_state read_from_disk(re2d_pool *pool, const char *path, re2d_bytes *bytes,
                                      re2d_diags *diags)
{
    if (re2d_file_read(pool, path, bytes, diags))
        return RE2D_FILE_FOUND;
    if (re2d_latest(diags)->code != RE2D_D_FILE_NOT_FOUND)
        return RE2D_FILE_UNREADABLE;
    re2d_diags_cut(diags, diags->list.count - 1);
    return RE2D_FILE_ABSENT;
}

re2d_file_state re2d_files_read_optional(re2d_files *files, re2d_pool *pool, const char *path,
                                         re2d_bytes *bytes, re2d_diags *diags)
{
    const char *before = diags->file;
    re2d_set_file(diags, path);
    *bytes = (re2d_bytes){0};
    const re2d_file_state state = re2d_files_on_disk(files)
                                      ? read_from_disk(pool, path, bytes, diags)
                                      : read_from_host(files, pool, path, bytes, diags);
    if (files)
        list_input(files, path, state, *bytes);
    if (state == RE2D_FILE_ABSENT)
        diags->file = before;
    return state;
}

bool re2d_files_read(re2d_files *files, re2d_pool *pool, const char *path, re2d_bytes *bytes,
                     re2d_diags *diags)
{
    const re2d_file_state state = re2d_files_read_optional(files, pool, path, bytes, diags);
    if (state != RE2D_FILE_ABSENT)
        return state == RE2D_FILE_FOUND;
    re2d_set_file(diags, path);
    return re2d_report(diags, RE2D_D_FILE_NOT_FOUND, RE2D_NOWHERE, "no such file");
}

bool re2d_files_note(re2d_files *files, const char *path)
{
    re2d_diags ignored = {0};
    re2d_bytes bytes;
    const re2d_file_state state =
        re2d_files_read_optional(files, &ignored.pool, path, &bytes, &ignored);
    re2d_diags_free(&ignored);
    return state == RE2D_FILE_FOUND;
}

bool re2d_files_on_disk(const re2d_files *files)
{
    return !files || !files->read;
}

bool re2d_files_exists(re2d_files *files, const char *path)
{
    if (re2d_files_on_disk(files))
        return re2d_path_exists(path);
    re2d_pool pool = {0};
    const bool exists =
        files->read(files->user, path, &(re2d_buffer){.pool = &pool}) != RE2D_FILE_ABSENT;
    re2d_pool_free(&pool);
    return exists;
}

bool re2d_files_json(re2d_files *files, const char *path, re2d_json *json, re2d_diags *diags)
{
    re2d_pool scratch = {0};
    re2d_bytes bytes;
    *json = (re2d_json){0};
    const bool ok = re2d_files_read(files, &scratch, path, &bytes, diags) &&
                    re2d_json_parse(json, path, bytes, diags);
    re2d_pool_free(&scratch);
    return ok;
}

bool re2d_files_image(re2d_files *files, re2d_pool *pool, const char *path, re2d_image *image,
                      re2d_diags *diags)
{
    re2d_pool scratch = {0};
    re2d_bytes bytes;
    re2d_png png;
    const bool ok = re2d_files_read(files, &scratch, path, &bytes, diags) &&
                    re2d_png_decode(&scratch, bytes, &png, diags);
    if (ok)
        *image = re2d_png_to_image(pool, &png);
    re2d_pool_free(&scratch);
    return ok;
}

bool re2d_files_holds(const re2d_files *files, const char *path)
{
    if (!files || files->read || !re2d_path_exists(path))
        return false;
    RE2D_EACH (input, files->inputs)
        if (re2d_same_file(input->path, path))
            return true;
    return false;
}

void re2d_files_free(re2d_files *files)
{
    re2d_pool_free(&files->pool);
    *files = (re2d_files){.read = files->read, .user = files->user};
}

void re2d_files_add_noted(re2d_files *files, const re2d_diags *diags)
{
    RE2D_EACH (path, diags->inputs)
        if (re2d_table_get_text(&files->index, *path) < 0)
            re2d_files_note(files, *path);
}
