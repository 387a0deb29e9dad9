/* Writes JSON values, and lays them out for people. */
#include "formats/json/writer.h"

#include "base/image.h"
#include "base/maths.h"
#include "base/number.h"
#include "base/text.h"

#include <inttypes.h>

enum {
    SHORT_CONTAINER = 80
};

static inline void put_char(re2d_buffer *out, char c)
{
    *re2d_put_room(out, 1) = (uint8_t)c;
}

static void put_quoted(re2d_buffer *out, const char *text)
{
    put_char(out, '"');
    while (*text) {
        size_t plain = 0;
        while ((uint8_t)text[plain] >= ' ' && (uint8_t)text[plain] < 0x7F && text[plain] != '"' &&
               text[plain] != '\\')
            plain++;
        re2d_put(out, text, plain);
        text += plain;
        if (!*text)
            break;
        const int32_t length = re2d_utf8_length(text);
        if (*text == '"' || *text == '\\')
            put_char(out, '\\');
        if (length == 0)
            re2d_put_text(out, "\\ufffd");
        else if ((uint8_t)*text < ' ' || *text == 0x7F)
            re2d_put_format(out, "\\u%04x", (uint8_t)*text);
        else
            re2d_put(out, text, (size_t)length);
        text += length ? length : 1;
    }
    put_char(out, '"');
}

static void begin_value(re2d_writer *w, const char *key)
{
    const uint8_t last = w->out.size ? w->out.at[w->out.size - 1] : '\n';
    if (last != '{' && last != '[' && last != '\n')
        put_char(&w->out, ',');
    if (!key)
        return;
    put_quoted(&w->out, key);
    put_char(&w->out, ':');
}

void re2d_write_raw(re2d_writer *w, const char *key, const char *json)
{
    begin_value(w, key);
    re2d_put_text(&w->out, json);
}

void re2d_begin_object(re2d_writer *w, const char *key)
{
    re2d_write_raw(w, key, "{");
}

void re2d_end_object(re2d_writer *w)
{
    put_char(&w->out, '}');
}

void re2d_begin_array(re2d_writer *w, const char *key)
{
    re2d_write_raw(w, key, "[");
}

void re2d_end_array(re2d_writer *w)
{
    put_char(&w->out, ']');
}

void re2d_write_int(re2d_writer *w, const char *key, int64_t value)
{
    char digits[24];
    size_t at = sizeof digits;
    uint64_t rest = value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
    do {
        digits[--at] = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest);
    if (value < 0)
        digits[--at] = '-';
    begin_value(w, key);
    re2d_put(&w->out, digits + at, sizeof digits - at);
}

static void write_real(re2d_writer *w, const char *key, double value, bool single)
{
    if (fabs(value) < 1e15 && value == (double)(int64_t)value) {
        re2d_write_int(w, key, (int64_t)value);
        return;
    }
    char text[40] = "null";
    for (int32_t digits = single ? 6 : 15; isfinite(value) && digits <= 17; digits++) {
        re2d_print(text, sizeof text, "%.*g", digits, value);
        const double back = re2d_read_number(text, NULL);
        if (single ? (float)back == (float)value : back == value)
            break;
    }
    re2d_write_raw(w, key, text);
}

void re2d_write_float(re2d_writer *w, const char *key, float value)
{
    write_real(w, key, value, true);
}

void re2d_write_double(re2d_writer *w, const char *key, double value)
{
    write_real(w, key, value, false);
}

void re2d_write_floats(re2d_writer *w, const char *key, const float *values, int32_t count)
{
    re2d_begin_array(w, key);
    for (int32_t i = 0; i < count; i++)
        re2d_write_float(w, NULL, values[i]);
    re2d_end_array(w);
}

void re2d_write_ints(re2d_writer *w, const char *key, const int32_t *values, int32_t count)
{
    re2d_begin_array(w, key);
    for (int32_t i = 0; i < count; i++)
        re2d_write_int(w, NULL, values[i]);
    re2d_end_array(w);
}

void re2d_write_bool(re2d_writer *w, const char *key, bool value)
{
    re2d_write_raw(w, key, value ? "true" : "false");
}

void re2d_write_text(re2d_writer *w, const char *key, const char *text)
{
    begin_value(w, key);
    if (text)
        put_quoted(&w->out, text);
    else
        re2d_put_text(&w->out, "null");
}

void re2d_write_texts(re2d_writer *w, const char *key, const re2d_texts *texts)
{
    re2d_begin_array(w, key);
    RE2D_EACH (text, *texts)
        re2d_write_text(w, NULL, *text);
    re2d_end_array(w);
}

void re2d_write_color(re2d_writer *w, const char *key, uint32_t color)
{
    char text[] = "\"#rrggbb\"";
    for (int32_t digit = 0; digit < 6; digit++)
        text[2 + digit] =
            "0123456789abcdef"[re2d_channel(color, digit / 2) >> (digit % 2 ? 0 : 4) & 15];
    re2d_write_raw(w, key, text);
}

void re2d_write_checksum(re2d_writer *w, const char *key, uint64_t checksum)
{
    char text[17];
    re2d_print(text, sizeof text, "%016" PRIx64, checksum);
    re2d_write_text(w, key, text);
}

void re2d_write_node(re2d_writer *w, const char *key, const cJSON *node)
{
    if (!node)
        return;
    if (cJSON_IsObject(node) || cJSON_IsArray(node)) {
        re2d_write_raw(w, key, cJSON_IsObject(node) ? "{" : "[");
        for (const cJSON *child = node->child; child; child = child->next)
            re2d_write_node(w, child->string, child);
        put_char(&w->out, cJSON_IsObject(node) ? '}' : ']');
    } else if (cJSON_IsNumber(node)) {
        re2d_write_double(w, key, node->valuedouble);
    } else if (cJSON_IsBool(node)) {
        re2d_write_bool(w, key, cJSON_IsTrue(node));
    } else {
        re2d_write_text(w, key, node->valuestring);
    }
}

/* The length of the string or single character at `text`. */
static size_t token_length(const char *text)
{
    size_t length = 1;
    if (*text != '"')
        return length;
    while (text[length] != '"')
        length += text[length] == '\\' ? 2 : 1;
    return length + 1;
}

static bool is_short_container(const char *text)
{
    int32_t depth = 0;
    for (size_t at = 0; at < SHORT_CONTAINER; at += token_length(text + at)) {
        depth += (text[at] == '{' || text[at] == '[') - (text[at] == '}' || text[at] == ']');
        if (depth == 0)
            return true;
    }
    return false;
}

static void put_line_break(re2d_buffer *out, int32_t depth)
{
    re2d_put_format(out, "\n%*s", 2 * depth, "");
}

re2d_bytes re2d_writer_pretty(re2d_writer *w)
{
    re2d_buffer out = {.pool = w->out.pool};
    int32_t depth = 0;
    int32_t broken_depth = 0; /* containers this deep or less have a line for each member */
    for (const char *at = re2d_buffer_text(&w->out); *at; at += token_length(at)) {
        if ((*at == '}' || *at == ']') && depth-- == broken_depth)
            put_line_break(&out, --broken_depth);
        re2d_put(&out, at, token_length(at));
        if ((*at == '{' || *at == '[') && depth++ == broken_depth && !is_short_container(at))
            put_line_break(&out, ++broken_depth);
        if (*at == ',' && depth == broken_depth)
            put_line_break(&out, depth);
        else if (*at == ',' || *at == ':')
            put_char(&out, ' ');
    }
    put_char(&out, '\n');
    return re2d_buffer_bytes(&out);
}

void re2d_write_named_ints(re2d_writer *w, const re2d_named_int *members, int32_t count)
{
    for (int32_t i = 0; i < count; i++)
        re2d_write_int(w, members[i].key, members[i].value);
}
