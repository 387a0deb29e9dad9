/* Reading whole files, and replacing files and folders so that a reader sees the old or the new.

   An output is written under a fixed temporary name beside its target, locked while in use. Two
   writers therefore take turns, and what a killed run left is taken over by the next. */
#ifndef RE2D_FORMATS_FILE_H
#define RE2D_FORMATS_FILE_H

#include "base/diag.h"
#include "formats/bytes.h"

/* A bake at the engine's limits is under 200 MB. */
enum {
    RE2D_MAX_JSON_MIB = 256
};

/* Reads all of `path`, notes it as an input and makes it the current file of `diags`. */
bool re2d_file_read(re2d_pool *pool, const char *path, re2d_bytes *bytes, re2d_diags *diags);
/* Notes a path whose content, or absence, the result depends on. */
void re2d_note_input(re2d_diags *diags, const char *path);
/* Makes `path` the file that diagnostics without a place refer to. */
void re2d_set_file(re2d_diags *diags, const char *path);

typedef struct {
    re2d_pool pool;
    re2d_diags *diags;
    const char *name;      /* as the user gave it */
    const char *path;      /* links followed */
    const char *temporary; /* NULL for a device or pipe, which is written directly */
    int descriptor;
    bool failed;
} re2d_output;

/* Refuses a path that is one of the inputs in `diags`. Always end with re2d_output_close(). */
bool re2d_output_open(re2d_output *output, const char *path, re2d_diags *diags);
/* A failure is reported once and remembered. */
bool re2d_output_write(re2d_output *output, const void *bytes, size_t size);
/* Waits until the bytes are on the disk. */
bool re2d_output_flush(re2d_output *output);
/* With `keep`, and if nothing failed, puts the file in place; otherwise removes it. */
bool re2d_output_close(re2d_output *output, bool keep);
bool re2d_file_write(const char *path, re2d_bytes bytes, re2d_diags *diags);

/* The same for a folder: fill `temporary`, then close, which swaps it with the target whole.
   The caller decides, after opening, whether what is at the target may be replaced. */
bool re2d_folder_open(re2d_output *output, const char *path, re2d_diags *diags);
bool re2d_folder_close(re2d_output *output, bool keep);

/* Waits for a lock on a folder, and returns the descriptor to close, or -1 with errno set. */
int re2d_folder_lock(const char *path, bool exclusive);

#endif
