/* Reads a scene's queries, and writes the engine's answers. */
#include "formats/scene/queries.h"

#include <assert.h>

enum {
    MAX_WRITTEN_ARGUMENTS = 16
};

/* A ray's ends are objects; they and everything else become a row of numbers. */
static void add_argument(re2d_query *query, const cJSON *value)
{
    if (cJSON_IsObject(value)) {
        const char *const keys[] = {"x", "y", re2d_json_get(value, "height") ? "height" : "h"};
        for (int32_t i = 0; i < RE2D_COUNT(keys); i++)
            re2d_query_add_argument(query, cJSON_GetNumberValue(re2d_json_get(value, keys[i])));
        return;
    }
    if (query->count == 0 && cJSON_IsString(value))
        query->id = (re2d_pattern){.text = value->valuestring, .where = RE2D_AT(value, NULL)};
    re2d_query_add_argument(query, cJSON_IsBool(value) ? cJSON_IsTrue(value)
                                                       : cJSON_GetNumberValue(value));
}

bool re2d_read_query(const cJSON *element, re2d_query *query, re2d_diags *diags)
{
    const re2d_object object = re2d_as_object(element, diags);
    const int32_t op =
        re2d_require(object, "op") ? re2d_get_choice(object, "op", re2d_query_names, -1) : -1;
    if (op < 0)
        return false;
    *query = (re2d_query){.op = (re2d_query_op)op};
    const cJSON *args = re2d_get_array(object, "args", MAX_WRITTEN_ARGUMENTS);
    RE2D_JSON_EACH (value, args)
        add_argument(query, value);
    return true;
}

static void write_support(re2d_writer *w, const re2d_support *support)
{
    re2d_begin_object(w, NULL);
    re2d_write_int(w, "span", support->span);
    re2d_write_float(w, "height", support->height);
    re2d_write_float(w, "ceiling", support->ceiling);
    re2d_end_object(w);
}

static void write_ray(re2d_writer *w, const re2d_ray_answer *ray)
{
    re2d_begin_object(w, NULL);
    re2d_write_float(w, "fraction", ray->fraction);
    re2d_write_float(w, "x", ray->at[0]);
    re2d_write_float(w, "y", ray->at[1]);
    re2d_write_float(w, "height", ray->at[2]);
    re2d_write_int(w, "wall", ray->wall);
    re2d_write_int(w, "span", ray->span);
    re2d_write_bool(w, "ceiling", ray->ceiling);
    re2d_end_object(w);
}

static void write_light(re2d_writer *w, const re2d_light_answer *light)
{
    re2d_begin_object(w, NULL);
    re2d_write_float(w, "r", light->color[0]);
    re2d_write_float(w, "g", light->color[1]);
    re2d_write_float(w, "b", light->color[2]);
    re2d_write_float(w, "level", light->level);
    re2d_end_object(w);
}

static void write_surface(re2d_writer *w, const re2d_surface_answer *surface)
{
    re2d_begin_object(w, NULL);
    re2d_write_int(w, "kind", surface->kind);
    re2d_write_int(w, "primitive", surface->primitive);
    re2d_write_int(w, "cell", surface->cell);
    re2d_write_int(w, "span", surface->span);
    re2d_end_object(w);
}

void re2d_write_answer(re2d_writer *w, re2d_query_op op, const re2d_answer *answer)
{
    if (!answer->found) {
        re2d_write_text(w, NULL, answer->refusal ? "error" : NULL);
        return;
    }
    switch (op) {
    case RE2D_QUERY_CELL_AT:
    case RE2D_QUERY_SPAN_AT:
        re2d_write_int(w, NULL, answer->index);
        break;
    case RE2D_QUERY_SUPPORT:
        write_support(w, &answer->support);
        break;
    case RE2D_QUERY_BLOCKED:
        re2d_write_bool(w, NULL, answer->blocked);
        break;
    case RE2D_QUERY_RAY:
        write_ray(w, &answer->ray);
        break;
    case RE2D_QUERY_LIGHT_AT:
        write_light(w, &answer->light);
        break;
    case RE2D_QUERY_SURFACE:
        write_surface(w, &answer->surface);
        break;
    default:
        assert(op == RE2D_QUERY_PORTAL_CLOSED || op == RE2D_QUERY_HEIGHTS);
        re2d_write_text(w, NULL, "ok");
    }
}
