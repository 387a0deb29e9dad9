/* Composes the window: the picture, the mode's marks, and the panels. */
#include "cli/view/viewer.h"

enum {
    GREY = 0x10141C,
    RED = 0x781414
};

static const char shared_keys[] = "V, Shift+V       the next view, the one before\n"
                                  "C                copy the camera as JSON\n"
                                  "P                save a PNG in the current folder\n"
                                  "H, Esc, Ctrl+Q   these keys, clear, quit\n";

static void tell_status(const viewer *v, view_text *text)
{
    const int32_t warnings = v->shown->warnings;
    view_add(text, "H: keys | %s | ", view_shown_name(v));
    v->mode->tell_status(v, text);
    if (warnings)
        view_add(text, " | %d warning%s in the terminal", warnings, warnings > 1 ? "s" : "");
    if (v->loading)
        view_add(text, " | %s", v->loading->request.is_final ? "draft light, refining" : "loading");
}

/* Returns whether any changed. */
static bool set_panels(viewer *v, SDL_Point size)
{
    re2db_context *context = v->shown->context;
    view_panel *panels = v->panels;
    view_text status = {0};
    view_text keys = {0};
    tell_status(v, &status);
    if (v->shows_keys)
        view_add(&keys, "%s%s", v->mode->keys, shared_keys);
    bool changed = view_panel_set(&panels[VIEW_STATUS], context, status.at, size, GREY);
    size.y -= view_panel_size(&panels[VIEW_STATUS]).y;
    changed |=
        view_panel_set(&panels[VIEW_PROBLEMS], context, v->failed ? v->failed->problems.at : "",
                       (SDL_Point){size.x, size.y * 2 / 3}, RED);
    size.y -= view_panel_size(&panels[VIEW_PROBLEMS]).y;
    changed |= view_panel_set(&panels[VIEW_NOTE], context, v->shows_keys ? keys.at : v->note.at,
                              size, v->note_is_error && !v->shows_keys ? RED : GREY);
    return changed;
}

static void show(viewer *v)
{
    const view_panel *panels = v->panels;
    SDL_Surface *surface = view_window_begin(&v->window, v->slide);
    if (!surface)
        return;
    if (v->mode->mark)
        v->mode->mark(v, surface);
    view_panel_show(&panels[VIEW_PROBLEMS], surface, 0, 0);
    view_panel_show(&panels[VIEW_NOTE], surface, 0, view_panel_size(&panels[VIEW_PROBLEMS]).y);
    view_panel_show(&panels[VIEW_STATUS], surface, 0,
                    surface->h - view_panel_size(&panels[VIEW_STATUS]).y);
    SDL_UpdateWindowSurface(v->window.window);
}

void view_refresh(viewer *v)
{
    SDL_Point size = {0, 0};
    SDL_GetWindowSize(v->window.window, &size.x, &size.y);
    if (v->needs_picture) {
        const re2db_image image = view_image_of(v->window.picture);
        view_check(v, v->mode->draw(v, &image, false));
    }
    if (set_panels(v, size) || v->needs_picture || v->needs_showing)
        show(v);
    v->needs_picture = v->needs_showing = false;
    if (v->news)
        view_print(stdout, v->news);
    v->news = NULL;
}
