/* Knows our own files again, so that a slip of -o costs nobody a heightmap or a scene. */
#include "cli/outputs.h"

#include "formats/image/png.h"
#include "formats/world/map_write.h"
#include "lib/os/file.h"
#include "lib/path.h"

#include <re2d/landscape.h>

enum {
    HEAD_BYTES = 4096,
    GLB_HEADERS = 20
};

typedef struct {
    const char *path; /* links followed, since a link's name says nothing of its target */
    re2d_bytes head;  /* its first bytes, and a zero after them */
} old_file;

typedef struct {
    const char *what;
    bool (*is_ours)(const old_file *file);
} output_kind;

static const char *text_of(const old_file *file)
{
    return (const char *)file->head.at;
}

/* What is called a PNG and is no picture at all is nobody's work: a download that failed, say. */
static bool is_our_picture(const old_file *file)
{
    return re2d_png_is_our_picture(file->head) ||
           (re2d_ends_with(file->path, ".png") && !re2d_is_png(file->head) &&
            !re2d_other_picture_format(file->head) && !re2d_is_lfs_pointer(file->head));
}

static bool is_our_gltf(const old_file *file)
{
    return re2d_starts_with(file->head, "glTF", 4) && file->head.size > GLB_HEADERS &&
           strstr(text_of(file) + GLB_HEADERS, "\"generator\":\"re2dbake\"");
}

static re2d_export_state export_state(const old_file *file)
{
    re2d_diags ignored = {0};
    re2d_bytes bytes;
    const re2d_export_state state =
        re2d_files_read(NULL, &ignored.pool, file->path, &bytes, &ignored)
            ? re2d_plain_map_state(re2d_text_n(&ignored.pool, (const char *)bytes.at, bytes.size))
            : RE2D_NO_EXPORT;
    re2d_diags_free(&ignored);
    return state;
}

static bool is_our_map(const old_file *file)
{
    return export_state(file) == RE2D_UNTOUCHED_EXPORT;
}

static bool is_our_delta(const old_file *file)
{
    return re2d_starts_with(file->head, RE2DL_DELTA_MAGIC, strlen(RE2DL_DELTA_MAGIC));
}

static bool is_our_bindings(const old_file *file)
{
    re2d_diags ignored = {0};
    re2d_json json;
    const bool ours = re2d_files_json(NULL, file->path, &json, &ignored) &&
                      re2d_json_text(json.root, "checksum") &&
                      re2d_json_get(re2d_json_get(json.root, "ids"), "firstFloor");
    re2d_json_free(&json);
    re2d_diags_free(&ignored);
    return ours;
}

/* A target alone on its line, and each input on one of its own; a Makefile has recipes too. */
static bool is_our_depfile(const old_file *file)
{
    const char *text = text_of(file);
    const char *end = text + strcspn(text, "\n");
    const bool has_inputs = end - text > 3 && strncmp(end - 3, ": \\\n  ", 6) == 0;
    const bool has_none = end > text && re2d_same(end - 1, ":\n");
    return (has_inputs || has_none) && !strchr(text, '\t');
}

static bool is_our_junit(const old_file *file)
{
    return strstr(text_of(file), "\n<testsuite name=\"re2dbake\" ") != NULL;
}

static bool is_our_page(const old_file *file)
{
    return strstr(text_of(file), "\n<title>re2dbake: golden images</title>") != NULL;
}

static const output_kind picture = {"a picture", is_our_picture};
static const output_kind gltf = {"a model", is_our_gltf};
static const output_kind plain_map = {"a map", is_our_map};
static const output_kind delta = {"a delta", is_our_delta};
static const output_kind bindings = {"a file of bindings", is_our_bindings};
static const output_kind depfile = {"a depfile", is_our_depfile};
static const output_kind junit = {"a JUnit report", is_our_junit};
static const output_kind page = {"a report", is_our_page};

/* NULL unless the option names a file that is guarded here. */
static const output_kind *kind_of(const cli_run *run, cli_option_id id)
{
    const cli_command command = run->args.command;
    if (cli_options[id].type == CLI_PICTURE_PATH || (id == CLI_OPT_OUTPUT && command == CLI_RENDER))
        return &picture;
    if (id == CLI_OPT_OUTPUT && command == CLI_EXPORT)
        return re2d_ends_with(cli_text(run, id), ".re2dmap") ? &plain_map : &gltf;
    if (id == CLI_OPT_OUTPUT && command == CLI_BINDINGS)
        return &bindings;
    if (id == CLI_OPT_OUTPUT && command == CLI_LANDSCAPE && cli_has(run, CLI_OPT_SINCE))
        return re2d_same(run->args.operands.at[0], "publish") ? &delta : NULL;
    if (id == CLI_OPT_DEPFILE)
        return &depfile;
    if (id == CLI_OPT_JUNIT)
        return &junit;
    return id == CLI_OPT_REPORT ? &page : NULL;
}

/* A PNG under such a name would mislead, or pass for a source. Names such as "frame.0001" stay. */
static bool check_picture_name(cli_run *run, const char *path)
{
    const char *const *others = RE2D_WORDS(
        ".avif", ".bmp", ".dds", ".exr", ".fbx", ".gif", ".glb", ".gltf", ".hdr", ".heic", ".htm",
        ".html", ".ico", ".jpeg", ".jpg", ".js", ".jxl", ".ktx", ".ktx2", ".mp4", ".obj", ".pdf",
        ".pfm", ".pgm", ".ppm", ".psd", ".qoi", ".r16", ".r32", ".raw", ".re2dlight", ".svg",
        ".tga", ".tif", ".tiff", ".txt", ".webp", ".xml");
    bool is_other = re2d_is_named_json(path);
    for (; *others; others++)
        is_other |= re2d_ends_with(path, *others);
    if (!is_other)
        return true;
    cli_usage(run, "pictures are written as PNG, and %s is named as something else", path);
    return re2d_ends_with(path, ".glb") &&
           re2d_hint(&run->diags, "\"re2dbake export\" writes a .glb");
}

/* Empty if it cannot be read, which proves nothing. */
static re2d_bytes read_head(re2d_pool *pool, const char *path)
{
    uint8_t *head = re2d_alloc(pool, HEAD_BYTES + 1, 1);
    const re2d_os_handle file = re2d_os_open(path, RE2D_OS_READ);
    const int64_t size = file == RE2D_OS_NONE ? 0 : re2d_os_read(file, head, HEAD_BYTES);
    re2d_os_close(file);
    return (re2d_bytes){head, size > 0 ? (size_t)size : 0};
}

static bool may_replace(cli_run *run, const char *path, const output_kind *kind)
{
    const re2d_os_status status = re2d_os_status_of(path);
    if (status.kind != RE2D_OS_FILE || status.size == 0)
        return true;
    const old_file file = {re2d_path_real(&run->pool, path), read_head(&run->pool, path)};
    if (file.head.size && kind->is_ours(&file))
        return true;
    const char *reason =
        kind == &plain_map && export_state(&file) == RE2D_EDITED_EXPORT
            ? "this map has been edited since it was exported"
            : re2d_format(&run->pool,
                          "this is not %s that re2dbake wrote, so it may be somebody's work",
                          kind->what);
    re2d_set_file(&run->diags, path);
    re2d_report(&run->diags, RE2D_D_OVERWRITE, RE2D_NOWHERE, "%s; it is left as it is", reason);
    return re2d_hint(&run->diags, "choose another name, or delete the file first");
}

bool cli_is_our_picture(const char *path)
{
    re2d_pool pool = {0};
    const bool ours = re2d_path_is_file(path) && re2d_png_is_our_picture(read_head(&pool, path));
    re2d_pool_free(&pool);
    return ours;
}

bool cli_may_replace_picture(cli_run *run, const char *path)
{
    return may_replace(run, path, &picture);
}

/* The file that an option in force names. */
static const char *path_of(cli_run *run, cli_option_id id)
{
    const char *text = cli_text(run, id);
    return id == CLI_OPT_REPORT ? re2d_path_join(&run->pool, text, "index.html") : text;
}

/* A device takes any number of outputs. */
static bool collide(const char *path, const char *other)
{
    return re2d_os_status_of(path).kind != RE2D_OS_DEVICE && re2d_path_is_within(other, path);
}

/* The options that one command can have together; `late` is written last. */
static bool check_apart(cli_run *run, cli_option_id early, cli_option_id late)
{
    if (!cli_has(run, early) || !cli_has(run, late) ||
        !collide(path_of(run, late), path_of(run, early)))
        return true;
    cli_usage(run, "--%s and --%s would both write %s", cli_options[early].name,
              cli_options[late].name, path_of(run, late));
    cli_find_setting(&run->args, late)->is_dropped = true;
    return re2d_hint(&run->diags, "give each a name of its own");
}

bool cli_guard_outputs(cli_run *run)
{
    bool ok = check_apart(run, CLI_OPT_OUTPUT, CLI_OPT_DEPFILE) &&
              check_apart(run, CLI_OPT_REPORT, CLI_OPT_JUNIT);
    RE2D_EACH (setting, run->args.settings) {
        const output_kind *kind =
            cli_is_in_force(&run->args, setting) ? kind_of(run, setting->id) : NULL;
        if (!kind)
            continue;
        const char *path = path_of(run, setting->id);
        setting->is_dropped =
            (kind == &picture && !check_picture_name(run, path)) || !may_replace(run, path, kind);
        ok &= !setting->is_dropped;
    }
    return ok;
}

bool cli_guard_late_output(cli_run *run, cli_option_id id)
{
    const char *path = path_of(run, id);
    if (may_replace(run, path, kind_of(run, id)))
        return true;
    re2d_latest(&run->diags)->message = re2d_format(
        &run->diags.pool, "--%s names another of this run's outputs, which is left as it is",
        cli_options[id].name);
    return re2d_hint(&run->diags, "give each a name of its own");
}
