/* re2d_compile() on maps that are made in memory, as an importer would make them. */
#include "compile/compile.h"
#include "tests/support/support.h"
#include "world/codes.h"

static re2d_map map;
static re2d_bake bake;
static re2d_diags diags;

static void clean_up(void)
{
    re2d_bake_free(&bake);
    re2d_map_free(&map);
    re2d_diags_free(&diags);
}

TestSuite(stages, .fini = clean_up);

static void add_cell(const char *id, re2d_cell cell, float bottom, float top)
{
    re2d_span span = re2d_span_default();
    span.floor.base = bottom;
    span.ceiling.base = top;
    cell.label = (re2d_label){.id = id, .name = id};
    cell.first_span = map.spans.count;
    cell.span_count = 1;
    RE2D_PUSH(&map.pool, map.spans, span);
    RE2D_PUSH(&map.pool, map.cells, (re2d_map_cell){.cell = cell});
}

static re2d_cell rect(float x, float y, float width, float height)
{
    return (re2d_cell){.at = {x, y}, .size = {width, height}};
}

static void add_portal(const char *a, const char *b, float x, float top)
{
    const re2d_portal portal = {.first_opening = map.openings.count,
                                .opening_count = 1,
                                .from = {x, 10},
                                .to = {x, 50},
                                .label.id = "door"};
    RE2D_PUSH(&map.pool, map.openings, (re2d_opening){.top = top});
    RE2D_PUSH(&map.pool, map.portals, (re2d_map_portal){portal, {a, b}});
}

static void add_brush(const char *id, re2d_box box, bool subtract)
{
    const float corners[4][2] = {{box.low[0], box.low[1]},
                                 {box.high[0], box.low[1]},
                                 {box.high[0], box.high[1]},
                                 {box.low[0], box.high[1]}};
    map.brushwork.bounds.box = (re2d_box){{0, 0, 0}, {300, 100, 100}};
    RE2D_PUSH(&map.pool, map.brushwork.brushes,
              (re2d_brush){.points = re2d_copy(&map.pool, corners, sizeof corners),
                           .point_count = 4,
                           .box = box,
                           .solid = true,
                           .subtract = subtract,
                           .label.id = id});
}

static const re2d_world *compiled(re2d_compile_options options)
{
    re2d_bake_free(&bake);
    cr_assert(re2d_compile(&map, &options, &bake, &diags), "%s", re2d_latest(&diags)->message);
    return &bake.world;
}

Test(stages, cells_of_one_rectangle_become_storeys_and_their_portals_follow)
{
    add_cell("hall", rect(0, 0, 100, 100), 100, 200);
    add_cell("study", rect(100, 0, 100, 100), 0, 90);
    add_cell("cellar", rect(0, 0, 100, 100), 0, 90);
    add_portal("cellar", "study", 100, 80);
    const re2d_world *world = compiled((re2d_compile_options){0});
    cr_assert_eq(world->cells.count, 2);
    cr_assert_eq(world->cells.at[0].span_count, 2);
    cr_assert_eq(world->portals.at[0].cell[0], 0);
    cr_assert_eq(world->openings.at[0].span[0], 1);
    cr_assert_eq(bake.target, RE2D_TARGET_V2);
    cr_assert_eq(world->walls.count, 1, "the closure");
    cr_assert_eq(compiled((re2d_compile_options){.target = RE2D_TARGET_V6})->walls.count, 2,
                 "and a band");
}

Test(stages, a_polygon_is_tiled_column_by_column_and_walled)
{
    float corners[][2] = {{0, 0}, {200, 0}, {200, 100}, {100, 100}, {100, 200}, {0, 200}};
    add_cell("ell", rect(0, 0, 0, 0), 0, 100);
    map.cells.at[0].outline = (re2d_plan_outline){corners, RE2D_COUNT(corners)};
    const re2d_world *world = compiled((re2d_compile_options){0});
    cr_assert_eq(world->cells.count, 3);
    cr_assert_eq(world->cells.at[1].at[1], 100);
    cr_assert_str_eq(world->cells.at[2].label.id, "ell#2");
    cr_assert_eq(world->authored_walls, 8);
    cr_assert_eq(world->portals.count, 2);
}

Test(stages, stairs_become_steps_and_a_slope_one_cell_unless_stepped)
{
    re2d_incline incline = {.cell = rect(0, 0, 100, 40),
                            .span = re2d_span_default(),
                            .direction = -1,
                            .steps = 4,
                            .rise = 10,
                            .end = 40};
    incline.cell.kind = RE2D_CELL_INCLINE;
    incline.cell.label.id = "up";
    incline.span.ceiling.base = 200;
    RE2D_PUSH(&map.pool, map.inclines, incline);
    const re2d_world *world = compiled((re2d_compile_options){0});
    cr_assert(world->cells.count == 4 && world->authored_walls == 4 && world->portals.count == 3);
    cr_assert(world->cells.at[0].at[0] == 75 && world->spans.at[3].floor.base == 40);
    map.inclines.at[0].is_slope = true;
    world = compiled((re2d_compile_options){0});
    cr_assert(world->cells.count == 1 && world->spans.at[0].floor.slope[0] == -0.4F);
    world = compiled((re2d_compile_options){.compat.stepped = true});
    cr_assert(world->cells.count == 4 && world->spans.at[0].floor.base == 5);
}

Test(stages, the_engines_rounding_is_an_option)
{
    add_cell("a", rect(0, 0, 100, 100), 0, 100);
    add_cell("b", rect(100, 0, 100, 100), 0, 100);
    add_portal("a", "b", 100, 80.123456F);
    cr_assert_eq(compiled((re2d_compile_options){0})->openings.at[0].top, 80.1235F);
    const re2d_compile_options exact = {.compat.rounding = RE2D_NO_ROUNDING};
    cr_assert_eq(compiled(exact)->openings.at[0].top, 80.123456F);
}

Test(stages, shadow_tables_are_made_only_when_asked_for)
{
    add_cell("a", rect(0, 0, 100, 100), 0, 100);
    map.lighting =
        (re2d_lighting){.enabled = true, .dynamic = true, .shadows = true, .authored = true};
    RE2D_PUSH(
        &map.pool, map.lamps,
        (re2d_lamp){.state = RE2D_LAMP_ACTIVE, .at = {50, 50, 50}, .radius = 90, .shadow = true});
    cr_assert_eq(compiled((re2d_compile_options){0})->lamps[0].spans.count, 1);
    cr_assert_not(bake.shadows.lamps[0].present);
    compiled((re2d_compile_options){.shadow_tables = true});
    cr_assert(bake.shadows.lamps[0].present);
}

Test(stages, a_subtracting_brush_opens_a_doorway_in_a_solid_one)
{
    add_brush("wall", (re2d_box){{140, 0, 0}, {160, 100, 100}}, false);
    const re2d_world *world = compiled((re2d_compile_options){0});
    cr_assert(world->cells.count == 2 && world->portals.count == 0);
    cr_assert_eq(world->authored_walls, 6, "the boundary and two faces");
    cr_assert_eq(bake.target, RE2D_TARGET_V6);
    add_brush("doorway", (re2d_box){{140, 30, 0}, {160, 70, 60}}, true);
    world = compiled((re2d_compile_options){0});
    cr_assert(world->cells.count == 3 && world->portals.count == 2);
    RE2D_EACH (opening, world->openings)
        cr_assert(opening->bottom == 0 && opening->top == 60);
    cr_assert_eq(bake.report.brushes.merged_cells, 4);
}

Test(stages, written_portals_come_first_and_may_name_brush_cells)
{
    add_brush("step", (re2d_box){{0, 0, 0}, {100, 100, 10}}, false);
    add_cell("porch", rect(300, 0, 100, 100), 0, 100);
    add_portal("porch", "brush.cell1", 300, 80);
    const re2d_world *world = compiled((re2d_compile_options){0});
    cr_assert_str_eq(world->portals.at[0].label.id, "door");
    cr_assert_str_eq(world->portals.at[1].label.id, "brush.portal0_1");
    cr_assert_eq(world->openings.at[world->portals.at[1].first_opening].bottom, 10);
}

Test(stages, a_map_with_errors_is_checked_further_but_not_baked)
{
    add_cell("a", rect(0, 0, 100, 100), 0, 100);
    add_cell("b", rect(50, 0, 100, 100), 0, 100);
    map.has_errors = true;
    const re2d_compile_options stop = {.compat.stop_at_field_errors = true};
    cr_assert_not(re2d_compile(&map, &stop, &bake, &diags));
    cr_assert_eq(diags.errors, 0);
    re2d_bake_free(&bake);
    cr_assert_not(re2d_compile(&map, &(re2d_compile_options){0}, &bake, &diags));
    cr_assert_eq(re2d_latest(&diags)->code, RE2D_D_SPAN_OVERLAP);
}
