/* Places and aims a camera by the names of a map of rooms. */
#include "scene/places.h"

#include "base/text.h"
#include "scene/codes.h"

static const re2d_box *find_place(const re2d_world *world, const char *id, re2d_where where,
                                  re2d_diags *diags)
{
    RE2D_EACH (place, world->places)
        if (re2d_same(place->label.id, id))
            return &place->box;
    re2d_pool scratch = {0};
    re2d_texts names = {0};
    RE2D_EACH (place, world->places)
        RE2D_PUSH(&scratch, names, place->label.id);
    re2d_report(diags, RE2D_D_UNKNOWN_ID, where, "there is no room, door, solid or group \"%s\"",
                id);
    if (names.count == 0)
        re2d_hint(diags, "only a map of \"version\": 2 has them, or its bake with the .re2dlight");
    re2d_suggest(diags, id, names.at, names.count);
    re2d_pool_free(&scratch);
    return NULL;
}

void re2d_take_aim(const re2d_world *world, const re2d_aim *aim, float at[3], float *yaw_deg,
                   float *pitch_deg, const void *camera, re2d_diags *diags)
{
    const re2d_box *inside =
        aim->inside ? find_place(world, aim->inside, RE2D_AT(camera, "in"), diags) : NULL;
    const re2d_box *target =
        aim->target ? find_place(world, aim->target, RE2D_AT(camera, "lookAt"), diags) : NULL;
    double way[3];
    for (int32_t axis = 0; axis < 3; axis++) {
        const float corner = inside ? inside->low[axis] : 0;
        at[axis] += corner;
        way[axis] =
            (target ? (target->low[axis] + target->high[axis]) / 2 : corner + aim->point[axis]) -
            (double)at[axis];
    }
    if (!aim->is_aimed || (aim->target && !target))
        return;
    const double in_plan = sqrt(way[0] * way[0] + way[1] * way[1]);
    if (in_plan == 0 && way[2] == 0) {
        re2d_report(diags, RE2D_D_FIELD, RE2D_AT(camera, "lookAt"),
                    "the camera stands on the point that it looks at");
        re2d_hint(diags, "move one of them");
        return;
    }
    *yaw_deg = (float)re2d_atan2_deg(way[1], way[0]);
    *pitch_deg = (float)re2d_atan2_deg(way[2], in_plan);
}
