/* Reads the viewer's arguments. */
#include "cli/view/options.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_SIDE = 16384
};

int32_t view_read_numbers(const char *text, double *values, int32_t most)
{
    for (int32_t count = 0; count < most;) {
        const size_t length = strcspn(text, ",xX");
        char word[64];
        char *end = NULL;
        (void)snprintf(word, sizeof word, "%.*s", (int)length, text);
        values[count] = strtod(word, &end);
        if (!length || (size_t)(end - word) != length || !isfinite(values[count++]))
            return 0;
        if (!text[length])
            return count;
        text += length + 1;
    }
    return 0;
}

static bool read_counts(const char *text, int32_t *counts, int32_t how_many)
{
    double values[2];
    if (view_read_numbers(text, values, how_many) != how_many)
        return false;
    for (int32_t i = 0; i < how_many; i++) {
        if (values[i] < 1 || values[i] > LONGEST_SIDE)
            return false;
        counts[i] = (int32_t)values[i];
    }
    return true;
}

static bool read_engine(const char *flag, const char *value, re2db_world_options *world)
{
    const bool is_target = strcmp(flag, "--target") == 0;
    const bool is_runtime = strcmp(flag, "--runtime") == 0;
    if (is_target && strcmp(value, "v2") == 0)
        world->target = RE2DB_TARGET_V2;
    else if (is_target && strcmp(value, "v6") == 0)
        world->target = RE2DB_TARGET_V6;
    else if (is_runtime && strcmp(value, "contract") == 0)
        world->runtime = RE2DB_RUNTIME_CONTRACT;
    else if (is_runtime && strcmp(value, "current") == 0)
        world->runtime = RE2DB_RUNTIME_CURRENT;
    else
        return is_target && strcmp(value, "auto") == 0;
    return true;
}

static bool read_option(const char *flag, const char *value, view_options *options)
{
    if (strcmp(flag, "--size") == 0)
        return read_counts(value, options->size, 2);
    if (strcmp(flag, "--scale") == 0)
        return read_counts(value, &options->scale, 1);
    if (strcmp(flag, "--threads") == 0)
        return read_counts(value, &options->threads, 1);
    if (strcmp(flag, "--repeat") == 0)
        return read_counts(value, &options->repeat, 1);
    if (strcmp(flag, "--fov") == 0)
        return view_read_numbers(value, &options->fov_deg, 1) == 1;
    if (strcmp(flag, "--zoom") == 0)
        return view_read_numbers(value, &options->zoom, 1) == 1;
    if (strcmp(flag, "--center") == 0)
        return view_read_numbers(value, options->center, 2) == 2;
    if (strcmp(flag, "--view") == 0)
        options->view = value;
    else if (strcmp(flag, "--camera") == 0)
        options->camera = value;
    else
        return read_engine(flag, value, &options->world);
    return true;
}

bool view_read_options(int argc, char **argv, view_options *options)
{
    *options =
        (view_options){.scale = 1, .center = {NAN, NAN}, .world = re2db_world_options_default()};
    if (argc < 2 || argc % 2 != 0 || strncmp(argv[1], "--", 2) == 0)
        return false;
    options->path = argv[1];
    for (int i = 2; i < argc; i += 2)
        if (!read_option(argv[i], argv[i + 1], options))
            return false;
    if (!options->size[0]) {
        options->size[0] = 1280 / options->scale;
        options->size[1] = 720 / options->scale;
    }
    return options->size[1] > 0;
}
