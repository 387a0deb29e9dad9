#include "tests/support/support.h"

#include "formats/image/png.h"
#include "lib/output.h"
#include "lib/path.h"

#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

re2d_pool pool;
const char *out = "";
const char *err = "";

static re2d_diags diags;
static RE2D_LIST(re2d_json *) documents;
static char scratch[] = "/tmp/re2dbake-test-XXXXXX";

static const char *corpus_folder(void)
{
    return getenv("RE2DBAKE_CORPUS") ? getenv("RE2DBAKE_CORPUS") : SOURCE_ROOT "/../shared";
}

void enter_scratch(void)
{
    setenv("CORPUS", re2d_path_real(&pool, corpus_folder()), 1);
    cr_assert(mkdtemp(scratch) && chdir(scratch) == 0);
    setenv("SOURCE", SOURCE_ROOT, 1);
    setenv("DEMO", SOURCE_ROOT "/fixtures/demo", 1);
    setenv("BUILD", BUILD_ROOT, 1);
    setenv("PATH", re2d_format(&pool, "%s:%s", BUILD_ROOT, getenv("PATH")), 1);
    /* Tests run side by side, and idle threads that spin would slow the others down. */
    setenv("OMP_WAIT_POLICY", "passive", 1);
}

void start_project(void)
{
    OK("cp -r $SOURCE/fixtures/starter/. . && cp -r $SOURCE/tests/cli/project/. . && re2dbake test "
       "--update");
}

void leave_scratch(void)
{
    re2d_remove_tree(scratch);
}

int32_t sh(const char *format, ...)
{
    va_list args;
    va_start(args, format);
    char *command = re2d_format(&pool, "{ %s\n} >%s/.out 2>%s/.err </dev/null",
                                re2d_vformat(&pool, format, args), scratch, scratch);
    va_end(args);
    pid_t child = 0;
    int status = 0;
    cr_assert_eq(
        posix_spawnp(&child, "bash", NULL, NULL, (char *[]){"bash", "-c", command, NULL}, environ),
        0);
    cr_assert_eq(waitpid(child, &status, 0), child);
    out = load_text(re2d_path_join(&pool, scratch, ".out"));
    err = load_text(re2d_path_join(&pool, scratch, ".err"));
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

void save_bytes(const char *path, const void *bytes, size_t size)
{
    cr_assert(re2d_save(NULL, path, (re2d_bytes){bytes, size}, &diags), "cannot write %s", path);
}

void save(const char *path, const char *text)
{
    save_bytes(path, text, strlen(text));
}

re2d_bytes load(const char *path)
{
    re2d_bytes bytes = {0};
    cr_assert(re2d_files_read(NULL, &pool, path, &bytes, &diags), "cannot read %s", path);
    return bytes;
}

const char *load_text(const char *path)
{
    const re2d_bytes bytes = load(path);
    return re2d_text_n(&pool, (const char *)bytes.at, bytes.size);
}

re2d_image load_png(const char *path)
{
    re2d_image image = {0};
    cr_assert(re2d_files_image(NULL, &pool, path, &image, &diags), "cannot read %s", path);
    return image;
}

const char *replaced(const char *text, const char *old, const char *new)
{
    HAS(text, old);
    const char *place = strstr(text, old);
    return re2d_format(&pool, "%.*s%s%s", (int)(place - text), text, new, place + strlen(old));
}

const cJSON *parse(const char *text)
{
    re2d_json *json = RE2D_NEW(&pool, re2d_json, 1);
    const char *wrapped = re2d_format(&pool, "{\"value\":%s}", text);
    RE2D_PUSH(&pool, documents, json);
    cr_assert(re2d_json_parse(json, "", (re2d_bytes){(const uint8_t *)wrapped, strlen(wrapped)},
                              &diags) &&
                  !json->leniency,
              "not JSON: %.500s", text);
    return json->root->child;
}

const cJSON *at(const cJSON *json, const char *path)
{
    for (const char *rest = path; *rest; rest += strspn(rest, "/")) {
        const char *key = re2d_text_n(&pool, rest, strcspn(rest, "/"));
        json = cJSON_IsArray(json) ? cJSON_GetArrayItem(json, (int)strtol(key, NULL, 10))
                                   : re2d_json_get(json, key);
        cr_assert(json, "there is no %s", path);
        rest += strlen(key);
    }
    return json;
}

double number(const cJSON *json, const char *path)
{
    return cJSON_GetNumberValue(at(json, path));
}

double result(const char *path)
{
    return number(parse(out), path);
}

int64_t pixels_off(const re2d_image *a, const re2d_image *b, int32_t tolerance)
{
    cr_assert(a->width == b->width && a->height == b->height);
    int64_t count = 0;
    for (int32_t i = 0; i < a->width * a->height; i++) {
        bool off = false;
        for (int32_t c = 0; c < 3; c++)
            off |= abs(re2d_channel(a->pixels[i], c) - re2d_channel(b->pixels[i], c)) > tolerance;
        count += off;
    }
    return count;
}

const char *corpus(const char *name)
{
    const char *path = re2d_path_join(&pool, getenv("CORPUS"), name);
    if (!re2d_path_exists(path)) {
        leave_scratch();
        cr_skip_test("the reference data is absent; set RE2DBAKE_CORPUS");
    }
    return path;
}

re2d_scene_file *load_scene(const char *path)
{
    re2d_scene_file *scene = RE2D_NEW(&pool, re2d_scene_file, 1);
    const bool ok = re2d_scene_load(scene, path, &(re2d_world_options){0}, NULL, &diags);
    cr_assert(ok, "%s: %s", path, ok ? "" : re2d_latest(&diags)->message);
    re2d_scene_prepare(&scene->scene);
    return scene;
}

const char *quoted(const char *text)
{
    char *copy = re2d_text(&pool, text);
    for (char *c = strchr(copy, '\''); c; c = strchr(c, '\''))
        *c = '"';
    return copy;
}

const char *sound_map(void)
{
    return load_text(SOURCE_ROOT "/fixtures/two-rooms.re2dmap");
}
