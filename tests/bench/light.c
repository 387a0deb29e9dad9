/* Baked light beside a path tracer, at equal error. Both are timed by the processor's clock. The
 * path tracer lights a sample of the texels, and its time is scaled up to all that are lit. */
#include "tests/bench/light_rays.h"
#include "tests/lightmap/subjects.h"

#include <time.h>

enum {
    TEXELS = 2000,
    REFERENCE_PATHS = 8192
};

typedef struct {
    const re2d_scene *scene;
    re2d_light_settings settings;
} bake;

typedef struct {
    const path_tracer *tracer;
    re2d_lightmap map;
    chosen_texels chosen;
    double all;
    double reference[TEXELS];
} trial;

typedef struct {
    double error;
    double ms;
} outcome;

static double processor_ms(void)
{
    return (double)clock() * 1e3 / CLOCKS_PER_SEC;
}

static double run_bake(const void *context)
{
    const bake *b = context;
    re2d_lightmap map;
    const double start = processor_ms();
    insist(re2d_bake_light(b->scene, &b->settings, &map, &diags), "the light bake failed");
    re2d_lightmap_free(&map);
    return processor_ms() - start;
}

/* With no paths, of the baker. */
static outcome judge(const trial *t, int32_t paths)
{
    const double start = processor_ms();
    double squares = 0;
    for (int32_t i = 0; i < TEXELS; i++) {
        const chosen_texel *c = &t->chosen.at[i];
        const double light = paths ? trace_texel(t->tracer, &t->map, c, paths, 2)
                                   : luminance_of(t->map.texels.at[c->texel].light);
        squares += pow(relative_error(light, t->reference[i]), 2);
    }
    return (outcome){sqrt(squares / TEXELS), (processor_ms() - start) * t->all / TEXELS};
}

/* Between the two powers of two that lie either side, on logarithmic scales. */
static double path_tracing_ms(const trial *t, double error)
{
    outcome worse = judge(t, 1);
    for (int32_t paths = 2; paths <= REFERENCE_PATHS; paths *= 2) {
        const outcome better = judge(t, paths);
        if (better.error <= error)
            return worse.ms * pow(better.ms / worse.ms,
                                  log(worse.error / error) / log(worse.error / better.error));
        worse = better;
    }
    insist(false, "the reference is too noisy to judge an error of %g", error);
    return NAN;
}

static void race_paths(const char *name, const bake *b, double reach)
{
    trial *t = RE2D_NEW(&pool, trial, 1);
    insist(re2d_bake_light(b->scene, &b->settings, &t->map, &diags), "the light bake failed");
    t->tracer =
        path_tracer_new(&pool, b->scene, &b->settings, embree_rays(b->scene), REFERENCE_PATHS);
    t->chosen = choose_texels(&pool, b->scene, &t->map, TEXELS, &t->all);
    for (int32_t i = 0; i < TEXELS; i++)
        t->reference[i] = trace_texel(t->tracer, &t->map, &t->chosen.at[i], REFERENCE_PATHS, 1);
    const double error = judge(t, 0).error;
    report_at_most(re2d_format(&pool, "light, %s: RMS error", name), "the limit",
                   (medians){100 * error, 2}, "%", 1);
    const runner ours = {run_bake, b};
    report_faster("its bake", "Embree's paths, at that error",
                  (medians){race(ours, ours, 1).ours, path_tracing_ms(t, error)}, reach);
    re2d_lightmap_free(&t->map);
}

void bench_light(void)
{
    save("day.json", "{\"world\":\"" DUST2 "\"," DUST2_SKY "}");
    bake b = {&load_scene("day.json")->scene, by_day()};
    race_paths("Dust2 by day", &b, 75);
    add_lamps(&pool, b.scene->world, 128, &b.settings);
    race_paths("Dust2 with 128 lamps", &b, 75);
    b = (bake){&load_scene("fixtures/pinned/courtyard.json")->scene, by_day()};
    add_lamps(&pool, b.scene->world, 0, &b.settings);
    race_paths("showcase", &b, 75);
    bake draft = b;
    draft.settings.quality = RE2D_LIGHT_DRAFT;
    report_faster("its draft", "the final bake",
                  race((runner){run_bake, &draft}, (runner){run_bake, &b}, 9), 5);
}
