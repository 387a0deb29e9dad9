/* The mode for landscapes: panning, zooming, the sun, and explaining a vertex. A landscape takes
   longer to draw than a frame, so the last picture slides at once and is redrawn when it rests. */
#include "cli/view/viewer.h"

#include <math.h>
#include <stdlib.h>

#define CLICK_PIXELS 4
#define REST_SECONDS 0.12
#define PAN_SPEED 700.0 /* pixels a second */
#define ZOOM_STEP 1.25
#define LEAST_ZOOM 0.002
#define MOST_ZOOM 8.0
#define AZIMUTH_STEP 15.0
#define ELEVATION_STEP 5.0

static const char keys[] = "drag, arrows     pan; with a brush, the right button\n"
                           "wheel, + -       zoom; Home goes back to the start\n"
                           "J L, I K         turn the sun, raise and lower it\n"
                           "click            what is this vertex?\n"
                           "1-3 4-5 6-7 0    brushes: grass, snow, burned, bare\n"
                           "Q W E R T Y U    bottom, cliff, stone, dry, soft, dirt, sand\n"
                           "8, 9             raise, lower\n"
                           "[ ], Esc         the brush's size, put it away\n"
                           "Ctrl+Z, Ctrl+Y   undo, redo\n";

static bool is_slid(const viewer *v)
{
    return v->slide.scale != 1 || v->slide.shift[0] != 0 || v->slide.shift[1] != 0;
}

/* The ground at a point of the picture as it shows now, slid or not. */
static bool pick(viewer *v, double x, double y, re2db_ground *ground)
{
    const view_slide *slide = &v->slide;
    const re2db_pixel pixel = {(int32_t)floor((x - slide->shift[0]) / slide->scale),
                               (int32_t)floor((y - slide->shift[1]) / slide->scale),
                               v->window.picture->w, v->window.picture->h};
    return view_check(v,
                      re2db_landscape_pick(v->shown->landscape, &v->landscape.shot, pixel, ground));
}

/* So that a copied camera is short, and is exactly the one that was drawn. */
static double rounded(double value, double parts)
{
    return round(value * parts) / parts;
}

static void settle(viewer *v)
{
    re2db_landscape_shot *shot = &v->landscape.shot;
    const re2dl_lattice lattice = re2db_landscape_lattice(v->shown->landscape);
    re2db_ground middle;
    if (!is_slid(v))
        return;
    if (pick(v, v->window.picture->w / 2.0, v->window.picture->h / 2.0, &middle))
        shot->center = (re2dl_point){rounded(fmax(0, fmin(middle.place.x, lattice.columns)), 100),
                                     rounded(fmax(0, fmin(middle.place.y, lattice.rows)), 100)};
    shot->zoom = rounded(shot->zoom * v->slide.scale, 1e5);
    v->slide = VIEW_IN_PLACE;
    v->needs_picture = true;
}

static bool go_home(viewer *v, int32_t width, int32_t height)
{
    re2db_landscape_shot *shot = &v->landscape.shot;
    v->slide = VIEW_IN_PLACE;
    v->needs_picture = true;
    view_drop_note(v);
    if (!view_check(v, re2db_landscape_first_shot(v->shown->landscape, width, height, shot)))
        return false;
    shot->center = (re2dl_point){rounded(shot->center.x, 1e4), rounded(shot->center.y, 1e4)};
    shot->zoom = v->options.zoom ? v->options.zoom : fmax(rounded(shot->zoom, 1e5), 1e-4);
    if (!isnan(v->options.center[0]))
        shot->center = (re2dl_point){v->options.center[0], v->options.center[1]};
    shot->view = NULL;
    return true;
}

static bool begin(viewer *v)
{
    if (v->options.camera || v->options.fov_deg)
        return view_refuse("--camera and --fov are for worlds");
    v->landscape.sun = re2db_landscape_sun(v->shown->landscape);
    return go_home(v, v->options.size[0], v->options.size[1]);
}

static bool is_same_sun(re2db_sun a, re2db_sun b)
{
    return a.azimuth_deg == b.azimuth_deg && a.elevation_deg == b.elevation_deg;
}

static void carry_over(viewer *v, const view_load *old)
{
    view_landscape_state *land = &v->landscape;
    const re2db_sun sun = re2db_landscape_sun(v->shown->landscape);
    (void)old;
    land->needs_light = land->moves_sun && !is_same_sun(sun, land->sun);
    if (!land->moves_sun)
        land->sun = sun;
    if (!re2db_watch_changed(v->shown->watch))
        land->painter.unseen = 0;
}

static void slide(viewer *v, double dx, double dy)
{
    v->slide.shift[0] += dx;
    v->slide.shift[1] += dy;
    view_drop_note(v);
    v->landscape.resting = 0;
    v->landscape.painter.unseen = 0;
    v->needs_showing = true;
}

/* About a point of the picture, which stays where it is. */
static void zoom(viewer *v, double steps, double x, double y)
{
    const double now = v->landscape.shot.zoom * v->slide.scale;
    const double factor = fmax(LEAST_ZOOM, fmin(now * pow(ZOOM_STEP, steps), MOST_ZOOM)) / now;
    v->slide.scale *= factor;
    slide(v, (v->slide.shift[0] - x) * (factor - 1), (v->slide.shift[1] - y) * (factor - 1));
    /* SDL cannot enlarge a picture without end. */
    if (v->slide.scale > 8 || v->slide.scale < 0.125)
        settle(v);
}

static void move_sun(viewer *v, double turns, double rises)
{
    view_landscape_state *land = &v->landscape;
    land->sun.azimuth_deg =
        fmod(fmod(land->sun.azimuth_deg + turns * AZIMUTH_STEP, 360) + 360, 360);
    land->sun.elevation_deg = fmax(0, fmin(land->sun.elevation_deg + rises * ELEVATION_STEP, 90));
    land->moves_sun = land->needs_light = v->needs_picture = true;
    view_drop_note(v);
}

static void press(viewer *v, const SDL_Keysym *key)
{
    const SDL_Surface *picture = v->window.picture;
    const SDL_Scancode code = key->scancode;
    const int32_t zooms = (code == SDL_SCANCODE_EQUALS || code == SDL_SCANCODE_KP_PLUS) -
                          (code == SDL_SCANCODE_MINUS || code == SDL_SCANCODE_KP_MINUS);
    const int32_t turns = (code == SDL_SCANCODE_L) - (code == SDL_SCANCODE_J);
    const int32_t rises = (code == SDL_SCANCODE_I) - (code == SDL_SCANCODE_K);
    if (zooms)
        zoom(v, zooms, picture->w / 2.0, picture->h / 2.0);
    else if (turns || rises)
        move_sun(v, turns, rises);
    else if (code == SDL_SCANCODE_HOME)
        go_home(v, picture->w, picture->h);
    else
        view_paint_key(v, key);
}

static void explain(viewer *v, re2db_ground ground)
{
    re2dl_vertex vertex;
    if (!re2db_landscape_vertex(v->shown->landscape, ground.x, ground.y, &vertex)) {
        view_say(v, "vertex %d, %d is outside the landscape\n", ground.x, ground.y);
        return;
    }
    const int32_t type = re2dl_type(&vertex);
    view_say(v,
             "vertex %d, %d: height %d, %s\ngrass %d, snow %d, burned %d; texture "
             "%s.%d.png\ndecorator %d; %s\n",
             ground.x, ground.y, re2dl_height(&vertex), view_type_name(type), vertex.grass,
             vertex.snow, vertex.burned, re2dl_texture_name(type, re2dl_modifier(&vertex)),
             vertex.alteration, vertex.decorator,
             re2dl_is_passable(&vertex) ? "passable" : "not passable");
}

static bool pick_in_window(viewer *v, int32_t x, int32_t y, re2db_ground *ground)
{
    const re2db_pixel pixel = view_window_pixel(&v->window, x, y);
    return pick(v, pixel.column + 0.5, pixel.row + 0.5, ground);
}

static void paint(viewer *v, int32_t x, int32_t y)
{
    re2db_ground ground;
    if (pick_in_window(v, x, y, &ground))
        view_paint_at(v, ground, (SDL_Point){x, y});
}

static void move_pointer(viewer *v, const SDL_MouseMotionEvent *motion)
{
    view_landscape_state *land = &v->landscape;
    v->needs_showing |= land->painter.brush != NULL;
    if (land->painter.drawing) {
        paint(v, motion->x, motion->y);
    } else if (motion->state) {
        /* A hand shakes a little as it clicks. */
        land->dragged += abs(motion->xrel) + abs(motion->yrel);
        slide(v, (double)motion->xrel / v->window.scale, (double)motion->yrel / v->window.scale);
    }
}

static void use_left_button(viewer *v, const SDL_MouseButtonEvent *button)
{
    view_landscape_state *land = &v->landscape;
    re2db_ground ground;
    if (button->state == SDL_PRESSED) {
        land->dragged = 0;
        if (land->painter.brush)
            paint(v, button->x, button->y);
    } else if (land->painter.brush) {
        view_finish_stroke(v);
    } else if (land->dragged <= CLICK_PIXELS && pick_in_window(v, button->x, button->y, &ground)) {
        explain(v, ground);
    }
}

static void handle(viewer *v, const SDL_Event *event)
{
    const bool is_button = event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEBUTTONUP;
    if (event->type == SDL_KEYDOWN) {
        press(v, &event->key.keysym);
    } else if (event->type == SDL_MOUSEMOTION) {
        move_pointer(v, &event->motion);
    } else if (is_button && event->button.button == SDL_BUTTON_LEFT) {
        use_left_button(v, &event->button);
    } else if (event->type == SDL_MOUSEWHEEL) {
        SDL_Point pointer = {0, 0};
        SDL_GetMouseState(&pointer.x, &pointer.y);
        const re2db_pixel pixel = view_window_pixel(&v->window, pointer.x, pointer.y);
        zoom(v, event->wheel.y, pixel.column, pixel.row);
    }
}

static bool advance(viewer *v, double seconds)
{
    const double east = view_axis(v, SDL_SCANCODE_RIGHT, SDL_SCANCODE_LEFT);
    const double south = view_axis(v, SDL_SCANCODE_DOWN, SDL_SCANCODE_UP);
    const SDL_Surface *picture = v->window.picture;
    v->landscape.resting += seconds;
    if (east != 0 || south != 0)
        slide(v, -east * PAN_SPEED * seconds, -south * PAN_SPEED * seconds);
    const bool is_half_gone = v->slide.scale == 1 && (fabs(v->slide.shift[0]) > picture->w / 2.0 ||
                                                      fabs(v->slide.shift[1]) > picture->h / 2.0);
    if (v->landscape.resting >= REST_SECONDS || is_half_gone || v->needs_picture)
        settle(v);
    return is_slid(v) || east != 0 || south != 0;
}

static re2db_status draw(viewer *v, const re2db_image *image, bool is_kept)
{
    view_landscape_state *land = &v->landscape;
    re2db_landscape_shot shot = land->shot;
    shot.view = v->view;
    shot.supersample = is_kept ? re2db_landscape_shot_default().supersample : 1;
    const re2db_status status =
        land->needs_light ? re2db_landscape_set_sun(v->shown->landscape, land->sun) : RE2DB_OK;
    land->needs_light = false;
    return status == RE2DB_OK ? re2db_landscape_draw(v->shown->landscape, &shot, image) : status;
}

static void tell_status(const viewer *v, view_text *text)
{
    const view_landscape_state *land = &v->landscape;
    view_add(text, "zoom %.2g | sun %.0f, %.0f", land->shot.zoom * v->slide.scale,
             land->sun.azimuth_deg, land->sun.elevation_deg);
    if (land->painter.brush)
        view_add(text, " | brush: %s, radius %g", land->painter.brush->name,
                 view_brush_radius(&land->painter));
}

static void add_pair(view_text *text, const char *before, double first, const char *between,
                     double second)
{
    view_add(text, "%s", before);
    view_add_double(text, first);
    view_add(text, "%s", between);
    view_add_double(text, second);
}

static void tell_camera(viewer *v, view_text *json, view_text *flags)
{
    const view_landscape_state *land = &v->landscape;
    settle(v);
    add_pair(json, "{\"center\": [", land->shot.center.x, ", ", land->shot.center.y);
    view_add(json, "], \"zoom\": ");
    view_add_double(json, land->shot.zoom);
    view_add(json, "}");
    add_pair(flags, "--center ", land->shot.center.x, ",", land->shot.center.y);
    view_add(flags, " --zoom ");
    view_add_double(flags, land->shot.zoom);
    if (land->moves_sun && re2db_landscape_has_horizon(v->shown->landscape))
        add_pair(flags, " --sun ", land->sun.azimuth_deg, ",", land->sun.elevation_deg);
}

static void tell_rest(const viewer *v, view_text *text)
{
    const view_landscape_state *land = &v->landscape;
    if (!land->moves_sun || re2db_landscape_has_horizon(v->shown->landscape))
        return;
    add_pair(text,
             "  render also needs, in the recipe: \"sun\": {\"azimuth\": ", land->sun.azimuth_deg,
             ", \"elevation\": ", land->sun.elevation_deg);
    view_add(text, "}\n");
}

const view_mode view_landscape_mode = {.keys = keys,
                                       .view_name = re2db_landscape_view_name,
                                       .begin = begin,
                                       .carry_over = carry_over,
                                       .handle = handle,
                                       .advance = advance,
                                       .draw = draw,
                                       .mark = view_mark_paint,
                                       .tell_status = tell_status,
                                       .tell_camera = tell_camera,
                                       .tell_rest = tell_rest};
