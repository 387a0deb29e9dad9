/* The binary files of a landscape. */
#ifndef RE2D_FORMATS_LANDSCAPE_ARRAYS_H
#define RE2D_FORMATS_LANDSCAPE_ARRAYS_H

#include "formats/bytes.h"
#include "landscape/land.h"

typedef enum {
    RE2D_FILE_MASK = RE2DL_FILE_MASK,
    RE2D_FILE_CONST = RE2DL_FILE_CONST,
    RE2D_FILE_STATE = RE2DL_FILE_STATE,
    RE2D_FILE_LIGHT = RE2DL_FILE_LIGHT,
    RE2D_FILE_HORIZON = RE2DL_FILE_HORIZON,
    RE2D_FILE_CHUNKS = RE2DL_FILE_CHUNKS,
    RE2D_FILE_SERVER,
    RE2D_LAND_FILES
} re2d_land_file;

/* Within a bake. */
const char *re2d_land_file_name(re2d_land_file file);
size_t re2d_land_record_size(re2d_land_file file);
re2d_bytes re2d_encode_land_file(re2d_pool *pool, const re2d_land *land, re2d_land_file file);

/* The largest files need nothing but their own rows, and have no packed twin. */
static inline bool re2d_can_stream(re2d_land_file file)
{
    return file == RE2D_FILE_LIGHT || file == RE2D_FILE_HORIZON || file == RE2D_FILE_SERVER;
}

/* The same bytes, a few rows at a time. It stops, with false, when `sink` does. */
bool re2d_stream_land_file(const re2d_land *land, re2d_land_file file, re2d_sink *sink, void *user);
/* These take the records after the header, of a file known to be of the right size. */
void re2d_decode_server_records(re2d_land *land, const uint8_t *records);
void re2d_decode_client_words(re2d_land *land, const uint8_t *const_words,
                              const uint8_t *state_words, const uint8_t *mask);

#endif
