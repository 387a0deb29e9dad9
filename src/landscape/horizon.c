/* Horizons in the lattice's twelve directions. Walking a line, the points behind that can still be
   somebody's horizon form a convex hull; each is pushed and popped once, so the work is linear. */
#include "landscape/light.h"

#include <string.h>

enum {
    AXES = RE2D_DIRECTIONS / 2,
    ANGLE_STEPS = 4096,
    FULL_SKY = 4096,
    /* A line crosses a page of memory at nearly every step. Neighbouring lines cross the same ones,
       so a batch of them is read and written together, a stretch at a time. */
    BATCH = 32,
    STRETCH = 32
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

typedef struct {
    size_t first;
    int32_t count;    /* of its vertices */
    int16_t *heights; /* in half steps, by position: at vertices, and midway on long steps */
    uint16_t *hidden; /* by vertex */
} line;

/* Room for sweeping one line. Its points are its vertices and the midpoints that matter. */
typedef struct {
    point *points;
    int32_t point_count;
    point *hull;
    int32_t *distances; /* by position: from each point to its horizon */
    int32_t *rises;
    float *gradients[2]; /* from each vertex, against the step and along it */
} workspace;

static inline int32_t surface(uint8_t level)
{
    return RE2D_MAX(level, RE2D_SEA_LEVEL);
}

/* For each point, its horizon among those that come before it in `direction`. */
static inline void sweep_line(const workspace *w, int32_t direction)
{
    const point *next = direction > 0 ? w->points : w->points + w->point_count - 1;
    int32_t *distances = w->distances;
    int32_t *rises = w->rises;
    /* The first lies so deep that no search goes on to it. */
    point *below = w->hull;
    *below = (point){next->position - direction, -1024};
    point top = *next;
    distances[top.position] = 1;
    rises[top.position] = 0;
    for (int32_t left = w->point_count - 1; left > 0; left--) {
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

static inline void find_gradients(const sweeper *s, const workspace *w, int32_t count,
                                  ptrdiff_t spacing, float *restrict gradients)
{
    const int32_t *distances = w->distances;
    const int32_t *rises = w->rises;
    const float unit = s->unit;
    for (int32_t i = 0; i < count; i++) {
        const float gradient = (float)rises[i * spacing] / (float)distances[i * spacing] * unit;
        gradients[i] = RE2D_MAX(gradient, 0.0F);
    }
}

/* The share of a slice of sky, weighted by the cosine, above a horizon: cos squared. */
static inline int32_t sky_above(float gradient)
{
    return (int32_t)(FULL_SKY / (1 + gradient * gradient));
}

static void record_line(const sweeper *s, const line *l, const workspace *w)
{
    const int32_t count = l->count;
    for (int32_t i = 0; i < count; i++)
        l->hidden[i] = (uint16_t)(2 * FULL_SKY - sky_above(w->gradients[0][i]) -
                                  sky_above(w->gradients[1][i]));
    for (int32_t i = 0; s->land->horizon && i < 2 * count; i++) {
        const float gradient = w->gradients[i % 2][i / 2];
        /* Walking along the step, what lies behind is in the opposite direction. */
        s->land->horizon[(ptrdiff_t)l->first + i / 2 * s->stride][s->axis + i % 2 * AXES] =
            s->angles[(int32_t)(ANGLE_STEPS * gradient / (1 + gradient) + 0.5F)];
    }
}

/* A midpoint that stands no higher than the line between its vertices is nobody's horizon. */
static void choose_points(const sweeper *s, const line *l, workspace *w)
{
    const int16_t *heights = l->heights;
    const int32_t end = (l->count - 1) * s->points_a_step;
    point *next = w->points;
    for (int32_t at = 0; !s->flank && at < end; at++)
        *next++ = (point){at, heights[at]};
    for (int32_t at = 0; s->flank && at < end; at += 2) {
        *next++ = (point){at, heights[at]};
        *next = (point){at + 1, heights[at + 1]};
        next += 2 * heights[at + 1] > heights[at] + heights[at + 2];
    }
    *next++ = (point){end, heights[end]};
    w->point_count = (int32_t)(next - w->points);
}

static void read_stretch(const sweeper *s, const line *l, int32_t from)
{
    const ptrdiff_t stride = s->stride;
    const ptrdiff_t flank = s->flank;
    const int32_t end = RE2D_MIN(from + STRETCH, l->count);
    const uint8_t *level = s->land->level + l->first;
    int16_t *restrict heights = l->heights;
    for (ptrdiff_t i = from, spacing = s->points_a_step; i < end; i++)
        heights[i * spacing] = (int16_t)(2 * surface(level[i * stride]));
    for (ptrdiff_t i = RE2D_MAX(from, 1); flank && i < end; i++)
        heights[2 * i - 1] = (int16_t)(surface(level[(i - 1) * stride + flank]) +
                                       surface(level[i * stride - flank]));
}

static void add_stretch(const sweeper *s, const line *l, int32_t from)
{
    const int32_t end = RE2D_MIN(from + STRETCH, l->count);
    uint16_t *restrict sums = s->hidden + l->first;
    for (ptrdiff_t i = from, stride = s->stride; i < end; i++)
        sums[i * stride] += l->hidden[i];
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

static void place_line(const sweeper *s, line *l, int32_t start)
{
    const re2dl_lattice *lattice = &s->land->lattice;
    const int32_t x = start % lattice->columns;
    const int32_t y = start / lattice->columns;
    const int32_t *step = steps[s->axis];
    /* From the first to the last vertex near enough to the live rectangle not to be dead. */
    int32_t range[] = {0, INT32_MAX};
    keep_within(x, step[0], 0, lattice->columns - 1, range);
    keep_within(y, step[1], 0, lattice->height, range);
    keep_within(2 * x - y, 2 * step[0] - step[1], -2 * lattice->chunk, 2 * lattice->width, range);
    l->count = range[0] > range[1] ? 0 : range[1] - range[0] + 1;
    l->first = l->count ? re2dl_index(lattice, x + range[0] * step[0], y + range[0] * step[1]) : 0;
}

static void do_line(const sweeper *s, const line *l, workspace *w)
{
    choose_points(s, l, w);
    for (int32_t along = 0; along < 2; along++) {
        /* Constants here give each case a loop of its own. */
        if (along)
            sweep_line(w, 1);
        else
            sweep_line(w, -1);
        if (s->flank)
            find_gradients(s, w, l->count, 2, w->gradients[along]);
        else
            find_gradients(s, w, l->count, 1, w->gradients[along]);
    }
    record_line(s, l, w);
}

static void do_batch(const sweeper *s, const int32_t *starts, int32_t count, line *lines,
                     workspace *w)
{
    int32_t longest = 0;
    for (int32_t i = 0; i < count; i++) {
        place_line(s, &lines[i], starts[i]);
        longest = RE2D_MAX(longest, lines[i].count);
    }
    for (int32_t from = 0; from < longest; from += STRETCH)
        for (int32_t i = 0; i < count; i++)
            read_stretch(s, &lines[i], from);
    for (int32_t i = 0; i < count; i++)
        if (lines[i].count)
            do_line(s, &lines[i], w);
    for (int32_t from = 0; from < longest; from += STRETCH)
        for (int32_t i = 0; i < count; i++)
            add_stretch(s, &lines[i], from);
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
        const int32_t most = 2 * RE2D_MAX(lattice->columns, lattice->rows);
        workspace w = {.points = RE2D_NEW(&own, point, most),
                       .hull = RE2D_NEW(&own, point, most),
                       .distances = RE2D_NEW(&own, int32_t, most),
                       .rises = RE2D_NEW(&own, int32_t, most),
                       .gradients = {RE2D_NEW(&own, float, most), RE2D_NEW(&own, float, most)}};
        line lines[BATCH];
        for (int32_t i = 0; i < BATCH; i++)
            lines[i] =
                (line){.heights = RE2D_NEW(&own, int16_t, most), RE2D_NEW(&own, uint16_t, most)};
/* Neighbouring batches share cache lines, so each thread takes several at a time. */
#pragma omp for schedule(dynamic, 4)
        for (int32_t i = 0; i < starts.count; i += BATCH)
            do_batch(s, starts.at + i, RE2D_MIN(BATCH, starts.count - i), lines, &w);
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
