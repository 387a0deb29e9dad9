/* Counts the storeys of each cell. */
#include "render/storeys.h"

#include "base/sort.h"
#include "base/text.h"
#include "world/geometry.h"

typedef struct {
    const re2d_world *world;
    re2d_pool *pool;
    int32_t storeys;
    re2d_box_tree place_tree;
    re2d_ints places;   /* over the middle of the cell in hand */
    re2d_floats filled; /* the floors of its rooms that solids fill */
} counter;

int32_t re2d_storey_count(const re2d_world *world)
{
    int32_t most = 1;
    RE2D_EACH (cell, world->cells)
        most = RE2D_MAX(most, cell->span_count);
    return most;
}

static bool has_span_in(const re2d_world *world, const re2d_cell *cell, const re2d_place *room)
{
    for (int32_t i = cell->first_span; i < cell->first_span + cell->span_count; i++)
        if (re2d_same(world->spans.at[i].floor.room, room->label.id) ||
            re2d_same(world->spans.at[i].ceiling.room, room->label.id))
            return true;
    return false;
}

/* A room's box also covers the notches of its polygon, where it has no span either. */
static bool has_solid_in(const counter *c, const re2d_place *room)
{
    RE2D_EACH (index, c->places) {
        const re2d_place *solid = &c->world->places.at[*index];
        if (solid->kind == RE2D_PLACE_SOLID && solid->box.low[2] < room->box.high[2] &&
            solid->box.high[2] > room->box.low[2])
            return true;
    }
    return false;
}

static void find_filled_rooms(counter *c, const re2d_cell *cell)
{
    const float x = cell->at[0] + cell->size[0] / 2;
    const float y = cell->at[1] + cell->size[1] / 2;
    re2d_box_tree_find(&c->place_tree, re2d_box_in_plan(x, y, x, y), c->pool, &c->places);
    c->filled.count = 0;
    RE2D_EACH (index, c->places) {
        const re2d_place *room = &c->world->places.at[*index];
        /* No span may be lifted past the last storey, where no plan would show it. */
        if (cell->span_count + c->filled.count < c->storeys && room->kind == RE2D_PLACE_ROOM &&
            !has_span_in(c->world, cell, room) && has_solid_in(c, room))
            RE2D_PUSH(c->pool, c->filled, room->box.low[2]);
    }
}

static int32_t span_on_storey(const counter *c, const re2d_cell *cell, int32_t storey)
{
    const re2d_span *spans = c->world->spans.at;
    const int32_t end = cell->first_span + cell->span_count;
    for (int32_t i = cell->first_span; storey < cell->span_count + c->filled.count && i < end;
         i++) {
        int32_t below = 0;
        RE2D_EACH (floor, c->filled)
            below += *floor < spans[i].floor.base;
        for (int32_t k = cell->first_span; k < end && below <= storey; k++)
            below += spans[k].floor.base < spans[i].floor.base;
        if (below == storey)
            return i;
    }
    return -1;
}

int32_t *re2d_storey_spans(re2d_pool *pool, const re2d_world *world, int32_t storey)
{
    re2d_box *boxes = RE2D_NEW(pool, re2d_box, world->places.count);
    for (int32_t i = 0; i < world->places.count; i++)
        boxes[i] = world->places.at[i].box;
    counter c = {world, pool, re2d_storey_count(world),
                 .place_tree = re2d_box_tree_build(pool, boxes, world->places.count)};
    int32_t *shown = RE2D_NEW(pool, int32_t, world->cells.count);
    for (int32_t i = 0; i < world->cells.count; i++) {
        find_filled_rooms(&c, &world->cells.at[i]);
        shown[i] = span_on_storey(&c, &world->cells.at[i], storey);
    }
    return shown;
}
