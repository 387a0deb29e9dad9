/* Files as other systems name and save them, and threads as a container allows them. */
#include "tests/support/support.h"

#include "lib/os/cgroup.h"

SCRATCH_SUITE(systems);

static void render_with_texture(const char *name, int32_t code)
{
    OK("cp $SOURCE/fixtures/two-rooms.re2dmap m.re2dmap");
    save("s.json",
         quoted(re2d_format(&pool, "{'world': 'm.re2dmap', 'materials': {'a': {'albedo': '%s'}}}",
                            name)));
    EXITS(code, "re2dbake render s.json --size 16x16 -o a.png");
}

Test(systems, a_name_in_another_case_or_unicode_form_is_pointed_out)
{
    OK("mkdir Art && touch Art/Стена.png Art/cafe\xCC\x81.png Hall.re2dmap");
    render_with_texture("art/стена.PNG", 3);
    HAS(err, "there is \"Art/Стена.png\", which differs only in letter case");
    render_with_texture("Art/caf\xC3\xA9.png", 3);
    HAS(err, "there is \"Art/cafe\xCC\x81.png\", which stores its accents in another Unicode form");
    render_with_texture("Art/other.png", 3);
    LACKS(err, "there is \"");
    EXITS(3, "re2dbake bake hall.re2dmap");
    HAS(err, "there is \"Hall.re2dmap\"");
}

Test(systems, a_drive_of_windows_is_pointed_out)
{
    render_with_texture("D:\\\\art\\\\wall.png", 3);
    HAS(err, "hint: D: is a drive of Windows");
    render_with_texture("art:/wall.png", 3);
    LACKS(err, "drive");
}

Test(systems, a_texture_in_another_format_is_named)
{
    const uint8_t tga[22] = {[2] = 2, [12] = 1, [14] = 1, [16] = 32};
    save_bytes("TGA.png", tga, sizeof tga);
    save("JPEG.png", "\xFF\xD8\xFF\xE0 JFIF");
    save("BMP.png", "BM6 and the rest of a bitmap");
    for (const char *const *name = RE2D_WORDS("TGA", "JPEG", "BMP"); *name; name++) {
        render_with_texture(re2d_format(&pool, "%s.png", *name), 1);
        HAS(err, re2d_format(&pool, "format is %s, where PNG is needed", *name));
    }
}

static int32_t cpus_of(const char *membership)
{
    save("cgroup", membership);
    return re2d_cgroup_cpus("cgroup", "fs");
}

Test(systems, the_least_quota_of_a_group_and_those_above_it_counts)
{
    OK("mkdir -p fs/pod/job fs/cpu/job");
    save("fs/pod/job/cpu.max", "max 100000\n");
    cr_assert_eq(cpus_of("0::/pod/job\n"), INT32_MAX);
    save("fs/pod/cpu.max", "250000 100000\n");
    cr_assert_eq(cpus_of("0::/pod/job\n"), 3);
    save("fs/cpu.max", "50000 100000\n");
    cr_assert_eq(cpus_of("0::/seen/from/outside\n"), 1);
    save("fs/cpu/job/cpu.cfs_period_us", "100000\n");
    save("fs/cpu/job/cpu.cfs_quota_us", "-1\n");
    cr_assert_eq(cpus_of("4:cpu,cpuacct:/job\n"), INT32_MAX);
    save("fs/cpu/job/cpu.cfs_quota_us", "400000\n");
    cr_assert_eq(cpus_of("5:cpuset:/other\n4:cpu,cpuacct:/job\n"), 4);
}

/* OpenMP names each thread of a team as it starts. The quota is a made-up one, in private mounts.
 */
Test(systems, the_program_keeps_to_its_quota)
{
    const char *mount = "mount -t tmpfs none /sys/fs/cgroup";
    if (sh("test $(nproc) -gt 1 && unshare -Urm %s", mount) != 0) {
        leave_scratch();
        cr_skip_test("this needs two processors and private mounts");
    }
    for (int32_t cpus = 1; cpus <= 2; cpus++) {
        save("run.sh", re2d_format(&pool,
                                   "%s; cd /sys/fs/cgroup; mkdir cpu\n"
                                   "echo %d00 100 >cpu.max; echo %d00 >cpu/cpu.cfs_quota_us\n"
                                   "echo 100 >cpu/cpu.cfs_period_us; unset OMP_NUM_THREADS\n"
                                   "re2dbake render $DEMO/courtyard.json --size 64x64 -o a.png",
                                   mount, cpus, cpus));
        OK("OMP_DISPLAY_AFFINITY=true OMP_AFFINITY_FORMAT='team of %%N.' unshare -Urm sh -e run.sh "
           "2>&1");
        cr_assert_eq(strstr(out, "team of 2.") != NULL, cpus == 2, "%s", out);
    }
}

Test(systems, idle_threads_sleep_unless_the_user_says_otherwise)
{
    const char *render = "OMP_DISPLAY_ENV=verbose re2dbake render $DEMO/courtyard.json --size 8x8 "
                         "-o a.png 2>&1 | grep -E 'GOMP_SPINCOUNT|KMP_BLOCKTIME'";
    OK("unset OMP_WAIT_POLICY; %s", render);
    HAS(out, "'0'");
    OK("OMP_WAIT_POLICY=active %s", render);
    LACKS(out, "'0'");
}

/* With stand-ins for the system's tools, which note how they are called. */
Test(systems, dev_asks_homebrew_for_what_a_mac_lacks)
{
    OK("mkdir tools tests && cp $SOURCE/dev .");
    save("tools/uname", "#!/bin/sh\necho Darwin\n");
    save("tools/brew", "#!/bin/sh\necho brew $* >>calls; [ \"$1 $3\" != 'list libomp' ]\n");
    save("tools/meson", "#!/bin/sh\necho $0 $* >>calls\n");
    OK("cp tools/meson tools/ninja && cp tools/meson tests/system.sh && chmod +x tools/* tests/*");
    OK("PATH=$PWD/tools:$PATH ./dev test && grep -v 'brew list' calls");
    HAS(out, "brew install libomp\n");
    LACKS(out, "brew install meson");
    HAS(out, "-Dgpu=disabled -Dtests=disabled\n");
    HAS(out, "tests/system.sh build/release/re2dbake\n");
}
