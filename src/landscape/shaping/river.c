/* Water lies only at level 0, so a river is a valley cut down to the sea's level. The ground beside
   it is scaled down, not cut to a ramp, and so the banks keep the land's own spurs and gullies. */
#include "base/noise.h"
#include "landscape/coast.h"
#include "landscape/codes.h"
#include "landscape/shaping/route.h"
#include "landscape/shaping/shaping.h"

enum {
    WANDER_SALT = 0x7100,
    BEND_SALT,
    WIDTH_SALT,
    BANK_SALT,
    ROUTE_STRIDE = 20, /* of the route's vertices, the river keeps to every so many */
    MOUTH_DEPTH = 2,
    ALONG_PASSES = 600,
    ACROSS_PASSES = 40
};

#define SPACING 0.5
/* Half a width at which the water has no gaps. */
#define NARROWEST 0.75F
#define NARROWEST_BANK 4.0F

static float noise_at(const re2d_site *site, re2dl_point p, double scale, uint32_t salt)
{
    return re2d_fractal((float)(p.x / scale), (float)(p.y / scale), site->recipe->seed + salt, 0,
                        3);
}

static float height_at(const re2d_land *land, size_t at)
{
    return (float)RE2D_MAX(land->level[at] - RE2D_SEA_LEVEL, 0);
}

/* Water keeps to low ground, and would rather go far than climb. */
static float flow_cost(const void *context, size_t from, size_t to)
{
    const re2d_site *site = context;
    const re2d_land *land = site->land;
    if (re2d_rim_distance(&land->lattice, re2d_x_of(land, to), re2d_y_of(land, to)) < 1)
        return INFINITY;
    const float climb = RE2D_MAX(height_at(land, to) - height_at(land, from), 0);
    return (1 + height_at(land, to) / 4) *
               (0.4F + 1.2F * noise_at(site, re2d_point_of(land, to), 14, WANDER_SALT)) +
           6 * climb;
}

static re2d_polyline way_to_the_sea(re2d_pool *pool, const re2d_site *site, const re2d_edit *edit)
{
    const re2d_land *land = site->land;
    int32_t vertex[2];
    re2d_shape_vertex(&edit->shape, site->place, vertex);
    const size_t start = re2d_vertex_near(
        land, (re2dl_point){vertex[0] - vertex[1] / 2.0, vertex[1] * RE2D_ROW_STEPS});
    uint8_t *ocean = RE2D_NEW(pool, uint8_t, land->count);
    re2d_find_ocean(land, ocean);
    re2d_polyline line = {0};
    if (ocean[start]) {
        re2d_report(site->diags, RE2D_D_RIVER_DRY, RE2D_AT(edit->origin, "river"),
                    "its source at vertex (%d, %d) is in the sea", vertex[0], vertex[1]);
        return line;
    }
    /* The mouth is where the sea deepens, and not at the head of some narrow inlet. */
    for (size_t at = 0; at < land->count; at++)
        ocean[at] &= land->level[at] <= RE2D_SEA_LEVEL - MOUTH_DEPTH;
    const re2d_ints route =
        re2d_find_route(pool, land, &(re2d_quest){flow_cost, site, start, .goals = ocean});
    for (int32_t i = 0; i < route.count; i++)
        if (i == 0 || (route.count - 1 - i) % ROUTE_STRIDE == 0)
            RE2D_PUSH(pool, line, re2d_point_of(land, (size_t)route.at[i]));
    return line;
}

static double catmull_rom(double a, double b, double c, double d, double t)
{
    return b + t / 2 * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)));
}

/* A curve through every point, which meanders between them. */
static re2d_polyline wind_through(re2d_pool *pool, const re2d_site *site,
                                  const re2d_polyline *points, double width)
{
    const double wavelength = 5 + 1.5 * width;
    re2d_polyline curve = {0};
    int32_t side = 1;
    for (int32_t i = 0; i + 1 < points->count; i++) {
        const re2dl_point a = points->at[RE2D_MAX(i - 1, 0)];
        const re2dl_point b = points->at[i];
        const re2dl_point c = points->at[i + 1];
        const re2dl_point d = points->at[RE2D_MIN(i + 2, points->count - 1)];
        const double length = re2d_points_apart(b, c);
        const int32_t pieces = re2d_ceil_in(length, 0, RE2D_MAX_LAND_SIZE);
        const int32_t bends = re2d_floor_in(length / wavelength / 2, 1, RE2D_MAX_LAND_SIZE);
        for (int32_t k = 0; k < pieces; k++) {
            const double t = (double)k / pieces;
            const re2dl_point p = {catmull_rom(a.x, b.x, c.x, d.x, t),
                                   catmull_rom(a.y, b.y, c.y, d.y, t)};
            const double bend = noise_at(site, p, 2 * wavelength, BEND_SALT) - 0.5;
            const double swing = 0.3 * re2d_sin_deg(180 * t * bends) * side;
            const float freedom =
                re2d_smoothstep(0, (float)wavelength / 2, (float)(RE2D_MIN(t, 1 - t) * length));
            const double aside = (wavelength * bend * freedom +
                                  RE2D_MIN(length / bends, 2 * wavelength) * swing * (0.5 + bend)) /
                                 length;
            RE2D_PUSH(pool, curve,
                      (re2dl_point){p.x - (c.y - b.y) * aside, p.y + (c.x - b.x) * aside});
        }
        side = bends % 2 ? -side : side;
    }
    if (points->count)
        RE2D_PUSH(pool, curve, points->at[points->count - 1]);
    return re2d_even_line(pool, &curve, SPACING);
}

/* For each point of the line: half the width of the water, and the width of each bank. */
typedef struct {
    float *water;
    float *bank;
    float widest;
} valley;

static valley measure_valley(re2d_pool *pool, const re2d_site *site, const re2d_edit *edit,
                             const re2d_polyline *line)
{
    valley v = {RE2D_NEW(pool, float, line->count), RE2D_NEW(pool, float, line->count), 0};
    const float half = (float)edit->shape.width / 2;
    for (int32_t i = 0; i < line->count; i++) {
        const float along = (float)i / (float)line->count;
        const float swell = 0.7F + 0.6F * noise_at(site, line->at[i], 9, WIDTH_SALT);
        const float growth = 0.35F + 0.65F * re2d_smoothstep(0, 0.45F, along) +
                             0.7F * re2d_smoothstep(0.8F, 1, along);
        v.water[i] = RE2D_MAX(half * swell * growth, NARROWEST);
        /* A smooth step is half as steep again in its middle as on average. */
        v.bank[i] = NARROWEST_BANK +
                    1.5F * height_at(site->land, re2d_vertex_near(site->land, line->at[i])) /
                        (float)edit->river.banks;
    }
    re2d_smooth_values(v.bank, line->count, ALONG_PASSES);
    for (int32_t i = 0; i < line->count; i++)
        v.widest = RE2D_MAX(v.widest, v.water[i] + v.bank[i]);
    return v;
}

/* The bank's width at each vertex around. Inside a bend, neighbours take theirs from far parts of
   the river, which would leave a scarp between them. */
static float *spread_banks(re2d_pool *pool, const re2d_site *site, const valley *v)
{
    const re2d_surround *s = &site->surround;
    float *banks = RE2D_NEW(pool, float, s->found.count);
    for (int32_t i = 0; i < s->found.count; i++)
        banks[i] = v->bank[s->found.at[i].seed];
    re2d_smooth_surround(s, site->land, NULL, ACROSS_PASSES, banks);
    return banks;
}

/* Returns whether it made water of dry land. */
static bool cut_vertex(const re2d_site *site, const re2d_edit *edit, const valley *v,
                       const re2d_nearby *near, float bank)
{
    uint8_t *level = &site->land->level[near->at];
    const bool was_dry = *level >= RE2D_SEA_LEVEL;
    const float ashore = near->distance - v->water[near->seed];
    if (ashore <= 0) {
        const int32_t depth = re2d_ceil_in(1 - 2.5 * ashore, 1, edit->river.depth);
        *level = (uint8_t)RE2D_MIN(*level, RE2D_SEA_LEVEL - depth);
        return was_dry;
    }
    if (!was_dry || ashore >= 1.5F * bank)
        return false;
    const float spurs = noise_at(site, re2d_point_of(site->land, (size_t)near->at), 11, BANK_SALT);
    const float kept = re2d_smoothstep(-0.1F * bank, bank * (0.8F + 0.6F * spurs), ashore);
    *level = (uint8_t)(RE2D_SEA_LEVEL +
                       re2d_floor_in(height_at(site->land, (size_t)near->at) * kept + 0.5, 0,
                                     RE2DL_HIGHEST));
    return false;
}

void re2d_cut_river(re2d_site *site, const re2d_edit *edit)
{
    re2d_pool pool = {0};
    const re2d_polyline points = edit->shape.kind == RE2D_PATH
                                     ? re2d_shape_line(&pool, &edit->shape, site->place)
                                     : way_to_the_sea(&pool, site, edit);
    const re2d_polyline line = wind_through(&pool, site, &points, edit->shape.width);
    const valley v = measure_valley(&pool, site, edit, &line);
    re2d_find_surround(&site->surround, site->land, &line, 1.5 * v.widest);
    const float *banks = spread_banks(&pool, site, &v);
    bool flows = false;
    for (int32_t i = 0; i < site->surround.found.count; i++)
        flows |= cut_vertex(site, edit, &v, &site->surround.found.at[i], banks[i]);
    if (points.count && !flows)
        re2d_report(site->diags, RE2D_D_RIVER_DRY, RE2D_AT(edit->origin, "river"),
                    "this river crosses no land");
    re2d_pool_free(&pool);
}
