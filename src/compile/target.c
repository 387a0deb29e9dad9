/* Finds what in a world needs the v6 target. */
#include "compile/target.h"

#include "base/text.h"

const char *const re2d_target_names[] = {"auto", "v2", "v6", NULL};

typedef struct {
    re2d_pool *pool;
    re2d_v6_features *features;
    re2d_table seen;
} finder;

/* One room makes many spans. */
static void add(finder *f, const char *name, re2d_where where)
{
    const int32_t number = f->seen.count;
    const char *key = re2d_format(f->pool, "%p %s", where.node, where.field ? where.field : "");
    if (re2d_table_put_text(f->pool, &f->seen, key, number) == number)
        RE2D_PUSH(f->pool, *f->features, (re2d_v6_feature){name, where});
}

void re2d_find_v6_features(re2d_pool *pool, const re2d_world *world, int32_t most,
                           re2d_v6_features *features)
{
    finder f = {.pool = pool, .features = features};
    RE2D_EACH (span, world->spans) {
        if (span->floor.tags.count && features->count < most)
            add(&f, "span tags", RE2D_AT(span->label.origin, "tags"));
        if (span->ceiling.tags.count && features->count < most)
            add(&f, "span tags", RE2D_AT(span->label.origin, "ceilingTags"));
    }
    RE2D_EACH (wall, world->walls)
        if (wall->flags && features->count < most)
            add(&f, "wall flags", RE2D_AT(wall->label.origin, "flags"));
    RE2D_EACH (portal, world->portals)
        if (portal->flags && features->count < most)
            add(&f, "portal flags", RE2D_AT(portal->label.origin, NULL));
}
