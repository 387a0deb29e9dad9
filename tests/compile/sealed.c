/* Seeded random maps of rooms are sound, sealed and what they were written to be. */
#include "formats/world/bake_file.h"
#include "tests/scene/drawing.h"
#include "tests/support/random_map.h"
#include "tests/support/voxels.h"
#include "tests/support/wild_rooms.h"
#include "world/geometry.h"
#include "world/query.h"

SCRATCH_SUITE(sealed);

#define BACKGROUND RE2D_HEX(0x101820)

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

static void expect_no_background(re2d_scene *scene, uint32_t seed)
{
    const re2d_world *world = scene->world;
    dice d = {seed, 1000};
    for (int32_t view = 0; view < 24; view++) {
        const int32_t span = (int32_t)roll(&d, 0, world->spans.count - 0.01);
        const re2d_box box = re2d_span_box(world, span);
        re2d_shot shot = shot_from(0, 0, 0, (float)roll(&d, 0, 360));
        for (int32_t axis = 0; axis < 3; axis++)
            shot.camera.at[axis] =
                re2d_mix(box.low[axis], box.high[axis], (float)roll(&d, 0.1, 0.9));
        shot.camera.pitch_deg = (float)roll(&d, -60, 60);
        shot.camera.near_plane = 0.001F;
        shot.width = 96;
        shot.height = 54;
        if (re2d_span_at(world, shot.camera.at) != span)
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
