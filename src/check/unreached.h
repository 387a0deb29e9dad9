/* The places that a player cannot get to, reported as one finding for each cause. */
#ifndef RE2D_CHECK_UNREACHED_H
#define RE2D_CHECK_UNREACHED_H

#include "check/checker.h"
#include "check/obstacles.h"

/* A room or a spawn. */
typedef struct {
    const char *name;
    const void *origin;
    re2d_obstacle obstacle;
    int32_t area; /* of the walk; or -1 where the body does not fit */
} re2d_unreached;

typedef RE2D_LIST(re2d_unreached) re2d_unreached_list;

void re2d_report_unreached(re2d_checker *c, const re2d_unreached_list *places);
const char *re2d_describe_obstacle(re2d_checker *c, const re2d_obstacle *obstacle);

#endif
