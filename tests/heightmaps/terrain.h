/* What the tests of heightmaps share. */
#ifndef RE2D_TESTS_HEIGHTMAPS_TERRAIN_H
#define RE2D_TESTS_HEIGHTMAPS_TERRAIN_H

#include "formats/heightmap/heightmap_file.h"
#include "tests/support/support.h"

/* A scratch folder with the files of fixtures/heightmaps. */
void enter_heightmaps(void);
#define HEIGHTMAP_SUITE(name) TestSuite(name, .init = enter_heightmaps, .fini = leave_scratch)

/* It must load. North is up. */
re2d_heightmap load_heights(const char *path);
/* The same size and voids, and heights within `tolerance`. */
void expect_same_heights(const re2d_grid *found, const re2d_grid *expected, double tolerance,
                         const char *what);
/* Runs `info --json` with the arguments, and checks what it says. */
void expect_info(const char *arguments, int32_t width, int32_t height, double min, double max,
                 int32_t voids);
/* Bakes both, each with its own flags, and compares the server's records. */
void expect_same_island(const char *one, const char *other);
/* A member of `query FOLDER vertex` at the object called `name` of a bake. */
const cJSON *at_object(const char *folder, const char *name, const char *member);

#endif
