/* A row is found by cutting each blocker's shadow out of the receiver, nearest first. A blocker
   whose shadow meets nothing that is still lit is left out, and when nothing is lit the walk
   stops, so a row costs what lies between lamp and first wall, not what the map holds. */
#include "light/shadows.h"

#include "light/lamps.h"
#include "world/geometry.h"

#include <assert.h>
#include <string.h>

/* Lit parts of a receiver. Past this many, further shadows are listed but not cut out. */
enum {
    MAX_LIT_PARTS = 24
};

/* A lit strip this thin, as a share of the lamp's radius, is a seam between two shadows whose
   edges both count. It is far below what single precision can aim at. */
#define SEAM 1e-9

typedef struct {
    const re2d_world *world;
    re2d_vec lamp;
    double radius;
    double seam;
    re2d_pool pool;
    re2d_ints blockers;
    int32_t surface;
    re2d_face face;
    re2d_box bounds; /* around the lamp and the part of the receiver in range */
    re2d_vec cone[4];
    bool has_cone;
    re2d_polygon lit[MAX_LIT_PARTS + RE2D_SHADOW_SIDES];
    int32_t lit_count;
} tracer;

/* Adds normal . (X - lamp) >= least as a side. False if that holds nowhere on the receiver. */
static bool add_side(re2d_vec lamp, re2d_vec normal, double least, const re2d_face *receiver,
                     re2d_linear *sides, int32_t *count)
{
    const re2d_linear side = {re2d_dot(normal, receiver->tangent),
                              re2d_dot(normal, receiver->across),
                              re2d_dot(normal, re2d_sub(receiver->origin, lamp)) - least};
    const double gradient = sqrt(side.a * side.a + side.b * side.b);
    if (gradient < 1e-12)
        return side.c >= -1e-9;
    sides[(*count)++] = (re2d_linear){side.a / gradient, side.b / gradient, side.c / gradient};
    return true;
}

int32_t re2d_shadow_sides(re2d_vec lamp, const re2d_vec blocker[4], const re2d_face *receiver,
                          re2d_linear sides[RE2D_SHADOW_SIDES])
{
    re2d_vec normal =
        re2d_unit(re2d_cross(re2d_sub(blocker[1], blocker[0]), re2d_sub(blocker[3], blocker[0])));
    double distance = re2d_dot(normal, re2d_sub(blocker[0], lamp));
    if (distance < 0) {
        normal = re2d_scale(normal, -1);
        distance = -distance;
    }
    double deepest = 0;
    for (int32_t i = 0; i < 4; i++) {
        const double depth = re2d_dot(normal, re2d_sub(receiver->corners[i], lamp));
        deepest = RE2D_MAX(deepest, depth);
    }
    /* The ray meets the blocker's plane at the fraction distance / (normal . (X - lamp)). */
    if (distance < 1e-9 || deepest < distance / RE2D_SHADOW_LAST ||
        re2d_in_plane(receiver, blocker, 1e-9))
        return -1;
    int32_t count = 0;
    bool anywhere = add_side(lamp, normal, distance / RE2D_SHADOW_LAST, receiver, sides, &count);
    if (deepest > distance / RE2D_SHADOW_FIRST)
        anywhere &= add_side(lamp, re2d_scale(normal, -1), -distance / RE2D_SHADOW_FIRST, receiver,
                             sides, &count);
    re2d_vec cone[4];
    re2d_cone_sides(lamp, blocker, cone);
    for (int32_t i = 0; i < 4; i++)
        anywhere &= add_side(lamp, cone[i], 0, receiver, sides, &count);
    return anywhere ? count : -1;
}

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

static void try_blocker(tracer *t, int32_t surface)
{
    const re2d_wall *wall = surface < t->world->walls.count ? &t->world->walls.at[surface] : NULL;
    if (surface == t->surface || (wall && !re2d_wall_has(wall, RE2D_WALL_SHADOW)))
        return;
    re2d_vec parts[2][4];
    if (wall)
        re2d_upright_corners(wall->from, wall->to, wall->bottom, wall->top, parts[0]);
    else
        re2d_solid_parts(t->world, surface, parts);
    re2d_linear sides[RE2D_SHADOW_SIDES];
    const int32_t count = re2d_shadow_sides(t->lamp, parts[0], &t->face, sides);
    const bool door = wall && wall->opening >= 0;
    if (count >= 0 && cast_shadow(t, sides, count, !door))
        RE2D_PUSH(&t->pool, t->blockers, surface | (door ? RE2D_DOOR_BIT : 0));
}

static bool may_block(const tracer *t, const re2d_box *box)
{
    if (!re2d_boxes_touch(box, &t->bounds))
        return false;
    for (int32_t i = 0; i < 4 && t->has_cone; i++) {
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
    const float *at = (const float[]){(float)t->lamp.x, (float)t->lamp.y, (float)t->lamp.h};
    t->bounds = re2d_box_between(at[0], at[1], at[2], at[0], at[1], at[2]);
    for (int32_t i = 0; i < t->lit[0].count; i++) {
        const re2d_vec p = re2d_face_point(&t->face, t->lit[0].x[i], t->lit[0].y[i]);
        const re2d_box corner =
            re2d_box_between(at[0], at[1], at[2], (float)p.x, (float)p.y, (float)p.h);
        re2d_box_join(&t->bounds, &corner);
    }
    t->has_cone = height > RE2D_EPSILON;
    re2d_cone_sides(t->lamp, t->face.corners, t->cone);
    return true;
}

static void walk_tree(tracer *t, const float lamp[3])
{
    const re2d_box_tree *tree = &t->world->surface_tree;
    int32_t stack[RE2D_BOX_DEPTH];
    stack[0] = 0;
    for (int32_t depth = 1; depth > 0 && t->lit_count > 0;) {
        const re2d_box_node *node = &tree->nodes.at[stack[--depth]];
        if (!may_block(t, &node->box))
            continue;
        for (int32_t i = node->first; i < node->first + node->count && t->lit_count > 0; i++)
            if (may_block(t, &tree->items[i].box))
                try_blocker(t, tree->items[i].index);
        if (node->count)
            continue;
        const re2d_box_node *children = &tree->nodes.at[node->first];
        const int32_t nearer = re2d_box_distance_squared(&children[1].box, lamp) <
                               re2d_box_distance_squared(&children[0].box, lamp);
        stack[depth++] = node->first + 1 - nearer;
        stack[depth++] = node->first + nearer;
    }
}

/* Each row gets its blockers in its thread's pool; `first` is not yet meaningful. */
static re2d_ints find_row(tracer *t, const re2d_lamp *lamp, re2d_shadow_row *row)
{
    const re2d_box box = re2d_surface_box(t->world, row->surface);
    t->blockers = (re2d_ints){0};
    if (re2d_box_distance_squared(&box, lamp->at) > lamp->radius * lamp->radius * 1.0001F ||
        !aim(t, row->surface))
        return t->blockers;
    walk_tree(t, lamp->at);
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

static void build_table(re2d_pool *pool, re2d_shadow_table *table, const re2d_world *world,
                        const re2d_lamp *lamp)
{
    const float *at = lamp->at;
    *table =
        (re2d_shadow_table){.present = true, .at = {at[0], at[1], at[2]}, .radius = lamp->radius};
    re2d_pool scratch = {0};
    re2d_ints nearby = {0};
    re2d_box_tree_find(
        &world->surface_tree,
        re2d_box_grown(re2d_box_between(at[0], at[1], at[2], at[0], at[1], at[2]), lamp->radius),
        &scratch, &nearby);
    re2d_shadow_row *rows = RE2D_NEW(&scratch, re2d_shadow_row, nearby.count);
    re2d_ints *lists = RE2D_NEW(&scratch, re2d_ints, nearby.count);
/* Each surface owns its row, and rows are joined in order, so scheduling changes no byte. */
#pragma omp parallel if (nearby.count > 64)
    {
        tracer t = {.world = world,
                    .lamp = re2d_vec_of(at),
                    .radius = lamp->radius,
                    .seam = SEAM * lamp->radius};
#pragma omp for schedule(dynamic, 16)
        for (int32_t i = 0; i < nearby.count; i++) {
            rows[i].surface = nearby.at[i];
            lists[i] = find_row(&t, lamp, &rows[i]);
        }
#pragma omp single
        keep_rows(pool, table, rows, lists, nearby.count);
        re2d_pool_free(&t.pool);
    }
    re2d_pool_free(&scratch);
}

void re2d_shadows_drop(re2d_shadows *shadows, int32_t slot)
{
    re2d_shadow_table *table = &shadows->lamps[slot];
    re2d_release(&shadows->pool, table->rows.at);
    re2d_release(&shadows->pool, table->blockers.at);
    *table = (re2d_shadow_table){0};
}

static bool is_made_for(const re2d_shadow_table *table, const re2d_lamp *lamp)
{
    return table->present && table->radius == lamp->radius && table->at[0] == lamp->at[0] &&
           table->at[1] == lamp->at[1] && table->at[2] == lamp->at[2];
}

bool re2d_shadows_are_current(const re2d_shadows *shadows, const re2d_world *world)
{
    int32_t casters[RE2D_CASTERS];
    const int32_t count = re2d_find_casters(world, casters);
    for (int32_t i = 0; i < count; i++)
        if (!is_made_for(&shadows->lamps[casters[i]], &world->lamps[casters[i]]))
            return false;
    return true;
}

void re2d_shadows_update(re2d_shadows *shadows, const re2d_world *world)
{
    assert(world->surface_tree.nodes.count > 0 || re2d_surface_count(world) == 0);
    int32_t casters[RE2D_CASTERS];
    const int32_t count = re2d_find_casters(world, casters);
    for (int32_t i = 0; i < count; i++) {
        const re2d_lamp *lamp = &world->lamps[casters[i]];
        re2d_shadow_table *table = &shadows->lamps[casters[i]];
        if (is_made_for(table, lamp))
            continue;
        re2d_shadows_drop(shadows, casters[i]);
        build_table(&shadows->pool, table, world, lamp);
    }
}

void re2d_shadows_free(re2d_shadows *shadows)
{
    re2d_pool_free(&shadows->pool);
    memset(shadows, 0, sizeof *shadows);
}
