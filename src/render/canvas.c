/* Draws shapes by their distance from each pixel, and letters as strokes of a font of our own, so
   that the pixels are the same everywhere. */
#include "render/canvas.h"

#include "base/maths.h"

#include <string.h>

enum {
    ADVANCE = 6,
    LINE_HEIGHT = 10,
    SHEET_GAP = 6,
    CAPTION = 26
};

/* Strokes on a grid 5 wide, with capitals from row 0 to 6: each pair of digits is a column and a
   row, and a space lifts the pen. From '!' to '~', then the box. */
static const char *const glyphs[] = {"2024 2626",
                                     "1011 3031",
                                     "1016 3036 0242 0444",
                                     "4111021333443505 2026",
                                     "0541 0101 4545",
                                     "46120110213003051626 2644",
                                     "2021",
                                     "30212536",
                                     "10212516",
                                     "2125 0244 0442",
                                     "2125 0343",
                                     "2617",
                                     "1333",
                                     "2626",
                                     "0640",
                                     "103041453616050110 1432",
                                     "112026 1636",
                                     "01103041420646",
                                     "01103041423323 334445361605",
                                     "36300444 0304",
                                     "4000023243453606",
                                     "30100105163645443303",
                                     "0040411516",
                                     "103041423313020110 1304051636454433",
                                     "16364541301001021343",
                                     "2222 2525",
                                     "2222 2516",
                                     "311335",
                                     "0242 0444",
                                     "113315",
                                     "01103041422324 2626",
                                     "361605011030414424223234",
                                     "0602204246 0444",
                                     "06003041423303 3344453606",
                                     "4130100105163645",
                                     "00304145360600",
                                     "40000646 0333",
                                     "400006 0333",
                                     "41301001051636454323",
                                     "0006 4046 0343",
                                     "1030 2026 1636",
                                     "4045361605",
                                     "0006 401346 0313",
                                     "000646",
                                     "0600234046",
                                     "06004640",
                                     "103041453616050110",
                                     "06003041423303",
                                     "103041453616050110 2447",
                                     "06003041423303 2346",
                                     "413010010213334445361605",
                                     "0040 2026",
                                     "000516364540",
                                     "0003264340",
                                     "0016233640",
                                     "0046 4006",
                                     "002340 2326",
                                     "00400646",
                                     "30101636",
                                     "0046",
                                     "10303616",
                                     "122032",
                                     "0747",
                                     "1021",
                                     "12324346 4414051646",
                                     "00063645433202",
                                     "421203051646",
                                     "40461605031242",
                                     "04444332120305163646",
                                     "30201116 0232",
                                     "461605031242473818",
                                     "0006 02324346",
                                     "2020 122226 1636",
                                     "3030 2232372818",
                                     "0006 3214 041436",
                                     "102026 1636",
                                     "06023243 2226 4346",
                                     "0602324346",
                                     "123243453616050312",
                                     "08023243453606",
                                     "48421203051646",
                                     "0206 03123243",
                                     "4212031434453606",
                                     "10152636 0232",
                                     "0205164642",
                                     "022642",
                                     "0216243642",
                                     "0246 4206",
                                     "02051646 42473818",
                                     "02420646",
                                     "3021221324253636",
                                     "2027",
                                     "1021223324251616",
                                     "03123443",
                                     "0141460601"};

static re2d_area visible_part(const re2d_canvas *canvas, re2d_area area)
{
    return re2d_area_within(
        area, (re2d_area){0, canvas->top, canvas->image.width, canvas->top + canvas->image.height});
}

static void tint(const re2d_canvas *canvas, int32_t x, int32_t y, uint32_t color, float opacity)
{
    uint32_t *pixel = re2d_pixel(&canvas->image, x, y - canvas->top);
    if (opacity > 0)
        *pixel = opacity >= 1 ? color : re2d_color_mix(*pixel, color, opacity);
}

void re2d_fill(const re2d_canvas *canvas, re2d_area area, uint32_t color, float opacity)
{
    area = visible_part(canvas, area);
    for (int32_t y = area.y0; y < area.y1; y++)
        for (int32_t x = area.x0; x < area.x1; x++)
            tint(canvas, x, y, color, opacity);
}

static re2d_area around(const re2d_canvas *canvas, const float a[2], const float b[2], float margin)
{
    const int32_t most = RE2D_MAX_PICTURE_SIDE * 8;
    return visible_part(canvas, (re2d_area){re2d_floor_in(RE2D_MIN(a[0], b[0]) - margin, 0, most),
                                            re2d_floor_in(RE2D_MIN(a[1], b[1]) - margin, 0, most),
                                            re2d_ceil_in(RE2D_MAX(a[0], b[0]) + margin, 0, most),
                                            re2d_ceil_in(RE2D_MAX(a[1], b[1]) + margin, 0, most)});
}

void re2d_line(const re2d_canvas *canvas, const float from[2], const float to[2], float width,
               uint32_t color)
{
    const re2d_area area = around(canvas, from, to, width / 2 + 1);
    const float dx = to[0] - from[0];
    const float dy = to[1] - from[1];
    for (int32_t y = area.y0; y < area.y1; y++) {
        for (int32_t x = area.x0; x < area.x1; x++) {
            const float px = (float)x + 0.5F - from[0];
            const float py = (float)y + 0.5F - from[1];
            const float share = (px * dx + py * dy) / (dx * dx + dy * dy + 1e-9F);
            const float along = RE2D_CLAMP(share, 0.0F, 1.0F);
            tint(canvas, x, y, color,
                 width / 2 + 0.5F -
                     sqrtf((px - along * dx) * (px - along * dx) +
                           (py - along * dy) * (py - along * dy)));
        }
    }
}

void re2d_ring(const re2d_canvas *canvas, const float centre[2], float radius, uint32_t color,
               float opacity)
{
    const re2d_area area = around(canvas, centre, centre, radius + 2);
    for (int32_t y = area.y0; y < area.y1; y++) {
        for (int32_t x = area.x0; x < area.x1; x++) {
            const float dx = (float)x + 0.5F - centre[0];
            const float dy = (float)y + 0.5F - centre[1];
            tint(canvas, x, y, color, opacity * (1 - fabsf(sqrtf(dx * dx + dy * dy) - radius)));
        }
    }
}

static bool starts_character(char c)
{
    return ((uint8_t)c & 0xC0) != 0x80;
}

re2d_area re2d_text_area(const char *text, int32_t x, int32_t y, int32_t scale)
{
    int32_t letters = 0;
    for (; *text; text++)
        letters += starts_character(*text);
    return (re2d_area){x, y, x + letters * ADVANCE * scale, y + LINE_HEIGHT * scale};
}

static void draw_glyph(const re2d_canvas *canvas, const char *strokes, int32_t x, int32_t y,
                       int32_t scale, uint32_t color)
{
    for (const char *at = strokes; at[0] && at[2]; at += at[2] == ' ' ? 3 : 2) {
        if (at[2] == ' ')
            continue;
        float ends[4];
        for (int32_t i = 0; i < 4; i++)
            ends[i] = (float)(i % 2 ? y + scale : x) + ((float)(at[i] - '0') + 0.5F) * (float)scale;
        re2d_line(canvas, ends, ends + 2, scale == 1 ? 1 : 0.9F * (float)scale, color);
    }
}

void re2d_letter(const re2d_canvas *canvas, const char *text, int32_t x, int32_t y, int32_t scale,
                 uint32_t color)
{
    for (; *text; text++) {
        const uint8_t c = (uint8_t)*text;
        if (!starts_character(*text))
            continue;
        if (c != ' ')
            draw_glyph(canvas, glyphs[c > ' ' && c <= '~' ? c - '!' : RE2D_COUNT(glyphs) - 1], x, y,
                       scale, color);
        x += ADVANCE * scale;
    }
}

re2d_sheet_size re2d_measure_sheet(int32_t count, int32_t width, int32_t height)
{
    const int64_t columns = re2d_ceil_in(sqrt(count), 1, count);
    const int64_t rows = (count + columns - 1) / columns;
    return (re2d_sheet_size){columns * (width + SHEET_GAP) + SHEET_GAP,
                             rows * (height + CAPTION) + SHEET_GAP};
}

re2d_image re2d_sheet_new(re2d_pool *pool, int32_t count, int32_t width, int32_t height)
{
    const re2d_sheet_size size = re2d_measure_sheet(count, width, height);
    const re2d_canvas canvas = {re2d_image_new(pool, (int32_t)size.width, (int32_t)size.height), 0};
    re2d_fill(&canvas, (re2d_area){0, 0, canvas.image.width, canvas.image.height},
              RE2D_HEX(0x1C2026), 1);
    return canvas.image;
}

void re2d_sheet_put(const re2d_image *sheet, int32_t index, const re2d_image *picture,
                    const char *caption)
{
    const int32_t columns = (sheet->width - SHEET_GAP) / (picture->width + SHEET_GAP);
    const int32_t x = SHEET_GAP + index % columns * (picture->width + SHEET_GAP);
    const int32_t y = CAPTION + index / columns * (picture->height + CAPTION);
    for (int32_t row = 0; row < picture->height; row++)
        memcpy(re2d_pixel(sheet, x, y + row), re2d_pixel(picture, 0, row),
               (size_t)picture->width * sizeof(uint32_t));
    const int32_t scale = re2d_text_area(caption, 0, 0, 2).x1 <= picture->width ? 2 : 1;
    re2d_letter(&(re2d_canvas){*sheet, 0}, caption, x, y - LINE_HEIGHT * scale - 1, scale,
                RE2D_HEX(0xE8ECF0));
}
