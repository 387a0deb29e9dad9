/* Checks JSON text against the grammar. */
#include "formats/json/scan.h"

#include "base/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static bool scan_value(re2d_json_scanner *s, size_t key, int32_t depth);

static bool fail(re2d_json_scanner *s, const char *problem)
{
    if (s->at >= s->size)
        s->problem = "the file ends before the JSON does";
    else if (s->text[s->at] == 0)
        s->problem =
            "this is a zero byte, as in UTF-16 with no byte order mark; save the file as UTF-8";
    else
        s->problem = problem;
    return false;
}

static void blank(re2d_json_scanner *s, size_t from, size_t to, const char *what)
{
    memset(s->text + from, ' ', to - from);
    if (!s->leniency)
        s->leniency = what;
}

static bool skip_comment(re2d_json_scanner *s)
{
    const char *start = s->text + s->at;
    const char *end = NULL;
    if (start[1] == '/')
        end = start + strcspn(start, "\r\n");
    else if (start[1] == '*' && (end = strstr(start + 2, "*/")))
        end += 2;
    if (end)
        blank(s, s->at, (size_t)(end - s->text), "comments");
    return end != NULL;
}

static inline char next(re2d_json_scanner *s)
{
    for (;; s->at++) {
        const char c = s->text[s->at];
        const bool space = c == ' ' || c == '\n' || c == '\t' || c == '\r';
        if (!space && (c != '/' || !skip_comment(s)))
            return c;
    }
}

/* The code unit of a \uXXXX at `at`, or -1. */
static int32_t escaped_unit(const char *at)
{
    if (at[0] != '\\' || at[1] != 'u')
        return -1;
    char digits[5] = {0};
    for (int32_t i = 0; i < 4; i++) {
        if (!isxdigit((uint8_t)at[2 + i]))
            return -1;
        digits[i] = at[2 + i];
    }
    return (int32_t)strtol(digits, NULL, 16);
}

static bool scan_escape(re2d_json_scanner *s)
{
    const char *at = s->text + s->at;
    if (at[1] && strchr("\"\\/bfnrt", at[1])) {
        s->at += 2;
        return true;
    }
    const int32_t unit = escaped_unit(at);
    if (unit < 0)
        return fail(s, "not an escape; write a backslash as \\\\, or use / in paths");
    if (unit == 0)
        return fail(s, "a string cannot hold \\u0000");
    const bool paired = (unit & 0xFC00) == 0xD800 && (escaped_unit(at + 6) & 0xFC00) == 0xDC00;
    if ((unit & 0xF800) == 0xD800 && !paired)
        return fail(s, "half of a surrogate pair");
    s->at += paired ? 12 : 6;
    return true;
}

static bool scan_string(re2d_json_scanner *s)
{
    s->at++;
    for (;;) {
        size_t at = s->at;
        /* As signed bytes, those outside ASCII stop the loop too. */
        while ((int8_t)s->text[at] >= ' ' && s->text[at] != '"' && s->text[at] != '\\')
            at++;
        s->at = at;
        const char c = s->text[at];
        if (c == '\\') {
            if (!scan_escape(s))
                return false;
            continue;
        }
        if (c == '\n' || c == '\r' || c == 0)
            return fail(s, "the string has no closing quote");
        const int32_t length = re2d_utf8_length(s->text + at);
        if (length == 0)
            return fail(
                s, "this letter is in a code page that cannot be guessed; save the file as UTF-8");
        s->at += (size_t)length;
        if (c == '"')
            return true;
    }
}

static bool skip_digits(re2d_json_scanner *s)
{
    const size_t start = s->at;
    while (s->text[s->at] >= '0' && s->text[s->at] <= '9')
        s->at++;
    return s->at > start || fail(s, "expected a digit");
}

static bool scan_number(re2d_json_scanner *s)
{
    const size_t start = s->at;
    s->at += s->text[s->at] == '-';
    if (!skip_digits(s))
        return false;
    if (s->text[s->at] == '.') {
        s->at++;
        if (!skip_digits(s))
            return false;
    }
    if (s->text[s->at] == 'e' || s->text[s->at] == 'E') {
        s->at++;
        s->at += s->text[s->at] == '-' || s->text[s->at] == '+';
        if (!skip_digits(s))
            return false;
    }
    /* The engine's parser, cJSON, reads no more than this. */
    return s->at - start < 63 || fail(s, "the number has over 62 characters");
}

static bool scan_word(re2d_json_scanner *s)
{
    static const char *const words[] = {"true", "false", "null"};
    for (int32_t i = 0; i < RE2D_COUNT(words); i++) {
        if (strncmp(s->text + s->at, words[i], strlen(words[i])) != 0)
            continue;
        s->at += strlen(words[i]);
        return true;
    }
    const char *rest = s->text + s->at;
    if (strncmp(rest, "```", 3) == 0)
        return fail(s, "this is a Markdown fence, not JSON; remove it, and the one at the end");
    if (strncmp(rest, "NaN", 3) == 0 || strncmp(rest, "Infinity", 8) == 0)
        return fail(s, "JSON has no NaN or Infinity; write a finite number");
    return fail(s, "expected a value: a number, a string in double quotes, true, false, [ or {");
}

static bool scan_member(re2d_json_scanner *s, int32_t depth)
{
    const size_t key = s->at;
    if (s->text[key] != '"')
        return fail(s, isdigit((uint8_t)s->text[key])
                           ? "expected a key; a decimal mark is a point, not a comma"
                           : "expected a key in straight double quotes");
    if (!scan_string(s))
        return false;
    if (next(s) != ':')
        return fail(s, "expected ':' after the key");
    s->at++;
    next(s);
    return scan_value(s, key, depth);
}

static bool scan_container(re2d_json_scanner *s, char closer, int32_t depth)
{
    s->at++;
    while (next(s) != closer) {
        if (!(closer == '}' ? scan_member(s, depth + 1) : scan_value(s, s->at, depth + 1)))
            return false;
        if (next(s) == closer)
            break;
        if (s->text[s->at] != ',')
            return fail(s, closer == '}' ? "expected ',' or '}'" : "expected ',' or ']'");
        const size_t comma = s->at++;
        if (next(s) == closer)
            blank(s, comma, comma + 1, "trailing commas");
    }
    s->at++;
    return true;
}

static bool scan_content(re2d_json_scanner *s, int32_t depth)
{
    const char c = s->text[s->at];
    if (c == '"')
        return scan_string(s);
    if (c == '{' || c == '[')
        return scan_container(s, c == '{' ? '}' : ']', depth);
    return c == '-' || (c >= '0' && c <= '9') ? scan_number(s) : scan_word(s);
}

static bool scan_value(re2d_json_scanner *s, size_t key, int32_t depth)
{
    if (depth > RE2D_JSON_MAX_DEPTH)
        return fail(s, "values nest more than 64 deep");
    const size_t index = s->values++;
    if (s->pool)
        RE2D_PUSH(s->pool, s->extents, (re2d_json_extent){(uint32_t)key, (uint32_t)s->at, 0});
    const bool ok = scan_content(s, depth);
    if (s->pool)
        s->extents.at[index].end = (uint32_t)s->at;
    return ok;
}

bool re2d_json_scan(re2d_json_scanner *scanner)
{
    next(scanner);
    if (scanner->at >= scanner->size) {
        scanner->problem = "the file is empty";
        return false;
    }
    if (!scan_value(scanner, scanner->at, 1))
        return false;
    next(scanner);
    return scanner->at >= scanner->size || fail(scanner, "text follows the end of the JSON");
}
