/* Writes a world's tables as map source, where everything needs an id of its own. */
#include "formats/world/map_write.h"

#include "base/text.h"
#include "formats/json/document.h"
#include "formats/world/bake_file.h"
#include "world/codes.h"
#include "world/geometry.h"

#include <inttypes.h>
#include <string.h>

#define GENERATOR "re2dbake export "
#define BLANK_SEAL "0000000000000000"
#define BEFORE_SEAL "\"generator\": \"" GENERATOR

typedef struct {
    re2d_pool *pool;
    re2d_table taken;
} namer;

/* The label's own id if that is free and short enough, or else one with a number. */
static const char *unique_id(namer *n, const re2d_label *label, const char *kind, int32_t index)
{
    const char *stem = label->id && strlen(label->id) <= RE2D_MAX_NAME ? label->id : NULL;
    const char *id = label->name ? label->name : stem;
    for (int32_t number = index; !id || re2d_table_put_text(n->pool, &n->taken, id, index) != index;
         number++) {
        id = re2d_format(n->pool, "%s#%d", stem ? stem : kind, number);
        if (strlen(id) > RE2D_MAX_NAME)
            id = re2d_format(n->pool, "%s#%d", kind, number);
    }
    return id;
}

/* Version 1 has no solids, so a solid's tag joins those of its top or underside. The v2
   target cannot carry those. */
static re2d_texts tags_of(re2d_pool *pool, const re2d_plane *plane)
{
    re2d_texts tags = {0};
    RE2D_EACH (tag, plane->tags)
        RE2D_PUSH(pool, tags, *tag);
    if (plane->part_tag)
        RE2D_PUSH(pool, tags, plane->part_tag);
    return tags;
}

static void write_span(re2d_writer *w, re2d_span span, re2d_target target)
{
    if (target == RE2D_TARGET_V6) {
        span.floor.tags = tags_of(w->out.pool, &span.floor);
        span.ceiling.tags = tags_of(w->out.pool, &span.ceiling);
    }
    re2d_begin_object(w, NULL);
    re2d_write_span_members(w, &span, true);
    /* In version 1 only a scene can say that a ceiling is sky. */
    if (span.sky)
        re2d_write_raw(w, "ignore", "[\"LEAK\"]");
    re2d_end_object(w);
}

static const char *const *write_cells(re2d_writer *w, const re2d_world *world, re2d_target target)
{
    namer n = {.pool = w->out.pool};
    const char **ids = RE2D_NEW(n.pool, const char *, world->cells.count);
    re2d_begin_array(w, "cells");
    for (int32_t i = 0; i < world->cells.count; i++) {
        const re2d_cell *cell = &world->cells.at[i];
        ids[i] = unique_id(&n, &cell->label, "cell", i);
        re2d_begin_object(w, NULL);
        re2d_write_text(w, "id", ids[i]);
        re2d_write_floats(
            w, "rect", (const float[]){cell->at[0], cell->at[1], cell->size[0], cell->size[1]}, 4);
        re2d_begin_array(w, "spans");
        for (int32_t k = cell->first_span; k < cell->first_span + cell->span_count; k++)
            write_span(w, world->spans.at[k], target);
        re2d_end_array(w);
        re2d_end_object(w);
    }
    re2d_end_array(w);
    return ids;
}

/* Bands too, so that the file needs none made. */
static void write_walls(re2d_writer *w, const re2d_world *world)
{
    namer n = {.pool = w->out.pool};
    re2d_begin_array(w, "walls");
    for (int32_t i = 0; i < world->walls.count; i++) {
        const re2d_wall *wall = &world->walls.at[i];
        if (wall->opening >= 0)
            continue;
        re2d_begin_object(w, NULL);
        re2d_write_text(w, "id", unique_id(&n, &wall->label, "wall", i));
        re2d_write_wall_members(w, wall);
        if (wall->label.tag)
            re2d_write_text(w, "tag", wall->label.tag);
        re2d_end_object(w);
    }
    re2d_end_array(w);
}

static void write_portals(re2d_writer *w, const re2d_world *world, const char *const *cell_ids)
{
    namer n = {.pool = w->out.pool};
    re2d_begin_array(w, "portals");
    for (int32_t i = 0; i < world->portals.count; i++) {
        const re2d_portal *portal = &world->portals.at[i];
        re2d_begin_object(w, NULL);
        re2d_write_text(w, "id", unique_id(&n, &portal->label, "portal", i));
        re2d_write_text(w, "cellA", cell_ids[portal->cell[0]]);
        re2d_write_text(w, "cellB", cell_ids[portal->cell[1]]);
        re2d_write_portal_members(w, world, portal);
        re2d_end_object(w);
    }
    re2d_end_array(w);
}

/* Those that are brushes would name what the file no longer has. */
static void write_entities(re2d_writer *w, const re2d_map *map, re2d_diags *diags)
{
    const cJSON *entities = map->extras.entities;
    const re2d_entity *entity = map->entities.at;
    if (!entities)
        return;
    re2d_begin_array(w, "entities");
    RE2D_JSON_EACH (item, entities) {
        if (entity->is_brush)
            re2d_report(diags, RE2D_D_ENTITY_LOST, RE2D_AT(map->origin, "entities"),
                        "entity \"%s\" is a brush, so it is left out", entity->id);
        else
            re2d_write_node(w, NULL, item);
        entity++;
    }
    re2d_end_array(w);
}

/* The first portal that lies over or under another, or NULL. */
static const re2d_portal *find_stacked_portal(re2d_pool *pool, const re2d_world *world)
{
    const re2d_box_tree tree = re2d_portal_tree(pool, world);
    re2d_ints nearby = {0};
    RE2D_EACH (portal, world->portals) {
        const re2d_edge edge = re2d_edge_between(portal->from, portal->to);
        re2d_box_tree_find(&tree, re2d_edge_box(edge), pool, &nearby);
        RE2D_EACH (index, nearby) {
            const re2d_portal *other = &world->portals.at[*index];
            re2d_range shared;
            if (other != portal && !portal->automatic &&
                re2d_runs_along(other->from, other->to, edge, &shared) && shared.high > shared.low)
                return portal;
        }
    }
    return NULL;
}

static void note_lost_solid_tags(const re2d_world *world, re2d_diags *diags)
{
    RE2D_EACH (span, world->spans) {
        if (!span->floor.part_tag && !span->ceiling.part_tag)
            continue;
        re2d_report(diags, RE2D_D_ENGINE_COMPILER, RE2D_AT(span->label.origin, NULL),
                    "on the v2 target, version 1 has no tag for a solid's top or underside");
        re2d_hint(diags, "export with --target v6 to keep it");
        return;
    }
}

static void note_lost_door_tags(const re2d_world *world, re2d_diags *diags)
{
    RE2D_EACH (wall, world->walls) {
        const bool is_door = wall->opening >= 0 && wall->label.part;
        if (!is_door || (!wall->label.tag && wall->color == RE2D_WHITE))
            continue;
        const re2d_portal *portal = &world->portals.at[world->openings.at[wall->opening].portal];
        re2d_report(diags, RE2D_D_ENGINE_COMPILER, RE2D_AT(portal->label.origin, NULL),
                    "version 1 has no tag or colour for a shut door, such as this one's");
        re2d_hint(diags, "in a scene of the export, select the door by its id");
        return;
    }
}

static void note_engine_faults(re2d_pool *pool, const re2d_world *world, re2d_diags *diags)
{
    const re2d_portal *stacked = find_stacked_portal(pool, world);
    if (stacked)
        re2d_report(
            diags, RE2D_D_ENGINE_COMPILER, RE2D_AT(stacked->label.origin, NULL),
            "the engine's own compiler walls up portals that lie over one another, as here");
    RE2D_EACH (span, world->spans) {
        if (!re2d_is_sloped(&span->floor) && !re2d_is_sloped(&span->ceiling))
            continue;
        re2d_report(diags, RE2D_D_ENGINE_COMPILER, RE2D_AT(span->label.origin, NULL),
                    "the engine's own compiler drops the slope of a span, such as this one's");
        break;
    }
    RE2D_EACH (portal, world->portals) {
        if (!portal->closed && !portal->flags)
            continue;
        re2d_report(diags, RE2D_D_ENGINE_COMPILER, RE2D_AT(portal->label.origin, NULL),
                    "the engine's own compiler drops \"closed\" and a portal's other switches");
        break;
    }
}

static void write_map(re2d_writer *w, const re2d_world *world, const re2d_map *map,
                      re2d_target target, re2d_diags *diags)
{
    const re2d_map_extras *extras = &map->extras;
    re2d_begin_object(w, NULL);
    re2d_write_int(w, "version", 1);
    re2d_write_text(w, "generator", GENERATOR BLANK_SEAL);
    re2d_write_node(w, "name", re2d_json_get(map->origin, "name"));
    re2d_write_text(w, "target", re2d_target_names[target]);
    re2d_write_bool(w, "bands", false);
    re2d_write_node(w, "regionSize", re2d_json_get(map->origin, "regionSize"));
    const char *const *cell_ids = write_cells(w, world, target);
    write_walls(w, world);
    write_portals(w, world, cell_ids);
    re2d_write_node(w, "lighting", extras->lighting);
    re2d_write_node(w, "lights", extras->lights);
    re2d_write_node(w, "meta", extras->meta);
    re2d_write_node(w, "metadata", extras->metadata);
    re2d_write_node(w, "spawns", extras->spawns);
    write_entities(w, map, diags);
    re2d_write_node(w, "ignore", re2d_json_get(map->origin, "ignore"));
    re2d_end_object(w);
}

/* The checksum of all but the seal, which is at `place`, and carriage returns. */
static const char *seal_of(re2d_pool *pool, const char *text, const char *place)
{
    re2d_buffer rest = {.pool = pool};
    for (const char *at = text; *at; at++)
        if (*at != '\r' && (at < place || at - place >= (ptrdiff_t)strlen(BLANK_SEAL)))
            re2d_put(&rest, at, 1);
    return re2d_format(pool, "%016" PRIx64, re2d_checksum(rest.at, rest.size));
}

re2d_bytes re2d_encode_plain_map(re2d_pool *pool, const re2d_world *world, const re2d_map *map,
                                 re2d_target target, re2d_diags *diags)
{
    re2d_writer w = {.out.pool = pool};
    write_map(&w, world, map, target, diags);
    note_engine_faults(pool, world, diags);
    note_lost_door_tags(world, diags);
    if (target != RE2D_TARGET_V6)
        note_lost_solid_tags(world, diags);
    const re2d_bytes blank = re2d_writer_pretty(&w);
    char *text = re2d_text_n(pool, (const char *)blank.at, blank.size);
    char *place = strstr(text, BEFORE_SEAL) + strlen(BEFORE_SEAL);
    memcpy(place, seal_of(pool, text, place), sizeof BLANK_SEAL - 1);
    return (re2d_bytes){(const uint8_t *)text, blank.size};
}

re2d_export_state re2d_plain_map_state(const char *text)
{
    const char *mark = strstr(text, BEFORE_SEAL);
    if (!mark)
        return RE2D_NO_EXPORT;
    re2d_pool pool = {0};
    const char *place = mark + strlen(BEFORE_SEAL);
    const bool holds = strncmp(place, seal_of(&pool, text, place), strlen(BLANK_SEAL)) == 0;
    re2d_pool_free(&pool);
    return holds ? RE2D_UNTOUCHED_EXPORT : RE2D_EDITED_EXPORT;
}
