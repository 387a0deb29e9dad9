/* Named points: placing them, and checking that spawns and ports can be reached. */
#include "base/pattern.h"
#include "landscape/coast.h"
#include "landscape/codes.h"
#include "landscape/recipe.h"
#include "landscape/walk.h"

#include <string.h>

enum {
    SHORE_SEARCH = 32
};

/* The gradient, about 70 degrees, past which a way is doubted even with no "maxClimb". */
#define WALL_GRADIENT 2.75

void re2d_place_objects(re2d_land *land, const re2d_recipe *recipe, const re2d_placement *place,
                        re2d_diags *diags)
{
    RE2D_EACH (plan, recipe->objects) {
        int32_t vertex[2];
        re2d_shape_vertex(&plan->place, place, vertex);
        RE2D_PUSH(&land->pool, land->objects,
                  (re2d_land_object){plan->name, vertex[0], vertex[1], plan->is_spawn, plan->extras,
                                     plan->origin, plan->is_port});
        if (land->level[re2d_live_index(&land->lattice, vertex[0], vertex[1])] < RE2D_SEA_LEVEL)
            re2d_report(diags, RE2D_D_OBJECT_PLACE, RE2D_AT(plan->origin, "at"),
                        "object \"%s\" at vertex (%d, %d) is %s", plan->name, vertex[0], vertex[1],
                        re2dl_state(&land->lattice, vertex[0], vertex[1]) == RE2DL_LIVE
                            ? "in the water"
                            : "outside the live area");
    }
}

void re2d_clear_objects(re2d_land *land, uint8_t *cleared, uint8_t mark)
{
    RE2D_EACH (object, land->objects) {
        const size_t centre = re2d_object_vertex(land, object);
        for (int32_t i = 0; i <= 6 && land->level[centre] >= RE2D_SEA_LEVEL; i++) {
            const size_t at = i < 6 ? re2d_neighbour(&land->lattice, centre, i) : centre;
            if (land->decorator[at] >= RE2DL_FIRST_OBSTACLE)
                land->decorator[at] = 0;
            cleared[at] |= mark;
        }
    }
}

re2d_ints re2d_objects_named(re2d_pool *pool, const re2d_land *land, const char *pattern,
                             re2d_where where, re2d_diags *diags)
{
    re2d_ints found = {0};
    re2d_texts names = {0};
    for (int32_t i = 0; i < land->objects.count; i++) {
        const char *name = land->objects.at[i].name;
        RE2D_PUSH(pool, names, name);
        if (strcmp(pattern, name) == 0 || re2d_matches(pattern, name))
            RE2D_PUSH(pool, found, i);
    }
    if (!found.count) {
        re2d_report(diags, RE2D_D_NO_SUCH_OBJECT, where, "no object is called \"%s\"", pattern);
        re2d_suggest(diags, pattern, names.at, names.count);
    }
    re2d_release(pool, names.at);
    return found;
}

/* As "port" or "port-1" is, but not "portal". */
static bool is_called(const re2d_land_object *object, const char *word)
{
    if (object->is_spawn || object->is_port || strncmp(object->name, word, strlen(word)) != 0)
        return false;
    const char next = object->name[strlen(word)];
    return next < 'a' || next > 'z';
}

static bool seems_a_spawn(const re2d_land_object *object)
{
    return object->is_spawn || is_called(object, "player") || is_called(object, "start");
}

static bool seems_a_port(const re2d_land_object *object)
{
    return object->is_port || is_called(object, "port");
}

typedef struct {
    re2d_pool pool;
    const re2d_land *land;
    re2d_diags *diags;
    bool in_play;
    uint8_t *ocean;
    re2d_walkable regions;
    bool *has_port; /* by region, as is the next */
    bool *has_spawn;
    bool *reported; /* by object */
} checker;

static int32_t region_of(const checker *c, const re2d_land_object *object)
{
    return c->regions.region[re2d_object_vertex(c->land, object)];
}

static void survey(checker *c, int32_t max_climb)
{
    re2d_release(&c->pool, c->regions.region);
    c->regions = re2d_find_walkable(&c->pool, &(re2d_land_walker){c->land, max_climb, false});
    c->has_port = RE2D_NEW(&c->pool, bool, c->regions.sizes.count);
    c->has_spawn = RE2D_NEW(&c->pool, bool, c->regions.sizes.count);
    RE2D_EACH (object, c->land->objects) {
        const int32_t region = region_of(c, object);
        c->has_spawn[region] |= seems_a_spawn(object);
        c->has_port[region] |=
            region && seems_a_port(object) &&
            re2d_touches_ocean(c->land, c->ocean, re2d_object_vertex(c->land, object));
    }
}

static bool counts_as_spawn(const checker *c, const re2d_land_object *object, bool presume)
{
    return region_of(c, object) && (presume ? seems_a_spawn(object) : object->is_spawn);
}

/* The first spawn. In play it is the one with the most land, so that only a prisoner is blamed. */
static const re2d_land_object *find_home(const checker *c, bool presume)
{
    const re2d_land_object *home = NULL;
    const int32_t *sizes = c->regions.sizes.at;
    RE2D_EACH (object, c->land->objects)
        if (counts_as_spawn(c, object, presume) &&
            (!home || (c->in_play && sizes[region_of(c, object)] > sizes[region_of(c, home)])))
            home = object;
    return home;
}

/* Where something is only presumed, `doubt` is the hint of a note. */
static void check_spawns(const checker *c, bool presume, const char *doubt)
{
    const re2d_land_object *home = find_home(c, presume);
    RE2D_EACH (object, c->land->objects) {
        const int32_t region = region_of(c, object);
        if (!counts_as_spawn(c, object, presume))
            continue;
        bool *reported = &c->reported[object - c->land->objects.at];
        if (region == region_of(c, home) || *reported ||
            (c->has_port[region] && c->has_port[region_of(c, home)]))
            continue;
        *reported = true;
        re2d_report(c->diags, RE2D_D_SPAWNS_APART, RE2D_AT(object->origin, "at"),
                    "nobody can walk from \"%s\" to \"%s\"", home->name, object->name);
        if (doubt) {
            re2d_set_severity(c->diags, re2d_latest(c->diags), RE2D_INFO);
            re2d_hint(c->diags, "%s", doubt);
        }
        if (c->in_play)
            re2d_hint(
                c->diags,
                "open a way with a patch: from vertex (%d, %d), only %d vertices can be walked to",
                object->x, object->y, c->regions.sizes.at[region]);
    }
}

static void suggest_shore(const checker *c, const re2d_land_object *port)
{
    for (int32_t steps = 1; steps <= SHORE_SEARCH; steps++) {
        for (int32_t i = 0; i < 6 * steps; i++) {
            const int32_t side = i / steps;
            const int32_t x =
                port->x + steps * re2dl_step_x(side) + i % steps * re2dl_step_x((side + 2) % 6);
            const int32_t y =
                port->y + steps * re2dl_step_y(side) + i % steps * re2dl_step_y((side + 2) % 6);
            const size_t at = re2d_live_index(&c->land->lattice, x, y);
            if (c->land->level[at] >= RE2D_SEA_LEVEL && re2d_touches_ocean(c->land, c->ocean, at)) {
                re2d_hint(c->diags, "the ocean's nearest shore is at vertex [%d, %d]", x, y);
                return;
            }
        }
    }
}

static void check_ports(const checker *c, bool any_spawn)
{
    RE2D_EACH (object, c->land->objects) {
        const int32_t region = region_of(c, object);
        if (!region || !seems_a_port(object))
            continue;
        const bool afloat =
            re2d_touches_ocean(c->land, c->ocean, re2d_object_vertex(c->land, object));
        if (afloat && (c->has_spawn[region] || !any_spawn))
            continue;
        re2d_report(c->diags, RE2D_D_PORT_LANDLOCKED, RE2D_AT(object->origin, "at"),
                    afloat ? "nobody can walk from a spawn to port \"%s\""
                           : "port \"%s\" does not touch the ocean",
                    object->name);
        if (object->is_port)
            re2d_set_severity(c->diags, re2d_latest(c->diags), RE2D_WARNING);
        if (c->in_play)
            re2d_hint(c->diags, "with a patch, open a way %s to vertex (%d, %d)",
                      afloat ? "over land" : "for the water", object->x, object->y);
        else if (!afloat)
            suggest_shore(c, object);
    }
}

void re2d_check_ways(const re2d_land *land, bool in_play, re2d_diags *diags)
{
    int32_t spawns = 0;
    int32_t ports = 0;
    RE2D_EACH (object, land->objects) {
        spawns += seems_a_spawn(object);
        ports += seems_a_port(object);
    }
    if (spawns < 2 && !ports)
        return;
    checker c = {.land = land, .diags = diags, .in_play = in_play};
    c.ocean = RE2D_NEW(&c.pool, uint8_t, land->count);
    c.reported = RE2D_NEW(&c.pool, bool, land->objects.count);
    re2d_find_ocean(land, c.ocean);
    survey(&c, land->settings.max_climb);
    check_spawns(&c, false, NULL);
    check_spawns(&c, true, "if these are players, give them \"kind\": \"spawn\" and open a way");
    check_ports(&c, spawns > 0);
    if (spawns > 1 && !land->settings.max_climb) {
        survey(&c, re2d_ceil_in(WALL_GRADIENT * RE2DL_EDGE / land->settings.step_height, 1, 255));
        check_spawns(&c, true,
                     "the only way is up a wall; set \"maxClimb\" to what walkers can take");
    }
    re2d_pool_free(&c.pool);
}

void re2d_check_objects(const re2d_land *land, re2d_diags *diags)
{
    RE2D_EACH (object, land->objects) {
        const uint8_t decorator = land->decorator[re2d_object_vertex(land, object)];
        if (decorator >= RE2DL_FIRST_OBSTACLE)
            re2d_report(
                diags, RE2D_D_OBJECT_PLACE, RE2D_AT(object->origin, "at"),
                "object \"%s\" stands on the impassable decorator %d, which an edit put there",
                object->name, decorator);
    }
    re2d_check_ways(land, false, diags);
}
