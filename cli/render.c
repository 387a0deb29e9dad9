/* `render`: what worlds and landscapes share. */
#include "cli/render.h"
#include "lib/output.h"

#include "cli/print.h"
#include "formats/image/png.h"

enum {
    TIMING_BAND = 256,
    LARGE_PICTURE = 1 << 23
};

typedef struct {
    cli_run *run;
    re2d_picture picture;
    double ms;
} timed_picture;

static void draw_timed(void *context, int32_t top, int32_t rows, uint32_t *pixels)
{
    timed_picture *t = context;
    const double start = cli_now_ms();
    t->picture.draw(t->picture.context, top, rows, pixels);
    t->ms += cli_now_ms() - start;
    if ((int64_t)t->picture.width * t->picture.height > LARGE_PICTURE)
        cli_progress(t->run, re2d_format(&t->run->pool, "drawing, %d%%",
                                         100 * (top + rows) / t->picture.height));
}

static int32_t scale_of(cli_run *run)
{
    return cli_int(run, CLI_OPT_SCALE, 1);
}

bool cli_size_fits(cli_run *run, int64_t width, int64_t height, int32_t supersample)
{
    const int64_t side = RE2D_MAX(width, height);
    if (side * scale_of(run) > RE2D_MAX_PICTURE_SIDE ||
        side * supersample > (int64_t)4 * RE2D_MAX_PICTURE_SIDE)
        cli_usage(run, "the picture would be over %d pixels a side, or over %d samples",
                  RE2D_MAX_PICTURE_SIDE, 4 * RE2D_MAX_PICTURE_SIDE);
    return !run->diags.errors;
}

double cli_save_picture(cli_run *run, const re2d_picture *picture, double drawing_ms)
{
    const char *path = cli_text(run, CLI_OPT_OUTPUT);
    timed_picture timed = {run, *picture, drawing_ms};
    const re2d_picture final = re2d_picture_enlarged(
        &run->pool, &(re2d_picture){picture->width, picture->height, draw_timed, &timed},
        scale_of(run));
    if (!cli_may_write(run) || !re2d_save_picture(&run->files, path, &final, false, &run->diags))
        return timed.ms;
    cli_wrote(run, path);
    re2d_write_text(&run->results, "output", path);
    re2d_write_int(&run->results, "width", final.width);
    re2d_write_int(&run->results, "height", final.height);
    cli_say(run, "%s: %d x %d", path, final.width, final.height);
    return timed.ms;
}

double cli_time_picture(cli_run *run, const re2d_picture *picture)
{
    timed_picture timed = {run, *picture, 0};
    const re2d_image band = re2d_image_new(&run->pool, picture->width, TIMING_BAND);
    for (int32_t top = 0; top < picture->height; top += TIMING_BAND)
        draw_timed(&timed, top, RE2D_MIN(TIMING_BAND, picture->height - top), band.pixels);
    re2d_release(&run->pool, band.pixels);
    return timed.ms;
}

void cli_report_times(cli_run *run, re2d_floats *times)
{
    re2d_sort_floats(times);
    re2d_write_double(
        &run->results, "frameMs",
        floor(500.0 * (times->at[times->count / 2] + times->at[(times->count - 1) / 2]) + 0.5) /
            1000);
}

void cli_render(cli_run *run)
{
    if (!cli_has(run, CLI_OPT_OUTPUT))
        cli_usage(run, "render needs -o OUT.png");
    re2d_asset input = {0};
    if (!run->diags.errors && cli_open_operand(run, &input)) {
        if (re2d_asset_is_landscape(&input))
            cli_render_land(run, &input);
        else
            cli_render_world(run, &input);
    }
    re2d_asset_close(&input);
}

bool cli_open_backend(cli_run *run, bool final_view, re2d_gpu **gpu)
{
    const bool wanted = cli_chose(run, CLI_OPT_BACKEND, "gpu");
    if (wanted && !final_view)
        return cli_usage(run, "the shaders draw only the final view");
    *gpu = wanted ? re2d_gpu_open(&run->diags) : NULL;
    if (wanted && !*gpu)
        return false;
    const char *device = wanted ? re2d_gpu_device(*gpu)
                                : re2d_kernel_name(cli_chose(run, CLI_OPT_KERNEL, "portable"));
    re2d_write_text(&run->results, "backend", wanted ? "gpu" : "cpu");
    re2d_write_text(&run->results, wanted ? "device" : "kernel", device);
    if (wanted)
        cli_say(run, "drawing on %s", device);
    return true;
}
