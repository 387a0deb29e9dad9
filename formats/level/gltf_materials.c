/* A glTF's materials, textures and images. With baked light they are all unlit. */
#include "formats/image/png.h"
#include "formats/level/gltf_parts.h"

static int32_t image_index(re2d_gltf_builder *b, const re2d_image *image)
{
    const void *key = re2d_copy(&b->pool, &image->pixels, sizeof image->pixels);
    const int32_t index =
        re2d_table_put(&b->pool, &b->image_places, key, sizeof image->pixels, b->images.count);
    if (index < b->images.count)
        return index;
    re2d_pool scratch = {0};
    const int32_t view = re2d_gltf_add_view(b, re2d_png_encode_texture(&scratch, image), false);
    re2d_pool_free(&scratch);
    re2d_gltf_begin(&b->images);
    re2d_write_int(&b->images.w, "bufferView", view);
    re2d_write_text(&b->images.w, "mimeType", "image/png");
    re2d_end_object(&b->images.w);
    return index;
}

/* Sampler 0 is nearest, and 1 linear. */
static void write_texture(re2d_gltf_builder *b, const char *key, const re2d_image *image,
                          bool linear)
{
    if (!image->pixels)
        return;
    const int32_t parts[] = {image_index(b, image), linear};
    const int32_t index =
        re2d_table_put(&b->pool, &b->texture_places, re2d_copy(&b->pool, parts, sizeof parts),
                       sizeof parts, b->textures.count);
    if (index == b->textures.count) {
        re2d_gltf_begin(&b->textures);
        re2d_write_int(&b->textures.w, "source", parts[0]);
        re2d_write_int(&b->textures.w, "sampler", parts[1]);
        re2d_end_object(&b->textures.w);
    }
    re2d_begin_object(&b->materials.w, key);
    re2d_write_int(&b->materials.w, "index", index);
    re2d_end_object(&b->materials.w);
}

/* An unlit material has one image, so glow is added to it. */
static re2d_image with_glow(re2d_pool *pool, const re2d_material *material, uint32_t color)
{
    const re2d_image *albedo = &material->albedo;
    const re2d_image *glow = &material->emissive;
    const re2d_image sum = re2d_image_new(pool, RE2D_MAX(albedo->width, glow->width),
                                          RE2D_MAX(albedo->height, glow->height));
    for (int32_t y = 0; y < sum.height; y++)
        for (int32_t x = 0; x < sum.width; x++) {
            const uint32_t base =
                *re2d_pixel(albedo, x * albedo->width / sum.width, y * albedo->height / sum.height);
            const uint32_t added =
                *re2d_pixel(glow, x * glow->width / sum.width, y * glow->height / sum.height);
            uint32_t *pixel = re2d_pixel(&sum, x, y);
            *pixel = base & RE2D_BLACK;
            for (int32_t c = 0; c < 3; c++)
                *pixel |= (uint32_t)re2d_byte(
                              re2d_channel(base, c) * re2d_channel(color, c) / 255.0 +
                              re2d_channel(added, c) * (double)material->emissive_strength)
                          << (8 * c);
        }
    return sum;
}

static void write_base(re2d_gltf_builder *b, re2d_gltf_finish finish)
{
    re2d_writer *w = &b->materials.w;
    const re2d_material *material = finish.material;
    const bool glows = b->source->level && material && material->emissive.pixels;
    float factor[] = {1, 1, 1, re2d_is_blended(material) ? material->opacity : 1};
    for (int32_t c = 0; c < 3 && !glows; c++)
        factor[c] = (float)re2d_srgb_linear(re2d_channel(finish.color, c));
    re2d_begin_object(w, "pbrMetallicRoughness");
    re2d_write_floats(w, "baseColorFactor", factor, 4);
    re2d_write_int(w, "metallicFactor", 0);
    if (material) {
        const re2d_image image =
            glows ? with_glow(&b->pool, material, finish.color) : material->albedo;
        write_texture(b, "baseColorTexture", &image, material->linear);
    }
    re2d_end_object(w);
}

static void write_extension(re2d_writer *w, const char *name, const char *key, float value)
{
    re2d_begin_object(w, "extensions");
    re2d_begin_object(w, name);
    if (key)
        re2d_write_float(w, key, value);
    re2d_end_object(w);
    re2d_end_object(w);
}

static void write_lit_parts(re2d_gltf_builder *b, const re2d_material *material)
{
    re2d_writer *w = &b->materials.w;
    const float strength = (float)re2d_pow(material->emissive_strength, 2.2);
    const float factor = RE2D_MIN(strength, 1.0F);
    write_texture(b, "normalTexture", &material->normal, material->linear);
    if (!material->emissive.pixels)
        return;
    write_texture(b, "emissiveTexture", &material->emissive, material->linear);
    re2d_write_floats(w, "emissiveFactor", (const float[]){factor, factor, factor}, 3);
    if (strength > 1)
        write_extension(w, "KHR_materials_emissive_strength", "emissiveStrength", strength);
    b->strong_glow |= strength > 1;
}

int32_t re2d_gltf_material(re2d_gltf_builder *b, re2d_gltf_finish finish)
{
    const int32_t index =
        re2d_table_put(&b->pool, &b->material_places, re2d_copy(&b->pool, &finish, sizeof finish),
                       sizeof finish, b->materials.count);
    if (index < b->materials.count)
        return index;
    re2d_writer *w = &b->materials.w;
    const re2d_material *material = finish.material;
    re2d_gltf_begin(&b->materials);
    if (material)
        re2d_write_text(w, "name", material->name);
    else
        re2d_write_color(w, "name", finish.color);
    write_base(b, finish);
    if (material && material->blend != RE2D_BLEND_OPAQUE)
        re2d_write_text(w, "alphaMode", re2d_is_blended(material) ? "BLEND" : "MASK");
    re2d_write_bool(w, "doubleSided", !finish.one_sided);
    if (b->source->level)
        write_extension(w, "KHR_materials_unlit", NULL, 0);
    else if (material)
        write_lit_parts(b, material);
    re2d_end_object(w);
    return index;
}
