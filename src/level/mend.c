/* Treats the texels beside a face's seams and edges. */
#include "level/seams.h"

#include <string.h>

/* A step in shown light that the eye takes for a line. */
#define VISIBLE_STEP 0.05F

enum {
    STEP_SAMPLES = 16 /* along a crease */
};

/* The point of the face that is nearest to (u, v), but not on its very edge. */
static re2d_vec point_on(const re2d_unrolled *shape, const double at[2])
{
    double inside[2];
    for (int32_t axis = 0; axis < 2; axis++) {
        const double half = (shape->high[axis] - shape->low[axis]) / 2;
        const double margin = RE2D_MIN(re2d_step_aside(shape), half);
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
    const double lift = re2d_step_aside(shape);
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

/* The texels of the run, from `first` to before `end`, whose middles are within `reach` texels of
   the seam. */
static void find_near(const re2d_texel_run *run, const re2d_seam *seam, double reach,
                      int32_t *first, int32_t *end)
{
    const double *texel = run->page->texel;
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

/* Those that filtering spreads over it. */
static void find_touched(const re2d_texel_run *run, const re2d_seam *seam, int32_t *first,
                         int32_t *end)
{
    find_near(run, seam, run->page->linear ? 0.98 : 0.49, first, end);
}

/* Points to the front and back of the seam, where it is nearest to `at`. Returns the side that `at`
   is on. */
static int32_t sides_near(const re2d_unrolled *shape, const re2d_seam *seam, const double at[2],
                          re2d_vec sides[2])
{
    const double aside = re2d_step_aside(shape);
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
        sides[back] = point_on(shape, point);
    }
    return offset[0] * seam->across[0] + offset[1] * seam->across[1] < 0;
}

static int32_t find_sides(const re2d_texel_run *run, const re2d_seam *seam, int32_t index,
                          re2d_vec sides[2])
{
    double at[2];
    texel_middle(run, index, at);
    return sides_near(&run->face->shape, seam, at, sides);
}

/* Whether nobody sees the face at `point`, which is on one side of the crease and has `light`. */
static bool is_buried(const re2d_level_plan *plan, const re2d_lit_face *face,
                      const re2d_seam *crease, bool back, re2d_vec point, const float light[3])
{
    const re2d_world *world = plan->scene->world;
    const re2d_surface_kind kind = re2d_kind_of(world, crease->surface);
    const bool has_light = light[0] + light[1] + light[2] > 0;
    if (kind == RE2D_SURFACE_WALL)
        return plan->hidden[crease->surface][back] || (crease->cramped[back] && has_light);
    if (!back || (kind == RE2D_SURFACE_CEILING && has_light))
        return false;
    return !re2d_is_in_span(world, re2d_along(point, re2d_side_normal(world, face->side),
                                              re2d_step_aside(&face->shape)));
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
    /* A middle that lies on the crease itself may have been given the buried side's light. */
    for (int32_t c = 0; c < 3 && !darken && buried[1 - own] && !buried[own]; c++)
        light[c] = light[c] > other[c] ? light[c] : sides[own][c];
    for (int32_t c = 0; c < 3 && !buried[1 - own]; c++) {
        if (!darken && buried[own])
            light[c] = RE2D_MAX(light[c], other[c]);
        else if (darken)
            light[c] = RE2D_MIN(light[c], other[c]);
    }
}

void re2d_mend_creases(const re2d_level_plan *plan, const re2d_seams *seams,
                       const re2d_texel_run *run, float (*light)[3], bool *creased)
{
    memset(creased, 0, (size_t)run->count * sizeof *creased);
    /* Darkening comes last, so that no light which is lent to a buried texel leaks on. */
    for (int32_t darken = 0; darken < 2; darken++)
        RE2D_EACH (crease, seams->creases) {
            int32_t first = 0;
            int32_t end = 0;
            find_touched(run, crease, &first, &end);
            for (int32_t i = first; i < end; i++) {
                mend_texel(plan, run, crease, i, darken, light[i]);
                creased[i] = true;
            }
        }
}

static bool same_light(const float a[3], const float b[3])
{
    return a[0] == b[0] && a[1] == b[1] && a[2] == b[2];
}

static bool steps_at(const re2d_level_plan *plan, const re2d_lit_face *face,
                     const re2d_seam *crease, const double at[2])
{
    re2d_vec points[2];
    float light[2][3];
    float span_light[2][3];
    sides_near(&face->shape, crease, at, points);
    for (int32_t back = 0; back < 2; back++) {
        re2d_light_on(plan->map, face->side, points[back], light[back]);
        if (is_buried(plan, face, crease, back, points[back], light[back]))
            return false;
        re2d_span_light_at(plan, face, points[back], span_light[back]);
    }
    bool steps = false;
    for (int32_t c = 0; c < 3; c++)
        steps |= fabsf(re2d_shown_light(plan, light[0][c]) - re2d_shown_light(plan, light[1][c])) >
                 VISIBLE_STEP;
    return steps && same_light(span_light[0], span_light[1]);
}

bool re2d_has_dark_line(const re2d_level_plan *plan, const re2d_lit_face *face)
{
    re2d_pool pool = {0};
    const re2d_seam_list creases = re2d_find_creases(&pool, plan, face);
    bool found = false;
    RE2D_EACH (crease, creases)
        for (int32_t i = 0; i < STEP_SAMPLES && !found; i++) {
            double at[2];
            for (int32_t axis = 0; axis < 2; axis++)
                at[axis] = crease->from[axis] +
                           (crease->to[axis] - crease->from[axis]) * (i + 0.5) / STEP_SAMPLES;
            found = steps_at(plan, face, crease, at);
        }
    re2d_pool_free(&pool);
    return found;
}

void re2d_find_span_light(const re2d_level_plan *plan, const re2d_seams *seams,
                          const re2d_texel_run *run, float (*span_light)[3], bool *mixed)
{
    bool near_border[RE2D_LONGEST_RUN] = {0};
    memset(mixed, 0, (size_t)run->count * sizeof *mixed);
    RE2D_EACH (border, seams->borders) {
        int32_t first = 0;
        int32_t end = 0;
        find_near(run, border, 1.5, &first, &end);
        for (int32_t i = first; i < end; i++)
            near_border[i] = true;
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
    /* Span light only changes at a border, so it is carried along between them. One that lies
       between two unfiltered texels mixes neither. */
    for (int32_t i = 0; i < run->count; i++) {
        double at[2];
        if (i > 0 && !near_border[i]) {
            memcpy(span_light[i], span_light[i - 1], sizeof span_light[i]);
            continue;
        }
        texel_middle(run, i, at);
        re2d_span_light_at(plan, run->face, point_on(&run->face->shape, at), span_light[i]);
    }
}

/* One channel. The line through the dimmest and the brightest span light, kept under all four. */
static void fit_step(const float span[4], const float wanted[4], float *albedo, float *emissive)
{
    int32_t low = 0;
    int32_t high = 0;
    for (int32_t i = 1; i < 4; i++) {
        low = span[i] < span[low] ? i : low;
        high = span[i] > span[high] ? i : high;
    }
    const float slope = high == low ? 0 : (wanted[high] - wanted[low]) / (span[high] - span[low]);
    *albedo = RE2D_CLAMP(slope, 0.0F, 1.0F);
    for (int32_t i = 0; i < 4; i++)
        if (*albedo * span[i] > wanted[i])
            *albedo = wanted[i] / span[i];
    *emissive = INFINITY;
    for (int32_t i = 0; i < 4; i++)
        *emissive = RE2D_MIN(*emissive, wanted[i] - *albedo * span[i]);
}

re2d_texel_shares re2d_step_with_span_light(const re2d_level_plan *plan, const re2d_texel_run *run,
                                            int32_t index, const float light[3])
{
    float span[3][4];
    float wanted[3][4];
    for (int32_t corner = 0; corner < 4; corner++) {
        double at[2];
        float span_light[3];
        float baked[3];
        texel_middle(run, index, at);
        at[0] += corner & 1 ? run->page->texel[0] : -run->page->texel[0];
        at[1] += corner & 2 ? run->page->texel[1] : -run->page->texel[1];
        const re2d_vec point = point_on(&run->face->shape, at);
        re2d_span_light_at(plan, run->face, point, span_light);
        re2d_light_on(plan->map, run->face->side, point, baked);
        for (int32_t c = 0; c < 3; c++) {
            span[c][corner] = span_light[c];
            wanted[c][corner] = re2d_shown_light(plan, RE2D_MAX(baked[c], light[c]));
        }
    }
    re2d_texel_shares shares;
    for (int32_t c = 0; c < 3; c++)
        fit_step(span[c], wanted[c], &shares.albedo[c], &shares.emissive[c]);
    return shares;
}
