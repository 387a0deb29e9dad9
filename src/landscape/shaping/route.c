/* A* over a binary heap. */
#include "landscape/shaping/route.h"

#include "landscape/shaping/line.h"

/* Overrating the way that is left gives up a little of the best route for a far narrower search. */
#define HASTE 1.3F

enum {
    DIRECTION_BITS = 7, /* the step that led here, from 1 */
    SETTLED = 8
};

typedef struct {
    float estimate;
    int32_t at;
} entry;

typedef struct {
    re2d_pool pool;
    const re2d_land *land;
    const re2d_quest *quest;
    float *spent;
    uint8_t *marks;
    RE2D_LIST(entry) heap;
} search;

static bool is_before(entry a, entry b)
{
    return a.estimate < b.estimate || (a.estimate == b.estimate && a.at < b.at);
}

static void push(search *s, entry added)
{
    RE2D_PUSH(&s->pool, s->heap, added);
    int32_t i = s->heap.count - 1;
    for (; i > 0 && is_before(added, s->heap.at[(i - 1) / 2]); i = (i - 1) / 2)
        s->heap.at[i] = s->heap.at[(i - 1) / 2];
    s->heap.at[i] = added;
}

static size_t pop(search *s)
{
    entry *heap = s->heap.at;
    const entry first = heap[0];
    const entry last = heap[--s->heap.count];
    int32_t i = 0;
    for (int32_t child = 1; child < s->heap.count; child = 2 * i + 1) {
        child += child + 1 < s->heap.count && is_before(heap[child + 1], heap[child]);
        if (!is_before(heap[child], last))
            break;
        heap[i] = heap[child];
        i = child;
    }
    heap[i] = last;
    return (size_t)first.at;
}

static float estimate_rest(const search *s, size_t at)
{
    if (!s->quest->goal)
        return 0;
    return HASTE * (float)re2d_points_apart(re2d_point_of(s->land, at),
                                            re2d_point_of(s->land, s->quest->goal));
}

static void expand(search *s, size_t from)
{
    for (int32_t i = 0; i < 6; i++) {
        const size_t to = re2d_neighbour(&s->land->lattice, from, i);
        if (s->marks[to] & SETTLED)
            continue;
        const float spent = s->spent[from] + s->quest->cost(s->quest->context, from, to);
        if (spent == INFINITY || (s->marks[to] && s->spent[to] <= spent))
            continue;
        s->spent[to] = spent;
        s->marks[to] = (uint8_t)(i + 1);
        push(s, (entry){spent + estimate_rest(s, to), (int32_t)to});
    }
}

static re2d_ints trace_back(re2d_pool *pool, const search *s, size_t at)
{
    re2d_ints route = {0};
    RE2D_PUSH(pool, route, (int32_t)at);
    while (at != s->quest->start) {
        at = re2d_neighbour(&s->land->lattice, at, ((s->marks[at] & DIRECTION_BITS) + 2) % 6);
        RE2D_PUSH(pool, route, (int32_t)at);
    }
    for (int32_t i = 0, j = route.count - 1; i < j; i++, j--) {
        const int32_t held = route.at[i];
        route.at[i] = route.at[j];
        route.at[j] = held;
    }
    return route;
}

re2d_ints re2d_find_route(re2d_pool *pool, const re2d_land *land, const re2d_quest *quest)
{
    search s = {.land = land, .quest = quest};
    s.spent = RE2D_NEW(&s.pool, float, land->count);
    s.marks = RE2D_NEW(&s.pool, uint8_t, land->count);
    re2d_ints route = {0};
    push(&s, (entry){0, (int32_t)quest->start});
    while (s.heap.count && !route.count) {
        const size_t at = pop(&s);
        if (s.marks[at] & SETTLED)
            continue;
        s.marks[at] |= SETTLED;
        if (quest->goal ? at == quest->goal : quest->goals[at] != 0)
            route = trace_back(pool, &s, at);
        else
            expand(&s, at);
    }
    re2d_pool_free(&s.pool);
    return route;
}
