/* Each of the engine's queries, with answers worked out from the engine's rules. */
#include "tests/support/support.h"

#include <math.h>

/* Two rooms of 100 each way, parted at x = 100 by a wall with a door from y = 30 to 70, 80 high.
   Walls are 0 to 6, the door's closure is 7, and floors and ceilings are 8 to 11. */
static void set_up(void)
{
    enter_scratch();
    OK("cp $SOURCE/fixtures/pinned/{two-rooms,courtyard}.re2dmap .");
}

TestSuite(queries, .init = set_up, .fini = leave_scratch);

typedef struct {
    const char *op;
    const char *args;
    const char *answer;
} question;

/* Asks them in one scene, so that later ones see the edits, and of a bake too. */
static void expect_answers(const char *map, const question *questions, int32_t count)
{
    const char *list = "";
    for (int32_t i = 0; i < count; i++)
        list = re2d_format(&pool, "%s%s{'op': '%s', 'args': [%s]}", list, i ? "," : "",
                           questions[i].op, questions[i].args);
    OK("re2dbake bake %s.re2dmap", map);
    for (int32_t baked = 0; baked < 2; baked++) {
        save("s.json", quoted(re2d_format(&pool, "{'world': '%s.%s', 'queries': [%s]}", map,
                                          baked ? "re2dworld" : "re2dmap", list)));
        OK("re2dbake query s.json");
        const char *line = out;
        for (int32_t i = 0; i < count; i++, line += strcspn(line, "\n") + 1) {
            const char *answer = re2d_text_n(&pool, line, strcspn(line, "\n"));
            cr_assert(cJSON_Compare(parse(answer), parse(quoted(questions[i].answer)), true),
                      "%s %s gave %s", questions[i].op, questions[i].args, answer);
        }
        cr_assert_str_empty(line);
    }
}

Test(queries, cells_and_spans_are_half_open)
{
    static const question questions[] = {{"cellAt", "0, 0", "0"},
                                         {"cellAt", "99.99, 50", "0"},
                                         {"cellAt", "100, 50", "1"},
                                         {"cellAt", "200, 50", "null"},
                                         {"cellAt", "50, 100", "null"},
                                         {"cellAt", "-0.01, 50", "null"},
                                         {"spanAt", "150, 50, 0", "1"},
                                         {"spanAt", "150, 50, 99.99", "1"},
                                         {"spanAt", "150, 50, 100", "null"},
                                         {"spanAt", "150, 50, -0.01", "null"},
                                         {"cellAt", "1000001, 0", "'error'"}};
    expect_answers("two-rooms", questions, RE2D_COUNT(questions));
}

/* The gallery has spans 3, from 0 to 112, and 4, from 128 to 240. */
Test(queries, support_is_the_highest_floor_within_a_step_that_has_headroom)
{
    static const char lower[] = "{'span': 3, 'height': 0, 'ceiling': 112}";
    static const char upper[] = "{'span': 4, 'height': 128, 'ceiling': 240}";
    static const question questions[] = {
        {"support", "500, 100, 0, 56", lower},       {"support", "500, 100, 110, 56, 17", lower},
        {"support", "500, 100, 110, 56, 18", upper}, {"support", "500, 100, 200, 112", upper},
        {"support", "500, 100, 120, 56", "null"},    {"support", "500, 100, 0, 113", "null"},
        {"support", "500, 100, 240, 56", "null"},    {"support", "-5, 100, 0, 56", "null"},
        {"support", "500, 100, 0, 0", "'error'"},    {"support", "500, 100, 0, 56, -1", "'error'"}};
    expect_answers("courtyard", questions, RE2D_COUNT(questions));
}

Test(queries, walls_block_a_body_and_so_does_a_door_that_is_shut_or_too_low)
{
    static const question questions[] = {
        {"blocked", "50, 10, 10, 1, 56", "true"},    {"blocked", "50, 10.5, 10, 1, 56", "false"},
        {"blocked", "50, 5, 10, 100, 156", "false"}, {"blocked", "500, 500, 10, 1, 56", "false"},
        {"blocked", "100, 50, 19, 0, 80", "false"},  {"blocked", "100, 50, 20, 0, 80", "true"},
        {"blocked", "100, 50, 8, 1, 81", "true"},    {"blocked", "100, 50, 8, -1, 56", "true"},
        {"portalClosed", "'door', true", "'ok'"},    {"blocked", "100, 50, 8, 1, 56", "true"},
        {"portalClosed", "0, false", "'ok'"},        {"blocked", "100, 50, 8, 1, 56", "false"},
        {"portalClosed", "1, true", "'error'"},      {"blocked", "50, 50, -1, 1, 56", "'error'"},
        {"blocked", "50, 50, 8, 56, 56", "'error'"}};
    expect_answers("two-rooms", questions, RE2D_COUNT(questions));
}

#define HIT(fraction, x, y, h, wall, span, ceiling)                                                \
    "{'fraction': " #fraction ", 'x': " #x ", 'y': " #y ", 'height': " #h ", 'wall': " #wall       \
    ", 'span': " #span ", 'ceiling': " #ceiling "}"

Test(queries, a_ray_stops_at_the_first_surface)
{
    static const question questions[] = {
        {"ray", "50, 50, 40, 150, 50, 40", "null"},
        {"ray", "50, 50, 40, 350, 50, 40", HIT(0.5, 200, 50, 40, 3, -1, false)},
        {"ray", "50, 50, 90, 250, 50, 90", HIT(0.25, 100, 50, 90, 6, -1, false)},
        {"ray", "150, 50, 50, 150, 50, -50", HIT(0.5, 150, 50, 0, -1, 1, false)},
        {"ray", "{'x': 50, 'y': 50, 'h': 50}, {'x': 50, 'y': 50, 'height': 250}",
         HIT(0.25, 50, 50, 100, -1, 0, true)},
        {"ray", "-50, 50, 40, 50, 50, 40", HIT(0.5, 0, 50, 40, 2, -1, false)},
        {"portalClosed", "0, true", "'ok'"},
        {"ray", "50, 50, 40, 150, 50, 40", HIT(0.5, 100, 50, 40, 7, -1, false)}};
    expect_answers("two-rooms", questions, RE2D_COUNT(questions));
}

Test(queries, surfaces_are_walls_then_closures_then_each_floor_and_ceiling)
{
    static const question questions[] = {
        {"surface", "'lintel'", "{'kind': 0, 'primitive': 6, 'cell': -1, 'span': -1}"},
        {"surface", "7", "{'kind': 0, 'primitive': 7, 'cell': -1, 'span': -1}"},
        {"surface", "8", "{'kind': 1, 'primitive': 0, 'cell': 0, 'span': 0}"},
        {"surface", "11", "{'kind': 2, 'primitive': 1, 'cell': 1, 'span': 1}"},
        {"surface", "12", "null"},
        {"surface", "-1", "null"}};
    expect_answers("two-rooms", questions, RE2D_COUNT(questions));
}

Test(queries, a_lift_moves_the_floor_and_shrinks_the_door)
{
    static const question questions[] = {
        {"heights", "1, 30, 100", "'ok'"},
        {"support", "150, 50, 30, 56", "{'span': 1, 'height': 30, 'ceiling': 100}"},
        {"spanAt", "150, 50, 10", "null"},
        {"ray", "50, 50, 10, 150, 50, 10", HIT(0.5, 100, 50, 10, 7, -1, false)},
        {"blocked", "100, 50, 8, 1, 56", "true"},
        {"blocked", "100, 50, 8, 30, 80", "false"},
        {"heights", "1, 60, 60", "'error'"},
        {"heights", "2, 0, 60", "'error'"},
        {"spanAt", "150, 50, 30", "1"}};
    expect_answers("two-rooms", questions, RE2D_COUNT(questions));
}

/* The lamp is at (150, 50, 60), with a radius of 300, in the room whose own level is a half. */
Test(queries, light_is_the_spans_level_and_each_lamp_that_is_not_shadowed)
{
    OK("re2dbake query two-rooms.re2dmap lightAt 150 50 30");
    cr_assert_float_eq(result("level"), 0.5 + pow(1 - 30.0 / 300, 2), 1e-5);
    OK("re2dbake query two-rooms.re2dmap lightAt 50 50 60");
    cr_assert_float_eq(result("g"), 1 + pow(1 - 100.0 / 300, 2), 1e-5);
    OK("re2dbake query two-rooms.re2dmap lightAt 90 5 60");
    cr_assert_eq(result("level"), 1);
    OK("re2dbake query two-rooms.re2dmap lightAt 250 50 60");
    cr_assert_str_eq(out, "null\n");
}

Test(queries, one_that_is_refused_says_why)
{
    static const struct {
        const char *words;
        int32_t code;
        const char *reason;
    } cases[] = {{"cellat 1 1", 2, "\"cellAt\""},
                 {"ray 1 2 3", 2, "number of arguments"},
                 {"cellAt one 1", 2, "must be numbers"},
                 {"cellAt 2000000 1", 1, "within 1,000,000"},
                 {"blocked 1 1 8 56 1", 1, "high must be above low"},
                 {"portalClosed dor true", 1, "\"door\""},
                 {"heights 7 0 50", 1, "no such span"},
                 {"", 2, "give an operation"}};

    for (int32_t i = 0; i < RE2D_COUNT(cases); i++) {
        EXITS(cases[i].code, "re2dbake query two-rooms.re2dmap %s", cases[i].words);
        HAS(err, cases[i].reason);
    }
}
