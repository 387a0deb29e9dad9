#include "landscape/shaping/line.h"

#include <string.h>

static size_t inner_vertex(const re2dl_lattice *lattice, int32_t x, int32_t y)
{
    return y > 0 && y < lattice->height ? re2d_live_index(lattice, x, y) : 0;
}

size_t re2d_vertex_near(const re2d_land *land, re2dl_point point)
{
    const double y = point.y / RE2D_ROW_STEPS;
    const re2d_triangle t = re2d_triangle_at(point.x + y / 2, y);
    const int32_t corner = re2d_nearest_corner(&t);
    return inner_vertex(&land->lattice, t.x[corner], t.y[corner]);
}

re2d_polyline re2d_line_through(re2d_pool *pool, const re2d_land *land, const re2d_ints *vertices)
{
    re2d_polyline line = {0};
    RE2D_EACH (at, *vertices)
        RE2D_PUSH(pool, line, re2d_point_of(land, (size_t)*at));
    return line;
}

re2d_polyline re2d_even_line(re2d_pool *pool, const re2d_polyline *line, double spacing)
{
    re2d_polyline even = {0};
    double ahead = 0;
    for (int32_t i = 1; i < line->count; i++) {
        const double length = re2d_points_apart(line->at[i - 1], line->at[i]);
        while (ahead < length) {
            RE2D_PUSH(pool, even, re2d_point_between(line->at[i - 1], line->at[i], ahead / length));
            ahead += spacing;
        }
        ahead -= length;
    }
    if (line->count)
        RE2D_PUSH(pool, even, line->at[line->count - 1]);
    return even;
}

void re2d_smooth_values(float *values, int32_t count, int32_t passes)
{
    for (int32_t pass = 0; pass < passes && count > 2; pass++) {
        float before = values[0];
        for (int32_t i = 1; i + 1 < count; i++) {
            const float own = values[i];
            values[i] = (before + own + values[i + 1]) / 3;
            before = own;
        }
    }
}

/* A vertex is queued again whenever a nearer point is found for it. */
static void offer(re2d_surround *s, re2d_nearby offered)
{
    int32_t *slot = &s->slots[offered.at];
    if (*slot && s->found.at[*slot - 1].distance <= offered.distance)
        return;
    if (!*slot) {
        RE2D_PUSH(&s->pool, s->found, offered);
        *slot = s->found.count;
    }
    s->found.at[*slot - 1] = offered;
    RE2D_PUSH(&s->pool, s->queue, *slot - 1);
}

void re2d_find_surround(re2d_surround *s, const re2d_land *land, const re2d_polyline *seeds,
                        double reach)
{
    if (!s->slots)
        s->slots = RE2D_NEW(&s->pool, int32_t, land->count);
    RE2D_EACH (old, s->found)
        s->slots[old->at] = 0;
    s->found.count = 0;
    s->queue.count = 0;
    for (int32_t seed = 0; seed < seeds->count; seed++) {
        const size_t at = re2d_vertex_near(land, seeds->at[seed]);
        const double distance = re2d_points_apart(re2d_point_of(land, at), seeds->at[seed]);
        if (at)
            offer(s, (re2d_nearby){(int32_t)at, seed, (float)distance});
    }
    for (int32_t next = 0; next < s->queue.count; next++) {
        const re2d_nearby from = s->found.at[s->queue.at[next]];
        const int32_t x = re2d_x_of(land, (size_t)from.at);
        const int32_t y = re2d_y_of(land, (size_t)from.at);
        for (int32_t i = 0; i < 6; i++) {
            const size_t at =
                inner_vertex(&land->lattice, x + re2dl_step_x(i), y + re2dl_step_y(i));
            const double distance =
                re2d_points_apart(re2d_point_of(land, at), seeds->at[from.seed]);
            if (at && distance <= reach)
                offer(s, (re2d_nearby){(int32_t)at, from.seed, (float)distance});
        }
    }
}

void re2d_smooth_surround(const re2d_surround *s, const re2d_land *land, const uint8_t *outside,
                          int32_t passes, float *values)
{
    re2d_pool pool = {0};
    float *next = RE2D_NEW(&pool, float, s->found.count);
    for (int32_t pass = 0; pass < passes; pass++) {
#pragma omp parallel for if (s->found.count > 100000)
        for (int32_t i = 0; i < s->found.count; i++) {
            float sum = values[i];
            for (int32_t k = 0; k < 6; k++) {
                const size_t at = re2d_neighbour(&land->lattice, (size_t)s->found.at[i].at, k);
                const float beyond = outside ? (float)outside[at] : values[i];
                sum += s->slots[at] ? values[s->slots[at] - 1] : beyond;
            }
            next[i] = sum / 7;
        }
        memcpy(values, next, (size_t)s->found.count * sizeof *values);
    }
    re2d_pool_free(&pool);
}
