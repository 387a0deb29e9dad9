/* Rows about pictures of worlds. */
#include "tests/bench/bench.h"

#include "formats/image/png.h"

#include <png.h>
#include <stdlib.h>

#define SHOWCASE "fixtures/pinned/courtyard.json"

static const struct {
    const char *file;
    const char *name;
    int32_t casters;
    double reach; /* against Embree */
} scenes[] = {
    {"grid.json", "grid", 8, 8}, {"cut.json", "grid cut 8×8", 8, 1}, {"club.json", "Dust2", 4, 3}};

typedef struct {
    re2d_scene_file *file;
    re2d_shot shot;
    re2d_image image;
} drawing;

static drawing drawing_of(const char *path, int32_t width, int32_t height)
{
    re2d_scene_file *file = load_scene(path);
    return (drawing){file,
                     {file->cameras.at[0].camera, width, height, .view = file->view},
                     re2d_image_new(&pool, width, height)};
}

/* All of a frame: visibility, set-up and pixels. */
static double draw(const void *context)
{
    const drawing *d = context;
    const double start = now_ms();
    re2d_frame *frame = re2d_frame_new(&d->file->scene, &d->shot);
    re2d_frame_draw(frame, (re2d_area){0, 0, d->shot.width, d->shot.height}, d->image.pixels, NULL);
    re2d_frame_free(frame);
    return now_ms() - start;
}

void bench_embree(void)
{
    for (int32_t i = 0; i < RE2D_COUNT(scenes); i++) {
        const drawing d = drawing_of(scenes[i].file, 1920, 1080);
        re2d_frame *frame = re2d_frame_new(&d.file->scene, &d.shot);
        insist(re2d_frame_counters(frame).shadowed_lights >= scenes[i].casters,
               "%s has lost shadow lamps", scenes[i].file);
        re2d_frame_free(frame);
        report_faster(re2d_format(&pool, "1080p frame, %s", scenes[i].name), "Embree's rays",
                      race((runner){draw, &d}, ray_tracer(&d.file->scene, &d.shot), 11),
                      scenes[i].reach);
    }
}

/* Our two renderers on one core. It shows what --backend gpu costs without a GPU, and has no aim.
 */
void bench_llvmpipe(void)
{
    const runner ours =
        frame_command("re2dbake render %s --size 1920x1080 -o cpu.png --repeat 3", SHOWCASE);
    const runner shaders = frame_command(
        "re2dbake render %s --size 1920x1080 -o gpu.png --repeat 3 --backend gpu", SHOWCASE);
    once(ours);
    insist(strstr(once(shaders), "llvmpipe"), "the device is not llvmpipe");
    once(command("re2dbake compare cpu.png gpu.png --tolerance 2 --max-pixels %d",
                 1920 * 1080 / 200));
    report_faster("1080p frame, textured showcase", "our own shaders on llvmpipe",
                  race(ours, shaders, 3), 0);
}

/* A row is "| name | native small | native large | baked small | baked large |". */
static double engine_ms(const void *row)
{
    double times[4];
    const char *rest = strchr((const char *)row + 1, '|');
    for (int32_t i = 0; i < 4; i++, rest = strchr(rest + 1, '|'))
        times[i] = strtod(rest + 1, NULL);
    return RE2D_MIN(times[1], times[3]);
}

void bench_engine(void)
{
    enum {
        SCENES = 17
    };

    const char *notes = load_text("corpus/reference/render/README.md");
    medians logs = {0, 0};
    for (int32_t i = 1; i <= SCENES; i++) {
        const char *row = strstr(notes, re2d_format(&pool, "| %02d-", i));
        insist(row, "the engine's timings lack scene %d", i);
        const char *name = re2d_text_n(&pool, row + 2, strcspn(row + 2, " "));
        const drawing d = drawing_of(
            re2d_format(&pool, "corpus/reference/render/pictures/%s.json", name), 1024, 576);
        const medians m = race((runner){draw, &d}, (runner){engine_ms, row}, 15);
        logs = (medians){logs.ours + log(m.ours), logs.peer + log(m.peer)};
    }
    report_faster("17 reference scenes, geometric mean", "the engine's published times",
                  (medians){exp(logs.ours / SCENES), exp(logs.peer / SCENES)}, 20);
}

typedef struct {
    const re2d_image *image;
    const uint8_t *rgb;
    re2d_buffer *file;
} encoding;

static double encode_ours(const void *context)
{
    const encoding *e = context;
    re2d_pool scratch = {0};
    const double start = now_ms();
    const re2d_bytes bytes = re2d_png_encode(&scratch, e->image);
    const double ms = now_ms() - start;
    e->file->size = 0;
    re2d_put(e->file, bytes.at, bytes.size);
    re2d_pool_free(&scratch);
    return ms;
}

static void put_bytes(png_structp png, png_bytep bytes, size_t size)
{
    re2d_put(png_get_io_ptr(png), bytes, size);
}

/* With our settings: the Up filter alone, and the fastest level. */
static double encode_libpng(const void *context)
{
    const encoding *e = context;
    const size_t stride = (size_t)3 * (size_t)e->image->width;
    e->file->size = 0;
    const double start = now_ms();
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, e->file, put_bytes, NULL);
    png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_UP);
    png_set_compression_level(png, 1);
    png_set_IHDR(png, info, (png_uint_32)e->image->width, (png_uint_32)e->image->height, 8,
                 PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_BASE,
                 PNG_FILTER_TYPE_BASE);
    png_write_info(png, info);
    for (size_t y = 0; y < (size_t)e->image->height; y++)
        png_write_row(png, e->rgb + y * stride);
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    return now_ms() - start;
}

static void race_png(const char *path, const char *name)
{
    const drawing d = drawing_of(path, 1920, 1080);
    const size_t size = (size_t)3 * 1920 * 1080;
    draw(&d);
    uint8_t *rgb = RE2D_NEW(&pool, uint8_t, size);
    for (size_t i = 0; i < size; i++)
        rgb[i] = re2d_channel(d.image.pixels[i / 3], (int32_t)(i % 3));
    re2d_buffer files[] = {{.pool = &pool}, {.pool = &pool}};
    re2d_buffer_grow(&files[1], 2 * size);
    const runner sides[] = {{encode_ours, &(encoding){&d.image, rgb, &files[0]}},
                            {encode_libpng, &(encoding){&d.image, rgb, &files[1]}}};
    for (int32_t i = 0; i < 2; i++) {
        re2d_png png;
        sides[i].run(sides[i].context);
        insist(re2d_png_decode(&pool, re2d_buffer_bytes(&files[i]), &png, &diags) &&
                   memcmp(png.bytes, rgb, size) == 0,
               "a PNG does not hold the picture");
    }
    report_faster(re2d_format(&pool, "1080p PNG, %s", name), "libpng, Up filter, level 1",
                  race(sides[0], sides[1], 7), 1.5);
    report_at_most("its size", "libpng's",
                   (medians){(double)files[0].size / 1e3, (double)files[1].size / 1e3}, "kB", 1.5);
}

void bench_png(void)
{
    race_png("grid.json", "grid");
    race_png("club.json", "Dust2");
    race_png(SHOWCASE, "textured showcase");
}
