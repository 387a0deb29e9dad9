/* Edits of a scene's geometry, lighting and lamps, and what each of them voids. */
#include "scene/edit.h"

#include "scene/runtime.h"
#include "world/geometry.h"
#include "world/query.h"

#include <assert.h>

/* With a margin for rounding, since voiding too much only costs time. */
static bool comes_within(const re2d_box *box, const float at[3], float radius)
{
    return re2d_box_distance_squared(box, at) <= radius * radius * 1.001F + RE2D_EPSILON;
}

static void void_reach(re2d_scene *scene, const re2d_box *changed)
{
    for (int32_t slot = 0; slot < re2d_slot_count(scene->world); slot++) {
        re2d_lamp *lamp = re2d_lamp_to_edit(scene->world, slot);
        if (!re2d_lamp_is_on(lamp) || !comes_within(changed, lamp->at, lamp->radius))
            continue;
        lamp->stale = true;
        scene->backlog.lamps = true;
    }
}

static void void_shadows(re2d_scene *scene, const re2d_box *changed, bool only_a_door)
{
    for (int32_t i = 0; i < RE2D_COUNT(scene->shadows->lamps); i++) {
        const re2d_shadow_table *table = &scene->shadows->lamps[i];
        if (table->present && (table->doors_fixed || !only_a_door) &&
            comes_within(changed, table->at, table->radius))
            re2d_shadows_drop(scene->shadows, i);
    }
}

/* No surface's box changes, so the index holds. */
const char *re2d_scene_close_portal(re2d_scene *scene, int32_t portal, bool closed)
{
    re2d_world *world = scene->world;
    if (portal < 0 || portal >= world->portals.count)
        return "there is no such portal";
    if (world->portals.at[portal].closed == closed)
        return NULL;
    re2d_set_portal_closed(world, portal, closed);
    const re2d_portal *door = &world->portals.at[portal];
    for (int32_t i = 0; i < door->opening_count; i++) {
        const re2d_opening *opening = &world->openings.at[door->first_opening + i];
        const re2d_box box = re2d_box_between(door->from[0], door->from[1], opening->bottom,
                                              door->to[0], door->to[1], opening->top);
        void_reach(scene, &box);
        void_shadows(scene, &box, true);
    }
    re2d_scene_touch(scene);
    return NULL;
}

const char *re2d_scene_set_heights(re2d_scene *scene, int32_t span, float bottom, float top)
{
    if (span < 0 || span >= scene->world->spans.count)
        return "there is no such span";
    re2d_box swept = re2d_span_box(scene->world, span);
    const char *refusal = re2d_set_heights(scene->world, span, bottom, top);
    if (refusal)
        return refusal;
    const re2d_box after = re2d_span_box(scene->world, span);
    re2d_box_join(&swept, &after);
    swept = re2d_box_grown(swept, RE2D_EPSILON);
    void_reach(scene, &swept);
    void_shadows(scene, &swept, false);
    scene->backlog.index = true;
    re2d_scene_touch(scene);
    return NULL;
}

void re2d_scene_set_lighting(re2d_scene *scene, const re2d_lighting *lighting)
{
    const bool authored = scene->world->lighting.authored;
    scene->world->lighting = *lighting;
    scene->world->lighting.authored = authored;
    re2d_scene_touch(scene);
}

re2d_ambient re2d_ambient_unchanged(void)
{
    return (re2d_ambient){.level = -1,
                          .color = {-1, -1, -1},
                          .fog_density = -1,
                          .fog_start = -1,
                          .fog_color = {-1, -1, -1}};
}

static void take_if_given(float *value, float change)
{
    if (change >= 0)
        *value = change;
}

const char *re2d_scene_change_ambient(re2d_scene *scene, int32_t span, const re2d_ambient *change)
{
    if (span < 0 || span >= scene->world->spans.count)
        return "there is no such span";
    re2d_ambient *ambient = &scene->world->spans.at[span].ambient;
    take_if_given(&ambient->level, change->level);
    take_if_given(&ambient->fog_density, change->fog_density);
    take_if_given(&ambient->fog_start, change->fog_start);
    for (int32_t c = 0; c < 3; c++) {
        take_if_given(&ambient->color[c], change->color[c]);
        take_if_given(&ambient->fog_color[c], change->fog_color[c]);
    }
    re2d_scene_touch(scene);
    return NULL;
}

re2d_lamp re2d_lamp_default(void)
{
    return (re2d_lamp){.state = RE2D_LAMP_ACTIVE,
                       .generation = 1,
                       .radius = 100,
                       .intensity = 1,
                       .color = {1, 1, 1}};
}

const re2d_lamp *re2d_scene_lamp(const re2d_scene *scene, int32_t slot)
{
    if (slot < 0 || slot >= re2d_slot_count(scene->world))
        return NULL;
    const re2d_lamp *lamp = re2d_lamp_in(scene->world, slot);
    return re2d_lamp_is_on(lamp) ? lamp : NULL;
}

/* The slot keeps its list of spans, which says whose bits to clear and is then used again. A
   shadow table knows the place and radius that it was made for, so it needs no voiding. */
static void store_lamp(re2d_scene *scene, int32_t slot, re2d_lamp lamp)
{
    lamp.spans = re2d_lamp_in(scene->world, slot)->spans;
    lamp.stale = true;
    *re2d_lamp_to_edit(scene->world, slot) = lamp;
    scene->backlog.lamps = true;
    re2d_scene_touch(scene);
}

int32_t re2d_scene_add_lamp(re2d_scene *scene, const re2d_lamp *lamp)
{
    assert(re2d_lamp_is_on(lamp) && lamp->radius > 0);
    re2d_world *world = scene->world;
    while (re2d_scene_lamp(scene, scene->taken_slots))
        scene->taken_slots++;
    const int32_t slot = scene->taken_slots;
    if (slot == re2d_limits_of(world->runtime).lamps)
        return -1;
    if (slot == re2d_slot_count(world))
        RE2D_PUSH(&world->pool, world->more_lamps, (re2d_lamp){0});
    store_lamp(scene, slot, *lamp);
    return slot;
}

const char *re2d_scene_change_lamp(re2d_scene *scene, int32_t slot, const re2d_lamp *lamp)
{
    assert(lamp->radius > 0);
    const re2d_lamp *old = re2d_scene_lamp(scene, slot);
    if (!old)
        return "there is no such lamp";
    re2d_lamp changed = *lamp;
    changed.state = old->state;
    changed.generation = old->generation;
    changed.age = old->age;
    changed.label = old->label;
    store_lamp(scene, slot, changed);
    return NULL;
}

const char *re2d_scene_move_lamp(re2d_scene *scene, int32_t slot, const float at[3])
{
    if (!re2d_scene_lamp(scene, slot))
        return "there is no such lamp";
    re2d_lamp moved = *re2d_scene_lamp(scene, slot);
    for (int32_t axis = 0; axis < 3; axis++)
        moved.at[axis] = at[axis];
    store_lamp(scene, slot, moved);
    return NULL;
}

const char *re2d_scene_remove_lamp(re2d_scene *scene, int32_t slot)
{
    if (!re2d_scene_lamp(scene, slot))
        return "there is no such lamp";
    re2d_lamp removed = *re2d_scene_lamp(scene, slot);
    removed.state = 0;
    store_lamp(scene, slot, removed);
    scene->taken_slots = RE2D_MIN(scene->taken_slots, slot);
    if (slot < RE2D_LAMP_SLOTS)
        re2d_shadows_drop(scene->shadows, slot);
    return NULL;
}

/* Returns whether that was the last of it. */
static bool use_up(float *life, float seconds)
{
    if (*life <= 0)
        return false;
    if (*life <= seconds)
        return true;
    *life -= seconds;
    return false;
}

void re2d_scene_age(re2d_scene *scene, float seconds)
{
    assert(seconds >= 0);
    for (int32_t slot = 0; slot < re2d_slot_count(scene->world); slot++) {
        re2d_lamp *lamp = re2d_lamp_to_edit(scene->world, slot);
        if (!re2d_lamp_is_on(lamp))
            continue;
        lamp->age = fmodf(lamp->age + seconds, 1e6F);
        if (use_up(&lamp->life, seconds))
            re2d_scene_remove_lamp(scene, slot);
    }
    int32_t kept = 0;
    RE2D_EACH (decal, scene->decals)
        if (!use_up(&decal->life, seconds))
            scene->decals.at[kept++] = *decal;
    scene->decals.count = kept;
    re2d_scene_touch(scene);
}
