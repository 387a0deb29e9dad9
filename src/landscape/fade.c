/* Land that runs off the map is sunk from outside in. Low ground floods further than high, and the
   reach of the sea wanders, so the result is bays and headlands and not a frame. */
#include "base/noise.h"
#include "landscape/recipe.h"

#include <string.h>

enum {
    WATER,
    DRY,
    CUT_OFF
};

/* The rectangle in which land may stand, on the ground, and how far inward the fade reaches. */
typedef struct {
    re2dl_point centre;
    re2dl_point half;
    double width;
} frame;

static frame frame_of(const re2d_land *land, const re2d_placement *place)
{
    const re2dl_point centre = {(place->low.x + place->high.x) / 2,
                                (place->low.y + place->high.y) / 2};
    const double border = land->settings.border;
    const re2dl_point half = {
        RE2D_MIN(centre.x - place->low.x, centre.x - RE2DL_EDGE * (border - 1)),
        RE2D_MIN(centre.y - place->low.y, centre.y - RE2DL_ROW * (border - 0.5))};
    return (frame){centre, half, RE2D_MAX(0.42 * RE2D_MIN(half.x, half.y), RE2DL_EDGE)};
}

/* How far a point is inside the frame, with corners of that radius. */
static double depth_inside(const frame *f, re2dl_point ground, double corner)
{
    const double x = fabs(ground.x - f->centre.x) - f->half.x + corner;
    const double y = fabs(ground.y - f->centre.y) - f->half.y + corner;
    return corner - (x > 0 && y > 0 ? sqrt(x * x + y * y) : RE2D_MAX(x, y));
}

/* Sorts the vertices into water and dry, drowning those beyond the picture; with `has_room` its
 * water goes on there, so that a shelf is not cut off. Land at its rim or in the border gets a 0 in
 * `distance`. Returns how many vertices that is. */
static int64_t find_contact(const re2d_land *land, const re2d_placement *place, bool has_room,
                            float *field, uint8_t *kinds, uint8_t *distance)
{
    const re2dl_lattice *lattice = &land->lattice;
    int64_t touching = 0;
    memset(distance, 255, land->count);
#pragma omp parallel for reduction(+ : touching)
    for (int32_t y = 0; y < lattice->rows; y++) {
        for (int32_t x = re2d_live_start(y); x < re2d_live_end(lattice, y); x++) {
            const size_t at = re2dl_index(lattice, x, y);
            const re2dl_point g = re2dl_to_ground(x, y);
            const double to_rim = RE2D_MIN(RE2D_MIN(g.x - place->low.x, place->high.x - g.x),
                                           RE2D_MIN(g.y - place->low.y, place->high.y - g.y));
            if (to_rim < 0 && (!has_room || field[at] > 0))
                field[at] = RE2DL_SEA_BOTTOM;
            kinds[at] = y > 0 && y < lattice->height && field[at] > 0 ? DRY : WATER;
            if (kinds[at] == WATER || (!re2d_in_border(land, x, y) && to_rim >= RE2DL_EDGE))
                continue;
            distance[at] = 0;
            touching++;
        }
    }
    return touching;
}

/* How far a run of vertices is from the sea that comes in, in widths of the fade. */
typedef struct {
    double reach[RE2D_RUN]; /* with round corners */
    float guard[RE2D_RUN];  /* with square ones */

} run;

/* The fade ends here. */
#define FULL_REACH 1.6

static void measure(const frame *f, re2dl_point ground, int32_t to_contact, run *r, int32_t i)
{
    const double inside = depth_inside(f, ground, 0);
    const double rounded =
        depth_inside(f, ground, RE2D_MIN(1.9 * f->width, RE2D_MIN(f->half.x, f->half.y)));
    /* Distances stop at 255 steps, so on a large map they are stretched to the fade's width. */
    const double along = to_contact * RE2D_MAX(RE2DL_ROW, 1.7 * f->width / 255) - 1.5 * inside;
    r->reach[i] = (rounded + RE2D_MAX(along, 0)) / f->width;
    r->guard[i] = (float)((inside + RE2D_MAX(along, 0)) / f->width);
}

/* From 0 where the sea must be to 1 where the land is untouched. */
static float share_kept(float reach, float guard, float wander, float coves)
{
    const float shifted =
        reach + (0.3F - wander) * 1.5F * re2d_smoothstep((float)FULL_REACH, 0.5F, reach) + 0.3F;
    /* Whatever the wandering, the sea has the frame itself, and bites into what is next to it. */
    const float guarded = guard * 2.6F - 2 * coves * coves;
    return re2d_smoothstep(0, 1, RE2D_MIN(shifted, guarded));
}

typedef struct {
    const re2dl_lattice *lattice;
    frame frame;
    uint32_t seed;
    float depth;
    float *field;
    const uint8_t *kinds;
    const uint8_t *distance;
} sinker;

/* `scale` is its features for each width of the fade, which is at least an edge. */
static void find_noise(const sinker *s, int32_t x, int32_t y, double scale, uint32_t seed,
                       int32_t octaves, float values[RE2D_RUN])
{
    float xs[RE2D_RUN];
    for (int32_t i = 0; i < RE2D_RUN; i++)
        xs[i] = (float)(re2dl_to_ground(x + i, y).x / s->frame.width * scale);
    re2d_fractal_run(xs, (float)(RE2DL_ROW * y / s->frame.width * scale), seed, octaves, values);
}

/* Returns how many vertices go under. */
static int32_t sink_run(const sinker *s, int32_t x, int32_t y, int32_t count)
{
    const size_t first = re2dl_index(s->lattice, x, y);
    if (!memchr(s->kinds + first, CUT_OFF, (size_t)count))
        return 0;
    run r = {0};
    bool fades = false;
    for (int32_t i = 0; i < count; i++) {
        measure(&s->frame, re2dl_to_ground(x + i, y), s->distance[first + (size_t)i], &r, i);
        fades |= r.reach[i] < FULL_REACH;
    }
    if (!fades)
        return 0;
    float noises[2][RE2D_RUN];
    find_noise(s, x, y, 0.9, s->seed, 6, noises[0]);
    find_noise(s, x, y, 2.5, s->seed + 1, 4, noises[1]);
    int32_t sunk = 0;
    for (int32_t i = 0; i < count; i++) {
        float *height = s->field + first + i;
        if (s->kinds[first + (size_t)i] != CUT_OFF || r.reach[i] >= FULL_REACH)
            continue;
        const float kept = share_kept((float)r.reach[i], r.guard[i], noises[0][i], noises[1][i]);
        *height = *height * kept - s->depth * (1 - kept);
        sunk += *height <= 0;
    }
    return sunk;
}

static int64_t sink(sinker s)
{
    double sum = 0;
    int64_t count = 0;
    for (size_t at = 0, end = re2dl_index(s.lattice, 0, s.lattice->rows); at < end; at++) {
        if (s.kinds[at] != CUT_OFF)
            continue;
        sum += s.field[at];
        count++;
    }
    s.depth = (float)(0.5 * sum / (double)count);
    int64_t sunk = 0;
#pragma omp parallel for reduction(+ : sunk) schedule(dynamic, 16)
    for (int32_t y = 0; y < s.lattice->rows; y++) {
        const int32_t end = re2d_live_end(s.lattice, y);
        for (int32_t x = re2d_live_start(y); x < end; x += RE2D_RUN)
            sunk += sink_run(&s, x, y, RE2D_MIN(RE2D_RUN, end - x));
    }
    return sunk;
}

int64_t re2d_fade_edges(const re2d_land *land, const re2d_placement *place, uint32_t seed,
                        re2d_land_edge edge, float *field, size_t *first)
{
    re2d_pool pool = {0};

    uint8_t *kinds = RE2D_NEW(&pool, uint8_t, land->count);
    uint8_t *distance = RE2D_NEW(&pool, uint8_t, land->count);
    int64_t count = find_contact(land, place, edge == RE2D_EDGE_FIT, field, kinds, distance);
    if (count)
        *first = (size_t)((const uint8_t *)memchr(distance, 0, land->count) - distance);
    if (count && edge != RE2D_EDGE_ERROR) {
        /* Only land that is joined to the edge sinks; an island beside it stays whole. */
        for (size_t at = *first; at < land->count; at++)
            if (distance[at] == 0 && kinds[at] == DRY)
                re2d_flood(&land->lattice, kinds, at, DRY, CUT_OFF);
        re2d_spread_distance(&land->lattice, distance);
        count =
            sink((sinker){&land->lattice, frame_of(land, place), seed, 0, field, kinds, distance});
    }
    re2d_pool_free(&pool);
    return count;
}
