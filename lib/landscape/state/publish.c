/* What a state gives its clients: all their files, or what has changed in them. */
#include "formats/landscape/delta.h"
#include "landscape/coast.h"
#include "landscape/light.h"
#include "landscape/play/codes.h"
#include "lib/landscape/state/files.h"

/* Gives `land` its light, which lasts until that of two other sets of heights is asked for. */
static void light(re2d_state *state, re2d_land *land)
{
    re2d_land *kept = state->lit;
    if (!kept[0].level || memcmp(kept[0].level, land->level, land->count) != 0) {
        const re2d_land older = kept[1];
        kept[1] = kept[0];
        kept[0] = older;
    }
    if (!kept[0].level || memcmp(kept[0].level, land->level, land->count) != 0) {
        re2d_pool pool = {0};
        re2d_land_free(kept);
        *kept =
            (re2d_land){.lattice = land->lattice, .settings = land->settings, .count = land->count};
        kept->level = re2d_copy(&kept->pool, land->level, land->count);
        re2d_light_land(kept, re2d_find_relief(&pool, kept));
        re2d_pool_free(&pool);
    }
    land->light = kept->light;
    land->horizon = kept->horizon;
}

/* The land as it was before some changes, with all that publishing derives. It shares what it can
   with the state's. */
static re2d_land land_before(re2d_pool *pool, re2d_state *state, const re2d_vertex_changes *changes)
{
    re2d_land land = state->folder->land;
    uint8_t **const planes[] = {&land.level, &land.ground, &land.decorator, &land.modifiers,
                                &land.transit};
    if (changes->count) {
        for (int32_t i = 0; i < RE2D_COUNT(planes); i++)
            *planes[i] = re2d_copy(pool, *planes[i], land.count);
        land.change = re2d_copy(pool, land.change, land.count);
        re2d_undo_changes(&land, changes);
    }
    land.pool = (re2d_pool){0};
    light(state, &land);
    return land;
}

bool re2d_state_publish(re2d_state *state, const re2d_files *inputs, const char *path)
{
    re2d_pool pool = {0};
    const re2d_land land = land_before(&pool, state, &(re2d_vertex_changes){0});
    const re2d_land_origin origin = {.textures = state->folder->textures,
                                     .revision = state->revision};
    const bool ok = re2d_land_save(inputs, path, &land, &origin, state->diags);
    re2d_pool_free(&pool);
    return ok;
}

/* Light and ocean are not local, so both revisions are published, and compared. */
static void put_whole_files(re2d_delta_writer *w, re2d_state *state,
                            const re2d_vertex_changes *changes)
{
    re2d_pool pool = {0};
    const re2d_land before = land_before(&pool, state, changes);
    const re2d_land after = land_before(&pool, state, &(re2d_vertex_changes){0});
    for (re2d_land_file file = 0; file < RE2D_FILE_SERVER; file++) {
        if (file == RE2D_FILE_HORIZON && !after.horizon)
            continue;
        re2d_pool files = {0};
        const re2d_bytes old = re2d_encode_land_file(&files, &before, file);
        re2d_put_difference(w, (int32_t)file, 0, old,
                            re2d_encode_land_file(&files, &after, file).at);
        re2d_pool_free(&files);
    }
    re2d_pool_free(&pool);
}

/* Of the mask, play that keeps the heights can change only a dry vertex's passable bit. */
static uint16_t client_word(int32_t file, const uint8_t *record)
{
    const re2dl_vertex vertex = re2dl_read_record(record);
    if (file == RE2DL_FILE_MASK)
        return (uint16_t)(RE2DL_LIVE | re2dl_is_passable(&vertex) * RE2DL_MASK_PASSABLE);
    return file == RE2DL_FILE_CONST ? re2dl_const_word(&vertex) : re2dl_state_word(&vertex);
}

static void put_words(re2d_delta_writer *w, const re2d_vertex_changes *changes)
{
    for (int32_t file = RE2DL_FILE_MASK; file <= RE2DL_FILE_STATE; file++) {
        const size_t size = re2dl_record_size(file);
        RE2D_EACH (change, *changes) {
            uint8_t before[4];
            uint8_t after[4];
            re2d_store_u32(before, client_word(file, change->before));
            re2d_store_u32(after, client_word(file, change->after));
            re2d_put_difference(w, file, RE2DL_ARRAY_HEADER + change->at * size,
                                (re2d_bytes){before, size}, after);
        }
    }
}

static bool moves_ground(const re2d_vertex_changes *changes)
{
    RE2D_EACH (change, *changes)
        if (re2d_record_level(change->before) != re2d_record_level(change->after) ||
            change->before[5] != change->after[5])
            return true;
    return false;
}

static bool entries_since(re2d_state *state, uint32_t since, re2d_bytes *entries)
{
    uint32_t found = 0;
    re2d_set_file(state->diags, state->folder->path);
    if (state->hash != state->own_hash) {
        re2d_report(state->diags, RE2D_D_NO_SUCH_REVISION, RE2D_NOWHERE,
                    "what another program wrote into the records is in no revision yet, so no "
                    "delta can carry it");
        return re2d_hint(state->diags, "run \"landscape accept STATE\" first");
    }
    if (since > state->revision)
        return re2d_report(state->diags, RE2D_D_NO_SUCH_REVISION, RE2D_NOWHERE,
                           "there is no revision %u: the state is at %u", since, state->revision);
    *entries = re2d_last_entries(re2d_buffer_bytes(&state->entries), state->revision - since,
                                 SIZE_MAX, &found);
    return found == state->revision - since ||
           re2d_report(state->diags, RE2D_D_NO_SUCH_REVISION, RE2D_NOWHERE,
                       "revision %u is before the state's history, which goes back to %u", since,
                       state->revision - found);
}

bool re2d_state_delta(re2d_pool *pool, re2d_state *state, uint32_t since, re2d_bytes *delta)
{
    const re2d_land *land = &state->folder->land;
    re2d_bytes entries = {0};
    if (!entries_since(state, since, &entries))
        return false;
    re2d_pool scratch = {0};
    const re2d_vertex_changes all = re2d_changes_in(&scratch, entries, land->count);
    const re2d_vertex_changes net = re2d_net_changes(&scratch, &all, true);
    const uint32_t stamp = re2d_state_stamp(state);
    re2d_delta_writer w =
        re2d_begin_delta(pool, &land->lattice, (const uint32_t[]){since, state->revision},
                         (const uint32_t[]){stamp - re2d_stamp_difference(&net), stamp});
    if (moves_ground(&net))
        put_whole_files(&w, state, &net);
    else
        put_words(&w, &net);
    *delta = re2d_end_delta(&w);
    re2d_pool_free(&scratch);
    return true;
}
