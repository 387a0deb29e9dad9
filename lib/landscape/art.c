/* Loads the artist's images for a landscape, and saves the built-in ones in the same form. */
#include "lib/landscape/art.h"

#include "landscape/codes.h"
#include "lib/landscape/folder.h"
#include "lib/path.h"

#define NOTES "art.json"

static bool load_texture(void *context, const char *name, re2d_image *image)
{
    const re2d_art_folder *from = context;
    const char *path = re2d_path_join(from->pool, from->folder, name);
    if (re2d_files_exists(from->files, path))
        return re2d_files_image(from->files, from->pool, path, image, from->diags);
    re2d_files_note(from->files, path);
    re2d_set_file(from->diags, path);
    re2d_report(from->diags, RE2D_D_TEXTURE_MISSING, RE2D_NOWHERE,
                "the landscape uses this texture, but there is no such file");
    return re2d_files_suggest(from->files, path, from->diags);
}

static void read_notes(const re2d_art_folder *from, re2d_art_source *source)
{
    const char *path = re2d_path_join(from->pool, from->folder, NOTES);
    re2d_json json = {0};
    if (re2d_files_note(from->files, path) &&
        re2d_files_json(from->files, path, &json, from->diags)) {
        const re2d_object root = {json.root, from->diags};
        re2d_check_open_keys(root, RE2D_WORDS("spriteScale", "spriteFoot", "hasWater"));
        source->sprite_scale = re2d_get_int(root, "spriteScale", RE2D_BETWEEN(1, 16), 1);
        source->sprite_foot = re2d_get_int(root, "spriteFoot", RE2D_BETWEEN(0, 4096), 0);
        source->has_water = re2d_get_bool(root, "hasWater", false);
    }
    re2d_json_free(&json);
}

void re2d_load_land_art(re2d_art_folder folder, const re2d_land *land, double zoom,
                        re2d_land_art *art)
{
    re2d_art_source source = {.load = folder.folder ? load_texture : NULL, .context = &folder};
    if (folder.folder)
        read_notes(&folder, &source);
    re2d_gather_art(folder.pool, land, zoom, &source, art);
}

typedef struct {
    re2d_pool *pool; /* of the names */
    re2d_output output;
    re2d_texts *written;
    re2d_table known;
} saver;

static bool put(saver *s, const char *name, re2d_bytes bytes)
{
    RE2D_PUSH(s->pool, *s->written, name);
    return re2d_folder_put(&s->output, name, bytes, s->output.diags);
}

static bool put_image(saver *s, const char *name, re2d_image image)
{
    return put(s, name, re2d_png_encode_texture(&s->output.pool, &image));
}

/* The file's name, or NULL if it has been written already. */
static const char *new_name(saver *s, const char *stem, int32_t number)
{
    const char *name = re2d_format(s->pool, "%s.%d.png", stem, number);
    const int32_t next = s->known.count;
    return re2d_table_put_text(s->pool, &s->known, name, next) == next ? name : NULL;
}

static bool put_ground(saver *s)
{
    for (int32_t i = 0; i < RE2DL_TYPES * 8 * 2; i++) {
        const char *stem = re2dl_texture_name(i / 16, i / 2 % 8);
        const char *name = new_name(s, stem, i % 2);
        if (name &&
            !put_image(s, name, re2d_paint_ground(&s->output.pool, stem, i % 2, RE2D_TEXTURE_SPAN)))
            return false;
    }
    return true;
}

/* A name may lead into a folder, but not out of this one. */
static bool stays_inside(const char *name)
{
    return name[0] != '/' && !strstr(name, "../") && !strpbrk(name, "\\:");
}

static bool put_sprites(saver *s, int32_t id, const re2d_decorator_kind *kind)
{
    if (!stays_inside(kind->name))
        return re2d_report(
            s->output.diags, RE2D_D_FIELD, RE2D_NOWHERE,
            "the name of decorator %d, \"%s\", cannot be that of a file in the folder", id,
            kind->name);
    for (int32_t look = 0; look < kind->looks; look++) {
        const char *name = new_name(s, kind->name, look);
        if (name &&
            !put_image(s, name, re2d_paint_decorator(&s->output.pool, id, kind->name, look)))
            return false;
    }
    return true;
}

bool re2d_save_land_art(re2d_pool *pool, const char *path, const re2d_land_settings *settings,
                        re2d_texts *written, re2d_diags *diags)
{
    re2d_land_settings built_in = {0};
    re2d_default_catalogue(&built_in);
    const re2d_decorator_kind *catalogue = settings ? settings->catalogue : built_in.catalogue;
    const char *notes =
        re2d_format(pool, "{\"spriteScale\": %d, \"spriteFoot\": %d, \"hasWater\": true}\n",
                    RE2D_SPRITE_SCALE, RE2D_SPRITE_MARGIN);
    saver s = {.pool = pool, .written = written};
    bool ok = re2d_new_folder_open(&s.output, path, diags) &&
              put(&s, NOTES, (re2d_bytes){(const uint8_t *)notes, strlen(notes)}) &&
              put_image(&s, "water.png", re2d_paint_water(&s.output.pool, RE2D_TEXTURE_SPAN)) &&
              put_ground(&s);
    for (int32_t id = 1; ok && id < 256; id++)
        ok = !catalogue[id].name || put_sprites(&s, id, &catalogue[id]);
    return re2d_folder_close(&s.output, ok);
}
