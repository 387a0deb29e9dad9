/* What --version prints. */
#include "cli/version.h"

#include "formats/json/writer.h"

#include <stdio.h>

static void print_json(void)
{
    re2d_pool pool = {0};
    re2d_writer w = {.out.pool = &pool};
    re2d_begin_object(&w, NULL);
    re2d_write_text(&w, "version", RE2D_VERSION);
    re2d_write_text(&w, "build", cli_build_id);
    re2d_begin_array(&w, "features");
    for (const char *const *feature = cli_features; *feature; feature++)
        re2d_write_text(&w, NULL, *feature);
    re2d_end_array(&w);
    re2d_end_object(&w);
    (void)puts(re2d_buffer_text(&w.out));
    re2d_pool_free(&pool);
}

void cli_print_version(bool as_json)
{
    if (as_json) {
        print_json();
        return;
    }
    printf("re2dbake " RE2D_VERSION "\nbuild %s\nfeatures:", cli_build_id);
    for (const char *const *feature = cli_features; *feature; feature++)
        printf(" %s", *feature);
    (void)puts(cli_features[0] ? "" : " none");
}
