/* Finds what in a world needs the v6 target. */
#include "compile/target.h"

const char *const re2d_target_names[] = {"auto", "v2", "v6", NULL};

re2d_v6_feature re2d_find_v6_feature(const re2d_world *world)
{
    RE2D_EACH (span, world->spans) {
        if (span->floor.tags.count)
            return (re2d_v6_feature){"span tags", RE2D_AT(span->label.origin, "tags")};
        if (span->ceiling.tags.count)
            return (re2d_v6_feature){"span tags", RE2D_AT(span->label.origin, "ceilingTags")};
    }
    RE2D_EACH (wall, world->walls)
        if (wall->flags)
            return (re2d_v6_feature){"wall flags", RE2D_AT(wall->label.origin, "flags")};
    RE2D_EACH (portal, world->portals)
        if (portal->flags)
            return (re2d_v6_feature){"portal flags", RE2D_AT(portal->label.origin, NULL)};
    return (re2d_v6_feature){0};
}
