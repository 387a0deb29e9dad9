/* Walls that stand across an opening, and walls that overlap in one plane and flicker. */
#include "base/text.h"
#include "check/checker.h"
#include "world/face.h"
#include "world/query.h"

#include <string.h>

/* Jambs, sills and railings may stand in an opening; past this share of it, it is walled up. */
#define WALLED_UP 0.75

static void check_opening(re2d_checker *c, const re2d_opening *opening, re2d_ints *nearby,
                          re2d_holes *open)
{
    const re2d_portal *portal = &c->world->portals.at[opening->portal];
    const re2d_edge edge = re2d_edge_between(portal->from, portal->to);
    const double whole = ((double)edge.high - edge.low) * ((double)opening->top - opening->bottom);
    open->count = 0;
    RE2D_PUSH(&c->pool, *open,
              re2d_polygon_rect(edge.low, opening->bottom, edge.high, opening->top));
    re2d_box_tree_find(&c->world->surface_tree, re2d_edge_box(edge), &c->pool, nearby);
    RE2D_EACH (surface, *nearby) {
        if (!re2d_is_plain_wall(c, *surface))
            continue;
        re2d_cover_with_wall(&c->pool, open, edge, &c->world->walls.at[*surface]);
        double left = 0;
        RE2D_EACH (piece, *open)
            left += re2d_polygon_area(piece);
        if (left >= (1 - WALLED_UP) * whole)
            continue;
        re2d_report(c->diags, RE2D_D_WALL_ACROSS_PORTAL,
                    RE2D_AT(c->world->walls.at[*surface].label.origin, NULL),
                    "%s stands across the opening from %g to %g of %s",
                    re2d_surface_words(c, *surface), opening->bottom, opening->top,
                    re2d_describe(&c->pool, "portal", &portal->label, opening->portal));
        return;
    }
}

static bool is_seen_from_a_span(const re2d_world *world, const re2d_face *face, double s, double r)
{
    for (int32_t side = -1; side <= 1; side += 2) {
        const re2d_vec p = re2d_along(re2d_face_point(face, s, r), face->normal, side * 0.05);
        if (re2d_span_at(world, (const float[]){(float)p.x, (float)p.y, (float)p.h}) >= 0)
            return true;
    }
    return false;
}

/* Walls equal in both ends and both heights tie dependably; any other overlap speckles. */
static bool flickers(const re2d_world *world, const re2d_face *face, int32_t surface, int32_t other)
{
    const re2d_wall *a = &world->walls.at[surface];
    const re2d_wall *b = &world->walls.at[other];
    re2d_vec corners[4];
    re2d_upright_corners(b->from, b->to, b->bottom, b->top, corners);
    if (!re2d_in_plane(face, corners, RE2D_EPSILON))
        return false;
    if (a->from[0] == b->from[0] && a->from[1] == b->from[1] && a->to[0] == b->to[0] &&
        a->to[1] == b->to[1] && a->bottom == b->bottom && a->top == b->top)
        return false;
    const re2d_polygon own = re2d_face_polygon(face, face->corners);
    const re2d_polygon its = re2d_face_polygon(face, corners);
    const double s[] = {RE2D_MAX(0, RE2D_MIN(its.x[0], its.x[1])),
                        RE2D_MIN(own.x[2], RE2D_MAX(its.x[0], its.x[1]))};
    const double r[] = {RE2D_MAX(0, its.y[0]), RE2D_MIN(own.y[2], its.y[2])};
    for (int32_t i = 1; i < 10 && s[1] - s[0] > 0.01 && r[1] - r[0] > 0.01; i += 2)
        if (is_seen_from_a_span(world, face, s[0] + (s[1] - s[0]) * i / 10,
                                r[0] + (r[1] - r[0]) * i / 10))
            return true;
    return false;
}

/* For each node of the surface tree, the first candidate under it, or INT32_MAX. */
static int32_t *find_first_walls(re2d_checker *c, const bool *is_candidate)
{
    const re2d_box_tree *tree = &c->world->surface_tree;
    int32_t *firsts = RE2D_NEW(&c->pool, int32_t, tree->nodes.count);
    for (int32_t n = tree->nodes.count - 1; n >= 0; n--) {
        const re2d_box_node *node = &tree->nodes.at[n];
        firsts[n] =
            node->count ? INT32_MAX : RE2D_MIN(firsts[node->first], firsts[node->first + 1]);
        for (int32_t i = node->first; i < node->first + node->count; i++)
            if (is_candidate[tree->items[i].index])
                firsts[n] = RE2D_MIN(firsts[n], tree->items[i].index);
    }
    return firsts;
}

/* By surface: plain walls but for the repeats of an earlier one, which overlap only what it does.
 */
static bool *find_candidates(re2d_checker *c)
{
    typedef float shape[6];
    const re2d_world *world = c->world;
    bool *is_candidate = RE2D_NEW(&c->pool, bool, re2d_surface_count(world));
    shape *shapes = RE2D_NEW(&c->pool, shape, world->walls.count);
    re2d_table seen = {0};
    for (int32_t i = 0; i < world->walls.count; i++) {
        const re2d_wall *w = &world->walls.at[i];
        memcpy(shapes[i], (shape){w->from[0], w->from[1], w->to[0], w->to[1], w->bottom, w->top},
               sizeof(shape));
        is_candidate[i] = re2d_is_plain_wall(c, i) &&
                          re2d_table_put(&c->pool, &seen, shapes[i], sizeof(shape), i) == i;
    }
    return is_candidate;
}

/* The first wall that flickers with this later one, or itself. Only branches that hold an earlier
   wall than the best so far are searched, so a heap of walls in one place is not quadratic. */
static int32_t first_overlap(const re2d_world *world, int32_t wall, const bool *is_candidate,
                             const int32_t *firsts)
{
    const re2d_box_tree *tree = &world->surface_tree;
    const re2d_face face = re2d_surface_face(world, wall);
    const re2d_box box = re2d_box_grown(re2d_surface_box(world, wall), RE2D_EPSILON);
    int32_t best = wall;
    int32_t stack[RE2D_BOX_DEPTH] = {0};
    for (int32_t depth = 1; depth > 0;) {
        const int32_t index = stack[--depth];
        const re2d_box_node *node = &tree->nodes.at[index];
        if (firsts[index] >= best || !re2d_boxes_touch(&node->box, &box))
            continue;
        for (int32_t i = node->first; i < node->first + node->count; i++) {
            const re2d_box_item *item = &tree->items[i];
            if (item->index < best && is_candidate[item->index] &&
                re2d_boxes_touch(&item->box, &box) && flickers(world, &face, wall, item->index))
                best = item->index;
        }
        if (node->count)
            continue;
        const bool left_is_earlier = firsts[node->first] < firsts[node->first + 1];
        stack[depth++] = left_is_earlier ? node->first + 1 : node->first;
        stack[depth++] = left_is_earlier ? node->first : node->first + 1;
    }
    return best;
}

void re2d_check_walls(re2d_checker *c)
{
    const re2d_world *world = c->world;
    re2d_ints nearby = {0};
    re2d_holes holes = {0};
    RE2D_EACH (opening, world->openings)
        check_opening(c, opening, &nearby, &holes);
    const bool *is_candidate = find_candidates(c);
    const int32_t *firsts = find_first_walls(c, is_candidate);
    for (int32_t wall = 0; wall < world->walls.count; wall++) {
        const int32_t other =
            re2d_is_plain_wall(c, wall) ? first_overlap(world, wall, is_candidate, firsts) : wall;
        if (other != wall)
            re2d_report(c->diags, RE2D_D_COPLANAR_OVERLAP,
                        RE2D_AT(world->walls.at[wall].label.origin, NULL),
                        "%s overlaps %s in one plane, and will flicker",
                        re2d_surface_words(c, wall), re2d_surface_words(c, other));
    }
}
