#include "base/boxes.h"

#include "base/sort.h"

#include <string.h>

enum {
    LEAF_ITEMS = 4
};

/* Puts a zero between the low 16 bits. */
static uint32_t spread_bits(uint32_t bits)
{
    bits = (bits | bits << 8) & 0x00FF00FFU;
    bits = (bits | bits << 4) & 0x0F0F0F0FU;
    bits = (bits | bits << 2) & 0x33333333U;
    return (bits | bits << 1) & 0x55555555U;
}

/* Z-order in plan above the index. Worlds are flat, so height is left out. */
static void make_keys(const re2d_box *boxes, int32_t count, uint64_t *keys)
{
    re2d_box all = re2d_box_empty();
    for (int32_t i = 0; i < count; i++)
        re2d_box_join(&all, &boxes[i]);
    const double side = RE2D_MAX(all.high[0] - all.low[0], all.high[1] - all.low[1]);
    const double scale = side > 0 ? 65535 / side : 0;
    for (int32_t i = 0; i < count; i++) {
        uint64_t key = 0;
        for (int32_t axis = 0; axis < 2; axis++) {
            const double centre = ((double)boxes[i].low[axis] + boxes[i].high[axis]) / 2;
            key |= spread_bits((uint32_t)re2d_floor_in((centre - all.low[axis]) * scale, 0, 65535))
                   << axis;
        }
        keys[i] = key << 32 | (uint32_t)i;
    }
}

/* A radix sort on the upper half. Four passes leave the result in `keys`. */
static void sort_keys(uint64_t *keys, uint64_t *spare, int32_t count)
{
    for (int32_t shift = 32; shift < 64; shift += 8) {
        int32_t starts[257] = {0};
        for (int32_t i = 0; i < count; i++)
            starts[(keys[i] >> shift & 255) + 1]++;
        for (int32_t i = 0; i < 256; i++)
            starts[i + 1] += starts[i];
        for (int32_t i = 0; i < count; i++)
            spare[starts[keys[i] >> shift & 255]++] = keys[i];
        uint64_t *sorted = spare;
        spare = keys;
        keys = sorted;
    }
}

/* Where the highest bit that differs within the run changes. */
static int32_t split_point(const uint64_t *keys, int32_t first, int32_t count)
{
    const uint64_t differing = (keys[first] ^ keys[first + count - 1]) >> 32;
    if (!differing)
        return first + count / 2;
    const uint64_t bit = UINT64_C(1) << (95 - __builtin_clzll(differing));
    int32_t low = first;
    int32_t high = first + count - 1;
    while (low < high) {
        const int32_t middle = low + (high - low) / 2;
        if (keys[middle] & bit)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

void re2d_box_tree_refit(re2d_box_tree *tree, const re2d_box *boxes)
{
    for (int32_t n = tree->nodes.count - 1; n >= 0; n--) {
        re2d_box_node *node = &tree->nodes.at[n];
        node->box = re2d_box_empty();
        for (int32_t i = node->first; i < node->first + node->count; i++) {
            tree->items[i].box = boxes[tree->items[i].index];
            re2d_box_join(&node->box, &tree->items[i].box);
        }
        for (int32_t child = 0; !node->count && child < 2; child++)
            re2d_box_join(&node->box, &tree->nodes.at[node->first + child].box);
    }
}

re2d_box_tree re2d_box_tree_build(re2d_pool *pool, const re2d_box *boxes, int32_t count)
{
    re2d_box_tree tree = {.items = RE2D_NEW(pool, re2d_box_item, count)};
    if (count == 0)
        return tree;
    uint64_t *keys = RE2D_NEW(pool, uint64_t, 2 * (size_t)count);
    make_keys(boxes, count, keys);
    sort_keys(keys, keys + count, count);
    for (int32_t i = 0; i < count; i++)
        tree.items[i].index = (int32_t)(keys[i] & INT32_MAX);
    RE2D_PUSH(pool, tree.nodes, (re2d_box_node){.count = count});
    for (int32_t n = 0; n < tree.nodes.count; n++) {
        const re2d_box_node node = tree.nodes.at[n];
        if (node.count <= LEAF_ITEMS)
            continue;
        const int32_t split = split_point(keys, node.first, node.count);
        tree.nodes.at[n] = (re2d_box_node){.first = tree.nodes.count};
        RE2D_PUSH(pool, tree.nodes,
                  (re2d_box_node){.first = node.first, .count = split - node.first});
        RE2D_PUSH(pool, tree.nodes,
                  (re2d_box_node){.first = split, .count = node.first + node.count - split});
    }
    re2d_release(pool, keys);
    re2d_box_tree_refit(&tree, boxes);
    return tree;
}

void re2d_box_tree_find(const re2d_box_tree *tree, re2d_box box, re2d_pool *pool, re2d_ints *found)
{
    int32_t stack[RE2D_BOX_DEPTH];
    int32_t depth = tree->nodes.count > 0;
    stack[0] = 0;
    found->count = 0;
    while (depth > 0) {
        const re2d_box_node *node = &tree->nodes.at[stack[--depth]];
        for (int32_t i = node->first; i < node->first + node->count; i++)
            if (re2d_boxes_touch(&tree->items[i].box, &box))
                RE2D_PUSH(pool, *found, tree->items[i].index);
        for (int32_t child = node->first; !node->count && child < node->first + 2; child++)
            if (re2d_boxes_touch(&tree->nodes.at[child].box, &box))
                stack[depth++] = child;
    }
    re2d_sort_ints(found->at, found->count);
}
