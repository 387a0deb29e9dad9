/* Floods windows through the portals from the eye's span, then lists what they show in the order
   of the cell tree. */
#include "render/visibility.h"

#include "render/regions.h"
#include "world/query.h"

/* Under the current runtime, an eye this near a portal's line is in the doorway. */
#define IN_DOORWAY 1e-4

typedef struct {
    re2d_pool *pool;
    const re2d_world *world;
    const re2d_lens *lens;
    bool current;        /* the runtime */
    const bool *allowed; /* by cell; NULL if all are */
    re2d_visibility result;
    re2d_window *windows; /* by span */
    bool *queued;
    re2d_ints queue;
    int32_t *wall_places; /* in the result's surfaces, plus one */
} finder;

static void widen(finder *f, int32_t span, re2d_window window)
{
    const re2d_window old = f->windows[span];
    if (f->result.span_is_visible[span]) {
        if (window.left >= old.left && window.top >= old.top && window.right <= old.right &&
            window.bottom <= old.bottom)
            return;
        window =
            (re2d_window){RE2D_MIN(old.left, window.left), RE2D_MIN(old.top, window.top),
                          RE2D_MAX(old.right, window.right), RE2D_MAX(old.bottom, window.bottom)};
    }
    f->result.span_is_visible[span] = true;
    f->windows[span] = window;
    if (!f->queued[span])
        RE2D_PUSH(f->pool, f->queue, span);
    f->queued[span] = true;
}

static bool is_allowed(const finder *f, int32_t span)
{
    return !f->allowed || f->allowed[f->world->spans.at[span].cell];
}

static bool stops_sight(const finder *f, const re2d_portal *portal)
{
    return f->current && (portal->hinted || portal->flags & (RE2D_PORTAL_SKY | RE2D_PORTAL_MIRROR));
}

/* The current runtime gives the whole screen to an opening that the near plane would cut, so that
   doorways do not blink. */
static bool outline_opening(const finder *f, const re2d_vec corners[4], re2d_window *outline)
{
    const re2d_lens *lens = f->lens;
    if (!f->current)
        return re2d_outline(lens, corners, outline);
    const re2d_vec along = re2d_unit(re2d_sub(corners[1], corners[0]));
    const re2d_vec offset = re2d_sub(lens->eye, corners[0]);
    double nearest = INFINITY;
    double farthest = -INFINITY;
    for (int32_t i = 0; i < 4; i++) {
        const double depth = re2d_dot(re2d_sub(corners[i], lens->eye), lens->forward);
        nearest = RE2D_MIN(nearest, depth);
        farthest = RE2D_MAX(farthest, depth);
    }
    *outline = (re2d_window){0, 0, lens->width, lens->height};
    if (fabs(along.x * offset.y - along.y * offset.x) <= IN_DOORWAY)
        return true;
    return farthest > 0 && (nearest < lens->near_plane || re2d_outline(lens, corners, outline));
}

static void look_through(finder *f, int32_t span, const re2d_portal *portal)
{
    const int32_t side = portal->cell[1] == f->world->spans.at[span].cell;
    f->result.portals_tested++;
    if (stops_sight(f, portal))
        return;
    for (int32_t i = 0; i < portal->opening_count; i++) {
        const re2d_opening *opening = &f->world->openings.at[portal->first_opening + i];
        if (opening->span[side] != span || !re2d_has_gap(opening) ||
            !is_allowed(f, opening->span[1 - side]))
            continue;
        re2d_vec corners[4];
        re2d_window w;
        re2d_upright_corners(portal->from, portal->to, opening->gap_bottom, opening->gap_top,
                             corners);
        if (!outline_opening(f, corners, &w))
            continue;
        const re2d_window own = f->windows[span];
        w = (re2d_window){RE2D_MAX(own.left, w.left), RE2D_MAX(own.top, w.top),
                          RE2D_MIN(own.right, w.right), RE2D_MIN(own.bottom, w.bottom)};
        if (w.right <= w.left || w.bottom <= w.top)
            continue;
        f->result.portals_passed++;
        widen(f, opening->span[1 - side], w);
    }
}

static void flood(finder *f)
{
    const re2d_rows *rows = &f->world->cell_portals;
    for (int32_t next = 0; next < f->queue.count; next++) {
        const int32_t span = f->queue.at[next];
        const int32_t cell = f->world->spans.at[span].cell;
        f->queued[span] = false;
        for (int32_t i = rows->starts.at[cell]; i < rows->starts.at[cell + 1]; i++)
            look_through(f, span, &f->world->portals.at[rows->entries.at[i]]);
    }
}

static void order_spans(finder *f, int32_t index)
{
    if (index < 0)
        return;
    const re2d_node *node = &f->world->nodes.at[index];
    f->result.nodes_visited++;
    const bool high = (node->axis ? f->lens->eye.y : f->lens->eye.x) >= node->split;
    order_spans(f, high ? node->high : node->low);
    for (int32_t i = node->first; i < node->first + node->count; i++) {
        const re2d_cell *cell = &f->world->cells.at[f->world->node_cells.at[i]];
        const int32_t before = f->result.spans.count;
        for (int32_t span = cell->first_span; span < cell->first_span + cell->span_count; span++)
            if (f->result.span_is_visible[span])
                RE2D_PUSH(f->pool, f->result.spans, span);
        f->result.cells += f->result.spans.count > before;
    }
    order_spans(f, high ? node->low : node->high);
}

static re2d_area pixels_of(const finder *f, int32_t span)
{
    const re2d_window *w = &f->windows[span];
    return (re2d_area){
        re2d_floor_in(w->left, 0, f->lens->width), re2d_floor_in(w->top, 0, f->lens->height),
        re2d_ceil_in(w->right, 0, f->lens->width), re2d_ceil_in(w->bottom, 0, f->lens->height)};
}

static void mention_wall(finder *f, int32_t wall, re2d_area window)
{
    if (f->current && !re2d_wall_has(&f->world->walls.at[wall], RE2D_WALL_DRAWN))
        return;
    if (!f->result.surfaces.at || !f->wall_places[wall]) {
        RE2D_PUSH(f->pool, f->result.surfaces, (re2d_visible){wall, window});
        f->wall_places[wall] = f->result.surfaces.count;
        return;
    }
    re2d_area *own = &f->result.surfaces.at[f->wall_places[wall] - 1].window;
    *own = re2d_area_around(*own, window);
}

static void order_surfaces(finder *f, bool everything)
{
    const re2d_world *world = f->world;
    const re2d_rows *rows = &world->span_walls;
    RE2D_EACH (span, f->result.spans) {
        const re2d_area window = pixels_of(f, *span);
        for (int32_t i = rows->starts.at[*span]; i < rows->starts.at[*span + 1]; i++)
            mention_wall(f, rows->entries.at[i], window);
    }
    for (int32_t wall = 0; everything && wall < world->walls.count; wall++)
        mention_wall(f, wall, (re2d_area){0, 0, f->lens->width, f->lens->height});
    RE2D_EACH (span, f->result.spans) {
        const int32_t floor = re2d_floor_surface(world, *span);
        const int32_t ceiling = floor + 1;
        RE2D_PUSH(f->pool, f->result.surfaces, (re2d_visible){floor, pixels_of(f, *span)});
        RE2D_PUSH(f->pool, f->result.surfaces, (re2d_visible){ceiling, pixels_of(f, *span)});
    }
}

re2d_visibility re2d_find_visible(re2d_pool *pool, const re2d_world *world, const re2d_lens *lens)
{
    finder f = {pool,
                world,
                lens,
                .current = world->runtime == RE2D_RUNTIME_CURRENT,
                .windows = re2d_resize(pool, NULL, (size_t)world->spans.count, sizeof(re2d_window)),
                .queued = RE2D_NEW(pool, bool, world->spans.count),
                .wall_places = RE2D_NEW(pool, int32_t, world->walls.count)};
    f.result.span_is_visible = RE2D_NEW(pool, bool, world->spans.count);
    f.result.windows = f.windows;
    const float eye[] = {(float)lens->eye.x, (float)lens->eye.y, (float)lens->eye.h};
    f.result.eye_span = re2d_span_at(world, eye);
    f.allowed = f.current ? re2d_find_allowed_cells(pool, world, eye) : NULL;
    const re2d_window screen = {0, 0, lens->width, lens->height};
    const bool everything =
        lens->orthographic || f.result.eye_span < 0 || !is_allowed(&f, f.result.eye_span);
    for (int32_t span = 0; everything && span < world->spans.count; span++)
        if (is_allowed(&f, span))
            widen(&f, span, screen);
    if (!everything) {
        widen(&f, f.result.eye_span, screen);
        flood(&f);
    }
    order_spans(&f, world->root);
    order_surfaces(&f, everything);
    return f.result;
}
