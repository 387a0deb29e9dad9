/* Opening the input on a thread of its own, so that the window goes on drawing. */
#ifndef RE2D_CLI_VIEW_LOAD_H
#define RE2D_CLI_VIEW_LOAD_H

#include "cli/view/options.h"
#include "cli/view/text.h"

#include <SDL.h>

typedef struct {
    const view_options *options;
    bool is_final; /* else baked light is a draft */
    bool is_white; /* a world shows its light alone */
    /* So that a landscape arrives as it will be drawn. */
    double zoom;
    bool moves_sun;
    re2db_sun sun;
} view_request;

/* Its results belong to its thread until view_load_is_done(), and then to the caller's. */
typedef struct view_load {
    view_request request;
    SDL_Thread *thread;
    SDL_atomic_t is_cancelled;
    SDL_atomic_t is_done;
    struct view_load *next; /* for the owner's list */

    re2db_context *context;
    re2db_status status;
    re2db_world *world; /* if the status is OK, it has one of these two */
    re2db_landscape *landscape;
    re2db_watch *watch;
    view_text problems; /* its errors, or else its warnings */
    int32_t warnings;
} view_load;

view_load *view_load_start(view_request request);
bool view_load_is_done(view_load *load);
void view_load_cancel(view_load *load);
void view_load_wait(view_load *load);
/* Cancels it, and waits for it to stop. NULL is harmless. */
void view_load_free(view_load *load);
/* Ends the program as re2dbake does. */
_Noreturn void view_out_of_memory(void);

#endif
