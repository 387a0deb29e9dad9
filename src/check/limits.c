/* How full the engine's tables are. */
#include "check/checker.h"
#include "scene/runtime.h"

void re2d_measure_tables(const re2d_world *world, re2d_table_use uses[RE2D_LIMITED_TABLES])
{
    int32_t casters = 0;
    for (int32_t slot = 0; slot < re2d_slot_count(world); slot++)
        casters += re2d_lamp_is_on(re2d_lamp_in(world, slot)) && re2d_lamp_in(world, slot)->shadow;
    const re2d_table_use all[] = {
        {"cells", world->cells.count, RE2D_MAX_ITEMS},
        {"spans", world->spans.count, RE2D_MAX_ITEMS},
        {"walls", world->walls.count, RE2D_MAX_ITEMS},
        {"portals", world->portals.count, RE2D_MAX_ITEMS},
        {"openings", world->openings.count, RE2D_MAX_ITEMS},
        {"spanWallRefs", world->span_walls.entries.count, RE2D_MAX_SPAN_WALLS},
        {"lights", re2d_lamp_count(world), re2d_limits_of(world->runtime).lamps},
        {"shadowLights", casters, RE2D_CASTERS}};
    for (int32_t i = 0; i < RE2D_LIMITED_TABLES; i++)
        uses[i] = all[i];
}

void re2d_check_limits(re2d_checker *c)
{
    re2d_table_use uses[RE2D_LIMITED_TABLES];
    re2d_measure_tables(c->world, uses);
    /* Shadow lamps, the last, have a warning of their own for each that is over. */
    for (int32_t i = 0; i < RE2D_LIMITED_TABLES - 1; i++)
        if (uses[i].used > uses[i].limit / 10 * 9)
            re2d_report(c->diags, RE2D_D_NEAR_LIMIT, RE2D_NOWHERE,
                        "%s: %d of the engine's %d are used", uses[i].name, uses[i].used,
                        uses[i].limit);
}
