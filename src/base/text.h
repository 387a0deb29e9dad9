/* Words: look-up, likely misspellings, and a hash table keyed by them. */
#ifndef RE2D_BASE_TEXT_H
#define RE2D_BASE_TEXT_H

#include "base/pool.h"

/* Equality in which NULL equals nothing. */
bool re2d_same(const char *a, const char *b);
/* The length of a list that ends in NULL. */
int32_t re2d_word_count(const char *const *words);
/* The place of `word` in a list that ends in NULL, or -1. */
int32_t re2d_word_index(const char *word, const char *const *words);
/* "a, b or c" from a list that ends in NULL. */
const char *re2d_word_choices(re2d_pool *pool, const char *const *words);
/* The name that `word` is most likely a slip for, or -1. NULL names are passed over. */
int32_t re2d_nearest_word(const char *word, const char *const *names, int32_t count);
/* Ignores case. */
bool re2d_ends_with(const char *text, const char *ending);
/* The bytes in the well-formed UTF-8 character at `text`, or 0 if there is none. */
int32_t re2d_utf8_length(const char *text);

/* The engine's checksum: FNV-1a, from a basis one digit short of the standard one. */
uint64_t re2d_checksum(const void *bytes, size_t size);

/* Maps keys, which it does not copy, to numbers. A zeroed table is empty and ready. */
typedef struct {
    const void *key;
    int32_t size;
    int32_t value;
} re2d_table_slot;

typedef struct {
    re2d_table_slot *slots;
    int32_t room;
    int32_t count;
} re2d_table;

/* Stores `value` unless the key is there already. Returns what the key now maps to. */
int32_t re2d_table_put(re2d_pool *pool, re2d_table *table, const void *key, size_t size,
                       int32_t value);
int32_t re2d_table_put_text(re2d_pool *pool, re2d_table *table, const char *key, int32_t value);
/* -1 if the key is absent. */
int32_t re2d_table_get_text(const re2d_table *table, const char *key);

#endif
