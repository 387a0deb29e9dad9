/* Disjoint sets of indices. A set is named by its lowest member. */
#ifndef RE2D_BASE_SETS_H
#define RE2D_BASE_SETS_H

#include "base/pool.h"

static inline int32_t *re2d_sets_new(re2d_pool *pool, int32_t count)
{
    int32_t *sets = RE2D_NEW(pool, int32_t, count);
    for (int32_t i = 0; i < count; i++)
        sets[i] = i;
    return sets;
}

static inline int32_t re2d_set_of(int32_t *sets, int32_t member)
{
    while (sets[member] != member) {
        sets[member] = sets[sets[member]];
        member = sets[member];
    }
    return member;
}

static inline void re2d_sets_join(int32_t *sets, int32_t a, int32_t b)
{
    a = re2d_set_of(sets, a);
    b = re2d_set_of(sets, b);
    if (a < b)
        sets[b] = a;
    else
        sets[a] = b;
}

#endif
