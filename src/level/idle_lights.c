/* Finds lights that were asked for but can light nothing. */
#include "level/codes.h"
#include "level/looks.h"
#include "level/seams.h"
#include "render/camera.h"

enum {
    SPANS_TRIED = 256
};

static re2d_vec aim_of(const re2d_baked_spot *spot)
{
    const double level = re2d_cos_deg(spot->pitch_deg);
    return (re2d_vec){level * re2d_cos_deg(spot->yaw_deg), level * re2d_sin_deg(spot->yaw_deg),
                      re2d_sin_deg(spot->pitch_deg)};
}

static bool falls_on_a_face(const re2d_level_plan *plan, const re2d_baked_lamp *lamp)
{
    const re2d_vec aim = lamp->spot.present ? aim_of(&lamp->spot) : RE2D_UP;
    const double angle = lamp->spot.present ? lamp->spot.angle_deg : 360;
    for (int32_t i = 0; i < RE2D_LOOKS; i++)
        if (re2d_look(plan, re2d_vec_of(lamp->at), re2d_spread_direction(aim, angle, i),
                      lamp->radius)
                .is_lit_face)
            return true;
    return false;
}

/* Light gets out of a lantern of glass or bars, and out of the top of a post. */
static bool is_walled_in(const re2d_level_plan *plan, re2d_vec at)
{
    for (int32_t i = 0; i < RE2D_LOOKS; i++) {
        const re2d_sighting seen =
            re2d_look(plan, at, re2d_spread_direction(RE2D_UP, 360, i), RE2D_FAR);
        if (seen.side.surface < 0 || !re2d_stops_light(plan->scene, seen.side.surface) ||
            re2d_length((re2d_vec){seen.point.x - at.x, seen.point.y - at.y, 0}) >
                RE2D_PILLAR_WIDTH)
            return false;
    }
    return true;
}

static bool lies_in_a_face(const re2d_level_plan *plan, re2d_vec at)
{
    /* Askew, so that it passes through a face of any usual direction. */
    const re2d_vec step = {0.011, 0.005, 0.008};
    const int32_t surface =
        re2d_first_drawn(plan->scene->world, re2d_sub(at, step), re2d_add(at, step));
    return surface >= 0 && re2d_stops_light(plan->scene, surface);
}

static const char *why_idle(const re2d_level_plan *plan, const re2d_baked_lamp *lamp)
{
    const re2d_vec at = re2d_vec_of(lamp->at);
    if (lies_in_a_face(plan, at))
        return "lies in a wall, floor or ceiling, and shines to both sides of it";
    if (!re2d_is_in_span(plan->scene->world, at))
        return "is in no span";
    if (is_walled_in(plan, at))
        return "is walled in, as by a pillar";
    return falls_on_a_face(plan, lamp) ? NULL : "has no surface within its radius";
}

static void report_idle_lamps(const re2d_level_plan *plan, re2d_diags *diags)
{
    const re2d_light_settings *light = &plan->settings->light;
    for (int32_t i = 0; i < light->lamps.count; i++) {
        const re2d_baked_lamp *lamp = &light->lamps.at[i];
        const char *reason = why_idle(plan, lamp);
        if (reason)
            re2d_report(diags, RE2D_D_LIGHT_IDLE, RE2D_AT(lamp->label.origin, NULL),
                        "%s at (%g, %g, %g) %s",
                        re2d_describe(&diags->pool, "lamp", &lamp->label, i), lamp->at[0],
                        lamp->at[1], lamp->at[2], reason);
    }
}

/* Through a sky ceiling, or else by a sample of rays through an open edge. */
static bool sees_sky(const re2d_level_plan *plan)
{
    const re2d_world *world = plan->scene->world;
    for (int32_t surface = 0; surface < re2d_surface_count(world); surface++)
        if (plan->scene->styles[surface].sky)
            return true;
    for (int32_t span = 0; span < world->spans.count;
         span += 1 + world->spans.count / SPANS_TRIED) {
        const re2d_cell *cell = re2d_span_cell(world, span);
        float at[3] = {cell->at[0] + cell->size[0] / 2, cell->at[1] + cell->size[1] / 2};
        re2d_stand_in_span(world, span, at);
        for (int32_t i = 0; i < RE2D_LOOKS; i++) {
            const re2d_side side =
                re2d_look(plan, re2d_vec_of(at), re2d_spread_direction(RE2D_UP, 180, i), RE2D_FAR)
                    .side;
            if (side.surface < 0 || !re2d_stops_light(plan->scene, side.surface))
                return true;
        }
    }
    return false;
}

void re2d_report_idle_lights(const re2d_level_plan *plan, re2d_diags *diags)
{
    report_idle_lamps(plan, diags);
    if (!plan->settings->light.sun.present || sees_sky(plan))
        return;
    re2d_report(diags, RE2D_D_LIGHT_IDLE, RE2D_AT(plan->settings->at.node, "sun"),
                "no ceiling is sky, so the sun has no way in");
    re2d_hint(diags, "add {\"cell\": ID, \"kind\": \"ceiling\", \"sky\": true} to \"surfaces\"");
}
