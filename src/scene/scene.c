/* Making a scene, and working out what its edits have left to do. */
#include "scene/scene.h"

#include "light/lamps.h"
#include "light/ranking.h"
#include "world/geometry.h"
#include "world/query.h"

#include <stdatomic.h>

const char *const re2d_blend_names[] = {"opaque", "masked", "translucent", "additive", NULL};

void re2d_scene_touch(re2d_scene *scene)
{
    static _Atomic uint64_t latest;
    scene->revision = atomic_fetch_add_explicit(&latest, 1, memory_order_relaxed) + 1;
}

re2d_scene re2d_scene_of(re2d_pool *pool, re2d_world *world, re2d_shadows *shadows)
{
    re2d_scene scene = {.pool = pool,
                        .world = world,
                        .shadows = shadows,
                        .styles = RE2D_NEW(pool, re2d_surface_style, re2d_surface_count(world)),
                        .sky.color = RE2D_HEX(0x101820),
                        .cell_tree = re2d_cell_tree(pool, world),
                        .backlog = {.index = true, .lamps = world->caster_ranking.present}};
    for (int32_t span = 0; span < world->spans.count; span++)
        scene.styles[re2d_floor_surface(world, span) + 1].sky = world->spans.at[span].sky;
    re2d_scene_touch(&scene);
    return scene;
}

/* A bake's lists of spans are trusted until now, and may have been shorter than the flood's. */
static void update_reach(re2d_scene *scene, int32_t slot)
{
    const re2d_ints *spans = &re2d_lamp_in(scene->world, slot)->spans;
    const int32_t before = spans->count;
    re2d_update_lamp(scene->world, slot);
    if (slot < RE2D_LAMP_SLOTS && scene->shadows->lamps[slot].doors_fixed && spans->count != before)
        re2d_shadows_drop(scene->shadows, slot);
}

/* At any change to a lamp, the current runtime ranks all the casters, and the lamps of the spans
   that this one reached or now reaches. */
static void update_lamps(re2d_scene *scene)
{
    re2d_world *world = scene->world;
    const bool ranks = world->runtime == RE2D_RUNTIME_CURRENT;
    for (int32_t slot = 0; slot < re2d_slot_count(world); slot++) {
        if (!re2d_lamp_in(world, slot)->stale)
            continue;
        if (ranks)
            re2d_turn_to_ranks(world, slot);
        update_reach(scene, slot);
        if (ranks)
            re2d_turn_to_ranks(world, slot);
    }
    if (ranks)
        re2d_rank_lamps(world);
}

void re2d_scene_settle(re2d_scene *scene)
{
    if (scene->backlog.index)
        re2d_world_index(scene->world);
    if (scene->backlog.lamps)
        update_lamps(scene);
    scene->backlog = (re2d_scene_backlog){0};
}

bool re2d_scene_is_settled(const re2d_scene *scene)
{
    return !scene->backlog.index && !scene->backlog.lamps;
}

void re2d_scene_prepare(re2d_scene *scene)
{
    re2d_scene_settle(scene);
    re2d_shadows_update(scene->shadows, scene->world);
}

int32_t re2d_sprite_span(const re2d_world *world, const re2d_sprite *sprite)
{
    const float lift = sprite->depth.pixels ? 0 : sprite->size[1] / 2;
    return re2d_span_at(world, (const float[]){sprite->at[0], sprite->at[1], sprite->at[2] + lift});
}

re2d_material re2d_material_default(void)
{
    return (re2d_material){.emissive_strength = 1,
                           .scale = {1.0F / 64, 1.0F / 64},
                           .opacity = 1,
                           .blend = RE2D_BLEND_MASKED};
}

uint8_t re2d_srgb_byte(double linear)
{
    const double capped = RE2D_CLAMP(linear, 0.0, 1.0);
    return re2d_byte(
        255 * (capped <= 0.0031308 ? capped * 12.92 : 1.055 * re2d_pow(capped, 1 / 2.4) - 0.055));
}

double re2d_srgb_linear(uint32_t byte)
{
    const double value = byte / 255.0;
    return value <= 0.04045 ? value / 12.92 : re2d_pow((value + 0.055) / 1.055, 2.4);
}

void re2d_expose(const re2d_image *image, float stops)
{
    uint8_t table[256];
    for (uint32_t i = 0; i < 256; i++)
        table[i] = re2d_srgb_byte(re2d_srgb_linear(i) * re2d_pow(2, stops));
    for (uint32_t *pixel = image->pixels; pixel < re2d_pixel(image, 0, image->height); pixel++)
        *pixel = RE2D_RGB(table[re2d_channel(*pixel, 0)], table[re2d_channel(*pixel, 1)],
                          table[re2d_channel(*pixel, 2)]);
}
