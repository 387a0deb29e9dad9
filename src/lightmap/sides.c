/* Decides which sides of walls get light: those that face into a span, and those that rays from a
   span reach, such as a wall above a tunnel's roof. The outsides of a map cost nothing. */
#include "lightmap/baker.h"

#include "world/face.h"

enum {
    SPACING = 2, /* texels between the places that look */
    LOOKS = 16   /* from each */
};

static bool faces_span(const re2d_baker *baker, const re2d_light_face *face, int32_t side,
                       int32_t index)
{
    const re2d_world *world = baker->scene->world;
    const re2d_span *span = &world->spans.at[index];
    const re2d_cell *cell = &world->cells.at[span->cell];
    const re2d_sheet *sheet = &baker->faces.sheets.at[face->sheet];
    const double snap = RE2D_SNAP * baker->faces.slop;
    const re2d_vec origin = re2d_in_units(
        &baker->faces, re2d_along(sheet->origin, re2d_side_normal(sheet, side), snap));
    const double texel = baker->faces.texel;
    /* From the cell's corner, over the sheet's grid. */
    const re2d_linear x = {sheet->steps[0].x * texel, 0, origin.x - cell->at[0]};
    const re2d_linear y = {sheet->steps[0].y * texel, 0, origin.y - cell->at[1]};
    re2d_linear sides[6] = {x, y, {-x.a, 0, cell->size[0] - x.c}, {-y.a, 0, cell->size[1] - y.c}};
    for (int32_t top = 0; top < 2; top++) {
        const re2d_plane *plane = top ? &span->ceiling : &span->floor;
        const double way = top ? 1 : -1;
        sides[4 + top] = (re2d_linear){
            way * (plane->slope[0] * x.a + plane->slope[1] * y.a), -way * texel,
            way * (plane->base + plane->slope[0] * x.c + plane->slope[1] * y.c - origin.h)};
    }
    re2d_polygon part = re2d_polygon_rect(face->low[0] + 2 * snap, face->low[1] + 2 * snap,
                                          face->high[0] - 2 * snap, face->high[1] - 2 * snap);
    for (int32_t i = 0; i < RE2D_COUNT(sides); i++)
        if (!re2d_polygon_cut(&part, sides[i]))
            return false;
    return true;
}

void re2d_light_inner_sides(re2d_baker *baker)
{
    const re2d_world *world = baker->scene->world;
    re2d_ints cells = {0};
    RE2D_EACH (face, baker->faces.faces) {
        if (face->surface >= world->walls.count || !face->drawn)
            continue;
        /* No ray finds a wall that casts no shadow. */
        face->lit[0] = face->lit[1] = !face->blocks;
        const re2d_wall *wall = &world->walls.at[face->surface];
        const re2d_box box =
            re2d_box_in_plan(wall->from[0], wall->from[1], wall->to[0], wall->to[1]);
        const double margin = 2 * RE2D_SNAP * baker->faces.slop * baker->faces.texel;
        re2d_box_tree_find(&baker->scene->cell_tree, re2d_box_grown(box, (float)margin),
                           &baker->pool, &cells);
        RE2D_EACH (index, cells) {
            const re2d_cell *cell = &world->cells.at[*index];
            for (int32_t i = 0; i < 2 * cell->span_count; i++)
                face->lit[i % 2] =
                    face->lit[i % 2] || faces_span(baker, face, i % 2, cell->first_span + i / 2);
        }
    }
}

/* A square part of a chart, from which one bundle looks. */
typedef struct {
    int32_t chart;
    int32_t at[2];
    int32_t parts[2];
} lookout;

typedef struct {
    RE2D_LIST(lookout) lookouts;
    uint8_t *seen; /* by chart; threads only ever set it */
} survey;

static void bundle_lookout(const re2d_baker *baker, const lookout *from, re2d_bundle *bundle)
{
    const re2d_light_face *face = &baker->faces.faces.at[from->chart / 2];
    const re2d_sheet *sheet = &baker->faces.sheets.at[face->sheet];
    int32_t counts[2];
    double steps[2];
    for (int32_t axis = 0; axis < 2; axis++) {
        const double width = (face->high[axis] - face->low[axis]) / from->parts[axis];
        counts[axis] = re2d_ceil_in(width / SPACING, 1, RE2D_BLOCK);
        steps[axis] = width / counts[axis];
    }
    re2d_bundle_begin(bundle, sheet, face->sheet, from->chart % 2);
    for (int32_t i = 0; i < counts[0] * counts[1]; i++) {
        /* Not the very middle, which a diagonal wall is likely to pass through. */
        const int32_t column = from->at[0] * counts[0] + i % counts[0];
        const int32_t row = from->at[1] * counts[1] + i / counts[0];
        const re2d_vec point = re2d_sheet_point(sheet, face->low[0] + (column + 0.473) * steps[0],
                                                face->low[1] + (row + 0.539) * steps[1]);
        if (!sheet->upright ||
            re2d_span_before(baker, point, re2d_side_normal(sheet, from->chart % 2)) >= 0)
            re2d_bundle_add(bundle, point, (const float[]){0, 0}, NULL);
    }
}

static void look_around(re2d_baker *baker, const void *context, int32_t item,
                        re2d_light_scratch *scratch)
{
    (void)scratch;
    const survey *s = context;
    re2d_bundle bundle;
    bundle_lookout(baker, &s->lookouts.at[item], &bundle);
    if (!bundle.count)
        return;
    re2d_bundle_end(&bundle);
    re2d_heading headings[LOOKS];
    re2d_scatter((uint32_t)item, LOOKS, headings);
    for (int32_t look = 0; look < LOOKS; look++) {
        re2d_beam beam;
        baker->kernel->cast(&baker->tracer, baker->samples, &bundle, &headings[look], INFINITY,
                            &beam);
        do {
            for (int32_t i = 0; i < bundle.count; i++)
                if (beam.chart[i] >= 0 &&
                    !__atomic_load_n(&s->seen[beam.chart[i]], __ATOMIC_RELAXED))
                    __atomic_store_n(&s->seen[beam.chart[i]], 1, __ATOMIC_RELAXED);
        } while (baker->kernel->pass_filters(&baker->tracer, &bundle, INFINITY, &beam));
    }
}

void re2d_light_seen_sides(re2d_baker *baker)
{
    re2d_pool pool = {0};
    const int32_t charts = 2 * baker->faces.faces.count;
    survey s = {.seen = RE2D_NEW(&pool, uint8_t, charts)};
    for (int32_t chart = 0; chart < charts; chart++) {
        const re2d_light_face *face = &baker->faces.faces.at[chart / 2];
        const int32_t wide = (face->size[0] - 1) / (SPACING * RE2D_BLOCK) + 1;
        const int32_t high = (face->size[1] - 1) / (SPACING * RE2D_BLOCK) + 1;
        for (int32_t i = 0; face->lit[chart % 2] && i < wide * high; i++)
            RE2D_PUSH(&pool, s.lookouts, (lookout){chart, {i % wide, i / wide}, {wide, high}});
    }
    re2d_share_out(baker, look_around, &s, s.lookouts.count, 0.02F);
    for (int32_t chart = 0; chart < charts; chart++) {
        re2d_light_face *face = &baker->faces.faces.at[chart / 2];
        if (s.seen[chart] && face->drawn && face->surface < baker->scene->world->walls.count)
            face->lit[chart % 2] = true;
    }
    re2d_pool_free(&pool);
}
