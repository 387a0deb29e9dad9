/* Reading edits: a recipe's, those in a file of their own, and those of a patch. */
#include "formats/landscape/recipe_file.h"

#include "base/text.h"
#include "landscape/codes.h"
#include "world/codes.h"

enum {
    MAX_POINTS = 4096,
    MAX_FEATHER = 250,
    MAX_SMOOTH = 16,
    PLAIN_SHAPES = RE2D_RECT + 1
};

#define PATCH_KEYS                                                                                 \
    "point", "circle", "rect", "raise", "lower", "flatten", "grass", "snow", "burned",             \
        "decorator", "path", "polygon", "width"

/* In the order of re2d_shape_kind. */
static const char *const shape_keys[] = {"point", "circle", "rect", "path", "polygon", "mask"};

bool re2d_read_space(re2d_object object, bool in_pixels)
{
    return re2d_get_choice(object, "space", RE2D_WORDS("vertex", "heightmap"), in_pixels);
}

static int32_t count_shapes(re2d_object edit, int32_t kinds)
{
    int32_t given = 0;
    for (int32_t kind = 0; kind < kinds; kind++)
        given += re2d_has(edit, shape_keys[kind]);
    return given;
}

static void read_plain_shape(re2d_object edit, re2d_shape *shape)
{
    for (int32_t kind = 0; kind < PLAIN_SHAPES; kind++) {
        if (!re2d_get_numbers(edit, shape_keys[kind], 2 + kind, shape->values))
            continue;
        shape->kind = (re2d_shape_kind)kind;
        if (shape->values[2] < 0 || shape->values[3] < 0)
            re2d_report(edit.diags, RE2D_D_FIELD, RE2D_AT(edit.node, shape_keys[kind]),
                        "\"%s\" has a negative size", shape_keys[kind]);
    }
}

static void read_points(re2d_pool *pool, re2d_object object, re2d_shape_kind kind,
                        re2d_shape *shape)
{
    const char *key = shape_keys[kind];
    const int32_t fewest = kind == RE2D_PATH ? 2 : 3;
    const cJSON *array = re2d_get_array(object, key, MAX_POINTS);
    if (!array)
        return;
    shape->kind = kind;
    RE2D_JSON_EACH (item, array) {
        double point[2] = {0};
        re2d_as_numbers(item, key, 2, point, object.diags);
        RE2D_PUSH(pool, shape->points, (re2dl_point){point[0], point[1]});
    }
    if (shape->points.count < fewest)
        re2d_report(object.diags, RE2D_D_FIELD, RE2D_AT(object.node, key),
                    "\"%s\" needs at least %d points, each [x, y]", key, fewest);
}

/* What a recipe's edits and a patch's have alike. */
static re2d_edit read_actions(re2d_object object)
{
    re2d_edit edit = {.flattens = re2d_has(object, "flatten"),
                      .flattens_to_mean = re2d_json_text(object.node, "flatten") != NULL,
                      .does.type = -1,
                      .origin = object.node};
    edit.raise = re2d_get_int(object, "raise", RE2D_BETWEEN(-255, 255), 0);
    edit.raise -= re2d_get_int(object, "lower", RE2D_BETWEEN(-255, 255), 0);
    if (!edit.flattens_to_mean)
        edit.flatten =
            re2d_get_int(object, "flatten", RE2D_BETWEEN(RE2DL_SEA_BOTTOM, RE2DL_HIGHEST), 0);
    edit.does.decorator = re2d_get_int(object, "decorator", RE2D_BETWEEN(0, 255), -1);
    re2d_read_modifiers(object, &edit.does);
    return edit;
}

static void refuse_keys(re2d_object object, const char *const *keys, const char *what)
{
    for (; *keys; keys++)
        if (re2d_has(object, *keys))
            re2d_report(object.diags, RE2D_D_FIELD, RE2D_AT(object.node, *keys),
                        "\"%s\" does not go with %s", *keys, what);
}

static void check_way_keys(re2d_object way, const char *const *known)
{
    re2d_diags *diags = way.diags;
    const int32_t first = diags->list.count;
    re2d_check_keys(way, known);
    for (int32_t i = first; i < diags->list.count; i++)
        if (re2d_same(((const cJSON *)diags->list.at[i].where.node)->string, "width"))
            diags->list.at[i].hint = "\"width\" goes beside \"road\" or \"river\", not inside it";
}

static void read_road(re2d_object object, re2d_edit *edit)
{
    const re2d_object road = re2d_get_object(object, "road");
    check_way_keys(road, RE2D_WORDS("from", "to"));
    refuse_keys(object, RE2D_WORDS("raise", "lower", "flatten", "smooth", "feather"), "a road");
    edit->kind = RE2D_EDIT_ROAD;
    edit->road.from = re2d_require(road, "from") ? re2d_get_text(road, "from", "") : "";
    edit->road.to = re2d_require(road, "to") ? re2d_get_text(road, "to", "") : "";
    edit->shape.width = re2d_get_number(object, "width", (re2d_limits){0, 64, true}, 2);
}

static void read_river(re2d_pool *pool, re2d_object object, re2d_edit *edit)
{
    const re2d_object river = re2d_get_object(object, "river");
    check_way_keys(river, RE2D_WORDS("from", "path", "depth", "banks"));
    refuse_keys(object,
                RE2D_WORDS("raise", "lower", "flatten", "smooth", "feather", "type", "grass",
                           "snow", "burned", "decorator"),
                "a river");
    if (river.node && re2d_has(river, "from") == re2d_has(river, "path"))
        re2d_report(object.diags, RE2D_D_FIELD, RE2D_AT(object.node, "river"),
                    "a river needs either \"from\": [x, y] or \"path\": [[x, y], ...]");
    edit->kind = RE2D_EDIT_RIVER;
    re2d_get_numbers(river, "from", 2, edit->shape.values);
    read_points(pool, river, RE2D_PATH, &edit->shape);
    edit->river.depth = re2d_get_int(river, "depth", RE2D_BETWEEN(1, 7), 3);
    edit->river.banks = re2d_get_number(river, "banks", RE2D_BETWEEN(0.25, 64), 2);
    edit->shape.width = re2d_get_number(object, "width", (re2d_limits){0, 64, true}, 4);
}

static void read_outline(re2d_pool *pool, re2d_object object, re2d_shape *shape)
{
    read_plain_shape(object, shape);
    read_points(pool, object, RE2D_PATH, shape);
    read_points(pool, object, RE2D_POLYGON, shape);
    if (!re2d_has(object, "path"))
        refuse_keys(object, RE2D_WORDS("width"), "this shape");
    shape->width = re2d_get_number(object, "width", RE2D_POSITIVE, 1);
}

static void read_area(re2d_recipe_file *file, re2d_object object, re2d_edit *edit)
{
    read_outline(&file->pool, object, &edit->shape);
    edit->shape.mask = re2d_read_mask(file, object, "mask");
    edit->shape.kind = edit->shape.mask ? RE2D_MASKED : edit->shape.kind;
    edit->feather = re2d_get_number(object, "feather", RE2D_BETWEEN(0, MAX_FEATHER), 0);
    edit->smooth = re2d_get_int(object, "smooth", RE2D_BETWEEN(0, MAX_SMOOTH), 0);
    if (object.node && !re2d_edits_height(edit) && !edit->smooth && !re2d_dresses(&edit->does))
        re2d_report(object.diags, RE2D_D_EDIT_IDLE, RE2D_AT(object.node, NULL),
                    "this edit changes nothing");
}

static re2d_edit read_edit(re2d_recipe_file *file, re2d_object object, bool in_pixels)
{
    re2d_check_keys(object, RE2D_WORDS(PATCH_KEYS, "space", "type", "mask", "channel", "road",
                                       "river", "feather", "smooth"));
    re2d_edit edit = read_actions(object);
    edit.shape.in_pixels = re2d_read_space(object, in_pixels);
    edit.does.type = re2d_get_choice(object, "type", re2d_ground_names, -1);
    if (edit.flattens_to_mean)
        re2d_get_choice(object, "flatten", RE2D_WORDS("mean"), 0);
    const int32_t shapes = count_shapes(object, RE2D_COUNT(shape_keys)) + re2d_has(object, "road") +
                           re2d_has(object, "river");
    if (object.node && shapes != 1) {
        re2d_report(object.diags, RE2D_D_FIELD, RE2D_AT(object.node, NULL),
                    "an edit needs exactly one of \"point\", \"circle\", \"rect\", \"path\", "
                    "\"polygon\", \"mask\", \"road\" and \"river\"");
        if (re2d_has(object, "river"))
            re2d_hint(object.diags, "write \"river\": {\"path\": [...]} or {\"from\": [x, y]}");
    }
    if (re2d_has(object, "road"))
        read_road(object, &edit);
    else if (re2d_has(object, "river"))
        read_river(&file->pool, object, &edit);
    else
        read_area(file, object, &edit);
    return edit;
}

static void name_edit_file(re2d_recipe_file *file, const cJSON *name)
{
    RE2D_PUSH(&file->pool, file->edit_files,
              (re2d_edit_file){.name = name->valuestring,
                               .place = RE2D_AT(name, NULL),
                               .before = file->recipe.edits.count});
}

void re2d_read_edits(re2d_recipe_file *file, re2d_object root)
{
    const bool in_pixels = re2d_read_space(root, false);
    if (re2d_json_text(root.node, "edits")) {
        name_edit_file(file, re2d_json_get(root.node, "edits"));
        return;
    }
    const cJSON *array = re2d_get_array(root, "edits", RE2D_MAX_LAND_EDITS);
    RE2D_JSON_EACH (item, array) {
        if (cJSON_IsString(item)) {
            name_edit_file(file, item);
            continue;
        }
        const re2d_edit edit = read_edit(file, re2d_as_object(item, root.diags), in_pixels);
        RE2D_PUSH(&file->pool, file->recipe.edits, edit);
    }
}

void re2d_read_edit_file(re2d_recipe_file *file, re2d_object root, re2d_edits *edits)
{
    re2d_check_version(root, false);
    re2d_check_keys(root, RE2D_WORDS("version", "space", "edits"));
    re2d_require(root, "edits");
    const bool in_pixels = re2d_read_space(root, false);
    const cJSON *array = re2d_get_array(root, "edits", RE2D_MAX_LAND_EDITS);
    RE2D_JSON_EACH (item, array) {
        const re2d_edit edit = read_edit(file, re2d_as_object(item, root.diags), in_pixels);
        RE2D_PUSH(&file->pool, *edits, edit);
    }
}

static void refuse_in_patch(re2d_object object, const char *key, const char *what, const char *hint)
{
    re2d_report(object.diags, RE2D_D_FIELD, RE2D_AT(object.node, key), "a patch cannot %s", what);
    re2d_hint(object.diags, "%s", hint);
}

/* Returns whether there is a "space" that was refused. */
static bool refuse_space(re2d_object object)
{
    if (!re2d_has(object, "space") || re2d_same(re2d_json_text(object.node, "space"), "vertex"))
        return false;
    refuse_in_patch(object, "space", "use any space but \"vertex\"",
                    "remove \"space\", and give places in vertices");
    return true;
}

/* A recipe's "type" and "space" are known keys only where they are given, and no hint offers them.
 */
static void check_patch_keys(re2d_object object)
{
    const char *known[] = {PATCH_KEYS, NULL, NULL, NULL};
    int32_t count = RE2D_COUNT(known) - 3;
    if (re2d_has(object, "type")) {
        known[count++] = "type";
        refuse_in_patch(object, "type", "set a type",
                        "remove it; only a recipe can. Play has grass, snow and burned");
    }
    if (re2d_has(object, "space"))
        known[count] = "space";
    refuse_space(object);
    re2d_diags *diags = object.diags;
    const int32_t first = diags->list.count;
    re2d_check_keys(object, known);
    for (int32_t i = first; i < diags->list.count; i++)
        if (diags->list.at[i].code == RE2D_D_KEY_UNKNOWN)
            diags->list.at[i].hint = re2d_format(
                &diags->pool, "use %s", re2d_word_choices(&diags->pool, RE2D_WORDS(PATCH_KEYS)));
}

static re2d_edit read_patch_edit(re2d_pool *pool, re2d_object object)
{
    check_patch_keys(object);
    re2d_edit edit = read_actions(object);
    read_outline(pool, object, &edit.shape);
    if (object.node && count_shapes(object, RE2D_MASKED) != 1)
        re2d_report(object.diags, RE2D_D_FIELD, RE2D_AT(object.node, NULL),
                    "an edit needs exactly one of \"point\", \"circle\", \"rect\", \"path\" and "
                    "\"polygon\"");
    if (edit.flattens_to_mean)
        refuse_in_patch(object, "flatten", "flatten to the mean", "give the height, in steps");
    return edit;
}

re2d_edits re2d_read_patch(re2d_pool *pool, re2d_object root)
{
    re2d_check_version(root, false);
    if (!refuse_space(root))
        re2d_check_keys(root, RE2D_WORDS("version", "edits"));
    re2d_require(root, "edits");
    re2d_edits edits = {0};
    const cJSON *array = re2d_get_array(root, "edits", RE2D_MAX_LAND_EDITS);
    RE2D_JSON_EACH (item, array)
        RE2D_PUSH(pool, edits, read_patch_edit(pool, re2d_as_object(item, root.diags)));
    return edits;
}
