#include "cli/options.h"

#include "base/text.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#define ON(command) (1U << CLI_##command)
#define ALL UINT32_MAX
#define WORLDS                                                                                     \
    (ON(BAKE) | ON(CHECK) | ON(INFO) | ON(RENDER) | ON(QUERY) | ON(BINDINGS) | ON(COMPARE))
#define SHOTS (ON(RENDER) | ON(QUERY))
#define LAND (ON(BAKE) | ON(CHECK))
#define HEIGHTS (LAND | ON(INFO))

// clang-format off
const cli_command_info cli_commands[CLI_COMMANDS] = {
    {"bake", "INPUT [-o OUT]", 1, 1, "bake a map to .re2dworld and .re2dlight, or a heightmap to a folder", ""},
    {"check", "INPUT", 1, 1, "find every fault of a source, a scene or a bake", ""},
    {"info", "FILE", 1, 1, "say what a file is and holds", ""},
    {"render", "INPUT -o OUT.png", 1, 1, "draw a world, a scene or a landscape",
     "Views of a world: final, cell-id, span-id, bsp, owner, depth, light-level,\n"
     "  dynamic-light-count, normal, emissive, shadow-mask, portals, overdraw, plan\n"
     "Views of a landscape: final, height, ground, modifiers, light, mask, passable, chunks\n"},
    {"query", "INPUT [OP ARG...]", 1, 8, "ask what the engine would answer, or what a pixel shows",
     "With no OP, runs the scene's \"queries\". Of a world:\n"
     "  cellAt X Y | spanAt X Y H | lightAt X Y H | surface ID | pixel X Y\n"
     "  support X Y FEET BODY [STEP] | blocked X Y RADIUS LOW HIGH | ray X Y H X Y H\n"
     "  portalClosed ID true|false | heights SPAN BOTTOM TOP\n"
     "Of a landscape: vertex X Y | pixel X Y\n"},
    {"bindings", "SCENE -o FILE", 1, 1, "write a scene's look by this bake's indices, for the game", ""},
    {"compare", "A B", 2, 2, "compare two pictures, or two bakes of a world", ""},
    {"init", "[DIR]", 0, 1, "start a small working project", ""},
    {"build", "[PROJECT]", 0, 1, "make what re2dbake.json lists, only what changed", ""},
    {"test", "[PROJECT]", 0, 1, "compare the project's scenes with their golden images", ""},
    {"landscape", "ACTION FOLDER...", 2, 4, "look after a server's state",
     "  init BAKE STATE                  start a state from a bake\n"
     "  edit STATE PATCH                 apply {\"edits\": [...]}, whole or not at all\n"
     "  publish STATE -o DIR             make the clients' files from a state\n"
     "  migrate STATE OLD NEW -o STATE2  carry play over to a new bake\n"
     "  export FOLDER -o DIR             write a 16-bit heightmap and masks\n"},
    {"generate", "man|bash|zsh|fish", 1, 1, "print the man page, or a shell's completions", ""},
};

const cli_option cli_options[] = {
    {"output", "PATH", ON(BAKE) | ON(RENDER) | ON(BINDINGS) | ON(LANDSCAPE), "where to write; also -o", NULL},
    {"depfile", "FILE", ON(BAKE) | ON(RENDER) | ON(BINDINGS), "list the files read, for Make and Ninja", NULL},
    {"target", "auto|v2|v6", WORLDS, "the runtime that a world is for", NULL},
    {"no-tables", NULL, ON(BAKE), "write no .re2dlight", NULL},
    {"picture", "OUT.png", ON(CHECK), "mark the leaks on a plan", NULL},
    {"probe", "X,Y", ON(INFO), "give a heightmap's sample; may be repeated", NULL},

    {"size", "WxH", SHOTS, "of the picture, up to 16384 a side", NULL},
    {"view", "NAME", SHOTS, "what to show; \"all\" makes a contact sheet", NULL},
    {"camera", "NAME|x,y,h,yaw,pitch", SHOTS, "one of the scene's, or your own; \"all\" makes a sheet", NULL},
    {"fov", "DEGREES", SHOTS, "the vertical field of view", NULL},
    {"storey", "N", ON(RENDER), "of a plan, from 0", NULL},
    {"center", "X,Y", SHOTS, "the vertex in the middle of a landscape's picture", NULL},
    {"zoom", "Z", SHOTS, "of a landscape; 1 is the game's", NULL},
    {"textures", "DIR", ON(RENDER), "a landscape's ground textures and sprites", NULL},
    {"scale", "N", ON(RENDER), "enlarge each pixel N times, as the game does", NULL},
    {"supersample", "N", ON(RENDER), "smooth edges with N by N samples a pixel", NULL},
    {"repeat", "N", ON(RENDER), "draw N times; frameMs is the median", NULL},
    {"backend", "cpu|gpu", ON(RENDER), "draw with the reference renderer or the shaders", NULL},
    {"sun", "AZIMUTH,ELEVATION", ON(RENDER), "move a landscape's sun, by its horizon table", NULL},

    {"encoding", "grey|terrain-rgb|terrarium", HEIGHTS, "how a PNG holds heights", "heightmap/encoding"},
    {"raw-size", "WxH", HEIGHTS, "of a headerless file", "heightmap/width"},
    {"raw-type", "u8|u16|i16|f32", HEIGHTS, "of its samples", "heightmap/type"},
    {"byte-order", "little|big", HEIGHTS, "of its samples", "heightmap/byteOrder"},
    {"nodata", "V", HEIGHTS, "the sample that means no data", "heightmap/nodata"},
    {"flip-y", NULL, HEIGHTS, "the first row is south", "heightmap/flipY"},
    {"size", "WxH", LAND, "of a landscape, in fragments", "size"},
    {"chunk", "D", LAND, "the edge of a chunk", "chunk"},
    {"max-size", "N", LAND, "raise the limit of 2048 a side", "maxSize"},
    {"sea-level", "V", LAND, "in the file's units, or as 18%", "seaLevel"},
    {"land-target", "N", LAND, "vertices of land to solve the sea level for", "landTarget"},
    {"units-per-step", "V", LAND, "the height scale, fixed", "unitsPerStep"},
    {"peak", "STEPS", LAND, "the height scale, by the highest sample", "peak"},
    {"step-height", "V", LAND, "ground units a step", "stepHeight"},
    {"border", "STEPS", LAND, "of open sea around the world", "border"},
    {"edge", "fade|error", LAND, "for land that reaches the border", "edge"},
    {"shelf", "STEPS", LAND, "of shallow water off a coast", "shelf"},
    {"clearance", "STEPS", LAND, "between land and the transit zone", "clearance"},
    {"seed", "N", LAND, "of noise and decorators", "seed"},
    {"sun-azimuth", "DEGREES", LAND, "clockwise from north", "sun/azimuth"},
    {"sun-elevation", "DEGREES", LAND, "above the horizon", "sun/elevation"},
    {"sun-size", "DEGREES", LAND, "across, for soft shadows", "sun/size"},
    {"horizon", NULL, LAND, "write the horizon table", "horizon"},
    {"textures", "DIR", LAND, "ground textures and sprites, for previews", "textures"},

    {"tolerance", "N", ON(COMPARE), "that each colour channel may differ by", NULL},
    {"max-pixels", "N", ON(COMPARE), "that may differ by more", NULL},
    {"ignore", "X,Y,W,H", ON(COMPARE), "a region to leave out; may be repeated", NULL},
    {"diff", "OUT.png", ON(COMPARE), "show where the pictures differ", NULL},
    {"watch", NULL, ON(BUILD), "build again on every save", NULL},
    {"update", NULL, ON(TEST), "write the goldens that changed or are missing", NULL},
    {"prune", NULL, ON(TEST), "remove goldens that no scene makes", NULL},
    {"report", "DIR", ON(TEST), "write index.html there", NULL},
    {"junit", "FILE", ON(TEST), "write JUnit XML", NULL},

    {"json", NULL, ALL, "print one JSON object", NULL},
    {"strict", NULL, ALL, "warnings fail, and nothing is written", NULL},
    {"quiet", NULL, ALL, "print only errors and answers", NULL},
    {"threads", "N", ALL, "to use; results do not depend on it", NULL},
    {"kernel", "auto|portable", ALL, "vector code to use; results do not depend on it", NULL},
    {"help", NULL, ALL, "print this", NULL},
    {0},
};

// clang-format on

const cli_option *cli_find_option(cli_command command, const char *name)
{
    for (const cli_option *option = cli_options; option->name; option++)
        if (option->commands >> command & 1 && strcmp(option->name, name) == 0)
            return option;
    return NULL;
}

static bool is_listed(const char *choices, const char *value)
{
    for (const char *at = choices; at; at = strchr(at, '|') ? strchr(at, '|') + 1 : NULL)
        if (strcspn(at, "|") == strlen(value) && strncmp(at, value, strlen(value)) == 0)
            return true;
    return false;
}

bool cli_set(re2d_pool *pool, cli_args *args, const cli_option *option, const char *value,
             re2d_diags *diags)
{
    if (!option->value && value)
        return re2d_report(diags, RE2D_D_USAGE, RE2D_NOWHERE, "--%s takes no value", option->name);
    if (option->value && (!value || !value[0]))
        return re2d_report(diags, RE2D_D_USAGE, RE2D_NOWHERE, "--%s needs a value: %s",
                           option->name, option->value);
    if (option->value && islower((uint8_t)option->value[0]) && !is_listed(option->value, value))
        return re2d_report(diags, RE2D_D_USAGE, RE2D_NOWHERE, "--%s takes %s, not \"%s\"",
                           option->name, option->value, value);
    RE2D_PUSH(pool, args->settings, (cli_setting){option, value ? value : ""});
    return true;
}

static void report_unknown(re2d_pool *pool, cli_command command, const char *name,
                           re2d_diags *diags)
{
    re2d_texts names = {0};
    for (const cli_option *option = cli_options; option->name; option++)
        if (option->commands >> command & 1)
            RE2D_PUSH(pool, names, re2d_format(pool, "--%s", option->name));
    re2d_report(diags, RE2D_D_USAGE, RE2D_NOWHERE, "%s has no option --%s",
                cli_commands[command].name, name);
    re2d_hint(diags, "see \"re2dbake %s --help\"", cli_commands[command].name);
    re2d_suggest(diags, re2d_format(pool, "--%s", name), names.at, names.count);
}

/* A negative number is an operand. */
static bool is_option(const char *word)
{
    return word[0] == '-' && word[1] && word[1] != '.' && !isdigit((uint8_t)word[1]);
}

static const char *option_name(re2d_pool *pool, const char *word)
{
    static const char *const shorts[][2] = {{"-o", "output"}, {"-h", "help"}, {"-q", "quiet"}};
    const char *name = re2d_text_n(pool, word, strcspn(word, "="));
    for (int32_t i = 0; i < RE2D_COUNT(shorts); i++)
        if (re2d_same(name, shorts[i][0]))
            return shorts[i][1];
    return name + strspn(name, "-");
}

bool cli_parse(re2d_pool *pool, cli_args *args, char **words, int32_t count, re2d_diags *diags)
{
    bool only_operands = false;
    for (int32_t i = 0; i < count; i++) {
        if (only_operands || !is_option(words[i])) {
            RE2D_PUSH(pool, args->operands, words[i]);
            continue;
        }
        only_operands = re2d_same(words[i], "--");
        const char *name = option_name(pool, words[i]);
        const cli_option *option = cli_find_option(args->command, name);
        const char *value = strchr(words[i], '=') ? strchr(words[i], '=') + 1 : NULL;
        if (option && option->value && !value && i + 1 < count && !is_option(words[i + 1]))
            value = words[++i];
        if (option)
            cli_set(pool, args, option, value, diags);
        else if (!only_operands)
            report_unknown(pool, args->command, name, diags);
    }
    const cli_command_info *info = &cli_commands[args->command];
    if (!diags->errors && !cli_value(args, "help") &&
        (args->operands.count < info->fewest || args->operands.count > info->most)) {
        re2d_report(diags, RE2D_D_USAGE, RE2D_NOWHERE, "too %s arguments",
                    args->operands.count < info->fewest ? "few" : "many");
        re2d_hint(diags, "re2dbake %s %s", info->name, info->operands);
    }
    return !diags->errors;
}

const char *cli_value(const cli_args *args, const char *name)
{
    for (int32_t i = args->settings.count - 1; i >= 0; i--)
        if (strcmp(args->settings.at[i].option->name, name) == 0)
            return args->settings.at[i].value;
    return NULL;
}

void cli_print_help(cli_command command)
{
    if (command == CLI_COMMANDS) {
        printf("re2dbake bakes worlds and landscapes for the Re2D engine, and draws them.\n\n");
        for (int32_t i = 0; i < CLI_COMMANDS; i++)
            printf("  %-10s%-19s%s\n", cli_commands[i].name, cli_commands[i].operands,
                   cli_commands[i].summary);
        printf("  %-29s%s\n\n", "world-compile, world-info",
               "the old compiler's command line and report");
        printf("\"re2dbake COMMAND --help\" lists a command's options; --version prints the "
               "version.\n");
    } else {
        const cli_command_info *info = &cli_commands[command];
        printf("re2dbake %s %s: %s\n%s%s\n", info->name, info->operands, info->summary,
               info->details[0] ? "\n" : "", info->details);
    }
    for (const cli_option *option = cli_options; option->name; option++)
        if (option->commands >> command & 1)
            printf("  --%s %-*s %s\n", option->name, 33 - (int)strlen(option->name),
                   option->value ? option->value : "", option->help);
}
