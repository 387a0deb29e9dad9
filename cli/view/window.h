/* The window, and the picture that fills it. No GPU is used. */
#ifndef RE2D_CLI_VIEW_WINDOW_H
#define RE2D_CLI_VIEW_WINDOW_H

#include "cli/view/options.h"

#include <SDL.h>

/* Where the last picture lies while the next is awaited: its pixel p shows at p * scale + shift. */
typedef struct {
    double scale;
    double shift[2];
} view_slide;

#define VIEW_IN_PLACE ((view_slide){.scale = 1})

/* A zeroed one may be closed. */
typedef struct {
    SDL_Window *window;
    SDL_Surface *picture;
    int32_t scale; /* of the window's pixels to the picture's */
} view_window;

/* Each of these two returns false, having said why, if there is no display to use. */
bool view_find_display(void);
bool view_window_open(view_window *window, const view_options *options);
void view_window_close(view_window *window);
/* Gives the picture the window's size. Returns whether that was another, so that it is now blank.
 */
bool view_window_fit(view_window *window);
/* The picture's pixel under a point of the window. */
re2db_pixel view_window_pixel(const view_window *window, int32_t x, int32_t y);
/* Copies the picture, and returns the surface to draw over it on; NULL if there is none now. */
SDL_Surface *view_window_begin(const view_window *window, view_slide slide);

/* A surface that the library can draw into. */
SDL_Surface *view_new_surface(int32_t width, int32_t height);
re2db_image view_image_of(const SDL_Surface *surface);

#endif
