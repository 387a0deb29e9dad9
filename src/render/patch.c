/* Sets patches up. All of it is in double precision and rounded once, a tile at a time, so that
   coplanar surfaces get equal depths and the engine's order decides between them. */
#include "render/patch.h"

#include "world/geometry.h"

/* Borders count as hits. This much of a pixel covers the rounding of an edge, so none cracks. */
#define EDGE_SLACK 2e-4
/* The engine looks for a wall's lighting span this far in front of it. */
#define LIGHT_OFFSET 0.001

static re2d_linear combine(double a, re2d_linear f, double b, re2d_linear g, double c)
{
    return (re2d_linear){a * f.a + b * g.a, a * f.b + b * g.b, a * f.c + b * g.c + c};
}

static bool project_face(const re2d_lens *lens, re2d_patch *patch)
{
    const re2d_face *face = &patch->face;
    const re2d_vec eye = re2d_sub(lens->eye, face->origin);
    const double height = re2d_dot(eye, face->normal);
    const re2d_linear normal = re2d_across_screen(lens, face->normal);
    const re2d_linear tangent = re2d_across_screen(lens, face->tangent);
    const re2d_linear across = re2d_across_screen(lens, face->across);
    const double closing = lens->orthographic ? re2d_dot(lens->forward, face->normal) : -height;
    if (fabs(closing) < 1e-8)
        return false;
    patch->key = (re2d_linear){normal.a / closing, normal.b / closing,
                               (normal.c + (lens->orthographic ? height : 0)) / closing};
    if (lens->orthographic) {
        patch->s = combine(1, tangent, -re2d_dot(lens->forward, face->tangent), patch->key,
                           re2d_dot(eye, face->tangent));
        patch->r = combine(1, across, -re2d_dot(lens->forward, face->across), patch->key,
                           re2d_dot(eye, face->across));
    } else {
        patch->s = combine(1, tangent, re2d_dot(eye, face->tangent), patch->key, 0);
        patch->r = combine(1, across, re2d_dot(eye, face->across), patch->key, 0);
    }
    return true;
}

static re2d_linear in_pixels(re2d_linear edge)
{
    const double gradient = sqrt(edge.a * edge.a + edge.b * edge.b);
    if (gradient <= fabs(edge.c) * 1e-12)
        return (re2d_linear){0, 0, edge.c >= 0 ? 1 : -1};
    return (re2d_linear){edge.a / gradient, edge.b / gradient, edge.c / gradient + EDGE_SLACK};
}

static void find_edges(const re2d_lens *lens, const re2d_vec corners[4], re2d_patch *patch)
{
    const re2d_polygon shape = re2d_face_polygon(&patch->face, corners);
    const re2d_linear one = lens->orthographic ? (re2d_linear){0, 0, 1} : patch->key;
    for (int32_t i = 0; i < 4; i++) {
        const double a = shape.y[i] - shape.y[(i + 1) % 4];
        const double b = shape.x[(i + 1) % 4] - shape.x[i];
        patch->edges[i] = in_pixels(combine(1, combine(a, patch->s, b, patch->r, 0),
                                            -a * shape.x[i] - b * shape.y[i], one, 0));
    }
    patch->edges[RE2D_NEAR_EDGE] = in_pixels(combine(
        -1, patch->key, 0, one, lens->orthographic ? -lens->near_plane : 1 / lens->near_plane));
    patch->edges[RE2D_FAR_EDGE] = in_pixels(
        combine(1, patch->key, 0, one, lens->orthographic ? RE2D_FAR_PLANE : -1 / RE2D_FAR_PLANE));
}

float re2d_shaded_side(const re2d_world *world, int32_t surface, const re2d_face *face,
                       re2d_vec eye)
{
    const re2d_surface_kind kind = re2d_kind_of(world, surface);
    if (kind != RE2D_SURFACE_WALL)
        return kind == RE2D_SURFACE_CEILING ? -1 : 1;
    return re2d_dot(face->normal, re2d_sub(eye, face->origin)) < 0 ? -1 : 1;
}

bool re2d_place_patch(const re2d_frame *frame, const re2d_vec corners[4], re2d_patch *patch)
{
    const re2d_world *world = frame->scene->world;
    patch->face = re2d_surface_face(world, patch->surface);
    if (!project_face(&frame->lens, patch))
        return false;
    find_edges(&frame->lens, corners, patch);
    const re2d_area window = patch->area;
    re2d_polygon seen =
        re2d_polygon_rect(window.x0 - 0.5, window.y0 - 0.5, window.x1 - 0.5, window.y1 - 0.5);
    for (int32_t i = 0; i < RE2D_PATCH_EDGES; i++)
        if (!re2d_polygon_cut(&seen, patch->edges[i]))
            return false;
    re2d_window box;
    re2d_polygon_range(&seen, (re2d_linear){1, 0, 0}, &box.left, &box.right);
    re2d_polygon_range(&seen, (re2d_linear){0, 1, 0}, &box.top, &box.bottom);
    patch->area = (re2d_area){re2d_ceil_in(box.left, window.x0, window.x1),
                              re2d_ceil_in(box.top, window.y0, window.y1),
                              re2d_floor_in(box.right + 1, window.x0, window.x1),
                              re2d_floor_in(box.bottom + 1, window.y0, window.y1)};
    patch->span = re2d_surface_span(world, patch->surface);
    patch->color = re2d_surface_color(world, patch->surface);
    patch->material = frame->scene->styles[patch->surface].material;
    patch->side = re2d_shaded_side(world, patch->surface, &patch->face, frame->lens.eye);
    return !re2d_area_is_empty(patch->area);
}

/* A stretch along a wall. */
typedef struct {
    double first;
    double last;
} stretch;

/* Narrows `run` to where start + s * direction is in low..high. */
static void clip_run(double start, double direction, double low, double high, stretch *run)
{
    if (direction == 0) {
        if (start < low || start >= high)
            run->last = -INFINITY;
        return;
    }
    const double enter = ((direction > 0 ? low : high) - start) / direction;
    const double leave = ((direction > 0 ? high : low) - start) / direction;
    run->first = RE2D_MAX(run->first, enter);
    run->last = RE2D_MIN(run->last, leave);
}

static re2d_height_line height_along(const re2d_plane *plane, const re2d_cell *cell, re2d_vec start,
                                     re2d_vec tangent, double slack)
{
    return (re2d_height_line){(float)(plane->base + plane->slope[0] * (start.x - cell->at[0]) +
                                      plane->slope[1] * (start.y - cell->at[1]) - start.h + slack),
                              (float)(plane->slope[0] * tangent.x + plane->slope[1] * tangent.y)};
}

re2d_wall_sections re2d_find_sections(re2d_pool *pool, const re2d_scene *scene,
                                      const re2d_face *face, float side, re2d_ints *nearby)
{
    const re2d_vec start = re2d_along(face->origin, face->normal, side * LIGHT_OFFSET);
    const double length = re2d_length(re2d_sub(face->corners[1], face->origin));
    const double height = face->corners[2].h - face->origin.h;
    /* Rounding at a seam would otherwise leave a pixel in no span, a full-bright speck. */
    const double slack = 5e-4 + 2e-6 * (length + height);
    const re2d_vec end = face->corners[1];
    re2d_wall_sections sections = {0};
    re2d_box_tree_find(
        &scene->cell_tree,
        re2d_box_grown(re2d_box_in_plan((float)start.x, (float)start.y, (float)end.x, (float)end.y),
                       2 * RE2D_EPSILON),
        pool, nearby);
    RE2D_EACH (index, *nearby) {
        const re2d_cell *cell = &scene->world->cells.at[*index];
        stretch run = {0, length};
        clip_run(start.x, face->tangent.x, cell->at[0], re2d_cell_end(cell, 0), &run);
        clip_run(start.y, face->tangent.y, cell->at[1], re2d_cell_end(cell, 1), &run);
        for (int32_t span = cell->first_span;
             run.first < run.last && span < cell->first_span + cell->span_count; span++) {
            const re2d_box box = re2d_span_box(scene->world, span);
            if (box.high[2] <= start.h || box.low[2] >= start.h + height)
                continue;
            const re2d_span *lighting = &scene->world->spans.at[span];
            const re2d_wall_section section = {
                .span = span,
                .first = (float)(run.first > 0 ? run.first - slack : -1e9),
                .last = (float)(run.last < length ? run.last + slack : 1e9),
                .floor = height_along(&lighting->floor, cell, start, face->tangent, -slack),
                .ceiling = height_along(&lighting->ceiling, cell, start, face->tangent, slack)};
            RE2D_PUSH(pool, sections, section);
        }
    }
    return sections;
}

const re2d_shadow_row *re2d_find_row(const re2d_shadow_table *table, int32_t surface)
{
    int32_t low = 0;
    int32_t high = table->rows.count;
    while (low < high) {
        const int32_t middle = (low + high) / 2;
        if (table->rows.at[middle].surface < surface)
            low = middle + 1;
        else
            high = middle;
    }
    return low < table->rows.count && table->rows.at[low].surface == surface ? &table->rows.at[low]
                                                                             : NULL;
}

static void add_shape(re2d_pool *pool, re2d_vec lamp, const re2d_vec blocker[4],
                      const re2d_face *face, re2d_lamp_shadows *shadows)
{
    re2d_linear sides[RE2D_SHADOW_SIDES];
    re2d_shadow_shape shape = {.count = re2d_shadow_sides(lamp, blocker, face, sides)};
    for (int32_t i = 0; i < shape.count; i++) {
        shape.sides[i][0] = (float)sides[i].a;
        shape.sides[i][1] = (float)sides[i].b;
        shape.sides[i][2] = (float)sides[i].c;
    }
    if (shape.count >= 0)
        RE2D_PUSH(pool, shadows->shapes, shape);
}

static bool is_lit_by(const re2d_world *world, const re2d_patch *patch, int32_t slot)
{
    bool lit = patch->span >= 0 && re2d_span_selects(&world->spans.at[patch->span], slot);
    RE2D_EACH (section, patch->sections)
        lit |= re2d_span_selects(&world->spans.at[section->span], slot);
    return lit;
}

void re2d_find_shadows(re2d_pool *pool, const re2d_frame *frame, re2d_patch *patch)
{
    const re2d_world *world = frame->scene->world;
    for (int32_t place = 0; place < frame->caster_count; place++) {
        const int32_t slot = frame->casters[place];
        const re2d_shadow_table *table =
            &frame->scene->shadows->lamps[re2d_table_index(frame->casters, place)];
        const re2d_shadow_row *row =
            is_lit_by(world, patch, slot) ? re2d_find_row(table, patch->surface) : NULL;
        if (!row)
            continue;
        if (!patch->shadows)
            patch->shadows = RE2D_NEW(pool, re2d_lamp_shadows, frame->caster_count);
        patch->shadows[place].dark = row->count == RE2D_DARK;
        for (int32_t i = row->first; i < row->first + row->count; i++) {
            re2d_vec parts[2][4];
            const int32_t count =
                re2d_solid_parts(world, table->blockers.at[i] & ~RE2D_DOOR_BIT, parts);
            for (int32_t part = 0; part < count; part++)
                add_shape(pool, re2d_vec_of(table->at), parts[part], &patch->face,
                          &patch->shadows[place]);
        }
    }
}

static void set_coordinate(const re2d_face *face, re2d_vec axis, double offset, double scale,
                           float f[3])
{
    f[0] = (float)(re2d_dot(face->tangent, axis) * scale);
    f[1] = (float)(re2d_dot(face->across, axis) * scale);
    f[2] = (float)(offset * scale);
}

re2d_mapping re2d_mapping_of(const re2d_patch *patch, const re2d_material *material,
                             const re2d_decal *decal)
{
    const re2d_face *face = &patch->face;
    const bool wall = patch->span < 0;
    const bool world = material->world_mapping && !decal;
    const bool turned =
        world && wall && (face->tangent.x < 0 || (face->tangent.x == 0 && face->tangent.y < 0));
    re2d_mapping mapping = {.red = turned ? -1 : 1};
    mapping.green = mapping.red * (wall ? -patch->side : patch->side);
    const re2d_vec axes[] = {wall ? re2d_scale(face->tangent, mapping.red) : (re2d_vec){1, 0, 0},
                             wall ? face->across : (re2d_vec){0, 1, 0}};
    for (int32_t i = 0; i < 2; i++) {
        const double offset = world ? re2d_dot(face->origin, axes[i]) : 0;
        set_coordinate(face, axes[i], decal ? -decal->at[i] : offset,
                       decal ? 1.0 / decal->size[i] : material->scale[i],
                       i ? mapping.v : mapping.u);
    }
    return mapping;
}
