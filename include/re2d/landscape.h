/* All that a game needs to use re2dbake's landscapes: the lattice, the records and the texture
   names. C99 or C++, no dependencies, no allocation, no I/O. */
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
    RE2DL_MASK_PASSABLE = 16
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

/* The stored type never changes in play, so ground dug below the sea gets its type here. */
static inline int32_t re2dl_type(const re2dl_vertex *vertex)
{
    return re2dl_height(vertex) < 0 ? 0 : vertex->type;
}

/* For a live vertex. */
static inline bool re2dl_is_passable(const re2dl_vertex *vertex)
{
    return re2dl_height(vertex) >= 0 && vertex->decorator < RE2DL_FIRST_OBSTACLE;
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

#endif
