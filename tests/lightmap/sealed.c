/* No light leaks, and how a floor is cut into cells does not show. */
#include "tests/lightmap/baking.h"
#include "tests/support/random_map.h"

BAKING_SUITE(light_seals);

typedef double outline[4][2];

static re2d_light_settings glare(void)
{
    re2d_light_settings settings = by_day();
    settings.sun.intensity = settings.sky = 8;
    settings.sun.size_deg = 10;
    add_lamp(&settings, (re2d_vec){9, 11, 30}, 900)->size = 60;
    add_lamp(&settings, (re2d_vec){240, 251, 50}, 900);
    return settings;
}

static void expect_dark(const re2d_lightmap *map, re2d_vec point, re2d_vec normal)
{
    cr_assert_eq(re2d_luminance(light_at(map, point, normal)), 0, "light at %g, %g, %g", point.x,
                 point.y, point.h);
}

/* Along each wall, a hair inside: the floor, the ceiling, the wall's foot and top, and the air. */
static void expect_sealed(const re2d_scene *scene, const outline room, double top)
{
    const re2d_light_settings settings = glare();
    const re2d_lightmap *map = baked(scene, &settings);
    for (int32_t i = 0; i < 4; i++) {
        const re2d_vec from = {room[i][0], room[i][1], 0};
        const re2d_vec way =
            re2d_sub((re2d_vec){room[(i + 1) % 4][0], room[(i + 1) % 4][1], 0}, from);
        const re2d_vec inward = re2d_unit(re2d_cross(UP, way));
        for (int32_t step = 1; step < 100; step++) {
            const re2d_vec foot = re2d_along(from, way, step / 100.0);
            const re2d_vec inside = re2d_along(foot, inward, 0.05);
            expect_dark(map, inside, UP);
            expect_dark(map, re2d_along(inside, UP, top), re2d_scale(UP, -1));
            expect_dark(map, foot, inward);
            expect_dark(map, re2d_along(foot, UP, top - 0.05), inward);
            float air[3];
            cr_assert(re2d_light_in_air(
                map, scene->world, (const float[]){(float)inside.x, (float)inside.y, 20}, air));
            cr_assert_eq(air[0] + air[1] + air[2], 0);
        }
        const re2d_vec outside = re2d_along(re2d_along(from, way, 0.5), inward, -0.05);
        cr_assert_gt(light_at(map, outside, UP)[0], 0.01, "the outside is dark too");
    }
}

static void expect_sealed_in_a_hall(const outline room)
{
    expect_sealed(scene_of(cell(0, 0, 256, 256, 0, 77), fence(room, 4, 77, "#ffffff"),
                           "'sky': {'color': '#ffffff'}"),
                  room, 77);
}

Test(light_seals, a_room_is_dark_with_its_walls_on_the_grid_or_off_it)
{
    expect_sealed_in_a_hall((const outline){{64, 64}, {192, 64}, {192, 192}, {64, 192}});
    expect_sealed_in_a_hall(
        (const outline){{61.3, 67.9}, {188, 67.9}, {188, 192.01}, {61.3, 192.01}});
}

Test(light_seals, a_room_is_dark_with_diagonal_walls)
{
    expect_sealed_in_a_hall((const outline){{128, 32}, {224, 128}, {128, 224}, {32, 128}});
    dice d = {.seed = 1};
    for (int32_t i = 0; i < 8; i++) {
        double room[4][2];
        for (int32_t corner = 0; corner < 4; corner++) {
            room[corner][0] = round(roll(&d, 400, 900)) / 10 + (corner == 1 || corner == 2) * 120;
            room[corner][1] = round(roll(&d, 400, 900)) / 10 + (corner >= 2) * 120;
        }
        expect_sealed_in_a_hall((const double(*)[2])room);
    }
}

/* The walls go on up into the sun, past a roof that is off the grid. */
Test(light_seals, a_room_is_dark_under_a_slab_of_no_thickness)
{
    const outline room = {{61, 67}, {189, 67}, {189, 195}, {61, 195}};
    const char *cells = re2d_format(&pool, "%s,%s,%s,%s,%s,%s", cell(61, 67, 128, 128, 0, 43),
                                    cell(61, 67, 128, 128, 43, 200), cell(0, 0, 256, 67, 0, 200),
                                    cell(0, 195, 256, 61, 0, 200), cell(0, 67, 61, 128, 0, 200),
                                    cell(189, 67, 67, 128, 0, 200));
    expect_sealed(scene_of(cells, fence(room, 4, 70, "#ffffff"),
                           "'sky': {'color': '#ffffff'}, 'surfaces': [{'kind': 'ceiling', "
                           "'box': [0, 0, 256, 256, 200, 200], 'sky': true}]"),
                  room, 43);
}

Test(light_seals, a_floor_cut_into_unequal_cells_looks_like_the_whole_one)
{
    const char *wall = fence((const double[][2]){{40, 60}, {200, 110}}, 2, 90, "#e08060");
    const char *pieces = re2d_format(
        &pool, "%s,%s,%s,%s", cell(0, 0, 37, 256, 0, 200), cell(37, 0, 2.5, 256, 0, 200),
        cell(39.5, 0, 216.5, 131, 0, 200), cell(39.5, 131, 216.5, 125, 0, 200));
    re2d_light_settings settings = by_day();
    add_lamp(&settings, (re2d_vec){60, 140, 50}, 300);
    const re2d_lightmap *whole =
        baked(scene_of(cell(0, 0, 256, 256, 0, 200), wall, OPEN_SKY), &settings);
    const re2d_lightmap *cut = baked(scene_of(pieces, wall, OPEN_SKY), &settings);
    for (int32_t i = 0; i < 128 * 128; i++) {
        const int32_t row = i / 128;
        const re2d_vec point = {i % 128 * 2 + 0.7, row * 2 + 0.4, 0};
        WITHIN(light_at(cut, point, UP)[0], light_at(whole, point, UP)[0], 0.005);
    }
}
