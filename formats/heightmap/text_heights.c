/* The formats whose header is text: PGM, PFM and ESRI ASCII grids. Nothing here asks the locale. */
#include "base/text.h"
#include "formats/heightmap/reader.h"
#include "formats/json/document.h"
#include "landscape/heightmap_codes.h"

#include <float.h>

/* With the end-of-file mark of DOS. */
#define SPACES " \t\r\n\x1A"

typedef struct {
    re2d_heightmap_reader *r;
    char *text;
    size_t size;
    size_t at;
    bool null_is_void;
} scanner;

enum {
    COLUMNS,
    ROWS,
    NODATA,
    WEST,
    SOUTH,
    WEST_CENTRE,
    SOUTH_CENTRE,
    CELL_SIZE,
    CELL_WIDTH,
    CELL_HEIGHT,
    ASC_KEYS
};

static const char *const asc_keys[ASC_KEYS] = {
    "ncols",     "nrows",     "nodata_value", "xllcorner", "yllcorner",
    "xllcenter", "yllcenter", "cellsize",     "dx",        "dy"};

static bool is_space(char c)
{
    return c && strchr(SPACES, c);
}

/* In either case. `word` is in lower case. */
static bool starts_with_word(const char *text, const char *word)
{
    for (; *word; text++, word++)
        if (*text != *word && !(*word >= 'a' && *text == *word - 'a' + 'A'))
            return false;
    return !*text || is_space(*text);
}

static int32_t asc_key(const char *text)
{
    for (int32_t i = 0; i < ASC_KEYS; i++)
        if (starts_with_word(text, asc_keys[i]))
            return i;
    return -1;
}

static bool is_pgm(const char *text)
{
    return text[0] == 'P' && (text[1] == '2' || text[1] == '5') &&
           (is_space(text[2]) || text[2] == '#');
}

static bool is_pfm(const char *text)
{
    return text[0] == 'P' && (text[1] == 'f' || text[1] == 'F') && is_space(text[2]) &&
           strspn(text + 2 + strspn(text + 2, SPACES), "0123456789") > 0;
}

bool re2d_is_text_heightmap(re2d_bytes bytes)
{
    re2d_pool pool = {0};
    size_t size = 0;
    const char *text =
        re2d_decode_text(&pool, (re2d_bytes){bytes.at, RE2D_MIN(bytes.size, 256)}, &size, NULL);
    text += strspn(text, " \t\r\n");
    const bool is_text = is_pgm(text) || is_pfm(text) || asc_key(text) >= 0;
    re2d_pool_free(&pool);
    return is_text;
}

static bool fail(const scanner *s, const char *problem)
{
    re2d_report(s->r->diags, RE2D_D_HEIGHTMAP, RE2D_NOWHERE, "%s", problem);
    re2d_locate_in_text(s->r->diags, s->text, s->at);
    return false;
}

/* Also passes comments. */
static void skip_space(scanner *s)
{
    for (s->at += strspn(s->text + s->at, SPACES); s->text[s->at] == '#';
         s->at += strspn(s->text + s->at, SPACES))
        s->at += strcspn(s->text + s->at, "\r\n");
}

/* Values are parted by white space alone, so a comma inside one can only be a decimal mark. */
static bool read_number(scanner *s, double *value)
{
    skip_space(s);
    if (s->at >= s->size)
        return fail(s, "the file ends before all the samples that its header promises");
    if (s->null_is_void && starts_with_word(s->text + s->at, "null")) {
        s->at += strlen("null");
        *value = NAN;
        return true;
    }
    char token[64] = {0};
    const size_t length = strcspn(s->text + s->at, SPACES "#");
    memcpy(token, s->text + s->at, RE2D_MIN(length, sizeof token - 1));
    char *comma = strchr(token, ',');
    if (comma && comma[1] >= '0' && comma[1] <= '9')
        *comma = '.';
    if (length == 0 || re2d_scan_number(token, value) != length)
        return fail(
            s,
            comma
                ? "expected one number; part values with spaces, and write no thousands separators"
                : "expected a number");
    s->at += length;
    return true;
}

static bool read_samples(scanner *s, double highest)
{
    const re2d_grid *grid = &s->r->map->grid;
    for (size_t i = 0; i < re2d_grid_count(grid); i++) {
        double value = 0;
        if (!read_number(s, &value))
            return false;
        if (value > highest)
            return fail(s, "a sample is above the header's highest value");
        grid->samples[i] = isnan(value) ? NAN : (float)RE2D_CLAMP(value, -FLT_MAX, FLT_MAX);
    }
    skip_space(s);
    return s->at >= s->size || fail(s, "there are more samples than the header says");
}

static bool allocate(const scanner *s, double width, double height, size_t most)
{
    if (width != floor(width) || height != floor(height))
        return fail(s, "the header needs a whole number of columns and of rows");
    return re2d_heightmap_allocate(s->r, re2d_floor_in(width, 0, INT32_MAX),
                                   re2d_floor_in(height, 0, INT32_MAX), most);
}

static void place_asc(re2d_georeference *g, const double header[ASC_KEYS])
{
    const double across = isnan(header[CELL_WIDTH]) ? header[CELL_SIZE] : header[CELL_WIDTH];
    const double down = isnan(header[CELL_HEIGHT]) ? header[CELL_SIZE] : header[CELL_HEIGHT];
    const double west = isnan(header[WEST]) ? header[WEST_CENTRE] : header[WEST];
    const double south = isnan(header[SOUTH]) ? header[SOUTH_CENTRE] : header[SOUTH];
    if (across > 0 && down > 0)
        re2d_set_geotransform(
            g, (const double[]){west, across, 0, south + down * header[ROWS], 0, -down});
}

static bool read_asc(scanner *s)
{
    double header[ASC_KEYS];
    for (int32_t key = 0; key < ASC_KEYS; key++)
        header[key] = NAN;
    for (int32_t key = asc_key(s->text + s->at); key >= 0; key = asc_key(s->text + s->at)) {
        s->at += strlen(asc_keys[key]);
        skip_space(s);
        s->null_is_void |= key == NODATA && starts_with_word(s->text + s->at, "null");
        if (!read_number(s, &header[key]))
            return false;
        skip_space(s);
    }
    *s->r->map = (re2d_heightmap){.format = "asc",
                                  .sample_type = "text",
                                  .in_metres = true,
                                  .has_nodata = !isnan(header[NODATA]),
                                  .nodata = header[NODATA]};
    place_asc(&s->r->georeference, header);
    return allocate(s, header[COLUMNS], header[ROWS], (s->size - s->at + 1) / 2) &&
           read_samples(s, INFINITY);
}

/* The header of PGM and PFM. `last` is the highest value, or a scale whose sign is the byte order.
 */
typedef struct {
    double width;
    double height;
    double last;
} netpbm_header;

static bool read_netpbm_header(scanner *s, netpbm_header *h)
{
    s->at += strlen("P5");
    return read_number(s, &h->width) && read_number(s, &h->height) && read_number(s, &h->last);
}

/* Gives the map its samples, and returns the bytes that follow the header, or NULL. */
static const uint8_t *start_binary(const scanner *s, const netpbm_header *h, size_t pixel_bytes)
{
    const size_t left = s->at < s->size ? s->size - s->at - 1 : 0;
    if (!allocate(s, h->width, h->height, left / pixel_bytes))
        return NULL;
    /* One white-space byte ends the header; some Windows tools write two. */
    const bool two =
        s->text[s->at] == '\r' && left == re2d_grid_count(&s->r->map->grid) * pixel_bytes + 1;
    return (const uint8_t *)s->text + s->at + (two ? 2 : 1);
}

static bool read_pgm(scanner *s)
{
    const bool binary = s->text[s->at + 1] == '5';
    netpbm_header h;
    if (!read_netpbm_header(s, &h))
        return false;
    if (!(h.last >= 1 && h.last <= UINT16_MAX))
        return fail(s, "the highest value must be from 1 to 65535");
    const bool wide = h.last > UINT8_MAX;
    re2d_heightmap *map = s->r->map;
    *map = (re2d_heightmap){.format = "pgm", .sample_type = wide ? "u16" : "u8", .coarse = !wide};
    s->r->white = h.last;
    if (!binary)
        return allocate(s, h.width, h.height, (s->size - s->at) / 2) && read_samples(s, h.last);
    const uint8_t *bytes = start_binary(s, &h, wide ? 2 : 1);
    for (size_t i = 0; bytes && i < re2d_grid_count(&map->grid); i++)
        map->grid.samples[i] = (float)(wide ? bytes[2 * i] << 8 | bytes[2 * i + 1] : bytes[i]);
    return bytes != NULL;
}

static bool read_pfm(scanner *s)
{
    const int32_t bands = s->text[s->at + 1] == 'F' ? 3 : 1;
    netpbm_header h;
    if (!read_netpbm_header(s, &h))
        return false;
    const bool big_endian = h.last > 0;
    re2d_heightmap *map = s->r->map;
    *map = (re2d_heightmap){.format = "pfm",
                            .sample_type = "f32",
                            .byte_order = re2d_byte_order_names[big_endian],
                            .turn.flip_y = true};
    const uint8_t *bytes = start_binary(s, &h, (size_t)bands * sizeof(float));
    if (!bytes)
        return false;
    const size_t count = re2d_grid_count(&map->grid);
    re2d_raster raster = {.width = map->grid.width,
                          .height = map->grid.height,
                          .bands = bands,
                          .is_colour = bands == 3,
                          .planes = {map->grid.samples}};
    for (int32_t band = 1; band < bands; band++)
        raster.planes[band] = RE2D_NEW(s->r->pool, float, count);
    for (size_t i = 0; i < count; i++) {
        for (int32_t band = 0; band < bands; band++, bytes += sizeof(float)) {
            const uint32_t stored = re2d_load_u32(bytes);
            const uint32_t bits = big_endian ? __builtin_bswap32(stored) : stored;
            memcpy(&raster.planes[band][i], &bits, sizeof bits);
        }
    }
    return re2d_read_raster(s->r, &raster);
}

static bool read_by_kind(scanner *s)
{
    if (is_pgm(s->text + s->at))
        return read_pgm(s);
    return is_pfm(s->text + s->at) ? read_pfm(s) : read_asc(s);
}

bool re2d_read_text_heights(re2d_heightmap_reader *r)
{
    re2d_pool scratch = {0};
    scanner s = {.r = r};
    s.text = re2d_decode_text(&scratch, r->bytes, &s.size, NULL);
    skip_space(&s);
    const bool ok = read_by_kind(&s);
    re2d_pool_free(&scratch);
    return ok;
}
