/* Stores a lightmap's arrays, word by word. */
#include "formats/level/lightmap_file.h"

/* The probes are apart, so that a game which only lights sprites can skip the rest. */
static const struct {
    const char *tag;
    int32_t first_array;
    int32_t end_array;
} layout[] = {{"LMAP", 0, RE2D_LIGHTMAP_ARRAYS - 2},
              {"PROB", RE2D_LIGHTMAP_ARRAYS - 2, RE2D_LIGHTMAP_ARRAYS}};

static void put_array(re2d_buffer *out, re2d_lightmap_array array)
{
    const size_t words = (size_t)array.count * (size_t)array.words;
    re2d_put_i32(out, array.count);
    re2d_put_i32(out, array.words);
    uint8_t *to = re2d_put_room(out, 4 * words);
    for (size_t i = 0; i < words; i++) {
        uint32_t word = 0;
        memcpy(&word, (const uint8_t *)array.items + 4 * i, 4);
        re2d_store_u32(to + 4 * i, word);
    }
}

re2d_bytes re2d_add_lightmap(re2d_pool *pool, re2d_bytes file, const re2d_lightmap *map)
{
    for (int32_t i = 0; i < RE2D_COUNT(layout); i++) {
        re2d_buffer out = {.pool = pool};
        for (int32_t array = layout[i].first_array; array < layout[i].end_array; array++)
            put_array(&out, re2d_lightmap_array_at(map, array));
        const re2d_bytes shorter = file;
        file = re2d_light_add_section(pool, shorter, layout[i].tag, re2d_buffer_bytes(&out));
        re2d_release(pool, (void *)shorter.at);
        re2d_release(pool, out.at);
    }
    return file;
}

static bool take_array(re2d_cursor *in, re2d_lightmap *map, int32_t index)
{
    const int32_t count = re2d_take_i32(in);
    const int32_t words = re2d_take_i32(in);
    if (in->overrun || count < 0 || words != re2d_lightmap_array_at(map, index).words ||
        (uint64_t)count * (uint64_t)words > in->rest.size / 4)
        return false;
    const re2d_bytes bytes = re2d_take(in, 4 * (size_t)count * (size_t)words);
    uint8_t *items = re2d_lightmap_make_array(map, index, count);
    for (size_t at = 0; at < bytes.size; at += 4) {
        const uint32_t word = re2d_load_u32(bytes.at + at);
        memcpy(items + at, &word, 4);
    }
    return true;
}

re2d_light_state re2d_decode_lightmap(re2d_bytes file, uint64_t world_checksum, int32_t spans,
                                      re2d_lightmap *map)
{
    re2d_light_header header;
    *map = (re2d_lightmap){0};
    if (re2d_light_read_header(file, &header))
        return RE2D_LIGHT_CORRUPT;
    if (header.world_checksum != world_checksum)
        return RE2D_LIGHT_OTHER_WORLD;
    if (!re2d_light_find_section(file, layout[0].tag).at)
        return RE2D_LIGHT_ABSENT;
    bool sound = true;
    for (int32_t i = 0; i < RE2D_COUNT(layout); i++) {
        re2d_cursor in = {.rest = re2d_light_find_section(file, layout[i].tag)};
        for (int32_t array = layout[i].first_array; array < layout[i].end_array; array++)
            sound = sound && take_array(&in, map, array);
    }
    if (sound && map->spans.count == spans && re2d_lightmap_is_sound(map))
        return RE2D_LIGHT_OK;
    re2d_lightmap_free(map);
    return RE2D_LIGHT_CORRUPT;
}
