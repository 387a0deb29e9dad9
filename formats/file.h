/* The earlier calls, for the last callers that have yet to use lib/files.h. */
#ifndef RE2D_FORMATS_FILE_H
#define RE2D_FORMATS_FILE_H

#include "lib/output.h"

#define re2d_file_read(...) re2d_files_read(NULL, __VA_ARGS__)
#define re2d_json_load(json, path, diags) re2d_files_json(NULL, path, json, diags)
#define re2d_file_write(...) re2d_save(NULL, __VA_ARGS__)
#define re2d_png_load(...) re2d_files_image(NULL, __VA_ARGS__)
#define re2d_note_input(diags, path)                                                               \
    RE2D_PUSH(&(diags)->pool, (diags)->inputs, re2d_text(&(diags)->pool, path))

#endif
