/* One list of the section's fields serves for writing and for reading. Each element is visited as
   a copy, which is stored back only when a section is applied. */
#include "formats/world/room_names.h"

#include "check/check.h"

enum {
    LEAST_PLACE_BYTES = 32
};

typedef struct {
    re2d_buffer *out; /* NULL when reading */
    re2d_cursor in;
    re2d_pool *pool;
    bool is_sound;
} codec;

static void text(codec *c, const char **value)
{
    if (c->out) {
        re2d_put_string(c->out, *value);
        return;
    }
    const re2d_bytes bytes = re2d_take_string(&c->in);
    *value = bytes.size ? re2d_text_n(c->pool, (const char *)bytes.at, bytes.size) : NULL;
}

static uint32_t word(codec *c, uint32_t value, uint32_t most)
{
    if (c->out)
        re2d_put_u32(c->out, value);
    else
        value = re2d_take_u32(&c->in);
    c->is_sound &= value <= most;
    return value <= most ? value : 0;
}

static void real(codec *c, float *value)
{
    if (c->out)
        re2d_put_f32(c->out, *value);
    else
        *value = re2d_take_f32(&c->in);
    c->is_sound &= fabsf(*value) <= RE2D_MAX_REAL;
}

static re2d_wall visit_wall(codec *c, re2d_wall wall)
{
    wall.one_sided = word(c, wall.one_sided, 1);
    wall.is_skin = word(c, wall.is_skin, 1);
    text(c, &wall.label.room);
    text(c, &wall.label.part);
    text(c, &wall.back_id);
    text(c, &wall.back_room);
    return wall;
}

static re2d_span visit_span(codec *c, re2d_span span)
{
    span.sky = word(c, span.sky, 1);
    text(c, &span.label.room);
    for (int32_t i = 0; i < 2; i++) {
        re2d_plane *plane = i ? &span.ceiling : &span.floor;
        text(c, &plane->room);
        text(c, &plane->part);
        text(c, &plane->part_tag);
    }
    span.label.part = span.floor.part;
    return span;
}

static re2d_portal visit_portal(codec *c, re2d_portal portal)
{
    portal.automatic = word(c, portal.automatic, 1);
    text(c, &portal.label.part);
    return portal;
}

static re2d_place visit_place(codec *c, re2d_place place)
{
    place.kind = (re2d_place_kind)word(c, place.kind, RE2D_PLACE_GROUP);
    for (int32_t axis = 0; axis < 3; axis++) {
        real(c, &place.box.low[axis]);
        real(c, &place.box.high[axis]);
    }
    text(c, &place.label.id);
    c->is_sound &= place.label.id != NULL;
    return place;
}

/* `target` is NULL unless the section is applied. */
static void visit_tables(codec *c, const re2d_world *world, re2d_world *target)
{
    re2d_player player = world->player;
    real(c, &player.radius);
    real(c, &player.height);
    real(c, &player.step);
    c->is_sound &= player.radius == 0 || (player.radius >= RE2D_LEAST_PLAYER_RADIUS &&
                                          player.step >= 0 && player.step < player.height);
    if (target)
        target->player = player;
    for (int32_t i = 0; i < world->cells.count; i++) {
        const uint32_t kind = word(c, world->cells.at[i].kind, RE2D_CELL_ROOM);
        if (target)
            target->cells.at[i].kind = (re2d_cell_kind)kind;
    }
    for (int32_t i = 0; i < world->walls.count; i++) {
        const re2d_wall wall = visit_wall(c, world->walls.at[i]);
        if (target)
            target->walls.at[i] = wall;
    }
    for (int32_t i = 0; i < world->spans.count; i++) {
        const re2d_span span = visit_span(c, world->spans.at[i]);
        if (target)
            target->spans.at[i] = span;
    }
    for (int32_t i = 0; i < world->portals.count; i++) {
        const re2d_portal portal = visit_portal(c, world->portals.at[i]);
        if (target)
            target->portals.at[i] = portal;
    }
}

void re2d_put_room_names(re2d_buffer *out, const re2d_world *world)
{
    codec c = {.out = out};
    visit_tables(&c, world, NULL);
    re2d_put_i32(out, world->places.count);
    RE2D_EACH (place, world->places)
        visit_place(&c, *place);
}

bool re2d_take_room_names(re2d_cursor in, re2d_world *world, bool apply)
{
    re2d_pool scratch = {0};
    codec c = {.in = in, .pool = apply ? &world->pool : &scratch, .is_sound = true};
    visit_tables(&c, world, apply ? world : NULL);
    const uint32_t count = word(&c, 0, (uint32_t)(c.in.rest.size / LEAST_PLACE_BYTES));
    for (uint32_t i = 0; i < count; i++) {
        const re2d_place place = visit_place(&c, (re2d_place){0});
        if (apply)
            RE2D_PUSH(&world->pool, world->places, place);
    }
    re2d_pool_free(&scratch);
    return c.is_sound && !c.in.overrun;
}
