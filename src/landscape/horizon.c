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
    uint16_t *sky;                   /* summed over the directions */
    uint8_t angles[ANGLE_STEPS + 1]; /* by gradient / (1 + gradient) */
    int32_t axis;
    ptrdiff_t stride;
    ptrdiff_t flank; /* from a vertex to one of the two that a long step passes between */
    int32_t points_a_step;
    float unit; /* the gradient of one half step of height over one point */
} sweeper;

/* One line's vertices, and their heights in half steps with those of the midpoints between. */
typedef struct {
    size_t first;
    int32_t count;
    int32_t *heights;
    point *hull;
    float *gradients;
} line;

static inline int32_t surface(const re2d_land *land, size_t at)
{
    return RE2D_MAX(land->level[at], RE2D_SEA_LEVEL);
}

/* For each point, the gradient to its horizon among those that come before it in `direction`. */
static void sweep_line(const sweeper *s, const line *l, int32_t direction)
{
    const int32_t points = (l->count - 1) * s->points_a_step + 1;
    const int32_t *heights = direction > 0 ? l->heights : l->heights + points - 1;
    point *hull = l->hull;
    int32_t top = 0;
    hull[0] = (point){0, heights[0]};
    l->gradients[0] = 0;
    for (int32_t i = 1; i < points; i++) {
        const int32_t height = heights[(ptrdiff_t)i * direction];
        while (top > 0 && (hull[top - 1].height - height) * (i - hull[top].position) >=
                              (hull[top].height - height) * (i - hull[top - 1].position))
            top--;
        l->gradients[i] = (float)(hull[top].height - height) / (float)(i - hull[top].position);
        hull[++top] = (point){i, height};
    }
}

static void record_line(const sweeper *s, const line *l, int32_t direction)
{
    uint8_t(*horizon)[RE2D_DIRECTIONS] = s->land->horizon;
    /* Walking along the step, what lies behind is in the opposite direction. */
    const int32_t slot = direction > 0 ? s->axis + AXES : s->axis;
    size_t at = direction > 0 ? l->first : l->first + (size_t)((l->count - 1) * s->stride);
    for (int32_t i = 0; i < l->count; i++, at += (size_t)(direction * s->stride)) {
        const float signed_gradient = l->gradients[(ptrdiff_t)i * s->points_a_step] * s->unit;
        const float gradient = RE2D_MAX(signed_gradient, 0.0F);
        /* The share of a slice of sky, weighted by the cosine, above a horizon: cos squared. */
        s->sky[at] += (uint16_t)(FULL_SKY / (1 + gradient * gradient));
        if (horizon)
            horizon[at][slot] =
                s->angles[(int32_t)(ANGLE_STEPS * gradient / (1 + gradient) + 0.5F)];
    }
}

static void do_line(const sweeper *s, line *l, int32_t x, int32_t y)
{
    const re2d_land *land = s->land;
    const re2dl_lattice *lattice = &land->lattice;
    const int32_t *step = steps[s->axis];
    l->count = 0;
    /* From the first to the last vertex near enough to the live rectangle not to be dead. */
    for (; x >= 0 && x < lattice->columns && y >= 0 && y < lattice->rows;
         x += step[0], y += step[1]) {
        if (2 * x - y < -2 * lattice->chunk || 2 * x - y > 2 * lattice->width)
            continue;
        const size_t at = re2dl_index(lattice, x, y);
        int32_t *height = l->heights + (ptrdiff_t)l->count * s->points_a_step;
        if (l->count++ == 0)
            l->first = at;
        else if (s->flank)
            height[-1] = surface(land, at - (size_t)s->flank) +
                         surface(land, at - (size_t)(s->stride - s->flank));
        *height = 2 * surface(land, at);
    }
    for (int32_t direction = -1; l->count && direction <= 1; direction += 2) {
        sweep_line(s, l, direction);
        record_line(s, l, direction);
    }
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
        line l = {.heights = RE2D_NEW(&own, int32_t, most),
                  .hull = RE2D_NEW(&own, point, most),
                  .gradients = RE2D_NEW(&own, float, most)};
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
    sweeper s = {.land = land, .sky = RE2D_NEW(&land->pool, uint16_t, land->count)};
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
            const int32_t sky = (s.sky[at] * 255 + FULL_SKY * AXES) / (FULL_SKY * RE2D_DIRECTIONS);
            /* At least 1, so that only dead vertices have no light at all. */
            if (x >= start && x < end)
                land->light[at][2] = (uint8_t)RE2D_MAX(sky, 1);
            else if (land->horizon)
                memset(land->horizon[at], 0, RE2D_DIRECTIONS);
        }
    }
    re2d_release(&land->pool, s.sky);
}
