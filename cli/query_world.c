/* The engine's queries, in its words. */
#include "cli/query.h"
#include "formats/scene/selector.h"
#include "light/lamps.h"
#include "scene/codes.h"
#include "world/query.h"

enum {
    MOST_ARGUMENTS = 6
};

typedef struct {
    re2d_world *world;
    re2d_writer answer;
    float args[MOST_ARGUMENTS];
    bool edited; /* the index and the lamps are behind */
} asker;

/* Each writes its answer, or returns why the engine rejects the call. */
typedef const char *(*operation)(asker *a);

static void write_index(asker *a, int32_t index)
{
    re2d_write_double(&a->answer, NULL, index < 0 ? NAN : (double)index);
}

static bool is_index(float value, int32_t count)
{
    return value >= 0 && value < (float)count && value == floorf(value);
}

static void catch_up(asker *a)
{
    if (!a->edited)
        return;
    re2d_world_index(a->world);
    re2d_update_lamps(a->world);
    a->edited = false;
}

/* Opens the answer's object, or writes null. */
static bool begin_if(asker *a, bool found)
{
    re2d_write_raw(&a->answer, NULL, found ? "{" : "null");
    return found;
}

static const char *ask_cell(asker *a)
{
    write_index(a, re2d_cell_at(a->world, a->args));
    return NULL;
}

static const char *ask_span(asker *a)
{
    write_index(a, re2d_span_at(a->world, a->args));
    return NULL;
}

static const char *ask_support(asker *a)
{
    if (a->args[3] <= 0 || a->args[4] < 0)
        return "the body must be above 0 and the step not below";
    const re2d_support support = re2d_find_support(a->world, a->args, a->args[3], a->args[4]);
    if (!begin_if(a, support.span >= 0))
        return NULL;
    re2d_write_int(&a->answer, "span", support.span);
    re2d_write_float(&a->answer, "height", support.height);
    re2d_write_float(&a->answer, "ceiling", support.ceiling);
    re2d_end_object(&a->answer);
    return NULL;
}

static const char *ask_blocked(asker *a)
{
    if (a->args[2] < 0 || a->args[4] <= a->args[3])
        return "the radius must not be below 0, and high must be above low";
    catch_up(a);
    re2d_write_bool(&a->answer, NULL,
                    re2d_blocked(a->world, a->args, a->args[2], a->args[3], a->args[4]));
    return NULL;
}

static const char *ask_ray(asker *a)
{
    static const char *const axes[] = {"x", "y", "height"};
    const float *v = a->args;
    catch_up(a);
    const re2d_hit hit = re2d_trace(
        a->world, &(re2d_ray){{v[0], v[1], v[2]}, {v[3], v[4], v[5]}, 0, 1, RE2D_WALL_STOPS_RAYS});
    if (!begin_if(a, hit.surface >= 0))
        return NULL;
    const int32_t span = re2d_surface_span(a->world, hit.surface);
    re2d_write_float(&a->answer, "fraction", hit.fraction);
    for (int32_t axis = 0; axis < 3; axis++)
        re2d_write_float(&a->answer, axes[axis], v[axis] + hit.fraction * (v[3 + axis] - v[axis]));
    re2d_write_int(&a->answer, "wall", span < 0 ? hit.surface : -1);
    re2d_write_int(&a->answer, "span", span);
    re2d_write_bool(&a->answer, "ceiling",
                    re2d_kind_of(a->world, hit.surface) == RE2D_SURFACE_CEILING);
    re2d_end_object(&a->answer);
    return NULL;
}

static const char *ask_light(asker *a)
{
    float light[3];
    catch_up(a);
    if (!begin_if(a, re2d_light_at(a->world, a->args, light)))
        return NULL;
    for (int32_t c = 0; c < 3; c++)
        re2d_write_float(&a->answer, (const char[]){"rgb"[c], 0}, light[c]);
    re2d_write_float(&a->answer, "level", (light[0] + light[1] + light[2]) / 3);
    re2d_end_object(&a->answer);
    return NULL;
}

static const char *ask_surface(asker *a)
{
    if (!begin_if(a, is_index(a->args[0], re2d_surface_count(a->world))))
        return NULL;
    const int32_t surface = (int32_t)a->args[0];
    const int32_t span = re2d_surface_span(a->world, surface);
    const re2d_named_int members[] = {{"kind", re2d_kind_of(a->world, surface)},
                                      {"primitive", span < 0 ? surface : span},
                                      {"cell", span < 0 ? -1 : a->world->spans.at[span].cell},
                                      {"span", span}};
    re2d_write_named_ints(&a->answer, members, RE2D_COUNT(members));
    re2d_end_object(&a->answer);
    return NULL;
}

static const char *finish_edit(asker *a, const char *refusal)
{
    a->edited |= !refusal;
    if (!refusal)
        re2d_write_text(&a->answer, NULL, "ok");
    return refusal;
}

static const char *close_portal(asker *a)
{
    if (!is_index(a->args[0], a->world->portals.count))
        return "there is no such portal";
    re2d_set_portal_closed(a->world, (int32_t)a->args[0], a->args[1] != 0);
    return finish_edit(a, NULL);
}

static const char *set_heights(asker *a)
{
    return finish_edit(a,
                       is_index(a->args[0], a->world->spans.count)
                           ? re2d_set_heights(a->world, (int32_t)a->args[0], a->args[1], a->args[2])
                           : "there is no such span");
}

static const char *const names[] = {"cellAt",  "spanAt",  "support", "blocked",
                                    "ray",     "lightAt", "surface", "portalClosed",
                                    "heights", "pixel",   NULL};

enum {
    OP_SURFACE = 6,
    OP_PIXEL = 9
};

static const struct {
    operation ask;
    int32_t fewest;
    int32_t most;
} operations[] = {{ask_cell, 2, 2},    {ask_span, 3, 3},  {ask_support, 4, 5}, {ask_blocked, 5, 5},
                  {ask_ray, 6, 6},     {ask_light, 3, 3}, {ask_surface, 1, 1}, {close_portal, 2, 2},
                  {set_heights, 3, 3}, {NULL, 2, 2}};

/* The first argument of the last three operations may be an id instead of an index. */
static double index_by_id(cli_run *run, const asker *a, int32_t op, const cJSON *id)
{
    static const re2d_selectable kinds[] = {RE2D_SELECT_SURFACES, RE2D_SELECT_PORTALS,
                                            RE2D_SELECT_SPANS};
    if (op < OP_SURFACE || op == OP_PIXEL)
        return NAN;
    const re2d_ints found =
        re2d_select_by_id(&run->pool, a->world, kinds[op - OP_SURFACE], id, &run->diags);
    if (found.count > 1)
        re2d_report(&run->diags, RE2D_D_UNKNOWN_ID, RE2D_AT(id, NULL),
                    "\"%s\" stands for %d things; give an index, such as %d", id->valuestring,
                    found.count, found.at[0]);
    return found.count == 1 ? (double)found.at[0] : NAN;
}

/* A ray's ends are objects; they and everything else become a row of numbers. */
static int32_t flatten(cli_run *run, const asker *a, int32_t op, const cJSON *args,
                       double values[MOST_ARGUMENTS + 3])
{
    int32_t count = 0;
    RE2D_JSON_EACH (arg, args) {
        if (count >= MOST_ARGUMENTS)
            return count + 1;
        if (cJSON_IsObject(arg)) {
            const char *const keys[] = {"x", "y", re2d_json_get(arg, "height") ? "height" : "h"};
            for (int32_t i = 0; i < 3; i++)
                values[count++] = cJSON_GetNumberValue(re2d_json_get(arg, keys[i]));
            continue;
        }
        values[count] = cJSON_IsBool(arg) ? cJSON_IsTrue(arg) : cJSON_GetNumberValue(arg);
        if (count == 0 && cJSON_IsString(arg))
            values[0] = index_by_id(run, a, op, arg);
        count++;
    }
    return count;
}

/* Returns why the call is rejected, or NULL. `malformed` is set if the engine would not even try.
 */
static const char *ask(cli_run *run, re2d_scene_file *scene, asker *a, int32_t op,
                       const cJSON *args, bool *malformed)
{
    double values[MOST_ARGUMENTS + 3] = {0};
    const int32_t count = flatten(run, a, op, args, values);
    *malformed = count < operations[op].fewest || count > operations[op].most;
    const char *refusal = *malformed ? "it has the wrong number of arguments" : NULL;
    for (int32_t i = 0; i < MOST_ARGUMENTS && !refusal; i++) {
        *malformed = isnan(values[i]);
        if (!(fabs(values[i]) <= RE2D_MAX_REAL))
            refusal = "its arguments must be numbers within 1,000,000";
        else
            a->args[i] = (float)values[i];
    }
    if (!refusal && op == OP_PIXEL) {
        catch_up(a);
        cli_explain_pixel(run, scene, values, &a->answer);
    } else if (!refusal) {
        refusal = operations[op].ask(a);
    }
    if (refusal)
        re2d_write_text(&a->answer, NULL, "error");
    if (a->answer.out.size)
        cli_answer(run, &a->answer);
    return refusal;
}

static void ask_all(cli_run *run, re2d_scene_file *scene, asker *a)
{
    if (!scene->queries)
        cli_usage(run, "give an operation, or a scene that has \"queries\"");
    RE2D_JSON_EACH (item, scene->queries) {
        const re2d_object query = re2d_as_object(item, &run->diags);
        const int32_t op = re2d_require(query, "op") ? re2d_get_choice(query, "op", names, -1) : -1;
        bool malformed = false;
        if (op < 0)
            return;
        ask(run, scene, a, op, re2d_get_array(query, "args", 16), &malformed);
    }
}

static void ask_one(cli_run *run, re2d_scene_file *scene, asker *a)
{
    const char *name = run->args.operands.at[1];
    const int32_t op = re2d_word_index(name, names);
    if (op < 0) {
        cli_usage(run, "there is no query \"%s\"", name);
        re2d_suggest(&run->diags, name, names, re2d_word_count(names));
        return;
    }
    cJSON words[MOST_ARGUMENTS + 1] = {{0}};
    const int32_t count = run->args.operands.count - 2;
    for (int32_t i = 0; i < count; i++) {
        const char *word = run->args.operands.at[2 + i];
        const int32_t truth = re2d_word_index(word, RE2D_WORDS("false", "true"));
        words[i] = (cJSON){.next = i + 1 < count ? &words[i + 1] : NULL,
                           .valuestring = re2d_text(&run->pool, word),
                           .valuedouble = truth};
        words[i].type = truth >= 0 || cli_split_numbers(word, &words[i].valuedouble, 1)
                            ? cJSON_Number
                            : cJSON_String;
    }
    bool malformed = false;
    const char *refusal =
        ask(run, scene, a, op, &(cJSON){.child = count ? words : NULL}, &malformed);
    RE2D_EACH (diag, run->diags.list)
        diag->where = diag->where.node == words ? RE2D_NOWHERE : diag->where;
    if (refusal && !run->diags.errors)
        re2d_report(&run->diags, malformed ? RE2D_D_USAGE : RE2D_D_QUERY, RE2D_NOWHERE,
                    "%s is rejected: %s", name, refusal);
}

void cli_query_world(cli_run *run, re2d_asset *input)
{
    re2d_scene_file *scene = NULL;
    if (cli_load_scene(run, input, &scene)) {
        asker a = {.world = scene->scene.world, .answer.out.pool = &run->pool};
        (run->args.operands.count > 1 ? ask_one : ask_all)(run, scene, &a);
    }
    re2d_scene_file_free(scene);
}
