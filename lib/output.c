/* The output of one file. */
#include "lib/codes.h"
#include "lib/output_steps.h"
#include "lib/path.h"

#include <errno.h>

bool re2d_is_forbidden(int reason)
{
    return reason == EACCES || reason == EPERM || reason == EROFS;
}

bool re2d_is_immovable(int reason)
{
    return reason == EBUSY || reason == EXDEV;
}

bool re2d_output_failed(re2d_output *output)
{
    const int reason = errno;
    if (output->failed)
        return false;
    output->failed = true;
    re2d_set_file(output->diags, output->name);
    re2d_report(output->diags, RE2D_D_WRITE_FAILED, RE2D_NOWHERE, "cannot write it: %s",
                re2d_os_reason(reason));
    return re2d_hint_at_missing_drive(output->name, output->diags);
}

bool re2d_output_not_locked(re2d_output *output)
{
    const int reason = errno;
    output->failed = true;
    re2d_set_file(output->diags, output->name);
    re2d_report(output->diags, RE2D_D_WRITE_FAILED, RE2D_NOWHERE,
                "cannot lock it against other writers: %s; it is left as it is",
                re2d_os_reason(reason));
    return re2d_hint(output->diags, "use a file system that has locks, and copy the result");
}

void re2d_output_keep_access(re2d_output *output)
{
    if (!re2d_path_exists(output->path))
        return;
    if (!re2d_os_copy_owner(output->path, output->temporary)) {
        const char *before = output->diags->file;
        re2d_set_file(output->diags, output->name);
        re2d_report(output->diags, RE2D_D_OWNER_CHANGED, RE2D_NOWHERE,
                    "what replaces it cannot be given the same owner and group");
        output->diags->file = before;
    }
    /* A file system with no permissions refuses this, and then there are none to keep. */
    (void)re2d_os_copy_permissions(output->path, output->temporary, true);
}

bool re2d_output_prepare(re2d_output *output, const re2d_files *files, const char *path,
                         re2d_diags *diags)
{
    *output = (re2d_output){.diags = diags, .handle = RE2D_OS_NONE};
    re2d_pool *pool = &output->pool;
    output->name = re2d_text(pool, path);
    output->path = re2d_path_real(pool, path);
    if (re2d_files_holds(files, path)) {
        output->failed = true;
        re2d_set_file(diags, path);
        return re2d_report(diags, RE2D_D_OVERWRITE, RE2D_NOWHERE,
                           "the output would replace one of its own inputs");
    }
    /* A name has at most 255 bytes, and some systems take only whole characters. */
    const char *name = re2d_path_name(output->path);
    size_t length = strnlen(name, 200);
    while (length && (name[length] & 0xC0) == 0x80)
        length--;
    const char *folder = re2d_path_folder(pool, output->path);
    output->temporary = re2d_path_join(
        pool, folder, re2d_format(pool, ".%.*s" RE2D_TEMPORARY_ENDING, (int)length, name));
    return re2d_make_folders(folder) || re2d_output_failed(output);
}

static bool refuse_folder(re2d_output *output, const char *path, re2d_diags *diags)
{
    *output = (re2d_output){.diags = diags, .handle = RE2D_OS_NONE, .failed = true};
    re2d_set_file(diags, path);
    re2d_report(diags, RE2D_D_WRITE_FAILED, RE2D_NOWHERE,
                "this names a folder, where a file is to be written");
    return re2d_hint(diags, "add the file's own name to the path");
}

/* A file mounted into a container often lies in a folder that may not be written. */
static bool hold_in_memory(re2d_output *output)
{
    const int reason = errno;
    if (!re2d_is_forbidden(reason) || !re2d_os_is_mount(output->path)) {
        errno = reason;
        return re2d_output_failed(output);
    }
    output->held.pool = &output->pool;
    return true;
}

static bool open_temporary(re2d_output *output)
{
    while (output->handle == RE2D_OS_NONE) {
        const re2d_os_handle file = re2d_os_open(output->temporary, RE2D_OS_CREATE);
        if (file == RE2D_OS_NONE)
            return hold_in_memory(output);
        /* Without the lock the file may be another writer's, so it stays. */
        if (!re2d_os_lock(file)) {
            re2d_os_close(file);
            return re2d_output_not_locked(output);
        }
        /* Whoever held the lock before may have renamed the file away in the meantime. */
        if (re2d_os_same(re2d_os_open_status(file), re2d_os_status_of(output->temporary)))
            output->handle = file;
        else
            re2d_os_close(file);
    }
    re2d_output_keep_access(output);
    return re2d_os_empty(output->handle) || re2d_output_failed(output);
}

bool re2d_output_begin(re2d_output *output, const re2d_files *files, const char *path,
                       re2d_diags *diags)
{
    const re2d_os_kind kind = re2d_os_status_of(path).kind;
    if (kind == RE2D_OS_FOLDER || (path[0] && !re2d_path_name(path)[0]))
        return refuse_folder(output, path, diags);
    if (!re2d_output_prepare(output, files, path, diags))
        return false;
    if (kind != RE2D_OS_DEVICE)
        return open_temporary(output);
    output->temporary = NULL;
    output->handle = re2d_os_open(path, RE2D_OS_WRITE);
    return output->handle != RE2D_OS_NONE || re2d_output_failed(output);
}

static bool write_all(re2d_os_handle file, const uint8_t *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        const int64_t written = re2d_os_write(file, bytes + done, size - done);
        if (written < 0)
            return false;
        done += (size_t)written;
    }
    return true;
}

bool re2d_output_write(re2d_output *output, const void *bytes, size_t size)
{
    if (output->failed)
        return false;
    if (!output->held.pool)
        return write_all(output->handle, bytes, size) || re2d_output_failed(output);
    re2d_put(&output->held, bytes, size);
    return true;
}

bool re2d_output_flush(re2d_output *output)
{
    if (output->failed)
        return false;
    return !output->temporary || output->held.pool || re2d_os_flush(output->handle) ||
           re2d_output_failed(output);
}

static bool write_in_place(re2d_output *output, re2d_bytes bytes)
{
    const re2d_os_handle file = re2d_os_open(output->path, RE2D_OS_WRITE);
    if (file == RE2D_OS_NONE)
        return re2d_output_failed(output);
    const bool ok = (re2d_os_lock(file) || re2d_output_not_locked(output)) && re2d_os_empty(file) &&
                    write_all(file, bytes.at, bytes.size) && re2d_os_flush(file);
    re2d_os_close(file);
    return ok || re2d_output_failed(output);
}

/* Leaves no temporary file. */
static bool place_temporary(re2d_output *output)
{
    (void)re2d_os_copy_permissions(output->path, output->temporary, false);
    if (re2d_os_rename(output->temporary, output->path)) {
        /* A rename is only on the disk once its folder is. */
        re2d_os_flush_folder(re2d_path_folder(&output->pool, output->path));
        return true;
    }
    re2d_bytes bytes;
    const bool ok =
        (re2d_is_immovable(errno) || re2d_output_failed(output)) &&
        re2d_files_read(NULL, &output->pool, output->temporary, &bytes, output->diags) &&
        write_in_place(output, bytes);
    (void)re2d_os_remove(output->temporary);
    return ok;
}

bool re2d_output_close(re2d_output *output, bool keep)
{
    bool placed = keep && re2d_output_flush(output);
    const bool has_temporary = output->temporary && output->handle != RE2D_OS_NONE;
    if (placed && output->held.pool)
        placed = write_in_place(output, re2d_buffer_bytes(&output->held));
    else if (placed && has_temporary)
        placed = place_temporary(output);
    else if (has_temporary)
        (void)re2d_os_remove(output->temporary);
    re2d_os_close(output->handle);
    re2d_pool_free(&output->pool);
    return placed;
}

bool re2d_save(const re2d_files *files, const char *path, re2d_bytes bytes, re2d_diags *diags)
{
    re2d_output output;
    const bool written = re2d_output_begin(&output, files, path, diags) &&
                         re2d_output_write(&output, bytes.at, bytes.size);
    return re2d_output_close(&output, written);
}

static bool write_part(void *output, re2d_bytes part)
{
    return re2d_output_write(output, part.at, part.size);
}

bool re2d_save_picture(const re2d_files *files, const char *path, const re2d_picture *picture,
                       bool alpha, re2d_diags *diags)
{
    re2d_output output;
    const int32_t errors = diags->errors;
    const bool written = re2d_output_begin(&output, files, path, diags) &&
                         re2d_png_write(picture, alpha, write_part, &output);
    /* A picture that fails while it is drawn must not replace a good one. */
    return re2d_output_close(&output, written && diags->errors == errors);
}

bool re2d_save_image(const re2d_files *files, const char *path, const re2d_image *image,
                     re2d_diags *diags)
{
    re2d_pool pool = {0};
    const re2d_picture picture = re2d_picture_of(&pool, image);
    const bool ok = re2d_save_picture(files, path, &picture, false, diags);
    re2d_pool_free(&pool);
    return ok;
}
