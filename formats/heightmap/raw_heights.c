/* Headerless files. Terrain is smooth and a wrong reading of it is not, so each layout that the
   length allows is tried on a few thousand samples. */
#include "base/text.h"
#include "formats/heightmap/reader.h"
#include "landscape/heightmap_codes.h"

enum {
    PROBES = 6000,
    HIGHEST_ON_EARTH = 9000, /* in metres */
    HALF_FLOAT_ONE = 0x3C00,
    HALF_FLOAT_OCTAVE = 0x400 /* how many half floats lie between a number and its double */
};

/* Roughness above which a reading is noise, and how much worse the runner-up must be. */
#define NOISE 0.5
#define CLEAR_LEAD 1.2

typedef struct {
    re2d_raw_type type;
    bool big_endian;
    size_t width;
    size_t height;
    double roughness;
} layout;

typedef struct {
    layout best;
    layout second;
    int32_t tried;
} contest;

static const size_t sample_bytes[] = {1, 2, 2, 4, 2};
static const double whites[] = {UINT8_MAX, UINT16_MAX, INT16_MAX, 1, 1};

static float sample_at(re2d_bytes bytes, const layout *l, size_t index)
{
    const size_t size = sample_bytes[l->type];
    uint32_t bits = 0;
    for (size_t i = 0; i < size; i++)
        bits |= (uint32_t)bytes.at[index * size + (l->big_endian ? size - 1 - i : i)] << (8 * i);
    if (l->type == RE2D_RAW_F16)
        return re2d_small_float(bits, 16);
    if (l->type != RE2D_RAW_F32)
        return l->type == RE2D_RAW_I16 ? (float)(int16_t)bits : (float)bits;
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static bool is_plausible(float value)
{
    return value == 0 || (fabsf(value) > 1e-20F && fabsf(value) < 1e7F);
}

/* The mean step to the next sample and the next row, over that between unrelated samples. */
static double roughness(re2d_bytes bytes, const layout *l)
{
    const size_t usable = l->width * (l->height - 1);
    double adjacent = 0;
    double unrelated = 0;
    int32_t odd = 0;
    for (uint64_t i = 0; i < PROBES && usable; i++) {
        /* Any large odd factors do: they scatter the probes, and the two sets differently. */
        const size_t at = (size_t)(i * 2654435761U % usable);
        const float values[] = {
            sample_at(bytes, l, at), sample_at(bytes, l, at + 1),
            sample_at(bytes, l, at + l->width),
            sample_at(bytes, l, (size_t)((i * i * 40503U + i * 7919U) % usable))};
        if (!is_plausible(values[0]) || !is_plausible(values[1]) || !is_plausible(values[2]) ||
            !is_plausible(values[3])) {
            odd += !isnan(values[0]) && values[0] > -3e38F && !is_plausible(values[0]);
            continue;
        }
        adjacent += fabsf(values[1] - values[0]) + fabsf(values[2] - values[0]);
        unrelated += 2 * fabsf(values[3] - values[0]);
    }
    return unrelated > 0 && odd < PROBES / 20 ? adjacent / unrelated : INFINITY;
}

/* The two readings differ only where the top bit is set. The wrong one jumps where it changes; and
   -32768 is a void, which no unsigned terrain is full of. */
static re2d_raw_type signedness(re2d_bytes bytes, bool big_endian)
{
    const layout l = {.type = RE2D_RAW_I16, .big_endian = big_endian};
    int64_t votes = 0;
    for (size_t i = 1; i < bytes.size / 2; i++) {
        const float a = sample_at(bytes, &l, i - 1);
        const float b = sample_at(bytes, &l, i);
        const bool small_step = fabsf(a - b) < -(float)INT16_MIN;
        const bool into_void = RE2D_MIN(a, b) <= -INT16_MAX && RE2D_MAX(a, b) < HIGHEST_ON_EARTH;
        if ((a < 0) != (b < 0))
            votes += small_step || into_void ? 1 : -1;
    }
    return votes > 0 ? RE2D_RAW_I16 : RE2D_RAW_U16;
}

static void enter(contest *c, re2d_bytes bytes, layout l)
{
    l.roughness = roughness(bytes, &l);
    /* Sixteen bits made by doubling a byte read the same in both orders. */
    if (c->tried && isfinite(l.roughness) && l.roughness == c->best.roughness &&
        l.width == c->best.width && l.type == c->best.type)
        return;
    if (c->tried++ == 0 || l.roughness < c->best.roughness) {
        c->second = c->best;
        c->best = l;
    } else if (l.roughness < c->second.roughness) {
        c->second = l;
    }
}

static void enter_shapes(contest *c, const re2d_heightmap_reader *r,
                         const re2d_heightmap_options *o, layout l, bool square)
{
    const size_t count = r->bytes.size / sample_bytes[l.type];
    const size_t side = (size_t)sqrt((double)count);
    const size_t given = (size_t)o->width;
    /* Oblongs are tried up to sixteen to one. */
    const size_t first = square ? side : side / 4 + 1;
    const size_t last = square ? side : side * 4 + 1;
    for (l.width = given ? given : first; l.width && l.width <= (given ? given : last); l.width++) {
        l.height = count / l.width;
        if (l.width * l.height * sample_bytes[l.type] == r->bytes.size &&
            (given ? l.height == (size_t)o->height : (l.width == l.height) == square))
            enter(c, r->bytes, l);
    }
}

static int32_t size_by_name(const char *path)
{
    if (re2d_ends_with(path, ".r16") || re2d_ends_with(path, ".hgt"))
        return 2;
    if (re2d_ends_with(path, ".r32") || re2d_ends_with(path, ".f32"))
        return 4;
    return re2d_ends_with(path, ".r8");
}

/* Half floats never are: as integers they are just as smooth. */
static bool is_candidate(const re2d_heightmap_reader *r, const layout *l)
{
    const size_t named = (size_t)size_by_name(r->path);
    if (named && named != sample_bytes[l->type])
        return false;
    return sample_bytes[l->type] != 2 || signedness(r->bytes, l->big_endian) == l->type;
}

static contest hold_contest(const re2d_heightmap_reader *r, const re2d_heightmap_options *o,
                            bool square)
{
    contest c = {.best.roughness = INFINITY, .second.roughness = INFINITY};
    for (re2d_raw_type type = RE2D_RAW_U8; type <= RE2D_RAW_F16; type++) {
        for (int32_t big_endian = 0; big_endian <= (type != RE2D_RAW_U8); big_endian++) {
            const layout l = {.type = type, .big_endian = big_endian};
            if (type != RE2D_RAW_U8 && o->big_endian >= 0 && o->big_endian != big_endian)
                continue;
            if (o->raw_type >= 0 ? o->raw_type == (int32_t)type : is_candidate(r, &l))
                enter_shapes(&c, r, o, l, square);
        }
    }
    return c;
}

static bool is_decided(const contest *c)
{
    return c->best.roughness < NOISE && c->best.roughness * CLEAR_LEAD < c->second.roughness;
}

static const char *flags_for(re2d_pool *pool, const layout *l)
{
    return re2d_format(pool, "--raw-size %zux%zu --raw-type %s --byte-order %s", l->width,
                       l->height, re2d_raw_type_names[l->type],
                       re2d_byte_order_names[l->big_endian]);
}

static bool choose_layout(const re2d_heightmap_reader *r, const re2d_heightmap_options *o,
                          layout *chosen)
{
    const contest square = hold_contest(r, o, true);
    const bool told = o->width || re2d_ends_with(r->path, ".hgt");
    const contest oblong = told ? square : hold_contest(r, o, false);
    /* Exports are square unless another shape reads far better. */
    const contest *c =
        square.tried && square.best.roughness <= 3 * oblong.best.roughness ? &square : &oblong;
    *chosen = c->best;
    if (is_decided(c) || (told && c->tried == 1) || (o->width && o->raw_type >= 0 && c->tried))
        return true;
    if (told && c->tried == 0) {
        re2d_report(r->diags, RE2D_D_HEIGHTMAP, RE2D_NOWHERE, "its %zu bytes do not make %s",
                    r->bytes.size,
                    o->width ? "a picture of that size and type" : "a square of 16-bit samples");
        return re2d_hint(r->diags,
                         "check the size and type, and that the file is whole and has no header");
    }
    re2d_report(r->diags, RE2D_D_HEIGHTMAP_AMBIGUOUS, RE2D_NOWHERE,
                "it is no known format, and its %zu bytes read as raw heights in %s", r->bytes.size,
                c->best.roughness < NOISE ? "more than one way" : "no way that looks like terrain");
    return c->tried && re2d_hint(r->diags, "if it is raw, pass its layout, such as %s",
                                 flags_for(r->pool, &c->best));
}

/* Read as integers, half floats from 0 to 1 stop near 0x3C00, and their steps grow as they fall,
   since each halving of the value doubles the count of numbers in a given height. */
static bool looks_like_half_floats(const re2d_grid *grid)
{
    const double highest = re2d_measure_grid(grid).max;
    if (highest < HALF_FLOAT_ONE - 2 * HALF_FLOAT_OCTAVE ||
        highest > HALF_FLOAT_ONE + HALF_FLOAT_OCTAVE / 2.0)
        return false;

    struct steps {
        double sum;
        double count;
    } high = {0}, low = {0};

    for (size_t i = 1; i < re2d_grid_count(grid); i++) {
        const float step = fabsf(grid->samples[i] - grid->samples[i - 1]);
        struct steps *part = grid->samples[i] > highest - 2 * HALF_FLOAT_OCTAVE ? &high : &low;
        part->sum += step;
        part->count += step > 0;
    }
    return low.sum * high.count > 1.5 * high.sum * low.count;
}

/* From a name such as N44W072.hgt, which gives the tile's south-west corner. */
static double latitude_by_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    for (const char *at = slash ? slash + 1 : path; *at; at++) {
        if (!strchr("NnSs", at[0]) || strspn(at + 1, "0123456789") != 2 || !at[3] ||
            !strchr("EeWw", at[3]))
            continue;
        const int32_t degrees = (at[1] - '0') * 10 + at[2] - '0';
        return strchr("Nn", at[0]) ? degrees : -degrees;
    }
    return NAN;
}

/* A tile is a degree square, however many samples it has each way. */
static void place_srtm_tile(re2d_heightmap_reader *r)
{
    const re2d_grid *grid = &r->map->grid;
    const double south = latitude_by_name(r->path);
    if (isnan(south) && r->options->framing.pixel_size[0] == 0) {
        re2d_report(r->diags, RE2D_D_HEIGHTMAP_ASSUMED, RE2D_NOWHERE,
                    "its name gives no latitude, so its samples are taken to be square");
        re2d_hint(r->diags, "name it as SRTM does, such as N44W072.hgt, or pass --pixel-size");
    }
    r->georeference =
        (re2d_georeference){.known = !isnan(south) && !r->options->width && grid->width > 1,
                            .corner = {0, south + 1},
                            .next_column = {1.0 / RE2D_MAX(grid->width - 1, 1), 0},
                            .next_row = {0, -1.0 / RE2D_MAX(grid->height - 1, 1)},
                            .units = RE2D_UNITS_DEGREES};
}

static re2d_heightmap_options options_by_name(const re2d_heightmap_reader *r)
{
    re2d_heightmap_options o = *r->options;
    if (re2d_ends_with(r->path, ".f16") && o.raw_type < 0)
        o.raw_type = RE2D_RAW_F16;
    if (!re2d_ends_with(r->path, ".hgt"))
        return o;
    o.raw_type = o.raw_type < 0 ? RE2D_RAW_I16 : o.raw_type;
    o.big_endian = o.big_endian < 0 ? 1 : o.big_endian;
    /* Beyond 50 degrees, SRTM has half as many columns. */
    if (!o.width && r->bytes.size == (size_t)1801 * 3601 * 2) {
        o.width = 1801;
        o.height = 3601;
    }
    return o;
}

bool re2d_read_raw_heights(re2d_heightmap_reader *r)
{
    const re2d_heightmap_options o = options_by_name(r);
    const bool srtm = re2d_ends_with(r->path, ".hgt");
    layout l;
    if (!choose_layout(r, &o, &l) ||
        !re2d_heightmap_allocate(r, (int64_t)l.width, (int64_t)l.height, SIZE_MAX))
        return false;
    re2d_heightmap *map = r->map;
    for (size_t i = 0; i < l.width * l.height; i++)
        map->grid.samples[i] = sample_at(r->bytes, &l, i);
    *map = (re2d_heightmap){map->grid,
                            srtm ? "hgt" : "raw",
                            re2d_raw_type_names[l.type],
                            l.type == RE2D_RAW_U8 ? NULL : re2d_byte_order_names[l.big_endian],
                            .inferred = !srtm && (!o.width || o.raw_type < 0 ||
                                                  (o.big_endian < 0 && l.type != RE2D_RAW_U8)),
                            .coarse = l.type == RE2D_RAW_U8,
                            .in_metres = l.type == RE2D_RAW_I16,
                            .has_nodata = srtm,
                            .nodata = INT16_MIN};
    r->white = whites[l.type];
    if (srtm)
        place_srtm_tile(r);
    if (o.raw_type < 0 && l.type == RE2D_RAW_U16 && looks_like_half_floats(&map->grid))
        re2d_report(r->diags, RE2D_D_HEIGHTMAP_HALF, RE2D_NOWHERE,
                    "it is read as 16-bit integers, but looks like half floats from 0 to 1");
    return true;
}
