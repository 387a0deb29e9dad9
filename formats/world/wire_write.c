/* Lays a world out as the payload that the engine loads. */
#include "formats/world/wire.h"

int32_t re2d_wire_version(const re2d_world *world, re2d_target target)
{
    const bool lit = world->spans.count || world->lighting.authored;
    bool names = false;
    bool flags = false;
    bool tags = false;
    RE2D_EACH (cell, world->cells)
        names |= cell->label.name != NULL;
    RE2D_EACH (wall, world->walls) {
        names |= wall->label.name != NULL;
        flags |= wall->flags != 0;
    }
    RE2D_EACH (portal, world->portals) {
        names |= portal->label.name != NULL;
        flags |= portal->flags != 0;
    }
    RE2D_EACH (span, world->spans) {
        names |= span->label.name != NULL;
        tags |= span->floor.tags.count || span->ceiling.tags.count;
    }
    if (target == RE2D_TARGET_V2 || !(names || flags || tags))
        return lit ? 2 : 1;
    if (tags || flags)
        return tags ? 6 : 5;
    return lit ? 3 : 4;
}

static void put_floats(re2d_buffer *out, const float *values, int32_t count)
{
    for (int32_t i = 0; i < count; i++)
        re2d_put_f32(out, values[i]);
}

static void put_ints(re2d_buffer *out, const int32_t *values, int32_t count)
{
    for (int32_t i = 0; i < count; i++)
        re2d_put_i32(out, values[i]);
}

#define PUT_FLOATS(out, ...)                                                                       \
    put_floats(out, (const float[]){__VA_ARGS__}, RE2D_COUNT(((const float[]){__VA_ARGS__})))
#define PUT_INTS(out, ...)                                                                         \
    put_ints(out, (const int32_t[]){__VA_ARGS__}, RE2D_COUNT(((const int32_t[]){__VA_ARGS__})))

static void put_geometry(re2d_buffer *out, const re2d_world *world, bool flags)
{
    RE2D_EACH (wall, world->walls) {
        PUT_FLOATS(out, wall->from[0], wall->from[1], wall->to[0], wall->to[1], wall->bottom,
                   wall->top);
        re2d_put_u32(out, wall->color);
        if (flags)
            re2d_put_u32(out, wall->flags);
    }
    RE2D_EACH (span, world->spans) {
        const re2d_cell *cell = &world->cells.at[span->cell];
        PUT_FLOATS(out, cell->at[0], cell->at[1], cell->size[0], cell->size[1], span->floor.base,
                   span->ceiling.base);
        re2d_put_u32(out, span->floor.color);
        re2d_put_u32(out, span->ceiling.color);
        put_floats(out, span->floor.slope, 2);
        put_floats(out, span->ceiling.slope, 2);
    }
    RE2D_EACH (cell, world->cells) {
        PUT_FLOATS(out, cell->at[0], cell->at[1], cell->size[0], cell->size[1]);
        PUT_INTS(out, cell->first_span, cell->span_count);
    }
    RE2D_EACH (portal, world->portals) {
        PUT_INTS(out, portal->cell[0], portal->cell[1], portal->first_opening,
                 portal->opening_count);
        PUT_FLOATS(out, portal->from[0], portal->from[1], portal->to[0], portal->to[1]);
        re2d_put_u32(out, portal->closed);
        if (flags)
            re2d_put_u32(out, portal->flags);
    }
    RE2D_EACH (opening, world->openings)
        PUT_FLOATS(out, opening->bottom, opening->top);
}

static void put_rows(re2d_buffer *out, const re2d_rows *rows)
{
    put_ints(out, rows->starts.at, rows->starts.count);
    put_ints(out, rows->entries.at, rows->entries.count);
}

static void put_lookups(re2d_buffer *out, const re2d_world *world)
{
    for (int32_t i = 0; i < world->walls.count; i++)
        PUT_INTS(out, RE2D_SURFACE_WALL, i, -1, -1);
    for (int32_t i = 0; i < world->spans.count; i++) {
        PUT_INTS(out, RE2D_SURFACE_FLOOR, i, world->spans.at[i].cell, i);
        PUT_INTS(out, RE2D_SURFACE_CEILING, i, world->spans.at[i].cell, i);
    }
    RE2D_EACH (node, world->nodes) {
        re2d_put_f32(out, node->split);
        PUT_INTS(out, node->axis, node->high, node->low, node->first, node->count);
    }
    put_ints(out, world->node_cells.at, world->node_cells.count);
    RE2D_EACH (span, world->spans)
        re2d_put_i32(out, span->cell);
    RE2D_EACH (wall, world->walls)
        re2d_put_i32(out, wall->opening < 0 ? 0 : world->openings.at[wall->opening].portal + 1);
    RE2D_EACH (wall, world->walls)
        re2d_put_i32(out, wall->opening + 1);
    for (int32_t side = 0; side < 2; side++)
        RE2D_EACH (opening, world->openings)
            re2d_put_i32(out, opening->span[side]);
    put_rows(out, &world->span_walls);
    put_rows(out, &world->cell_portals);
}

static void put_lighting(re2d_buffer *out, const re2d_world *world)
{
    const re2d_lighting *s = &world->lighting;
    PUT_INTS(out, s->enabled, s->dynamic, s->shadows, s->orientation_contrast, s->authored);
    PUT_FLOATS(out, s->distance_scale, s->orientation_strength);
    for (const re2d_lamp *lamp = world->lamps; lamp < world->lamps + RE2D_LAMP_SLOTS; lamp++) {
        re2d_put_u32(out, lamp->state);
        re2d_put_u32(out, lamp->generation);
        PUT_FLOATS(out, lamp->at[0], lamp->at[1], lamp->at[2], lamp->radius, lamp->intensity);
        put_floats(out, lamp->color, 3);
        re2d_put_u32(out, lamp->shadow);
        PUT_FLOATS(out, lamp->life, lamp->age, lamp->flicker_min, lamp->flicker_max,
                   lamp->flicker_rate);
        re2d_put_u32(out, lamp->flicker_seed);
    }
    RE2D_EACH (span, world->spans) {
        const re2d_ambient *a = &span->ambient;
        PUT_FLOATS(out, a->level, a->color[0], a->color[1], a->color[2], a->fog_density,
                   a->fog_start);
        put_floats(out, a->fog_color, 3);
        for (int32_t word = 0; word < RE2D_COUNT(span->lamps); word++)
            re2d_put_u32(out, span->lamps[word]);
    }
    for (const re2d_lamp *lamp = world->lamps; lamp < world->lamps + RE2D_LAMP_SLOTS; lamp++) {
        re2d_put_i32(out, lamp->spans.count);
        put_ints(out, lamp->spans.at, lamp->spans.count);
    }
}

static void put_names(re2d_buffer *out, const re2d_world *world)
{
    PUT_INTS(out, world->cells.count, world->walls.count, world->spans.count, world->portals.count);
    RE2D_EACH (cell, world->cells)
        re2d_put_string(out, cell->label.name);
    RE2D_EACH (wall, world->walls)
        re2d_put_string(out, wall->label.name);
    RE2D_EACH (span, world->spans)
        re2d_put_string(out, span->label.name);
    RE2D_EACH (portal, world->portals)
        re2d_put_string(out, portal->label.name);
}

static void put_tags(re2d_buffer *out, const re2d_world *world)
{
    for (int32_t surface = 0; surface < re2d_surface_count(world); surface++) {
        const re2d_texts tags = surface < world->walls.count
                                    ? (re2d_texts){0}
                                    : re2d_surface_plane(world, surface)->tags;
        re2d_put_i32(out, tags.count);
        RE2D_EACH (tag, tags)
            re2d_put_string(out, *tag);
    }
}

re2d_bytes re2d_wire_encode(re2d_pool *pool, const re2d_world *world, int32_t version)
{
    re2d_buffer out = {.pool = pool};
    re2d_put_format(&out, "RDW%d", version);
    PUT_INTS(&out, world->walls.count, world->spans.count, world->cells.count, world->portals.count,
             world->openings.count, re2d_surface_count(world), world->nodes.count, world->root,
             world->span_walls.entries.count);
    put_geometry(&out, world, re2d_wire_has_flags(version));
    put_lookups(&out, world);
    if (re2d_wire_has_lighting(version))
        put_lighting(&out, world);
    if (re2d_wire_has_names(version))
        put_names(&out, world);
    if (re2d_wire_has_tags(version))
        put_tags(&out, world);
    return re2d_buffer_bytes(&out);
}
