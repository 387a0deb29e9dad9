/* Pictures of a landscape. */
#include "lib/api/image.h"
#include "lib/api/landscape.h"
#include "lib/landscape/art.h"
#include "render/land/view.h"

re2db_landscape_shot re2db_landscape_shot_default(void)
{
    return (re2db_landscape_shot){.center = {NAN, NAN}, .supersample = 2};
}

static bool check_shot(re2db_context *context, const re2db_landscape_shot *shot)
{
    const bool has_center = !isnan(shot->center.x) || !isnan(shot->center.y);
    return re2d_check_argument(context, "supersample", shot->supersample, 1, 8) &&
           (shot->zoom == 0 || re2d_check_argument(context, "zoom", shot->zoom, 1e-4, 64)) &&
           (!has_center || (re2d_check_argument(context, "center.x", shot->center.x, -1e6, 1e6) &&
                            re2d_check_argument(context, "center.y", shot->center.y, -1e6, 1e6)));
}

bool re2d_take_land_shot(re2db_context *context, const re2db_landscape_shot *shot, int32_t width,
                         int32_t height, re2d_land_shot *taken)
{
    const int32_t view = re2d_find_view(context, shot->view, re2d_land_view_names);
    *taken = (re2d_land_shot){.width = width,
                              .height = height,
                              .centre = {shot->center.x, shot->center.y},
                              .zoom = shot->zoom == 0 ? NAN : shot->zoom,
                              .view = (re2d_land_view)RE2D_MAX(view, 0)};
    return view >= 0 && check_shot(context, shot);
}

static bool have_art(re2db_landscape *landscape, double zoom)
{
    re2db_context *context = landscape->context;
    re2d_kept_art *kept = &landscape->kept;
    if (kept->zoom == zoom)
        return true;
    re2d_pool_free(&kept->pool);
    *kept = (re2d_kept_art){0};
    re2d_load_land_art(
        (re2d_art_folder){&kept->pool, &context->files, landscape->textures, &context->diags},
        landscape->land, zoom, &kept->art);
    kept->zoom = context->diags.errors ? 0 : zoom;
    return !context->diags.errors;
}

static void draw(re2db_landscape *landscape, const re2d_land_shot *shot, int32_t supersample,
                 const re2db_image *image)
{
    const re2d_land_frame plain = re2d_frame_land(landscape->land, shot);
    re2d_land_frame frame = re2d_land_frame_scaled(&plain, supersample);
    frame.art = &landscape->kept.art;
    if (shot->view == RE2D_LAND_FINAL && !have_art(landscape, frame.zoom))
        return;
    re2d_pool pool = {0};
    const re2d_picture fine = re2d_land_picture(&frame);
    const re2d_picture picture = re2d_picture_reduced(&pool, &fine, supersample);
    re2d_fill_image(landscape->context, &picture, image);
    re2d_pool_free(&pool);
}

re2db_status re2db_landscape_draw(re2db_landscape *landscape, const re2db_landscape_shot *shot,
                                  const re2db_image *image)
{
    re2db_context *context = landscape->context;
    re2d_begin_job(context);
    re2d_land_shot own;
    if (re2d_take_land_shot(context, shot, image->width, image->height, &own) &&
        re2d_check_image(context, image))
        draw(landscape, &own, re2d_land_samples(own.view, shot->supersample), image);
    return re2d_end_call(context);
}
