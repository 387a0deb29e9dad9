/* Seeded random maps of rooms are sound, sealed and what they were written to be. */
#include "formats/world/bake_file.h"
#include "lib/level/lit_scene.h"
#include "tests/scene/drawing.h"
#include "tests/support/random_map.h"
#include "tests/support/voxels.h"
#include "tests/support/wild_rooms.h"
#include "world/geometry.h"
#include "world/query.h"

SCRATCH_SUITE(sealed);

#define BACKGROUND RE2D_HEX(0x101820)

enum {
    WIDTH = 96,
    HEIGHT = 54
};

/* More of them with RE2DBAKE_SEEDS=N. */
static uint32_t seeds(uint32_t usual)
{
    const char *text = getenv("RE2DBAKE_SEEDS");
    return text ? (uint32_t)strtoul(text, NULL, 10) : usual;
}

static re2d_scene_file *load_under_current_runtime(const char *map)
{
    save("s.json", re2d_format(&pool, "{\"world\": \"%s\", \"runtime\": \"current\"}", map));
    return load_scene("s.json");
}

/* As one does that has only just cleared a house's front. */
static bool lands_on_a_roof(const re2d_world *world, const re2d_ray *ray)
{
    const int32_t hit = re2d_trace(world, ray).surface;
    return ray->to[2] < ray->from[2] && hit >= 0 &&
           re2d_kind_of(world, hit) == RE2D_SURFACE_CEILING;
}

/* Whether the ray of a pixel leaves by a sky ceiling, or over the wall of a room under the sky. */
static bool reaches_the_sky(const re2d_world *world, const re2d_shot *shot, int32_t pixel)
{
    const re2d_camera *c = &shot->camera;
    const double yaw = c->yaw_deg * M_PI / 180;
    const double pitch = c->pitch_deg * M_PI / 180;
    const double focal = shot->height / 2.0 / tan(c->fov_deg * M_PI / 360);
    const int32_t row = pixel / shot->width;
    const double p = (pixel % shot->width + 0.5 - shot->width / 2.0) / focal;
    const double q = (shot->height / 2.0 - row - 0.5) / focal;
    const double way[] = {cos(pitch) * cos(yaw) - p * sin(yaw) - q * sin(pitch) * cos(yaw),
                          cos(pitch) * sin(yaw) + p * cos(yaw) - q * sin(pitch) * sin(yaw),
                          sin(pitch) + q * cos(pitch)};
    re2d_ray ray = {.last = 1, .wall_flag = RE2D_WALL_DRAWN};
    for (int32_t step = 0, span = -1;; step++) {
        for (int32_t axis = 0; axis < 3; axis++) {
            ray.from[axis] = c->at[axis];
            ray.to[axis] = (float)(c->at[axis] + way[axis] * step);
        }
        const int32_t next = re2d_span_at(world, ray.to);
        if (span >= 0 && next != span && world->spans.at[span].sky && lands_on_a_roof(world, &ray))
            return true;
        if (next >= 0) {
            span = next;
            continue;
        }
        const int32_t hit = re2d_trace(world, &ray).surface;
        const bool in_the_open = world->spans.at[span].sky;
        return hit < 0 ? in_the_open
                       : re2d_kind_of(world, hit) == RE2D_SURFACE_CEILING &&
                             world->spans.at[re2d_surface_span(world, hit)].sky;
    }
}

/* False if the camera fell outside the span that was picked for it. */
static bool roll_shot(dice *d, const re2d_world *world, re2d_shot *shot)
{
    const int32_t span = (int32_t)roll(d, 0, world->spans.count - 0.01);
    const re2d_box box = re2d_span_box(world, span);
    *shot = shot_from(0, 0, 0, (float)roll(d, 0, 360));
    for (int32_t axis = 0; axis < 3; axis++)
        shot->camera.at[axis] = re2d_mix(box.low[axis], box.high[axis], (float)roll(d, 0.1, 0.9));
    shot->camera.pitch_deg = (float)roll(d, -60, 60);
    shot->camera.near_plane = 0.001F;
    shot->width = WIDTH;
    shot->height = HEIGHT;
    return re2d_span_at(world, shot->camera.at) == span;
}

static void expect_no_background(re2d_scene *scene, uint32_t seed)
{
    const re2d_world *world = scene->world;
    dice d = {seed, 1000};
    for (int32_t view = 0; view < 24; view++) {
        re2d_shot shot;
        if (!roll_shot(&d, world, &shot))
            continue;
        const re2d_image picture = picture_of(scene, &shot);
        for (int32_t i = 0; i < shot.width * shot.height; i++)
            if (picture.pixels[i] == BACKGROUND && !reaches_the_sky(world, &shot, i))
                cr_assert_fail(
                    "seed %u: pixel %d of --camera %.9g,%.9g,%.9g,%.9g,%.9g is the background",
                    seed, i, shot.camera.at[0], shot.camera.at[1], shot.camera.at[2],
                    shot.camera.yaw_deg, shot.camera.pitch_deg);
        re2d_release(&pool, picture.pixels);
    }
}

static bool same_floats(const float *a, const float *b, int32_t count)
{
    for (int32_t i = 0; i < count; i++)
        if (a[i] != b[i])
            return false;
    return true;
}

static void expect_export_keeps_geometry(const re2d_world *world, uint32_t seed)
{
    OK("re2dbake export m.re2dmap -o plain.re2dmap");
    cr_assert_eq(number(parse(load_text("plain.re2dmap")), "version"), 1);
    re2d_scene_file *file = load_scene("plain.re2dmap");
    const re2d_world *plain = file->scene.world;
    cr_assert(plain->walls.count == world->walls.count &&
                  plain->spans.count == world->spans.count &&
                  plain->portals.count == world->portals.count,
              "seed %u", seed);
    for (int32_t i = 0; i < re2d_surface_count(world); i++) {
        const re2d_box a = re2d_surface_box(world, i);
        const re2d_box b = re2d_surface_box(plain, i);
        if (!same_floats(a.low, b.low, 3) || !same_floats(a.high, b.high, 3))
            cr_assert_fail("seed %u: %s has moved from (%.9g, %.9g, %.9g) to (%.9g, %.9g, %.9g)",
                           seed, re2d_describe_surface(&pool, world, i), a.low[0], a.low[1],
                           a.low[2], b.low[0], b.low[1], b.low[2]);
    }
    re2d_scene_file_free(file);
}

static void expect_sound(const char *map, uint32_t seed)
{
    save("m.re2dmap", map);
    cr_assert_eq(sh("re2dbake check m.re2dmap --strict && re2dbake bake m.re2dmap --strict -o "
                    "%u.re2dworld",
                    seed),
                 0, "seed %u: %s\n%s", seed, err, map);
    re2d_scene_file *file = load_under_current_runtime("m.re2dmap");
    expect_no_background(&file->scene, seed);
    expect_export_keeps_geometry(file->scene.world, seed);
    re2d_scene_file_free(file);
}

/* By a copy of the loader's rules that shares no code with ours, where the reference data is. */
static void expect_bakes_to_load(void)
{
    OK("test ! -f $CORPUS/tools/check_baked.py || python3 $CORPUS/tools/check_baked.py "
       "*.re2dworld");
}

Test(sealed, storeys_on_a_grid_agree_with_the_voxel_model)
{
    voxel_map *model = RE2D_NEW(&pool, voxel_map, 1);
    for (uint32_t seed = 0; seed < seeds(24); seed++) {
        expect_sound(random_rooms(&pool, seed, seed % 4 > 1, model), seed);
        re2d_scene_file *file = load_scene("m.re2dmap");
        expect_like_voxels(file->scene.world, model, seed);
        re2d_scene_file_free(file);
    }
    expect_bakes_to_load();
}

Test(sealed, odd_sizes_slopes_skies_and_stairwells_are_sealed_too)
{
    for (uint32_t seed = 0; seed < seeds(40); seed++)
        expect_sound(wild_rooms(&pool, seed), seed);
    expect_bakes_to_load();
}

Test(sealed, they_take_baked_light_on_both_targets)
{
    voxel_map *model = RE2D_NEW(&pool, voxel_map, 1);
    save("lit.json",
         quoted("{'world': 'm.re2dmap', 'bakedLight': {'quality': 'draft', 'texel': 32}}"));
    for (uint32_t seed = 0; seed < 2; seed++) {
        save("m.re2dmap", random_rooms(&pool, seed, seed == 1, model));
        OK("re2dbake bake lit.json --strict && cp lit.level/level.re2dworld %u.re2dworld", seed);
        re2d_scene_file *file = load_under_current_runtime("lit.level/level.re2dworld");
        expect_like_voxels(file->scene.world, model, seed);
        re2d_scene_file_free(file);
    }
    expect_bakes_to_load();
}

static void find_owners(re2d_scene *scene, const re2d_shot *shot, re2d_sample *samples)
{
    uint32_t pixels[WIDTH * HEIGHT];
    re2d_prepare_view(scene, shot->view);
    re2d_frame *frame = re2d_frame_new(scene, shot);
    re2d_frame_draw(frame, (re2d_area){0, 0, WIDTH, HEIGHT}, pixels, samples);
    re2d_frame_free(frame);
}

/* A skin stands a hair off its wall, so it may take or leave a pixel at an edge. */
static bool is_at_an_edge(const re2d_sample *samples, int32_t pixel)
{
    const int32_t x = pixel % WIDTH;
    const int32_t y = pixel / WIDTH;
    bool differs = x == 0 || y == 0 || x == WIDTH - 1 || y == HEIGHT - 1;
    for (int32_t i = 0; i < 9 && !differs; i++)
        differs =
            samples[pixel + (i / 3 - 1) * WIDTH + i % 3 - 1].surface != samples[pixel].surface;
    return differs;
}

static void expect_same_faces(re2d_lit_scene *lit, const re2d_shot *shot, uint32_t seed)
{
    static re2d_sample plain[WIDTH * HEIGHT];
    static re2d_sample baked[WIDTH * HEIGHT];
    const re2d_world *world = lit->file->scene.world;
    const re2d_camera *c = &shot->camera;
    find_owners(&lit->file->scene, shot, plain);
    find_owners(lit->shown, shot, baked);
    for (int32_t i = 0; i < WIDTH * HEIGHT; i++) {
        const int32_t shown = re2d_source_surface(&lit->level, baked[i].surface);
        if (shown != plain[i].surface && !is_at_an_edge(plain, i))
            cr_assert_fail("seed %u: pixel %d of --camera %.9g,%.9g,%.9g,%.9g,%.9g shows %s for %s",
                           seed, i, c->at[0], c->at[1], c->at[2], c->yaw_deg, c->pitch_deg,
                           shown < 0 ? "nothing" : re2d_describe_surface(&pool, world, shown),
                           plain[i].surface < 0
                               ? "nothing"
                               : re2d_describe_surface(&pool, world, plain[i].surface));
    }
}

static void expect_light_keeps_faces(const char *map, uint32_t seed)
{
    save("m.re2dmap", map);
    save("lit.json", quoted("{'world': 'm.re2dmap', 'sky': {'color': '#8ad'}, 'bakedLight': "
                            "{'quality': 'draft', 'texel': 64, 'ambient': 1}}"));
    re2d_lit_scene *lit = RE2D_NEW(&pool, re2d_lit_scene, 1);
    lit->file = load_scene("lit.json");
    cr_assert(re2d_shown_scene(lit));
    dice d = {seed, 2000};
    for (int32_t view = 0; view < 96; view++) {
        re2d_shot shot;
        if (roll_shot(&d, lit->file->scene.world, &shot))
            expect_same_faces(lit, &shot, seed);
    }
    re2d_scene_file *file = lit->file;
    re2d_lit_scene_free(lit);
    re2d_scene_file_free(file);
    cr_assert_eq(sh("re2dbake bake lit.json && re2dbake check lit.level --strict"), 0,
                 "seed %u: %s", seed, err);
}

/* Houses of one or two storeys, wall to wall, on a yard that sees their sides over its low wall. */
static const char *random_street(uint32_t seed)
{
    dice d = {seed, 0};
    re2d_buffer rooms = {.pool = &pool};
    re2d_buffer doors = {.pool = &pool};
    int32_t x = 0;
    for (int32_t house = 0; house < 4; house++) {
        const int32_t width = 32 * (int32_t)roll(&d, 3, 8);
        const int32_t storeys = (int32_t)roll(&d, 1, 3);
        for (int32_t storey = 0, bottom = 0; storey < storeys; storey++) {
            const int32_t depth = 80 * (int32_t)roll(&d, 2, 4);
            const int32_t top = bottom + 16 * (int32_t)roll(&d, 6, 9);
            const char *id = re2d_format(&pool, "h%d%d", house, storey);
            re2d_put_format(&rooms,
                            "{'id': '%s', 'rect': [%d, %d, %d, %d], 'bottom': %d, 'top': %d, "
                            "'wallTag': 't%d'},\n",
                            id, x, -depth, width, depth, bottom, top, (int32_t)roll(&d, 0, 3));
            re2d_put_format(&doors,
                            "%s{'id': '%s-out', 'between': ['%s', 'yard'], 'width': 48, "
                            "'height': 72}\n",
                            house || storey ? "," : "", id, id);
            bottom = top + 16 * (int32_t)roll(&d, 0, 2);
        }
        if (house > 0 && roll(&d, 0, 1) < 0.6)
            re2d_put_format(
                &doors, ",{'id': 'd%d', 'between': ['h%d0', 'h%d0'], 'width': 48, 'height': 72}",
                house, house - 1, house);
        x += width;
    }
    return quoted(re2d_format(&pool,
                              "{'version': 2, 'target': 'v%d', 'rooms': [%s{'id': 'yard', 'rect': "
                              "[-96, 0, %d, 320], 'bottom': 0, 'top': 400, 'sky': true, 'wallTop': "
                              "64, 'wallTag': 't0'}], 'doors': [%s]}",
                              seed % 2 ? 2 : 6, re2d_buffer_text(&rooms), x + 192,
                              re2d_buffer_text(&doors)));
}

Test(sealed, streets_are_sealed_and_baked_light_leaves_each_room_its_own_faces)
{
    for (uint32_t seed = 0; seed < seeds(8); seed++) {
        expect_sound(random_street(seed), seed);
        expect_light_keeps_faces(random_street(seed), seed);
    }
    expect_bakes_to_load();
}

Test(sealed, baked_light_leaves_odd_rooms_their_own_faces_too)
{
    for (uint32_t seed = 0; seed < seeds(4); seed++)
        expect_light_keeps_faces(wild_rooms(&pool, seed), seed);
}

/* The yard sees the back of the tap's east wall, over the kitchen's skin. A plain map has the same
   walls, but does not say which are skins. */
Test(sealed, a_skin_for_light_keeps_clear_of_a_rooms_skin)
{
    expect_light_keeps_faces(
        quoted("{'version': 2, 'rooms': ["
               "{'id': 'tap', 'rect': [0, 0, 480, 320], 'bottom': 0, 'top': 128, 'wallTag': 't'},"
               "{'id': 'kitchen', 'rect': [480, 80, 160, 240], 'bottom': 0, 'top': 112},"
               "{'id': 'yard', 'rect': [-80, 320, 800, 360], 'bottom': 0, 'top': 400, "
               "'sky': true, 'wallTop': 80}], 'doors': ["
               "{'id': 'd', 'between': ['tap', 'kitchen'], 'at': [480, 220], 'width': 56},"
               "{'id': 'f', 'between': ['tap', 'yard'], 'width': 64, 'height': 96}]}"),
        0);
    OK("re2dbake export m.re2dmap -o plain.re2dmap");
    expect_light_keeps_faces(load_text("plain.re2dmap"), 1);
}
