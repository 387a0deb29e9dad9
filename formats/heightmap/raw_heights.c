/* Headerless files. Terrain is smooth and a wrong reading of it is not, so each layout that the
   length allows is tried on a few thousand samples. */
#include "base/text.h"
#include "formats/heightmap/heightmap_file.h"
#include "landscape/heightmap_codes.h"

enum {
    PROBES = 6000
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

static const size_t sample_bytes[] = {1, 2, 2, 4};

static float sample_at(re2d_bytes bytes, const layout *l, size_t index)
{
    const size_t size = sample_bytes[l->type];
    uint32_t bits = 0;
    for (size_t i = 0; i < size; i++)
        bits |= (uint32_t)bytes.at[index * size + (l->big_endian ? size - 1 - i : i)] << (8 * i);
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
    double near = 0;
    double far = 0;
    int32_t odd = 0;
    for (uint64_t i = 0; i < PROBES && usable; i++) {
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
        near += fabsf(values[1] - values[0]) + fabsf(values[2] - values[0]);
        far += 2 * fabsf(values[3] - values[0]);
    }
    return far > 0 && odd < PROBES / 20 ? near / far : INFINITY;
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
        if ((a < 0) != (b < 0))
            votes += fabsf(a - b) < 32768 || (RE2D_MIN(a, b) <= -32767 && RE2D_MAX(a, b) < 9000)
                         ? 1
                         : -1;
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

static void enter_shapes(contest *c, const re2d_heightmap_reader *r, layout l, bool square)
{
    const size_t count = r->bytes.size / sample_bytes[l.type];
    const size_t side = (size_t)sqrt((double)count);
    const size_t given = (size_t)r->options->width;
    /* Oblongs are tried up to sixteen to one. */
    const size_t first = square ? side : side / 4 + 1;
    const size_t last = square ? side : side * 4 + 1;
    for (l.width = given ? given : first; l.width && l.width <= (given ? given : last); l.width++) {
        l.height = count / l.width;
        if (l.width * l.height * sample_bytes[l.type] == r->bytes.size &&
            (given ? l.height == (size_t)r->options->height : (l.width == l.height) == square))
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

static contest hold_contest(const re2d_heightmap_reader *r, const re2d_heightmap_options *o,
                            bool square)
{
    contest c = {.best.roughness = INFINITY, .second.roughness = INFINITY};
    const size_t named = (size_t)size_by_name(r->path);
    for (int32_t i = 0; i < 8; i++) {
        const layout l = {.type = (re2d_raw_type)(i / 2), .big_endian = i % 2};
        if (l.type == RE2D_RAW_U8 ? l.big_endian
                                  : o->big_endian >= 0 && o->big_endian != l.big_endian)
            continue;
        if (o->raw_type >= 0
                ? o->raw_type != (int32_t)l.type
                : (named && named != sample_bytes[l.type]) ||
                      (sample_bytes[l.type] == 2 && signedness(r->bytes, l.big_endian) != l.type))
            continue;
        enter_shapes(&c, r, l, square);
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

bool re2d_read_raw_heights(re2d_heightmap_reader *r)
{
    re2d_heightmap_options o = *r->options;
    const bool srtm = re2d_ends_with(r->path, ".hgt");
    if (srtm && o.raw_type < 0)
        o.raw_type = RE2D_RAW_I16;
    if (srtm && o.big_endian < 0)
        o.big_endian = 1;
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
    r->full_scale = (const double[]){255, 65535, 32767, 1}[l.type];
    return true;
}
