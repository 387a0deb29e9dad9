/* Tells whether a file has changed, by its stamp and then by its bytes. */
#include "lib/file_record.h"

#include "lib/os/file.h"
#include "lib/os/system.h"

/* A file changed in this very tick could change again and keep its stamp; it is not settled. */
static uint64_t stamp_of(const char *path, bool *is_settled)
{
    const int64_t now = re2d_os_file_time_ns();
    const re2d_os_status status = re2d_os_status_of(path);
    const int64_t facts[] = {status.kind, status.size, status.modified_ns, status.changed_ns,
                             (int64_t)status.number};
    *is_settled = status.changed_ns < now;
    return re2d_checksum(facts, sizeof facts) | 1;
}

uint64_t re2d_file_stamp(const char *path)
{
    return stamp_of(path, &(bool){false});
}

/* The stamp counts only if it was the same before and after the bytes were read. */
re2d_file_record re2d_record_file(const char *path)
{
    bool is_settled = false;
    const uint64_t stamp = stamp_of(path, &is_settled);
    re2d_files files = {0};
    re2d_files_note(&files, path);
    const re2d_file_record file = {path, files.inputs.at[0].state, files.inputs.at[0].hash,
                                   is_settled && re2d_file_stamp(path) == stamp ? stamp : 0};
    re2d_files_free(&files);
    return file;
}

bool re2d_file_changed(re2d_file_record *file)
{
    if (file->stamp == re2d_file_stamp(file->path))
        return false;
    const re2d_file_record now = re2d_record_file(file->path);
    if (now.state != file->state || now.hash != file->hash)
        return true;
    file->stamp = now.stamp;
    return false;
}
