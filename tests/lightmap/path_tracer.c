/* Paths start in a texel and bounce at random. At every point the sun and one lamp, picked by its
 * strength there, get a shadow ray. */
#include "tests/lightmap/path_tracer.h"

#include "base/noise.h"
#include "lightmap/layout.h"
#include "world/geometry.h"
#include "world/query.h"

#include <assert.h>

enum {
    PAIRS = 16,       /* of dimensions with evenly spread points; later ones reuse them, shifted */
    MOST_NEARBY = 256 /* lamps */
};

#define LIFT 0.004
#define FOREVER 1e5

typedef struct {
    re2d_face face;
    re2d_rgb tint;
    re2d_rgb reflectance;
    re2d_ints lamps; /* in range of it */
} surface_facts;

struct path_tracer {
    const re2d_scene *scene;
    const re2d_light_settings *settings;
    ray_caster rays;
    surface_facts *surfaces;
    re2d_rgb *lamp_colors;
    re2d_rgb sun_color;
    re2d_rgb sky_color;
    re2d_vec sun[3]; /* toward it, and two radii of its disc */
    float linear[256];
    float (*points)[PAIRS][2]; /* by path */
};

/* One path's random numbers. */
typedef struct {
    const path_tracer *tracer;
    int32_t path;
    int32_t pair;
    uint32_t seed;
} path;

static void draw(path *p, float point[2])
{
    const int32_t pair = p->pair++;
    for (int32_t i = 0; i < 2; i++) {
        const uint32_t bits = (uint32_t)(p->tracer->points[p->path][pair % PAIRS][i] * 16777216);
        const uint32_t mask = re2d_hash(2 * pair + i, pair < PAIRS ? -1 : p->path, p->seed) >> 8;
        point[i] = (float)(bits ^ mask) / 16777216;
    }
}

double luminance_of(const float light[3])
{
    return re2d_luminance(re2d_rgb_of(light));
}

bool meets_light(const re2d_scene *scene, int32_t surface)
{
    return surface < scene->world->walls.count
               ? re2d_wall_has(&scene->world->walls.at[surface], RE2D_WALL_SHADOW)
               : !scene->styles[surface].sky;
}

static ray_hit cast_as_engine(const void *context, re2d_vec from, re2d_vec direction, double after,
                              double before, bool any)
{
    (void)any;
    const re2d_scene *scene = context;
    const double length = RE2D_MIN(before, 8192.0);
    re2d_ray ray = {.first = (float)(after / length), .last = 1, .wall_flag = RE2D_WALL_SHADOW};
    re2d_store_vec(ray.from, from);
    re2d_store_vec(ray.to, re2d_along(from, direction, length));
    for (;;) {
        const re2d_hit hit = re2d_trace(scene->world, &ray);
        if (hit.surface < 0 || meets_light(scene, hit.surface))
            return (ray_hit){hit.surface, hit.fraction * length};
        ray.first = nextafterf(hit.fraction, 2);
    }
}

ray_caster engine_rays(const re2d_scene *scene)
{
    return (ray_caster){cast_as_engine, scene};
}

static re2d_rgb linear_of(const path_tracer *t, uint32_t color)
{
    return (re2d_rgb){t->linear[re2d_channel(color, 0)], t->linear[re2d_channel(color, 1)],
                      t->linear[re2d_channel(color, 2)], 0};
}

static re2d_rgb shown_as_linear(const float color[3], float intensity)
{
    return (re2d_rgb){powf(color[0] * intensity, 2.2F), powf(color[1] * intensity, 2.2F),
                      powf(color[2] * intensity, 2.2F), 0};
}

static uint32_t pixel_at(const re2d_image *image, double u, double v)
{
    return *re2d_pixel(image, re2d_floor_in((u - floor(u)) * image->width, 0, image->width - 1),
                       re2d_floor_in((v - floor(v)) * image->height, 0, image->height - 1));
}

static uint32_t texture_at(const path_tracer *t, int32_t surface, const re2d_image *image,
                           re2d_vec point)
{
    const re2d_material *material = t->scene->styles[surface].material;
    const re2d_face *face = &t->surfaces[surface].face;
    const re2d_vec at = material->world_mapping ? point : re2d_sub(point, face->origin);
    if (surface >= t->scene->world->walls.count)
        return pixel_at(image, at.x * material->scale[0], at.y * material->scale[1]);
    const bool westward = face->tangent.x < 0 || (face->tangent.x == 0 && face->tangent.y < 0);
    const double u = re2d_dot(at, face->tangent) * (material->world_mapping && westward ? -1 : 1);
    return pixel_at(image, u * material->scale[0], at.h * material->scale[1]);
}

static re2d_rgb glow_at(const path_tracer *t, int32_t surface, re2d_vec point)
{
    const re2d_material *material = t->scene->styles[surface].material;
    if (!material || !material->emissive.pixels)
        return (re2d_rgb){0};
    return linear_of(t, texture_at(t, surface, &material->emissive, point)) *
           powf(material->emissive_strength, 2.2F);
}

static re2d_rgb sky_toward(const path_tracer *t, re2d_vec direction)
{
    const re2d_sky *sky = &t->scene->sky;
    if (direction.h <= 0 || !sky->image.pixels)
        return t->sky_color * (direction.h > 0 ? 1.0F : 0.0F);
    const double u = 0.5 + atan2(direction.y, direction.x) / (2 * RE2D_PI) + sky->yaw_deg / 360;
    return t->sky_color * linear_of(t, pixel_at(&sky->image, u, 0.5 - asin(direction.h) / RE2D_PI));
}

/* The next solid hit. Glass on the way tints `passed`, and adds its glow to `seen` unless NULL. */
static ray_hit follow(const path_tracer *t, re2d_vec from, re2d_vec direction, double before,
                      re2d_rgb *passed, re2d_rgb *seen)
{
    for (double after = 0;;) {
        const ray_hit hit = t->rays.cast(t->rays.context, from, direction, after, before, !seen);
        const re2d_material *material =
            hit.surface < 0 ? NULL : t->scene->styles[hit.surface].material;
        if (!material || material->blend == RE2D_BLEND_OPAQUE)
            return hit;
        const re2d_vec point = re2d_along(from, direction, hit.distance);
        const uint32_t pixel = texture_at(t, hit.surface, &material->albedo, point);
        const float cover = (float)re2d_channel(pixel, 3) / 255 * material->opacity;
        if (material->blend == RE2D_BLEND_MASKED && re2d_channel(pixel, 3) >= 128)
            return hit;
        if (re2d_is_blended(material) && seen)
            *seen += *passed * glow_at(t, hit.surface, point) * cover;
        if (material->blend == RE2D_BLEND_TRANSLUCENT)
            *passed *= 1 - cover + linear_of(t, pixel) * t->surfaces[hit.surface].tint * cover;
        after = hit.distance + 0.01;
    }
}

static re2d_rgb unless_shadowed(const path_tracer *t, re2d_vec from, re2d_vec step, re2d_rgb light)
{
    const double length = re2d_length(step);
    return follow(t, from, re2d_scale(step, 1 / length), length - LIFT, &light, NULL).surface < 0
               ? light
               : (re2d_rgb){0};
}

static re2d_vec on_disc(const re2d_vec axes[2], const float point[2])
{
    const float radius = sqrtf(point[0]);
    const float angle = (float)(2 * RE2D_PI) * point[1];
    return re2d_along(re2d_scale(axes[0], radius * cosf(angle)), axes[1], radius * sinf(angle));
}

static re2d_rgb sunlight(path *p, re2d_vec point, re2d_vec normal)
{
    const path_tracer *t = p->tracer;
    const float cosine = (float)re2d_dot(normal, t->sun[0]);
    float at[2];
    if (!t->settings->sun.present)
        return (re2d_rgb){0};
    draw(p, at);
    if (cosine <= 0)
        return (re2d_rgb){0};
    return unless_shadowed(t, point,
                           re2d_scale(re2d_add(t->sun[0], on_disc(t->sun + 1, at)), FOREVER),
                           t->sun_color * cosine);
}

static float lamp_strength(const re2d_baked_lamp *lamp, re2d_vec point, re2d_vec normal)
{
    const re2d_vec step = re2d_sub(re2d_vec_of(lamp->at), point);
    const double facing = re2d_dot(step, normal);
    if (facing <= 0 || re2d_dot(step, step) >= (double)lamp->radius * lamp->radius)
        return 0;
    const double distance = re2d_length(step);
    double strength = powf((float)(1 - distance / lamp->radius), 4.4F) * facing / distance;
    if (lamp->spot.present) {
        const double degree = RE2D_PI / 180;
        const double yaw = lamp->spot.yaw_deg * degree;
        const double pitch = lamp->spot.pitch_deg * degree;
        const double half = lamp->spot.angle_deg / 2 * degree;
        const re2d_vec aim = {cos(pitch) * cos(yaw), cos(pitch) * sin(yaw), sin(pitch)};
        const float shown =
            re2d_smoothstep((float)cos(half), (float)(cos(half * (1 - lamp->spot.softness)) + 1e-6),
                            (float)(-re2d_dot(step, aim) / distance));
        strength *= shown * shown;
    }
    return (float)strength;
}

static re2d_vec in_ball(path *p, float depth)
{
    float at[2];
    draw(p, at);
    const double h = 1 - 2 * at[0];
    const double level = sqrt(1 - h * h);
    const double angle = 2 * RE2D_PI * at[1];
    return re2d_scale((re2d_vec){level * cos(angle), level * sin(angle), h}, cbrtf(depth));
}

static re2d_rgb lamplight(path *p, int32_t surface, re2d_vec point, re2d_vec normal)
{
    const path_tracer *t = p->tracer;
    const re2d_ints *nearby = &t->surfaces[surface].lamps;
    float at[2];
    if (!t->settings->lamps.count)
        return (re2d_rgb){0};
    draw(p, at);
    float sums[MOST_NEARBY + 1];
    sums[0] = 0;
    for (int32_t i = 0; i < nearby->count; i++)
        sums[i + 1] =
            sums[i] + lamp_strength(&t->settings->lamps.at[nearby->at[i]], point, normal) *
                          re2d_luminance(t->lamp_colors[nearby->at[i]]);
    const float total = sums[nearby->count];
    int32_t picked = 0;
    while (picked < nearby->count && sums[picked + 1] <= at[0] * total)
        picked++;
    if (picked == nearby->count)
        return (re2d_rgb){0};
    const re2d_baked_lamp *lamp = &t->settings->lamps.at[nearby->at[picked]];
    const re2d_rgb color = t->lamp_colors[nearby->at[picked]];
    re2d_vec target = re2d_vec_of(lamp->at);
    if (lamp->size > 0)
        target = re2d_along(target, in_ball(p, at[1]), lamp->size / 2);
    return unless_shadowed(t, point, re2d_sub(target, point),
                           color * (total / re2d_luminance(color)));
}

/* Zero where the side that the ray meets is the back of a floor or ceiling. */
static re2d_vec normal_against(const path_tracer *t, int32_t surface, re2d_vec direction)
{
    const re2d_vec normal = t->surfaces[surface].face.normal;
    const double way = re2d_dot(normal, direction) < 0 ? 1 : -1;
    const re2d_surface_kind kind = re2d_kind_of(t->scene->world, surface);
    const bool open = kind == RE2D_SURFACE_WALL || (kind == RE2D_SURFACE_FLOOR) == (way > 0);
    return re2d_scale(normal, open ? way : 0);
}

static re2d_rgb trace_path(path *p, int32_t surface, re2d_vec point, re2d_vec normal)
{
    const path_tracer *t = p->tracer;
    re2d_rgb light = {0};
    re2d_rgb weight = {1, 1, 1, 0};
    for (int32_t bounce = 0; bounce <= t->settings->bounces; bounce++) {
        const re2d_vec from = re2d_along(point, normal, LIFT);
        float at[2];
        draw(p, at);
        light += weight * sunlight(p, from, normal);
        light += weight * lamplight(p, surface, from, normal);
        const re2d_face *face = &t->surfaces[surface].face;
        const re2d_vec direction = re2d_along(
            on_disc((re2d_vec[]){face->tangent, face->across}, at), normal, sqrtf(1 - at[0]));
        const ray_hit hit = follow(t, from, direction, FOREVER, &weight, &light);
        if (hit.surface < 0)
            return light + weight * sky_toward(t, direction);
        surface = hit.surface;
        point = re2d_along(from, direction, hit.distance);
        normal = normal_against(t, surface, direction);
        if (re2d_dot(normal, normal) == 0)
            break;
        light += weight * glow_at(t, surface, point);
        weight *= t->surfaces[surface].reflectance;
        /* Dim paths end early, and those that go on count for more. */
        const float survival = 4 * re2d_luminance(weight);
        if (survival <= re2d_random(p->path, bounce, p->seed))
            break;
        weight /= RE2D_MIN(survival, 1.0F);
    }
    return light;
}

static re2d_rgb mean_albedo(const path_tracer *t, const re2d_material *material)
{
    re2d_rgb sum = {0};
    float count = 0;
    for (int32_t i = 0; material && i < material->albedo.width * material->albedo.height; i++) {
        const uint32_t pixel = material->albedo.pixels[i];
        if (material->blend != RE2D_BLEND_MASKED || re2d_channel(pixel, 3) >= 128) {
            sum += linear_of(t, pixel);
            count++;
        }
    }
    return count > 0 ? sum / count : (re2d_rgb){1, 1, 1, 0};
}

static void describe_surface(re2d_pool *pool, path_tracer *t, int32_t surface)
{
    surface_facts *facts = &t->surfaces[surface];
    facts->face = re2d_surface_face(t->scene->world, surface);
    facts->tint = linear_of(t, re2d_surface_color(t->scene->world, surface));
    facts->reflectance = facts->tint * mean_albedo(t, t->scene->styles[surface].material);
    for (int32_t c = 0; c < 3; c++)
        facts->reflectance[c] = RE2D_MIN(facts->reflectance[c], 0.9F);
    const re2d_box box = re2d_surface_box(t->scene->world, surface);
    for (int32_t i = 0; i < t->settings->lamps.count; i++) {
        const re2d_baked_lamp *lamp = &t->settings->lamps.at[i];
        if (re2d_box_distance_squared(&box, lamp->at) < lamp->radius * lamp->radius)
            RE2D_PUSH(pool, facts->lamps, i);
    }
    assert(facts->lamps.count <= MOST_NEARBY);
}

static void place_sun(path_tracer *t)
{
    const re2d_baked_sun *sun = &t->settings->sun;
    const double azimuth = sun->azimuth_deg * RE2D_PI / 180;
    const double elevation = sun->elevation_deg * RE2D_PI / 180;
    t->sun[0] =
        (re2d_vec){cos(elevation) * sin(azimuth), -cos(elevation) * cos(azimuth), sin(elevation)};
    t->sun[1] =
        re2d_scale((re2d_vec){cos(azimuth), sin(azimuth), 0}, tan(sun->size_deg * RE2D_PI / 360));
    t->sun[2] = re2d_cross(t->sun[0], t->sun[1]);
    t->sun_color = shown_as_linear(sun->color, sun->intensity);
}

path_tracer *path_tracer_new(re2d_pool *pool, const re2d_scene *scene,
                             const re2d_light_settings *settings, ray_caster rays, int32_t paths)
{
    path_tracer *t = RE2D_NEW(pool, path_tracer, 1);
    *t = (path_tracer){.scene = scene, .settings = settings, .rays = rays};
    for (int32_t i = 0; i < 256; i++)
        t->linear[i] = powf((float)i / 255, 2.2F);
    if (scene->sky.present)
        t->sky_color = linear_of(t, scene->sky.color) * powf(settings->sky, 2.2F);
    place_sun(t);
    t->lamp_colors = RE2D_NEW(pool, re2d_rgb, settings->lamps.count);
    for (int32_t i = 0; i < settings->lamps.count; i++)
        t->lamp_colors[i] =
            shown_as_linear(settings->lamps.at[i].color, settings->lamps.at[i].intensity);
    t->surfaces = RE2D_NEW(pool, surface_facts, re2d_surface_count(scene->world));
    for (int32_t surface = 0; surface < re2d_surface_count(scene->world); surface++)
        describe_surface(pool, t, surface);
    t->points = re2d_alloc(pool, (size_t)paths, sizeof *t->points);
    for (uint32_t i = 0; i < (uint32_t)paths; i++)
        for (uint32_t pair = 0; pair < PAIRS; pair++)
            re2d_spread_point(i, 1000 + pair, t->points[i][pair]);
    return t;
}

/* The point at `at` of the part of a texel's square that its chart covers. Returns the texel that
 * is there. */
static int32_t point_in_square(const re2d_lightmap *map, const chosen_texel *c, const float at[2],
                               re2d_vec *point)
{
    const re2d_chart *chart = c->chart;
    float within[2];
    for (int32_t axis = 0; axis < 2; axis++) {
        const float low = chart->low[axis] - (float)c->square[axis];
        const float high = chart->high[axis] - (float)c->square[axis];
        within[axis] = re2d_mix(RE2D_MAX(low, 0.0F), RE2D_MIN(high, 1.0F), at[axis]);
    }
    const re2d_vec normal = re2d_vec_of(chart->normal);
    const re2d_vec steps[2] = {re2d_cross(re2d_vec_of(chart->axes[1]), normal),
                               re2d_cross(normal, re2d_vec_of(chart->axes[0]))};
    const double scale = re2d_dot(steps[0], re2d_vec_of(chart->axes[0]));
    *point = re2d_vec_of(chart->origin);
    for (int32_t axis = 0; axis < 2; axis++)
        *point = re2d_along(*point, steps[axis], (c->square[axis] + (double)within[axis]) / scale);
    return re2d_texel_in(
        map, map->squares.at[chart->first_square + c->square[1] * chart->size[0] + c->square[0]],
        within[0], within[1], 0.001F);
}

double trace_texel(const path_tracer *tracer, const re2d_lightmap *map, const chosen_texel *texel,
                   int32_t paths, uint32_t seed)
{
    double sum = 0;
    for (int32_t i = 0; i < paths; i++) {
        path p = {tracer, i, 0, re2d_hash(texel->texel, 0, seed)};
        float at[2];
        re2d_vec point;
        draw(&p, at);
        for (int32_t tries = 0; point_in_square(map, texel, at, &point) != texel->texel; tries++) {
            at[0] = re2d_random(i, 2 * tries, ~p.seed);
            at[1] = re2d_random(i, 2 * tries + 1, ~p.seed);
        }
        sum += re2d_luminance(
            trace_path(&p, texel->side.surface, point, re2d_vec_of(texel->chart->normal)));
    }
    return sum / paths;
}

static chosen_texels list_squares(re2d_pool *pool, const re2d_scene *scene,
                                  const re2d_lightmap *map)
{
    chosen_texels squares = {0};
    for (int32_t i = 0; i < 4 * map->surfaces.count; i++) {
        const re2d_side side = {i / 4, i / 2 % 2};
        const int32_t index = map->surfaces.at[side.surface].charts[side.back][i % 2];
        if (index < 0 || (side.back && side.surface >= scene->world->walls.count))
            continue;
        const re2d_chart *chart = &map->charts.at[index];
        for (int32_t y = 0; y < chart->size[1]; y++)
            for (int32_t x = 0; x < chart->size[0]; x++)
                RE2D_PUSH(pool, squares, (chosen_texel){side, chart, {x, y}, 0});
    }
    return squares;
}

chosen_texels choose_texels(re2d_pool *pool, const re2d_scene *scene, const re2d_lightmap *map,
                            int32_t count, double *all)
{
    const chosen_texels squares = list_squares(pool, scene, map);
    chosen_texels chosen = {0};
    int32_t draws = 0;
    for (; chosen.count < count && squares.count; draws++) {
        chosen_texel c = squares.at[re2d_hash(draws, 0, 1) % (uint32_t)squares.count];
        re2d_vec point;
        c.texel = point_in_square(
            map, &c, (const float[]){re2d_random(draws, 1, 1), re2d_random(draws, 2, 1)}, &point);
        float before[3];
        re2d_store_vec(before, re2d_along(point, re2d_vec_of(c.chart->normal), 0.05));
        if (c.texel >= 0 && re2d_span_at(scene->world, before) >= 0 &&
            re2d_side_state_of(map, c.side) == RE2D_SIDE_LIT)
            RE2D_PUSH(pool, chosen, c);
    }
    *all = (double)squares.count * count / draws;
    re2d_release(pool, squares.at);
    return chosen;
}
