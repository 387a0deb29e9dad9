/* What rooms, doors, solids and groups become, and what is said of their mistakes. */
#include "render/storeys.h"
#include "tests/support/support.h"
#include "world/geometry.h"
#include "world/query.h"

SCRATCH_SUITE(rooms);

#define HALL "{'id': 'hall', 'rect': [0, 0, 480, 320], 'bottom': 0, 'top': 128"
#define STUDY "{'id': 'study', 'rect': [480, 40, 200, 200], 'bottom': 0, 'top': 128"
#define TWO_ROOMS "'rooms': [" HALL "}, " STUDY "}]"
#define DOOR "'doors': [{'id': 'door', 'between': ['hall', 'study']"

static void save_map(const char *members)
{
    save("m.re2dmap", quoted(re2d_format(&pool, "{'version': 2,\n%s}", members)));
}

/* Kept until the test ends, or the next is asked for. */
static const re2d_world *sound_world(const char *members)
{
    static re2d_scene_file *scene;
    if (scene)
        re2d_scene_file_free(scene);
    save_map(members);
    OK("re2dbake check m.re2dmap --strict");
    scene = load_scene("m.re2dmap");
    return scene->scene.world;
}

static void expect_answer(const char *input, const char *query, const char *answer)
{
    OK("re2dbake query %s %s", input, query);
    cr_assert(strstr(out, answer), "%s gave %s", query, out);
}

#define ANSWERS(query, answer) expect_answer("m.re2dmap", query, answer)

static void expect_error(const char *members, const char *message)
{
    save_map(members);
    EXITS(1, "re2dbake bake m.re2dmap");
    HAS(err, message);
    cr_assert_not(strstr(strstr(err, "error[") + 1, "error["), "more than one error: %s", err);
}

static int32_t count_skins(const re2d_world *world)
{
    int32_t skins = 0;
    RE2D_EACH (wall, world->walls)
        skins += wall->is_skin;
    return skins;
}

Test(rooms, two_rooms_are_two_cells_and_one_portal)
{
    const re2d_world *world = sound_world(TWO_ROOMS ", " DOOR ", 'width': 64, 'height': 96}]");
    cr_assert_eq(world->cells.count, 2);
    cr_assert_eq(world->portals.count, 1);
    cr_assert_eq(world->authored_walls, 3 + 3 + 5);
    cr_assert_eq(count_skins(world), 0);
    const re2d_portal *door = world->portals.at;
    cr_assert(door->from[1] == 108 && door->to[1] == 172 && world->openings.at->top == 96);
    for (int32_t surface = 0; surface < re2d_surface_count(world); surface++)
        cr_assert_eq(re2d_surface_color(world, surface), RE2D_WHITE);
}

Test(rooms, a_door_takes_its_place_and_sill_over_the_higher_floor)
{
    const re2d_world *world = sound_world(
        "'rooms': [" HALL "}, {'id': 'study', 'rect': [480, 40, 200, 200], 'bottom': 16, 'top': "
        "160}], " DOOR
        ", 'at': [480, 100], 'width': 48, 'height': 40, 'sill': 48, 'closed': true}]");
    const re2d_portal *door = world->portals.at;
    cr_assert(door->closed && door->from[1] == 76 && door->to[1] == 124);
    cr_assert(world->openings.at->bottom == 64 && world->openings.at->top == 104);
}

/* The colour in the middle of the picture from (x, 140), facing the wall at x = 480. */
static uint32_t color_from(const char *scene, int32_t x)
{
    OK("re2dbake render %s --camera %d,140,48,%d,0 --size 9x9 -o p.png", scene, x,
       x < 480 ? 0 : 180);
    return load_png("p.png").pixels[4 * 9 + 4];
}

Test(rooms, each_face_of_a_wall_has_its_rooms_look_on_both_targets)
{
    static const char *const targets[] = {"v2", "v6"};
    for (int32_t i = 0; i < 2; i++) {
        const re2d_world *world =
            sound_world(re2d_format(&pool,
                                    "'target': '%s', 'rooms': [" HALL
                                    ", 'wallColor': '#f00'}, " STUDY ", 'wallColor': '#00f'}]",
                                    targets[i]));
        cr_assert_eq(world->authored_walls, 8);
        cr_assert_eq(count_skins(world), 1);
        RE2D_EACH (wall, world->walls)
            cr_assert_eq(wall->flags, wall->is_skin && i ? RE2D_WALL_DRAWN : 0);
        cr_assert_eq(color_from("m.re2dmap", 300), RE2D_HEX(0xFF0000));
        cr_assert_eq(color_from("m.re2dmap", 600), RE2D_HEX(0x0000FF));
    }
}

Test(rooms, a_material_for_one_face_of_a_shared_wall_is_a_warning)
{
    OK("cp $SOURCE/fixtures/starter/textures/bricks.png .");
    save("s.json", quoted("{'world': 'm.re2dmap', 'materials': {'m': {'albedo': 'bricks.png'}}, "
                          "'surfaces': [{'room': 'study', 'kind': 'wall', 'material': 'm'}]}"));
    save_map(TWO_ROOMS);
    EXITS(1, "re2dbake check s.json --strict");
    HAS(err, "[WALL_SHARED]: \"hall.east\" and \"study.west\"");
    save_map("'rooms': [" HALL "}, " STUDY ", 'wallTag': 'own'}]");
    OK("re2dbake check s.json --strict");
    cr_assert_eq(color_from("s.json", 300), RE2D_WHITE);
    cr_assert_neq(color_from("s.json", 600), RE2D_WHITE);
}

Test(rooms, a_floor_right_on_a_ceiling_does_not_show_through_it)
{
    sound_world("'rooms': [" HALL ", 'ceilingColor': '#f00'}, {'id': 'loft', 'rect': [0, 0, 480, "
                "320], 'bottom': 128, 'top': 256, 'floorColor': '#00f'}], 'stairs': [{'id': 'up', "
                "'rect': [64, 0, 256, 64], 'steps': 8, 'base': 0, 'rise': 16}]");
    OK("re2dbake render m.re2dmap --camera 400,200,48,-150,25 -o p.png");
    const re2d_image picture = load_png("p.png");
    for (int32_t i = 0; i < picture.width * picture.height; i++)
        if (picture.pixels[i] == RE2D_HEX(0x0000FF))
            cr_assert_fail("the loft's floor shows at pixel %d", i);
}

Test(rooms, stairs_in_a_room_cut_their_well_through_the_ceiling)
{
    sound_world("'player': {}, 'rooms': [" HALL "}, {'id': 'loft', 'rect': [0, 0, 480, 320], "
                "'bottom': 144, 'top': 256}], 'stairs': [{'id': 'up', 'rect': [64, 0, 288, 64], "
                "'steps': 9, 'base': 0, 'rise': 16}], 'spawns': [{'id': 's', 'type': 'player', "
                "'x': 200, 'y': 200}]");
    ANSWERS("support 80 32 16 56", "\"ceiling\":256");
    ANSWERS("blocked 200 64 1 130 140", "true");
    ANSWERS("spanAt 200 100 136", "null");
}

Test(rooms, walls_stop_under_the_sky_but_not_before_a_higher_room)
{
    sound_world("'rooms': [" HALL "}, {'id': 'loft', 'rect': [300, 200, 180, 120], 'bottom': 144, "
                "'top': 256}, {'id': 'yard', 'rect': [0, 320, 480, 400], 'bottom': 0, 'top': 400, "
                "'sky': true, 'wallTop': 160}], 'doors': [{'id': 'gate', 'between': ['hall', "
                "'yard'], 'width': 64, 'height': 96}], 'target': 'v6'");
    ANSWERS("blocked 240 320 1 150 159", "true");
    ANSWERS("blocked 240 320 1 161 399", "false");
    ANSWERS("blocked 400 320 1 250 255", "true");
    ANSWERS("blocked 400 320 1 257 399", "false");
    OK("re2dbake bake m.re2dmap");
    for (int32_t baked = 0; baked < 2; baked++) {
        OK("re2dbake render m.re2d%s --camera 240,500,48,0,80 --size 9x9 -o p.png",
           baked ? "world" : "map");
        cr_assert_eq(load_png("p.png").pixels[40], RE2D_HEX(0x101820));
    }
}

Test(rooms, no_cut_ends_in_a_door)
{
    /* Whichever way the hall were cut into strips, the pillar's edge would run into a door. */
    const re2d_world *world = sound_world(
        "'rooms': [" HALL "}, " STUDY "}, {'id': 'porch', 'rect': [100, 320, 200, 100], 'bottom': "
        "0, 'top': 128}], 'solids': [{'id': 'p', 'rect': [200, 140, 40, 40], 'bottom': 0, 'top': "
        "128}], " DOOR ", 'width': 48}, {'id': 'out', 'between': ['hall', 'porch'], 'width': 48}]");
    int32_t doors = 0;
    RE2D_EACH (portal, world->portals)
        doors += portal->label.part != NULL;
    cr_assert_eq(doors, 2);
    cr_assert_eq(world->cells.count, 4 + 2);
    save_map("'rooms': [" HALL "}, " STUDY
             "}, {'id': 'loft', 'rect': [400, 0, 200, 140], 'bottom': "
             "144, 'top': 200}], " DOOR ", 'width': 48}]");
    OK("re2dbake bake m.re2dmap --strict");
    HAS(err, "info[DOOR_SPLIT]");
}

Test(rooms, repeats_count_x_fastest_and_their_id_selects_them_all)
{
    sound_world("'rooms': [" HALL
                "}], 'solids': [{'id': 'crate', 'tag': 'box', 'rect': [80, 80, 24, "
                "24], 'bottom': 0, 'top': 32, 'repeat': {'count': [3, 2], 'step': [120, 136]}}]");
    ANSWERS("support 330 90 32 56", "\"height\":32");
    OK("re2dbake bake m.re2dmap && cp $SOURCE/fixtures/starter/textures/bricks.png .");

    static const struct {
        const char *selector;
        int32_t count;
    } cases[] = {{"'id': 'crate'", 30},
                 {"'tag': 'box'", 30},
                 {"'id': 'crate.4'", 5},
                 {"'id': 'crate.4', 'box': [200, 216, 24, 24]", 5},
                 {"'id': 'hall', 'kind': 'wall'", 4},
                 {"'room': 'hall', 'kind': 'wall'", 28}};

    for (int32_t i = 0; i < 2 * RE2D_COUNT(cases); i++) {
        save("s.json", quoted(re2d_format(&pool,
                                          "{'world': 'm.re2d%s', 'materials': {'m': {'albedo': "
                                          "'bricks.png'}}, 'surfaces': [{%s, 'material': 'm'}]}",
                                          i % 2 ? "world" : "map", cases[i / 2].selector)));
        re2d_scene_file *file = load_scene("s.json");
        int32_t count = 0;
        for (int32_t surface = 0; surface < re2d_surface_count(file->scene.world); surface++)
            count += file->scene.styles[surface].material != NULL;
        cr_assert_eq(count, cases[i / 2].count, "%s selects %d", cases[i / 2].selector, count);
        re2d_scene_file_free(file);
    }
}

#define WING                                                                                       \
    "'rooms': [{'id': 'a', 'polygon': [[0, 0], [200, 0], [200, 100], [100, 100], [100, 160], [0, " \
    "160]], 'bottom': 0, 'top': 128}, {'id': 'b', 'rect': [200, 0, 100, 60], 'bottom': 0, 'top': " \
    "128, 'floorSlope': {'a': 0.125, 'b': 0}}], 'doors': [{'id': 'd', 'between': ['a', 'b'], "     \
    "'at': "                                                                                       \
    "[200, 20], 'width': 40}], 'stairs': [{'id': 's', 'rect': [0, 100, 100, 60], 'axis': 'y', "    \
    "'steps': 2, 'base': 0, 'rise': 8}], 'lights': [{'id': 'l', 'x': 50, 'y': 30, 'h': 64, "       \
    "'radius': 20, 'own': 7}], 'spawns': [{'id': 'p', 'type': 'player', 'x': 40, 'y': 50, "        \
    "'facing': 10}]"

Test(rooms, a_group_is_turned_then_moved_with_all_that_it_holds)
{
    save("wing.re2dmap", quoted("{'version': 2, " WING "}"));
    static const char *const forms[] = {"'include': 'wing.re2dmap'", WING};
    /* Where (50, 150) on the upper step and (280, 30) on the sloping floor go. */
    static const int32_t places[][4] = {
        {1050, 150, 1280, 30}, {850, 50, 970, 280}, {950, -150, 720, -30}, {1150, -50, 1030, -280}};
    for (int32_t turn = 0; turn < 4; turn++) {
        sound_world(re2d_format(&pool,
                                "'groups': [{'id': 'g', 'offset': [1000, 0, 64], 'turn': %d, %s}]",
                                90 * turn, forms[turn % 2]));
        const int32_t *p = places[turn];
        ANSWERS(re2d_format(&pool, "support %d %d 99 8", p[0], p[1]), "\"height\":80");
        ANSWERS(re2d_format(&pool, "support %d %d 99 8", p[2], p[3]), "\"height\":74");
    }
    OK("re2dbake bake m.re2dmap --depfile m.d");
    const cJSON *bake = parse(load_text("m.re2dworld"));
    cr_assert_str_eq(at(bake, "spawns/0/id")->valuestring, "g.p");
    cr_assert(number(bake, "spawns/0/x") == 1050 && number(bake, "spawns/0/y") == -40 &&
              number(bake, "spawns/0/h") == 64 && number(bake, "spawns/0/facing") == 280);
    cr_assert(number(bake, "lights/0/x") == 1030 && number(bake, "lights/0/own") == 7);
    sound_world("'rooms': [{'id': 'porch', 'rect': [-50, 0, 50, 50], 'bottom': 0, 'top': 99}], "
                "'doors': [{'id': 'in', 'between': ['porch', 'g.a']}], 'groups': [{'id': 'g', "
                "'include': 'wing.re2dmap'}]");
    OK("re2dbake bake m.re2dmap --depfile m.d");
    HAS(load_text("m.d"), "wing.re2dmap");
}

Test(rooms, a_camera_may_stand_in_a_room_and_look_at_a_door)
{
    save_map(TWO_ROOMS ", " DOOR ", 'width': 64, 'height': 96}]");
    save("s.json", quoted("{'world': 'm.re2dmap', 'cameras': {'a': {'in': 'study', 'x': 100, 'y': "
                          "200, 'lookAt': 'door'}, 'b': {'in': 'study', 'lookAt': [0, 10, 58]}}}"));
    re2d_scene_file *file = load_scene("s.json");
    const re2d_camera *a = &file->cameras.at[0].camera;
    const re2d_camera *b = &file->cameras.at[1].camera;
    cr_assert(a->at[0] == 580 && a->at[1] == 240 && a->yaw_deg == -135 && a->pitch_deg == 0);
    cr_assert(b->yaw_deg == 90 && b->pitch_deg == 45);
    re2d_scene_file_free(file);
    save("s.json", quoted("{'world': 'm.re2dmap', 'camera': {'in': 'studdy'}}"));
    EXITS(1, "re2dbake check s.json");
    HAS(err, "\"study\"");
}

Test(rooms, errors_name_what_the_author_wrote_at_its_line)
{
    expect_error(
        "'rooms': [" HALL "},\n{'id': 'b', 'rect': [400, 0, 99, 99], 'bottom': 100, 'top': 200}]",
        "m.re2dmap:3:1: error[ROOM_OVERLAP]: room \"b\" overlaps room \"hall\" at x 400 to 480");
    expect_error(TWO_ROOMS ",\n" DOOR ", 'width': 220}]",
                 "3:65: error[DOOR]: door \"door\" sticks out 10");
    expect_error(TWO_ROOMS ", " DOOR ", 'height': 100, 'sill': 48}]", "reaches up to 148");
    expect_error(TWO_ROOMS ", " DOOR ", 'at': [400, 100]}]", "from [480, 40] to [480, 240]");
    expect_error(TWO_ROOMS ", " DOOR "}, {'id': 'b', 'between': ['study', 'hall'], 'width': 9}]",
                 "door \"b\" overlaps door \"door\"");
    expect_error(TWO_ROOMS ", 'doors': [{'id': 'd', 'between': ['hall', 'stdy']}]", "\"study\"");
    expect_error("'rooms': [" HALL
                 "}, {'id': 'study', 'rect': [488, 0, 9, 9], 'bottom': 0, 'top': 9}], " DOOR "}]",
                 "8 apart along x");
    expect_error("'rooms': [" HALL
                 "}, {'id': 'study', 'rect': [480, 0, 9, 9], 'bottom': 128, 'top': 200}], " DOOR
                 "}]",
                 "share no height");
    expect_error("'rooms': [" HALL "}, " STUDY ", 'sky': 3}], " DOOR "}]", "\"sky\" must be");
    expect_error("'rooms': [" HALL ", 'wallTop': 64}]", "add \"sky\": true");
    expect_error(TWO_ROOMS
                 ", " DOOR
                 "}], 'solids': [{'id': 's', 'rect': [470, 0, 10, 300], 'bottom': 0, 'top': 128}]",
                 "opens nothing");
    expect_error(
        "'stairs': [{'id': 's', 'rect': [0, 0, 64, 64], 'steps': 2, 'base': 0, 'rise': 8}]",
        "\"top\" is missing");
    expect_error("'rooms': [" HALL "}], 'stairs': [{'id': 's', 'rect': [0, 0, 256, 64], "
                 "'steps': 8, 'base': 0, 'rise': 16}]",
                 "at 128, is in no room; room \"hall\" ends at 128");
    expect_error("'rooms': [" HALL ", 'floorSlope': {'a': 0.1, 'b': 0}}], 'solids': [{'id': 's', "
                 "'rect': [100, 9, 200, 9], 'bottom': 0, 'top': 20}]",
                 "[SOLID_IN_SLOPE]");
    expect_error("'rooms': [" HALL ", 'repeat': {'count': [300, 300], 'step': [480, 320]}}]",
                 "[LIMIT]");
    expect_error("'groups': [{'id': 'g', 'include': 'm.re2dmap'}]",
                 "[GROUP]: \"m.re2dmap\" includes itself");
    save_map("'groups': [{'id': 'g', 'include': 'none.re2dmap'}]");
    EXITS(3, "re2dbake bake m.re2dmap");
    HAS(err, "m.re2dmap:2:35: error[FILE_NOT_FOUND]");
    expect_error("'rooms': [" HALL ", 'repeat': {'count': [200, 200], 'step': [480, 320]}}], "
                 "'doors': [{'id': 'last', 'between': ['hall.39998', 'hall.39999']}]",
                 "over 65536 walls and openings");
    expect_error("'groups': [{'id': 'g', 'turn': 45}]", "90, 180 or 270");
    save("wing.re2dmap", quoted("{'version': 2,\n\n'rooms': [" HALL "}]}"));
    expect_error("'rooms': [" HALL "}], 'groups': [{'id': 'g', 'include': 'wing.re2dmap'}]",
                 "wing.re2dmap:3:11: error[ROOM_OVERLAP]: room \"g.hall\"");
}

Test(rooms, harmless_mistakes_are_pointed_out)
{
    save_map("'rooms': [" HALL "}, {'id': 'loft', 'rect': [0, 0, 480, 100], 'bottom': 144, 'top': "
             "200}], 'solids': [{'id': 's', 'rect': [900, 0, 9, 9], 'bottom': 0, 'top': 9}], "
             "'slopes': [{'id': 'r', 'rect': [64, 64, 128, 64], 'from': 0, 'to': 24}], 'doors': "
             "[{'id': 'd', 'between': ['hall', 'r']}]");
    OK("re2dbake bake m.re2dmap");
    HAS(err, "warning[SOLID_OUTSIDE]");
    HAS(err, "info[DOOR_NEEDLESS]");
    HAS(err, "info[SLOPE_SEAM]");
}

Test(rooms, in_version_1_the_keys_are_the_games_own)
{
    save("a.re2dmap", sound_map());
    save("b.re2dmap", replaced(sound_map(), "{", "{\"rooms\": 3, \"doors\": [{}], \"player\": 1,"));
    OK("re2dbake bake a.re2dmap && re2dbake bake b.re2dmap --strict && cmp a.re2dworld "
       "b.re2dworld");
    save_map(TWO_ROOMS);
    EXITS(1, "re2dbake world-compile m.re2dmap --renderer");
    HAS(out, "SDK_WORLD_VERSION");
}

Test(rooms, export_replaces_only_an_export_and_says_what_is_lost)
{
    save_map(TWO_ROOMS ", " DOOR ", 'closed': true}]");
    save("work.re2dmap", sound_map());
    EXITS(1, "re2dbake export m.re2dmap -o work.re2dmap");
    cr_assert_str_eq(load_text("work.re2dmap"), sound_map());
    OK("re2dbake export m.re2dmap -o plain.re2dmap && re2dbake export m.re2dmap -o plain.re2dmap");
    HAS(err, "info[ENGINE_COMPILER]");
    OK("re2dbake world-compile plain.re2dmap --renderer");
    save("b.re2dmap",
         quoted("{'version': 1, 'world': {'rect': [0, 0, 99, 99], 'bottom': 0, 'top': 99}, "
                "'brushes': [{'id': 'b', 'rect': [9, 9, 9, 9], 'bottom': 0, 'top': 9}], "
                "'entities': [{'id': 'e', 'kind': 'lift', 'brush': 'b'}]}"));
    OK("re2dbake export b.re2dmap -o plain.re2dmap && re2dbake bake plain.re2dmap");
    HAS(err, "[ENTITY_LOST]");
}

Test(rooms, an_export_keeps_a_solids_tag_and_tells_of_a_doors)
{
    save_map(TWO_ROOMS ", " DOOR ", 'tag': 'oak'}], 'solids': [{'id': 'crate', 'rect': [9, 9, 40, "
                       "40], 'bottom': 0, 'top': 20, 'tag': 'pine'}]");
    OK("re2dbake export m.re2dmap -o plain.re2dmap");
    HAS(err, "no tag or colour for a shut door");
    HAS(err, "no tag for a solid's top");
    OK("re2dbake export m.re2dmap -o plain.re2dmap --target v6");
    HAS(load_text("plain.re2dmap"), "\"tags\": [\"pine\"]");
    OK("re2dbake bake plain.re2dmap");
}

Test(rooms, the_floor_over_a_pillar_is_on_its_rooms_storey)
{
    const re2d_world *world = sound_world(
        "'rooms': [" HALL
        "}, {'id': 'loft', 'rect': [0, 0, 480, 320], 'bottom': 144, 'top': 256}], "
        "'stairs': [{'id': 'up', 'rect': [96, 0, 288, 64], 'steps': 9, 'base': 0, 'rise': 16}], "
        "'solids': [{'id': 'pillar', 'rect': [96, 160, 24, 24], 'bottom': 0, 'top': 128}]");
    const int32_t span = re2d_span_at(world, (const float[]){100, 170, 200});
    const int32_t cell = world->spans.at[span].cell;
    cr_assert_eq(re2d_storey_spans(&pool, world, 0)[cell], -1);
    cr_assert_eq(re2d_storey_spans(&pool, world, 1)[cell], span);
}

Test(rooms, a_changed_golden_names_the_room_and_its_line)
{
    save_map("'rooms': [\n" HALL ", 'floorColor': '#888'}]");
    save("re2dbake.json", quoted("{'goldens': ['m.re2dmap']}"));
    OK("re2dbake test --update");
    save("m.re2dmap", replaced(load_text("m.re2dmap"), "#888", "#f00"));
    EXITS(1, "re2dbake test");
    HAS(err, "floor of room \"hall\" at m.re2dmap:3 (");
}

static float top_of(const re2d_world *world, const char *id)
{
    float top = -INFINITY;
    RE2D_EACH (wall, world->walls)
        if (re2d_same(wall->label.id, id))
            top = RE2D_MAX(top, wall->top);
    return top;
}

static const re2d_world *house_with(int32_t loft_depth, const char *yard)
{
    return sound_world(re2d_format(
        &pool,
        "'rooms': [" HALL "}, {'id': 'loft', 'rect': [0, %d, 480, %d], 'bottom': 144, 'top': 256}, "
        "{'id': 'yard', 'rect': [-80, 320, 800, 360], 'bottom': 0, 'top': 400%s}], 'doors': ["
        "{'id': 'gate', 'between': ['hall', 'yard'], 'width': 64}, "
        "{'id': 'window', 'between': ['loft', 'yard'], 'width': 64}]",
        320 - loft_depth, loft_depth, yard));
}

Test(rooms, a_wall_that_a_yard_sees_runs_up_to_the_next_storey)
{
    const int32_t walls = house_with(320, "")->authored_walls;
    cr_assert_eq(top_of(house_with(320, ""), "hall.east"), 128);
    const re2d_world *world = house_with(320, ", 'sky': true");
    cr_assert_eq(world->authored_walls, walls);
    cr_assert(top_of(world, "hall.east") == 144 && top_of(world, "hall.west") == 144);
    cr_assert(top_of(world, "hall.north") == 128 && top_of(world, "loft.east") == 256);
    /* It would stand over the roof behind the loft. */
    cr_assert_eq(top_of(house_with(160, ", 'sky': true"), "hall.east"), 128);
}
