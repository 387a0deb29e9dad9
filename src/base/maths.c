#include "base/maths.h"

#define LN2 0.69314718055994530942

/* Taylor series; within 45 degrees of zero the terms left out are below 1e-20. */
static double sine_series(double radians, int32_t first_power)
{
    double sum = 1;
    for (int32_t n = 18 + first_power; n > 1; n -= 2)
        sum = 1 - sum * radians * radians / (n * (n - 1));
    return first_power ? sum * radians : sum;
}

static double sine_of_quarters(double degrees, int32_t added_quarters)
{
    const double turn = fmod(degrees, 360);
    const int32_t quarters = re2d_floor_in(turn / 90 + 0.5, -4, 4);
    const double radians = (turn - quarters * 90.0) * (RE2D_PI / 180);
    const int32_t quadrant = (quarters + added_quarters + 4) % 4;
    const double value = sine_series(radians, quadrant % 2 == 0);
    return quadrant < 2 ? value : 0 - value;
}

double re2d_sin_deg(double degrees)
{
    return sine_of_quarters(degrees, 0);
}

double re2d_cos_deg(double degrees)
{
    return sine_of_quarters(degrees, 1);
}

double re2d_tan_deg(double degrees)
{
    return re2d_sin_deg(degrees) / re2d_cos_deg(degrees);
}

/* For a ratio in 0..1. Halving the angle twice makes the series short. */
static double small_atan_deg(double ratio)
{
    for (int32_t i = 0; i < 2; i++)
        ratio /= 1 + sqrt(1 + ratio * ratio);
    double sum = 0;
    for (int32_t n = 23; n > 0; n -= 2)
        sum = 1.0 / n - sum * ratio * ratio;
    return sum * ratio * (4 * 180 / RE2D_PI);
}

double re2d_atan2_deg(double y, double x)
{
    const double across = fabs(x);
    const double up = fabs(y);
    if (across == 0 && up == 0)
        return 0;
    double angle = up <= across ? small_atan_deg(up / across) : 90 - small_atan_deg(across / up);
    if (x < 0)
        angle = 180 - angle;
    return y < 0 ? -angle : angle;
}

double re2d_exp(double x)
{
    const double inside = RE2D_CLAMP(x, -700.0, 700.0);
    const int32_t twos = re2d_floor_in(inside / LN2 + 0.5, -1100, 1100);
    const double rest = inside - twos * LN2;
    double sum = 1;
    for (int32_t n = 14; n > 0; n--)
        sum = 1 + sum * rest / n;
    return ldexp(sum, twos);
}

static double natural_log(double x)
{
    int twos = 0;
    const double fraction = frexp(x, &twos);
    const double z = (fraction - 1) / (fraction + 1);
    double sum = 0;
    for (int32_t n = 33; n > 0; n -= 2)
        sum = 1.0 / n + sum * z * z;
    return 2 * z * sum + twos * LN2;
}

double re2d_pow(double base, double exponent)
{
    return base > 0 ? re2d_exp(exponent * natural_log(base)) : 0;
}
