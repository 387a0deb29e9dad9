/* Saving a landscape folder whole, and deciding what it may replace. */
#include "formats/deflate.h"
#include "formats/image/png.h"
#include "lib/landscape/folder.h"
#include "lib/path.h"
#include "render/land/view.h"

/* One of the large files, which are made side by side. */
typedef struct {
    re2d_diags diags;
    re2d_land_listing listing;
} part;

enum {
    PART_MINIMAP = RE2D_LAND_FILES,
    PARTS
};

typedef struct {
    re2d_output output;
    re2d_land_listing *listing;
} listed_output;

static bool write_and_list(void *user, re2d_bytes bytes)
{
    listed_output *to = user;
    to->listing->size += bytes.size;
    to->listing->crc = re2d_crc32(to->listing->crc, bytes);
    return re2d_output_write(&to->output, bytes.at, bytes.size);
}

static void stream_array(const re2d_output *folder, const re2d_land *land, re2d_land_file file,
                         part *p)
{
    listed_output to = {.listing = &p->listing};
    const char *path = re2d_path_join(&p->diags.pool, folder->temporary, re2d_land_file_name(file));
    const bool written = re2d_output_begin(&to.output, NULL, path, &p->diags) &&
                         re2d_stream_land_file(land, file, write_and_list, &to);
    re2d_output_close(&to.output, written);
}

static void put_minimap(const re2d_output *output, const re2d_image *minimap, part *p)
{
    re2d_pool pool = {0};
    re2d_folder_put(output, RE2D_MINIMAP, re2d_png_encode(&pool, minimap), &p->diags);
    re2d_pool_free(&pool);
}

static void put_array(const re2d_output *output, const re2d_land *land, re2d_land_file file,
                      part *p)
{
    re2d_pool pool = {0};
    const char *name = re2d_land_file_name(file);
    const re2d_bytes bytes = re2d_encode_land_file(&pool, land, file);
    p->listing = (re2d_land_listing){bytes.size, re2d_crc32(0, bytes)};
    if (re2d_folder_put(output, name, bytes, &p->diags) &&
        (file == RE2D_FILE_CONST || file == RE2D_FILE_STATE))
        re2d_folder_put(output, re2d_format(&pool, "%s.z", name), re2d_deflate(&pool, bytes),
                        &p->diags);
    re2d_pool_free(&pool);
}

static bool put_parts(const re2d_output *output, const re2d_land *land, bool with_server,
                      re2d_land_listing listed[RE2D_LAND_FILES])
{
    part parts[PARTS] = {0};
    re2d_pool pool = {0};
    const re2d_image minimap = re2d_land_minimap(&pool, land);
#pragma omp parallel for schedule(dynamic)
    for (int32_t i = 0; i < PARTS; i++) {
        const re2d_land_file file = (re2d_land_file)i;
        if ((file == RE2D_FILE_HORIZON && !land->horizon) ||
            (file == RE2D_FILE_SERVER && !with_server))
            continue;
        if (i == PART_MINIMAP)
            put_minimap(output, &minimap, &parts[i]);
        else if (re2d_can_stream(file))
            stream_array(output, land, file, &parts[i]);
        else
            put_array(output, land, file, &parts[i]);
    }
    re2d_pool_free(&pool);
    bool ok = true;
    for (int32_t i = 0; i < PARTS; i++) {
        if (i != PART_MINIMAP)
            listed[i] = parts[i].listing;
        /* A full disk is told once. */
        if (ok)
            re2d_diags_append(output->diags, &parts[i].diags);
        ok &= !parts[i].diags.errors;
        re2d_diags_free(&parts[i].diags);
    }
    return ok;
}

const char *re2d_textures_from(re2d_output *output, const char *textures)
{
    return textures ? re2d_path_from(&output->pool, output->path, textures) : NULL;
}

static bool put_bake(re2d_output *output, const re2d_land *land, re2d_land_origin origin)
{
    re2d_pool *pool = &output->pool;
    re2d_land_listing listed[RE2D_LAND_FILES];
    origin.textures = re2d_textures_from(output, origin.textures);
    if (!put_parts(output, land, origin.recipe != NULL, listed))
        return false;
    if (origin.recipe &&
        !re2d_folder_put(output, RE2D_OBJECTS, re2d_encode_land_objects(pool, land), output->diags))
        return false;
    return re2d_folder_put(output, RE2D_MANIFEST,
                           re2d_encode_land_manifest(pool, land, &origin, listed), output->diags);
}

static bool is_part_of_bake(const char *name)
{
    for (re2d_land_file file = 0; file < RE2D_LAND_FILES; file++) {
        const size_t length = strlen(re2d_land_file_name(file));
        if (strncmp(name, re2d_land_file_name(file), length) == 0 &&
            (!name[length] || re2d_same(name + length, ".z")))
            return true;
    }
    return re2d_word_index(name, RE2D_WORDS(RE2D_MANIFEST, RE2D_OBJECTS, RE2D_MINIMAP)) >= 0 ||
           re2d_is_file_manager_litter(name);
}

static bool refuse(const re2d_output *output, const char *reason)
{
    re2d_set_file(output->diags, output->name);
    return re2d_report(output->diags, RE2D_D_OVERWRITE, RE2D_NOWHERE, "%s; it is left as it is",
                       reason);
}

static bool refuse_stray(re2d_output *output, const char *name, bool bake)
{
    re2d_pool *pool = &output->pool;
    refuse(output, re2d_format(pool, "this folder holds %s, which %s", name,
                               bake ? "is no part of a bake" : "would be lost"));
    const char *mask = re2d_path_join(pool, output->path, re2d_land_file_name(RE2D_FILE_MASK));
    const char *records = re2d_path_join(pool, output->path, RE2D_STATE_RECORDS);
    return re2d_hint_at_stray_file(output->diags, name,
                                   bake && re2d_path_exists(mask) && !re2d_path_exists(records));
}

/* The nearest folder above `path` that has a file of that name, or NULL. */
static const char *folder_above_with(re2d_pool *pool, const char *path, const char *name)
{
    while (strchr(path + re2d_os_root_length(path), '/')) {
        path = re2d_path_folder(pool, path);
        if (re2d_path_exists(re2d_path_join(pool, path, name)))
            return path;
    }
    return NULL;
}

/* By its manifest, since a bake that has lost its server/ is still a bake. */
static bool is_publication(const char *path)
{
    re2d_diags ignored = {0};
    re2d_land_folder folder;
    const bool published = re2d_land_folder_open(&folder, NULL, path, &ignored) &&
                           folder.kind == RE2D_FOLDER_PUBLISHED;
    re2d_land_folder_close(&folder);
    re2d_diags_free(&ignored);
    return published;
}

static bool may_replace(re2d_output *output, const re2d_files *inputs, bool bake, bool with_server)
{
    re2d_pool *pool = &output->pool;
    if (re2d_path_exists(output->path) && !re2d_path_is_folder(output->path))
        return refuse(output, "this is a file, where a folder is to be written");
    if (folder_above_with(pool, output->path, re2d_land_file_name(RE2D_FILE_MASK)))
        return refuse(output, "this is inside a bake, which may be deleted at any time");
    const re2d_texts files = re2d_list_files(pool, output->path);
    RE2D_EACH (name, files) {
        const char *path = re2d_path_join(pool, output->path, *name);
        if (re2d_same(*name, RE2D_STATE_RECORDS))
            return refuse(output, "this folder is a server's state, which cannot be made again");
        if (!bake || !is_part_of_bake(*name))
            return refuse_stray(output, *name, bake);
        if (!with_server && re2d_same(*name, re2d_land_file_name(RE2D_FILE_SERVER)))
            return refuse(
                output, "this folder is a bake, whose template a state needs in order to migrate");
        if (re2d_files_holds(inputs, path))
            return refuse(output,
                          re2d_format(pool, "this folder holds %s, one of the inputs", *name));
    }
    if (with_server && files.count && is_publication(output->path))
        return refuse(output,
                      "this folder is published to clients, who must not get a bake's server/");
    /* A recipe may well be called landscape.json; a bake's is never alone. */
    return files.count != 1 || !re2d_same(files.at[0], RE2D_MANIFEST) ||
           refuse(output, "this folder holds a landscape.json that is not a bake's");
}

bool re2d_land_save(const re2d_files *files, const char *path, const re2d_land *land,
                    const re2d_land_origin *origin, re2d_diags *diags)
{
    re2d_output output;
    const bool ok = re2d_folder_begin(&output, files, path, diags) &&
                    may_replace(&output, files, true, origin->recipe != NULL) &&
                    put_bake(&output, land, *origin);
    return re2d_folder_close(&output, ok);
}

bool re2d_new_folder_open(re2d_output *output, const char *path, re2d_diags *diags)
{
    return re2d_folder_begin(output, NULL, path, diags) && may_replace(output, NULL, false, false);
}
