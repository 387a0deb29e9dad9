/* Reads a .re2dworld as the engine's loader does: the payload, and the metadata beside it. */
#include "base/text.h"
#include "formats/world/bake_file.h"
#include "formats/world/metadata.h"
#include "world/codes.h"

#include <inttypes.h>

enum {
    MIN_HEX = 80,
    MAX_HEX = 1 << 27
};

bool re2d_is_bake(const re2d_json *json)
{
    return re2d_json_get(json->root, "baked") != NULL;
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

static bool decode_payload(re2d_json *json, re2d_world *world, re2d_payload *payload)
{
    const cJSON *baked = re2d_json_get(json->root, "baked");
    const char *hex = re2d_json_text(baked, "data");
    const char *stated = re2d_json_text(baked, "checksum");
    if (!re2d_same(re2d_json_text(baked, "encoding"), "le32-hex") || !hex || !stated)
        return rejected(json, "encoding", "C4",
                        "\"baked\" needs \"encoding\": \"le32-hex\", \"data\" and \"checksum\"");
    if (!decode_hex(json, hex, &payload->bytes))
        return false;
    payload->checksum = re2d_checksum(payload->bytes.at, payload->bytes.size);
    if (!re2d_same(stated, re2d_format(&json->pool, "%016" PRIx64, payload->checksum)))
        return rejected(json, "checksum", "C6", "the checksum does not match the data");
    const re2d_verdict verdict = re2d_wire_decode(payload->bytes, world, &payload->version);
    if (verdict.rule)
        return rejected(
            json, "data", verdict.rule,
            re2d_format(&json->pool, "%s, at index %d", verdict.problem, verdict.index));
    if (cJSON_GetNumberValue(re2d_json_get(baked, "version")) != payload->version)
        return rejected(json, "version", "W1", "\"version\" is not the payload's");
    if (verdict.one_processor_only)
        re2d_report(json->diags, RE2D_D_BAKE_NOT_PORTABLE, RE2D_NOWHERE,
                    "rounding on a slope lets this load on x86-64 or on ARM64, but not on both");
    return true;
}

static void read_markers(re2d_object root, re2d_world *world)
{
    re2d_map carried = {0};
    re2d_diags ignored = {0};
    re2d_read_metadata(root, &carried);
    /* The loader passes over entities, so their faults do not count against a bake. */
    re2d_read_entities((re2d_object){root.node, &ignored}, &carried);
    RE2D_EACH (marker, carried.markers)
        RE2D_PUSH(&world->pool, world->markers, *marker);
    re2d_diags_free(&ignored);
    re2d_map_free(&carried);
}

bool re2d_read_bake(re2d_json *json, re2d_world *world, re2d_payload *payload)
{
    const re2d_object root = {json->root, json->diags};
    const int32_t errors = json->diags->errors;
    *world = (re2d_world){0};
    *payload = (re2d_payload){0};
    if (re2d_check_version(root, true) && decode_payload(json, world, payload))
        read_markers(root, world);
    return json->diags->errors == errors;
}
