/* Reading a recipe, but for its rules and edits. */
#include "formats/landscape/recipe_file.h"

#include "base/number.h"
#include "base/text.h"
#include "formats/json/writer.h"
#include "world/codes.h"

enum {
    MAX_DISTANCE = 250
};

re2d_recipe_file re2d_recipe_file_default(void)
{
    return (re2d_recipe_file){.recipe = re2d_recipe_default(), .heightmap = RE2D_HEIGHTMAP_AUTO};
}

bool re2d_is_recipe(const re2d_json *json)
{
    return re2d_json_get(json->root, "heightmap") != NULL;
}

/* For a value that is NaN until somebody gives it. */
static void read_if_given(re2d_object object, const char *key, re2d_limits limits, double *value)
{
    if (re2d_has(object, key))
        *value = re2d_get_number(object, key, limits, RE2D_REQUIRED);
}

static void read_framing(re2d_object object, re2d_framing *framing)
{
    framing->flip_y = re2d_get_bool(object, "flipY", false);
    double crop[4];
    if (re2d_get_numbers(object, "crop", 4, crop)) {
        bool whole = crop[2] >= 1 && crop[3] >= 1;
        for (int32_t i = 0; i < 4; i++) {
            framing->crop[i] = re2d_floor_in(crop[i], 0, INT32_MAX);
            whole &= framing->crop[i] == crop[i];
        }
        if (!whole)
            re2d_report(object.diags, RE2D_D_FIELD, RE2D_AT(object.node, "crop"),
                        "\"crop\" must be [left, top, width, height] in whole samples");
    }
    if (re2d_get_numbers(object, "pixelSize", 2, framing->pixel_size) &&
        !(framing->pixel_size[0] > 0 && framing->pixel_size[1] > 0))
        re2d_report(object.diags, RE2D_D_FIELD, RE2D_AT(object.node, "pixelSize"),
                    "\"pixelSize\" must be [across, down], both above 0");
}

static void read_heightmap(re2d_recipe_file *file, re2d_object root)
{
    const char *name = re2d_json_text(root.node, "heightmap");
    const re2d_object object = name || !re2d_require(root, "heightmap")
                                   ? (re2d_object){NULL, root.diags}
                                   : re2d_get_object(root, "heightmap");
    re2d_heightmap_options *o = &file->heightmap;
    re2d_check_keys(object,
                    RE2D_WORDS("file", "tiles", "overlap", "width", "height", "type", "byteOrder",
                               "encoding", "nodata", "flipY", "crop", "pixelSize", "keepSpikes"));
    file->is_tiled = re2d_has(object, "tiles");
    if (file->is_tiled && re2d_has(object, "file"))
        re2d_report(root.diags, RE2D_D_FIELD, RE2D_AT(object.node, "tiles"),
                    "a heightmap has \"file\" or \"tiles\", not both");
    if (!file->is_tiled && re2d_require(object, "file") && re2d_has(object, "overlap"))
        re2d_report(root.diags, RE2D_D_FIELD, RE2D_AT(object.node, "overlap"),
                    "\"overlap\" is for \"tiles\"");
    file->heightmap_name = re2d_get_text(object, "tiles", re2d_get_text(object, "file", name));
    file->heightmap_place = RE2D_AT(root.node, "heightmap");
    o->overlap = re2d_get_int(object, "overlap", RE2D_BETWEEN(0, 1e6), o->overlap);
    if (re2d_has(object, "width") || re2d_has(object, "height")) {
        o->width = re2d_get_int(object, "width", RE2D_BETWEEN(1, 1e6), RE2D_REQUIRED);
        o->height = re2d_get_int(object, "height", RE2D_BETWEEN(1, 1e6), RE2D_REQUIRED);
    }
    o->raw_type = re2d_get_choice(object, "type", re2d_raw_type_names, o->raw_type);
    o->big_endian = re2d_get_choice(object, "byteOrder", re2d_byte_order_names, o->big_endian);
    o->encoding = re2d_get_choice(object, "encoding", re2d_encoding_names, o->encoding);
    o->keep_spikes = re2d_get_bool(object, "keepSpikes", false);
    read_framing(object, &o->framing);
    read_if_given(object, "nodata", RE2D_BETWEEN(-3.4028235e38, 3.4028235e38), &o->nodata);
}

static void read_sea_level(re2d_object root, re2d_recipe *recipe)
{
    const char *text = re2d_json_text(root.node, "seaLevel");
    if (re2d_has(root, "seaLevel"))
        recipe->sea_is_percent = text != NULL;
    if (!text) {
        read_if_given(root, "seaLevel", RE2D_BETWEEN(-1e30, 1e30), &recipe->sea_level);
        return;
    }
    char *end = NULL;
    recipe->sea_level = re2d_read_number(text, &end);
    if (end != text && re2d_same(end + (*end == ' '), "%") && recipe->sea_level >= 0 &&
        recipe->sea_level <= 100)
        return;
    re2d_report(root.diags, RE2D_D_FIELD, RE2D_AT(root.node, "seaLevel"),
                "\"seaLevel\" is neither a number nor a percentage");
    re2d_hint(root.diags, "write a number in the file's units, or from \"0%%\" to \"100%%\"");
}

/* One way of giving the scale replaces the other from an earlier document. */
static void read_scale(re2d_object root, re2d_recipe *recipe)
{
    if (re2d_has(root, "peak") && re2d_has(root, "unitsPerStep")) {
        re2d_report(root.diags, RE2D_D_FIELD, RE2D_AT(root.node, "peak"),
                    "\"peak\" and \"unitsPerStep\" both set the height scale");
        re2d_hint(root.diags, "keep one of them");
    }
    if (re2d_has(root, "peak"))
        recipe->units_per_step = NAN;
    read_if_given(root, "peak", RE2D_BETWEEN(1, RE2DL_HIGHEST), &recipe->peak);
    read_if_given(root, "unitsPerStep", (re2d_limits){0, 1e30, true}, &recipe->units_per_step);
}

void re2d_read_land_settings(re2d_object object, re2d_land_settings *s)
{
    s->border = re2d_get_int(object, "border", RE2D_BETWEEN(2, RE2D_MAX_LAND_SIZE), s->border);
    s->shelf = re2d_get_int(object, "shelf", RE2D_BETWEEN(0, MAX_DISTANCE), s->shelf);
    s->clearance = re2d_get_int(object, "clearance", RE2D_BETWEEN(0, MAX_DISTANCE), s->clearance);
    s->step_height = re2d_get_number(object, "stepHeight", RE2D_BETWEEN(0.1, 256), s->step_height);
    s->horizon = re2d_get_bool(object, "horizon", s->horizon);
    const re2d_object sun = re2d_get_object(object, "sun");
    re2d_check_keys(sun, RE2D_WORDS("azimuth", "elevation", "size"));
    s->sun.azimuth_deg = re2d_get_number(sun, "azimuth", RE2D_REAL, s->sun.azimuth_deg);
    s->sun.elevation_deg =
        re2d_get_number(sun, "elevation", RE2D_BETWEEN(0, 90), s->sun.elevation_deg);
    s->sun.size_deg = re2d_get_number(sun, "size", RE2D_BETWEEN(0, 90), s->sun.size_deg);
}

void re2d_read_modifiers(re2d_object object, re2d_dressing *dressing)
{
    dressing->grass = re2d_get_int(object, "grass", RE2D_BETWEEN(0, 3), -1);
    dressing->snow = re2d_get_int(object, "snow", RE2D_BETWEEN(0, 2), -1);
    dressing->burned = re2d_get_int(object, "burned", RE2D_BETWEEN(0, 2), -1);
}

static const char *extras_of(re2d_pool *pool, const cJSON *object)
{
    re2d_pool scratch = {0};
    re2d_writer w = {.out.pool = &scratch};
    RE2D_JSON_EACH (member, object)
        if (re2d_word_index(member->string, RE2D_WORDS("name", "at", "space")) < 0)
            re2d_write_node(&w, member->string, member);
    const char *extras = w.out.size ? re2d_text(pool, re2d_buffer_text(&w.out)) : NULL;
    re2d_pool_free(&scratch);
    return extras;
}

bool re2d_is_port(const cJSON *object)
{
    return re2d_same(re2d_json_text(object, "kind"), "port");
}

bool re2d_is_spawn(const cJSON *object)
{
    const char *name = re2d_json_text(object, "name");
    return !re2d_is_port(object) && ((name && strncmp(name, "spawn", 5) == 0) ||
                                     re2d_same(re2d_json_text(object, "kind"), "spawn") ||
                                     re2d_same(re2d_json_text(object, "type"), "spawn"));
}

static void read_objects(re2d_recipe_file *file, re2d_object root)
{
    re2d_table names = {0};
    const cJSON *array = re2d_get_array(root, "objects", RE2D_MAX_LAND_EDITS);
    RE2D_JSON_EACH (item, array) {
        const re2d_object object = re2d_as_object(item, root.diags);
        re2d_object_plan o = {
            .name = re2d_require(object, "name") ? re2d_get_text(object, "name", "") : "",
            .extras = extras_of(&file->pool, object.node),
            .origin = item};
        o.place.in_pixels =
            re2d_read_space(object, re2d_same(re2d_json_text(root.node, "space"), "heightmap"));
        o.is_port = re2d_is_port(item);
        o.is_spawn = re2d_is_spawn(item);
        file->recipe.settings.marks_ocean |=
            o.is_port || re2d_same(re2d_json_text(item, "kind"), "spawn");
        if (re2d_require(object, "at"))
            re2d_get_numbers(object, "at", 2, o.place.values);
        const int32_t number = names.count;
        if (o.name[0] && re2d_table_put_text(&file->pool, &names, o.name, number) != number)
            re2d_report(root.diags, RE2D_D_ID_DUPLICATE, RE2D_AT(item, "name"),
                        "the name \"%s\" is taken already", o.name);
        RE2D_PUSH(&file->pool, file->recipe.objects, o);
    }
}

static void read_players(re2d_object root, re2d_recipe *recipe)
{
    recipe->players = re2d_get_int(root, "players", RE2D_BETWEEN(1, RE2D_MAX_PLAYERS), 0);
    recipe->players_origin = re2d_json_get(root.node, "players");
    read_if_given(root, "landPerPlayer", RE2D_BETWEEN(1, 1e8), &recipe->land_per_player);
    recipe->settings.max_climb = re2d_get_int(root, "maxClimb", RE2D_BETWEEN(1, 255), 0);
}

void re2d_read_recipe(re2d_recipe_file *file, re2d_object root)
{
    re2d_recipe *recipe = &file->recipe;
    re2d_check_version(root, false);
    re2d_check_keys(root, RE2D_WORDS("version", "heightmap", "size", "chunk", "maxSize", "seaLevel",
                                     "landTarget", "unitsPerStep", "peak", "stepHeight", "border",
                                     "edge", "shelf", "clearance", "seed", "ground", "modifiers",
                                     "decorators", "edits", "objects", "space", "sun", "horizon",
                                     "textures", "landMask", "splat", "players", "landPerPlayer",
                                     "maxClimb", "dressPeak", "exact"));
    recipe->origin = root.node;
    read_heightmap(file, root);
    re2d_request_land_mask(file, re2d_get_text(root, "landMask", NULL),
                           RE2D_AT(root.node, "landMask"));
    re2d_get_size(root, "size", RE2D_BETWEEN(4, 1e6), recipe->size);
    recipe->chunk = re2d_get_int(root, "chunk", RE2D_BETWEEN(2, 4096), recipe->chunk);
    recipe->max_size =
        re2d_get_int(root, "maxSize", RE2D_BETWEEN(4, RE2D_MAX_LAND_SIZE), recipe->max_size);
    recipe->edge =
        (re2d_land_edge)re2d_get_choice(root, "edge", re2d_edge_names, (int32_t)recipe->edge);
    recipe->exact = re2d_get_bool(root, "exact", false);
    recipe->seed = re2d_get_seed(root, "seed", recipe->seed);
    read_sea_level(root, recipe);
    read_scale(root, recipe);
    read_if_given(root, "landTarget", RE2D_BETWEEN(1, 1e8), &recipe->land_target);
    read_if_given(root, "dressPeak", RE2D_BETWEEN(1, RE2D_MAX_DRESS_PEAK), &recipe->dress_peak);
    re2d_read_land_settings(root, &recipe->settings);
    re2d_read_rules(file, root);
    read_players(root, recipe);
    re2d_read_edits(file, root);
    read_objects(file, root);
    file->textures_name = re2d_get_text(root, "textures", NULL);
}
