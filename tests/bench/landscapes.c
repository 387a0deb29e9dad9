/* The landscape rows. SAGA gets the bake's own 3073 by 2049 heights as a square grid. The sun
 * shines along a line of the lattice, which is a row or a diagonal of that grid, so both must find
 * the same shadows. */
#include "tests/bench/bench.h"

#include "lib/landscape/folder.h"
#include "lib/output.h"

static void save_saga_grid(const re2d_land *land)
{
    re2d_buffer heights = {.pool = &pool};
    for (size_t at = 0; at < land->count; at++)
        re2d_put_f32(&heights, (float)(RE2D_MAX(land->level[at] - RE2D_SEA_LEVEL, 0) *
                                       land->settings.step_height));
    insist(re2d_save(NULL, "heights.sdat", re2d_buffer_bytes(&heights), &diags),
           "cannot write the grid");
    save("heights.sgrd",
         re2d_format(&pool,
                     "NAME=heights\nDATAFORMAT=FLOAT\nDATAFILE_OFFSET=0\nBYTEORDER_BIG="
                     "FALSE\nPOSITION_XMIN=0\nPOSITION_YMIN=0\nCELLCOUNT_X=%d\nCELLCOUNT_Y=%"
                     "d\nCELLSIZE=%g\nZ_FACTOR=1\nNODATA_VALUE=-99999\nTOPTOBOTTOM=FALSE\n",
                     land->lattice.columns, land->lattice.rows, RE2DL_EDGE));
}

/* SAGA writes no data where the sun shines. */
static void expect_same_shadows(const re2d_land *land)
{
    re2d_cursor shade = {.rest = load("shade.sdat")};
    int64_t either = 0;
    int64_t both = 0;
    for (size_t at = 0; at < land->count; at++) {
        const bool theirs = re2d_take_f32(&shade) > -1;
        const bool ours = land->light[at][1] < 128;
        either += land->level[at] > RE2D_SEA_LEVEL && (theirs || ours);
        both += land->level[at] > RE2D_SEA_LEVEL && theirs && ours;
    }
    /* We smooth the steps of height and SAGA does not, so edges differ. */
    insist(!shade.overrun && both > 10000 && both * 10 >= either * 8,
           "of %ld vertices in either's shadow, only %ld are in both", (long)either, (long)both);
}

typedef struct {
    runner ours;
    runner saga;
} rivals;

static rivals prepare_saga(double azimuth, double saga_azimuth, double saga_step)
{
    const double elevation = 15;
    const runner ours = command("re2dbake bake " PANDA
                                " --size 2048x2048 --sun-azimuth %g --sun-elevation %g -o panda",
                                azimuth, elevation);
    const runner saga = command("saga_cmd --cores=1 -f=q ta_lighting 0 -ELEVATION heights.sgrd "
                                "-SHADE shade.sgrd -METHOD 3 -AZIMUTH %g -DECLINATION %g",
                                saga_azimuth, re2d_atan2_deg(re2d_tan_deg(elevation), saga_step));
    once(ours);
    re2d_land_folder folder;
    insist(re2d_land_folder_open(&folder, NULL, "panda", &diags) &&
               re2d_land_folder_load_client(&folder),
           "cannot load the bake");
    save_saga_grid(&folder.land);
    once(saga);
    expect_same_shadows(&folder.land);
    re2d_land_folder_close(&folder);
    return (rivals){ours, saga};
}

runner saga_shadow_pass(void)
{
    return prepare_saga(270, 270, 1).saga;
}

/* Returns our command. */
static runner race_saga(const char *name, double azimuth, double saga_azimuth, double saga_step)
{
    const rivals both = prepare_saga(azimuth, saga_azimuth, saga_step);
    report_faster(re2d_format(&pool, "2048×2048 landscape, %s sun", name),
                  "SAGA's cast shadows alone", race(both.ours, both.saga, 7), 1.2);
    return both.ours;
}

void bench_landscape(void)
{
    race_saga("west", 270, 270, 1);
    /* SAGA's first row is the south one, and its diagonal is longer than an edge. */
    const runner ours = race_saga("north-west", 330, 225, sqrt(2));
    report_at_most("the same", "`gdaldem hillshade`, no shadows",
                   race(ours, command("gdaldem hillshade -q heights.sdat hills.tif"), 3), "ms", 0);
    report_at_most("its memory", "the budget", (medians){peak_megabytes(ours), 300}, "MB", 1);
}
