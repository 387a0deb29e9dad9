/* Works through each side of each sheet in blocks of squares: finds the faces and walls in a block,
   has its squares cut into texels, and then joins those to their neighbours. */
#include "base/sort.h"
#include "lightmap/squares.h"

/* A face or a cut that reaches into a block. */
typedef struct {
    int32_t block[2];
    int32_t face; /* or -1 */
    int32_t cut;
} mention;

typedef struct {
    int32_t at[2];
    int32_t first_texel;
    int32_t texel_end;
    int32_t squares[RE2D_BLOCK][RE2D_BLOCK];
} block;

typedef struct {
    re2d_square_cutter cutter;
    const re2d_light_faces *faces;
    re2d_lightmap *map;
    re2d_pool scratch;
    int32_t sheet;
    int32_t side;
    re2d_ints touching;
    re2d_grid_cuts cuts;
    RE2D_LIST(mention) mentions;
    RE2D_LIST(block) blocks;
} layer;

static int compare_places(const int32_t a[2], const int32_t b[2])
{
    return a[1] != b[1] ? RE2D_ORDER(a[1], b[1]) : RE2D_ORDER(a[0], b[0]);
}

static int compare_mentions(const void *left, const void *right)
{
    const mention *a = left;
    const mention *b = right;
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
                RE2D_PUSH(&l->scratch, l->mentions, (mention){{x, y}, -1, l->cuts.count});
    RE2D_PUSH(&l->scratch, l->cuts, cut);
}

static void mention_face(layer *l, int32_t index)
{
    const re2d_light_face *face = &l->faces->faces.at[index];
    for (int32_t y = block_of(face->first[1]); y * RE2D_BLOCK < face->first[1] + face->size[1]; y++)
        for (int32_t x = block_of(face->first[0]); x * RE2D_BLOCK < face->first[0] + face->size[0];
             x++)
            RE2D_PUSH(&l->scratch, l->mentions, (mention){{x, y}, index, -1});
    re2d_box_tree_find(&l->faces->tree, re2d_light_face_box(l->faces, face), &l->scratch,
                       &l->touching);
    RE2D_EACH (touching, l->touching) {
        const re2d_light_face *other = &l->faces->faces.at[*touching];
        re2d_grid_cut cut;
        if (other->blocks && other->sheet != l->sheet && find_cut(l, other, &cut))
            mention_cut(l, face, cut);
    }
}

static void fill_chart(const layer *l, const block *b, int32_t index)
{
    const re2d_light_face *face = &l->faces->faces.at[index];
    int32_t *squares = l->map->squares.at + l->map->charts.at[2 * index + l->side].first_square;
    const int32_t left = b->at[0] * RE2D_BLOCK - face->first[0];
    const int32_t top = b->at[1] * RE2D_BLOCK - face->first[1];
    const re2d_area area =
        re2d_area_within((re2d_area){left, top, left + RE2D_BLOCK, top + RE2D_BLOCK},
                         (re2d_area){0, 0, face->size[0], face->size[1]});
    for (int32_t y = area.y0; y < area.y1; y++)
        for (int32_t x = area.x0; x < area.x1; x++)
            squares[y * face->size[0] + x] = b->squares[y - top][x - left];
}

/* With the cutter's faces and cuts. */
static void add_block(layer *l, const int32_t at[2])
{
    re2d_square_cutter *cutter = &l->cutter;
    block b = {.at = {at[0], at[1]}, .first_texel = l->map->texels.count};
    cutter->corner[0] = at[0] * RE2D_BLOCK;
    cutter->corner[1] = at[1] * RE2D_BLOCK;
    for (int32_t y = 0; y < RE2D_BLOCK; y++)
        for (int32_t x = 0; x < RE2D_BLOCK; x++)
            b.squares[y][x] = re2d_cut_square(cutter, x, y);
    b.texel_end = l->map->texels.count;
    RE2D_EACH (face, cutter->block_faces)
        fill_chart(l, &b, *face);
    for (int32_t first = b.first_texel; first < b.texel_end; first += RE2D_BUNDLE)
        RE2D_PUSH(cutter->pool, cutter->layout->tiles,
                  (re2d_light_tile){l->sheet,
                                    l->side,
                                    {cutter->corner[0], cutter->corner[1]},
                                    first,
                                    RE2D_MIN(b.texel_end - first, RE2D_BUNDLE)});
    RE2D_PUSH(&l->scratch, l->blocks, b);
}

static const block *find_block(const layer *l, const int32_t at[2])
{
    int32_t low = 0;
    int32_t high = l->blocks.count;
    while (low < high) {
        const int32_t middle = low + (high - low) / 2;
        const int order = compare_places(l->blocks.at[middle].at, at);
        if (!order)
            return &l->blocks.at[middle];
        if (order < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}

/* Turns each open edge toward `next[edge]` into the texel beyond it. */
static void join_texels(const layer *l, const block *b, int32_t edge)
{
    const int32_t axis = edge / 2;
    const int32_t way = edge % 2 ? 1 : -1;
    const float step = (float)(3 * RE2D_SNAP * l->faces->slop);
    int32_t beside[2] = {b->at[0], b->at[1]};
    beside[axis] += way;
    const block *neighbour = find_block(l, beside);
    for (int32_t i = b->first_texel; i < b->texel_end; i++) {
        int32_t *next = &l->map->texels.at[i].next[edge];
        const uint8_t *square = l->cutter.layout->places.at[i].square;
        int32_t to[2] = {square[0], square[1]};
        to[axis] += way;
        const block *holder = to[axis] < 0 || to[axis] == RE2D_BLOCK ? neighbour : b;
        if (*next == RE2D_NO_TEXEL || !holder) {
            *next = RE2D_NO_TEXEL;
            continue;
        }
        to[axis] = (to[axis] + RE2D_BLOCK) % RE2D_BLOCK;
        float point[2];
        point[axis] = way > 0 ? step : 1 - step;
        point[1 - axis] = (float)*next / RE2D_EDGE_PARTS;
        *next = re2d_texel_in(l->map, holder->squares[to[1]][to[0]], point[0], point[1], 0);
    }
}

static void lay_out_side(layer *l)
{
    const re2d_rows *rows = &l->faces->sheet_faces;
    re2d_square_cutter *cutter = &l->cutter;
    l->mentions.count = l->cuts.count = l->blocks.count = 0;
    for (int32_t i = rows->starts.at[l->sheet]; i < rows->starts.at[l->sheet + 1]; i++)
        if (l->faces->faces.at[rows->entries.at[i]].lit[l->side])
            mention_face(l, rows->entries.at[i]);
    RE2D_SORT(l->mentions, compare_mentions);
    for (int32_t i = 0; i < l->mentions.count;) {
        const int32_t *at = l->mentions.at[i].block;
        cutter->block_faces.count = cutter->block_cuts.count = 0;
        for (; i < l->mentions.count && !compare_places(l->mentions.at[i].block, at); i++) {
            if (l->mentions.at[i].face >= 0)
                RE2D_PUSH(cutter->pool, cutter->block_faces, l->mentions.at[i].face);
            else
                RE2D_PUSH(cutter->pool, cutter->block_cuts, l->cuts.at[l->mentions.at[i].cut]);
        }
        add_block(l, at);
    }
    RE2D_EACH (b, l->blocks)
        for (int32_t edge = 0; edge < 4; edge++)
            join_texels(l, b, edge);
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

re2d_layout re2d_lay_out_texels(re2d_pool *pool, const re2d_light_faces *faces,
                                const re2d_samples *samples, re2d_lightmap *map)
{
    re2d_layout layout = {.map = map};
    add_charts(faces, map);
    layer l = {.cutter = {.pool = pool, .layout = &layout, .faces = faces, .samples = samples},
               .faces = faces,
               .map = map};
    for (l.sheet = 0; l.sheet < faces->sheets.count; l.sheet++)
        for (l.side = 0; l.side < 2; l.side++)
            lay_out_side(&l);
    re2d_pool_free(&l.scratch);
    return layout;
}
