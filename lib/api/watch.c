/* What kind a file is, and whether files have changed. */
#include "lib/api/context.h"
#include "lib/file_record.h"
#include "re2d/editor.h"

struct re2db_watch {
    re2d_pool pool; /* holds this struct too */
    re2d_file_records files;
};

re2db_status re2db_is_landscape(re2db_context *context, re2db_source source, bool *is_landscape)
{
    re2d_asset asset = {0};
    re2d_begin_call(context);
    *is_landscape = re2d_offer_source(context, source) &&
                    re2d_asset_open(&asset, re2d_text(&context->diags.pool, source.path), false,
                                    &context->files, &context->diags) &&
                    re2d_asset_is_landscape(&asset);
    re2d_asset_close(&asset);
    return re2d_end_call(context);
}

re2db_watch *re2db_watch_new(void)
{
    re2d_pool pool = {0};
    re2db_watch *watch = RE2D_NEW(&pool, re2db_watch, 1);
    watch->pool = pool;
    return watch;
}

void re2db_watch_free(re2db_watch *watch)
{
    if (watch)
        re2d_pool_free(&watch->pool);
}

void re2db_watch_add(re2db_watch *watch, const re2db_context *context)
{
    RE2D_EACH (input, context->files.inputs) {
        /* No file has both of these, so one that differed between two readings counts as changed.
         */
        const re2d_file_record torn = {.state = RE2D_FILE_FOUND, .hash = 0};
        re2d_file_record file =
            input->changed ? torn : (re2d_file_record){.state = input->state, .hash = input->hash};
        file.path = re2d_text(&watch->pool, input->path);
        RE2D_PUSH(&watch->pool, watch->files, file);
    }
}

bool re2db_watch_changed(re2db_watch *watch)
{
    RE2D_EACH (file, watch->files)
        if (re2d_file_changed(file))
            return true;
    return false;
}
