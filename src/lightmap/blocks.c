/* Every face and wall mentions the blocks that it reaches into. Sorted, the mentions are the
 * blocks. */
#include "lightmap/blocks.h"

#include "base/sort.h"

#include <stdlib.h>

/* One side of a sheet. */
typedef struct {
    re2d_pool *pool;
    const re2d_light_faces *faces;
    int32_t sheet;
    int32_t side;
    re2d_ints touching;
    re2d_grid_blocks grid;
} layer;

static int compare_places(const int32_t a[2], const int32_t b[2])
{
    return a[1] != b[1] ? RE2D_ORDER(a[1], b[1]) : RE2D_ORDER(a[0], b[0]);
}

static int compare_mentions(const void *left, const void *right)
{
    const re2d_block_mention *a = left;
    const re2d_block_mention *b = right;
    const int order = compare_places(a->block, b->block);
    if (order)
        return order;
    return a->face != b->face ? RE2D_ORDER(a->face, b->face) : RE2D_ORDER(a->cut, b->cut);
}

static int32_t block_of(double place)
{
    return re2d_floor_in(place / RE2D_BLOCK, -(1 << 27), 1 << 27);
}

/* Where `other` stands on the side in hand. False if it does not. */
static bool find_cut(const layer *l, const re2d_light_face *other, re2d_grid_cut *cut)
{
    const re2d_sheet *sheet = &l->faces->sheets.at[l->sheet];
    const re2d_sheet *crossing = &l->faces->sheets.at[other->sheet];
    const re2d_vec up = re2d_side_normal(sheet, l->side);
    const double slop = l->faces->slop;
    const double a = re2d_dot(crossing->normal, sheet->steps[0]);
    const double b = re2d_dot(crossing->normal, sheet->steps[1]);
    const double steepness = sqrt(a * a + b * b);
    if (steepness < 1e-4)
        return false;
    const double c = re2d_dot(crossing->normal, re2d_sub(sheet->origin, crossing->origin));
    *cut = (re2d_grid_cut){.line = {a / steepness, b / steepness, c / steepness}, .wall = true};
    /* The other face, by distance along the cut and height over the sheet. */
    re2d_polygon outline = {.count = 4};
    for (int32_t i = 0; i < 4; i++) {
        outline.x[i] = cut->line.a * re2d_sheet_place(sheet, 1, other->corners[i]) -
                       cut->line.b * re2d_sheet_place(sheet, 0, other->corners[i]);
        outline.y[i] = re2d_dot(up, re2d_sub(other->corners[i], sheet->origin));
    }
    double low = 0;
    double high = 0;
    re2d_polygon_range(&outline, (re2d_linear){0, 1, 0}, &low, &high);
    if (high <= slop || !re2d_polygon_cut(&outline, (re2d_linear){0, -1, 2 * slop}) ||
        !re2d_polygon_cut(&outline, (re2d_linear){0, 1, 2 * slop}))
        return false;
    re2d_polygon_range(&outline, (re2d_linear){1, 0, 0}, &low, &high);
    cut->from = low - slop;
    cut->to = high + slop;
    return true;
}

/* In those blocks of a face that the cut comes close to. */
static void mention_cut(layer *l, const re2d_light_face *face, re2d_grid_cut cut)
{
    const double margin = 5 * RE2D_SNAP * l->faces->slop;
    const re2d_linear line = cut.line;
    const double ends[2][2] = {
        {-line.a * line.c - line.b * cut.from, -line.a * line.c - line.b * cut.to},
        {-line.b * line.c + line.a * cut.from, -line.b * line.c + line.a * cut.to}};
    int32_t low[2];
    int32_t high[2];
    for (int32_t axis = 0; axis < 2; axis++) {
        const double from = RE2D_MIN(ends[axis][0], ends[axis][1]) - margin;
        const double to = RE2D_MAX(ends[axis][0], ends[axis][1]) + margin;
        low[axis] = block_of(RE2D_MAX(from, face->first[axis]));
        high[axis] = block_of(RE2D_MIN(to, face->first[axis] + face->size[axis] - 1));
    }
    for (int32_t y = low[1]; y <= high[1]; y++)
        for (int32_t x = low[0]; x <= high[0]; x++)
            if (fabs(re2d_linear_at(line, (x + 0.5) * RE2D_BLOCK, (y + 0.5) * RE2D_BLOCK)) <
                RE2D_BLOCK)
                RE2D_PUSH(l->pool, l->grid.mentions,
                          (re2d_block_mention){{x, y}, -1, l->grid.cuts.count});
    RE2D_PUSH(l->pool, l->grid.cuts, cut);
}

static void mention_face(layer *l, int32_t index)
{
    const re2d_light_face *face = &l->faces->faces.at[index];
    for (int32_t y = block_of(face->first[1]); y * RE2D_BLOCK < face->first[1] + face->size[1]; y++)
        for (int32_t x = block_of(face->first[0]); x * RE2D_BLOCK < face->first[0] + face->size[0];
             x++)
            RE2D_PUSH(l->pool, l->grid.mentions, (re2d_block_mention){{x, y}, index, -1});
    re2d_box_tree_find(&l->faces->tree, re2d_light_face_box(l->faces, face), l->pool, &l->touching);
    RE2D_EACH (touching, l->touching) {
        const re2d_light_face *other = &l->faces->faces.at[*touching];
        re2d_grid_cut cut;
        if (other->blocks && other->sheet != l->sheet && find_cut(l, other, &cut))
            mention_cut(l, face, cut);
    }
}

static void add_layer(layer *l)
{
    const re2d_rows *rows = &l->faces->sheet_faces;
    re2d_grid_blocks *grid = &l->grid;
    const int32_t first = grid->mentions.count;
    for (int32_t i = rows->starts.at[l->sheet]; i < rows->starts.at[l->sheet + 1]; i++)
        if (l->faces->faces.at[rows->entries.at[i]].lit[l->side])
            mention_face(l, rows->entries.at[i]);
    if (first == grid->mentions.count)
        return;
    qsort(grid->mentions.at + first, (size_t)(grid->mentions.count - first),
          sizeof *grid->mentions.at, compare_mentions);
    for (int32_t i = first; i < grid->mentions.count;) {
        const int32_t *at = grid->mentions.at[i].block;
        const int32_t start = i;
        while (i < grid->mentions.count && !compare_places(grid->mentions.at[i].block, at))
            i++;
        RE2D_PUSH(l->pool, grid->blocks,
                  (re2d_grid_block){l->sheet, l->side, {at[0], at[1]}, start, i});
    }
}

re2d_grid_blocks re2d_find_blocks(re2d_pool *pool, const re2d_light_faces *faces)
{
    layer l = {.pool = pool, .faces = faces};
    for (l.sheet = 0; l.sheet < faces->sheets.count; l.sheet++)
        for (l.side = 0; l.side < 2; l.side++)
            add_layer(&l);
    return l.grid;
}

static int compare_blocks(const void *left, const void *right)
{
    const re2d_grid_block *a = left;
    const re2d_grid_block *b = right;
    const int order = RE2D_ORDER(2 * a->sheet + a->side, 2 * b->sheet + b->side);
    return order ? order : compare_places(a->at, b->at);
}

int32_t re2d_block_beside(const re2d_grid_blocks *grid, int32_t block, int32_t axis, int32_t way)
{
    re2d_grid_block wanted = grid->blocks.at[block];
    wanted.at[axis] += way;
    const re2d_grid_block *found = bsearch(&wanted, grid->blocks.at, (size_t)grid->blocks.count,
                                           sizeof wanted, compare_blocks);
    return found ? (int32_t)(found - grid->blocks.at) : -1;
}
