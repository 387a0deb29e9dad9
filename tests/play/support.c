#include "tests/play/support.h"

#include "lib/path.h"

void enter_play(void)
{
    enter_library();
    OK("cp $SOURCE/fixtures/play/* $SOURCE/fixtures/starter/islands/isle.png .");
}

void start_state(const char *recipe)
{
    OK("re2dbake bake %s -o bake && re2dbake landscape init bake state", recipe);
}

int32_t edit_state(const char *edits, const char *flags)
{
    save("patch.json", quoted(re2d_format(&pool, "{'edits': [%s]}", edits)));
    return sh("re2dbake landscape edit state patch.json %s", flags);
}

re2db_state *open_state(const char *folder)
{
    re2db_state *state = NULL;
    WORKS(re2db_state_open(context, folder, NULL, &state));
    return state;
}

re2dl_client load_client(const char *folder, re2dl_lattice lattice, uint32_t revision)
{
    re2dl_client client = {.lattice = lattice, .revision = revision};
    for (int32_t file = 0; file < RE2DL_CLIENT_FILES; file++) {
        const char *path = re2d_path_join(&pool, folder, re2dl_file_name(file));
        const re2d_bytes bytes = re2d_path_exists(path) ? load(path) : (re2d_bytes){0};
        client.files[file] = (uint8_t *)bytes.at;
        client.sizes[file] = bytes.size;
    }
    cr_assert(re2dl_client_start(&client));
    return client;
}

void flip_record_bits(const char *state, size_t vertex, int32_t byte, uint8_t bits)
{
    const char *path = re2d_path_join(&pool, state, "server.state.landscape.binary");
    const re2d_bytes file = load(path);
    ((uint8_t *)file.at)[RE2DL_ARRAY_HEADER + RE2DL_SERVER_RECORD * vertex + (size_t)byte] ^= bits;
    save_bytes(path, file.at, file.size);
}
