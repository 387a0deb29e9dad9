/* `query` for a world or its scene: the one on the command line, or those that the scene lists. */
#include "cli/query.h"
#include "cli/query_light.h"
#include "cli/shot.h"
#include "formats/scene/queries.h"
#include "scene/codes.h"

typedef struct {
    cli_run *run;
    re2d_scene_file *scene;
    re2d_lit_scene *lit;
    re2d_writer answer;
    bool edited;
} asker;

static void explain_pixel(asker *a, double column, double row)
{
    cli_run *run = a->run;
    const char *camera_reason = NULL;
    re2d_shot shot;
    if (!cli_choose_shot(run, a->scene, &shot, &camera_reason))
        return;
    if (column < 0 || row < 0 || column >= shot.width || row >= shot.height) {
        re2d_report(&run->diags, RE2D_D_QUERY, RE2D_NOWHERE,
                    "pixel (%g, %g) is outside the picture, which is %d x %d", column, row,
                    shot.width, shot.height);
        return;
    }
    re2d_scene *shown = re2d_shown_scene(a->lit);
    if (!shown)
        return;
    const re2d_explanation explanation =
        re2d_explain_pixel(&run->pool, shown, &shot, (int32_t)column, (int32_t)row);
    re2d_begin_object(&a->answer, NULL);
    re2d_write_explanation_members(&a->answer, &explanation, shown, &a->scene->world.json);
    cli_explain_baked_light(run, a->lit, &explanation, a->edited, &a->answer);
    re2d_end_object(&a->answer);
    re2d_release(&run->pool, explanation.lamps.at);
}

static bool is_edit(re2d_query_op op)
{
    return op == RE2D_QUERY_PORTAL_CLOSED || op == RE2D_QUERY_HEIGHTS;
}

static re2d_answer ask(asker *a, const re2d_query *query)
{
    const re2d_answer answer = re2d_scene_ask(&a->scene->scene, query, &a->run->diags);
    if (is_edit(query->op) && answer.found) {
        a->edited = true;
        if (a->scene->has_baked_light && a->lit->shown)
            re2d_scene_ask(a->lit->shown, query, &a->run->diags);
    }
    if (query->op == RE2D_QUERY_PIXEL && !answer.refusal)
        explain_pixel(a, query->args[0], query->args[1]);
    else if (query->op == RE2D_QUERY_BAKED_LIGHT_AT && !answer.refusal)
        cli_answer_baked_light(a->lit, query, &a->answer);
    else
        re2d_write_answer(&a->answer, query->op, &answer);
    if (a->answer.out.size)
        cli_answer(a->run, &a->answer);
    return answer;
}

/* As in a game, the light is baked before any query moves a door or a lift. */
static bool bake_if_asked(asker *a)
{
    RE2D_JSON_EACH (element, a->scene->queries) {
        const int32_t op = re2d_word_index(re2d_json_text(element, "op"), re2d_query_names);
        if ((op == RE2D_QUERY_PIXEL && !re2d_shown_scene(a->lit)) ||
            (op == RE2D_QUERY_BAKED_LIGHT_AT && !re2d_need_lightmap(a->lit)))
            return false;
    }
    return true;
}

static void ask_listed(asker *a)
{
    if (!a->scene->queries)
        cli_usage(a->run, "give an operation, or a scene that has \"queries\"");
    if (!bake_if_asked(a))
        return;
    RE2D_JSON_EACH (element, a->scene->queries) {
        re2d_query query;
        if (!re2d_read_query(element, &query, &a->run->diags))
            return;
        ask(a, &query);
    }
}

/* A word is a number, true or false; the first may also be an id. */
static void add_word(re2d_query *query, const char *word)
{
    double value = NAN;
    if (re2d_same(word, "true") || re2d_same(word, "false")) {
        value = re2d_same(word, "true");
    } else if (!cli_split_numbers(word, &value, 1)) {
        value = NAN;
        if (query->count == 0)
            query->id.text = word;
    }
    re2d_query_add_argument(query, value);
}

static void ask_operands(asker *a)
{
    cli_run *run = a->run;
    const char *name = run->args.operands.at[1];
    const int32_t op = re2d_word_index(name, re2d_query_names);
    if (op < 0) {
        cli_usage(run, "there is no query \"%s\"", name);
        re2d_suggest(&run->diags, name, re2d_query_names, RE2D_QUERY_OPS);
        return;
    }
    re2d_query query = {.op = (re2d_query_op)op};
    for (int32_t i = 2; i < run->args.operands.count; i++)
        add_word(&query, run->args.operands.at[i]);
    const re2d_answer answer = ask(a, &query);
    if (answer.refusal && !run->diags.errors)
        re2d_report(&run->diags, answer.malformed ? RE2D_D_USAGE : RE2D_D_QUERY, RE2D_NOWHERE,
                    "%s is rejected: %s", name, answer.refusal);
}

void cli_query_world(cli_run *run, re2d_asset *input)
{
    asker a = {.run = run, .answer.out.pool = &run->pool};
    if (cli_load_scene(run, input, &a.scene)) {
        a.lit = cli_lit_scene(run, a.scene);
        if (run->args.operands.count > 1)
            ask_operands(&a);
        else
            ask_listed(&a);
        re2d_lit_scene_free(a.lit);
    }
    re2d_scene_file_free(a.scene);
}
