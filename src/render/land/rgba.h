/* One colour in one vector. Each call gives the bits that its channels would give one by one. */
#ifndef RE2D_RENDER_LAND_RGBA_H
#define RE2D_RENDER_LAND_RGBA_H

#include "base/image.h"
#include "base/maths.h"
#include "base/simd.h"

_Static_assert(RE2D_LANES == 4, "a lane holds a channel");

static inline vfloat re2d_rgba(uint32_t color)
{
#ifdef __x86_64__
    const __m128i zero = _mm_setzero_si128();
    const __m128i words = _mm_unpacklo_epi8(_mm_cvtsi32_si128((int32_t)color), zero);
    return v_from_int((vint)_mm_unpacklo_epi16(words, zero));
#else
    return v_from_int((vint)(((vuint){color, color >> 8, color >> 16, color >> 24}) & 255));
#endif
}

/* Channels are kept within 0 to 255. */
static inline uint32_t re2d_opaque(vint channels)
{
#ifdef __x86_64__
    const __m128i words = _mm_packs_epi32((__m128i)channels, (__m128i)channels);
    return (uint32_t)_mm_cvtsi128_si32(_mm_packus_epi16(words, words)) | RE2D_BLACK;
#else
    return RE2D_RGB(RE2D_CLAMP(channels[0], 0, 255), RE2D_CLAMP(channels[1], 0, 255),
                    RE2D_CLAMP(channels[2], 0, 255));
#endif
}

/* As re2d_byte(). Adding a half in single precision would round some values up too soon. */
static inline uint32_t re2d_rounded(vfloat color)
{
    const vfloat inside = v_clamp(color, 0, 255);
    const vint whole = v_to_int(inside);
    return re2d_opaque(whole - (inside - v_from_int(whole) >= 0.5F));
}

static inline vfloat re2d_mix_rgba(vfloat from, vfloat to, float share)
{
    return from + (to - from) * share;
}

/* Light as a factor for each channel, from the sun's and the sky's shares of full. */
static inline vfloat re2d_daylight(float sun, float sky)
{
    return sun * (vfloat){1.1F, 1.0F, 0.82F, 0} + sky * (vfloat){0.38F, 0.45F, 0.58F, 0};
}

#endif
