/* Lists rooms, inclines, solids and written cells as layers and blocks, with edges that miss each
   other by a hair made one. */
#include "compile/lower_steps.h"
#include "compile/rooms/layout.h"
#include "world/codes.h"

enum {
    MAX_BLOCKS = 1 << 18
};

const char *re2d_thing_words(re2d_layout *l, const re2d_thing *thing)
{
    static const char *const kinds[] = {[RE2D_THING_ROOM] = "room",
                                        [RE2D_THING_INCLINE] = "stairs",
                                        [RE2D_THING_SOLID] = "solid",
                                        [RE2D_THING_CELL] = "cell"};
    const bool is_slope = thing->incline && thing->incline->is_slope;
    return re2d_describe(&l->pool, is_slope ? "slope" : kinds[thing->kind], &thing->label, 0);
}

re2d_range re2d_layer_plane_range(const re2d_layout *l, const re2d_layer *layer,
                                  const re2d_plane *plane, const re2d_box *box)
{
    const float *start = l->things.at[layer->thing].box.low;
    const re2d_cell anchor = {.at = {start[0], start[1]}};
    re2d_range range = {INFINITY, -INFINITY};
    for (int32_t corner = 0; corner < 4; corner++) {
        const float point[] = {corner & 1 ? box->high[0] : box->low[0],
                               corner & 2 ? box->high[1] : box->low[1]};
        const float height = re2d_plane_at(plane, &anchor, point);
        range = (re2d_range){RE2D_MIN(range.low, height), RE2D_MAX(range.high, height)};
    }
    return range;
}

static void add_thing(re2d_layout *l, re2d_thing thing)
{
    thing.host = thing.foot = -1;
    thing.first_block = l->blocks.count;
    RE2D_PUSH(&l->pool, l->things, thing);
}

static void add_layer(re2d_layout *l, re2d_span span, float low, float high)
{
    RE2D_PUSH(&l->pool, l->layers, (re2d_layer){l->things.count - 1, {low, high}, span});
}

static void add_block(re2d_layout *l, re2d_box box)
{
    RE2D_PUSH(&l->pool, l->blocks, (re2d_block_of_layer){box, l->layers.count - 1});
    l->things.at[l->things.count - 1].block_count++;
}

static void add_prism_blocks(re2d_layout *l, const re2d_prism *shape, const void *origin)
{
    if (!shape->outline.count) {
        add_block(l, shape->box);
        return;
    }
    re2d_pool scratch = {0};
    re2d_tiling t;
    const bool ok =
        re2d_tile_outline(&scratch, shape->outline, RE2D_AT(origin, "polygon"), &t, l->diags);
    for (int32_t column = 0; ok && column + 1 < t.lines[0].count; column++) {
        for (int32_t row = 0, start = 0; row < t.lines[1].count; row++) {
            if (re2d_tile_is_inside(&t, column, row))
                continue;
            if (row > start)
                add_block(l, re2d_box_in_plan(t.lines[0].at[column], t.lines[1].at[start],
                                              t.lines[0].at[column + 1], t.lines[1].at[row]));
            start = row + 1;
        }
    }
    re2d_pool_free(&scratch);
}

static void add_room(re2d_layout *l, const re2d_room *room)
{
    add_thing(l, (re2d_thing){RE2D_THING_ROOM, room->label, room->shape.box, room->walls,
                              .sky = room->span.sky});
    add_layer(l, room->span, 0, 0);
    add_prism_blocks(l, &room->shape, room->label.origin);
    re2d_layer *layer = &l->layers.at[l->layers.count - 1];
    layer->heights = (re2d_range){INFINITY, -INFINITY};
    float headroom = INFINITY;
    const re2d_plane *floor = &room->span.floor;
    const re2d_plane *ceiling = &room->span.ceiling;
    const re2d_plane rise = {
        .base = ceiling->base - floor->base,
        .slope = {ceiling->slope[0] - floor->slope[0], ceiling->slope[1] - floor->slope[1]}};
    for (int32_t i = l->things.at[layer->thing].first_block; i < l->blocks.count; i++) {
        const re2d_box *box = &l->blocks.at[i].box;
        layer->heights.low =
            RE2D_MIN(layer->heights.low, re2d_layer_plane_range(l, layer, floor, box).low);
        layer->heights.high =
            RE2D_MAX(layer->heights.high, re2d_layer_plane_range(l, layer, ceiling, box).high);
        headroom = RE2D_MIN(headroom, re2d_layer_plane_range(l, layer, &rise, box).low);
    }
    if (headroom <= RE2D_EPSILON)
        re2d_report(l->diags, RE2D_D_SPAN_HEIGHT, RE2D_AT(room->label.origin, "top"),
                    "room \"%s\": the floor and the ceiling meet", room->label.id);
}

static void add_solid(re2d_layout *l, const re2d_solid *solid)
{
    const re2d_box box = solid->shape.box;
    re2d_span faces = {.floor = solid->upper, .ceiling = solid->lower};
    faces.floor.base = box.high[2];
    faces.ceiling.base = box.low[2];
    faces.floor.part = faces.ceiling.part = solid->label.id;
    faces.floor.part_tag = faces.ceiling.part_tag = solid->label.tag;
    add_thing(l, (re2d_thing){RE2D_THING_SOLID, solid->label, box,
                              .walls = {.tag = solid->label.tag, .color = solid->side_color}});
    add_layer(l, faces, box.low[2], box.high[2]);
    add_prism_blocks(l, &solid->shape, solid->label.origin);
}

/* Until its room is known, an incline with no "top" reaches just above its high end. */
static void add_incline(re2d_layout *l, const re2d_incline *incline)
{
    const float end =
        incline->is_slope ? incline->end : re2d_step_height(incline, incline->steps - 1);
    const float highest = RE2D_MAX(incline->start, end);
    re2d_box box = re2d_cell_box(&incline->cell);
    box.low[2] = RE2D_MIN(incline->start, end);
    box.high[2] = incline->has_top ? incline->span.ceiling.base : highest + 1;
    add_thing(l, (re2d_thing){RE2D_THING_INCLINE, incline->cell.label, box, incline->walls,
                              .sky = incline->span.sky, .incline = incline});
    re2d_span span = incline->span;
    span.floor.part = incline->cell.label.id;
    span.ceiling.base = box.high[2];
    const int32_t axis = incline->axis;
    for (int32_t step = 0; step < (incline->is_slope ? 1 : incline->steps); step++) {
        re2d_box tread = box;
        if (incline->is_slope) {
            span.floor = re2d_slope_plane(incline, span.floor);
        } else {
            const int32_t place = incline->direction > 0 ? step : incline->steps - 1 - step;
            tread.low[axis] = re2d_step_start(incline, place);
            tread.high[axis] = re2d_step_start(incline, place + 1);
            span.floor.base = re2d_step_height(incline, step);
            span.floor.color = step % 2 ? incline->odd_floor_color : incline->span.floor.color;
        }
        add_layer(l, span, box.low[2], box.high[2]);
        add_block(l, tread);
    }
    const float first = incline->is_slope ? incline->start : re2d_step_height(incline, 0);
    if (box.high[2] <= RE2D_MAX(first, end) + RE2D_EPSILON) {
        re2d_report(l->diags, RE2D_D_SPAN_HEIGHT, RE2D_AT(incline->cell.label.origin, "top"),
                    "%s: top %g is not above the high end, %g",
                    re2d_thing_words(l, &l->things.at[l->things.count - 1]), box.high[2],
                    RE2D_MAX(first, end));
        re2d_hint(l->diags, "\"top\" is the ceiling's height; raise it");
    }
}

static void add_written_cell(re2d_layout *l, int32_t index)
{
    const re2d_cell *cell = &l->world->cells.at[index];
    re2d_column column = {.box = re2d_cell_box(cell), .cell = index, .is_written = true};
    for (int32_t i = cell->first_span; i < cell->first_span + cell->span_count; i++) {
        const re2d_span *span = &l->world->spans.at[i];
        const re2d_box box = re2d_span_box(l->world, i);
        const re2d_label label = {.id = span->label.tag ? span->label.tag : cell->label.id,
                                  .origin = cell->label.origin};
        add_thing(l, (re2d_thing){RE2D_THING_CELL, label, box, .walls.color = RE2D_WHITE});
        add_layer(l, *span, box.low[2], box.high[2]);
        add_block(l, box);
        RE2D_PUSH(&l->pool, column.layers, l->layers.count - 1);
    }
    RE2D_PUSH(&l->pool, l->columns, column);
}

static void make_welders(re2d_layout *l)
{
    re2d_floats lines[3] = {0};
    RE2D_EACH (block, l->blocks) {
        for (int32_t axis = 0; axis < 2; axis++) {
            RE2D_PUSH(&l->pool, lines[axis], block->box.low[axis]);
            RE2D_PUSH(&l->pool, lines[axis], block->box.high[axis]);
        }
    }
    RE2D_EACH (layer, l->layers) {
        RE2D_PUSH(&l->pool, lines[2], layer->heights.low);
        RE2D_PUSH(&l->pool, lines[2], layer->heights.high);
        RE2D_PUSH(&l->pool, lines[2], layer->span.floor.base);
    }
    for (int32_t axis = 0; axis < 3; axis++)
        l->welders[axis] = re2d_make_welder(lines[axis]);
    /* Heights are not stored as a start and a size. */
    l->welders[2].grid = 0;
}

static void weld_in_plan(const re2d_layout *l, re2d_box *box)
{
    for (int32_t axis = 0; axis < 2; axis++) {
        box->low[axis] = re2d_welded(&l->welders[axis], box->low[axis]);
        box->high[axis] = re2d_welded(&l->welders[axis], box->high[axis]);
    }
}

static void weld(re2d_layout *l)
{
    const re2d_welder *heights = &l->welders[2];
    RE2D_EACH (layer, l->layers) {
        re2d_box *box = &l->things.at[layer->thing].box;
        box->low[2] = layer->heights.low = re2d_welded(heights, layer->heights.low);
        box->high[2] = layer->heights.high = re2d_welded(heights, layer->heights.high);
        layer->span.floor.base = re2d_welded(heights, layer->span.floor.base);
        layer->span.ceiling.base = re2d_welded(heights, layer->span.ceiling.base);
    }
    RE2D_EACH (block, l->blocks) {
        weld_in_plan(l, &block->box);
        block->box.low[2] = -INFINITY;
        block->box.high[2] = INFINITY;
    }
    RE2D_EACH (thing, l->things)
        weld_in_plan(l, &thing->box);
    RE2D_EACH (column, l->columns)
        weld_in_plan(l, &column->box);
}

static void check_sizes(re2d_layout *l)
{
    RE2D_EACH (block, l->blocks) {
        re2d_thing *thing = re2d_thing_of(l, block->layer);
        const re2d_box inner = re2d_box_grown(thing->box, -RE2D_EPSILON / 2);
        const re2d_box limit = re2d_box_grown((re2d_box){{0}, {0}}, RE2D_MAX_REAL);
        re2d_box reach = limit;
        re2d_box_join(&reach, &thing->box);
        const bool too_far = re2d_plan_area(&reach) > re2d_plan_area(&limit) ||
                             reach.low[2] < limit.low[2] || reach.high[2] > limit.high[2];
        const bool too_thin = re2d_plan_area(&block->box) <= 0 || inner.high[2] <= inner.low[2];
        if (thing->is_blamed || thing->kind == RE2D_THING_CELL || !(too_far || too_thin) ||
            l->diags->errors >= RE2D_ENOUGH_ERRORS)
            continue;
        thing->is_blamed = true;
        re2d_report(l->diags, too_far ? RE2D_D_RANGE : RE2D_D_CELL_SIZE,
                    RE2D_AT(thing->label.origin, NULL),
                    too_far ? "%s reaches beyond 1,000,000" : "%s is too thin to have an inside",
                    re2d_thing_words(l, thing));
    }
}

static bool has_room(const re2d_layout *l)
{
    return l->blocks.count <= MAX_BLOCKS;
}

void re2d_gather_things(re2d_layout *l)
{
    const int32_t errors = l->diags->errors;
    RE2D_EACH (room, l->map->rooms)
        if (has_room(l))
            add_room(l, room);
    RE2D_EACH (incline, l->map->inclines)
        if (has_room(l))
            add_incline(l, incline);
    RE2D_EACH (solid, l->map->solids)
        if (has_room(l))
            add_solid(l, solid);
    for (int32_t cell = 0; cell < l->world->cells.count && has_room(l); cell++)
        add_written_cell(l, cell);
    if (!has_room(l))
        re2d_report(l->diags, RE2D_D_LIMIT, RE2D_NOWHERE,
                    "the rooms, steps and solids need over %d rectangles", MAX_BLOCKS);
    if (l->diags->errors > errors)
        return;
    make_welders(l);
    weld(l);
    check_sizes(l);
}
