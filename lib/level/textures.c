/* Names a level's images, and writes them side by side. */
#include "lib/level/textures.h"

#include "base/pattern.h"

#include <inttypes.h>

enum {
    LONGEST_STEM = 40,
    IMAGES_A_ROUND = 16 /* progress is told between rounds */
};

#define HEX4 "[0-9a-f][0-9a-f][0-9a-f][0-9a-f]"

bool re2d_is_level_image_path(const char *path)
{
    return re2d_matches("textures/*-" HEX4 HEX4 HEX4 HEX4 ".png", path) &&
           strchr(path, '/') == strrchr(path, '/');
}

/* What of a material's name is safe in a file's on every system, whatever its rules of case. */
static const char *stem_of(re2d_pool *pool, const char *name)
{
    char *stem = re2d_text_n(pool, name, RE2D_MIN(strlen(name), (size_t)LONGEST_STEM));
    for (char *c = stem; *c; c++) {
        if (*c >= 'A' && *c <= 'Z')
            *c = (char)(*c - 'A' + 'a');
        else if (!(*c >= 'a' && *c <= 'z') && !(*c >= '0' && *c <= '9') && (*c != '-' || c == stem))
            *c = '_';
    }
    return stem;
}

static void add_image(re2d_pool *pool, re2d_level_images *images, const re2d_image *image,
                      const char *name, const char *role)
{
    RE2D_EACH (known, *images)
        if (known->image.pixels == image->pixels)
            return;
    if (image->pixels)
        RE2D_PUSH(pool, *images,
                  (re2d_level_image){*image, re2d_format(pool, "%s%s", stem_of(pool, name), role)});
}

re2d_level_images re2d_name_level_images(re2d_pool *pool, const re2d_scene *scene)
{
    re2d_level_images images = {0};
    RE2D_EACH (material, scene->materials) {
        add_image(pool, &images, &(*material)->albedo, (*material)->name, "");
        add_image(pool, &images, &(*material)->normal, (*material)->name, "-normal");
        add_image(pool, &images, &(*material)->emissive, (*material)->name, "-emissive");
    }
    add_image(pool, &images, &scene->sky.image, "sky", "");
    RE2D_EACH (sprite, scene->sprites) {
        add_image(pool, &images, &sprite->image, "sprite", "");
        add_image(pool, &images, &sprite->depth, "sprite", "-depth");
    }
    uint64_t *hashes = RE2D_NEW(pool, uint64_t, images.count);
#pragma omp parallel for schedule(dynamic)
    for (int32_t i = 0; i < images.count; i++) {
        const re2d_image *image = &images.at[i].image;
        const size_t size = (size_t)image->width * (size_t)image->height * sizeof *image->pixels;
        hashes[i] = re2d_content_hash((re2d_bytes){(const uint8_t *)image->pixels, size}) +
                    (uint64_t)image->width;
    }
    for (int32_t i = 0; i < images.count; i++)
        images.at[i].path =
            re2d_format(pool, "textures/%s-%016" PRIx64 ".png", images.at[i].path, hashes[i]);
    return images;
}

/* Two files of one scene may have the same pixels, and so the same name here. */
static bool is_repeat(const re2d_level_images *images, int32_t index)
{
    for (int32_t i = 0; i < index; i++)
        if (re2d_same(images->at[i].path, images->at[index].path))
            return true;
    return false;
}

bool re2d_put_level_images(const re2d_output *folder, const re2d_level_images *images,
                           const re2d_progress *progress, re2d_diags *diags)
{
    bool ok = true;
    for (int32_t first = 0; first < images->count && ok; first += IMAGES_A_ROUND) {
        const int32_t count = RE2D_MIN(images->count - first, IMAGES_A_ROUND);
        re2d_diags faults[IMAGES_A_ROUND] = {0};
#pragma omp parallel for schedule(dynamic)
        for (int32_t i = 0; i < count; i++) {
            const re2d_level_image *item = &images->at[first + i];
            re2d_pool pool = {0};
            if (!is_repeat(images, first + i))
                re2d_folder_put(folder, item->path, re2d_png_encode_texture(&pool, &item->image),
                                &faults[i]);
            re2d_pool_free(&pool);
        }
        for (int32_t i = 0; i < count; i++) {
            if (ok)
                re2d_diags_append(diags, &faults[i]);
            ok = ok && faults[i].errors == 0;
            re2d_diags_free(&faults[i]);
        }
        ok = ok && re2d_tell_progress(progress, "textures",
                                      (float)(first + count) / (float)images->count);
    }
    return ok;
}
