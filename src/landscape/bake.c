/* The order of a bake: resample, fade, height edits, border, shore, shelf, transit, dressing,
   other edits, light. */
#include "landscape/coast.h"
#include "landscape/codes.h"
#include "landscape/heightmap_codes.h"
#include "landscape/light.h"
#include "landscape/outline.h"
#include "landscape/recipe.h"

#include <inttypes.h>

enum {
    SMALLEST_DEFAULT = 128,
    SEARCH_STEPS = 24
};

/* The mean gradient of the land that the default scale aims at: about 17 degrees. */
#define NATURAL_GRADIENT 0.3
/* Nor may its peak pass this share of the picture's narrower side, or it hides what is behind. */
#define TALLEST_SHARE 0.11
#define TALLEST_PEAK 240.0 /* which leaves edits a little room */
#define LOWEST_PEAK 4.0

typedef struct {
    const re2d_recipe *recipe;
    const re2d_heightmap *heightmap;
    const re2d_progress *progress;
    re2d_land *land;
    re2d_land_report *report;
    re2d_diags *diags;
    re2d_pool pool;
    re2d_grid_stats stats;
    re2d_placement place;
    float *field;
    uint8_t *wanted; /* the levels after the edits, before the rules */
    size_t first_at_edge;
} baker;

re2d_recipe re2d_recipe_default(void)
{
    return (re2d_recipe){.settings = {.border = 8,
                                      .shelf = 6,
                                      .clearance = 12,
                                      .step_height = 8,
                                      .sun = {315, 35, 1.5}},
                         .chunk = 16,
                         .max_size = RE2D_GAME_LAND_SIZE,
                         .sea_level = NAN,
                         .land_target = NAN,
                         .units_per_step = NAN,
                         .peak = NAN,
                         .seed = 1};
}

static int32_t default_side(double wanted, int32_t step, int32_t chunk, int32_t most)
{
    const int32_t least = RE2D_MAX(RE2D_MIN(SMALLEST_DEFAULT, most), 2 * chunk);
    const int32_t fewest = (least + step - 1) / step;
    return step * re2d_floor_in(wanted / step + 0.5, fewest, RE2D_MAX(most / step, fewest));
}

static bool choose_lattice(baker *b)
{
    const re2d_recipe *recipe = b->recipe;
    const re2d_grid *grid = &b->heightmap->grid;
    int32_t size[] = {recipe->size[0], recipe->size[1]};
    if (size[0] == 0) {
        /* A vertex takes this many pixels across and its inverse down, if it is to take one. */
        const double across = sqrt(RE2DL_EDGE / RE2DL_ROW);
        const int32_t most = RE2D_MIN(recipe->max_size, RE2D_GAME_LAND_SIZE);
        const double stretch = b->heightmap->aspect > 0 ? sqrt(b->heightmap->aspect) : 1;
        const double width = grid->width * stretch;
        const double height = grid->height / stretch;
        const double fit =
            RE2D_MIN((most - recipe->chunk) * across / width, most / across / height);
        size[0] = default_side(RE2D_MIN(fit, 1) * width / across + recipe->chunk, recipe->chunk,
                               recipe->chunk, most);
        size[1] = default_side(RE2D_MIN(fit, 1) * height * across, 2 * recipe->chunk, recipe->chunk,
                               most);
        b->report->size_reason = "about a vertex a sample";
    }
    b->land->lattice = re2dl_lattice_of(size[0], size[1], recipe->chunk);
    b->land->settings = recipe->settings;
    b->place = re2d_place_heightmap(&b->land->lattice, b->heightmap, 0);
    return re2d_check_land_size(&b->land->lattice, recipe->settings.border, recipe->max_size,
                                RE2D_AT(recipe->origin, "size"), b->diags);
}

static double at_percent(const baker *b, double percent)
{
    return b->stats.min + (b->stats.max - b->stats.min) * percent / 100;
}

static double choose_sea_level(const baker *b)
{
    if (!isnan(b->recipe->sea_level))
        return b->recipe->sea_is_percent ? at_percent(b, b->recipe->sea_level)
                                         : b->recipe->sea_level;
    b->report->sea_reason = "the land mask's coast";
    const double masked =
        b->recipe->land_mask
            ? re2d_sea_level_of_mask(&b->heightmap->grid, b->recipe->land_mask, &b->place)
            : NAN;
    if (!isnan(masked))
        return masked;
    b->report->sea_reason = "the file is in metres and reaches 0";
    if (b->heightmap->in_metres && b->stats.min <= 0 && b->stats.max > 0)
        return 0;
    b->report->sea_reason = "the file has a flat sea";
    const double flat = re2d_find_flat_sea(&b->heightmap->grid, &b->stats);
    if (!isnan(flat))
        return flat;
    b->report->sea_reason = "10% of the file's range";
    return at_percent(b, 10);
}

/* The peak at which the dry land's mean slope looks natural, within what the size can carry. */
static double natural_peak(const baker *b, double range)
{
    const re2dl_lattice *lattice = &b->land->lattice;
    double sum = 0;
    double count = 0;
    for (int32_t y = 1; y < lattice->height; y += 2) {
        for (int32_t x = re2d_live_start(y) + 1; x < re2d_live_end(lattice, y) - 1; x += 2) {
            const size_t at = re2dl_index(lattice, x, y);
            if (b->field[at] <= 0)
                continue;
            const re2dl_point gradient = re2d_gradient(lattice, b->field, at);
            sum += sqrt(gradient.x * gradient.x + gradient.y * gradient.y);
            count++;
        }
    }
    const double step_height = b->land->settings.step_height;
    const double narrow =
        RE2D_MIN(b->place.high.x - b->place.low.x, b->place.high.y - b->place.low.y);
    const double tallest = RE2D_MIN(TALLEST_SHARE * narrow / step_height, TALLEST_PEAK);
    const double natural = sum > 0 ? range * NATURAL_GRADIENT * count / sum / step_height : 1;
    return floor(RE2D_MAX(RE2D_MIN(natural, tallest), LOWEST_PEAK));
}

static void choose_scale(const baker *b, double sea)
{
    re2d_land_report *report = b->report;
    const double range = b->stats.max > sea ? b->stats.max - sea : 1;
    report->units_per_step = b->recipe->units_per_step;
    report->peak =
        isnan(report->units_per_step) ? b->recipe->peak : floor(range / report->units_per_step);
    if (isnan(report->peak)) {
        report->peak = natural_peak(b, range);
        report->scale_reason = "natural slopes at this size";
    }
    if (isnan(report->units_per_step))
        report->units_per_step = range / report->peak;
}

static void quantise(const baker *b)
{
    int64_t clipped = 0;
#pragma omp parallel for reduction(+ : clipped)
    for (size_t at = 0; at < b->land->count; at++) {
        /* The nudge keeps a sample that is exactly on a step from rounding down to the one below.
         */
        const float steps = b->field[at];
        const int32_t height = steps > 0 ? re2d_floor_in(steps + 1e-4, 0, RE2DL_HIGHEST + 1)
                                         : re2d_floor_in(steps + 1e-4, RE2DL_SEA_BOTTOM, -1);
        clipped += height > RE2DL_HIGHEST;
        b->land->level[at] = (uint8_t)(RE2D_MIN(height, RE2DL_HIGHEST) + RE2D_SEA_LEVEL);
    }
    b->report->clipped = clipped;
}

static bool is_enlarged_coarsely(const baker *b)
{
    return b->heightmap->coarse && b->place.scale > 1.25 * RE2DL_EDGE;
}

/* Everything that decides the heights, for one sea level. */
static void shape(baker *b, double sea)
{
    re2d_land *land = b->land;
    const re2d_grid above =
        re2d_heights_above(&b->pool, &b->heightmap->grid, sea, is_enlarged_coarsely(b));
    re2d_resample(&above, &b->place, &land->lattice, b->field);
    re2d_release(&b->pool, above.samples);
    b->report->sea_level = sea;
    choose_scale(b, sea);
    const double units = b->report->units_per_step;
#pragma omp parallel for
    for (size_t at = 0; at < land->count; at++) {
        const double steps = b->field[at] / units;
        b->field[at] = (float)RE2D_CLAMP(steps, -1e6, 1e6);
    }
    if (b->recipe->land_mask)
        re2d_follow_land_mask(land, b->recipe->land_mask, &b->place, b->field);
    b->report->faded = re2d_fade_edges(land, &b->place, b->recipe->seed, b->recipe->edge_is_error,
                                       b->field, &b->first_at_edge);
    quantise(b);
    re2d_ints vertices = {0};
    RE2D_EACH (edit, b->recipe->edits) {
        re2d_shape_vertices(&b->pool, &land->lattice, &edit->shape, &b->place, &vertices);
        re2d_edit_heights(land, edit, &vertices);
    }
    re2d_release(&b->pool, b->wanted);
    b->wanted = b->recipe->edits.count ? re2d_copy(&b->pool, land->level, land->count) : NULL;
    re2d_settle_coast(land, true);
}

/* Land shrinks as the sea rises, so halving finds the level. */
static double solve_sea_level(baker *b)
{
    const double target = b->recipe->land_target;
    double low =
        b->stats.min - (b->stats.max > b->stats.min ? (b->stats.max - b->stats.min) / 16 : 1);
    double high = b->stats.max;
    double best = high;
    double least_miss = INFINITY;
    for (int32_t i = 0; i < SEARCH_STEPS && least_miss > target / 400; i++) {
        const double sea = (float)((low + high) / 2);
        shape(b, sea);
        const double miss = (double)re2d_count_land(b->land).land - target;
        if (fabs(miss) < least_miss)
            best = sea;
        least_miss = RE2D_MIN(least_miss, fabs(miss));
        if (miss > 0)
            low = sea;
        else
            high = sea;
    }
    b->report->sea_reason = "solved for \"landTarget\"";
    return best;
}

static bool judge_shape(const baker *b)
{
    const re2d_recipe *recipe = b->recipe;
    const re2d_land_counts counts = re2d_count_land(b->land);
    if (recipe->edge_is_error && b->report->faded)
        return re2d_report(b->diags, RE2D_D_LAND_AT_EDGE, RE2D_AT(recipe->origin, "edge"),
                           "land reaches the edge at %" PRId64 " vertices, the first at (%d, %d)",
                           b->report->faded, re2d_x_of(b->land, b->first_at_edge),
                           re2d_y_of(b->land, b->first_at_edge));
    if (is_enlarged_coarsely(b))
        re2d_report(b->diags, RE2D_D_HEIGHTMAP_COARSE, RE2D_NOWHERE,
                    "an 8-bit heightmap is enlarged %.1f times; its terraces are smoothed, but no "
                    "detail is gained",
                    b->place.scale / RE2DL_EDGE);
    if (counts.land == 0)
        re2d_report(b->diags, RE2D_D_NO_LAND, RE2D_AT(recipe->origin, "seaLevel"),
                    "there is no land: the sea is at %g and the samples run from %g to %g",
                    b->report->sea_level, b->stats.min, b->stats.max);
    if (fabs((double)counts.land - recipe->land_target) > recipe->land_target / 10)
        re2d_report(b->diags, RE2D_D_LAND_TARGET, RE2D_AT(recipe->origin, "landTarget"),
                    "the land has %" PRId64 " vertices, over 10%% from the target of %.0f",
                    counts.land, recipe->land_target);
    if (b->report->clipped)
        re2d_report(b->diags, RE2D_D_HEIGHTS_CLIPPED, RE2D_AT(recipe->origin, "unitsPerStep"),
                    "%" PRId64 " vertices are cut off at step %d", b->report->clipped,
                    RE2DL_HIGHEST);
    return true;
}

/* Returns false if it is cancelled. */
static bool furnish(baker *b)
{
    re2d_land *land = b->land;
    re2d_find_transit(land, land->transit);
    const float *relief = re2d_find_relief(&b->pool, land);
    re2d_recipe complete = *b->recipe;
    re2d_default_rules(&b->pool, &complete, land);
    land->settings = complete.settings;
    re2d_dress(land, &complete, &b->place, relief);
    re2d_place_objects(land, b->recipe, &b->place, b->diags);
    re2d_ints vertices = {0};
    RE2D_EACH (edit, b->recipe->edits) {
        re2d_shape_vertices(&b->pool, &land->lattice, &edit->shape, &b->place, &vertices);
        re2d_finish_edit(land, edit, &vertices, b->wanted, b->diags);
    }
    re2d_check_objects(land, b->diags);
    if (!re2d_tell_progress(b->progress, "lighting the landscape", 0))
        return false;
    re2d_light_land(land, relief);
    return re2d_tell_progress(b->progress, "lighting the landscape", 1);
}

bool re2d_bake_land(const re2d_recipe *recipe, const re2d_heightmap *heightmap,
                    const re2d_progress *progress, re2d_land *land, re2d_land_report *report,
                    re2d_diags *diags)
{
    const int32_t errors = diags->errors;
    *land = (re2d_land){0};
    *report = (re2d_land_report){.voids = heightmap->stats.missing};
    baker b = {recipe, heightmap, progress, land, report, diags, .stats = heightmap->stats};
    if (!choose_lattice(&b) || !re2d_tell_progress(progress, "shaping the landscape", 0))
        return false;
    re2d_land_allocate(land);
    b.field = RE2D_NEW(&b.pool, float, land->count);
    shape(&b, isnan(recipe->sea_level) && !recipe->land_mask && !isnan(recipe->land_target)
                  ? solve_sea_level(&b)
                  : choose_sea_level(&b));
    re2d_release(&b.pool, b.field);
    const bool whole =
        judge_shape(&b) && re2d_tell_progress(progress, "dressing the landscape", 0) && furnish(&b);
    report->place = b.place;
    re2d_pool_free(&b.pool);
    return whole && diags->errors == errors;
}
