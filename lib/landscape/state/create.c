/* Starting a state. */
#include "lib/landscape/state/files.h"

uint8_t *re2d_take_snapshot(re2d_pool *pool, const re2d_land *land, const uint8_t *acted)
{
    uint8_t *snapshot = RE2D_NEW(pool, uint8_t, re2d_snapshot_size(land->count));
    for (size_t at = 0; at < land->count; at++)
        re2d_get_record(land, at, snapshot + at * RE2DL_SERVER_RECORD);
    if (acted)
        memcpy(snapshot + land->count * RE2DL_SERVER_RECORD, acted, land->count);
    return snapshot;
}

static bool put_history(re2d_output *output, const re2d_state_seed *seed)
{
    const re2d_land *land = &seed->from->land;
    re2d_pool pool = {0};
    const re2d_bytes snapshot = {re2d_take_snapshot(&pool, land, seed->acted),
                                 re2d_snapshot_size(land->count)};
    const re2d_state_head head = {.revision = seed->revision,
                                  .hash = re2d_hash_records(snapshot.at, 0, land->count),
                                  .vouched_for = re2d_rules_fingerprint(land),
                                  .counts = re2d_count_land(land)};
    const re2d_bytes journal =
        re2d_encode_journal(&pool, seed->revision, snapshot, 0, (re2d_bytes){0});
    const bool ok = re2d_folder_put(output, RE2D_STATE_JOURNAL, journal, output->diags) &&
                    re2d_folder_put(output, RE2D_STATE_HEAD, re2d_encode_state_head(&pool, &head),
                                    output->diags);
    re2d_pool_free(&pool);
    return ok;
}

bool re2d_state_create(const char *path, const re2d_state_seed *seed, re2d_diags *diags)
{
    const re2d_land_folder *from = seed->from;
    re2d_output output;
    re2d_pool *pool = &output.pool;
    const bool ok =
        re2d_new_folder_open(&output, path, diags) && put_history(&output, seed) &&
        re2d_folder_put(&output, RE2D_STATE_RECORDS,
                        re2d_encode_land_file(pool, &from->land, RE2D_FILE_SERVER), diags) &&
        (!from->objects.size ||
         re2d_folder_put(&output, RE2D_STATE_OBJECTS, from->objects, diags)) &&
        re2d_folder_put(&output, RE2D_STATE_MANIFEST,
                        re2d_encode_state_manifest(pool, &from->land, from->template_crc,
                                                   re2d_textures_from(&output, from->textures),
                                                   from->checks),
                        diags);
    return re2d_folder_close(&output, ok);
}
