/* Explains a pixel by drawing it alone, and then asking each lamp about the point that it shows. */
#include "render/explain.h"

#include <assert.h>

static re2d_sample draw_pixel(const re2d_scene *scene, re2d_shot shot, re2d_view view,
                              const int32_t pixel[2], uint32_t *color)
{
    re2d_sample sample;
    shot.view = view;
    re2d_frame *frame = re2d_frame_new(scene, &shot);
    re2d_frame_draw(frame, (re2d_area){pixel[0], pixel[1], pixel[0] + 1, pixel[1] + 1}, color,
                    &sample);
    re2d_frame_free(frame);
    return sample;
}

static re2d_vec shading_normal(const re2d_scene *scene, const re2d_shot *shot,
                               const re2d_face *face, const re2d_explanation *e)
{
    const re2d_material *material = scene->styles[e->surface].material;
    if (!material || !material->normal.pixels)
        return re2d_scale(face->normal, re2d_shaded_side(scene->world, e->surface, face,
                                                         re2d_vec_of(shot->camera.at)));
    /* The normal view has the mapped normal to within half a degree. */
    uint32_t color = 0;
    draw_pixel(scene, *shot, RE2D_VIEW_NORMAL, e->pixel, &color);
    return re2d_unit((re2d_vec){re2d_channel(color, 0) - 127.5, re2d_channel(color, 1) - 127.5,
                                re2d_channel(color, 2) - 127.5});
}

static void explain_light(re2d_pool *pool, const re2d_scene *scene, const re2d_shot *shot,
                          re2d_explanation *e)
{
    const re2d_lens lens = re2d_lens_in(scene->world, &shot->camera, shot->width, shot->height);
    const re2d_face face = re2d_surface_face(scene->world, e->surface);
    const re2d_vec seen = re2d_unproject(&lens, e->pixel[0], e->pixel[1], e->depth);
    const re2d_vec on_plane =
        re2d_along(seen, face.normal, -re2d_dot(face.normal, re2d_sub(seen, face.origin)));
    e->point[0] = (float)on_plane.x;
    e->point[1] = (float)on_plane.y;
    e->point[2] = (float)on_plane.h;
    const re2d_vec normal = shading_normal(scene, shot, &face, e);
    for (int32_t slot = 0; slot < re2d_slot_count(scene->world); slot++) {
        const re2d_lamp_effect effect =
            re2d_lamp_effect_at(scene->world, slot, e->span, e->point, normal);
        if (effect.outcome != RE2D_LAMP_OUT_OF_RANGE)
            RE2D_PUSH(pool, e->lamps, (re2d_lamp_at_pixel){slot, effect});
    }
}

re2d_explanation re2d_explain_pixel(re2d_pool *pool, re2d_scene *scene, const re2d_shot *shot,
                                    int32_t column, int32_t row)
{
    assert(re2d_area_holds(&(re2d_area){0, 0, shot->width, shot->height}, column, row));
    re2d_prepare_view(scene, RE2D_VIEW_FINAL);
    re2d_explanation e = {.pixel = {column, row}, .sprite = -1, .surface = -1};
    const re2d_sample sample = draw_pixel(scene, *shot, RE2D_VIEW_FINAL, e.pixel, &e.color);
    const int32_t surfaces = re2d_surface_count(scene->world);
    e.depth = sample.depth;
    e.span = sample.span;
    if (sample.surface >= surfaces)
        e.sprite = sample.surface - surfaces;
    else
        e.surface = sample.surface;
    if (e.surface >= 0)
        explain_light(pool, scene, shot, &e);
    return e;
}
