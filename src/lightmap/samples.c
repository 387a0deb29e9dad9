/* Sobol's first two dimensions, scrambled, and their maps onto discs and hemispheres. */
#include "lightmap/samples.h"

#include "base/noise.h"

static uint32_t reversed(uint32_t bits)
{
    bits = (bits >> 1 & 0x55555555U) | (bits & 0x55555555U) << 1;
    bits = (bits >> 2 & 0x33333333U) | (bits & 0x33333333U) << 2;
    bits = (bits >> 4 & 0x0F0F0F0FU) | (bits & 0x0F0F0F0FU) << 4;
    return __builtin_bswap32(bits);
}

/* Owen's scrambling of a fraction: whether a bit flips depends only on the bits above it. Adding
   and multiplying carry the other way, so the work is done on the reversed bits. */
static uint32_t scrambled(uint32_t fraction, uint32_t seed)
{
    uint32_t bits = reversed(fraction);
    for (int32_t round = 0; round < 3; round++) {
        const uint32_t key = re2d_hash(round, 1, seed);
        bits += key;
        bits ^= bits * (reversed(key) << 1);
    }
    return reversed(bits);
}

static void sobol(uint32_t index, uint32_t seed, float point[2])
{
    uint32_t fractions[2] = {reversed(index), 0};
    for (uint32_t column = 1U << 31; index; index >>= 1, column ^= column >> 1)
        fractions[1] ^= index & 1 ? column : 0;
    for (uint32_t axis = 0; axis < 2; axis++)
        point[axis] = (float)(scrambled(fractions[axis], 2 * seed + axis) >> 8) / 16777216;
}

/* Squares about the middle become rings, which keeps areas equal and neighbours together. */
static void onto_disc(const float point[2], float disc[2])
{
    const float x = 2 * point[0] - 1;
    const float y = 2 * point[1] - 1;
    const bool wide = fabsf(x) > fabsf(y);
    const float radius = wide ? x : y;
    const float angle = radius == 0 ? 0 : (float)(RE2D_PI / 4) * (wide ? y : x) / radius;
    const float square = angle * angle;
    const float sine = angle * (1 - square / 6 * (1 - square / 20 * (1 - square / 42)));
    disc[wide] = radius * sine;
    disc[!wide] = radius * sqrtf(1 - sine * sine);
}

static re2d_heading heading_at(const float point[2], uint32_t start)
{
    re2d_heading heading = {.point = (int32_t)(start % RE2D_POINTS)};
    float *d = heading.direction;
    onto_disc(point, d);
    const float rest = 1 - d[0] * d[0] - d[1] * d[1];
    d[2] = sqrtf(RE2D_MAX(rest, 1e-6F));
    return heading;
}

void re2d_scatter(uint32_t seed, int32_t count, re2d_heading *headings)
{
    for (int32_t i = 0; i < count; i++) {
        float point[2];
        sobol((uint32_t)i, seed, point);
        headings[i] = heading_at(point, scrambled((uint32_t)i, ~seed));
    }
}

void re2d_spread_point(uint32_t index, uint32_t seed, float point[2])
{
    sobol(scrambled(index, ~seed), seed, point);
}

/* The middle of the point's row and column, which lessens the error along straight shadows. */
static void centred_sobol(uint32_t index, uint32_t seed, float point[2])
{
    re2d_spread_point(index, seed, point);
    for (int32_t axis = 0; axis < 2; axis++)
        point[axis] = (floorf(point[axis] * RE2D_POINTS) + 0.5F) / RE2D_POINTS;
}

/* In the air, the angle from the normal counts double. */
static re2d_heading opposite_in_air(re2d_heading heading)
{
    const float *d = heading.direction;
    const float out = sqrtf(d[0] * d[0] + d[1] * d[1]);
    return (re2d_heading){{-d[0] * d[2] / out, -d[1] * d[2] / out, out}, heading.point};
}

const re2d_samples *re2d_make_samples(re2d_pool *pool)
{
    re2d_samples *samples = RE2D_NEW(pool, re2d_samples, 1);
    for (uint32_t i = 0; i < RE2D_POINTS; i++) {
        float point[2];
        centred_sobol(i, 1, samples->square[i]);
        centred_sobol(i, 2, point);
        onto_disc(point, samples->disc[i]);
        samples->ball[i].heading = heading_at(point, 0);
        centred_sobol(i, 3, point);
        samples->ball[i].depth = (float)re2d_pow(point[0], 1.0 / 3);
    }
    /* Points in opposite pairs keep a soft shadow's middle where the hard one's edge is. */
    for (int32_t i = 0; i < RE2D_POINTS / 2; i++) {
        samples->ball[RE2D_POINTS / 2 + i].heading = opposite_in_air(samples->ball[i].heading);
        samples->ball[RE2D_POINTS / 2 + i].depth = samples->ball[i].depth;
    }
    for (uint32_t sector = 0; sector < RE2D_SECTORS; sector++) {
        const uint32_t row = sector / RE2D_SECTOR_ROW;
        for (uint32_t i = 0; i < RE2D_SECTOR_RAYS; i++) {
            float point[2];
            sobol(i, 4 + sector, point);
            point[0] = (point[0] + (float)(sector % RE2D_SECTOR_ROW)) / RE2D_SECTOR_ROW;
            point[1] = (point[1] + (float)row) / RE2D_SECTOR_ROW;
            samples->sectors[sector][i] = heading_at(point, scrambled(i, 100 + sector));
        }
    }
    return samples;
}

void re2d_tangents(re2d_vec normal, re2d_vec tangents[2])
{
    const re2d_vec other = fabs(normal.h) < 0.999 ? (re2d_vec){0, 0, 1} : (re2d_vec){0, 1, 0};
    tangents[0] = re2d_unit(re2d_cross(other, normal));
    tangents[1] = re2d_cross(normal, tangents[0]);
}
