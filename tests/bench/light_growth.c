/* How the light bake grows with its texels, and shrinks with threads. */
#include "tests/bench/bench.h"
#include "tests/lightmap/subjects.h"

#include <omp.h>

/* Dust2 is 2400 by 2080. */
static const double copy_step[2] = {2560, 2240};

static void move_to_copy(cJSON *item, int32_t copy)
{
    const int32_t place[2] = {copy % 3, copy / 3};
    for (cJSON *member = item->child; member; member = member->next) {
        const char *key = member->string;
        if (re2d_word_index(key, (const char *const[]){"id", "cellA", "cellB", NULL}) >= 0)
            cJSON_SetValuestring(member, re2d_format(&pool, "%s.%d", member->valuestring, copy));
        if (!cJSON_IsArray(member) ||
            re2d_word_index(key, (const char *const[]){"rect", "from", "to", NULL}) < 0)
            continue;
        for (int32_t axis = 0; axis < 2; axis++) {
            cJSON *number = cJSON_GetArrayItem(member, axis);
            cJSON_SetNumberHelper(number, number->valuedouble + place[axis] * copy_step[axis]);
        }
    }
}

static void save_nine_dust2s(void)
{
    static const char *const lists[] = {"cells", "slopes", "walls", "portals"};
    cJSON *map = cJSON_Parse(load_text(DUST2));
    for (int32_t i = 0; i < RE2D_COUNT(lists); i++) {
        const cJSON *one = cJSON_GetObjectItem(map, lists[i]);
        cJSON *nine = cJSON_CreateArray();
        for (int32_t copy = 0; copy < 9; copy++) {
            for (const cJSON *item = one->child; item; item = item->next) {
                cJSON *moved = cJSON_Duplicate(item, true);
                move_to_copy(moved, copy);
                cJSON_AddItemToArray(nine, moved);
            }
        }
        cJSON_ReplaceItemInObject(map, lists[i], nine);
    }
    char *text = cJSON_PrintUnformatted(map);
    save("nine.re2dmap", text);
    save("nine.json", "{\"world\":\"nine.re2dmap\"," DUST2_SKY "}");
    cJSON_free(text);
    cJSON_Delete(map);
}

typedef struct {
    const re2d_scene *scene;
    int32_t threads;
} threaded_bake;

static double run_threaded(const void *context)
{
    const threaded_bake *b = context;
    const re2d_light_settings settings = by_day();
    re2d_lightmap map;
    omp_set_num_threads(b->threads);
    const double start = now_ms();
    insist(re2d_bake_light(b->scene, &settings, &map, &diags), "the light bake failed");
    const double ms = now_ms() - start;
    omp_set_num_threads(1);
    re2d_lightmap_free(&map);
    return ms;
}

void bench_light_threads(void)
{
    save_nine_dust2s();
    const threaded_bake one = {&load_scene("nine.json")->scene, 1};
    const threaded_bake all = {one.scene, scaling_threads()};
    report_scaling("light of nine Dust2s",
                   race((runner){run_threaded, &all}, (runner){run_threaded, &one}, 3), 10);
}

static runner bake_dust2(const char *name, double texel)
{
    save(re2d_format(&pool, "%s.json", name),
         re2d_format(&pool,
                     "{\"world\":\"" DUST2 "\"," DUST2_SKY
                     ",\"bakedLight\":{\"sun\":{},\"texel\":%g}}",
                     texel));
    return command("re2dbake bake %s.json -o %s.level --json", name, name);
}

static double texels_of(runner bake)
{
    cJSON *report = cJSON_Parse(once(bake));
    const double texels =
        cJSON_GetNumberValue(re2d_json_get(re2d_json_get(report, "bakedLight"), "texels"));
    cJSON_Delete(report);
    return texels;
}

void bench_light_growth(void)
{
    const runner small = bake_dust2("coarse", 10.6);
    const runner large = bake_dust2("fine", 3.17);
    const double few = texels_of(small);
    const double many = texels_of(large);
    insist(many >= 1e6 && many >= 10 * few, "the bakes have %g and %g texels", few, many);
    const char *what = re2d_format(&pool, "level, %.2f million texels", many / 1e6);
    report_growth(what, small, large, 13);
    report_at_most("that memory", "the budget", (medians){peak_megabytes(large), 300}, "MB", 1);
}
