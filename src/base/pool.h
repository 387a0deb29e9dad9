/* Memory with one owner: all that is taken from a pool is freed with it.
   A zeroed pool is empty and ready. A pool belongs to one thread at a time. */
#ifndef RE2D_BASE_POOL_H
#define RE2D_BASE_POOL_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct re2d_block re2d_block;

typedef struct {
    re2d_block *first;
    char *text; /* short strings share blocks */
    size_t text_room;
} re2d_pool;

/* Allocation never returns NULL: it calls this handler, which must not return. Outputs are only
   ever renamed into place, so ending the process at any allocation loses nothing. */
void re2d_on_out_of_memory(void (*handler)(void));
_Noreturn void re2d_out_of_memory(void);

/* Before that, an allocation is tried again for as long as its thread's `retry` returns true. */
typedef struct {
    bool (*retry)(void *user, size_t size);
    void *user;
} re2d_memory_rescue;

void re2d_set_memory_rescue(re2d_memory_rescue rescue);

/* Zeroed room for `count` items. */
void *re2d_alloc(re2d_pool *pool, size_t count, size_t size) __attribute__((returns_nonnull));
/* As realloc: the added room is not zeroed. */
void *re2d_resize(re2d_pool *pool, void *memory, size_t count, size_t size)
    __attribute__((returns_nonnull));
void *re2d_copy(re2d_pool *pool, const void *memory, size_t size);
/* Gives one allocation back early. NULL is harmless. */
void re2d_release(re2d_pool *pool, void *memory);
void re2d_pool_free(re2d_pool *pool);

char *re2d_text_n(re2d_pool *pool, const char *text, size_t length);
char *re2d_text(re2d_pool *pool, const char *text);
char *re2d_format(re2d_pool *pool, const char *format, ...) __attribute__((format(printf, 2, 3)));
char *re2d_vformat(re2d_pool *pool, const char *format, va_list args)
    __attribute__((format(printf, 2, 0)));

#define RE2D_NEW(pool, type, count) ((type *)re2d_alloc(pool, (size_t)(count), sizeof(type)))
#define RE2D_COUNT(array) ((int32_t)(sizeof(array) / sizeof((array)[0])))

/* A growing array. Pushing may move it, so hold indices, not pointers. */
#define RE2D_LIST(type)                                                                            \
    struct {                                                                                       \
        type *at;                                                                                  \
        int32_t count;                                                                             \
        int32_t room;                                                                              \
    }
typedef RE2D_LIST(int32_t) re2d_ints;
typedef RE2D_LIST(const char *) re2d_texts;

static inline void *re2d_list_grow(re2d_pool *pool, void *at, int32_t *room, int32_t count,
                                   size_t size)
{
    if (at && count < *room)
        return at;
    if (count >= INT32_MAX / 2)
        re2d_out_of_memory();
    *room = count < 4 ? 8 : count * 2;
    return re2d_resize(pool, at, (size_t)*room, size);
}

#define RE2D_PUSH(pool, list, ...)                                                                 \
    ((list).at = re2d_list_grow(pool, (list).at, &(list).room, (list).count, sizeof *(list).at),   \
     (list).at[(list).count] = (__VA_ARGS__), (void)(list).count++)

/* Makes `list` hold `length` zeroed items. */
#define RE2D_FILL(pool, list, length)                                                              \
    ((list).count = (list).room = (length),                                                        \
     (list).at = re2d_alloc(pool, (size_t)(list).count, sizeof *(list).at))

/* Visits a list with `item` pointing at each element. The body must not push to the list. */
#define RE2D_EACH(item, list)                                                                      \
    for (__typeof__((list).at[0]) *(item) = (list).at;                                             \
         (item) && (item) < (list).at + (list).count; (item)++)

#endif
