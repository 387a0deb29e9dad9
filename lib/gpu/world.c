/* One frame of a world: the visible surfaces with their windows, in four passes. */
#include "lib/gpu/world_tables.h"
#include "render/patch.h"

/* Returns how many. A door with a gap has two patches, which make one draw. */
static int32_t upload_draws(re2d_gpu *gpu, re2d_pool *pool, bool blended)
{
    const re2d_frame *frame = gpu->frame;
    RE2D_LIST(re2d_gpu_draw) draws = {0};
    re2d_area window = {0};
    RE2D_EACH (patch, frame->patches) {
        if (re2d_is_blended(patch->material) != blended)
            continue;
        if (draws.count && draws.at[draws.count - 1].surface == patch->surface)
            draws.count--;
        else
            window = patch->area;
        window = re2d_area_around(window, patch->area);
        RE2D_PUSH(pool, draws,
                  (re2d_gpu_draw){
                      {(float)window.x0, (float)window.y0, (float)window.x1, (float)window.y1},
                      patch->surface});
    }
    re2d_gpu_upload(gpu, RE2D_BIND_ITEMS, draws.at, (size_t)draws.count * sizeof *draws.at);
    return draws.count;
}

static int32_t upload_sprites(re2d_gpu *gpu, re2d_pool *pool)
{
    const re2d_frame *frame = gpu->frame;
    RE2D_LIST(re2d_gpu_sprite) sprites = {0};
    RE2D_EACH (placed, frame->sprites) {
        const re2d_gpu_image *images =
            gpu->sprite_images[placed->sprite - frame->scene->sprites.at];
        const re2d_window *b = &placed->bounds;
        const float *light = placed->lamplight;
        RE2D_PUSH(
            pool, sprites,
            (re2d_gpu_sprite){{(float)b->left, (float)b->top, (float)b->right, (float)b->bottom},
                              images[0],
                              images[1],
                              {light[0], light[1], light[2]},
                              (float)placed->depth,
                              RE2D_GPU_VEC(placed->normal),
                              placed->sprite->size[1],
                              placed->span});
    }
    re2d_gpu_upload(gpu, RE2D_BIND_ITEMS, sprites.at, (size_t)sprites.count * sizeof *sprites.at);
    return sprites.count;
}

static void upload_contacts(re2d_gpu *gpu, re2d_pool *pool)
{
    const re2d_frame *frame = gpu->frame;
    RE2D_LIST(re2d_gpu_contact) contacts = {0};
    RE2D_EACH (c, frame->contact_shadows)
        RE2D_PUSH(
            pool, contacts,
            (re2d_gpu_contact){{c->centre[0], c->centre[1]}, {c->radii[0], c->radii[1]}, c->alpha});
    re2d_gpu_upload(gpu, RE2D_BIND_ITEMS, contacts.at,
                    (size_t)contacts.count * sizeof *contacts.at);
}

static void draw(re2d_gpu *gpu, re2d_gpu_screen screen)
{
    const re2d_frame *frame = gpu->frame;
    const re2d_lens *lens = &frame->lens;
    const re2d_gpu_view view = {screen,
                                RE2D_GPU_VEC(lens->eye),
                                (float)lens->near_plane,
                                RE2D_GPU_VEC(lens->forward),
                                (float)lens->scale,
                                RE2D_GPU_VEC(lens->right),
                                lens->orthographic,
                                RE2D_GPU_VEC(lens->up),
                                frame->contact_shadows.count};
    re2d_pool pool = {0};
    re2d_gpu_set_frame(gpu, &view, sizeof view);
    re2d_gpu_run(gpu, RE2D_PASS_OWNERS, 4, upload_draws(gpu, &pool, false));
    upload_contacts(gpu, &pool);
    re2d_gpu_shade(gpu, RE2D_PASS_SOLIDS);
    re2d_gpu_run(gpu, RE2D_PASS_SPRITES, 4, upload_sprites(gpu, &pool));
    re2d_gpu_run(gpu, RE2D_PASS_BLENDED, 4, upload_draws(gpu, &pool, true));
    re2d_pool_free(&pool);
}

re2d_picture re2d_gpu_world_picture(re2d_gpu *gpu, re2d_frame *frame)
{
    if (gpu->scene_revision != frame->scene->revision)
        re2d_gpu_bind_scene(gpu, frame->scene);
    gpu->frame = frame;
    return re2d_gpu_picture(gpu, frame->shot.width, frame->shot.height, draw);
}
