/* Loading a landscape folder, and checking that its files agree. */
#include "formats/deflate.h"
#include "formats/image/png.h"
#include "landscape/coast.h"
#include "landscape/codes.h"
#include "landscape/light.h"
#include "lib/landscape/state/state.h"
#include "lib/path.h"

/* A host's callback knows only files, so there the name decides. */
static bool names_a_file(const re2d_files *files, const char *path)
{
    if (re2d_files_on_disk(files))
        return re2d_path_exists(path) && !re2d_path_is_folder(path);
    return re2d_same(re2d_path_name(path), RE2D_MANIFEST) ||
           re2d_same(re2d_path_name(path), RE2D_STATE_MANIFEST);
}

bool re2d_land_folder_open(re2d_land_folder *folder, re2d_files *files, const char *path,
                           re2d_diags *diags)
{
    *folder = (re2d_land_folder){.files = files};
    re2d_pool *pool = &folder->land.pool;
    folder->path = names_a_file(files, path) ? re2d_path_folder(pool, path) : re2d_text(pool, path);
    const bool is_state =
        re2d_files_exists(files, re2d_path_join(pool, folder->path, RE2D_STATE_MANIFEST));
    const char *name =
        re2d_path_join(pool, folder->path, is_state ? RE2D_STATE_MANIFEST : RE2D_MANIFEST);
    re2d_set_file(diags, path);
    if (re2d_files_exists(files, path) && !re2d_files_exists(files, name))
        return re2d_report(diags, RE2D_D_FORMAT, RE2D_NOWHERE,
                           "this is no landscape folder: it has neither %s nor %s", RE2D_MANIFEST,
                           RE2D_STATE_MANIFEST);
    if (!re2d_files_json(files, name, &folder->manifest, diags))
        return false;
    const re2d_object root = {folder->manifest.root, diags};
    re2d_land_manifest manifest;
    const bool ok = re2d_read_land_manifest(root, is_state, &manifest, &folder->land);
    folder->checks = ok && is_state && re2d_get_bool(root, "check", false);
    folder->kind = manifest.kind;
    folder->template_crc = manifest.template_crc;
    folder->revision = manifest.revision;
    folder->textures = manifest.textures ? re2d_path_beside(pool, name, manifest.textures) : NULL;
    memcpy(folder->listed, manifest.files, sizeof folder->listed);
    return ok;
}

void re2d_land_folder_close(re2d_land_folder *folder)
{
    re2d_json_free(&folder->manifest);
    re2d_land_free(&folder->land);
}

bool re2d_land_folder_is(const re2d_land_folder *folder, re2d_folder_kind kind)
{
    return folder->kind == kind ||
           re2d_report(folder->manifest.diags, RE2D_D_FORMAT, RE2D_NOWHERE,
                       "this is a %s, where a %s is needed", re2d_folder_kind_name(folder->kind),
                       kind == RE2D_FOLDER_BAKE ? "bake" : re2d_folder_kind_name(kind));
}

bool re2d_land_folder_load_objects(re2d_land_folder *folder)
{
    re2d_diags *diags = folder->manifest.diags;
    re2d_land *land = &folder->land;
    const int32_t errors = diags->errors;
    const char *path =
        re2d_path_join(&land->pool, folder->path,
                       folder->kind == RE2D_FOLDER_STATE ? RE2D_STATE_OBJECTS : RE2D_OBJECTS);
    re2d_json json = {0};
    if (re2d_files_read_optional(folder->files, &land->pool, path, &folder->objects, diags) ==
            RE2D_FILE_FOUND &&
        re2d_json_parse(&json, path, folder->objects, diags))
        re2d_read_land_objects((re2d_object){json.root, diags}, land);
    re2d_json_free(&json);
    return diags->errors == errors;
}

static bool read_member(re2d_pool *pool, const re2d_land_folder *folder, const char *name,
                        re2d_bytes *bytes)
{
    re2d_diags *diags = folder->manifest.diags;
    const char *path = re2d_path_join(pool, folder->path, name);
    const re2d_file_state state = re2d_files_read_optional(folder->files, pool, path, bytes, diags);
    if (state != RE2D_FILE_ABSENT)
        return state == RE2D_FILE_FOUND;
    re2d_set_file(diags, path);
    return re2d_report(diags, RE2D_D_LAND_CORRUPT, RE2D_NOWHERE,
                       "this file of the landscape is missing");
}

bool re2d_land_folder_read_array(re2d_pool *pool, const re2d_land_folder *folder,
                                 re2d_land_file file, re2d_bytes *bytes)
{
    re2d_diags *diags = folder->manifest.diags;
    const re2dl_lattice *lattice = &folder->land.lattice;
    const bool is_state = folder->kind == RE2D_FOLDER_STATE;
    if (!read_member(pool, folder, is_state ? RE2D_STATE_RECORDS : re2d_land_file_name(file),
                     bytes))
        return false;
    const size_t pairs =
        (size_t)(lattice->width / lattice->chunk) * (size_t)(lattice->height / lattice->chunk);
    const size_t record = re2d_land_record_size(file);
    if (file == RE2D_FILE_CHUNKS ? bytes->size != 4 + pairs * record
                                 : !re2dl_array_fits(lattice, bytes->at, bytes->size, record))
        return re2d_report(diags, RE2D_D_LAND_CORRUPT, RE2D_NOWHERE,
                           "its header or its %zu bytes do not fit a world of %d x %d", bytes->size,
                           lattice->width, lattice->height);
    const re2d_land_listing *listed = &folder->listed[file];
    if (!is_state && (listed->size != bytes->size || listed->crc != re2d_crc32(0, *bytes)))
        re2d_report(diags, RE2D_D_LAND_CORRUPT, RE2D_NOWHERE,
                    "its size or CRC-32 is not the one in %s", RE2D_MANIFEST);
    return true;
}

static bool read_records(re2d_pool *pool, re2d_land_folder *folder, re2d_bytes *bytes)
{
    return folder->kind == RE2D_FOLDER_STATE
               ? re2d_read_state_records(pool, folder, bytes)
               : re2d_land_folder_read_array(pool, folder, RE2D_FILE_SERVER, bytes);
}

/* False only if there are no planes to look at. */
static bool load_planes(re2d_land_folder *folder, bool from_client)
{
    re2d_pool pool = {0};
    re2d_bytes files[3] = {{0}};
    const bool ok =
        from_client ? re2d_land_folder_read_array(&pool, folder, RE2D_FILE_MASK, &files[2]) &&
                          re2d_land_folder_read_array(&pool, folder, RE2D_FILE_STATE, &files[1]) &&
                          re2d_land_folder_read_array(&pool, folder, RE2D_FILE_CONST, &files[0])
                    : read_records(&pool, folder, &files[0]);
    if (ok) {
        re2d_land_allocate(&folder->land);
        if (from_client)
            re2d_decode_client_words(&folder->land, files[0].at + RE2DL_ARRAY_HEADER,
                                     files[1].at + RE2DL_ARRAY_HEADER,
                                     files[2].at + RE2DL_ARRAY_HEADER);
        else
            re2d_decode_server_records(&folder->land, files[0].at + RE2DL_ARRAY_HEADER);
        re2d_check_land_rules(&folder->land, folder->manifest.diags);
    }
    re2d_pool_free(&pool);
    return ok;
}

bool re2d_land_folder_load(re2d_land_folder *folder)
{
    const int32_t errors = folder->manifest.diags->errors;
    return load_planes(folder, folder->kind == RE2D_FOLDER_PUBLISHED) &&
           folder->manifest.diags->errors == errors;
}

bool re2d_land_folder_load_client(re2d_land_folder *folder)
{
    re2d_land *land = &folder->land;
    const int32_t errors = folder->manifest.diags->errors;
    const bool is_state = folder->kind == RE2D_FOLDER_STATE;
    if (!load_planes(folder, !is_state) || folder->manifest.diags->errors > errors)
        return false;
    if (!land->objects.count && !re2d_land_folder_load_objects(folder))
        return false;
    re2d_measure_shares(&land->pool, land);
    if (is_state) {
        re2d_light_land(land, re2d_find_relief(&land->pool, land));
        return true;
    }
    re2d_bytes bytes = {0};
    if (!re2d_land_folder_read_array(&land->pool, folder, RE2D_FILE_LIGHT, &bytes))
        return false;
    land->light = (uint8_t(*)[3])(bytes.at + RE2DL_ARRAY_HEADER);
    if (land->settings.horizon &&
        re2d_land_folder_read_array(&land->pool, folder, RE2D_FILE_HORIZON, &bytes))
        land->horizon = (uint8_t(*)[12])(bytes.at + RE2DL_ARRAY_HEADER);
    return folder->manifest.diags->errors == errors;
}

static void check_derived(const re2d_land_folder *folder, re2d_land_file file, re2d_bytes found,
                          re2d_bytes expected)
{
    size_t offset = 0;
    while (offset < found.size && found.at[offset] == expected.at[offset])
        offset++;
    if (offset == found.size)
        return;
    const size_t header = file == RE2D_FILE_CHUNKS ? 4 : RE2DL_ARRAY_HEADER;
    const size_t at = (RE2D_MAX(offset, header) - header) / re2d_land_record_size(file);
    const char *source =
        folder->kind == RE2D_FOLDER_BAKE ? "the server's record" : "the rest of the landscape";
    if (file == RE2D_FILE_CHUNKS)
        re2d_report(folder->manifest.diags, RE2D_D_LAND_RULE, RE2D_NOWHERE,
                    "chunk pair %zu disagrees with its vertices", at);
    else
        re2d_report(folder->manifest.diags, RE2D_D_LAND_RULE, RE2D_NOWHERE,
                    "vertex (%d, %d) disagrees with %s", re2d_x_of(&folder->land, at),
                    re2d_y_of(&folder->land, at), source);
}

/* Light is not made again to compare: a later release may light better, and old bakes stay valid.
 */
static void check_padding(const re2d_land_folder *folder, re2d_land_file file, re2d_bytes found)
{
    const re2d_land *land = &folder->land;
    const size_t record = re2d_land_record_size(file);
    for (size_t at = 0; RE2DL_ARRAY_HEADER + at * record < found.size; at++) {
        const bool zero = memcmp(found.at + RE2DL_ARRAY_HEADER + at * record,
                                 (const uint8_t[RE2D_DIRECTIONS]){0}, record) == 0;
        const bool dead =
            re2dl_state(&land->lattice, re2d_x_of(land, at), re2d_y_of(land, at)) == RE2DL_DEAD;
        if (zero == dead || (zero && file == RE2D_FILE_HORIZON))
            continue;
        re2d_report(folder->manifest.diags, RE2D_D_LAND_RULE, RE2D_NOWHERE, "vertex (%d, %d) %s",
                    re2d_x_of(land, at), re2d_y_of(land, at),
                    dead ? "is dead, but its record is not zero" : "is not dead, but has no light");
        return;
    }
}

static void check_array(const re2d_land_folder *folder, re2d_land_file file)
{
    re2d_pool pool = {0};
    re2d_bytes found = {0};
    re2d_bytes packed = {0};
    if (re2d_land_folder_read_array(&pool, folder, file, &found)) {
        if (file == RE2D_FILE_LIGHT || file == RE2D_FILE_HORIZON)
            check_padding(folder, file, found);
        else
            check_derived(folder, file, found, re2d_encode_land_file(&pool, &folder->land, file));
        if ((file == RE2D_FILE_CONST || file == RE2D_FILE_STATE) &&
            read_member(&pool, folder, re2d_format(&pool, "%s.z", re2d_land_file_name(file)),
                        &packed) &&
            !re2d_inflates_to(packed, found))
            re2d_report(folder->manifest.diags, RE2D_D_LAND_CORRUPT, RE2D_NOWHERE,
                        "it does not unpack to the file beside it");
    }
    re2d_pool_free(&pool);
}

static void check_objects(re2d_pool *pool, const re2d_land_folder *folder)
{
    re2d_diags *diags = folder->manifest.diags;
    re2d_bytes bytes = {0};
    re2d_json json = {0};
    if (read_member(pool, folder, RE2D_OBJECTS, &bytes) &&
        re2d_json_parse(&json, diags->file, bytes, diags))
        re2d_check_land_objects((re2d_object){json.root, diags}, &folder->land);
    re2d_json_free(&json);
}

bool re2d_land_folder_check(re2d_land_folder *folder)
{
    re2d_diags *diags = folder->manifest.diags;
    const int32_t errors = diags->errors;
    if (folder->kind == RE2D_FOLDER_STATE)
        return re2d_check_state(folder);
    if (!load_planes(folder, folder->kind == RE2D_FOLDER_PUBLISHED))
        return false;
    for (re2d_land_file file = 0; file < RE2D_FILE_SERVER; file++)
        if (file != RE2D_FILE_HORIZON || folder->land.settings.horizon)
            check_array(folder, file);
    re2d_pool pool = {0};
    re2d_bytes minimap = {0};
    re2d_png png;
    if (read_member(&pool, folder, RE2D_MINIMAP, &minimap))
        re2d_png_decode(&pool, minimap, &png, diags);
    if (folder->kind == RE2D_FOLDER_BAKE)
        check_objects(&pool, folder);
    re2d_check_manifest_counts((re2d_object){folder->manifest.root, diags}, &folder->land);
    re2d_pool_free(&pool);
    return diags->errors == errors;
}
