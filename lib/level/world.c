/* Encodes the world of a level. */
#include "lib/level/world.h"

#include "formats/level/lightmap_file.h"
#include "world/query.h"

/* The payload was taken before any edit, but has lost the ids that only the source knows. */
static void restore_unedited(re2d_world *world, const re2d_scene_file *file)
{
    const re2d_world *edited = file->scene.world;
    int32_t version = 0;
    re2d_wire_decode(file->world.payload, world, &version);
    for (int32_t i = 0; i < world->cells.count; i++)
        world->cells.at[i].label = edited->cells.at[i].label;
    for (int32_t i = 0; i < world->walls.count; i++)
        world->walls.at[i].label = edited->walls.at[i].label;
    for (int32_t i = 0; i < world->portals.count; i++)
        world->portals.at[i].label = edited->portals.at[i].label;
    for (int32_t i = 0; i < world->spans.count; i++) {
        world->spans.at[i].label = edited->spans.at[i].label;
        world->spans.at[i].has_lighting = edited->spans.at[i].has_lighting;
    }
    for (int32_t slot = 0; slot < RE2D_LAMP_SLOTS; slot++)
        if (re2d_lamp_is_on(&world->lamps[slot]))
            world->lamps[slot].label = edited->lamps[slot].label;
}

static re2d_bytes encode_text(re2d_pool *pool, const re2d_lit_scene *lit, const re2d_world *world,
                              re2d_payload payload)
{
    const re2d_world_file *source = &lit->file->world;
    re2d_map map = source->map;
    re2d_writer w = {.out.pool = pool};
    if (source->baked && !lit->file->has_baked_light && !source->json.leniency)
        return (re2d_bytes){(const uint8_t *)source->json.text, source->json.size};
    if (source->baked) {
        map.extras.entities = re2d_json_get(source->json.root, "entities");
        map.extras.meta = re2d_json_get(source->json.root, "meta");
        map.extras.metadata = re2d_json_get(source->json.root, "metadata");
        map.extras.spawns = re2d_json_get(source->json.root, "spawns");
    }
    /* The engine reads neither, and after baking light they would no longer be true. */
    if (lit->file->has_baked_light)
        map.extras.lighting = map.extras.lights = NULL;
    re2d_write_bake(&w, &(re2d_bake_contents){.world = world,
                                              .target = source->target,
                                              .payload = payload,
                                              .map = &map,
                                              .report = &source->report,
                                              .source = &lit->file->world.json,
                                              .compiler_block =
                                                  source->baked
                                                      ? re2d_json_get(source->json.root, "compiler")
                                                      : NULL});
    return re2d_buffer_bytes(&w.out);
}

static re2d_bytes encode_tables(re2d_pool *pool, const re2d_lit_scene *lit, re2d_world *world,
                                uint64_t checksum)
{
    re2d_shadows shadows = {0};
    re2d_world_index(world);
    re2d_shadows_update(&shadows, world);
    const re2d_bytes tables = re2d_light_encode(pool, world, checksum, &shadows);
    re2d_shadows_free(&shadows);
    return lit->has_map ? re2d_add_lightmap(pool, tables, &lit->map) : tables;
}

bool re2d_encode_level_world(re2d_pool *pool, const re2d_lit_scene *lit,
                             re2d_level_world_files *files)
{
    const re2d_world_file *source = &lit->file->world;
    re2d_world unedited;
    re2d_world with_light = {0};
    re2d_world *world = &unedited;
    if (!re2d_world_verify(source))
        return false;
    restore_unedited(&unedited, lit->file);
    files->payload = (re2d_payload){source->payload, source->wire_version, source->checksum};
    if (lit->file->has_baked_light) {
        world = &with_light;
        re2d_level_world(world, &lit->level, &unedited, &lit->settings);
        files->payload = re2d_make_payload(pool, world, source->target);
    }
    /* A bake that loads on one processor only was reported when it was read. */
    const bool ok = source->baked || re2d_verify_payload(&files->payload, lit->file->diags);
    if (ok) {
        files->text = encode_text(pool, lit, world, files->payload);
        files->tables = encode_tables(pool, lit, world, files->payload.checksum);
    }
    re2d_world_free(&with_light);
    re2d_world_free(&unedited);
    return ok;
}
