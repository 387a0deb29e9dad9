/* Baking and checking maps, as their authors do. */
#include "tests/support/support.h"

SCRATCH_SUITE(maps);

/* The sound map with one change. */
static void change(const char *old, const char *new)
{
    save("m.re2dmap", replaced(sound_map(), quoted(old), quoted(new)));
}

#define WALLS "'walls': ["
#define ROOT "'version': 1,"
#define SPAWN ROOT "'spawns': [{'id': 's', 'type': 'player', 'x': 50, 'y': 50}],"
#define ISLAND                                                                                     \
    "'cells': [{'id': 'far', 'polygon': [[300,0],[400,0],[400,100],[300,100]], 'spans': "          \
    "[{'bottom': 0, 'top': 50}]},"
#define BOX "'world': {'rect': [500, 0, 100, 100], 'bottom': 0, 'top': 90},"

// clang-format off
static const struct { const char *code; int32_t exit; const char *old; const char *new; } faults[] = {
    {"JSON_PARSE", 1, "'top': 80}", "'top': 80"},
    {"VERSION", 1, ROOT, "'version': 3,"},
    {"FIELD", 1, "'#806040'", "'brown'"},
    {"FIELD", 1, "'level': 0.5", "'level': null"},
    {"FIELD", 1, "'radius': 300", "'radius': 1e999"},
    {"FIELD", 1, ROOT, ROOT "'meta': {'title': 7},"},
    {"RANGE", 1, "[0, 0, 100, 100]", "[0, 0, 100, 2e6]"},
    {"CELL_SIZE", 1, "[0, 0, 100, 100]", "[0, 0, 100, -1]"},
    {"CELL_NO_SPANS", 1, "[{'bottom': 0, 'top': 100, 'floorColor': '#806040'}]", "[]"},
    {"SPAN_HEIGHT", 1, "'top': 100, 'floorColor'", "'top': -1, 'floorColor'"},
    {"SPAN_OVERLAP", 1, "'#806040'}", "'#806040'}, {'bottom': 90, 'top': 150}"},
    {"RENDERER_XY_OVERLAP", 1, "'cells': [", "'cells': [{'id': 'up', 'rect': [9, 9, 9, 9], 'spans': [{'bottom': 200, 'top': 300}]},"},
    {"WALL_DEGENERATE", 1, "'to': [200, 0]", "'to': [0, 0]"},
    {"WALL_HEIGHT", 1, "'bottom': 80", "'bottom': 100"},
    {"ID_DUPLICATE", 1, "'south'", "'north'"},
    {"PORTAL_CELL", 1, "'cellB': 'east'", "'cellB': 'eats'"},
    {"PORTAL_SELF", 1, "'cellB': 'east'", "'cellB': 'west'"},
    {"PORTAL_NO_OPENING", 1, "[{'bottom': 0, 'top': 80}]", "[]"},
    {"PORTAL_EDGE", 1, "'to': [100, 70], 'openings'", "'to': [100, 170], 'openings'"},
    {"PORTAL_OPENING", 1, "'top': 80}", "'top': 180}"},
    {"POLYGON", 1, "'rect': [0, 0, 100, 100]", "'polygon': [[0, 0], [100, 0], [100, 100]]"},
    {"BRUSH_COMPILE", 1, ROOT, ROOT BOX "'brushes': [{'id': 'b', 'polygon': [[510,10],[590,10],[550,20],[550,90]], 'bottom': 0, 'top': 9}],"},
    {"BRUSH_BOUNDS_DERIVED", 0, ROOT, ROOT "'brushes': [{'id': 'b', 'rect': [500, 0, 9, 9], 'bottom': 0, 'top': 9}],"},
    {"TARGET", 1, ROOT, SPAWN "'target': 'v2',"},
    {"LEAK", 0, "'to': [200, 0], 'bottom': 0, 'top': 100", "'to': [200, 0], 'bottom': 0, 'top': 90"},
    {"CELLS_UNJOINED", 0, "'bottom': 80", "'bottom': 90"},
    {"WALL_ACROSS_PORTAL", 0, "'bottom': 80", "'bottom': 0"},
    {"COPLANAR_OVERLAP", 0, WALLS, WALLS "{'id': 'x', 'from': [20, 0], 'to': [60, 0], 'bottom': 9, 'top': 50},"},
    {"ROOM_UNREACHABLE", 0, "'cells': [", "'spawns': [{'id': 's', 'type': 0, 'x': 50, 'y': 50}]," ISLAND},
    {"SPAWN_OUTSIDE", 0, ROOT, ROOT "'spawns': [{'id': 's', 'type': 'item', 'x': -5, 'y': 50}],"},
    {"MIRROR", 0, "'id': 'door',", "'id': 'door', 'mirror': true,"},
    {"LAMP_OUTSIDE", 0, "'h': 60", "'h': 100"},
    {"KEY_MISSPELT", 0, "'floorColor'", "'floorColour'"},
    {"KEY_MISSPELT", 0, "'shadow': true", "'Shadow': true"},
    {"KEY_DUPLICATE", 0, "'radius': 300", "'radius': 300, 'radius': 9"},
};

/* Each comes close to a fault above. */
static const char *const sound[][2] = {
    {ROOT, ROOT},
    {ROOT, SPAWN},
    {"'cells': [", ISLAND},
    {"'id': 'door',", "'id': 'door', 'door': true, 'locked': 1, 'sound': 'creak', 'sky': true,"},
    {"'h': 60", "'h': 0"},
    {"'#806040'", "'#864'"},
    {WALLS, WALLS "{'id': 'rail', 'from': [100, 30], 'to': [100, 70], 'bottom': 0, 'top': 30},"},
    {WALLS, WALLS "{'id': 'twin', 'from': [0, 0], 'to': [0, 100], 'bottom': 0, 'top': 100},"},
    {WALLS, WALLS "{'id': 'buried', 'from': [0, 0], 'to': [90, 0], 'bottom': -9, 'top': 0},"},
    {"'from': [0, 0], 'to': [0, 100]", "'from': [9, 0], 'to': [3, 100]"},
    {"'to': [100, 70], 'bottom': 80, 'top': 100}\n  ],", "'to': [100, 70], 'bottom': 0, 'top': 100}], 'cutWalls': true,"},
    {"'h': 60", "'h': 100, 'ignore': ['LAMP_OUTSIDE']"},
    {"'h': 60, 'radius': 300, 'shadow': true}]", "'h': 100, 'radius': 9}], 'ignore': ['LAMP_OUTSIDE']"},
    {ROOT, ROOT BOX "'brushes': [{'id': 'b', 'rect': [510, 10, 60, 60], 'holes': [[520, 20, 9, 9]], 'bottom': 0, 'top': 40}, {'id': 'c', 'polygon': [[550,50],[590,60],[560,90]], 'bottom': 10, 'top': 20, 'subtract': true}],"},
};

// clang-format on

Test(maps, each_fault_is_found_and_located)
{
    for (int32_t i = 0; i < RE2D_COUNT(faults); i++) {
        change(faults[i].old, faults[i].new);
        EXITS(faults[i].exit, "re2dbake check m.re2dmap --json # %s", faults[i].code);
        const cJSON *diagnostics = at(parse(out), "diagnostics");
        bool found = false;
        RE2D_JSON_EACH (d, diagnostics)
            found |= re2d_same(re2d_json_text(d, "code"), faults[i].code) &&
                     number(d, "line") > 0 && number(d, "column") > 0 && re2d_json_text(d, "hint");
        cr_expect(found, "no %s in %.900s", faults[i].code, out);
    }
}

Test(maps, sound_maps_raise_no_alarm)
{
    for (int32_t i = 0; i < RE2D_COUNT(sound); i++) {
        change(sound[i][0], sound[i][1]);
        OK("re2dbake check m.re2dmap --strict # %d", i);
    }
    OK("re2dbake check $DEMO/courtyard.json --strict && re2dbake check "
       "$SOURCE/fixtures/starter/scenes/hall.json --strict");
}

Test(maps, lamp_budgets_and_limits_warn_only_when_passed)
{
    static const struct {
        int32_t added;
        const char *has;
        const char *lacks;
    } cases[] = {{15, "shadowLights 16/16", "_DROPPED"},
                 {16, "LAMP_DROPPED", "NEAR_LIMIT"},
                 {16, "SHADOW_DROPPED", "more ["},
                 {120, "NEAR_LIMIT", "error["},
                 {120, "and 95 more [LAMP_DROPPED]", "error["},
                 {128, "error[LIMIT]", "_DROPPED"}};

    for (int32_t i = 0; i < RE2D_COUNT(cases); i++) {
        const char *lamps = "'lights': [";
        for (int32_t k = 0; k < cases[i].added; k++)
            lamps = re2d_format(&pool, "%s{'x': 9, 'y': 9, 'h': 9, 'radius': 500, 'shadow': true},",
                                lamps);
        change("'lights': [", lamps);
        sh("re2dbake check m.re2dmap 2>&1");
        HAS(out, cases[i].has);
        LACKS(out, cases[i].lacks);
    }
}

Test(maps, errors_come_all_at_once_and_leave_the_last_bake)
{
    save("m.re2dmap", sound_map());
    OK("re2dbake bake m.re2dmap && cp m.re2dworld w && cp m.re2dlight l");
    save("m.re2dmap", replaced(replaced(replaced(sound_map(), "#aa8866", "#aa886"),
                                        "\"bottom\": 80", "\"bottom\": 120"),
                               "\"east\", \"from\"", "\"eats\", \"from\""));
    EXITS(1, "re2dbake bake m.re2dmap");
    HAS(err, "m.re2dmap:8:87: error[FIELD]");
    HAS(err,
        "m.re2dmap:14:80: error[WALL_HEIGHT]: wall \"lintel\": top 100 is not above bottom 120");
    HAS(err, "did you mean \"east\"?");
    OK("cmp m.re2dworld w && cmp m.re2dlight l && [ $(ls -A | grep -c re2dtmp) = 0 ]");
}

Test(maps, any_way_of_saving_gives_the_same_bake)
{
    save("m.re2dmap", sound_map());
    OK("re2dbake bake m.re2dmap");
    static const char *const forms[] = {"printf '\\xef\\xbb\\xbf'; cat",
                                        "iconv -t UTF-16",
                                        "printf '\\xfe\\xff'; iconv -t UTF-16BE",
                                        "sed 's/$/\\r/'",
                                        "echo '// plan'; sed 's|\"walls\"|/* \" */ &|'",
                                        "sed 's/true}]/true,},]/'"};
    for (int32_t i = 0; i < RE2D_COUNT(forms); i++)
        OK("{ %s; } <m.re2dmap >'Карта 1.RE2DMAP' && LC_ALL=de_DE.UTF-8 re2dbake bake 'Карта "
           "1.RE2DMAP' && cmp m.re2dworld 'Карта 1.re2dworld' && cmp m.re2dlight 'Карта "
           "1.re2dlight'",
           forms[i]);
}

Test(maps, utf_16_is_not_guessed_at_or_mended)
{
    save("m.re2dmap", sound_map());
    EXITS(1, "iconv -t UTF-16LE m.re2dmap >bare.re2dmap && re2dbake bake bare.re2dmap");
    HAS(err, "UTF-16 with no byte order mark");
    /* Half of a surrogate pair, as the third character. */
    save_bytes("half.re2dmap", "\xFF\xFE{\0\"\0\0\xD8\"\0}\0", 12);
    EXITS(1, "re2dbake bake half.re2dmap");
    HAS(err, "half.re2dmap:1:3: error[JSON_PARSE]");
}

Test(maps, text_in_a_code_page_is_refused_and_not_mangled)
{
    save("m.re2dmap", replaced(sound_map(), "\"version\": 1,",
                               "\"version\": 1, \"meta\": {\"title\": \"Caf\xE9\"},"));
    EXITS(1, "re2dbake bake m.re2dmap");
    HAS(err, "m.re2dmap:2:39: error[JSON_PARSE]");
    HAS(err, "save the file as UTF-8");
    OK("iconv -f latin1 -t utf8 m.re2dmap >u.re2dmap && re2dbake bake u.re2dmap && grep -c Café "
       "u.re2dworld");
}

Test(maps, authored_work_is_never_overwritten)
{
    save("m.re2dmap", sound_map());
    OK("re2dbake bake m.re2dmap && sed 's/,\"baked\".*/}/' m.re2dworld >native.re2dworld && cp "
       "native.re2dworld kept");
    EXITS(1, "re2dbake bake native.re2dworld");
    EXITS(1, "re2dbake bake m.re2dmap -o native.re2dworld");
    EXITS(1, "re2dbake bake m.re2dmap -o m.re2dmap");
    HAS(err, "error[OVERWRITE]");
    OK("cmp native.re2dworld kept && re2dbake bake native.re2dworld -o n.re2dworld && re2dbake "
       "compare n.re2dworld m.re2dworld");
    OK("{ echo '// x'; cat kept; } >native.re2dworld && re2dbake check native.re2dworld");
    HAS(err, "JSON_LENIENT");
}

Test(maps, what_the_old_compiler_dropped_is_carried)
{
    const char *map =
        replaced(replaced(sound_map(), "\"id\": \"door\",", "\"id\": \"door\", \"closed\": true,"),
                 "\"radius\": 300", "\"radius\": 300, \"flicker\": {\"rate\": 3}");
    save("m.re2dmap", replaced(replaced(map, "\"floorColor\": \"#806040\"",
                                        quoted("'id': 'pit', 'floorColor': '#864f', 'tags': [' wet "
                                               "'], 'ceilingSlope': {'a': 0.25, 'b': 0}")),
                               "\"tag\": \"outer\"", "\"flags\": 3"));
    OK("re2dbake bake m.re2dmap --no-tables --json");
    HAS(out, "the map has span tags");
    re2d_scene_file *file = load_scene("m.re2dworld");
    const re2d_world *w = file->scene.world;
    cr_assert(file->world.wire_version == 6 && w->portals.at[0].closed &&
              w->lamps[0].flicker_rate == 3 && w->walls.at[0].flags == 3 &&
              w->spans.at[0].ceiling.slope[0] == 0.25F &&
              w->spans.at[0].floor.color == RE2D_HEX(0x886644));
    cr_assert(re2d_same(w->spans.at[0].label.id, "pit") &&
              re2d_same(w->spans.at[0].floor.tags.at[0], "wet"));
    re2d_scene_file_free(file);
    OK("re2dbake query m.re2dworld ray 50 50 50 50 -9 50 && re2dbake query m.re2dworld blocked 50 "
       "1 2 9 20");
    cr_assert_str_eq(out, "null\ntrue\n");
}

Test(maps, every_wire_version_round_trips_and_no_damage_passes_unseen)
{
    save("m.re2dmap",
         replaced(sound_map(), "\"floorColor\"", "\"tags\": [\"wet\"], \"floorColor\""));
    re2d_scene_file *file = load_scene("m.re2dmap");
    for (int32_t version = 1; version <= 6; version++) {
        const re2d_bytes payload = re2d_wire_encode(&pool, file->scene.world, version);
        uint8_t *bytes = re2d_copy(&pool, payload.at, payload.size);
        /* A byte changed is either refused, or is data that encodes to the same bytes again. */
        for (size_t i = 0; i <= payload.size; i += i < 1500 || i + 400 > payload.size ? 1 : 37) {
            re2d_world world;
            re2d_pool scratch = {0};
            int32_t found = 0;
            if (i < payload.size)
                bytes[i] ^= 0x41;
            const bool accepted =
                !re2d_wire_decode((re2d_bytes){bytes, payload.size}, &world, &found).rule;
            const re2d_bytes again = accepted ? re2d_wire_encode(&scratch, &world, found) : payload;
            if (accepted ? again.size != payload.size || memcmp(again.at, bytes, again.size) != 0
                         : i == payload.size)
                cr_assert_fail("version %d, byte %zu", version, i);
            if (i < payload.size)
                bytes[i] ^= 0x41;
            re2d_world_free(&world);
            re2d_pool_free(&scratch);
        }
    }
    re2d_scene_file_free(file);
}

Test(maps, damaged_or_mismatched_bakes_are_reported_and_not_used)
{
    save("m.re2dmap", sound_map());
    change("'x': 150", "'x': 120");
    OK("re2dbake bake m.re2dmap -o other.re2dworld && re2dbake bake "
       "$SOURCE/fixtures/two-rooms.re2dmap -o w.re2dworld && re2dbake check w.re2dworld --strict "
       "&& re2dbake render w.re2dworld -o good.png");
    EXITS(1, "cp other.re2dlight w.re2dlight && re2dbake check w.re2dworld");
    HAS(err, "error[TABLES_STALE]");
    OK("re2dbake render w.re2dworld -o again.png && cmp good.png again.png");
    EXITS(1, "printf x | dd of=other.re2dlight bs=1 seek=60 conv=notrunc && re2dbake check "
             "other.re2dlight");
    HAS(err, "TABLES_CORRUPT");
    EXITS(1,
          "sed -i 's/\"data\":\"5244/\"data\":\"5245/' w.re2dworld && re2dbake info w.re2dworld");
    HAS(err, "loader rule C6");
}

Test(maps, a_new_target_warns_and_compare_says_what_changed)
{
    save("m.re2dmap", sound_map());
    OK("re2dbake bake m.re2dmap -o a.re2dworld && re2dbake bake m.re2dmap -o b.re2dworld && "
       "re2dbake bake m.re2dmap -o b.re2dworld --strict");
    OK("re2dbake bake m.re2dmap -o b.re2dworld --target v6");
    HAS(err, "TARGET_CHANGED");
    save("m.re2dmap",
         replaced(replaced(sound_map(), "#aa8866", "#aa8867"), "\"walls\": [",
                  quoted(WALLS
                         "{'id': 'new', 'from': [9, 9], 'to': [20, 20], 'bottom': 0, 'top': 9},")));
    EXITS(1, "re2dbake bake m.re2dmap -o c.re2dworld && re2dbake compare a.re2dworld c.re2dworld");
    HAS(out, "surfaces: 2 differ, 12 moved to another index\n  added wall \"new\"\n  changed wall "
             "\"north\"\n");
}

Test(maps, leaks_are_marked_on_the_plan)
{
    change("'to': [200, 0]", "'to': [150, 0]");
    OK("re2dbake check m.re2dmap --picture leaks.png");
    HAS(err, "north side of span 0 of cell \"east\", from [150, 0] to [200, 0], heights 0 to 100");
    const re2d_image plan = load_png("leaks.png");
    re2d_area red = {0};
    for (int32_t i = 0; i < plan.width * plan.height; i++)
        if (plan.pixels[i] == RE2D_HEX(0xFF3050))
            re2d_area_add(&red, i % plan.width, i / plan.width);
    cr_assert(red.x0 > plan.width * 0.7 && red.x1 > plan.width * 0.95 && red.y1 < plan.height / 4);
}

Test(maps, a_leak_at_the_side_of_the_plan_keeps_its_label)
{
    change("[200, 0], 'to': [200, 100]", "[200, 0], 'to': [200, 50]");
    OK("re2dbake check m.re2dmap --picture leaks.png");
    const re2d_image plan = load_png("leaks.png");
    re2d_area label = {0};
    for (int32_t i = 0; i < plan.width * plan.height; i++)
        if (plan.pixels[i] == RE2D_HEX(0xFFB0BC))
            re2d_area_add(&label, i % plan.width, i / plan.width);
    cr_assert(label.x1 - label.x0 > 100 && label.x1 > plan.width * 0.99);
}

/* It fills the box, so that there is no portal for it to mark. */
#define BRUSH(more)                                                                                \
    ROOT BOX "'brushes': [{'id': 'b', 'rect': [500, 0, 100, 100], 'bottom': 0, 'top': 9" more "}]" \
             ","

Test(maps, the_old_rules_of_thumb_still_warn)
{
    // clang-format off
    static const char *const cases[][3] = {
        {"BRUSH_PLAIN", ROOT, BRUSH("")},
        {"BAD_AREAPORTAL", ROOT, BRUSH(", 'tool': 'areaportal'")},
        {"USELESS_HINT", ROOT, BRUSH(", 'tool': 'hint'")},
        {"CELL_ISOLATED", "'cells': [", ISLAND},
        {"UNREACHABLE_CELL", "'cells': [", ISLAND},
        {"UNREACHABLE_REGION", ROOT, BRUSH("") "'regionSize': 64,"},
        {"GIANT_TRANSPARENT", WALLS, WALLS "{'id': 'x', 'from': [9, 9], 'to': [9, 2000], 'bottom': 0, 'top': 90, 'flags': 1},"},
    };
    // clang-format on
    for (int32_t i = 0; i < RE2D_COUNT(cases); i++) {
        change(ROOT, ROOT);
        OK("re2dbake world-info m.re2dmap");
        LACKS(out, cases[i][0]);
        change(cases[i][1], cases[i][2]);
        OK("re2dbake world-info m.re2dmap");
        HAS(out, cases[i][0]);
    }
}

Test(maps, the_old_command_line_still_works)
{
    change(ROOT, ROOT "'slopes': [{'id': 'ramp', 'rect': [200, 0, 100, 100], 'from': 0, 'to': 50, "
                      "'top': 100, 'segments': 5}],");
    OK("re2dbake world-compile m.re2dmap --unknown --pvs");
    cr_assert(
        strncmp(out,
                quoted("{'source':'m.re2dmap','ok':true,'output':'m.compiled.json','outputFormat':'"
                       "legacy-compiled-json','runtimePortals':false,'stats':{'cells':2,"),
                130) == 0,
        "%s", out);
    HAS(out, "SDK_WORLD_SLOPE_STEPPED");
    HAS(out, quoted("'cells':{'west':['east'],'east':['west']}"));
    cr_assert(result("stats/slopeSegments") == 5 && result("stats/compiledWalls") == 12 &&
              number(parse(load_text("m.compiled.json")), "cells/2/spans/0/bottom") == 5);
    OK("re2dbake world compile m.re2dmap --renderer && test -f m.re2dworld && ! test -f "
       "m.re2dlight");
    cr_assert(result("world/baked/version") == 3 &&
              result("world/cells/2/spans/0/floorSlope/a") == 0.5);
    EXITS(2, "re2dbake world-info");
    EXITS(2, "re2dbake world validate absent.re2dmap");
    HAS(out, "SDK_FILE_NOT_FOUND");
    change("'#806040'", "7");
    EXITS(1, "re2dbake world-info m.re2dmap");
    HAS(out,
        quoted("'location':{'section':'cells.spans','index':0,'id':'west','field':'floorColor'"));
}
