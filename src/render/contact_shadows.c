/* The current runtime's soft shadow under each sprite. It is painted over the solid surfaces with
   no depth test, so it shows through whatever stands before it. */
#include "render/patch.h"
#include "world/query.h"

enum {
    MOST_SHADOWS = 128
};

#define HIGHEST_FOOT 28.0 /* above the floor; the shadow has faded away there */
#define ABOVE_FLOOR 0.5
#define RADIUS_PER_SIZE 0.275
#define LEAST_RADIUS 0.75 /* in pixels */
#define FULL_ALPHA 0.55

static double smooth_step(double x)
{
    const double inside = RE2D_CLAMP(x, 0.0, 1.0);
    return inside * inside * (3 - 2 * inside);
}

void re2d_place_contact_shadow(re2d_frame *frame, const re2d_sprite *sprite)
{
    const re2d_world *world = frame->scene->world;
    const re2d_lens *lens = &frame->lens;
    const float *at = sprite->at;
    const float foot = at[2] - (sprite->depth.pixels ? sprite->size[1] / 2 : 0);
    const int32_t span =
        re2d_span_at(world, (const float[]){at[0], at[1], foot + RE2D_MIN(1, sprite->size[1] / 4)});
    if (span < 0 || !frame->visibility.span_is_visible[span] ||
        frame->contact_shadows.count == MOST_SHADOWS)
        return;
    const double floor =
        re2d_plane_at(&world->spans.at[span].floor, re2d_span_cell(world, span), at);
    const re2d_vec centre = re2d_project(lens, (re2d_vec){at[0], at[1], floor + ABOVE_FLOOR});
    if (foot - floor >= HIGHEST_FOOT || centre.h < lens->near_plane)
        return;
    const double radius = RADIUS_PER_SIZE * RE2D_MAX(sprite->size[0], sprite->size[1]) *
                          (lens->orthographic ? lens->scale : lens->scale / centre.h);
    const double roundness = RE2D_MAX(0.35, fabs(lens->forward.h) + 0.3);
    const double alpha = FULL_ALPHA * (1 - smooth_step((foot - floor) / HIGHEST_FOOT));
    if (radius >= LEAST_RADIUS)
        RE2D_PUSH(&frame->pool, frame->contact_shadows,
                  (re2d_contact_shadow){{(float)centre.x, (float)centre.y},
                                        {(float)radius, (float)(radius * roundness)},
                                        (float)alpha});
}

static uint32_t darkened(const re2d_contact_shadow *shadow, int32_t column, int32_t row,
                         uint32_t color)
{
    const double x = (column + 0.5 - shadow->centre[0]) / shadow->radii[0];
    const double y = (row + 0.5 - shadow->centre[1]) / shadow->radii[1];
    const double alpha = shadow->alpha * smooth_step((1 - sqrt(x * x + y * y)) / RE2D_CONTACT_FADE);
    return RE2D_RGB(re2d_byte(alpha * RE2D_CONTACT_GREY + (1 - alpha) * re2d_channel(color, 0)),
                    re2d_byte(alpha * RE2D_CONTACT_GREY + (1 - alpha) * re2d_channel(color, 1)),
                    re2d_byte(alpha * RE2D_CONTACT_BLUE + (1 - alpha) * re2d_channel(color, 2)));
}

void re2d_draw_contact_shadows(re2d_tile *tile)
{
    const int32_t right = tile->x + RE2D_TILE;
    const int32_t bottom = tile->y + RE2D_TILE;
    RE2D_EACH (shadow, tile->frame->contact_shadows) {
        const re2d_area area = {
            re2d_floor_in(shadow->centre[0] - shadow->radii[0], tile->x, right),
            re2d_floor_in(shadow->centre[1] - shadow->radii[1], tile->y, bottom),
            re2d_ceil_in(shadow->centre[0] + shadow->radii[0], tile->x, right),
            re2d_ceil_in(shadow->centre[1] + shadow->radii[1], tile->y, bottom)};
        for (int32_t row = area.y0; row < area.y1; row++) {
            for (int32_t column = area.x0; column < area.x1; column++) {
                uint32_t *color = &tile->color[(row - tile->y) * RE2D_TILE + column - tile->x];
                *color = darkened(shadow, column, row, *color);
            }
        }
    }
}
