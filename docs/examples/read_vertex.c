/* read_vertex BAKE W H CHUNK X Y: prints what a server would tell a client of one vertex.
   W, H and CHUNK are "size" and "chunk" in the bake's landscape.json. */
#include <re2d_landscape.h>

#include <stdio.h>
#include <stdlib.h>

static int32_t whole(const char *text)
{
    return (int32_t)strtol(text, NULL, 10);
}

static bool read_record(const char *bake, size_t index, uint8_t record[RE2DL_SERVER_RECORD])
{
    char path[4096];
    (void)snprintf(path, sizeof path, "%s/server/server.const.landscape.binary", bake);
    FILE *file = fopen(path, "rb");
    if (!file)
        return false;
    const bool found =
        fseek(file, (long)(RE2DL_ARRAY_HEADER + index * RE2DL_SERVER_RECORD), SEEK_SET) == 0 &&
        fread(record, RE2DL_SERVER_RECORD, 1, file) == 1;
    (void)fclose(file);
    return found;
}

int main(int argc, char **argv)
{
    if (argc != 7)
        return 2;
    const re2dl_lattice lattice = re2dl_lattice_of(whole(argv[2]), whole(argv[3]), whole(argv[4]));
    const int32_t x = whole(argv[5]);
    const int32_t y = whole(argv[6]);
    uint8_t record[RE2DL_SERVER_RECORD];
    if (re2dl_state(&lattice, x, y) != RE2DL_LIVE ||
        !read_record(argv[1], re2dl_index(&lattice, x, y), record))
        return 1;
    const re2dl_vertex server = re2dl_read_record(record);
    const re2dl_vertex client =
        re2dl_from_words(re2dl_const_word(&server), re2dl_state_word(&server));
    printf("height %d, texture %s.%d.png, %s\n", (int)re2dl_height(&client),
           re2dl_texture_name(re2dl_type(&client), re2dl_modifier(&client)), client.alteration,
           re2dl_is_passable(&client) ? "passable" : "impassable");
    return 0;
}
