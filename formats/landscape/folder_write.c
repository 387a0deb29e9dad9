#include "base/text.h"
#include "formats/deflate.h"
#include "formats/image/png.h"
#include "formats/landscape/folder.h"
#include "formats/path.h"
#include "render/land/view.h"

typedef struct {
    re2d_output output;
    const re2d_land *land;
    re2d_writer listing;
} saver;

static void write_origin(re2d_writer *w, const re2d_land_origin *origin)
{
    re2d_write_double(w, "seaLevel", origin->report->sea_level);
    re2d_write_double(w, "unitsPerStep", origin->report->units_per_step);
    re2d_write_double(w, "peak", origin->report->peak);
    if (!origin->recipe)
        return;
    if (!isnan(origin->recipe->land_target))
        re2d_write_double(w, "landTarget", origin->recipe->land_target);
    re2d_write_text(w, "edge", origin->recipe->edge_is_error ? "error" : "fade");
    re2d_write_int(w, "seed", origin->recipe->seed);
}

static void write_catalogue(re2d_writer *w, const re2d_land_settings *settings)
{
    re2d_begin_array(w, "decorators");
    for (int32_t id = 1; id < 256; id++) {
        if (!settings->catalogue[id].name)
            continue;
        re2d_begin_object(w, NULL);
        re2d_write_int(w, "id", id);
        re2d_write_text(w, "name", settings->catalogue[id].name);
        re2d_write_int(w, "looks", settings->catalogue[id].looks);
        re2d_end_object(w);
    }
    re2d_end_array(w);
}

void re2d_write_land_settings(re2d_writer *w, const re2d_land *land, const re2d_land_origin *origin,
                              const char *folder)
{
    const re2d_land_settings *s = &land->settings;
    re2d_write_ints(w, "size", (const int32_t[]){land->lattice.width, land->lattice.height}, 2);
    re2d_write_int(w, "chunk", land->lattice.chunk);
    re2d_begin_object(w, "settings");
    if (origin->report)
        write_origin(w, origin);
    re2d_write_double(w, "stepHeight", s->step_height);
    re2d_write_int(w, "border", s->border);
    re2d_write_int(w, "shelf", s->shelf);
    re2d_write_int(w, "clearance", s->clearance);
    re2d_begin_object(w, "sun");
    re2d_write_double(w, "azimuth", s->sun.azimuth_deg);
    re2d_write_double(w, "elevation", s->sun.elevation_deg);
    re2d_write_double(w, "size", s->sun.size_deg);
    re2d_end_object(w);
    re2d_write_bool(w, "horizon", s->horizon);
    if (origin->textures)
        re2d_write_text(w, "textures",
                        folder ? re2d_path_from(w->out.pool, folder, origin->textures)
                               : origin->textures);
    re2d_end_object(w);
    write_catalogue(w, s);
}

void re2d_write_land_counts(re2d_writer *w, const re2d_land *land)
{
    const re2d_land_counts c = re2d_count_land(land);
    const re2d_named_int counts[] = {{"live", c.live},           {"halfLive", c.half_live},
                                     {"dead", c.dead},           {"land", c.land},
                                     {"parasites", c.parasites}, {"transit", c.transit},
                                     {"highest", c.highest}};
    re2d_begin_object(w, "counts");
    re2d_write_named_ints(w, counts, RE2D_COUNT(counts));
    re2d_begin_object(w, "decorators");
    for (int32_t group = 0; group < RE2D_DECORATOR_GROUPS; group++)
        re2d_write_int(w, re2d_group_names[group], c.groups[group]);
    re2d_end_object(w);
    re2d_end_object(w);
}

static bool put_file(re2d_output *output, const char *name, re2d_bytes bytes)
{
    return re2d_file_write(re2d_path_join(&output->pool, output->temporary, name), bytes,
                           output->diags);
}

/* One of the large files, which are made side by side. The last is the minimap. */
typedef struct {
    re2d_diags diags;
    size_t size; /* 0 if the folder has no such file */
    uint32_t crc;
} part;

static void put_part(const saver *s, re2d_land_file file, part *p)
{
    re2d_pool pool = {0};
    const bool is_minimap = file == RE2D_LAND_FILES;
    const char *path = re2d_path_join(&pool, s->output.temporary,
                                      is_minimap ? RE2D_MINIMAP : re2d_land_file_name(file));
    const re2d_image minimap = is_minimap ? re2d_land_minimap(&pool, s->land) : (re2d_image){0};
    const re2d_bytes bytes =
        is_minimap ? re2d_png_encode(&pool, &minimap) : re2d_encode_land_file(&pool, s->land, file);
    p->size = bytes.size;
    p->crc = re2d_crc32(0, bytes);
    if (re2d_file_write(path, bytes, &p->diags) &&
        (file == RE2D_FILE_CONST || file == RE2D_FILE_STATE))
        re2d_file_write(re2d_format(&pool, "%s.z", path), re2d_deflate(&pool, bytes), &p->diags);
    re2d_pool_free(&pool);
}

static void list_part(re2d_writer *w, re2d_land_file file, const part *p)
{
    re2d_begin_object(w, re2d_land_file_name(file));
    re2d_write_int(w, "size", (int64_t)p->size);
    re2d_write_text(w, "crc32", re2d_format(w->out.pool, "%08x", p->crc));
    re2d_end_object(w);
}

static bool put_parts(saver *s, bool with_server)
{
    part parts[RE2D_LAND_FILES + 1] = {0};
#pragma omp parallel for schedule(dynamic)
    for (int32_t file = RE2D_LAND_FILES; file >= 0; file--)
        if ((file != RE2D_FILE_HORIZON || s->land->horizon) &&
            (file != RE2D_FILE_SERVER || with_server))
            put_part(s, (re2d_land_file)file, &parts[file]);
    bool ok = true;
    for (re2d_land_file file = 0; file <= RE2D_LAND_FILES; file++) {
        if (parts[file].size && file < RE2D_LAND_FILES)
            list_part(&s->listing, file, &parts[file]);
        /* A full disk is told once. */
        if (ok)
            re2d_diags_append(s->output.diags, &parts[file].diags);
        ok &= !parts[file].diags.errors;
        re2d_diags_free(&parts[file].diags);
    }
    return ok;
}

static bool put_objects(re2d_output *output, const re2d_recipe *recipe)
{
    re2d_writer w = {.out.pool = &output->pool};
    re2d_begin_object(&w, NULL);
    re2d_write_int(&w, "version", 1);
    re2d_begin_array(&w, "objects");
    RE2D_EACH (object, recipe->objects) {
        const cJSON *written = object->origin;
        re2d_begin_object(&w, NULL);
        re2d_write_text(&w, "name", object->name);
        re2d_write_ints(&w, "at", object->at, 2);
        RE2D_JSON_EACH (member, written)
            if (re2d_word_index(member->string, RE2D_WORDS("name", "at", "space")) < 0)
                re2d_write_node(&w, member->string, member);
        re2d_end_object(&w);
    }
    re2d_end_array(&w);
    re2d_end_object(&w);
    return put_file(output, RE2D_OBJECTS, re2d_writer_pretty(&w));
}

static bool put_bake(saver *s, const re2d_land_origin *origin)
{
    re2d_writer *w = &s->listing;
    re2d_begin_object(w, NULL);
    re2d_write_int(w, "version", 1);
    re2d_write_land_settings(w, s->land, origin, s->output.path);
    re2d_write_land_counts(w, s->land);
    re2d_begin_object(w, "files");
    const bool written = put_parts(s, origin->recipe != NULL);
    re2d_end_object(w);
    re2d_end_object(w);
    return written && (!origin->recipe || put_objects(&s->output, origin->recipe)) &&
           put_file(&s->output, RE2D_MANIFEST, re2d_writer_pretty(w));
}

static bool is_part_of_bake(const char *name)
{
    for (re2d_land_file file = 0; file < RE2D_LAND_FILES; file++) {
        const size_t length = strlen(re2d_land_file_name(file));
        if (strncmp(name, re2d_land_file_name(file), length) == 0 &&
            (!name[length] || re2d_same(name + length, ".z")))
            return true;
    }
    /* File managers leave the last two in any folder that is opened. */
    return re2d_word_index(name, RE2D_WORDS(RE2D_MANIFEST, RE2D_OBJECTS, RE2D_MINIMAP)) >= 0 ||
           re2d_word_index(re2d_path_name(name), RE2D_WORDS(".DS_Store", "Thumbs.db")) >= 0;
}

static bool refuse(const re2d_output *output, const char *reason)
{
    re2d_set_file(output->diags, output->name);
    return re2d_report(output->diags, RE2D_D_OVERWRITE, RE2D_NOWHERE, "%s; it is left as it is",
                       reason);
}

/* The nearest folder above `path` that has a file of that name, or NULL. */
static const char *folder_above_with(re2d_pool *pool, const char *path, const char *name)
{
    while (strchr(path + 1, '/')) {
        path = re2d_path_folder(pool, path);
        if (re2d_path_exists(re2d_path_join(pool, path, name)))
            return path;
    }
    return NULL;
}

static bool may_replace(re2d_output *output, bool bake, bool with_server)
{
    re2d_pool *pool = &output->pool;
    if (re2d_path_exists(output->path) && !re2d_path_is_folder(output->path))
        return refuse(output, "this is a file, where a folder is to be written");
    if (folder_above_with(pool, output->path, re2d_land_file_name(RE2D_FILE_MASK)))
        return refuse(output, "this is inside a bake, which may be deleted at any time");
    const re2d_texts files = re2d_list_files(pool, output->path);
    RE2D_EACH (name, files) {
        const char *path = re2d_path_join(pool, output->path, *name);
        if (re2d_same(*name, RE2D_STATE_RECORDS))
            return refuse(output, "this folder is a server's state, which cannot be made again");
        if (!bake || !is_part_of_bake(*name))
            return refuse(output, re2d_format(pool, "this folder holds %s, which %s", *name,
                                              bake ? "is no part of a bake" : "would be lost"));
        if (!with_server && re2d_same(*name, re2d_land_file_name(RE2D_FILE_SERVER)))
            return refuse(
                output, "this folder is a bake, whose template a state needs in order to migrate");
        RE2D_EACH (input, output->diags->inputs)
            if (re2d_same_file(*input, path))
                return refuse(output,
                              re2d_format(pool, "this folder holds %s, one of the inputs", *name));
    }
    /* A recipe may well be called landscape.json; a bake's is never alone. */
    return files.count != 1 || !re2d_same(files.at[0], RE2D_MANIFEST) ||
           refuse(output, "this folder holds a landscape.json that is not a bake's");
}

bool re2d_land_save(const char *path, const re2d_land *land, const re2d_land_origin *origin,
                    re2d_diags *diags)
{
    saver s = {.land = land};
    s.listing.out.pool = &s.output.pool;
    const bool ok = re2d_folder_open(&s.output, path, diags) &&
                    may_replace(&s.output, true, origin->recipe != NULL) && put_bake(&s, origin);
    return re2d_folder_close(&s.output, ok);
}

bool re2d_new_folder_open(re2d_output *output, const char *path, re2d_diags *diags)
{
    return re2d_folder_open(output, path, diags) && may_replace(output, false, false);
}

bool re2d_state_create(const char *path, const re2d_land *land, uint32_t template_crc,
                       const char *textures, re2d_diags *diags)
{
    re2d_output output;
    if (!re2d_new_folder_open(&output, path, diags))
        return re2d_folder_close(&output, false);
    re2d_writer w = {.out.pool = &output.pool};
    re2d_begin_object(&w, NULL);
    re2d_write_int(&w, "version", 1);
    re2d_write_text(&w, "templateCrc32", re2d_format(&output.pool, "%08x", template_crc));
    re2d_write_land_settings(&w, land, &(re2d_land_origin){.textures = textures}, output.path);
    re2d_end_object(&w);
    return re2d_folder_close(
        &output, put_file(&output, RE2D_STATE_RECORDS,
                          re2d_encode_land_file(&output.pool, land, RE2D_FILE_SERVER)) &&
                     put_file(&output, RE2D_STATE_MANIFEST, re2d_writer_pretty(&w)));
}

/* An edit changes this one file, so one rename takes the state from whole to whole. */
bool re2d_state_update(const re2d_land_folder *state)
{
    re2d_pool pool = {0};
    re2d_diags *diags = state->manifest.diags;
    /* This is the one output that is meant to replace its own input. */
    diags->inputs.count = 0;
    const bool ok =
        re2d_file_write(re2d_path_join(&pool, state->path, RE2D_STATE_RECORDS),
                        re2d_encode_land_file(&pool, &state->land, RE2D_FILE_SERVER), diags);
    re2d_pool_free(&pool);
    return ok;
}
