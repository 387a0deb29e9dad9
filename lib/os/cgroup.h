/* The CPU quota of a Linux container, which OpenMP's own count of processors ignores. */
#ifndef RE2D_LIB_OS_CGROUP_H
#define RE2D_LIB_OS_CGROUP_H

#include <stdint.h>

/* The least quota, rounded up to whole processors, of the groups that the file `membership` names
   and of those above them, under the folder `mount`. INT32_MAX if there is none. */
int32_t re2d_cgroup_cpus(const char *membership, const char *mount);

#endif
