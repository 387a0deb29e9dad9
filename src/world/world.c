#include "world/world.h"

const char *const re2d_runtime_names[] = {"contract", "current", NULL};

re2d_span re2d_span_default(void)
{
    return (re2d_span){.floor.color = RE2D_WHITE,
                       .ceiling.color = RE2D_WHITE,
                       .ambient = {.level = 1, .color = {1, 1, 1}}};
}

void re2d_add_cell(re2d_world *world, re2d_cell cell)
{
    cell.first_span = world->spans.count;
    cell.span_count = 0;
    RE2D_PUSH(&world->pool, world->cells, cell);
}

void re2d_add_span(re2d_world *world, re2d_span span)
{
    span.cell = world->cells.count - 1;
    world->cells.at[span.cell].span_count++;
    RE2D_PUSH(&world->pool, world->spans, span);
}

void re2d_add_portal(re2d_world *world, re2d_portal portal)
{
    portal.first_opening = world->openings.count;
    portal.opening_count = 0;
    RE2D_PUSH(&world->pool, world->portals, portal);
}

void re2d_add_opening(re2d_world *world, float bottom, float top, const void *origin)
{
    const re2d_opening opening = {.bottom = bottom,
                                  .top = top,
                                  .portal = world->portals.count - 1,
                                  .span = {-1, -1},
                                  .origin = origin};
    world->portals.at[opening.portal].opening_count++;
    RE2D_PUSH(&world->pool, world->openings, opening);
}

void re2d_add_wall(re2d_world *world, re2d_wall wall)
{
    wall.opening = -1;
    RE2D_PUSH(&world->pool, world->walls, wall);
}

int32_t re2d_lamp_count(const re2d_world *world)
{
    int32_t count = 0;
    for (int32_t slot = 0; slot < re2d_slot_count(world); slot++)
        count += re2d_lamp_is_on(re2d_lamp_in(world, slot));
    return count;
}

uint32_t re2d_surface_color(const re2d_world *world, int32_t surface)
{
    return surface < world->walls.count ? world->walls.at[surface].color
                                        : re2d_surface_plane(world, surface)->color;
}

const re2d_label *re2d_surface_label(const re2d_world *world, int32_t surface)
{
    const int32_t span = re2d_surface_span(world, surface);
    return span < 0 ? &world->walls.at[surface].label : &world->spans.at[span].label;
}

const char *re2d_kind_name(re2d_surface_kind kind)
{
    static const char *const names[] = {"wall", "floor", "ceiling"};
    return names[kind];
}

void re2d_world_free(re2d_world *world)
{
    re2d_pool_free(&world->pool);
    *world = (re2d_world){0};
}

const char *re2d_describe(re2d_pool *pool, const char *kind, const re2d_label *label, int32_t index)
{
    return label->id ? re2d_format(pool, "%s \"%s\"", kind, label->id)
                     : re2d_format(pool, "%s %d", kind, index);
}

const char *re2d_describe_cell(re2d_pool *pool, const re2d_world *world, int32_t cell)
{
    return re2d_describe(pool, "cell", &world->cells.at[cell].label, cell);
}

const char *re2d_describe_span(re2d_pool *pool, const re2d_world *world, int32_t span)
{
    const re2d_span *s = &world->spans.at[span];
    const re2d_cell *cell = &world->cells.at[s->cell];
    if (s->label.id)
        return re2d_describe(pool, "span", &s->label, span);
    if (s->label.part)
        return re2d_format(pool, "the space over \"%s\"", s->label.part);
    if (s->label.room)
        return re2d_format(pool, "room \"%s\"", s->label.room);
    /* A merged cell has the first one's id, but its storeys were written under their own. */
    const bool merged = cell->kind == RE2D_CELL_AUTHORED && s->label.tag;
    const char *owner = merged ? re2d_format(pool, "cell \"%s\"", s->label.tag)
                               : re2d_describe_cell(pool, world, s->cell);
    int32_t place = 0;
    for (int32_t i = cell->first_span; i < span; i++)
        place += world->spans.at[i].label.tag == s->label.tag;
    return re2d_format(pool, "span %d of %s", place, owner);
}

const char *re2d_describe_surface(re2d_pool *pool, const re2d_world *world, int32_t surface)
{
    const int32_t span = re2d_surface_span(world, surface);
    if (span >= 0 && re2d_surface_plane(world, surface)->part)
        return re2d_format(pool, "%s of \"%s\"",
                           re2d_kind_of(world, surface) == RE2D_SURFACE_FLOOR ? "top" : "underside",
                           re2d_surface_plane(world, surface)->part);
    if (span >= 0 && world->spans.at[span].label.room)
        return re2d_format(pool, "%s of room \"%s\"", re2d_kind_name(re2d_kind_of(world, surface)),
                           world->spans.at[span].label.room);
    if (span >= 0)
        return re2d_format(pool, "%s of %s", re2d_kind_name(re2d_kind_of(world, surface)),
                           re2d_describe_span(pool, world, span));
    const re2d_wall *wall = &world->walls.at[surface];
    if (wall->opening < 0)
        return re2d_describe(pool, "wall", &wall->label, surface);
    const int32_t portal = world->openings.at[wall->opening].portal;
    return re2d_describe(pool, "closure of portal", &world->portals.at[portal].label, portal);
}
