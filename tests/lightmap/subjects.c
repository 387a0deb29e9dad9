#include "tests/lightmap/subjects.h"

#include "base/noise.h"

#include <string.h>

re2d_light_settings by_day(void)
{
    re2d_light_settings settings = re2d_light_defaults();
    settings.sun.present = true;
    return settings;
}

static re2d_baked_lamp random_lamp(const re2d_world *world, int32_t index)
{
    const re2d_span *span = &world->spans.at[re2d_hash(index, 0, 7) % (uint32_t)world->spans.count];
    const re2d_cell *cell = &world->cells.at[span->cell];
    re2d_baked_lamp lamp = re2d_baked_lamp_defaults();
    for (int32_t axis = 0; axis < 2; axis++)
        lamp.at[axis] =
            cell->at[axis] + cell->size[axis] * re2d_mix(0.1F, 0.9F, re2d_random(index, axis, 8));
    const float floor_height = re2d_plane_at(&span->floor, cell, lamp.at);
    const float room = re2d_plane_at(&span->ceiling, cell, lamp.at) - floor_height;
    lamp.at[2] = floor_height + RE2D_MIN(80.0F, room * 0.8F);
    lamp.radius = re2d_mix(200, 400, re2d_random(index, 2, 8));
    lamp.intensity = 1.4F;
    for (int32_t c = 0; c < 3; c++)
        lamp.color[c] = re2d_mix(0.6F, 1, re2d_random(index, 3 + c, 8));
    return lamp;
}

void add_lamps(re2d_pool *pool, const re2d_world *world, int32_t count,
               re2d_light_settings *settings)
{
    for (const re2d_lamp *own = world->lamps; own < world->lamps + RE2D_LAMP_SLOTS; own++) {
        re2d_baked_lamp lamp = {.radius = own->radius, .intensity = own->intensity};
        memcpy(lamp.at, own->at, sizeof lamp.at);
        memcpy(lamp.color, own->color, sizeof lamp.color);
        if (re2d_lamp_is_on(own))
            RE2D_PUSH(pool, settings->lamps, lamp);
    }
    while (settings->lamps.count < count)
        RE2D_PUSH(pool, settings->lamps, random_lamp(world, settings->lamps.count));
}
