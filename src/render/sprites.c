/* Sprites: screen-aligned rectangles. They are few and small, so they take no vector kernel. */
#include "light/equations.h"
#include "render/patch.h"
#include "world/query.h"

/* In plan, under the current runtime. */
#define FARTHEST_SPRITE 6000.0

static void place_sprite(re2d_frame *frame, const re2d_sprite *sprite)
{
    const re2d_world *world = frame->scene->world;
    const re2d_lens *lens = &frame->lens;
    const float lift = sprite->depth.pixels ? 0 : sprite->size[1] / 2;
    const int32_t home = re2d_sprite_span(world, sprite);
    const re2d_vec anchor = re2d_project(lens, re2d_vec_of(sprite->at));
    if (home < 0 || !frame->visibility.span_is_visible[home] || anchor.h < lens->near_plane ||
        anchor.h > RE2D_FAR_PLANE)
        return;
    const double k = lens->orthographic ? lens->scale : lens->scale / anchor.h;
    const double middle = anchor.y - k * lift;
    const re2d_window b = {anchor.x - k * sprite->size[0] / 2, middle - k * sprite->size[1] / 2,
                           anchor.x + k * sprite->size[0] / 2, middle + k * sprite->size[1] / 2};
    re2d_screen_sprite placed = {sprite,
                                 {re2d_ceil_in(b.left - 0.5, 0, lens->width),
                                  re2d_ceil_in(b.top - 0.5, 0, lens->height),
                                  re2d_ceil_in(b.right - 0.5, 0, lens->width),
                                  re2d_ceil_in(b.bottom - 0.5, 0, lens->height)},
                                 b,
                                 anchor.h,
                                 .span = re2d_span_at(world, sprite->at)};
    placed.normal =
        re2d_unit((re2d_vec){lens->eye.x - sprite->at[0], lens->eye.y - sprite->at[1], 0});
    if (placed.span >= 0)
        re2d_lamplight(world, placed.span, sprite->at, placed.normal, placed.lamplight);
    if (!re2d_area_is_empty(placed.area))
        RE2D_PUSH(&frame->pool, frame->sprites, placed);
}

void re2d_place_sprites(re2d_frame *frame)
{
    const bool current = frame->scene->world->runtime == RE2D_RUNTIME_CURRENT;
    const re2d_vec eye = frame->lens.eye;
    RE2D_EACH (sprite, frame->scene->sprites) {
        const re2d_vec away = {sprite->at[0] - eye.x, sprite->at[1] - eye.y, 0};
        if (current && re2d_length(away) > FARTHEST_SPRITE)
            continue;
        if (current)
            re2d_place_contact_shadow(frame, sprite);
        place_sprite(frame, sprite);
    }
}

static uint32_t texel(const re2d_image *image, const re2d_screen_sprite *placed, int32_t column,
                      int32_t row)
{
    const re2d_window *b = &placed->bounds;
    return *re2d_pixel(image,
                       re2d_floor_in((column + 0.5 - b->left) / (b->right - b->left) * image->width,
                                     0, image->width - 1),
                       re2d_floor_in((row + 0.5 - b->top) / (b->bottom - b->top) * image->height, 0,
                                     image->height - 1));
}

static uint32_t shade_sprite(const re2d_frame *frame, const re2d_screen_sprite *placed,
                             uint32_t albedo, double depth)
{
    const re2d_lighting *lighting = &frame->scene->world->lighting;
    const re2d_vec n = placed->normal;
    if (frame->shot.view == RE2D_VIEW_NORMAL)
        return RE2D_RGB(re2d_byte(127.5 * (n.x + 1)), re2d_byte(127.5 * (n.y + 1)), 128);
    if (frame->shot.view == RE2D_VIEW_EMISSIVE || frame->shot.view == RE2D_VIEW_SHADOW_MASK)
        return RE2D_BLACK;
    if (!lighting->enabled || placed->span < 0)
        return albedo | RE2D_BLACK;
    return re2d_lit_color(lighting, &frame->scene->world->spans.at[placed->span].ambient, albedo, n,
                          depth, placed->lamplight);
}

static void draw_sprite_pixel(re2d_tile *tile, int32_t index, int32_t column, int32_t row)
{
    const re2d_frame *frame = tile->frame;
    const re2d_screen_sprite *placed = &frame->sprites.at[index];
    const re2d_sprite *sprite = placed->sprite;
    const int32_t pixel = (row - tile->y) * RE2D_TILE + column - tile->x;
    const uint32_t albedo = texel(&sprite->image, placed, column, row);
    const double bulge = sprite->depth.pixels
                             ? re2d_channel(texel(&sprite->depth, placed, column, row), 0) / 255.0
                             : 0;
    const double depth = placed->depth - bulge * sprite->size[1];
    if (re2d_channel(albedo, 3) < RE2D_SOLID_ALPHA || depth < frame->lens.near_plane)
        return;
    if (frame->shot.view == RE2D_VIEW_OVERDRAW) {
        tile->color[pixel]++;
        return;
    }
    const float key = (float)(frame->lens.orthographic ? -depth : 1 / depth);
    if (key < tile->key[pixel])
        return;
    tile->key[pixel] = key;
    tile->owner[pixel] = RE2D_FIRST_SPRITE - index;
    tile->span[pixel] = placed->span;
    tile->color[pixel] = shade_sprite(frame, placed, albedo, depth);
}

void re2d_draw_sprites(re2d_tile *tile)
{
    if (tile->frame->shot.view == RE2D_VIEW_FINAL || tile->frame->shot.view == RE2D_VIEW_PORTALS)
        re2d_draw_contact_shadows(tile);
    for (int32_t i = 0; i < tile->frame->sprites.count; i++) {
        const re2d_area area = re2d_area_within(
            tile->frame->sprites.at[i].area,
            (re2d_area){tile->x, tile->y, tile->x + RE2D_TILE, tile->y + RE2D_TILE});
        for (int32_t row = area.y0; row < area.y1; row++)
            for (int32_t column = area.x0; column < area.x1; column++)
                draw_sprite_pixel(tile, i, column, row);
    }
}
