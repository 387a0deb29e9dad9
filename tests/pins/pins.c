/* A sound input keeps its bytes and pixels in every release. fixtures/pinned has the inputs, and
   the digests that the released program gives. */
#include "tests/support/support.h"

#include <inttypes.h>
#include <stdlib.h>

SCRATCH_SUITE(pins);

static uint64_t digest_of(const char *path)
{
    if (strstr(path, ".png")) {
        const re2d_image image = load_png(path);
        const size_t size = sizeof *image.pixels * (size_t)image.width * (size_t)image.height;
        return re2d_checksum(image.pixels, size) + (uint64_t)image.width;
    }
    const re2d_bytes bytes = load(path);
    return re2d_checksum(bytes.at, bytes.size);
}

static void expect_pins(const char *list)
{
    const char *program = getenv("RE2DBAKE_PINNED") ? getenv("RE2DBAKE_PINNED") : "re2dbake";
    const char *command = NULL;
    int32_t count = 0;
    OK("ln -s $SOURCE/fixtures/{demo,starter} . && cp -r $SOURCE/fixtures/pinned . && cat "
       "pinned/%s.pins",
       list);
    for (const char *rest = out; *rest; rest += strcspn(rest, "\n") + 1) {
        const char *line = re2d_text_n(&pool, rest, strcspn(rest, "\n"));
        if (line[0] == '$') {
            command = line + 2;
            OK("cd pinned && %s %s", program, command);
            continue;
        }
        const char *file = strchr(line, ' ') + 1;
        const uint64_t digest = digest_of(re2d_format(&pool, "pinned/%s", file));
        cr_expect_eq(digest, strtoull(line, NULL, 16), "%s.pins: now %016" PRIx64 " %s, from: %s",
                     list, digest, file, command);
        count++;
    }
    cr_assert_geq(count, 10);
}

Test(pins, bakes_keep_their_bytes)
{
    expect_pins("worlds");
}

Test(pins, pictures_keep_their_pixels)
{
    expect_pins("pictures");
}

Test(pins, levels_keep_their_light)
{
    expect_pins("light");
}

Test(pins, landscapes_keep_their_files_and_pictures)
{
    expect_pins("landscapes");
    /* A compressed stream depends on the compressor, and what it holds does not. */
    OK("python3 -c \"import sys, zlib; sys.exit(len(sys.argv) != 5 or any(zlib.decompress(open(z, "
       "'rb').read()) != open(z[:-2], 'rb').read() for z in sys.argv[1:]))\" pinned/*/client/*.z");
}

Test(pins, info_describes_a_world_as_its_scene_leaves_it)
{
    save("s.json",
         quoted("{'world': '" SOURCE_ROOT "/fixtures/pinned/courtyard.re2dmap', 'time': 2, "
                "'lights': [{'x': 99, 'y': 99, 'h': 50}, {'life': 1}]}"));
    OK("re2dbake info s.json --json");
    HAS(out, "b745ec13f55b7876");
    OK("re2dbake check s.json --json");
    HAS(out, "b745ec13f55b7876");
    OK("re2dbake info $SOURCE/fixtures/released/scene.json --json");
    HAS(out, "\"lamps\":2,\"rows\":9,\"darkRows\":0,\"blockers\":22,");
}

Test(pins, the_demo_matches_its_goldens)
{
    OK("mkdir demo && tar -C $DEMO --exclude ./build -c . | tar -C demo -x && re2dbake test demo "
       "--strict");
    HAS(out, " passed, 0 failed");
    LACKS(out, ": 0 passed");
}
