/* Bringing a published folder up to date, by the same call that a game uses. */
#include "landscape/coast.h"
#include "landscape/play/codes.h"
#include "lib/landscape/state/state.h"

static bool read_client(re2d_land_folder *folder, re2dl_client *client)
{
    re2d_land *land = &folder->land;
    const int32_t errors = folder->manifest.diags->errors;
    *client = (re2dl_client){.lattice = land->lattice, .revision = folder->revision};
    for (re2d_land_file file = 0; file < RE2D_FILE_SERVER; file++) {
        re2d_bytes bytes = {0};
        if ((file != RE2D_FILE_HORIZON || land->settings.horizon) &&
            !re2d_land_folder_read_array(&land->pool, folder, file, &bytes))
            return false;
        client->files[file] = (uint8_t *)bytes.at;
        client->sizes[file] = bytes.size;
    }
    return folder->manifest.diags->errors == errors && re2dl_client_start(client);
}

static bool apply(re2dl_client *client, re2d_bytes delta, re2d_diags *diags)
{
    const re2dl_delta_result result = re2dl_apply_delta(client, delta.at, delta.size);
    if (result == RE2DL_APPLIED)
        return true;
    if (result == RE2DL_OTHER_WORLD)
        return re2d_report(diags, RE2D_D_DELTA_REFUSED, RE2D_NOWHERE,
                           "it was made for other files than the folder has at revision %u",
                           client->revision);
    if (result == RE2DL_DELTA_DAMAGED)
        re2d_report(diags, RE2D_D_DELTA_REFUSED, RE2D_NOWHERE,
                    "this is no delta, or a damaged one");
    else
        re2d_report(diags, RE2D_D_DELTA_REFUSED, RE2D_NOWHERE,
                    "it leads from revision %u to %u, but the folder is at %u",
                    re2dl_load_u32(delta.at + RE2DL_DELTA_REVISIONS),
                    re2dl_load_u32(delta.at + RE2DL_DELTA_REVISIONS + 4), client->revision);
    return re2d_hint(diags, "make one with \"landscape publish STATE --since %u -o DELTA\"",
                     client->revision);
}

static uint8_t *records_of(const re2dl_client *client, int32_t file)
{
    return client->files[file] ? client->files[file] + RE2DL_ARRAY_HEADER : NULL;
}

bool re2d_apply_delta_to_folder(re2d_land_folder *folder, const char *delta_path)
{
    re2d_diags *diags = folder->manifest.diags;
    re2d_land *land = &folder->land;
    re2dl_client client;
    re2d_bytes delta;
    /* The folder's own files are meant to be replaced; the delta is not. */
    re2d_files inputs = {0};
    bool ok = read_client(folder, &client) &&
              re2d_files_read(&inputs, &land->pool, delta_path, &delta, diags) &&
              apply(&client, delta, diags);
    if (ok) {
        re2d_land_allocate(land);
        re2d_decode_client_words(land, records_of(&client, RE2DL_FILE_CONST),
                                 records_of(&client, RE2DL_FILE_STATE),
                                 records_of(&client, RE2DL_FILE_MASK));
        land->light = (uint8_t(*)[3])records_of(&client, RE2DL_FILE_LIGHT);
        land->horizon = (uint8_t(*)[12])records_of(&client, RE2DL_FILE_HORIZON);
        folder->revision = client.revision;
        const re2d_land_origin origin = {.textures = folder->textures, .revision = client.revision};
        ok = re2d_check_land_rules(land, diags) &&
             re2d_land_save(&inputs, folder->path, land, &origin, diags);
    }
    re2d_files_free(&inputs);
    return ok;
}
