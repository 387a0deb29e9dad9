/* Writes and reads entries such as {"span": 3, "ignore": ["LEAK"]}. */
#include "formats/world/silenced.h"

typedef enum {
    WALL,
    CELL,
    SPAN,
    PORTAL,
    LAMP,
    KINDS
} element_kind;

static const char *const keys[KINDS] = {"wall", "cell", "span", "portal", "lamp"};

static int32_t count_of(const re2d_world *world, element_kind kind)
{
    const int32_t counts[KINDS] = {world->walls.count, world->cells.count, world->spans.count,
                                   world->portals.count, RE2D_LAMP_SLOTS};
    return counts[kind];
}

static re2d_label *label_of(re2d_world *world, element_kind kind, int32_t index)
{
    switch (kind) {
    case WALL:
        return &world->walls.at[index].label;
    case CELL:
        return &world->cells.at[index].label;
    case SPAN:
        return &world->spans.at[index].label;
    case PORTAL:
        return &world->portals.at[index].label;
    default:
        return &world->lamps[index].label;
    }
}

void re2d_write_silenced(re2d_writer *w, const re2d_world *world, re2d_json *source)
{
    re2d_pool pool = {0};
    bool begun = false;
    re2d_write_node(w, "ignore", re2d_json_get(source->root, "ignore"));
    for (element_kind kind = WALL; kind < KINDS; kind++)
        for (int32_t i = 0; i < count_of(world, kind); i++) {
            const void *origin = label_of((re2d_world *)world, kind, i)->origin;
            const re2d_texts codes = re2d_json_ignored(&pool, source, origin);
            if (!codes.count)
                continue;
            if (!begun)
                re2d_begin_array(w, "silenced");
            begun = true;
            re2d_begin_object(w, NULL);
            re2d_write_int(w, keys[kind], i);
            re2d_write_texts(w, "ignore", &codes);
            re2d_end_object(w);
            re2d_release(&pool, codes.at);
        }
    if (begun)
        re2d_end_array(w);
    re2d_pool_free(&pool);
}

void re2d_read_silenced(const cJSON *root, re2d_world *world)
{
    const cJSON *entries = re2d_json_get(root, "silenced");
    RE2D_JSON_EACH (entry, entries)
        for (element_kind kind = WALL; kind < KINDS; kind++) {
            const double index = cJSON_GetNumberValue(re2d_json_get(entry, keys[kind]));
            if (index >= 0 && index < count_of(world, kind))
                label_of(world, kind, (int32_t)index)->origin = entry;
        }
}
