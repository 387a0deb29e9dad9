/* The order of a bake: resample, fade, height edits, border, shore, shelf, transit, pads and
   roads, dressing, other edits, light. */
#include "base/pattern.h"
#include "landscape/coast.h"
#include "landscape/codes.h"
#include "landscape/furnish.h"
#include "landscape/heightmap_codes.h"
#include "landscape/light.h"
#include "landscape/outline.h"
#include "landscape/sea.h"

#include <inttypes.h>

enum {
    SMALLEST_DEFAULT = 128,
    ROOM_FOR_A_PLAYER = 8192, /* fragments of the picture that a default size gives each */
    SEARCH_STEPS = 24
};

/* The mean gradient of the land that the default scale aims at: about 17 degrees. */
#define NATURAL_GRADIENT 0.3
/* Nor may its peak pass this share of the picture's narrower side, or it hides what is behind. */
#define TALLEST_SHARE 0.11
#define TALLEST_PEAK 240.0 /* which leaves edits a little room */
#define LOWEST_PEAK 4.0
/* Shares of the peak from which the edge of the data is faded: when asked for a fit, and always. */
#define LOW_WALL 0.05
#define HIGH_WALL 0.3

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
    re2d_site site;
    double hidden_coast; /* the level at which a sea floor seems to end, or NaN */
    float *field;
    uint8_t *wanted; /* the levels after the edits, before the rules */
    size_t first_at_edge;
} baker;

const char *const re2d_edge_names[] = {"fade", "error", "fit", NULL};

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
                         .dress_peak = NAN,
                         .edge = RE2D_EDGE_AUTO,
                         .land_per_player = NAN,
                         .seed = 1};
}

static int32_t default_side(double wanted, int32_t step, int32_t chunk, int32_t most)
{
    const int32_t least = RE2D_MAX(RE2D_MIN(SMALLEST_DEFAULT, most), 2 * chunk);
    const int32_t fewest = (least + step - 1) / step;
    return step * re2d_floor_in(wanted / step + 0.5, fewest, RE2D_MAX(most / step, fewest));
}

/* The steps of sea that the picture is kept from the world's edge. */
static int32_t margin_of(const re2d_recipe *recipe)
{
    const re2d_land_settings *s = &recipe->settings;
    return re2d_edge_of(recipe) == RE2D_EDGE_FIT ? s->border + RE2D_MAX(s->shelf, s->clearance) : 0;
}

static void choose_size(const baker *b, int32_t size[2])
{
    const re2d_recipe *recipe = b->recipe;
    const re2d_grid *grid = &b->heightmap->grid;
    /* A vertex takes this many pixels across and its inverse down, if it is to take one. */
    const double across = sqrt(RE2DL_EDGE / RE2DL_ROW);
    const int32_t most = RE2D_MIN(recipe->max_size, RE2D_GAME_LAND_SIZE);
    const double stretch = b->heightmap->aspect > 0 ? sqrt(b->heightmap->aspect) : 1;
    const double width = grid->width * stretch;
    const double height = grid->height / stretch;
    const double room = RE2D_MAX(2 * recipe->land_per_player, ROOM_FOR_A_PLAYER) * recipe->players;
    const double wanted = RE2D_MAX(sqrt(room / (width * height)), 1);
    const double spare[] = {recipe->chunk + 2.0 * margin_of(recipe),
                            2 * margin_of(recipe) / RE2D_ROW_STEPS};
    const double fit =
        RE2D_MIN((most - spare[0]) * across / width, (most - spare[1]) / across / height);
    size[0] = default_side(RE2D_MIN(fit, wanted) * width / across + spare[0], recipe->chunk,
                           recipe->chunk, most);
    size[1] = default_side(RE2D_MIN(fit, wanted) * height * across + spare[1], 2 * recipe->chunk,
                           recipe->chunk, most);
    b->report->size_reason = wanted > 1 ? "room for the players" : "about a vertex a sample";
}

static bool choose_lattice(baker *b)
{
    const re2d_recipe *recipe = b->recipe;
    const re2d_where where = RE2D_AT(recipe->origin, "size");
    int32_t size[] = {recipe->size[0], recipe->size[1]};
    if (size[0] == 0)
        choose_size(b, size);
    b->land->lattice = re2dl_lattice_of(size[0], size[1], recipe->chunk);
    if (!re2d_check_land_size(&b->land->lattice, recipe->settings.border, recipe->max_size, where,
                              b->diags))
        return false;
    const int32_t margin = margin_of(recipe);
    b->place = re2d_place_heightmap(&b->land->lattice, b->heightmap, RE2DL_EDGE * margin);
    if (b->place.scale > 0)
        return true;
    re2d_report(b->diags, RE2D_D_LAND_SIZE, where,
                "%d steps for border and clearance leave nothing of the size %d x %d", margin,
                size[0], size[1]);
    return re2d_hint(b->diags, "raise \"size\", or use \"edge\": \"fade\"");
}

static double at_percent(const baker *b, double percent)
{
    return b->stats.min + (b->stats.max - b->stats.min) * percent / 100;
}

static double choose_sea_level(baker *b)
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
    const double coast = re2d_find_hidden_coast(&b->heightmap->grid, &b->stats, flat);
    if (b->recipe->players && !isnan(coast)) {
        b->report->sea_reason = "where the sea floor seems to end";
        return coast;
    }
    b->hidden_coast = coast;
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

static void pick_samples(const baker *b, const re2d_grid *grid)
{
    const re2dl_lattice *lattice = &b->land->lattice;
    for (int32_t y = 0; y < lattice->rows; y++)
        for (int32_t x = re2d_live_start(y); x < re2d_live_end(lattice, y); x++)
            b->field[re2dl_index(lattice, x, y)] =
                grid->samples[re2d_sample_under(&b->place, grid->width, grid->height, x, y)];
}

/* Everything that decides the heights, for one sea level. */
static void shape(baker *b, double sea)
{
    re2d_land *land = b->land;
    const re2d_grid above =
        re2d_heights_above(&b->pool, &b->heightmap->grid, sea, is_enlarged_coarsely(b));
    const re2d_land_edge edge = re2d_edge_of(b->recipe);
    if (b->stats.missing && edge != RE2D_EDGE_ERROR && !b->recipe->land_mask)
        re2d_fade_void_edges(&b->heightmap->grid, &above,
                             (b->stats.max - sea) * (edge == RE2D_EDGE_FIT ? LOW_WALL : HIGH_WALL),
                             b->recipe->seed);
    if (b->recipe->exact)
        pick_samples(b, &above);
    else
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
    b->report->faded =
        re2d_fade_edges(land, &b->place, b->recipe->seed, edge, b->field, &b->first_at_edge);
    quantise(b);
    RE2D_EACH (edit, b->recipe->edits) {
        if (edit->kind == RE2D_EDIT_RIVER)
            re2d_cut_river(&b->site, edit);
        else
            re2d_sculpt(&b->site, edit);
    }
    re2d_release(&b->pool, b->wanted);
    b->wanted = b->recipe->edits.count ? re2d_copy(&b->pool, land->level, land->count) : NULL;
    re2d_settle_coast(land, !b->recipe->exact);
    re2d_keep_depths(&b->site, b->wanted);
}

/* Land shrinks as the sea rises, so halving finds the level. */
static double solve_sea_level(baker *b)
{
    const double target = re2d_land_target_of(b->recipe);
    const int32_t reported = b->diags->list.count;
    double low =
        b->stats.min - (b->stats.max > b->stats.min ? (b->stats.max - b->stats.min) / 16 : 1);
    double high = b->stats.max;
    double best = high;
    double least_miss = INFINITY;
    for (int32_t i = 0; i < SEARCH_STEPS && least_miss > target / 400; i++) {
        const double sea = (float)((low + high) / 2);
        shape(b, sea);
        re2d_diags_cut(b->diags, reported);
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

/* Counts the land that is too near the border for its shelf. */
static int64_t count_cramped(const re2d_land *land)
{
    const re2d_land_settings *s = &land->settings;
    const int32_t room = s->border + s->shelf;
    int64_t cramped = 0;
    for (int32_t y = 0; y < land->lattice.rows; y++) {
        const int32_t end = re2d_live_end(&land->lattice, y);
        for (int32_t x = re2d_live_start(y); x < end; x++) {
            if (re2d_rim_distance(&land->lattice, x, y) >= room)
                x = RE2D_MAX(x, end - room);
            else
                cramped += land->level[re2dl_index(&land->lattice, x, y)] >= RE2D_SEA_LEVEL;
        }
    }
    return cramped;
}

static void judge_guesses(const baker *b)
{
    const re2d_recipe *recipe = b->recipe;
    if (is_enlarged_coarsely(b)) {
        re2d_report(b->diags, RE2D_D_HEIGHTMAP_COARSE, RE2D_NOWHERE,
                    "an 8-bit heightmap is enlarged %.1f times; its terraces are smoothed, but no "
                    "detail is gained",
                    b->place.scale / RE2DL_EDGE);
        /* The size was our own choice. */
        if (recipe->players && b->report->size_reason)
            re2d_set_severity(b->diags, re2d_latest(b->diags), RE2D_INFO);
    }
    if (!isnan(b->hidden_coast)) {
        re2d_report(b->diags, RE2D_D_SEA_LEVEL_DOUBTFUL, RE2D_AT(recipe->origin, "seaLevel"),
                    "the flat area at %g was taken for the sea, but looks like the bottom of a sea "
                    "floor that rises to a coast near %g",
                    b->report->sea_level, b->hidden_coast);
        re2d_hint(b->diags, "try --sea-level %g, or \"seaLevel\" in a recipe; %g keeps this island",
                  b->hidden_coast, b->report->sea_level);
    }
    const int64_t cramped =
        recipe->edge == RE2D_EDGE_AUTO && !recipe->players ? count_cramped(b->land) : 0;
    if (cramped)
        re2d_report(b->diags, RE2D_D_COAST_CRAMPED, RE2D_AT(recipe->origin, "size"),
                    "%" PRId64
                    " vertices of land are too near the border for their shelf and clearance",
                    cramped);
}

static bool judge_shape(const baker *b)
{
    const re2d_recipe *recipe = b->recipe;
    const re2d_land_counts counts = re2d_count_land(b->land);
    const double target = re2d_land_target_of(recipe);
    if (recipe->edge == RE2D_EDGE_ERROR && b->report->faded)
        return re2d_report(b->diags, RE2D_D_LAND_AT_EDGE, RE2D_AT(recipe->origin, "edge"),
                           "land reaches the edge at %" PRId64 " vertices, the first at (%d, %d)",
                           b->report->faded, re2d_x_of(b->land, b->first_at_edge),
                           re2d_y_of(b->land, b->first_at_edge));
    judge_guesses(b);
    if (counts.land == 0)
        re2d_report(b->diags, RE2D_D_NO_LAND, RE2D_AT(recipe->origin, "seaLevel"),
                    "there is no land: the sea is at %g and the samples run from %g to %g",
                    b->report->sea_level, b->stats.min, b->stats.max);
    if (fabs((double)counts.land - target) > target / 10)
        re2d_report(b->diags, RE2D_D_LAND_TARGET,
                    RE2D_AT(recipe->origin,
                            isnan(recipe->land_per_player) ? "landTarget" : "landPerPlayer"),
                    "the land has %" PRId64 " vertices, over 10%% from the target of %.0f",
                    counts.land, target);
    if (b->report->clipped)
        re2d_report(b->diags, RE2D_D_HEIGHTS_CLIPPED, RE2D_AT(recipe->origin, "unitsPerStep"),
                    "%" PRId64 " vertices are cut off at step %d", b->report->clipped,
                    RE2DL_HIGHEST);
    return true;
}

/* Returns false if it is cancelled, or the players do not fit. */
static bool finish(baker *b)
{
    const float *relief = re2d_furnish(&b->pool, &b->site, b->wanted, b->progress, b->report);
    if (!relief || !re2d_tell_progress(b->progress, "lighting the landscape", 0))
        return false;
    re2d_light_land(b->land, relief);
    return re2d_tell_progress(b->progress, "lighting the landscape", 1);
}

/* These are checked here, since flags may have given them. */
static bool check_players(const re2d_recipe *recipe, re2d_diags *diags)
{
    const re2d_where per_player = RE2D_AT(recipe->origin, "landPerPlayer");
    if (!isnan(recipe->land_per_player) && !recipe->players)
        return re2d_report(diags, RE2D_D_FIELD, per_player, "\"landPerPlayer\" needs \"players\"");
    if (!isnan(recipe->land_per_player) && !isnan(recipe->land_target))
        return re2d_report(diags, RE2D_D_FIELD, per_player,
                           "\"landPerPlayer\" and \"landTarget\" both set the land target");
    RE2D_EACH (object, recipe->objects) {
        if (!recipe->players || !(object->is_spawn || re2d_matches("port-[1-9]*", object->name)))
            continue;
        re2d_report(diags, RE2D_D_FIELD, RE2D_AT(object->origin, "name"),
                    "\"players\" places all spawns, and the ports called port-1 and so on");
        return re2d_hint(diags, "remove or rename \"%s\", or leave \"players\" out", object->name);
    }
    return true;
}

bool re2d_bake_land(const re2d_recipe *recipe, const re2d_heightmap *heightmap,
                    const re2d_progress *progress, re2d_land *land, re2d_land_report *report,
                    re2d_diags *diags)
{
    const int32_t errors = diags->errors;
    *land = (re2d_land){0};
    *report = (re2d_land_report){.voids = heightmap->stats.missing};
    baker b = {recipe, heightmap, progress, land, report, diags, .stats = heightmap->stats};
    b.site = (re2d_site){.land = land, .recipe = recipe, .place = &b.place, .diags = diags};
    b.hidden_coast = NAN;
    land->settings = recipe->settings;
    land->settings.marks_ocean |= recipe->players || recipe->settings.max_climb;
    if (!check_players(recipe, diags) || !choose_lattice(&b) ||
        !re2d_tell_progress(progress, "shaping the landscape", 0))
        return false;
    re2d_land_allocate(land);
    b.field = RE2D_NEW(&b.pool, float, land->count);
    shape(&b, isnan(recipe->sea_level) && !recipe->land_mask && !isnan(re2d_land_target_of(recipe))
                  ? solve_sea_level(&b)
                  : choose_sea_level(&b));
    re2d_release(&b.pool, b.field);
    const bool whole =
        judge_shape(&b) && re2d_tell_progress(progress, "dressing the landscape", 0) && finish(&b);
    report->place = b.place;
    re2d_pool_free(&b.site.surround.pool);
    re2d_pool_free(&b.pool);
    return whole && diags->errors == errors;
}
