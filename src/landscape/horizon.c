/* Horizons in the lattice's twelve directions. Walking a line, the points behind that can still be
   somebody's horizon form a convex hull; each is pushed and popped once, so the work is linear. */
#include "landscape/light.h"

#include <string.h>

enum {
    AXES = RE2D_DIRECTIONS / 2,
    ANGLE_STEPS = 4096,
    FULL_SKY = 4096
};

/* A step toward the first six directions, clockwise from north. Even ones are the long steps, which
   pass between two vertices. */
static const int32_t steps[AXES][2] = {{-1, -2}, {0, -1}, {1, -1}, {1, 0}, {2, 1}, {1, 1}};

typedef struct {
    int32_t position;
    int32_t height;
} point;

typedef struct {
    re2d_land *land;
    uint16_t *hidden;                /* of the sky, summed over the directions */
    uint8_t angles[ANGLE_STEPS + 1]; /* by gradient / (1 + gradient) */
    int32_t axis;
    ptrdiff_t stride;
    ptrdiff_t flank; /* from a vertex to one of the two that a long step passes between */
    int32_t points_a_step;
    float unit; /* the gradient of one half step of height over one point */
} sweeper;

/* One line's vertices. Its points are those and the midpoints that matter, with heights in half
 * steps. */
typedef struct {
    size_t first;
    int32_t count;
    point *points;
    int32_t point_count;
    point *hull;
    int32_t *distances; /* by position: from each point to its horizon */
    int32_t *rises;
    float *gradients[2]; /* from each vertex, against the step and along it */
    uint16_t *sky;
} line;

static inline int32_t surface(uint8_t level)
{
    return RE2D_MAX(level, RE2D_SEA_LEVEL);
}

/* For each point, its horizon among those that come before it in `direction`. */
static inline void sweep_line(const line *l, int32_t direction)
{
    const point *next = direction > 0 ? l->points : l->points + l->point_count - 1;
    int32_t *distances = l->distances;
    int32_t *rises = l->rises;
    /* The first lies so deep that no search goes on to it. */
    point *below = l->hull;
    *below = (point){next->position - direction, -1024};
    point top = *next;
    distances[top.position] = 1;
    rises[top.position] = 0;
    for (int32_t left = l->point_count - 1; left > 0; left--) {
        next += direction;
        const point here = *next;
        point way = {(here.position - top.position) * direction, top.height - here.height};
        while ((below->height - here.height) * way.position >=
               way.height * (here.position - below->position) * direction) {
            top = *below--;
            way = (point){(here.position - top.position) * direction, top.height - here.height};
        }
        distances[here.position] = way.position;
        rises[here.position] = way.height;
        *++below = top;
        top = here;
    }
}

static inline void find_gradients(const sweeper *s, const line *l, ptrdiff_t spacing,
                                  float *restrict gradients)
{
    const int32_t *distances = l->distances;
    const int32_t *rises = l->rises;
    const float unit = s->unit;
    for (int32_t i = 0, count = l->count; i < count; i++) {
        const float gradient = (float)rises[i * spacing] / (float)distances[i * spacing] * unit;
        gradients[i] = RE2D_MAX(gradient, 0.0F);
    }
}

/* The share of a slice of sky, weighted by the cosine, above a horizon: cos squared. */
static inline int32_t sky_above(float gradient)
{
    return (int32_t)(FULL_SKY / (1 + gradient * gradient));
}

static void record_line(const sweeper *s, const line *l)
{
    const int32_t count = l->count;
    for (int32_t i = 0; i < count; i++)
        l->sky[i] = (uint16_t)(sky_above(l->gradients[0][i]) + sky_above(l->gradients[1][i]));
    /* Most of the sea has all its sky, so what is summed is the part that is hidden. */
    for (int32_t i = 0; i < count; i++)
        if (l->sky[i] < 2 * FULL_SKY)
            s->hidden[(ptrdiff_t)l->first + i * s->stride] += 2 * FULL_SKY - l->sky[i];
    for (int32_t i = 0; s->land->horizon && i < 2 * count; i++) {
        const float gradient = l->gradients[i % 2][i / 2];
        /* Walking along the step, what lies behind is in the opposite direction. */
        s->land->horizon[(ptrdiff_t)l->first + i / 2 * s->stride][s->axis + i % 2 * AXES] =
            s->angles[(int32_t)(ANGLE_STEPS * gradient / (1 + gradient) + 0.5F)];
    }
}

/* A midpoint that stands no higher than the line between its vertices is nobody's horizon. */
static void read_points(const sweeper *s, line *l)
{
    const uint8_t *level = s->land->level + l->first;
    const ptrdiff_t stride = s->stride;
    const ptrdiff_t flank = s->flank;
    const int32_t spacing = s->points_a_step;
    const int32_t end = (l->count - 1) * spacing;
    point *next = l->points;
    int32_t before = surface(*level);
    *next++ = (point){0, 2 * before};
    for (int32_t position = spacing; position <= end; position += spacing, level += stride) {
        const int32_t height = surface(level[stride]);
        if (flank) {
            *next = (point){position - 1, surface(level[flank]) + surface(level[stride - flank])};
            next += next->height > before + height;
        }
        *next++ = (point){position, 2 * height};
        before = height;
    }
    l->point_count = (int32_t)(next - l->points);
}

/* Narrows `range` to the n for which start + n * step is from `low` to `high`. */
static void keep_within(int32_t start, int32_t step, int32_t low, int32_t high, int32_t range[2])
{
    if (step == 0) {
        range[1] = start < low || start > high ? -1 : range[1];
        return;
    }
    range[0] = re2d_ceil_in((double)((step > 0 ? low : high) - start) / step, range[0], INT32_MAX);
    range[1] = re2d_floor_in((double)((step > 0 ? high : low) - start) / step, -1, range[1]);
}

static void do_line(const sweeper *s, line *l, int32_t x, int32_t y)
{
    const re2dl_lattice *lattice = &s->land->lattice;
    const int32_t *step = steps[s->axis];
    /* From the first to the last vertex near enough to the live rectangle not to be dead. */
    int32_t range[] = {0, INT32_MAX};
    keep_within(x, step[0], 0, lattice->columns - 1, range);
    keep_within(y, step[1], 0, lattice->height, range);
    keep_within(2 * x - y, 2 * step[0] - step[1], -2 * lattice->chunk, 2 * lattice->width, range);
    if (range[0] > range[1])
        return;
    l->first = re2dl_index(lattice, x + range[0] * step[0], y + range[0] * step[1]);
    l->count = range[1] - range[0] + 1;
    read_points(s, l);
    for (int32_t along = 0; along < 2; along++) {
        /* Constants here give each case a loop of its own. */
        if (along)
            sweep_line(l, 1);
        else
            sweep_line(l, -1);
        if (s->flank)
            find_gradients(s, l, 2, l->gradients[along]);
        else
            find_gradients(s, l, 1, l->gradients[along]);
    }
    record_line(s, l);
}

/* A line starts at each vertex from which a step back leaves the plane. */
static re2d_ints find_starts(re2d_pool *pool, const re2dl_lattice *lattice, const int32_t step[2])
{
    re2d_ints starts = {0};
    for (int32_t y = 0; y < lattice->rows; y++) {
        const bool whole_row = y - step[1] < 0 || y - step[1] >= lattice->rows;
        const int32_t first = whole_row || step[0] > 0 ? 0 : lattice->columns + step[0];
        const int32_t end = whole_row || step[0] <= 0 ? lattice->columns : step[0];
        for (int32_t x = first; x < end; x++)
            RE2D_PUSH(pool, starts, (int32_t)re2dl_index(lattice, x, y));
    }
    return starts;
}

static void sweep_axis(sweeper *s, int32_t axis)
{
    const re2dl_lattice *lattice = &s->land->lattice;
    const bool is_long = axis % 2 == 0;
    s->axis = axis;
    s->stride = (ptrdiff_t)steps[axis][1] * lattice->columns + steps[axis][0];
    s->flank = is_long ? (ptrdiff_t)steps[axis + 1][1] * lattice->columns + steps[axis + 1][0] : 0;
    s->points_a_step = 1 + is_long;
    s->unit = (float)(s->land->settings.step_height / 2 / (is_long ? RE2DL_ROW : RE2DL_EDGE));
    re2d_pool pool = {0};
    const re2d_ints starts = find_starts(&pool, lattice, steps[axis]);
#pragma omp parallel
    {
        re2d_pool own = {0};
        const int32_t most = 2 * (lattice->columns + lattice->rows);
        line l = {.points = RE2D_NEW(&own, point, most),
                  .hull = RE2D_NEW(&own, point, most),
                  .distances = RE2D_NEW(&own, int32_t, most),
                  .rises = RE2D_NEW(&own, int32_t, most),
                  .gradients = {RE2D_NEW(&own, float, most), RE2D_NEW(&own, float, most)},
                  .sky = RE2D_NEW(&own, uint16_t, most)};
/* Neighbouring lines share cache lines, so each thread takes many at a time. */
#pragma omp for schedule(dynamic, 128)
        for (int32_t i = 0; i < starts.count; i++)
            do_line(s, &l, starts.at[i] % lattice->columns, starts.at[i] / lattice->columns);
        re2d_pool_free(&own);
    }
    re2d_pool_free(&pool);
}

void re2d_sweep_horizons(re2d_land *land)
{
    const re2dl_lattice *lattice = &land->lattice;
    sweeper s = {.land = land, .hidden = RE2D_NEW(&land->pool, uint16_t, land->count)};
    for (int32_t i = 0; land->horizon && i <= ANGLE_STEPS; i++)
        s.angles[i] = re2d_byte(re2d_atan2_deg(i, ANGLE_STEPS - i) * 255 / 90);
    for (int32_t axis = 0; axis < AXES; axis++)
        sweep_axis(&s, axis);
#pragma omp parallel for
    for (int32_t y = 0; y < lattice->rows; y++) {
        const int32_t start = re2dl_row_start(lattice, y);
        const int32_t end = re2dl_row_end(lattice, y);
        for (int32_t x = 0; x < lattice->columns; x++) {
            const size_t at = re2dl_index(lattice, x, y);
            const int32_t sky =
                ((FULL_SKY * RE2D_DIRECTIONS - s.hidden[at]) * 255 + FULL_SKY * AXES) /
                (FULL_SKY * RE2D_DIRECTIONS);
            /* At least 1, so that only dead vertices have no light at all. */
            if (x >= start && x < end)
                land->light[at][2] = (uint8_t)RE2D_MAX(sky, 1);
            else if (land->horizon)
                memset(land->horizon[at], 0, RE2D_DIRECTIONS);
        }
    }
    re2d_release(&land->pool, s.hidden);
}
