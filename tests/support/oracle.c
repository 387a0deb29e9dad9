#include "tests/support/oracle.h"

#include "base/sort.h"
#include "light/lamps.h"

typedef struct {
    double low;
    double high;
} gap;

typedef struct {
    const re2d_scene *scene;
    const re2d_world *world;
    re2d_lens lens;
    re2d_window *windows; /* by surface; empty if hidden */
    re2d_ints order;
    re2d_ranking blended;
    bool (*reached)[RE2D_LAMP_SLOTS];
} oracle;

typedef struct {
    int32_t surface;
    double t;
    re2d_vec point;
} hit;

static double plane_at(const re2d_world *world, int32_t span, bool ceiling, double x, double y)
{
    const re2d_plane *p = ceiling ? &world->spans.at[span].ceiling : &world->spans.at[span].floor;
    const re2d_cell *cell = re2d_span_cell(world, span);
    return p->base + p->slope[0] * (x - cell->at[0]) + p->slope[1] * (y - cell->at[1]);
}

static gap gap_of(const re2d_world *world, const re2d_opening *opening)
{
    const re2d_portal *p = &world->portals.at[opening->portal];
    gap g = {opening->bottom, p->closed ? -INFINITY : opening->top};
    for (int32_t i = 0; i < 4; i++) {
        const float *end = i % 2 ? p->to : p->from;
        g.low = fmax(g.low, plane_at(world, opening->span[i / 2], false, end[0], end[1]));
        g.high = fmin(g.high, plane_at(world, opening->span[i / 2], true, end[0], end[1]));
    }
    return g;
}

double oracle_hit(const re2d_world *world, int32_t surface, re2d_vec o, re2d_vec d)
{
    const int32_t span = re2d_surface_span(world, surface);
    if (span >= 0) {
        const re2d_plane *p = re2d_surface_plane(world, surface);
        const re2d_cell *c = re2d_span_cell(world, span);
        const double t =
            (plane_at(world, span, re2d_kind_of(world, surface) == RE2D_SURFACE_CEILING, o.x, o.y) -
             o.h) /
            (d.h - p->slope[0] * d.x - p->slope[1] * d.y);
        const re2d_vec x = re2d_along(o, d, t);
        return x.x >= c->at[0] && x.x <= re2d_cell_end(c, 0) && x.y >= c->at[1] &&
                       x.y <= re2d_cell_end(c, 1)
                   ? t
                   : NAN;
    }
    const re2d_wall *w = &world->walls.at[surface];
    const re2d_vec s = {(double)w->to[0] - w->from[0], (double)w->to[1] - w->from[1], 0};
    const re2d_vec offset = {w->from[0] - o.x, w->from[1] - o.y, 0};
    const double t = re2d_cross(offset, s).h / re2d_cross(d, s).h;
    const double along = re2d_cross(offset, d).h / re2d_cross(d, s).h;
    const double h = o.h + t * d.h;
    if (!(along >= 0 && along <= 1 && h >= w->bottom && h <= w->top))
        return NAN;
    const gap g = w->opening >= 0 ? gap_of(world, &world->openings.at[w->opening]) : (gap){0, 0};
    return g.low <= h && h < g.high ? NAN : t;
}

int32_t oracle_span_at(const re2d_world *world, re2d_vec p)
{
    for (int32_t span = 0; span < world->spans.count; span++) {
        const re2d_cell *c = re2d_span_cell(world, span);
        if (p.x >= c->at[0] && p.x < re2d_cell_end(c, 0) && p.y >= c->at[1] &&
            p.y < re2d_cell_end(c, 1) && plane_at(world, span, false, p.x, p.y) <= p.h &&
            p.h < plane_at(world, span, true, p.x, p.y))
            return span;
    }
    return -1;
}

static bool is_near(const re2d_lamp *lamp, const re2d_vec *corners, int32_t count)
{
    re2d_box box = re2d_box_empty();
    for (int32_t i = 0; i < count; i++) {
        const re2d_box one =
            re2d_box_between((float)corners[i].x, (float)corners[i].y, (float)corners[i].h,
                             (float)corners[i].x, (float)corners[i].y, (float)corners[i].h);
        re2d_box_join(&box, &one);
    }
    return re2d_box_distance_squared(&box, lamp->at) < lamp->radius * lamp->radius;
}

static void flood_lamp(const oracle *o, int32_t slot, int32_t span)
{
    const re2d_world *world = o->world;
    if (span < 0 || o->reached[span][slot])
        return;
    o->reached[span][slot] = true;
    RE2D_EACH (opening, world->openings) {
        if (opening->span[0] != span && opening->span[1] != span)
            continue;
        const int32_t beyond = opening->span[opening->span[0] == span];
        const gap g = gap_of(world, opening);
        re2d_vec corners[2][2][4];
        re2d_upright_corners(world->portals.at[opening->portal].from,
                             world->portals.at[opening->portal].to, (float)g.low, (float)g.high,
                             corners[0][0]);
        if (g.high <= g.low || !is_near(&world->lamps[slot], corners[0][0], 4))
            continue;
        re2d_vec room[8];
        for (int32_t i = 0; i < 8; i++)
            room[i] =
                re2d_surface_face(world, re2d_floor_surface(world, beyond) + i / 4).corners[i % 4];
        if (is_near(&world->lamps[slot], room, 8))
            flood_lamp(o, slot, beyond);
    }
}

static bool join_window(re2d_window *own, re2d_window w)
{
    const re2d_window old = *own;
    if (w.right <= w.left || w.bottom <= w.top)
        return false;
    *own = old.right > old.left
               ? (re2d_window){fmin(old.left, w.left), fmin(old.top, w.top),
                               fmax(old.right, w.right), fmax(old.bottom, w.bottom)}
               : w;
    return own->left != old.left || own->top != old.top || own->right != old.right ||
           own->bottom != old.bottom;
}

static void find_windows(const oracle *o)
{
    const re2d_world *world = o->world;
    const int32_t eye = o->lens.orthographic ? -1 : oracle_span_at(world, o->lens.eye);
    for (int32_t i = 0; i < re2d_surface_count(world); i++)
        if (eye < 0 || i == re2d_floor_surface(world, eye))
            o->windows[i] = (re2d_window){0, 0, o->lens.width, o->lens.height};
    for (bool changed = eye >= 0; changed;) {
        changed = false;
        for (int32_t i = 0; i < 2 * world->openings.count; i++) {
            const re2d_opening *opening = &world->openings.at[i / 2];
            const re2d_window from = o->windows[re2d_floor_surface(world, opening->span[i % 2])];
            const gap g = gap_of(world, opening);
            re2d_vec corners[4];
            re2d_window w;
            re2d_upright_corners(world->portals.at[opening->portal].from,
                                 world->portals.at[opening->portal].to, (float)g.low, (float)g.high,
                                 corners);
            if (g.high > g.low && re2d_outline(&o->lens, corners, &w))
                changed |= join_window(
                    &o->windows[re2d_floor_surface(world, opening->span[1 - i % 2])],
                    (re2d_window){fmax(from.left, w.left), fmax(from.top, w.top),
                                  fmin(from.right, w.right), fmin(from.bottom, w.bottom)});
        }
    }
}

static void list_spans(re2d_pool *pool, const oracle *o, int32_t index, re2d_ints *spans)
{
    if (index < 0)
        return;
    const re2d_node *node = &o->world->nodes.at[index];
    const bool high = (node->axis ? o->lens.eye.y : o->lens.eye.x) >= node->split;
    list_spans(pool, o, high ? node->high : node->low, spans);
    for (int32_t i = node->first; i < node->first + node->count; i++)
        for (int32_t span = 0; span < o->world->spans.count; span++)
            if (o->world->spans.at[span].cell == o->world->node_cells.at[i] &&
                o->windows[re2d_floor_surface(o->world, span)].right > 0)
                RE2D_PUSH(pool, *spans, span);
    list_spans(pool, o, high ? node->low : node->high, spans);
}

static void find_order(re2d_pool *pool, oracle *o)
{
    const re2d_world *world = o->world;
    re2d_ints spans = {0};
    bool *listed = RE2D_NEW(pool, bool, world->walls.count);
    list_spans(pool, o, world->root, &spans);
    for (int32_t i = 0; i < (spans.count + 1) * world->walls.count; i++) {
        const int32_t wall = i % world->walls.count;
        const re2d_wall *w = &world->walls.at[wall];
        if (i < spans.count * world->walls.count) {
            const int32_t span = spans.at[i / world->walls.count];
            const re2d_cell *c = re2d_span_cell(world, span);
            if (fmaxf(w->from[0], w->to[0]) < c->at[0] ||
                fminf(w->from[0], w->to[0]) > re2d_cell_end(c, 0) ||
                fmaxf(w->from[1], w->to[1]) < c->at[1] ||
                fminf(w->from[1], w->to[1]) > re2d_cell_end(c, 1))
                continue;
            join_window(&o->windows[wall], o->windows[re2d_floor_surface(world, span)]);
        }
        if (!listed[wall] && o->windows[wall].right > 0)
            RE2D_PUSH(pool, o->order, wall);
        listed[wall] = true;
    }
    for (int32_t i = 0; i < 2 * spans.count; i++) {
        const int32_t floor = re2d_floor_surface(world, spans.at[i / 2]);
        o->windows[floor + 1] = o->windows[floor];
        if (!o->scene->styles[floor + i % 2].sky)
            RE2D_PUSH(pool, o->order, floor + i % 2);
    }
    RE2D_EACH (surface, o->order) {
        const re2d_face f = re2d_surface_face(world, *surface);
        if (re2d_is_blended(o->scene->styles[*surface].material))
            RE2D_PUSH(
                pool, o->blended,
                (re2d_ranked){-re2d_dot(re2d_add(f.corners[0], f.corners[2]), o->lens.forward),
                              *surface});
    }
    re2d_sort_ranking(&o->blended);
}

static double texel(const re2d_image *image, double column, double row, bool wrap_rows, int32_t c)
{
    const int32_t y = wrap_rows ? ((int32_t)floor(row) + image->height) % image->height
                                : re2d_floor_in(row, 0, image->height - 1);
    return re2d_channel(
        *re2d_pixel(image, ((int32_t)floor(column) + image->width) % image->width, y), c);
}

static double sample(const re2d_image *image, const double uv[2], bool linear, bool wrap_rows,
                     int32_t c)
{
    const double x = (uv[0] - floor(uv[0])) * image->width - (linear ? 0.5 : 0);
    const double y =
        (wrap_rows ? uv[1] - floor(uv[1]) : uv[1]) * image->height - (linear ? 0.5 : 0);
    double sum = 0;
    for (int32_t i = 0; i < 4; i++)
        sum += (i & 1 ? x - floor(x) : 1 - x + floor(x)) *
               (i & 2 ? y - floor(y) : 1 - y + floor(y)) *
               texel(image, x + (i & 1), y + (i >> 1), wrap_rows, c);
    return linear ? floor(sum + 0.5) : texel(image, x, y, wrap_rows, c);
}

static bool is_shadowed(const oracle *o, int32_t slot, re2d_vec point)
{
    int32_t earlier = 0;
    for (int32_t i = 0; i < slot; i++)
        earlier += re2d_lamp_is_on(&o->world->lamps[i]) && o->world->lamps[i].shadow;
    if (!o->world->lighting.shadows || !o->world->lamps[slot].shadow || earlier >= RE2D_CASTERS)
        return false;
    const re2d_vec lamp = re2d_vec_of(o->world->lamps[slot].at);
    for (int32_t surface = 0; surface < re2d_surface_count(o->world); surface++) {
        const double t = oracle_hit(o->world, surface, lamp, re2d_sub(point, lamp));
        if (t >= 0.0001 && t <= 0.9999)
            return true;
    }
    return false;
}

static void light_at(const oracle *o, int32_t span, const hit *h, re2d_vec n, double light[3])
{
    const re2d_lighting *s = &o->world->lighting;
    const re2d_ambient *a = &o->world->spans.at[span].ambient;
    for (int32_t c = 0; c < 3; c++)
        light[c] =
            a->color[c] * a->level *
            (1 + s->orientation_contrast * s->orientation_strength * (fabs(n.x) - fabs(n.y))) /
            (1 + h->t * s->distance_scale);
    for (int32_t slot = 0, used = 0; s->dynamic && slot < RE2D_LAMP_SLOTS && used < RE2D_SPAN_LAMPS;
         slot++) {
        const re2d_lamp *lamp = &o->world->lamps[slot];
        const re2d_vec to = re2d_sub(re2d_vec_of(lamp->at), h->point);
        const double d = re2d_length(to);
        used += o->reached[span][slot];
        if (!o->reached[span][slot] || d >= lamp->radius || re2d_dot(n, to) <= 0 ||
            is_shadowed(o, slot, h->point))
            continue;
        for (int32_t c = 0; c < 3; c++)
            light[c] += lamp->color[c] * re2d_lamp_strength(lamp) * pow(1 - d / lamp->radius, 2) *
                        re2d_dot(n, to) / d;
    }
}

/* Returns the tangent, which world mapping may turn round. */
static re2d_vec map_texture(const re2d_face *f, bool wall, const re2d_material *m,
                            const re2d_decal *decal, re2d_vec point, double uv[2])
{
    const bool world = m->world_mapping && !decal;
    const re2d_vec t =
        world && wall && (f->tangent.x < 0 || (f->tangent.x == 0 && f->tangent.y < 0))
            ? re2d_scale(f->tangent, -1)
            : f->tangent;
    const re2d_vec p = world ? point : re2d_sub(point, f->origin);
    const double plain[] = {wall ? re2d_dot(p, t) : p.x, wall ? p.h : p.y};
    for (int32_t i = 0; i < 2; i++)
        uv[i] = decal ? (plain[i] - decal->at[i]) / decal->size[i] : plain[i] * m->scale[i];
    return t;
}

/* Returns false if the hit is ignored; otherwise lays it over `color`. */
static bool shade(const oracle *o, const hit *h, const re2d_decal *decal, bool test_only,
                  double color[3])
{
    const re2d_face f = re2d_surface_face(o->world, h->surface);
    const re2d_surface_kind kind = re2d_kind_of(o->world, h->surface);
    const re2d_material *m = decal ? decal->material : o->scene->styles[h->surface].material;
    re2d_vec n = re2d_scale(f.normal, (kind == RE2D_SURFACE_WALL
                                           ? re2d_dot(f.normal, re2d_sub(o->lens.eye, f.origin)) < 0
                                           : kind == RE2D_SURFACE_CEILING)
                                          ? -1
                                          : 1);
    double uv[2] = {0};
    const re2d_vec t =
        m ? map_texture(&f, kind == RE2D_SURFACE_WALL, m, decal, h->point, uv) : f.tangent;
    const double alpha = m ? sample(&m->albedo, uv, m->linear, true, 3) : 255;
    if ((decal && !(uv[0] >= 0 && uv[0] < 1 && uv[1] >= 0 && uv[1] < 1)) ||
        (m && m->blend == RE2D_BLEND_MASKED && alpha < 128))
        return false;
    if (test_only)
        return true;
    const int32_t span = kind == RE2D_SURFACE_WALL
                             ? oracle_span_at(o->world, re2d_along(h->point, n, 0.001))
                             : re2d_surface_span(o->world, h->surface);
    if (m && m->normal.pixels)
        n = re2d_unit(re2d_along(
            re2d_along(re2d_scale(t, sample(&m->normal, uv, m->linear, true, 0) - 127.5),
                       re2d_cross(n, t), sample(&m->normal, uv, m->linear, true, 1) - 127.5),
            n, sample(&m->normal, uv, m->linear, true, 2) - 127.5));
    double light[] = {1, 1, 1};
    const re2d_ambient a = span >= 0 && o->world->lighting.enabled
                               ? o->world->spans.at[span].ambient
                               : (re2d_ambient){0};
    if (span >= 0 && o->world->lighting.enabled)
        light_at(o, span, h, n, light);
    const double clear = exp(-a.fog_density * fmax(0, h->t - a.fog_start));
    const double share = m && re2d_is_blended(m) ? floor(alpha * m->opacity + 0.5) / 255 : 1;
    for (int32_t c = 0; c < 3; c++) {
        double lit = (m ? sample(&m->albedo, uv, m->linear, true, c) : 255) *
                     (decal ? 255 : re2d_channel(re2d_surface_color(o->world, h->surface), c)) /
                     255 * light[c];
        lit += m && m->emissive.pixels
                   ? sample(&m->emissive, uv, m->linear, true, c) * m->emissive_strength
                   : 0;
        color[c] = re2d_byte(share * re2d_byte(clear * lit + (1 - clear) * 255 * a.fog_color[c]) +
                             (m && m->blend == RE2D_BLEND_ADDITIVE ? 1 : 1 - share) * color[c]);
    }
    return true;
}

/* A tie that rounding splits is still a tie. */
static bool find_hit(const oracle *o, int32_t surface, const int32_t pixel[2],
                     const re2d_vec ray[2], double depth, hit *h)
{
    const re2d_window *w = &o->windows[surface];
    if (pixel[0] < floor(w->left) || pixel[0] >= ceil(w->right) || pixel[1] < floor(w->top) ||
        pixel[1] >= ceil(w->bottom))
        return false;
    const double t = oracle_hit(o->world, surface, ray[0], ray[1]);
    *h = (hit){surface, t, re2d_along(ray[0], ray[1], t)};
    return t >= o->lens.near_plane && t <= depth * (1 + 1e-12);
}

static uint32_t draw_pixel(const oracle *o, const int32_t pixel[2])
{
    const re2d_vec origin = re2d_unproject(&o->lens, pixel[0], pixel[1], 0);
    const re2d_vec ray[] = {origin,
                            re2d_sub(re2d_unproject(&o->lens, pixel[0], pixel[1], 1), origin)};
    const re2d_sky *sky = &o->scene->sky;
    const double uv[] = {0.5 + (atan2(ray[1].y, ray[1].x) / RE2D_PI + sky->yaw_deg / 180) / 2,
                         0.5 - asin(ray[1].h / re2d_length(ray[1])) / RE2D_PI};
    double color[3];
    for (int32_t c = 0; c < 3; c++)
        color[c] = re2d_byte((sky->image.pixels ? sample(&sky->image, uv, true, false, c) : 255) *
                             re2d_channel(sky->color, c) / 255);
    hit nearest = {-1, RE2D_FAR_PLANE, origin};
    hit h;
    RE2D_EACH (surface, o->order)
        if (!re2d_is_blended(o->scene->styles[*surface].material) &&
            find_hit(o, *surface, pixel, ray, nearest.t, &h) && shade(o, &h, NULL, true, color))
            nearest = h;
    if (nearest.surface >= 0)
        shade(o, &nearest, NULL, false, color);
    RE2D_EACH (decal, o->scene->decals)
        if (decal->surface == nearest.surface)
            shade(o, &nearest, decal, false, color);
    RE2D_EACH (glass, o->blended)
        if (find_hit(o, glass->index, pixel, ray, nearest.t, &h))
            shade(o, &h, NULL, false, color);
    return RE2D_RGB(re2d_byte(color[0]), re2d_byte(color[1]), re2d_byte(color[2]));
}

re2d_image oracle_draw(re2d_pool *pool, const re2d_scene *scene, const re2d_shot *shot)
{
    const re2d_world *world = scene->world;
    oracle o = {scene, world, re2d_lens_of(&shot->camera, shot->width, shot->height),
                RE2D_NEW(pool, re2d_window, re2d_surface_count(world)),
                .reached =
                    re2d_alloc(pool, (size_t)world->spans.count, RE2D_LAMP_SLOTS * sizeof(bool))};
    for (int32_t slot = 0; slot < RE2D_LAMP_SLOTS; slot++)
        if (re2d_lamp_is_on(&world->lamps[slot]))
            flood_lamp(&o, slot, oracle_span_at(world, re2d_vec_of(world->lamps[slot].at)));
    find_windows(&o);
    find_order(pool, &o);
    const re2d_image image = re2d_image_new(pool, shot->width, shot->height);
    for (int32_t i = 0; i < shot->width * shot->height; i++)
        image.pixels[i] = draw_pixel(&o, (const int32_t[]){i % shot->width, i / shot->width});
    return image;
}
