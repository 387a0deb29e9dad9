/* All that a game needs to use re2dbake's landscapes: the lattice, the records, the texture
   names, picking and deltas. C99 or C++, no dependencies, no allocation, no I/O. */
#ifndef RE2D_FORMATS_INCLUDE_RE2D_LANDSCAPE_H
#define RE2D_FORMATS_INCLUDE_RE2D_LANDSCAPE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    RE2DL_SEA_BOTTOM = -8,
    RE2DL_HIGHEST = 247,
    RE2DL_LEAST_CHANGE = -8,
    RE2DL_MOST_CHANGE = 7,
    RE2DL_FIRST_OBSTACLE = 64, /* decorators from here on cannot be walked over */
    RE2DL_ARRAY_HEADER = 8,    /* u32 columns, u32 rows */
    RE2DL_SERVER_RECORD = 6
};

enum {
    RE2DL_DEAD,
    RE2DL_HALF_LIVE,
    RE2DL_LIVE
};

enum {
    RE2DL_BOTTOM,
    RE2DL_CLIFF,
    RE2DL_STONE,
    RE2DL_DRY,
    RE2DL_SOFT,
    RE2DL_DIRT,
    RE2DL_SAND,
    RE2DL_TYPES
};

/* Bits of landscape.mask.binary, above the state in bits 0 and 1. */
enum {
    RE2DL_MASK_TRANSIT = 4,
    RE2DL_MASK_WATER = 8,
    RE2DL_MASK_PASSABLE = 16,
    RE2DL_MASK_OCEAN = 32 /* only if the settings in landscape.json have "ocean" */
};

/* Ground units between neighbours and between rows; screen pixels between rows and for a ground
   unit of height. */
#define RE2DL_EDGE 48.0
#define RE2DL_ROW 41.569219381653056
#define RE2DL_SCREEN_ROW 30.0
#define RE2DL_SCREEN_LIFT 0.6922

/* `width` by `height` fragments, stored as `columns` by `rows` vertices. */
typedef struct {
    int32_t width;
    int32_t height;
    int32_t chunk;
    int32_t columns;
    int32_t rows;
} re2dl_lattice;

typedef struct {
    double x;
    double y;
} re2dl_point;

typedef struct {
    uint8_t type;
    uint8_t alteration; /* 0 or 1 */
    uint8_t variation;  /* 0 to 15 */
    int16_t base;       /* the baked height in steps */
    int8_t change;      /* what play has added to it */
    uint8_t decorator;
    uint8_t grass;  /* 0 to 3 */
    uint8_t snow;   /* 0 to 2 */
    uint8_t burned; /* 0 to 2 */
    bool transit;
} re2dl_vertex;

static inline re2dl_lattice re2dl_lattice_of(int32_t width, int32_t height, int32_t chunk)
{
    const re2dl_lattice lattice = {width, height, chunk, width + height / 2 + 1, height + 1};
    return lattice;
}

static inline size_t re2dl_index(const re2dl_lattice *lattice, int32_t x, int32_t y)
{
    return (size_t)y * (size_t)lattice->columns + (size_t)x;
}

/* A row's vertices that are not dead are start <= x < end. */
static inline int32_t re2dl_row_start(const re2dl_lattice *lattice, int32_t y)
{
    return (y - 1) / (2 * lattice->chunk) * lattice->chunk;
}

static inline int32_t re2dl_row_end(const re2dl_lattice *lattice, int32_t y)
{
    return y / (2 * lattice->chunk) * lattice->chunk + lattice->width + 1;
}

/* Any x and y may be asked about. */
static inline int32_t re2dl_state(const re2dl_lattice *lattice, int32_t x, int32_t y)
{
    if (y < 0 || y > lattice->height || x < re2dl_row_start(lattice, y) ||
        x >= re2dl_row_end(lattice, y))
        return RE2DL_DEAD;
    return 2 * x - y >= 0 && 2 * x - y <= 2 * (lattice->width - lattice->chunk) ? RE2DL_LIVE
                                                                                : RE2DL_HALF_LIVE;
}

/* The step to each of the six neighbours, clockwise from east. */
static inline int32_t re2dl_step_x(int32_t neighbour)
{
    static const int32_t steps[] = {1, 1, 0, -1, -1, 0};
    return steps[neighbour];
}

static inline int32_t re2dl_step_y(int32_t neighbour)
{
    return re2dl_step_x((neighbour + 5) % 6);
}

/* The steps between two vertices that are dx, dy apart. */
static inline int32_t re2dl_distance(int32_t dx, int32_t dy)
{
    const int32_t skew = dx - dy;
    return ((dx < 0 ? -dx : dx) + (dy < 0 ? -dy : dy) + (skew < 0 ? -skew : skew)) / 2;
}

static inline re2dl_point re2dl_to_ground(double x, double y)
{
    const re2dl_point ground = {RE2DL_EDGE * (x - y / 2), RE2DL_ROW * y};
    return ground;
}

/* `rise` is the height above the sea in ground units: steps times "stepHeight". */
static inline re2dl_point re2dl_to_screen(double x, double y, double rise)
{
    const re2dl_point screen = {RE2DL_EDGE * (x - y / 2),
                                RE2DL_SCREEN_ROW * y - RE2DL_SCREEN_LIFT * rise};
    return screen;
}

/* At sea level. */
static inline re2dl_point re2dl_from_screen(double x, double y)
{
    const re2dl_point vertex = {x / RE2DL_EDGE + y / (2 * RE2DL_SCREEN_ROW), y / RE2DL_SCREEN_ROW};
    return vertex;
}

/* Whether a file's bytes are an array of the lattice's size with records of `record` bytes. */
static inline bool re2dl_array_fits(const re2dl_lattice *lattice, const uint8_t *bytes, size_t size,
                                    size_t record)
{
    if (!bytes || size != RE2DL_ARRAY_HEADER + re2dl_index(lattice, 0, lattice->rows) * record)
        return false;
    for (int32_t i = 0; i < RE2DL_ARRAY_HEADER; i++)
        if (bytes[i] != (uint8_t)((i < 4 ? lattice->columns : lattice->rows) >> (i % 4 * 8)))
            return false;
    return true;
}

static inline int32_t re2dl_height(const re2dl_vertex *vertex)
{
    return vertex->base + vertex->change;
}

/* The stored type never changes in play, so ground dug below the sea, and land won from it, get
   their types here. */
static inline int32_t re2dl_type(const re2dl_vertex *vertex)
{
    if (re2dl_height(vertex) < 0)
        return RE2DL_BOTTOM;
    return vertex->base < 0 ? (int32_t)RE2DL_SAND : (int32_t)vertex->type;
}

/* For a live vertex. */
static inline bool re2dl_is_passable(const re2dl_vertex *vertex)
{
    return re2dl_height(vertex) >= 0 && vertex->decorator < RE2DL_FIRST_OBSTACLE;
}

/* Between live neighbours, either way. `max_climb` is the settings' "maxClimb", or 0 for none. */
static inline bool re2dl_can_step(const re2dl_vertex *from, const re2dl_vertex *to,
                                  int32_t max_climb)
{
    const int32_t rise = re2dl_height(to) - re2dl_height(from);
    return re2dl_is_passable(from) && re2dl_is_passable(to) &&
           (max_climb <= 0 || (rise <= max_climb && -rise <= max_climb));
}

/* The one modifier that a client sees: 0 none, 1-3 grass, 4-5 snow, 6-7 burned. */
static inline int32_t re2dl_modifier(const re2dl_vertex *vertex)
{
    if (vertex->burned)
        return 5 + vertex->burned;
    return vertex->snow ? 3 + vertex->snow : vertex->grass;
}

static inline uint16_t re2dl_const_word(const re2dl_vertex *vertex)
{
    return (uint16_t)(vertex->type | vertex->alteration << 3 | vertex->variation << 4 |
                      (vertex->base - RE2DL_SEA_BOTTOM) << 8);
}

static inline uint16_t re2dl_state_word(const re2dl_vertex *vertex)
{
    return (uint16_t)(vertex->decorator | re2dl_modifier(vertex) << 8 |
                      (vertex->change & 15) << 11);
}

/* What a client knows of a vertex: the winning modifier alone, and no transit flag. */
static inline re2dl_vertex re2dl_from_words(uint16_t const_word, uint16_t state_word)
{
    const int32_t modifier = state_word >> 8 & 7;
    re2dl_vertex vertex;
    vertex.type = (uint8_t)(const_word & 7);
    vertex.alteration = (uint8_t)(const_word >> 3 & 1);
    vertex.variation = (uint8_t)(const_word >> 4 & 15);
    vertex.base = (int16_t)((const_word >> 8) + RE2DL_SEA_BOTTOM);
    vertex.change = (int8_t)(((state_word >> 11 & 15) ^ 8) - 8);
    vertex.decorator = (uint8_t)state_word;
    vertex.grass = (uint8_t)(modifier <= 3 ? modifier : 0);
    vertex.snow = (uint8_t)(modifier == 4 || modifier == 5 ? modifier - 3 : 0);
    vertex.burned = (uint8_t)(modifier >= 6 ? modifier - 5 : 0);
    vertex.transit = false;
    return vertex;
}

static inline re2dl_vertex re2dl_read_record(const uint8_t *record)
{
    re2dl_vertex vertex = re2dl_from_words((uint16_t)(record[0] | record[1] << 8), record[2]);
    vertex.grass = (uint8_t)(record[3] & 3);
    vertex.snow = (uint8_t)(record[3] >> 2 & 3);
    vertex.burned = (uint8_t)(record[3] >> 4 & 3);
    vertex.change = (int8_t)((record[4] ^ 128) - 128);
    vertex.transit = (record[5] & 1) != 0;
    return vertex;
}

static inline void re2dl_write_record(const re2dl_vertex *vertex, uint8_t *record)
{
    const uint16_t word = re2dl_const_word(vertex);
    record[0] = (uint8_t)word;
    record[1] = (uint8_t)(word >> 8);
    record[2] = vertex->decorator;
    record[3] = (uint8_t)(vertex->grass + 4 * vertex->snow + 16 * vertex->burned);
    record[4] = (uint8_t)vertex->change;
    record[5] = vertex->transit ? 1 : 0;
}

/* The file is NAME.ALTERATION.png. NULL for a type or modifier out of range. */
static inline const char *re2dl_texture_name(int32_t type, int32_t modifier)
{
    // clang-format off
    static const char *const names[RE2DL_TYPES][8] = {
        {"bottom.default", "bottom.default", "bottom.default", "bottom.default",
         "bottom.snowWeak", "bottom.snowWeak", "bottom.default", "bottom.default"},
        {"cliff.default", "cliff.grassWeak", "cliff.grassWeak", "cliff.grassWeak",
         "cliff.snowWeak", "cliff.snowHard", "cliff.burnedWeak", "decor.burned"},
        {"stone.default", "stone.grassWeak", "stone.grassMed", "stone.grassMed",
         "stone.snowWeak", "decor.snow", "stone.burnedWeak", "decor.burned"},
        {"dry.default", "dry.grassWeak", "dry.grassMed", "decor.grass",
         "dry.snowWeak", "decor.snow", "dry.burnedWeak", "decor.burned"},
        {"soft.default", "soft.grassWeak", "soft.grassMed", "decor.grass",
         "soft.snowWeak", "decor.snow", "soft.burnedWeak", "decor.burned"},
        {"dirt.default", "dirt.grassMed", "dirt.grassMed", "dirt.grassMed",
         "dirt.snowWeak", "decor.snow", "dirt.burnedWeak", "decor.burned"},
        {"sand.default", "sand.default", "sand.default", "sand.grassHard",
         "sand.snowWeak", "sand.snowWeak", "sand.default", "sand.burnedHard"}};
    // clang-format on
    if (type < 0 || type >= RE2DL_TYPES || modifier < 0 || modifier > 7)
        return NULL;
    return names[type][modifier];
}

/* The sprite is NAME.LOOK.png, for a decorator with 1, 2, 4, 8 or 16 looks. */
static inline int32_t re2dl_look(const re2dl_vertex *vertex, int32_t looks)
{
    return vertex->variation % looks;
}

/* ---- Chunks ---- */

enum {
    RE2DL_CHUNKS_HEADER = 4, /* a u32 count of pairs */
    RE2DL_CHUNK_RECORD = 10
};

enum {
    RE2DL_CHUNK_VISIBLE = 1,
    RE2DL_CHUNK_HAS_WATER = 2,
    RE2DL_CHUNK_OPEN_SEA = 4
};

typedef struct {
    int16_t lowest; /* heights in steps, of all its vertices */
    int16_t highest;
    uint8_t flags;
} re2dl_chunk;

/* With D the lattice's `chunk`, the red triangle is (x, y), (x + D, y), (x + D, y + D), and the
   green one (x, y), (x + D, y + D), (x, y + D). */
typedef struct {
    int32_t x;
    int32_t y;
    re2dl_chunk red;
    re2dl_chunk green;
} re2dl_chunk_pair;

static inline size_t re2dl_chunk_pairs(const re2dl_lattice *lattice)
{
    return (size_t)(lattice->width / lattice->chunk) * (size_t)(lattice->height / lattice->chunk);
}

static inline uint16_t re2dl_load_u16(const uint8_t *bytes)
{
    return (uint16_t)(bytes[0] | bytes[1] << 8);
}

static inline uint32_t re2dl_load_u32(const uint8_t *bytes)
{
    return re2dl_load_u16(bytes) | (uint32_t)re2dl_load_u16(bytes + 2) << 16;
}

/* `file` is all of client.const.chunks.binary, and `pair` is below re2dl_chunk_pairs(). */
static inline re2dl_chunk_pair re2dl_read_chunk_pair(const uint8_t *file, size_t pair)
{
    const uint8_t *r = file + RE2DL_CHUNKS_HEADER + pair * RE2DL_CHUNK_RECORD;
    const re2dl_chunk_pair read = {
        re2dl_load_u16(r),
        re2dl_load_u16(r + 2),
        {(int16_t)(r[4] + RE2DL_SEA_BOTTOM), (int16_t)(r[5] + RE2DL_SEA_BOTTOM), r[6]},
        {(int16_t)(r[7] + RE2DL_SEA_BOTTOM), (int16_t)(r[8] + RE2DL_SEA_BOTTOM), r[9]}};
    return read;
}

/* ---- A client's copy of a landscape ---- */

enum {
    RE2DL_FILE_MASK,
    RE2DL_FILE_CONST,
    RE2DL_FILE_STATE,
    RE2DL_FILE_LIGHT,
    RE2DL_FILE_HORIZON,
    RE2DL_FILE_CHUNKS,
    RE2DL_CLIENT_FILES
};

/* Each file is whole, header included, in your memory. Any but the const and state words may be
   NULL. Fill in all but the stamp, then call re2dl_client_start(). */
typedef struct {
    re2dl_lattice lattice;
    uint32_t revision; /* that of landscape.json; 0 for a bake */
    uint32_t stamp;    /* tells two worlds of one revision apart */
    uint8_t *files[RE2DL_CLIENT_FILES];
    size_t sizes[RE2DL_CLIENT_FILES];
} re2dl_client;

/* Within a bake or a published folder. */
static inline const char *re2dl_file_name(int32_t file)
{
    static const char *const names[RE2DL_CLIENT_FILES] = {"landscape.mask.binary",
                                                          "client/client.const.landscape.binary",
                                                          "client/client.state.landscape.binary",
                                                          "client/client.const.light.binary",
                                                          "client/client.const.horizon.binary",
                                                          "client/client.const.chunks.binary"};
    return names[file];
}

static inline size_t re2dl_record_size(int32_t file)
{
    static const uint8_t sizes[RE2DL_CLIENT_FILES] = {1, 2, 2, 3, 12, RE2DL_CHUNK_RECORD};
    return sizes[file];
}

static inline size_t re2dl_file_size(const re2dl_lattice *lattice, int32_t file)
{
    if (file == RE2DL_FILE_CHUNKS)
        return RE2DL_CHUNKS_HEADER + re2dl_chunk_pairs(lattice) * RE2DL_CHUNK_RECORD;
    return RE2DL_ARRAY_HEADER + re2dl_index(lattice, 0, lattice->rows) * re2dl_record_size(file);
}

/* A world's stamp is the sum of this over its vertices. */
static inline uint32_t re2dl_stamp_of(size_t index, uint16_t const_word, uint16_t state_word)
{
    uint32_t mixed = (const_word | (uint32_t)state_word << 16) * 0x9E3779B1U;
    mixed = (mixed ^ mixed >> 15) * (((uint32_t)index * 0x85EBCA6BU) << 1 | 1U);
    return mixed ^ mixed >> 13;
}

/* Sets the stamp, which reads every word once. False if a file does not fit the lattice. */
static inline bool re2dl_client_start(re2dl_client *client)
{
    const uint8_t *const_words = client->files[RE2DL_FILE_CONST];
    const uint8_t *state_words = client->files[RE2DL_FILE_STATE];
    uint32_t stamp = 0;
    for (int32_t file = 0; file < RE2DL_CLIENT_FILES; file++)
        if (client->files[file] && client->sizes[file] != re2dl_file_size(&client->lattice, file))
            return false;
    if (!re2dl_array_fits(&client->lattice, const_words, client->sizes[RE2DL_FILE_CONST], 2) ||
        !re2dl_array_fits(&client->lattice, state_words, client->sizes[RE2DL_FILE_STATE], 2))
        return false;
    for (size_t i = 0; i < re2dl_index(&client->lattice, 0, client->lattice.rows); i++)
        stamp += re2dl_stamp_of(i, re2dl_load_u16(const_words + RE2DL_ARRAY_HEADER + 2 * i),
                                re2dl_load_u16(state_words + RE2DL_ARRAY_HEADER + 2 * i));
    client->stamp = stamp;
    return true;
}

/* Any x and y may be asked about; beyond the live area is open sea. */
static inline re2dl_vertex re2dl_client_vertex(const re2dl_client *client, int32_t x, int32_t y)
{
    if (re2dl_state(&client->lattice, x, y) != RE2DL_LIVE)
        return re2dl_from_words(0, 0);
    const size_t index = re2dl_index(&client->lattice, x, y);
    const uint8_t *mask = client->files[RE2DL_FILE_MASK];
    re2dl_vertex vertex = re2dl_from_words(
        re2dl_load_u16(client->files[RE2DL_FILE_CONST] + RE2DL_ARRAY_HEADER + 2 * index),
        re2dl_load_u16(client->files[RE2DL_FILE_STATE] + RE2DL_ARRAY_HEADER + 2 * index));
    vertex.transit = mask && (mask[RE2DL_ARRAY_HEADER + index] & RE2DL_MASK_TRANSIT) != 0;
    return vertex;
}

/* ---- Picking ---- */

/* Rounds down, and keeps what is far off, or no number, far off. */
static inline int32_t re2dl_floor(double value)
{
    if (!(value > -1e8 && value < 1e8))
        return -100000000;
    return (int32_t)value - (value < (double)(int32_t)value ? 1 : 0);
}

/* The height in steps of the drawn surface, on which water is at 0, at any point of the lattice. */
static inline double re2dl_surface(const re2dl_client *client, double x, double y)
{
    const int32_t left = re2dl_floor(x);
    const int32_t top = re2dl_floor(y);
    const int32_t red = x - left >= y - top ? 1 : 0;
    const double most = red ? x - left : y - top;
    const double least = red ? y - top : x - left;
    const re2dl_vertex corners[3] = {re2dl_client_vertex(client, left, top),
                                     re2dl_client_vertex(client, left + red, top + 1 - red),
                                     re2dl_client_vertex(client, left + 1, top + 1)};
    const double shares[3] = {1 - most, most - least, least};
    double height = 0;
    for (int32_t i = 0; i < 3; i++)
        if (re2dl_height(&corners[i]) > 0)
            height += shares[i] * re2dl_height(&corners[i]);
    return height;
}

/* The point of the lattice that shows at a place on the screen, where a hill hides what is behind
   it. `step_height` is "stepHeight" of landscape.json. Decorators are not looked at. */
static inline re2dl_point re2dl_pick(const re2dl_client *client, double step_height, double x,
                                     double y)
{
    const re2dl_point sea = re2dl_from_screen(x, y);
    const double across = x / RE2DL_EDGE;
    const double lift = RE2DL_SCREEN_LIFT * step_height / RE2DL_SCREEN_ROW; /* in rows a step */
    int32_t row = re2dl_floor(sea.y + lift * RE2DL_HIGHEST) + 1;
    row = row < client->lattice.height ? row : client->lattice.height;
    double front = row;
    double front_gap = front - lift * re2dl_surface(client, across + front / 2, front) - sea.y;
    /* From the front backward. The surface bends at each row, and once between two rows. */
    for (row--; row >= 0 && front_gap > 0; row--) {
        const double twice = 2 * across + row;
        const double part = twice - 2 * re2dl_floor(twice / 2);
        const double bends[2] = {row + (part < 1 ? part : 2 - part), (double)row};
        for (int32_t i = 0; i < 2; i++) {
            const double back = bends[i];
            const double gap = back - lift * re2dl_surface(client, across + back / 2, back) - sea.y;
            if (gap <= 0) {
                const double hit = back + (front - back) * gap / (gap - front_gap);
                const re2dl_point point = {across + hit / 2, hit};
                return point;
            }
            front = back;
            front_gap = gap;
        }
    }
    return sea;
}

/* ---- Deltas ---- */

#define RE2DL_DELTA_MAGIC "RE2DLD1\n"
#define RE2DL_HASH_START 2166136261U

/* Where its u32 fields are. Those from the revision on come in pairs: before, then after. */
enum {
    RE2DL_DELTA_HASH = 8,  /* of all that follows */
    RE2DL_DELTA_SIZE = 12, /* width, height, chunk */
    RE2DL_DELTA_REVISIONS = 24,
    RE2DL_DELTA_STAMPS = 32,
    RE2DL_DELTA_REPLACED = 40, /* for each file, the hash of the bytes that its runs replace */
    RE2DL_DELTA_RUNS = RE2DL_DELTA_REPLACED + 4 * RE2DL_CLIENT_FILES
};

typedef enum {
    RE2DL_APPLIED,
    RE2DL_DELTA_DAMAGED,
    RE2DL_OTHER_REVISION, /* ask for the delta since the client's revision */
    RE2DL_OTHER_WORLD     /* the client's files are not those it was made for: fetch them again */
} re2dl_delta_result;

/* FNV-1a. */
static inline uint32_t re2dl_hash(uint32_t hash, const uint8_t *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ bytes[i]) * 16777619U;
    return hash;
}

/* A stretch of one file that a delta replaces. Start with a zeroed one. */
typedef struct {
    int32_t file;
    uint64_t offset;
    size_t size;
    const uint8_t *bytes;
    size_t read; /* how far the delta has been read */
} re2dl_run;

/* Seven bits a byte, the lowest first. */
static inline bool re2dl_take_number(const uint8_t *bytes, size_t size, size_t *at, uint64_t *value)
{
    *value = 0;
    for (int32_t shift = 0; shift < 35 && *at < size; shift += 7) {
        *value |= (uint64_t)(bytes[*at] & 127) << shift;
        if (bytes[(*at)++] < 128)
            return true;
    }
    return false;
}

/* Steps to a delta's next run; false after the last. Use it to see what to draw again. */
static inline bool re2dl_next_run(const uint8_t *delta, size_t size, re2dl_run *run)
{
    uint64_t length = 0;
    uint64_t gap = 0;
    run->read = run->read ? run->read : (size_t)RE2DL_DELTA_RUNS;
    run->offset += run->size;
    while (run->file < RE2DL_CLIENT_FILES && re2dl_take_number(delta, size, &run->read, &length)) {
        if (length == 0) {
            run->file++;
            run->offset = 0;
            continue;
        }
        if (!re2dl_take_number(delta, size, &run->read, &gap) || length > size - run->read)
            return false;
        run->offset += gap;
        run->size = (size_t)length;
        run->bytes = delta + run->read;
        run->read += run->size;
        return true;
    }
    return false;
}

/* What re2dl_apply_delta() would answer. */
static inline re2dl_delta_result re2dl_check_delta(const re2dl_client *client, const uint8_t *delta,
                                                   size_t size)
{
    const int32_t sides[3] = {client->lattice.width, client->lattice.height, client->lattice.chunk};
    uint32_t replaced[RE2DL_CLIENT_FILES];
    re2dl_run run = {0, 0, 0, NULL, 0};
    if (size < RE2DL_DELTA_RUNS ||
        re2dl_load_u32(delta + RE2DL_DELTA_HASH) !=
            re2dl_hash(RE2DL_HASH_START, delta + RE2DL_DELTA_SIZE, size - RE2DL_DELTA_SIZE))
        return RE2DL_DELTA_DAMAGED;
    for (int32_t i = 0; i < RE2DL_DELTA_HASH; i++)
        if (delta[i] != (uint8_t)RE2DL_DELTA_MAGIC[i])
            return RE2DL_DELTA_DAMAGED;
    for (size_t i = 0; i < 3; i++)
        if (re2dl_load_u32(delta + RE2DL_DELTA_SIZE + 4 * i) != (uint32_t)sides[i])
            return RE2DL_OTHER_WORLD;
    if (re2dl_load_u32(delta + RE2DL_DELTA_REVISIONS) != client->revision)
        return RE2DL_OTHER_REVISION;
    if (re2dl_load_u32(delta + RE2DL_DELTA_STAMPS) != client->stamp)
        return RE2DL_OTHER_WORLD;
    for (int32_t file = 0; file < RE2DL_CLIENT_FILES; file++)
        replaced[file] = RE2DL_HASH_START;
    while (re2dl_next_run(delta, size, &run)) {
        if (run.offset + run.size > re2dl_file_size(&client->lattice, run.file))
            return RE2DL_DELTA_DAMAGED;
        if (client->files[run.file])
            replaced[run.file] = re2dl_hash(replaced[run.file],
                                            client->files[run.file] + (size_t)run.offset, run.size);
    }
    if (run.file != RE2DL_CLIENT_FILES || run.read != size)
        return RE2DL_DELTA_DAMAGED;
    for (size_t file = 0; file < RE2DL_CLIENT_FILES; file++)
        if (client->files[file] &&
            replaced[file] != re2dl_load_u32(delta + RE2DL_DELTA_REPLACED + 4 * file))
            return RE2DL_OTHER_WORLD;
    return RE2DL_APPLIED;
}

/* Brings a started client's files to the very bytes that publishing gives at the delta's revision,
   at a cost that follows the delta. Unless the answer is RE2DL_APPLIED, nothing has changed. */
static inline re2dl_delta_result re2dl_apply_delta(re2dl_client *client, const uint8_t *delta,
                                                   size_t size)
{
    const re2dl_delta_result result = re2dl_check_delta(client, delta, size);
    re2dl_run run = {0, 0, 0, NULL, 0};
    if (result != RE2DL_APPLIED)
        return result;
    while (re2dl_next_run(delta, size, &run))
        for (size_t i = 0; client->files[run.file] && i < run.size; i++)
            client->files[run.file][(size_t)run.offset + i] = run.bytes[i];
    client->revision = re2dl_load_u32(delta + RE2DL_DELTA_REVISIONS + 4);
    client->stamp = re2dl_load_u32(delta + RE2DL_DELTA_STAMPS + 4);
    return RE2DL_APPLIED;
}

#endif
