#include "base/text.h"
#include "compile/validate.h"
#include "formats/file.h"
#include "formats/path.h"
#include "formats/world/world_file.h"
#include "light/lamps.h"
#include "world/codes.h"
#include "world/derive.h"

#include <inttypes.h>

enum {
    MIN_HEX = 80,
    MAX_HEX = 1 << 27
};

const char *re2d_light_path(re2d_pool *pool, const char *world_path)
{
    return re2d_path_with_extension(pool, world_path, ".re2dlight");
}

const char *re2d_world_form(const re2d_world_file *file)
{
    if (file->baked)
        return "baked";
    return file->source.native ? "native" : "map";
}

static bool rejected(const re2d_json *json, const char *field, const char *rule,
                     const char *problem)
{
    return re2d_report(json->diags, RE2D_D_BAKE_CORRUPT,
                       RE2D_AT(re2d_json_get(json->root, "baked"), field),
                       "the engine would not load this: %s (loader rule %s)", problem, rule);
}

static bool decode_hex(re2d_json *json, const char *hex, re2d_bytes *payload)
{
    const size_t length = strlen(hex);
    if (length % 2 || length < MIN_HEX || length > MAX_HEX ||
        strspn(hex, "0123456789abcdef") != length)
        return rejected(json, "data", "C5", "\"data\" is not lowercase hex of a possible length");
    uint8_t *bytes = RE2D_NEW(&json->pool, uint8_t, length / 2);
    for (size_t i = 0; i < length; i++)
        bytes[i / 2] = (uint8_t)(bytes[i / 2] << 4 | ((hex[i] & 15) + (hex[i] >> 6) * 9));
    *payload = (re2d_bytes){bytes, length / 2};
    return true;
}

static bool decode_payload(re2d_world_file *file)
{
    re2d_json *json = &file->json;
    const cJSON *baked = re2d_json_get(json->root, "baked");
    const char *hex = re2d_json_text(baked, "data");
    const char *stated = re2d_json_text(baked, "checksum");
    re2d_bytes payload = {0};
    if (!re2d_same(re2d_json_text(baked, "encoding"), "le32-hex") || !hex || !stated)
        return rejected(json, "encoding", "C4",
                        "\"baked\" needs \"encoding\": \"le32-hex\", \"data\" and \"checksum\"");
    if (!decode_hex(json, hex, &payload))
        return false;
    file->checksum = re2d_checksum(payload.at, payload.size);
    if (!re2d_same(stated, re2d_format(&json->pool, "%016" PRIx64, file->checksum)))
        return rejected(json, "checksum", "C6", "the checksum does not match the data");
    const re2d_verdict verdict = re2d_wire_decode(payload, &file->world, &file->wire_version);
    if (verdict.rule)
        return rejected(
            json, "data", verdict.rule,
            re2d_format(&json->pool, "%s, at index %d", verdict.problem, verdict.index));
    if (cJSON_GetNumberValue(re2d_json_get(baked, "version")) != file->wire_version)
        return rejected(json, "version", "W1", "\"version\" is not the payload's");
    if (verdict.one_processor_only)
        re2d_report(json->diags, RE2D_D_BAKE_NOT_PORTABLE, RE2D_NOWHERE,
                    "rounding on a slope lets this load on x86-64 or on ARM64, but not on both");
    return true;
}

/* Tables that are broken or belong to another bake are never used; whoever needs them makes new. */
static void load_tables(re2d_world_file *file)
{
    re2d_diags *diags = file->json.diags;
    re2d_pool pool = {0};
    const char *path = re2d_light_path(&pool, file->json.path);
    const char *problem = NULL;
    re2d_bytes bytes = {0};
    if (!re2d_path_exists(path))
        re2d_note_input(diags, path);
    else if (re2d_file_read(&pool, path, &bytes, diags))
        file->light_state =
            re2d_light_decode(bytes, &file->world, file->checksum, &file->shadows, &problem);
    if (file->light_state == RE2D_LIGHT_OTHER_WORLD)
        re2d_report(diags, RE2D_D_TABLES_STALE, RE2D_NOWHERE,
                    "these tables belong to another bake of the world, and are not used");
    if (file->light_state == RE2D_LIGHT_CORRUPT) {
        re2d_report(diags, RE2D_D_TABLES_CORRUPT, RE2D_NOWHERE, "these tables are not used: %s",
                    problem);
        re2d_set_severity(diags, re2d_latest(diags), RE2D_WARNING);
    }
    diags->file = file->json.path;
    re2d_pool_free(&pool);
}

/* The loader passes over entities, so their faults do not count against a bake. */
static void read_entity_markers(re2d_world_file *file)
{
    re2d_diags ignored = {0};
    re2d_read_entities((re2d_object){file->json.root, &ignored}, &file->source.brushwork,
                       &file->world);
    re2d_diags_free(&ignored);
}

static bool load_baked(re2d_world_file *file)
{
    const re2d_object root = {file->json.root, file->json.diags};
    if (!re2d_check_version(root, true) || !decode_payload(file))
        return false;
    re2d_read_metadata(root, &file->world);
    read_entity_markers(file);
    file->target = file->wire_version > 2 ? RE2D_TARGET_V6 : RE2D_TARGET_V2;
    load_tables(file);
    return true;
}

/* The first thing in the map that only the v6 target can carry, or NULL. */
static const char *newer_feature(const re2d_world_file *file, re2d_where *where)
{
    static const char *const keys[][2] = {{"brushes", "brushes"},
                                          {"meta", "\"meta\""},
                                          {"metadata", "\"metadata\""},
                                          {"spawns", "spawns"}};
    for (int32_t i = 0; i < RE2D_COUNT(keys); i++) {
        const cJSON *member = re2d_json_get(file->json.root, keys[i][0]);
        *where = RE2D_AT(member, NULL);
        if (member && member->child)
            return keys[i][1];
    }
    RE2D_EACH (span, file->world.spans) {
        *where = RE2D_AT(span->label.origin, span->floor.tags.count ? "tags" : "ceilingTags");
        if (span->floor.tags.count || span->ceiling.tags.count)
            return "span tags";
    }
    RE2D_EACH (wall, file->world.walls) {
        *where = RE2D_AT(wall->label.origin, "flags");
        if (wall->flags)
            return "wall flags";
    }
    RE2D_EACH (portal, file->world.portals) {
        *where = RE2D_AT(portal->label.origin, NULL);
        if (portal->flags)
            return "portal flags";
    }
    return NULL;
}

static bool choose_target(re2d_world_file *file, re2d_target asked)
{
    re2d_json *json = &file->json;
    const re2d_target pinned = (re2d_target)re2d_get_choice(
        (re2d_object){json->root, json->diags}, "target", re2d_target_names, RE2D_TARGET_AUTO);
    re2d_where where = RE2D_NOWHERE;
    const char *feature = newer_feature(file, &where);
    file->target = asked != RE2D_TARGET_AUTO ? asked : pinned;
    file->target_reason = asked != RE2D_TARGET_AUTO ? "asked for" : "pinned in the map";
    if (file->target == RE2D_TARGET_AUTO) {
        file->target = feature ? RE2D_TARGET_V6 : RE2D_TARGET_V2;
        file->target_reason = feature ? re2d_format(&json->pool, "the map has %s", feature)
                                      : "the map needs nothing newer";
    }
    return file->target != RE2D_TARGET_V2 || !feature ||
           re2d_report(json->diags, RE2D_D_TARGET, where, "the v2 target cannot carry %s", feature);
}

static bool find_regions(re2d_world_file *file, float asked)
{
    const re2d_object root = {file->json.root, file->json.diags};
    const float own = re2d_get_float(root, "regionSize", RE2D_BETWEEN(16, 1e6), 1024);
    return re2d_find_regions(&file->json.pool, &file->source.map.draft, asked > 0 ? asked : own,
                             RE2D_AT(root.node, "regionSize"), &file->regions, root.diags);
}

static bool lower_source(re2d_world_file *file, const re2d_world_options *options)
{
    re2d_diags *diags = file->json.diags;
    re2d_source *source = &file->source;
    if (!source->native)
        return re2d_lower(&source->map, options->stepped ? RE2D_LOWER_STEPPED : RE2D_LOWER_WORLD,
                          &file->world, diags);
    /* The engine loads native JSON as it stands, so nothing is mended on the author's behalf. */
    file->world = source->map.draft;
    source->map.draft = (re2d_world){0};
    if (source->map.cut_walls)
        re2d_cut_walls(&file->world);
    if (file->json.leniency)
        re2d_report(diags, RE2D_D_JSON_LENIENT, RE2D_NOWHERE,
                    "the file has %s, so the engine will not load it as it is",
                    file->json.leniency);
    return re2d_validate(&file->world, options->stepped, diags);
}

static bool load_source(re2d_world_file *file, const re2d_world_options *options)
{
    re2d_diags *diags = file->json.diags;
    const int32_t errors = diags->errors;
    file->source.stepped = options->stepped;
    re2d_read_source(&file->source, &file->json);
    if (options->old_compiler && file->source.field_errors > errors)
        return false;
    if (!lower_source(file, options) || diags->errors > errors ||
        !choose_target(file, options->target))
        return false;
    if (file->target == RE2D_TARGET_V6 && !find_regions(file, options->region_size))
        return false;
    if (options->stepped)
        return true;
    re2d_bands bands = options->old_compiler ? RE2D_OLD_BANDS : RE2D_BANDS;
    if (!re2d_derive(&file->world, file->target == RE2D_TARGET_V2 ? RE2D_NO_BANDS : bands, diags))
        return false;
    re2d_update_lamps(&file->world);
    file->wire_version = re2d_wire_version(&file->world, file->target);
    return true;
}

bool re2d_world_from_json(re2d_world_file *file, re2d_json *json, const re2d_world_options *options)
{
    re2d_diags *diags = json->diags;
    const int32_t errors = diags->errors;
    *file = (re2d_world_file){.json = *json, .light_state = RE2D_LIGHT_ABSENT};
    *json = (re2d_json){0};
    file->baked = re2d_json_get(file->json.root, "baked") != NULL;
    const bool ok = file->baked ? load_baked(file) : load_source(file, options);
    re2d_json_locate(&file->json);
    return ok && diags->errors == errors;
}

bool re2d_world_load(re2d_world_file *file, const char *path, const re2d_world_options *options,
                     re2d_diags *diags)
{
    re2d_json json;
    *file = (re2d_world_file){0};
    const bool ok =
        re2d_json_load(&json, path, diags) && re2d_world_from_json(file, &json, options);
    re2d_json_free(&json);
    return ok;
}

void re2d_world_file_free(re2d_world_file *file)
{
    re2d_json_free(&file->json);
    re2d_shadows_free(&file->shadows);
    re2d_world_free(&file->world);
    re2d_world_free(&file->source.map.draft);
}
