/* What lies under the pixels of a golden image that changed. */
#include "base/sort.h"
#include "cli/land_shot.h"
#include "cli/project/golden.h"
#include "cli/project/make.h"
#include "cli/shot.h"
#include "lib/path.h"

enum {
    MOST_NAMED = 6
};

typedef struct {
    re2d_pool *pool;
    cli_item_run job;
    const cli_item *item;
    const re2d_image *expected;
    const re2d_image *actual;
    re2d_texts names;
} namer;

static bool differs(const namer *b, int32_t x, int32_t y)
{
    return re2d_pixel_differs(b->expected, b->actual, &b->item->allowed, x, y);
}

/* A made surface is not in the map, so say where the room, door or solid is that it came from. */
static const char *source_of(re2d_pool *pool, re2d_scene_file *file, int32_t surface)
{
    const void *origin = re2d_surface_label(file->scene.world, surface)->origin;
    re2d_json *source =
        file->world.map.has_rooms ? re2d_json_holder(&file->world.json, origin) : NULL;
    return source ? re2d_format(pool, " at %s:%d", re2d_path_name(source->path),
                                re2d_json_line(source, origin))
                  : "";
}

static const char *name_of(re2d_pool *pool, const re2d_world *world, int32_t owner)
{
    const int32_t surfaces = re2d_surface_count(world);
    if (owner >= surfaces)
        return re2d_format(pool, "sprite %d", owner - surfaces);
    return owner < 0 ? "the background" : re2d_describe_surface(pool, world, owner);
}

/* The pieces of a wall or of a room's floor share a name, so the first takes all their pixels. */
static void sum_by_name(re2d_pool *pool, const re2d_world *world, re2d_ranking *owners)
{
    re2d_table firsts = {0};
    for (int32_t i = 0; i < owners->count; i++) {
        const re2d_ranked own = owners->at[i];
        if (own.key == 0)
            continue;
        const int32_t first =
            re2d_table_put_text(pool, &firsts, name_of(pool, world, own.index), i);
        owners->at[i].key = 0;
        owners->at[first].key += own.key;
    }
}

static void name_surfaces(namer *b, re2d_scene_file *file, const re2d_shot *shot)
{
    re2d_scene *scene = &file->scene;
    re2d_pool *scratch = &b->job.run.pool;
    const int32_t scale = b->actual->width / shot->width;
    const int32_t surfaces = re2d_surface_count(scene->world);
    re2d_sample *samples =
        RE2D_NEW(scratch, re2d_sample, (size_t)shot->width * (size_t)shot->height);
    re2d_prepare_view(scene, shot->view);
    re2d_frame *frame = re2d_frame_new(scene, shot);
    re2d_frame_draw(frame, (re2d_area){0, 0, shot->width, shot->height},
                    re2d_image_new(scratch, shot->width, shot->height).pixels, samples);
    re2d_frame_free(frame);
    re2d_ranking owners = {0};
    RE2D_FILL(scratch, owners, 1 + surfaces + scene->sprites.count);
    for (int32_t i = 0; i < owners.count; i++)
        owners.at[i].index = i - 1;
    for (int32_t y = 0; y < b->actual->height; y++)
        for (int32_t x = 0; x < b->actual->width; x++)
            owners
                .at[1 + samples[(size_t)(y / scale) * (size_t)shot->width + (size_t)(x / scale)]
                            .surface]
                .key -= differs(b, x, y);
    sum_by_name(scratch, scene->world, &owners);
    re2d_sort_ranking(&owners);
    for (int32_t i = 0; i < RE2D_MIN(owners.count, MOST_NAMED) && owners.at[i].key < 0; i++) {
        const int32_t owner = owners.at[i].index;
        RE2D_PUSH(b->pool, b->names,
                  re2d_format(b->pool, "%s%s (%.0f px)", name_of(scratch, scene->world, owner),
                              owner >= 0 && owner < surfaces ? source_of(scratch, file, owner) : "",
                              -owners.at[i].key));
    }
}

static void name_in_world(namer *b, re2d_asset *input)
{
    re2d_scene_file *scene = NULL;
    const char *camera_reason = NULL;
    re2d_shot shot;
    if (cli_load_scene(&b->job.run, input, &scene) &&
        cli_choose_shot(&b->job.run, scene, &shot, &camera_reason)) {
        const int32_t scale = cli_int(&b->job.run, CLI_OPT_SCALE, 1);
        /* Plans and contact sheets are not one frame. */
        if (shot.view < RE2D_VIEW_OVERDRAW && shot.width * scale == b->actual->width &&
            shot.height * scale == b->actual->height)
            name_surfaces(b, scene, &shot);
    }
    re2d_scene_file_free(scene);
}

static void name_in_land(namer *b, re2d_asset *input)
{
    cli_land_shot shot;
    if (cli_load_land_shot(&b->job.run, input, &shot) &&
        !cli_chose(&b->job.run, CLI_OPT_VIEW, "all")) {
        const re2d_land_frame frame = re2d_frame_land(shot.land, &shot.shot);
        const int32_t scale = RE2D_MAX(b->actual->width / frame.width, 1);
        re2d_area vertices = {0};
        for (int32_t y = 0; y < b->actual->height; y += scale) {
            for (int32_t x = 0; x < b->actual->width; x += scale) {
                if (!differs(b, x, y))
                    continue;
                const re2dl_point p = re2d_land_under_pixel(&frame, x / scale, y / scale);
                re2d_area_add(&vertices,
                              re2d_floor_in(p.x + 0.5, 0, shot.land->lattice.columns - 1),
                              re2d_floor_in(p.y + 0.5, 0, shot.land->lattice.height));
            }
        }
        RE2D_PUSH(b->pool, b->names,
                  re2d_format(b->pool, "the vertices x %d..%d, y %d..%d", vertices.x0,
                              vertices.x1 - 1, vertices.y0, vertices.y1 - 1));
    }
    cli_land_shot_free(&shot);
}

re2d_texts cli_name_changes(re2d_pool *pool, const cli_project *project, const cli_item *item,
                            const re2d_image *expected, const re2d_image *actual)
{
    namer b = {.pool = pool, .item = item, .expected = expected, .actual = actual};
    re2d_asset input;
    cli_start_item(&b.job, project, item);
    if (cli_open_operand(&b.job.run, &input)) {
        if (re2d_asset_is_landscape(&input))
            name_in_land(&b, &input);
        else
            name_in_world(&b, &input);
    }
    re2d_asset_close(&input);
    cli_end(&b.job.run);
    return b.names;
}
