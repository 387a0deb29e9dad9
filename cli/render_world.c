/* `render` for a world or its scene. */
#include "check/check.h"
#include "cli/level.h"
#include "cli/render.h"
#include "cli/shot.h"
#include "formats/scene/costs.h"
#include "level/views.h"
#include "render/canvas.h"
#include "render/near_portals.h"
#include "render/plan.h"

typedef struct {
    cli_run *run;
    re2d_scene_file *scene;
    re2d_lit_scene *lit;
    re2d_gpu *gpu;
    int32_t supersample;
    int32_t storey;
    re2d_frame *frame;
} drawer;

static re2d_scene *scene_for(const drawer *d, re2d_view view)
{
    return re2d_view_shows_light(view) ? d->lit->shown : &d->scene->scene;
}

/* Valid until the next. */
static re2d_picture set_up(drawer *d, re2d_shot shot)
{
    re2d_pool *pool = &d->run->pool;
    re2d_frame_free(d->frame);
    d->frame = NULL;
    if (shot.view == RE2D_VIEW_PLAN)
        return re2d_plan_picture(
            pool, &(re2d_plan){d->scene->scene.world, shot.width, shot.height, d->storey,
                               .camera = d->scene->cameras.count || cli_has(d->run, CLI_OPT_CAMERA)
                                             ? re2d_copy(pool, &shot.camera, sizeof shot.camera)
                                             : NULL});
    re2d_scene *scene = scene_for(d, shot.view);
    shot.view = re2d_frame_view(shot.view);
    re2d_prepare_view(scene, shot.view);
    shot.for_gpu = d->gpu != NULL;
    shot.width *= d->supersample;
    shot.height *= d->supersample;
    d->frame = re2d_frame_new(scene, &shot);
    const re2d_picture fine =
        d->gpu ? re2d_gpu_world_picture(d->gpu, d->frame) : re2d_frame_picture(d->frame);
    return re2d_picture_reduced(pool, &fine, d->supersample);
}

/* Of the frame that was set up last; at the scene's camera, if it is one of those. */
static void note_near_portal(const drawer *d, const re2d_camera *camera)
{
    re2d_where where = RE2D_NOWHERE;
    RE2D_EACH (named, d->scene->cameras) {
        const re2d_camera *own = &named->camera;
        if (!where.node && own->at[0] == camera->at[0] && own->at[1] == camera->at[1] &&
            own->at[2] == camera->at[2] && own->yaw_deg == camera->yaw_deg)
            where = named->where;
    }
    if (d->frame && re2d_note_near_portal(d->frame, where, &d->run->diags))
        RE2D_EACH (part, d->scene->parts)
            re2d_json_locate(*part);
}

static void report_frame(cli_run *run, const re2d_scene *scene, const re2d_frame *frame)
{
    re2d_writer *w = &run->results;
    const re2d_counters c = re2d_frame_counters(frame);
    const re2d_visibility *visible = re2d_frame_visibility(frame);
    const re2d_named_int counters[] = {
        {"visibleCells", c.visible_cells},       {"visibleSpans", c.visible_spans},
        {"visibleSurfaces", c.visible_surfaces}, {"portalsTested", c.portals_tested},
        {"portalsPassed", c.portals_passed},     {"relevantLights", c.relevant_lights},
        {"shadowedLights", c.shadowed_lights},   {"sprites", c.sprites}};
    re2d_write_named_ints(w, counters, RE2D_COUNT(counters));
    const re2d_view_cost cost = re2d_cost_of(scene, visible);
    re2d_write_view_cost(w, &cost);
    re2d_write_text(w, "runtime", re2d_runtime_names[scene->world->runtime]);
    re2d_ints ids = {0};
    RE2D_EACH (span, visible->spans)
        RE2D_PUSH(&run->pool, ids, *span);
    re2d_sort_ints(ids.at, ids.count);
    re2d_write_ints(w, "spans", ids.at, ids.count);
    ids.count = 0;
    RE2D_EACH (surface, visible->surfaces)
        RE2D_PUSH(&run->pool, ids, surface->surface);
    re2d_sort_ints(ids.at, ids.count);
    re2d_write_ints(w, "surfaces", ids.at, ids.count);
}

static void report_camera(cli_run *run, const re2d_camera *c, const char *reason)
{
    re2d_writer *w = &run->results;
    const char *const keys[] = {"x", "y", "h", "yaw", "pitch", "fov", "near"};
    const float values[] = {c->at[0],     c->at[1],   c->at[2],     c->yaw_deg,
                            c->pitch_deg, c->fov_deg, c->near_plane};
    re2d_begin_object(w, "camera");
    for (int32_t i = 0; i < RE2D_COUNT(keys); i++)
        re2d_write_float(w, keys[i], values[i]);
    re2d_write_text(w, "from", reason);
    re2d_end_object(w);
    if (!re2d_same(reason, "scene") && !re2d_same(reason, "command line"))
        cli_say(run, "  --camera %g,%g,%g,%g,%g (%s)", c->at[0], c->at[1], c->at[2], c->yaw_deg,
                c->pitch_deg, reason);
}

static void draw_one(drawer *d, const re2d_shot *shot, const char *camera_reason)
{
    cli_run *run = d->run;
    re2d_floats times = {0};
    /* Tables are made once, so they are no part of a frame's time. */
    re2d_prepare_view(scene_for(d, shot->view), re2d_frame_view(shot->view));
    for (int32_t left = cli_int(run, CLI_OPT_REPEAT, 1); left > 0; left--) {
        const double start = cli_now_ms();
        const re2d_picture picture = set_up(d, *shot);
        const double setting_up = cli_now_ms() - start;
        RE2D_PUSH(&run->pool, times,
                  (float)(left > 1 ? setting_up + cli_time_picture(run, &picture)
                                   : cli_save_picture(run, &picture, setting_up)));
    }
    if (!run->outputs.count)
        return;
    cli_report_times(run, &times);
    re2d_write_text(&run->results, "view", re2d_view_names[shot->view]);
    if (!d->frame)
        return;
    note_near_portal(d, &shot->camera);
    report_camera(run, &shot->camera, camera_reason);
    report_frame(run, scene_for(d, shot->view), d->frame);
}

static void draw_sheet(drawer *d, re2d_shot shot, int32_t views, int32_t cameras)
{
    cli_run *run = d->run;
    const re2d_sheet_size size = re2d_measure_sheet(views * cameras, shot.width, shot.height);
    if (!cli_size_fits(run, size.width, size.height, 1))
        return;
    const re2d_image sheet = re2d_sheet_new(&run->pool, views * cameras, shot.width, shot.height);
    for (int32_t i = 0; i < views * cameras; i++) {
        const char *name = cameras > 1 ? d->scene->cameras.at[i / views].name : NULL;
        if (cameras > 1)
            shot.camera = d->scene->cameras.at[i / views].camera;
        if (views > 1)
            shot.view = (re2d_view)(i % views);
        const re2d_picture picture = set_up(d, shot);
        if (i % views == 0)
            note_near_portal(d, &shot.camera);
        const re2d_image image = re2d_picture_draw(&run->pool, &picture);
        re2d_sheet_put(&sheet, i, &image,
                       name ? re2d_format(&run->pool, "%s %s", name,
                                          views > 1 ? re2d_view_names[shot.view] : "")
                            : re2d_view_names[shot.view]);
        re2d_release(&run->pool, image.pixels);
    }
    const re2d_picture whole = re2d_picture_of(&run->pool, &sheet);
    cli_save_picture(run, &whole, 0);
}

static void draw(drawer *d)
{
    cli_run *run = d->run;
    const re2d_world *world = d->scene->scene.world;
    const char *camera_reason = NULL;
    re2d_shot shot;
    d->supersample = cli_int(run, CLI_OPT_SUPERSAMPLE, 1);
    d->storey = cli_storey(run, world, d->scene->storey);
    re2d_check_mirrors(world, &run->diags);
    re2d_json_locate(&d->scene->world.json);
    if (!cli_choose_shot(run, d->scene, &shot, &camera_reason) ||
        !cli_size_fits(run, shot.width, shot.height, d->supersample))
        return;
    const int32_t views = cli_chose(run, CLI_OPT_VIEW, "all") ? RE2D_VIEW_PLAN + 1 : 1;
    const int32_t cameras =
        cli_chose(run, CLI_OPT_CAMERA, "all") ? RE2D_MAX(d->scene->cameras.count, 1) : 1;
    if (!cli_open_backend(run, re2d_frame_view(shot.view) == RE2D_VIEW_FINAL && views == 1,
                          &d->gpu))
        return;
    d->lit->options.white = shot.view == RE2D_VIEW_LIGHTING && views == 1;
    d->lit->options.solo = cli_text(run, CLI_OPT_SOLO);
    if ((views > 1 || re2d_view_shows_light(shot.view)) && !re2d_shown_scene(d->lit))
        return;
    if (views * cameras > 1)
        draw_sheet(d, shot, views, cameras);
    else
        draw_one(d, &shot, camera_reason);
    if (d->lit->shown && run->outputs.count)
        cli_report_baked_light(run, d->lit);
}

void cli_render_world(cli_run *run, re2d_asset *input)
{
    drawer d = {.run = run};
    if (cli_load_scene(run, input, &d.scene)) {
        d.lit = cli_lit_scene(run, d.scene);
        draw(&d);
        re2d_gpu_close(d.gpu);
        re2d_frame_free(d.frame);
        re2d_lit_scene_free(d.lit);
    }
    re2d_scene_file_free(d.scene);
}
