/* Reading inputs, and keeping the list of them. */
#include "lib/files.h"

#include "formats/image/png.h"
#include "lib/os/file.h"
#include "lib/path.h"

#include <ctype.h>
#include <errno.h>

/* Above the largest heightmap (16384 squared floats) and landscape file. */
enum {
    MAX_FILE_MIB = 1536,
    HASH_LANES = 4
};

/* One-to-one in either argument, so a change to any single word always shows. */
static uint64_t mix(uint64_t state, uint64_t word)
{
    state = (state ^ word) * UINT64_C(0x9E3779B97F4A7C15);
    state = (state ^ state >> 32) * UINT64_C(0xD6E8FEB86659FD93);
    return state ^ state >> 29;
}

/* The lanes let the multiplications overlap: a heightmap can have a gigabyte. */
uint64_t re2d_content_hash(re2d_bytes bytes)
{
    uint64_t lanes[HASH_LANES] = {1, 2, 3, 4};
    size_t at = 0;
    for (; at + sizeof lanes <= bytes.size; at += sizeof lanes) {
        for (size_t i = 0; i < HASH_LANES; i++) {
            const uint8_t *word = bytes.at + at + 8 * i;
            lanes[i] = mix(lanes[i], re2d_load_u32(word) | (uint64_t)re2d_load_u32(word + 4) << 32);
        }
    }
    uint64_t hash = bytes.size;
    for (size_t i = 0; i < HASH_LANES; i++)
        hash = mix(hash, lanes[i]);
    for (; at < bytes.size; at++)
        hash = mix(hash, bytes.at[at]);
    return hash ? hash : 1;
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

void re2d_files_give(re2d_files *files, const char *path, re2d_bytes bytes)
{
    RE2D_PUSH(&files->pool, files->given,
              ((re2d_given_file){re2d_text(&files->pool, path), bytes}));
}

static const re2d_bytes *find_given(const re2d_files *files, const char *path)
{
    for (int32_t i = 0; files && i < files->given.count; i++)
        if (re2d_same(files->given.at[i].path, path))
            return &files->given.at[i].bytes;
    return NULL;
}

static re2d_file_state read_given(re2d_pool *pool, re2d_bytes given, re2d_bytes *bytes)
{
    re2d_buffer content = {.pool = pool};
    re2d_put(&content, given.at, given.size);
    re2d_buffer_text(&content);
    *bytes = re2d_buffer_bytes(&content);
    return RE2D_FILE_FOUND;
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

static bool read_failed(re2d_diags *diags)
{
    return re2d_report(diags, RE2D_D_READ_FAILED, RE2D_NOWHERE, "cannot read it: %s",
                       re2d_os_reason(errno));
}

/* A pipe has no size, and a file may grow, so the size is only a first guess. */
static bool read_all(re2d_os_handle file, int32_t most_mib, re2d_buffer *buffer, re2d_diags *diags)
{
    size_t expected = (size_t)re2d_os_open_status(file).size;
    while (buffer->size + expected <= (size_t)most_mib << 20) {
        if (buffer->size == buffer->room)
            re2d_buffer_grow(buffer, expected);
        expected = 0;
        const int64_t got =
            re2d_os_read(file, buffer->at + buffer->size, buffer->room - buffer->size);
        if (got <= 0)
            return got == 0 || read_failed(diags);
        buffer->size += (size_t)got;
    }
    return re2d_report(diags, RE2D_D_LIMIT, RE2D_NOWHERE, "the file is larger than %d MiB",
                       most_mib);
}

static re2d_file_state read_from_disk(re2d_pool *pool, const char *path, re2d_bytes *bytes,
                                      re2d_diags *diags)
{
    const re2d_os_handle file = re2d_os_open(path, RE2D_OS_READ);
    if (file == RE2D_OS_NONE && errno == ENOENT)
        return RE2D_FILE_ABSENT;
    re2d_buffer buffer = {.pool = pool};
    const int32_t most_mib = re2d_is_named_json(path) ? RE2D_MAX_JSON_MIB : MAX_FILE_MIB;
    const bool ok =
        file == RE2D_OS_NONE ? read_failed(diags) : read_all(file, most_mib, &buffer, diags);
    re2d_os_close(file);
    *bytes = re2d_buffer_bytes(&buffer);
    return ok ? RE2D_FILE_FOUND : RE2D_FILE_UNREADABLE;
}

re2d_file_state re2d_files_read_optional(re2d_files *files, re2d_pool *pool, const char *path,
                                         re2d_bytes *bytes, re2d_diags *diags)
{
    const char *before = diags->file;
    re2d_set_file(diags, path);
    *bytes = (re2d_bytes){0};
    const re2d_bytes *given = find_given(files, path);
    if (given)
        return read_given(pool, *given, bytes);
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
    re2d_report(diags, RE2D_D_FILE_NOT_FOUND, RE2D_NOWHERE, "no such file");
    return re2d_files_suggest(files, path, diags);
}

/* Where there are no drives, "C:/art" in a file has been joined to that file's folder. */
static const char *foreign_drive_in(const char *path)
{
    for (const char *at = strstr(path, ":/"); at; at = strstr(at + 1, ":/"))
        if (at > path && isalpha((uint8_t)at[-1]) && (at == path + 1 || at[-2] == '/'))
            return at - 1;
    return NULL;
}

bool re2d_hint_at_missing_drive(const char *path, re2d_diags *diags)
{
    const char *root = re2d_text_n(&diags->pool, path, re2d_os_root_length(path));
    if (strlen(root) > 1 && !re2d_path_exists(root))
        re2d_hint(diags, "there is no drive or share %s; connect it, or correct the path", root);
    return false;
}

bool re2d_files_suggest(const re2d_files *files, const char *path, re2d_diags *diags)
{
    re2d_pool pool = {0};
    bool other_form = false;
    /* Each search lists a folder, and nobody reads a thousand hints. */
    const bool search = re2d_files_on_disk(files) && diags->list.count < RE2D_ENOUGH_ERRORS;
    const char *other = search ? re2d_path_lookalike(&pool, path, &other_form) : NULL;
    if (other && other != path)
        re2d_hint(diags, "there is \"%s\", which %s; rename the file or correct the path", other,
                  other_form ? "stores its accents in another Unicode form, as macOS does"
                             : "differs only in letter case");
    else if (search && !re2d_os_root_length("C:/") && foreign_drive_in(path))
        re2d_hint(diags,
                  "%.2s is a drive of Windows; write a relative path, which works everywhere",
                  foreign_drive_in(path));
    else if (search)
        re2d_hint_at_missing_drive(path, diags);
    re2d_pool_free(&pool);
    return false;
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

bool re2d_files_is_folder(const re2d_files *files, const char *path)
{
    return re2d_files_on_disk(files) && !find_given(files, path) && re2d_path_is_folder(path);
}

bool re2d_files_exists(re2d_files *files, const char *path)
{
    if (find_given(files, path))
        return true;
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
    if (!files || files->read)
        return false;
    const re2d_os_status target = re2d_os_status_of(path);
    if (target.kind == RE2D_OS_ABSENT)
        return false;
    RE2D_EACH (input, files->inputs)
        if (re2d_os_same(re2d_os_status_of(input->path), target))
            return true;
    return false;
}

void re2d_files_free(re2d_files *files)
{
    re2d_pool_free(&files->pool);
    *files = (re2d_files){.read = files->read, .user = files->user};
}
