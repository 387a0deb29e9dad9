/* Builds the tracer's tree from the top, splitting where the least surface area results. */
#include "lightmap/tracer.h"

#include <assert.h>

enum {
    BINS = 16,
    /* Below this depth groups are halved, which bounds the depth for any input. */
    CAREFUL_DEPTH = 20
};

typedef struct {
    re2d_box_item *items;
    int32_t count;
    re2d_box box;
} group;

static re2d_quad make_quad(const re2d_light_faces *faces, const re2d_light_face *face)
{
    const re2d_sheet *sheet = &faces->sheets.at[face->sheet];
    const bool runs_south = sheet->upright && sheet->axes[0].x == 0;
    re2d_quad quad = {
        .sheet = face->sheet,
        .offset = (float)re2d_dot(sheet->normal, sheet->origin),
        .order = {runs_south, sheet->upright ? !runs_south : 2, sheet->upright ? 2 : 1},
        .filters = face->filter != NULL};
    float normal[3];
    float axes[2][3];
    re2d_store_vec(normal, sheet->normal);
    double starts[2];
    for (int32_t axis = 0; axis < 2; axis++) {
        re2d_store_vec(axes[axis], sheet->axes[axis]);
        starts[axis] = -re2d_dot(sheet->axes[axis], sheet->origin) - face->first[axis];
        quad.low[axis] = (float)(face->low[axis] - face->first[axis] - faces->slop);
        quad.high[axis] = (float)(face->high[axis] - face->first[axis] + faces->slop);
    }
    for (int32_t i = 0; i < 3; i++)
        quad.normal[i] = normal[quad.order[i]];
    quad.u_of[0] = axes[0][quad.order[0]];
    quad.u_of[1] = axes[0][quad.order[1]];
    quad.u_of[2] = (float)starts[0];
    quad.v_of[0] = axes[1][quad.order[2]];
    quad.v_of[1] = (float)starts[1];
    quad.aligned = quad.normal[0] == 0 && quad.normal[2] == 0;
    return quad;
}

/* An aligned face's box has no thickness, so that rays leaving its plane never enter it. */
static re2d_box quad_box(const re2d_light_faces *faces, const re2d_light_face *face,
                         const re2d_quad *quad)
{
    re2d_box box = re2d_light_face_box(faces, face);
    if (quad->aligned)
        box.low[quad->order[1]] = box.high[quad->order[1]] = quad->offset * quad->normal[1];
    return box;
}

/* As a bundle of rays meets it, which is some texels wide. */
static float box_area(const re2d_box *box)
{
    const float x = box->high[0] - box->low[0] + 4;
    const float y = box->high[1] - box->low[1] + 4;
    const float h = box->high[2] - box->low[2] + 4;
    return x * y + y * h + h * x;
}

static group group_of(re2d_box_item *items, int32_t count)
{
    group made = {items, count, re2d_box_empty()};
    for (int32_t i = 0; i < count; i++)
        re2d_box_join(&made.box, &items[i].box);
    return made;
}

static int32_t bin_of(const group *whole, const re2d_box *box, int32_t axis)
{
    const float width = whole->box.high[axis] - whole->box.low[axis];
    const float middle = (box->low[axis] + box->high[axis]) / 2 - whole->box.low[axis];
    return width > 0 ? re2d_floor_in(middle / width * BINS, 0, BINS - 1) : 0;
}

typedef struct {
    float cost;
    int32_t axis;
    int32_t bin; /* the first of the upper part */
} cut;

static void try_axis(const group *whole, int32_t axis, cut *best)
{
    group bins[BINS];
    for (int32_t i = 0; i < BINS; i++)
        bins[i] = (group){.box = re2d_box_empty()};
    for (int32_t i = 0; i < whole->count; i++) {
        group *bin = &bins[bin_of(whole, &whole->items[i].box, axis)];
        re2d_box_join(&bin->box, &whole->items[i].box);
        bin->count++;
    }
    re2d_box above[BINS + 1];
    above[BINS] = re2d_box_empty();
    for (int32_t i = BINS - 1; i > 0; i--) {
        above[i] = above[i + 1];
        re2d_box_join(&above[i], &bins[i].box);
    }
    group below = bins[0];
    for (int32_t i = 1; i < BINS && below.count < whole->count; i++) {
        const float cost = !below.count ? INFINITY
                                        : box_area(&below.box) * below.count +
                                              box_area(&above[i]) * (whole->count - below.count);
        if (cost < best->cost)
            *best = (cut){cost, axis, i};
        re2d_box_join(&below.box, &bins[i].box);
        below.count += bins[i].count;
    }
}

/* Puts the lower part first, and returns its size. */
static int32_t partition(const group *whole)
{
    cut best = {INFINITY, -1, 0};
    for (int32_t axis = 0; axis < 3; axis++)
        try_axis(whole, axis, &best);
    if (best.axis < 0)
        return whole->count / 2;
    int32_t lower = 0;
    for (int32_t i = 0; i < whole->count; i++) {
        const re2d_box_item item = whole->items[i];
        if (bin_of(whole, &item.box, best.axis) < best.bin) {
            whole->items[i] = whole->items[lower];
            whole->items[lower++] = item;
        }
    }
    return lower;
}

/* Returns into how many parts. */
static int32_t divide(group whole, bool careful, group parts[RE2D_TREE_WIDTH])
{
    int32_t count = whole.count > 0;
    parts[0] = whole;
    for (; count < RE2D_TREE_WIDTH; count++) {
        int32_t largest = -1;
        float most = 0;
        for (int32_t i = 0; i < count; i++) {
            const float size = careful ? box_area(&parts[i].box) : (float)parts[i].count;
            if (parts[i].count > 1 && size > most) {
                largest = i;
                most = size;
            }
        }
        if (largest < 0)
            break;
        const group part = parts[largest];
        const int32_t lower = careful ? partition(&part) : part.count / 2;
        parts[largest] = group_of(part.items, lower);
        parts[count] = group_of(part.items + lower, part.count - lower);
    }
    return count;
}

static int32_t add_node(re2d_pool *pool, re2d_tracer *tracer, group whole, int32_t depth)
{
    assert(depth < RE2D_TREE_STACK / RE2D_TREE_WIDTH);
    group parts[RE2D_TREE_WIDTH];
    const int32_t count = divide(whole, depth < CAREFUL_DEPTH, parts);
    const int32_t index = tracer->nodes.count;
    re2d_wide_node node = {0};
    RE2D_PUSH(pool, tracer->nodes, node);
    for (int32_t i = 0; i < RE2D_TREE_WIDTH; i++) {
        const re2d_box box = i < count ? parts[i].box : re2d_box_empty();
        for (int32_t axis = 0; axis < 3; axis++) {
            node.bounds[0][axis][i] = box.low[axis];
            node.bounds[1][axis][i] = box.high[axis];
        }
        if (i < count)
            node.children[i] = parts[i].count == 1 ? -1 - parts[i].items[0].index
                                                   : add_node(pool, tracer, parts[i], depth + 1);
    }
    tracer->nodes.at[index] = node;
    return index;
}

re2d_tracer re2d_make_tracer(re2d_pool *pool, const re2d_light_faces *faces)
{
    re2d_tracer tracer = {.faces = faces->faces.at,
                          .quads = RE2D_NEW(pool, re2d_quad, faces->faces.count),
                          .slop = (float)faces->slop};
    re2d_box_item *items = RE2D_NEW(pool, re2d_box_item, faces->faces.count);
    int32_t count = 0;
    for (int32_t i = 0; i < faces->faces.count; i++) {
        const re2d_light_face *face = &faces->faces.at[i];
        tracer.quads[i] = make_quad(faces, face);
        if (face->blocks)
            items[count++] = (re2d_box_item){quad_box(faces, face, &tracer.quads[i]), i};
    }
    add_node(pool, &tracer, group_of(items, count), 0);
    re2d_release(pool, items);
    return tracer;
}
