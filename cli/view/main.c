/* re2dbake-view, which `re2dbake view` starts: a window on a world or a landscape. */
#include "cli/view/viewer.h"

#include <stdlib.h>
#include <string.h>

enum {
    IDLE_MS = 20, /* between two looks at the files */
    NAP_MS = 4,
    SHORTEST_FRAME_MS = 8
};

/* After a long frame the camera moves no further than this would take it. */
#define LONGEST_STEP_SECONDS 0.1

static double now_ms(void)
{
    return 1000.0 * (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
}

/* Returns whether something is still moving. */
static bool turn(viewer *v, double seconds)
{
    SDL_Event event;
    while (SDL_PollEvent(&event))
        view_handle(v, &event);
    view_follow_files(v);
    const bool is_moving = v->mode->advance(v, seconds);
    memset(v->pressed, 0, sizeof v->pressed);
    view_refresh(v);
    return is_moving;
}

/* Not SDL_WaitEventTimeout(): on X11 it wakes itself through a second connection, whose message may
   arrive after the window has gone, and that ends the program with an error. */
static void idle(viewer *v)
{
    for (int32_t waited = 0; waited < IDLE_MS; waited += NAP_MS) {
        if (SDL_PollEvent(NULL) || (v->loading && view_load_is_done(v->loading)))
            return;
        SDL_Delay(NAP_MS);
    }
}

static void run(viewer *v)
{
    for (double last = now_ms(); !v->quits;) {
        const double start = now_ms();
        const bool is_moving = turn(v, SDL_min((start - last) / 1000, LONGEST_STEP_SECONDS));
        const double spent = now_ms() - start;
        last = start;
        if (is_moving && spent < SHORTEST_FRAME_MS)
            SDL_Delay((Uint32)(SHORTEST_FRAME_MS - spent));
        if (!is_moving) {
            last = now_ms();
            idle(v);
        }
    }
}

static int compare_times(const void *left, const void *right)
{
    const double a = *(const double *)left;
    const double b = *(const double *)right;
    return (a > b) - (a < b);
}

/* Whole turns, as when the camera moves: events, files, the picture, the panels and the window. */
static void time_frames(viewer *v)
{
    const size_t count = (size_t)v->options.repeat;
    double *times = calloc(count, sizeof *times);
    if (!times)
        view_out_of_memory();
    for (size_t i = 0; i < count; i++) {
        const double start = now_ms();
        v->news = NULL;
        v->needs_picture = true;
        view_panel_free(&v->panels[VIEW_STATUS]);
        turn(v, 0);
        times[i] = now_ms() - start;
    }
    qsort(times, count, sizeof *times, compare_times);
    printf("{\"ok\":true,\"diagnostics\":[],\"frameMs\":%.3f}\n", times[count / 2]);
    free(times);
}

int main(int argc, char **argv)
{
    static viewer v;
    if (!view_read_options(argc, argv, &v.options)) {
        view_refuse("start this program as \"re2dbake view INPUT\"");
        return RE2DB_BAD_ARGUMENT;
    }
    const int32_t code = view_find_display() ? view_begin(&v) : RE2DB_SYSTEM;
    if (code == RE2DB_OK && v.options.repeat)
        time_frames(&v);
    else if (code == RE2DB_OK)
        run(&v);
    view_end(&v);
    SDL_Quit();
    return code;
}
