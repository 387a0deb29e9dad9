/* Joins the pieces of a floor by the moves that a body can make, and follows them from a start. */
#include "check/walk.h"

#include "base/sets.h"
#include "world/query.h"

/* Pieces of two cells that share no more than this meet only at a corner. */
#define CORNER (3 * RE2D_TOUCHING)

enum {
    /* A body that leaves a ledge goes on in strides of a quarter of its radius, */
    STRIDES_A_RADIUS = 4,
    /* and down stairs too steep to stand on for at most this many. */
    MOST_STRIDES = 128
};

typedef struct {
    re2d_walk *walk;
    const re2d_floor *floor;
    re2d_pool *pool;
    re2d_pool scratch;
    re2d_box_tree cell_tree;
    re2d_ints cells;
    re2d_ints pieces;
    re2d_ranges covers;
    re2d_ranges gaps;
} linker;

/* An edge of a piece that lies on a side of its cell. */
typedef struct {
    re2d_edge edge;
    int32_t piece;
    float outward; /* 1 or -1, across the edge */
} border;

static void add_move(linker *l, int32_t from, int32_t to, const float at[3])
{
    RE2D_PUSH(l->pool, l->walk->moves, (re2d_move){from, to, {at[0], at[1], at[2]}});
}

/* Heights are linear along the shared edge, so if a step fits anywhere it fits at one end. */
static void try_step(linker *l, int32_t from, int32_t to, const re2d_polygon *shared)
{
    const re2d_world *world = &l->floor->world;
    const int32_t target = l->floor->pieces.at[to].span;
    for (int32_t i = 0; i < shared->count; i++) {
        float at[3] = {(float)shared->x[i], (float)shared->y[i]};
        at[2] = re2d_floor_height(world, l->floor->pieces.at[from].span, at[0], at[1]);
        if (re2d_floor_height(world, target, at[0], at[1]) <= at[2] + l->floor->player.step) {
            add_move(l, from, to, at);
            return;
        }
    }
}

static bool is_only_a_corner(const re2d_polygon *shared)
{
    for (int32_t i = 1; i < shared->count; i++)
        if (fabs(shared->x[i] - shared->x[0]) > CORNER ||
            fabs(shared->y[i] - shared->y[0]) > CORNER)
            return false;
    return true;
}

static void join_neighbours(linker *l, int32_t piece)
{
    const re2d_floor *floor = l->floor;
    re2d_box box = re2d_box_grown(re2d_piece_box(floor, piece), 0.1F);
    box.low[2] -= floor->player.step;
    box.high[2] += floor->player.step;
    re2d_box_tree_find(&floor->tree, box, &l->scratch, &l->pieces);
    const int32_t span = floor->pieces.at[piece].span;
    for (int32_t i = 0; i < l->pieces.count && l->pieces.at[i] < piece; i++) {
        const int32_t other = l->pieces.at[i];
        const int32_t other_span = floor->pieces.at[other].span;
        re2d_polygon shared = re2d_piece_outline(floor, other);
        if (!re2d_cut_to_piece(floor, piece, &shared))
            continue;
        if (other_span == span) {
            re2d_sets_join(l->walk->patches, piece, other);
        } else if (floor->world.spans.at[span].cell != floor->world.spans.at[other_span].cell &&
                   !is_only_a_corner(&shared)) {
            try_step(l, piece, other, &shared);
            try_step(l, other, piece, &shared);
        }
    }
}

/* Far enough past an edge to be in the next cell, and clear of a capsule's margin. */
static float nudge(const border *b)
{
    return 0.05F + fabsf(b->edge.across) * 2e-7F;
}

static bool is_under_a_ceiling(const re2d_world *world, const float feet[3])
{
    const int32_t index = re2d_cell_at(world, feet);
    if (index < 0)
        return false;
    const re2d_cell *cell = &world->cells.at[index];
    for (int32_t i = cell->first_span; i < cell->first_span + cell->span_count; i++)
        if (feet[2] < re2d_plane_at(&world->spans.at[i].ceiling, cell, feet))
            return true;
    return false;
}

/* The body rests on the highest floor under it, so it leaves a ledge only when it is clear of the
   wall below. Returns false if it leaves the world. */
static bool walk_off(linker *l, const border *b, float along)
{
    const re2d_world *world = &l->floor->world;
    const re2d_player *player = &l->floor->player;
    float start[3];
    start[b->edge.axis] = along;
    start[1 - b->edge.axis] = b->edge.across;
    start[2] = re2d_floor_height(world, l->floor->pieces.at[b->piece].span, start[0], start[1]);
    float floors_under[STRIDES_A_RADIUS + 1];
    for (int32_t i = 0; i < RE2D_COUNT(floors_under); i++)
        floors_under[i] = start[2];
    for (int32_t stride = 0; stride < MOST_STRIDES; stride++) {
        float feet[] = {start[0], start[1], -INFINITY};
        feet[1 - b->edge.axis] +=
            b->outward * (nudge(b) + player->radius * (float)stride / STRIDES_A_RADIUS);
        for (int32_t i = 0; i < RE2D_COUNT(floors_under); i++)
            feet[2] = RE2D_MAX(feet[2], floors_under[i]);
        if (re2d_blocked(world, feet, player->radius, feet[2] + player->step,
                         feet[2] + player->height))
            return true;
        const re2d_support support = re2d_find_support(world, feet, player->height, player->step);
        if (support.span < 0)
            return is_under_a_ceiling(world, feet);
        const int32_t landing = re2d_piece_at(l->floor, support.span, feet);
        if (landing >= 0) {
            add_move(l, b->piece, landing, start);
            return true;
        }
        floors_under[stride % RE2D_COUNT(floors_under)] = support.height;
    }
    return true;
}

/* Tries a drop onto each piece that lies just clear of the ledge, however small it is. */
static void drop_onto_pieces(linker *l, const border *b)
{
    re2d_edge line = b->edge;
    line.across += b->outward * (nudge(b) + l->floor->player.radius);
    re2d_box below = re2d_edge_box(line);
    below.low[2] = -INFINITY;
    below.high[2] = re2d_piece_box(l->floor, b->piece).high[2] - l->floor->player.step;
    re2d_box_tree_find(&l->floor->tree, below, &l->scratch, &l->pieces);
    RE2D_EACH (piece, l->pieces) {
        re2d_polygon stretch = {{below.low[0], below.high[0]}, {below.low[1], below.high[1]}, 2};
        double middle[2];
        if (!re2d_cut_to_piece(l->floor, *piece, &stretch))
            continue;
        re2d_polygon_middle(&stretch, &middle[0], &middle[1]);
        walk_off(l, b, (float)middle[line.axis]);
    }
}

/* `b` has one cell beyond it. */
static void cross_into_cell(linker *l, const border *b)
{
    const int32_t moves = l->walk->moves.count;
    if (!walk_off(l, b, (b->edge.low + b->edge.high) / 2)) {
        RE2D_PUSH(l->pool, l->walk->brinks, (re2d_brink){b->edge, b->piece});
        return;
    }
    if (l->walk->moves.count > moves) {
        const re2d_move *move = &l->walk->moves.at[moves];
        const re2d_box landing = re2d_piece_box(l->floor, move->to);
        if (landing.low[2] >= move->at[2] - l->floor->player.step)
            return;
    }
    drop_onto_pieces(l, b);
}

static void cross_border(linker *l, const border *b)
{
    const re2d_world *world = &l->floor->world;
    const int32_t axis = b->edge.axis;
    re2d_edge beyond = b->edge;
    beyond.across += b->outward * nudge(b);
    re2d_box_tree_find(&l->cell_tree, re2d_edge_box(beyond), &l->scratch, &l->cells);
    l->covers.count = 0;
    RE2D_EACH (index, l->cells) {
        const re2d_cell *cell = &world->cells.at[*index];
        border part = *b;
        part.edge.low = RE2D_MAX(b->edge.low, cell->at[axis]);
        part.edge.high = RE2D_MIN(b->edge.high, re2d_cell_end(cell, axis));
        RE2D_PUSH(&l->scratch, l->covers, (re2d_range){part.edge.low, part.edge.high});
        if (part.edge.high - part.edge.low > CORNER)
            cross_into_cell(l, &part);
    }
    re2d_find_gaps((re2d_range){b->edge.low, b->edge.high}, &l->covers, &l->scratch, &l->gaps);
    RE2D_EACH (gap, l->gaps)
        if (gap->high - gap->low > CORNER)
            RE2D_PUSH(l->pool, l->walk->brinks,
                      (re2d_brink){{axis, b->edge.across, gap->low, gap->high}, b->piece});
}

static void cross_borders(linker *l, int32_t piece)
{
    const re2d_polygon outline = re2d_piece_outline(l->floor, piece);
    const re2d_cell *cell = re2d_span_cell(&l->floor->world, l->floor->pieces.at[piece].span);
    for (int32_t side = 0; side < 4; side++) {
        const re2d_edge whole = re2d_cell_side(cell, side);
        const double *along = whole.axis ? outline.y : outline.x;
        const double *across = whole.axis ? outline.x : outline.y;
        border b = {{whole.axis, whole.across, INFINITY, -INFINITY}, piece, side % 2 ? 1 : -1};
        for (int32_t i = 0; i < outline.count; i++) {
            if (fabs(across[i] - whole.across) > 1e-6)
                continue;
            b.edge.low = RE2D_MIN(b.edge.low, (float)along[i]);
            b.edge.high = RE2D_MAX(b.edge.high, (float)along[i]);
        }
        if (b.edge.high - b.edge.low > CORNER)
            cross_border(l, &b);
    }
}

re2d_walk re2d_find_moves(re2d_pool *pool, const re2d_floor *floor)
{
    re2d_walk walk = {floor, .patches = re2d_sets_new(pool, floor->pieces.count)};
    linker l = {.walk = &walk, .floor = floor, .pool = pool};
    l.cell_tree = re2d_cell_tree(&l.scratch, &floor->world);
    for (int32_t piece = 0; piece < floor->pieces.count; piece++) {
        join_neighbours(&l, piece);
        cross_borders(&l, piece);
    }
    for (int32_t piece = 0; piece < floor->pieces.count; piece++)
        walk.patches[piece] = re2d_set_of(walk.patches, piece);
    re2d_pool_free(&l.scratch);
    return walk;
}

/* By patch: whether the moves lead to it from `start`, or if `backward`, from it to `start`. */
static bool *flood(re2d_pool *pool, const re2d_walk *walk, int32_t start, bool backward)
{
    const int32_t count = walk->floor->pieces.count;
    bool *seen = RE2D_NEW(pool, bool, count);
    /* Each patch's moves, as a chain of their numbers from 1. */
    int32_t *first = RE2D_NEW(pool, int32_t, count);
    int32_t *next = RE2D_NEW(pool, int32_t, walk->moves.count + 1);
    for (int32_t i = 0; i < walk->moves.count; i++) {
        const int32_t patch =
            walk->patches[backward ? walk->moves.at[i].to : walk->moves.at[i].from];
        next[i + 1] = first[patch];
        first[patch] = i + 1;
    }
    re2d_ints queue = {0};
    if (start >= 0) {
        seen[walk->patches[start]] = true;
        RE2D_PUSH(pool, queue, walk->patches[start]);
    }
    for (int32_t at = 0; at < queue.count; at++) {
        for (int32_t number = first[queue.at[at]]; number; number = next[number]) {
            const re2d_move *move = &walk->moves.at[number - 1];
            const int32_t patch = walk->patches[backward ? move->from : move->to];
            if (!seen[patch])
                RE2D_PUSH(pool, queue, patch);
            seen[patch] = true;
        }
    }
    return seen;
}

void re2d_walk_from(re2d_pool *pool, re2d_walk *walk, int32_t start)
{
    const int32_t count = walk->floor->pieces.count;
    re2d_pool scratch = {0};
    const bool *reached = flood(&scratch, walk, start, false);
    const bool *returns = flood(&scratch, walk, start, true);
    walk->reach = RE2D_NEW(pool, re2d_reach, count);
    walk->areas = re2d_copy(pool, walk->patches, sizeof *walk->patches * (size_t)count);
    for (int32_t piece = 0; piece < count; piece++)
        if (reached[walk->patches[piece]])
            walk->reach[piece] = returns[walk->patches[piece]] ? RE2D_REACHED : RE2D_TRAPPED;
    RE2D_EACH (move, walk->moves)
        if (walk->reach[move->from] == walk->reach[move->to])
            re2d_sets_join(walk->areas, move->from, move->to);
    for (int32_t piece = 0; piece < count; piece++)
        walk->areas[piece] = re2d_set_of(walk->areas, piece);
    re2d_pool_free(&scratch);
}
