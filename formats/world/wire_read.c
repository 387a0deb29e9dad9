/* The rules that concern the payload's layout and its redundant words are applied while reading;
   those on the tables themselves are in world/loader_rules.c. */
#include "formats/world/elements.h"
#include "formats/world/wire.h"
#include "world/derive.h"

typedef struct {
    re2d_cursor in;
    re2d_world *world;
    int32_t version;
    re2d_verdict verdict;
    re2d_pool pool;
    float (*span_rects)[4];
    int32_t *surface_cells; /* the owner of each floor and ceiling, as the surface table has it */
} decoder;

static bool expect(decoder *d, bool condition, const char *rule, const char *problem, int32_t index)
{
    if (d->in.overrun && !d->verdict.rule)
        d->verdict = (re2d_verdict){"W3", "the payload ends inside a table", 0, false};
    if (!condition && !d->verdict.rule)
        d->verdict = (re2d_verdict){rule, problem, index, false};
    return !d->verdict.rule;
}

static inline uint32_t word(decoder *d)
{
    if (d->in.rest.size < 4)
        return re2d_take_u32(&d->in);
    d->in.rest.at += 4;
    d->in.rest.size -= 4;
    return re2d_load_u32(d->in.rest.at - 4);
}

static inline int32_t integer(decoder *d)
{
    return (int32_t)word(d);
}

static inline float real(decoder *d)
{
    const uint32_t bits = word(d);
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    if (!(fabsf(value) <= RE2D_MAX_REAL))
        expect(d, false, "W4", "a number is not finite or beyond 1,000,000", 0);
    return value;
}

static void reals(decoder *d, float *values, int32_t count)
{
    for (int32_t i = 0; i < count; i++)
        values[i] = real(d);
}

static bool flag(decoder *d, const char *rule)
{
    const uint32_t value = word(d);
    expect(d, value <= 1, rule, "a switch is neither 0 nor 1", 0);
    return value != 0;
}

static void integers(decoder *d, re2d_ints *list, int32_t count)
{
    RE2D_FILL(&d->world->pool, *list, count);
    RE2D_EACH (value, *list)
        *value = integer(d);
}

static int32_t table_size(decoder *d, int32_t place_in_header)
{
    const int32_t count = integer(d);
    if (count >= 0 && count <= RE2D_MAX_ITEMS)
        return count;
    expect(d, false, "W2", "a count in the header is out of range", place_in_header);
    return 0;
}

/* Returns the number of span-wall entries. */
static int32_t read_header(decoder *d)
{
    enum {
        HEADER_BYTES = 36,
        NODES_PLACE = 6
    };

    re2d_world *world = d->world;
    expect(d, d->in.rest.size >= HEADER_BYTES, "W3", "the payload ends inside a table", 0);
    const int32_t walls = table_size(d, 0);
    const int32_t spans = table_size(d, 1);
    const int32_t cells = table_size(d, 2);
    const int32_t portals = table_size(d, 3);
    const int32_t openings = table_size(d, 4);
    const int32_t surfaces = integer(d);
    const int32_t nodes = integer(d);
    const int32_t root = integer(d);
    const int32_t span_walls = integer(d);
    const bool tree_fits = nodes >= 0 && nodes <= 2 * cells && root >= -1 && root < nodes;
    if (!expect(d, tree_fits && span_walls >= 0 && span_walls <= RE2D_MAX_SPAN_WALLS, "W2",
                "a count in the header is out of range", NODES_PLACE))
        return 0;
    expect(d, surfaces == walls + 2 * spans, "T7", "the header has the wrong number of surfaces",
           0);
    const int32_t records = walls + spans + cells + portals + openings + nodes + span_walls;
    if (!expect(d, (size_t)records <= d->in.rest.size / 4, "W3",
                "the header promises more than the payload holds", 0))
        return 0;
    RE2D_FILL(&world->pool, world->walls, walls);
    RE2D_FILL(&world->pool, world->spans, spans);
    RE2D_FILL(&world->pool, world->cells, cells);
    RE2D_FILL(&world->pool, world->portals, portals);
    RE2D_FILL(&world->pool, world->openings, openings);
    RE2D_FILL(&world->pool, world->nodes, nodes);
    world->root = root;
    return span_walls;
}

static void read_solids(decoder *d)
{
    re2d_world *world = d->world;
    RE2D_EACH (wall, world->walls) {
        reals(d, wall->from, 2);
        reals(d, wall->to, 2);
        wall->bottom = real(d);
        wall->top = real(d);
        wall->color = word(d);
        wall->flags = re2d_wire_has_flags(d->version) ? word(d) : 0;
    }
    d->span_rects = re2d_alloc(&d->pool, (size_t)world->spans.count, sizeof *d->span_rects);
    RE2D_EACH (span, world->spans) {
        *span = re2d_span_default();
        reals(d, d->span_rects[span - world->spans.at], 4);
        span->floor.base = real(d);
        span->ceiling.base = real(d);
        span->floor.color = word(d);
        span->ceiling.color = word(d);
        reals(d, span->floor.slope, 2);
        reals(d, span->ceiling.slope, 2);
    }
    RE2D_EACH (cell, world->cells) {
        reals(d, cell->at, 2);
        reals(d, cell->size, 2);
        cell->first_span = integer(d);
        cell->span_count = integer(d);
    }
}

static void read_portals(decoder *d)
{
    re2d_world *world = d->world;
    RE2D_EACH (opening, world->openings)
        opening->portal = -1;
    for (int32_t i = 0; i < world->portals.count; i++) {
        re2d_portal *p = &world->portals.at[i];
        p->cell[0] = integer(d);
        p->cell[1] = integer(d);
        p->first_opening = integer(d);
        p->opening_count = integer(d);
        reals(d, p->from, 2);
        reals(d, p->to, 2);
        p->closed = flag(d, "T3");
        p->flags = re2d_wire_has_flags(d->version) ? word(d) : 0;
        const bool is_run = p->first_opening >= 0 && p->opening_count > 0 &&
                            p->opening_count <= world->openings.count - p->first_opening;
        for (int32_t k = 0; expect(d, is_run, "T3", "a portal has a bad run of openings", i) &&
                            k < p->opening_count;
             k++) {
            int32_t *owner = &world->openings.at[p->first_opening + k].portal;
            expect(d, *owner < 0, "T3", "two portals share an opening", i);
            *owner = i;
        }
    }
    RE2D_EACH (opening, world->openings) {
        opening->bottom = real(d);
        opening->top = real(d);
        expect(d, opening->portal >= 0, "T3", "an opening belongs to no portal",
               (int32_t)(opening - world->openings.at));
    }
}

static void read_surfaces(decoder *d)
{
    d->surface_cells = RE2D_NEW(&d->pool, int32_t, 2 * d->world->spans.count);
    for (int32_t i = 0; i < re2d_surface_count(d->world); i++) {
        const int32_t span = re2d_surface_span(d->world, i);
        const int32_t kind = integer(d);
        const int32_t primitive = integer(d);
        const int32_t cell = integer(d);
        const int32_t listed_span = integer(d);
        if (span >= 0)
            d->surface_cells[i - d->world->walls.count] = cell;
        expect(d,
               kind == (int32_t)re2d_kind_of(d->world, i) && primitive == (span < 0 ? i : span) &&
                   (span >= 0 || cell == -1) && listed_span == span,
               "T7", "the surface table is not the canonical one", i);
    }
}

static void read_span_owners(decoder *d)
{
    re2d_world *world = d->world;
    for (int32_t i = 0; i < world->spans.count; i++) {
        const int32_t owner = integer(d);
        const int32_t *listed = d->surface_cells + 2 * (size_t)i;
        if (!expect(d, owner >= 0 && owner < world->cells.count, "T2", "a span names no cell", i))
            return;
        const re2d_cell *cell = &world->cells.at[owner];
        const float *rect = d->span_rects[i];
        world->spans.at[i].cell = owner;
        expect(d,
               rect[0] == cell->at[0] && rect[1] == cell->at[1] && rect[2] == cell->size[0] &&
                   rect[3] == cell->size[1],
               "T2", "a span lacks its cell's rectangle", i);
        expect(d, listed[0] == owner && listed[1] == owner, "T7",
               "the surface table names the wrong cell", i);
    }
}

static void read_closures(decoder *d)
{
    re2d_world *world = d->world;
    uint32_t *portals = RE2D_NEW(&d->pool, uint32_t, world->walls.count);
    for (int32_t i = 0; i < world->walls.count; i++)
        portals[i] = word(d);
    world->authored_walls = world->walls.count;
    for (int32_t i = 0; i < world->walls.count; i++) {
        const uint32_t opening = word(d);
        const bool valid =
            opening <= (uint32_t)world->openings.count &&
            portals[i] == (opening ? (uint32_t)world->openings.at[opening - 1].portal + 1 : 0);
        world->walls.at[i].opening =
            expect(d, valid, "T6", "a wall names an opening that is not its portal's", i)
                ? (int32_t)opening - 1
                : -1;
        if (opening)
            world->authored_walls = RE2D_MIN(world->authored_walls, i);
    }
}

static void read_lookups(decoder *d, int32_t span_walls)
{
    re2d_world *world = d->world;
    read_surfaces(d);
    RE2D_EACH (node, world->nodes) {
        node->split = real(d);
        int32_t *const fields[] = {&node->axis, &node->high, &node->low, &node->first,
                                   &node->count};
        for (int32_t i = 0; i < RE2D_COUNT(fields); i++)
            *fields[i] = integer(d);
    }
    integers(d, &world->node_cells, world->cells.count);
    read_span_owners(d);
    read_closures(d);
    for (int32_t side = 0; side < 2; side++)
        RE2D_EACH (opening, world->openings)
            opening->span[side] = integer(d);
    integers(d, &world->span_walls.starts, world->spans.count + 1);
    integers(d, &world->span_walls.entries, span_walls);
    integers(d, &world->cell_portals.starts, world->cells.count + 1);
    integers(d, &world->cell_portals.entries, 2 * world->portals.count);
}

static void read_lamp(decoder *d, re2d_lamp *lamp)
{
    lamp->state = word(d);
    lamp->generation = word(d);
    reals(d, lamp->at, 3);
    lamp->radius = real(d);
    lamp->intensity = real(d);
    reals(d, lamp->color, 3);
    lamp->shadow = flag(d, "L2");
    float *const fields[] = {&lamp->life, &lamp->age, &lamp->flicker_min, &lamp->flicker_max,
                             &lamp->flicker_rate};
    for (int32_t i = 0; i < RE2D_COUNT(fields); i++)
        *fields[i] = real(d);
    lamp->flicker_seed = word(d);
}

static void read_lighting(decoder *d)
{
    re2d_world *world = d->world;
    re2d_lighting *s = &world->lighting;
    bool *const switches[] = {&s->enabled, &s->dynamic, &s->shadows, &s->orientation_contrast,
                              &s->authored};
    for (int32_t i = 0; i < RE2D_COUNT(switches); i++)
        *switches[i] = flag(d, "L1");
    s->distance_scale = real(d);
    s->orientation_strength = real(d);
    for (int32_t slot = 0; slot < RE2D_LAMP_SLOTS; slot++)
        read_lamp(d, &world->lamps[slot]);
    RE2D_EACH (span, world->spans) {
        span->ambient.level = real(d);
        reals(d, span->ambient.color, 3);
        span->ambient.fog_density = real(d);
        span->ambient.fog_start = real(d);
        reals(d, span->ambient.fog_color, 3);
        for (int32_t i = 0; i < RE2D_COUNT(span->lamps); i++)
            span->lamps[i] = word(d);
    }
    for (int32_t slot = 0; slot < RE2D_LAMP_SLOTS; slot++) {
        const uint32_t count = word(d);
        if (expect(d, count <= (uint32_t)world->spans.count, "L5",
                   "a lamp lists more spans than there are", slot))
            integers(d, &world->lamps[slot].spans, (int32_t)count);
    }
}

static void read_name(decoder *d, re2d_table *taken, re2d_label *label)
{
    const re2d_bytes name = re2d_take_string(&d->in);
    const int32_t number = taken->count;
    if (!name.size || !expect(d, name.size <= RE2D_MAX_NAME && !memchr(name.at, 0, name.size), "N1",
                              "a name is too long or holds a NUL", number))
        return;
    expect(d, re2d_table_put(&d->pool, taken, name.at, name.size, number) == number, "N1",
           "a name is used twice", number);
    label->name = re2d_text_n(&d->world->pool, (const char *)name.at, name.size);
    label->id = label->name;
}

static void read_names(decoder *d)
{
    re2d_world *world = d->world;
    const int32_t counts[] = {world->cells.count, world->walls.count, world->spans.count,
                              world->portals.count};
    re2d_table cells = {0};
    re2d_table walls = {0};
    re2d_table spans = {0};
    re2d_table portals = {0};
    for (int32_t i = 0; i < 4; i++)
        expect(d, integer(d) == counts[i], "N1", "the names' counts differ from the header's", i);
    RE2D_EACH (cell, world->cells)
        read_name(d, &cells, &cell->label);
    RE2D_EACH (wall, world->walls)
        read_name(d, &walls, &wall->label);
    RE2D_EACH (span, world->spans)
        read_name(d, &spans, &span->label);
    RE2D_EACH (portal, world->portals)
        read_name(d, &portals, &portal->label);
}

static re2d_texts read_tags(decoder *d, int32_t surface)
{
    re2d_texts tags = {0};
    const uint32_t count = word(d);
    for (uint32_t i = 0;
         expect(d, count <= RE2D_MAX_TAGS, "N2", "a surface has over 32 tags", surface) &&
         i < count;
         i++) {
        const re2d_bytes tag = re2d_take_string(&d->in);
        const re2d_bytes core = re2d_trimmed(tag);
        if (expect(d, tag.size <= RE2D_MAX_TAG && re2d_is_tag((const char *)core.at, core.size),
                   "N2", "a tag is blank, too long or holds a control byte", surface))
            RE2D_PUSH(&d->world->pool, tags,
                      re2d_text_n(&d->world->pool, (const char *)core.at, core.size));
    }
    return tags;
}

static void read_tables(decoder *d)
{
    re2d_world *world = d->world;
    const int32_t span_walls = read_header(d);
    if (d->verdict.rule)
        return;
    read_solids(d);
    read_portals(d);
    read_lookups(d, span_walls);
    if (re2d_wire_has_lighting(d->version))
        read_lighting(d);
    if (re2d_wire_has_names(d->version))
        read_names(d);
    if (re2d_wire_has_tags(d->version)) {
        for (int32_t i = 0; i < world->walls.count; i++)
            read_tags(d, i);
        for (int32_t i = 0; i < world->spans.count; i++) {
            world->spans.at[i].floor.tags = read_tags(d, re2d_floor_surface(world, i));
            world->spans.at[i].ceiling.tags = read_tags(d, re2d_floor_surface(world, i) + 1);
        }
    }
    expect(d, d->in.rest.size == 0, "W3", "bytes follow the last table", 0);
}

re2d_verdict re2d_wire_decode(re2d_bytes payload, re2d_world *world, int32_t *version)
{
    *world = (re2d_world){0};
    decoder d = {.in.rest = payload, .world = world};
    const re2d_bytes magic = re2d_take(&d.in, 4);
    d.version = re2d_starts_with(magic, "RDW", 3) ? magic.at[3] - '0' : 0;
    *version = d.version;
    if (expect(&d, d.version >= 1 && d.version <= 6, "W1",
               "the payload does not start with RDW1 to RDW6", 0))
        read_tables(&d);
    re2d_pool_free(&d.pool);
    if (!d.verdict.rule)
        d.verdict = re2d_apply_loader_rules(world);
    for (int32_t i = 0; !d.verdict.rule && i < world->openings.count; i++)
        re2d_update_gap(world, i);
    return d.verdict;
}
