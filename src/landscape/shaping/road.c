/* Roads: which objects they join, the way that they take, and their grade. */
#include "base/noise.h"
#include "base/pattern.h"
#include "landscape/codes.h"
#include "landscape/light.h"
#include "landscape/shaping/route.h"
#include "landscape/shaping/shaping.h"
#include "landscape/walk.h"

#include <string.h>

enum {
    WANDER_SALT = 0x7200,
    CURVE_PASSES = 14,
    GRADE_PASSES = 60,
    SHOULDER = 7,     /* steps over which a cutting or a bank may reach */
    SHORE_ROOM = 4,   /* steps from the water within which a road would rather not run */
    MOST_ENDS = 1024, /* objects that one pattern may match */
};

#define SPACING 0.4
/* In steps of height for each step: about 18 degrees. */
#define STEEPEST 2.0F
/* The steps of height by which it may miss its bounds, which were rounded. */
#define LEEWAY 1.0F
/* Half a width at which a road has no gaps. */
#define NARROWEST 0.6

typedef struct {
    re2d_pool *pool;
    re2d_site *site;
    const float *relief;
    re2d_walkable islands;
    float grade;
    re2d_roads roads;
} builder;

static float road_cost(const void *context, size_t from, size_t to)
{
    const builder *b = context;
    const re2d_land *land = b->site->land;
    if (land->level[to] < RE2D_SEA_LEVEL)
        return INFINITY;
    if (b->site->kept[to] & b->site->kept[from] & RE2D_KEPT_ROAD)
        return 0.8F;
    const float climb = (b->relief[to] - b->relief[from]) / b->grade;
    const re2dl_point tilt = re2d_gradient(&land->lattice, b->relief, to);
    const re2dl_point p = re2d_point_of(land, to);
    const float wander =
        re2d_noise((float)p.x / 8, (float)p.y / 8, b->site->recipe->seed + WANDER_SALT, 0);
    const float sidehill = (float)(RE2DL_EDGE * RE2DL_EDGE * (tilt.x * tilt.x + tilt.y * tilt.y));
    return 0.6F + 1.6F * wander + 3 * climb * climb + 0.08F * sidehill +
           (float)RE2D_MAX(SHORE_ROOM - b->site->to_water[to], 0);
}

/* Takes the lattice's corners out of a route, without moving it toward the water. */
static re2d_polyline curve_of(const builder *b, const re2d_ints *route)
{
    const re2d_land *land = b->site->land;
    const re2d_polyline line = re2d_line_through(b->pool, land, route);
    for (int32_t pass = 0; pass < CURVE_PASSES; pass++) {
        for (int32_t i = 1; i + 1 < line.count; i++) {
            const re2dl_point eased = re2d_point_between(
                line.at[i], re2d_point_between(line.at[i - 1], line.at[i + 1], 0.5), 0.5);
            if (b->site->to_water[re2d_vertex_near(land, eased)] >= 2)
                line.at[i] = eased;
        }
    }
    return re2d_even_line(b->pool, &line, SPACING);
}

/* Narrows each point's bounds to what its neighbours' leave it at this grade. */
static void spread_bounds(float *low, float *high, int32_t count, float rise)
{
    for (int32_t i = 1; i < count; i++) {
        low[i] = RE2D_MAX(low[i], low[i - 1] - rise);
        high[i] = RE2D_MIN(high[i], high[i - 1] + rise);
    }
    for (int32_t i = count - 2; i >= 0; i--) {
        low[i] = RE2D_MAX(low[i], low[i + 1] - rise);
        high[i] = RE2D_MIN(high[i], high[i + 1] + rise);
    }
}

/* The same, but as steep as it takes to meet the bounds: the road gives way, and not its ends. */
static void spread_bounds_feasibly(re2d_pool *pool, float *low, float *high, int32_t count,
                                   float rise)
{
    const size_t size = (size_t)count * sizeof *low;
    const float *given[] = {re2d_copy(pool, low, size), re2d_copy(pool, high, size)};
    for (bool clashes = true; clashes && rise < UINT8_MAX;) {
        memcpy(low, given[0], size);
        memcpy(high, given[1], size);
        spread_bounds(low, high, count, rise);
        clashes = false;
        for (int32_t i = 0; i < count; i++)
            clashes |= low[i] > high[i] + LEEWAY;
        rise *= 1.1F;
    }
}

/* The road's level at each point: the ground's, evened, with cut and fill in balance. It meets its
   ends, pads, earlier roads and the shore at their own levels. */
static float *grade_line(const builder *b, const re2d_polyline *line)
{
    const re2d_land *land = b->site->land;
    const int32_t count = line->count;
    const float rise = b->grade * (float)SPACING;
    float *level = RE2D_NEW(b->pool, float, count);
    float *least = RE2D_NEW(b->pool, float, count);
    float *most = RE2D_NEW(b->pool, float, count);
    for (int32_t i = 0; i < count; i++) {
        const size_t at = re2d_vertex_near(land, line->at[i]);
        const bool is_fixed = i == 0 || i == count - 1 || b->site->kept[at] & RE2D_KEPT_LEVEL;
        const float off_shore = b->grade * (float)RE2D_MAX(b->site->to_water[at] - 2, 0);
        level[i] = RE2D_MAX(land->level[at], RE2D_SEA_LEVEL);
        least[i] = is_fixed ? level[i] : RE2D_SEA_LEVEL;
        most[i] = is_fixed ? level[i]
                           : (b->site->to_water[at] <= 3 ? RE2D_SEA_LEVEL + off_shore : UINT8_MAX);
    }
    spread_bounds_feasibly(b->pool, least, most, count, rise);
    re2d_smooth_values(level, count, GRADE_PASSES);
    float *filled = re2d_copy(b->pool, level, (size_t)count * sizeof *level);
    spread_bounds(filled, level, count, rise);
    for (int32_t i = 0; i < count; i++)
        level[i] = least[i] > most[i] ? (least[i] + most[i]) / 2
                                      : RE2D_CLAMP((filled[i] + level[i]) / 2, least[i], most[i]);
    return level;
}

static double half_width(const re2d_road *road)
{
    return RE2D_MAX(road->edit->shape.width / 2, NARROWEST);
}

static void lay(const builder *b, const re2d_road *road)
{
    re2d_site *site = b->site;
    const float *levels = grade_line(b, &road->line);
    const float half = (float)half_width(road);
    re2d_find_surround(&site->surround, site->land, &road->line, half + SHOULDER);
    RE2D_EACH (near, site->surround.found) {
        uint8_t *level = &site->land->level[near->at];
        uint8_t *kept = &site->kept[near->at];
        const float aside = RE2D_MAX(near->distance - half, 0);
        if (*level >= RE2D_SEA_LEVEL && !(*kept & RE2D_KEPT_LEVEL)) {
            /* The shoulder starts level and steepens until it meets the ground. */
            const float leeway = aside * (1 + 0.6F * aside);
            const float cut =
                RE2D_CLAMP((float)*level, levels[near->seed] - leeway, levels[near->seed] + leeway);
            const float eased = re2d_mix(cut, *level, re2d_smoothstep(3, SHOULDER, aside));
            const int32_t highest = aside > 0 ? re2d_highest_fill(site, near->at) : UINT8_MAX;
            *level =
                (uint8_t)re2d_floor_in(eased + 0.5, RE2D_SEA_LEVEL, RE2D_MIN(highest, UINT8_MAX));
        }
        *kept |= aside == 0 ? RE2D_KEPT_LEVEL | RE2D_KEPT_ROAD : 0;
    }
}

static size_t vertex_of(const builder *b, int32_t object)
{
    return re2d_object_vertex(b->site->land, &b->site->land->objects.at[object]);
}

static void build(builder *b, const re2d_edit *edit, int32_t from, int32_t to)
{
    const re2d_ints route =
        re2d_find_route(b->pool, b->site->land,
                        &(re2d_quest){road_cost, b, vertex_of(b, from), vertex_of(b, to), NULL});
    RE2D_PUSH(b->pool, b->roads, (re2d_road){edit, from, to, curve_of(b, &route)});
    lay(b, &b->roads.at[b->roads.count - 1]);
}

/* INFINITY if water parts them. */
static double apart(const builder *b, int32_t one, int32_t other)
{
    const size_t a = vertex_of(b, one);
    const size_t z = vertex_of(b, other);
    if (!b->islands.region[a] || b->islands.region[a] != b->islands.region[z])
        return INFINITY;
    return re2d_points_apart(re2d_point_of(b->site->land, a), re2d_point_of(b->site->land, z));
}

/* What a pattern's last character, a star, stands for in a name; or NULL. */
static const char *starred_part(const char *pattern, const char *name)
{
    const size_t stem = strcspn(pattern, "*?[\\");
    return strcmp(pattern + stem, "*") == 0 ? name + stem : NULL;
}

/* The end whose name has the same number, as port-3 has for spawn-3; or else the nearest. */
static int32_t partner_of(const builder *b, const re2d_edit *edit, int32_t from,
                          const re2d_ints *ends)
{
    const re2d_land_object *objects = b->site->land->objects.at;
    const char *own = starred_part(edit->road.from, objects[from].name);
    int32_t nearest = -1;
    double least = INFINITY;
    RE2D_EACH (end, *ends) {
        const char *other = starred_part(edit->road.to, objects[*end].name);
        const double distance = *end == from ? INFINITY : apart(b, from, *end);
        if (distance < INFINITY && own && other && strcmp(own, other) == 0)
            return *end;
        nearest = distance < least ? *end : nearest;
        least = RE2D_MIN(least, distance);
    }
    return nearest;
}

static void join_pairs(builder *b, const re2d_edit *edit, const re2d_ints *starts,
                       const re2d_ints *ends)
{
    RE2D_EACH (from, *starts) {
        const int32_t to = partner_of(b, edit, *from, ends);
        if (to >= 0)
            build(b, edit, *from, to);
        else
            re2d_report(b->site->diags, RE2D_D_ROAD_BLOCKED, RE2D_AT(edit->origin, "road"),
                        "no way over dry land leads from \"%s\" to \"%s\"",
                        b->site->land->objects.at[*from].name, edit->road.to);
    }
}

/* The shortest roads that join all that share an island: Prim's tree. */
static void join_all(builder *b, const re2d_edit *edit, const re2d_ints *objects)
{
    const int32_t count = objects->count;
    bool *joined = RE2D_NEW(b->pool, bool, count);
    int32_t *nearest = RE2D_NEW(b->pool, int32_t, count);
    double *distance = RE2D_NEW(b->pool, double, count);
    for (int32_t i = 0; i < count; i++)
        distance[i] = INFINITY;
    for (int32_t round = 0; round < count; round++) {
        int32_t next = -1;
        for (int32_t i = 0; i < count; i++)
            next = !joined[i] && (next < 0 || distance[i] < distance[next]) ? i : next;
        joined[next] = true;
        if (distance[next] < INFINITY)
            build(b, edit, objects->at[next], objects->at[nearest[next]]);
        for (int32_t i = 0; i < count; i++) {
            const double through = apart(b, objects->at[i], objects->at[next]);
            nearest[i] = through < distance[i] ? next : nearest[i];
            distance[i] = RE2D_MIN(distance[i], through);
        }
    }
}

static re2d_ints ends_named(const builder *b, const re2d_edit *edit, const char *pattern)
{
    re2d_ints found = re2d_objects_named(b->pool, b->site->land, pattern,
                                         RE2D_AT(edit->origin, "road"), b->site->diags);
    if (found.count <= MOST_ENDS)
        return found;
    re2d_report(b->site->diags, RE2D_D_LIMIT, RE2D_AT(edit->origin, "road"),
                "\"%s\" names %d objects, and a road joins at most %d", pattern, found.count,
                MOST_ENDS);
    return (re2d_ints){0};
}

static void survey(builder *b)
{
    const re2d_land *land = b->site->land;
    b->relief = re2d_find_relief(b->pool, land);
    b->islands = re2d_find_walkable(b->pool, &(re2d_land_walker){land, .clears_a_way = true});
    /* Rounding, and vertices that lie beside the line, steepen single steps beyond the grade. */
    const int32_t climb = land->settings.max_climb;
    b->grade = climb ? RE2D_MIN(0.7F * (float)climb, STEEPEST) : STEEPEST;
}

re2d_roads re2d_build_roads(re2d_pool *pool, re2d_site *site)
{
    builder b = {.pool = pool, .site = site};
    RE2D_EACH (edit, site->recipe->edits) {
        if (edit->kind != RE2D_EDIT_ROAD)
            continue;
        if (!b.relief)
            survey(&b);
        const re2d_ints starts = ends_named(&b, edit, edit->road.from);
        if (strcmp(edit->road.from, edit->road.to) == 0) {
            join_all(&b, edit, &starts);
            continue;
        }
        const re2d_ints ends = ends_named(&b, edit, edit->road.to);
        if (ends.count)
            join_pairs(&b, edit, &starts, &ends);
    }
    return b.roads;
}

void re2d_dress_road(re2d_site *site, const re2d_road *road)
{
    const re2d_dressing *given = &road->edit->does;
    const re2d_dressing surface = {given->type < 0 ? RE2DL_DRY : given->type,
                                   RE2D_MAX(given->grass, 0), RE2D_MAX(given->snow, 0),
                                   RE2D_MAX(given->burned, 0), RE2D_MAX(given->decorator, 0)};
    re2d_dressing verge = RE2D_UNCHANGED;
    verge.decorator = 0;
    re2d_dress_around(site, &road->line, half_width(road) + 0.8, 1.2, &verge);
    re2d_dress_around(site, &road->line, half_width(road), 0.2, &surface);
}

void re2d_check_roads(const re2d_site *site, const re2d_roads *roads)
{
    if (!roads->count)
        return;
    const re2d_land *land = site->land;
    const re2d_land_walker walker = re2d_walker_on(land);
    re2d_pool pool = {0};
    const re2d_walkable regions = re2d_find_walkable(&pool, &walker);
    RE2D_EACH (road, *roads) {
        const re2d_land_object *from = &land->objects.at[road->from];
        const re2d_land_object *to = &land->objects.at[road->to];
        if (regions.region[re2d_object_vertex(land, from)] ==
            regions.region[re2d_object_vertex(land, to)])
            continue;
        re2d_report(site->diags, RE2D_D_ROAD_BLOCKED, RE2D_AT(road->edit->origin, "road"),
                    "the road from \"%s\" to \"%s\" cannot be walked", from->name, to->name);
        re2d_hint(site->diags, "raise \"maxClimb\", bring its ends nearer in height, or move the "
                               "edit that blocks it");
    }
    re2d_pool_free(&pool);
}
