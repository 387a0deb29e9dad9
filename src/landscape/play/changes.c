#include "landscape/play/changes.h"

#include "base/sort.h"

re2d_vertex_changes re2d_net_changes(re2d_pool *pool, const re2d_vertex_changes *changes,
                                     bool with_foreign)
{
    re2d_ranking order = {0};
    for (int32_t i = 0; i < changes->count; i++)
        if (with_foreign || !changes->at[i].is_foreign)
            RE2D_PUSH(pool, order, (re2d_ranked){changes->at[i].at, i});
    re2d_sort_ranking(&order);
    re2d_vertex_changes net = {0};
    for (int32_t i = 0; i < order.count;) {
        re2d_vertex_change sum = changes->at[order.at[i].index];
        for (; i < order.count && changes->at[order.at[i].index].at == sum.at; i++)
            memcpy(sum.after, changes->at[order.at[i].index].after, sizeof sum.after);
        if (re2d_record_differs(&sum))
            RE2D_PUSH(pool, net, sum);
    }
    re2d_release(pool, order.at);
    return net;
}

re2d_vertex_change *re2d_find_change(const re2d_vertex_changes *changes, size_t at)
{
    int32_t low = 0;
    for (int32_t high = changes->count; low < high;) {
        const int32_t middle = low + (high - low) / 2;
        if (changes->at[middle].at < at)
            low = middle + 1;
        else
            high = middle;
    }
    return low < changes->count && changes->at[low].at == at ? &changes->at[low] : NULL;
}

static void count_record(re2d_land_counts *counts, const uint8_t *record, int64_t times)
{
    const re2dl_vertex vertex = re2dl_read_record(record);
    const int32_t height = re2dl_height(&vertex);
    counts->land += times * (height > RE2DL_SEA_BOTTOM);
    counts->parasites += times * (height > RE2DL_SEA_BOTTOM && height < 0);
    counts->transit += times * vertex.transit;
    counts->groups[re2d_decorator_group(vertex.decorator)] += times * (vertex.decorator > 0);
}

bool re2d_count_changes(re2d_land_counts *counts, const re2d_vertex_changes *changes)
{
    const int32_t summit = counts->highest;
    bool lowered = false;
    RE2D_EACH (change, *changes) {
        const int32_t before = re2d_record_level(change->before) - RE2D_SEA_LEVEL;
        const int32_t after = re2d_record_level(change->after) - RE2D_SEA_LEVEL;
        count_record(counts, change->before, -1);
        count_record(counts, change->after, 1);
        counts->highest = RE2D_MAX(counts->highest, after);
        lowered |= before == summit && after < before;
    }
    return !lowered || counts->highest > summit;
}

uint64_t re2d_hash_records(const uint8_t *records, size_t first, size_t count)
{
    /* An even stride keeps each vertex's factor odd, and so the product one to one. */
    const uint64_t stride = 0x9E3779B97F4A7C16U;
    uint64_t factor = 0xD6E8FEB86659FD93U + stride * first;
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++, factor += stride) {
        const uint8_t *record = records + RE2DL_SERVER_RECORD * i;
        const uint64_t bits = re2dl_load_u32(record) | (uint64_t)re2dl_load_u16(record + 4) << 32;
        const uint64_t product = bits * factor;
        sum += product ^ product >> 29;
    }
    return sum;
}
