/* A landscape: the client's files go to the shaders as they are. The records here are those of
 * shaders/land_tables.glsl. */
#include "formats/landscape/arrays.h"
#include "landscape/light.h"
#include "lib/gpu/device.h"

enum {
    BIND_CONST = RE2D_BIND_TEXELS + 1,
    BIND_STATE,
    BIND_LIGHT,
    BIND_HORIZON,
    BIND_ART,
    BIND_SUMS
};

enum {
    LOOKS = 16,
    SPRITES = 256 * LOOKS,
    GROUNDS = RE2DL_TYPES * 8 * 2
};

typedef struct {
    _Alignas(8) re2d_gpu_image image;
    float repeats[2];
} ground;

typedef struct {
    _Alignas(8) int32_t size[2];
    int32_t first;
    float texels;
    float foot;
} sprite;

typedef struct {
    ground water;
    ground grounds[GROUNDS];
    sprite sprites[SPRITES];
} art_table;

typedef struct {
    _Alignas(16) re2d_gpu_screen screen;
    float corner[2];
    float zoom;
    float lift;
    int32_t world_size[2];
    int32_t chunk;
    float step_height;
    float to_sun[3];
    int32_t moving_sun;
    float sun_azimuth;
    float sun_elevation;
    float sun_softness;
} view;

RE2D_GPU_LAYOUT(ground, 24, repeats, 16);
RE2D_GPU_LAYOUT(sprite, 24, foot, 16);
RE2D_GPU_LAYOUT(view, 80, sun_softness, 72);

static void upload_file(re2d_gpu *gpu, int32_t binding, const re2d_land *land, re2d_land_file file)
{
    re2d_pool pool = {0};
    re2d_buffer padded = {.pool = &pool};
    const re2d_bytes bytes = re2d_encode_land_file(&pool, land, file);
    re2d_put(&padded, bytes.at, bytes.size);
    re2d_put_u32(&padded, 0);
    re2d_gpu_upload(gpu, binding, padded.at, padded.size / 4 * 4);
    re2d_pool_free(&pool);
}

static ground ground_of(re2d_gpu_texels *texels, const re2d_ground_texture *texture)
{
    const re2d_image *image = &texture->image;
    if (!image->pixels)
        return (ground){0};
    return (ground){
        re2d_gpu_add_image(texels, image),
        {texture->texels[0] / (float)image->width, texture->texels[1] / (float)image->height}};
}

static void add_grounds(re2d_gpu *gpu, re2d_pool *pool, const re2d_land_art *art, art_table *table)
{
    re2d_gpu_texels texels = {.bytes.pool = pool};
    table->water = ground_of(&texels, &art->water);
    for (int32_t i = 0; i < GROUNDS; i++)
        table->grounds[i] = ground_of(&texels, &art->ground[i / 16][i / 2 % 8][i % 2]);
    re2d_gpu_upload(gpu, RE2D_BIND_TEXELS, texels.bytes.at, texels.bytes.size);
}

static void add_sprites(re2d_gpu *gpu, re2d_pool *pool, const re2d_land_art *art, sprite *sprites)
{
    re2d_ints sums = {0};
    re2d_table known = {0};
    for (int32_t i = 0; i < SPRITES; i++) {
        if (!art->decorators[i / LOOKS])
            continue;
        const re2d_decorator_art *look = &art->decorators[i / LOOKS][i % LOOKS];
        const int32_t end = sums.count / 4;
        const int32_t first = re2d_table_put(pool, &known, &look->sums, sizeof look->sums, end);
        for (int32_t k = 0; first == end && k < 4 * (look->width + 1) * (look->height + 1); k++)
            RE2D_PUSH(pool, sums, (int32_t)look->sums[k / 4][k % 4]);
        sprites[i] = (sprite){{look->width, look->height}, first, look->texels, look->foot};
    }
    re2d_gpu_upload(gpu, BIND_SUMS, sums.at, (size_t)sums.count * sizeof *sums.at);
}

/* Whether anything within `reach` game pixels of a vertex, at any height, can be in the picture. */
static bool may_show(const re2d_land_frame *frame, double x, double y, re2dl_point reach)
{
    const re2dl_point at = re2dl_to_screen(x, y, 0);
    return at.x + reach.x >= frame->corner.x &&
           at.x - reach.x <= frame->corner.x + frame->width / frame->zoom &&
           at.y + reach.y >= frame->corner.y &&
           at.y - reach.y - frame->tallest <= frame->corner.y + frame->height / frame->zoom;
}

static void add_place(re2d_pool *pool, re2d_ints *places, int32_t x, int32_t y)
{
    RE2D_PUSH(pool, *places, x);
    RE2D_PUSH(pool, *places, y);
}

static re2d_ints find_chunks(re2d_pool *pool, const re2d_land_frame *frame)
{
    const re2dl_lattice *lattice = &frame->land->lattice;
    const int32_t side = lattice->chunk;
    const re2dl_point reach = {RE2DL_EDGE * side, RE2DL_SCREEN_ROW * side};
    re2d_ints places = {0};
    for (int32_t y = 0; y < lattice->height; y += side) {
        const int32_t start = y / (2 * side) * side;
        for (int32_t x = start; x < start + lattice->width; x += side)
            if (may_show(frame, x + side / 2.0, y + side / 2.0, reach))
                add_place(pool, &places, x, y);
    }
    return places;
}

static re2d_ints find_decorators(re2d_pool *pool, const re2d_land_frame *frame)
{
    const re2dl_lattice *lattice = &frame->land->lattice;
    const re2dl_point reach = re2d_largest_sprite(frame->art);
    re2d_ints places = {0};
    for (int32_t y = 0; y < lattice->rows; y++)
        for (int32_t x = re2d_live_start(y); x < re2d_live_end(lattice, y); x++)
            if (frame->land->decorator[re2dl_index(lattice, x, y)] && may_show(frame, x, y, reach))
                add_place(pool, &places, x, y);
    return places;
}

static void draw_at(re2d_gpu *gpu, re2d_pass pass, int32_t vertices, re2d_ints places)
{
    re2d_gpu_upload(gpu, RE2D_BIND_ITEMS, places.at, (size_t)places.count * sizeof *places.at);
    re2d_gpu_run(gpu, pass, vertices, places.count / 2);
}

static void draw(re2d_gpu *gpu, re2d_gpu_screen screen)
{
    const re2d_land_frame *frame = gpu->frame;
    const re2dl_lattice *lattice = &frame->land->lattice;
    const re2d_sun *sun = &frame->land->settings.sun;
    const re2d_vec toward = re2d_sun_direction(sun);
    const view v = {screen,
                    {(float)frame->corner.x, (float)frame->corner.y},
                    (float)frame->zoom,
                    (float)frame->lift,
                    {lattice->width, lattice->height},
                    lattice->chunk,
                    (float)frame->land->settings.step_height,
                    RE2D_GPU_VEC(toward),
                    gpu->moving_sun,
                    (float)sun->azimuth_deg,
                    (float)sun->elevation_deg,
                    (float)RE2D_MAX(sun->size_deg, RE2D_LEAST_SOFTNESS)};
    re2d_pool pool = {0};
    re2d_gpu_set_frame(gpu, &v, sizeof v);
    re2d_gpu_run(gpu, RE2D_PASS_SEA, 4, 1);
    draw_at(gpu, RE2D_PASS_CHUNKS, 6 * lattice->chunk * lattice->chunk, find_chunks(&pool, frame));
    draw_at(gpu, RE2D_PASS_DECORATORS, 4, find_decorators(&pool, frame));
    re2d_pool_free(&pool);
}

re2d_picture re2d_gpu_land_picture(re2d_gpu *gpu, re2d_land_frame *frame, bool moving_sun)
{
    upload_file(gpu, BIND_CONST, frame->land, RE2D_FILE_CONST);
    upload_file(gpu, BIND_STATE, frame->land, RE2D_FILE_STATE);
    upload_file(gpu, BIND_LIGHT, frame->land, RE2D_FILE_LIGHT);
    if (moving_sun)
        upload_file(gpu, BIND_HORIZON, frame->land, RE2D_FILE_HORIZON);
    else
        re2d_gpu_upload(gpu, BIND_HORIZON, NULL, 0);
    re2d_pool pool = {0};
    art_table *table = RE2D_NEW(&pool, art_table, 1);
    add_grounds(gpu, &pool, frame->art, table);
    add_sprites(gpu, &pool, frame->art, table->sprites);
    re2d_gpu_upload(gpu, BIND_ART, table, sizeof *table);
    re2d_gpu_upload(gpu, RE2D_BIND_ITEMS, NULL, 0);
    re2d_pool_free(&pool);
    gpu->scene_revision = 0;
    gpu->frame = frame;
    gpu->moving_sun = moving_sun;
    return re2d_gpu_picture(gpu, frame->width, frame->height, draw);
}
