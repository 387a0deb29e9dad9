/* Boxes of text over the picture. */
#ifndef RE2D_CLI_VIEW_PANEL_H
#define RE2D_CLI_VIEW_PANEL_H

#include "cli/view/text.h"

#include <SDL.h>

/* It is lettered again only when its text or its room changes. A zeroed one may be freed. */
typedef struct {
    view_text text;
    SDL_Point room;
    SDL_Surface *surface; /* NULL while there is no text */
} view_panel;

/* `background` is 0xRRGGBB. Long lines are broken, and the letters shrink if the box would not fit
   in `room`. Returns whether the panel now looks different. */
bool view_panel_set(view_panel *panel, re2db_context *context, const char *text, SDL_Point room,
                    uint32_t background);
SDL_Point view_panel_size(const view_panel *panel);
void view_panel_show(const view_panel *panel, SDL_Surface *onto, int32_t x, int32_t y);
void view_panel_free(view_panel *panel);

#endif
