/* The debug views that need only what a tile has stored, and the portal frames. */
#include "render/patch.h"

#define NOTHING RE2D_HEX(0x101010)

re2d_sample re2d_tile_sample(const re2d_tile *tile, int32_t pixel)
{
    const re2d_frame *frame = tile->frame;
    const int32_t owner = tile->owner[pixel];
    if (owner == RE2D_NO_OWNER)
        return (re2d_sample){-1, -1, INFINITY};
    const int32_t surface =
        owner >= 0 ? frame->patches.at[owner].surface
                   : re2d_surface_count(frame->scene->world) +
                         (int32_t)(frame->sprites.at[RE2D_FIRST_SPRITE - owner].sprite -
                                   frame->scene->sprites.at);
    return (re2d_sample){surface, tile->span[pixel],
                         frame->lens.orthographic ? -tile->key[pixel] : 1 / tile->key[pixel]};
}

static uint32_t tag(int32_t number)
{
    const uint32_t z = (uint32_t)(number + 1) * 2654435761U;
    return number < 0 ? NOTHING : RE2D_RGB(64, 64, 64) + (z & 0x7F7F7FU);
}

static uint32_t grey(int32_t level)
{
    return RE2D_RGB(level, level, level);
}

static uint32_t lamp_count_color(const re2d_span *span)
{
    int32_t slots[RE2D_SPAN_LAMPS];
    const int32_t count = span ? re2d_selected_lamps(span, slots) : 0;
    return RE2D_RGB(15 * count, 8 * count, 0);
}

static uint32_t view_color(const re2d_frame *frame, re2d_sample sample, uint32_t shaded)
{
    const re2d_span *span = sample.span >= 0 ? &frame->scene->world->spans.at[sample.span] : NULL;
    switch (frame->shot.view) {
    case RE2D_VIEW_CELL_ID:
        return tag(span ? span->cell : -1);
    case RE2D_VIEW_SPAN_ID:
        return tag(sample.span);
    case RE2D_VIEW_BSP:
        return tag(span ? frame->cell_nodes[span->cell] : -1);
    case RE2D_VIEW_OWNER:
        return tag(sample.surface);
    case RE2D_VIEW_DEPTH:
        return grey(re2d_floor_in(255 / (1 + 0.01 * sample.depth), 0, 255));
    case RE2D_VIEW_LIGHT_LEVEL:
        return grey(span ? re2d_byte(255 * span->ambient.level) : 0);
    case RE2D_VIEW_LIGHT_COUNT:
        return lamp_count_color(span);
    case RE2D_VIEW_OVERDRAW:
        return RE2D_RGB(RE2D_MIN(255, 32 * shaded), RE2D_MIN(255, 8 * shaded), 0);
    default:
        return sample.surface < 0 ? NOTHING : shaded;
    }
}

void re2d_apply_view(re2d_tile *tile)
{
    if (tile->frame->shot.view == RE2D_VIEW_FINAL || tile->frame->shot.view == RE2D_VIEW_PORTALS)
        return;
    for (int32_t i = 0; i < RE2D_TILE_PIXELS; i++)
        tile->color[i] = view_color(tile->frame, re2d_tile_sample(tile, i), tile->color[i]);
}

static void draw_border(re2d_area border, uint32_t color, re2d_area area, uint32_t *pixels)
{
    const re2d_image target = {area.x1 - area.x0, area.y1 - area.y0, pixels};
    const re2d_area sides[] = {{border.x0, border.y0, border.x1, border.y0 + 1},
                               {border.x0, border.y1 - 1, border.x1, border.y1},
                               {border.x0, border.y0, border.x0 + 1, border.y1},
                               {border.x1 - 1, border.y0, border.x1, border.y1}};
    for (int32_t i = 0; i < 4; i++) {
        const re2d_area part = re2d_area_within(sides[i], area);
        for (int32_t y = part.y0; y < part.y1; y++)
            for (int32_t x = part.x0; x < part.x1; x++)
                *re2d_pixel(&target, x - area.x0, y - area.y0) = color;
    }
}

static bool cell_is_visible(const re2d_frame *frame, int32_t index)
{
    const re2d_cell *cell = &frame->scene->world->cells.at[index];
    for (int32_t i = 0; i < cell->span_count; i++)
        if (frame->visibility.span_is_visible[cell->first_span + i])
            return true;
    return false;
}

void re2d_draw_portal_frames(const re2d_frame *frame, re2d_area area, uint32_t *pixels)
{
    const re2d_world *world = frame->scene->world;
    const int32_t right = frame->shot.width - 1;
    const int32_t bottom = frame->shot.height - 1;
    RE2D_EACH (opening, world->openings) {
        const re2d_portal *portal = &world->portals.at[opening->portal];
        if (!cell_is_visible(frame, portal->cell[0]) && !cell_is_visible(frame, portal->cell[1]))
            continue;
        re2d_vec corners[4];
        re2d_window w;
        re2d_upright_corners(portal->from, portal->to, opening->bottom, opening->top, corners);
        if (!re2d_outline(&frame->lens, corners, &w) || w.right < 0 || w.bottom < 0 ||
            w.left >= right + 1 || w.top >= bottom + 1)
            continue;
        const re2d_area border = {re2d_floor_in(w.left, 0, right), re2d_floor_in(w.top, 0, bottom),
                                  re2d_floor_in(w.right, 0, right) + 1,
                                  re2d_floor_in(w.bottom, 0, bottom) + 1};
        draw_border(border, portal->closed ? RE2D_RGB(255, 32, 32) : RE2D_RGB(32, 255, 32), area,
                    pixels);
    }
}
