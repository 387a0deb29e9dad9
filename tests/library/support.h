/* What the tests of the public library share. */
#ifndef RE2D_TESTS_LIBRARY_SUPPORT_H
#define RE2D_TESTS_LIBRARY_SUPPORT_H

#include "re2d/re2d.h"
#include "tests/support/support.h"

#define PINNED SOURCE_ROOT "/fixtures/pinned"

/* The test's own, which lives as long as it does. */
extern re2db_context *context;

void enter_library(void);
void leave_library(void);
#define LIBRARY_SUITE(name) TestSuite(name, .init = enter_library, .fini = leave_library)
/* Replaces the test's context. */
void use_options(re2db_context_options options);

/* The first error of the latest call, or else its first diagnostic, or one with empty texts. */
re2db_diagnostic said(void);
#define GIVES(status, call) cr_assert_eq(call, status, "%s: %s", #call, said().message)
#define WORKS(call) GIVES(RE2DB_OK, call)

re2db_world *open_world(const char *path);
re2db_image image_of(const re2d_image *image);
/* From the world's first camera. */
re2d_image draw_world(re2db_world *world, int32_t width, int32_t height);
void expect_png(const re2d_image *image, const char *path);
void expect_file(re2db_bytes bytes, const char *path);

#endif
