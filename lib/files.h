/* The one way that inputs are read: from the disk, or through a host's callback.

   It lists every path that a job read or looked for, with a hash of the bytes as they were read.
   That list is what an output depends on: depfiles and the build cache are made from it, and no
   output may replace a file in it. */
#ifndef RE2D_LIB_FILES_H
#define RE2D_LIB_FILES_H

#include "base/diag.h"
#include "base/image.h"
#include "base/text.h"
#include "formats/bytes.h"
#include "formats/json/document.h"

typedef enum {
    RE2D_FILE_FOUND,
    RE2D_FILE_ABSENT,
    RE2D_FILE_UNREADABLE
} re2d_file_state;

/* Appends the whole file to `content`. Paths use '/', and are joined from the one first asked for
   and those written in files. */
typedef re2d_file_state re2d_files_reader(void *user, const char *path, re2d_buffer *content);

typedef struct {
    const char *path;
    re2d_file_state state;
    uint64_t hash; /* re2d_content_hash() of the bytes; 0 unless found */
    bool changed;  /* it was read twice, and differed */
} re2d_input;

typedef struct {
    const char *path;
    re2d_bytes bytes;
} re2d_given_file;

/* A zeroed one reads the disk, and so does NULL, which keeps no list. It belongs to one thread at a
 * time. */
typedef struct {
    re2d_files_reader *read; /* NULL for the disk */
    void *user;
    re2d_pool pool;
    RE2D_LIST(re2d_input) inputs; /* each path once, in the order of first use */
    re2d_table index;
    RE2D_LIST(re2d_given_file) given;
} re2d_files;

/* Until re2d_files_free(), `path` reads as these bytes, which must last that long. */
void re2d_files_give(re2d_files *files, const char *path, re2d_bytes bytes);
/* Whether `path` is a folder on the disk, and that is where it would be read. */
bool re2d_files_is_folder(const re2d_files *files, const char *path);
/* Reads all of `path` into `pool`, and makes it the current file of `diags`. */
bool re2d_files_read(re2d_files *files, re2d_pool *pool, const char *path, re2d_bytes *bytes,
                     re2d_diags *diags);
/* The same for a file that need not exist. Only RE2D_FILE_UNREADABLE is reported. */
re2d_file_state re2d_files_read_optional(re2d_files *files, re2d_pool *pool, const char *path,
                                         re2d_bytes *bytes, re2d_diags *diags);
/* Makes the latest hint name a file that the missing `path` differs from only in letter case or
   Unicode form, if there is one, or else a drive that is not there. Returns false. */
bool re2d_files_suggest(const re2d_files *files, const char *path, re2d_diags *diags);
/* Makes the latest hint name the drive or share of `path`, if that is not there. Returns false. */
bool re2d_hint_at_missing_drive(const char *path, re2d_diags *diags);
/* Lists a path without keeping its bytes, and says whether it was found. For a file whose absence
   matters, or that a library reads by itself. */
bool re2d_files_note(re2d_files *files, const char *path);
/* Lists nothing. Only the disk has folders; a host is asked for the whole file. */
bool re2d_files_exists(re2d_files *files, const char *path);
bool re2d_files_on_disk(const re2d_files *files);
/* Read, then parse or decode. `json` may be freed whatever the result. */
bool re2d_files_json(re2d_files *files, const char *path, re2d_json *json, re2d_diags *diags);
bool re2d_files_image(re2d_files *files, re2d_pool *pool, const char *path, re2d_image *image,
                      re2d_diags *diags);

/* Whether writing to `path` would replace an input, under any of its names. NULL has no inputs. */
bool re2d_files_holds(const re2d_files *files, const char *path);
/* Empties the list, and keeps the callback. */
void re2d_files_free(re2d_files *files);

/* Never 0. It finds accidental change, and is no defence against forgery. */
uint64_t re2d_content_hash(re2d_bytes bytes);

#endif
