/* One opening of the input, with a context of its own. */
#include "cli/view/load.h"

#include <stdlib.h>

enum {
    STACK_BYTES = 8 << 20
};

void view_out_of_memory(void)
{
    view_print(stderr, "re2dbake: error[OUT_OF_MEMORY]: memory ran out\n");
    _Exit(RE2DB_SYSTEM);
}

static bool give_up(void *user, size_t size)
{
    (void)user;
    (void)size;
    view_out_of_memory();
}

static bool goes_on(void *user, const char *stage, float done)
{
    view_load *load = user;
    (void)stage;
    (void)done;
    return !SDL_AtomicGet(&load->is_cancelled);
}

/* After each call, since the next forgets what this one read and reported. */
static bool note(view_load *load, re2db_status status)
{
    load->status = status;
    re2db_watch_add(load->watch, load->context);
    if (status == RE2DB_OK) {
        load->warnings += view_add_diagnostics(&load->problems, load->context, RE2DB_WARNING);
        return true;
    }
    load->problems.at[0] = '\0';
    view_add_diagnostics(&load->problems, load->context, RE2DB_ERROR);
    return false;
}

/* Each draws one pixel, so that shadow tables and art are made here and not between two frames. */

static void open_world(view_load *load, re2db_source source, const re2db_image *pixel)
{
    re2db_world_options options = load->request.options->world;
    options.white = load->request.is_white;
    options.light = load->request.is_final ? RE2DB_LIGHT_AS_WRITTEN : RE2DB_LIGHT_DRAFT;
    if (!note(load, re2db_world_open(load->context, source, &options, &load->world)))
        return;
    const re2db_camera camera = re2db_camera_default();
    note(load, re2db_world_draw(load->world, &camera, NULL, pixel));
}

static void open_landscape(view_load *load, re2db_source source, const re2db_image *pixel)
{
    const view_request *request = &load->request;
    if (!note(load, re2db_landscape_open(load->context, source, &load->landscape)) ||
        (request->moves_sun && !note(load, re2db_landscape_set_sun(load->landscape, request->sun))))
        return;
    re2db_landscape_shot shot = re2db_landscape_shot_default();
    shot.zoom = request->zoom;
    shot.supersample = 1;
    note(load, re2db_landscape_draw(load->landscape, &shot, pixel));
}

static int run(void *user)
{
    view_load *load = user;
    const re2db_source source = re2db_file(load->request.options->path);
    const re2db_image pixel = {&(uint32_t){0}, .width = 1, .height = 1};
    bool is_landscape = false;
    const re2db_status status = re2db_is_landscape(load->context, source, &is_landscape);
    if (status != RE2DB_OK)
        note(load, status);
    else if (is_landscape)
        open_landscape(load, source, &pixel);
    else
        open_world(load, source, &pixel);
    SDL_AtomicSet(&load->is_done, true);
    return 0;
}

view_load *view_load_start(view_request request)
{
    view_load *load = calloc(1, sizeof *load);
    if (!load)
        view_out_of_memory();
    re2db_context_options options = re2db_context_options_default();
    options.threads = request.options->threads;
    options.user = load;
    options.progress = goes_on;
    options.out_of_memory = give_up;
    load->request = request;
    load->watch = re2db_watch_new();
    load->context = re2db_context_new(&options);
    if (load->context)
        load->thread = SDL_CreateThreadWithStackSize(run, "load", STACK_BYTES, load);
    if (!load->thread)
        view_out_of_memory();
    return load;
}

bool view_load_is_done(view_load *load)
{
    return SDL_AtomicGet(&load->is_done);
}

void view_load_cancel(view_load *load)
{
    SDL_AtomicSet(&load->is_cancelled, true);
}

void view_load_wait(view_load *load)
{
    SDL_WaitThread(load->thread, NULL);
    load->thread = NULL;
}

void view_load_free(view_load *load)
{
    if (!load)
        return;
    view_load_cancel(load);
    view_load_wait(load);
    re2db_world_free(load->world);
    re2db_landscape_free(load->landscape);
    re2db_watch_free(load->watch);
    re2db_context_free(load->context);
    free(load);
}
