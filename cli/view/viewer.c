/* What worlds and landscapes share: following saves, and the keys that both have. */
#include "cli/view/viewer.h"

#include <errno.h>
#include <stdarg.h>
#include <string.h>

enum {
    MOST_SCREENSHOTS = 100000
};

static const char lighting[] = "lighting";

void view_say(viewer *v, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    (void)vsnprintf(v->note.at, sizeof v->note.at, format, args);
    va_end(args);
    v->shows_keys = v->note_is_error = false;
    view_print(stdout, v->note.at);
}

void view_drop_note(viewer *v)
{
    v->note.at[0] = '\0';
}

bool view_refuse(const char *format, ...)
{
    view_text text = {0};
    va_list args;
    va_start(args, format);
    (void)vsnprintf(text.at, sizeof text.at, format, args);
    va_end(args);
    view_print(stderr, "re2dbake: error[USAGE]: ");
    view_print(stderr, text.at);
    view_print(stderr, "\n  hint: see \"re2dbake view --help\"\n");
    return false;
}

bool view_check(viewer *v, re2db_status status)
{
    if (status == RE2DB_OK)
        return true;
    view_drop_note(v);
    v->shows_keys = false;
    v->note_is_error = true;
    view_add_diagnostics(&v->note, v->shown->context, RE2DB_ERROR);
    view_print(stderr, v->note.at);
    return false;
}

bool view_is_down(const viewer *v, SDL_Scancode key)
{
    return v->pressed[key] || SDL_GetKeyboardState(NULL)[key];
}

float view_axis(const viewer *v, SDL_Scancode more, SDL_Scancode less)
{
    return (float)view_is_down(v, more) - (float)view_is_down(v, less);
}

static void start_loading(viewer *v, bool is_final)
{
    const view_landscape_state *land = &v->landscape;
    v->loading = view_load_start((view_request){&v->options, is_final, v->wants_white,
                                                land->shot.zoom, land->moves_sun, land->sun});
}

static const view_mode *mode_for(const view_load *load)
{
    return load->world ? &view_world_mode : &view_landscape_mode;
}

static bool is_draft(const view_load *load)
{
    return load->world && !load->request.is_final && re2db_world_bakes_light(load->world);
}

static void announce(viewer *v)
{
    v->needs_picture = true;
    if (v->shown->request.is_final) {
        v->news = "showing final light\n";
        return;
    }
    view_print(stderr, v->shown->problems.at);
    v->news = is_draft(v->shown) ? "showing draft light\n" : "showing the latest save\n";
}

/* A landscape's mask is no picture of the island, so one cannot move about in it. */
static bool is_offered(const char *view)
{
    return strcmp(view, "mask") != 0;
}

static int32_t view_index(const viewer *v, const char *name)
{
    for (int32_t i = 0; v->mode->view_name(i); i++)
        if (strcmp(v->mode->view_name(i), name) == 0 && is_offered(name))
            return i;
    return -1;
}

const char *view_shown_name(const viewer *v)
{
    return v->shown->request.is_white && view_index(v, v->view) == 0 ? lighting : v->view;
}

static bool choose_first_view(viewer *v)
{
    v->view = v->mode->view_name(0);
    if (!v->options.view || (v->wants_white && v->shown->world))
        return true;
    if (view_index(v, v->options.view) < 0) {
        view_text names = {0};
        for (int32_t i = 0; v->mode->view_name(i); i++)
            if (is_offered(v->mode->view_name(i)))
                view_add(&names, "%s%s", i ? ", " : "", v->mode->view_name(i));
        return view_refuse("the viewer has no view \"%s\" of this input; it has %s",
                           v->options.view, names.at);
    }
    v->view = v->options.view;
    return true;
}

int32_t view_begin(viewer *v)
{
    v->slide = VIEW_IN_PLACE;
    v->wants_white = v->options.view && strcmp(v->options.view, lighting) == 0;
    start_loading(v, false);
    v->shown = v->loading;
    v->loading = NULL;
    view_load_wait(v->shown);
    if (v->shown->status != RE2DB_OK) {
        view_print(stderr, v->shown->problems.at);
        return (int32_t)v->shown->status;
    }
    v->mode = mode_for(v->shown);
    if (!choose_first_view(v) || !v->mode->begin(v))
        return RE2DB_BAD_ARGUMENT;
    announce(v);
    return view_window_open(&v->window, &v->options) ? RE2DB_OK : RE2DB_SYSTEM;
}

static void free_cancelled(viewer *v, bool waits)
{
    for (view_load **link = &v->cancelled; *link;) {
        view_load *load = *link;
        if (!waits && !view_load_is_done(load)) {
            link = &load->next;
            continue;
        }
        *link = load->next;
        view_load_free(load);
    }
}

void view_end(viewer *v)
{
    for (int32_t i = 0; i < VIEW_PANELS; i++)
        view_panel_free(&v->panels[i]);
    view_window_close(&v->window);
    view_load_free(v->loading);
    view_load_free(v->failed);
    view_load_free(v->shown);
    free_cancelled(v, true);
    view_painter_free(&v->landscape.painter);
}

/* A level cannot show its light alone. No save is at fault, so only the key is refused. */
static void refuse_white(viewer *v, view_load *load)
{
    v->wants_white = v->shows_keys = false;
    v->note = load->problems;
    v->note_is_error = true;
    view_print(stderr, v->note.at);
    view_load_free(load);
}

static void adopt(viewer *v, view_load *load)
{
    view_load_wait(load);
    if (load->request.is_white && view_has_diagnostic(load->context, "QUERY")) {
        refuse_white(v, load);
        return;
    }
    view_load_free(v->failed);
    v->failed = NULL;
    if (load->status == RE2DB_OK && mode_for(load) != v->mode) {
        load->status = RE2DB_BAD_INPUT;
        load->problems.at[0] = '\0';
        view_add(
            &load->problems,
            "%s: error[FORMAT]: it is now another kind of input\n  hint: start the viewer again\n",
            v->options.path);
    }
    if (load->status != RE2DB_OK) {
        v->failed = load;
        view_print(stderr, load->problems.at);
        v->news = "showing the last good save\n";
        v->needs_showing = true;
        return;
    }
    if (!load->request.is_final)
        view_drop_note(v);
    view_load *old = v->shown;
    v->shown = load;
    v->mode->carry_over(v, old);
    view_load_free(old);
    announce(v);
}

void view_follow_files(viewer *v)
{
    free_cancelled(v, false);
    if (v->loading && view_load_is_done(v->loading)) {
        view_load *load = v->loading;
        v->loading = NULL;
        adopt(v, load);
        return;
    }
    /* A draft is soon done, and then finds by itself what was saved meanwhile. */
    if (v->loading && !v->loading->request.is_final)
        return;
    const view_load *latest = v->failed ? v->failed : v->shown;
    if (latest->request.is_white == v->wants_white && !re2db_watch_changed(latest->watch)) {
        /* Only once the draft shows, which would otherwise have to share the processors. */
        if (!v->loading && !v->failed && !v->news && !v->options.repeat && is_draft(v->shown))
            start_loading(v, true);
        return;
    }
    if (v->loading) {
        view_load_cancel(v->loading);
        v->loading->next = v->cancelled;
        v->cancelled = v->loading;
    }
    start_loading(v, false);
}

static void switch_view(viewer *v, int32_t step)
{
    int32_t count = 0;
    while (v->mode->view_name(count))
        count++;
    int32_t index = view_index(v, v->view);
    do
        index = (index + step + count) % SDL_max(count, 1);
    while (!is_offered(v->mode->view_name(index)));
    v->view = v->mode->view_name(index);
    view_drop_note(v);
    v->wants_white = false;
    v->needs_picture = true;
}

static void copy_camera(viewer *v)
{
    view_text json = {0};
    view_text flags = {0};
    v->mode->tell_camera(v, &json, &flags);
    const bool copied = SDL_SetClipboardText(json.at) == 0;
    view_say(v, "%s %s\n", copied ? "copied" : "there is no clipboard for", json.at);
}

/* In the current folder, named after the input, with the first number that is free. */
static bool name_screenshot(const char *input, view_text *path)
{
    const char *name = input;
    for (const char *at = input; *at; at++)
        if ((*at == '/' || *at == '\\') && at[1])
            name = at + 1;
    for (int32_t number = 1; number < MOST_SCREENSHOTS; number++) {
        path->at[0] = '\0';
        view_add(path, "%.*s-%d.png", (int)strcspn(name, "./\\"), name, number);
        errno = 0;
        SDL_RWops *file = SDL_RWFromFile(path->at, "rb");
        if (file)
            SDL_RWclose(file);
        else if (errno != EACCES)
            return true;
    }
    return false;
}

static void save_screenshot(viewer *v)
{
    view_text json = {0};
    view_text flags = {0};
    view_text rest = {0};
    view_text path = {0};
    if (!name_screenshot(v->options.path, &path)) {
        view_say(v, "this folder has too many screenshots\n");
        return;
    }
    v->mode->tell_camera(v, &json, &flags);
    v->mode->tell_rest(v, &rest);
    if (v->failed)
        view_add(&rest, "  it shows the last good save, not the files as they are\n");
    SDL_Surface *surface = view_new_surface(v->window.picture->w, v->window.picture->h);
    const re2db_image image = view_image_of(surface);
    if (view_check(v, v->mode->draw(v, &image, true)) &&
        view_check(v, re2db_save_png(v->shown->context, path.at, &image)))
        view_say(v, "saved %s%s: --size %dx%d --view %s %s\n%s", path.at,
                 is_draft(v->shown) ? " in draft light" : "", image.width, image.height,
                 view_shown_name(v), flags.at, rest.at);
    SDL_FreeSurface(surface);
}

/* Returns whether it is one of the keys that both modes have. */
static bool press(viewer *v, const SDL_Keysym *key)
{
    if (key->mod & (KMOD_CTRL | KMOD_GUI)) {
        v->quits |= key->sym == SDLK_q;
        if (key->sym == SDLK_c)
            copy_camera(v);
        return key->sym == SDLK_q || key->sym == SDLK_c;
    }
    switch (key->scancode) {
    case SDL_SCANCODE_H:
    case SDL_SCANCODE_F1:
        v->shows_keys = !v->shows_keys;
        return true;
    case SDL_SCANCODE_V:
        switch_view(v, key->mod & KMOD_SHIFT ? -1 : 1);
        return true;
    case SDL_SCANCODE_C:
        copy_camera(v);
        return true;
    case SDL_SCANCODE_P:
        save_screenshot(v);
        return true;
    case SDL_SCANCODE_ESCAPE:
        view_drop_note(v);
        v->shows_keys = false;
        return false;
    default:
        return false;
    }
}

void view_handle(viewer *v, const SDL_Event *event)
{
    if (event->type == SDL_QUIT)
        v->quits = true;
    if (event->type == SDL_WINDOWEVENT) {
        v->needs_picture |= view_window_fit(&v->window);
        v->needs_showing = true;
    }
    if (event->type == SDL_KEYDOWN) {
        if (event->key.repeat || press(v, &event->key.keysym))
            return;
        v->pressed[event->key.keysym.scancode] = true;
    }
    v->mode->handle(v, event);
}
