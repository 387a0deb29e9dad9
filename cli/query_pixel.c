/* Why a pixel looks as it does. */
#include "cli/query.h"
#include "cli/shot.h"
#include "light/lamps.h"
#include "scene/codes.h"

static void write_source(re2d_writer *w, re2d_scene_file *scene, const re2d_label *label)
{
    const int32_t line = re2d_json_line(&scene->world.json, label->origin);
    re2d_write_text(w, "id", label->id ? label->id : label->tag);
    re2d_write_text(w, "file", line ? scene->world.json.path : NULL);
    re2d_write_double(w, "line", line ? (double)line : NAN);
}

static void write_surface(re2d_writer *w, const char *key, re2d_scene_file *scene, int32_t surface)
{
    const re2d_world *world = scene->scene.world;
    const re2d_material *material = scene->scene.looks[surface].material;
    re2d_begin_object(w, key);
    re2d_write_int(w, "index", surface);
    re2d_write_text(w, "kind", re2d_kind_name(re2d_kind_of(world, surface)));
    re2d_write_text(w, "name", re2d_describe_surface(w->out.pool, world, surface));
    write_source(w, scene, re2d_surface_label(world, surface));
    re2d_write_text(w, "material", material ? material->name : NULL);
    re2d_end_object(w);
}

static void write_span(re2d_writer *w, re2d_scene_file *scene, int32_t index)
{
    if (index < 0) {
        re2d_write_text(w, "span", NULL);
        re2d_write_text(w, "note",
                        "no span is in front of this point, so it is full-bright and unfogged");
        return;
    }
    const re2d_span *span = &scene->scene.world->spans.at[index];
    re2d_begin_object(w, "span");
    re2d_write_int(w, "index", index);
    re2d_write_int(w, "cell", span->cell);
    write_source(w, scene, &span->label);
    re2d_write_float(w, "level", span->ambient.level);
    re2d_write_floats(w, "color", span->ambient.color, 3);
    re2d_write_float(w, "fogDensity", span->ambient.fog_density);
    re2d_end_object(w);
}

static void write_lamps(re2d_writer *w, re2d_scene_file *scene, int32_t span, const float point[3],
                        re2d_vec normal)
{
    static const char *const outcomes[] = {"lights",
                                           NULL,
                                           "lighting or its \"dynamic\" is off",
                                           "the lamp is in no span",
                                           "not reached through portals",
                                           "over the budget of 16 lamps a span",
                                           "behind the surface",
                                           "shadowed"};
    const re2d_world *world = scene->scene.world;
    re2d_begin_array(w, "lamps");
    for (int32_t slot = 0; slot < RE2D_LAMP_SLOTS; slot++) {
        const re2d_lamp_effect effect = re2d_lamp_effect_at(world, slot, span, point, normal);
        if (effect.outcome == RE2D_LAMP_OUT_OF_RANGE)
            continue;
        re2d_begin_object(w, NULL);
        re2d_write_int(w, "slot", slot);
        re2d_write_text(w, "id", world->lamps[slot].label.id);
        re2d_write_text(w, "status", outcomes[effect.outcome]);
        re2d_write_floats(w, "adds", effect.adds, 3);
        if (effect.blocker >= 0)
            write_surface(w, "by", scene, effect.blocker);
        re2d_end_object(w);
    }
    re2d_end_array(w);
}

static re2d_sample look_at(const re2d_scene *scene, const re2d_shot *shot, int32_t x, int32_t y,
                           uint32_t *color)
{
    re2d_sample sample;
    re2d_frame *frame = re2d_frame_new(scene, shot);
    re2d_frame_draw(frame, (re2d_area){x, y, x + 1, y + 1}, color, &sample);
    re2d_frame_free(frame);
    return sample;
}

static re2d_vec shading_normal(const re2d_scene *scene, re2d_shot shot, const re2d_face *face,
                               int32_t surface, const int32_t pixel[2])
{
    const re2d_surface_kind kind = re2d_kind_of(scene->world, surface);
    const re2d_material *material = scene->looks[surface].material;
    const bool turned =
        kind == RE2D_SURFACE_WALL
            ? re2d_dot(face->normal, re2d_sub(re2d_vec_of(shot.camera.at), face->origin)) < 0
            : kind == RE2D_SURFACE_CEILING;
    if (!material || !material->normal.pixels)
        return re2d_scale(face->normal, turned ? -1 : 1);
    /* The normal view has the mapped normal to within half a degree. */
    uint32_t color = 0;
    shot.view = RE2D_VIEW_NORMAL;
    look_at(scene, &shot, pixel[0], pixel[1], &color);
    return re2d_unit((re2d_vec){re2d_channel(color, 0) - 127.5, re2d_channel(color, 1) - 127.5,
                                re2d_channel(color, 2) - 127.5});
}

static void write_hit(re2d_writer *w, re2d_scene_file *scene, const re2d_shot *shot,
                      const int32_t pixel[2], re2d_sample sample)
{
    const re2d_lens lens = re2d_lens_of(&shot->camera, shot->width, shot->height);
    const re2d_face face = re2d_surface_face(scene->scene.world, sample.surface);
    re2d_vec p = re2d_unproject(&lens, pixel[0], pixel[1], sample.depth);
    p = re2d_along(p, face.normal, -re2d_dot(face.normal, re2d_sub(p, face.origin)));
    const float point[] = {(float)p.x, (float)p.y, (float)p.h};
    write_surface(w, "surface", scene, sample.surface);
    re2d_write_floats(w, "point", point, 3);
    write_span(w, scene, sample.span);
    write_lamps(w, scene, sample.span, point,
                shading_normal(&scene->scene, *shot, &face, sample.surface, pixel));
}

void cli_explain_pixel(cli_run *run, re2d_scene_file *scene, const double at[2], re2d_writer *w)
{
    const char *camera_reason = NULL;
    re2d_shot shot;
    if (!cli_choose_shot(run, scene, &shot, &camera_reason))
        return;
    if (at[0] < 0 || at[1] < 0 || at[0] >= shot.width || at[1] >= shot.height) {
        re2d_report(&run->diags, RE2D_D_QUERY, RE2D_NOWHERE,
                    "pixel (%g, %g) is outside the picture, which is %d x %d", at[0], at[1],
                    shot.width, shot.height);
        return;
    }
    /* Earlier queries may have moved a span. */
    if (scene->queries)
        re2d_shadows_free(scene->scene.shadows);
    re2d_scene_prepare(&scene->scene);
    const int32_t pixel[] = {(int32_t)at[0], (int32_t)at[1]};
    const int32_t surfaces = re2d_surface_count(scene->scene.world);
    uint32_t color = 0;
    shot.view = RE2D_VIEW_FINAL;
    const re2d_sample sample = look_at(&scene->scene, &shot, pixel[0], pixel[1], &color);
    re2d_begin_object(w, NULL);
    re2d_write_ints(w, "pixel", pixel, 2);
    re2d_write_color(w, "color", color);
    re2d_write_float(w, "depth", sample.depth);
    if (sample.surface >= 0 && sample.surface < surfaces)
        write_hit(w, scene, &shot, pixel, sample);
    else
        re2d_write_text(w, "surface", NULL);
    if (sample.surface >= surfaces)
        re2d_write_int(w, "sprite", sample.surface - surfaces);
    re2d_end_object(w);
}
