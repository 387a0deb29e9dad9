/* The colour of a place on the lattice, in each view. shaders/land.frag is the final view's twin.
 */
#include "render/land/rgba.h"
#include "render/land/view.h"

enum {
    MINIMAP_SIDE = 512,
    MOST_MARKERS = 256
};

static const vfloat shallow_water = {70, 186, 184};
static const vfloat deep_water = {20, 74, 124};

/* A place with what its triangle's corners share out. */
typedef struct {
    size_t at[3];
    re2d_triangle triangle;
    float height;
    float sun;
    float sky;
} spot;

/* The four texels around a place in a texture, and how far across and down them it is. */
typedef struct {
    int32_t columns[2];
    size_t rows[2];
    float across;
    float down;
} texel_square;

static inline __attribute__((always_inline)) spot spot_at(const re2d_land *land, double x, double y)
{
    spot s = {.triangle = re2d_triangle_at(x, y)};
    re2d_live_corners(&land->lattice, &s.triangle, s.at);
    vfloat sums = {0};
#pragma GCC unroll 3
    for (int32_t i = 0; i < 3; i++) {
        const uint8_t *light = land->light[s.at[i]];
        /* Beyond the world nothing casts a shadow, whatever falls on its first vertex. */
        const vint values = {land->level[s.at[i]] - RE2D_SEA_LEVEL,
                             light[0] * (s.at[i] ? light[1] : 255), s.at[i] ? light[2] : 255};
        sums += s.triangle.share[i] * v_from_int(values) / (vfloat){1, 255 * 255, 255, 1};
    }
    s.height = sums[0];
    s.sun = sums[1];
    s.sky = sums[2];
    return s;
}

static inline int32_t wrapped(int32_t index, int32_t size)
{
    return size & (size - 1) ? (index % size + size) % size : index & (size - 1);
}

static inline texel_square square_at(const re2d_ground_texture *texture, re2dl_point screen)
{
    const re2d_image *image = &texture->image;
    const double x = screen.x * texture->texels[0] - 0.5;
    const double y = screen.y * texture->texels[1] - 0.5;
    const int32_t left = re2d_floor_in(x, -(1 << 30), 1 << 30);
    const int32_t top = re2d_floor_in(y, -(1 << 30), 1 << 30);
    return (texel_square){{wrapped(left, image->width), wrapped(left + 1, image->width)},
                          {(size_t)wrapped(top, image->height) * (size_t)image->width,
                           (size_t)wrapped(top + 1, image->height) * (size_t)image->width},
                          (float)(x - left),
                          (float)(y - top)};
}

static inline vfloat sample(const re2d_ground_texture *texture, const texel_square *square)
{
    vfloat rows[2];
    for (int32_t i = 0; i < 2; i++) {
        const uint32_t *row = texture->image.pixels + square->rows[i];
        rows[i] = re2d_mix_rgba(re2d_rgba(row[square->columns[0]]),
                                re2d_rgba(row[square->columns[1]]), square->across);
    }
    return re2d_mix_rgba(rows[0], rows[1], square->down);
}

static inline bool lie_alike(const re2d_ground_texture *a, const re2d_ground_texture *b)
{
    return a->image.width == b->image.width && a->image.height == b->image.height &&
           a->texels[0] == b->texels[0] && a->texels[1] == b->texels[1];
}

static inline const re2d_ground_texture *texture_at(const re2d_land_frame *frame, size_t at)
{
    const re2dl_vertex v = re2d_vertex_at(frame->land, at);
    return &frame->art->ground[re2dl_type(&v)][re2dl_modifier(&v)][v.alteration];
}

/* Each corner's texture counts by its share and its own relief, so borders interlock. */
static inline vfloat blend_ground(const re2d_land_frame *frame, const spot *s, re2dl_point screen)
{
    const re2d_ground_texture *before = NULL;
    texel_square square = {0};
    vfloat sum = {0};
    float total = 0;
#pragma GCC unroll 3
    for (int32_t i = 0; i < 3; i++) {
        const re2d_ground_texture *texture = texture_at(frame, s->at[i]);
        if (i == 0 || !lie_alike(texture, before))
            square = square_at(texture, screen);
        const vfloat texel = sample(texture, &square);
        const float strength = s->triangle.share[i] * (0.25F + texel[3] / 255);
        sum += strength * strength * texel;
        total += strength * strength;
        before = texture;
    }
    return sum / total;
}

static vfloat under_water(const re2d_land_frame *frame, float depth, re2dl_point screen,
                          vfloat floor)
{
    const texel_square square = square_at(&frame->art->water, screen);
    const vfloat waves = sample(&frame->art->water, &square);
    const float ragged = depth - 0.9F * waves[2] / 255;
    const float cover = re2d_smoothstep(0, 0.15F, depth) * re2d_smoothstep(-0.3F, 0, ragged) *
                        (0.45F + 0.55F * re2d_smoothstep(0, 3.5F, depth));
    const float deepness = re2d_smoothstep(0.5F, 8, depth);
    const float foam = 0.6F * re2d_smoothstep(0, 0.15F, depth) *
                       re2d_smoothstep(0.22F, 0.04F, fabsf(ragged + 0.08F));
    const float glint = (waves[0] - 128) * 0.07F + waves[1] * 0.08F;
    const vfloat water = re2d_mix_rgba(shallow_water, deep_water, deepness) + glint;
    return re2d_mix_rgba(re2d_mix_rgba(floor, water, cover), v_splat(250), foam);
}

static inline uint32_t lit(const spot *s, vfloat color)
{
    return re2d_rounded(color * re2d_daylight(s->sun, s->sky));
}

static uint32_t lit_color(const spot *s, uint32_t color)
{
    return lit(s, re2d_rgba(color));
}

/* A pixel is one long chain of results. Taken a step at a time, those of a row overlap. */
static void shade_final(const re2d_land_frame *frame, const re2dl_point *places, int32_t count,
                        uint32_t *pixels)
{
    spot spots[RE2D_LAND_STRIP];
    re2dl_point screen[RE2D_LAND_STRIP];
    vfloat colors[RE2D_LAND_STRIP];
    for (int32_t i = 0; i < count; i++) {
        spots[i] = spot_at(frame->land, places[i].x, places[i].y);
        screen[i] = re2dl_to_screen(places[i].x, places[i].y, 0);
    }
    /* Deeper water hides its floor. */
    for (int32_t i = 0; i < count; i++)
        colors[i] =
            spots[i].height > -3.5F ? blend_ground(frame, &spots[i], screen[i]) : v_splat(0);
    for (int32_t i = 0; i < count; i++)
        if (spots[i].height < 0)
            colors[i] = under_water(frame, -spots[i].height, screen[i], colors[i]);
    for (int32_t i = 0; i < count; i++)
        pixels[i] = lit(&spots[i], colors[i]);
}

static uint32_t water_color(float height)
{
    return re2d_color_mix(RE2D_HEX(0x46BAB8), RE2D_HEX(0x144A7C),
                          re2d_smoothstep(0.5F, 8, -height));
}

static uint32_t height_color(const re2d_land_frame *frame, float height)
{
    static const uint32_t ramp[] = {0x2E7D4F, 0x9CC05A, 0xE6D27A, 0xB87848,
                                    0x8A6A62, 0xFFFFFF, 0xFFFFFF};
    if (height < 0)
        return water_color(height);
    const float place = (float)(5 * height * frame->lift / RE2D_MAX(frame->tallest, 1));
    const int32_t below = re2d_floor_in(place, 0, 5);
    return re2d_color_mix(RE2D_HEX(ramp[below]), RE2D_HEX(ramp[below + 1]), place - (float)below);
}

static uint32_t mask_color(const re2d_land *land, int32_t x, int32_t y)
{
    const int32_t state = re2dl_state(&land->lattice, x, y);
    if (state != RE2DL_LIVE)
        return state == RE2DL_DEAD ? RE2D_BLACK : RE2D_HEX(0xE08A28);
    const size_t at = re2dl_index(&land->lattice, x, y);
    if (land->transit[at])
        return RE2D_HEX(0x2850C8);
    return land->level[at] < RE2D_SEA_LEVEL ? RE2D_HEX(0x78C8E8) : RE2D_HEX(0x58B058);
}

static uint32_t chunk_color(const re2d_land_frame *frame, const spot *s, double x, double y)
{
    const re2dl_lattice *lattice = &frame->land->lattice;
    const re2d_triangle t = re2d_triangle_at(x / lattice->chunk, y / lattice->chunk);
    const int32_t i = t.x[0] - t.y[0] / 2;
    if (t.y[0] < 0 || t.y[0] >= lattice->height / lattice->chunk || i < 0 ||
        i >= lattice->width / lattice->chunk)
        return RE2D_HEX(0x101418);
    const float to_edge = RE2D_MIN(t.share[0], RE2D_MIN(t.share[1], t.share[2]));
    if (to_edge * (float)lattice->chunk * RE2DL_SCREEN_ROW * frame->zoom < 0.8)
        return RE2D_HEX(0x101418);
    const uint32_t color =
        re2d_color_mix(t.y[1] == t.y[0] ? RE2D_HEX(0xE05850) : RE2D_HEX(0x58C060),
                       RE2D_HEX(0x183050), s->height < 0 ? 0.55F : 0);
    return lit_color(s, re2d_color_mix(color, RE2D_BLACK, s->at[0] && s->at[2] ? 0 : 0.4F));
}

static uint32_t vertex_color(const re2d_land_frame *frame, const re2dl_vertex *v)
{
    static const uint32_t grounds[] = {0x3060A0, 0x703838, 0x9898A0, 0xD8A848,
                                       0x58B048, 0x7A5028, 0xF8F0A8};
    static const uint32_t modifiers[] = {0xB0A898, 0xB8E090, 0x68C048, 0x207828,
                                         0xA8D0F0, 0xFFFFFF, 0xD06030, 0x401810};
    if (frame->view == RE2D_LAND_GROUND)
        return RE2D_HEX(grounds[re2dl_type(v)]);
    if (re2dl_height(v) < 0 && (frame->view == RE2D_LAND_PASSABLE || !re2dl_modifier(v)))
        return RE2D_HEX(0x284870);
    if (frame->view == RE2D_LAND_MODIFIERS)
        return RE2D_HEX(modifiers[re2dl_modifier(v)]);
    return re2dl_is_passable(v) ? RE2D_HEX(0x80D078) : RE2D_HEX(0xD83028);
}

/* Spawns are white and ports black, as large as it takes to find them from afar. */
static uint32_t marker_color(const re2d_land_frame *frame, double x, double y)
{
    const re2dl_point here = re2dl_to_screen(x, y, 0);
    const double radius = RE2D_MAX(RE2DL_EDGE, frame->width / frame->zoom / 250);
    for (int32_t i = 0; i < RE2D_MIN(frame->land->objects.count, MOST_MARKERS); i++) {
        const re2d_land_object *object = &frame->land->objects.at[i];
        const re2dl_point p = re2dl_to_screen(object->x, object->y, 0);
        const double square = (p.x - here.x) * (p.x - here.x) + (p.y - here.y) * (p.y - here.y);
        if ((object->is_spawn || object->is_port) && square <= radius * radius)
            return object->is_spawn == (2 * square < radius * radius) ? RE2D_HEX(0xFFFFFF)
                                                                      : RE2D_BLACK;
    }
    return 0;
}

static uint32_t territory_color(const re2d_land_frame *frame, const spot *s, double x, double y)
{
    static const uint32_t players[] = {0xE6554D, 0x4F8FE8, 0xF2C744, 0x5CC45C, 0xB572DB, 0xF2923D,
                                       0x4FD1C5, 0xF08CC0, 0xB0D94A, 0xA8744F, 0x9FA8FF, 0xE8E0C0};
    const uint32_t marker = marker_color(frame, x, y);
    if (marker)
        return marker;
    const size_t at = s->at[re2d_nearest_corner(&s->triangle)];
    const int32_t owner = frame->land->territory ? frame->land->territory[at] : 0;
    const uint32_t nobody = frame->land->level[at] < RE2D_SEA_LEVEL ? 0x284870 : 0x585858;
    const uint32_t color = RE2D_HEX(owner ? players[(owner - 1) % RE2D_COUNT(players)] : nobody);
    return re2d_color_mix(color, lit_color(s, color), 0.5F);
}

static uint32_t shade_other(const re2d_land_frame *frame, double x, double y)
{
    const spot s = spot_at(frame->land, x, y);
    switch (frame->view) {
    case RE2D_LAND_HEIGHT:
        return lit_color(&s, height_color(frame, s.height));
    case RE2D_LAND_LIGHT:
        return lit_color(&s, RE2D_HEX(0xB4B4B4));
    case RE2D_LAND_MASK:
        return mask_color(frame->land, s.triangle.x[0], s.triangle.y[0]);
    case RE2D_LAND_CHUNKS:
        return chunk_color(frame, &s, x, y);
    case RE2D_LAND_TERRITORY:
        return territory_color(frame, &s, x, y);
    default:
        break;
    }
    const re2dl_vertex v = re2d_vertex_at(frame->land, s.at[re2d_nearest_corner(&s.triangle)]);
    const uint32_t color = vertex_color(frame, &v);
    return re2d_color_mix(color, lit_color(&s, color), 0.5F);
}

void re2d_shade_land(const re2d_land_frame *frame, const re2dl_point *places, int32_t count,
                     uint32_t *pixels)
{
    if (frame->view == RE2D_LAND_FINAL)
        shade_final(frame, places, count, pixels);
    else
        for (int32_t i = 0; i < count; i++)
            pixels[i] = shade_other(frame, places[i].x, places[i].y);
}

static uint32_t minimap_color(const re2d_land *land, uint32_t palette[RE2DL_TYPES][8], double x,
                              double y)
{
    const spot s = spot_at(land, x, y);
    const re2dl_vertex v = re2d_vertex_at(land, s.at[re2d_nearest_corner(&s.triangle)]);
    const uint32_t ground = palette[re2dl_type(&v)][re2dl_modifier(&v)];
    if (s.height < 0)
        return lit_color(&s, water_color(s.height));
    return lit_color(&s, re2d_decorator_group(v.decorator) == 3
                             ? re2d_color_mix(ground, RE2D_HEX(0x24502A), 0.7F)
                             : ground);
}

re2d_image re2d_land_minimap(re2d_pool *pool, const re2d_land *land)
{
    const re2dl_point size = {RE2DL_EDGE * (land->lattice.width - land->lattice.chunk),
                              RE2DL_ROW * land->lattice.height};
    const double unit = RE2D_MAX(RE2D_MAX(size.x, size.y) / MINIMAP_SIDE, RE2DL_EDGE / 2);
    const re2d_image fine =
        re2d_image_new(pool, 2 * re2d_ceil_in(size.x / unit - 0.5, 1, MINIMAP_SIDE),
                       2 * re2d_ceil_in(size.y / unit - 0.5, 1, MINIMAP_SIDE));
    uint32_t palette[RE2DL_TYPES][8];
    for (int32_t i = 0; i < RE2DL_TYPES * 8; i++)
        palette[i / 8][i % 8] = re2d_ground_color(re2dl_texture_name(i / 8, i % 8));
#pragma omp parallel for
    for (int32_t row = 0; row < fine.height; row++) {
        const double y = (row + 0.5) * unit / 2 / RE2DL_ROW;
        for (int32_t column = 0; column < fine.width; column++)
            *re2d_pixel(&fine, column, row) =
                minimap_color(land, palette, (column + 0.5) * unit / 2 / RE2DL_EDGE + y / 2, y);
    }
    const re2d_picture whole = re2d_picture_of(pool, &fine);
    const re2d_picture reduced = re2d_picture_reduced(pool, &whole, 2);
    return re2d_picture_draw(pool, &reduced);
}
