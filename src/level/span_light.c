/* Gives each span its mean baked light. That is all the light that sprites, decals and doors get,
   and what pages make up the difference from. */
#include "base/sets.h"
#include "level/plan.h"
#include "light/lamps.h"
#include "render/patch.h"
#include "world/query.h"

float re2d_shown_light(const re2d_level_plan *plan, float light)
{
    return (float)re2d_pow(light * plan->gain, 1 / 2.2);
}

void re2d_span_light_at(const re2d_level_plan *plan, const re2d_lit_face *face, re2d_vec point,
                        float light[3])
{
    const re2d_world *world = &plan->level->world;
    int32_t span = re2d_surface_span(world, face->surface);
    if (span < 0) {
        const re2d_vec along = face->shape.axes[0];
        const bool turned = re2d_runs_backward(world, face->surface);
        const double reach = (0.001 + face->shape.rounding) * (turned == face->side.back ? 1 : -1);
        span = re2d_span_at(world,
                            (const float[]){(float)(point.x - along.y * reach),
                                            (float)(point.y + along.x * reach), (float)point.h});
    }
    for (int32_t c = 0; c < 3; c++) {
        const re2d_ambient *ambient = span < 0 ? NULL : &world->spans.at[span].ambient;
        light[c] = ambient ? ambient->level * ambient->color[c] : 1;
    }
}

static bool has_live_lamp(const re2d_world *world, int32_t span)
{
    int32_t slots[RE2D_SPAN_LAMPS];
    return re2d_selected_lamps(&world->spans.at[span], slots) > 0;
}

/* Where span light changes along a wall, its page has a line of texels that take no live light.
   So spans that a live lamp reaches share their light if they share a wall. */
static int32_t *join_spans(re2d_level_plan *plan)
{
    const re2d_level *level = plan->level;
    const re2d_world *world = &level->world;
    int32_t *sets = re2d_sets_new(&plan->pool, world->spans.count);
    re2d_ints nearby = {0};
    RE2D_EACH (face, plan->faces) {
        if (face->surface >= world->walls.count || re2d_lamp_count(world) == 0)
            continue;
        const re2d_face wall = re2d_surface_face(world, face->surface);
        const re2d_wall_sections sections = re2d_find_sections(&plan->pool, &level->scene, &wall,
                                                               face->side.back ? -1 : 1, &nearby);
        int32_t first = -1;
        RE2D_EACH (section, sections) {
            if (!has_live_lamp(world, section->span))
                continue;
            first = first < 0 ? section->span : first;
            re2d_sets_join(sets, first, section->span);
        }
        re2d_release(&plan->pool, sections.at);
    }
    return sets;
}

/* The colour is in whole bytes, so that it is the same when written as text. */
static void set_ambient(re2d_ambient *ambient, const float shown[3])
{
    const float most = RE2D_MAX(RE2D_MAX(shown[0], shown[1]), shown[2]);
    ambient->level = RE2D_MIN(most, 1.0F);
    for (int32_t c = 0; c < 3; c++)
        ambient->color[c] = most > 0 ? (float)re2d_byte(255 * shown[c] / most) / 255 : 1;
}

void re2d_set_span_light(re2d_level_plan *plan)
{
    re2d_world *world = &plan->level->world;
    int32_t *sets = join_spans(plan);

    struct {
        double light[3];
        double area;
    } *sums = re2d_alloc(&plan->pool, (size_t)world->spans.count, sizeof *sums);

    for (int32_t span = 0; span < world->spans.count; span++) {
        const float *size = re2d_span_cell(world, span)->size;
        const double area = (double)size[0] * size[1];
        const int32_t set = re2d_set_of(sets, span);
        sums[set].area += area;
        for (int32_t c = 0; c < 3; c++)
            sums[set].light[c] += area * re2d_span_light(plan->map, span)[c];
    }
    for (int32_t span = 0; span < world->spans.count; span++) {
        const int32_t set = re2d_set_of(sets, span);
        float shown[3];
        for (int32_t c = 0; c < 3; c++)
            shown[c] = re2d_shown_light(plan, (float)(sums[set].light[c] / sums[set].area));
        set_ambient(&world->spans.at[span].ambient, shown);
        world->spans.at[span].has_lighting = true;
    }
    /* With lighting off no lamp was meant to be dark, so those that a game adds may shine. */
    const re2d_lighting before = world->lighting;
    world->lighting = (re2d_lighting){.enabled = true,
                                      .dynamic = before.dynamic || !before.enabled,
                                      .shadows = before.shadows,
                                      .authored = true};
}
