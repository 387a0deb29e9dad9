#include "formats/heightmap/promises.h"

#include "base/maths.h"

static uint64_t take_number(re2d_cursor *in, size_t size, bool big_endian)
{
    const re2d_bytes bytes = re2d_take(in, size);
    uint64_t number = 0;
    for (size_t i = 0; i < bytes.size; i++)
        number = number << 8 | bytes.at[big_endian ? i : bytes.size - 1 - i];
    return number;
}

static re2d_cursor cursor_at(re2d_bytes bytes, size_t offset)
{
    re2d_cursor in = {.rest = bytes};
    re2d_take(&in, offset);
    return in;
}

uint64_t re2d_length_of_tga(re2d_bytes bytes)
{
    enum {
        HEADER = 18,
        HAS_RUNS = 8,
        REPEATS = 128
    };

    const uint8_t *header = bytes.at;
    if (bytes.size < HEADER)
        return HEADER;
    uint64_t pixels =
        (header[12] | (uint64_t)header[13] << 8) * (header[14] | (uint64_t)header[15] << 8);
    const uint64_t pixel = (header[16] + 7U) / 8;
    const uint64_t palette =
        header[1] ? (header[5] | (uint64_t)header[6] << 8) * ((header[7] + 7U) / 8) : 0;
    uint64_t length = HEADER + header[0] + palette;
    while (header[2] & HAS_RUNS && pixels && length < bytes.size) {
        const uint8_t run = bytes.at[length];
        const uint64_t count = run % REPEATS + 1U;
        length += 1 + pixel * (run & REPEATS ? 1 : count);
        pixels -= RE2D_MIN(count, pixels);
    }
    return length + pixels * pixel;
}

static uint64_t take_word(re2d_cursor *in)
{
    return take_number(in, 4, true);
}

/* A count, and so many items, padded to a word. */
static void skip_items(re2d_cursor *in, uint64_t size)
{
    re2d_take(in, (size_t)((take_word(in) * size + 3) / 4 * 4));
}

/* A list starts with a tag, which its place makes needless. */
static uint64_t take_list_length(re2d_cursor *in)
{
    take_word(in);
    return take_word(in);
}

static uint64_t take_size_of_type(re2d_cursor *in)
{
    static const uint8_t sizes[] = {1, 1, 1, 2, 4, 4, 8};
    return sizes[take_word(in) % sizeof sizes];
}

static void skip_attributes(re2d_cursor *in)
{
    for (uint64_t left = take_list_length(in); left && !in->overrun; left--) {
        skip_items(in, 1);
        skip_items(in, take_size_of_type(in));
    }
}

/* A variable that grows by records has only its first counted, and that is the one read. */
uint64_t re2d_length_of_netcdf(re2d_bytes bytes)
{
    const bool wide = re2d_starts_with(bytes, "CDF\2", 4);
    if (!wide && !re2d_starts_with(bytes, "CDF\1", 4))
        return 0;
    re2d_cursor in = cursor_at(bytes, 4);
    const bool has_records = take_word(&in) != 0;
    uint64_t unlimited = UINT64_MAX;
    for (uint64_t i = 0, count = take_list_length(&in); i < count && !in.overrun; i++) {
        skip_items(&in, 1);
        unlimited = take_word(&in) ? unlimited : i;
    }
    skip_attributes(&in);
    uint64_t length = 0;
    for (uint64_t left = take_list_length(&in); left && !in.overrun; left--) {
        skip_items(&in, 1);
        re2d_cursor dimensions = in;
        const bool grows = take_word(&dimensions) && take_word(&dimensions) == unlimited;
        skip_items(&in, 4);
        skip_attributes(&in);
        /* The size is padded to a word, which not every writer does to the file. */
        const uint64_t padding = (4 - take_size_of_type(&in)) % 4;
        const uint64_t size = take_word(&in);
        const uint64_t end = take_number(&in, wide ? 8 : 4, true) + size - padding;
        length = grows && !has_records ? length : RE2D_MAX(length, end);
    }
    return in.overrun ? bytes.size + 1 : length;
}

uint64_t re2d_count_xyz_points(re2d_bytes bytes)
{
    uint64_t points = 0;
    bool starts = true;
    for (size_t i = 0; i < bytes.size; i++) {
        const uint8_t c = bytes.at[i];
        points += starts && c && strchr("0123456789+-.", c);
        starts = c == '\n' || c == '\r' || (starts && (c == ' ' || c == '\t'));
    }
    return points;
}

static re2d_bytes exif_of_png(re2d_bytes bytes)
{
    for (re2d_cursor in = cursor_at(bytes, 8); !in.overrun; take_word(&in)) {
        const uint64_t size = take_word(&in);
        const bool found = re2d_starts_with(re2d_take(&in, 4), "eXIf", 4);
        const re2d_bytes chunk = re2d_take(&in, (size_t)size);
        if (found)
            return chunk;
    }
    return (re2d_bytes){0};
}

static re2d_bytes exif_of_webp(re2d_bytes bytes)
{
    for (re2d_cursor in = cursor_at(bytes, 12); !in.overrun;) {
        const bool found = re2d_starts_with(re2d_take(&in, 4), "EXIF", 4);
        const re2d_bytes chunk = re2d_take_string(&in);
        /* Some writers keep the mark that it has in a JPEG. */
        if (found)
            return re2d_starts_with(chunk, "Exif\0", 6) ? cursor_at(chunk, 6).rest : chunk;
        re2d_take(&in, chunk.size % 2);
    }
    return (re2d_bytes){0};
}

int32_t re2d_exif_orientation(re2d_bytes bytes)
{
    enum {
        ORIENTATION = 274
    };

    const re2d_bytes exif = re2d_starts_with(bytes, "\x89PNG", 4) ? exif_of_png(bytes)
                            : re2d_starts_with(bytes, "RIFF", 4)  ? exif_of_webp(bytes)
                                                                  : (re2d_bytes){0};
    if (!exif.size)
        return 1;
    const bool big_endian = re2d_starts_with(exif, "MM", 2);
    re2d_cursor in = cursor_at(exif, 4);
    in = cursor_at(exif, (size_t)take_number(&in, 4, big_endian));
    for (uint64_t left = take_number(&in, 2, big_endian); left && !in.overrun; left--) {
        const re2d_bytes entry = re2d_take(&in, 12);
        re2d_cursor tag = {.rest = entry};
        re2d_cursor value = cursor_at(entry, 8);
        const uint64_t orientation = take_number(&value, 2, big_endian);
        if (take_number(&tag, 2, big_endian) == ORIENTATION && orientation && orientation <= 8)
            return (int32_t)orientation;
    }
    return 1;
}
