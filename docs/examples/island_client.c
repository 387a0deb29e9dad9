/* island_client FOLDER WIDTH HEIGHT CHUNK REVISION: plays a round against island_server, with the
   dependency-free header alone. The numbers are those of the published folder's landscape.json.
   It fells a tree, digs, and starts a fire, then writes its files back.

       mkfifo orders
       island_server state <orders | island_client public 128 128 16 0 >orders */
#include <re2d/landscape.h>

#include <stdio.h>
#include <stdlib.h>

static FILE *open_file(const char *folder, int32_t file, const char *mode)
{
    char path[4096];
    const int length = snprintf(path, sizeof path, "%s/%s", folder, re2dl_file_name(file));
    return length > 0 && (size_t)length < sizeof path ? fopen(path, mode) : NULL;
}

/* A file that is not there, as the horizon table may not be, stays NULL. */
static bool load(re2dl_client *client, const char *folder)
{
    for (int32_t file = 0; file < RE2DL_CLIENT_FILES; file++) {
        FILE *stream = open_file(folder, file, "rb");
        if (!stream)
            continue;
        const size_t room = re2dl_file_size(&client->lattice, file) + 1;
        client->files[file] = malloc(room);
        client->sizes[file] = client->files[file] ? fread(client->files[file], 1, room, stream) : 0;
        (void)fclose(stream);
    }
    return re2dl_client_start(client);
}

static bool store(const re2dl_client *client, const char *folder)
{
    bool ok = true;
    for (int32_t file = 0; file < RE2DL_CLIENT_FILES; file++) {
        if (!client->files[file])
            continue;
        FILE *stream = open_file(folder, file, "wb");
        ok &= stream && fwrite(client->files[file], client->sizes[file], 1, stream) == 1;
        ok &= stream && fclose(stream) == 0;
    }
    return ok;
}

static bool order(re2dl_client *client, const char *verb, double x, double y)
{
    uint8_t prefix[4];
    if (printf("%s %u %g %g\n", verb, client->revision, x, y) < 0 || fflush(stdout) != 0 ||
        fread(prefix, sizeof prefix, 1, stdin) != 1)
        return false;
    const size_t size = re2dl_load_u32(prefix);
    uint8_t *delta = malloc(size);
    const bool ok = delta && fread(delta, size, 1, stdin) == 1 &&
                    re2dl_apply_delta(client, delta, size) == RE2DL_APPLIED;
    free(delta);
    if (ok)
        (void)fprintf(stderr, "client: %s: revision %u, in %zu bytes\n", verb, client->revision,
                      size);
    return ok;
}

/* The first tree that stands well above the sea. */
static bool find_tree(const re2dl_client *client, int32_t *x, int32_t *y)
{
    for (*y = 0; *y < client->lattice.rows; ++*y) {
        for (*x = 0; *x < client->lattice.columns; ++*x) {
            const re2dl_vertex vertex = re2dl_client_vertex(client, *x, *y);
            if (vertex.decorator >= 96 && re2dl_height(&vertex) > 6)
                return true;
        }
    }
    return false;
}

static bool play(re2dl_client *client)
{
    int32_t x = 0;
    int32_t y = 0;
    if (!find_tree(client, &x, &y) || !order(client, "fell", x, y))
        return false;
    /* The player clicks where the stump is on the screen. 8 is the "stepHeight". */
    const re2dl_point cursor = re2dl_to_screen(x, y, 8 * re2dl_surface(client, x, y));
    const re2dl_point under = re2dl_pick(client, 8, cursor.x, cursor.y);
    return order(client, "dig", under.x, under.y) && find_tree(client, &x, &y) &&
           order(client, "burn", x, y);
}

int main(int argc, char **argv)
{
    if (argc != 6)
        return 2;
    int32_t numbers[4];
    for (int32_t i = 0; i < 4; i++)
        numbers[i] = (int32_t)strtol(argv[2 + i], NULL, 10);
    if (numbers[0] < 4 || numbers[1] < 4 || numbers[2] < 2)
        return 2;
    re2dl_client client = {.lattice = re2dl_lattice_of(numbers[0], numbers[1], numbers[2]),
                           .revision = (uint32_t)numbers[3]};
    const bool ok = load(&client, argv[1]) && play(&client) && store(&client, argv[1]);
    for (int32_t file = 0; file < RE2DL_CLIENT_FILES; file++)
        free(client.files[file]);
    return ok ? 0 : 1;
}
