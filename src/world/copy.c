/* Copies a world, and recolours one. */
#include "world/copy.h"

#define OWN(pool, list)                                                                            \
    ((list).at = re2d_copy(pool, (list).at, (size_t)(list).count * sizeof *(list).at),             \
     (list).room = (list).count)

void re2d_world_copy(re2d_world *copy, const re2d_world *world)
{
    *copy = *world;
    copy->pool = (re2d_pool){0};
    copy->surface_tree = (re2d_box_tree){0};
    OWN(&copy->pool, copy->walls);
    OWN(&copy->pool, copy->spans);
    OWN(&copy->pool, copy->portals);
    OWN(&copy->pool, copy->openings);
    if (copy->more_lamps.at)
        OWN(&copy->pool, copy->more_lamps);
    for (int32_t slot = 0; slot < re2d_slot_count(copy); slot++) {
        re2d_lamp *lamp = re2d_lamp_to_edit(copy, slot);
        if (lamp->spans.at)
            OWN(&copy->pool, lamp->spans);
    }
}

void re2d_set_surface_color(re2d_world *world, int32_t surface, uint32_t color)
{
    const int32_t span = re2d_surface_span(world, surface);
    if (span < 0)
        world->walls.at[surface].color = color;
    else if (re2d_kind_of(world, surface) == RE2D_SURFACE_FLOOR)
        world->spans.at[span].floor.color = color;
    else
        world->spans.at[span].ceiling.color = color;
}
