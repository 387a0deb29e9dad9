/* A scene as the tables that the shaders read. */
#include "lib/gpu/world_tables.h"

#include "light/lamps.h"
#include "render/patch.h"

typedef struct {
    re2d_pool pool;
    const re2d_scene *scene;
    re2d_gpu_scene *record;
    re2d_gpu_texels texels;
    re2d_table material_places; /* by the address of the name */
    int32_t material_count;
    re2d_gpu_blockers blockers;
    RE2D_LIST(re2d_gpu_section) sections;
    re2d_ints nearby;
    int32_t decal_count;
} builder;

static int32_t material_index(builder *b, const re2d_material *m)
{
    if (!m)
        return -1;
    const int32_t place =
        re2d_table_put(&b->pool, &b->material_places, &m->name, sizeof m->name, b->material_count);
    if (place < b->material_count)
        return place;
    re2d_gpu_material *entry = &b->record->materials[b->material_count++];
    *entry = (re2d_gpu_material){.scale = {m->scale[0], m->scale[1]},
                                 m->emissive_strength,
                                 m->opacity,
                                 (int32_t)m->blend,
                                 m->linear,
                                 m->world_mapping};
    entry->albedo = re2d_gpu_add_image(&b->texels, &m->albedo);
    entry->normal = re2d_gpu_add_image(&b->texels, &m->normal);
    entry->emissive = re2d_gpu_add_image(&b->texels, &m->emissive);
    return place;
}

static void add_sections(builder *b, const re2d_face *face, float side, int32_t range[2])
{
    const re2d_wall_sections sections =
        re2d_find_sections(&b->pool, b->scene, face, side, &b->nearby);
    range[0] = b->sections.count;
    RE2D_EACH (z, sections)
        RE2D_PUSH(&b->pool, b->sections,
                  (re2d_gpu_section){{z->first, z->last},
                                     {z->floor.base, z->floor.slope},
                                     {z->ceiling.base, z->ceiling.slope},
                                     z->span});
    range[1] = b->sections.count;
    re2d_release(&b->pool, sections.at);
}

static void add_decals(builder *b, int32_t surface, int32_t range[2])
{
    range[0] = b->decal_count;
    RE2D_EACH (d, b->scene->decals)
        if (d->surface == surface)
            b->record->decals[b->decal_count++] = (re2d_gpu_decal){
                {d->at[0], d->at[1]}, {d->size[0], d->size[1]}, material_index(b, d->material)};
    range[1] = b->decal_count;
}

/* A door that is open to its edge is open past it, so that no sliver of it is left. */
static void set_gap(const re2d_world *world, const re2d_wall *wall, float gap[2])
{
    if (wall->opening < 0 || !re2d_has_gap(&world->openings.at[wall->opening]))
        return;
    const re2d_opening *opening = &world->openings.at[wall->opening];
    gap[0] = opening->gap_bottom > wall->bottom ? opening->gap_bottom - wall->bottom : -1;
    gap[1] = opening->gap_top - wall->bottom + (opening->gap_top < wall->top ? 0.0F : 1.0F);
}

static re2d_gpu_surface surface_of(builder *b, int32_t index)
{
    const re2d_world *world = b->scene->world;
    const re2d_face face = re2d_surface_face(world, index);
    re2d_gpu_surface s = {RE2D_GPU_VEC(face.origin),
                          re2d_surface_span(world, index),
                          RE2D_GPU_VEC(face.corners[2]),
                          re2d_surface_color(world, index),
                          RE2D_GPU_VEC(face.tangent),
                          material_index(b, b->scene->styles[index].material),
                          RE2D_GPU_VEC(face.normal),
                          .facing = re2d_kind_of(world, index) == RE2D_SURFACE_CEILING ? -1 : 1};
    add_decals(b, index, s.decals);
    re2d_gpu_add_blockers(&b->pool, b->scene, index, &s, &b->blockers);
    if (s.span >= 0)
        return s;
    set_gap(world, &world->walls.at[index], s.gap);
    add_sections(b, &face, 1, s.sections);
    add_sections(b, &face, -1, s.sections + 2);
    return s;
}

static re2d_gpu_span span_of(const re2d_world *world, const re2d_span *span)
{
    const re2d_ambient *a = &span->ambient;
    re2d_gpu_span s = {.fog_density = a->fog_density, .fog_start = a->fog_start};
    for (int32_t c = 0; c < 3; c++) {
        s.ambient[c] = a->color[c] * a->level;
        s.fog_color[c] = a->fog_color[c];
    }
    s.lamp_count = world->lighting.dynamic ? re2d_selected_lamps(span, s.lamps) : 0;
    return s;
}

static void upload_lamps(re2d_gpu *gpu, builder *b)
{
    const re2d_world *world = b->scene->world;
    re2d_gpu_lamp *lamps = RE2D_NEW(&b->pool, re2d_gpu_lamp, re2d_slot_count(world));
    for (int32_t slot = 0; slot < re2d_slot_count(world); slot++) {
        const re2d_lamp *lamp = re2d_lamp_in(world, slot);
        const float k = re2d_lamp_strength(lamp);
        lamps[slot] = (re2d_gpu_lamp){{lamp->at[0], lamp->at[1], lamp->at[2]},
                                      lamp->radius,
                                      {lamp->color[0] * k, lamp->color[1] * k, lamp->color[2] * k},
                                      0};
    }
    int32_t casters[RE2D_CASTERS];
    for (int32_t place = re2d_find_casters(world, casters) - 1; place >= 0; place--)
        lamps[casters[place]].bit = 1U << place;
    re2d_gpu_upload(gpu, RE2D_BIND_LAMPS, lamps, (size_t)re2d_slot_count(world) * sizeof *lamps);
}

static void add_settings(builder *b)
{
    const re2d_lighting *lighting = &b->scene->world->lighting;
    b->record->sky = re2d_gpu_add_image(&b->texels, &b->scene->sky.image);
    b->record->sky_color = b->scene->sky.color;
    b->record->sky_turn = b->scene->sky.yaw_deg / 360;
    b->record->distance_scale = lighting->distance_scale;
    b->record->orientation_strength =
        lighting->orientation_contrast ? lighting->orientation_strength : 0;
    b->record->lighting = lighting->enabled;
}

static void add_sprites(re2d_gpu *gpu, builder *b)
{
    re2d_release(&gpu->pool, gpu->sprite_images);
    gpu->sprite_images =
        re2d_alloc(&gpu->pool, (size_t)b->scene->sprites.count, sizeof *gpu->sprite_images);
    for (int32_t i = 0; i < b->scene->sprites.count; i++) {
        gpu->sprite_images[i][0] = re2d_gpu_add_image(&b->texels, &b->scene->sprites.at[i].image);
        gpu->sprite_images[i][1] = re2d_gpu_add_image(&b->texels, &b->scene->sprites.at[i].depth);
    }
}

void re2d_gpu_bind_scene(re2d_gpu *gpu, const re2d_scene *scene)
{
    const re2d_world *world = scene->world;
    builder b = {.scene = scene};
    b.texels.bytes.pool = &b.pool;
    /* A buffer has to have room for one element of its last array. */
    const size_t record_size =
        sizeof *b.record + (size_t)(scene->materials.count + 1) * sizeof *b.record->materials;
    b.record = re2d_alloc(&b.pool, 1, record_size);
    const int32_t count = re2d_surface_count(world);
    re2d_gpu_surface *surfaces = RE2D_NEW(&b.pool, re2d_gpu_surface, count);
    for (int32_t i = 0; i < count; i++)
        surfaces[i] = surface_of(&b, i);
    re2d_gpu_span *spans = RE2D_NEW(&b.pool, re2d_gpu_span, world->spans.count);
    for (int32_t i = 0; i < world->spans.count; i++)
        spans[i] = span_of(world, &world->spans.at[i]);
    add_settings(&b);
    add_sprites(gpu, &b);
    re2d_gpu_upload(gpu, RE2D_BIND_SCENE, b.record, record_size);
    upload_lamps(gpu, &b);
    re2d_gpu_upload(gpu, RE2D_BIND_BLOCKERS, b.blockers.at,
                    (size_t)b.blockers.count * sizeof *b.blockers.at);
    re2d_gpu_upload(gpu, RE2D_BIND_TEXELS, b.texels.bytes.at, b.texels.bytes.size);
    re2d_gpu_upload(gpu, RE2D_BIND_SURFACES, surfaces, (size_t)count * sizeof *surfaces);
    re2d_gpu_upload(gpu, RE2D_BIND_SECTIONS, b.sections.at,
                    (size_t)b.sections.count * sizeof *b.sections.at);
    re2d_gpu_upload(gpu, RE2D_BIND_SPANS, spans, (size_t)world->spans.count * sizeof *spans);

    re2d_pool_free(&b.pool);
    gpu->scene_revision = scene->revision;
}
