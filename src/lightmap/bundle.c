/* Puts together the bundles that the kernels take. */
#include "lightmap/kernel/rays.h"

#include <assert.h>

void re2d_bundle_begin(re2d_bundle *bundle, const re2d_sheet *sheet, int32_t index, int32_t side)
{
    bundle->count = 0;
    bundle->shaped = 0;
    bundle->sheet = sheet ? index : -1;
    const re2d_vec normal = sheet ? re2d_side_normal(sheet, side) : (re2d_vec){0, 0, 1};
    re2d_vec tangents[2];
    re2d_tangents(normal, tangents);
    re2d_store_vec(bundle->frame[2], normal);
    for (int32_t i = 0; i < 2; i++) {
        re2d_store_vec(bundle->frame[i], tangents[i]);
        re2d_store_vec(bundle->steps[i], sheet ? sheet->steps[i] : (re2d_vec){0});
    }
}

void re2d_bundle_add(re2d_bundle *bundle, re2d_vec at, const float size[2],
                     const re2d_texel_shape *shape)
{
    assert(bundle->count < RE2D_BUNDLE);
    const int32_t lane = bundle->count++;
    bundle->at[0][lane] = (float)at.x;
    bundle->at[1][lane] = (float)at.y;
    bundle->at[2][lane] = (float)at.h;
    bundle->size[0][lane] = size[0];
    bundle->size[1][lane] = size[1];
    bundle->shapes[lane] = shape;
    bundle->shaped |= (uint64_t)(shape != NULL) << lane;
}

static void add_again(re2d_bundle *bundle, const re2d_bundle *from, int32_t lane)
{
    re2d_bundle_add(bundle, (re2d_vec){from->at[0][lane], from->at[1][lane], from->at[2][lane]},
                    (const float[]){from->size[0][lane], from->size[1][lane]}, from->shapes[lane]);
}

void re2d_bundle_end(re2d_bundle *bundle)
{
    const int32_t count = bundle->count;
    assert(count > 0);
    while (bundle->count % 8)
        add_again(bundle, bundle, 0);
    bundle->lanes = bundle->count;
    bundle->count = count;
    for (int32_t axis = 0; axis < 3; axis++) {
        const float u = bundle->steps[0][axis];
        const float v = bundle->steps[1][axis];
        const float back[2] = {RE2D_MIN(u, 0.0F), RE2D_MIN(v, 0.0F)};
        const float on[2] = {RE2D_MAX(u, 0.0F), RE2D_MAX(v, 0.0F)};
        float low = INFINITY;
        float high = -INFINITY;
        for (int32_t i = 0; i < count; i++) {
            const float at = bundle->at[axis][i];
            const float least = at + back[0] * bundle->size[0][i] + back[1] * bundle->size[1][i];
            const float most = at + on[0] * bundle->size[0][i] + on[1] * bundle->size[1][i];
            low = RE2D_MIN(low, least);
            high = RE2D_MAX(high, most);
        }
        bundle->box.low[axis] = low;
        bundle->box.high[axis] = high;
    }
}

void re2d_bundle_part(const re2d_bundle *whole, uint64_t wanted, re2d_bundle *part)
{
    part->count = 0;
    part->shaped = 0;
    part->sheet = whole->sheet;
    memcpy(part->steps, whole->steps, sizeof part->steps);
    memcpy(part->frame, whole->frame, sizeof part->frame);
    for (; wanted; wanted &= wanted - 1)
        add_again(part, whole, __builtin_ctzll(wanted));
    re2d_bundle_end(part);
}
