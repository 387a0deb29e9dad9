/* Sun shadows at any azimuth, in one sweep. Parallel rays, one for each vertex of a lattice line,
   carry the heights of two shadows away from the sun: that of its upper limb and that of its lower.
   A vertex lies between two rays, and sees as much of the disc as it stands between those heights.
 */
#include "landscape/light.h"

/* Rays that are followed together. */
enum {
    BAND = 128
};

/* The lattice seen along the axis that the light crosses fastest. */
typedef struct {
    int32_t lines;
    int32_t length;
    ptrdiff_t start; /* the first vertex of the line nearest the sun */
    ptrdiff_t line_step;
    ptrdiff_t step;
    double drift;  /* along a line, from each line to the next */
    float fall[2]; /* of the full shadow and the half shadow, likewise */
} sweep;

static sweep plan_sweep(const re2d_land *land)
{
    const re2d_sun *sun = &land->settings.sun;
    const re2dl_lattice *lattice = &land->lattice;
    const double dy = re2d_cos_deg(sun->azimuth_deg) / RE2DL_ROW;
    const double dx = -re2d_sin_deg(sun->azimuth_deg) / RE2DL_EDGE + dy / 2;
    const bool by_rows = fabs(dy) >= fabs(dx);
    const double forward = by_rows ? dy : dx;
    sweep s = {by_rows ? lattice->rows : lattice->columns,
               by_rows ? lattice->columns : lattice->rows,
               0,
               by_rows ? lattice->columns : 1,
               by_rows ? 1 : lattice->columns,
               (by_rows ? dx : dy) / fabs(forward),
               {0}};
    if (forward < 0) {
        s.start = (s.lines - 1) * s.line_step;
        s.line_step = -s.line_step;
    }
    for (int32_t limb = 0; limb < 2; limb++) {
        const double elevation = sun->elevation_deg + (limb ? -0.5 : 0.5) * sun->size_deg;
        s.fall[limb] = (float)(re2d_tan_deg(RE2D_CLAMP(elevation, 0.0, 89.9)) / fabs(forward) /
                               land->settings.step_height);
    }
    return s;
}

static uint8_t visibility(float height, float full, float half)
{
    /* Heights are whole steps, so even a point sun's edge is known no better than a part of one. */
    const float share = (height - full + 0.25F) / (half - full + 0.5F);
    if (share >= 1 || share <= 0)
        return share >= 1 ? 255 : 0;
    return re2d_byte(255 * share);
}

/* Follows the rays from `first` on, and the one before them, which it needs to read between. */
static void sweep_band(re2d_land *land, const float *relief, const sweep *s, int32_t first)
{
    float rays[BAND + 1][2];
    for (int32_t i = 0; i < 2 * (BAND + 1); i++)
        rays[i / 2][i % 2] = -1000;
    for (int32_t line = 0; line < s->lines; line++) {
        /* On this line, the band's ray k is at start + k + beyond. */
        const int32_t shift = re2d_floor_in(s->drift * line, -s->lines, s->lines);
        const float beyond = (float)(s->drift * line - shift);
        const int32_t start = first + shift - 1;
        const int32_t from = RE2D_MAX(-start, 0);
        const int32_t end = RE2D_MIN(BAND + 1, s->length - start);
        if (from >= end)
            continue;
        const float *outside = rays[RE2D_MAX(from - 1, 0)];
        float before[] = {outside[0] - s->fall[0], outside[1] - s->fall[1]};
        ptrdiff_t at = s->start + line * s->line_step + (start + from) * s->step;
        for (int32_t k = from; k < end; k++, at += s->step) {
            const float own[] = {rays[k][0] - s->fall[0], rays[k][1] - s->fall[1]};
            const float ground =
                re2d_mix(relief[at], start + k + 1 < s->length ? relief[at + s->step] : 0, beyond);
            if (k > 0)
                land->light[at][1] = visibility(relief[at], re2d_mix(own[0], before[0], beyond),
                                                re2d_mix(own[1], before[1], beyond));
            for (int32_t limb = 0; limb < 2; limb++) {
                rays[k][limb] = RE2D_MAX(own[limb], ground);
                before[limb] = own[limb];
            }
        }
    }
}

void re2d_cast_sun_shadows(re2d_land *land, const float *relief)
{
    const sweep s = plan_sweep(land);
#pragma omp parallel for schedule(dynamic)
    for (int32_t first = -s.lines; first < s.length + s.lines; first += BAND)
        sweep_band(land, relief, &s, first);
}
