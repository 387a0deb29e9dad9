#include "cli/shot.h"

#include "formats/path.h"
#include "scene/codes.h"
#include "world/query.h"

enum {
    PLAN_WIDTH = 1600,
    PLAN_HEIGHT = 1200,
    SCENE_WIDTH = 320,
    SCENE_HEIGHT = 180,
    PREVIEW_WIDTH = 1280,
    PREVIEW_HEIGHT = 720
};

static int32_t choose_view(cli_run *run, const char *const *names, int32_t fallback)
{
    const char *name = cli_value(&run->args, "view");
    const int32_t view = re2d_word_index(name, names);
    if (name && view < 0 && !re2d_same(name, "all")) {
        cli_usage(run, "there is no view \"%s\" of this input", name);
        re2d_hint(&run->diags, "use %s; or all", re2d_word_choices(&run->pool, names));
        re2d_suggest(&run->diags, name, names, re2d_word_count(names));
    }
    return view < 0 ? fallback : view;
}

static void choose_size(cli_run *run, int32_t *width, int32_t *height)
{
    double size[2];
    if (!cli_numbers(run, "size", 2, RE2D_BETWEEN(1, RE2D_MAX_PICTURE_SIDE), true, size))
        return;
    *width = (int32_t)size[0];
    *height = (int32_t)size[1];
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

static bool place_camera(cli_run *run, const char *text, re2d_camera *camera)
{
    double v[5] = {0};
    const int32_t count = cli_split_numbers(text, v, 5);
    for (int32_t i = 0; i < count; i++)
        if (fabs(v[i]) > RE2D_MAX_REAL)
            return cli_usage(run, "--camera takes numbers within 1,000,000");
    if (count >= 3)
        *camera = (re2d_camera){{(float)v[0], (float)v[1], (float)v[2]},
                                (float)v[3],
                                (float)v[4],
                                camera->fov_deg,
                                camera->near,
                                camera->ortho_height};
    return count >= 3;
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
    if (place_camera(run, name, &chosen->camera) || run->diags.errors)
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
    *shot = (re2d_shot){.view = (re2d_view)choose_view(run, re2d_view_names, (int32_t)scene->view),
                        .portable = re2d_same(cli_value(&run->args, "kernel"), "portable")};
    /* A scene has the engine's default size; a world by itself gets one to look at. */
    const int32_t sizes[][2] = {{PREVIEW_WIDTH, PREVIEW_HEIGHT},
                                {SCENE_WIDTH, SCENE_HEIGHT},
                                {scene->size[0], scene->size[1]},
                                {PLAN_WIDTH, PLAN_HEIGHT}};
    const bool own_size =
        scene->size[0] && (shot->view != RE2D_VIEW_PLAN || scene->view == RE2D_VIEW_PLAN);
    int32_t kind = scene->parts.count || re2d_same(cli_value(&run->args, "view"), "all");
    if (own_size || shot->view == RE2D_VIEW_PLAN)
        kind = own_size ? 2 : 3;
    shot->width = sizes[kind][0];
    shot->height = sizes[kind][1];
    choose_size(run, &shot->width, &shot->height);
    const char *name = cli_value(&run->args, "camera");
    const bool named = name && !re2d_same(name, "all");
    re2d_named_camera chosen = scene->cameras.count
                                   ? scene->cameras.at[0]
                                   : (re2d_named_camera){.camera = re2d_camera_default()};
    *camera_reason = named ? "command line" : "scene";
    if (!named && !scene->cameras.count)
        chosen.camera = re2d_choose_camera(scene->scene.world, camera_reason);
    else if ((!named || find_camera(run, scene, name, &chosen)) && shot->view != RE2D_VIEW_PLAN)
        cli_check_camera(run, scene->scene.world, &chosen);
    double fov = 0;
    if (cli_numbers(run, "fov", 1, RE2D_BETWEEN(1, 179), false, &fov))
        chosen.camera.fov_deg = (float)fov;
    shot->camera = chosen.camera;
    RE2D_EACH (part, scene->parts)
        re2d_json_locate(*part);
    return !run->diags.errors;
}

bool cli_is_landscape(const cli_input *input)
{
    return input->kind == CLI_LAND_FOLDER || input->kind == CLI_LAND_SCENE ||
           input->kind == CLI_RECIPE || input->kind == CLI_HEIGHTMAP;
}

static bool load_land(cli_run *run, cli_input *input, cli_land_shot *shot)
{
    if (input->kind == CLI_LAND_FOLDER) {
        const bool ok = re2d_land_folder_open(&shot->folder, input->path, &run->diags) &&
                        re2d_land_folder_load_client(&shot->folder);
        shot->land = &shot->folder.land;
        shot->textures = shot->folder.textures;
        return ok;
    }
    if (input->kind != CLI_RECIPE && input->kind != CLI_HEIGHTMAP)
        return cli_wrong_kind(run, input, "a landscape folder, a recipe or a heightmap here");
    const bool ok = cli_bake_land_source(run, input, &shot->source);
    shot->land = &shot->source.land;
    shot->textures = shot->source.file.textures;
    return ok;
}

static bool load_land_scene(cli_run *run, const cli_input *input, cli_land_shot *shot)
{
    const re2d_object root = {input->json.root, &run->diags};
    re2d_land_shot *s = &shot->shot;
    int32_t size[2] = {0};
    re2d_check_version(root, false);
    re2d_check_keys(
        root, RE2D_WORDS("version", "landscape", "size", "view", "center", "zoom", "textures"));
    re2d_get_size(root, "size", RE2D_BETWEEN(1, RE2D_MAX_PICTURE_SIDE), size);
    re2d_get_numbers(root, "center", 2, s->centre);
    s->width = size[0];
    s->height = size[1];
    s->view = (re2d_land_view)re2d_get_choice(root, "view", re2d_land_view_names, RE2D_LAND_FINAL);
    if (re2d_has(root, "zoom"))
        s->zoom = re2d_get_number(root, "zoom", RE2D_BETWEEN(1e-4, 64), 1);
    const char *textures = re2d_get_text(root, "textures", NULL);
    const char *path =
        re2d_path_beside(&run->pool, input->path, re2d_json_text(root.node, "landscape"));
    const int32_t first = run->diags.list.count;
    const bool ok =
        !run->diags.errors &&
        cli_open(run, run->finder.find ? run->finder.find(run->finder.context, path) : path,
                 &shot->inner) &&
        load_land(run, &shot->inner, shot);
    if (!ok)
        re2d_blame(&run->diags, first, RE2D_AT(root.node, "landscape"));
    if (textures)
        shot->textures = re2d_path_beside(&run->pool, input->path, textures);
    return ok;
}

bool cli_load_land_shot(cli_run *run, cli_input *input, cli_land_shot *shot)
{
    *shot = (cli_land_shot){.shot = {.centre = {NAN, NAN}, .zoom = NAN}};
    re2d_land_shot *s = &shot->shot;
    if (!(input->kind == CLI_LAND_SCENE ? load_land_scene(run, input, shot)
                                        : load_land(run, input, shot)))
        return false;
    if (run->args.command == CLI_CHECK)
        return true;
    if (cli_has(run, "camera"))
        cli_usage(run, "a landscape has no camera; use --center and --zoom");
    if (cli_has(run, "textures"))
        shot->textures = cli_value(&run->args, "textures");
    s->view = (re2d_land_view)choose_view(run, re2d_land_view_names, (int32_t)s->view);
    choose_size(run, &s->width, &s->height);
    cli_numbers(run, "center", 2, RE2D_REAL, false, s->centre);
    cli_numbers(run, "zoom", 1, RE2D_BETWEEN(1e-4, 64), false, &s->zoom);
    return !run->diags.errors;
}

void cli_land_shot_free(cli_land_shot *shot)
{
    re2d_land_folder_close(&shot->folder);
    cli_land_source_free(&shot->source);
    cli_close(&shot->inner);
}
