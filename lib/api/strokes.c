/* Strokes as a recipe's edits, in a file of their own. It is written with an edit a line, so that
   version control shows each stroke. */
#include "formats/json/writer.h"
#include "lib/api/codes.h"
#include "lib/api/landscape.h"
#include "lib/output.h"
#include "re2d/editor.h"

enum {
    LAST_GRASS = 3,
    LAST_SNOW = 5,
    LAST_BURNED = 7
};

const char *re2db_landscape_edits_file(const re2db_landscape *landscape)
{
    const re2d_recipe_file *file = &landscape->source.file;
    return file->edit_files.count ? file->edit_files.at[file->edit_files.count - 1].path : NULL;
}

static bool check_stroke(re2db_context *context, const re2db_stroke *stroke)
{
    static const int32_t values[][2] = {[RE2DB_BRUSH_MODIFIER] = {0, LAST_BURNED},
                                        [RE2DB_BRUSH_TYPE] = {0, RE2DL_TYPES - 1},
                                        [RE2DB_BRUSH_RAISE] = {-255, 255}};
    bool ok = re2d_check_argument(context, "brush", stroke->brush, 0, RE2D_COUNT(values) - 1) &&
              re2d_check_argument(context, "value", stroke->value, values[stroke->brush][0],
                                  values[stroke->brush][1]) &&
              re2d_check_argument(context, "radius", stroke->radius, 0.5, 1024) &&
              re2d_check_argument(context, "count", stroke->count, 1, RE2DB_STROKE_POINTS);
    for (int32_t i = 0; ok && i < stroke->count; i++)
        ok = re2d_check_argument(context, "x", stroke->points[i].x, -1e6, 1e6) &&
             re2d_check_argument(context, "y", stroke->points[i].y, -1e6, 1e6);
    return ok;
}

static void write_shape(re2d_writer *w, const re2db_stroke *stroke)
{
    if (stroke->count == 1) {
        re2d_begin_array(w, "circle");
        re2d_write_double(w, NULL, stroke->points->x);
        re2d_write_double(w, NULL, stroke->points->y);
        re2d_write_double(w, NULL, stroke->radius);
        re2d_end_array(w);
        return;
    }
    re2d_begin_array(w, "path");
    for (int32_t i = 0; i < stroke->count; i++) {
        re2d_begin_array(w, NULL);
        re2d_write_double(w, NULL, stroke->points[i].x);
        re2d_write_double(w, NULL, stroke->points[i].y);
        re2d_end_array(w);
    }
    re2d_end_array(w);
    re2d_write_double(w, "width", 2 * stroke->radius);
}

/* All three are set, since burning hides snow and snow hides grass. */
static void write_modifier(re2d_writer *w, int32_t modifier)
{
    re2d_write_int(w, "grass", modifier <= LAST_GRASS ? modifier : 0);
    re2d_write_int(w, "snow",
                   modifier > LAST_GRASS && modifier <= LAST_SNOW ? modifier - LAST_GRASS : 0);
    re2d_write_int(w, "burned", modifier > LAST_SNOW ? modifier - LAST_SNOW : 0);
}

static const char *stroke_text(re2d_pool *pool, const re2db_stroke *stroke)
{
    re2d_writer w = {.out.pool = pool};
    re2d_begin_object(&w, NULL);
    if (stroke->brush == RE2DB_BRUSH_MODIFIER)
        write_modifier(&w, stroke->value);
    else if (stroke->brush == RE2DB_BRUSH_TYPE)
        re2d_write_text(&w, "type", re2d_ground_names[stroke->value]);
    else
        re2d_write_int(&w, stroke->value < 0 ? "lower" : "raise",
                       RE2D_MAX(stroke->value, -stroke->value));
    write_shape(&w, stroke);
    re2d_end_object(&w);
    return re2d_buffer_text(&w.out);
}

static const char *node_text(re2d_pool *pool, const char *key, const cJSON *node)
{
    re2d_writer w = {.out.pool = pool};
    re2d_write_node(&w, key, node);
    return re2d_buffer_text(&w.out);
}

typedef struct {
    re2d_texts members; /* all but "edits", each with its key */
    re2d_texts edits;
} edits_file;

static bool refuse(re2db_context *context, const char *path, const char *reason)
{
    re2d_set_file(&context->diags, path);
    return re2d_report(&context->diags, RE2D_D_STROKE, RE2D_NOWHERE, "%s", reason);
}

/* NULL if strokes may be written to it. */
static const char *why_not_ours(const re2d_json *json)
{
    const char *space = re2d_json_text(json->root, "space");
    if (!cJSON_IsArray(re2d_json_get(json->root, "edits")) ||
        re2d_json_get(json->root, "heightmap"))
        return "this is not a file of edits alone, so it is left as it is";
    if (json->leniency)
        return "it has comments or the like, which writing it would lose";
    return space && !re2d_same(space, "vertex")
               ? "its edits are in the heightmap's pixels, and strokes are in vertices"
               : NULL;
}

static bool read_edits(re2db_context *context, re2d_pool *pool, const char *path, edits_file *file)
{
    re2d_bytes bytes = {0};
    const re2d_file_state state =
        re2d_files_read_optional(NULL, pool, path, &bytes, &context->diags);
    if (state != RE2D_FILE_FOUND)
        return state == RE2D_FILE_ABSENT;
    re2d_json json;
    const bool ok = re2d_json_parse(&json, path, bytes, &context->diags) &&
                    (!why_not_ours(&json) || refuse(context, path, why_not_ours(&json)));
    const cJSON *edits = re2d_json_get(json.root, "edits");
    RE2D_JSON_EACH (member, json.root)
        if (member != edits)
            RE2D_PUSH(pool, file->members, node_text(pool, member->string, member));
    RE2D_JSON_EACH (edit, edits)
        RE2D_PUSH(pool, file->edits, node_text(pool, NULL, edit));
    re2d_json_free(&json);
    return ok;
}

static void save_edits(re2db_context *context, re2d_pool *pool, const char *path,
                       const edits_file *file)
{
    re2d_buffer out = {.pool = pool};
    re2d_put_text(&out, "{");
    RE2D_EACH (member, file->members)
        re2d_put_format(&out, "%s,\n", *member);
    re2d_put_text(&out, "\"edits\": [");
    for (int32_t i = 0; i < file->edits.count; i++)
        re2d_put_format(&out, "%s\n%s", i ? "," : "", file->edits.at[i]);
    re2d_put_text(&out, "\n]}\n");
    re2d_save(NULL, path, re2d_buffer_bytes(&out), &context->diags);
}

re2db_status re2db_stroke_add(re2db_context *context, const char *path, const re2db_stroke *stroke)
{
    re2d_pool pool = {0};
    edits_file file = {0};
    re2d_begin_call(context);
    path = re2d_text(&context->diags.pool, path);
    if (check_stroke(context, stroke) && read_edits(context, &pool, path, &file)) {
        RE2D_PUSH(&pool, file.edits, stroke_text(&pool, stroke));
        save_edits(context, &pool, path, &file);
    }
    re2d_pool_free(&pool);
    return re2d_end_call(context);
}

re2db_status re2db_stroke_remove(re2db_context *context, const char *path,
                                 const re2db_stroke *stroke)
{
    re2d_pool pool = {0};
    edits_file file = {0};
    re2d_begin_call(context);
    path = re2d_text(&context->diags.pool, path);
    if (check_stroke(context, stroke) && read_edits(context, &pool, path, &file)) {
        if (file.edits.count &&
            re2d_same(file.edits.at[--file.edits.count], stroke_text(&pool, stroke)))
            save_edits(context, &pool, path, &file);
        else
            refuse(context, path, "the stroke is no longer its last edit, so it is left as it is");
    }
    re2d_pool_free(&pool);
    return re2d_end_call(context);
}
