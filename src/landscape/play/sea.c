/* The shelf and the transit zone after an edit, found from the edit outward. The result is that of
   re2d_settle_coast() and re2d_find_transit() over the whole. */
#include "landscape/play/board.h"

enum {
    LEAST_TILE = 32,
    FIRST_BUDGET = 64
};

/* Distances to land are worked out a square tile at a time, when first asked for. */
typedef struct {
    uint8_t *distance; /* of the tile and a margin of `reach` */
    bool under_review;
} tile;

typedef struct {
    re2d_move *move;
    re2d_land *land;
    int32_t reach; /* no rule looks further for land */
    int32_t side;
    int32_t across;
    tile *tiles;
    re2d_ints review; /* the vertices outside the border whose rules may have changed */
    re2d_ints queue;
} sea;

/* A shortest path needs two adjacent directions, in any order, so two sweeps find it. */
static void sweep(uint8_t *from, int32_t side, ptrdiff_t step)
{
    for (int32_t y = 0; y < side; y++) {
        for (int32_t x = 0; x < side; x++, from += step) {
            int32_t nearest = x ? from[-step] : 255;
            if (y)
                nearest = RE2D_MIN(nearest, from[-step * side]);
            if (x && y)
                nearest = RE2D_MIN(nearest, from[-step * (side + 1)]);
            *from = (uint8_t)RE2D_MIN(*from, nearest + 1);
        }
    }
}

static uint8_t *measure_tile(const sea *s, int32_t left, int32_t top)
{
    const int32_t side = s->side + 2 * s->reach;
    const size_t count = (size_t)side * (size_t)side;
    const re2dl_lattice *lattice = &s->land->lattice;
    uint8_t *distance = re2d_resize(&s->move->scratch, NULL, count, 1);
    memset(distance, 255, count);
    for (int32_t y = RE2D_MAX(top, 0); y < RE2D_MIN(top + side, lattice->rows); y++) {
        re2d_need_rows(s->move, y, 1);
        for (int32_t x = RE2D_MAX(left, 0); x < RE2D_MIN(left + side, lattice->columns); x++)
            if (s->land->level[re2dl_index(lattice, x, y)] >= RE2D_SEA_LEVEL)
                distance[(y - top) * side + x - left] = 0;
    }
    sweep(distance, side, 1);
    sweep(distance + count - 1, side, -1);
    return distance;
}

/* Exact up to `reach`, and more than that otherwise. It also makes sure of the neighbours' rows. */
static int32_t steps_to_land(const sea *s, size_t at)
{
    const int32_t x = re2d_x_of(s->land, at);
    const int32_t y = re2d_y_of(s->land, at);
    const int32_t left = x / s->side * s->side - s->reach;
    const int32_t top = y / s->side * s->side - s->reach;
    tile *t = &s->tiles[y / s->side * s->across + x / s->side];
    if (!t->distance)
        t->distance = measure_tile(s, left, top);
    return t->distance[(y - top) * (s->side + 2 * s->reach) + x - left];
}

static void review_tile(sea *s, int32_t column, int32_t row)
{
    const re2dl_lattice *lattice = &s->land->lattice;
    tile *t = &s->tiles[row * s->across + column];
    if (t->under_review)
        return;
    t->under_review = true;
    for (int32_t y = row * s->side; y < RE2D_MIN((row + 1) * s->side, lattice->rows); y++) {
        re2d_need_rows(s->move, y, 1);
        for (int32_t x = column * s->side; x < (column + 1) * s->side; x++)
            if (!re2d_in_border(s->land, x, y))
                RE2D_PUSH(&s->move->scratch, s->review, (int32_t)re2dl_index(lattice, x, y));
    }
}

static void review_around(sea *s, size_t at)
{
    const re2dl_lattice *lattice = &s->land->lattice;
    const int32_t x = re2d_x_of(s->land, at);
    const int32_t y = re2d_y_of(s->land, at);
    if (!s->tiles)
        s->tiles = RE2D_NEW(&s->move->scratch, tile, s->across * (lattice->rows / s->side + 1));
    for (int32_t row = RE2D_MAX(y - s->reach, 0) / s->side;
         row <= RE2D_MIN(y + s->reach, lattice->height) / s->side; row++)
        for (int32_t column = RE2D_MAX(x - s->reach, 0) / s->side;
             column <= RE2D_MIN(x + s->reach, lattice->columns - 1) / s->side; column++)
            review_tile(s, column, row);
}

static void cut_shelf(const sea *s)
{
    RE2D_EACH (index, s->review) {
        const size_t at = (size_t)*index;
        const uint8_t level = s->land->level[at];
        if (level == 0 || level >= RE2D_SEA_LEVEL ||
            steps_to_land(s, at) <= s->land->settings.shelf)
            continue;
        re2d_touch(s->move, at, RE2D_MARK_MENDED);
        s->land->level[at] = 0;
    }
}

/* Whether a ship may be at a vertex outside the border, if it can get there. */
static bool is_open(const sea *s, size_t at)
{
    return s->land->level[at] == 0 && steps_to_land(s, at) > s->land->settings.clearance;
}

static void set_transit(const sea *s, size_t at, bool transit)
{
    re2d_touch(s->move, at, 0);
    s->land->transit[at] = transit;
}

static bool transit_toward(const sea *s, size_t at, int32_t neighbour)
{
    return s->land->transit[re2d_neighbour(&s->land->lattice, at, neighbour)];
}

static void flood_from(sea *s, size_t start)
{
    s->queue.count = 0;
    RE2D_PUSH(&s->move->scratch, s->queue, (int32_t)start);
    set_transit(s, start, true);
    while (s->queue.count) {
        const size_t at = (size_t)s->queue.at[--s->queue.count];
        for (int32_t i = 0; i < 6; i++) {
            const size_t next = re2d_neighbour(&s->land->lattice, at, i);
            if (s->land->transit[next] || re2d_is_border_vertex(s->land, next) || !is_open(s, next))
                continue;
            set_transit(s, next, true);
            RE2D_PUSH(&s->move->scratch, s->queue, (int32_t)next);
        }
    }
}

static void join_open_water(sea *s)
{
    RE2D_EACH (index, s->review) {
        const size_t at = (size_t)*index;
        if (s->land->transit[at] || !is_open(s, at))
            continue;
        bool joined = false;
        for (int32_t i = 0; i < 6; i++)
            joined |= transit_toward(s, at, i);
        if (joined)
            flood_from(s, at);
    }
}

/* The stretches of the zone around a vertex that has left it, each by one of its vertices. */
typedef struct {
    size_t at[3];
    int32_t count;
} arcs;

typedef enum {
    UNDECIDED,
    REACHES_BORDER,
    MEETS_ANOTHER,
    CUT_OFF
} fate;

static fate visit(sea *s, const arcs *others, size_t at)
{
    if (re2d_is_border_vertex(s->land, at))
        return REACHES_BORDER;
    for (int32_t i = 0; i < others->count; i++)
        if (others->at[i] == at && at != (size_t)s->queue.at[0])
            return MEETS_ANOTHER;
    re2d_need_rows(s->move, re2d_y_of(s->land, at), 1);
    for (int32_t i = 0; i < 6; i++) {
        const size_t next = re2d_neighbour(&s->land->lattice, at, i);
        if (!s->land->transit[next] || (s->move->marks[next] & RE2D_MARK_SEEN))
            continue;
        s->move->marks[next] |= RE2D_MARK_SEEN;
        RE2D_PUSH(&s->move->scratch, s->queue, (int32_t)next);
    }
    return UNDECIDED;
}

/* Searches the zone from one arc, and takes what it finds out of the zone if that is cut off. */
static fate follow_arc(sea *s, const arcs *all, size_t start, int64_t budget)
{
    fate found = UNDECIDED;
    s->queue.count = 0;
    RE2D_PUSH(&s->move->scratch, s->queue, (int32_t)start);
    s->move->marks[start] |= RE2D_MARK_SEEN;
    for (int32_t i = 0; found == UNDECIDED && i < budget; i++)
        found = i < s->queue.count ? visit(s, all, (size_t)s->queue.at[i]) : CUT_OFF;
    RE2D_EACH (index, s->queue) {
        s->move->marks[*index] &= (uint8_t)~RE2D_MARK_SEEN;
        if (found == CUT_OFF)
            set_transit(s, (size_t)*index, false);
    }
    return found;
}

/* The zone is connected before and after. At least one arc still reaches the border, so the last
   needs no search; and as they take turns, the cost is that of the smaller waters. */
static void close_vertex(sea *s, size_t at)
{
    arcs left = {0};
    set_transit(s, at, false);
    for (int32_t i = 0; i < 6; i++)
        if (transit_toward(s, at, i) && !transit_toward(s, at, (i + 5) % 6))
            left.at[left.count++] = re2d_neighbour(&s->land->lattice, at, i);
    int32_t needless = 1;
    for (int64_t budget = FIRST_BUDGET; left.count > needless; budget *= 4) {
        for (int32_t i = left.count - 1; i >= 0 && left.count > needless; i--) {
            const fate found = follow_arc(s, &left, left.at[i], budget);
            if (found != UNDECIDED)
                left.at[i] = left.at[--left.count];
            if (found == REACHES_BORDER)
                needless = 0;
        }
    }
}

/* To these rules a vertex is at the bottom, shallow or dry. */
static int32_t depth_class(uint8_t level)
{
    return (level > 0) + (level >= RE2D_SEA_LEVEL);
}

void re2d_mend_sea(re2d_move *move)
{
    re2d_land *land = move->land;
    sea s = {.move = move,
             .land = land,
             .reach = RE2D_MAX(land->settings.shelf, land->settings.clearance)};
    s.side = RE2D_MAX(LEAST_TILE, 2 * s.reach);
    s.across = land->lattice.columns / s.side + 1;
    RE2D_EACH (change, move->changes)
        if (depth_class(re2d_record_level(change->before)) != depth_class(land->level[change->at]))
            review_around(&s, change->at);
    cut_shelf(&s);
    join_open_water(&s);
    RE2D_EACH (index, s.review)
        if (land->transit[*index] && !is_open(&s, (size_t)*index))
            close_vertex(&s, (size_t)*index);
}
