/* Shares pages out. A face's place on a page is fixed by its place in the world, so all there is
   to choose is which faces go together, and each page's texel and size. */
#include "base/sort.h"
#include "level/seams.h"

#include <string.h>

enum {
    SIDE = RE2D_MAX_TEXTURE,
    ROW_WORDS = SIDE / 64,
    PADDING = 8,           /* texels of a side that are set aside for a face's borders */
    SHRINK_TESTS = 200000, /* pairs of faces that may be compared to make one page smaller */
    BYTES_A_TEXEL = 8      /* albedo and emissive */
};

/* Keeps the number of any texel within 32 bits. */
#define FINEST_TEXEL (1.0 / 64)
/* A page that is coarsened is tried at steps of this. */
#define COARSENING 1.189207115002721

/* Faces with a dark line get texels this fine, or as near to it as this many more bytes allow. */
#define LINE_TEXEL 1.0
#define LINE_BYTES (16 * 1048576.0)

typedef struct {
    re2d_level_plan *plan;
    re2d_ranking order; /* the faces, largest first */
    re2d_page *wanted;  /* by face; the size is unused */
    re2d_ints members;  /* of the page being filled */
    uint64_t *taken;    /* a bit for each of its texels */
    int32_t most;
    double smooth_texel; /* enough for light alone */
    double line_texel;   /* the same for a face with a dark line */
    bool *lined;         /* by face: it has one */
} packer;

typedef struct {
    double bytes;
    double flat_area;
} outcome;

/* A coarse texture's texels are split evenly until they are fine enough for light. */
static double split_texel(double own, double limit, double least)
{
    const double wanted = ceil(own / limit * 0.999);
    const double allowed = floor(own / least);
    return own / RE2D_MIN(wanted, allowed);
}

static re2d_page page_for(const packer *p, const re2d_lit_face *face, double least)
{
    const bool patterned = face->own_texel[0] > 0;
    const bool uniform = least >= p->smooth_texel || p->plan->settings->page_texel > 0;
    re2d_page page = {.linear = !patterned || face->material->linear};
    const double smooth =
        p->lined[face - p->plan->faces.at] ? RE2D_MAX(p->line_texel, least) : p->smooth_texel;
    /* Without filtering, light shows its texels too. */
    const double limit = page.linear ? smooth : p->smooth_texel / 4;
    for (int32_t axis = 0; axis < 2; axis++) {
        const double own = face->own_texel[axis];
        double texel = uniform || patterned ? least : smooth;
        if (!uniform && own >= least)
            texel = split_texel(own, limit, least);
        const double length = face->shape.high[axis] - face->shape.low[axis];
        const double shortest = (length + 2 * face->shape.rounding) / (SIDE - PADDING);
        while (texel < shortest)
            texel *= 1.5;
        page.texel[axis] = texel;
        page.linear |= uniform || texel > own * 1.001;
    }
    return page;
}

static bool same_kind(const re2d_page *a, const re2d_page *b)
{
    return a->texel[0] == b->texel[0] && a->texel[1] == b->texel[1] && a->linear == b->linear;
}

/* All that filtering can reach from a point of the face. */
static re2d_area texels_of(const re2d_unrolled *shape, const re2d_page *page)
{
    int32_t first[2];
    int32_t end[2];
    for (int32_t axis = 0; axis < 2; axis++) {
        const double reach = 0.52 + shape->rounding / page->texel[axis];
        first[axis] = (int32_t)floor(shape->low[axis] / page->texel[axis] - reach);
        end[axis] = (int32_t)floor(shape->high[axis] / page->texel[axis] + reach) + 1;
    }
    return (re2d_area){first[0], first[1], end[0], end[1]};
}

/* Takes the area's texels on a page of full size, unless one of them is taken. */
static bool claim(uint64_t *taken, re2d_area area)
{
    uint64_t masks[ROW_WORDS + 1];
    int32_t words[ROW_WORDS + 1];
    int32_t count = 0;
    for (int32_t x = area.x0; x < area.x1; count++) {
        const int32_t column = re2d_wrap(x, SIDE);
        const int32_t bits = RE2D_MIN(64 - column % 64, area.x1 - x);
        words[count] = column / 64;
        masks[count] = UINT64_MAX >> (64 - bits) << (column % 64);
        x += bits;
    }
    for (int32_t y = area.y0; y < area.y1; y++)
        for (int32_t i = 0; i < count; i++)
            if (taken[re2d_wrap(y, SIDE) * ROW_WORDS + words[i]] & masks[i])
                return false;
    for (int32_t y = area.y0; y < area.y1; y++)
        for (int32_t i = 0; i < count; i++)
            taken[re2d_wrap(y, SIDE) * ROW_WORDS + words[i]] |= masks[i];
    return true;
}

static bool runs_meet(int32_t a0, int32_t a1, int32_t b0, int32_t b1, int32_t size)
{
    const int32_t ahead = re2d_wrap(b0 - a0, size);
    return ahead < a1 - a0 || size - ahead < b1 - b0;
}

/* Whether the page's faces stay apart at this size. Gives up when `tests` run out. */
static bool stay_apart(const packer *p, int32_t width, int32_t height, int32_t *tests)
{
    const re2d_lit_face *faces = p->plan->faces.at;
    for (int32_t i = 1; i < p->members.count; i++)
        for (int32_t k = 0; k < i; k++) {
            const re2d_area *a = &faces[p->members.at[i]].texels;
            const re2d_area *b = &faces[p->members.at[k]].texels;
            if (--*tests < 0 || (runs_meet(a->x0, a->x1, b->x0, b->x1, width) &&
                                 runs_meet(a->y0, a->y1, b->y0, b->y1, height)))
                return false;
        }
    return true;
}

/* Crops the page to its faces, then looks for a smaller size at which they wrap into its gaps. */
static void shrink(const packer *p, re2d_page *page)
{
    re2d_area all = p->plan->faces.at[p->members.at[0]].texels;
    int32_t least[] = {1, 1};
    int32_t used = 0;
    RE2D_EACH (member, p->members) {
        const re2d_area area = p->plan->faces.at[*member].texels;
        all = re2d_area_around(all, area);
        least[0] = RE2D_MAX(least[0], area.x1 - area.x0);
        least[1] = RE2D_MAX(least[1], area.y1 - area.y0);
        used += (area.x1 - area.x0) * (area.y1 - area.y0);
    }
    int32_t *size = page->size;
    size[0] = RE2D_MIN(all.x1 - all.x0, SIDE);
    size[1] = RE2D_MIN(all.y1 - all.y0, SIDE);
    int32_t tests = SHRINK_TESTS;
    for (int32_t height = least[1]; height <= SIDE && tests > 0; height += 1 + height / 24)
        for (int32_t width = RE2D_MAX(least[0], used / height);
             width <= SIDE && width * height < size[0] * size[1]; width += 1 + width / 48)
            if (stay_apart(p, width, height, &tests)) {
                size[0] = width;
                size[1] = height;
            }
}

/* Opens a page for the face at `first` in the order, and adds all later ones that fit. */
static void fill_page(packer *p, int32_t first)
{
    re2d_level_plan *plan = p->plan;
    re2d_page page = p->wanted[p->order.at[first].index];
    memset(p->taken, 0, (size_t)SIDE * ROW_WORDS * sizeof *p->taken);
    p->members.count = 0;
    for (int32_t i = first; i < p->order.count; i++) {
        const int32_t index = p->order.at[i].index;
        re2d_lit_face *face = &plan->faces.at[index];
        if (face->page >= 0 || !same_kind(&page, &p->wanted[index]) ||
            !claim(p->taken, face->texels))
            continue;
        face->page = plan->pages.count;
        RE2D_PUSH(&plan->pool, p->members, index);
    }
    shrink(p, &page);
    RE2D_PUSH(&plan->pool, plan->pages, page);
}

/* Packs with no texel finer than `least`. */
static outcome pack_at(packer *p, double least)
{
    re2d_level_plan *plan = p->plan;
    plan->pages.count = 0;
    for (int32_t i = 0; i < plan->faces.count; i++) {
        re2d_lit_face *face = &plan->faces.at[i];
        p->wanted[i] = page_for(p, face, least);
        face->texels = texels_of(&face->shape, &p->wanted[i]);
        face->page = -1;
    }
    outcome result = {0};
    for (int32_t i = 0; i < p->order.count; i++) {
        const re2d_lit_face *face = &plan->faces.at[p->order.at[i].index];
        if (face->page < 0 && plan->pages.count < p->most)
            fill_page(p, i);
        else if (face->page < 0)
            result.flat_area += re2d_unrolled_area(&face->shape);
    }
    RE2D_EACH (page, plan->pages)
        result.bytes += (double)BYTES_A_TEXEL * page->size[0] * page->size[1];
    return result;
}

/* The next `least` that changes some face's page. */
static double coarser(const packer *p, double least)
{
    double finest = INFINITY;
    for (int32_t i = 0; i < p->plan->faces.count; i++)
        finest = RE2D_MIN(finest, RE2D_MIN(p->wanted[i].texel[0], p->wanted[i].texel[1]));
    do
        least *= COARSENING;
    while (least <= finest && least < p->smooth_texel);
    return least;
}

/* Spends what is left over on narrowing the dark lines at the feet of walls. */
static void narrow_lines(packer *p, double least, outcome plain)
{
    const re2d_level_plan *plan = p->plan;
    const double finest = RE2D_MAX(RE2D_MAX(LINE_TEXEL, least), p->smooth_texel / 4);
    bool any = false;
    for (int32_t i = 0; i < plan->faces.count && finest < p->smooth_texel; i++) {
        const double *texel = p->wanted[i].texel;
        p->lined[i] =
            RE2D_MAX(texel[0], texel[1]) > finest && re2d_has_dark_line(plan, &plan->faces.at[i]);
        any |= p->lined[i];
    }
    const double most_bytes =
        RE2D_MIN(plain.bytes + LINE_BYTES, plan->settings->page_memory_mib * 1048576.0);
    p->line_texel = finest;
    while (any) {
        const outcome result = pack_at(p, least);
        if (p->line_texel >= p->smooth_texel ||
            (result.bytes <= most_bytes && result.flat_area <= plain.flat_area))
            return;
        p->line_texel = RE2D_MIN(2 * p->line_texel, p->smooth_texel);
    }
}

/* At one unit, usual textures are soft but can still be read. */
static double draft_texel(double light_texel)
{
    return RE2D_CLAMP(1.0, light_texel / 8, light_texel / 2);
}

void re2d_pack_pages(re2d_level_plan *plan, int32_t most)
{
    const re2d_level_settings *settings = plan->settings;
    const bool draft = settings->light.quality == RE2D_LIGHT_DRAFT;
    packer p = {plan,
                .wanted = RE2D_NEW(&plan->pool, re2d_page, plan->faces.count),
                .taken = RE2D_NEW(&plan->pool, uint64_t, SIDE * ROW_WORDS),
                .most = most,
                .lined = RE2D_NEW(&plan->pool, bool, plan->faces.count),
                .smooth_texel = settings->light.texel / (draft ? 1 : 2)};
    double area = 0;
    for (int32_t i = 0; i < plan->faces.count; i++) {
        const double own = re2d_unrolled_area(&plan->faces.at[i].shape);
        RE2D_PUSH(&plan->pool, p.order, (re2d_ranked){-own, i});
        area += own;
    }
    re2d_sort_ranking(&p.order);
    double least = draft ? draft_texel(settings->light.texel) : FINEST_TEXEL;
    least = settings->page_texel > 0 ? settings->page_texel : least;
    least = RE2D_MAX(least, FINEST_TEXEL);
    /* Faces that overlap in (u, v) need a page each at any texel. Blurring every texture is only
       worth it while it saves a good part of the other faces from going flat. */
    const double unavoidable = pack_at(&p, RE2D_MAX(least, p.smooth_texel)).flat_area;
    const double bearable = 1.25 * unavoidable + (unavoidable > 0 ? 0.002 * area : 0);
    for (;;) {
        const outcome result = pack_at(&p, least);
        const bool coarsest = least >= p.smooth_texel || settings->page_texel > 0;
        if (result.bytes <= settings->page_memory_mib * 1048576.0 &&
            (coarsest || result.flat_area <= bearable)) {
            if (!coarsest && !draft)
                narrow_lines(&p, least, result);
            return;
        }
        least = coarser(&p, least);
    }
}
