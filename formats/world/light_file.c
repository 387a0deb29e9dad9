/* Writes and reads the sections of a .re2dlight. */
#include "formats/world/light_file.h"

#include "base/text.h"

#include "formats/deflate.h"
#include "formats/world/room_names.h"

#define MAGIC "RE2DLITE"

enum {
    CRC_AT = 12,
    CHECKED_FROM = 16,
    SECTION_COUNT_AT = 24,
    HEADER_BYTES = 28
};

bool re2d_is_light_file(re2d_bytes bytes)
{
    return re2d_starts_with(bytes, MAGIC, 8);
}

static size_t begin_section(re2d_buffer *out, const char *tag)
{
    re2d_put(out, tag, 4);
    re2d_put_u32(out, 0);
    return out->size;
}

/* Sections are padded to whole words, so that a game can map the file and hand them to a GPU. */
static void end_section(re2d_buffer *out, size_t start)
{
    re2d_put(out, "\0\0\0", (4 - out->size % 4) % 4);
    re2d_store_u32(out->at + start - 4, (uint32_t)(out->size - start));
}

/* Sets the file's own checksum. */
static re2d_bytes sealed(re2d_buffer *out)
{
    re2d_store_u32(out->at + CRC_AT,
                   re2d_crc32(0, (re2d_bytes){out->at + CHECKED_FROM, out->size - CHECKED_FROM}));
    return re2d_buffer_bytes(out);
}

static void put_table(re2d_buffer *out, int32_t slot, const re2d_shadow_table *table)
{
    const size_t start = begin_section(out, table->doors_fixed ? "SHDF" : "SHAD");
    re2d_put_i32(out, slot);
    for (int32_t axis = 0; axis < 3; axis++)
        re2d_put_f32(out, table->at[axis]);
    re2d_put_f32(out, table->radius);
    re2d_put_i32(out, table->rows.count);
    re2d_put_i32(out, table->blockers.count);
    RE2D_EACH (row, table->rows) {
        re2d_put_i32(out, row->surface);
        re2d_put_i32(out, row->first);
        re2d_put_i32(out, row->count);
    }
    RE2D_EACH (blocker, table->blockers)
        re2d_put_i32(out, *blocker);
    end_section(out, start);
}

static int32_t label_count(const re2d_world *world)
{
    return world->cells.count + world->walls.count + world->spans.count + world->portals.count +
           RE2D_LAMP_SLOTS;
}

/* Cells, walls, spans, portals, lamp slots. */
static const re2d_label *label_at(const re2d_world *world, int32_t index)
{
    if (index < world->cells.count)
        return &world->cells.at[index].label;
    index -= world->cells.count;
    if (index < world->walls.count)
        return &world->walls.at[index].label;
    index -= world->walls.count;
    if (index < world->spans.count)
        return &world->spans.at[index].label;
    index -= world->spans.count;
    return index < world->portals.count ? &world->portals.at[index].label
                                        : &world->lamps[index - world->portals.count].label;
}

re2d_bytes re2d_light_encode(re2d_pool *pool, const re2d_world *world, uint64_t world_checksum,
                             const re2d_shadows *shadows)
{
    re2d_buffer out = {.pool = pool};
    const bool has_rooms = world->places.count > 0;
    uint32_t sections = has_rooms ? 2 : 1;
    for (int32_t slot = 0; slot < RE2D_LAMP_SLOTS; slot++)
        sections += shadows->lamps[slot].present;
    re2d_put(&out, MAGIC, 8);
    re2d_put_u32(&out, RE2D_LIGHT_VERSION);
    re2d_put_u32(&out, 0);
    re2d_put_u64(&out, world_checksum);
    re2d_put_u32(&out, sections);
    for (int32_t slot = 0; slot < RE2D_LAMP_SLOTS; slot++)
        if (shadows->lamps[slot].present)
            put_table(&out, slot, &shadows->lamps[slot]);
    const size_t start = begin_section(&out, "NAME");
    re2d_put_i32(&out, label_count(world));
    for (int32_t i = 0; i < label_count(world); i++) {
        re2d_put_string(&out, label_at(world, i)->id);
        re2d_put_string(&out, label_at(world, i)->tag);
    }
    end_section(&out, start);
    if (has_rooms) {
        const size_t rooms = begin_section(&out, "ROOM");
        re2d_put_room_names(&out, world);
        end_section(&out, rooms);
    }
    return sealed(&out);
}

re2d_bytes re2d_light_add_section(re2d_pool *pool, re2d_bytes file, const char *tag,
                                  re2d_bytes content)
{
    re2d_buffer out = {.pool = pool};
    re2d_put(&out, file.at, file.size);
    const size_t start = begin_section(&out, tag);
    re2d_put(&out, content.at, content.size);
    end_section(&out, start);
    re2d_store_u32(out.at + SECTION_COUNT_AT, re2d_load_u32(out.at + SECTION_COUNT_AT) + 1);
    return sealed(&out);
}

re2d_bytes re2d_light_find_section(re2d_bytes file, const char *tag)
{
    re2d_cursor in = {.rest = file};
    re2d_take(&in, HEADER_BYTES);
    while (in.rest.size && !in.overrun) {
        const re2d_bytes found = re2d_take(&in, 4);
        const re2d_bytes content = re2d_take_string(&in);
        if (re2d_starts_with(found, tag, 4))
            return content;
    }
    return (re2d_bytes){0};
}

const char *re2d_light_read_header(re2d_bytes bytes, re2d_light_header *header)
{
    if (!re2d_is_light_file(bytes) || bytes.size < HEADER_BYTES)
        return "it does not start as a .re2dlight file does";
    re2d_cursor in = {.rest = {bytes.at + 8, bytes.size - 8}};
    header->version = re2d_take_u32(&in);
    const uint32_t crc = re2d_take_u32(&in);
    header->world_checksum = re2d_take_u64(&in);
    header->sections = re2d_take_u32(&in);
    if (header->version != RE2D_LIGHT_VERSION)
        return "it has a version that this re2dbake does not know";
    return crc == re2d_crc32(0, (re2d_bytes){bytes.at + CHECKED_FROM, bytes.size - CHECKED_FROM})
               ? NULL
               : "its checksum does not match its content";
}

static bool is_valid_table(const re2d_shadow_table *table, const re2d_world *world)
{
    int32_t last = -1;
    int32_t next = 0;
    RE2D_EACH (row, table->rows) {
        if (row->surface <= last || row->surface >= re2d_surface_count(world) ||
            row->first != next || row->count < RE2D_DARK ||
            row->count > table->blockers.count - next)
            return false;
        last = row->surface;
        next += RE2D_MAX(row->count, 0);
    }
    RE2D_EACH (blocker, table->blockers)
        if (*blocker < 0 || (*blocker & ~RE2D_DOOR_BIT) >= re2d_surface_count(world))
            return false;
    return true;
}

static bool read_table(re2d_cursor in, bool doors_fixed, const re2d_world *world,
                       re2d_shadows *shadows)
{
    const uint32_t slot = re2d_take_u32(&in);
    re2d_shadow_table table = {.present = true, .doors_fixed = doors_fixed};
    for (int32_t axis = 0; axis < 3; axis++)
        table.at[axis] = re2d_take_f32(&in);
    table.radius = re2d_take_f32(&in);
    const uint32_t rows = re2d_take_u32(&in);
    const uint32_t blockers = re2d_take_u32(&in);
    if (in.overrun || slot >= RE2D_LAMP_SLOTS ||
        (uint64_t)rows * 12 + (uint64_t)blockers * 4 != in.rest.size)
        return false;
    RE2D_FILL(&shadows->pool, table.rows, (int32_t)rows);
    RE2D_FILL(&shadows->pool, table.blockers, (int32_t)blockers);
    RE2D_EACH (row, table.rows) {
        row->surface = re2d_take_i32(&in);
        row->first = re2d_take_i32(&in);
        row->count = re2d_take_i32(&in);
    }
    RE2D_EACH (blocker, table.blockers)
        *blocker = re2d_take_i32(&in);
    shadows->lamps[slot] = table;
    return is_valid_table(&table, world);
}

static const char *take_text(re2d_cursor *in, re2d_pool *pool)
{
    const re2d_bytes text = re2d_take_string(in);
    return text.size ? re2d_text_n(pool, (const char *)text.at, text.size) : NULL;
}

static bool read_labels(re2d_cursor in, re2d_world *world, bool apply)
{
    if (re2d_take_i32(&in) != label_count(world))
        return false;
    const char *last_tag = NULL;
    for (int32_t i = 0; i < label_count(world); i++) {
        const char *id = take_text(&in, &world->pool);
        const char *tag = take_text(&in, &world->pool);
        /* Spans written in one cell share its id's very pointer, as they do after lowering. */
        last_tag = re2d_same(tag, last_tag) ? last_tag : tag;
        if (apply)
            *(re2d_label *)label_at(world, i) =
                (re2d_label){id, label_at(world, i)->name, .tag = last_tag};
    }
    return !in.overrun;
}

/* Either section may be absent. */
static bool read_names(re2d_cursor labels, re2d_cursor rooms, re2d_world *world, bool apply)
{
    return (!labels.rest.at || read_labels(labels, world, apply)) &&
           (!rooms.rest.at || re2d_take_room_names(rooms, world, apply));
}

re2d_light_state re2d_light_decode(re2d_bytes bytes, re2d_world *world, uint64_t world_checksum,
                                   re2d_shadows *shadows, const char **problem)
{
    re2d_light_header header = {0};
    *problem = re2d_light_read_header(bytes, &header);
    if (*problem)
        return RE2D_LIGHT_CORRUPT;
    if (header.world_checksum != world_checksum)
        return RE2D_LIGHT_OTHER_WORLD;
    re2d_cursor in = {.rest = {bytes.at + HEADER_BYTES, bytes.size - HEADER_BYTES}};
    re2d_cursor labels = {0};
    re2d_cursor rooms = {0};
    bool sound = true;
    for (uint32_t i = 0; sound && i < header.sections; i++) {
        const re2d_bytes tag = re2d_take(&in, 4);
        const re2d_cursor section = {.rest = re2d_take_string(&in)};
        const bool doors_fixed = re2d_starts_with(tag, "SHDF", 4);
        const bool is_table = doors_fixed || re2d_starts_with(tag, "SHAD", 4);
        sound = !in.overrun && (!is_table || read_table(section, doors_fixed, world, shadows));
        if (re2d_starts_with(tag, "NAME", 4))
            labels = section;
        if (re2d_starts_with(tag, "ROOM", 4))
            rooms = section;
    }
    if (sound && in.rest.size == 0 && read_names(labels, rooms, world, false))
        return read_names(labels, rooms, world, true) ? RE2D_LIGHT_OK : RE2D_LIGHT_CORRUPT;
    re2d_shadows_free(shadows);
    *problem = "a section is cut short or names things that the world lacks";
    return RE2D_LIGHT_CORRUPT;
}
