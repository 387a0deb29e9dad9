/* The viewer's state, and what its two modes, for worlds and landscapes, each provide. */
#ifndef RE2D_CLI_VIEW_VIEWER_H
#define RE2D_CLI_VIEW_VIEWER_H

#include "cli/view/load.h"
#include "cli/view/paint.h"
#include "cli/view/panel.h"
#include "cli/view/walk.h"
#include "cli/view/window.h"

typedef struct viewer viewer;

typedef struct {
    const char *keys; /* its part of the help */
    const char *(*view_name)(int32_t index);
    /* Chooses the first picture. False, having complained, if the options do not fit the input. */
    bool (*begin)(viewer *v);
    /* Carries over to `v->shown` what the artist did to the load before it. */
    void (*carry_over)(viewer *v, const view_load *old);
    void (*handle)(viewer *v, const SDL_Event *event);
    /* Lets time pass. Returns whether something is still moving. */
    bool (*advance)(viewer *v, double seconds);
    /* `is_kept` asks for the quality of `re2dbake render`. */
    re2db_status (*draw)(viewer *v, const re2db_image *image, bool is_kept);
    void (*mark)(const viewer *v, SDL_Surface *surface); /* over the picture; may be NULL */
    void (*tell_status)(const viewer *v, view_text *text);
    /* Rounds a camera that was moved, and gives it as a scene's JSON and as flags of `render`. */
    void (*tell_camera)(viewer *v, view_text *json, view_text *flags);
    /* A line for each thing in the picture that those flags cannot say. */
    void (*tell_rest)(const viewer *v, view_text *text);
} view_mode;

extern const view_mode view_world_mode;
extern const view_mode view_landscape_mode;

enum {
    VIEW_MOST_DOORS = 256
};

typedef struct {
    re2db_camera camera;
    int32_t chosen; /* the scene's camera that it was last put at */
    bool has_moved; /* since then */
    bool is_walking;
    bool is_outside; /* in no span, where it last came to rest */
    bool is_blank;   /* the last picture lost what lies beyond a portal that is too near */
    bool told_blank; /* and that was said, once the camera came to rest */
    view_body body;
    float speed;                    /* of flying, in units a second */
    int32_t doors[VIEW_MOST_DOORS]; /* the portals that the artist has opened or shut */
    int32_t door_count;
} view_world_state;

typedef struct {
    re2db_landscape_shot shot; /* of the last picture */
    double resting;            /* seconds since it was last slid */
    int32_t dragged;           /* pixels since the left button went down */
    bool moves_sun;
    bool needs_light;
    re2db_sun sun;
    view_painter painter;
} view_landscape_state;

typedef enum {
    VIEW_PROBLEMS,
    VIEW_NOTE,
    VIEW_STATUS,
    VIEW_PANELS
} view_panel_id;

struct viewer {
    view_options options;
    view_window window;
    view_slide slide;
    view_panel panels[VIEW_PANELS];

    view_load *shown;     /* the last that succeeded */
    view_load *failed;    /* one since then, or NULL */
    view_load *loading;   /* or NULL */
    view_load *cancelled; /* a list of those that have yet to stop */
    const char *news;     /* to print once the next picture shows, or NULL */

    const view_mode *mode;
    view_world_state world;
    view_landscape_state landscape;
    const char *view;
    view_text note; /* the answer to the last key or click */
    bool note_is_error;
    bool pressed[SDL_NUM_SCANCODES]; /* since the last frame, so that a tap counts in a slow one */
    bool wants_white;                /* a world's light alone, for which it is loaded anew */
    bool shows_keys;
    bool needs_picture;
    bool needs_showing;
    bool quits;
};

/* viewer.c */

/* Opens the input and waits for it. Returns an exit code. */
int32_t view_begin(viewer *v);
void view_end(viewer *v);
/* Takes over a load that is done, and starts one if a file has changed. */
void view_follow_files(viewer *v);
void view_handle(viewer *v, const SDL_Event *event);
/* What `render --view` calls the picture that shows. */
const char *view_shown_name(const viewer *v);
/* Shows a note in the window, and prints it. */
void view_say(viewer *v, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* For when the picture changes, since the note spoke of the one before. */
void view_drop_note(viewer *v);
/* Prints a fault of the command line. Returns false. */
bool view_refuse(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* Whether a call on the shown load's context succeeded. If not, its errors become the note. */
bool view_check(viewer *v, re2db_status status);
/* Keys are named by their places on a US keyboard. */
bool view_is_down(const viewer *v, SDL_Scancode key);
/* 1 if only the first is down, -1 if only the second, else 0. */
float view_axis(const viewer *v, SDL_Scancode more, SDL_Scancode less);

/* screen.c: draws the picture if it is needed, and shows the window if anything in it changed. */
void view_refresh(viewer *v);

#endif
