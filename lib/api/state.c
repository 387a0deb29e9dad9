/* A server's state: opening it, playing on it, saving it, and serving its clients. */
#include "lib/landscape/state/state.h"
#include "landscape/codes.h"
#include "lib/api/context.h"

struct re2db_state {
    re2d_pool pool; /* holds this struct too */
    re2db_context *context;
    re2db_state_options options;
    re2d_land_folder folder;
    re2d_state state;
    re2d_pool changes; /* these two hold what the latest such call gave */
    re2d_pool delta;
};

re2db_state_options re2db_state_options_default(void)
{
    return (re2db_state_options){0};
}

re2db_land_edit re2db_land_edit_default(void)
{
    return (re2db_land_edit){.decorator = -1, .grass = -1, .snow = -1, .burned = -1};
}

static bool is_named(re2db_context *context, const char *folder)
{
    return folder[0] || re2d_refuse_argument(context, "the folder has no name");
}

static bool open_folder(re2db_context *context, const char *path, re2d_folder_kind kind,
                        re2d_land_folder *folder)
{
    return is_named(context, path) && re2d_land_folder_open(folder, NULL, path, &context->diags) &&
           re2d_land_folder_is(folder, kind);
}

re2db_status re2db_state_create(re2db_context *context, const char *bake, const char *folder)
{
    re2d_begin_job(context);
    re2d_land_folder from = {0};
    if (is_named(context, folder) && open_folder(context, bake, RE2D_FOLDER_BAKE, &from) &&
        re2d_land_folder_load(&from) && re2d_land_folder_load_objects(&from))
        re2d_state_create(folder, &(re2d_state_seed){.from = &from}, &context->diags);
    re2d_land_folder_close(&from);
    return re2d_end_call(context);
}

re2db_status re2db_state_open(re2db_context *context, const char *folder,
                              const re2db_state_options *options, re2db_state **state)
{
    re2d_begin_job(context);
    re2d_pool pool = {0};
    re2db_state *opened = RE2D_NEW(&pool, re2db_state, 1);
    opened->pool = pool;
    opened->context = context;
    opened->options = options ? *options : re2db_state_options_default();
    re2d_os_handle lock = RE2D_OS_NONE;
    const bool ok = open_folder(context, folder, RE2D_FOLDER_STATE, &opened->folder) &&
                    re2d_folder_lock(opened->folder.path, &lock, &context->diags) &&
                    re2d_state_load(&opened->state, &opened->folder, RE2D_TO_PUBLISH);
    re2d_os_unlock_folder(lock);
    re2d_json_locate(&opened->folder.manifest);
    if (!ok)
        re2db_state_free(opened);
    *state = ok ? opened : NULL;
    return re2d_end_call(context);
}

void re2db_state_free(re2db_state *state)
{
    if (!state)
        return;
    re2d_pool pool = state->pool;
    re2d_pool_free(&state->changes);
    re2d_pool_free(&state->delta);
    re2d_state_close(&state->state);
    re2d_land_folder_close(&state->folder);
    re2d_pool_free(&pool);
}

re2dl_lattice re2db_state_lattice(const re2db_state *state)
{
    return state->folder.land.lattice;
}

uint32_t re2db_state_revision(const re2db_state *state)
{
    return state->state.revision;
}

bool re2db_state_vertex(const re2db_state *state, int32_t x, int32_t y, re2dl_vertex *vertex)
{
    const re2d_land *land = &state->folder.land;
    if (re2dl_state(&land->lattice, x, y) == RE2DL_DEAD)
        return false;
    *vertex = re2d_vertex_at(land, re2dl_index(&land->lattice, x, y));
    return true;
}

bool re2db_state_object(const re2db_state *state, int32_t index, re2db_object *object)
{
    const re2d_land *land = &state->folder.land;
    if (index < 0 || index >= land->objects.count)
        return false;
    const re2d_land_object *found = &land->objects.at[index];
    *object = (re2db_object){found->name, found->x, found->y};
    return true;
}

static re2db_changes list_changes(re2db_state *state, const re2d_vertex_changes *changes)
{
    const re2d_land *land = &state->folder.land;
    re2d_pool_free(&state->changes);
    re2db_vertex_change *listed = RE2D_NEW(&state->changes, re2db_vertex_change, changes->count);
    int32_t count = 0;
    RE2D_EACH (c, *changes)
        if (re2d_record_differs(c))
            listed[count++] =
                (re2db_vertex_change){re2d_x_of(land, c->at), re2d_y_of(land, c->at),
                                      re2dl_read_record(c->before), re2dl_read_record(c->after)};
    return (re2db_changes){listed, count};
}

/* `json`, which may be NULL, is the patch's, whose "ignore" lists silence warnings. */
static void play(re2db_state *state, re2d_pool *pool, const re2d_edits *edits, re2d_json *json,
                 re2db_changes *listed)
{
    re2d_diags *diags = &state->context->diags;
    re2d_vertex_changes changes;
    state->state.board.heeds_advice = true; /* no caller is older than the advice */
    if (diags->errors || !re2d_patch_land(pool, &state->state.board, edits, &changes, diags))
        return;
    if (json)
        re2d_json_locate(json);
    RE2D_EACH (diag, diags->list)
        if (state->options.strict && diag->severity == RE2D_WARNING)
            re2d_set_severity(diags, diag, RE2D_ERROR);
    if (diags->errors) {
        re2d_undo_changes(&state->folder.land, &changes);
        return;
    }
    re2d_state_record(&state->state, &changes);
    *listed = list_changes(state, &changes);
}

static bool check_edit(re2db_context *context, const re2db_land_edit *e)
{
    const struct {
        const char *name;
        double value, low, high;
    } members[] = {{"shape", e->shape, RE2DB_POINT, RE2DB_RECT},
                   {"x", e->x, -1e6, 1e6},
                   {"y", e->y, -1e6, 1e6},
                   {"radius", e->radius, 0, 1e6},
                   {"width", e->width, 0, 1e6},
                   {"height", e->height, 0, 1e6},
                   {"flatten", e->flatten, RE2DL_SEA_BOTTOM, RE2DL_HIGHEST},
                   {"raise", e->raise, -255, 255},
                   {"decorator", e->decorator, -1, 255},
                   {"grass", e->grass, -1, 3},
                   {"snow", e->snow, -1, 2},
                   {"burned", e->burned, -1, 2}};

    for (int32_t i = 0; i < RE2D_COUNT(members); i++)
        if (!re2d_check_argument(context, members[i].name, members[i].value, members[i].low,
                                 members[i].high))
            return false;
    return true;
}

static re2d_edit own_edit(const re2db_land_edit *e)
{
    static const re2d_shape_kind kinds[] = {RE2D_POINT, RE2D_CIRCLE, RE2D_RECT};
    return (re2d_edit){
        .shape = {.kind = kinds[e->shape],
                  .values = {e->x, e->y, e->shape == RE2DB_RECT ? e->width : e->radius, e->height}},
        .raise = e->raise,
        .flattens = e->flattens,
        .flatten = e->flatten,
        .does = {-1, e->grass, e->snow, e->burned, e->decorator}};
}

re2db_status re2db_state_edit(re2db_state *state, const re2db_land_edit *edits, int32_t count,
                              re2db_changes *changes)
{
    re2db_context *context = state->context;
    re2d_begin_call(context);
    re2d_pool pool = {0};
    re2d_edits own = {0};
    *changes = (re2db_changes){0};
    re2d_check_argument(context, "count", count, 0, INT32_MAX);
    for (int32_t i = 0; i < count && check_edit(context, &edits[i]); i++)
        RE2D_PUSH(&pool, own, own_edit(&edits[i]));
    play(state, &pool, &own, NULL, changes);
    re2d_pool_free(&pool);
    return re2d_end_call(context);
}

re2db_status re2db_state_patch(re2db_state *state, re2db_source patch, re2db_changes *changes)
{
    re2db_context *context = state->context;
    re2d_begin_call(context);
    re2d_pool pool = {0};
    re2d_json json = {0};
    *changes = (re2db_changes){0};
    if (re2d_offer_source(context, patch) &&
        re2d_files_json(&context->files, patch.path, &json, &context->diags)) {
        const re2d_edits edits = re2d_read_patch(&pool, (re2d_object){json.root, &context->diags});
        play(state, &pool, &edits, &json, changes);
    }
    re2d_json_free(&json);
    re2d_pool_free(&pool);
    return re2d_end_call(context);
}

re2db_status re2db_state_save(re2db_state *state)
{
    re2db_context *context = state->context;
    re2d_begin_job(context);
    re2d_os_handle lock = RE2D_OS_NONE;
    if (state->state.unsaved && re2d_folder_lock(state->folder.path, &lock, &context->diags) &&
        re2d_state_check_unchanged(&state->state))
        re2d_state_commit(&state->state);
    re2d_os_unlock_folder(lock);
    return re2d_end_call(context);
}

re2db_status re2db_state_publish(re2db_state *state, const char *folder)
{
    re2db_context *context = state->context;
    re2d_begin_job(context);
    if (is_named(context, folder) && re2d_reach_stage(context, "publishing", 0))
        re2d_state_publish(&state->state, NULL, folder);
    return re2d_end_call(context);
}

re2db_status re2db_state_delta(re2db_state *state, uint32_t since, re2db_bytes *delta)
{
    re2d_begin_job(state->context);
    re2d_bytes bytes = {0};
    re2d_pool_free(&state->delta);
    re2d_state_delta(&state->delta, &state->state, since, &bytes);
    *delta = (re2db_bytes){bytes.at, bytes.size};
    return re2d_end_call(state->context);
}
