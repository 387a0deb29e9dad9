#include "base/text.h"

#include "base/maths.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

enum {
    LONGEST_WORD = 64
};

bool re2d_same(const char *a, const char *b)
{
    return a && b && strcmp(a, b) == 0;
}

int32_t re2d_word_count(const char *const *words)
{
    int32_t count = 0;
    while (words[count])
        count++;
    return count;
}

int32_t re2d_word_index(const char *word, const char *const *words)
{
    for (int32_t i = 0; word && words[i]; i++)
        if (word[0] == words[i][0] && strcmp(word, words[i]) == 0)
            return i;
    return -1;
}

const char *re2d_word_choices(re2d_pool *pool, const char *const *words)
{
    const char *text = words[0];
    for (int32_t i = 1; words[i]; i++)
        text = re2d_format(pool, "%s%s%s", text, words[i + 1] ? ", " : " or ", words[i]);
    return text;
}

/* Case and separators say nothing about which word was meant. */
static int32_t fold(const char *word, char folded[LONGEST_WORD])
{
    int32_t length = 0;
    for (; *word && length < LONGEST_WORD - 1; word++)
        if (*word != '_' && *word != '-')
            folded[length++] = (char)tolower((uint8_t)*word);
    return length;
}

/* Insertions, deletions, changes and swaps of neighbours. */
static int32_t edit_distance(const char *a, int32_t a_length, const char *b, int32_t b_length)
{
    uint8_t cost[LONGEST_WORD][LONGEST_WORD];
    for (int32_t i = 0; i <= a_length; i++) {
        for (int32_t j = 0; j <= b_length; j++) {
            int32_t best = i + j;
            if (i > 0 && j > 0) {
                best = RE2D_MIN(cost[i - 1][j], cost[i][j - 1]) + 1;
                best = RE2D_MIN(best, cost[i - 1][j - 1] + (a[i - 1] != b[j - 1]));
            }
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = RE2D_MIN(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = (uint8_t)best;
        }
    }
    return cost[a_length][b_length];
}

int32_t re2d_nearest_word(const char *word, const char *const *names, int32_t count)
{
    char typed[LONGEST_WORD] = {0};
    const int32_t length = fold(word, typed);
    int32_t nearest = -1;
    int32_t least = INT32_MAX;
    for (int32_t i = 0; i < count; i++) {
        char name[LONGEST_WORD] = {0};
        const int32_t name_length = names[i] ? fold(names[i], name) : 0;
        /* One slip turns a short word into another real one: "tag", "top". */
        const int32_t longer = RE2D_MAX(length, name_length);
        const int32_t allowed = (longer >= 4) + (longer >= 9);
        if (!names[i] || longer - RE2D_MIN(length, name_length) > allowed)
            continue;
        const int32_t distance = edit_distance(typed, length, name, name_length);
        if (distance <= allowed && distance < least) {
            least = distance;
            nearest = i;
        }
    }
    return nearest;
}

bool re2d_ends_with(const char *text, const char *ending)
{
    const size_t length = strlen(text);
    return length >= strlen(ending) && strcasecmp(text + length - strlen(ending), ending) == 0;
}

int32_t re2d_utf8_length(const char *text)
{
    static const uint32_t lowest[] = {0, 0, 0x80, 0x800, 0x10000};
    const uint8_t *bytes = (const uint8_t *)text;
    if (bytes[0] < 0x80)
        return 1;
    if (bytes[0] < 0xC0 || bytes[0] > 0xF4)
        return 0;
    const int32_t length = 2 + (bytes[0] >= 0xE0) + (bytes[0] >= 0xF0);
    uint32_t point = bytes[0] & (0xFFU >> (length + 1));
    for (int32_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return 0;
        point = point << 6 | (bytes[i] & 0x3FU);
    }
    const bool surrogate = point >= 0xD800 && point <= 0xDFFF;
    return point >= lowest[length] && point <= 0x10FFFF && !surrogate ? length : 0;
}

uint64_t re2d_checksum(const void *bytes, size_t size)
{
    uint64_t state = UINT64_C(1469598103934665603);
    for (size_t i = 0; i < size; i++)
        state = (state ^ ((const uint8_t *)bytes)[i]) * UINT64_C(1099511628211);
    return state;
}

static re2d_table_slot *find_slot(const re2d_table *table, const void *key, size_t size)
{
    const uint64_t hash = re2d_checksum(key, size);
    for (uint64_t at = hash ^ hash >> 32;; at++) {
        re2d_table_slot *slot = &table->slots[at & (uint64_t)(table->room - 1)];
        if (!slot->key || ((size_t)slot->size == size && memcmp(slot->key, key, size) == 0))
            return slot;
    }
}

static void grow_table(re2d_pool *pool, re2d_table *table)
{
    const re2d_table old = *table;
    table->room = old.room ? old.room * 4 : 64;
    table->slots = RE2D_NEW(pool, re2d_table_slot, table->room);
    for (int32_t i = 0; i < old.room; i++)
        if (old.slots[i].key)
            *find_slot(table, old.slots[i].key, (size_t)old.slots[i].size) = old.slots[i];
    re2d_release(pool, old.slots);
}

int32_t re2d_table_put(re2d_pool *pool, re2d_table *table, const void *key, size_t size,
                       int32_t value)
{
    if (table->count * 2 >= table->room)
        grow_table(pool, table);
    re2d_table_slot *slot = find_slot(table, key, size);
    if (!slot->key) {
        *slot = (re2d_table_slot){key, (int32_t)size, value};
        table->count++;
    }
    return slot->value;
}

int32_t re2d_table_put_text(re2d_pool *pool, re2d_table *table, const char *key, int32_t value)
{
    return re2d_table_put(pool, table, key, strlen(key), value);
}

int32_t re2d_table_get_text(const re2d_table *table, const char *key)
{
    const re2d_table_slot *slot = table->room ? find_slot(table, key, strlen(key)) : NULL;
    return slot && slot->key ? slot->value : -1;
}
