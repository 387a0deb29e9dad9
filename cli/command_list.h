/* Every command, once. A row makes the constant CLI_NAME, declares the function that carries the
   command out, and feeds help, the man page and the completions. See cli_command_info. */
#ifndef RE2D_CLI_COMMAND_LIST_H
#define RE2D_CLI_COMMAND_LIST_H

// clang-format off
/* X(NAME, function, name, operands, fewest operands, most, summary, other members...) */
#define CLI_COMMAND_LIST(X) \
    X(BAKE, cli_bake, "bake", "INPUT [-o OUT]", 1, 1, "bake a map to .re2dworld and .re2dlight, a scene to a level folder, or a heightmap to a folder") \
    X(CHECK, cli_check, "check", "INPUT", 1, 1, "find every fault of a source, a scene, a bake, a project or a folder") \
    X(INFO, cli_info, "info", "FILE", 1, 1, "say what a file is and holds", .answers = true) \
    X(RENDER, cli_render, "render", "INPUT -o OUT.png", 1, 1, "draw a world, a scene or a landscape", \
      .details = "Views of a world: final, cell-id, span-id, bsp, owner, depth, light-level,\n" \
                 "  dynamic-light-count, normal, emissive, shadow-mask, portals, overdraw, plan, lighting\n" \
                 "Views of a landscape: final, height, ground, modifiers, light, mask, passable, chunks,\n" \
                 "  territory\n") \
    X(VIEW, cli_view, "view", "INPUT", 1, 1, "open a window on a world, a scene, a level or a landscape, which follows each save", \
      .details = "In the window, H shows the keys.\n") \
    X(QUERY, cli_query, "query", "INPUT [OP ARG...]", 1, 8, "ask what the engine would answer, or what a pixel shows", .answers = true, \
      .details = "With no OP, runs the scene's \"queries\". Of a world:\n" \
                 "  cellAt X Y | spanAt X Y H | lightAt X Y H | surface ID | pixel X Y\n" \
                 "  support X Y FEET BODY [STEP] | blocked X Y RADIUS LOW HIGH | ray X Y H X Y H\n" \
                 "  portalClosed ID true|false | heights SPAN BOTTOM TOP | bakedLightAt X Y H [NX NY NH]\n" \
                 "Of a landscape: vertex X Y | pixel X Y\n") \
    X(BINDINGS, cli_bindings, "bindings", "SCENE -o FILE", 1, 1, "write a scene's styles by this bake's indices, for the game") \
    X(EXPORT, cli_export, "export", "INPUT -o OUT", 1, 1, "write a world or a scene as glTF (.glb), or a map as version 1") \
    X(COMPARE, cli_compare, "compare", "A B", 2, 2, "compare two pictures, or two bakes of a world") \
    X(INIT, cli_init, "init", "[DIR]", 0, 1, "start a small working project") \
    X(BUILD, cli_build, "build", "[PROJECT] [NAME...]", 0, INT32_MAX, "make what re2dbake.json lists, only what changed") \
    X(TEST, cli_test, "test", "[PROJECT] [NAME...]", 0, INT32_MAX, "compare the project's scenes with their golden images") \
    X(LANDSCAPE, cli_landscape, "landscape", "ACTION FOLDER...", 1, 4, "look after a server's state", \
      .actions = "init edit publish apply accept restore migrate export art", \
      .details = "  init BAKE STATE                  start a state from a bake\n" \
                 "  edit STATE PATCH                 apply {\"edits\": [...]}, whole or not at all\n" \
                 "  publish STATE -o DIR             make the clients' files from a state\n" \
                 "  publish STATE --since N -o FILE  make a delta for clients at revision N\n" \
                 "  apply FOLDER DELTA               bring a published folder up to date\n" \
                 "  accept STATE                     take what a server wrote itself as a revision\n" \
                 "  restore STATE -o STATE2          copy a state as re2dbake last left it\n" \
                 "  migrate STATE OLD NEW -o STATE2  carry play over to a new bake\n" \
                 "  export FOLDER -o DIR             write a 16-bit heightmap and masks\n" \
                 "  art [FOLDER] -o DIR              write the built-in textures, water and sprites\n") \
    X(GENERATE, cli_generate, "generate", "man|bash|zsh|fish", 1, 1, "print the man page, or a shell's completions", .answers = true, \
      .actions = "man bash zsh fish")
// clang-format on

#endif
