/* Joins a heightmap's tiles. Their seams tell how many samples neighbours share, and whether the
   rows of tiles are numbered from the north or from the south. */
#include "landscape/heightmap.h"
#include "landscape/heightmap_codes.h"

#include <string.h>

enum {
    MOST_FOUND_OVERLAP = 64,
    SEAM_STEPS = 4 /* a seam shows where it is this many times as steep as the ground beside it */
};

typedef struct {
    const re2d_heightmap *tiles;
    int32_t columns;
    int32_t rows;
    bool from_south;
} mosaic;

/* Sums along all seams. */
typedef struct {
    double apart;      /* between the two sides */
    double inside;     /* between a side's last two lines */
    double along;      /* between neighbours in a side's last line */
    double along_rows; /* the same, for the seams between rows of tiles alone */
} seam_sums;

static const re2d_grid *tile_at(const mosaic *m, int32_t column, int32_t row)
{
    return &m->tiles[(m->from_south ? m->rows - 1 - row : row) * m->columns + column].grid;
}

static double gap(float a, float b)
{
    return isnan(a) || isnan(b) ? 0 : fabs((double)a - b);
}

/* Sample `i` of a tile's column, or with `is_row` its row, number `line`. */
static float on_line(const re2d_grid *tile, bool is_row, int32_t line, int32_t i)
{
    return is_row ? re2d_grid_row(tile, line)[i] : re2d_grid_row(tile, i)[line];
}

static void add_seam(seam_sums *sums, const re2d_grid *before, const re2d_grid *after, bool is_row,
                     int32_t overlap)
{
    const int32_t lines = is_row ? before->height : before->width;
    const int32_t compared = RE2D_MAX(overlap, 1);
    for (int32_t i = 0; i < (is_row ? before->width : before->height); i++) {
        const float last = on_line(before, is_row, lines - 1, i);
        for (int32_t k = 0; k < compared; k++)
            sums->apart +=
                gap(on_line(before, is_row, lines - compared + k, i), on_line(after, is_row, k, i));
        sums->inside += gap(last, on_line(before, is_row, RE2D_MAX(lines - 2, 0), i));
        const double along = gap(last, on_line(before, is_row, lines - 1, RE2D_MAX(i - 1, 0)));
        sums->along += along;
        sums->along_rows += is_row ? along : 0;
    }
}

static seam_sums measure_seams(const mosaic *m, int32_t overlap)
{
    seam_sums sums = {0};
    for (int32_t row = 0; row < m->rows; row++) {
        for (int32_t column = 0; column < m->columns; column++) {
            if (column > 0)
                add_seam(&sums, tile_at(m, column - 1, row), tile_at(m, column, row), false,
                         overlap);
            if (row > 0)
                add_seam(&sums, tile_at(m, column, row - 1), tile_at(m, column, row), true,
                         overlap);
        }
    }
    return sums;
}

/* Returns the shortest side, or 0 if the tiles make no rectangle. */
static int32_t check_sizes(const mosaic *m, re2d_diags *diags)
{
    int32_t shortest = INT32_MAX;
    for (int32_t row = 0; row < m->rows; row++) {
        for (int32_t column = 0; column < m->columns; column++) {
            const re2d_grid *tile = tile_at(m, column, row);
            const int32_t width = tile_at(m, column, 0)->width;
            const int32_t height = tile_at(m, 0, row)->height;
            shortest = RE2D_MIN(shortest, RE2D_MIN(width, height));
            if (tile->width != width || tile->height != height)
                return re2d_report(diags, RE2D_D_HEIGHTMAP, RE2D_NOWHERE,
                                   "the tile in column %d and row %d, counted from 0, is %d x %d, "
                                   "but its neighbours leave room for %d x %d",
                                   column, row, tile->width, tile->height, width, height);
        }
    }
    return shortest;
}

/* The least overlap at which the seams agree exactly, or -1. Seams that lie wholly in a flat sea
   agree at any; then a side of a power of two and one more is the mark of a shared line. */
static int32_t exact_overlap(const mosaic *m, int32_t shortest)
{
    for (int32_t overlap = 1; overlap <= RE2D_MIN(shortest / 2, MOST_FOUND_OVERLAP); overlap++) {
        const seam_sums sums = measure_seams(m, overlap);
        const int32_t side = m->tiles[0].grid.width - 1;
        if (sums.apart == 0)
            return sums.along > 0 || (side & (side - 1)) == 0 ? overlap : 0;
    }
    return -1;
}

/* Settles the order of the rows, and returns the overlap. */
static int32_t fit_seams(mosaic *m, int32_t given, int32_t shortest)
{
    mosaic reversed = *m;
    reversed.from_south = true;
    int32_t overlap = given < 0 ? exact_overlap(m, shortest) : given;
    overlap = overlap < 0 ? RE2D_MAX(exact_overlap(&reversed, shortest), 0) : overlap;
    const seam_sums down = measure_seams(m, overlap);
    const seam_sums up = measure_seams(&reversed, overlap);
    /* In the wrong order, an island's north and south rims meet, and their flat seas agree too. */
    m->from_south = up.apart * SEAM_STEPS < down.apart ||
                    (up.apart == 0 && down.along_rows == 0 && up.along_rows > 0);
    return overlap;
}

static void copy_tiles(const mosaic *m, int32_t overlap, const re2d_grid *whole)
{
    for (int32_t row = 0, top = 0; row < m->rows; row++) {
        for (int32_t column = 0, left = 0; column < m->columns; column++) {
            const re2d_grid *tile = tile_at(m, column, row);
            for (int32_t y = 0; y < tile->height; y++)
                memcpy(re2d_grid_row(whole, top + y) + left, re2d_grid_row(tile, y),
                       (size_t)tile->width * sizeof(float));
            left += tile->width - overlap;
        }
        top += tile_at(m, 0, row)->height - overlap;
    }
}

static void judge_seams(const mosaic *m, int32_t overlap, re2d_diags *diags)
{
    if (m->from_south) {
        re2d_report(
            diags, RE2D_D_HEIGHTMAP_ASSUMED, RE2D_NOWHERE,
            "the seams fit only with the rows of tiles numbered from the bottom up, so they "
            "are joined that way");
        re2d_hint(diags, "if the island is upside down, pass --flip-y");
    }
    const seam_sums sums = measure_seams(m, overlap);
    if (sums.apart > (overlap ? overlap / 2.0 : SEAM_STEPS) * sums.inside)
        re2d_report(diags, RE2D_D_HEIGHTMAP_SEAM, RE2D_NOWHERE,
                    "with an overlap of %d, the tiles do not meet at their seams", overlap);
}

bool re2d_join_tiles(re2d_pool *pool, const re2d_heightmap *tiles, int32_t columns, int32_t rows,
                     int32_t overlap, re2d_heightmap *map, re2d_diags *diags)
{
    mosaic m = {tiles, columns, rows, false};
    const int32_t shortest = check_sizes(&m, diags);
    if (shortest == 0)
        return false;
    if (overlap >= shortest) {
        re2d_report(diags, RE2D_D_HEIGHTMAP, RE2D_NOWHERE,
                    "an overlap of %d leaves nothing of a tile with a side of %d", overlap,
                    shortest);
        return re2d_hint(diags, "leave the overlap out, and it is found");
    }
    overlap = fit_seams(&m, overlap, shortest);
    judge_seams(&m, overlap, diags);
    *map = tiles[rows / 2 * columns + columns / 2];
    map->turn = (re2d_turn){0};
    map->grid = (re2d_grid){overlap, overlap, NULL};
    for (int32_t column = 0; column < columns; column++)
        map->grid.width += tile_at(&m, column, 0)->width - overlap;
    for (int32_t row = 0; row < rows; row++)
        map->grid.height += tile_at(&m, 0, row)->height - overlap;
    for (int32_t i = 0; i < columns * rows; i++)
        map->in_metres |= tiles[i].in_metres;
    map->grid.samples = RE2D_NEW(pool, float, re2d_grid_count(&map->grid));
    copy_tiles(&m, overlap, &map->grid);
    return true;
}
