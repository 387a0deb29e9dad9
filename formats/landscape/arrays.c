#include "formats/landscape/arrays.h"

#include "landscape/coast.h"
#include "landscape/play/changes.h"

#include <assert.h>

enum {
    STREAMED_ROWS = 32
};

const char *re2d_land_file_name(re2d_land_file file)
{
    return file == RE2D_FILE_SERVER ? "server/server.const.landscape.binary"
                                    : re2dl_file_name((int32_t)file);
}

size_t re2d_land_record_size(re2d_land_file file)
{
    return file == RE2D_FILE_SERVER ? RE2DL_SERVER_RECORD : re2dl_record_size((int32_t)file);
}

static void store_u16(uint8_t *at, uint16_t value)
{
    at[0] = (uint8_t)value;
    at[1] = (uint8_t)(value >> 8);
}

static uint8_t live_mask(const re2d_land *land, size_t at)
{
    const bool wet = land->level[at] < RE2D_SEA_LEVEL;
    return (uint8_t)(RE2DL_LIVE | (land->transit[at] != 0) * RE2DL_MASK_TRANSIT |
                     wet * RE2DL_MASK_WATER | re2d_is_passable(land, at) * RE2DL_MASK_PASSABLE);
}

/* Dead vertices keep the zeros that the buffer starts with. Each file has a loop of its own, so
 * that the compiler drops what it does not need of a vertex. */
static void encode_row(const re2d_land *restrict land, re2d_land_file file, int32_t y,
                       uint8_t *restrict records)
{
    const re2dl_lattice *lattice = &land->lattice;
    const size_t first = re2dl_index(lattice, 0, y);
    const size_t start = re2dl_index(lattice, re2dl_row_start(lattice, y), y);
    const size_t end = re2dl_index(lattice, re2dl_row_end(lattice, y), y);
    if (file == RE2D_FILE_MASK) {
        const size_t live_end = re2dl_index(lattice, re2d_live_end(lattice, y), y);
        memset(records + (start - first), RE2DL_HALF_LIVE, end - start);
        for (size_t at = re2dl_index(lattice, re2d_live_start(y), y); at < live_end; at++)
            records[at - first] = live_mask(land, at);
    }
    for (size_t at = start; file == RE2D_FILE_CONST && at < end; at++) {
        const re2dl_vertex vertex = re2d_vertex_at(land, at);
        store_u16(records + 2 * (at - first), re2dl_const_word(&vertex));
    }
    for (size_t at = start; file == RE2D_FILE_STATE && at < end; at++) {
        const re2dl_vertex vertex = re2d_vertex_at(land, at);
        store_u16(records + 2 * (at - first), re2dl_state_word(&vertex));
    }
    for (size_t at = start; file == RE2D_FILE_SERVER && at < end; at++) {
        const re2dl_vertex vertex = re2d_vertex_at(land, at);
        re2dl_write_record(&vertex, records + RE2DL_SERVER_RECORD * (at - first));
    }
}

static void encode_chunk(const re2d_land *land, int32_t left, int32_t top, bool green,
                         uint8_t record[3])
{
    const int32_t edge = land->lattice.chunk;
    uint8_t lowest = 255;
    uint8_t highest = 0;
    for (int32_t v = 0; v <= edge; v++) {
        const uint8_t *row = land->level + re2dl_index(&land->lattice, left, top + v);
        for (int32_t u = green ? 0 : v; u <= (green ? v : edge); u++) {
            lowest = RE2D_MIN(lowest, row[u]);
            highest = RE2D_MAX(highest, row[u]);
        }
    }
    /* On the screen a chunk spans one edge; a green one starts half an edge further left. */
    const int32_t start = 2 * left - top - (green ? edge : 0);
    const bool visible = start + 2 * edge > 0 && start < 2 * (land->lattice.width - edge);
    record[0] = lowest;
    record[1] = highest;
    record[2] = (uint8_t)((visible ? RE2DL_CHUNK_VISIBLE : 0) |
                          (lowest < RE2D_SEA_LEVEL ? RE2DL_CHUNK_HAS_WATER : 0) |
                          (highest == 0 ? RE2DL_CHUNK_OPEN_SEA : 0));
}

static re2d_bytes encode_chunks(re2d_pool *pool, const re2d_land *land)
{
    const int32_t edge = land->lattice.chunk;
    const int32_t across = land->lattice.width / edge;
    const int32_t count = across * (land->lattice.height / edge);
    const size_t size = 4 + RE2DL_CHUNK_RECORD * (size_t)count;
    uint8_t *bytes = RE2D_NEW(pool, uint8_t, size);
    re2d_store_u32(bytes, (uint32_t)count);
#pragma omp parallel for
    for (int32_t pair = 0; pair < count; pair++) {
        uint8_t *record = bytes + 4 + RE2DL_CHUNK_RECORD * (size_t)pair;
        const int32_t left = (pair % across + pair / across / 2) * edge;
        const int32_t top = pair / across * edge;
        store_u16(record, (uint16_t)left);
        store_u16(record + 2, (uint16_t)top);
        encode_chunk(land, left, top, false, record + 4);
        encode_chunk(land, left, top, true, record + 7);
    }
    return (re2d_bytes){bytes, size};
}

static void mark_ocean(re2d_pool *pool, const re2d_land *land, uint8_t *mask)
{
    uint8_t *found = NULL;
    const uint8_t *ocean = land->ocean;
    if (!ocean) {
        ocean = found = RE2D_NEW(pool, uint8_t, land->count);
        re2d_find_ocean(land, found);
    }
    for (size_t at = 0; at < land->count; at++)
        mask[at] |= ocean[at] ? RE2DL_MASK_OCEAN : 0;
    re2d_release(pool, found);
}

static void encode_header(const re2d_land *land, uint8_t header[RE2DL_ARRAY_HEADER])
{
    re2d_store_u32(header, (uint32_t)land->lattice.columns);
    re2d_store_u32(header + 4, (uint32_t)land->lattice.rows);
}

static void encode_rows(const re2d_land *land, re2d_land_file file, int32_t top, int32_t rows,
                        uint8_t *records)
{
    const size_t row_size = (size_t)land->lattice.columns * re2d_land_record_size(file);
    if (file == RE2D_FILE_LIGHT || file == RE2D_FILE_HORIZON) {
        const uint8_t *plane = file == RE2D_FILE_LIGHT ? *land->light : *land->horizon;
        memcpy(records, plane + (size_t)top * row_size, (size_t)rows * row_size);
        return;
    }
#pragma omp parallel for
    for (int32_t y = 0; y < rows; y++)
        encode_row(land, file, top + y, records + (size_t)y * row_size);
}

bool re2d_stream_land_file(const re2d_land *land, re2d_land_file file, re2d_sink *sink, void *user)
{
    assert(re2d_can_stream(file));
    const size_t row_size = (size_t)land->lattice.columns * re2d_land_record_size(file);
    re2d_pool pool = {0};
    uint8_t *band = re2d_alloc(&pool, STREAMED_ROWS, row_size);
    encode_header(land, band);
    bool ok = sink(user, (re2d_bytes){band, RE2DL_ARRAY_HEADER});
    for (int32_t top = 0; ok && top < land->lattice.rows; top += STREAMED_ROWS) {
        const int32_t rows = RE2D_MIN(STREAMED_ROWS, land->lattice.rows - top);
        memset(band, 0, (size_t)rows * row_size);
        encode_rows(land, file, top, rows, band);
        ok = sink(user, (re2d_bytes){band, (size_t)rows * row_size});
    }
    re2d_pool_free(&pool);
    return ok;
}

re2d_bytes re2d_encode_land_file(re2d_pool *pool, const re2d_land *land, re2d_land_file file)
{
    if (file == RE2D_FILE_CHUNKS)
        return encode_chunks(pool, land);
    const size_t size = land->count * re2d_land_record_size(file);
    uint8_t *bytes = RE2D_NEW(pool, uint8_t, RE2DL_ARRAY_HEADER + size);
    encode_header(land, bytes);
    encode_rows(land, file, 0, land->lattice.rows, bytes + RE2DL_ARRAY_HEADER);
    if (file == RE2D_FILE_MASK && land->settings.marks_ocean)
        mark_ocean(pool, land, bytes + RE2DL_ARRAY_HEADER);
    return (re2d_bytes){bytes, RE2DL_ARRAY_HEADER + size};
}

void re2d_decode_server_records(re2d_land *land, const uint8_t *records)
{
#pragma omp parallel for
    for (size_t at = 0; at < land->count; at++)
        re2d_set_record(land, at, records + RE2DL_SERVER_RECORD * at);
}

void re2d_decode_client_words(re2d_land *land, const uint8_t *const_words,
                              const uint8_t *state_words, const uint8_t *mask)
{
#pragma omp parallel for
    for (size_t at = 0; at < land->count; at++) {
        re2dl_vertex vertex =
            re2dl_from_words((uint16_t)(const_words[2 * at] | const_words[2 * at + 1] << 8),
                             (uint16_t)(state_words[2 * at] | state_words[2 * at + 1] << 8));
        uint8_t record[RE2DL_SERVER_RECORD];
        vertex.transit = (mask[at] & RE2DL_MASK_TRANSIT) != 0;
        re2dl_write_record(&vertex, record);
        re2d_set_record(land, at, record);
    }
}
