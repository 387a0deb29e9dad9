/* Makes cJSON's nodes from text that the scanner has passed, so nothing here can fail.
   cJSON's own parser would write to its global error pointer, take its decimal point from the
   locale and its memory from the host's hooks, none of which a library may depend on. */
#include "base/maths.h"
#include "base/number.h"
#include "formats/json/scan.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    char *at;
    cJSON *unused;
} builder;

/* The grammar is known to be right, so commas and colons say nothing. */
static char next_token(builder *b)
{
    while ((uint8_t)*b->at <= ' ' || *b->at == ',' || *b->at == ':')
        b->at++;
    return *b->at;
}

static uint32_t take_unit(builder *b)
{
    char digits[5] = {0};
    memcpy(digits, b->at + 2, 4);
    b->at += 6;
    return (uint32_t)strtoul(digits, NULL, 16);
}

static char *put_utf8(char *out, uint32_t point)
{
    static const uint8_t leads[] = {0x00, 0xC0, 0xE0, 0xF0};
    const int32_t more = (point >= 0x80) + (point >= 0x800) + (point >= 0x10000);
    *out++ = (char)(leads[more] | point >> (6 * more));
    for (int32_t i = more - 1; i >= 0; i--)
        *out++ = (char)(0x80 | (point >> (6 * i) & 0x3F));
    return out;
}

static uint32_t take_escape(builder *b)
{
    static const char letters[] = "\"\\/bfnrt";
    static const char meanings[] = "\"\\/\b\f\n\r\t";
    if (b->at[1] != 'u') {
        b->at += 2;
        return (uint8_t)meanings[strchr(letters, b->at[-1]) - letters];
    }
    const uint32_t unit = take_unit(b);
    return (unit & 0xFC00) == 0xD800 ? 0x10000 + ((unit & 0x3FF) << 10) + (take_unit(b) & 0x3FF)
                                     : unit;
}

/* In place: no escape is shorter than what it stands for. */
static char *take_string(builder *b)
{
    char *start = ++b->at;
    char *out = start;
    while (*b->at != '"') {
        if (*b->at == '\\')
            out = put_utf8(out, take_escape(b));
        else
            *out++ = *b->at++;
    }
    *out = 0;
    b->at++;
    return start;
}

static double take_number(builder *b)
{
    /* Most numbers are small integers, which need no rounding. */
    const bool negative = *b->at == '-';
    char *digits = b->at + negative;
    char *end = digits;
    int64_t whole = 0;
    while (*end >= '0' && *end <= '9' && end - digits < 15)
        whole = whole * 10 + (*end++ - '0');
    if (*end == '.' || *end == 'e' || *end == 'E' || (*end >= '0' && *end <= '9'))
        return re2d_read_number(b->at, &b->at);
    b->at = end;
    return negative ? -(double)whole : (double)whole;
}

static cJSON *take_value(builder *b);

static void take_children(builder *b, cJSON *parent)
{
    b->at++;
    cJSON *last = NULL;
    while (next_token(b) != '}' && *b->at != ']') {
        char *key = parent->type == cJSON_Object ? take_string(b) : NULL;
        cJSON *child = take_value(b);
        child->string = key;
        child->prev = last;
        *(last ? &last->next : &parent->child) = child;
        last = child;
        parent->child->prev = last;
    }
    b->at++;
}

static cJSON *take_value(builder *b)
{
    cJSON *node = b->unused++;
    const char first = next_token(b);
    if (first == '{' || first == '[') {
        node->type = first == '{' ? cJSON_Object : cJSON_Array;
        take_children(b, node);
    } else if (first == '"') {
        node->type = cJSON_String;
        node->valuestring = take_string(b);
    } else if (first == 't' || first == 'n') {
        node->type = first == 't' ? cJSON_True : cJSON_NULL;
        node->valueint = first == 't';
        b->at += strlen("true");
    } else if (first == 'f') {
        node->type = cJSON_False;
        b->at += strlen("false");
    } else {
        node->type = cJSON_Number;
        node->valuedouble = take_number(b);
        node->valueint = (int)RE2D_CLAMP(node->valuedouble, INT32_MIN, INT32_MAX);
    }
    return node;
}

cJSON *re2d_json_tree(re2d_pool *pool, const re2d_json_scanner *passed)
{
    builder b = {passed->text, RE2D_NEW(pool, cJSON, passed->values)};
    cJSON *root = take_value(&b);
    assert((size_t)(b.unused - root) == passed->values);
    return root;
}
