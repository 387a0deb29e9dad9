#include "base/text.h"
#include "formats/deflate.h"
#include "formats/image/png.h"
#include "formats/landscape/folder.h"
#include "formats/path.h"
#include "landscape/coast.h"
#include "landscape/codes.h"
#include "landscape/light.h"

#include <stdlib.h>

const char *re2d_folder_kind_name(re2d_folder_kind kind)
{
    static const char *const names[] = {"landscape", "published landscape", "state"};
    return names[kind];
}

static const cJSON *listing_of(const re2d_land_folder *folder, re2d_land_file file)
{
    return re2d_json_get(re2d_json_get(folder->manifest.root, "files"), re2d_land_file_name(file));
}

static uint32_t crc_in(const cJSON *object, const char *key)
{
    const char *text = re2d_json_text(object, key);
    return text ? (uint32_t)strtoul(text, NULL, 16) : 0;
}

static bool read_manifest(re2d_land_folder *folder)
{
    re2d_diags *diags = folder->manifest.diags;
    const re2d_object root = {folder->manifest.root, diags};
    const int32_t errors = diags->errors;
    re2d_land *land = &folder->land;
    int32_t size[2] = {0};
    if (!re2d_check_version(root, true) || !re2d_require(root, "size") ||
        !re2d_require(root, "settings") ||
        !re2d_require(root, folder->kind == RE2D_FOLDER_STATE ? "templateCrc32" : "files"))
        return false;
    re2d_get_size(root, "size", RE2D_BETWEEN(4, 8192), size);
    land->lattice = re2dl_lattice_of(
        size[0], size[1], re2d_get_int(root, "chunk", RE2D_BETWEEN(2, 4096), RE2D_REQUIRED));
    land->settings = re2d_recipe_default().settings;
    const re2d_object settings = re2d_get_object(root, "settings");
    re2d_read_land_settings(settings, &land->settings);
    const char *textures = re2d_get_text(settings, "textures", NULL);
    folder->textures =
        textures ? re2d_path_beside(&land->pool, folder->manifest.path, textures) : NULL;
    const cJSON *catalogue = re2d_get_array(root, "decorators", 255);
    RE2D_JSON_EACH (kind, catalogue)
        re2d_read_decorator_kind(re2d_as_object(kind, diags), &land->settings);
    return diags->errors == errors && re2d_check_land_size(&land->lattice, land->settings.border,
                                                           8192, RE2D_AT(root.node, "size"), diags);
}

bool re2d_land_folder_open(re2d_land_folder *folder, const char *path, re2d_diags *diags)
{
    *folder = (re2d_land_folder){0};
    re2d_pool *pool = &folder->land.pool;
    folder->path = re2d_path_is_folder(path) || !re2d_path_exists(path)
                       ? re2d_text(pool, path)
                       : re2d_path_folder(pool, path);
    const bool is_state = re2d_path_exists(re2d_path_join(pool, folder->path, RE2D_STATE_MANIFEST));
    const char *manifest =
        re2d_path_join(pool, folder->path, is_state ? RE2D_STATE_MANIFEST : RE2D_MANIFEST);
    re2d_set_file(diags, path);
    if (re2d_path_exists(path) && !re2d_path_exists(manifest))
        return re2d_report(diags, RE2D_D_FORMAT, RE2D_NOWHERE,
                           "this is no landscape folder: it has neither %s nor %s", RE2D_MANIFEST,
                           RE2D_STATE_MANIFEST);
    if (!re2d_json_load(&folder->manifest, manifest, diags))
        return false;
    folder->kind = listing_of(folder, RE2D_FILE_SERVER) ? RE2D_FOLDER_BAKE : RE2D_FOLDER_PUBLISHED;
    if (is_state)
        folder->kind = RE2D_FOLDER_STATE;
    folder->template_crc = is_state ? crc_in(folder->manifest.root, "templateCrc32")
                                    : crc_in(listing_of(folder, RE2D_FILE_SERVER), "crc32");
    return read_manifest(folder);
}

void re2d_land_folder_close(re2d_land_folder *folder)
{
    re2d_json_free(&folder->manifest);
    re2d_land_free(&folder->land);
}

static bool read_member(re2d_pool *pool, const re2d_land_folder *folder, const char *name,
                        re2d_bytes *bytes)
{
    re2d_diags *diags = folder->manifest.diags;
    const char *path = re2d_path_join(pool, folder->path, name);
    if (re2d_path_exists(path))
        return re2d_file_read(pool, path, bytes, diags);
    re2d_set_file(diags, path);
    return re2d_report(diags, RE2D_D_LAND_CORRUPT, RE2D_NOWHERE,
                       "this file of the landscape is missing");
}

/* A wrong checksum is reported, but the bytes are still given, so that a check can name vertices.
 */
static bool read_array(re2d_pool *pool, const re2d_land_folder *folder, re2d_land_file file,
                       re2d_bytes *bytes)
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
    const cJSON *listing = listing_of(folder, file);
    if (!is_state && (crc_in(listing, "crc32") != re2d_crc32(0, *bytes) ||
                      cJSON_GetNumberValue(re2d_json_get(listing, "size")) != (double)bytes->size))
        re2d_report(diags, RE2D_D_LAND_CORRUPT, RE2D_NOWHERE,
                    "its size or CRC-32 is not the one in %s", RE2D_MANIFEST);
    return true;
}

/* False only if there are no planes to look at. */
static bool load_planes(re2d_land_folder *folder, bool from_client)
{
    re2d_pool pool = {0};
    re2d_bytes files[3] = {{0}};
    const bool ok = from_client ? read_array(&pool, folder, RE2D_FILE_MASK, &files[2]) &&
                                      read_array(&pool, folder, RE2D_FILE_STATE, &files[1]) &&
                                      read_array(&pool, folder, RE2D_FILE_CONST, &files[0])
                                : read_array(&pool, folder, RE2D_FILE_SERVER, &files[0]);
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
    if (is_state) {
        re2d_light_land(land, re2d_find_relief(&land->pool, land));
        return true;
    }
    re2d_bytes bytes = {0};
    if (!read_array(&land->pool, folder, RE2D_FILE_LIGHT, &bytes))
        return false;
    land->light = (uint8_t(*)[3])(bytes.at + RE2DL_ARRAY_HEADER);
    if (land->settings.horizon && read_array(&land->pool, folder, RE2D_FILE_HORIZON, &bytes))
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
    if (read_array(&pool, folder, file, &found)) {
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
    const bool ok = read_member(pool, folder, RE2D_OBJECTS, &bytes) &&
                    re2d_json_parse(&json, diags->file, bytes, diags);
    const cJSON *objects =
        ok ? re2d_get_array((re2d_object){json.root, diags}, "objects", INT32_MAX) : NULL;
    RE2D_JSON_EACH (item, objects) {
        int32_t at[2] = {0};
        re2d_get_size(re2d_as_object(item, diags), "at", RE2D_REAL, at);
        if (!re2d_is_passable(&folder->land, re2d_live_index(&folder->land.lattice, at[0], at[1])))
            re2d_report(diags, RE2D_D_OBJECT_PLACE, RE2D_AT(item, "at"),
                        "vertex (%d, %d) is not passable live ground", at[0], at[1]);
    }
    re2d_json_free(&json);
}

static void check_counts(re2d_pool *pool, const re2d_land_folder *folder)
{
    re2d_writer stated = {.out.pool = pool};
    re2d_writer counted = {.out.pool = pool};
    re2d_write_node(&stated, "counts", re2d_json_get(folder->manifest.root, "counts"));
    re2d_write_land_counts(&counted, &folder->land);
    if (!re2d_same(re2d_buffer_text(&stated.out), re2d_buffer_text(&counted.out)))
        re2d_report(folder->manifest.diags, RE2D_D_LAND_RULE,
                    RE2D_AT(folder->manifest.root, "counts"),
                    "these counts are not those of the records, which give %s",
                    re2d_buffer_text(&counted.out));
}

bool re2d_land_folder_check(re2d_land_folder *folder)
{
    re2d_diags *diags = folder->manifest.diags;
    const int32_t errors = diags->errors;
    if (!load_planes(folder, folder->kind == RE2D_FOLDER_PUBLISHED) ||
        folder->kind == RE2D_FOLDER_STATE)
        return diags->errors == errors;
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
    check_counts(&pool, folder);
    re2d_pool_free(&pool);
    return diags->errors == errors;
}
