/* The lattice, the rules and the light, against plain restatements of them. */
#include "base/noise.h"
#include "landscape/coast.h"
#include "landscape/codes.h"
#include "landscape/heightmap_codes.h"
#include "landscape/light.h"
#include "landscape/play/play.h"
#include "tests/support/random_map.h"
#include "tests/support/support.h"

SCRATCH_SUITE(landscape);

Test(landscape, the_lattice_has_the_specified_counts)
{
    static const int32_t cases[][4] = {{64, 3153, 1104, 2048}, {2048, 4164593, 34832, 2097152}};
    for (int32_t i = 0; i < 2; i++) {
        const re2dl_lattice lattice = re2dl_lattice_of(cases[i][0], cases[i][0], 16);
        int32_t counts[3] = {0};
        for (int32_t y = 0; y < lattice.rows; y++)
            for (int32_t x = 0; x < lattice.columns; x++)
                counts[re2dl_state(&lattice, x, y)]++;
        cr_assert(counts[RE2DL_LIVE] == cases[i][1] && counts[RE2DL_HALF_LIVE] == cases[i][2] &&
                  counts[RE2DL_DEAD] == cases[i][3]);
    }
}

static re2d_heightmap terrain(int32_t kind, int32_t width, int32_t height, uint32_t seed)
{
    const re2d_grid grid = {width, height, RE2D_NEW(&pool, float, width *height)};
    for (int32_t i = 0; i < width * height; i++) {
        const int32_t x = i % width;
        const int32_t y = i / width;
        const float hills = 200 * re2d_fractal((float)x / 12, (float)y / 12, seed, 0, 3);
        const float kinds[] = {hills,
                               0,
                               200,
                               x == width / 2 && y == height / 2 ? 250 : 0,
                               (float)((x + y) % 2 * 200),
                               200 * re2d_random(x, y, seed),
                               re2d_random(x / 4, y / 4, seed) < 0.2F ? NAN : hills};
        grid.samples[i] = kinds[kind];
    }
    re2d_heightmap map = {grid, .coarse = seed % 2};
    re2d_diags diags = {0};
    re2d_mend_heightmap(&map, false, &diags);
    re2d_diags_free(&diags);
    return map;
}

static int32_t height_of(const re2d_land *land, int32_t x, int32_t y)
{
    return re2dl_state(&land->lattice, x, y) == RE2DL_DEAD
               ? -8
               : land->level[re2dl_index(&land->lattice, x, y)] - 8;
}

/* Whether land, or else the rim, is within so many steps. */
static bool is_within(const re2d_land *land, int32_t x, int32_t y, int32_t steps, bool of_land)
{
    for (int32_t dy = -steps; dy <= steps; dy++)
        for (int32_t dx = -steps; dx <= steps; dx++)
            if (re2dl_distance(dx, dy) <= steps &&
                (of_land ? height_of(land, x + dx, y + dy) >= 0
                         : re2dl_state(&land->lattice, x + dx, y + dy) != RE2DL_LIVE ||
                               y + dy == 0 || y + dy == land->lattice.height))
                return true;
    return false;
}

static const char *broken_rule(const re2d_land *land, int32_t x, int32_t y)
{
    const re2d_land_settings *s = &land->settings;
    const re2dl_vertex v = re2d_vertex_at(land, re2dl_index(&land->lattice, x, y));
    const int32_t h = re2dl_height(&v);
    const bool band = is_within(land, x, y, s->border - 1, false);
    bool beside_transit = false;
    for (int32_t i = 0; i < 6 && !band; i++) {
        beside_transit |=
            land->transit[re2dl_index(&land->lattice, x + re2dl_step_x(i), y + re2dl_step_y(i))];
        if (h > 0 && height_of(land, x + re2dl_step_x(i), y + re2dl_step_y(i)) < 0)
            return "shore";
    }
    if (band && h != -8)
        return "border";
    if (h > -8 && !is_within(land, x, y, s->shelf, true))
        return "shelf";
    if ((v.decorator && h < 0) || (v.base < 0 && v.type != RE2DL_BOTTOM))
        return "dressing";
    const bool transit =
        band ? re2dl_state(&land->lattice, x, y) == RE2DL_LIVE
             : h == -8 && beside_transit && !is_within(land, x, y, s->clearance, true);
    return v.transit == transit ? NULL : "transit";
}

static void expect_rules(const re2d_land *land, uint32_t seed)
{
    re2d_diags diags = {0};
    for (int32_t y = 0; y < land->lattice.rows; y++)
        for (int32_t x = 0; x < land->lattice.columns; x++)
            if (broken_rule(land, x, y))
                cr_assert_fail("seed %u: %s at (%d, %d)", seed, broken_rule(land, x, y), x, y);
    cr_assert(re2d_check_land_rules(land, &diags), "seed %u", seed);
}

static re2d_edit random_edit(dice *d, const re2d_recipe *recipe, int32_t reach)
{
    re2d_edit edit = {.shape.kind = (re2d_shape_kind)roll(d, 0, 3), .does = RE2D_UNCHANGED};
    edit.shape.values[1] = floor(roll(d, 0, recipe->size[1]));
    edit.shape.values[0] = floor(roll(d, 0, recipe->size[0]) + edit.shape.values[1] / 2);
    edit.shape.values[2] = roll(d, 0, 6);
    edit.shape.values[3] = roll(d, 0, 6);
    edit.raise = (int32_t)roll(d, -reach, reach);
    edit.does.decorator = (int32_t)roll(d, 0, 200);
    edit.does.burned = 1;
    return edit;
}

static re2d_recipe random_recipe(dice *d)
{
    re2d_recipe recipe = re2d_recipe_default();
    recipe.chunk = (int32_t)roll(d, 2, 12);
    recipe.size[0] = recipe.chunk * (int32_t)roll(d, 3, 11);
    recipe.size[1] = 2 * recipe.chunk * (int32_t)roll(d, 2, 6);
    recipe.settings.border = (int32_t)roll(d, 2, 7);
    recipe.settings.shelf = (int32_t)roll(d, 0, 8);
    recipe.settings.clearance = (int32_t)roll(d, 0, 9);
    recipe.settings.sun.azimuth_deg = roll(d, 0, 360);
    recipe.sea_level = d->seed % 5 ? roll(d, 0, 130) : NAN;
    recipe.land_target = d->seed % 10 ? NAN : 300;
    recipe.peak = d->seed % 3 ? roll(d, 1, 247) : NAN;
    for (uint32_t i = 0; i < d->seed % 4; i++)
        RE2D_PUSH(&pool, recipe.edits, random_edit(d, &recipe, 30));
    return recipe;
}

Test(landscape, any_terrain_recipe_and_play_hold_the_rules_or_give_an_error)
{
    int32_t baked = 0;
    int32_t played = 0;
    for (uint32_t seed = 0; seed < 140; seed++) {
        dice d = {seed, 0};
        re2d_recipe recipe = random_recipe(&d);
        const re2d_heightmap map = terrain((int32_t)(seed % 7), 1 + (int32_t)(seed * 37 % 150),
                                           1 + (int32_t)(seed * 53 % 110), seed);
        re2d_land land;
        re2d_land_report report;
        re2d_diags diags = {0};
        if (map.stats.min <= map.stats.max &&
            re2d_bake_land(&recipe, &map, NULL, &land, &report, &diags)) {
            baked++;
            expect_rules(&land, seed);
            re2d_edits edits = {0};
            RE2D_PUSH(&pool, edits, random_edit(&d, &recipe, 7));
            const bool patched = re2d_patch_land(&pool, &(re2d_board){.land = &land}, &edits,
                                                 &(re2d_vertex_changes){0}, &diags);
            played += patched;
            if (patched)
                expect_rules(&land, seed);
        }
        cr_assert(diags.errors == 0 || re2d_latest(&diags)->code == RE2D_D_LAND_SIZE ||
                  re2d_latest(&diags)->code == RE2D_D_PATCH_REFUSED);
        re2d_land_free(&land);
        re2d_diags_free(&diags);
    }
    cr_assert(baked > 110 && played > 20, "%d baked, %d played", baked, played);
}

static re2d_land hills(double azimuth_deg)
{
    re2d_recipe recipe = re2d_recipe_default();
    const re2d_heightmap map = terrain(0, 60, 60, 2);
    re2d_land land;
    re2d_diags diags = {0};
    recipe.size[0] = recipe.size[1] = 96;
    recipe.sea_level = 70;
    recipe.peak = 90;
    recipe.settings.horizon = true;
    recipe.settings.sun = (re2d_sun){azimuth_deg, 20, 1.5};
    cr_assert(re2d_bake_land(&recipe, &map, NULL, &land, &(re2d_land_report){0}, &diags));
    re2d_diags_free(&diags);
    return land;
}

static double surface(const re2d_land *land, const float *relief, int32_t x, int32_t y)
{
    return relief ? relief[re2d_live_index(&land->lattice, x, y)] : fmax(height_of(land, x, y), 0);
}

/* The steepest rise from a vertex along a bearing, marching over the triangles of the stored
   heights or, if given, of the relief. */
static double march(const re2d_land *land, const float *relief, int32_t x, int32_t y,
                    double bearing_deg, double stride)
{
    const double own = surface(land, relief, x, y);
    double steepest = 0;
    for (int32_t i = 1; i * stride < 7000; i++) {
        const double row = y - i * stride * cos(bearing_deg * RE2D_PI / 180) / RE2DL_ROW;
        const re2d_triangle t = re2d_triangle_at(
            x + i * stride * sin(bearing_deg * RE2D_PI / 180) / RE2DL_EDGE + (row - y) / 2, row);
        double height = 0;
        for (int32_t k = 0; k < 3; k++)
            height += t.share[k] * surface(land, relief, t.x[k], t.y[k]);
        steepest = fmax(steepest, (height - own) * land->settings.step_height / (i * stride));
    }
    return atan(steepest) * 180 / RE2D_PI;
}

Test(landscape, horizons_and_sky_match_a_ray_march)
{
    re2d_land land = hills(0);
    int32_t highest = 0;
    for (size_t at = 0; at < land.count; at += 11) {
        const int32_t x = re2d_x_of(&land, at);
        const int32_t y = re2d_y_of(&land, at);
        double sky = 0;
        if (re2dl_state(&land.lattice, x, y) == RE2DL_DEAD)
            continue;
        for (int32_t i = 0; i < RE2D_DIRECTIONS; i++) {
            const double angle =
                march(&land, NULL, x, y, 30 * i, (i % 2 ? RE2DL_EDGE : RE2DL_ROW) / 2);
            if (fabs(land.horizon[at][i] - angle * 255 / 90) > 0.6)
                cr_assert_fail("(%d, %d) toward %d: %d, not %g", x, y, 30 * i, land.horizon[at][i],
                               angle * 255 / 90);
            sky += pow(cos(angle * RE2D_PI / 180), 2) * 255 / RE2D_DIRECTIONS;
            highest = RE2D_MAX(highest, land.horizon[at][i]);
        }
        cr_assert_float_eq(land.light[at][2], sky, 0.6);
    }
    cr_assert_gt(highest, 120);
    re2d_land_free(&land);
}

Test(landscape, sun_shadows_match_a_ray_march_at_any_azimuth)
{
    for (int32_t azimuth = 7; azimuth < 360; azimuth += 41) {
        re2d_land land = hills(azimuth);
        const float *relief = re2d_find_relief(&land.pool, &land);
        int32_t counts[3] = {0};
        for (size_t at = 0; at < land.count; at += 7) {
            if (re2dl_state(&land.lattice, re2d_x_of(&land, at), re2d_y_of(&land, at)) !=
                RE2DL_LIVE)
                continue;
            /* The sweep's rays pass beside the vertices, so only clear cases are judged. */
            const double angle =
                march(&land, relief, re2d_x_of(&land, at), re2d_y_of(&land, at), azimuth, 16);
            counts[0] += angle > 28;
            counts[1] +=
                (angle > 28 && land.light[at][1] > 64) || (angle < 12 && land.light[at][1] < 192);
            counts[2] += land.light[at][1] > 0 && land.light[at][1] < 255;
        }
        cr_expect(counts[0] > 100 && counts[1] * 50 < counts[0] && counts[2] > 10,
                  "azimuth %d: %d shadowed, %d wrong, %d soft", azimuth, counts[0], counts[1],
                  counts[2]);
        re2d_land_free(&land);
    }
}

Test(landscape, an_enlarged_8_bit_slope_is_lit_without_stripes)
{
    re2d_heightmap map = terrain(1, 64, 64, 1);
    for (int32_t i = 0; i < 64 * 64; i++)
        map.grid.samples[i] = 20 + floorf((float)(i % 64) / 2);
    re2d_recipe recipe = re2d_recipe_default();
    recipe.size[0] = recipe.size[1] = 256;
    recipe.sea_level = 0;
    recipe.units_per_step = 0.25;
    recipe.settings.sun.azimuth_deg = 270;
    re2d_land land;
    re2d_diags diags = {0};
    cr_assert(re2d_bake_land(&recipe, &map, NULL, &land, &(re2d_land_report){0}, &diags) &&
              diags.list.at[0].code == RE2D_D_HEIGHTMAP_COARSE);
    /* A flat terrace and its riser would differ by 60 levels. */
    for (int32_t x = 165; x < 205; x++)
        cr_assert_float_eq(land.light[re2dl_index(&land.lattice, x, 128)][0],
                           land.light[re2dl_index(&land.lattice, 185, 128)][0], 5);
    re2d_land_free(&land);
    re2d_diags_free(&diags);
}
