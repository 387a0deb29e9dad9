/* The walk against two plain models: voxels, and a fine grid of the engine's own answers. */
#include "check/walk.h"
#include "tests/support/random_map.h"
#include "tests/support/support.h"
#include "tests/support/voxels.h"
#include "world/query.h"

SCRATCH_SUITE(walks);

Test(walks, random_storeys_of_cells_agree_with_the_voxel_model)
{
    voxel_map *model = RE2D_NEW(&pool, voxel_map, 1);
    int32_t whole = 0;
    int32_t missed = 0;
    for (uint32_t seed = 0; seed < 30; seed++) {
        random_rooms(&pool, seed, false, model);
        save("m.re2dmap", voxels_as_cells(&pool, model));
        re2d_scene_file *scene = load_scene("m.re2dmap");
        const int32_t count = expect_like_voxels(scene->scene.world, model, seed);
        whole += count < 20;
        missed += count >= 20;
        re2d_scene_file_free(scene);
    }
    cr_assert(whole >= 3 && missed >= 3, "%d, %d", whole, missed);
}

#define PITCH 3.0F

enum {
    MOST_SIDE = 200,
    STOREYS = 2
};

typedef struct {
    const re2d_world *world;
    re2d_player player;
    float corner[2];
    bool seen[MOST_SIDE][MOST_SIDE][STOREYS];
} grid;

typedef struct {
    int32_t x, y;
    re2d_support on;
} stand;

static bool is_blocked(const grid *g, const float at[2], float feet)
{
    return re2d_blocked(g->world, at, g->player.radius, feet + g->player.step,
                        feet + g->player.height);
}

/* Steps up and down only, and no drops. */
static bool try_stand(grid *g, int32_t x, int32_t y, float feet, stand *next)
{
    const float at[] = {g->corner[0] + (float)x * PITCH, g->corner[1] + (float)y * PITCH, feet};
    *next = (stand){x, y, re2d_find_support(g->world, at, g->player.height, g->player.step)};
    if (next->on.span < 0 || next->on.height < feet - g->player.step)
        return false;
    bool *seen =
        &g->seen[x][y][next->on.span - re2d_span_cell(g->world, next->on.span)->first_span];
    if (*seen || is_blocked(g, at, feet) || is_blocked(g, at, next->on.height))
        return false;
    *seen = true;
    return true;
}

/* Returns how many points a body wider and with a lower step gets to, all of which the walk must.
 */
static int32_t expect_walk_covers_grid(const re2d_floor *floor, grid *g, uint32_t seed)
{
    RE2D_LIST(stand) queue = {0};
    stand next;
    for (int32_t i = 25; queue.count == 0 && i < 50; i++)
        if (try_stand(g, i, i, 0, &next))
            RE2D_PUSH(&pool, queue, next);
    re2d_walk walk = re2d_find_moves(&pool, floor);
    for (int32_t i = 0; i < queue.count; i++) {
        const stand s = queue.at[i];
        const float at[] = {g->corner[0] + (float)s.x * PITCH, g->corner[1] + (float)s.y * PITCH};
        const int32_t piece = re2d_piece_at(floor, s.on.span, at);
        if (i == 0)
            re2d_walk_from(&pool, &walk, piece);
        if (piece < 0 || walk.reach[piece] != RE2D_REACHED)
            cr_assert_fail("seed %u: (%g, %g, %g) was not reached", seed, at[0], at[1],
                           s.on.height);
        for (int32_t side = 0; side < 4; side++)
            if (try_stand(g, s.x + (side == 0) - (side == 1), s.y + (side == 2) - (side == 3),
                          s.on.height, &next))
                RE2D_PUSH(&pool, queue, next);
    }
    return queue.count;
}

/* By the engine's own answers, a body fits at the middle and just inside each corner of a piece. */
static void expect_pieces_free(const re2d_floor *floor, const grid *g, uint32_t seed)
{
    for (int32_t piece = 0; piece < floor->pieces.count; piece++) {
        const re2d_polygon outline = re2d_piece_outline(floor, piece);
        double middle[2];
        re2d_polygon_middle(&outline, &middle[0], &middle[1]);
        for (int32_t i = 0; i < outline.count && re2d_polygon_area(&outline) > 1; i++) {
            const float at[] = {re2d_mix((float)outline.x[i], (float)middle[0], 0.1F),
                                re2d_mix((float)outline.y[i], (float)middle[1], 0.1F)};
            const float feet =
                re2d_floor_height(g->world, floor->pieces.at[piece].span, at[0], at[1]);
            if (is_blocked(g, at, feet))
                cr_assert_fail("seed %u: (%g, %g, %g) is blocked", seed, at[0], at[1], feet);
        }
    }
}

Test(walks, random_slopes_and_slanted_walls_agree_with_the_engines_answers)
{
    int32_t points = 0;
    for (uint32_t seed = 0; seed < 12; seed++) {
        save("m.re2dmap", random_map(&pool, seed));
        re2d_scene_file *scene = load_scene("m.re2dmap");
        const re2d_player player = {6 + (float)(seed % 4) * 3, 56, 12, NULL};
        const re2d_floor *floor = re2d_find_floor(&pool, scene->scene.world, player);
        const re2d_box box = re2d_world_box(&floor->world);
        grid *g = RE2D_NEW(&pool, grid, 1);
        g->world = &floor->world;
        g->player = player;
        expect_pieces_free(floor, g, seed);
        g->player = (re2d_player){player.radius * 1.03F + 1, 58, 10, NULL};
        g->corner[0] = box.low[0] - 2.1F * PITCH;
        g->corner[1] = box.low[1] - 2.1F * PITCH;
        points += expect_walk_covers_grid(floor, g, seed);
        re2d_scene_file_free(scene);
    }
    cr_assert_gt(points, 40000);
}
