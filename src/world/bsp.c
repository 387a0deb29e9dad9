/* The engine's cell tree. Its numbering is in the checksum and in the order of drawing, so the
   partition below swaps exactly as the engine's does. */
#include "world/derive.h"
#include "world/geometry.h"

static void swap(int32_t *cells, int32_t a, int32_t b)
{
    const int32_t held = cells[a];
    cells[a] = cells[b];
    cells[b] = held;
}

static re2d_node choose_split(const re2d_box *boxes, const int32_t *cells, int32_t count)
{
    re2d_box box = re2d_box_empty();
    for (int32_t i = 0; i < count; i++)
        re2d_box_join(&box, &boxes[cells[i]]);
    const int32_t axis = box.high[1] - box.low[1] > box.high[0] - box.low[0];
    return (re2d_node){.split = box.low[axis] + (box.high[axis] - box.low[axis]) * 0.5F,
                       .axis = axis};
}

static int32_t build_node(re2d_world *world, const re2d_box *boxes, int32_t *cells, int32_t count,
                          int32_t depth)
{
    if (count == 0)
        return -1;
    re2d_node node = choose_split(boxes, cells, count);
    int32_t low = 0;
    int32_t end = count;
    for (int32_t i = 0; i < end && count > 1 && depth < RE2D_MAX_TREE_DEPTH;) {
        const re2d_box *box = &boxes[cells[i]];
        if (box->high[node.axis] <= node.split)
            swap(cells, i++, low++);
        else if (box->low[node.axis] >= node.split)
            swap(cells, i, --end);
        else
            i++;
    }
    node.first = world->node_cells.count;
    node.count = end - low;
    for (int32_t i = low; i < end; i++)
        RE2D_PUSH(&world->pool, world->node_cells, cells[i]);
    const int32_t index = world->nodes.count;
    RE2D_PUSH(&world->pool, world->nodes, node);
    node.low = build_node(world, boxes, cells, low, depth + 1);
    node.high = build_node(world, boxes, cells + end, count - end, depth + 1);
    world->nodes.at[index] = node;
    return index;
}

void re2d_build_cell_bsp(re2d_world *world)
{
    re2d_pool pool = {0};
    int32_t *cells = RE2D_NEW(&pool, int32_t, world->cells.count);
    re2d_box *boxes = RE2D_NEW(&pool, re2d_box, world->cells.count);
    for (int32_t i = 0; i < world->cells.count; i++) {
        cells[i] = i;
        boxes[i] = re2d_cell_box(&world->cells.at[i]);
    }
    world->root = build_node(world, boxes, cells, world->cells.count, 0);
    re2d_pool_free(&pool);
}
