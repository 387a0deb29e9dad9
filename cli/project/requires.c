/* Compares a version with conditions such as "0.2" or ">=0.1.3 <0.3". */
#include "cli/project/requires.h"

#include "base/text.h"
#include "cli/codes.h"

#include <ctype.h>
#include <stdlib.h>

enum {
    VERSION_PARTS = 3
};

typedef struct {
    long parts[VERSION_PARTS];
    int32_t count;
} version_number;

/* Moves `*text` past it. The count is 0 if there is none. */
static version_number take_version(const char **text)
{
    version_number v = {0};
    while (v.count < VERSION_PARTS && isdigit((uint8_t) * *text)) {
        char *end = NULL;
        v.parts[v.count++] = strtol(*text, &end, 10);
        *text = end;
        if (v.count == VERSION_PARTS || *end != '.' || !isdigit((uint8_t)end[1]))
            break;
        *text = end + 1;
    }
    return v;
}

/* The sign that holds between them, by as many parts as `wanted` has: 0.1.7 equals 0.1. */
static char relation(const version_number *own, const version_number *wanted)
{
    for (int32_t i = 0; i < wanted->count; i++)
        if (own->parts[i] != wanted->parts[i])
            return own->parts[i] < wanted->parts[i] ? '<' : '>';
    return '=';
}

/* Returns whether the conditions are well formed. */
static bool weigh(re2d_pool *pool, const char *text, const version_number *own, bool *is_met)
{
    *is_met = true;
    do {
        const char *signs = re2d_text_n(pool, text, strspn(text, "<>="));
        text += strspn(text, "<>=");
        text += strspn(text, " ");
        const version_number wanted = take_version(&text);
        if (!wanted.count || (*text && !strchr(" ,", *text)) ||
            re2d_word_index(signs, RE2D_WORDS("", "=", "<", "<=", ">", ">=")) < 0)
            return false;
        *is_met &= strchr(signs[0] ? signs : "=", relation(own, &wanted)) != NULL;
        text += strspn(text, " ,");
    } while (*text);
    return true;
}

bool cli_check_requires(re2d_object root, const char *version)
{
    const char *conditions = re2d_get_text(root, "requires", NULL);
    if (!conditions)
        return !re2d_has(root, "requires");
    const version_number own = take_version(&(const char *){version});
    const re2d_where where = RE2D_AT(root.node, "requires");
    bool is_met = false;
    if (!weigh(&root.diags->pool, conditions, &own, &is_met)) {
        re2d_report(root.diags, RE2D_D_FIELD, where, "\"%s\" is no version or range of versions",
                    conditions);
        return re2d_hint(root.diags, "write one such as \"0.1.0\", \"0.1\" or \">=0.1.0 <0.3\"");
    }
    return is_met ||
           re2d_report(root.diags, RE2D_D_REQUIRES, where,
                       "the project requires re2dbake %s, and this is %s", conditions, version);
}
