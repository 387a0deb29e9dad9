/* `render` for a landscape. */
#include "cli/land_shot.h"
#include "cli/render.h"
#include "landscape/light.h"
#include "lib/landscape/art.h"
#include "lib/path.h"
#include "render/canvas.h"

enum {
    SHEET_WIDTH = 640,
    SHEET_HEIGHT = 440
};

typedef struct {
    cli_run *run;
    cli_land_shot shot;
    re2d_gpu *gpu;
    re2d_land_art art;
    re2d_land_frame frame;
    int32_t supersample;
} drawer;

static re2d_picture set_up(drawer *d, const re2d_land_shot *shot)
{
    const int32_t supersample = re2d_land_samples(shot->view, d->supersample);
    const re2d_land_frame plain = re2d_frame_land(d->shot.land, shot);
    d->frame = re2d_land_frame_scaled(&plain, supersample);
    d->frame.art = &d->art;
    if (shot->view == RE2D_LAND_FINAL)
        re2d_load_land_art(
            (re2d_art_folder){&d->run->pool, &d->run->files, d->shot.textures, &d->run->diags},
            d->shot.land, d->frame.zoom, &d->art);
    const re2d_picture fine =
        d->gpu ? re2d_gpu_land_picture(d->gpu, &d->frame, cli_has(d->run, CLI_OPT_SUN))
               : re2d_land_picture(&d->frame);
    return re2d_picture_reduced(&d->run->pool, &fine, supersample);
}

static void draw_sheet(drawer *d)
{
    re2d_pool *pool = &d->run->pool;
    re2d_land_shot shot = d->shot.shot;
    /* The sheet of a released recipe keeps its pixels. */
    const bool has_players = d->shot.land->territory && d->shot.land->settings.marks_ocean;
    const int32_t views = RE2D_LAND_TERRITORY + has_players;
    shot.height = shot.width ? shot.height : SHEET_HEIGHT;
    shot.width = shot.width ? shot.width : SHEET_WIDTH;
    const re2d_sheet_size size = re2d_measure_sheet(views, shot.width, shot.height);
    if (!cli_size_fits(d->run, size.width, size.height, 1))
        return;
    const re2d_image sheet = re2d_sheet_new(pool, views, shot.width, shot.height);
    for (int32_t view = 0; view < views; view++) {
        shot.view = (re2d_land_view)view;
        const re2d_picture picture = set_up(d, &shot);
        const re2d_image image = re2d_picture_draw(pool, &picture);
        re2d_sheet_put(&sheet, view, &image, re2d_land_view_names[view]);
    }
    const re2d_picture whole = re2d_picture_of(pool, &sheet);
    cli_save_picture(d->run, &whole, 0);
}

static void draw_one(drawer *d)
{
    cli_run *run = d->run;
    const re2d_picture picture = set_up(d, &d->shot.shot);
    if (!cli_size_fits(run, picture.width, picture.height, d->supersample))
        return;
    re2d_floats times = {0};
    for (int32_t left = cli_int(run, CLI_OPT_REPEAT, 1); left > 0; left--)
        RE2D_PUSH(&run->pool, times,
                  (float)(left > 1 ? cli_time_picture(run, &picture)
                                   : cli_save_picture(run, &picture, 0)));
    cli_report_times(run, &times);
    re2d_write_text(&run->results, "view", re2d_land_view_names[d->frame.view]);
    re2d_write_double(&run->results, "zoom", d->frame.zoom * picture.width / d->frame.width);
}

static bool move_sun(drawer *d)
{
    re2d_land *land = d->shot.land;
    double sun[2];
    if (!cli_numbers(d->run, CLI_OPT_SUN, sun))
        return !d->run->diags.errors;
    if (sun[1] < 0 || sun[1] > 90)
        return cli_usage(d->run, "the sun's elevation is from 0 to 90");
    if (!land->horizon)
        return cli_usage(d->run,
                         "--sun needs the horizon table; bake the landscape with --horizon");
    land->settings.sun.azimuth_deg = sun[0];
    land->settings.sun.elevation_deg = sun[1];
    /* The shaders do this themselves, from the same table. */
    if (!d->gpu)
        re2d_relight_from_horizon(land);
    return true;
}

static void draw(drawer *d)
{
    cli_run *run = d->run;
    const bool sheet = cli_chose(run, CLI_OPT_VIEW, "all");
    d->supersample = cli_int(run, CLI_OPT_SUPERSAMPLE,
                             RE2D_MAX(d->shot.shot.width, d->shot.shot.height) > 4096 ? 1 : 2);
    if (d->shot.textures && !re2d_path_is_folder(d->shot.textures)) {
        re2d_set_file(&run->diags, d->shot.textures);
        re2d_report(&run->diags, RE2D_D_FILE_NOT_FOUND, RE2D_NOWHERE,
                    "there is no such folder of textures");
    }
    if (!sheet && d->shot.shot.view == RE2D_LAND_TERRITORY && !d->shot.land->territory)
        cli_usage(run, "the view territory needs spawns; a recipe, a bake and a state have their "
                       "objects, and a published folder has none");
    if (run->diags.errors ||
        !cli_open_backend(run, !sheet && d->shot.shot.view == RE2D_LAND_FINAL, &d->gpu) ||
        !move_sun(d))
        return;
    if (sheet)
        draw_sheet(d);
    else
        draw_one(d);
}

void cli_render_land(cli_run *run, re2d_asset *input)
{
    drawer *d = RE2D_NEW(&run->pool, drawer, 1);
    d->run = run;
    if (cli_load_land_shot(run, input, &d->shot))
        draw(d);
    re2d_gpu_close(d->gpu);
    cli_land_shot_free(&d->shot);
}
