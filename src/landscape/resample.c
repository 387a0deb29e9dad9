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

re2d_placement re2d_place_heightmap(const re2dl_lattice *lattice, const re2d_heightmap *map,
                                    double margin)
{
    const re2dl_point room = {RE2DL_EDGE * (lattice->width - lattice->chunk),
                              RE2DL_ROW * lattice->height};
    const double aspect = map->aspect > 0 ? map->aspect : 1;
    const double width = map->grid.width * aspect;
    const double height = map->grid.height;
    const double scale = RE2D_MIN((room.x - 2 * margin) / width, (room.y - 2 * margin) / height);
    const double across = scale * aspect;
    const re2dl_point low = {(room.x - scale * width) / 2, (room.y - scale * height) / 2};
    const re2dl_point high = {room.x - low.x, room.y - low.y};
    const re2d_margins *cut = &map->cropped;
    const int32_t north = map->flipped ? cut->bottom : cut->top;
    const int32_t south = map->flipped ? cut->top : cut->bottom;
    return (re2d_placement){.scale = scale,
                            .scale_across = across,
                            .low = low,
                            .high = high,
                            .file_low = {low.x - across * cut->left, low.y - scale * north},
                            .file_high = {high.x + across * cut->right, high.y + scale * south},
                            .flipped = map->flipped};
}

re2d_placement re2d_place_picture(const re2dl_lattice *lattice, int32_t width, int32_t height)
{
    return re2d_place_heightmap(lattice, &(re2d_heightmap){.grid = {width, height, NULL}}, 0);
}

re2dl_point re2d_pixel_to_ground(const re2d_placement *place, double x, double y)
{
    return (re2dl_point){place->file_low.x + x * place->scale_across,
                         place->flipped ? place->file_high.y - y * place->scale
                                        : place->file_low.y + y * place->scale};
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

void re2d_resample(const re2d_grid *grid, const re2d_placement *place, const re2dl_lattice *lattice,
                   float *field)
{
    /* Every row's vertices stand at the same places, half an edge apart: at 2x - y. */
    re2d_pool shared = {0};
    footprint *across = RE2D_NEW(&shared, footprint, 2 * lattice->width);
    for (int32_t i = 0; i < 2 * lattice->width; i++)
        across[i] = footprint_at((RE2DL_EDGE * i / 2 - place->low.x) / place->scale_across,
                                 RE2DL_EDGE / place->scale_across, grid->width);
#pragma omp parallel
    {
        re2d_pool pool = {0};
        float *line = RE2D_NEW(&pool, float, grid->width);
#pragma omp for schedule(static)
        for (int32_t y = 0; y < lattice->rows; y++) {
            const footprint down = footprint_at((RE2DL_ROW * y - place->low.y) / place->scale,
                                                RE2DL_ROW / place->scale, grid->height);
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
