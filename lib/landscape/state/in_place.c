/* Reading and writing parts of a file. */
#include "lib/landscape/state/files.h"
#include "lib/output_steps.h"

#include <errno.h>

bool re2d_read_at(re2d_os_handle file, int64_t offset, void *bytes, size_t size)
{
    if (!re2d_os_seek(file, offset))
        return false;
    for (size_t done = 0; done < size;) {
        const int64_t got = re2d_os_read(file, (uint8_t *)bytes + done, size - done);
        if (got <= 0)
            return false;
        done += (size_t)got;
    }
    return true;
}

static bool splice_in_place(re2d_output *output, int64_t size, const re2d_splices *splices)
{
    if (size >= 0 && !re2d_os_cut(output->handle, size))
        return re2d_output_failed(output);
    RE2D_EACH (splice, *splices) {
        if (!re2d_os_seek(output->handle, splice->offset))
            return re2d_output_failed(output);
        if (!re2d_output_write(output, splice->bytes.at, splice->bytes.size))
            return false;
    }
    return re2d_os_flush(output->handle) || re2d_output_failed(output);
}

static bool splice_a_copy(const char *path, int64_t size, const re2d_splices *splices,
                          re2d_diags *diags)
{
    re2d_pool pool = {0};
    re2d_buffer copy = {.pool = &pool};
    re2d_bytes old = {0};
    bool ok = re2d_files_read(NULL, &pool, path, &old, diags);
    if (ok) {
        re2d_put(&copy, old.at, size < 0 ? old.size : RE2D_MIN(old.size, (size_t)size));
        RE2D_EACH (splice, *splices) {
            const size_t end = (size_t)splice->offset + splice->bytes.size;
            const size_t more = end - RE2D_MIN(end, copy.size);
            memset(re2d_put_room(&copy, more), 0, more);
            memcpy(copy.at + splice->offset, splice->bytes.at, splice->bytes.size);
        }
        ok = re2d_save(NULL, path, re2d_buffer_bytes(&copy), diags);
    }
    re2d_pool_free(&pool);
    return ok;
}

/* A file with a second name is shared with a backup made of hard links, which must not change. It
   is replaced instead, as is one that may not be written in a folder that may. */
bool re2d_splice_file(const char *path, int64_t size, const re2d_splices *splices,
                      re2d_diags *diags)
{
    if (re2d_os_status_of(path).links > 1)
        return splice_a_copy(path, size, splices, diags);
    re2d_output output = {
        .diags = diags, .name = path, .handle = re2d_os_open(path, RE2D_OS_WRITE)};
    if (output.handle == RE2D_OS_NONE)
        return re2d_is_forbidden(errno) ? splice_a_copy(path, size, splices, diags)
                                        : re2d_output_failed(&output);
    const bool ok = splice_in_place(&output, size, splices);
    re2d_os_close(output.handle);
    return ok;
}
