/* Framing a landscape, pointing at its ground, and moving its sun. */
#include "landscape/light.h"
#include "lib/api/image.h"
#include "lib/api/landscape.h"
#include "re2d/editor.h"

re2db_status re2db_landscape_first_shot(re2db_landscape *landscape, int32_t width, int32_t height,
                                        re2db_landscape_shot *shot)
{
    re2d_land_shot own = landscape->shot;
    *shot = (re2db_landscape_shot){0};
    re2d_begin_call(landscape->context);
    if (re2d_check_size(landscape->context, width, height)) {
        own.width = width;
        own.height = height;
        const re2d_land_frame frame = re2d_frame_land(landscape->land, &own);
        *shot = re2db_landscape_shot_default();
        shot->center = isnan(own.centre[0]) ? re2d_land_under_pixel(&frame, width / 2, height / 2)
                                            : (re2dl_point){own.centre[0], own.centre[1]};
        shot->zoom = frame.zoom;
        shot->view = re2d_land_view_names[own.view];
    }
    return re2d_end_call(landscape->context);
}

re2db_status re2db_landscape_pick(re2db_landscape *landscape, const re2db_landscape_shot *shot,
                                  re2db_pixel pixel, re2db_ground *ground)
{
    re2db_context *context = landscape->context;
    re2d_land_shot own;
    *ground = (re2db_ground){0};
    re2d_begin_call(context);
    if (re2d_take_land_shot(context, shot, pixel.width, pixel.height, &own) &&
        re2d_check_size(context, pixel.width, pixel.height) &&
        re2d_check_argument(context, "column", pixel.column, -1e6, 1e6) &&
        re2d_check_argument(context, "row", pixel.row, -1e6, 1e6)) {
        const re2d_land_frame frame = re2d_frame_land(landscape->land, &own);
        const re2dl_point place = re2d_land_under_pixel(&frame, pixel.column, pixel.row);
        const re2d_triangle t = re2d_triangle_at(place.x, place.y);
        *ground = (re2db_ground){place, t.x[re2d_nearest_corner(&t)], t.y[re2d_nearest_corner(&t)]};
    }
    return re2d_end_call(context);
}

re2db_sun re2db_landscape_sun(const re2db_landscape *landscape)
{
    const re2d_sun *sun = &landscape->land->settings.sun;
    return (re2db_sun){sun->azimuth_deg, sun->elevation_deg};
}

bool re2db_landscape_has_horizon(const re2db_landscape *landscape)
{
    return landscape->land->horizon != NULL;
}

static void relight(re2d_land *land)
{
    if (land->horizon) {
        re2d_relight_from_horizon(land);
        return;
    }
    re2d_pool pool = {0};
    re2d_release(&land->pool, land->light);
    re2d_light_land(land, re2d_find_relief(&pool, land));
    re2d_pool_free(&pool);
}

re2db_status re2db_landscape_set_sun(re2db_landscape *landscape, re2db_sun sun)
{
    re2db_context *context = landscape->context;
    re2d_begin_job(context);
    if (re2d_check_argument(context, "azimuth_deg", sun.azimuth_deg, -1e6, 1e6) &&
        re2d_check_argument(context, "elevation_deg", sun.elevation_deg, 0, 90)) {
        landscape->land->settings.sun.azimuth_deg = sun.azimuth_deg;
        landscape->land->settings.sun.elevation_deg = sun.elevation_deg;
        landscape->sun_moved = true;
        relight(landscape->land);
    }
    return re2d_end_call(context);
}
