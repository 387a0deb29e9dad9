/* Gathers light: each ray brings back what leaves the texel that it hits, or the sky. */
#include "lightmap/kernel/kernel.h"

/* By a wall, rounding could put a hit on its other side, and so let light into a sealed room. A hit
   that close is lost, and the fourth number says so. */
static re2d_rgb light_at_hit(const re2d_surroundings *around, const re2d_beam *beam, int32_t lane)
{
    const re2d_lightmap *map = around->layout->map;
    const re2d_chart *chart = &map->charts.at[beam->chart[lane]];
    const float doubt = (float)RE2D_DOUBT * around->tracer->slop;
    if (!chart->size[0])
        return (re2d_rgb){0};
    int32_t square[2];
    float within[2];
    bool at_edge = false;
    for (int32_t axis = 0; axis < 2; axis++) {
        square[axis] = RE2D_MIN((int32_t)beam->on[axis][lane], chart->size[axis] - 1);
        within[axis] = beam->on[axis][lane] - (float)square[axis];
        at_edge |= within[axis] < doubt || within[axis] > 1 - doubt;
    }
    const int32_t texel = re2d_texel_in(
        map, map->squares.at[chart->first_square + square[1] * chart->size[0] + square[0]],
        within[0], within[1], doubt);
    if (texel < 0 || (at_edge && around->layout->places.at[texel].by_wall))
        return (re2d_rgb){0, 0, 0, 1};
    return around->radiance[texel];
}

/* Follows the rays that hit a filter to their ends. */
static void gather_through(const re2d_surroundings *around, const re2d_bundle *bundle,
                           uint64_t lanes, re2d_rgb sky, re2d_beam *beam,
                           re2d_rgb sums[RE2D_BUNDLE])
{
    re2d_rgb passed[RE2D_BUNDLE];
    for (uint64_t rest = lanes; rest; rest &= rest - 1)
        passed[__builtin_ctzll(rest)] = (re2d_rgb){1, 1, 1, 1};
    do {
        for (uint64_t rest = lanes; rest; rest &= rest - 1) {
            const int32_t i = __builtin_ctzll(rest);
            const re2d_light_face *face =
                beam->chart[i] < 0 ? NULL : &around->tracer->faces[beam->chart[i] / 2];
            const re2d_rgb light = passed[i] * (face ? light_at_hit(around, beam, i) : sky);
            if (face && face->filter) {
                const re2d_rgb filter = re2d_filter_on(face, beam->on[0][i], beam->on[1][i]);
                sums[i] += light * (re2d_rgb){filter[3], filter[3], filter[3], 0};
                passed[i] *= (re2d_rgb){filter[0], filter[1], filter[2], 1};
            } else {
                sums[i] += light;
                lanes &= ~(UINT64_C(1) << i);
            }
        }
    } while (lanes && pass_filters(around->tracer, bundle, INFINITY, beam));
}

/* Each ray's column and row, and its chart, or RE2D_IN_DOUBT at the edge of a square. */
static inline void find_squares(const re2d_beam *beam, int32_t lanes, float doubt,
                                int32_t found[3][RE2D_BUNDLE])
{
    for (int32_t i = 0; i < lanes; i += RE2D_LANES) {
        const vfloat u = v_load(&beam->on[0][i]);
        const vfloat v = v_load(&beam->on[1][i]);
        const vint column = v_to_int(u);
        const vint row = v_to_int(v);
        const vfloat across = u - v_from_int(column);
        const vfloat down = v - v_from_int(row);
        const vint at_edge = (v_min(across, down) < doubt) | (v_max(across, down) > 1 - doubt);
        v_store_int(&found[0][i], column);
        v_store_int(&found[1][i], row);
        v_store_int(&found[2][i],
                    v_select_int(at_edge, v_splat_int(RE2D_IN_DOUBT), v_load_int(&beam->chart[i])));
    }
}

/* Returns the lanes that need more care: at an edge, in a split square, or on a filter. */
static inline uint64_t add_plain_hits(const re2d_surroundings *around, const re2d_beam *beam,
                                      const re2d_bundle *bundle, re2d_rgb *restrict sums)
{
    _Alignas(32) int32_t found[3][RE2D_BUNDLE];
    const int32_t count = bundle->count;
    find_squares(beam, count, (float)RE2D_DOUBT * around->tracer->slop, found);
    const re2d_target *targets = around->targets;
    const int32_t *squares = around->squares;
    const re2d_rgb *radiance = around->radiance;
    uint64_t left = 0;
    for (int32_t i = 0; i < count; i++) {
        const re2d_target target = targets[found[2][i]];
        const int32_t texel =
            squares[target.first + ((found[1][i] * target.width + found[0][i]) & target.mask)];
        if (__builtin_expect(texel >= 0, 1))
            sums[i] += radiance[texel];
        else
            left |= UINT64_C(1) << i;
    }
    return left;
}

void gather_light(const re2d_surroundings *around, const re2d_bundle *bundle,
                  const re2d_heading *headings, int32_t count, re2d_rgb sums[RE2D_BUNDLE])
{
    _Alignas(32) float from_sky[3][RE2D_BUNDLE] = {0};
    re2d_beam beam;
    for (const re2d_heading *heading = headings; heading < headings + count; heading++) {
        cast_beam(around->tracer, around->samples, bundle, heading, INFINITY, &beam);
        const re2d_rgb sky = re2d_sky_toward(&around->sky, beam.direction);
        for (int32_t i = 0; i < bundle->lanes && around->sky.side; i += RE2D_LANES) {
            const vint missed = v_load_int(&beam.chart[i]) < 0;
#pragma GCC unroll 3
            for (int32_t c = 0; c < 3; c++)
                v_store(&from_sky[c][i], v_load(&from_sky[c][i]) + v_keep(missed, v_splat(sky[c])));
        }
        const uint64_t left = add_plain_hits(around, &beam, bundle, sums);
        if (left)
            gather_through(around, bundle, left, sky, &beam, sums);
    }
    for (int32_t i = 0; i < bundle->count && around->sky.side; i++)
        sums[i] += (re2d_rgb){from_sky[0][i], from_sky[1][i], from_sky[2][i], 0};
}
