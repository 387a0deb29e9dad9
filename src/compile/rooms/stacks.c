/* Slices each column by height, and makes a span of each run of free slices. */
#include "compile/rooms/layout.h"
#include "world/codes.h"

typedef struct {
    re2d_layout *l;
    int32_t *cells_named; /* by thing */
} stacker;

static void paint(const re2d_layout *l, re2d_column *column, int32_t index, int32_t written_span)
{
    const re2d_range heights = l->layers.at[index].heights;
    const re2d_thing_kind kind = re2d_thing_of(l, index)->kind;
    for (int32_t i = re2d_count_below(&l->heights, heights.low);
         i < column->slices.count && column->slices.at[i].heights.low < heights.high; i++) {
        re2d_slice *slice = &column->slices.at[i];
        if (kind == RE2D_THING_SOLID)
            slice->solid = index;
        else if (kind == RE2D_THING_INCLINE)
            slice->shaft = index;
        else
            slice->room = index;
        slice->span = written_span;
    }
}

static void slice_column(re2d_layout *l, re2d_column *column)
{
    l->heights.count = 0;
    column->skyline = -INFINITY;
    RE2D_EACH (index, column->layers) {
        RE2D_PUSH(&l->pool, l->heights, l->layers.at[*index].heights.low);
        RE2D_PUSH(&l->pool, l->heights, l->layers.at[*index].heights.high);
        column->skyline = RE2D_MAX(column->skyline, re2d_thing_of(l, *index)->walls.top);
    }
    re2d_sort_distinct(&l->heights, 0);
    RE2D_FILL(&l->pool, column->slices, RE2D_MAX(l->heights.count - 1, 0));
    re2d_slice *slices = column->slices.at;
    for (int32_t i = 0; i < column->slices.count; i++)
        slices[i] = (re2d_slice){{l->heights.at[i], l->heights.at[i + 1]}, -1, -1, -1, -1};
    for (int32_t i = 0; i < column->layers.count; i++)
        paint(l, column, column->layers.at[i],
              column->is_written ? l->world->cells.at[column->cell].first_span + i : -1);
    /* Stairs that start above a room's floor stand on it all the same. */
    for (int32_t i = column->slices.count - 2; i >= 0; i--)
        if (slices[i].shaft < 0 && slices[i].room >= 0 && slices[i].room == slices[i + 1].room)
            slices[i].shaft = slices[i + 1].shaft;
}

static bool is_free(const re2d_slice *slice)
{
    return slice->solid < 0 && (slice->room >= 0 || slice->shaft >= 0);
}

/* Stairs pass through floors and ceilings, and nothing else does. */
static bool goes_on(const re2d_slice *lower, const re2d_slice *upper)
{
    return is_free(upper) &&
           (upper->shaft >= 0 ? upper->shaft == lower->shaft : upper->room == lower->room);
}

static void report_crossing(const stacker *s, int32_t solid, const re2d_layer *sloped,
                            re2d_range range, bool is_floor)
{
    re2d_thing *thing = re2d_thing_of(s->l, solid);
    if (thing->is_blamed)
        return;
    thing->is_blamed = true;
    re2d_report(s->l->diags, RE2D_D_SOLID_IN_SLOPE,
                RE2D_AT(thing->label.origin, is_floor ? "top" : "bottom"),
                "the %s of %s crosses the sloping %s of %s, which is %g to %g high there",
                is_floor ? "top" : "bottom", re2d_thing_words(s->l, thing),
                is_floor ? "floor" : "ceiling",
                re2d_thing_words(s->l, &s->l->things.at[sloped->thing]), range.low, range.high);
}

/* A layer's floor or ceiling over a column, or the face of a solid that stands in front of it. */
static re2d_plane choose_plane(const stacker *s, const re2d_column *column, const re2d_layer *layer,
                               int32_t solid, bool is_floor)
{
    const re2d_layout *l = s->l;
    re2d_plane plane = is_floor ? layer->span.floor : layer->span.ceiling;
    const re2d_range range = re2d_layer_plane_range(l, layer, &plane, &column->box);
    if (solid >= 0) {
        const re2d_span *faces = &l->layers.at[solid].span;
        const re2d_plane face = is_floor ? faces->floor : faces->ceiling;
        const bool is_above = face.base >= range.high - RE2D_EPSILON;
        const bool is_below = face.base <= range.low + RE2D_EPSILON;
        if (is_floor ? is_above : is_below)
            return face;
        if (!is_above && !is_below)
            report_crossing(s, solid, layer, range, is_floor);
    }
    const float *low = column->box.low;
    const re2d_box corner = re2d_box_in_plan(low[0], low[1], low[0], low[1]);
    plane.base = re2d_layer_plane_range(l, layer, &plane, &corner).low;
    return plane;
}

/* The room whose light and name a run has: the one that its floor lies in, or the nearest above. */
static const re2d_layer *room_of_run(const re2d_layout *l, const re2d_slice *first,
                                     const re2d_slice *last, float floor)
{
    for (const re2d_slice *slice = first; slice <= last; slice++)
        if (slice->room >= 0 && slice->heights.high > floor)
            return &l->layers.at[slice->room];
    const int32_t host = first->shaft >= 0 ? re2d_thing_of(l, first->shaft)->host : -1;
    return host >= 0 ? &l->layers.at[l->blocks.at[l->things.at[host].first_block].layer] : NULL;
}

static re2d_span make_span(const stacker *s, const re2d_column *column, const re2d_slice *first,
                           const re2d_slice *last)
{
    const re2d_layout *l = s->l;
    const int32_t below = first > column->slices.at ? first[-1].solid : -1;
    const int32_t above = last + 1 < column->slices.at + column->slices.count ? last[1].solid : -1;
    const re2d_layer *lower = &l->layers.at[first->shaft >= 0 ? first->shaft : first->room];
    const re2d_layer *upper = &l->layers.at[last->room >= 0 ? last->room : last->shaft];
    re2d_span span = lower->span;
    span.floor = choose_plane(s, column, lower, below, true);
    span.ceiling = choose_plane(s, column, upper, above, false);
    /* Another incline stands over this one. */
    if (above < 0 && last->heights.high < upper->heights.high)
        span.ceiling = (re2d_plane){.base = last->heights.high, .color = span.ceiling.color};
    span.sky = l->things.at[upper->thing].sky && last->heights.high >= upper->heights.high;
    const re2d_layer *room = room_of_run(l, first, last, span.floor.base);
    if (room && !span.has_lighting) {
        span.ambient = room->span.ambient;
        span.has_lighting = room->span.has_lighting;
    }
    const bool on_solid = below >= 0 && span.floor.part == re2d_thing_of(l, below)->label.id;
    const re2d_label *own = &l->things.at[lower->thing].label;
    span.label =
        (re2d_label){.tag = own->id,
                     .origin = on_solid ? re2d_thing_of(l, below)->label.origin : own->origin,
                     .room = room ? l->things.at[room->thing].label.id : NULL,
                     .part = span.floor.part};
    span.floor.room = span.label.room;
    span.ceiling.room = last->room >= 0 ? l->things.at[upper->thing].label.id : span.label.room;
    return span;
}

static re2d_cell make_cell(const stacker *s, const re2d_column *column)
{
    const re2d_box *box = &column->box;
    return (re2d_cell){{box->low[0], box->low[1]},
                       {box->high[0] - box->low[0], box->high[1] - box->low[1]},
                       .kind = RE2D_CELL_ROOM,
                       .label.origin = re2d_thing_of(s->l, column->layers.at[0])->label.origin};
}

/* A cell is named after what its lowest span lies in. */
static void add_cell(const stacker *s, re2d_column *column, const re2d_slice *lowest)
{
    re2d_world *world = s->l->world;
    const int32_t thing = s->l->layers.at[lowest->shaft >= 0 ? lowest->shaft : lowest->room].thing;
    const char *id = s->l->things.at[thing].label.id;
    const int32_t number = s->cells_named[thing]++;
    re2d_cell cell = make_cell(s, column);
    cell.label.id = cell.label.name = number ? re2d_format(&world->pool, "%s#%d", id, number) : id;
    column->cell = world->cells.count;
    re2d_add_cell(world, cell);
}

static void add_spans(const stacker *s, re2d_column *column)
{
    re2d_world *world = s->l->world;
    const re2d_cell cell = make_cell(s, column);
    const re2d_slice *end = column->slices.at + column->slices.count;
    for (re2d_slice *first = column->slices.at; first < end; first++) {
        if (!is_free(first))
            continue;
        re2d_slice *last = first;
        while (last + 1 < end && goes_on(last, last + 1))
            last++;
        const re2d_span span = make_span(s, column, first, last);
        /* Where a solid dips into a slope, the wedge between them is filled. */
        if (re2d_least_headroom(&span.floor, &span.ceiling, &cell) > RE2D_EPSILON) {
            if (column->cell < 0)
                add_cell(s, column, first);
            for (re2d_slice *slice = first; slice <= last; slice++)
                slice->span = world->spans.count;
            re2d_add_span(world, span);
        }
        first = last;
    }
}

void re2d_stack_columns(re2d_layout *l)
{
    const stacker s = {l, RE2D_NEW(&l->pool, int32_t, l->things.count)};
    RE2D_EACH (column, l->columns) {
        slice_column(l, column);
        if (!column->is_written)
            add_spans(&s, column);
        if (l->world->spans.count <= RE2D_MAX_ITEMS)
            continue;
        re2d_report(l->diags, RE2D_D_LIMIT, RE2D_NOWHERE,
                    "the rooms make over %d spans, the engine's limit", RE2D_MAX_ITEMS);
        re2d_hint(l->diags, "split the map, or line up the edges of its storeys");
        return;
    }
}
