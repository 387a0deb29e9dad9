/* Matches a shell pattern. Only the latest star is ever tried again, so the time is at most the
   product of the two lengths. */
#include "base/glob.h"

#include "base/pool.h"

#include <string.h>

/* Each class as pairs of a first and a last character. */
static const struct {
    const char *name;
    const char *ranges;
} classes[] = {{"[:alnum:]", "09AZaz"},   {"[:alpha:]", "AZaz"},
               {"[:blank:]", "\t\t  "},   {"[:cntrl:]", "\1\37\177\177"},
               {"[:digit:]", "09"},       {"[:graph:]", "!~"},
               {"[:lower:]", "az"},       {"[:print:]", " ~"},
               {"[:punct:]", "!/:@[`{~"}, {"[:space:]", "\t\r  "},
               {"[:upper:]", "AZ"},       {"[:xdigit:]", "09AFaf"}};

/* If a class starts at `*at`, steps over it and notes whether it holds `c`. */
static bool take_class(const char **at, uint8_t c, bool *holds)
{
    for (int32_t i = 0; i < RE2D_COUNT(classes); i++) {
        const size_t length = strlen(classes[i].name);
        if (strncmp(*at, classes[i].name, length) != 0)
            continue;
        for (const char *range = classes[i].ranges; *range; range += 2)
            *holds |= c >= (uint8_t)range[0] && c <= (uint8_t)range[1];
        *at += length;
        return true;
    }
    return false;
}

static uint8_t take_character(const char **at)
{
    if (**at == '\\' && (*at)[1])
        (*at)++;
    return (uint8_t) * (*at)++;
}

/* `at` is just past the opening bracket. Returns what follows the set; NULL if it never closes. */
static const char *match_set(const char *at, uint8_t c, bool *matches)
{
    const bool negated = *at == '!' || *at == '^';
    bool holds = false;
    at += negated;
    for (const char *first = at; *at != ']' || at == first;) {
        if (!*at)
            return NULL;
        if (take_class(&at, c, &holds))
            continue;
        const uint8_t low = take_character(&at);
        uint8_t high = low;
        if (at[0] == '-' && at[1] && at[1] != ']') {
            at++;
            high = take_character(&at);
        }
        holds |= c >= low && c <= high;
    }
    *matches = holds != negated;
    return at + 1;
}

/* What follows the pattern's first item if that matches `c`; otherwise NULL. */
static const char *match_item(const char *pattern, char c)
{
    bool matches = false;
    const char *after = *pattern == '[' ? match_set(pattern + 1, (uint8_t)c, &matches) : NULL;
    if (after)
        return matches ? after : NULL;
    if (*pattern == '\\')
        return pattern[1] == c ? pattern + 2 : NULL;
    return *pattern == '?' || *pattern == c ? pattern + 1 : NULL;
}

bool re2d_glob_matches(const char *pattern, const char *text)
{
    const char *after_star = NULL;
    const char *star_end = NULL; /* how much of the text the star has taken */
    while (*text) {
        if (*pattern == '*') {
            after_star = ++pattern;
            star_end = text;
            continue;
        }
        pattern = match_item(pattern, *text++);
        if (pattern)
            continue;
        if (!after_star)
            return false;
        pattern = after_star;
        text = ++star_end;
    }
    return pattern[strspn(pattern, "*")] == '\0';
}
