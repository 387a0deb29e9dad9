/* Chooses the view, size and camera of a world's picture. */
#include "cli/shot.h"

#include "scene/codes.h"
#include "world/query.h"

enum {
    CAMERA_NUMBERS = 5, /* x, y, h, yaw and pitch */
    PLAN_WIDTH = 1600,
    PLAN_HEIGHT = 1200,
    SCENE_WIDTH = 320,
    SCENE_HEIGHT = 180,
    PREVIEW_WIDTH = 1280,
    PREVIEW_HEIGHT = 720
};

int32_t cli_choose_view(cli_run *run, const char *const *names, int32_t fallback)
{
    const char *name = cli_text(run, CLI_OPT_VIEW);
    const int32_t view = re2d_word_index(name, names);
    if (name && view < 0 && !re2d_same(name, "all")) {
        cli_usage(run, "there is no view \"%s\" of this input", name);
        re2d_hint(&run->diags, "use %s; or all", re2d_word_choices(&run->pool, names));
        re2d_suggest(&run->diags, name, names, re2d_word_count(names));
    }
    return view < 0 ? fallback : view;
}

void cli_choose_size(cli_run *run, int32_t *width, int32_t *height)
{
    int32_t size[2];
    if (!cli_ints(run, CLI_OPT_SIZE, size))
        return;
    *width = size[0];
    *height = size[1];
}

typedef struct {
    int32_t width;
    int32_t height;
} picture_size;

/* A scene has the engine's default size; a world by itself gets one to look at. */
static picture_size default_size(const cli_run *run, const re2d_scene_file *scene, re2d_view view)
{
    if (scene->size[0] && (view != RE2D_VIEW_PLAN || scene->view == RE2D_VIEW_PLAN))
        return (picture_size){scene->size[0], scene->size[1]};
    if (view == RE2D_VIEW_PLAN)
        return (picture_size){PLAN_WIDTH, PLAN_HEIGHT};
    if (scene->parts.count || cli_chose(run, CLI_OPT_VIEW, "all"))
        return (picture_size){SCENE_WIDTH, SCENE_HEIGHT};
    return (picture_size){PREVIEW_WIDTH, PREVIEW_HEIGHT};
}

void cli_check_camera(cli_run *run, const re2d_world *world, const re2d_named_camera *camera)
{
    const float *at = camera->camera.at;
    /* An orthographic camera sees everything wherever it is. */
    if (camera->camera.ortho_height == 0 && re2d_span_at(world, at) < 0)
        re2d_report(&run->diags, RE2D_D_CAMERA_OUTSIDE, camera->where,
                    "the camera at (%g, %g, %g) is in no span, so everything is drawn and no "
                    "portal hides anything",
                    at[0], at[1], at[2]);
}

static bool place_camera(cli_run *run, re2d_camera *camera)
{
    const cli_setting *setting = cli_get(run, CLI_OPT_CAMERA);
    const double *v = setting->numbers;
    const int32_t count = setting->count <= CAMERA_NUMBERS ? setting->count : 0;
    for (int32_t i = 0; i < count; i++)
        if (fabs(v[i]) > RE2D_MAX_REAL)
            return cli_usage(run, "--camera takes numbers within 1,000,000");
    if (count < 3)
        return false;
    for (int32_t axis = 0; axis < 3; axis++)
        camera->at[axis] = (float)v[axis];
    camera->yaw_deg = (float)v[3];
    camera->pitch_deg = (float)v[4];
    return true;
}

static bool find_camera(cli_run *run, const re2d_scene_file *scene, const char *name,
                        re2d_named_camera *chosen)
{
    re2d_texts names = {0};
    RE2D_EACH (camera, scene->cameras) {
        if (re2d_same(camera->name, name)) {
            *chosen = *camera;
            return true;
        }
        if (camera->name)
            RE2D_PUSH(&run->pool, names, camera->name);
    }
    chosen->where = RE2D_NOWHERE;
    if (place_camera(run, &chosen->camera) || run->diags.errors)
        return !run->diags.errors;
    cli_usage(run, "--camera \"%s\" is neither x,y,h,yaw,pitch nor a camera of the scene", name);
    RE2D_PUSH(&run->pool, names, NULL);
    if (names.count > 1)
        re2d_hint(&run->diags, "the scene has %s", re2d_word_choices(&run->pool, names.at));
    return false;
}

bool cli_choose_shot(cli_run *run, re2d_scene_file *scene, re2d_shot *shot,
                     const char **camera_reason)
{
    *shot =
        (re2d_shot){.view = (re2d_view)cli_choose_view(run, re2d_view_names, (int32_t)scene->view),
                    .portable = cli_chose(run, CLI_OPT_KERNEL, "portable")};
    const picture_size size = default_size(run, scene, shot->view);
    shot->width = size.width;
    shot->height = size.height;
    cli_choose_size(run, &shot->width, &shot->height);
    const char *name = cli_text(run, CLI_OPT_CAMERA);
    const bool named = name && !re2d_same(name, "all");
    re2d_named_camera chosen = scene->cameras.count
                                   ? scene->cameras.at[0]
                                   : (re2d_named_camera){.camera = re2d_camera_default()};
    *camera_reason = named ? "command line" : "scene";
    if (!named && !scene->cameras.count)
        chosen.camera = re2d_choose_camera(scene->scene.world, camera_reason);
    else if ((!named || find_camera(run, scene, name, &chosen)) && shot->view != RE2D_VIEW_PLAN)
        cli_check_camera(run, scene->scene.world, &chosen);
    chosen.camera.fov_deg = (float)cli_number(run, CLI_OPT_FOV, chosen.camera.fov_deg);
    shot->camera = chosen.camera;
    RE2D_EACH (part, scene->parts)
        re2d_json_locate(*part);
    return !run->diags.errors;
}
