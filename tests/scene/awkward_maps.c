/* Writes the awkward maps. */
#include "tests/scene/awkward_maps.h"

#include "base/maths.h"
#include "base/noise.h"
#include "formats/bytes.h"

enum {
    SIDE = 64,
    TOOTH = 16,
    TOP = 128
};

typedef struct {
    re2d_buffer text;
    int32_t count;
} list;

typedef struct {
    re2d_pool *pool;
    list cells;
    list walls;
    list portals;
    const char *color_key;
} builder;

static builder builder_in(re2d_pool *pool)
{
    const list empty = {.text.pool = pool};
    return (builder){pool, empty, empty, empty, "color"};
}

/* Opens the next element, whose id is its number after `letter`. */
static re2d_buffer *begin(list *l, char letter)
{
    re2d_put_format(&l->text, "%s{\"id\":\"%c%d\",", l->count ? "," : "", letter, l->count);
    l->count++;
    return &l->text;
}

static void add_cell(builder *b, int32_t x, int32_t y, int32_t width, int32_t height)
{
    re2d_put_format(begin(&b->cells, 'c'),
                    "\"rect\":[%d,%d,%d,%d],\"spans\":[{\"bottom\":0,\"top\":%d,\"lighting\":{"
                    "\"level\":0.3}}]}",
                    x, y, width, height, TOP);
}

static void add_wall(builder *b, int32_t x0, int32_t y0, int32_t x1, int32_t y1)
{
    re2d_put_format(begin(&b->walls, 'w'),
                    "\"from\":[%d,%d],\"to\":[%d,%d],\"bottom\":0,\"top\":%d,\"%s\":\"#808080\"}",
                    x0, y0, x1, y1, TOP, b->color_key);
}

/* From the latest cell's low corner, to an earlier cell. */
static void add_portal(builder *b, int32_t other, int32_t x, int32_t y, int32_t dx, int32_t dy)
{
    re2d_put_format(begin(&b->portals, 'p'),
                    "\"cellA\":\"c%d\",\"cellB\":\"c%d\",\"from\":[%d,%d],\"to\":[%d,%d],"
                    "\"openings\":[{\"bottom\":0,\"top\":%d}]}",
                    other, b->cells.count - 1, x, y, x + dx, y + dy, TOP);
}

static const char *finished(builder *b, int32_t width, int32_t height, int32_t lamp_count)
{
    add_wall(b, 0, 0, width, 0);
    add_wall(b, width, 0, width, height);
    add_wall(b, width, height, 0, height);
    add_wall(b, 0, height, 0, 0);
    list lamps = {.text.pool = b->pool};
    for (int32_t i = 0; i < lamp_count; i++)
        re2d_put_format(begin(&lamps, 'l'),
                        "\"x\":%u.5,\"y\":%u.5,\"h\":90,\"radius\":%d,\"intensity\":0.2,"
                        "\"shadow\":true}",
                        re2d_hash(i, 0, 1) % (uint32_t)(width - 8) + 5,
                        re2d_hash(i, 1, 1) % (uint32_t)(height - 8) + 7,
                        RE2D_MAX(width, height) * 3 / 2);
    return re2d_format(b->pool,
                       "{\"version\":1,\"lighting\":{\"shadows\":true},\"cells\":[%s],"
                       "\"walls\":[%s],\"portals\":[%s],\"lights\":[%s]}",
                       re2d_buffer_text(&b->cells.text), re2d_buffer_text(&b->walls.text),
                       re2d_buffer_text(&b->portals.text), re2d_buffer_text(&lamps.text));
}

const char *grid_map(re2d_pool *pool, int32_t count, bool joined, int32_t lamps)
{
    builder b = builder_in(pool);
    const int32_t across = (int32_t)sqrt(count);
    for (int32_t i = 0; i < across * across; i++) {
        const int32_t x = i % across * SIDE;
        const int32_t y = i / across * SIDE;
        add_cell(&b, x, y, SIDE, SIDE);
        if (joined && x > 0)
            add_portal(&b, i - 1, x, y, 0, SIDE);
        if (joined && y > 0)
            add_portal(&b, i - across, x, y, SIDE, 0);
    }
    return finished(&b, across * SIDE, across * SIDE, lamps);
}

const char *comb_map(re2d_pool *pool, int32_t count, int32_t lamps)
{
    builder b = builder_in(pool);
    add_cell(&b, 0, 0, count * TOOTH, SIDE);
    for (int32_t x = 0; x < count * TOOTH; x += TOOTH) {
        add_cell(&b, x, SIDE, TOOTH, SIDE);
        add_portal(&b, 0, x, SIDE, TOOTH, 0);
        if (x > 0)
            add_wall(&b, x, SIDE, x, 2 * SIDE);
    }
    return finished(&b, count * TOOTH, 2 * SIDE, lamps);
}

const char *hall_map(re2d_pool *pool, int32_t count, const char *color_key)
{
    builder b = builder_in(pool);
    const int32_t across = (int32_t)sqrt(count);
    b.color_key = color_key;
    add_cell(&b, 0, 0, across * SIDE, across * SIDE);
    for (int32_t i = 0; i < across * across; i++) {
        const int32_t x = i % across * SIDE;
        const int32_t y = i / across * SIDE;
        add_wall(&b, x + 10, y + 10, x + 20, y + 20);
    }
    b.color_key = "color";
    return finished(&b, across * SIDE, across * SIDE, 0);
}
