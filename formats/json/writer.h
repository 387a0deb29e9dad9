/* Writes JSON on one line, with numbers that read back exactly.
   Every value takes a key, which is NULL inside an array and at the top. */
#ifndef RE2D_FORMATS_JSON_WRITER_H
#define RE2D_FORMATS_JSON_WRITER_H

#include "formats/bytes.h"

#include <cjson/cJSON.h>

/* Starts as `{.out.pool = pool}`. */
typedef struct {
    re2d_buffer out;
} re2d_writer;

typedef struct {
    const char *key;
    int64_t value;
} re2d_named_int;

/* Members of the object being written. */
void re2d_write_named_ints(re2d_writer *w, const re2d_named_int *members, int32_t count);
void re2d_begin_object(re2d_writer *w, const char *key);
void re2d_end_object(re2d_writer *w);
void re2d_begin_array(re2d_writer *w, const char *key);
void re2d_end_array(re2d_writer *w);
void re2d_write_int(re2d_writer *w, const char *key, int64_t value);
/* The shortest text that gives this value back; null if it is not finite. */
void re2d_write_float(re2d_writer *w, const char *key, float value);
void re2d_write_double(re2d_writer *w, const char *key, double value);
void re2d_write_floats(re2d_writer *w, const char *key, const float *values, int32_t count);
void re2d_write_ints(re2d_writer *w, const char *key, const int32_t *values, int32_t count);
void re2d_write_bool(re2d_writer *w, const char *key, bool value);
/* NULL gives null. Bytes that are not UTF-8 become U+FFFD. */
void re2d_write_text(re2d_writer *w, const char *key, const char *text);
void re2d_write_texts(re2d_writer *w, const char *key, const re2d_texts *texts);
void re2d_write_color(re2d_writer *w, const char *key, uint32_t color);
/* Sixteen hex digits. */
void re2d_write_checksum(re2d_writer *w, const char *key, uint64_t checksum);
/* Text that is JSON already. */
void re2d_write_raw(re2d_writer *w, const char *key, const char *json);
/* A parsed value; NULL writes nothing. */
void re2d_write_node(re2d_writer *w, const char *key, const cJSON *node);
/* What has been written, laid out for people: short containers stay on one line. */
re2d_bytes re2d_writer_pretty(re2d_writer *w);

#endif
