/* PGM, in text or binary, and ESRI ASCII grids. */
#include "base/text.h"
#include "formats/heightmap/heightmap_file.h"
#include "formats/json/document.h"
#include "landscape/heightmap_codes.h"

#include <ctype.h>
#include <stdlib.h>
#include <strings.h>

typedef struct {
    re2d_heightmap_reader *r;
    char *text;
    size_t size;
    size_t at;
} scanner;

static const char *const asc_keys[] = {
    "ncols",     "nrows",    "nodata_value", "xllcorner", "yllcorner", "xllcenter",
    "yllcenter", "cellsize", "dx",           "dy",        NULL};

static int32_t asc_key(const char *text)
{
    for (int32_t i = 0; asc_keys[i]; i++)
        if (strncasecmp(text, asc_keys[i], strlen(asc_keys[i])) == 0 &&
            isspace((uint8_t)text[strlen(asc_keys[i])]))
            return i;
    return -1;
}

static bool is_pgm(const char *text)
{
    return text[0] == 'P' && (text[1] == '2' || text[1] == '5') &&
           (isspace((uint8_t)text[2]) || text[2] == '#');
}

bool re2d_is_text_heightmap(re2d_bytes bytes)
{
    re2d_pool pool = {0};
    size_t size = 0;
    const char *text =
        re2d_decode_text(&pool, (re2d_bytes){bytes.at, RE2D_MIN(bytes.size, 256)}, &size, NULL);
    text += strspn(text, " \t\r\n");
    const bool is_text = is_pgm(text) || asc_key(text) >= 0;
    re2d_pool_free(&pool);
    return is_text;
}

static bool fail(const scanner *s, const char *problem)
{
    re2d_report(s->r->diags, RE2D_D_HEIGHTMAP, RE2D_NOWHERE, "%s", problem);
    re2d_locate_in_text(s->r->diags, s->text, s->at);
    return false;
}

/* Also passes comments, and the end-of-file mark of DOS. */
static void skip_space(scanner *s)
{
    for (s->at += strspn(s->text + s->at, " \t\r\n\x1A"); s->text[s->at] == '#';
         s->at += strspn(s->text + s->at, " \t\r\n\x1A"))
        s->at += strcspn(s->text + s->at, "\r\n");
}

/* Values are parted by white space alone, so a comma inside one can only be a decimal mark. */
static bool read_number(scanner *s, double *value)
{
    skip_space(s);
    if (s->at >= s->size)
        return fail(s, "the file ends before all the samples that its header promises");
    char token[64] = {0};
    const size_t length = strcspn(s->text + s->at, " \t\r\n\x1A#");
    memcpy(token, s->text + s->at, RE2D_MIN(length, sizeof token - 1));
    char *comma = strchr(token, ',');
    if (comma && isdigit((uint8_t)comma[1]))
        *comma = '.';
    char *end = NULL;
    *value = strtod(token, &end);
    if (length == 0 || (size_t)(end - token) != length)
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
        grid->samples[i] =
            isnan(value) ? NAN
                         : (float)RE2D_CLAMP(value, -3.4028234663852886e38, 3.4028234663852886e38);
    }
    skip_space(s);
    return s->at >= s->size || fail(s, "there are more samples than the header says");
}

static bool allocate(const scanner *s, const double size[2], size_t most)
{
    if (size[0] != floor(size[0]) || size[1] != floor(size[1]))
        return fail(s, "the header needs a whole number of columns and of rows");
    return re2d_heightmap_allocate(s->r, re2d_floor_in(size[0], 0, INT32_MAX),
                                   re2d_floor_in(size[1], 0, INT32_MAX), most);
}

static bool read_asc(scanner *s)
{
    double header[RE2D_COUNT(asc_keys)] = {NAN, NAN, NAN};
    for (int32_t key = asc_key(s->text + s->at); key >= 0; key = asc_key(s->text + s->at)) {
        s->at += strlen(asc_keys[key]);
        if (!read_number(s, &header[key]))
            return false;
        skip_space(s);
    }
    *s->r->map = (re2d_heightmap){.format = "asc",
                                  .sample_type = "text",
                                  .in_metres = true,
                                  .has_nodata = !isnan(header[2]),
                                  .nodata = header[2]};
    return allocate(s, header, (s->size - s->at + 1) / 2) && read_samples(s, INFINITY);
}

static bool read_pgm(scanner *s)
{
    const bool binary = s->text[s->at + 1] == '5';
    double header[3];
    s->at += 2;
    for (int32_t i = 0; i < 3; i++)
        if (!read_number(s, &header[i]))
            return false;
    if (!(header[2] >= 1 && header[2] <= 65535))
        return fail(s, "the highest value must be from 1 to 65535");
    const size_t width = header[2] > 255 ? 2 : 1;
    re2d_heightmap *map = s->r->map;
    *map = (re2d_heightmap){
        .format = "pgm", .sample_type = width == 2 ? "u16" : "u8", .coarse = width == 1};
    s->r->full_scale = header[2];
    if (!binary)
        return allocate(s, header, (s->size - s->at) / 2) && read_samples(s, header[2]);
    const size_t left = s->at < s->size ? s->size - s->at - 1 : 0;
    if (!allocate(s, header, left / width))
        return false;
    const size_t count = re2d_grid_count(&map->grid);
    /* One white-space byte ends the header; some Windows tools write two. */
    const uint8_t *bytes = (const uint8_t *)s->text + s->at + 1 +
                           (s->text[s->at] == '\r' && left == count * width + 1);
    for (size_t i = 0; i < count; i++)
        map->grid.samples[i] =
            (float)(width == 2 ? bytes[2 * i] << 8 | bytes[2 * i + 1] : bytes[i]);
    return true;
}

bool re2d_read_text_heights(re2d_heightmap_reader *r)
{
    re2d_pool scratch = {0};
    scanner s = {.r = r};
    s.text = re2d_decode_text(&scratch, r->bytes, &s.size, NULL);
    skip_space(&s);
    const bool ok = is_pgm(s.text + s.at) ? read_pgm(&s) : read_asc(&s);
    re2d_pool_free(&scratch);
    return ok;
}
