#include "world/changes.h"

#include "base/text.h"
#include "world/geometry.h"

#include <string.h>

/* Checksums of what a thing is called, of where it is, and of everything about it. */
enum {
    BY_ID_AND_ALL,
    BY_ALL,
    BY_ID,
    BY_SHAPE,
    KEYS
};

typedef struct {
    uint64_t keys[KEYS];
    bool exists;
    int32_t partner;
} thing;

typedef RE2D_LIST(thing) things;

#define SUM(...) re2d_checksum((const double[]){__VA_ARGS__}, sizeof((const double[]){__VA_ARGS__}))

static uint64_t joined(uint64_t a, uint64_t b)
{
    return re2d_checksum((const uint64_t[]){a, b}, 2 * sizeof a);
}

static uint64_t text_sum(const char *text)
{
    return text ? re2d_checksum(text, strlen(text)) : 0;
}

static thing thing_of(const char *id, int32_t kind, uint64_t shape, uint64_t rest)
{
    const uint64_t all = joined(shape, rest);
    const uint64_t name = id ? joined(text_sum(id), (uint64_t)kind) : 0;
    return (thing){{id ? joined(name, all) : 0, all, name, shape}, true, -1};
}

static thing plane_thing(const re2d_world *world, int32_t surface)
{
    uint64_t rest = 0;
    const re2d_span *span = &world->spans.at[re2d_surface_span(world, surface)];
    const re2d_cell *cell = &world->cells.at[span->cell];
    const re2d_plane *plane = re2d_surface_plane(world, surface);
    const re2d_surface_kind kind = re2d_kind_of(world, surface);
    RE2D_EACH (tag, plane->tags)
        rest = joined(rest, text_sum(*tag));
    return thing_of(span->label.id ? span->label.id : span->label.tag, (int32_t)kind,
                    SUM(kind, cell->at[0], cell->at[1], cell->size[0], cell->size[1]),
                    joined(rest, SUM(plane->base, plane->slope[0], plane->slope[1], plane->color)));
}

static thing surface_thing(const re2d_world *world, int32_t index)
{
    if (index >= world->walls.count)
        return plane_thing(world, index);
    const re2d_wall *w = &world->walls.at[index];
    return thing_of(w->label.id, -(w->opening >= 0),
                    SUM(w->from[0], w->from[1], w->to[0], w->to[1], w->opening >= 0),
                    SUM(w->bottom, w->top, w->color, w->flags));
}

static thing span_thing(const re2d_world *world, int32_t index)
{
    const re2d_span *span = &world->spans.at[index];
    const thing t = plane_thing(world, re2d_floor_surface(world, index));
    return thing_of(
        span->label.id ? span->label.id : span->label.tag, 0, t.keys[BY_SHAPE],
        joined(re2d_checksum(&span->ambient, sizeof span->ambient),
               SUM(span->floor.base, span->ceiling.base, span->floor.slope[0], span->floor.slope[1],
                   span->ceiling.slope[0], span->ceiling.slope[1])));
}

static thing portal_thing(const re2d_world *world, int32_t index)
{
    const re2d_portal *p = &world->portals.at[index];
    uint64_t rest = SUM(p->closed, p->flags);
    for (int32_t i = p->first_opening; i < p->first_opening + p->opening_count; i++)
        rest = joined(rest, SUM(world->openings.at[i].bottom, world->openings.at[i].top));
    return thing_of(p->label.id, 0, SUM(p->from[0], p->from[1], p->to[0], p->to[1]), rest);
}

/* A lamp with no id is its slot, whatever else changes. */
static thing lamp_thing(const re2d_world *world, int32_t slot)
{
    const re2d_lamp *l = &world->lamps[slot];
    thing t =
        thing_of(l->label.id, 0, SUM(l->at[0], l->at[1], l->at[2]),
                 SUM(l->radius, l->intensity, l->color[0], l->color[1], l->color[2], l->shadow,
                     l->flicker_min, l->flicker_max, l->flicker_rate, l->flicker_seed));
    t.keys[BY_SHAPE] = l->label.id ? 0 : SUM(slot);
    t.exists = re2d_lamp_is_on(l);
    return t;
}

static things list_things(re2d_pool *pool, const re2d_world *world, re2d_compared_table table)
{
    static thing (*const makers[])(const re2d_world *, int32_t) = {surface_thing, span_thing,
                                                                   portal_thing, lamp_thing};
    const int32_t counts[] = {re2d_surface_count(world), world->spans.count, world->portals.count,
                              RE2D_LAMP_SLOTS};
    things list = {0};
    for (int32_t i = 0; i < counts[table]; i++)
        RE2D_PUSH(pool, list, makers[table](world, i));
    return list;
}

/* Things with equal keys pair off in order. */
static void pair_by(re2d_pool *pool, const things *before, const things *after, int32_t key)
{
    if (before->count <= 0)
        return;
    re2d_table groups = {0};
    int32_t *heads = RE2D_NEW(pool, int32_t, before->count + 1);
    int32_t *next = RE2D_NEW(pool, int32_t, before->count);
    for (int32_t i = before->count - 1; i >= 0; i--) {
        const thing *t = &before->at[i];
        if (!t->exists || t->partner >= 0 || !t->keys[key])
            continue;
        const int32_t group = re2d_table_put(pool, &groups, &t->keys[key], sizeof(uint64_t), i);
        next[i] = heads[group];
        heads[group] = i + 1;
    }
    for (int32_t i = 0; i < after->count; i++) {
        thing *t = &after->at[i];
        int32_t *head = t->exists && t->partner < 0 && t->keys[key]
                            ? &heads[re2d_table_put(pool, &groups, &t->keys[key], sizeof(uint64_t),
                                                    before->count)]
                            : NULL;
        if (!head || !*head)
            continue;
        t->partner = *head - 1;
        before->at[t->partner].partner = i;
        *head = next[t->partner];
    }
}

static const char *name_of(re2d_pool *pool, const re2d_world *world, re2d_compared_table table,
                           int32_t index)
{
    if (table == RE2D_TABLE_SURFACES)
        return re2d_describe_surface(pool, world, index);
    if (table == RE2D_TABLE_SPANS)
        return re2d_describe_span(pool, world, index);
    return table == RE2D_TABLE_PORTALS
               ? re2d_describe(pool, "portal", &world->portals.at[index].label, index)
               : re2d_describe(pool, "lamp", &world->lamps[index].label, index);
}

re2d_table_changes re2d_find_changes(re2d_pool *pool, const re2d_world *before,
                                     const re2d_world *after, re2d_compared_table table)
{
    const things old = list_things(pool, before, table);
    const things new = list_things(pool, after, table);
    for (int32_t key = 0; key < KEYS; key++)
        pair_by(pool, &old, &new, key);
    re2d_table_changes result = {0};
    for (int32_t i = 0; i < new.count; i++) {
        const thing *t = &new.at[i];
        result.moved += t->partner >= 0 && t->partner != i;
        if (t->exists && (t->partner < 0 || old.at[t->partner].keys[BY_ALL] != t->keys[BY_ALL]))
            RE2D_PUSH(pool, result.changes,
                      (re2d_change){t->partner, i, name_of(pool, after, table, i)});
    }
    for (int32_t i = 0; i < old.count; i++)
        if (old.at[i].exists && old.at[i].partner < 0)
            RE2D_PUSH(pool, result.changes, (re2d_change){i, -1, name_of(pool, before, table, i)});
    return result;
}
