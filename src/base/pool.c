/* A pool is a list of the C library's blocks, so any one of them can be given back early. */
#include "base/pool.h"

#include "base/number.h"

#include <stdlib.h>
#include <string.h>

enum {
    TEXT_BLOCK = 4096
};

struct re2d_block {
    re2d_block *next;
    re2d_block *previous;
};

static void (*out_of_memory_handler)(void);
static _Thread_local re2d_memory_rescue thread_rescue;

void re2d_set_memory_rescue(re2d_memory_rescue rescue)
{
    thread_rescue = rescue;
}

void re2d_on_out_of_memory(void (*handler)(void))
{
    out_of_memory_handler = handler;
}

void re2d_out_of_memory(void)
{
    if (out_of_memory_handler)
        out_of_memory_handler();
    abort();
}

/* Returns only if the allocation is worth trying again. */
static void ask_for_memory(size_t size)
{
    if (!thread_rescue.retry || !thread_rescue.retry(thread_rescue.user, size))
        re2d_out_of_memory();
}

static size_t block_size(size_t count, size_t size)
{
    if (size && count > (SIZE_MAX / 2 - sizeof(re2d_block)) / size)
        re2d_out_of_memory();
    return sizeof(re2d_block) + count * size;
}

static void *link_block(re2d_pool *pool, re2d_block *block)
{
    *block = (re2d_block){.next = pool->first};
    if (pool->first)
        pool->first->previous = block;
    pool->first = block;
    return block + 1;
}

static re2d_block *unlink_block(re2d_pool *pool, void *memory)
{
    if (!memory)
        return NULL;
    re2d_block *block = (re2d_block *)memory - 1;
    if (block->next)
        block->next->previous = block->previous;
    if (block->previous)
        block->previous->next = block->next;
    else
        pool->first = block->next;
    return block;
}

void *re2d_alloc(re2d_pool *pool, size_t count, size_t size)
{
    const size_t bytes = block_size(count, size);
    re2d_block *block = NULL;
    while (!(block = calloc(1, bytes)))
        ask_for_memory(bytes);
    return link_block(pool, block);
}

void *re2d_resize(re2d_pool *pool, void *memory, size_t count, size_t size)
{
    const size_t bytes = block_size(count, size);
    re2d_block *old = unlink_block(pool, memory);
    re2d_block *block = NULL;
    while (!(block = realloc(old, bytes)))
        ask_for_memory(bytes);
    return link_block(pool, block);
}

void *re2d_copy(re2d_pool *pool, const void *memory, size_t size)
{
    void *copy = re2d_resize(pool, NULL, size, 1);
    if (size)
        memcpy(copy, memory, size);
    return copy;
}

void re2d_release(re2d_pool *pool, void *memory)
{
    free(unlink_block(pool, memory));
}

void re2d_pool_free(re2d_pool *pool)
{
    re2d_block *block = pool->first;
    *pool = (re2d_pool){0};
    while (block) {
        re2d_block *next = block->next;
        free(block);
        block = next;
    }
}

static char *text_room(re2d_pool *pool, size_t size)
{
    if (size > TEXT_BLOCK / 4)
        return re2d_alloc(pool, size, 1);
    if (size > pool->text_room) {
        pool->text = re2d_alloc(pool, TEXT_BLOCK, 1);
        pool->text_room = TEXT_BLOCK;
    }
    char *room = pool->text;
    pool->text += size;
    pool->text_room -= size;
    return room;
}

char *re2d_text_n(re2d_pool *pool, const char *text, size_t length)
{
    char *copy = text_room(pool, length + 1);
    memcpy(copy, text, length);
    return copy;
}

char *re2d_text(re2d_pool *pool, const char *text)
{
    return text ? re2d_text_n(pool, text, strlen(text)) : NULL;
}

char *re2d_vformat(re2d_pool *pool, const char *format, va_list args)
{
    va_list again;
    va_copy(again, args);
    const int32_t length = re2d_vprint(NULL, 0, format, again);
    va_end(again);
    if (length < 0)
        re2d_out_of_memory();
    char *text = text_room(pool, (size_t)length + 1);
    re2d_vprint(text, (size_t)length + 1, format, args);
    return text;
}

char *re2d_format(re2d_pool *pool, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    char *text = re2d_vformat(pool, format, args);
    va_end(args);
    return text;
}
