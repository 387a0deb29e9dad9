#include "formats/file.h"

#include "base/text.h"
#include "formats/path.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

/* Above the largest heightmap (16384 squared floats) and landscape file. */
enum {
    MAX_FILE_MIB = 1536
};

void re2d_note_input(re2d_diags *diags, const char *path)
{
    const char *copy = re2d_text(&diags->pool, path);
    RE2D_PUSH(&diags->pool, diags->inputs, copy);
}

void re2d_set_file(re2d_diags *diags, const char *path)
{
    diags->file = re2d_text(&diags->pool, path);
}

static bool read_failed(re2d_diags *diags)
{
    if (errno == ENOENT)
        return re2d_report(diags, RE2D_D_FILE_NOT_FOUND, RE2D_NOWHERE, "no such file");
    return re2d_report(diags, RE2D_D_READ_FAILED, RE2D_NOWHERE, "cannot read it: %s",
                       strerror(errno));
}

static bool read_all(int descriptor, int32_t most_mib, re2d_buffer *buffer, re2d_diags *diags)
{
    struct stat status;
    if (fstat(descriptor, &status) != 0)
        return read_failed(diags);
    size_t expected = status.st_size > 0 ? (size_t)status.st_size : 0;
    while (buffer->size + expected <= (size_t)most_mib << 20) {
        if (buffer->size == buffer->room)
            re2d_buffer_grow(buffer, expected);
        expected = 0;
        const ssize_t got =
            read(descriptor, buffer->at + buffer->size, buffer->room - buffer->size);
        if (got == 0)
            return true;
        if (got < 0 && errno != EINTR)
            return read_failed(diags);
        buffer->size += got > 0 ? (size_t)got : 0;
    }
    return re2d_report(diags, RE2D_D_LIMIT, RE2D_NOWHERE, "the file is larger than %d MiB",
                       most_mib);
}

bool re2d_file_read(re2d_pool *pool, const char *path, re2d_bytes *bytes, re2d_diags *diags)
{
    re2d_set_file(diags, path);
    re2d_note_input(diags, path);
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return read_failed(diags);
    re2d_buffer buffer = {.pool = pool};
    const bool ok = read_all(
        descriptor, re2d_is_named_json(path) ? RE2D_MAX_JSON_MIB : MAX_FILE_MIB, &buffer, diags);
    close(descriptor);
    *bytes = re2d_buffer_bytes(&buffer);
    return ok;
}

static bool write_failed(re2d_output *output)
{
    const char *reason = strerror(errno);
    if (!output->failed) {
        re2d_set_file(output->diags, output->name);
        re2d_report(output->diags, RE2D_D_WRITE_FAILED, RE2D_NOWHERE, "cannot write it: %s",
                    reason);
    }
    output->failed = true;
    return false;
}

/* Whoever held the lock before may have renamed the file away in the meantime. */
static bool is_still_at(int descriptor, const char *path)
{
    struct stat held;
    struct stat named;
    return fstat(descriptor, &held) == 0 && stat(path, &named) == 0 &&
           held.st_dev == named.st_dev && held.st_ino == named.st_ino;
}

static int open_locked(const char *path, int flags, int lock)
{
    for (;;) {
        if ((flags & O_DIRECTORY) && (flags & O_CREAT) && !re2d_make_folders(path))
            return -1;
        const int descriptor =
            open(path, ((flags & O_DIRECTORY) ? flags & ~O_CREAT : flags) | O_CLOEXEC, 0666);
        if (descriptor < 0)
            return -1;
        /* A file system without locks still gets whole files from a single writer. */
        (void)flock(descriptor, lock);
        if (is_still_at(descriptor, path))
            return descriptor;
        close(descriptor);
    }
}

int re2d_folder_lock(const char *path, bool exclusive)
{
    return open_locked(path, O_RDONLY | O_DIRECTORY, exclusive ? LOCK_EX : LOCK_SH);
}

static bool begin_output(re2d_output *output, const char *path, re2d_diags *diags)
{
    *output = (re2d_output){.diags = diags, .descriptor = -1};
    output->name = re2d_text(&output->pool, path);
    output->path = re2d_path_real(&output->pool, path);
    for (int32_t i = 0; re2d_path_exists(path) && i < diags->inputs.count; i++) {
        if (!re2d_same_file(diags->inputs.at[i], path))
            continue;
        output->failed = true;
        re2d_set_file(diags, path);
        return re2d_report(diags, RE2D_D_OVERWRITE, RE2D_NOWHERE,
                           "the output would replace one of its own inputs");
    }
    const char *folder = re2d_path_folder(&output->pool, output->path);
    output->temporary =
        re2d_format(&output->pool, "%s/.%.200s.re2dtmp", folder, re2d_path_name(output->path));
    return re2d_make_folders(folder) || write_failed(output);
}

static bool refuse_folder(re2d_output *output, const char *path, re2d_diags *diags)
{
    *output = (re2d_output){.diags = diags, .descriptor = -1, .failed = true};
    re2d_set_file(diags, path);
    re2d_report(diags, RE2D_D_WRITE_FAILED, RE2D_NOWHERE,
                "this names a folder, where a file is to be written");
    return re2d_hint(diags, "add the file's own name to the path");
}

bool re2d_output_open(re2d_output *output, const char *path, re2d_diags *diags)
{
    if (re2d_ends_with(path, "/") || re2d_path_is_folder(path))
        return refuse_folder(output, path, diags);
    if (!begin_output(output, path, diags))
        return false;
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        output->temporary = NULL;
        output->descriptor = open(path, O_WRONLY | O_CLOEXEC);
        return output->descriptor >= 0 || write_failed(output);
    }
    output->descriptor = open_locked(output->temporary, O_WRONLY | O_CREAT | O_NOFOLLOW, LOCK_EX);
    return (output->descriptor >= 0 && ftruncate(output->descriptor, 0) == 0) ||
           write_failed(output);
}

bool re2d_output_write(re2d_output *output, const void *bytes, size_t size)
{
    for (size_t done = 0; done < size && !output->failed;) {
        const ssize_t written =
            write(output->descriptor, (const uint8_t *)bytes + done, size - done);
        if (written < 0 && errno != EINTR)
            return write_failed(output);
        done += written > 0 ? (size_t)written : 0;
    }
    return !output->failed;
}

bool re2d_output_flush(re2d_output *output)
{
    if (output->failed)
        return false;
    return !output->temporary || fsync(output->descriptor) == 0 || errno == EINVAL ||
           write_failed(output);
}

/* A rename is only on the disk once its folder is. */
static void flush_folder_of(re2d_output *output)
{
    const int folder = open(re2d_path_folder(&output->pool, output->path), O_RDONLY | O_CLOEXEC);
    if (folder < 0)
        return;
    (void)fsync(folder);
    close(folder);
}

static bool end_output(re2d_output *output, bool placed)
{
    if (output->descriptor >= 0)
        close(output->descriptor);
    re2d_pool_free(&output->pool);
    return placed;
}

bool re2d_output_close(re2d_output *output, bool keep)
{
    bool placed = keep && re2d_output_flush(output);
    if (!output->temporary || output->descriptor < 0)
        return end_output(output, placed);
    placed = placed && (rename(output->temporary, output->path) == 0 || write_failed(output));
    if (placed)
        flush_folder_of(output);
    else
        (void)unlink(output->temporary);
    return end_output(output, placed);
}

bool re2d_file_write(const char *path, re2d_bytes bytes, re2d_diags *diags)
{
    re2d_output output;
    const bool written =
        re2d_output_open(&output, path, diags) && re2d_output_write(&output, bytes.at, bytes.size);
    return re2d_output_close(&output, written);
}

/* The locked folder holds "new", which is being filled, and after a swap the old content. */
static const char *old_folder(re2d_output *output)
{
    return re2d_path_beside(&output->pool, output->temporary, "old");
}

bool re2d_folder_open(re2d_output *output, const char *path, re2d_diags *diags)
{
    if (!begin_output(output, path, diags))
        return false;
    output->descriptor =
        open_locked(output->temporary, O_RDONLY | O_DIRECTORY | O_CREAT | O_NOFOLLOW, LOCK_EX);
    if (output->descriptor < 0)
        return write_failed(output);
    output->temporary = re2d_path_join(&output->pool, output->temporary, "new");
    re2d_remove_tree(output->temporary);
    re2d_remove_tree(old_folder(output));
    return re2d_make_folders(output->temporary) || write_failed(output);
}

static bool swap_folder(re2d_output *output)
{
    if (!re2d_path_exists(output->path))
        return rename(output->temporary, output->path) == 0;
#ifdef RENAME_EXCHANGE
    if (renameat2(AT_FDCWD, output->temporary, AT_FDCWD, output->path, RENAME_EXCHANGE) == 0)
        return true;
    if (errno != EINVAL && errno != ENOSYS)
        return false;
#endif
    /* Without an atomic exchange the target is absent for a moment, but never mixed. */
    const char *old = old_folder(output);
    if (rename(output->path, old) != 0)
        return false;
    if (rename(output->temporary, output->path) == 0)
        return true;
    const int reason = errno;
    (void)rename(old, output->path);
    errno = reason;
    return false;
}

bool re2d_folder_close(re2d_output *output, bool keep)
{
    if (output->descriptor < 0)
        return end_output(output, false);
    const char *holder = re2d_path_folder(&output->pool, output->temporary);
    const bool placed = keep && !output->failed && (swap_folder(output) || write_failed(output));
    if (placed)
        flush_folder_of(output);
    re2d_remove_tree(holder);
    return end_output(output, placed);
}
