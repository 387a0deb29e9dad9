/* The level's world: skins go after the authored walls, so all later surfaces shift. */
#include "level/plan.h"
#include "light/lamps.h"
#include "world/copy.h"
#include "world/derive.h"
#include "world/skin.h"

int32_t re2d_level_surface(const re2d_level *level, int32_t source)
{
    return source < level->first_skin ? source : source + level->skins.count;
}

int32_t re2d_source_surface(const re2d_level *level, int32_t surface)
{
    const int32_t skin = surface - level->first_skin;
    if (skin < 0)
        return surface;
    return skin < level->skins.count ? level->skins.at[skin].wall : surface - level->skins.count;
}

int32_t re2d_level_skin(const re2d_level *level, int32_t source)
{
    int32_t low = 0;
    int32_t high = level->skins.count;
    while (low < high) {
        const int32_t middle = (low + high) / 2;
        if (level->skins.at[middle].wall < source)
            low = middle + 1;
        else
            high = middle;
    }
    return low < level->skins.count && level->skins.at[low].wall == source ? level->first_skin + low
                                                                           : -1;
}

/* Leaves the lamps as the game finds them in the level's bake: the map's live ones, closed up. */
static void keep_live_map_lamps(re2d_world *world, const re2d_level_settings *settings)
{
    int32_t kept = 0;
    for (int32_t slot = 0; slot < RE2D_LAMP_SLOTS; slot++) {
        re2d_lamp lamp = world->lamps[slot];
        world->lamps[slot] = (re2d_lamp){0};
        lamp.spans = (re2d_ints){0};
        if (re2d_stays_live(settings, &lamp, slot) && (lamp.state & RE2D_LAMP_STATIC))
            world->lamps[kept++] = lamp;
    }
    world->more_lamps.count = 0;
    world->caster_ranking = (re2d_lamp_ranking){0};
    RE2D_EACH (span, world->spans) {
        span->ranking = (re2d_lamp_ranking){0};
        for (int32_t word = 0; word < RE2D_COUNT(span->lamps); word++)
            span->lamps[word] = 0;
    }
    re2d_update_lamps(world);
}

/* An end that reached the other wall would show through it as stray pixels. Behind that wall's own
   skin it can stop short unseen. */
static re2d_wall make_skin(const re2d_wall *wall, const re2d_skin *skin, bool wall_flags)
{
    re2d_wall made = re2d_skin_of(wall, skin->back, wall_flags);
    const re2d_vec along = {(double)wall->to[0] - wall->from[0],
                            (double)wall->to[1] - wall->from[1], 0};
    if (re2d_length(along) < 8 * re2d_skin_gap(wall))
        return made;
    const re2d_vec trim = re2d_scale(re2d_unit(along), re2d_skin_gap(wall) / 2);
    for (int32_t axis = 0; axis < 2; axis++) {
        const float step = (float)(axis ? trim.y : trim.x);
        made.from[axis] += skin->meets_skin[0] ? step : 0;
        made.to[axis] -= skin->meets_skin[1] ? step : 0;
    }
    return made;
}

bool re2d_add_skins(re2d_world *world, const re2d_world *from, const re2d_level *level,
                    const re2d_level_settings *settings)
{
    re2d_world_copy(world, from);
    RE2D_FILL(&world->pool, world->walls, from->walls.count + level->skins.count);
    for (int32_t i = 0; i < from->walls.count; i++)
        world->walls.at[re2d_level_surface(level, i)] = from->walls.at[i];
    for (int32_t i = 0; i < level->skins.count; i++) {
        const re2d_skin *skin = &level->skins.at[i];
        world->walls.at[level->first_skin + i] =
            make_skin(&from->walls.at[skin->wall], skin, settings->wall_flags);
    }
    world->authored_walls += level->skins.count;
    keep_live_map_lamps(world, settings);
    world->span_walls = (re2d_rows){0};
    return re2d_list_span_walls(world);
}

void re2d_level_world(re2d_world *world, const re2d_level *level, const re2d_world *unedited,
                      const re2d_level_settings *settings)
{
    re2d_add_skins(world, unedited, level, settings);
    world->lighting = level->world.lighting;
    for (int32_t i = 0; i < world->walls.count; i++)
        world->walls.at[i].color = level->world.walls.at[i].color;
    for (int32_t i = 0; i < world->spans.count; i++) {
        const re2d_span *lit = &level->world.spans.at[i];
        re2d_span *span = &world->spans.at[i];
        span->ambient = lit->ambient;
        span->has_lighting = true;
        span->floor.color = lit->floor.color;
        span->ceiling.color = lit->ceiling.color;
    }
}
