/* Sets a frame up: from what is visible to the patches that tiles are drawn from. */
#include "base/sort.h"
#include "base/threads.h"
#include "render/patch.h"

#include <assert.h>
#include <string.h>

const char *const re2d_view_names[] = {
    [RE2D_VIEW_FINAL] = "final",
    [RE2D_VIEW_CELL_ID] = "cell-id",
    [RE2D_VIEW_SPAN_ID] = "span-id",
    [RE2D_VIEW_BSP] = "bsp",
    [RE2D_VIEW_OWNER] = "owner",
    [RE2D_VIEW_DEPTH] = "depth",
    [RE2D_VIEW_LIGHT_LEVEL] = "light-level",
    [RE2D_VIEW_LIGHT_COUNT] = "dynamic-light-count",
    [RE2D_VIEW_NORMAL] = "normal",
    [RE2D_VIEW_EMISSIVE] = "emissive",
    [RE2D_VIEW_SHADOW_MASK] = "shadow-mask",
    [RE2D_VIEW_PORTALS] = "portals",
    [RE2D_VIEW_OVERDRAW] = "overdraw",
    [RE2D_VIEW_PLAN] = "plan",
    [RE2D_VIEW_LIGHTING] = "lighting",
    NULL,
};

bool re2d_is_drawn(const re2d_scene *scene, int32_t surface)
{
    if (surface >= scene->world->walls.count)
        return !scene->styles[surface].sky;
    const re2d_wall *wall = &scene->world->walls.at[surface];
    return re2d_wall_has(wall, RE2D_WALL_DRAWN) &&
           (wall->opening < 0 || !re2d_is_wide_open(&scene->world->openings.at[wall->opening]));
}

static void add_surface(re2d_frame *frame, const re2d_visible *visible)
{
    re2d_vec parts[2][4];
    const int32_t count = re2d_solid_parts(frame->scene->world, visible->surface, parts);
    for (int32_t i = 0; i < count; i++) {
        re2d_patch patch = {.surface = visible->surface, .area = visible->window};
        if (re2d_place_patch(frame, parts[i], &patch))
            RE2D_PUSH(&frame->pool, frame->patches, patch);
    }
}

typedef struct {
    double depth;
    re2d_visible visible;
} blended_surface;

static int compare_blended(const void *left, const void *right)
{
    const blended_surface *a = left;
    const blended_surface *b = right;
    return a->depth != b->depth ? RE2D_ORDER(b->depth, a->depth)
                                : RE2D_ORDER(a->visible.surface, b->visible.surface);
}

static void add_patches(re2d_frame *frame)
{
    const re2d_scene *scene = frame->scene;
    RE2D_LIST(blended_surface) blended = {0};
    RE2D_EACH (visible, frame->visibility.surfaces) {
        if (!re2d_is_drawn(scene, visible->surface))
            continue;
        if (!re2d_is_blended(scene->styles[visible->surface].material)) {
            add_surface(frame, visible);
            continue;
        }
        const re2d_face face = re2d_surface_face(scene->world, visible->surface);
        const re2d_vec middle = re2d_scale(re2d_add(face.corners[0], face.corners[2]), 0.5);
        RE2D_PUSH(&frame->pool, blended,
                  (blended_surface){
                      re2d_dot(re2d_sub(middle, frame->lens.eye), frame->lens.forward), *visible});
    }
    RE2D_SORT(blended, compare_blended);
    RE2D_EACH (surface, blended)
        add_surface(frame, &surface->visible);
    frame->areas = RE2D_NEW(&frame->pool, re2d_area, frame->patches.count);
    for (int32_t i = 0; i < frame->patches.count; i++)
        frame->areas[i] = frame->patches.at[i].area;
}

static bool shows_shadows(const re2d_scene *scene, re2d_view view)
{
    const re2d_lighting *lighting = &scene->world->lighting;
    if (view == RE2D_VIEW_FINAL || view == RE2D_VIEW_PORTALS)
        return lighting->enabled && lighting->dynamic && lighting->shadows;
    return view == RE2D_VIEW_SHADOW_MASK;
}

void re2d_prepare_view(re2d_scene *scene, re2d_view view)
{
    if (shows_shadows(scene, view))
        re2d_scene_prepare(scene);
    else
        re2d_scene_settle(scene);
}

static void light_patches(re2d_frame *frame)
{
    const bool shadows = shows_shadows(frame->scene, frame->shot.view);
    RE2D_FILL(&frame->pool, frame->thread_pools, re2d_thread_count());
#pragma omp parallel if (frame->patches.count > 64)
    {
        re2d_pool *pool = &frame->thread_pools.at[re2d_thread_index()];
        re2d_ints nearby = {0};
#pragma omp for schedule(dynamic, 32)
        for (int32_t i = 0; i < frame->patches.count; i++) {
            re2d_patch *patch = &frame->patches.at[i];
            if (patch->span < 0)
                patch->sections =
                    re2d_find_sections(pool, frame->scene, &patch->face, patch->side, &nearby);
            if (shadows)
                re2d_find_shadows(pool, frame, patch);
        }
    }
}

static void note_lamps(re2d_frame *frame)
{
    const re2d_world *world = frame->scene->world;
    const re2d_lighting *lighting = &world->lighting;
    if ((lighting->enabled && lighting->dynamic && lighting->shadows) ||
        frame->shot.view == RE2D_VIEW_SHADOW_MASK)
        frame->caster_count = re2d_find_casters(world, frame->casters);
    const int32_t slots = re2d_slot_count(world);
    frame->caster_place = RE2D_NEW(&frame->pool, int32_t, slots);
    frame->lamp_colors = re2d_alloc(&frame->pool, (size_t)slots, sizeof *frame->lamp_colors);
    for (int32_t slot = 0; slot < slots; slot++) {
        const re2d_lamp *lamp = re2d_lamp_in(world, slot);
        frame->caster_place[slot] = -1;
        for (int32_t c = 0; c < 3; c++)
            frame->lamp_colors[slot][c] = lamp->color[c] * re2d_lamp_strength(lamp);
    }
    for (int32_t i = 0; i < frame->caster_count; i++)
        frame->caster_place[frame->casters[i]] = i;
}

static void note_cell_nodes(re2d_frame *frame)
{
    const re2d_world *world = frame->scene->world;
    frame->cell_nodes = RE2D_NEW(&frame->pool, int32_t, world->cells.count);
    for (int32_t n = 0; n < world->nodes.count; n++)
        for (int32_t i = 0; i < world->nodes.at[n].count; i++)
            frame->cell_nodes[world->node_cells.at[world->nodes.at[n].first + i]] = n;
}

re2d_frame *re2d_frame_new(const re2d_scene *scene, const re2d_shot *shot)
{
    assert(re2d_scene_is_settled(scene) && shot->view < RE2D_VIEW_PLAN);
    assert(!shows_shadows(scene, shot->view) ||
           re2d_shadows_are_current(scene->shadows, scene->world));
    re2d_pool pool = {0};
    re2d_frame *frame = RE2D_NEW(&pool, re2d_frame, 1);
    frame->pool = pool;
    frame->scene = scene;
    frame->shot = *shot;
    frame->lens = re2d_lens_in(scene->world, &shot->camera, shot->width, shot->height);
    frame->visibility = re2d_find_visible(&frame->pool, scene->world, &frame->lens);
    note_lamps(frame);
    add_patches(frame);
    if (!shot->for_gpu)
        light_patches(frame);
    re2d_place_sprites(frame);
    if (shot->view == RE2D_VIEW_BSP)
        note_cell_nodes(frame);
    return frame;
}

void re2d_frame_free(re2d_frame *frame)
{
    if (!frame)
        return;
    RE2D_EACH (pool, frame->thread_pools)
        re2d_pool_free(pool);
    re2d_pool pool = frame->pool;
    re2d_pool_free(&pool);
}

const re2d_visibility *re2d_frame_visibility(const re2d_frame *frame)
{
    return &frame->visibility;
}

re2d_counters re2d_frame_counters(const re2d_frame *frame)
{
    const re2d_visibility *v = &frame->visibility;
    const re2d_world *world = frame->scene->world;
    re2d_counters counters = {v->cells,          v->spans.count,
                              v->surfaces.count, v->portals_tested,
                              v->portals_passed, .sprites = frame->sprites.count};
    re2d_pool scratch = {0};
    bool *relevant = RE2D_NEW(&scratch, bool, re2d_slot_count(world));
    RE2D_EACH (span, v->spans) {
        int32_t slots[RE2D_SPAN_LAMPS];
        const int32_t count = re2d_selected_lamps(&world->spans.at[*span], slots);
        for (int32_t i = 0; i < count; i++)
            relevant[slots[i]] = world->lighting.enabled && world->lighting.dynamic;
    }
    for (int32_t slot = 0; slot < re2d_slot_count(world); slot++) {
        counters.relevant_lights += relevant[slot];
        counters.shadowed_lights +=
            relevant[slot] && world->lighting.shadows && frame->caster_place[slot] >= 0;
    }
    re2d_pool_free(&scratch);
    return counters;
}
