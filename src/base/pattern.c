/* Matches shell patterns, in time no worse than the product of the two lengths. */
#include "base/pattern.h"

#include "base/pool.h"

#include <string.h>

static uint8_t folded(char c, bool fold)
{
    return (uint8_t)(fold && c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

/* If a class such as "[:digit:]" is at `*at`, steps over it and notes whether it holds `c`. */
static bool take_class(const char **at, char c, bool *found)
{
    /* Each pair of characters is a range. */
    static const struct {
        const char *name;
        const char *ranges;
    } classes[] = {{"[:alnum:]", "09AZaz"},   {"[:alpha:]", "AZaz"},
                   {"[:blank:]", "\t\t  "},   {"[:cntrl:]", "\1\37\177\177"},
                   {"[:digit:]", "09"},       {"[:graph:]", "!~"},
                   {"[:lower:]", "az"},       {"[:print:]", " ~"},
                   {"[:punct:]", "!/:@[`{~"}, {"[:space:]", "\t\r  "},
                   {"[:upper:]", "AZ"},       {"[:xdigit:]", "09AFaf"}};

    for (int32_t i = 0; **at == '[' && i < RE2D_COUNT(classes); i++) {
        if (strncmp(*at, classes[i].name, strlen(classes[i].name)) != 0)
            continue;
        for (const char *range = classes[i].ranges; *range; range += 2)
            *found |= c >= range[0] && c <= range[1];
        *at += strlen(classes[i].name);
        return true;
    }
    return false;
}

static uint8_t take_character(const char **at, bool fold)
{
    *at += (*at)[0] == '\\' && (*at)[1];
    return folded(*(*at)++, fold);
}

/* `at` is just after a '['. Returns what follows the set, or NULL if it is never closed. */
static const char *take_set(const char *at, char c, bool fold, bool *found)
{
    const bool negated = *at == '!' || *at == '^';
    at += negated;
    *found = false;
    for (const char *first = at; at == first || *at != ']';) {
        if (!*at)
            return NULL;
        if (take_class(&at, c, found))
            continue;
        const uint8_t low = take_character(&at, fold);
        uint8_t high = low;
        if (at[0] == '-' && at[1] && at[1] != ']') {
            at++;
            high = take_character(&at, fold);
        }
        *found |= folded(c, fold) >= low && folded(c, fold) <= high;
    }
    *found = *found != negated;
    return at + 1;
}

/* What follows the pattern's first element if that matches `c`, or else NULL. */
static const char *match_one(const char *pattern, char c, bool fold)
{
    if (!pattern[0] || (pattern[0] == '\\' && !pattern[1]))
        return NULL;
    if (pattern[0] == '?')
        return pattern + 1;
    bool found = false;
    const char *after_set = pattern[0] == '[' ? take_set(pattern + 1, c, fold, &found) : NULL;
    if (after_set)
        return found ? after_set : NULL;
    return take_character(&pattern, fold) == folded(c, fold) ? pattern : NULL;
}

/* On a mismatch only the latest star need take one character more. */
static bool match(const char *pattern, const char *text, bool fold)
{
    const char *after_star = NULL;
    const char *star_end = NULL;
    while (*text) {
        if (*pattern == '*') {
            after_star = ++pattern;
            star_end = text;
            continue;
        }
        pattern = match_one(pattern, *text++, fold);
        if (pattern)
            continue;
        if (!after_star)
            return false;
        pattern = after_star;
        text = ++star_end;
    }
    return !pattern[strspn(pattern, "*")];
}

bool re2d_matches(const char *pattern, const char *text)
{
    return match(pattern, text, false);
}

bool re2d_matches_file_name(const char *pattern, const char *name)
{
    return (name[0] != '.' || pattern[pattern[0] == '\\'] == '.') && match(pattern, name, true);
}
