/* Has each block's squares cut into texels, and then joins those to their neighbours. Threads take
   runs of blocks, whose texels are numbered from 0 until it is known how many come before. */
#include "lightmap/blocks.h"

enum {
    RUN = 16,   /* blocks */
    BATCH = 128 /* runs at once, which bounds the memory that is held twice */
};

typedef struct {
    int32_t first_texel;
    int32_t texel_end;
    int32_t squares[RE2D_BLOCK][RE2D_BLOCK];
} block_texels;

typedef struct {
    int32_t texels;
    int32_t splits;
    int32_t shapes;
    int32_t tiles;
} tally;

typedef struct {
    int32_t first_block;
    int32_t block_end;
    re2d_lightmap map; /* its pool holds all of the run */
    re2d_layout layout;
    tally before;
} run;

typedef struct {
    const re2d_light_faces *faces;
    const re2d_samples *samples;
    re2d_grid_blocks grid;
    block_texels *cut; /* by block */
    re2d_layout layout;
} job;

static void cut_block(const job *j, re2d_square_cutter *cutter, int32_t index)
{
    const re2d_grid_block *block = &j->grid.blocks.at[index];
    cutter->block_faces.count = cutter->block_cuts.count = 0;
    for (int32_t i = block->first_mention; i < block->mention_end; i++) {
        const re2d_block_mention *mention = &j->grid.mentions.at[i];
        if (mention->face >= 0)
            RE2D_PUSH(cutter->pool, cutter->block_faces, mention->face);
        else
            RE2D_PUSH(cutter->pool, cutter->block_cuts, j->grid.cuts.at[mention->cut]);
    }
    cutter->corner[0] = block->at[0] * RE2D_BLOCK;
    cutter->corner[1] = block->at[1] * RE2D_BLOCK;
    block_texels *cut = &j->cut[index];
    cut->first_texel = cutter->layout->places.count;
    for (int32_t y = 0; y < RE2D_BLOCK; y++)
        for (int32_t x = 0; x < RE2D_BLOCK; x++)
            cut->squares[y][x] = re2d_cut_square(cutter, x, y);
    cut->texel_end = cutter->layout->places.count;
    for (int32_t first = cut->first_texel; first < cut->texel_end; first += RE2D_BUNDLE)
        RE2D_PUSH(cutter->pool, cutter->layout->tiles,
                  (re2d_light_tile){block->sheet,
                                    block->side,
                                    {cutter->corner[0], cutter->corner[1]},
                                    first,
                                    RE2D_MIN(cut->texel_end - first, RE2D_BUNDLE)});
}

static void cut_run(const job *j, int32_t index, run *r)
{
    r->first_block = index * RUN;
    r->block_end = RE2D_MIN(r->first_block + RUN, j->grid.blocks.count);
    r->layout.map = &r->map;
    re2d_square_cutter cutter = {
        .pool = &r->map.pool, .layout = &r->layout, .faces = j->faces, .samples = j->samples};
    for (int32_t block = r->first_block; block < r->block_end; block++)
        cut_block(j, &cutter, block);
}

static int32_t renumbered(int32_t square, const tally *before)
{
    if (square == RE2D_NO_TEXEL)
        return square;
    return square >= 0 ? square + before->texels : square - before->splits;
}

static void fill_chart(const job *j, int32_t index, int32_t face_index)
{
    const re2d_grid_block *block = &j->grid.blocks.at[index];
    const re2d_light_face *face = &j->faces->faces.at[face_index];
    const re2d_lightmap *map = j->layout.map;
    int32_t *squares = map->squares.at + map->charts.at[2 * face_index + block->side].first_square;
    const int32_t left = block->at[0] * RE2D_BLOCK - face->first[0];
    const int32_t top = block->at[1] * RE2D_BLOCK - face->first[1];
    const re2d_area area =
        re2d_area_within((re2d_area){left, top, left + RE2D_BLOCK, top + RE2D_BLOCK},
                         (re2d_area){0, 0, face->size[0], face->size[1]});
    for (int32_t y = area.y0; y < area.y1; y++)
        for (int32_t x = area.x0; x < area.x1; x++)
            squares[y * face->size[0] + x] = j->cut[index].squares[y - top][x - left];
}

static void settle_block(const job *j, int32_t index, const tally *before)
{
    block_texels *cut = &j->cut[index];
    cut->first_texel += before->texels;
    cut->texel_end += before->texels;
    for (int32_t y = 0; y < RE2D_BLOCK; y++)
        for (int32_t x = 0; x < RE2D_BLOCK; x++)
            cut->squares[y][x] = renumbered(cut->squares[y][x], before);
    const re2d_grid_block *block = &j->grid.blocks.at[index];
    for (int32_t i = block->first_mention; i < block->mention_end; i++)
        if (j->grid.mentions.at[i].face >= 0)
            fill_chart(j, index, j->grid.mentions.at[i].face);
}

/* Moves a run's arrays to their places in the whole. */
static void settle_run(const job *j, run *r)
{
    const re2d_layout *whole = &j->layout;
    const tally *before = &r->before;
    for (int32_t i = 0; i < r->map.texels.count; i++) {
        re2d_texel_place place = r->layout.places.at[i];
        place.shape += place.shape < 0 ? 0 : before->shapes;
        whole->places.at[before->texels + i] = place;
        whole->map->texels.at[before->texels + i] = r->map.texels.at[i];
    }
    for (int32_t i = 0; i < r->layout.glow.count; i++)
        whole->glow.at[before->texels + i] = r->layout.glow.at[i];
    for (int32_t i = 0; i < r->layout.shapes.count; i++)
        whole->shapes.at[before->shapes + i] = r->layout.shapes.at[i];
    for (int32_t i = 0; i < r->map.splits.count; i++) {
        re2d_split *split = &whole->map->splits.at[before->splits + i];
        *split = r->map.splits.at[i];
        for (int32_t part = 0; part < 2; part++)
            split->parts[part] = renumbered(split->parts[part], before);
    }
    for (int32_t i = 0; i < r->layout.tiles.count; i++) {
        whole->tiles.at[before->tiles + i] = r->layout.tiles.at[i];
        whole->tiles.at[before->tiles + i].first += before->texels;
    }
    for (int32_t block = r->first_block; block < r->block_end; block++)
        settle_block(j, block, before);
    re2d_pool_free(&r->map.pool);
}

/* Turns each open edge toward `next[edge]` into the texel beyond it. */
static void join_texels(const job *j, int32_t block, int32_t edge)
{
    if (!j->layout.places.at)
        return;
    const int32_t axis = edge / 2;
    const int32_t way = edge % 2 ? 1 : -1;
    const float step = (float)(3 * RE2D_SNAP * j->faces->slop);
    const re2d_lightmap *map = j->layout.map;
    const int32_t neighbour = re2d_block_beside(&j->grid, block, axis, way);
    for (int32_t i = j->cut[block].first_texel; i < j->cut[block].texel_end; i++) {
        int32_t *next = &map->texels.at[i].next[edge];
        const uint8_t *square = j->layout.places.at[i].square;
        int32_t to[2] = {square[0], square[1]};
        to[axis] += way;
        const int32_t holder = to[axis] < 0 || to[axis] == RE2D_BLOCK ? neighbour : block;
        if (*next == RE2D_NO_TEXEL || holder < 0) {
            *next = RE2D_NO_TEXEL;
            continue;
        }
        to[axis] = (to[axis] + RE2D_BLOCK) % RE2D_BLOCK;
        float point[2];
        point[axis] = way > 0 ? step : 1 - step;
        point[1 - axis] = (float)*next / RE2D_EDGE_PARTS;
        *next = re2d_texel_in(map, j->cut[holder].squares[to[1]][to[0]], point[0], point[1], 0);
    }
}

static re2d_chart make_chart(const re2d_light_faces *faces, const re2d_light_face *face)
{
    const re2d_sheet *sheet = &faces->sheets.at[face->sheet];
    re2d_chart chart = {.size = {face->size[0], face->size[1]}};
    re2d_store_vec(chart.origin,
                   re2d_in_units(faces, re2d_sheet_point(sheet, face->first[0], face->first[1])));
    for (int32_t axis = 0; axis < 2; axis++) {
        re2d_store_vec(chart.axes[axis], re2d_scale(sheet->axes[axis], 1 / faces->texel));
        const double width = face->high[axis] - face->low[axis];
        const double inset = RE2D_MIN(RE2D_INSET * faces->slop, width / 2);
        chart.low[axis] = (float)(face->low[axis] - face->first[axis] + inset);
        chart.high[axis] = (float)(face->high[axis] - face->first[axis] - inset);
    }
    return chart;
}

static void add_charts(const re2d_light_faces *faces, re2d_lightmap *map)
{
    int32_t squares = 0;
    RE2D_FILL(&map->pool, map->charts, 2 * faces->faces.count);
    for (int32_t i = 0; i < map->charts.count; i++) {
        const re2d_light_face *face = &faces->faces.at[i / 2];
        if (!face->lit[i % 2])
            continue;
        map->charts.at[i] = make_chart(faces, face);
        re2d_store_vec(map->charts.at[i].normal,
                       re2d_side_normal(&faces->sheets.at[face->sheet], i % 2));
        map->charts.at[i].first_square = squares;
        squares += face->size[0] * face->size[1];
    }
    RE2D_FILL(&map->pool, map->squares, squares);
}

double re2d_count_squares(const re2d_light_faces *faces)
{
    double count = 0;
    RE2D_EACH (face, faces->faces)
        count += (double)face->size[0] * face->size[1] * (face->lit[0] + face->lit[1]);
    return count;
}

#define LENGTHEN(pool, list, length)                                                               \
    ((list).count = (list).room = (length),                                                        \
     (list).at = re2d_resize(pool, (list).at, (size_t)(list).count, sizeof *(list).at))

static void make_room(re2d_pool *pool, re2d_layout *whole, run *runs, int32_t count)
{
    re2d_lightmap *map = whole->map;
    tally all = {map->texels.count, map->splits.count, whole->shapes.count, whole->tiles.count};
    int32_t glowing = whole->glow.count;
    for (run *r = runs; r < runs + count; r++) {
        r->before = all;
        all.texels += r->map.texels.count;
        all.splits += r->map.splits.count;
        all.shapes += r->layout.shapes.count;
        all.tiles += r->layout.tiles.count;
        glowing += r->layout.glow.count;
    }
    LENGTHEN(&map->pool, map->texels, all.texels);
    LENGTHEN(&map->pool, map->splits, all.splits);
    LENGTHEN(pool, whole->places, all.texels);
    LENGTHEN(pool, whole->glow, glowing);
    LENGTHEN(pool, whole->shapes, all.shapes);
    LENGTHEN(pool, whole->tiles, all.tiles);
}

static void add_batch(re2d_pool *pool, job *j, int32_t first, int32_t count)
{
    run *runs = RE2D_NEW(pool, run, count);
#pragma omp parallel for schedule(dynamic)
    for (int32_t i = 0; i < count; i++)
        cut_run(j, first + i, &runs[i]);
    make_room(pool, &j->layout, runs, count);
#pragma omp parallel for schedule(dynamic)
    for (int32_t i = 0; i < count; i++)
        settle_run(j, &runs[i]);
    re2d_release(pool, runs);
}

re2d_layout re2d_lay_out_texels(re2d_pool *pool, const re2d_light_faces *faces,
                                const re2d_samples *samples, re2d_lightmap *map)
{
    re2d_pool scratch = {0};
    job j = {faces, samples, re2d_find_blocks(&scratch, faces), .layout.map = map};
    j.cut = RE2D_NEW(&scratch, block_texels, j.grid.blocks.count);
    add_charts(faces, map);
    const int32_t count = (j.grid.blocks.count + RUN - 1) / RUN;
    for (int32_t first = 0; first < count; first += BATCH)
        add_batch(pool, &j, first, RE2D_MIN(count - first, BATCH));
#pragma omp parallel for schedule(dynamic, RUN)
    for (int32_t block = 0; block < j.grid.blocks.count; block++)
        for (int32_t edge = 0; edge < 4; edge++)
            join_texels(&j, block, edge);
    re2d_pool_free(&scratch);
    return j.layout;
}
