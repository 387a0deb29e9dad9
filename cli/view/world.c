/* The mode for worlds: flying, walking, doors, and explaining a pixel. */
#include "cli/view/viewer.h"

#include <math.h>
#include <string.h>

#define RADIANS 0.017453292F /* in a degree */
#define TURN_SPEED 120.0F    /* degrees a second */
#define LOOK_SPEED 0.2F      /* degrees a pixel */
#define WALK_SPEED 3.5F      /* heights of the body a second */
#define FAST 3.0F
#define FURTHEST 1e6F

static const char keys[] = "W A S D, arrows  move and turn; Shift is faster\n"
                           "right button     hold it to look around\n"
                           "Q, E, wheel      down, up, the speed of flying\n"
                           "F                walk, or fly\n"
                           "Space            open or shut the door ahead\n"
                           "N, Shift+N       the scene's next camera, the one before\n"
                           "L                the light alone, on white\n"
                           "click            what is this, and what lights it?\n";

static void go_to_camera(viewer *v, int32_t index)
{
    view_world_state *w = &v->world;
    w->camera = re2db_world_camera(v->shown->world, index);
    w->chosen = index;
    w->has_moved = w->is_outside = false;
    if (v->options.fov_deg)
        w->camera.fov_deg = (float)v->options.fov_deg;
    v->needs_picture = true;
}

static bool begin(viewer *v)
{
    view_world_state *w = &v->world;
    const char *name = v->options.camera;
    const int32_t named = name ? re2db_world_find(v->shown->world, RE2DB_CAMERAS, name) : 0;
    double at[5] = {0};
    if (v->options.zoom || !isnan(v->options.center[0]))
        return view_refuse("--center and --zoom are for landscapes");
    w->speed = 2 * WALK_SPEED * re2db_world_player(v->shown->world).height;
    go_to_camera(v, SDL_max(named, 0));
    if (named >= 0)
        return true;
    bool is_place = view_read_numbers(name, at, 5) >= 3;
    for (int32_t i = 0; i < 5; i++)
        is_place &= fabs(at[i]) <= FURTHEST;
    if (!is_place)
        return view_refuse("--camera \"%s\" is neither x,y,h,yaw,pitch nor a camera of the scene",
                           name);
    w->chosen = -1;
    w->camera.at = (re2db_point){(float)at[0], (float)at[1], (float)at[2]};
    w->camera.yaw_deg = (float)at[3];
    w->camera.pitch_deg = (float)at[4];
    return true;
}

/* By its id if it has one, since a save may renumber the portals. */
static int32_t same_door(const re2db_world *old, const re2db_world *world, int32_t portal)
{
    const char *id = re2db_world_id(old, RE2DB_PORTALS, portal);
    const char *now = re2db_world_id(world, RE2DB_PORTALS, portal);
    if (id && now && strcmp(id, now) == 0)
        return portal;
    if (id)
        return re2db_world_find(world, RE2DB_PORTALS, id);
    return re2db_world_count(old, RE2DB_PORTALS) == re2db_world_count(world, RE2DB_PORTALS) ? portal
                                                                                            : -1;
}

static void carry_over(viewer *v, const view_load *old)
{
    view_world_state *w = &v->world;
    re2db_world *world = v->shown->world;
    int32_t kept = 0;
    for (int32_t i = 0; i < w->door_count; i++) {
        const int32_t portal = same_door(old->world, world, w->doors[i]);
        if (portal >= 0 &&
            re2db_portal_set_closed(world, portal,
                                    re2db_portal_is_closed(old->world, w->doors[i])) == RE2DB_OK)
            w->doors[kept++] = portal;
    }
    w->door_count = kept;
    w->is_walking = w->is_walking && view_stand_under(world, w->camera.at, &w->body);
}

/* A door that is put back as the scene has it follows the scene again. */
static void note_door(view_world_state *w, int32_t portal)
{
    for (int32_t i = 0; i < w->door_count; i++) {
        if (w->doors[i] == portal) {
            w->doors[i] = w->doors[--w->door_count];
            return;
        }
    }
    if (w->door_count < VIEW_MOST_DOORS)
        w->doors[w->door_count++] = portal;
}

static void use_door(viewer *v)
{
    re2db_world *world = v->shown->world;
    int32_t portal = -1;
    if (!view_check(v, re2db_door_ahead(world, &v->world.camera, &portal)))
        return;
    if (portal < 0) {
        view_say(v, "there is no door in the middle of the picture\n");
        return;
    }
    const bool shuts = !re2db_portal_is_closed(world, portal);
    if (!view_check(v, re2db_portal_set_closed(world, portal, shuts)))
        return;
    const char *id = re2db_world_id(world, RE2DB_PORTALS, portal);
    note_door(&v->world, portal);
    v->needs_picture = true;
    if (id)
        view_say(v, "%s \"%s\"\n", shuts ? "shut" : "opened", id);
    else
        view_say(v, "%s portal %d\n", shuts ? "shut" : "opened", portal);
}

static void start_walking(viewer *v)
{
    view_world_state *w = &v->world;
    w->is_walking = view_stand_under(v->shown->world, w->camera.at, &w->body);
    if (!w->is_walking)
        view_say(v, "there is no floor under the camera with room for the player\n");
}

static void switch_gait(viewer *v)
{
    if (v->world.is_walking)
        v->world.is_walking = false;
    else
        start_walking(v);
}

static void next_camera(viewer *v, int32_t step)
{
    const int32_t count = SDL_max(re2db_world_count(v->shown->world, RE2DB_CAMERAS), 1);
    go_to_camera(v, (SDL_max(v->world.chosen + step, -1) + count) % count);
    view_drop_note(v);
    if (v->world.is_walking)
        start_walking(v);
}

static void explain(viewer *v, const SDL_MouseButtonEvent *click)
{
    re2db_explanation explanation;
    if (view_check(v, re2db_explain_pixel(v->shown->world, &v->world.camera,
                                          view_window_pixel(&v->window, click->x, click->y),
                                          &explanation)))
        view_say(v, "%s", explanation.text);
}

static float within(float value, float most)
{
    return fmaxf(-most, fminf(value, most));
}

static void note_move(viewer *v)
{
    v->world.has_moved = v->needs_picture = true;
    view_drop_note(v);
}

static void turn(viewer *v, float yaw_deg, float pitch_deg)
{
    re2db_camera *camera = &v->world.camera;
    if (yaw_deg == 0 && pitch_deg == 0)
        return;
    camera->yaw_deg = remainderf(camera->yaw_deg + yaw_deg, 360);
    camera->pitch_deg = within(camera->pitch_deg + pitch_deg, 89);
    note_move(v);
}

static void switch_lighting(viewer *v)
{
    view_drop_note(v);
    v->wants_white = !v->wants_white;
    v->view = re2db_world_view_name(0);
    v->needs_picture = true;
}

static void press(viewer *v, const SDL_Keysym *key)
{
    if (key->scancode == SDL_SCANCODE_F)
        switch_gait(v);
    else if (key->scancode == SDL_SCANCODE_SPACE)
        use_door(v);
    else if (key->scancode == SDL_SCANCODE_L)
        switch_lighting(v);
    else if (key->scancode == SDL_SCANCODE_N)
        next_camera(v, key->mod & KMOD_SHIFT ? -1 : 1);
}

static void handle(viewer *v, const SDL_Event *event)
{
    const bool is_button = event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEBUTTONUP;
    if (event->type == SDL_KEYDOWN)
        press(v, &event->key.keysym);
    else if (is_button && event->button.button == SDL_BUTTON_RIGHT)
        SDL_SetRelativeMouseMode(event->type == SDL_MOUSEBUTTONDOWN);
    else if (event->type == SDL_MOUSEBUTTONDOWN && event->button.button == SDL_BUTTON_LEFT)
        explain(v, &event->button);
    else if (event->type == SDL_MOUSEMOTION && event->motion.state & SDL_BUTTON_RMASK)
        turn(v, LOOK_SPEED * (float)event->motion.xrel, -LOOK_SPEED * (float)event->motion.yrel);
    else if (event->type == SDL_MOUSEWHEEL)
        v->world.speed = fmaxf(1, fminf(v->world.speed * powf(1.25F, (float)event->wheel.y), 1e5F));
}

/* What the keys ask for, each from -1 to 1. */
typedef struct {
    float ahead;
    float right;
    float up;
} wish;

static wish read_wish(const viewer *v)
{
    return (wish){within(view_axis(v, SDL_SCANCODE_W, SDL_SCANCODE_S) +
                             view_axis(v, SDL_SCANCODE_UP, SDL_SCANCODE_DOWN),
                         1),
                  view_axis(v, SDL_SCANCODE_D, SDL_SCANCODE_A),
                  v->world.is_walking ? 0 : view_axis(v, SDL_SCANCODE_E, SDL_SCANCODE_Q)};
}

/* In the world's axes, and `distance` long. */
static re2db_point stride_of(wish keys_ask, float yaw_deg, float pitch_deg, float distance)
{
    const float length = sqrtf(keys_ask.ahead * keys_ask.ahead + keys_ask.right * keys_ask.right +
                               keys_ask.up * keys_ask.up);
    const float scale = distance / fmaxf(length, 1);
    const float level = keys_ask.ahead * cosf(pitch_deg * RADIANS);
    const float c = cosf(yaw_deg * RADIANS);
    const float s = sinf(yaw_deg * RADIANS);
    return (re2db_point){scale * (level * c - keys_ask.right * s),
                         scale * (level * s + keys_ask.right * c),
                         scale * (keys_ask.ahead * sinf(pitch_deg * RADIANS) + keys_ask.up)};
}

/* Only at rest, since a flight through a wall is outside for a moment too. */
static void find_whereabouts(viewer *v)
{
    view_world_state *w = &v->world;
    const bool was_outside = w->is_outside;
    int32_t span = 0;
    w->is_outside = w->has_moved && w->camera.ortho_height == 0 &&
                    re2db_span_at(v->shown->world, w->camera.at, &span) == RE2DB_OK && span < 0;
    if (w->is_outside && !was_outside)
        view_say(v, "the camera has left the world; N goes back\n");
}

/* Only at rest too, since every walk crosses portals. */
static void explain_blank(viewer *v)
{
    view_world_state *w = &v->world;
    if (!w->is_blank || w->told_blank || v->needs_picture)
        return;
    w->told_blank = true;
    view_say(v, "a portal nearer than \"near\" shows nothing: move, or use --runtime current\n");
}

static bool advance(viewer *v, double seconds)
{
    view_world_state *w = &v->world;
    re2db_world *world = v->shown->world;
    const float turning = view_axis(v, SDL_SCANCODE_RIGHT, SDL_SCANCODE_LEFT);
    const float time = (float)seconds * (SDL_GetModState() & KMOD_SHIFT ? FAST : 1);
    const wish asked = read_wish(v);
    const re2db_point from = w->camera.at;
    re2db_point to;
    bool is_falling = false;
    turn(v, turning * TURN_SPEED * (float)seconds, 0);
    if (w->is_walking) {
        const re2db_point stride = stride_of(asked, w->camera.yaw_deg, 0,
                                             time * WALK_SPEED * re2db_world_player(world).height);
        view_walk(world, &w->body, stride.x, stride.y);
        is_falling = view_fall(world, &w->body, (float)seconds);
        to = view_eye_of(world, &w->body);
    } else {
        const re2db_point stride =
            stride_of(asked, w->camera.yaw_deg, w->camera.pitch_deg, time * w->speed);
        to = (re2db_point){from.x + stride.x, from.y + stride.y, from.h + stride.h};
    }
    w->camera.at =
        (re2db_point){within(to.x, FURTHEST), within(to.y, FURTHEST), within(to.h, FURTHEST)};
    if (to.x != from.x || to.y != from.y || to.h != from.h)
        note_move(v);
    const bool is_moving =
        is_falling || turning != 0 || asked.ahead != 0 || asked.right != 0 || asked.up != 0;
    if (!is_moving) {
        find_whereabouts(v);
        explain_blank(v);
    }
    return is_moving;
}

static re2db_status draw(viewer *v, const re2db_image *image, bool is_kept)
{
    (void)is_kept;
    const re2db_status status = re2db_world_draw(v->shown->world, &v->world.camera, v->view, image);
    v->world.is_blank = view_has_diagnostic(v->shown->context, "PORTAL_TOO_NEAR");
    v->world.told_blank &= v->world.is_blank;
    return status;
}

static void tell_status(const viewer *v, view_text *text)
{
    const view_world_state *w = &v->world;
    const char *name =
        w->has_moved ? NULL : re2db_world_id(v->shown->world, RE2DB_CAMERAS, w->chosen);
    view_add(text, "%s at %.0f, %.0f, %.0f", w->is_walking ? "walking" : "flying", w->camera.at.x,
             w->camera.at.y, w->camera.at.h);
    if (name)
        view_add(text, " | camera %s", name);
    if (w->is_outside)
        view_add(text, " | outside: N goes back");
    if (w->is_blank)
        view_add(text, " | portal too near");
}

static void add_lens(view_text *json, const re2db_camera *c)
{
    if (c->near_plane != re2db_camera_default().near_plane) {
        view_add(json, ", \"near\": ");
        view_add_float(json, c->near_plane);
    }
    if (c->ortho_height > 0) {
        view_add(json, ", \"projection\": \"orthographic\", \"orthoHeight\": ");
        view_add_float(json, c->ortho_height);
    }
}

/* A project gives these to the viewer, and not to `render`. */
static void add_engine(view_text *flags, const re2db_world_options *options)
{
    const re2db_world_options usual = re2db_world_options_default();
    if (options->target != usual.target)
        view_add(flags, " --target %s", options->target == RE2DB_TARGET_V2 ? "v2" : "v6");
    if (options->runtime != usual.runtime)
        view_add(flags, " --runtime %s",
                 options->runtime == RE2DB_RUNTIME_CURRENT ? "current" : "contract");
}

static void tell_camera(viewer *v, view_text *json, view_text *flags)
{
    static const char *const names[] = {"x", "y", "h", "yaw", "pitch"};
    re2db_camera *c = &v->world.camera;
    float *const values[] = {&c->at.x, &c->at.y, &c->at.h, &c->yaw_deg, &c->pitch_deg};
    for (size_t i = 0; i < SDL_arraysize(values); i++) {
        if (v->world.has_moved)
            *values[i] = (float)(round(*values[i] * 100.0) / 100);
        view_add(json, "%s\"%s\": ", i ? ", " : "{", names[i]);
        view_add_float(json, *values[i]);
        view_add(flags, "%s", i ? "," : "--camera ");
        view_add_float(flags, *values[i]);
    }
    view_add(json, ", \"fov\": ");
    view_add_float(json, c->fov_deg);
    view_add(flags, " --fov ");
    view_add_float(flags, c->fov_deg);
    add_engine(flags, &v->options.world);
    add_lens(json, c);
    view_add(json, "}");
    v->needs_picture = true;
}

static void tell_doors(const viewer *v, view_text *text)
{
    const re2db_world *world = v->shown->world;
    view_text entries = {0};
    for (int32_t i = 0; i < v->world.door_count; i++) {
        const int32_t portal = v->world.doors[i];
        const char *id = re2db_world_id(world, RE2DB_PORTALS, portal);
        const bool closed = re2db_portal_is_closed(world, portal);
        if (!id) {
            view_add(text, "  render also needs portal %d %s, which has no id\n", portal,
                     closed ? "shut" : "open");
            continue;
        }
        view_add(&entries, "%s{\"id\": ", entries.at[0] ? ", " : "");
        view_add_string(&entries, id);
        view_add(&entries, ", \"closed\": %s}", closed ? "true" : "false");
    }
    if (entries.at[0])
        view_add(text, "  render also needs, in the scene: \"portalClosed\": [%s]\n", entries.at);
    if (entries.at[0] && re2db_world_bakes_light(world))
        view_add(text, "  it then bakes the light for those doors, which the viewer did not\n");
}

/* `--camera x,y,h` has the lens of the scene's first camera. */
static void tell_rest(const viewer *v, view_text *text)
{
    const re2db_camera first = re2db_world_camera(v->shown->world, 0);
    const re2db_camera *c = &v->world.camera;
    tell_doors(v, text);
    if (c->near_plane != first.near_plane || c->ortho_height != first.ortho_height)
        view_add(text,
                 "  render also needs this lens: make what C copies the scene's \"camera\"\n");
}

const view_mode view_world_mode = {.keys = keys,
                                   .view_name = re2db_world_view_name,
                                   .begin = begin,
                                   .carry_over = carry_over,
                                   .handle = handle,
                                   .advance = advance,
                                   .draw = draw,
                                   .tell_status = tell_status,
                                   .tell_camera = tell_camera,
                                   .tell_rest = tell_rest};
