/* `query`: what worlds and landscapes share, and a landscape's two questions. */
#include "cli/query.h"

#include "cli/land_shot.h"
#include "scene/codes.h"

bool cli_whole_operands(cli_run *run, int32_t count, double *values)
{
    bool ok = run->args.operands.count == 2 + count;
    for (int32_t i = 0; ok && i < count; i++)
        ok = cli_split_numbers(run->args.operands.at[2 + i], &values[i], 1) &&
             values[i] == floor(values[i]) && fabs(values[i]) <= 1e6;
    return ok || cli_usage(run, "%s takes two whole numbers, X and Y", run->args.operands.at[1]);
}

void cli_answer(cli_run *run, re2d_writer *answer)
{
    re2d_write_raw(&run->results, NULL, re2d_buffer_text(&answer->out));
    re2d_put_format(&run->text, "%s\n", re2d_buffer_text(&answer->out));
    answer->out.size = 0;
}

static void write_light(re2d_writer *w, const re2d_land *land, size_t at)
{
    const re2d_named_int light[] = {
        {"cosine", land->light[at][0]}, {"sun", land->light[at][1]}, {"sky", land->light[at][2]}};
    re2d_begin_object(w, "light");
    re2d_write_named_ints(w, light, RE2D_COUNT(light));
    re2d_end_object(w);
    if (!land->horizon)
        return;
    re2d_begin_array(w, "horizon");
    for (size_t i = 0; i < sizeof *land->horizon; i++)
        re2d_write_int(w, NULL, land->horizon[at][i]);
    re2d_end_array(w);
}

static void write_vertex(re2d_writer *w, const re2d_land *land, int32_t x, int32_t y)
{
    static const char *const states[] = {"dead", "half-live", "live"};
    const int32_t state = re2dl_state(&land->lattice, x, y);
    re2d_write_int(w, "x", x);
    re2d_write_int(w, "y", y);
    re2d_write_text(w, "state", states[state]);
    if (state == RE2DL_DEAD)
        return;
    const size_t at = re2dl_index(&land->lattice, x, y);
    const re2dl_vertex v = re2d_vertex_at(land, at);
    const re2d_decorator_kind *kind = &land->settings.catalogue[v.decorator];
    const re2d_named_int numbers[] = {{"height", re2dl_height(&v)},     {"change", v.change},
                                      {"alteration", v.alteration},     {"variation", v.variation},
                                      {"modifier", re2dl_modifier(&v)}, {"decorator", v.decorator}};
    re2d_write_named_ints(w, numbers, RE2D_COUNT(numbers));
    re2d_write_text(w, "type", re2d_ground_names[re2dl_type(&v)]);
    re2d_write_text(w, "texture",
                    re2d_format(w->out.pool, "%s.%d.png",
                                re2dl_texture_name(re2dl_type(&v), re2dl_modifier(&v)),
                                v.alteration));
    re2d_write_text(
        w, "sprite",
        kind->name ? re2d_format(w->out.pool, "%s.%d.png", kind->name, re2dl_look(&v, kind->looks))
                   : NULL);
    re2d_write_bool(w, "water", state == RE2DL_LIVE && re2dl_height(&v) < 0);
    re2d_write_bool(w, "passable", re2dl_is_passable(&v));
    re2d_write_bool(w, "transit", v.transit);
    write_light(w, land, at);
}

static bool find_vertex(cli_run *run, const cli_land_shot *shot, bool by_pixel, double at[2])
{
    const re2d_land_frame frame = re2d_frame_land(shot->land, &shot->shot);
    const int32_t size[] = {by_pixel ? frame.width : shot->land->lattice.columns,
                            by_pixel ? frame.height : shot->land->lattice.rows};
    if (at[0] < 0 || at[1] < 0 || at[0] >= size[0] || at[1] >= size[1])
        return re2d_report(&run->diags, RE2D_D_QUERY, RE2D_NOWHERE,
                           "(%g, %g) is outside the %s, which is %d x %d", at[0], at[1],
                           by_pixel ? "picture" : "lattice", size[0], size[1]);
    if (!by_pixel)
        return true;
    const re2dl_point place = re2d_land_under_pixel(&frame, (int32_t)at[0], (int32_t)at[1]);
    const re2d_triangle t = re2d_triangle_at(place.x, place.y);
    at[0] = t.x[re2d_nearest_corner(&t)];
    at[1] = t.y[re2d_nearest_corner(&t)];
    return true;
}

void cli_query_land(cli_run *run, re2d_asset *input)
{
    const int32_t op = run->args.operands.count > 1 ? re2d_word_index(run->args.operands.at[1],
                                                                      RE2D_WORDS("vertex", "pixel"))
                                                    : -1;
    double at[2] = {0};
    if (op < 0)
        cli_usage(run, "ask a landscape \"vertex X Y\" or \"pixel X Y\"");
    if (op < 0 || !cli_whole_operands(run, 2, at))
        return;
    cli_land_shot shot;
    if (cli_load_land_shot(run, input, &shot) && find_vertex(run, &shot, op == 1, at)) {
        re2d_writer w = {.out.pool = &run->pool};
        re2d_begin_object(&w, NULL);
        write_vertex(&w, shot.land, (int32_t)at[0], (int32_t)at[1]);
        re2d_end_object(&w);
        cli_answer(run, &w);
    }
    cli_land_shot_free(&shot);
}

void cli_query(cli_run *run)
{
    re2d_asset input;
    re2d_begin_array(&run->results, "answers");
    if (cli_open_operand(run, &input)) {
        if (re2d_asset_is_landscape(&input))
            cli_query_land(run, &input);
        else
            cli_query_world(run, &input);
    }
    re2d_end_array(&run->results);
    re2d_asset_close(&input);
}
