/* Draw calls and counters, against sums made by hand. */
#include "render/costs.h"

#include "tests/scene/drawing.h"

SCRATCH_SUITE(costs);

static re2d_view_cost cost_from(const re2d_scene_file *file, float yaw_deg)
{
    const re2d_shot shot = shot_from(20, 50, 40, yaw_deg);
    const re2d_lens lens = re2d_lens_of(&shot.camera, shot.width, shot.height);
    const re2d_visibility visibility = re2d_find_visible(&pool, file->scene.world, &lens);
    return re2d_cost_of(&file->scene, &visibility);
}

Test(costs, a_wall_is_drawn_once_more_for_each_visible_span_that_it_touches)
{
    re2d_scene_file *file = two_rooms_with("'time': 0");
    /* One room: two planes and six walls. Both: four planes, two walls of one room, five of both.
     */
    cr_assert_eq(cost_from(file, 180).draw_calls, 2 + 6 * 2);
    cr_assert_eq(cost_from(file, 0).draw_calls, 4 + 2 * 2 + 5 * 3);
    const re2d_cost_survey survey = re2d_survey_costs(&file->scene);
    cr_assert(survey.views == 8 && survey.most.draw_calls == 23 && survey.costliest.yaw_deg == 0);
    cr_assert_eq(survey.most.bsp_nodes_visited, file->scene.world->nodes.count);
    re2d_scene_file_free(file);
}

Test(costs, sky_costs_nothing_and_doors_decals_and_sprites_do)
{
    re2d_scene_file *file = two_rooms_with(
        "'materials': {'m': {'albedo': '" SOURCE_ROOT "/fixtures/starter/textures/bricks.png'}},"
        "'surfaces': [{'cell': 'west', 'sky': true}], 'portalClosed': [{'id': 'door'}],"
        "'decals': [{'surface': 'north', 'material': 'm'}, {'surface': 'right', 'material': 'm'}],"
        "'sprites': [{'texture': '" SOURCE_ROOT "/fixtures/starter/textures/bricks.png',"
        "             'x': 50, 'y': 50, 'width': 9, 'height': 9}]");
    cr_assert_eq(cost_from(file, 0).draw_calls, 1 + 7 * 2 + 1 + 1);
    re2d_scene_file_free(file);
}

Test(costs, lamps_past_a_spans_budget_overflow)
{
    const char *lamps = "{'x': 30, 'y': 50, 'h': 50, 'radius': 20}";
    for (int32_t i = 1; i < 18; i++)
        lamps = re2d_format(&pool, "%s, {'x': 30, 'y': 50, 'h': 50, 'radius': 20}", lamps);
    re2d_scene_file *file = two_rooms_with(re2d_format(&pool, "'lights': [%s]", lamps));
    cr_assert(cost_from(file, 0).light_span_pairs == 17 && cost_from(file, 0).light_overflow == 3);
    cr_assert_eq(cost_from(file, 180).light_span_pairs, 16);
    re2d_scene_file_free(file);
}
