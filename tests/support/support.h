/* What the tests share. Each test is a process of its own, in a temporary folder of its own. */
#ifndef RE2D_TESTS_SUPPORT_SUPPORT_H
#define RE2D_TESTS_SUPPORT_SUPPORT_H

#include "base/text.h"
#include "lib/scene/scene_file.h"

#include <criterion/criterion.h>

/* Lives as long as the test. */
extern re2d_pool pool;
/* Of the last command. */
extern const char *out;
extern const char *err;

/* For a suite's .init and .fini. In commands, $SOURCE is the checkout, $DEMO its showcase, $CORPUS
   the reference data, and re2dbake is the one just built. */
void enter_scratch(void);
void leave_scratch(void);
#define SCRATCH_SUITE(name) TestSuite(name, .init = enter_scratch, .fini = leave_scratch)

/* Fills the scratch folder with a small project without baked light, and its goldens. Unlike that
   of `init`, its map and scene stay as they are, so tests may edit their text. */
void start_project(void);

/* Runs a shell command, and returns its exit code. */
int32_t sh(const char *format, ...) __attribute__((format(printf, 1, 2)));
#define EXITS(code, ...)                                                                           \
    cr_assert_eq(sh(__VA_ARGS__), code, "%s\n%.2000s%.2000s", re2d_format(&pool, __VA_ARGS__),     \
                 out, err)
#define OK(...) EXITS(0, __VA_ARGS__)
#define HAS(text, part) cr_assert(strstr(text, part), "no \"%s\" in: %.3000s", part, text)
#define LACKS(text, part) cr_assert(!strstr(text, part), "\"%s\" in: %.3000s", part, text)

void save(const char *path, const char *text);
void save_bytes(const char *path, const void *bytes, size_t size);
re2d_bytes load(const char *path);
const char *load_text(const char *path);
re2d_image load_png(const char *path);
/* The first `old` must be there. */
const char *replaced(const char *text, const char *old, const char *new);
/* Single quotes stand for double ones. */
const char *quoted(const char *text);
const cJSON *parse(const char *text);
/* Follows keys and indices parted by slashes, which must lead somewhere. */
const cJSON *at(const cJSON *json, const char *path);
double number(const cJSON *json, const char *path);
/* Of the last command's --json. */
double result(const char *path);
/* How many pixels differ by more than `tolerance`. */
int64_t pixels_off(const re2d_image *a, const re2d_image *b, int32_t tolerance);
/* The path of a file of the reference data; skips the test if there is none. */
const char *corpus(const char *name);
/* A scene or a world, which must load. Free it with re2d_scene_file_free(). */
re2d_scene_file *load_scene(const char *path);
/* Two rooms, a door with jambs and a lintel, and a lamp, with no fault. */
const char *sound_map(void);

#endif
