/* Writing files and folders so that a reader sees the old or the new, and no input is replaced.

   An output is written under a fixed temporary name beside its target, locked while in use. Two
   writers therefore take turns, and what a killed run left is taken over by the next. What is
   replaced keeps its permissions and owner. A target that cannot be renamed, as a mount point
   cannot, is written in place once the whole output is ready.

   `files` holds the job's inputs, and may be NULL. Whether another file may be replaced is the
   caller's to decide. */
#ifndef RE2D_LIB_OUTPUT_H
#define RE2D_LIB_OUTPUT_H

#include "formats/image/png.h"
#include "lib/files.h"
#include "lib/os/file.h"

bool re2d_save(const re2d_files *files, const char *path, re2d_bytes bytes, re2d_diags *diags);
/* As an 8-bit RGB PNG, or with `alpha` RGBA. Large pictures are drawn and written in bands. */
bool re2d_save_picture(const re2d_files *files, const char *path, const re2d_picture *picture,
                       bool alpha, re2d_diags *diags);
bool re2d_save_image(const re2d_files *files, const char *path, const re2d_image *image,
                     re2d_diags *diags);

/* It points into itself, so it must not move. */
typedef struct {
    re2d_pool pool;
    re2d_diags *diags;
    const char *name;      /* as the user gave it */
    const char *path;      /* links followed */
    const char *temporary; /* NULL for a device or pipe, which is written directly */
    re2d_os_handle handle;
    re2d_buffer held; /* has a pool if no temporary file can be made, and stands in for that */
    bool in_place;    /* a folder is to be replaced file by file */
    bool failed;
} re2d_output;

/* A file in parts. Always end with re2d_output_close(). */
bool re2d_output_begin(re2d_output *output, const re2d_files *files, const char *path,
                       re2d_diags *diags);
/* A failure is reported once and remembered. */
bool re2d_output_write(re2d_output *output, const void *bytes, size_t size);
/* Waits until the bytes are on the disk. */
bool re2d_output_flush(re2d_output *output);
/* With `keep`, and if nothing failed, puts the file in place; otherwise removes it. */
bool re2d_output_close(re2d_output *output, bool keep);

/* A folder, which replaces the target whole. The caller decides, after beginning, whether what is
   at `output->path` may be replaced. Always end with re2d_folder_close(). */
bool re2d_folder_begin(re2d_output *output, const re2d_files *files, const char *path,
                       re2d_diags *diags);
/* `name` may hold folders. Threads may put different files at once, each with its own `diags`. */
bool re2d_folder_put(const re2d_output *folder, const char *name, re2d_bytes bytes,
                     re2d_diags *diags);
bool re2d_folder_close(re2d_output *output, bool keep);

/* For a folder that was refused because of a file in it. `was_ours` says that the rest is an
   earlier output. Returns false. */
bool re2d_hint_at_stray_file(re2d_diags *diags, const char *name, bool was_ours);

/* Waits for a folder's lock, to be given back with re2d_os_unlock_folder(). A lock that cannot be
   taken is an error, unless there is no such folder, which is for whoever reads it to say. */
bool re2d_folder_lock(const char *path, re2d_os_handle *lock, re2d_diags *diags);

#endif
