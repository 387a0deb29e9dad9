/* A screen column is a north-south line on the ground. Walking it from the south, each stretch of
   ground that rises above all before it is what the next pixels up show. */
#include "render/land/view.h"

enum {
    BAND = 256,
    LINES_AHEAD = 16,
    DEFAULT_WIDTH = 1600,
    TALLEST_DEFAULT = 1600
};

const char *const re2d_land_view_names[] = {"final", "height",   "ground", "modifiers", "light",
                                            "mask",  "passable", "chunks", "territory", NULL};

typedef struct {
    re2dl_point low;
    re2dl_point high;
} extent;

/* Where the island is on the game's screen, with some sea around it. */
static extent island_extent(re2d_land_frame *frame)
{
    const re2d_land *land = frame->land;
    const re2dl_lattice *lattice = &land->lattice;
    extent e = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (int32_t y = 0; y < lattice->rows; y++) {
        const uint8_t *row = land->level + re2dl_index(lattice, 0, y);
        int32_t start = re2d_live_start(y);
        int32_t end = re2d_live_end(lattice, y);
        while (start < end && !row[start])
            start++;
        while (start < end && !row[end - 1])
            end--;
        if (start >= end)
            continue;
        uint8_t highest = RE2D_SEA_LEVEL;
        for (int32_t x = start; x < end; x++)
            highest = RE2D_MAX(highest, row[x]);
        const double lifted = frame->lift * (highest - RE2D_SEA_LEVEL);
        const re2dl_point first = re2dl_to_screen(start, y, 0);
        const re2dl_point last = re2dl_to_screen(end - 1, y, 0);
        frame->tallest = RE2D_MAX(frame->tallest, lifted);
        e = (extent){{RE2D_MIN(e.low.x, first.x), RE2D_MIN(e.low.y, first.y - lifted)},
                     {RE2D_MAX(e.high.x, last.x), RE2D_MAX(e.high.y, last.y)}};
    }
    if (e.low.x > e.high.x || frame->view == RE2D_LAND_CHUNKS)
        e = (extent){
            {0, 0},
            {RE2DL_EDGE * (lattice->width - lattice->chunk), RE2DL_SCREEN_ROW * lattice->height}};
    const double margin = 2 * RE2DL_EDGE + 0.025 * RE2D_MAX(e.high.x - e.low.x, e.high.y - e.low.y);
    return (extent){{e.low.x - margin, e.low.y - margin}, {e.high.x + margin, e.high.y + margin}};
}

re2d_land_frame re2d_frame_land(const re2d_land *land, const re2d_land_shot *shot)
{
    re2d_land_frame frame = {.land = land,
                             .width = shot->width,
                             .height = shot->height,
                             .view = shot->view,
                             .zoom = shot->zoom,
                             .lift = RE2DL_SCREEN_LIFT * land->settings.step_height};
    extent e = island_extent(&frame);
    const bool flat = shot->view == RE2D_LAND_MASK;
    if (flat)
        e = (extent){{0, 0}, {land->lattice.columns, land->lattice.rows}};
    const re2dl_point size = {e.high.x - e.low.x, e.high.y - e.low.y};
    if (frame.width == 0) {
        const double fit =
            flat ? ceil(512 / size.x) : RE2D_MIN(DEFAULT_WIDTH / size.x, TALLEST_DEFAULT / size.y);
        const bool whole = isnan(shot->zoom);
        frame.width = whole ? re2d_floor_in(size.x * fit + 0.5, 64, RE2D_MAX_PICTURE_SIDE) : 1280;
        frame.height = whole ? re2d_floor_in(size.y * fit + 0.5, 64, RE2D_MAX_PICTURE_SIDE) : 720;
    }
    if (isnan(frame.zoom))
        frame.zoom = RE2D_MIN(frame.width / size.x, frame.height / size.y);
    re2dl_point middle = {e.low.x + size.x / 2, e.low.y + size.y / 2};
    if (!isnan(shot->centre[0])) {
        const re2d_triangle t = re2d_triangle_at(shot->centre[0], shot->centre[1]);
        const int32_t height =
            land->level[re2d_live_index(&land->lattice, t.x[0], t.y[0])] - RE2D_SEA_LEVEL;
        middle = flat ? (re2dl_point){shot->centre[0], shot->centre[1]}
                      : re2dl_to_screen(shot->centre[0], shot->centre[1],
                                        RE2D_MAX(height, 0) * land->settings.step_height);
    }
    frame.corner = (re2dl_point){middle.x - frame.width / frame.zoom / 2,
                                 middle.y - frame.height / frame.zoom / 2};
    return frame;
}

re2d_land_frame re2d_land_frame_scaled(const re2d_land_frame *frame, int32_t factor)
{
    re2d_land_frame scaled = *frame;
    scaled.width *= factor;
    scaled.height *= factor;
    scaled.zoom *= factor;
    return scaled;
}

/* The picture row, as a real number, at which the ground at lattice row `y` shows in a column. */
static inline __attribute__((always_inline)) double row_of_ground(const re2d_land_frame *frame,
                                                                  double across, double y)
{
    const re2d_triangle t = re2d_triangle_at(across + y / 2, y);
    size_t at[3];
    re2d_live_corners(&frame->land->lattice, &t, at);
    float height = 0;
#pragma GCC unroll 3
    for (int32_t i = 0; i < 3; i++)
        height += t.share[i] * (float)RE2D_MAX(frame->land->level[at[i]] - RE2D_SEA_LEVEL, 0);
    return (RE2DL_SCREEN_ROW * y - frame->lift * height - frame->corner.y) * frame->zoom - 0.5;
}

static double game_x(const re2d_land_frame *frame, int32_t column)
{
    return frame->corner.x + (column + 0.5) / frame->zoom;
}

static double game_y(const re2d_land_frame *frame, int32_t row)
{
    return frame->corner.y + (row + 0.5) / frame->zoom;
}

/* A place where the ground bends in a column: its lattice row, and the picture row that shows it.
 */
typedef struct {
    double y;
    double row;
} bend;

/* The ground bends twice between two lattice rows: on one slanted edge, and on the next row. These
   are found ahead of the walk, whose branches would otherwise wait for each. Returns how many. */
static int32_t find_bends(const re2d_land_frame *frame, double across, int32_t below, bend *bends)
{
    int32_t count = 0;
    for (int32_t line = below - 1; line >= RE2D_MAX(below - LINES_AHEAD, 0); line--) {
        const double offset = across + line / 2.0 - floor(across + line / 2.0);
        bends[count++].y = line + 2 * RE2D_MIN(offset, 1 - offset);
        bends[count++].y = line;
    }
    for (int32_t i = 0; i < count; i++)
        bends[i].row = row_of_ground(frame, across, bends[i].y);
    return count;
}

static void walk_column(const re2d_land_frame *frame, int32_t column, re2d_area area, float *rows)
{
    const double across = game_x(frame, column) / RE2DL_EDGE;
    const int32_t stride = area.x1 - area.x0;
    int32_t row = area.y1 - 1;
    int32_t line = re2d_ceil_in((game_y(frame, row) + frame->tallest) / RE2DL_SCREEN_ROW, 0,
                                frame->land->lattice.height);
    bend nearer = {line, row_of_ground(frame, across, line)};
    for (; row >= area.y0 && row > nearer.row; row--)
        rows[(ptrdiff_t)(row - area.y0) * stride] = (float)(game_y(frame, row) / RE2DL_SCREEN_ROW);
    for (; row >= area.y0 && line > 0; line -= LINES_AHEAD) {
        bend bends[2 * LINES_AHEAD];
        const int32_t count = find_bends(frame, across, line, bends);
        for (int32_t i = 0; i < count; i++) {
            const bend further = bends[i];
            for (; row >= area.y0 && row > further.row; row--)
                rows[(ptrdiff_t)(row - area.y0) * stride] =
                    (float)(further.y + (nearer.y - further.y) * (row - further.row) /
                                            (nearer.row - further.row));
            nearer = further;
        }
    }
    for (; row >= area.y0; row--)
        rows[(ptrdiff_t)(row - area.y0) * stride] = (float)(game_y(frame, row) / RE2DL_SCREEN_ROW);
}

static re2dl_point place_of(const re2d_land_frame *frame, int32_t column, int32_t row, float y)
{
    if (frame->view == RE2D_LAND_MASK)
        return (re2dl_point){floor(game_x(frame, column)), floor(game_y(frame, row))};
    return (re2dl_point){game_x(frame, column) / RE2DL_EDGE + y / 2.0, y};
}

re2dl_point re2d_land_under_pixel(const re2d_land_frame *frame, int32_t column, int32_t row)
{
    float y = 0;
    walk_column(frame, column, (re2d_area){column, row, column + 1, row + 1}, &y);
    return place_of(frame, column, row, y);
}

static void draw_area(const re2d_land_frame *frame, re2d_area area, uint32_t *pixels)
{
    float rows[RE2D_LAND_STRIP * BAND] = {0};
    const int32_t width = area.x1 - area.x0;
    for (int32_t x = 0; x < width && frame->view != RE2D_LAND_MASK; x++)
        walk_column(frame, area.x0 + x, area, rows + x);
    for (int32_t y = 0; y < area.y1 - area.y0; y++) {
        re2dl_point places[RE2D_LAND_STRIP];
        for (int32_t x = 0; x < width; x++)
            places[x] = place_of(frame, area.x0 + x, area.y0 + y, rows[y * width + x]);
        re2d_shade_land(frame, places, width, pixels + (ptrdiff_t)y * frame->width);
    }
    if (frame->view == RE2D_LAND_FINAL)
        re2d_draw_decorators(frame, area, rows, pixels, frame->width);
}

static void draw_rows(void *context, int32_t top, int32_t rows, uint32_t *pixels)
{
    const re2d_land_frame *frame = context;
    const int32_t strips = (frame->width + RE2D_LAND_STRIP - 1) / RE2D_LAND_STRIP;
#pragma omp parallel for schedule(dynamic)
    for (int32_t i = 0; i < strips * ((rows + BAND - 1) / BAND); i++) {
        const int32_t x = i % strips * RE2D_LAND_STRIP;
        const int32_t y = i / strips * BAND;
        draw_area(frame,
                  (re2d_area){x, top + y, RE2D_MIN(x + RE2D_LAND_STRIP, frame->width),
                              top + RE2D_MIN(y + BAND, rows)},
                  pixels + (ptrdiff_t)y * frame->width + x);
    }
}

re2d_picture re2d_land_picture(re2d_land_frame *frame)
{
    return (re2d_picture){frame->width, frame->height, draw_rows, frame};
}
