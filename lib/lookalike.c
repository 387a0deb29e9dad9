/* Finds the file that a missing path would have opened on Windows or macOS, which ignore letter
   case and, on macOS, Unicode form. It only ever makes a hint, so it needs no Unicode tables. */
#include "base/text.h"
#include "lib/path.h"

#include <string.h>

/* A letter with the accents that are stored after it. */
typedef struct {
    uint32_t point;
    const char *marks;
    size_t marks_length;
} letter;

/* Steps over one character. A byte that is not UTF-8 stands for itself. */
static uint32_t take_point(const char **text)
{
    const int32_t length = re2d_utf8_length(*text);
    uint32_t point = (uint8_t) * (*text)++;
    if (length > 1)
        point &= 0xFFU >> (length + 1);
    for (int32_t i = 1; i < length; i++)
        point = point << 6 | ((uint8_t) * (*text)++ & 0x3FU);
    return point;
}

/* Combining accents, Japanese voicing marks, and the later parts of a Korean syllable. */
static bool is_mark(uint32_t point)
{
    return (point >= 0x300 && point <= 0x36F) || point == 0x3099 || point == 0x309A ||
           (point >= 0x1160 && point <= 0x11FF);
}

/* For Latin, Greek and Cyrillic. */
static uint32_t lower_case(uint32_t point)
{
    if ((point >= 'A' && point <= 'Z') || (point >= 0xC0 && point <= 0xDE) ||
        (point >= 0x391 && point <= 0x3AB) || (point >= 0x410 && point <= 0x42F))
        return point + 0x20;
    if (point >= 0x400 && point <= 0x40F)
        return point + 0x50;
    /* In this block a capital comes just before its small letter. */
    const bool odd_capitals = (point >= 0x139 && point <= 0x148) || point >= 0x179;
    return point >= 0x100 && point <= 0x17E && point % 2 == odd_capitals ? point + 1 : point;
}

static letter take_letter(const char **text)
{
    letter l = {.point = lower_case(take_point(text))};
    l.marks = *text;
    for (const char *next = *text; *next && is_mark(take_point(&next));)
        *text = next;
    l.marks_length = (size_t)(*text - l.marks);
    return l;
}

static bool is_composed(letter l)
{
    return l.point >= 0xC0 && !l.marks_length;
}

static bool look_alike(const char *a, const char *b, bool *other_form)
{
    *other_form = false;
    while (*a && *b) {
        const letter x = take_letter(&a);
        const letter y = take_letter(&b);
        if ((x.marks_length && is_composed(y)) || (y.marks_length && is_composed(x)))
            *other_form = true;
        else if (x.point != y.point || x.marks_length != y.marks_length ||
                 memcmp(x.marks, y.marks, x.marks_length) != 0)
            return false;
    }
    return !*a && !*b;
}

const char *re2d_path_lookalike(re2d_pool *pool, const char *path, bool *other_form)
{
    *other_form = false;
    if (re2d_path_exists(path))
        return path;
    /* No system opens a path this long, and each of its parts would be a call deeper. */
    if (strlen(path) > 4096)
        return NULL;
    const char *above = re2d_path_folder(pool, path);
    const char *folder =
        re2d_same(above, path) ? NULL : re2d_path_lookalike(pool, above, other_form);
    if (!folder)
        return NULL;
    const char *name = re2d_path_name(path);
    if (re2d_path_exists(re2d_path_join(pool, folder, name)))
        return re2d_path_join(pool, folder, name);
    const re2d_texts names = re2d_list_folder(pool, folder);
    RE2D_EACH (other, names) {
        bool form = false;
        if (!look_alike(name, *other, &form) || re2d_same(name, *other))
            continue;
        *other_form |= form;
        return re2d_path_join(pool, folder, *other);
    }
    return NULL;
}
