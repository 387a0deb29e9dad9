/* Sorting. Every comparison used here is a total order on what matters, so that the result does
   not depend on the C library's algorithm. */
#ifndef RE2D_BASE_SORT_H
#define RE2D_BASE_SORT_H

#include "base/pool.h"

#define RE2D_ORDER(a, b) (((a) > (b)) - ((a) < (b)))
#define RE2D_SORT(list, compare) re2d_sort((list).at, (list).count, sizeof *(list).at, compare)

/* An index with the number to sort it by. */
typedef struct {
    double key;
    int32_t index;
} re2d_ranked;

typedef RE2D_LIST(re2d_ranked) re2d_ranking;
typedef RE2D_LIST(float) re2d_floats;

void re2d_sort(void *items, int32_t count, size_t size, int (*compare)(const void *, const void *));
void re2d_sort_ints(int32_t *values, int32_t count);
/* By rising key, then rising index. */
void re2d_sort_ranking(re2d_ranking *ranking);
void re2d_sort_floats(re2d_floats *values);
/* Sorts, and drops each value within `tolerance` of the last one kept. */
void re2d_sort_distinct(re2d_floats *values, float tolerance);
/* How many of the sorted values are below `value`. */
int32_t re2d_count_below(const re2d_floats *values, float value);

#endif
