/* A file as it once was, and whether it still is. */
#ifndef RE2D_LIB_FILE_RECORD_H
#define RE2D_LIB_FILE_RECORD_H

#include "lib/files.h"

typedef struct {
    const char *path;
    re2d_file_state state;
    uint64_t hash; /* of the bytes as they were read */
    uint64_t
        stamp; /* a re2d_file_stamp() at which the file was seen to be so; 0 if none is known */
} re2d_file_record;

typedef RE2D_LIST(re2d_file_record) re2d_file_records;

/* Of a file's size, times and identity; never 0. */
uint64_t re2d_file_stamp(const char *path);
/* The file as it is now. The record keeps `path`. */
re2d_file_record re2d_record_file(const char *path);
/* Whether the file is no longer as recorded. If it still is, the record gets its present stamp. It
   is read only if its stamp is another. */
bool re2d_file_changed(re2d_file_record *file);

#endif
