/* A glTF's geometry: a named node for each drawn surface and each decal. */
#include "formats/level/gltf_parts.h"
#include "world/query.h"

enum {
    COMPONENT_FLOAT = 5126,
    MOST_VERTICES = 3 * (RE2D_POLYGON_CORNERS - 2)
};

/* Far enough not to fight with its surface in a viewer's depth buffer. */
#define DECAL_LIFT 0.125

/* A convex piece of a surface, in its face's coordinates. */
typedef struct {
    re2d_face face;
    re2d_polygon outline;
    double side;       /* it looks along the face's normal times this */
    double lift;       /* and stands so far that way */
    re2d_linear uv[2]; /* in repeats of its texture */
    re2d_vec tangent;
    re2d_gltf_finish finish;
} piece;

typedef struct {
    float position[3 * MOST_VERTICES];
    float normal[3 * MOST_VERTICES];
    float tangent[4 * MOST_VERTICES];
    float uv[2 * MOST_VERTICES];
    int32_t count;
} vertices;

static void store(float *to, re2d_vec v)
{
    to[0] = (float)v.x;
    to[1] = (float)v.y;
    to[2] = (float)v.h;
}

/* Swapping two axes mirrors the world, which turns both windings and cross products around. */
static vertices triangulate(const piece *p)
{
    const re2d_polygon *outline = &p->outline;
    const re2d_vec normal = re2d_scale(p->face.normal, p->side);
    const bool reversed = re2d_dot(re2d_cross(p->face.tangent, p->face.across), normal) > 0;
    vertices v = {0};
    for (int32_t triangle = 1; triangle + 1 < outline->count; triangle++) {
        const int32_t corners[] = {0, triangle + reversed, triangle + !reversed};
        for (int32_t i = 0; i < 3; i++, v.count++) {
            const double s = outline->x[corners[i]];
            const double r = outline->y[corners[i]];
            const size_t at = (size_t)v.count;
            const re2d_vec point = re2d_along(re2d_face_point(&p->face, s, r), normal, p->lift);
            store(&v.position[3 * at], re2d_scale(re2d_gltf_axes(point), RE2D_GLTF_METRES));
            store(&v.normal[3 * at], re2d_gltf_axes(normal));
            store(&v.tangent[4 * at], re2d_gltf_axes(p->tangent));
            v.tangent[4 * at + 3] = -1;
            for (size_t axis = 0; axis < 2; axis++)
                v.uv[2 * at + axis] = (float)re2d_linear_at(p->uv[axis], s, r);
        }
    }
    return v;
}

static void write_attribute(re2d_gltf_builder *b, const char *name, const float *values,
                            int32_t count, int32_t width)
{
    re2d_writer *w = &b->accessors.w;
    uint8_t bytes[4 * 4 * MOST_VERTICES];
    float bounds[2][4];
    for (int32_t i = 0; i < count * width; i++) {
        uint32_t word = 0;
        memcpy(&word, &values[i], sizeof word);
        re2d_store_u32(&bytes[4 * (size_t)i], word);
        bounds[0][i % width] = i < width ? values[i] : RE2D_MIN(bounds[0][i % width], values[i]);
        bounds[1][i % width] = i < width ? values[i] : RE2D_MAX(bounds[1][i % width], values[i]);
    }
    re2d_write_int(&b->meshes.w, name, re2d_gltf_begin(&b->accessors));
    re2d_write_int(w, "bufferView",
                   re2d_gltf_add_view(b, (re2d_bytes){bytes, 4 * (size_t)(count * width)}, true));
    re2d_write_int(w, "componentType", COMPONENT_FLOAT);
    re2d_write_int(w, "count", count);
    re2d_write_text(w, "type", (const char *[]){"VEC2", "VEC3", "VEC4"}[width - 2]);
    if (re2d_same(name, "POSITION")) {
        re2d_write_floats(w, "min", bounds[0], width);
        re2d_write_floats(w, "max", bounds[1], width);
    }
    re2d_end_object(w);
}

static void write_primitive(re2d_gltf_builder *b, const piece *p)
{
    re2d_writer *w = &b->meshes.w;
    const re2d_material *material = p->finish.material;
    const vertices v = triangulate(p);
    re2d_begin_object(w, NULL);
    re2d_begin_object(w, "attributes");
    write_attribute(b, "POSITION", v.position, v.count, 3);
    write_attribute(b, "NORMAL", v.normal, v.count, 3);
    if (material)
        write_attribute(b, "TEXCOORD_0", v.uv, v.count, 2);
    if (material && material->normal.pixels && !b->source->level)
        write_attribute(b, "TANGENT", v.tangent, v.count, 4);
    re2d_end_object(w);
    re2d_write_int(w, "material", re2d_gltf_material(b, p->finish));
    re2d_end_object(w);
}

static void add_node(re2d_gltf_builder *b, const char *name, const piece *pieces, int32_t count)
{
    if (count == 0)
        return;
    re2d_gltf_begin(&b->nodes);
    re2d_write_text(&b->nodes.w, "name", name);
    re2d_write_int(&b->nodes.w, "mesh", re2d_gltf_begin(&b->meshes));
    re2d_end_object(&b->nodes.w);
    re2d_write_text(&b->meshes.w, "name", name);
    re2d_begin_array(&b->meshes.w, "primitives");
    for (int32_t i = 0; i < count; i++)
        write_primitive(b, &pieces[i]);
    re2d_end_array(&b->meshes.w);
    re2d_end_object(&b->meshes.w);
}

/* The engine's mapping: see docs/engine.md. */
static void map_texture(piece *p, bool wall, const re2d_material *material, const re2d_decal *decal)
{
    const re2d_face *face = &p->face;
    const bool world = material->world_mapping && !decal;
    const bool turned =
        world && wall && (face->tangent.x < 0 || (face->tangent.x == 0 && face->tangent.y < 0));
    p->tangent = re2d_scale(face->tangent, turned ? -1 : 1);
    const re2d_vec axes[] = {wall ? p->tangent : (re2d_vec){1, 0, 0},
                             wall ? face->across : (re2d_vec){0, 1, 0}};
    for (int32_t i = 0; i < 2; i++) {
        const double scale = decal ? 1.0 / decal->size[i] : material->scale[i];
        const double start = world ? re2d_dot(face->origin, axes[i]) * scale : 0;
        p->uv[i] = (re2d_linear){re2d_dot(face->tangent, axes[i]) * scale,
                                 re2d_dot(face->across, axes[i]) * scale,
                                 decal ? -decal->at[i] * scale : start - floor(start)};
    }
}

/* A surface's colour under the light of the span in front of a piece's middle. */
static uint32_t in_span_light(const re2d_world *world, const piece *p, uint32_t color)
{
    double s = 0;
    double r = 0;
    re2d_polygon_middle(&p->outline, &s, &r);
    const re2d_vec at = re2d_along(re2d_face_point(&p->face, s, r), p->face.normal, p->side / 8);
    const int32_t span =
        re2d_span_at(world, (const float[]){(float)at.x, (float)at.y, (float)at.h});
    uint8_t bytes[3];
    for (int32_t c = 0; c < 3; c++) {
        const re2d_ambient *ambient = span < 0 ? NULL : &world->spans.at[span].ambient;
        bytes[c] = re2d_byte((float)re2d_channel(color, c) *
                             (ambient ? ambient->level * ambient->color[c] : 1));
    }
    return RE2D_RGB(bytes[0], bytes[1], bytes[2]);
}

static bool is_page(const re2d_gltf_source *source, const re2d_material *material)
{
    return source->level && material &&
           re2d_table_get_text(&source->scene->material_places, material->name) <
               source->level->facts.pages;
}

static int32_t pieces_of(const re2d_gltf_source *source, int32_t surface, piece pieces[2])
{
    const re2d_world *world = source->scene->world;
    const re2d_material *material = source->scene->styles[surface].material;
    const re2d_surface_kind kind = re2d_kind_of(world, surface);
    const bool page = is_page(source, material);
    const bool back = source->level && source->level->shows_back[surface];
    re2d_vec parts[2][4];
    const int32_t count =
        re2d_is_drawn(source->scene, surface) ? re2d_solid_parts(world, surface, parts) : 0;
    for (int32_t i = 0; i < count; i++) {
        piece *p = &pieces[i];
        *p = (piece){.face = re2d_surface_face(world, surface),
                     .side = back || kind == RE2D_SURFACE_CEILING ? -1 : 1,
                     .finish = {material, re2d_surface_color(world, surface), page}};
        p->outline = re2d_face_polygon(&p->face, parts[i]);
        if (material)
            map_texture(p, kind == RE2D_SURFACE_WALL, material, NULL);
        if (source->level)
            p->finish.color = page ? RE2D_WHITE : in_span_light(world, p, p->finish.color);
    }
    return count;
}

static void add_decal(re2d_gltf_builder *b, const re2d_decal *decal)
{
    const re2d_world *world = b->source->scene->world;
    const bool wall = decal->surface < world->walls.count;
    piece under[2];
    piece pieces[4];
    int32_t count = 0;
    for (int32_t i = pieces_of(b->source, decal->surface, under) - 1; i >= 0; i--)
        for (int32_t face = 0; face < (wall && !under[i].finish.one_sided ? 2 : 1); face++) {
            piece p = under[i];
            p.side *= face ? -1 : 1;
            p.lift = DECAL_LIFT * (1 + (double)decal->slot / RE2D_MAX_DECALS);
            map_texture(&p, wall, decal->material, decal);
            bool left = true;
            for (int32_t axis = 0; axis < 2; axis++) {
                const re2d_linear uv = p.uv[axis];
                left = left && re2d_polygon_cut(&p.outline, uv) &&
                       re2d_polygon_cut(&p.outline, (re2d_linear){-uv.a, -uv.b, 1 - uv.c});
            }
            if (!left || p.outline.count < 3)
                continue;
            p.finish = (re2d_gltf_finish){
                decal->material,
                b->source->level ? in_span_light(world, &p, RE2D_WHITE) : RE2D_WHITE, true};
            pieces[count++] = p;
        }
    add_node(b, re2d_format(&b->pool, "decal %d", decal->slot), pieces, count);
}

static const char *name_of(re2d_gltf_builder *b, int32_t surface)
{
    const re2d_world *world = b->source->scene->world;
    const re2d_level *level = b->source->level;
    const re2d_label *label = re2d_surface_label(world, surface);
    const int32_t span = re2d_surface_span(world, surface);
    const char *kind = re2d_kind_name(re2d_kind_of(world, surface));
    const char *id = label->id;
    if (!id && span >= 0)
        id = label->tag ? label->tag : re2d_span_cell(world, span)->label.id;
    if (!id)
        return re2d_format(&b->pool, "%s %d", kind, span < 0 ? surface : span);
    if (level && surface >= level->first_skin && surface < level->first_skin + level->skins.count)
        return re2d_format(&b->pool, "%s.skin", id);
    return span < 0 ? id : re2d_format(&b->pool, "%s.%s", id, kind);
}

void re2d_gltf_add_faces(re2d_gltf_builder *b)
{
    const re2d_scene *scene = b->source->scene;
    for (int32_t surface = 0; surface < re2d_surface_count(scene->world); surface++) {
        piece pieces[2];
        const int32_t count = pieces_of(b->source, surface, pieces);
        add_node(b, name_of(b, surface), pieces, count);
    }
    RE2D_EACH (decal, scene->decals)
        add_decal(b, decal);
}
