/* Draws a storey from above: cells, walls, portals, lamps and their ids. */
#include "render/plan.h"

#include "render/canvas.h"
#include "render/storeys.h"
#include "world/geometry.h"
#include "world/query.h"

#include <string.h>

#define PAPER RE2D_HEX(0x12161C)
#define INK RE2D_HEX(0xF2F4F6)
#define FAINT RE2D_HEX(0x4A5461)
#define OPEN RE2D_HEX(0x3FD67A)
#define SHUT RE2D_HEX(0xFF9F2E)
#define ALERT RE2D_HEX(0xFF3050)
#define GOOD_FLOOR RE2D_HEX(0x2F6F6A)
#define BAD_FLOOR RE2D_HEX(0x8A5A1E)
#define GUIDE RE2D_HEX(0x5CC8FF)

/* Labels claim squares of this many pixels, so that none is written over another. */
enum {
    CLAIM = 4,
    MARGIN = 28
};

typedef struct {
    const char *text;
    re2d_area area;
    int32_t scale;
    uint32_t color;
} label;

typedef struct {
    re2d_plan plan;
    re2d_pool *pool;
    float scale;
    float origin[2];
    int32_t unit;   /* the size of lines and letters */
    int32_t *shown; /* by cell: its span on this storey, or -1 */
    bool *wall_is_shown;
    bool *claimed;
    RE2D_LIST(label) labels;
} drawing;

/* A wall is drawn solid where it stands in the way at waist height, so lintels leave doors open. */
static void choose_storey(drawing *d)
{
    const re2d_world *world = d->plan.world;
    d->shown = re2d_storey_spans(d->pool, world, d->plan.storey);
    d->wall_is_shown = RE2D_NEW(d->pool, bool, world->walls.count);
    for (int32_t cell = 0; cell < world->cells.count; cell++) {
        const int32_t span = d->shown[cell];
        if (span < 0)
            continue;
        const re2d_box box = re2d_span_box(world, span);
        const float waist = box.low[2] + RE2D_MIN(24, (box.high[2] - box.low[2]) / 2);
        for (int32_t i = world->span_walls.starts.at[span];
             i < world->span_walls.starts.at[span + 1]; i++) {
            const int32_t wall = world->span_walls.entries.at[i];
            const re2d_box own = re2d_wall_box(&world->walls.at[wall]);
            const float shared =
                RE2D_MIN(own.high[0], box.high[0]) - RE2D_MAX(own.low[0], box.low[0]) +
                RE2D_MIN(own.high[1], box.high[1]) - RE2D_MAX(own.low[1], box.low[1]);
            d->wall_is_shown[wall] |= shared > 0 && own.low[2] <= waist && own.high[2] > waist;
        }
    }
}

static void to_page(const drawing *d, const float point[2], float page[2])
{
    for (int32_t axis = 0; axis < 2; axis++)
        page[axis] = d->origin[axis] + point[axis] * d->scale;
}

static re2d_area cell_area(const drawing *d, const re2d_cell *cell)
{
    const re2d_box box = re2d_cell_box(cell);
    float low[2];
    float high[2];
    to_page(d, box.low, low);
    to_page(d, box.high, high);
    return (re2d_area){
        re2d_floor_in(low[0], 0, d->plan.width), re2d_floor_in(low[1], 0, d->plan.height),
        re2d_floor_in(high[0], 0, d->plan.width), re2d_floor_in(high[1], 0, d->plan.height)};
}

static bool claim(drawing *d, re2d_area area)
{
    if (area.x0 < 0 || area.y0 < 0 || area.x1 > d->plan.width || area.y1 > d->plan.height)
        return false;
    const size_t stride = (size_t)d->plan.width / CLAIM + 1;
    for (int32_t pass = 0; pass < 2; pass++) {
        for (int32_t y = area.y0 / CLAIM; y <= area.y1 / CLAIM; y++) {
            bool *row = d->claimed + (size_t)y * stride + area.x0 / CLAIM;
            const size_t length = (size_t)(area.x1 / CLAIM - area.x0 / CLAIM) + 1;
            if (pass == 1)
                memset(row, true, length);
            else if (memchr(row, true, length))
                return false;
        }
    }
    return true;
}

/* Centred on `x`, but moved in from the page's sides, which outer walls are close to. */
static int32_t label_start(const drawing *d, float x, int32_t width)
{
    const int32_t centre = re2d_floor_in(x, -1, d->plan.width);
    if (centre < 0 || centre == d->plan.width)
        return centre;
    return RE2D_MIN(RE2D_MAX(centre - width / 2, 0), d->plan.width - width);
}

/* Centred between two points, as large as `scale` if it fits in `room` pixels and is free. */
static void add_label(drawing *d, const char *text, const float from[2], const float to[2],
                      float room, int32_t scale, uint32_t color)
{
    float at[2];
    to_page(d, (const float[]){(from[0] + to[0]) / 2, (from[1] + to[1]) / 2}, at);
    for (; text && scale >= d->unit; scale -= d->unit) {
        const re2d_area size = re2d_text_area(text, 0, 0, scale);
        /* A label with no room of its own belongs to a symbol, and goes under it. */
        const int32_t drop = isinf(room) ? 7 * d->unit : -size.y1 / 2;
        const re2d_area area =
            re2d_text_area(text, label_start(d, at[0], size.x1),
                           re2d_floor_in(at[1], -9999, d->plan.height) + drop, scale);
        if ((float)size.x1 > room || !claim(d, area))
            continue;
        RE2D_PUSH(d->pool, d->labels, (label){text, area, scale, color});
        return;
    }
}

static const char *name_of(const drawing *d, const re2d_label *own, const char *prefix,
                           int32_t index)
{
    return own->id ? own->id : re2d_format(d->pool, "%s%d", prefix, index);
}

/* The author of rooms wrote no cells, so a cell goes by what its span on this storey lies in. */
static const char *cell_name(const drawing *d, int32_t index)
{
    const re2d_cell *cell = &d->plan.world->cells.at[index];
    const re2d_label *span = &d->plan.world->spans.at[d->shown[index]].label;
    if (cell->kind == RE2D_CELL_ROOM && (span->part || span->room))
        return span->part ? span->part : span->room;
    return name_of(d, &cell->label, "c", index);
}

static bool is_inside_a_room(const re2d_world *world, const re2d_portal *portal)
{
    return portal->automatic && world->cells.at[portal->cell[0]].kind == RE2D_CELL_ROOM;
}

static float page_length(const drawing *d, const float from[2], const float to[2])
{
    return (fabsf(to[0] - from[0]) + fabsf(to[1] - from[1])) * d->scale;
}

static bool shows_point(const drawing *d, const float at[3])
{
    const int32_t span = re2d_span_at(d->plan.world, at);
    return span < 0 || d->shown[d->plan.world->spans.at[span].cell] == span;
}

static bool shows_portal(const drawing *d, const re2d_portal *portal)
{
    for (int32_t i = 0; i < 2 * portal->opening_count; i++)
        if (d->plan.world->openings.at[portal->first_opening + i / 2].span[i % 2] ==
            d->shown[portal->cell[i % 2]])
            return true;
    return false;
}

/* In order of importance, since the first to claim a place keeps it. */
static void place_labels(drawing *d)
{
    const re2d_world *world = d->plan.world;
    for (int32_t i = 0; i < d->plan.mark_count; i++)
        add_label(d, d->plan.marks[i].text, d->plan.marks[i].from, d->plan.marks[i].to, INFINITY,
                  2 * d->unit, RE2D_HEX(0xFFB0BC));
    for (int32_t i = 0; i < world->cells.count; i++) {
        const re2d_box box = re2d_cell_box(&world->cells.at[i]);
        if (d->shown[i] >= 0)
            add_label(d, cell_name(d, i), box.low, box.high,
                      world->cells.at[i].size[0] * d->scale - 4, 2 * d->unit, INK);
    }
    for (int32_t i = 0; i < RE2D_LAMP_SLOTS; i++)
        if (re2d_lamp_is_on(&world->lamps[i]) && shows_point(d, world->lamps[i].at))
            add_label(d, name_of(d, &world->lamps[i].label, "L", i), world->lamps[i].at,
                      world->lamps[i].at, INFINITY, d->unit, RE2D_HEX(0xFFE48A));
    RE2D_EACH (marker, world->markers)
        if (shows_point(d, marker->at))
            add_label(d, marker->label.id, marker->at, marker->at, INFINITY, d->unit, GUIDE);
    for (int32_t i = 0; i < world->portals.count; i++) {
        const re2d_portal *p = &world->portals.at[i];
        if (shows_portal(d, p) && !is_inside_a_room(world, p))
            add_label(d, name_of(d, &p->label, "p", i), p->from, p->to,
                      page_length(d, p->from, p->to), d->unit, RE2D_HEX(0xA8F0C0));
    }
    for (int32_t i = 0; i < world->authored_walls; i++) {
        const re2d_wall *w = &world->walls.at[i];
        if (d->wall_is_shown[i])
            add_label(d, name_of(d, &w->label, "w", i), w->from, w->to,
                      page_length(d, w->from, w->to) * 0.7F, d->unit, RE2D_HEX(0xB8C2CE));
    }
}

static void stroke(const drawing *d, const re2d_canvas *canvas, const float from[2],
                   const float to[2], float width, uint32_t color)
{
    float ends[2][2];
    to_page(d, from, ends[0]);
    to_page(d, to, ends[1]);
    re2d_line(canvas, ends[0], ends[1], width * (float)d->unit, color);
}

/* Fills the pixels whose centres are in it, so that patches which share an edge leave no seam. */
static void draw_patch(const drawing *d, const re2d_canvas *canvas, const re2d_plan_patch *patch)
{
    re2d_polygon page = *patch->outline;
    for (int32_t i = 0; i < page.count; i++) {
        page.x[i] = d->origin[0] + page.x[i] * d->scale;
        page.y[i] = d->origin[1] + page.y[i] * d->scale;
    }
    double low = 0;
    double high = 0;
    re2d_polygon_range(&page, (re2d_linear){0, 1, 0}, &low, &high);
    const int32_t bottom = canvas->top + canvas->image.height;
    const int32_t end = re2d_ceil_in(high - 0.5, canvas->top, bottom);
    for (int32_t y = re2d_ceil_in(low - 0.5, canvas->top, bottom); y < end; y++) {
        re2d_polygon row = page;
        if (!re2d_polygon_cut(&row, (re2d_linear){0, 1, -(y + 0.499)}) ||
            !re2d_polygon_cut(&row, (re2d_linear){0, -1, y + 0.501}))
            continue;
        re2d_polygon_range(&row, (re2d_linear){1, 0, 0}, &low, &high);
        re2d_fill(canvas,
                  (re2d_area){re2d_ceil_in(low - 0.5, 0, d->plan.width), y,
                              re2d_ceil_in(high - 0.5, 0, d->plan.width), y + 1},
                  patch->is_bad ? BAD_FLOOR : GOOD_FLOOR, 1);
    }
}

static void draw_rooms(const drawing *d, const re2d_canvas *canvas)
{
    const re2d_world *world = d->plan.world;
    for (int32_t i = 0; i < world->cells.count; i++) {
        const re2d_area area = cell_area(d, &world->cells.at[i]);
        const uint32_t color = d->shown[i] < 0
                                   ? RE2D_HEX(0x1A2028)
                                   : re2d_color_mix(RE2D_HEX(0x222B36),
                                                    world->spans.at[d->shown[i]].floor.color, 0.3F);
        re2d_fill(canvas, (re2d_area){area.x0 + 1, area.y0 + 1, area.x1, area.y1}, color, 1);
    }
    for (int32_t i = 0; i < d->plan.patch_count; i++)
        if (d->shown[world->spans.at[d->plan.patches[i].span].cell] == d->plan.patches[i].span)
            draw_patch(d, canvas, &d->plan.patches[i]);
    for (int32_t i = 0; i < world->authored_walls; i++)
        stroke(d, canvas, world->walls.at[i].from, world->walls.at[i].to, 1, FAINT);
    RE2D_EACH (portal, world->portals)
        if (shows_portal(d, portal))
            stroke(d, canvas, portal->from, portal->to, portal->closed ? 3 : 1.5F,
                   portal->closed ? SHUT : OPEN);
    for (int32_t i = 0; i < world->walls.count; i++) {
        const re2d_wall *wall = &world->walls.at[i];
        if (d->wall_is_shown[i] && wall->opening < 0)
            stroke(d, canvas, wall->from, wall->to, re2d_wall_has(wall, RE2D_WALL_DRAWN) ? 2.5F : 1,
                   INK);
    }
}

static void draw_pointer(const drawing *d, const re2d_canvas *canvas, const float at[2],
                         float yaw_deg, uint32_t color)
{
    const double length = 16.0 * d->unit / d->scale;
    stroke(d, canvas, at, at, 8, color);
    stroke(d, canvas, at,
           (const float[]){(float)(at[0] + length * re2d_cos_deg(yaw_deg)),
                           (float)(at[1] + length * re2d_sin_deg(yaw_deg))},
           2, color);
}

static void draw_symbols(const drawing *d, const re2d_canvas *canvas)
{
    const re2d_world *world = d->plan.world;
    for (const re2d_lamp *lamp = world->lamps; lamp < world->lamps + RE2D_LAMP_SLOTS; lamp++) {
        if (!re2d_lamp_is_on(lamp) || !shows_point(d, lamp->at))
            continue;
        const uint32_t color =
            RE2D_RGB(re2d_byte(255 * lamp->color[0]), re2d_byte(255 * lamp->color[1]),
                     re2d_byte(255 * lamp->color[2]));
        float centre[2];
        to_page(d, lamp->at, centre);
        re2d_ring(canvas, centre, lamp->radius * d->scale, color, 0.3F);
        stroke(d, canvas, lamp->at, lamp->at, 12, PAPER);
        stroke(d, canvas, lamp->at, lamp->at, 9, color);
    }
    RE2D_EACH (marker, world->markers)
        if (shows_point(d, marker->at))
            draw_pointer(d, canvas, marker->at, marker->facing_deg, GUIDE);
    if (d->plan.camera)
        draw_pointer(d, canvas, d->plan.camera->at, d->plan.camera->yaw_deg, RE2D_HEX(0xFF7AE0));
    for (int32_t i = 0; i < d->plan.mark_count; i++)
        stroke(d, canvas, d->plan.marks[i].from, d->plan.marks[i].to, d->plan.marks[i].text ? 6 : 2,
               ALERT);
}

static void draw_rows(void *context, int32_t top, int32_t rows, uint32_t *pixels)
{
    const drawing *d = context;
    const re2d_canvas canvas = {{d->plan.width, rows, pixels}, top};
    re2d_fill(&canvas, (re2d_area){0, top, d->plan.width, top + rows}, PAPER, 1);
    draw_rooms(d, &canvas);
    draw_symbols(d, &canvas);
    RE2D_EACH (l, d->labels) {
        re2d_fill(&canvas, (re2d_area){l->area.x0 - 1, l->area.y0, l->area.x1, l->area.y1}, PAPER,
                  0.75F);
        re2d_letter(&canvas, l->text, l->area.x0, l->area.y0, l->scale, l->color);
    }
}

re2d_picture re2d_plan_picture(re2d_pool *pool, const re2d_plan *plan)
{
    drawing *d = RE2D_NEW(pool, drawing, 1);
    const re2d_box box = re2d_world_box(plan->world);
    const float page[] = {(float)plan->width, (float)plan->height};
    *d = (drawing){*plan, pool, INFINITY, .unit = 1 + RE2D_MIN(plan->width, plan->height) / 2400};
    for (int32_t axis = 0; axis < 2; axis++) {
        const float room = RE2D_MAX(page[axis] - 2.0F * MARGIN * (float)d->unit, page[axis] * 0.8F);
        d->scale = RE2D_MIN(d->scale, room / (box.high[axis] - box.low[axis] + RE2D_EPSILON));
    }
    for (int32_t axis = 0; axis < 2; axis++)
        d->origin[axis] = (page[axis] - (box.low[axis] + box.high[axis]) * d->scale) / 2;
    d->claimed = RE2D_NEW(pool, bool,
                          (size_t)(plan->width / CLAIM + 1) * (size_t)(plan->height / CLAIM + 1));
    choose_storey(d);
    const char *title = re2d_format(pool, "storey %d of 0..%d, x %g..%g, y %g..%g", plan->storey,
                                    re2d_storey_count(plan->world) - 1, box.low[0], box.high[0],
                                    box.low[1], box.high[1]);
    const re2d_area corner = re2d_text_area(title, 4, 2, d->unit);
    if (claim(d, corner))
        RE2D_PUSH(pool, d->labels, (label){title, corner, d->unit, GUIDE});
    place_labels(d);
    return (re2d_picture){plan->width, plan->height, draw_rows, d};
}
