/* The parts of a scene that need images: materials, sky, decals and sprites. */
#include "base/text.h"
#include "formats/file.h"
#include "formats/image/exr.h"
#include "formats/image/png.h"
#include "formats/path.h"
#include "formats/scene/scene_file.h"
#include "formats/scene/selector.h"
#include "scene/codes.h"

enum {
    MAX_SKY_WIDTH = 4096,
    MAX_SPRITES = 4096,
    MAX_ENTRIES = 1 << 18
};

static re2d_image image_of_exr(re2d_pool *pool, const re2d_exr *exr, float stops)
{
    const re2d_image image = re2d_image_new(pool, exr->width, exr->height);
    const double gain = re2d_pow(2, stops);
#pragma omp parallel for
    for (int32_t i = 0; i < exr->width * exr->height; i++)
        image.pixels[i] = RE2D_RGB(re2d_srgb_byte(exr->planes[0][i] * gain),
                                   re2d_srgb_byte(exr->planes[1][i] * gain),
                                   re2d_srgb_byte(exr->planes[2][i] * gain));
    return image;
}

/* Only a sky, which passes its exposure, may be EXR. */
static bool decode_image(re2d_scene_file *file, const char *path, const float *stops,
                         re2d_image *image)
{
    re2d_pool scratch = {0};
    re2d_bytes bytes = {0};
    re2d_png png;
    re2d_exr exr;
    bool ok = re2d_file_read(&scratch, path, &bytes, file->diags);
    if (ok && stops && re2d_is_exr(bytes)) {
        ok = re2d_exr_decode(&scratch, bytes, 3, &exr, file->diags);
        if (ok)
            *image = image_of_exr(&file->pool, &exr, *stops);
    } else if (ok) {
        ok = re2d_png_decode(&scratch, bytes, &png, file->diags);
        if (ok)
            *image = re2d_png_to_image(&file->pool, &png);
        if (ok && stops && *stops != 0)
            re2d_expose(image, *stops);
    }
    re2d_pool_free(&scratch);
    return ok;
}

static re2d_image load_image(re2d_scene_file *file, const re2d_json *json, re2d_object holder,
                             const char *key, const float *stops)
{
    re2d_diags *diags = file->diags;
    const char *name = re2d_get_text(holder, key, NULL);
    const int32_t first = diags->list.count;
    const int32_t widest = stops ? MAX_SKY_WIDTH : RE2D_MAX_TEXTURE;
    re2d_image image = {0};
    if (name &&
        decode_image(file, re2d_path_beside(&file->pool, json->path, name), stops, &image) &&
        (image.width > widest || image.height > RE2D_MAX_TEXTURE))
        re2d_report(diags, RE2D_D_LIMIT, RE2D_NOWHERE,
                    "it is %d x %d; the engine takes at most %d x %d", image.width, image.height,
                    widest, RE2D_MAX_TEXTURE);
    re2d_blame(diags, first, RE2D_AT(holder.node, key));
    diags->file = json->path;
    return image;
}

static bool has_hole(const re2d_image *image)
{
    for (int32_t i = 0; i < image->width * image->height; i++)
        if (re2d_channel(image->pixels[i], 3) < 128)
            return true;
    return false;
}

static re2d_material read_material(re2d_scene_file *file, const re2d_json *json,
                                   re2d_object options)
{
    re2d_check_keys(options,
                    RE2D_WORDS("albedo", "normal", "emissive", "emissiveStrength", "uScale",
                               "vScale", "blend", "opacity", "filter", "mapping"));
    re2d_require(options, "albedo");
    re2d_material m = {0};
    m.albedo = load_image(file, json, options, "albedo", NULL);
    m.normal = load_image(file, json, options, "normal", NULL);
    m.emissive = load_image(file, json, options, "emissive", NULL);
    m.emissive_strength = re2d_get_float(options, "emissiveStrength", RE2D_BETWEEN(0, 100), 1);
    m.scale[0] = re2d_get_float(options, "uScale", RE2D_POSITIVE, 1.0 / 64);
    m.scale[1] = re2d_get_float(options, "vScale", RE2D_POSITIVE, 1.0 / 64);
    m.opacity = re2d_get_float(options, "opacity", RE2D_FRACTION, 1);
    m.blend = (re2d_blend)re2d_get_choice(options, "blend",
                                          RE2D_WORDS("opaque", "masked", "translucent", "additive"),
                                          RE2D_BLEND_MASKED);
    m.linear = re2d_get_choice(options, "filter", RE2D_WORDS("nearest", "linear"), 0) == 1;
    m.world_mapping = re2d_get_choice(options, "mapping", RE2D_WORDS("local", "world"), 0) == 1;
    if (m.blend == RE2D_BLEND_MASKED && !has_hole(&m.albedo))
        m.blend = RE2D_BLEND_OPAQUE;
    return m;
}

static int32_t material_slot(const re2d_scene_file *file, const char *name)
{
    int32_t slot = 0;
    while (slot < file->material_entries.count && !re2d_same(file->materials[slot].name, name))
        slot++;
    return slot;
}

/* A name given again replaces the material everywhere, so a scene can restyle a shared look. */
void re2d_read_materials(re2d_scene_file *file, const re2d_json *json)
{
    const re2d_object materials =
        re2d_get_object((re2d_object){json->root, file->diags}, "materials");
    RE2D_JSON_EACH (member, materials.node) {
        const int32_t slot = material_slot(file, member->string);
        if (slot == RE2D_MAX_MATERIALS) {
            re2d_report(file->diags, RE2D_D_LIMIT, RE2D_AT(member, NULL),
                        "\"%s\" is one more than the engine's %d materials", member->string,
                        RE2D_MAX_MATERIALS);
            return;
        }
        if (slot == file->material_entries.count)
            RE2D_PUSH(&file->pool, file->material_entries, (re2d_scene_entry){0});
        file->material_entries.at[slot] = (re2d_scene_entry){member, json->path, -1};
        file->materials[slot] = read_material(file, json, re2d_as_object(member, file->diags));
        file->materials[slot].name = member->string;
    }
}

static const re2d_material *find_material(const re2d_scene_file *file, re2d_object entry)
{
    const char *name = re2d_get_text(entry, "material", NULL);
    const int32_t slot = material_slot(file, name);
    if (slot < file->material_entries.count)
        return &file->materials[slot];
    if (!name)
        return NULL;
    const char *names[RE2D_MAX_MATERIALS] = {0};
    for (int32_t i = 0; i < slot; i++)
        names[i] = file->materials[i].name;
    re2d_report(file->diags, RE2D_D_UNKNOWN_ID, RE2D_AT(entry.node, "material"),
                "there is no material \"%s\"", name);
    re2d_hint(file->diags, "add it to \"materials\"");
    re2d_suggest(file->diags, name, names, slot);
    return NULL;
}

static void read_surface_entry(re2d_scene_file *file, re2d_object entry)
{
    re2d_check_keys(entry, RE2D_WORDS(RE2D_SELECTOR_KEYS, "material", "sky"));
    const bool about_sky = re2d_has(entry, "sky");
    const bool sky = re2d_get_bool(entry, "sky", false);
    const bool about_material =
        re2d_has(entry, "material") || (!about_sky && re2d_require(entry, "material"));
    const re2d_material *material =
        cJSON_IsNull(re2d_json_get(entry.node, "material")) ? NULL : find_material(file, entry);
    const re2d_ints surfaces =
        re2d_select(&file->pool, file->scene.world, RE2D_SELECT_SURFACES, entry);
    int32_t ceilings = 0;
    RE2D_EACH (surface, surfaces) {
        const bool ceiling = re2d_kind_of(file->scene.world, *surface) == RE2D_SURFACE_CEILING;
        ceilings += ceiling;
        if (about_material)
            file->scene.styles[*surface].material = material;
        if (about_sky && ceiling)
            file->scene.styles[*surface].sky = sky;
    }
    if (sky && surfaces.count && !ceilings) {
        re2d_report(file->diags, RE2D_D_FIELD, RE2D_AT(entry.node, "sky"),
                    "only a ceiling can be sky, and this selects none");
        re2d_hint(file->diags, "select by the cell's id, or add \"kind\": \"ceiling\"");
    }
    re2d_release(&file->pool, surfaces.at);
}

void re2d_read_surfaces(re2d_scene_file *file, const re2d_json *json)
{
    const cJSON *entries =
        re2d_get_array((re2d_object){json->root, file->diags}, "surfaces", MAX_ENTRIES);
    RE2D_JSON_EACH (entry, entries)
        read_surface_entry(file, re2d_as_object(entry, file->diags));
}

void re2d_read_sky(re2d_scene_file *file, const re2d_json *json)
{
    const re2d_object options = re2d_get_object((re2d_object){json->root, file->diags}, "sky");
    if (!options.node)
        return;
    re2d_check_keys(options, RE2D_WORDS("texture", "color", "yaw", "exposure"));
    const float stops = re2d_get_float(options, "exposure", RE2D_BETWEEN(-16, 16), 0);
    file->scene.sky.image = load_image(file, json, options, "texture", &stops);
    file->scene.sky.color = re2d_get_color(options, "color", RE2D_WHITE);
    file->scene.sky.yaw_deg = fmodf(re2d_get_float(options, "yaw", RE2D_REAL, 0), 360);
    file->sky_entry = (re2d_scene_entry){options.node, json->path, -1};
}

static bool place_decal(re2d_scene_file *file, re2d_object entry, re2d_decal decal, bool alive)
{
    const re2d_surface_style *style = &file->scene.styles[decal.surface];
    if (style->sky || re2d_is_blended(style->material))
        return re2d_report(file->diags, RE2D_D_EDIT_REFUSED, RE2D_AT(entry.node, "surface"),
                           "%s is %s, and cannot take a decal",
                           re2d_describe_surface(&file->pool, file->scene.world, decal.surface),
                           style->sky ? "sky" : "blended");
    if (file->decal_entries.count == RE2D_MAX_DECALS)
        return re2d_report(file->diags, RE2D_D_LIMIT, RE2D_AT(entry.node, NULL),
                           "this is one more than the engine's %d decals", RE2D_MAX_DECALS);
    RE2D_PUSH(&file->pool, file->decal_entries,
              (re2d_scene_entry){entry.node, NULL, decal.surface});
    if (alive)
        RE2D_PUSH(&file->pool, file->scene.decals, decal);
    return true;
}

void re2d_read_decals(re2d_scene_file *file, const re2d_json *json, float time)
{
    const cJSON *entries =
        re2d_get_array((re2d_object){json->root, file->diags}, "decals", RE2D_MAX_DECALS);
    RE2D_JSON_EACH (item, entries) {
        const re2d_object entry = re2d_as_object(item, file->diags);
        re2d_check_keys(entry,
                        RE2D_WORDS("surface", "material", "u", "v", "width", "height", "life"));
        re2d_decal decal = {.material = re2d_require(entry, "material") ? find_material(file, entry)
                                                                        : NULL};
        for (int32_t i = 0; i < 2; i++) {
            decal.at[i] = re2d_get_float(entry, i ? "v" : "u", RE2D_REAL, 0);
            decal.size[i] = re2d_get_float(entry, i ? "height" : "width", RE2D_POSITIVE, 16);
        }
        const float life = re2d_get_float(entry, "life", RE2D_NOT_NEGATIVE, 0);
        if (!re2d_require(entry, "surface") || !decal.material)
            continue;
        const re2d_ints surfaces =
            re2d_select_by_id(&file->pool, file->scene.world, RE2D_SELECT_SURFACES,
                              re2d_json_get(item, "surface"), file->diags);
        RE2D_EACH (surface, surfaces) {
            decal.surface = *surface;
            if (!place_decal(file, entry, decal, life <= 0 || time < life))
                break;
        }
    }
}

void re2d_read_sprites(re2d_scene_file *file, const re2d_json *json)
{
    static const char *const axes[] = {"x", "y", "h"};
    const cJSON *entries =
        re2d_get_array((re2d_object){json->root, file->diags}, "sprites", MAX_SPRITES);
    RE2D_JSON_EACH (item, entries) {
        const re2d_object entry = re2d_as_object(item, file->diags);
        re2d_check_keys(entry, RE2D_WORDS("texture", "depth", "x", "y", "h", "width", "height"));
        re2d_require(entry, "texture");
        re2d_sprite sprite = {.image = load_image(file, json, entry, "texture", NULL)};
        sprite.depth = load_image(file, json, entry, "depth", NULL);
        for (int32_t axis = 0; axis < 3; axis++)
            sprite.at[axis] = re2d_get_float(entry, axes[axis], RE2D_REAL, 0);
        sprite.size[0] = re2d_get_float(entry, "width", RE2D_POSITIVE, sprite.image.width);
        sprite.size[1] = re2d_get_float(entry, "height", RE2D_POSITIVE, sprite.image.height);
        RE2D_PUSH(&file->pool, file->scene.sprites, sprite);
    }
}
