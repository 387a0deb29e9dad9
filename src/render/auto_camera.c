/* Finds a camera for a scene that names none. */
#include "base/sort.h"
#include "render/camera.h"
#include "world/geometry.h"
#include "world/query.h"

enum {
    ROOMS_TRIED = 24,
    DIRECTIONS = 24,
    FAN = 3,
    EYE_HEIGHT = 48
};

void re2d_stand_in_span(const re2d_world *world, int32_t span, float at[3])
{
    const re2d_cell *cell = re2d_span_cell(world, span);
    const float floor = re2d_plane_at(&world->spans.at[span].floor, cell, at);
    const float headroom = re2d_plane_at(&world->spans.at[span].ceiling, cell, at) - floor;
    at[2] = floor + RE2D_MIN(EYE_HEIGHT, headroom * 0.6F);
}

static bool use_marker(const re2d_world *world, re2d_marker_kind kind, re2d_camera *camera)
{
    RE2D_EACH (marker, world->markers) {
        const re2d_support ground = re2d_find_support(world, marker->at, RE2D_EPSILON, 1);
        if (marker->kind != kind || ground.span < 0)
            continue;
        for (int32_t axis = 0; axis < 3; axis++)
            camera->at[axis] = marker->at[axis];
        camera->yaw_deg = marker->facing_deg;
        if (kind != RE2D_MARKER_CAMERA || marker->at[2] < ground.height + 1)
            re2d_stand_in_span(world, ground.span, camera->at);
        return true;
    }
    return false;
}

/* How far the eye sees. Looking out of the world counts for little. */
static double sight(const re2d_world *world, const float at[3], double yaw_deg, double reach)
{
    const re2d_ray ray = {{at[0], at[1], at[2]},
                          {(float)(at[0] + reach * re2d_cos_deg(yaw_deg)),
                           (float)(at[1] + reach * re2d_sin_deg(yaw_deg)), at[2]},
                          0,
                          1,
                          RE2D_WALL_DRAWN};
    const re2d_hit hit = re2d_trace(world, &ray);
    return hit.surface < 0 ? 1 : hit.fraction * reach;
}

/* The root favours a view that is open all across over one long slit. */
static void try_place(const re2d_world *world, const float at[3], double reach, re2d_camera *camera,
                      double *best)
{
    double seen[DIRECTIONS];
    for (int32_t i = 0; i < DIRECTIONS; i++)
        seen[i] = sqrt(sight(world, at, i * 360.0 / DIRECTIONS, reach));
    for (int32_t i = 0; i < DIRECTIONS; i++) {
        double score = 0;
        for (int32_t k = -FAN; k <= FAN; k++)
            score += seen[(i + k + DIRECTIONS) % DIRECTIONS] * (FAN + 1 - (k < 0 ? -k : k));
        if (score <= *best)
            continue;
        *best = score;
        for (int32_t axis = 0; axis < 3; axis++)
            camera->at[axis] = at[axis];
        camera->yaw_deg = (float)i * 360 / DIRECTIONS;
    }
}

static void find_long_view(const re2d_world *world, double reach, re2d_camera *camera)
{
    re2d_pool pool = {0};
    re2d_ranking rooms = {0};
    for (int32_t i = 0; i < world->spans.count; i++) {
        const re2d_cell *cell = re2d_span_cell(world, i);
        RE2D_PUSH(&pool, rooms, (re2d_ranked){-(double)cell->size[0] * cell->size[1], i});
    }
    re2d_sort_ranking(&rooms);
    double best = 0;
    /* The largest rooms, and then an even pick of the rest. */
    for (int32_t i = 0; i < rooms.count;
         i += i < ROOMS_TRIED / 2 ? 1 : 1 + 2 * rooms.count / ROOMS_TRIED) {
        const re2d_cell *cell = re2d_span_cell(world, rooms.at[i].index);
        for (int32_t corner = 0; corner < 4; corner++) {
            float at[3] = {cell->at[0] + cell->size[0] * (corner & 1 ? 0.83F : 0.17F),
                           cell->at[1] + cell->size[1] * (corner & 2 ? 0.83F : 0.17F)};
            re2d_stand_in_span(world, rooms.at[i].index, at);
            try_place(world, at, reach, camera, &best);
        }
    }
    re2d_pool_free(&pool);
}

re2d_camera re2d_choose_camera(const re2d_world *world, const char **reason)
{
    static const char *const reasons[] = {[RE2D_MARKER_CAMERA] = "camera marker",
                                          [RE2D_MARKER_PLAYER] = "player spawn",
                                          [RE2D_MARKER_OTHER] = "spawn"};
    re2d_camera camera = re2d_camera_default();
    const re2d_box box = re2d_world_box(world);
    const re2d_vec size = re2d_sub(re2d_vec_of(box.high), re2d_vec_of(box.low));
    const float reach = (float)re2d_length(size);
    camera.near_plane = RE2D_MIN(camera.near_plane, reach / 100);
    for (int32_t kind = 0; kind < RE2D_COUNT(reasons); kind++) {
        *reason = reasons[kind];
        if (use_marker(world, (re2d_marker_kind)kind, &camera))
            return camera;
    }
    *reason = world->spans.count ? "long view" : "overview";
    camera.at[0] = box.low[0] - reach / 4;
    camera.at[1] = box.low[1] - reach / 4;
    camera.at[2] = box.high[2] + reach / 4;
    camera.yaw_deg = 45;
    camera.pitch_deg = -25;
    if (world->spans.count == 0)
        return camera;
    camera.pitch_deg = 0;
    find_long_view(world, reach, &camera);
    return camera;
}
