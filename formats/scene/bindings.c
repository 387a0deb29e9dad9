/* Writes bindings. */
#include "formats/scene/bindings.h"

#include "formats/json/fields.h"

static void write_entry(re2d_writer *w, const char *key, const re2d_scene_entry *entry,
                        const re2d_bindings *bindings)
{
    re2d_begin_object(w, key);
    RE2D_JSON_EACH (member, entry->node) {
        if (re2d_word_index(member->string,
                            RE2D_WORDS("albedo", "normal", "emissive", "texture")) >= 0 &&
            cJSON_IsString(member) && entry->file)
            re2d_write_text(
                w, member->string,
                bindings->relocate(bindings->context, entry->file, member->valuestring));
        else if (re2d_same(member->string, "surface"))
            re2d_write_int(w, member->string, entry->index);
        else if (!entry->moved || re2d_word_index(member->string, RE2D_WORDS("u", "v")) < 0)
            re2d_write_node(w, member->string, member);
    }
    if (entry->moved) {
        re2d_write_float(w, "u", entry->at[0]);
        re2d_write_float(w, "v", entry->at[1]);
    }
    re2d_end_object(w);
}

void re2d_write_bound_surfaces(re2d_writer *w, const re2d_scene *scene)
{
    re2d_begin_array(w, "surfaces");
    for (int32_t i = 0; i < re2d_surface_count(scene->world); i++) {
        const re2d_surface_style *style = &scene->styles[i];
        if (!style->material && !style->sky)
            continue;
        re2d_begin_object(w, NULL);
        re2d_write_int(w, "id", i);
        if (style->material)
            re2d_write_text(w, "material", style->material->name);
        if (style->sky)
            re2d_write_bool(w, "sky", true);
        re2d_end_object(w);
    }
    re2d_end_array(w);
}

/* Those of `keys` that the object has. The engine takes colours only as #rrggbb. */
static void write_members(re2d_writer *w, const cJSON *object, const char *const *keys)
{
    for (; *keys; keys++) {
        re2d_diags ignored = {0};
        if (re2d_same(*keys, "color") && re2d_json_get(object, *keys))
            re2d_write_color(w, *keys, re2d_get_color((re2d_object){object, &ignored}, *keys, 0));
        else
            re2d_write_node(w, *keys, re2d_json_get(object, *keys));
        re2d_diags_free(&ignored);
    }
}

static void write_part(re2d_writer *w, const cJSON *holder, const char *key,
                       const char *const *keys)
{
    if (!re2d_json_get(holder, key))
        return;
    re2d_begin_object(w, key);
    write_members(w, re2d_json_get(holder, key), keys);
    re2d_end_object(w);
}

static void write_lighting(re2d_writer *w, const re2d_lighting *lighting)
{
    re2d_begin_object(w, "lighting");
    re2d_write_bool(w, "enabled", lighting->enabled);
    re2d_write_bool(w, "dynamic", lighting->dynamic);
    re2d_write_bool(w, "shadows", lighting->shadows);
    re2d_write_bool(w, "orientationContrast", lighting->orientation_contrast);
    re2d_write_float(w, "orientationStrength", lighting->orientation_strength);
    re2d_write_float(w, "distanceScale", lighting->distance_scale);
    re2d_end_object(w);
}

static void write_spans(re2d_writer *w, const re2d_scene_edits *edits)
{
    re2d_begin_array(w, "spans");
    RE2D_EACH (entry, edits->spans) {
        re2d_begin_object(w, NULL);
        re2d_write_int(w, "id", entry->index);
        write_members(w, entry->node, RE2D_WORDS("heights"));
        if (!edits->heights_only) {
            write_part(w, entry->node, "lighting", RE2D_WORDS("level", "color"));
            write_part(w, entry->node, "fog", RE2D_WORDS("density", "start", "color"));
        }
        re2d_end_object(w);
    }
    re2d_end_array(w);
}

static void write_portals(re2d_writer *w, const re2d_scene_edits *edits)
{
    re2d_begin_array(w, "portalClosed");
    RE2D_EACH (entry, edits->portals) {
        re2d_begin_object(w, NULL);
        re2d_write_int(w, "id", entry->index);
        re2d_write_bool(w, "closed", !cJSON_IsFalse(re2d_json_get(entry->node, "closed")));
        re2d_end_object(w);
    }
    re2d_end_array(w);
}

static void write_lamps(re2d_writer *w, const re2d_scene_edits *edits)
{
    re2d_begin_array(w, "lights");
    RE2D_EACH (entry, edits->lamps) {
        re2d_begin_object(w, NULL);
        write_members(
            w, entry->node,
            RE2D_WORDS("id", "x", "y", "h", "radius", "intensity", "color", "shadow", "life"));
        write_part(w, entry->node, "flicker", RE2D_WORDS("min", "max", "rate", "seed"));
        re2d_end_object(w);
    }
    re2d_end_array(w);
}

void re2d_write_bound_edits(re2d_writer *w, const re2d_bindings *bindings)
{
    const re2d_scene_edits *edits = &bindings->edits;
    re2d_begin_array(w, "decals");
    RE2D_EACH (entry, bindings->decals)
        write_entry(w, NULL, entry, bindings);
    re2d_end_array(w);
    if (edits->lighting)
        write_lighting(w, &bindings->scene->world->lighting);
    if (edits->spans.count)
        write_spans(w, edits);
    if (edits->portals.count)
        write_portals(w, edits);
    if (edits->lamps.count)
        write_lamps(w, edits);
}

typedef struct {
    const char *id;
    re2d_ints indices;
} group;

typedef struct {
    re2d_pool *pool;
    re2d_table places;
    RE2D_LIST(group) groups;
} index_of_ids;

static void note(index_of_ids *index, const char *id, int32_t value)
{
    if (!id)
        return;
    const int32_t place = re2d_table_put_text(index->pool, &index->places, id, index->groups.count);
    if (place == index->groups.count)
        RE2D_PUSH(index->pool, index->groups, (group){.id = id});
    re2d_ints *indices = &index->groups.at[place].indices;
    if (!indices->count || indices->at[indices->count - 1] != value)
        RE2D_PUSH(index->pool, *indices, value);
}

/* Lists, because one id may stand for several: a cell's storeys, a wall cut into pieces. */
static void write_index(re2d_writer *w, const char *key, index_of_ids *index)
{
    re2d_begin_object(w, key);
    RE2D_EACH (g, index->groups)
        re2d_write_ints(w, g->id, g->indices.at, g->indices.count);
    re2d_end_object(w);
    *index = (index_of_ids){.pool = index->pool};
}

void re2d_write_bound_ids(re2d_writer *w, const re2d_world *world)
{
    index_of_ids index = {.pool = w->out.pool};
    for (int32_t i = 0; i < world->spans.count; i++) {
        note(&index, re2d_span_cell(world, i)->label.id, world->spans.at[i].cell);
        note(&index, world->spans.at[i].label.tag, world->spans.at[i].cell);
    }
    write_index(w, "cells", &index);
    for (int32_t i = 0; i < world->spans.count; i++) {
        note(&index, world->spans.at[i].label.id, i);
        note(&index, world->spans.at[i].label.tag, i);
    }
    write_index(w, "spans", &index);
    for (int32_t i = 0; i < world->walls.count; i++)
        note(&index, world->walls.at[i].opening < 0 ? world->walls.at[i].label.id : NULL, i);
    write_index(w, "walls", &index);
    for (int32_t i = 0; i < world->portals.count; i++)
        note(&index, world->portals.at[i].label.id, i);
    write_index(w, "portals", &index);
    for (int32_t i = 0; i < RE2D_LAMP_SLOTS; i++)
        note(&index, world->lamps[i].state & RE2D_LAMP_STATIC ? world->lamps[i].label.id : NULL, i);
    write_index(w, "lights", &index);
    re2d_write_int(w, "firstFloor", world->walls.count);
}

void re2d_encode_bindings(re2d_writer *w, const re2d_bindings *bindings)
{
    re2d_begin_object(w, NULL);
    re2d_write_int(w, "version", 1);
    re2d_write_checksum(w, "checksum", bindings->checksum);
    re2d_begin_object(w, "materials");
    RE2D_EACH (entry, bindings->materials)
        write_entry(w, entry->node->string, entry, bindings);
    re2d_end_object(w);
    re2d_write_bound_surfaces(w, bindings->scene);
    if (bindings->sky.node)
        write_entry(w, "sky", &bindings->sky, bindings);
    re2d_write_bound_edits(w, bindings);
    re2d_begin_object(w, "ids");
    re2d_write_bound_ids(w, bindings->scene->world);
    re2d_end_object(w);
    re2d_end_object(w);
}
