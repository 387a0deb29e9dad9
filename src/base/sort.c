#include "base/sort.h"

#include <stdlib.h>

void re2d_sort(void *items, int32_t count, size_t size, int (*compare)(const void *, const void *))
{
    if (count > 1)
        qsort(items, (size_t)count, size, compare);
}

static int compare_ints(const void *a, const void *b)
{
    return RE2D_ORDER(*(const int32_t *)a, *(const int32_t *)b);
}

void re2d_sort_ints(int32_t *values, int32_t count)
{
    if (count > 32) {
        re2d_sort(values, count, sizeof *values, compare_ints);
        return;
    }
    /* Most lists are one cell's few neighbours, where qsort's calls would dominate. */
    for (int32_t i = 1; i < count; i++) {
        const int32_t value = values[i];
        int32_t at = i;
        for (; at > 0 && values[at - 1] > value; at--)
            values[at] = values[at - 1];
        values[at] = value;
    }
}

static int compare_ranked(const void *left, const void *right)
{
    const re2d_ranked *a = left;
    const re2d_ranked *b = right;
    return a->key != b->key ? RE2D_ORDER(a->key, b->key) : RE2D_ORDER(a->index, b->index);
}

void re2d_sort_ranking(re2d_ranking *ranking)
{
    RE2D_SORT(*ranking, compare_ranked);
}

static int compare_floats(const void *a, const void *b)
{
    return RE2D_ORDER(*(const float *)a, *(const float *)b);
}

void re2d_sort_floats(re2d_floats *values)
{
    RE2D_SORT(*values, compare_floats);
}

void re2d_sort_distinct(re2d_floats *values, float tolerance)
{
    re2d_sort_floats(values);
    int32_t kept = 0;
    for (int32_t i = 0; i < values->count; i++)
        if (kept == 0 || values->at[i] - values->at[kept - 1] > tolerance)
            values->at[kept++] = values->at[i];
    values->count = kept;
}

int32_t re2d_count_below(const re2d_floats *values, float value)
{
    int32_t low = 0;
    int32_t high = values->count;
    while (low < high) {
        const int32_t middle = low + (high - low) / 2;
        if (values->at[middle] < value)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}
