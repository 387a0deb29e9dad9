/* Finds and loads the tiles of a pattern such as tile_x{x}_y{y}.png. Files are asked for by name
   and no folder is listed, so that a host's callback serves as well as the disk. */
#include "formats/heightmap/reader.h"
#include "landscape/heightmap_codes.h"
#include "lib/landscape/picture_file.h"

enum {
    MOST_DIGITS = 4,
    MOST_TILES = 4096,
    LOOK_AHEAD = 2 /* so that a missing column or row does not pass for the end */
};

typedef struct {
    re2d_pool pool;
    re2d_files *files;
    const char *pattern;
    int32_t digits;
    int32_t first; /* the number of the first column and row */
    int32_t columns;
    int32_t rows;
} tile_set;

bool re2d_is_tile_pattern(const char *path)
{
    return strstr(path, "{x}") || strstr(path, "{y}");
}

static const char *tile_path(tile_set *set, int32_t column, int32_t row)
{
    re2d_buffer path = {.pool = &set->pool};
    for (const char *at = set->pattern; *at; at++) {
        if (strncmp(at, "{x}", 3) != 0 && strncmp(at, "{y}", 3) != 0) {
            re2d_put(&path, at, 1);
            continue;
        }
        re2d_put_format(&path, "%0*d", set->digits, set->first + (at[1] == 'x' ? column : row));
        at += 2;
    }
    return re2d_buffer_text(&path);
}

static bool has_tile_in(tile_set *set, re2d_area area)
{
    for (int32_t row = area.y0; row < area.y1; row++)
        for (int32_t column = area.x0; column < area.x1; column++)
            if (re2d_files_note(set->files, tile_path(set, column, row)))
                return true;
    return false;
}

static bool find_numbering(tile_set *set)
{
    for (set->digits = 1; set->digits <= MOST_DIGITS; set->digits++) {
        set->first = 0;
        if (has_tile_in(set, (re2d_area){0, 0, 2, 1}) || has_tile_in(set, (re2d_area){0, 1, 1, 2}))
            return true;
        set->first = 1;
        if (has_tile_in(set, (re2d_area){0, 0, 1, 1}))
            return true;
    }
    return false;
}

/* Grows the rectangle until no tile lies just beyond it. */
static void find_extent(tile_set *set)
{
    set->columns = set->rows = 1;
    for (bool grew = true; grew && set->columns * set->rows <= MOST_TILES;) {
        const bool wider =
            strstr(set->pattern, "{x}") &&
            has_tile_in(set, (re2d_area){set->columns, 0, set->columns + LOOK_AHEAD, set->rows});
        set->columns += wider;
        const bool taller =
            strstr(set->pattern, "{y}") &&
            has_tile_in(set, (re2d_area){0, set->rows, set->columns, set->rows + LOOK_AHEAD});
        set->rows += taller;
        grew = wider || taller;
    }
}

/* A raw tile of open sea has no layout that could be told, so each takes the first one's. */
static void follow_raw_layout(const re2d_heightmap *tile, re2d_heightmap_options *options)
{
    if (!re2d_same(tile->format, "raw"))
        return;
    options->width = tile->grid.width;
    options->height = tile->grid.height;
    options->raw_type = re2d_word_index(tile->sample_type, re2d_raw_type_names);
    options->big_endian = re2d_same(tile->byte_order, "big");
}

static bool load_each(tile_set *set, re2d_heightmap_options options, re2d_heightmap *tiles,
                      re2d_diags *diags)
{
    for (int32_t i = 0; i < set->columns * set->rows; i++) {
        const char *path = tile_path(set, i % set->columns, i / set->columns);
        if (!re2d_load_picture(&set->pool, set->files, path, NULL, &options, &tiles[i], diags))
            return false;
        if (i == 0) {
            follow_raw_layout(tiles, &options);
            /* Before the rest take memory; tiles share at most a few samples of a side. */
            if (!re2d_heightmap_check_size(diags, (int64_t)tiles->grid.width * set->columns / 2 + 1,
                                           (int64_t)tiles->grid.height * set->rows / 2 + 1,
                                           SIZE_MAX))
                return false;
        } else if (!re2d_same(tiles[i].sample_type, tiles->sample_type) ||
                   strcmp(tiles[i].encoding ? tiles[i].encoding : "",
                          tiles->encoding ? tiles->encoding : "") != 0) {
            re2d_report(diags, RE2D_D_HEIGHTMAP, RE2D_NOWHERE,
                        "its samples differ in type or encoding from the first tile's");
            return re2d_hint(diags, "export the tiles together, or pass --encoding");
        }
    }
    return true;
}

static bool load_set(re2d_pool *pool, tile_set *set, const re2d_heightmap_options *options,
                     re2d_heightmap *map, re2d_diags *diags)
{
    re2d_set_file(diags, set->pattern);
    if (!find_numbering(set)) {
        re2d_report(diags, RE2D_D_FILE_NOT_FOUND, RE2D_NOWHERE, "there is no tile of this pattern");
        return re2d_hint(diags,
                         "{x} and {y} stand for a tile's column and row, counted from 0 or 1");
    }
    find_extent(set);
    if (set->columns * set->rows > MOST_TILES)
        return re2d_report(diags, RE2D_D_LIMIT, RE2D_NOWHERE, "there are over %d tiles",
                           MOST_TILES);
    re2d_heightmap *tiles = RE2D_NEW(&set->pool, re2d_heightmap, set->columns * set->rows);
    if (!load_each(set, *options, tiles, diags))
        return false;
    re2d_set_file(diags, set->pattern);
    if (!re2d_join_tiles(pool, tiles, set->columns, set->rows, options->overlap, map, diags))
        return false;
    map->format = re2d_text(pool, map->format);
    map->sample_type = re2d_text(pool, map->sample_type);
    map->inferred = tiles->inferred;
    return re2d_heightmap_check_size(diags, map->grid.width, map->grid.height, SIZE_MAX);
}

bool re2d_load_tiles(re2d_pool *pool, re2d_files *files, const char *pattern,
                     const re2d_heightmap_options *options, re2d_heightmap *map, re2d_diags *diags)
{
    tile_set set = {.files = files, .pattern = pattern};
    const bool ok = load_set(pool, &set, options, map, diags);
    re2d_pool_free(&set.pool);
    return ok;
}
