/* Reads the scene's surfaces into faces, and gathers those of one plane into a sheet. */
#include "lightmap/faces.h"

#include "base/sort.h"
#include "world/face.h"

#define MOST_REFLECTED 0.9F

typedef RE2D_LIST(re2d_finish) finishes;

static re2d_finish finish_of(re2d_pool *pool, finishes *known, const re2d_material *material,
                             double texel)
{
    RE2D_EACH (finish, *known)
        if (finish->material == material)
            return *finish;
    RE2D_PUSH(pool, *known, re2d_make_finish(pool, material, texel));
    return known->at[known->count - 1];
}

static re2d_light_face describe_surface(const re2d_scene *scene, int32_t surface,
                                        const re2d_finish *finish)
{
    re2d_light_face face = {
        .surface = surface, .sheet = -1, .filter = finish->filter, .glow = finish->glow};
    if (surface < scene->world->walls.count) {
        const re2d_wall *wall = &scene->world->walls.at[surface];
        face.drawn = re2d_wall_has(wall, RE2D_WALL_DRAWN);
        face.blocks = re2d_wall_has(wall, RE2D_WALL_SHADOW) && !re2d_wall_has(wall, RE2D_WALL_SKY);
    } else {
        face.drawn = face.blocks = !scene->styles[surface].sky;
        face.lit[re2d_kind_of(scene->world, surface) == RE2D_SURFACE_CEILING] = true;
    }
    const uint32_t color = re2d_surface_color(scene->world, surface);
    for (int32_t c = 0; c < 3; c++) {
        face.tint[c] = re2d_linear_light(re2d_channel(color, c) / 255.0);
        face.reflectance[c] = RE2D_MIN(face.tint[c] * finish->mean[c], MOST_REFLECTED);
    }
    return face;
}

static double face_area(const re2d_light_face *face)
{
    return re2d_length(re2d_cross(re2d_sub(face->corners[1], face->corners[0]),
                                  re2d_sub(face->corners[3], face->corners[0])));
}

static void add_faces(re2d_pool *pool, const re2d_scene *scene, re2d_light_faces *out)
{
    finishes known = {0};
    for (int32_t surface = 0; surface < re2d_surface_count(scene->world); surface++) {
        const re2d_material *material = scene->styles[surface].material;
        const re2d_finish finish = finish_of(pool, &known, material, out->texel);
        re2d_light_face face = describe_surface(scene, surface, &finish);
        re2d_vec parts[2][4];
        const int32_t count =
            face.drawn || face.blocks ? re2d_solid_parts(scene->world, surface, parts) : 0;
        for (int32_t part = 0; part < count; part++) {
            memcpy(face.corners, parts[part], sizeof face.corners);
            if (!(face_area(&face) > 0))
                continue;
            RE2D_PUSH(pool, out->faces, face);
            out->has_glow |= face.glow != NULL;
            out->has_normal_maps |= material && material->normal.pixels;
        }
    }
}

static re2d_box corner_box(const re2d_light_face *face)
{
    re2d_box box = re2d_box_empty();
    for (int32_t i = 0; i < 4; i++) {
        re2d_box corner;
        re2d_store_vec(corner.low, face->corners[i]);
        re2d_store_vec(corner.high, face->corners[i]);
        re2d_box_join(&box, &corner);
    }
    return box;
}

re2d_box re2d_light_face_box(const re2d_light_faces *faces, const re2d_light_face *face)
{
    return re2d_box_grown(corner_box(face), (float)(2 * faces->slop));
}

static void change_to_texels(re2d_light_faces *out)
{
    re2d_box box = out->faces.count ? re2d_box_empty() : (re2d_box){0};
    RE2D_EACH (face, out->faces) {
        const re2d_box own = corner_box(face);
        re2d_box_join(&box, &own);
    }
    const re2d_vec low = re2d_vec_of(box.low);
    const re2d_vec high = re2d_vec_of(box.high);
    const re2d_vec middle = re2d_scale(re2d_add(low, high), 0.5 / out->texel);
    out->middle =
        re2d_scale((re2d_vec){floor(middle.x), floor(middle.y), floor(middle.h)}, out->texel);
    out->extent = re2d_length(re2d_sub(high, low)) / out->texel + 2;
    /* Several float steps, both of where the world lies and of how wide it is. */
    const double rounding = RE2D_MAX(out->extent / (1 << 21), re2d_length(middle) / (1 << 23));
    const double slop = RE2D_MAX(rounding, 2 * RE2D_EPSILON / out->texel);
    out->slop = RE2D_CLAMP(slop, 1.0 / 16384, 1.0 / 64);
    RE2D_EACH (face, out->faces)
        for (int32_t i = 0; i < 4; i++)
            face->corners[i] = re2d_in_texels(out, face->corners[i]);
}

/* The engine's tangent for world mapping, which is the same whichever way a wall was written. */
static re2d_vec eastward(re2d_vec tangent)
{
    return tangent.x < 0 || (tangent.x == 0 && tangent.y < 0) ? re2d_scale(tangent, -1) : tangent;
}

static re2d_sheet sheet_through(const re2d_world *world, const re2d_light_face *face)
{
    const re2d_face frame = re2d_surface_face(world, face->surface);
    const re2d_vec corner = face->corners[0];
    if (face->surface < world->walls.count) {
        const re2d_vec along = eastward(frame.tangent);
        const re2d_vec normal = {-along.y, along.x, 0};
        return (re2d_sheet){.normal = normal,
                            .origin = re2d_scale(normal, re2d_dot(normal, corner)),
                            .steps = {along, {0, 0, 1}},
                            .axes = {along, {0, 0, 1}},
                            .upright = true};
    }
    const float *slope = re2d_surface_plane(world, face->surface)->slope;
    const re2d_vec east = re2d_unit((re2d_vec){1, 0, slope[0]});
    const re2d_vec south = re2d_unit((re2d_vec){0, 1, slope[1]});
    return (re2d_sheet){.normal = frame.normal,
                        .origin = {0, 0, corner.h - slope[0] * corner.x - slope[1] * corner.y},
                        .steps = {east, south},
                        .axes = {{1 / east.x, 0, 0}, {0, 1 / south.y, 0}}};
}

static bool lies_in(const re2d_sheet *sheet, const re2d_light_face *face, const re2d_world *world,
                    double slop)
{
    if (sheet->upright != (face->surface < world->walls.count))
        return false;
    for (int32_t i = 0; i < 4; i++)
        if (fabs(re2d_dot(sheet->normal, re2d_sub(face->corners[i], sheet->origin))) > slop / 4)
            return false;
    return true;
}

/* The largest faces found sheets, because their planes are known best. */
static void make_sheets(re2d_pool *pool, const re2d_world *world, re2d_light_faces *out)
{
    re2d_ranking by_size = {0};
    for (int32_t i = 0; i < out->faces.count; i++)
        RE2D_PUSH(pool, by_size, (re2d_ranked){-face_area(&out->faces.at[i]), i});
    re2d_sort_ranking(&by_size);
    re2d_ints *members = &out->sheet_faces.entries;
    re2d_ints touching = {0};
    RE2D_PUSH(pool, out->sheet_faces.starts, 0);
    if (!out->faces.at)
        return;
    RE2D_EACH (seed, by_size) {
        if (out->faces.at[seed->index].sheet >= 0)
            continue;
        const re2d_sheet sheet = sheet_through(world, &out->faces.at[seed->index]);
        const int32_t first = members->count;
        out->faces.at[seed->index].sheet = out->sheets.count;
        RE2D_PUSH(pool, *members, seed->index);
        for (int32_t i = first; i < members->count; i++) {
            const re2d_box box = re2d_light_face_box(out, &out->faces.at[members->at[i]]);
            re2d_box_tree_find(&out->tree, box, pool, &touching);
            RE2D_EACH (index, touching) {
                re2d_light_face *other = &out->faces.at[*index];
                if (other->sheet >= 0 || !lies_in(&sheet, other, world, out->slop))
                    continue;
                other->sheet = out->sheets.count;
                RE2D_PUSH(pool, *members, *index);
            }
        }
        re2d_sort_ints(members->at + first, members->count - first);
        RE2D_PUSH(pool, out->sheet_faces.starts, members->count);
        RE2D_PUSH(pool, out->sheets, sheet);
    }
}

/* The engine's (u, v) of a point in world units. */
static void texture_place(const re2d_scene *scene, int32_t surface, re2d_vec point, double place[2])
{
    const re2d_face frame = re2d_surface_face(scene->world, surface);
    const bool world_mapping = scene->styles[surface].material->world_mapping;
    const re2d_vec away = world_mapping ? point : re2d_sub(point, frame.origin);
    const bool wall = surface < scene->world->walls.count;
    const re2d_vec tangent = world_mapping ? eastward(frame.tangent) : frame.tangent;
    place[0] = wall ? re2d_dot(away, tangent) : away.x;
    place[1] = wall ? away.h : away.y;
}

static void place_films(const re2d_scene *scene, const re2d_light_faces *out, re2d_light_face *face)
{
    const re2d_sheet *sheet = &out->sheets.at[face->sheet];
    double at[2][2];
    for (int32_t i = 0; i < 2; i++) {
        const re2d_vec point = re2d_sheet_point(sheet, face->first[0] + i, face->first[1] + i);
        texture_place(scene, face->surface, re2d_in_units(out, point), at[i]);
    }
    for (int32_t axis = 0; axis < 2; axis++) {
        const double scale = scene->styles[face->surface].material->scale[axis];
        const double start = at[0][axis] * scale;
        face->film_at[axis] = (float)(start - floor(start));
        face->film_step[axis] = (float)((at[1][axis] - at[0][axis]) * scale);
    }
}

static void place_on_sheet(const re2d_scene *scene, const re2d_light_faces *out,
                           re2d_light_face *face)
{
    const re2d_sheet *sheet = &out->sheets.at[face->sheet];
    const double snap = RE2D_SNAP * out->slop;
    const int32_t most = 1 << 29;
    for (int32_t axis = 0; axis < 2; axis++) {
        const double from = re2d_sheet_place(sheet, axis, face->corners[0]);
        const double to = re2d_sheet_place(sheet, axis, face->corners[2]);
        face->low[axis] = RE2D_MIN(from, to);
        face->high[axis] = RE2D_MAX(from, to);
        face->turned |= to < from;
        face->first[axis] = re2d_floor_in(face->low[axis] + snap, -most, most);
        const int32_t size = re2d_ceil_in(face->high[axis] - snap, -most, most) - face->first[axis];
        face->size[axis] = RE2D_MAX(size, 1);
    }
    if (face->filter || face->glow)
        place_films(scene, out, face);
}

re2d_light_faces re2d_find_light_faces(re2d_pool *pool, const re2d_scene *scene,
                                       const re2d_light_settings *settings)
{
    re2d_light_faces out = {.texel =
                                settings->texel * (settings->quality == RE2D_LIGHT_DRAFT ? 2 : 1),
                            .sky = re2d_make_sky_light(pool, &scene->sky, settings->sky)};
    add_faces(pool, scene, &out);
    change_to_texels(&out);
    re2d_box *boxes = RE2D_NEW(pool, re2d_box, out.faces.count);
    for (int32_t i = 0; i < out.faces.count; i++)
        boxes[i] = re2d_light_face_box(&out, &out.faces.at[i]);
    out.tree = re2d_box_tree_build(pool, boxes, out.faces.count);
    re2d_release(pool, boxes);
    make_sheets(pool, scene->world, &out);
    RE2D_EACH (face, out.faces)
        place_on_sheet(scene, &out, face);
    return out;
}
