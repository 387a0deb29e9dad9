/* What a file's place on a map says of its samples: which way is north, and how wide one is. Also
   the sidecars in which GIS tools keep that for formats that have no room for it. */
#include "base/text.h"
#include "formats/heightmap/reader.h"
#include "landscape/heightmap_codes.h"

/* Samples this close to square are square: the difference is a rounding in some header. */
#define SQUARE_ENOUGH 0.005
/* No survey in metres or feet has samples this small and lies this close to its origin. */
#define LARGEST_LIKELY_DEGREES 0.1

re2d_turn re2d_turn_of_orientation(int32_t orientation)
{
    static const re2d_turn turns[] = {
        [2] = {.flip_x = true},
        [3] = {.flip_x = true, .flip_y = true},
        [4] = {.flip_y = true},
        [5] = {.transpose = true},
        [6] = {.transpose = true, .flip_x = true},
        [7] = {.transpose = true, .flip_x = true, .flip_y = true},
        [8] = {.transpose = true, .flip_y = true},
    };
    return turns[orientation > 0 && orientation < RE2D_COUNT(turns) ? orientation : 0];
}

void re2d_set_geotransform(re2d_georeference *georeference, const double numbers[6])
{
    georeference->corner = (re2dl_point){numbers[0], numbers[3]};
    georeference->next_column = (re2dl_point){numbers[1], numbers[4]};
    georeference->next_row = (re2dl_point){numbers[2], numbers[5]};
    georeference->known = numbers[0] != 0 || numbers[1] != 1 || numbers[2] != 0 ||
                          numbers[3] != 0 || numbers[4] != 0 || numbers[5] != 1;
}

re2d_map_units re2d_units_of_projection(const char *text)
{
    if (strstr(text, "PROJCS") || strstr(text, "PROJCRS"))
        return RE2D_UNITS_LENGTH;
    if (strstr(text, "GEOGCS") || strstr(text, "GEOGCRS") || strstr(text, "GEOGRAPHIC"))
        return RE2D_UNITS_DEGREES;
    return text[strspn(text, " \t\r\n")] ? RE2D_UNITS_LENGTH : RE2D_UNITS_UNSTATED;
}

/* How long a unit east is beside a unit north, in the middle of the picture. */
static double east_over_north(const re2d_heightmap_reader *r)
{
    const re2d_georeference *g = &r->georeference;
    const re2d_grid *grid = &r->map->grid;
    const double latitude =
        g->corner.y + (g->next_column.y * grid->width + g->next_row.y * grid->height) / 2;
    const bool likely = g->units == RE2D_UNITS_UNSTATED && fabs(g->corner.x) <= 360 &&
                        g->corner.x != 0 && fabs(g->next_column.x) < LARGEST_LIKELY_DEGREES;
    if (!(fabs(latitude) < 90) || (g->units != RE2D_UNITS_DEGREES && !likely))
        return 1;
    const double share = re2d_cos_deg(latitude);
    if (likely && share < 1 - SQUARE_ENOUGH && r->options->framing.pixel_size[0] == 0) {
        re2d_report(
            r->diags, RE2D_D_HEIGHTMAP_ASSUMED, RE2D_NOWHERE,
            "it names no coordinate system, and is taken to be in degrees, at latitude %.1f",
            latitude);
        re2d_hint(r->diags, "if its samples are square, pass --pixel-size 1,1");
    }
    return share;
}

static double length_of(re2dl_point step)
{
    return sqrt(step.x * step.x + step.y * step.y);
}

void re2d_follow_georeference(re2d_heightmap_reader *r)
{
    re2d_heightmap *map = r->map;
    const re2d_georeference *g = &r->georeference;
    if (!g->known)
        return;
    const double east = east_over_north(r);
    const re2dl_point column = {g->next_column.x * east, g->next_column.y};
    const re2dl_point row = {g->next_row.x * east, g->next_row.y};
    const double stored_aspect = length_of(column) / length_of(row);
    if (!(stored_aspect >= 1 / RE2D_MAX_ASPECT && stored_aspect <= RE2D_MAX_ASPECT)) {
        re2d_report(r->diags, RE2D_D_HEIGHTMAP_ASSUMED, RE2D_NOWHERE,
                    "its georeferencing gives its samples no usable size, so they are square");
        return;
    }
    const bool transpose = fabs(column.y) > fabs(column.x);
    const re2dl_point across = transpose ? row : column;
    const re2dl_point down = transpose ? column : row;
    if (!map->turn.transpose && !map->turn.flip_x && !map->turn.flip_y)
        map->turn = (re2d_turn){transpose, across.x<0, down.y> 0};
    const double aspect = map->turn.transpose ? 1 / stored_aspect : stored_aspect;
    map->aspect = fabs(aspect - 1) > SQUARE_ENOUGH ? aspect : 0;
    const double slant = re2d_atan2_deg(fabs(across.y), fabs(across.x));
    if (slant < 1)
        return;
    re2d_report(r->diags, RE2D_D_HEIGHTMAP_ASSUMED, RE2D_NOWHERE,
                "its rows run %.0f degrees off east, and so will the island's", slant);
    re2d_hint(r->diags, "gdalwarp turns it north up");
}

/* The numbers after `mark` and the end of its XML tag. False unless all are there. */
static bool read_numbers_after(const char *text, const char *mark, int32_t count, double *numbers)
{
    const char *at = strstr(text, mark);
    at = at ? strchr(at, '>') : NULL;
    for (int32_t i = 0; i < count; i++) {
        if (!at)
            return false;
        at += strspn(at, ">, \t\r\n");
        const size_t length = re2d_scan_number(at, &numbers[i]);
        at = length && isfinite(numbers[i]) ? at + length : NULL;
    }
    return at != NULL;
}

static void read_number_after(const char *text, const char *mark, double *number)
{
    double found = 0;
    if (read_numbers_after(text, mark, 1, &found))
        *number = found;
}

void re2d_read_gdal_metadata(re2d_heightmap_reader *r, const char *text)
{
    read_number_after(text, "sample=\"0\" role=\"scale\"", &r->scale);
    read_number_after(text, "sample=\"0\" role=\"offset\"", &r->offset);
}

/* What it says overrides the file itself, as in GDAL. */
static void read_auxiliary(re2d_heightmap_reader *r, char *text)
{
    double numbers[6];
    if (read_numbers_after(text, "<GeoTransform", 6, numbers))
        re2d_set_geotransform(&r->georeference, numbers);
    const char *system = strstr(text, "<SRS");
    if (system)
        r->georeference.units = re2d_units_of_projection(system);
    char *band = strstr(text, "<PAMRasterBand band=\"1\"");
    char *end = band ? strstr(band, "</PAMRasterBand") : NULL;
    if (!end)
        return;
    *end = '\0';
    read_number_after(band, "<Scale", &r->scale);
    read_number_after(band, "<Offset", &r->offset);
    r->map->has_nodata |= read_numbers_after(band, "<NoDataValue", 1, numbers);
    read_number_after(band, "<NoDataValue", &r->map->nodata);
}

static bool read_world_file(re2d_heightmap_reader *r, char *text)
{
    enum {
        COLUMN_X,
        COLUMN_Y,
        ROW_X,
        ROW_Y,
        FIRST_X,
        FIRST_Y,
        LINES
    };

    /* There is one number a line, so a comma can only be a decimal mark. */
    for (char *comma = strchr(text, ','); comma; comma = strchr(comma, ','))
        *comma = '.';
    double n[LINES];
    if (!read_numbers_after(re2d_format(r->pool, ">%s", text), ">", LINES, n)) {
        re2d_report(r->diags, RE2D_D_HEIGHTMAP_ASSUMED, RE2D_NOWHERE,
                    "the world file beside it does not hold six numbers, and is passed over");
        return re2d_hint(r->diags, "mend the world file, or remove it");
    }
    re2d_set_geotransform(&r->georeference, (const double[]){n[FIRST_X], n[COLUMN_X], n[ROW_X],
                                                             n[FIRST_Y], n[COLUMN_Y], n[ROW_Y]});
    return true;
}

static bool apply_mask(re2d_heightmap_reader *r, re2d_bytes bytes)
{
    re2d_pool scratch = {0};
    re2d_heightmap_options options = RE2D_HEIGHTMAP_AUTO;
    options.use = RE2D_AS_WEIGHTS;
    re2d_heightmap mask;
    const re2d_grid *grid = &r->map->grid;
    re2d_diags own = {0};
    const bool ok = re2d_heightmap_decode(&scratch, ".tif", bytes, NULL, &options, &mask, &own) &&
                    mask.grid.width == grid->width && mask.grid.height == grid->height;
    for (size_t i = 0; ok && i < re2d_grid_count(grid); i++)
        grid->samples[i] = mask.grid.samples[i] == 0 ? NAN : grid->samples[i];
    re2d_diags_free(&own);
    re2d_pool_free(&scratch);
    if (ok)
        return true;
    re2d_report(r->diags, RE2D_D_HEIGHTMAP, RE2D_NOWHERE,
                "the .msk file beside it is not a readable TIFF of its size");
    return re2d_hint(r->diags, "export both again, or remove the .msk file");
}

bool re2d_read_sidecars(re2d_heightmap_reader *r, const re2d_sidecars *sidecars)
{
    size_t size = 0;
    if (sidecars->world.size && !r->georeference.known)
        read_world_file(r, re2d_decode_text(r->pool, sidecars->world, &size, NULL));
    if (sidecars->projection.size && r->georeference.units == RE2D_UNITS_UNSTATED)
        r->georeference.units =
            re2d_units_of_projection(re2d_decode_text(r->pool, sidecars->projection, &size, NULL));
    if (sidecars->auxiliary.size)
        read_auxiliary(r, re2d_decode_text(r->pool, sidecars->auxiliary, &size, NULL));
    return !sidecars->mask.size || apply_mask(r, sidecars->mask);
}
