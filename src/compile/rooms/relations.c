/* Compares things that lie over one another: which collide, and which stand in or on which. */
#include "compile/rooms/layout.h"
#include "world/codes.h"

#include <string.h>

/* A floor and a ceiling in one plane each show through the other, so the ceiling gives way by as
   much as a skin stands from its wall. */
#define FLOOR_THICKNESS (1.0F / 64)

enum {
    /* Of blocks that touch in plan. Far more than a world within the engine's limits has. */
    MAX_PAIRS = 1 << 25
};

static bool is_in_group(const re2d_thing *thing, const re2d_label *group)
{
    const size_t length = group->id ? strlen(group->id) : 0;
    return length && thing->label.id && strncmp(thing->label.id, group->id, length) == 0 &&
           thing->label.id[length] == '.';
}

/* The outermost group that holds one thing and not the other, and so sets them apart; or NULL. */
static const re2d_label *group_apart(const re2d_layout *l, const re2d_thing *thing,
                                     const re2d_thing *other)
{
    const re2d_label *best = NULL;
    RE2D_EACH (group, l->map->groups)
        if (is_in_group(thing, &group->label) && !is_in_group(other, &group->label) &&
            (!best || strlen(group->label.id) < strlen(best->id)))
            best = &group->label;
    return best;
}

static void report_overlap(re2d_layout *l, re2d_thing *later, const re2d_thing *earlier,
                           const re2d_box *a, const re2d_box *b)
{
    if (later->is_blamed || l->diags->errors >= RE2D_ENOUGH_ERRORS)
        return;
    later->is_blamed = true;
    const char *place =
        re2d_format(&l->pool, "x %g to %g, y %g to %g", RE2D_MAX(a->low[0], b->low[0]),
                    RE2D_MIN(a->high[0], b->high[0]), RE2D_MAX(a->low[1], b->low[1]),
                    RE2D_MIN(a->high[1], b->high[1]));
    const re2d_label *group = group_apart(l, later, earlier);
    /* What is written once and placed twice can overlap itself only by its placing. */
    const bool is_twin = group && later->label.origin == earlier->label.origin;
    const re2d_where where =
        is_twin ? RE2D_AT(group->origin, "offset") : RE2D_AT(later->label.origin, NULL);
    if (earlier->kind == RE2D_THING_CELL) {
        re2d_report(l->diags, RE2D_D_ROOM_OVERLAP, where, "%s overlaps %s in plan, at %s",
                    re2d_thing_words(l, later), re2d_thing_words(l, earlier), place);
        re2d_hint(l->diags, "a written cell is never cut; write it as a room");
        return;
    }
    re2d_report(l->diags, RE2D_D_ROOM_OVERLAP, where, "%s overlaps %s at %s, heights %g to %g",
                re2d_thing_words(l, later), re2d_thing_words(l, earlier), place,
                RE2D_MAX(later->box.low[2], earlier->box.low[2]),
                RE2D_MIN(later->box.high[2], earlier->box.high[2]));
    if (group)
        re2d_hint(l->diags, "move one of them, or see to the \"offset\" of group \"%s\"",
                  group->id);
    else if (later->incline)
        re2d_hint(l->diags, "move one of them, or end the lower one's \"top\" under the other");
}

static bool lies_right_on(const re2d_layer *upper, const re2d_layer *lower)
{
    return !re2d_is_sloped(&upper->span.floor) && !re2d_is_sloped(&lower->span.ceiling) &&
           upper->span.floor.base == lower->span.ceiling.base;
}

/* Stairs may pass through several rooms. */
static void offer_host(const re2d_layout *l, re2d_thing *guest, int32_t room)
{
    if (guest->host < 0 || l->things.at[room].box.low[2] > l->things.at[guest->host].box.low[2])
        guest->host = room;
    if (guest->foot < 0 || l->things.at[room].box.low[2] < l->things.at[guest->foot].box.low[2])
        guest->foot = room;
}

/* Rooms come first among the blocks, then inclines, solids and written cells. */
static void relate(re2d_layout *l, const re2d_block_of_layer *first,
                   const re2d_block_of_layer *second)
{
    const re2d_layer *a = &l->layers.at[first->layer];
    const re2d_layer *b = &l->layers.at[second->layer];
    re2d_thing *earlier = &l->things.at[a->thing];
    re2d_thing *later = &l->things.at[b->thing];
    if (earlier->kind >= RE2D_THING_SOLID && later->kind == earlier->kind)
        return;
    if (later->kind == RE2D_THING_CELL) {
        report_overlap(l, earlier, later, &first->box, &second->box);
    } else if (!re2d_overlap_along(&earlier->box, &later->box, 2)) {
        earlier->is_stood_on |= later->kind != RE2D_THING_SOLID && lies_right_on(b, a);
        later->is_stood_on |= later->kind != RE2D_THING_SOLID && lies_right_on(a, b);
    } else if (earlier->kind == later->kind) {
        report_overlap(l, later, earlier, &first->box, &second->box);
    } else if (earlier->kind == RE2D_THING_ROOM || later->kind == RE2D_THING_SOLID) {
        offer_host(l, later, a->thing);
    }
}

static void report_no_ceiling(re2d_layout *l, const re2d_thing *thing, const re2d_thing *host)
{
    const float end = thing->box.high[2] - 1;
    if (host) {
        re2d_report(l->diags, RE2D_D_FIELD, RE2D_AT(thing->label.origin, NULL),
                    "%s: the high end, at %g, is in no room; %s ends at %g",
                    re2d_thing_words(l, thing), end, re2d_thing_words(l, host), host->box.high[2]);
        re2d_hint(l->diags, "end it on the \"bottom\" of a room that lies over it, or give the "
                            "height of its own ceiling as \"top\"");
        return;
    }
    re2d_report(l->diags, RE2D_D_FIELD, RE2D_AT(thing->label.origin, "top"),
                "%s: \"top\" is missing, and no room holds the high end, at %g",
                re2d_thing_words(l, thing), end);
    re2d_hint(l->diags, "give the height of the ceiling over it as \"top\"");
}

static void raise_to_ceiling(re2d_layout *l, re2d_thing *thing)
{
    const re2d_thing *host = thing->host >= 0 ? &l->things.at[thing->host] : NULL;
    if (!host || host->box.high[2] < thing->box.high[2]) {
        report_no_ceiling(l, thing, host);
        return;
    }
    thing->box.high[2] = host->box.high[2];
    for (int32_t i = thing->first_block; i < thing->first_block + thing->block_count; i++) {
        re2d_layer *layer = &l->layers.at[l->blocks.at[i].layer];
        layer->span.ceiling.base = layer->heights.high = thing->box.high[2];
    }
}

/* Its sides are seen in the lowest of its rooms, and its ceiling in the highest. */
static void take_after_host(const re2d_layout *l, re2d_thing *thing)
{
    const re2d_thing *host = &l->things.at[thing->host];
    const re2d_thing *foot = &l->things.at[thing->foot];
    thing->sky |= host->sky;
    if (!thing->walls.tag)
        thing->walls.tag = foot->walls.tag;
    if (!thing->walls.has_color)
        thing->walls.color = foot->walls.color;
    if (!thing->walls.has_top) {
        thing->walls.has_top = host->walls.has_top;
        thing->walls.top = host->walls.top;
    }
}

static bool relate_pairs(re2d_layout *l)
{
    re2d_ints nearby = {0};
    int64_t pairs = 0;
    for (int32_t i = 0; i < l->blocks.count && pairs <= MAX_PAIRS; i++) {
        const re2d_block_of_layer *block = &l->blocks.at[i];
        re2d_box_tree_find(&l->block_tree, block->box, &l->pool, &nearby);
        pairs += nearby.count;
        for (int32_t k = 0; k < nearby.count && nearby.at[k] < i; k++)
            if (re2d_overlap_in_plan(&l->blocks.at[nearby.at[k]].box, &block->box))
                relate(l, &l->blocks.at[nearby.at[k]], block);
    }
    return pairs <= MAX_PAIRS || re2d_report(l->diags, RE2D_D_LIMIT, RE2D_NOWHERE,
                                             "too many rooms and solids lie over one another");
}

static void index_blocks(re2d_layout *l)
{
    re2d_box *boxes = RE2D_NEW(&l->pool, re2d_box, l->blocks.count);
    for (int32_t i = 0; i < l->blocks.count; i++)
        boxes[i] = l->blocks.at[i].box;
    l->block_tree = re2d_box_tree_build(&l->pool, boxes, l->blocks.count);
}

/* Returns whether any grew, and so may meet more than it did. */
static bool finish_inclines(re2d_layout *l)
{
    bool grew = false;
    RE2D_EACH (thing, l->things) {
        if (thing->incline && !thing->incline->has_top && !l->map->has_errors) {
            raise_to_ceiling(l, thing);
            grew = true;
        }
        if (thing->incline && thing->host >= 0)
            take_after_host(l, thing);
    }
    return grew;
}

void re2d_relate_things(re2d_layout *l)
{
    index_blocks(l);
    if (!relate_pairs(l) || (finish_inclines(l) && !relate_pairs(l)))
        return;
    RE2D_EACH (thing, l->things) {
        if (!thing->sky || !thing->walls.has_top)
            thing->walls.top = thing->box.high[2];
        if (thing->kind == RE2D_THING_SOLID && thing->host < 0 && !l->map->has_errors)
            re2d_report(l->diags, RE2D_D_SOLID_OUTSIDE, RE2D_AT(thing->label.origin, NULL),
                        "%s stands in no room, so nothing shows of it", re2d_thing_words(l, thing));
    }
    RE2D_EACH (layer, l->layers)
        if (l->things.at[layer->thing].is_stood_on)
            layer->span.ceiling.base -= FLOOR_THICKNESS;
}
