/* Every option, once. A row makes the constant CLI_OPT_NAME, and feeds parsing, help, the man page,
   the completions and a project's keys. See cli_option, and the shorthands in options.c. */
#ifndef RE2D_CLI_OPTION_LIST_H
#define RE2D_CLI_OPTION_LIST_H

// clang-format off
/* X(NAME, name, commands, inputs, help, type, other members...) */
#define CLI_OPTION_LIST(X) \
    X(OUTPUT, "output", ON(BAKE) | ON(RENDER) | ON(BINDINGS) | ON(EXPORT) | ON(LANDSCAPE), ANY_INPUT, "where to write; also -o", PATH("PATH"), .per_run = true) \
    X(DEPFILE, "depfile", ON(BAKE) | ON(RENDER) | ON(BINDINGS) | ON(EXPORT), ANY_INPUT, "list the files read, for Make and Ninja", PATH("FILE"), .per_run = true) \
    X(TARGET, "target", READ_WORLDS | ON(VIEW), WORLDS, "the runtime that a world is for", CHOICE(re2d_target_names)) \
    X(RUNTIME, "runtime", DRAW | ON(VIEW) | ON(CHECK) | ON(BINDINGS), WORLDS, "the engine to follow: its contract, or its current release", CHOICE(re2d_runtime_names)) \
    X(LEVEL_RUNTIME, "runtime", ON(BAKE) | ON(EXPORT), FOR(SCENE), "the engine that a level is for: its contract, or its current release", CHOICE(re2d_runtime_names)) \
    X(NO_TABLES, "no-tables", ON(BAKE), WORLDS, "write no .re2dlight", SWITCH) \
    X(ANY_DOORS, "any-doors", ON(BAKE), WORLDS, "make even large lamps' tables hold for any state of the doors", SWITCH) \
    X(PICTURE, "picture", ON(CHECK), WORLDS, "mark the findings and the walkable floor on a plan", PICTURE_PATH) \
    X(PLAYER, "player", ON(CHECK), WORLDS, "walk a body of this size through the map", NUMBERS("RADIUS,HEIGHT,STEP", 3, 0, 1e6)) \
    X(PROBE, "probe", ON(INFO), HEIGHTS, "give a heightmap's sample; may be repeated", INTEGERS("X,Y", 2, 0, 1 << 20), .repeats = true) \
    \
    X(SIZE, "size", DRAW | ON(VIEW), WORLDS | LANDSCAPES, "of the picture, up to 16384 a side", INTEGERS("WxH", 2, 1, RE2D_MAX_PICTURE_SIDE)) \
    X(VIEW, "view", DRAW | ON(VIEW), WORLDS | LANDSCAPES, "what to show; \"all\" makes a contact sheet", TEXT("NAME")) \
    X(CAMERA, "camera", DRAW | ON(VIEW), WORLDS, "one of the scene's, or your own; \"all\" makes a sheet", NAME_OR_NUMBERS("NAME|x,y,h,yaw,pitch"), .refused_by = DRAW) \
    X(FOV, "fov", DRAW | ON(VIEW), WORLDS, "the vertical field of view", NUMBER("DEGREES", 1, 179)) \
    X(SOLO, "solo", ON(RENDER), WORLDS, "show only the light of one lamp, or of the sun", TEXT("ID|sun")) \
    X(STOREY, "storey", ON(RENDER) | ON(CHECK), WORLDS, "of a plan, from 0", INTEGER("N", 0, INT32_MAX)) \
    X(CENTER, "center", DRAW | ON(VIEW), LANDSCAPES, "the vertex in the middle of a landscape's picture", NUMBERS("X,Y", 2, -1e6, 1e6), .refused_by = ON(RENDER)) \
    X(ZOOM, "zoom", DRAW | ON(VIEW), LANDSCAPES, "of a landscape; 1 is the game's", NUMBER("Z", 1e-4, 64), .refused_by = ON(RENDER)) \
    X(TEXTURES, "textures", ON(RENDER), LANDSCAPES, "a landscape's ground textures and sprites", PATH("DIR")) \
    X(SCALE, "scale", ON(RENDER) | ON(VIEW), ANY_INPUT, "enlarge each pixel N times, as the game does", INTEGER("N", 1, 64)) \
    X(SUPERSAMPLE, "supersample", ON(RENDER), ANY_INPUT, "smooth edges with N by N samples a pixel", INTEGER("N", 1, 8)) \
    X(REPEAT, "repeat", ON(RENDER) | ON(VIEW), WORLDS | LANDSCAPES, "draw N times; frameMs is the median", INTEGER("N", 1, 10000), .per_run = true) \
    X(BACKEND, "backend", ON(RENDER), ANY_INPUT, "draw with the reference renderer or the shaders", CHOICE(RE2D_WORDS("cpu", "gpu")), .per_run = true) \
    X(SUN, "sun", ON(RENDER), LANDSCAPES, "move a landscape's sun, by its horizon table", NUMBERS("AZIMUTH,ELEVATION", 2, -360, 360), .refused_by = ON(RENDER)) \
    \
    X(ENCODING, "encoding", READ_HEIGHTS, HEIGHTS, "how a picture holds heights", CHOICE(re2d_encoding_names), .refused_by = ON(BAKE)) \
    X(RAW_SIZE, "raw-size", READ_HEIGHTS, HEIGHTS, "of a headerless file", INTEGERS("WxH", 2, 1, 1e6), .refused_by = ON(BAKE)) \
    X(RAW_TYPE, "raw-type", READ_HEIGHTS, HEIGHTS, "of its samples", CHOICE(re2d_raw_type_names), .refused_by = ON(BAKE)) \
    X(BYTE_ORDER, "byte-order", READ_HEIGHTS, HEIGHTS, "of its samples", CHOICE(re2d_byte_order_names), .refused_by = ON(BAKE)) \
    X(NODATA, "nodata", READ_HEIGHTS, HEIGHTS, "the sample that means no data", NUMBER("V", -3.4028235e38, 3.4028235e38), .refused_by = ON(BAKE)) \
    X(FLIP_Y, "flip-y", READ_HEIGHTS, HEIGHTS, "the first row is south", SWITCH, .refused_by = ON(BAKE)) \
    X(KEEP_SPIKES, "keep-spikes", READ_HEIGHTS, HEIGHTS, "lone samples far from all others are heights, not faults", SWITCH) \
    X(CROP, "crop", READ_HEIGHTS, HEIGHTS, "the part of a heightmap to use", INTEGERS("LEFT,TOP,W,H", 4, 0, 1e6), .refused_by = ON(BAKE)) \
    X(PIXEL_SIZE, "pixel-size", READ_HEIGHTS, HEIGHTS, "the shape of a sample on the ground", NUMBERS("ACROSS,DOWN", 2, 0, 1e9), .refused_by = ON(BAKE)) \
    X(OVERLAP, "overlap", READ_HEIGHTS, HEIGHTS, "the samples that neighbouring tiles share", INTEGER("N", 0, 1e6), .refused_by = ON(BAKE)) \
    X(LAND_MASK, "land-mask", BAKE_LAND, HEIGHTS, "a picture that says where land is", PATH("FILE"), .refused_by = ON(BAKE)) \
    X(SINCE, "since", ON(LANDSCAPE), ANY_INPUT, "publish a delta from this revision", INTEGER("REVISION", 0, INT32_MAX), .per_run = true) \
    X(LAND_SIZE, "size", BAKE_LAND, HEIGHTS, "of a landscape, in fragments", INTEGERS("WxH", 2, 4, 1e6), .refused_by = ON(BAKE)) \
    X(CHUNK, "chunk", BAKE_LAND, HEIGHTS, "the edge of a chunk", INTEGER("D", 2, 4096), .refused_by = ON(BAKE)) \
    X(MAX_SIZE, "max-size", BAKE_LAND, HEIGHTS, "raise the limit of 2048 a side", INTEGER("N", 4, 8192), .refused_by = ON(BAKE)) \
    X(SEA_LEVEL, "sea-level", BAKE_LAND, HEIGHTS, "in the file's units, or as 18%", NUMBER_OR_PERCENT("V", -1e30, 1e30), .refused_by = ON(BAKE)) \
    X(LAND_TARGET, "land-target", BAKE_LAND, HEIGHTS, "vertices of land to solve the sea level for", NUMBER("N", 1, 1e8), .refused_by = ON(BAKE)) \
    X(PLAYERS, "players", BAKE_LAND, HEIGHTS, "place a spawn and a port for each, with equal shares", INTEGER("N", 1, 64), .refused_by = ON(BAKE)) \
    X(LAND_PER_PLAYER, "land-per-player", BAKE_LAND, HEIGHTS, "the land target, for each player", NUMBER("N", 1, 1e8), .refused_by = ON(BAKE)) \
    X(MAX_CLIMB, "max-climb", BAKE_LAND, HEIGHTS, "that a walker takes between neighbours", INTEGER("STEPS", 1, 255), .refused_by = ON(BAKE)) \
    X(DRESS_PEAK, "dress-peak", BAKE_LAND, HEIGHTS, "the peak that the built-in rules dress for", NUMBER("STEPS", 1, 1000), .refused_by = ON(BAKE)) \
    X(UNITS_PER_STEP, "units-per-step", BAKE_LAND, HEIGHTS, "the height scale, fixed", POSITIVE("V", 1e30), .refused_by = ON(BAKE)) \
    X(PEAK, "peak", BAKE_LAND, HEIGHTS, "the height scale, by the highest sample", NUMBER("STEPS", 1, RE2DL_HIGHEST), .refused_by = ON(BAKE)) \
    X(STEP_HEIGHT, "step-height", BAKE_LAND, HEIGHTS, "ground units a step", NUMBER("V", 0.1, 256), .refused_by = ON(BAKE)) \
    X(BORDER, "border", BAKE_LAND, HEIGHTS, "of open sea around the world", INTEGER("STEPS", 2, 8192), .refused_by = ON(BAKE)) \
    X(EDGE, "edge", BAKE_LAND, HEIGHTS, "for land that reaches the border", CHOICE(RE2D_WORDS("fade", "error", "fit")), .refused_by = ON(BAKE)) \
    X(SHELF, "shelf", BAKE_LAND, HEIGHTS, "of shallow water off a coast", INTEGER("STEPS", 0, 250), .refused_by = ON(BAKE)) \
    X(CLEARANCE, "clearance", BAKE_LAND, HEIGHTS, "between land and the transit zone", INTEGER("STEPS", 0, 250), .refused_by = ON(BAKE)) \
    X(SEED, "seed", BAKE_LAND, HEIGHTS, "of noise and decorators", INTEGER("N", 0, UINT32_MAX), .refused_by = ON(BAKE)) \
    X(SUN_AZIMUTH, "sun-azimuth", BAKE_LAND, HEIGHTS, "clockwise from north", NUMBER("DEGREES", -1e6, 1e6), .refused_by = ON(BAKE)) \
    X(SUN_ELEVATION, "sun-elevation", BAKE_LAND, HEIGHTS, "above the horizon", NUMBER("DEGREES", 0, 90), .refused_by = ON(BAKE)) \
    X(SUN_SIZE, "sun-size", BAKE_LAND, HEIGHTS, "across, for soft shadows", NUMBER("DEGREES", 0, 90), .refused_by = ON(BAKE)) \
    X(HORIZON, "horizon", BAKE_LAND, HEIGHTS, "write the horizon table", SWITCH, .refused_by = ON(BAKE)) \
    X(LAND_TEXTURES, "textures", BAKE_LAND, HEIGHTS, "ground textures and sprites, for previews", PATH("DIR"), .refused_by = ON(BAKE)) \
    \
    X(TOLERANCE, "tolerance", ON(COMPARE), PICTURES, "that each colour channel may differ by", INTEGER("N", 0, 255)) \
    X(MAX_PIXELS, "max-pixels", ON(COMPARE), PICTURES, "that may differ by more", INTEGER("N", 0, INT32_MAX)) \
    X(IGNORE, "ignore", ON(COMPARE), PICTURES, "a region to leave out; may be repeated", NUMBERS("X,Y,W,H", 4, -DBL_MAX, DBL_MAX), .repeats = true) \
    X(DIFF, "diff", ON(COMPARE), PICTURES, "show where the pictures differ", PICTURE_PATH) \
    \
    X(WATCH, "watch", ON(BUILD), ANY_INPUT, "build again on every save", SWITCH) \
    X(LIST, "list", ON(BUILD) | ON(TEST), ANY_INPUT, "print the items' names, and make nothing", SWITCH) \
    X(EXPLAIN, "explain", ON(BUILD) | ON(TEST), ANY_INPUT, "say why each item is made again", SWITCH) \
    X(UPDATE, "update", ON(TEST), ANY_INPUT, "write the goldens that changed or are missing", SWITCH) \
    X(PRUNE, "prune", ON(TEST), ANY_INPUT, "remove goldens that no scene makes", SWITCH) \
    X(REPORT, "report", ON(TEST), ANY_INPUT, "write index.html there", PATH("DIR")) \
    X(JUNIT, "junit", ON(TEST), ANY_INPUT, "write JUnit XML", PATH("FILE")) \
    \
    X(JSON, "json", EVERY_COMMAND, ANY_INPUT, "print one JSON object", SWITCH, .per_run = true) \
    X(STRICT, "strict", EVERY_COMMAND, ANY_INPUT, "warnings fail, and nothing is written", SWITCH) \
    X(QUIET, "quiet", EVERY_COMMAND, ANY_INPUT, "print only errors and answers", SWITCH, .per_run = true) \
    X(THREADS, "threads", EVERY_COMMAND, ANY_INPUT, "to use; results do not depend on it", INTEGER("N", 1, 1024), .per_run = true) \
    X(KERNEL, "kernel", EVERY_COMMAND, ANY_INPUT, "vector code to use; results do not depend on it", CHOICE(RE2D_WORDS("auto", "portable")), .per_run = true) \
    X(HELP, "help", EVERY_COMMAND, ANY_INPUT, "print this", SWITCH, .per_run = true)
// clang-format on

#endif
