/* The library as a guest in another program: its files, threads, memory, locale and names. */
#include "base/threads.h"
#include "tests/library/support.h"

#include <locale.h>
#include <malloc.h>
#include <pthread.h>
#include <sys/resource.h>

LIBRARY_SUITE(library_host);

/* Serves "pack/…" from the fixtures, and nothing else. */
static re2db_file_state read_pack(void *user, const char *path, re2db_bytes *content)
{
    (void)user;
    const char *real = re2d_format(&pool, SOURCE_ROOT "/fixtures/%s", path + strlen("pack/"));
    if (strncmp(path, "pack/", strlen("pack/")) != 0 || sh("test -f '%s'", real))
        return RE2DB_FILE_ABSENT;
    const re2d_bytes bytes = load(real);
    *content = (re2db_bytes){bytes.at, bytes.size};
    return RE2DB_FILE_FOUND;
}

Test(library_host, a_read_callback_stands_in_for_the_disk)
{
    use_options((re2db_context_options){.read = read_pack});
    re2db_world *world = open_world("pack/pinned/courtyard.json");
    cr_assert_not_null(re2db_input_at(context, 5));
    const re2d_image image = draw_world(world, 96, 54);
    OK("re2dbake render " PINNED "/courtyard.json --size 96x54 -o a.png");
    expect_png(&image, "a.png");
    re2db_world_free(world);
    GIVES(RE2DB_SYSTEM, re2db_world_open(context, re2db_file(PINNED "/hall.json"), NULL, &world));
    static const char *const landscapes[] = {"pack/released/island.json",
                                             "pack/released/public/landscape.json",
                                             "pack/released/state/state.json"};
    for (int32_t i = 0; i < RE2D_COUNT(landscapes); i++) {
        re2db_landscape *landscape = NULL;
        WORKS(re2db_landscape_open(context, re2db_file(landscapes[i]), &landscape));
        re2db_landscape_free(landscape);
    }
}

static bool count_down(void *user, const char *stage, float done)
{
    cr_assert(stage[0] && done >= 0 && done <= 1);
    return (*(int32_t *)user)-- > 0;
}

Test(library_host, a_call_can_be_cancelled_and_made_again)
{
    int32_t left = 0;
    use_options((re2db_context_options){.progress = count_down, .user = &left});
    re2db_world *world = NULL;
    GIVES(RE2DB_CANCELLED,
          re2db_world_open(context, re2db_file(PINNED "/hall.json"), NULL, &world));
    cr_assert_null(world);
    cr_assert_str_eq(said().code, "CANCELLED");
    left = 1000;
    world = open_world(PINNED "/hall.json");
    const re2d_image image = re2d_image_new(&pool, 16, 1000);
    const re2db_image target = image_of(&image);
    const re2db_camera camera = re2db_world_camera(world, 0);
    left = 1;
    GIVES(RE2DB_CANCELLED, re2db_world_draw(world, &camera, NULL, &target));
    cr_assert(*re2d_pixel(&image, 0, 0) && !*re2d_pixel(&image, 0, 999));
    re2db_world_free(world);
}

/* Every result of a visit to the library, on a context of its own, as one number. */
static void *visit(void *digest)
{
    re2db_context *own = re2db_context_new(&(re2db_context_options){.threads = 2});
    re2db_bake bake;
    re2db_world *world = NULL;
    re2db_landscape *landscape = NULL;
    uint32_t pixels[2][64 * 36] = {0};
    const re2db_landscape_shot shot = re2db_landscape_shot_default();
    bool ok = !re2db_compile(own, re2db_file(PINNED "/courtyard.re2dmap"), NULL, &bake) &&
              !re2db_world_open(own, re2db_file(PINNED "/courtyard.json"), NULL, &world) &&
              !re2db_landscape_open(own, re2db_file(PINNED "/isle.json"), &landscape);
    if (ok) {
        const re2db_camera camera = re2db_world_camera(world, 0);
        ok = !re2db_world_draw(world, &camera, NULL, &(re2db_image){pixels[0], 64, 36, 0}) &&
             !re2db_landscape_draw(landscape, &shot, &(re2db_image){pixels[1], 64, 36, 0});
    }
    *(uint64_t *)digest =
        ok ? re2d_checksum(bake.world.data, bake.world.size) ^ re2d_checksum(pixels, sizeof pixels)
           : 0;
    re2db_bake_free(&bake);
    re2db_world_free(world);
    re2db_landscape_free(landscape);
    re2db_context_free(own);
    return NULL;
}

Test(library_host, two_threads_on_two_contexts_get_what_one_gets)
{
    uint64_t alone = 0, together[2] = {0};
    pthread_t threads[2];
    re2d_set_thread_count(5);
    visit(&alone);
    cr_assert_eq(re2d_thread_count(), 5);
    for (int32_t i = 0; i < 2; i++)
        cr_assert_eq(pthread_create(&threads[i], NULL, visit, &together[i]), 0);
    for (int32_t i = 0; i < 2; i++)
        pthread_join(threads[i], NULL);
    cr_assert(alone && together[0] == alone && together[1] == alone);
}

Test(library_host, a_german_locale_changes_nothing)
{
    uint64_t plain = 0, german = 0;
    visit(&plain);
    OK("localedef -i de_DE -f ISO-8859-1 ./de_DE && printf %%s $PWD");
    setenv("LOCPATH", out, 1);
    cr_assert(setlocale(LC_NUMERIC, "de_DE") && localeconv()->decimal_point[0] == ',');
    visit(&german);
    cr_assert(plain && german == plain);
    (void)setlocale(LC_NUMERIC, "C");
}

static size_t heap_in_use(void)
{
    const struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

static void move_lamp(re2db_world *world, int32_t times)
{
    const re2db_camera camera = re2db_world_camera(world, 0);
    uint32_t pixel = 0;
    re2db_lamp lamp;
    WORKS(re2db_lamp_get(world, 0, &lamp));
    for (int32_t i = 0; i < times; i++) {
        lamp.at.x = (float)(5 + i % 190);
        if (re2db_lamp_set(world, 0, &lamp) ||
            re2db_world_draw(world, &camera, NULL, &(re2db_image){&pixel, 1, 1, 0}))
            cr_assert_fail("%s", said().message);
    }
}

Test(library_host, moving_a_lamp_ten_thousand_times_takes_no_memory)
{
    if (!heap_in_use())
        cr_skip_test("the sanitizer's allocator keeps no count");
    use_options((re2db_context_options){.threads = 1});
    re2db_world *world = open_world(PINNED "/two-rooms.re2dmap");
    move_lamp(world, 190);
    const size_t before = heap_in_use();
    move_lamp(world, 10000);
    cr_assert_lt(heap_in_use(), before + 10000, "grew from %zu to %zu", before, heap_in_use());
    re2db_world_free(world);
}

static bool lift_limit(void *user, size_t size)
{
    *(size_t *)user = size;
    return setrlimit(RLIMIT_AS, &(struct rlimit){RLIM_INFINITY, RLIM_INFINITY}) == 0;
}

Test(library_host, the_host_can_find_more_memory)
{
    if (!heap_in_use())
        cr_skip_test("the sanitizer's allocator takes no limit");
    size_t wanted = 0;
    use_options(
        (re2db_context_options){.threads = 1, .out_of_memory = lift_limit, .user = &wanted});
    re2db_world *world = open_world(PINNED "/two-rooms.re2dmap");
    const re2d_image image = re2d_image_new(&pool, 16384, 256);
    const re2db_image target = image_of(&image);
    const re2db_camera camera = re2db_world_camera(world, 0);
    const rlim_t pages = strtoul(load_text("/proc/self/statm"), NULL, 10);
    cr_assert_eq(setrlimit(RLIMIT_AS, &(struct rlimit){(pages + 1024) * 4096, RLIM_INFINITY}), 0);
    WORKS(re2db_world_draw(world, &camera, NULL, &target));
    cr_assert_gt(wanted, 0);
    re2db_world_free(world);
}

Test(library_host, both_libraries_export_the_headers_calls_and_nothing_else)
{
    OK("grep -h '^RE2DB_API' $SOURCE/include/re2d/*.h | grep -o 're2db_[a-z_]*(' | tr -d '(' | "
       "sort >declared && grep -c . declared");
    cr_assert_gt(result(""), 30);
    OK("nm -D --defined-only $BUILD/lib/api/libre2d.so | cut -d' ' -f3 | sort | diff declared -");
    OK("nm -g --defined-only $BUILD/lib/api/libre2d.a | cut -sd' ' -f3 | grep -v asan | sort | "
       "diff declared -");
}

static re2db_file_state read_nothing(void *user, const char *path, re2db_bytes *content)
{
    (void)user, (void)path, (void)content;
    return RE2DB_FILE_FOUND;
}

Test(library_host, a_folder_through_a_callback_is_told_from_a_heightmap)
{
    re2db_context *own = re2db_context_new(&(re2db_context_options){.read = read_nothing});
    re2db_world *world = NULL;
    re2db_diagnostic first;
    cr_assert_eq(re2db_world_open(own, re2db_file("a.level"), NULL, &world), RE2DB_BAD_INPUT);
    cr_assert(re2db_diagnostic_at(own, 0, &first));
    HAS(first.hint, "scene.json");
    re2db_context_free(own);
}
