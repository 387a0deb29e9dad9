/* The vertices that an edit's shape covers. */
#include "base/sort.h"
#include "landscape/recipe.h"

enum {
    FAR_AWAY = 1 << 20
};

static re2dl_point ground_of(const re2d_shape *shape, const re2d_placement *place)
{
    const double *v = shape->values;
    /* A pixel's position is its middle; a rectangle starts at its corner. */
    const double middle = shape->kind == RE2D_RECT ? 0 : 0.5;
    /* A flip brings a rectangle's last row to its top. */
    const double down =
        shape->kind == RE2D_RECT && shape->in_pixels && place->flipped ? v[3] : middle;
    return shape->in_pixels ? re2d_pixel_to_ground(place, v[0] + middle, v[1] + down)
                            : re2dl_to_ground(v[0], v[1]);
}

void re2d_shape_vertex(const re2d_shape *shape, const re2d_placement *place, int32_t vertex[2])
{
    const re2dl_point ground = ground_of(shape, place);
    vertex[1] = re2d_floor_in(ground.y / RE2DL_ROW + 0.5, -FAR_AWAY, FAR_AWAY);
    vertex[0] = re2d_floor_in(ground.x / RE2DL_EDGE + vertex[1] / 2.0 + 0.5, -FAR_AWAY, FAR_AWAY);
}

/* Circles include their rim; rectangles are half-open. `SLACK` decides vertices exactly on one. */
#define SLACK 1e-6

static void add_simple(re2d_pool *pool, const re2dl_lattice *lattice, const re2d_shape *shape,
                       const re2d_placement *place, re2d_ints *vertices)
{
    re2dl_point at = ground_of(shape, place);
    const double unit = shape->in_pixels ? place->scale : RE2DL_EDGE;
    const double width =
        shape->kind == RE2D_POINT
            ? 0
            : shape->values[2] *
                  (shape->in_pixels && shape->kind == RE2D_RECT ? place->scale_across : unit);
    if (shape->kind == RE2D_POINT) {
        int32_t vertex[2];
        re2d_shape_vertex(shape, place, vertex);
        at = re2dl_to_ground(vertex[0], vertex[1]);
    }
    const bool rect = shape->kind == RE2D_RECT;
    const double top = rect ? at.y : at.y - width;
    const double bottom =
        rect ? at.y + shape->values[3] * (shape->in_pixels ? unit : RE2DL_ROW) - 1e-3
             : at.y + width;
    for (int32_t y = re2d_ceil_in(top / RE2DL_ROW - SLACK, 0, lattice->rows);
         y <= re2d_floor_in(bottom / RE2DL_ROW + SLACK, -1, lattice->height); y++) {
        const double down = RE2DL_ROW * y - at.y;
        const double half = sqrt(RE2D_MAX(width * width - down * down, 0));
        const double left = (rect ? at.x : at.x - half) / RE2DL_EDGE + y / 2.0;
        const double right = (rect ? at.x + width - 1e-3 : at.x + half) / RE2DL_EDGE + y / 2.0;
        for (int32_t x = re2d_ceil_in(left - SLACK, 0, lattice->columns);
             x <= re2d_floor_in(right + SLACK, -1, lattice->columns - 1); x++)
            RE2D_PUSH(pool, *vertices, (int32_t)re2dl_index(lattice, x, y));
    }
}

re2d_polyline re2d_shape_line(re2d_pool *pool, const re2d_shape *shape, const re2d_placement *place)
{
    re2d_polyline line = {0};
    RE2D_EACH (point, shape->points) {
        const re2dl_point ground = ground_of(
            &(re2d_shape){.values = {point->x, point->y}, .in_pixels = shape->in_pixels}, place);
        RE2D_PUSH(pool, line, (re2dl_point){ground.x / RE2DL_EDGE, ground.y / RE2DL_EDGE});
    }
    return line;
}

static double distance_to_segment(re2dl_point p, re2dl_point a, re2dl_point b)
{
    const double square = (b.x - a.x) * (b.x - a.x) + (b.y - a.y) * (b.y - a.y);
    const double along = (p.x - a.x) * (b.x - a.x) + (p.y - a.y) * (b.y - a.y);
    return re2d_points_apart(
        p, re2d_point_between(a, b, square > 0 ? RE2D_CLAMP(along / square, 0.0, 1.0) : 0));
}

/* Where a segment is when it comes nearest to `down`. */
static double across_at(re2dl_point a, re2dl_point b, double down)
{
    const double share = a.y == b.y ? down > a.y : (down - a.y) / (b.y - a.y);
    return re2d_point_between(a, b, RE2D_CLAMP(share, 0.0, 1.0)).x;
}

static void add_segment(re2d_pool *pool, const re2dl_lattice *lattice, const re2dl_point ends[2],
                        double radius, re2d_ints *vertices)
{
    const re2dl_point a = ends[0];
    const re2dl_point b = ends[1];
    const int32_t last =
        re2d_floor_in((RE2D_MAX(a.y, b.y) + radius) / RE2D_ROW_STEPS, -1, lattice->height);
    for (int32_t y = re2d_ceil_in((RE2D_MIN(a.y, b.y) - radius) / RE2D_ROW_STEPS, 0, lattice->rows);
         y <= last; y++) {
        const double down = y * RE2D_ROW_STEPS;
        const double one = across_at(a, b, down - radius - 1) + y / 2.0;
        const double other = across_at(a, b, down + radius + 1) + y / 2.0;
        const int32_t end = re2d_floor_in(RE2D_MAX(one, other) + radius, -1, lattice->columns - 1);
        for (int32_t x = re2d_ceil_in(RE2D_MIN(one, other) - radius, 0, lattice->columns); x <= end;
             x++)
            if (distance_to_segment((re2dl_point){x - y / 2.0, down}, a, b) <= radius)
                RE2D_PUSH(pool, *vertices, (int32_t)re2dl_index(lattice, x, y));
    }
}

static void drop_repeats(re2d_ints *vertices)
{
    re2d_sort_ints(vertices->at, vertices->count);
    int32_t kept = 0;
    RE2D_EACH (at, *vertices)
        if (kept == 0 || *at != vertices->at[kept - 1])
            vertices->at[kept++] = *at;
    vertices->count = kept;
}

/* However narrow, a path is one vertex wide, so that it has no gaps. */
static void add_path(re2d_pool *pool, const re2dl_lattice *lattice, const re2d_polyline *line,
                     double width, re2d_ints *vertices)
{
    int64_t tidy = (int64_t)re2dl_index(lattice, 0, lattice->rows);
    for (int32_t i = 0; i + 1 < line->count; i++) {
        add_segment(pool, lattice, line->at + i, RE2D_MAX(width, 1) / 2 + SLACK, vertices);
        if (vertices->count > tidy || i + 2 == line->count) {
            drop_repeats(vertices);
            tidy = RE2D_MAX(tidy, 2 * (int64_t)vertices->count);
        }
    }
}

/* By the even-odd rule, and half-open like a rectangle. */
static void add_polygon(re2d_pool *pool, const re2dl_lattice *lattice, const re2d_polyline *corners,
                        re2d_ints *vertices)
{
    re2d_floats crossings = {0};
    int32_t first = lattice->rows;
    int32_t end = 0;
    RE2D_EACH (corner, *corners) {
        first = RE2D_MIN(first, re2d_floor_in(corner->y / RE2D_ROW_STEPS - 1, 0, lattice->rows));
        end = RE2D_MAX(end, re2d_ceil_in(corner->y / RE2D_ROW_STEPS + 1, 0, lattice->rows));
    }
    for (int32_t y = first; y < end; y++) {
        const double down = y * RE2D_ROW_STEPS + SLACK;
        crossings.count = 0;
        for (int32_t i = 0; i < corners->count; i++) {
            const re2dl_point a = corners->at[i];
            const re2dl_point b = corners->at[(i + 1) % corners->count];
            if ((a.y <= down) != (b.y <= down))
                RE2D_PUSH(pool, crossings, (float)(across_at(a, b, down) + y / 2.0 - 1e-3));
        }
        re2d_sort_floats(&crossings);
        for (int32_t i = 0; i + 1 < crossings.count; i += 2)
            for (int32_t x = re2d_ceil_in(crossings.at[i], 0, lattice->columns);
                 x < re2d_ceil_in(crossings.at[i + 1], 0, lattice->columns); x++)
                RE2D_PUSH(pool, *vertices, (int32_t)re2dl_index(lattice, x, y));
    }
    re2d_release(pool, crossings.at);
}

static void add_masked(re2d_pool *pool, const re2dl_lattice *lattice, const re2d_mask *mask,
                       const re2d_placement *place, re2d_ints *vertices)
{
    for (int32_t y = 0; y < lattice->rows; y++) {
        for (int32_t x = re2d_live_start(y); x < re2d_live_end(lattice, y); x++) {
            const re2dl_point g = re2dl_to_ground(x, y);
            if (g.x >= place->low.x && g.x <= place->high.x && g.y >= place->low.y &&
                g.y <= place->high.y && re2d_mask_holds(mask, place, g))
                RE2D_PUSH(pool, *vertices, (int32_t)re2dl_index(lattice, x, y));
        }
    }
}

void re2d_shape_vertices(re2d_pool *pool, const re2dl_lattice *lattice, const re2d_shape *shape,
                         const re2d_placement *place, re2d_ints *vertices)
{
    vertices->count = 0;
    const re2d_polyline line = re2d_shape_line(pool, shape, place);
    if (shape->kind == RE2D_PATH)
        add_path(pool, lattice, &line,
                 shape->width * (shape->in_pixels ? place->scale / RE2DL_EDGE : 1), vertices);
    else if (shape->kind == RE2D_POLYGON)
        add_polygon(pool, lattice, &line, vertices);
    else if (shape->kind == RE2D_MASKED)
        add_masked(pool, lattice, shape->mask, place, vertices);
    else
        add_simple(pool, lattice, shape, place, vertices);
    re2d_release(pool, line.at);
}
