/* The edits that a game can make, with their arguments checked. */
#include "scene/edit.h"
#include "lib/api/world.h"
#include "scene/codes.h"

#include <float.h>

static re2db_lamp public_lamp(const re2d_lamp *lamp)
{
    return (re2db_lamp){.at = {lamp->at[0], lamp->at[1], lamp->at[2]},
                        .radius = lamp->radius,
                        .intensity = lamp->intensity,
                        .color = {lamp->color[0], lamp->color[1], lamp->color[2]},
                        .shadow = lamp->shadow};
}

/* What the public struct lacks, such as flicker, stays as in `lamp`. */
static re2d_lamp changed_lamp(re2d_lamp lamp, const re2db_lamp *change)
{
    lamp.at[0] = change->at.x;
    lamp.at[1] = change->at.y;
    lamp.at[2] = change->at.h;
    lamp.radius = change->radius;
    lamp.intensity = change->intensity;
    for (int32_t c = 0; c < 3; c++)
        lamp.color[c] = change->color[c];
    lamp.shadow = change->shadow;
    return lamp;
}

static bool check_lamp(re2db_context *context, const re2db_lamp *lamp)
{
    bool ok = re2d_check_point(context, lamp->at) &&
              re2d_check_argument(context, "radius", lamp->radius, FLT_MIN, RE2D_MAX_REAL) &&
              re2d_check_argument(context, "intensity", lamp->intensity, 0, 100);
    for (int32_t c = 0; ok && c < 3; c++)
        ok = re2d_check_argument(context, "color", lamp->color[c], 0, 1);
    return ok;
}

static const re2d_lamp *lamp_in(re2db_world *world, int32_t slot)
{
    const re2d_lamp *lamp = re2d_scene_lamp(world->lit.shown, slot);
    if (!lamp)
        re2d_refuse_argument(world->context, "there is no lamp in slot %d", slot);
    return lamp;
}

static bool check_index(re2db_world *world, re2db_table table, const char *name, int32_t index)
{
    return (index >= 0 && index < re2db_world_count(world, table)) ||
           re2d_refuse_argument(world->context, "there is no %s %d", name, index);
}

static void report_refusal(re2db_world *world, const char *refusal)
{
    if (refusal)
        re2d_report(&world->context->diags, RE2D_D_EDIT_REFUSED, RE2D_NOWHERE, "%s", refusal);
}

re2db_lamp re2db_lamp_default(void)
{
    const re2d_lamp lamp = re2d_lamp_default();
    return public_lamp(&lamp);
}

re2db_status re2db_lamp_add(re2db_world *world, const re2db_lamp *lamp, int32_t *slot)
{
    *slot = -1;
    re2d_begin_call(world->context);
    if (check_lamp(world->context, lamp)) {
        const re2d_lamp added = changed_lamp(re2d_lamp_default(), lamp);
        *slot = re2d_scene_add_lamp(world->lit.shown, &added);
        report_refusal(world, *slot < 0 ? "every lamp slot is in use" : NULL);
    }
    return re2d_end_call(world->context);
}

re2db_status re2db_lamp_get(re2db_world *world, int32_t slot, re2db_lamp *lamp)
{
    re2d_begin_call(world->context);
    const re2d_lamp *found = lamp_in(world, slot);
    *lamp = found ? public_lamp(found) : (re2db_lamp){0};
    return re2d_end_call(world->context);
}

re2db_status re2db_lamp_set(re2db_world *world, int32_t slot, const re2db_lamp *lamp)
{
    re2d_begin_call(world->context);
    const re2d_lamp *found = lamp_in(world, slot);
    if (found && check_lamp(world->context, lamp)) {
        const re2d_lamp changed = changed_lamp(*found, lamp);
        report_refusal(world, re2d_scene_change_lamp(world->lit.shown, slot, &changed));
    }
    return re2d_end_call(world->context);
}

re2db_status re2db_lamp_remove(re2db_world *world, int32_t slot)
{
    re2d_begin_call(world->context);
    if (lamp_in(world, slot))
        report_refusal(world, re2d_scene_remove_lamp(world->lit.shown, slot));
    return re2d_end_call(world->context);
}

bool re2db_portal_is_closed(const re2db_world *world, int32_t portal)
{
    const re2d_world *tables = world->lit.shown->world;
    return portal >= 0 && portal < tables->portals.count && tables->portals.at[portal].closed;
}

re2db_status re2db_portal_set_closed(re2db_world *world, int32_t portal, bool closed)
{
    re2d_begin_call(world->context);
    if (check_index(world, RE2DB_PORTALS, "portal", portal))
        report_refusal(world, re2d_scene_close_portal(world->lit.shown, portal, closed));
    return re2d_end_call(world->context);
}

re2db_status re2db_span_set_heights(re2db_world *world, int32_t span, float bottom, float top)
{
    re2db_context *context = world->context;
    re2d_begin_call(context);
    if (check_index(world, RE2DB_SPANS, "span", span) &&
        re2d_check_argument(context, "bottom", bottom, -RE2D_MAX_REAL, RE2D_MAX_REAL) &&
        re2d_check_argument(context, "top", top, -RE2D_MAX_REAL, RE2D_MAX_REAL))
        report_refusal(world, re2d_scene_set_heights(world->lit.shown, span, bottom, top));
    return re2d_end_call(context);
}
