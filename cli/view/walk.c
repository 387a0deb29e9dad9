/* Walking: steps shorter than the body is wide, so that no wall is jumped. */
#include "cli/view/walk.h"

#include <math.h>

/* In the body's heights, as is the next. The game's eye is at 48 of 56. */
#define EYE_HEIGHT (48.0F / 56)
#define GRAVITY 14.0F

static float eye_height(const re2db_world *world)
{
    return roundf(re2db_world_player(world).height * EYE_HEIGHT * 100) / 100;
}

static re2db_support support_under(re2db_world *world, re2db_point feet)
{
    const re2db_player player = re2db_world_player(world);
    re2db_support support;
    if (re2db_support_at(world, feet, player.height, player.step, &support) != RE2DB_OK)
        support.span = -1;
    return support;
}

static bool touches_wall(re2db_world *world, re2db_point feet)
{
    const re2db_player player = re2db_world_player(world);
    bool blocked = false;
    return re2db_blocked(world, feet.x, feet.y, player.radius, feet.h + player.step,
                         feet.h + player.height, &blocked) != RE2DB_OK ||
           blocked;
}

bool view_stand_under(re2db_world *world, re2db_point eye, view_body *body)
{
    const re2db_support support =
        support_under(world, (re2db_point){eye.x, eye.y, eye.h - re2db_world_player(world).step});
    *body = (view_body){.feet = {eye.x, eye.y, fmaxf(support.height, eye.h - eye_height(world))}};
    return support.span >= 0;
}

/* A body that starts too near a wall may leave, but not through it. */
static bool passes_wall(re2db_world *world, re2db_point from, re2db_point to)
{
    const float middle = re2db_world_player(world).height / 2;
    const float ahead = 2;
    const re2db_point start = {from.x, from.y, from.h + middle};
    const re2db_point end = {from.x + (to.x - from.x) * ahead, from.y + (to.y - from.y) * ahead,
                             start.h};
    re2db_hit hit;
    return re2db_ray(world, start, end, &hit) != RE2DB_OK || hit.surface >= 0;
}

static bool try_step(re2db_world *world, view_body *body, float dx, float dy)
{
    re2db_point to = {body->feet.x + dx, body->feet.y + dy, body->feet.h};
    const re2db_support support = support_under(world, to);
    if (support.span < 0 || (touches_wall(world, to) && (!touches_wall(world, body->feet) ||
                                                         passes_wall(world, body->feet, to))))
        return false;
    /* On the ground it follows stairs down as well as up. */
    if (support.height > to.h ||
        (body->fall_speed == 0 && to.h - support.height <= re2db_world_player(world).step))
        to.h = support.height;
    body->feet = to;
    return true;
}

/* The engine gives no wall's direction, so the step is turned further and further, and shortened to
   what is left of it that way. */
static void step_or_slide(re2db_world *world, view_body *body, float dx, float dy)
{
    const float fifteen_degrees = 0.2617994F;
    if (try_step(world, body, dx, dy))
        return;
    for (int32_t turn = 1; turn <= 5; turn++) {
        const float c = cosf((float)turn * fifteen_degrees);
        const float s = sinf((float)turn * fifteen_degrees);
        if (try_step(world, body, c * (c * dx - s * dy), c * (s * dx + c * dy)) ||
            try_step(world, body, c * (c * dx + s * dy), c * (c * dy - s * dx)))
            return;
    }
}

void view_walk(re2db_world *world, view_body *body, float dx, float dy)
{
    const float longest = re2db_world_player(world).radius / 4;
    const int32_t steps = (int32_t)fminf(ceilf(hypotf(dx, dy) / longest), 4096);
    const float share = fminf(1 / (float)steps, longest / hypotf(dx, dy));
    for (int32_t i = 0; i < steps; i++)
        step_or_slide(world, body, dx * share, dy * share);
}

bool view_fall(re2db_world *world, view_body *body, float seconds)
{
    const re2db_support support = support_under(world, body->feet);
    if (support.span < 0)
        return false;
    body->fall_speed += GRAVITY * re2db_world_player(world).height * seconds;
    body->feet.h -= body->fall_speed * seconds;
    if (body->feet.h <= support.height)
        *body = (view_body){.feet = {body->feet.x, body->feet.y, support.height}};
    return body->feet.h > support.height;
}

re2db_point view_eye_of(const re2db_world *world, const view_body *body)
{
    return (re2db_point){body->feet.x, body->feet.y, body->feet.h + eye_height(world)};
}
