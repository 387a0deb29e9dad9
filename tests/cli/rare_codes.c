/* Diagnostics that neither ordinary mistakes nor the reference data raise. */
#include "tests/support/support.h"

#include "formats/world/wire.h"

#include <inttypes.h>

SCRATCH_SUITE(rare_codes);

/* As another compiler would write it, with no check of its own. */
static void save_unchecked_bake(const char *path, const re2d_world *world)
{
    const re2d_bytes payload = re2d_wire_encode(&pool, world, 2);
    re2d_buffer text = {.pool = &pool};
    re2d_put_format(&text,
                    "{\"version\":1,\"baked\":{\"version\":2,\"encoding\":\"le32-hex\","
                    "\"checksum\":\"%016" PRIx64 "\",\"data\":\"",
                    re2d_checksum(payload.at, payload.size));
    for (size_t i = 0; i < payload.size; i++)
        re2d_put_format(&text, "%02x", payload.at[i]);
    re2d_put_text(&text, "\"}}");
    save(path, re2d_buffer_text(&text));
}

Test(rare_codes, an_opening_at_the_lower_rounding_of_a_slope_is_not_portable)
{
    /* The floor at the ramp's top, with and without a fused multiply-add. */
    const float fused = fmaf(0.1F, 30, -2.75F);
    const float unfused = 0.1F * 30 - 2.75F;
    cr_assert(fused > unfused);
    save("m.re2dmap",
         quoted("{'version': 1, 'cells': [{'id': 'ramp', 'rect': [0, 0, 30, 30], 'spans': "
                "[{'bottom': -2.75, 'top': 50, 'floorSlope': {'a': 0.1, 'b': 0}}]}, {'id': 'flat', "
                "'rect': [30, 0, 30, 30], 'spans': [{'bottom': 0, 'top': 50}]}], 'portals': "
                "[{'id': 'p', 'cellA': 'ramp', 'cellB': 'flat', 'from': [30, 0], 'to': [30, 30], "
                "'openings': [{'bottom': 2, 'top': 50}]}]}"));
    re2d_scene_file *file = load_scene("m.re2dmap");
    const re2d_world *world = file->scene.world;
    for (int32_t lower = 0; lower < 2; lower++) {
        world->openings.at[0].bottom = lower ? unfused : fused;
        /* The only wall is the opening's closure, which must follow it. */
        world->walls.at[0].bottom = world->openings.at[0].bottom;
        save_unchecked_bake("m.re2dworld", world);
        OK("re2dbake check m.re2dworld");
        cr_assert_eq(strstr(err, "BAKE_NOT_PORTABLE") != NULL, lower, "%s", err);
    }
    re2d_scene_file_free(file);
}

Test(rare_codes, a_coloured_heightmap_warns_and_a_grey_one_does_not)
{
    OK("re2dbake info $SOURCE/fixtures/starter/textures/bricks.png");
    HAS(err, "HEIGHTMAP_COLOUR");
    OK("re2dbake info $SOURCE/fixtures/starter/islands/isle.png");
    LACKS(err, "HEIGHTMAP_COLOUR");
}

Test(rare_codes, an_unreadable_file_is_not_called_missing)
{
    EXITS(3, "ln -s loop.re2dmap loop.re2dmap && re2dbake check loop.re2dmap");
    HAS(err, "READ_FAILED");
    LACKS(err, "FILE_NOT_FOUND");
}
