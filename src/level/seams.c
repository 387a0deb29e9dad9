/* Finds a face's seams, and treats the texels beside them. */
#include "level/seams.h"

#include "render/patch.h"
#include "world/geometry.h"
#include "world/query.h"

#include <string.h>

/* How far to either side of a seam its two sides are asked. */
static double step_aside(const re2d_unrolled *shape)
{
    return 0.05 + 4 * shape->rounding;
}

static re2d_seam seam_between(const re2d_unrolled *shape, re2d_vec from, re2d_vec to)
{
    re2d_seam seam = {.surface = -1};
    for (int32_t axis = 0; axis < 2; axis++) {
        seam.from[axis] = re2d_dot(from, shape->axes[axis]);
        seam.to[axis] = re2d_dot(to, shape->axes[axis]);
    }
    const re2d_vec along =
        re2d_unit((re2d_vec){seam.to[0] - seam.from[0], seam.to[1] - seam.from[1], 0});
    seam.across[0] = -along.y;
    seam.across[1] = along.x;
    return seam;
}

/* Not along the face's own edge, nor beyond it. */
static bool is_inside(const re2d_seam *seam, const re2d_unrolled *shape)
{
    const double margin = step_aside(shape);
    for (int32_t axis = 0; axis < 2; axis++)
        if (RE2D_MAX(seam->from[axis], seam->to[axis]) <= shape->low[axis] + margin ||
            RE2D_MIN(seam->from[axis], seam->to[axis]) >= shape->high[axis] - margin)
            return false;
    return seam->across[0] != 0 || seam->across[1] != 0;
}

/* Where a patch passes through the plane just in front of the face. */
static bool cut_patch(const re2d_vec corners[4], re2d_vec on_plane, re2d_vec normal,
                      re2d_vec ends[2])
{
    int32_t count = 0;
    for (int32_t i = 0; i < 4 && count < 2; i++) {
        const re2d_vec next = corners[(i + 1) % 4];
        const double here = re2d_dot(re2d_sub(corners[i], on_plane), normal);
        const double there = re2d_dot(re2d_sub(next, on_plane), normal);
        if ((here < 0) != (there < 0))
            ends[count++] =
                re2d_along(corners[i], re2d_sub(next, corners[i]), here / (here - there));
    }
    return count == 2;
}

static bool stops_light(const re2d_scene *scene, int32_t surface)
{
    const re2d_material *material = scene->styles[surface].material;
    return re2d_is_drawn(scene, surface) && (!material || material->blend == RE2D_BLEND_OPAQUE);
}

static re2d_seam_list find_creases(re2d_pool *pool, const re2d_level_plan *plan,
                                   const re2d_lit_face *face)
{
    const re2d_world *world = plan->scene->world;
    const re2d_unrolled *shape = &face->shape;
    const re2d_vec normal = re2d_side_normal(world, face->side);
    const double lift = step_aside(shape) / 2;
    const re2d_vec on_plane =
        re2d_along(re2d_surface_face(world, face->side.surface).origin, normal, lift);
    re2d_ints nearby = {0};
    re2d_seam_list creases = {0};
    re2d_box_tree_find(&world->surface_tree,
                       re2d_box_grown(re2d_surface_box(world, face->side.surface), (float)lift),
                       pool, &nearby);
    RE2D_EACH (surface, nearby) {
        re2d_vec parts[2][4];
        re2d_vec ends[2];
        const int32_t count =
            stops_light(plan->scene, *surface) ? re2d_solid_parts(world, *surface, parts) : 0;
        for (int32_t part = 0; part < count; part++) {
            if (!cut_patch(parts[part], on_plane, normal, ends))
                continue;
            re2d_seam seam = seam_between(shape, ends[0], ends[1]);
            const re2d_vec front = re2d_side_normal(world, (re2d_side){*surface, false});
            if (seam.across[0] * re2d_dot(front, shape->steps[0]) +
                    seam.across[1] * re2d_dot(front, shape->steps[1]) <
                0)
                seam = seam_between(shape, ends[1], ends[0]);
            seam.surface = *surface;
            if (is_inside(&seam, shape))
                RE2D_PUSH(pool, creases, seam);
        }
    }
    re2d_release(pool, nearby.at);
    return creases;
}

static re2d_seam_list find_borders(re2d_pool *pool, const re2d_level_plan *plan,
                                   const re2d_lit_face *face)
{
    const re2d_face wall = re2d_surface_face(&plan->level->world, face->surface);
    const double length = re2d_length(re2d_sub(wall.corners[1], wall.corners[0]));
    re2d_ints nearby = {0};
    re2d_seam_list borders = {0};
    const re2d_wall_sections sections =
        re2d_find_sections(pool, &plan->level->scene, &wall, face->side.back ? -1 : 1, &nearby);
    RE2D_EACH (section, sections) {
        re2d_vec corners[4];
        for (int32_t i = 0; i < 4; i++) {
            const double s =
                RE2D_CLAMP(i == 1 || i == 2 ? section->last : section->first, 0.0, length);
            const re2d_height_line height = i < 2 ? section->floor : section->ceiling;
            corners[i] = re2d_face_point(&wall, s, height.base + height.slope * s);
        }
        for (int32_t i = 0; i < 4; i++) {
            const re2d_seam seam = seam_between(&face->shape, corners[i], corners[(i + 1) % 4]);
            if (is_inside(&seam, &face->shape))
                RE2D_PUSH(pool, borders, seam);
        }
    }
    re2d_release(pool, nearby.at);
    re2d_release(pool, sections.at);
    return borders;
}

re2d_seams re2d_find_seams(re2d_pool *pool, const re2d_level_plan *plan, const re2d_lit_face *face)
{
    re2d_seams seams = {.creases = find_creases(pool, plan, face)};
    if (face->surface < plan->level->world.walls.count)
        seams.borders = find_borders(pool, plan, face);
    return seams;
}

/* The point of the face that is nearest to (u, v), but not on its very edge. */
static re2d_vec point_on(const re2d_unrolled *shape, const double at[2])
{
    double inside[2];
    for (int32_t axis = 0; axis < 2; axis++) {
        const double half = (shape->high[axis] - shape->low[axis]) / 2;
        const double margin = RE2D_MIN(step_aside(shape), half);
        inside[axis] = RE2D_CLAMP(at[axis], shape->low[axis] + margin, shape->high[axis] - margin);
    }
    return re2d_unrolled_point(shape, inside[0], inside[1]);
}

static void texel_middle(const re2d_texel_run *run, int32_t index, double at[2])
{
    at[0] = (run->first + index + 0.5) * run->page->texel[0];
    at[1] = (run->row + 0.5) * run->page->texel[1];
}

static void continue_texel(const re2d_level_plan *plan, const re2d_texel_run *run, int32_t index,
                           float light[3])
{
    const re2d_world *world = plan->scene->world;
    const re2d_unrolled *shape = &run->face->shape;
    const re2d_vec normal = re2d_side_normal(world, run->face->side);
    const double lift = step_aside(shape);
    double at[2];
    texel_middle(run, index, at);
    const re2d_vec outside = re2d_unrolled_point(shape, at[0], at[1]);
    const re2d_vec above = re2d_along(outside, normal, lift);
    if (re2d_first_drawn(world, re2d_along(point_on(shape, at), normal, lift), above) >= 0)
        return;
    re2d_side next = {re2d_first_drawn(world, above, re2d_along(outside, normal, -lift)), false};
    if (next.surface < 0)
        return;
    const double agreement = re2d_dot(re2d_side_normal(world, next), normal);
    next.back = agreement < 0;
    if (fabs(agreement) > 0.9999 && !plan->hidden[next.surface][next.back])
        re2d_light_on(plan->map, next, outside, light);
}

void re2d_continue_light(const re2d_level_plan *plan, const re2d_texel_run *run, float (*light)[3])
{
    const re2d_unrolled *shape = &run->face->shape;
    /* Light hardly changes within a fine page's texel. */
    if (RE2D_MAX(run->page->texel[0], run->page->texel[1]) < plan->settings->light.texel / 4)
        return;
    for (int32_t i = 0; i < run->count; i++) {
        double at[2];
        texel_middle(run, i, at);
        if (at[0] < shape->low[0] || at[0] > shape->high[0] || at[1] < shape->low[1] ||
            at[1] > shape->high[1])
            continue_texel(plan, run, i, light[i]);
    }
}

/* The texels of the run, from `first` to before `end`, that filtering spreads over the seam. */
static void find_touched(const re2d_texel_run *run, const re2d_seam *seam, int32_t *first,
                         int32_t *end)
{
    const double *texel = run->page->texel;
    const double reach = run->page->linear ? 0.98 : 0.49;
    const double low = (run->row + 0.5 - reach) * texel[1] - seam->from[1];
    const double high = (run->row + 0.5 + reach) * texel[1] - seam->from[1];
    const double rise = seam->to[1] - seam->from[1];
    *first = *end = 0;
    if (RE2D_MAX(rise, 0.0) < low || RE2D_MIN(rise, 0.0) > high)
        return;
    const double shares[] = {rise == 0 ? 0 : low / rise, rise == 0 ? 1 : high / rise};
    double columns[2];
    for (int32_t i = 0; i < 2; i++)
        columns[i] =
            (seam->from[0] + (seam->to[0] - seam->from[0]) * RE2D_CLAMP(shares[i], 0.0, 1.0)) /
                texel[0] -
            0.5 - run->first;
    *first = re2d_ceil_in(RE2D_MIN(columns[0], columns[1]) - reach, 0, run->count);
    *end = re2d_floor_in(RE2D_MAX(columns[0], columns[1]) + reach + 1, 0, run->count);
}

/* Points to the front and back of the seam, where it is nearest to a texel. Returns the side that
   the texel's middle is on. */
static int32_t find_sides(const re2d_texel_run *run, const re2d_seam *seam, int32_t index,
                          re2d_vec sides[2])
{
    double at[2];
    texel_middle(run, index, at);
    const double aside = step_aside(&run->face->shape);
    const double along[] = {seam->across[1], -seam->across[0]};
    const double length =
        (seam->to[0] - seam->from[0]) * along[0] + (seam->to[1] - seam->from[1]) * along[1];
    const double offset[] = {at[0] - seam->from[0], at[1] - seam->from[1]};
    const double margin = RE2D_MIN(aside, length / 2);
    const double distance =
        RE2D_CLAMP(offset[0] * along[0] + offset[1] * along[1], margin, length - margin);
    for (int32_t back = 0; back < 2; back++) {
        double point[2];
        for (int32_t axis = 0; axis < 2; axis++)
            point[axis] = seam->from[axis] + along[axis] * distance +
                          seam->across[axis] * (back ? -aside : aside);
        sides[back] = point_on(&run->face->shape, point);
    }
    return offset[0] * seam->across[0] + offset[1] * seam->across[1] < 0;
}

/* Whether nobody sees the face at `point`, which is on one side of the crease and has `light`. */
static bool is_buried(const re2d_level_plan *plan, const re2d_lit_face *face,
                      const re2d_seam *crease, bool back, re2d_vec point, const float light[3])
{
    const re2d_world *world = plan->scene->world;
    const re2d_surface_kind kind = re2d_kind_of(world, crease->surface);
    if (kind == RE2D_SURFACE_WALL)
        return plan->hidden[crease->surface][back];
    if (!back || (kind == RE2D_SURFACE_CEILING && light[0] + light[1] + light[2] > 0))
        return false;
    const re2d_vec air =
        re2d_along(point, re2d_side_normal(world, face->side), step_aside(&face->shape));
    return re2d_span_at(world, (const float[]){(float)air.x, (float)air.y, (float)air.h}) < 0;
}

static void mend_texel(const re2d_level_plan *plan, const re2d_texel_run *run,
                       const re2d_seam *crease, int32_t index, bool darken, float light[3])
{
    re2d_vec points[2];
    float sides[2][3];
    bool buried[2];
    const int32_t own = find_sides(run, crease, index, points);
    for (int32_t back = 0; back < 2; back++) {
        re2d_light_on(plan->map, run->face->side, points[back], sides[back]);
        buried[back] = is_buried(plan, run->face, crease, back, points[back], sides[back]);
    }
    const float *other = sides[1 - own];
    for (int32_t c = 0; c < 3 && !buried[1 - own]; c++) {
        if (!darken && buried[own])
            light[c] = RE2D_MAX(light[c], other[c]);
        else if (darken && !buried[own])
            light[c] = RE2D_MIN(light[c], other[c]);
    }
}

void re2d_mend_creases(const re2d_level_plan *plan, const re2d_seams *seams,
                       const re2d_texel_run *run, float (*light)[3])
{
    /* Darkening comes last, so that no light which is lent to a buried texel leaks on. */
    for (int32_t darken = 0; darken < 2; darken++)
        RE2D_EACH (crease, seams->creases) {
            int32_t first = 0;
            int32_t end = 0;
            find_touched(run, crease, &first, &end);
            for (int32_t i = first; i < end; i++)
                mend_texel(plan, run, crease, i, darken, light[i]);
        }
}

static bool same_light(const float a[3], const float b[3])
{
    return a[0] == b[0] && a[1] == b[1] && a[2] == b[2];
}

void re2d_find_span_light(const re2d_level_plan *plan, const re2d_seams *seams,
                          const re2d_texel_run *run, float (*span_light)[3], bool *mixed)
{
    memset(mixed, 0, (size_t)run->count * sizeof *mixed);
    RE2D_EACH (border, seams->borders) {
        int32_t first = 0;
        int32_t end = 0;
        find_touched(run, border, &first, &end);
        for (int32_t i = first; i < end; i++) {
            re2d_vec points[2];
            float sides[2][3];
            find_sides(run, border, i, points);
            for (int32_t back = 0; back < 2; back++)
                re2d_span_light_at(plan, run->face, points[back], sides[back]);
            mixed[i] |= !same_light(sides[0], sides[1]);
        }
    }
    /* Span light only changes at a border, so it is carried along between them. */
    for (int32_t i = 0; i < run->count; i++) {
        double at[2];
        if (i > 0 && !mixed[i - 1]) {
            memcpy(span_light[i], span_light[i - 1], sizeof span_light[i]);
            continue;
        }
        texel_middle(run, i, at);
        re2d_span_light_at(plan, run->face, point_on(&run->face->shape, at), span_light[i]);
    }
}
