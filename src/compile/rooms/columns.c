/* Cuts the plan into columns. It is first halved until no block's edge is left inside a piece; the
   pieces under the same layers are then cut anew as one area, so the halving leaves no trace. */
#include "base/text.h"
#include "compile/rooms/layout.h"
#include "world/codes.h"

enum {
    /* Blocks looked at. A world at the engine's limits takes a small part of this. */
    MAX_EFFORT = 1 << 25,
    MAX_PIECES = 1 << 20
};

/* All of the plan over which the same layers lie. */
typedef struct {
    re2d_ints layers;
    re2d_rectangles pieces;
} area;

typedef struct {
    re2d_layout *l;
    re2d_ints blocks; /* a run for each level of the halving */
    re2d_ints layers;
    re2d_table by_layers;
    RE2D_LIST(area) areas;
    int64_t effort;
    int32_t pieces;
} cutter;

static bool is_too_much(const cutter *c)
{
    return c->effort > MAX_EFFORT || c->pieces > MAX_PIECES;
}

static void add_piece(cutter *c, re2d_box piece, int32_t first)
{
    re2d_pool *pool = &c->l->pool;
    re2d_ints layers = {0};
    RE2D_FILL(pool, layers, c->blocks.count - first);
    for (int32_t i = 0; i < layers.count; i++)
        layers.at[i] = c->l->blocks.at[c->blocks.at[first + i]].layer;
    const int32_t index = re2d_table_put(pool, &c->by_layers, layers.at,
                                         (size_t)layers.count * sizeof *layers.at, c->areas.count);
    if (index == c->areas.count)
        RE2D_PUSH(pool, c->areas, (area){.layers = layers});
    else
        re2d_release(pool, layers.at);
    RE2D_PUSH(pool, c->areas.at[index].pieces, piece);
    c->pieces++;
}

/* The edge of a block inside the piece that is nearest its middle; NAN if there is none. */
static float middle_edge(const cutter *c, const re2d_box *piece, int32_t first, int32_t axis)
{
    const float middle = (piece->low[axis] + piece->high[axis]) / 2;
    float best = NAN;
    for (int32_t i = first; i < c->blocks.count; i++) {
        const re2d_box *box = &c->l->blocks.at[c->blocks.at[i]].box;
        for (int32_t end = 0; end < 2; end++) {
            const float edge = end ? box->high[axis] : box->low[axis];
            if (edge > piece->low[axis] && edge < piece->high[axis] &&
                (isnan(best) || fabsf(edge - middle) < fabsf(best - middle)))
                best = edge;
        }
    }
    return best;
}

/* The blocks from `first` on overlap the piece. Two cuts along an axis at least halve a piece, so
   the depth is bounded by the precision of a coordinate. */
// NOLINTNEXTLINE(misc-no-recursion)
static void halve(cutter *c, re2d_box piece, int32_t first)
{
    const int32_t end = c->blocks.count;
    c->effort += end - first;
    if (first == end || is_too_much(c))
        return;
    int32_t axis = piece.high[1] - piece.low[1] > piece.high[0] - piece.low[0];
    float cut = middle_edge(c, &piece, first, axis);
    if (isnan(cut)) {
        axis = 1 - axis;
        cut = middle_edge(c, &piece, first, axis);
    }
    if (isnan(cut)) {
        add_piece(c, piece, first);
        return;
    }
    for (int32_t side = 0; side < 2; side++) {
        re2d_box half = piece;
        *(side ? &half.low[axis] : &half.high[axis]) = cut;
        for (int32_t i = first; i < end; i++) {
            const int32_t block = c->blocks.at[i];
            if (re2d_overlap_along(&c->l->blocks.at[block].box, &half, axis))
                RE2D_PUSH(&c->l->pool, c->blocks, block);
        }
        halve(c, half, end);
        c->blocks.count = end;
    }
}

/* An opening is level, so cells on a slope can only be joined along a level line. */
static int32_t level_axis(const re2d_layout *l, const re2d_ints *layers)
{
    RE2D_EACH (index, *layers) {
        const re2d_span *span = &l->layers.at[*index].span;
        for (int32_t axis = 0; axis < 2; axis++)
            if (span->floor.slope[axis] != 0 || span->ceiling.slope[axis] != 0)
                return 1 - axis;
    }
    return -1;
}

/* In the author's order, so that a change to one room moves few indices. */
static int compare_areas(const void *left, const void *right)
{
    const re2d_ints *a = &((const area *)left)->layers;
    const re2d_ints *b = &((const area *)right)->layers;
    for (int32_t i = 0; i < a->count && i < b->count; i++)
        if (a->at[i] != b->at[i])
            return RE2D_ORDER(a->at[i], b->at[i]);
    return RE2D_ORDER(a->count, b->count);
}

static re2d_box_tree index_doorways(re2d_layout *l)
{
    re2d_box *boxes = RE2D_NEW(&l->pool, re2d_box, l->doorways.count);
    for (int32_t i = 0; i < l->doorways.count; i++)
        boxes[i] = re2d_edge_box(l->doorways.at[i].edge);
    return re2d_box_tree_build(&l->pool, boxes, l->doorways.count);
}

void re2d_cut_columns(re2d_layout *l)
{
    cutter c = {.l = l};
    re2d_box all = re2d_box_empty();
    for (int32_t i = 0; i < l->blocks.count; i++) {
        if (re2d_thing_of(l, l->blocks.at[i].layer)->kind == RE2D_THING_CELL)
            continue;
        re2d_box_join(&all, &l->blocks.at[i].box);
        RE2D_PUSH(&l->pool, c.blocks, i);
    }
    halve(&c, all, 0);
    if (is_too_much(&c)) {
        re2d_report(l->diags, RE2D_D_LIMIT, RE2D_NOWHERE,
                    "the storeys cut one another into more cells than the engine's %d",
                    RE2D_MAX_ITEMS);
        re2d_hint(l->diags, "line up the edges of rooms that lie over one another");
        return;
    }
    RE2D_SORT(c.areas, compare_areas);
    const re2d_box_tree doorways = index_doorways(l);
    RE2D_EACH (a, c.areas) {
        re2d_recut(l, &doorways, &a->pieces, level_axis(l, &a->layers));
        RE2D_EACH (piece, a->pieces)
            RE2D_PUSH(&l->pool, l->columns,
                      (re2d_column){.box = *piece, .layers = a->layers, .cell = -1});
    }
}
