/* Vectors for kernels, which are compiled once for each RE2D_LANES: 4 (SSE2, NEON) and 8 (AVX2).
   Only exactly rounded operations are used, so every width gives the same bits. */
#ifndef RE2D_BASE_SIMD_H
#define RE2D_BASE_SIMD_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#if defined(__x86_64__)
#include <immintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#endif

/* Code that is no kernel keeps to the baseline. */
#ifndef RE2D_LANES
#define RE2D_LANES 4
#endif

/* Gives a kernel's external names a suffix for its width. */
#if RE2D_LANES == 8
#define RE2D_KERNEL(name) name##_avx2
#else
#define RE2D_KERNEL(name) name##_portable
#endif

/* A comparison gives a mask: all ones in the lanes where it holds. */
typedef float vfloat __attribute__((vector_size(4 * RE2D_LANES)));
typedef int32_t vint __attribute__((vector_size(4 * RE2D_LANES)));
typedef uint32_t vuint __attribute__((vector_size(4 * RE2D_LANES)));

static inline vfloat v_splat(float value)
{
    return value - (vfloat){0};
}

static inline vint v_splat_int(int32_t value)
{
    return value + (vint){0};
}

static inline vfloat v_lane_numbers(void)
{
    vfloat lanes;
    memcpy(&lanes, (const float[]){0, 1, 2, 3, 4, 5, 6, 7}, sizeof lanes);
    return lanes;
}

static inline vint v_select_int(vint mask, vint yes, vint no)
{
#if RE2D_LANES == 8
    return (vint)_mm256_blendv_ps((__m256)no, (__m256)yes, (__m256)mask);
#else
    return (mask & yes) | (~mask & no);
#endif
}

static inline vfloat v_select(vint mask, vfloat yes, vfloat no)
{
    return (vfloat)v_select_int(mask, (vint)yes, (vint)no);
}

/* Zero where the mask is clear. */
static inline vfloat v_keep(vint mask, vfloat value)
{
    return (vfloat)(mask & (vint)value);
}

/* These give `b` where `a` is NaN, which is what x86's own instructions do. */
static inline vfloat v_min(vfloat a, vfloat b)
{
#if RE2D_LANES == 8
    return _mm256_min_ps(a, b);
#elif defined(__x86_64__)
    return _mm_min_ps(a, b);
#else
    return v_select(a < b, a, b);
#endif
}

static inline vfloat v_max(vfloat a, vfloat b)
{
#if RE2D_LANES == 8
    return _mm256_max_ps(a, b);
#elif defined(__x86_64__)
    return _mm_max_ps(a, b);
#else
    return v_select(a > b, a, b);
#endif
}

static inline vfloat v_clamp(vfloat value, float low, float high)
{
    return v_min(v_max(value, v_splat(low)), v_splat(high));
}

static inline vfloat v_abs(vfloat value)
{
    return (vfloat)((vint)value & INT32_MAX);
}

static inline vfloat v_sqrt(vfloat value)
{
#if RE2D_LANES == 8
    return _mm256_sqrt_ps(value);
#elif defined(__x86_64__)
    return _mm_sqrt_ps(value);
#elif defined(__aarch64__)
    return vsqrtq_f32(value);
#else
    for (int32_t i = 0; i < RE2D_LANES; i++)
        value[i] = __builtin_sqrtf(value[i]);
    return value;
#endif
}

/* A bit for each lane of a mask. */
static inline uint32_t v_bits(vint mask)
{
#if RE2D_LANES == 8
    return (uint32_t)_mm256_movemask_ps((__m256)mask);
#elif defined(__x86_64__)
    return (uint32_t)_mm_movemask_ps((__m128)mask);
#else
    return (uint32_t)((mask[0] & 1) | (mask[1] & 2) | (mask[2] & 4) | (mask[3] & 8));
#endif
}

static inline bool v_any(vint mask)
{
    return v_bits(mask) != 0;
}

static inline vfloat v_from_int(vint value)
{
    return __builtin_convertvector(value, vfloat);
}

/* Toward zero; the value must fit. */
static inline vint v_to_int(vfloat value)
{
    return __builtin_convertvector(value, vint);
}

/* Saturates at 2^30. */
static inline vint v_floor(vfloat value)
{
    const vfloat inside = v_clamp(value, -1073741824.0F, 1073741824.0F);
    const vint whole = v_to_int(inside);
    return whole + (v_from_int(whole) > inside);
}

/* The same as a float. */
static inline vfloat v_round_down(vfloat value)
{
#if RE2D_LANES == 8
    return _mm256_floor_ps(v_clamp(value, -1073741824.0F, 1073741824.0F));
#else
    return v_from_int(v_floor(value));
#endif
}

static inline vint v_byte(vfloat value)
{
    return v_to_int(v_clamp(value + 0.5F, 0, 255));
}

static inline vint v_pack_color(const vfloat rgb[3])
{
    return v_byte(rgb[0]) | v_byte(rgb[1]) << 8 | v_byte(rgb[2]) << 16 | (int32_t)0xFF000000U;
}

static inline vfloat v_channel(vint color, int32_t channel)
{
#if RE2D_LANES == 8
    /* One shuffle, where a shift and a mask would be two steps. A set top bit picks zero. */
    const vint picks = (vint){0, 4, 8, 12, 0, 4, 8, 12} + (channel | (int32_t)0x80808000U);
    return v_from_int((vint)_mm256_shuffle_epi8((__m256i)color, (__m256i)picks));
#else
    return v_from_int((vint)((vuint)color >> (8 * channel)) & 255);
#endif
}

static inline vint v_gather(const uint32_t *values, vint indices)
{
    vint result = {0};
#pragma GCC unroll 8
    for (int32_t i = 0; i < RE2D_LANES; i++)
        result[i] = (int32_t)values[indices[i]];
    return result;
}

#if defined(__x86_64__)
static inline __m128 v_two_pairs(const uint32_t *first, const uint32_t *second)
{
    return _mm_loadh_pi((__m128)_mm_loadl_epi64((const __m128i *)first), (const __m64 *)second);
}
#endif

/* The values at `indices` and those just after them, with half the loads of two gathers. */
static inline void v_gather_pairs(const uint32_t *values, const uint32_t indices[RE2D_LANES],
                                  vint pairs[2])
{
#if RE2D_LANES == 8
    const __m256 low = _mm256_set_m128(v_two_pairs(values + indices[4], values + indices[5]),
                                       v_two_pairs(values + indices[0], values + indices[1]));
    const __m256 high = _mm256_set_m128(v_two_pairs(values + indices[6], values + indices[7]),
                                        v_two_pairs(values + indices[2], values + indices[3]));
    pairs[0] = (vint)_mm256_shuffle_ps(low, high, _MM_SHUFFLE(2, 0, 2, 0));
    pairs[1] = (vint)_mm256_shuffle_ps(low, high, _MM_SHUFFLE(3, 1, 3, 1));
#elif defined(__x86_64__)
    const __m128 low = v_two_pairs(values + indices[0], values + indices[1]);
    const __m128 high = v_two_pairs(values + indices[2], values + indices[3]);
    pairs[0] = (vint)_mm_shuffle_ps(low, high, _MM_SHUFFLE(2, 0, 2, 0));
    pairs[1] = (vint)_mm_shuffle_ps(low, high, _MM_SHUFFLE(3, 1, 3, 1));
#else
    for (int32_t i = 0; i < RE2D_LANES; i++) {
        pairs[0][i] = (int32_t)values[indices[i]];
        pairs[1][i] = (int32_t)values[indices[i] + 1];
    }
#endif
}

static inline float v_least(vfloat value)
{
    float least = value[0];
    for (int32_t i = 1; i < RE2D_LANES; i++)
        least = value[i] < least ? value[i] : least;
    return least;
}

/* e to the power of minus `x`, for x >= 0, within 3e-6. */
static inline vfloat v_decay(vfloat x)
{
    const vfloat twos = v_clamp(x * 1.44269504F, 0, 100);
    const vint whole = v_to_int(twos + 0.5F);
    const vfloat y = (v_from_int(whole) - twos) * 0.693147181F;
    const vfloat series =
        1 + y * (1 + y * (0.5F + y * (1.0F / 6 + y * (1.0F / 24 + y * (1.0F / 120)))));
    return series * (vfloat)((127 - whole) << 23);
}

/* atan2 in turns, -0.5 to 0.5. */
static inline vfloat v_angle(vfloat y, vfloat x)
{
    const vfloat across = v_abs(x);
    const vfloat up = v_abs(y);
    const vfloat ratio = v_min(up, across) / v_max(v_max(up, across), v_splat(1e-30F));
    /* Halving the angle keeps the series short. */
    const vfloat z = ratio / (1 + v_sqrt(1 + ratio * ratio));
    const vfloat square = z * z;
    vfloat sum = v_splat(1.0F / 13);
#pragma GCC unroll 6
    for (int32_t n = 11; n > 0; n -= 2)
        sum = 1.0F / (float)n - sum * square;
    vfloat turns = sum * z * 0.318309886F;
    turns = v_select(up > across, 0.25F - turns, turns);
    turns = v_select(x < 0, 0.5F - turns, turns);
    return v_select(y < 0, -turns, turns);
}

#endif
