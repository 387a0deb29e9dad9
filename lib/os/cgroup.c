/* Reads CPU quotas from control groups, of version 1 or 2. */
#include "lib/os/cgroup.h"

#include "base/maths.h"
#include "lib/os/file.h"

#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_FILE = 8192
};

/* Empty if it cannot be read. */
static char *read_text(re2d_pool *pool, const char *path)
{
    char *text = re2d_alloc(pool, LONGEST_FILE + 1, 1);
    const re2d_os_handle file = re2d_os_open(path, RE2D_OS_READ);
    if (file != RE2D_OS_NONE)
        (void)re2d_os_read(file, text, LONGEST_FILE);
    re2d_os_close(file);
    return text;
}

/* Version 2 has "QUOTA PERIOD" in one file, and version 1 a file for each. No quota is "max" or
   -1. */
static int32_t quota_in(re2d_pool *pool, const char *folder, bool version_2)
{
    const char *text =
        version_2 ? read_text(pool, re2d_format(pool, "%s/cpu.max", folder))
                  : re2d_format(pool, "%s %s",
                                read_text(pool, re2d_format(pool, "%s/cpu.cfs_quota_us", folder)),
                                read_text(pool, re2d_format(pool, "%s/cpu.cfs_period_us", folder)));
    char *rest = NULL;
    const int64_t quota = strtoll(text, &rest, 10);
    const int64_t period = strtoll(rest, NULL, 10);
    return quota > 0 && period > 0 ? (int32_t)RE2D_MIN((quota - 1) / period + 1, INT32_MAX)
                                   : INT32_MAX;
}

/* A container often sees its own group mounted as the top, under a longer name: going up finds it.
 */
static int32_t least_quota(re2d_pool *pool, const char *top, char *group, bool version_2)
{
    int32_t least = INT32_MAX;
    for (char *end = group + strlen(group); end; end = strrchr(group, '/')) {
        *end = 0;
        const int32_t quota = quota_in(pool, re2d_format(pool, "%s%s", top, group), version_2);
        least = RE2D_MIN(least, quota);
    }
    return least;
}

/* A line is "NUMBER:CONTROLLERS:GROUP". Version 2 names no controllers. */
static int32_t quota_of_line(re2d_pool *pool, char *line, const char *mount)
{
    char *controllers = strchr(line, ':');
    char *group = controllers ? strchr(++controllers, ':') : NULL;
    if (!group)
        return INT32_MAX;
    *group++ = 0;
    if (!controllers[0])
        return least_quota(pool, mount, group, true);
    if (!strstr(re2d_format(pool, ",%s,", controllers), ",cpu,"))
        return INT32_MAX;
    return least_quota(pool, re2d_format(pool, "%s/cpu", mount), group, false);
}

int32_t re2d_cgroup_cpus(const char *membership, const char *mount)
{
    re2d_pool pool = {0};
    int32_t least = INT32_MAX;
    for (const char *line = read_text(&pool, membership); *line; line += *line == '\n') {
        const size_t length = strcspn(line, "\n");
        const int32_t quota = quota_of_line(&pool, re2d_text_n(&pool, line, length), mount);
        least = RE2D_MIN(least, quota);
        line += length;
    }
    re2d_pool_free(&pool);
    return least;
}
