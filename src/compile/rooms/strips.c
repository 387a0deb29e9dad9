/* Cuts an area into few rectangles: strips as long as they can be, along x or along y. A cut that
   ends in a door would part it into narrow portals, so such cuts are turned aside. */
#include "compile/rooms/layout.h"

#include <string.h>

/* What a cutting costs, in halves of a cell. */
enum {
    COST_OF_CELL = 2,
    COST_OF_THIN_CELL = 1, /* more: its ends are portals that no path leads through */
    COST_OF_SPLIT_DOOR = 64
};

typedef struct {
    re2d_layout *l;
    re2d_pool pool;
    re2d_ints doorways; /* near the area */
} recutter;

static int compare_by_x(const void *a, const void *b)
{
    return RE2D_ORDER(((const re2d_box *)a)->low[0], ((const re2d_box *)b)->low[0]);
}

static int compare_by_y(const void *a, const void *b)
{
    const int order = RE2D_ORDER(((const re2d_box *)a)->low[1], ((const re2d_box *)b)->low[1]);
    return order ? order : compare_by_x(a, b);
}

static void swap_axes(re2d_rectangles *list)
{
    RE2D_EACH (box, *list)
        *box = re2d_box_in_plan(box->low[1], box->low[0], box->high[1], box->high[0]);
}

/* Adds the runs of one band to the strips. `open` has those of the band before, from west to east,
   and then this band's. */
static void add_band(re2d_pool *pool, const re2d_rectangles *active, re2d_range band,
                     re2d_rectangles *strips, re2d_ints *open)
{
    const int32_t before = open->count;
    for (int32_t i = 0, k = 0; i < active->count;) {
        re2d_box run = active->at[i++];
        while (i < active->count && active->at[i].low[0] == run.high[0])
            run.high[0] = active->at[i++].high[0];
        while (k < before && strips->at[open->at[k]].low[0] < run.low[0])
            k++;
        const bool goes_on = k < before && strips->at[open->at[k]].low[0] == run.low[0] &&
                             strips->at[open->at[k]].high[0] == run.high[0];
        const int32_t strip = goes_on ? open->at[k] : strips->count;
        if (!goes_on)
            RE2D_PUSH(pool, *strips,
                      re2d_box_in_plan(run.low[0], band.low, run.high[0], band.high));
        strips->at[strip].high[1] = band.high;
        RE2D_PUSH(pool, *open, strip);
    }
    open->count -= before;
    if (open->count)
        memmove(open->at, open->at + before, (size_t)open->count * sizeof *open->at);
}

static re2d_rectangles strips_along_x(re2d_pool *pool, re2d_rectangles *area)
{
    re2d_floats lines = {0};
    RE2D_EACH (box, *area) {
        RE2D_PUSH(pool, lines, box->low[1]);
        RE2D_PUSH(pool, lines, box->high[1]);
    }
    re2d_sort_distinct(&lines, 0);
    RE2D_SORT(*area, compare_by_y);
    re2d_rectangles strips = {0};
    re2d_rectangles active = {0};
    re2d_ints open = {0};
    for (int32_t line = 0, next = 0; line + 1 < lines.count; line++) {
        const re2d_range band = {lines.at[line], lines.at[line + 1]};
        int32_t kept = 0;
        RE2D_EACH (box, active)
            if (box->high[1] > band.low)
                active.at[kept++] = *box;
        active.count = kept;
        while (next < area->count && area->at[next].low[1] == band.low)
            RE2D_PUSH(pool, active, area->at[next++]);
        RE2D_SORT(active, compare_by_x);
        add_band(pool, &active, band, &strips, &open);
    }
    return strips;
}

/* Two rectangles that lie side by side on the door, on one side of it, and meet within it. */
static bool find_split(const re2d_rectangles *strips, re2d_edge door, int32_t side, int32_t pair[2])
{
    const int32_t axis = door.axis;
    for (pair[0] = 0; pair[0] < strips->count; pair[0]++) {
        const re2d_box *a = &strips->at[pair[0]];
        if ((side ? a->low : a->high)[1 - axis] != door.across || a->high[axis] <= door.low ||
            a->high[axis] >= door.high)
            continue;
        for (pair[1] = 0; pair[1] < strips->count; pair[1]++) {
            const re2d_box *b = &strips->at[pair[1]];
            if ((side ? b->low : b->high)[1 - axis] == door.across && b->low[axis] == a->high[axis])
                return true;
        }
    }
    return false;
}

/* The shallower of the two takes the other's part beside it, so their cut now lies along the door.
 */
static void turn_cut(re2d_rectangles *strips, int32_t axis, int32_t side, const int32_t pair[2])
{
    const int32_t normal = 1 - axis;
    re2d_box *a = &strips->at[pair[0]];
    re2d_box *b = &strips->at[pair[1]];
    const bool a_is_shallower =
        side ? a->high[normal] < b->high[normal] : a->low[normal] > b->low[normal];
    re2d_box *shallow = a_is_shallower ? a : b;
    re2d_box *deep = a_is_shallower ? b : a;
    shallow->low[axis] = a->low[axis];
    shallow->high[axis] = b->high[axis];
    if (side)
        deep->low[normal] = shallow->high[normal];
    else
        deep->high[normal] = shallow->low[normal];
    if (deep->low[normal] == deep->high[normal])
        *deep = strips->at[--strips->count];
}

/* Returns how many sides of doors were split when their turn came. */
static int32_t visit_doors(const recutter *r, re2d_rectangles *strips, bool mend)
{
    int32_t split = 0;
    for (int32_t i = 0; i < 2 * r->doorways.count; i++) {
        const re2d_edge door = r->l->doorways.at[r->doorways.at[i / 2]].edge;
        int32_t pair[2];
        bool found = find_split(strips, door, i % 2, pair);
        split += found;
        for (; found && mend; found = find_split(strips, door, i % 2, pair))
            turn_cut(strips, door.axis, i % 2, pair);
    }
    return split;
}

static re2d_rectangles cut_along(recutter *r, re2d_rectangles *area, int32_t axis)
{
    if (axis)
        swap_axes(area);
    re2d_rectangles strips = strips_along_x(&r->pool, area);
    if (axis) {
        swap_axes(area);
        swap_axes(&strips);
    }
    return strips;
}

static int32_t mend_and_judge(const recutter *r, re2d_rectangles *strips)
{
    int32_t cost = 0;
    if (visit_doors(r, strips, true))
        cost = COST_OF_SPLIT_DOOR * visit_doors(r, strips, false);
    RE2D_EACH (box, *strips) {
        const float thickness = RE2D_MIN(box->high[0] - box->low[0], box->high[1] - box->low[1]);
        cost += COST_OF_CELL + (thickness < r->l->body_width ? COST_OF_THIN_CELL : 0);
    }
    return cost;
}

/* An open side between two rooms is no bottleneck, and would only cost cells to keep whole. */
static void find_doorways(recutter *r, const re2d_box_tree *tree, const re2d_rectangles *area)
{
    re2d_box all = re2d_box_empty();
    RE2D_EACH (box, *area)
        re2d_box_join(&all, box);
    re2d_box_tree_find(tree, all, &r->pool, &r->doorways);
    int32_t kept = 0;
    RE2D_EACH (index, r->doorways) {
        const re2d_doorway *doorway = &r->l->doorways.at[*index];
        const re2d_door *door = &r->l->map->doors.at[doorway->door];
        if (door->width > 0 || door->closed ||
            doorway->edge.high - doorway->edge.low < 4 * r->l->body_width)
            r->doorways.at[kept++] = *index;
    }
    r->doorways.count = kept;
}

void re2d_recut(re2d_layout *l, const re2d_box_tree *doorways, re2d_rectangles *area, int32_t axis)
{
    if (area->count == 1)
        return;
    recutter r = {.l = l};
    re2d_rectangles best = cut_along(&r, area, axis == 1);
    if (axis < 0 && best.count > 1) {
        re2d_rectangles other = cut_along(&r, area, 1);
        find_doorways(&r, doorways, area);
        const int32_t cost = mend_and_judge(&r, &best);
        if (mend_and_judge(&r, &other) < cost)
            best = other;
        RE2D_SORT(best, compare_by_y);
    }
    area->count = 0;
    RE2D_EACH (strip, best)
        RE2D_PUSH(&l->pool, *area, *strip);
    re2d_pool_free(&r.pool);
}
