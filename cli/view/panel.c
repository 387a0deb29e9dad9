/* Breaks text into lines, and letters it on a translucent box. */
#include "cli/view/panel.h"

#include "cli/view/window.h"

#include <string.h>

enum {
    MARGIN = 3, /* at a scale of 1, as is the next */
    LINE_HEIGHT = RE2DB_LETTER_HEIGHT + 1,
    OPACITY = 220,
    ROOM_FOR_LARGE_LETTERS = 800
};

typedef struct {
    const char *start;
    int32_t bytes;
    int32_t letters;
    const char *next;
} line;

/* It ends at a line break, or else at the last space that fits. */
static line take_line(const char *text, int32_t columns)
{
    line whole = {.start = text};
    line to_space = {0};
    const char *at = text;
    for (; *at && *at != '\n'; at++) {
        const bool starts_letter = ((uint8_t)*at & 0xC0) != 0x80;
        if (*at == ' ' && whole.letters > columns / 2)
            to_space = (line){text, whole.bytes, whole.letters, at + 1};
        if (starts_letter && whole.letters == columns)
            return to_space.start ? to_space : (line){text, whole.bytes, whole.letters, at};
        whole.letters += starts_letter;
        whole.bytes++;
    }
    whole.next = *at ? at + 1 : at;
    return whole;
}

static int32_t columns_in(SDL_Point room, int32_t scale)
{
    return SDL_max((room.x / scale - 2 * MARGIN) / RE2DB_LETTER_WIDTH, 1);
}

static SDL_Point measure(const char *text, SDL_Point room, int32_t scale)
{
    SDL_Point size = {0, 0};
    while (*text) {
        const line l = take_line(text, columns_in(room, scale));
        size = (SDL_Point){SDL_max(size.x, l.letters * RE2DB_LETTER_WIDTH), size.y + LINE_HEIGHT};
        text = l.next;
    }
    return (SDL_Point){(size.x + 2 * MARGIN) * scale, (size.y + 2 * MARGIN) * scale};
}

static SDL_Surface *letter(re2db_context *context, const char *text, SDL_Point room,
                           uint32_t background)
{
    const int32_t scale =
        room.x >= ROOM_FOR_LARGE_LETTERS && measure(text, room, 2).y <= room.y ? 2 : 1;
    const SDL_Point size = measure(text, room, scale);
    SDL_Surface *surface = view_new_surface(size.x, SDL_min(size.y, SDL_max(room.y, 1)));
    const re2db_image image = view_image_of(surface);
    SDL_FillRect(surface, NULL,
                 SDL_MapRGB(surface->format, background >> 16 & 255, background >> 8 & 255,
                            background & 255));
    SDL_SetSurfaceAlphaMod(surface, OPACITY);
    for (int32_t y = MARGIN + 1; *text && y * scale < surface->h; y += LINE_HEIGHT) {
        const line l = take_line(text, columns_in(room, scale));
        view_text part = {0};
        view_add(&part, "%.*s", (int)l.bytes, l.start);
        re2db_draw_text(context, &image, part.at, MARGIN * scale, y * scale, scale, 0xFFFFFF);
        text = l.next;
    }
    return surface;
}

bool view_panel_set(view_panel *panel, re2db_context *context, const char *text, SDL_Point room,
                    uint32_t background)
{
    if (strcmp(panel->text.at, text) == 0 && panel->room.x == room.x && panel->room.y == room.y)
        return false;
    view_panel_free(panel);
    view_add(&panel->text, "%s", text);
    panel->room = room;
    panel->surface = text[0] ? letter(context, text, room, background) : NULL;
    return true;
}

SDL_Point view_panel_size(const view_panel *panel)
{
    return panel->surface ? (SDL_Point){panel->surface->w, panel->surface->h} : (SDL_Point){0, 0};
}

void view_panel_show(const view_panel *panel, SDL_Surface *onto, int32_t x, int32_t y)
{
    if (panel->surface)
        SDL_BlitSurface(panel->surface, NULL, onto, &(SDL_Rect){.x = x, .y = y});
}

void view_panel_free(view_panel *panel)
{
    SDL_FreeSurface(panel->surface);
    *panel = (view_panel){0};
}
