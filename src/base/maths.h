/* Arithmetic that gives the same bits on every machine. The C library's sin, exp and the like
   differ between systems, so outputs use these; sqrt, floor and fma are exact everywhere. */
#ifndef RE2D_BASE_MATHS_H
#define RE2D_BASE_MATHS_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

#define RE2D_PI 3.14159265358979323846

/* Compare-and-select, because fmin and fmax treat signed zeros differently between processors.
   Arguments are evaluated twice. RE2D_CLAMP sends NaN to `low`. */
#define RE2D_MIN(a, b) ((a) < (b) ? (a) : (b))
#define RE2D_MAX(a, b) ((a) > (b) ? (a) : (b))
#define RE2D_CLAMP(value, low, high) ((value) > (low) ? RE2D_MIN(value, high) : (low))

/* Exact at multiples of 90 degrees. */
double re2d_sin_deg(double degrees);
double re2d_cos_deg(double degrees);
double re2d_tan_deg(double degrees);
double re2d_atan2_deg(double y, double x);
double re2d_exp(double x);
/* For a base that is not negative. */
double re2d_pow(double base, double exponent);

/* Rounds down into low..high. Clamping comes first: an out-of-range conversion is undefined. */
static inline int32_t re2d_floor_in(double value, int32_t low, int32_t high)
{
    const double inside = RE2D_CLAMP(value, (double)low, (double)high);
    const int32_t whole = (int32_t)inside;
    return whole - (whole > inside);
}

static inline int32_t re2d_ceil_in(double value, int32_t low, int32_t high)
{
    return -re2d_floor_in(-value, -high, -low);
}

/* The engine's byte(): halves round up. */
static inline uint8_t re2d_byte(double value)
{
    return (uint8_t)re2d_floor_in(value + 0.5, 0, 255);
}

static inline float re2d_mix(float from, float to, float share)
{
    return from + (to - from) * share;
}

static inline float re2d_smoothstep(float low, float high, float value)
{
    const float share = (value - low) / (high - low);
    const float t = RE2D_CLAMP(share, 0.0F, 1.0F);
    return t * t * (3 - 2 * t);
}

typedef struct {
    double x, y, h;
} re2d_vec;

static inline re2d_vec re2d_add(re2d_vec a, re2d_vec b)
{
    return (re2d_vec){a.x + b.x, a.y + b.y, a.h + b.h};
}

static inline re2d_vec re2d_sub(re2d_vec a, re2d_vec b)
{
    return (re2d_vec){a.x - b.x, a.y - b.y, a.h - b.h};
}

static inline re2d_vec re2d_scale(re2d_vec a, double k)
{
    return (re2d_vec){a.x * k, a.y * k, a.h * k};
}

/* from + k * direction */
static inline re2d_vec re2d_along(re2d_vec from, re2d_vec direction, double k)
{
    return re2d_add(from, re2d_scale(direction, k));
}

static inline double re2d_dot(re2d_vec a, re2d_vec b)
{
    return a.x * b.x + a.y * b.y + a.h * b.h;
}

static inline re2d_vec re2d_cross(re2d_vec a, re2d_vec b)
{
    return (re2d_vec){a.y * b.h - a.h * b.y, a.h * b.x - a.x * b.h, a.x * b.y - a.y * b.x};
}

static inline double re2d_length(re2d_vec a)
{
    return sqrt(re2d_dot(a, a));
}

/* The zero vector stays zero. */
static inline re2d_vec re2d_unit(re2d_vec a)
{
    const double length = re2d_length(a);
    return length > 0 ? (re2d_vec){a.x / length, a.y / length, a.h / length} : a;
}

/* a * x + b * y + c over some plane; as a half-plane, where that is not negative. */
typedef struct {
    double a, b, c;
} re2d_linear;

static inline double re2d_linear_at(re2d_linear f, double x, double y)
{
    return f.a * x + f.b * y + f.c;
}

#endif
