/* A square is split into convex pieces along every wall and face edge in it. Pieces between which
   a straight walk meets no wall are then one texel. So no texel spans a wall, and a sealed room
   shares none with the world outside. */
#include "lightmap/squares.h"

#include "base/sets.h"

enum {
    GLOW_TAPS = 4 /* each way */
};

static double along(const re2d_grid_cut *cut, double u, double v)
{
    return cut->line.a * v - cut->line.b * u;
}

static void find_walls(re2d_square_cutter *c, const int32_t at[2])
{
    const double margin = 5 * RE2D_SNAP * c->faces->slop;
    c->cuts.count = 0;
    RE2D_EACH (whole, c->block_cuts) {
        const double reach = (fabs(whole->line.a) + fabs(whole->line.b)) / 2 + margin;
        const double middle = along(whole, at[0] + 0.5, at[1] + 0.5);
        if (fabs(re2d_linear_at(whole->line, at[0] + 0.5, at[1] + 0.5)) > reach ||
            middle < whole->from - reach || middle > whole->to + reach)
            continue;
        re2d_grid_cut cut = *whole;
        cut.line.c = re2d_linear_at(whole->line, at[0], at[1]);
        cut.from -= along(whole, at[0], at[1]);
        cut.to -= along(whole, at[0], at[1]);
        RE2D_PUSH(c->pool, c->cuts, cut);
    }
    c->walls = c->cuts.count;
}

static void add_face_edges(re2d_square_cutter *c, const re2d_light_face *face, const int32_t at[2])
{
    const double snap = RE2D_SNAP * c->faces->slop;
    const double u[2] = {face->low[0] - at[0], face->high[0] - at[0]};
    const double v[2] = {face->low[1] - at[1], face->high[1] - at[1]};
    for (int32_t end = 0; end < 2; end++) {
        if (u[end] > snap && u[end] < 1 - snap)
            RE2D_PUSH(c->pool, c->cuts, (re2d_grid_cut){{1, 0, -u[end]}, v[0], v[1], false});
        if (v[end] > snap && v[end] < 1 - snap)
            RE2D_PUSH(c->pool, c->cuts, (re2d_grid_cut){{0, -1, v[end]}, u[0], u[1], false});
    }
}

static void find_covers(re2d_square_cutter *c, const int32_t at[2])
{
    c->covers.count = 0;
    RE2D_EACH (index, c->block_faces) {
        const re2d_light_face *face = &c->faces->faces.at[*index];
        if (at[0] >= face->first[0] && at[0] < face->first[0] + face->size[0] &&
            at[1] >= face->first[1] && at[1] < face->first[1] + face->size[1])
            RE2D_PUSH(c->pool, c->covers, *index);
    }
}

/* Whether the cut itself, not only its line, runs through the polygon. */
static bool runs_through(const re2d_grid_cut *cut, const re2d_polygon *polygon, double snap)
{
    double low = 0;
    double high = 0;
    re2d_polygon_range(polygon, cut->line, &low, &high);
    if (low > -snap || high < snap)
        return false;
    low = INFINITY;
    high = -INFINITY;
    for (int32_t i = 0, before = polygon->count - 1; i < polygon->count; before = i++) {
        const double from = re2d_linear_at(cut->line, polygon->x[before], polygon->y[before]);
        const double to = re2d_linear_at(cut->line, polygon->x[i], polygon->y[i]);
        if ((from < 0) == (to < 0))
            continue;
        const double start = along(cut, polygon->x[before], polygon->y[before]);
        const double at =
            start + (along(cut, polygon->x[i], polygon->y[i]) - start) * from / (from - to);
        low = RE2D_MIN(low, at);
        high = RE2D_MAX(high, at);
    }
    return RE2D_MIN(high, cut->to) - RE2D_MAX(low, cut->from) > snap;
}

/* Of overlapping faces the engine shows the last. */
static int32_t add_piece(re2d_square_cutter *c, const re2d_polygon *polygon)
{
    double middle[2];
    re2d_polygon_middle(polygon, &middle[0], &middle[1]);
    const double u = c->corner[0] + c->square[0] + middle[0];
    const double v = c->corner[1] + c->square[1] + middle[1];
    const double snap = RE2D_SNAP * c->faces->slop;
    for (int32_t i = c->covers.count - 1; i >= 0; i--) {
        const re2d_light_face *face = &c->faces->faces.at[c->covers.at[i]];
        if (u < face->low[0] - snap / 4 || u > face->high[0] + snap / 4 ||
            v < face->low[1] - snap / 4 || v > face->high[1] + snap / 4)
            continue;
        RE2D_PUSH(c->pool, c->pieces,
                  (re2d_square_piece){.polygon = *polygon,
                                      .face = face,
                                      .area = re2d_polygon_area(polygon),
                                      .middle = {middle[0], middle[1]}});
        return c->pieces.count - 1;
    }
    return RE2D_NO_TEXEL;
}

/* Returns what a square would hold, but with pieces where it has texels. */
static int32_t divide(re2d_square_cutter *c, const re2d_polygon *polygon, int32_t first_cut)
{
    int32_t i = first_cut;
    while (i < c->cuts.count && !runs_through(&c->cuts.at[i], polygon, RE2D_SNAP * c->faces->slop))
        i++;
    if (i == c->cuts.count)
        return add_piece(c, polygon);
    const re2d_linear line = c->cuts.at[i].line;
    c->parted |= c->cuts.at[i].wall;
    re2d_lightmap *map = c->layout->map;
    const int32_t index = map->splits.count;
    RE2D_PUSH(&map->pool, map->splits,
              (re2d_split){.line = {(float)line.a, (float)line.b, (float)line.c}});
    for (int32_t side = 0; side < 2; side++) {
        re2d_polygon half = *polygon;
        re2d_polygon_cut(&half, side ? line : (re2d_linear){-line.a, -line.b, -line.c});
        const int32_t part = divide(c, &half, i + 1);
        map->splits.at[index].parts[side] = part;
    }
    return -2 - index;
}

/* Whether a walk crosses no wall, and ends clear of them all. */
static bool is_open(const re2d_square_cutter *c, const double from[2], const double to[2])
{
    const double clear = 1.5 * RE2D_SNAP * c->faces->slop;
    for (const re2d_grid_cut *cut = c->cuts.at; cut < c->cuts.at + c->walls; cut++) {
        const double before = re2d_linear_at(cut->line, from[0], from[1]);
        const double after = re2d_linear_at(cut->line, to[0], to[1]);
        const double start = along(cut, from[0], from[1]);
        const double end = along(cut, to[0], to[1]);
        if (fabs(after) < clear && end > cut->from - clear && end < cut->to + clear)
            return false;
        if ((before < 0) == (after < 0))
            continue;
        const double at = start + (end - start) * before / (before - after);
        if (at >= cut->from && at <= cut->to)
            return false;
    }
    return true;
}

/* The edge that ends at a corner, as a half-plane that holds the polygon. Returns its length. */
static double edge_line(const re2d_polygon *polygon, int32_t corner, re2d_linear *line,
                        double middle[2])
{
    const int32_t before = (corner ? corner : polygon->count) - 1;
    const double du = polygon->x[corner] - polygon->x[before];
    const double dv = polygon->y[corner] - polygon->y[before];
    const double length = sqrt(du * du + dv * dv);
    const double scale = length > 0 ? 1 / length : 0;
    middle[0] = polygon->x[before] + du / 2;
    middle[1] = polygon->y[before] + dv / 2;
    *line = (re2d_linear){-dv * scale, du * scale, (dv * middle[0] - du * middle[1]) * scale};
    return length;
}

/* The length of a piece's edge if one can step over it, and where that step lands; or 0. */
static double step_over(const re2d_square_cutter *c, const re2d_square_piece *piece, int32_t corner,
                        double to[2])
{
    const double snap = RE2D_SNAP * c->faces->slop;
    re2d_linear line;
    const double length = edge_line(&piece->polygon, corner, &line, to);
    to[0] -= 3 * snap * line.a;
    to[1] -= 3 * snap * line.b;
    return length > snap && is_open(c, piece->middle, to) ? length : 0;
}

/* Which of a texel's `next` a point lies toward, or -1 if it is in the square. */
static int32_t edge_toward(const double point[2])
{
    for (int32_t axis = 0; axis < 2; axis++)
        if (point[axis] < 0 || point[axis] > 1)
            return 2 * axis + (point[axis] > 1);
    return -1;
}

static void join_pieces(re2d_square_cutter *c, int32_t root)
{
    c->sets.count = 0;
    for (int32_t i = 0; i < c->pieces.count; i++)
        RE2D_PUSH(c->pool, c->sets, i);
    for (int32_t i = 0; i < c->pieces.count && c->pieces.count > 1; i++) {
        for (int32_t corner = 0; corner < c->pieces.at[i].polygon.count; corner++) {
            double to[2];
            if (step_over(c, &c->pieces.at[i], corner, to) == 0 || edge_toward(to) >= 0)
                continue;
            const int32_t other =
                re2d_texel_in(c->layout->map, root, (float)to[0], (float)to[1], 0);
            if (other >= 0)
                re2d_sets_join(c->sets.at, i, other);
        }
    }
    for (int32_t i = 0; i < c->pieces.count; i++)
        c->pieces.at[i].set = re2d_set_of(c->sets.at, i);
}

/* Point `at` of the unit square, mapped onto a piece with equal areas, and clear of its edges. */
static void point_in_piece(const re2d_square_piece *piece, const re2d_polygon *inner,
                           const double at[2], uint16_t point[2])
{
    double u = piece->middle[0];
    double v = piece->middle[1];
    double rest = at[0] * re2d_polygon_area(inner);
    for (int32_t i = 2; i < inner->count; i++) {
        const double b[2] = {inner->x[i - 1] - inner->x[0], inner->y[i - 1] - inner->y[0]};
        const double c[2] = {inner->x[i] - inner->x[0], inner->y[i] - inner->y[0]};
        const double area = fabs(b[0] * c[1] - b[1] * c[0]) / 2;
        if (rest < area) {
            u = inner->x[0] + sqrt(at[1]) * (b[0] + (c[0] - b[0]) * rest / area);
            v = inner->y[0] + sqrt(at[1]) * (b[1] + (c[1] - b[1]) * rest / area);
            break;
        }
        rest -= area;
    }
    point[0] = (uint16_t)re2d_floor_in(u * 65536 + 0.5, 0, 65535);
    point[1] = (uint16_t)re2d_floor_in(v * 65536 + 0.5, 0, 65535);
}

static int32_t add_shape(re2d_square_cutter *c, int32_t set, double area)
{
    re2d_texel_shape shape = {0};
    double before = 0;
    RE2D_EACH (piece, c->pieces) {
        if (piece->set != set)
            continue;
        re2d_polygon inner = piece->polygon;
        for (int32_t corner = 0; corner < piece->polygon.count; corner++) {
            re2d_linear line;
            double middle[2];
            if (edge_line(&piece->polygon, corner, &line, middle) > c->faces->slop)
                re2d_polygon_cut(
                    &inner, (re2d_linear){line.a, line.b, line.c - RE2D_INSET * c->faces->slop});
        }
        for (int32_t i = 0; i < RE2D_POINTS; i++) {
            const double at[2] = {(c->samples->square[i][0] * area - before) / piece->area,
                                  c->samples->square[i][1]};
            if (at[0] >= 0 && at[0] < 1.001)
                point_in_piece(piece, &inner, at, shape.points[i]);
        }
        before += piece->area;
    }
    RE2D_PUSH(c->pool, c->layout->shapes, shape);
    return c->layout->shapes.count - 1;
}

static void piece_bounds(const re2d_square_piece *piece, double low[2], double high[2])
{
    re2d_polygon_range(&piece->polygon, (re2d_linear){1, 0, 0}, &low[0], &high[0]);
    re2d_polygon_range(&piece->polygon, (re2d_linear){0, 1, 0}, &low[1], &high[1]);
}

static re2d_rgb mean_glow(const re2d_square_cutter *c, const re2d_light_face *face,
                          const double low[2], const double high[2])
{
    re2d_rgb sum = {0};
    for (int32_t tap = 0; tap < GLOW_TAPS * GLOW_TAPS && face->glow; tap++) {
        const int32_t steps[2] = {tap % GLOW_TAPS, tap / GLOW_TAPS};
        float at[2];
        for (int32_t axis = 0; axis < 2; axis++)
            at[axis] = (float)(c->corner[axis] + c->square[axis] - face->first[axis] + low[axis] +
                               (high[axis] - low[axis]) * (steps[axis] + 0.5) / GLOW_TAPS);
        sum += re2d_film_on(face, face->glow, at[0], at[1]);
    }
    return sum / (float)(GLOW_TAPS * GLOW_TAPS);
}

static re2d_texel open_edges(const re2d_square_cutter *c, int32_t set)
{
    re2d_texel texel = {.next = {RE2D_NO_TEXEL, RE2D_NO_TEXEL, RE2D_NO_TEXEL, RE2D_NO_TEXEL}};
    double widest[4] = {0};
    RE2D_EACH (piece, c->pieces) {
        for (int32_t corner = 0; corner < piece->polygon.count && piece->set == set; corner++) {
            double to[2];
            const double length = step_over(c, piece, corner, to);
            const int32_t edge = edge_toward(to);
            if (edge >= 0 && length > widest[edge]) {
                widest[edge] = length;
                texel.next[edge] =
                    re2d_floor_in(to[edge < 2] * RE2D_EDGE_PARTS, 0, RE2D_EDGE_PARTS);
            }
        }
    }
    return texel;
}

static int32_t push_texel(re2d_square_cutter *c, re2d_texel texel, re2d_texel_place place,
                          re2d_rgb glow)
{
    re2d_lightmap *map = c->layout->map;
    for (int32_t axis = 0; axis < 2; axis++) {
        place.low[axis] += (float)c->square[axis];
        place.square[axis] = (uint8_t)c->square[axis];
    }
    RE2D_PUSH(&map->pool, map->texels, texel);
    RE2D_PUSH(c->pool, c->layout->places, place);
    if (c->faces->has_glow)
        RE2D_PUSH(c->pool, c->layout->glow, glow);
    return map->texels.count - 1;
}

static int32_t add_texel(re2d_square_cutter *c, int32_t set)
{
    double low[2] = {1, 1};
    double high[2] = {0, 0};
    double area = 0;
    re2d_rgb reflectance = {0};
    re2d_rgb glow = {0};
    RE2D_EACH (piece, c->pieces) {
        if (piece->set != set)
            continue;
        double from[2];
        double to[2];
        piece_bounds(piece, from, to);
        for (int32_t axis = 0; axis < 2; axis++) {
            low[axis] = RE2D_MIN(low[axis], from[axis]);
            high[axis] = RE2D_MAX(high[axis], to[axis]);
        }
        area += piece->area;
        reflectance += re2d_rgb_of(piece->face->reflectance) * (float)piece->area;
        glow += mean_glow(c, piece->face, from, to) * (float)piece->area;
    }
    re2d_texel_place place = {.size = {1, 1}, .area = (float)area, .by_wall = c->walls > 0};
    re2d_store_rgb(place.reflectance, reflectance / place.area);
    const bool fills = area >= (high[0] - low[0]) * (high[1] - low[1]) * (1 - 1e-9);
    place.shape = fills ? -1 : add_shape(c, set, area);
    for (int32_t axis = 0; axis < 2 && fills; axis++) {
        const double inset = RE2D_MIN(RE2D_INSET * c->faces->slop, (high[axis] - low[axis]) / 2);
        place.low[axis] = (float)(low[axis] + inset);
        place.size[axis] = (float)(high[axis] - low[axis] - 2 * inset);
    }
    return push_texel(c, open_edges(c, set), place, glow / place.area);
}

/* Most squares are whole, and far from any wall. */
static int32_t add_plain_texel(re2d_square_cutter *c, const re2d_light_face *face)
{
    const int32_t middle = RE2D_EDGE_PARTS / 2;
    re2d_texel_place place = {.size = {1, 1}, .area = 1, .shape = -1};
    memcpy(place.reflectance, face->reflectance, sizeof place.reflectance);
    return push_texel(c, (re2d_texel){.next = {middle, middle, middle, middle}}, place,
                      mean_glow(c, face, (const double[]){0, 0}, (const double[]){1, 1}));
}

int32_t re2d_cut_square(re2d_square_cutter *c, int32_t x, int32_t y)
{
    const int32_t at[2] = {c->corner[0] + x, c->corner[1] + y};
    c->square[0] = x;
    c->square[1] = y;
    find_covers(c, at);
    if (!c->covers.count)
        return RE2D_NO_TEXEL;
    find_walls(c, at);
    RE2D_EACH (index, c->covers)
        add_face_edges(c, &c->faces->faces.at[*index], at);
    if (!c->cuts.count)
        return add_plain_texel(c, &c->faces->faces.at[c->covers.at[c->covers.count - 1]]);

    re2d_lightmap *map = c->layout->map;
    const int32_t first_split = map->splits.count;
    const int32_t first_texel = map->texels.count;
    const re2d_polygon whole = re2d_polygon_rect(0, 0, 1, 1);
    c->pieces.count = 0;
    c->parted = false;
    const int32_t root = divide(c, &whole, 0);
    join_pieces(c, root);
    for (int32_t i = 0; i < c->pieces.count; i++) {
        const int32_t set = c->pieces.at[i].set;
        c->pieces.at[i].texel = set == i ? add_texel(c, set) : c->pieces.at[set].texel;
    }
    if (!c->pieces.count || (!c->parted && map->texels.count == first_texel + 1)) {
        map->splits.count = first_split;
        return c->pieces.count ? first_texel : RE2D_NO_TEXEL;
    }
    for (int32_t i = first_split; i < map->splits.count; i++)
        for (int32_t *part = map->splits.at[i].parts; part < map->splits.at[i].parts + 2; part++)
            *part = *part < 0 ? *part : c->pieces.at[*part].texel;
    return root;
}
