/* What the tests of shaping share. */
#ifndef RE2D_TESTS_SHAPING_ISLAND_H
#define RE2D_TESTS_SHAPING_ISLAND_H

#include "lib/landscape/source.h"
#include "tests/support/support.h"

/* A scratch folder with cone.png, the starter's isle.png and the files of fixtures/landscapes. */
void enter_islands(void);
void leave_islands(void);
#define ISLAND_SUITE(name) TestSuite(name, .init = enter_islands, .fini = leave_islands)

/* Members of a recipe: a bare cone whose summit, of 40 steps, is at vertex (88, 64). */
#define CONE                                                                                       \
    "'heightmap': 'cone.png', 'size': [128, 128], 'seaLevel': 0, 'peak': 40, 'edge': 'fade'"
#define BARE_CONE CONE ", 'decorators': []"

/* Saves r.json, from members with single quotes. */
void save_recipe(const char *members);
/* Bakes a recipe, which must give no warning and obey the rules. It lasts as long as the test. */
const re2d_land *bake_recipe(const char *members);
/* `check --json` of the recipe must exit so, and report the code with that severity. */
void expect_code(const char *members, int32_t status, const char *severity, const char *code);

re2dl_vertex vertex_at(const re2d_land *land, int32_t x, int32_t y);
int32_t height_at(const re2d_land *land, int32_t x, int32_t y);
const re2d_land_object *object_named(const re2d_land *land, const char *name);
/* The steps from a vertex to each other, or -1, by the public header's rule alone. With a `type`
   that is not negative, the walk keeps to that ground. */
int32_t *walk_from(const re2d_land *land, const re2d_land_object *start, int32_t type);

#endif
