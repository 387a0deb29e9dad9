/* Finds the part of an opening that lies between the eye and the near plane, and asks whether the
   span behind it was given that part of the screen. */
#include "render/near_portals.h"

#include "render/patch.h"
#include "scene/codes.h"

/* An eye on a portal's line is taken to be this far inside its own cell. */
#define LEAST_DISTANCE 1e-4
#define SLACK 0.5 /* pixels */

enum {
    CUTS = 5,
    MOST_CORNERS = 32 /* a cut adds one; even with rounding against it, no more than half */
};

typedef struct {
    re2d_vec at[MOST_CORNERS]; /* from the eye */
    int32_t count;
} polygon;

/* Keeps the points p for which normal . p + offset >= 0. */
static polygon cut(const polygon *whole, re2d_vec normal, double offset)
{
    polygon kept = {0};
    for (int32_t i = 0; i < whole->count; i++) {
        const re2d_vec a = whole->at[i];
        const re2d_vec b = whole->at[(i + 1) % whole->count];
        const double above_a = re2d_dot(normal, a) + offset;
        const double above_b = re2d_dot(normal, b) + offset;
        if (above_a >= 0)
            kept.at[kept.count++] = a;
        if ((above_a >= 0) != (above_b >= 0))
            kept.at[kept.count++] = re2d_along(a, re2d_sub(b, a), above_a / (above_a - above_b));
    }
    return kept;
}

/* What of it shows in the window, and is nearer than the near plane. */
static polygon near_part(const re2d_lens *lens, re2d_window w, polygon part)
{
    const re2d_vec right = re2d_scale(lens->right, lens->scale);
    const re2d_vec down = re2d_scale(lens->up, -lens->scale);
    const re2d_vec normals[CUTS] = {
        re2d_scale(lens->forward, -1), re2d_along(right, lens->forward, lens->width / 2.0 - w.left),
        re2d_along(re2d_scale(right, -1), lens->forward, w.right - lens->width / 2.0),
        re2d_along(down, lens->forward, lens->height / 2.0 - w.top),
        re2d_along(re2d_scale(down, -1), lens->forward, w.bottom - lens->height / 2.0)};
    for (int32_t i = 0; i < CUTS; i++)
        part = cut(&part, normals[i], i ? 0 : lens->near_plane);
    return part;
}

/* Whether some of the part falls outside what the span may draw on. */
static bool is_lost(const re2d_frame *frame, const polygon *part, int32_t span)
{
    re2d_window box = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    re2d_lens lens = frame->lens;
    lens.eye = (re2d_vec){0};
    for (int32_t i = 0; i < part->count; i++) {
        const re2d_vec p = re2d_project(&lens, part->at[i]);
        box = (re2d_window){RE2D_MIN(box.left, p.x), RE2D_MIN(box.top, p.y),
                            RE2D_MAX(box.right, p.x), RE2D_MAX(box.bottom, p.y)};
    }
    if (box.right - box.left < SLACK || box.bottom - box.top < SLACK)
        return false;
    if (!frame->visibility.span_is_visible[span])
        return true;
    const re2d_window own = frame->visibility.windows[span];
    return box.left < own.left - SLACK || box.top < own.top - SLACK ||
           box.right > own.right + SLACK || box.bottom > own.bottom + SLACK;
}

static bool drops_sight(const re2d_frame *frame, int32_t span, const re2d_portal *portal)
{
    const re2d_world *world = frame->scene->world;
    const re2d_cell *cell = re2d_span_cell(world, span);
    const int32_t side = portal->cell[1] == world->spans.at[span].cell;
    const int32_t axis =
        fabsf(portal->to[0] - portal->from[0]) > fabsf(portal->to[1] - portal->from[1]);
    const double sign = portal->from[axis] > cell->at[axis] + cell->size[axis] / 2 ? 1 : -1;
    const re2d_vec outward = {axis ? 0 : sign, axis ? sign : 0, 0};
    const double distance =
        sign * (portal->from[axis] - (axis ? frame->lens.eye.y : frame->lens.eye.x));
    if (distance < 0)
        return false;
    const re2d_vec eye =
        re2d_along(frame->lens.eye, outward, RE2D_MIN(distance - LEAST_DISTANCE, 0));
    for (int32_t i = 0; i < portal->opening_count; i++) {
        const re2d_opening *opening = &world->openings.at[portal->first_opening + i];
        if (opening->span[side] != span || !re2d_has_gap(opening))
            continue;
        polygon gap = {.count = 4};
        re2d_upright_corners(portal->from, portal->to, opening->gap_bottom, opening->gap_top,
                             gap.at);
        for (int32_t k = 0; k < gap.count; k++)
            gap.at[k] = re2d_sub(gap.at[k], eye);
        gap = near_part(&frame->lens, frame->visibility.windows[span], gap);
        if (is_lost(frame, &gap, opening->span[1 - side]))
            return true;
    }
    return false;
}

static bool is_within(const re2d_cell *cell, re2d_vec eye, double reach)
{
    return eye.x >= cell->at[0] - reach && eye.x <= cell->at[0] + cell->size[0] + reach &&
           eye.y >= cell->at[1] - reach && eye.y <= cell->at[1] + cell->size[1] + reach;
}

static int32_t find_near_portal(const re2d_frame *frame)
{
    const re2d_world *world = frame->scene->world;
    const re2d_lens *lens = &frame->lens;
    const re2d_rows *rows = &world->cell_portals;
    /* No corner of the near plane is further from the eye. */
    const double reach = lens->near_plane * (1 + (lens->width + lens->height) / (2 * lens->scale));
    if (world->runtime == RE2D_RUNTIME_CURRENT || lens->orthographic)
        return -1;
    RE2D_EACH (span, frame->visibility.spans) {
        const int32_t cell = world->spans.at[*span].cell;
        if (!is_within(&world->cells.at[cell], lens->eye, reach))
            continue;
        for (int32_t i = rows->starts.at[cell]; i < rows->starts.at[cell + 1]; i++)
            if (drops_sight(frame, *span, &world->portals.at[rows->entries.at[i]]))
                return rows->entries.at[i];
    }
    return -1;
}

bool re2d_note_near_portal(const re2d_frame *frame, re2d_where where, re2d_diags *diags)
{
    const int32_t index = find_near_portal(frame);
    if (index < 0)
        return false;
    const re2d_portal *portal = &frame->scene->world->portals.at[index];
    const re2d_camera *camera = &frame->shot.camera;
    re2d_report(diags, RE2D_D_PORTAL_TOO_NEAR, where,
                "the camera at (%g, %g, %g) is within its \"near\" of %g from %s, so what lies "
                "beyond may be blank, as in the engine",
                camera->at[0], camera->at[1], camera->at[2], camera->near_plane,
                portal->automatic ? "a cut between two cells"
                                  : re2d_describe(&diags->pool, "portal", &portal->label, index));
    return true;
}
