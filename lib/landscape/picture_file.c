/* Finds the sidecars of a heightmap, and hands it to our own readers or to GDAL. */
#include "lib/landscape/picture_file.h"

#include "formats/heightmap/heightmap_kind.h"
#include "lib/landscape/gdal.h"
#include "lib/path.h"

typedef struct {
    re2d_pool pool;
    re2d_files *files;
    const char *path;
    re2d_diags *diags;
} finder;

/* Leaves `bytes` if they have been found already. */
static void find(finder *f, const char *path, re2d_bytes *bytes)
{
    re2d_bytes found = {0};
    if (!bytes->size &&
        re2d_files_read_optional(f->files, &f->pool, path, &found, f->diags) == RE2D_FILE_FOUND)
        *bytes = found;
}

static void find_with_extension(finder *f, const char *extension, re2d_bytes *bytes)
{
    find(f, re2d_path_with_extension(&f->pool, f->path, extension), bytes);
}

static void find_with_suffix(finder *f, const char *suffix, re2d_bytes *bytes)
{
    find(f, re2d_format(&f->pool, "%s%s", f->path, suffix), bytes);
}

static char *in_case(re2d_pool *pool, const char *text, bool upper)
{
    char *changed = re2d_text(pool, text);
    const char from = upper ? 'a' : 'A';
    for (char *c = changed; *c; c++)
        *c = (char)(*c >= from && *c <= from + 'z' - 'a' ? *c ^ ('a' ^ 'A') : *c);
    return changed;
}

re2d_texts re2d_world_file_names(re2d_pool *pool, const char *path)
{
    const char *dot = strrchr(re2d_path_name(path), '.');
    const char *own = dot && dot[1] ? dot + 1 : "wld";
    const char *const extensions[] = {re2d_format(pool, ".%c%cw", own[0], own[strlen(own) - 1]),
                                      re2d_format(pool, ".%sw", own), ".wld"};
    re2d_texts names = {0};
    for (int32_t i = 0; i < 2 * RE2D_COUNT(extensions); i++)
        RE2D_PUSH(pool, names,
                  re2d_path_with_extension(pool, path, in_case(pool, extensions[i / 2], i % 2)));
    return names;
}

static re2d_sidecars find_sidecars(finder *f, re2d_heightmap_route route)
{
    re2d_sidecars sidecars = {0};
    if (route == RE2D_READ_AS_PNG || route == RE2D_READ_AS_TIFF) {
        const re2d_texts names = re2d_world_file_names(&f->pool, f->path);
        RE2D_EACH (name, names)
            find(f, *name, &sidecars.world);
    }
    if (sidecars.world.size || route == RE2D_READ_AS_TEXT) {
        find_with_extension(f, ".prj", &sidecars.projection);
        find_with_extension(f, ".PRJ", &sidecars.projection);
    }
    find_with_suffix(f, ".aux.xml", &sidecars.auxiliary);
    find_with_suffix(f, ".msk", &sidecars.mask);
    return sidecars;
}

/* A Radiance picture has the same extension, and is no header. */
static bool has_header(finder *f)
{
    re2d_bytes header = {0};
    find_with_extension(f, ".hdr", &header);
    find_with_extension(f, ".HDR", &header);
    find_with_suffix(f, ".hdr", &header);
    return header.size && !re2d_starts_with(header, "#?", 2);
}

static bool load(finder *f, re2d_pool *pool, re2d_bytes bytes,
                 const re2d_heightmap_options *options, re2d_heightmap *map)
{
    const int32_t errors = f->diags->errors;
    re2d_heightmap_kind kind = re2d_heightmap_kind_of(f->path, bytes, options->width);
    if (kind.route == RE2D_READ_AS_RAW && !options->width && has_header(f))
        kind = (re2d_heightmap_kind){RE2D_READ_BY_GDAL, "an ESRI or ENVI grid with a .hdr", NULL};
    const re2d_sidecars sidecars =
        kind.route == RE2D_READ_BY_GDAL ? (re2d_sidecars){0} : find_sidecars(f, kind.route);
    re2d_set_file(f->diags, f->path);
    if (f->diags->errors > errors)
        return false;
    if (kind.route != RE2D_READ_BY_GDAL)
        return re2d_heightmap_decode(pool, f->path, bytes, &sidecars, options, map, f->diags);
    re2d_heightmap_reader r = re2d_heightmap_start(pool, f->path, options, map, f->diags);
    r.bytes = bytes;
    return re2d_read_gdal_heights(&r, f->files, kind.name);
}

bool re2d_load_picture(re2d_pool *pool, re2d_files *files, const char *path,
                       const re2d_bytes *bytes, const re2d_heightmap_options *options,
                       re2d_heightmap *map, re2d_diags *diags)
{
    finder f = {.files = files, .path = path, .diags = diags};
    re2d_bytes content = bytes ? *bytes : (re2d_bytes){0};
    const bool ok = (bytes || re2d_files_read(files, &f.pool, path, &content, diags)) &&
                    load(&f, pool, content, options, map);
    re2d_pool_free(&f.pool);
    return ok;
}
