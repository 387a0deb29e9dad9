/* Writing files and folders so that a reader sees the old or the new, and no input is replaced.
   `files` holds the job's inputs, and may be NULL. */
#ifndef RE2D_LIB_OUTPUT_H
#define RE2D_LIB_OUTPUT_H

#include "formats/file.h"
#include "formats/image/png.h"
#include "lib/files.h"

bool re2d_save(const re2d_files *files, const char *path, re2d_bytes bytes, re2d_diags *diags);
/* As an 8-bit RGB PNG, or with `alpha` RGBA. Large pictures are drawn and written in bands. */
bool re2d_save_picture(const re2d_files *files, const char *path, const re2d_picture *picture,
                       bool alpha, re2d_diags *diags);
bool re2d_save_image(const re2d_files *files, const char *path, const re2d_image *image,
                     re2d_diags *diags);

/* A file in parts: begin, re2d_output_write(), and always re2d_output_close(). */
bool re2d_output_begin(re2d_output *output, const re2d_files *files, const char *path,
                       re2d_diags *diags);
/* A folder: begin, re2d_folder_put() each file, and always re2d_folder_close(). */
bool re2d_folder_begin(re2d_output *output, const re2d_files *files, const char *path,
                       re2d_diags *diags);
/* `name` may hold folders. Threads may put different files at once, each with its own `diags`. */
bool re2d_folder_put(const re2d_output *folder, const char *name, re2d_bytes bytes,
                     re2d_diags *diags);

#endif
