/* `query` for a world or its scene: the one on the command line, or those that the scene lists. */
#include "cli/query.h"
#include "cli/shot.h"
#include "formats/scene/queries.h"
#include "scene/codes.h"

static void explain_pixel(cli_run *run, re2d_scene_file *scene, double column, double row,
                          re2d_writer *w)
{
    const char *camera_reason = NULL;
    re2d_shot shot;
    if (!cli_choose_shot(run, scene, &shot, &camera_reason))
        return;
    if (column < 0 || row < 0 || column >= shot.width || row >= shot.height) {
        re2d_report(&run->diags, RE2D_D_QUERY, RE2D_NOWHERE,
                    "pixel (%g, %g) is outside the picture, which is %d x %d", column, row,
                    shot.width, shot.height);
        return;
    }
    const re2d_explanation explanation =
        re2d_explain_pixel(&run->pool, &scene->scene, &shot, (int32_t)column, (int32_t)row);
    re2d_write_explanation(w, &explanation, &scene->scene, &scene->world.json);
    re2d_release(&run->pool, explanation.lamps.at);
}

static re2d_answer ask(cli_run *run, re2d_scene_file *scene, const re2d_query *query,
                       re2d_writer *w)
{
    const re2d_answer answer = re2d_scene_ask(&scene->scene, query, &run->diags);
    if (query->op == RE2D_QUERY_PIXEL && !answer.refusal)
        explain_pixel(run, scene, query->args[0], query->args[1], w);
    else
        re2d_write_answer(w, query->op, &answer);
    if (w->out.size)
        cli_answer(run, w);
    return answer;
}

static void ask_listed(cli_run *run, re2d_scene_file *scene, re2d_writer *w)
{
    if (!scene->queries)
        cli_usage(run, "give an operation, or a scene that has \"queries\"");
    RE2D_JSON_EACH (element, scene->queries) {
        re2d_query query;
        if (!re2d_read_query(element, &query, &run->diags))
            return;
        ask(run, scene, &query, w);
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

static void ask_operands(cli_run *run, re2d_scene_file *scene, re2d_writer *w)
{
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
    const re2d_answer answer = ask(run, scene, &query, w);
    if (answer.refusal && !run->diags.errors)
        re2d_report(&run->diags, answer.malformed ? RE2D_D_USAGE : RE2D_D_QUERY, RE2D_NOWHERE,
                    "%s is rejected: %s", name, answer.refusal);
}

void cli_query_world(cli_run *run, re2d_asset *input)
{
    re2d_scene_file *scene = NULL;
    re2d_writer answer = {.out.pool = &run->pool};
    if (cli_load_scene(run, input, &scene)) {
        if (run->args.operands.count > 1)
            ask_operands(run, scene, &answer);
        else
            ask_listed(run, scene, &answer);
    }
    re2d_scene_file_free(scene);
}
