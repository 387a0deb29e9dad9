/* The text of a .re2dworld: the lowered world as native JSON, then the payload that is loaded. */
#include "base/text.h"
#include "formats/world/bake_file.h"
#include "formats/world/compiler_block.h"
#include "formats/world/elements.h"
#include "formats/world/silenced.h"
#include "world/codes.h"

static void write_name(re2d_writer *w, const re2d_label *label, bool names)
{
    if (names && label->name)
        re2d_write_text(w, "id", label->name);
}

static void write_light_color(re2d_writer *w, const float color[3])
{
    re2d_write_color(
        w, "color",
        RE2D_RGB(re2d_byte(color[0] * 255), re2d_byte(color[1] * 255), re2d_byte(color[2] * 255)));
}

static void write_ambient(re2d_writer *w, const re2d_ambient *ambient)
{
    re2d_begin_object(w, "lighting");
    re2d_write_float(w, "level", ambient->level);
    write_light_color(w, ambient->color);
    re2d_begin_object(w, "fog");
    re2d_write_float(w, "density", ambient->fog_density);
    re2d_write_float(w, "start", ambient->fog_start);
    write_light_color(w, ambient->fog_color);
    re2d_end_object(w);
    re2d_end_object(w);
}

static void write_slope(re2d_writer *w, const char *key, const re2d_plane *plane)
{
    if (!re2d_is_sloped(plane))
        return;
    re2d_begin_object(w, key);
    re2d_write_float(w, "a", plane->slope[0]);
    re2d_write_float(w, "b", plane->slope[1]);
    re2d_end_object(w);
}

void re2d_write_span_members(re2d_writer *w, const re2d_span *span, bool names)
{
    write_name(w, &span->label, names);
    re2d_write_float(w, "bottom", span->floor.base);
    re2d_write_float(w, "top", span->ceiling.base);
    re2d_write_color(w, "floorColor", span->floor.color);
    re2d_write_color(w, "ceilingColor", span->ceiling.color);
    write_slope(w, "floorSlope", &span->floor);
    write_slope(w, "ceilingSlope", &span->ceiling);
    if (span->has_lighting)
        write_ambient(w, &span->ambient);
    if (span->floor.tags.count)
        re2d_write_texts(w, "tags", &span->floor.tags);
    if (span->ceiling.tags.count)
        re2d_write_texts(w, "ceilingTags", &span->ceiling.tags);
}

void re2d_write_wall_members(re2d_writer *w, const re2d_wall *wall)
{
    re2d_write_floats(w, "from", wall->from, 2);
    re2d_write_floats(w, "to", wall->to, 2);
    re2d_write_float(w, "bottom", wall->bottom);
    re2d_write_float(w, "top", wall->top);
    re2d_write_color(w, "color", wall->color);
    if (wall->flags)
        re2d_write_int(w, "flags", wall->flags);
}

void re2d_write_walls_and_cells(re2d_writer *w, const re2d_world *world, int32_t walls, bool names)
{
    re2d_begin_array(w, "walls");
    for (int32_t i = 0; i < walls; i++) {
        re2d_begin_object(w, NULL);
        write_name(w, &world->walls.at[i].label, names);
        re2d_write_wall_members(w, &world->walls.at[i]);
        re2d_end_object(w);
    }
    re2d_end_array(w);
    re2d_begin_array(w, "cells");
    RE2D_EACH (cell, world->cells) {
        re2d_begin_object(w, NULL);
        write_name(w, &cell->label, names);
        re2d_write_float(w, "x", cell->at[0]);
        re2d_write_float(w, "y", cell->at[1]);
        re2d_write_float(w, "w", cell->size[0]);
        re2d_write_float(w, "h", cell->size[1]);
        re2d_begin_array(w, "spans");
        for (int32_t i = 0; i < cell->span_count; i++) {
            re2d_begin_object(w, NULL);
            re2d_write_span_members(w, &world->spans.at[cell->first_span + i], names);
            re2d_end_object(w);
        }
        re2d_end_array(w);
        re2d_end_object(w);
    }
    re2d_end_array(w);
}

static void write_portal(re2d_writer *w, const re2d_world *world, const re2d_portal *portal,
                         bool names)
{
    re2d_begin_object(w, NULL);
    write_name(w, &portal->label, names);
    re2d_write_int(w, "cellA", portal->cell[0]);
    re2d_write_int(w, "cellB", portal->cell[1]);
    re2d_write_portal_members(w, world, portal);
    re2d_end_object(w);
}

void re2d_write_portal_members(re2d_writer *w, const re2d_world *world, const re2d_portal *portal)
{
    re2d_write_floats(w, "from", portal->from, 2);
    re2d_write_floats(w, "to", portal->to, 2);
    re2d_write_openings(w, world, portal);
    if (portal->closed)
        re2d_write_bool(w, "closed", true);
    for (int32_t i = 0; i < RE2D_COUNT(re2d_portal_switches); i++)
        if (portal->flags & re2d_portal_switches[i].flag)
            re2d_write_bool(w, re2d_portal_switches[i].key, true);
}

void re2d_write_openings(re2d_writer *w, const re2d_world *world, const re2d_portal *portal)
{
    re2d_begin_array(w, "openings");
    for (int32_t i = portal->first_opening; i < portal->first_opening + portal->opening_count;
         i++) {
        re2d_begin_object(w, NULL);
        re2d_write_float(w, "bottom", world->openings.at[i].bottom);
        re2d_write_float(w, "top", world->openings.at[i].top);
        re2d_end_object(w);
    }
    re2d_end_array(w);
}

static void write_baked(re2d_writer *w, const re2d_payload *baked)
{
    const re2d_bytes payload = baked->bytes;
    re2d_begin_object(w, "baked");
    re2d_write_int(w, "version", baked->version);
    re2d_write_checksum(w, "checksum", baked->checksum);
    re2d_write_text(w, "encoding", "le32-hex");
    re2d_write_raw(w, "data", "\"");
    uint8_t *restrict hex = re2d_put_room(&w->out, 2 * payload.size);
    for (size_t i = 0; i < payload.size; i++) {
        const uint8_t high = payload.at[i] >> 4;
        const uint8_t low = payload.at[i] & 15;
        hex[2 * i] = (uint8_t)(high + (high < 10 ? '0' : 'a' - 10));
        hex[2 * i + 1] = (uint8_t)(low + (low < 10 ? '0' : 'a' - 10));
    }
    re2d_put_text(&w->out, "\"");
    re2d_end_object(w);
}

re2d_payload re2d_make_payload(re2d_pool *pool, const re2d_world *world, re2d_target target)
{
    const int32_t version = re2d_wire_version(world, target);
    const re2d_bytes bytes = re2d_wire_encode(pool, world, version);
    return (re2d_payload){bytes, version, re2d_checksum(bytes.at, bytes.size)};
}

bool re2d_verify_payload(const re2d_payload *payload, re2d_diags *diags)
{
    re2d_world loaded;
    int32_t version = 0;
    const re2d_verdict verdict = re2d_wire_decode(payload->bytes, &loaded, &version);
    re2d_world_free(&loaded);
    if (!verdict.rule && !verdict.one_processor_only)
        return true;
    return re2d_report(diags, RE2D_D_RENDERER_BAKE, RE2D_NOWHERE,
                       "the engine would not load the result: %s, at index %d",
                       verdict.rule ? verdict.problem : "a slope rounds differently on ARM64",
                       verdict.index);
}

void re2d_write_bake(re2d_writer *w, const re2d_bake_contents *contents)
{
    const re2d_world *world = contents->world;
    const re2d_map_extras *extras = &contents->map->extras;
    const bool v6 = contents->target == RE2D_TARGET_V6;
    re2d_begin_object(w, NULL);
    re2d_write_walls_and_cells(w, world, world->authored_walls, v6);
    re2d_write_int(w, "version", 1);
    re2d_begin_array(w, "portals");
    RE2D_EACH (portal, world->portals)
        write_portal(w, world, portal, v6);
    re2d_end_array(w);
    if (contents->report->regions.cells.count)
        re2d_write_compiler_block(w, contents->map, contents->report);
    re2d_write_node(w, "compiler", contents->compiler_block);
    re2d_write_node(w, "entities", extras->entities);
    re2d_write_node(w, "lighting", extras->lighting);
    re2d_write_node(w, "lights", extras->lights);
    if (contents->source)
        re2d_write_silenced(w, world, contents->source);
    write_baked(w, &contents->payload);
    if (v6) {
        re2d_write_node(w, "meta", extras->meta);
        re2d_write_node(w, "metadata", extras->metadata);
        re2d_write_node(w, "spawns", extras->spawns);
    }
    re2d_end_object(w);
    re2d_put_text(&w->out, "\n");
}
