/* `compare`: two pictures, or two bakes of a world. */
#include "cli/compare.h"
#include "lib/output.h"

#include "cli/codes.h"
#include "cli/input.h"
#include "formats/image/png.h"
#include "world/changes.h"

#include <inttypes.h>

enum {
    CHANGES_SHOWN = 12
};

const char *cli_describe_difference(re2d_pool *pool, const re2d_difference *d, const re2d_image *a,
                                    const re2d_image *b)
{
    if (!d->same_size)
        return re2d_format(pool, "the sizes differ: %d x %d and %d x %d", a->width, a->height,
                           b->width, b->height);
    if (d->pixels == 0)
        return d->largest
                   ? re2d_format(pool,
                                 "no pixel is past the tolerance; the largest difference is %d",
                                 d->largest)
                   : "the pictures are the same";
    return re2d_format(pool, "%" PRId64 " pixels differ%s, by up to %d, within x %d..%d, y %d..%d",
                       d->pixels, d->alpha_pixels ? ", some in alpha" : "", d->largest,
                       d->bounds.x0, d->bounds.x1 - 1, d->bounds.y0, d->bounds.y1 - 1);
}

void cli_write_difference(re2d_writer *w, const re2d_difference *d)
{
    re2d_write_bool(w, "sameSize", d->same_size);
    re2d_write_int(w, "differentPixels", d->pixels);
    re2d_write_int(w, "maxDifference", d->largest);
    if (d->pixels)
        re2d_write_ints(w, "boundingBox",
                        (const int32_t[]){d->bounds.x0, d->bounds.y0, d->bounds.x1 - d->bounds.x0,
                                          d->bounds.y1 - d->bounds.y0},
                        4);
    else
        re2d_write_text(w, "boundingBox", NULL);
}

re2d_area cli_region(const double rect[4])
{
    const int32_t most = RE2D_MAX_PICTURE_SIDE + 1;
    return (re2d_area){re2d_floor_in(rect[0], 0, most), re2d_floor_in(rect[1], 0, most),
                       re2d_ceil_in(rect[0] + rect[2], 0, most),
                       re2d_ceil_in(rect[1] + rect[3], 0, most)};
}

static re2d_tolerance read_tolerance(cli_run *run)
{
    re2d_tolerance allowed = {.tolerance = cli_int(run, CLI_OPT_TOLERANCE, 0),
                              .max_pixels = cli_int(run, CLI_OPT_MAX_PIXELS, 0)};
    for (const cli_setting *region = NULL; (region = cli_next(run, CLI_OPT_IGNORE, region));)
        RE2D_PUSH(&run->pool, allowed.ignored, cli_region(region->numbers));
    return allowed;
}

/* Pictures are compared as bytes, which would hide a difference in the low half of 16 bits. */
static void expose_low_bytes(const re2d_png pngs[2], const re2d_image images[2])
{
    if (pngs[0].depth != 16 || pngs[1].depth != 16 || pngs[0].width != pngs[1].width ||
        pngs[0].height != pngs[1].height)
        return;
    for (size_t i = 0; i < (size_t)pngs[0].width * (size_t)pngs[0].height; i++)
        for (int32_t c = 0; c < 3 && images[0].pixels[i] == images[1].pixels[i]; c++)
            images[1].pixels[i] ^= re2d_png_sample(&pngs[0], i, pngs[0].channels >= 3 ? c : 0) !=
                                   re2d_png_sample(&pngs[1], i, pngs[1].channels >= 3 ? c : 0);
}

static void compare_pictures(cli_run *run, const re2d_asset inputs[2])
{
    const re2d_tolerance allowed = read_tolerance(run);
    re2d_png pngs[2];
    re2d_image images[2];
    for (int32_t i = 0; i < 2; i++) {
        re2d_set_file(&run->diags, inputs[i].path);
        if (run->diags.errors ||
            !re2d_png_decode(&run->pool, inputs[i].bytes, &pngs[i], &run->diags))
            return;
        images[i] = re2d_png_to_image(&run->pool, &pngs[i]);
    }
    expose_low_bytes(pngs, images);
    const re2d_difference d = re2d_compare_images(&images[0], &images[1], &allowed);
    const char *summary = cli_describe_difference(&run->pool, &d, &images[0], &images[1]);
    cli_write_difference(&run->results, &d);
    cli_say(run, "%s", summary);
    if (!d.passes)
        re2d_report(&run->diags, RE2D_D_DIFFERENT, RE2D_NOWHERE, "it differs from %s: %s",
                    inputs[0].path, summary);
    const char *path = cli_text(run, CLI_OPT_DIFF);
    if (!path)
        return;
    if (!d.passes)
        re2d_hint(&run->diags, "%s shows where: red got brighter, blue darker", path);
    const re2d_image diff = re2d_difference_image(&run->pool, &images[0], &images[1], &allowed);
    re2d_save_image(&run->files, path, &diff, &run->diags);
}

static const char *verb_of(const re2d_change *change)
{
    if (change->before < 0)
        return "added";
    return change->after < 0 ? "removed" : "changed";
}

static void report_table(cli_run *run, const char *name, const re2d_table_changes *table)
{
    re2d_writer *w = &run->results;
    re2d_begin_object(w, name);
    re2d_write_int(w, "moved", table->moved);
    re2d_begin_array(w, "changes");
    if (table->changes.count || table->moved)
        cli_say(run, "%s: %d differ, %d moved to another index", name, table->changes.count,
                table->moved);
    RE2D_EACH (change, table->changes) {
        re2d_begin_object(w, NULL);
        re2d_write_text(w, "change", verb_of(change));
        re2d_write_text(w, "name", change->name);
        re2d_write_int(w, "before", change->before);
        re2d_write_int(w, "after", change->after);
        re2d_end_object(w);
        if (change - table->changes.at < CHANGES_SHOWN)
            cli_say(run, "  %s %s", verb_of(change), change->name);
    }
    if (table->changes.count > CHANGES_SHOWN)
        cli_say(run, "  ... --json lists them all");
    re2d_end_array(w);
    re2d_end_object(w);
}

static bool same_lighting(const re2d_lighting *a, const re2d_lighting *b)
{
    return a->enabled == b->enabled && a->dynamic == b->dynamic && a->shadows == b->shadows &&
           a->orientation_contrast == b->orientation_contrast &&
           a->distance_scale == b->distance_scale &&
           a->orientation_strength == b->orientation_strength;
}

static void report_worlds(cli_run *run, const re2d_world_file files[2])
{
    static const char *const names[] = {"surfaces", "spans", "portals", "lights"};
    bool moved = false;
    for (int32_t i = 0; i < RE2D_COMPARED_TABLES; i++) {
        const re2d_table_changes table =
            re2d_find_changes(&run->pool, &files[0].world, &files[1].world, (re2d_compared_table)i);
        moved |= table.moved > 0;
        report_table(run, names[i], &table);
    }
    re2d_write_bool(&run->results, "indicesMoved", moved);
    if (files[0].wire_version != files[1].wire_version)
        cli_say(run, "wire version: %d and %d", files[0].wire_version, files[1].wire_version);
    if (!same_lighting(&files[0].world.lighting, &files[1].world.lighting))
        cli_say(run, "the lighting settings differ");
    if (files[0].checksum == files[1].checksum) {
        cli_say(run, "the bakes are the same");
        return;
    }
    re2d_report(&run->diags, RE2D_D_DIFFERENT, RE2D_NOWHERE, "it differs from %s, and indices %s",
                files[0].json.path, moved ? "moved" : "did not move");
    re2d_hint(&run->diags, moved ? "make the game's bindings again"
                                 : "what the game holds by index is still right");
}

static void compare_worlds(cli_run *run, re2d_asset inputs[2])
{
    const re2d_world_options options = cli_world_options(run);
    re2d_world_file *files = RE2D_NEW(&run->pool, re2d_world_file, 2);
    bool ok = true;
    for (int32_t i = 0; i < 2; i++) {
        re2d_set_file(&run->diags, inputs[i].path);
        ok &= re2d_world_from_json(&files[i], &inputs[i].json, &options) &&
              (files[i].baked ||
               re2d_world_encode(&files[i], &(re2d_writer){.out.pool = &run->pool}));
    }
    if (ok)
        report_worlds(run, files);
    re2d_world_file_free(&files[0]);
    re2d_world_file_free(&files[1]);
}

void cli_compare(cli_run *run)
{
    re2d_asset inputs[2];
    const bool first = cli_open_operand(run, &inputs[0]);
    if (cli_open(run, run->args.operands.at[1], &inputs[1]) && first) {
        const bool comparable =
            inputs[0].kind == RE2D_ASSET_WORLD || inputs[0].kind == RE2D_ASSET_HEIGHTMAP;
        if (!comparable || inputs[0].kind != inputs[1].kind)
            cli_wrong_kind(run, comparable ? &inputs[1] : &inputs[0],
                           "two PNG pictures or two worlds");
        else if (inputs[0].kind == RE2D_ASSET_WORLD)
            compare_worlds(run, inputs);
        else
            compare_pictures(run, inputs);
    }
    re2d_asset_close(&inputs[0]);
    re2d_asset_close(&inputs[1]);
}
