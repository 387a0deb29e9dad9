/* The colour of a place on the lattice, in each view. shaders/land.frag is the final view's twin.
 */
#include "render/land/view.h"

enum {
    MINIMAP_SIDE = 512
};

static const float sun_color[] = {1.1F, 1.0F, 0.82F};
static const float sky_color[] = {0.38F, 0.45F, 0.58F};
static const float shallow_water[] = {70, 186, 184};
static const float deep_water[] = {20, 74, 124};

/* A place with what its triangle's corners share out. */
typedef struct {
    re2d_triangle triangle;
    size_t at[3];
    float height;
    float sun;
    float sky;
} spot;

void re2d_daylight(float sun, float sky, float light[3])
{
    for (int32_t c = 0; c < 3; c++)
        light[c] = sun * sun_color[c] + sky * sky_color[c];
}

static spot spot_at(const re2d_land *land, double x, double y)
{
    spot s = {.triangle = re2d_triangle_at(x, y)};
    for (int32_t i = 0; i < 3; i++) {
        s.at[i] = re2d_live_index(&land->lattice, s.triangle.x[i], s.triangle.y[i]);
        const uint8_t *light = land->light[s.at[i]];
        /* Beyond the world nothing casts a shadow, whatever falls on its first vertex. */
        s.height += s.triangle.share[i] * (float)(land->level[s.at[i]] - RE2D_SEA_LEVEL);
        s.sun += s.triangle.share[i] * (float)(light[0] * (s.at[i] ? light[1] : 255)) / (255 * 255);
        s.sky += s.triangle.share[i] * (float)(s.at[i] ? light[2] : 255) / 255;
    }
    return s;
}

static void sample(const re2d_ground_texture *texture, re2dl_point screen, float texel[4])
{
    const re2d_image *image = &texture->image;
    const double x = screen.x * texture->texels[0] - 0.5;
    const double y = screen.y * texture->texels[1] - 0.5;
    const int32_t left = re2d_floor_in(x, -(1 << 30), 1 << 30);
    const int32_t top = re2d_floor_in(y, -(1 << 30), 1 << 30);
    const int32_t column = (left % image->width + image->width) % image->width;
    const int32_t row = (top % image->height + image->height) % image->height;
    const int32_t next_column = column + 1 < image->width ? column + 1 : 0;
    const uint32_t *upper = re2d_pixel(image, 0, row);
    const uint32_t *lower = re2d_pixel(image, 0, row + 1 < image->height ? row + 1 : 0);
    for (int32_t c = 0; c < 4; c++)
        texel[c] = re2d_mix(re2d_mix(re2d_channel(upper[column], c),
                                     re2d_channel(upper[next_column], c), (float)(x - left)),
                            re2d_mix(re2d_channel(lower[column], c),
                                     re2d_channel(lower[next_column], c), (float)(x - left)),
                            (float)(y - top));
}

/* Each corner's texture counts by its share and its own relief, so borders interlock. */
static void blend_ground(const re2d_land_frame *frame, const spot *s, re2dl_point screen,
                         float color[3])
{
    float sum[4] = {0};
    for (int32_t i = 0; i < 3; i++) {
        const re2dl_vertex v = re2d_vertex_at(frame->land, s->at[i]);
        const re2d_ground_texture *texture =
            &frame->art->ground[re2dl_type(&v)][re2dl_modifier(&v)][v.alteration];
        float texel[4];
        sample(texture, screen, texel);
        const float strength = s->triangle.share[i] * (0.25F + texel[3] / 255);
        for (int32_t c = 0; c < 4; c++)
            sum[c] += strength * strength * (c < 3 ? texel[c] : 1);
    }
    for (int32_t c = 0; c < 3; c++)
        color[c] = sum[c] / sum[3];
}

static void add_water(const re2d_land_frame *frame, float depth, re2dl_point screen, float color[3])
{
    float waves[4];
    sample(&frame->art->water, screen, waves);
    const float ragged = depth - 0.9F * waves[2] / 255;
    const float cover = re2d_smoothstep(0, 0.15F, depth) * re2d_smoothstep(-0.3F, 0, ragged) *
                        (0.45F + 0.55F * re2d_smoothstep(0, 3.5F, depth));
    const float deepness = re2d_smoothstep(0.5F, 8, depth);
    const float foam = 0.6F * re2d_smoothstep(0, 0.15F, depth) *
                       re2d_smoothstep(0.22F, 0.04F, fabsf(ragged + 0.08F));
    const float glint = (waves[0] - 128) * 0.07F + waves[1] * 0.08F;
    for (int32_t c = 0; c < 3; c++)
        color[c] = re2d_mix(
            re2d_mix(color[c], re2d_mix(shallow_water[c], deep_water[c], deepness) + glint, cover),
            250, foam);
}

static uint32_t lit(const spot *s, const float color[3])
{
    float light[3];
    re2d_daylight(s->sun, s->sky, light);
    return RE2D_RGB(re2d_byte(color[0] * light[0]), re2d_byte(color[1] * light[1]),
                    re2d_byte(color[2] * light[2]));
}

static uint32_t lit_color(const spot *s, uint32_t color)
{
    return lit(
        s, (const float[]){re2d_channel(color, 0), re2d_channel(color, 1), re2d_channel(color, 2)});
}

static uint32_t shade_final(const re2d_land_frame *frame, const spot *s, double x, double y)
{
    const re2dl_point screen = re2dl_to_screen(x, y, 0);
    float color[3] = {0};
    /* Deeper water hides its floor. */
    if (s->height > -3.5F)
        blend_ground(frame, s, screen, color);
    if (s->height < 0)
        add_water(frame, -s->height, screen, color);
    return lit(s, color);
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

uint32_t re2d_shade_land(const re2d_land_frame *frame, double x, double y)
{
    const spot s = spot_at(frame->land, x, y);
    switch (frame->view) {
    case RE2D_LAND_FINAL:
        return shade_final(frame, &s, x, y);
    case RE2D_LAND_HEIGHT:
        return lit_color(&s, height_color(frame, s.height));
    case RE2D_LAND_LIGHT:
        return lit_color(&s, RE2D_HEX(0xB4B4B4));
    case RE2D_LAND_MASK:
        return mask_color(frame->land, s.triangle.x[0], s.triangle.y[0]);
    case RE2D_LAND_CHUNKS:
        return chunk_color(frame, &s, x, y);
    default:
        break;
    }
    const re2dl_vertex v = re2d_vertex_at(frame->land, s.at[re2d_nearest_corner(&s.triangle)]);
    const uint32_t color = vertex_color(frame, &v);
    return re2d_color_mix(color, lit_color(&s, color), 0.5F);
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
