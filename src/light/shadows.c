/* Keeps the shadow tables up to date, and gives the shape of one blocker's shadow. */
#include "light/shadows.h"

#include "light/lamps.h"
#include "light/shadow_rows.h"

#include <assert.h>
#include <string.h>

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

void re2d_shadows_drop(re2d_shadows *shadows, int32_t index)
{
    re2d_shadow_table *table = &shadows->lamps[index];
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
        if (!is_made_for(&shadows->lamps[re2d_table_index(casters, i)],
                         re2d_lamp_in(world, casters[i])))
            return false;
    return true;
}

void re2d_shadows_update(re2d_shadows *shadows, const re2d_world *world)
{
    assert(world->surface_tree.nodes.count > 0 || re2d_surface_count(world) == 0);
    int32_t casters[RE2D_CASTERS];
    const int32_t count = re2d_find_casters(world, casters);
    for (int32_t i = 0; i < count; i++) {
        const re2d_lamp *lamp = re2d_lamp_in(world, casters[i]);
        re2d_shadow_table *table = &shadows->lamps[re2d_table_index(casters, i)];
        if (is_made_for(table, lamp))
            continue;
        re2d_shadows_drop(shadows, re2d_table_index(casters, i));
        *table = re2d_make_shadow_table(&shadows->pool, world, lamp,
                                        shadows->any_doors ? INT32_MAX : RE2D_ANY_DOORS_SURFACES);
    }
}

void re2d_shadows_free(re2d_shadows *shadows)
{
    re2d_pool_free(&shadows->pool);
    memset(shadows, 0, sizeof *shadows);
}
