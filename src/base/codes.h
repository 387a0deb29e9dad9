/* Every diagnostic: code, severity and the hint that it has unless a better one is given.
   FATAL is a failure of the system, not of the input; USAGE is one of the command line. */
#ifndef RE2D_BASE_CODES_H
#define RE2D_BASE_CODES_H

// clang-format off
#define RE2D_CODES(X) \
    X(USAGE, USAGE, "see \"re2dbake --help\"") \
    X(FILE_NOT_FOUND, FATAL, "check the path; one in a JSON file is relative to that file") \
    X(READ_FAILED, FATAL, "check that it is a file and that you may read it") \
    X(WRITE_FAILED, FATAL, "check the folder's permissions and free space") \
    X(GPU_UNAVAILABLE, FATAL, "install an EGL driver with OpenGL 4.5, or use --backend cpu") \
    X(OVERWRITE, ERROR, "choose another output with -o, or move that work away") \
    X(UNSUPPORTED, ERROR, "convert the file, or rebuild re2dbake with that library") \
    X(JSON_PARSE, ERROR, "fix the JSON at this place") \
    X(JSON_LENIENT, WARNING, "save it as plain UTF-8 JSON, or give the engine a bake of it") \
    X(FORMAT, ERROR, "see docs/commands.md for what each command takes") \
    X(VERSION, ERROR, "write \"version\": 1") \
    X(FIELD, ERROR, "see the schemas in formats/schema for every field") \
    X(RANGE, ERROR, "use a value inside the range") \
    X(LIMIT, ERROR, "stay within the limits in docs/limits.md") \
    X(KEY_MISSPELT, WARNING, "rename the key; as it stands it is ignored") \
    X(KEY_UNKNOWN, WARNING, "remove the key; it is ignored") \
    X(KEY_DUPLICATE, WARNING, "remove one of them; the first is used") \
    X(IMAGE_CORRUPT, ERROR, "export the image again") \
    X(CELL_SIZE, ERROR, "give the rectangle a width and height above 0") \
    X(CELL_NO_SPANS, ERROR, "add a span with \"bottom\" and \"top\", or remove the cell") \
    X(SPAN_HEIGHT, ERROR, "raise \"top\" or lower \"bottom\"") \
    X(SPAN_OVERLAP, ERROR, "move one of them, or change its heights") \
    X(RENDERER_XY_OVERLAP, ERROR, "cut the cells so that storeys share exactly the same rectangle") \
    X(RENDERER_BAKE, ERROR, "run \"re2dbake check\" on the map") \
    X(WALL_DEGENERATE, ERROR, "move \"from\" or \"to\", or remove the wall") \
    X(WALL_HEIGHT, ERROR, "raise \"top\" or lower \"bottom\"") \
    X(ID_DUPLICATE, ERROR, "give each its own id") \
    X(PORTAL_CELL, ERROR, "name a cell from \"cells\"") \
    X(PORTAL_SELF, ERROR, "a portal joins two different cells") \
    X(PORTAL_NO_OPENING, ERROR, "add an opening with \"bottom\" and \"top\"") \
    X(PORTAL_EDGE, ERROR, "put \"from\" and \"to\" on the edge that the two cells share") \
    X(PORTAL_OPENING, ERROR, "keep each opening between one floor and its ceiling on both sides") \
    X(POLYGON, ERROR, "use a simple outline whose edges run along x or y") \
    X(BRUSH_COMPILE, ERROR, "use convex outlines, with holes inside them and apart") \
    X(BRUSH_BOUNDS_DERIVED, WARNING, "add a \"world\" box") \
    X(REGION_PARTITION, ERROR, "raise \"regionSize\"") \
    X(TARGET, ERROR, "use --target v6 or auto, or remove that data") \
    X(TARGET_CHANGED, WARNING, "pin \"target\" in the map, or make the game's bindings again") \
    X(BAKE_CORRUPT, ERROR, "bake it again from its source") \
    X(BAKE_NOT_PORTABLE, WARNING, "bake it again from its source with re2dbake") \
    X(TABLES_STALE, WARNING, "bake the world again, and ship both files together") \
    X(TABLES_CORRUPT, ERROR, "bake the world again, and ship both files together") \
    X(LEAK, WARNING, "close it with a wall, or add \"ignore\": [\"LEAK\"] where sky is meant") \
    X(CELLS_UNJOINED, WARNING, "add a portal to open the edge, or a wall to close it") \
    X(WALL_ACROSS_PORTAL, WARNING, "split the wall around the opening, or set \"cutWalls\": true") \
    X(COPLANAR_OVERLAP, WARNING, "shorten one of them, or move it off the plane") \
    X(ROOM_UNREACHABLE, WARNING, "add a portal to it or a spawn in it") \
    X(SPAWN_OUTSIDE, WARNING, "move the spawn between a floor and its ceiling") \
    X(MIRROR, WARNING, "judge this portal in the game") \
    X(LAMP_OUTSIDE, WARNING, "move it inside a span; the ceiling and a cell's far edges are outside") \
    X(LAMP_DROPPED, WARNING, "shrink or remove lamps near it, or list this one earlier") \
    X(SHADOW_DROPPED, WARNING, "turn \"shadow\" off on another lamp, or list this one earlier") \
    X(NEAR_LIMIT, WARNING, "split the map before it grows further") \
    X(UNKNOWN_ID, ERROR, "\"re2dbake render --view plan\" shows the ids") \
    X(EDIT_REFUSED, ERROR, "the engine refuses this edit too") \
    X(QUERY, ERROR, "see \"re2dbake query --help\"") \
    X(CAMERA_OUTSIDE, WARNING, "move the camera inside a span to see what a player sees") \
    X(SLOPE_STEPPED, INFO, "pass --renderer for a true slope") \
    X(PORTALS_NOT_IN_RUNTIME, INFO, "pass --renderer to bake the portals") \
    X(CELL_ISOLATED, INFO, "join it to another cell with a portal") \
    X(OPEN_EDGE, WARNING, "close the side with a wall or a portal") \
    X(SKY_LEAK, WARNING, "\"re2dbake check\" finds the real leaks") \
    X(GIANT_REGION, WARNING, "lower \"regionSize\"") \
    X(TOO_MANY_REGIONS, WARNING, "raise \"regionSize\"") \
    X(UNREACHABLE_REGION, WARNING, "join the regions with portals") \
    X(UNREACHABLE_CELL, WARNING, "join the cells with portals") \
    X(BAD_AREAPORTAL, WARNING, "put the brush across a passage") \
    X(USELESS_HINT, WARNING, "put the brush across a passage") \
    X(TOO_MANY_SURFACES, WARNING, "simplify or split the map") \
    X(TOO_MANY_LIGHTS, WARNING, "remove lamps") \
    X(GIANT_SURFACE, WARNING, "split the wall") \
    X(GIANT_TRANSPARENT, WARNING, "split the wall") \
    X(MATERIAL_REPETITION, WARNING, "vary the walls' colours") \
    X(BRUSH_PLAIN, INFO, "give a brush a \"tool\" to change what it does") \
    X(HEIGHTMAP, ERROR, "export the heightmap again") \
    X(HEIGHTMAP_AMBIGUOUS, ERROR, "pass --raw-size WxH, --raw-type and --byte-order") \
    X(HEIGHTMAP_COLOUR, WARNING, "pass --encoding terrain-rgb, terrarium or grey") \
    X(HEIGHTMAP_COARSE, WARNING, "export 16 bits, or bake at a smaller --size") \
    X(HEIGHTMAP_VOIDS, WARNING, "pass --nodata with that value to confirm it") \
    X(LAND_SIZE, ERROR, "use a width that is a multiple of the chunk, and a height of twice that") \
    X(LAND_AT_EDGE, ERROR, "raise the sea level, or use \"edge\": \"fade\"") \
    X(NO_LAND, WARNING, "lower the sea level") \
    X(LAND_TARGET, WARNING, "change \"size\", \"seaLevel\" or \"landTarget\"") \
    X(HEIGHTS_CLIPPED, WARNING, "raise \"unitsPerStep\"") \
    X(EDIT_OVERRIDDEN, WARNING, "move the edit away from the water and the border") \
    X(OBJECT_PLACE, ERROR, "move it onto passable ground, or clear its place with an edit") \
    X(SPAWNS_APART, WARNING, "move a spawn, or open a way with an edit") \
    X(LAND_RULE, ERROR, "bake or publish the landscape again") \
    X(LAND_CORRUPT, ERROR, "bake or publish it again; restore a state from its backup") \
    X(PATCH_REFUSED, ERROR, "make the edit smaller, or move it inland; the state is unchanged") \
    X(STATE_MISMATCH, ERROR, "name the bake that the state came from, and a new one of its size") \
    X(NOT_MIGRATED, WARNING, "the old state still holds this work") \
    X(TEXTURE_MISSING, WARNING, "add the file; the built-in one is drawn instead") \
    X(DIFFERENT, ERROR, "pass --diff OUT.png to see where") \
    X(GOLDEN_MISSING, ERROR, "run \"re2dbake test --update\" and commit the picture") \
    X(GOLDEN_CHANGED, ERROR, "if the change is meant, run \"re2dbake test --update\"") \
    X(GOLDEN_ORPHAN, WARNING, "run \"re2dbake test --prune\"") \
    X(PROJECT, ERROR, "see docs/projects.md")
// clang-format on

#endif
