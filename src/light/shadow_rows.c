/* A row is found by cutting each blocker's shadow out of the receiver. A blocker whose shadow meets
   nothing that is still lit is left out, and when nothing is lit the walk stops.

   A table for any state of the doors must list every open door on the way, so its size grows
   faster than the world's. A lamp with many surfaces in range gets one for the doors as they are,
   which has rows only where the lamp reaches, and whose rows cost about the logarithm each. */
#include "light/shadow_rows.h"

#include "world/geometry.h"

enum {
    /* Lit parts of a receiver. Past this many, further shadows are listed but not cut out. */
    MAX_LIT_PARTS = 24,
    MAX_CONE_SIDES = 6,
    /* Walls, floors and ceilings apart: a box around a floor and its ceiling is in every ray's way.
     */
    MAX_TREES = 3
};

/* A lit strip this thin, as a share of the lamp's radius, is a seam between two shadows whose
   edges both count. It is far below what single precision can aim at. */
#define SEAM 1e-9

/* What all the rows of one table share. */
typedef struct {
    re2d_ints receivers;            /* ascending */
    re2d_box_tree trees[MAX_TREES]; /* of the blockers, with surfaces as their items' indices */
} candidates;

typedef struct {
    const re2d_world *world;
    bool doors_fixed;
    re2d_vec lamp;
    double radius;
    double seam;
    re2d_pool pool;
    re2d_ints blockers;
    int32_t surface;
    re2d_face face;
    re2d_box bounds;               /* around the lamp and the part of the receiver that matters */
    bool has_cone;                 /* the lamp is off the receiver's plane */
    re2d_vec cone[MAX_CONE_SIDES]; /* inward normals of planes through the lamp around that part */
    int32_t cone_sides;
    re2d_polygon lit[MAX_LIT_PARTS + RE2D_SHADOW_SIDES];
    int32_t lit_count;
} tracer;

/* Returns whether the shadow meets anything lit; with `lasting`, also takes it away. */
static bool cast_shadow(tracer *t, const re2d_linear *sides, int32_t side_count, bool lasting)
{
    bool meets = false;
    for (int32_t i = t->lit_count - 1; i >= 0 && (lasting || !meets); i--) {
        const int32_t parts =
            re2d_polygon_subtract(&t->lit[i], sides, side_count, t->seam, &t->lit[t->lit_count]);
        meets |= parts >= 0;
        if (parts < 0 || !lasting || t->lit_count + parts - 1 > MAX_LIT_PARTS)
            continue;
        t->lit_count += parts - 1;
        if (i < t->lit_count)
            t->lit[i] = t->lit[t->lit_count];
    }
    return meets;
}

static void bound_by_lit(tracer *t)
{
    const float at[] = {(float)t->lamp.x, (float)t->lamp.y, (float)t->lamp.h};
    t->bounds = re2d_box_between(at[0], at[1], at[2], at[0], at[1], at[2]);
    for (const re2d_polygon *part = t->lit; part < t->lit + t->lit_count; part++) {
        for (int32_t i = 0; i < part->count; i++) {
            const re2d_vec p = re2d_face_point(&t->face, part->x[i], part->y[i]);
            const re2d_box corner =
                re2d_box_between(at[0], at[1], at[2], (float)p.x, (float)p.y, (float)p.h);
            re2d_box_join(&t->bounds, &corner);
        }
    }
}

/* The cone's outline in plan. Without it, a row of walls beside a slanting cone passes each of
   the other sides by a different corner. */
static void add_upright_sides(tracer *t, const re2d_vec corners[4])
{
    for (int32_t turn = -1; turn <= 1; turn += 2) {
        for (int32_t i = 0; i < 4; i++) {
            const re2d_vec way = re2d_sub(corners[i], t->lamp);
            const re2d_vec normal = re2d_unit((re2d_vec){-turn * way.y, turn * way.x, 0});
            bool holds_all = re2d_length(normal) > 0;
            for (int32_t k = 0; k < 4; k++)
                holds_all &= re2d_dot(normal, re2d_sub(corners[k], t->lamp)) >= -RE2D_EPSILON / 2;
            if (holds_all) {
                t->cone[t->cone_sides++] = normal;
                break;
            }
        }
    }
}

/* Narrows the walk to the rectangle around what is still lit. */
static void narrow_cone(tracer *t)
{
    if (t->lit_count == 0)
        return;
    double s_low = INFINITY;
    double s_high = -INFINITY;
    double r_low = INFINITY;
    double r_high = -INFINITY;
    for (const re2d_polygon *part = t->lit; part < t->lit + t->lit_count; part++) {
        for (int32_t i = 0; i < part->count; i++) {
            s_low = RE2D_MIN(s_low, part->x[i] - RE2D_EPSILON);
            s_high = RE2D_MAX(s_high, part->x[i] + RE2D_EPSILON);
            r_low = RE2D_MIN(r_low, part->y[i] - RE2D_EPSILON);
            r_high = RE2D_MAX(r_high, part->y[i] + RE2D_EPSILON);
        }
    }
    const re2d_vec corners[] = {
        re2d_face_point(&t->face, s_low, r_low), re2d_face_point(&t->face, s_high, r_low),
        re2d_face_point(&t->face, s_high, r_high), re2d_face_point(&t->face, s_low, r_high)};
    bound_by_lit(t);
    re2d_cone_sides(t->lamp, corners, t->cone);
    t->cone_sides = t->has_cone ? 4 : 0;
    add_upright_sides(t, corners);
}

static void try_blocker(tracer *t, int32_t surface)
{
    const re2d_wall *wall = surface < t->world->walls.count ? &t->world->walls.at[surface] : NULL;
    if (surface == t->surface || (wall && !re2d_wall_has(wall, re2d_shadow_flag(t->world))))
        return;
    const bool door = wall && wall->opening >= 0;
    const bool may_open = door && !t->doors_fixed;
    re2d_vec parts[2][4];
    int32_t part_count = 1;
    if (may_open)
        re2d_upright_corners(wall->from, wall->to, wall->bottom, wall->top, parts[0]);
    else
        part_count = re2d_solid_parts(t->world, surface, parts);
    bool meets = false;
    for (int32_t i = 0; i < part_count; i++) {
        re2d_linear sides[RE2D_SHADOW_SIDES];
        const int32_t count = re2d_shadow_sides(t->lamp, parts[i], &t->face, sides);
        meets |= count >= 0 && cast_shadow(t, sides, count, !may_open);
    }
    if (meets)
        RE2D_PUSH(&t->pool, t->blockers, surface | (door ? RE2D_DOOR_BIT : 0));
    if (meets && t->doors_fixed)
        narrow_cone(t);
}

static bool may_block(const tracer *t, const re2d_box *box)
{
    if (!re2d_boxes_touch(box, &t->bounds))
        return false;
    for (int32_t i = 0; i < t->cone_sides; i++) {
        const re2d_vec n = t->cone[i];
        const re2d_vec farthest = {n.x > 0 ? box->high[0] : box->low[0],
                                   n.y > 0 ? box->high[1] : box->low[1],
                                   n.h > 0 ? box->high[2] : box->low[2]};
        if (re2d_dot(n, re2d_sub(farthest, t->lamp)) < -RE2D_EPSILON)
            return false;
    }
    return true;
}

/* Starts a row with the part of the receiver inside the square around the lamp's disc on it. */
static bool aim(tracer *t, int32_t surface)
{
    t->surface = surface;
    t->face = re2d_surface_face(t->world, surface);
    const re2d_vec offset = re2d_sub(t->lamp, t->face.origin);
    const double s = re2d_dot(offset, t->face.tangent);
    const double r = re2d_dot(offset, t->face.across);
    const double height = fabs(re2d_dot(offset, t->face.normal));
    if (height > t->radius)
        return false;
    const double reach = sqrt(t->radius * t->radius - height * height) + RE2D_EPSILON;
    const re2d_linear square[] = {
        {1, 0, reach - s}, {-1, 0, reach + s}, {0, 1, reach - r}, {0, -1, reach + r}};
    t->lit[0] = re2d_face_polygon(&t->face, t->face.corners);
    t->lit_count = 1;
    for (int32_t i = 0; i < 4; i++)
        if (!re2d_polygon_cut(&t->lit[0], square[i]))
            return false;
    t->has_cone = height > RE2D_EPSILON;
    bound_by_lit(t);
    re2d_cone_sides(t->lamp, t->face.corners, t->cone);
    t->cone_sides = t->has_cone ? 4 : 0;
    if (t->doors_fixed)
        narrow_cone(t);
    return true;
}

/* Tries the blockers nearest to `origin` first. */
static void walk_tree(tracer *t, const re2d_box_tree *tree, const float origin[3])
{
    int32_t stack[RE2D_BOX_DEPTH];
    stack[0] = 0;
    for (int32_t depth = tree->nodes.count > 0; depth > 0 && t->lit_count > 0;) {
        const re2d_box_node *node = &tree->nodes.at[stack[--depth]];
        if (!may_block(t, &node->box))
            continue;
        for (int32_t i = node->first; i < node->first + node->count && t->lit_count > 0; i++)
            if (may_block(t, &tree->items[i].box))
                try_blocker(t, tree->items[i].index);
        if (node->count)
            continue;
        const re2d_box_node *children = &tree->nodes.at[node->first];
        const bool second_is_nearer = re2d_box_distance_squared(&children[1].box, origin) <
                                      re2d_box_distance_squared(&children[0].box, origin);
        stack[depth++] = second_is_nearer ? node->first : node->first + 1;
        stack[depth++] = second_is_nearer ? node->first + 1 : node->first;
    }
}

/* What hides most of a large receiver stands by the lamp. What hides a small one far off stands
   by it: from the lamp, every wall that the rays graze would take off a sliver. */
static void choose_origin(const tracer *t, const re2d_lamp *lamp, const re2d_box *box,
                          float origin[3])
{
    const re2d_vec diagonal = re2d_sub(re2d_vec_of(box->high), re2d_vec_of(box->low));
    const bool by_receiver =
        t->doors_fixed && re2d_dot(diagonal, diagonal) < re2d_box_distance_squared(box, lamp->at);
    for (int32_t axis = 0; axis < 3; axis++)
        origin[axis] = by_receiver ? RE2D_CLAMP(lamp->at[axis], box->low[axis], box->high[axis])
                                   : lamp->at[axis];
}

/* Each row gets its blockers in its thread's pool; `first` is not yet meaningful. */
static re2d_ints find_row(tracer *t, const candidates *from, const re2d_lamp *lamp,
                          re2d_shadow_row *row)
{
    const re2d_box box = re2d_surface_box(t->world, row->surface);
    t->blockers = (re2d_ints){0};
    if (re2d_box_distance_squared(&box, lamp->at) > lamp->radius * lamp->radius * 1.0001F ||
        !aim(t, row->surface))
        return t->blockers;
    float origin[3];
    choose_origin(t, lamp, &box, origin);
    for (int32_t i = 0; i < MAX_TREES; i++)
        walk_tree(t, &from->trees[i], origin);
    row->count = t->lit_count ? t->blockers.count : RE2D_DARK;
    if (row->count != RE2D_DARK)
        return t->blockers;
    re2d_release(&t->pool, t->blockers.at);
    return (re2d_ints){0};
}

static void keep_rows(re2d_pool *pool, re2d_shadow_table *table, const re2d_shadow_row *rows,
                      const re2d_ints *lists, int32_t count)
{
    for (int32_t i = 0; i < count; i++) {
        if (rows[i].count == 0)
            continue;
        RE2D_PUSH(pool, table->rows,
                  (re2d_shadow_row){rows[i].surface, table->blockers.count, rows[i].count});
        RE2D_EACH (blocker, lists[i])
            RE2D_PUSH(pool, table->blockers, *blocker);
    }
}

static re2d_box_tree tree_of_kind(re2d_pool *pool, const re2d_world *world,
                                  const re2d_ints *surfaces, re2d_surface_kind kind)
{
    re2d_box *boxes = RE2D_NEW(pool, re2d_box, surfaces->count);
    int32_t *members = RE2D_NEW(pool, int32_t, surfaces->count);
    int32_t count = 0;
    RE2D_EACH (surface, *surfaces) {
        if (re2d_kind_of(world, *surface) != kind)
            continue;
        members[count] = *surface;
        boxes[count++] = re2d_surface_box(world, *surface);
    }
    const re2d_box_tree tree = re2d_box_tree_build(pool, boxes, count);
    for (int32_t i = 0; i < count; i++)
        tree.items[i].index = members[tree.items[i].index];
    re2d_release(pool, boxes);
    re2d_release(pool, members);
    return tree;
}

/* A wall is lit by the span just in front of it, so one counts that is a little outside a cell. */
static bool *mark_reached(re2d_pool *pool, const re2d_world *world, const re2d_lamp *lamp,
                          const re2d_box_tree *walls)
{
    bool *reached = RE2D_NEW(pool, bool, re2d_surface_count(world));
    re2d_ints beside = {0};
    RE2D_EACH (span, lamp->spans) {
        const int32_t floor = re2d_floor_surface(world, *span);
        reached[floor] = true;
        reached[floor + 1] = true;
        const re2d_box cell = re2d_cell_box(re2d_span_cell(world, *span));
        re2d_box_tree_find(walls, re2d_box_grown(cell, 4 * RE2D_EPSILON), pool, &beside);
        RE2D_EACH (wall, beside)
            reached[*wall] = true;
    }
    return reached;
}

static bool is_open_door(const re2d_world *world, int32_t surface)
{
    return surface < world->walls.count && world->walls.at[surface].opening >= 0 &&
           re2d_is_wide_open(&world->openings.at[world->walls.at[surface].opening]);
}

static candidates with_doors_as_they_are(re2d_pool *pool, const re2d_world *world,
                                         const re2d_lamp *lamp, const re2d_ints *in_range)
{
    candidates found = {0};
    re2d_ints solid = {0};
    RE2D_EACH (surface, *in_range)
        if (!is_open_door(world, *surface))
            RE2D_PUSH(pool, solid, *surface);
    for (int32_t kind = 0; kind < MAX_TREES; kind++)
        found.trees[kind] = tree_of_kind(pool, world, &solid, (re2d_surface_kind)kind);
    const bool *reached = mark_reached(pool, world, lamp, &found.trees[RE2D_SURFACE_WALL]);
    RE2D_EACH (surface, solid)
        if (reached[*surface])
            RE2D_PUSH(pool, found.receivers, *surface);
    return found;
}

re2d_shadow_table re2d_make_shadow_table(re2d_pool *pool, const re2d_world *world,
                                         const re2d_lamp *lamp, int32_t any_doors_surfaces)
{
    const float *at = lamp->at;
    re2d_shadow_table table = {
        .present = true, .at = {at[0], at[1], at[2]}, .radius = lamp->radius};
    re2d_pool scratch = {0};
    re2d_ints in_range = {0};
    re2d_box_tree_find(
        &world->surface_tree,
        re2d_box_grown(re2d_box_between(at[0], at[1], at[2], at[0], at[1], at[2]), lamp->radius),
        &scratch, &in_range);
    table.doors_fixed = in_range.count > any_doors_surfaces;
    const candidates from = table.doors_fixed
                                ? with_doors_as_they_are(&scratch, world, lamp, &in_range)
                                : (candidates){in_range, {world->surface_tree}};
    const int32_t count = from.receivers.count;
    re2d_shadow_row *rows = RE2D_NEW(&scratch, re2d_shadow_row, count);
    re2d_ints *lists = RE2D_NEW(&scratch, re2d_ints, count);
/* Each surface owns its row, and rows are joined in order, so scheduling changes no byte. */
#pragma omp parallel if (count > 64)
    {
        tracer t = {.world = world,
                    .doors_fixed = table.doors_fixed,
                    .lamp = re2d_vec_of(at),
                    .radius = lamp->radius,
                    .seam = SEAM * lamp->radius};
#pragma omp for schedule(dynamic, 16)
        for (int32_t i = 0; i < count; i++) {
            rows[i].surface = from.receivers.at[i];
            lists[i] = find_row(&t, &from, lamp, &rows[i]);
        }
#pragma omp single
        keep_rows(pool, &table, rows, lists, count);
        re2d_pool_free(&t.pool);
    }
    re2d_pool_free(&scratch);
    return table;
}
