/* A lattice row has one north-south position, so the picture is filtered down its columns once a
   row, and then along the result. */
#include "landscape/heightmap.h"

/* Samples first..first + count - 1, to be clamped to the picture, and how each is weighed. */
typedef struct {
    int32_t first;
    int32_t count;
    float centre; /* from `first` */
    float radius;
} footprint;

re2d_placement re2d_place_picture(const re2dl_lattice *lattice, int32_t width, int32_t height)
{
    const re2dl_point room = {RE2DL_EDGE * (lattice->width - lattice->chunk),
                              RE2DL_ROW * lattice->height};
    const double scale = RE2D_MIN(room.x / width, room.y / height);
    const re2dl_point low = {(room.x - scale * width) / 2, (room.y - scale * height) / 2};
    return (re2d_placement){scale, low, {room.x - low.x, room.y - low.y}};
}

/* `spacing` is that of the vertices, in samples. Past a little over 1, samples are averaged under a
   tent; below, four are interpolated. */
static footprint footprint_at(double position, double spacing, int32_t samples)
{
    const double centre = RE2D_CLAMP(position - 0.5, 0.0, samples - 1.0);
    if (spacing <= 1.2) {
        const int32_t first = (int32_t)centre - 1;
        return (footprint){first, 4, (float)(centre - first), 0};
    }
    const int32_t first = re2d_ceil_in(centre - spacing, 0, samples - 1);
    return (footprint){first, re2d_floor_in(centre + spacing, 0, samples - 1) - first + 1,
                       (float)(centre - first), (float)spacing};
}

static float sample_at(const float *line, size_t stride, int32_t samples, int32_t index)
{
    return line[(size_t)RE2D_CLAMP(index, 0, samples - 1) * stride];
}

/* Catmull-Rom, kept between its two nearest samples so that a cliff rings no moat. */
static inline float interpolate(const float *line, size_t stride, int32_t samples,
                                const footprint *f)
{
    const bool inside = f->first >= 0 && f->first + 4 <= samples;
    float p[4];
    for (int32_t i = 0; i < 4; i++)
        p[i] = inside ? line[(size_t)(f->first + i) * stride]
                      : sample_at(line, stride, samples, f->first + i);
    const float t = f->centre - 1;
    const float value = p[1] + 0.5F * t *
                                   (p[2] - p[0] +
                                    t * (2 * (p[0] - p[1]) + 3 * (p[2] - p[1]) + (p[2] - p[3]) +
                                         t * (3 * (p[1] - p[2]) + p[3] - p[0])));
    return RE2D_CLAMP(value, RE2D_MIN(p[1], p[2]), RE2D_MAX(p[1], p[2]));
}

static inline float filter(const float *line, size_t stride, int32_t samples, const footprint *f)
{
    if (f->radius == 0)
        return interpolate(line, stride, samples, f);
    double sum = 0;
    double total = 0;
    for (int32_t i = 0; i < f->count; i++) {
        const float weight = f->radius - fabsf((float)i - f->centre);
        sum += (double)weight * line[(size_t)(f->first + i) * stride];
        total += weight;
    }
    return (float)(sum / total);
}

void re2d_resample(const re2d_grid *grid, const re2dl_lattice *lattice, float *field)
{
    const re2d_placement place = re2d_place_picture(lattice, grid->width, grid->height);
    /* Every row's vertices stand at the same places, half an edge apart: at 2x - y. */
    re2d_pool shared = {0};
    footprint *across = RE2D_NEW(&shared, footprint, 2 * lattice->width);
    for (int32_t i = 0; i < 2 * lattice->width; i++)
        across[i] = footprint_at((RE2DL_EDGE * i / 2 - place.low.x) / place.scale,
                                 RE2DL_EDGE / place.scale, grid->width);
#pragma omp parallel
    {
        re2d_pool pool = {0};
        float *line = RE2D_NEW(&pool, float, grid->width);
#pragma omp for schedule(static)
        for (int32_t y = 0; y < lattice->rows; y++) {
            const footprint down = footprint_at((RE2DL_ROW * y - place.low.y) / place.scale,
                                                RE2DL_ROW / place.scale, grid->height);
            for (int32_t x = 0; x < grid->width; x++)
                line[x] = filter(grid->samples + x, (size_t)grid->width, grid->height, &down);
            for (int32_t x = re2d_live_start(y); x < re2d_live_end(lattice, y); x++)
                field[re2dl_index(lattice, x, y)] =
                    filter(line, 1, grid->width, &across[2 * x - y]);
        }
        re2d_pool_free(&pool);
    }
    re2d_pool_free(&shared);
}
