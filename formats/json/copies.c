#include "formats/json/copies.h"

#include "formats/bytes.h"

#include <string.h>

#define DIGITS "0123456789"

/* Of an id that ends at a quote, the length of its groups' prefixes: "east." in "east.post.3". */
static size_t prefix_length(const char *id)
{
    const size_t length = strcspn(id, "\"");
    size_t prefix = 0;
    for (size_t at = 0; at < length; at++)
        if (id[at] == '.' && !strspn(id + at + 1, DIGITS))
            prefix = at + 1;
    return prefix;
}

/* Copies differ in the prefixes of their ids, which go to `groups`, and in their coordinates. */
static void split_message(const char *text, re2d_buffer *rest, re2d_buffer *groups)
{
    for (bool in_quotes = false; *text; text++) {
        if (in_quotes || !strchr(DIGITS "-.", *text))
            re2d_put(rest, text, 1);
        in_quotes ^= *text == '"';
        if (in_quotes && *text == '"') {
            const size_t prefix = prefix_length(text + 1);
            re2d_put(groups, text + 1, prefix);
            text += prefix;
        }
    }
}

static int32_t number_of(re2d_copies *copies, const re2d_diag *diag, const char *words,
                         const char *groups)
{
    const re2d_where where = diag->where;
    const char *key = re2d_format(&copies->pool, "%s %p %s %s", diag->code->name, where.node,
                                  where.field ? where.field : "", words);
    RE2D_PUSH(&copies->pool, copies->groups, groups);
    return re2d_table_put_text(&copies->pool, &copies->faults, key, copies->groups.count - 1);
}

bool re2d_is_copy(re2d_copies *copies, const re2d_diag *diag)
{
    const int32_t next = copies->groups.count;
    if (number_of(copies, diag, re2d_format(&copies->pool, "=%s", diag->message), "") != next)
        return true;
    re2d_buffer rest = {.pool = &copies->pool};
    re2d_buffer groups = {.pool = &copies->pool};
    split_message(diag->message, &rest, &groups);
    const char *own = re2d_buffer_text(&groups);
    const int32_t first = number_of(copies, diag, re2d_buffer_text(&rest), own);
    return !re2d_same(copies->groups.at[first], own);
}
