/* SDL's software window. */
#include "cli/view/window.h"

#include "cli/view/load.h"

#include <math.h>
#include <string.h>

static bool refuse(const char *reason)
{
    view_text text = {0};
    view_add(&text,
             "re2dbake: error[NO_DISPLAY]: there is no display to open a window on: %s\n"
             "  hint: run it on a desktop; \"re2dbake render\" draws the same picture with none\n",
             reason);
    view_print(stderr, text.at);
    return false;
}

/* Wayland's library prints an error of its own when it has nowhere to look for its socket. */
static void pass_over_absent_wayland(void)
{
    if (SDL_getenv("XDG_RUNTIME_DIR") || SDL_getenv("WAYLAND_DISPLAY") ||
        SDL_getenv("WAYLAND_SOCKET"))
        return;
    view_text others = {0};
    bool has_wayland = false;
    for (int i = 0; i < SDL_GetNumVideoDrivers(); i++) {
        if (strcmp(SDL_GetVideoDriver(i), "wayland") == 0)
            has_wayland = true;
        else
            view_add(&others, "%s%s", others.at[0] ? "," : "", SDL_GetVideoDriver(i));
    }
    if (has_wayland)
        SDL_SetHint("SDL_VIDEODRIVER", others.at);
}

bool view_find_display(void)
{
    pass_over_absent_wayland();
    if (SDL_Init(SDL_INIT_VIDEO) != 0)
        return refuse(SDL_GetError());
    /* With nothing better, SDL offers windows that nobody can see. */
    const char *driver = SDL_GetCurrentVideoDriver();
    if (strcmp(driver, "offscreen") == 0 || strcmp(driver, "dummy") == 0)
        return refuse("no window system answers");
    /* X11 takes pixels as they are, which is quicker than a trip through OpenGL. */
    if (strcmp(driver, "x11") == 0)
        SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    SDL_EnableScreenSaver();
    SDL_StopTextInput();
    return true;
}

SDL_Surface *view_new_surface(int32_t width, int32_t height)
{
    SDL_Surface *surface =
        SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, SDL_PIXELFORMAT_RGBA32);
    if (!surface)
        view_out_of_memory();
    return surface;
}

re2db_image view_image_of(const SDL_Surface *surface)
{
    return (re2db_image){surface->pixels, surface->w, surface->h, (size_t)surface->pitch};
}

bool view_window_open(view_window *window, const view_options *options)
{
    view_text title = {0};
    view_add(&title, "%s - re2dbake", options->path);
    window->scale = options->scale;
    window->window = SDL_CreateWindow(title.at, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                      options->size[0] * options->scale,
                                      options->size[1] * options->scale, SDL_WINDOW_RESIZABLE);
    if (!window->window || !SDL_GetWindowSurface(window->window))
        return refuse(SDL_GetError());
    view_window_fit(window);
    return true;
}

void view_window_close(view_window *window)
{
    SDL_FreeSurface(window->picture);
    if (window->window)
        SDL_DestroyWindow(window->window);
}

bool view_window_fit(view_window *window)
{
    int width = 0;
    int height = 0;
    SDL_GetWindowSize(window->window, &width, &height);
    width = SDL_max((width + window->scale - 1) / window->scale, 1);
    height = SDL_max((height + window->scale - 1) / window->scale, 1);
    if (window->picture && window->picture->w == width && window->picture->h == height)
        return false;
    SDL_FreeSurface(window->picture);
    window->picture = view_new_surface(width, height);
    SDL_SetSurfaceBlendMode(window->picture, SDL_BLENDMODE_NONE);
    return true;
}

re2db_pixel view_window_pixel(const view_window *window, int32_t x, int32_t y)
{
    const SDL_Surface *picture = window->picture;
    return (re2db_pixel){SDL_max(SDL_min(x / window->scale, picture->w - 1), 0),
                         SDL_max(SDL_min(y / window->scale, picture->h - 1), 0), picture->w,
                         picture->h};
}

SDL_Surface *view_window_begin(const view_window *window, view_slide slide)
{
    SDL_Surface *surface = SDL_GetWindowSurface(window->window);
    if (!surface)
        return NULL;
    SDL_Rect place = {(int)lround(slide.shift[0] * window->scale),
                      (int)lround(slide.shift[1] * window->scale),
                      (int)lround(window->picture->w * slide.scale * window->scale),
                      (int)lround(window->picture->h * slide.scale * window->scale)};
    if (place.x > 0 || place.y > 0 || place.x + place.w < surface->w ||
        place.y + place.h < surface->h)
        SDL_FillRect(surface, NULL, SDL_MapRGB(surface->format, 24, 32, 44));
    SDL_BlitScaled(window->picture, NULL, surface, &place);
    return surface;
}
