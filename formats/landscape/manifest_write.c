/* Writing the JSON files of a landscape folder. */
#include "formats/landscape/manifest.h"

static void write_origin(re2d_writer *w, const re2d_land_origin *origin)
{
    re2d_write_double(w, "seaLevel", origin->report->sea_level);
    re2d_write_double(w, "unitsPerStep", origin->report->units_per_step);
    re2d_write_double(w, "peak", origin->report->peak);
    if (!origin->recipe)
        return;
    if (!isnan(re2d_land_target_of(origin->recipe)))
        re2d_write_double(w, "landTarget", re2d_land_target_of(origin->recipe));
    re2d_write_text(w, "edge", re2d_edge_names[re2d_edge_of(origin->recipe)]);
    if (origin->recipe->players)
        re2d_write_int(w, "players", origin->recipe->players);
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

void re2d_write_land_settings(re2d_writer *w, const re2d_land *land, const re2d_land_origin *origin)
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
    if (s->max_climb)
        re2d_write_int(w, "maxClimb", s->max_climb);
    if (s->marks_ocean)
        re2d_write_bool(w, "ocean", true);
    if (origin->textures)
        re2d_write_text(w, "textures", origin->textures);
    re2d_end_object(w);
    write_catalogue(w, s);
}

void re2d_write_land_counts(re2d_writer *w, const re2d_land *land)
{
    const re2d_land_counts counts = re2d_count_land(land);
    re2d_write_counts(w, &counts);
}

void re2d_write_counts(re2d_writer *w, const re2d_land_counts *c)
{
    const re2d_named_int counts[] = {{"live", c->live},           {"halfLive", c->half_live},
                                     {"dead", c->dead},           {"land", c->land},
                                     {"parasites", c->parasites}, {"transit", c->transit},
                                     {"highest", c->highest}};
    re2d_begin_object(w, "counts");
    re2d_write_named_ints(w, counts, RE2D_COUNT(counts));
    re2d_begin_object(w, "decorators");
    for (int32_t group = 0; group < RE2D_DECORATOR_GROUPS; group++)
        re2d_write_int(w, re2d_group_names[group], c->groups[group]);
    re2d_end_object(w);
    re2d_end_object(w);
}

re2d_bytes re2d_encode_land_manifest(re2d_pool *pool, const re2d_land *land,
                                     const re2d_land_origin *origin,
                                     const re2d_land_listing files[RE2D_LAND_FILES])
{
    re2d_writer w = {.out.pool = pool};
    re2d_begin_object(&w, NULL);
    re2d_write_int(&w, "version", 1);
    if (!origin->recipe)
        re2d_write_int(&w, "revision", origin->revision);
    re2d_write_land_settings(&w, land, origin);
    re2d_write_land_counts(&w, land);
    re2d_begin_object(&w, "files");
    for (re2d_land_file file = 0; file < RE2D_LAND_FILES; file++) {
        if (!files[file].size)
            continue;
        re2d_begin_object(&w, re2d_land_file_name(file));
        re2d_write_int(&w, "size", (int64_t)files[file].size);
        re2d_write_text(&w, "crc32", re2d_format(pool, "%08x", files[file].crc));
        re2d_end_object(&w);
    }
    re2d_end_object(&w);
    re2d_end_object(&w);
    return re2d_writer_pretty(&w);
}

re2d_bytes re2d_encode_state_manifest(re2d_pool *pool, const re2d_land *land, uint32_t template_crc,
                                      const char *textures, bool checks)
{
    re2d_writer w = {.out.pool = pool};
    re2d_begin_object(&w, NULL);
    re2d_write_int(&w, "version", 1);
    re2d_write_text(&w, "templateCrc32", re2d_format(pool, "%08x", template_crc));
    if (checks)
        re2d_write_bool(&w, "check", true);
    re2d_write_land_settings(&w, land, &(re2d_land_origin){.textures = textures});
    re2d_end_object(&w);
    return re2d_writer_pretty(&w);
}

re2d_bytes re2d_encode_land_objects(re2d_pool *pool, const re2d_land *land)
{
    re2d_writer w = {.out.pool = pool};
    re2d_begin_object(&w, NULL);
    re2d_write_int(&w, "version", 1);
    re2d_begin_array(&w, "objects");
    RE2D_EACH (object, land->objects) {
        re2d_begin_object(&w, NULL);
        re2d_write_text(&w, "name", object->name);
        re2d_write_ints(&w, "at", (const int32_t[]){object->x, object->y}, 2);
        if (object->extras)
            re2d_write_raw(&w, NULL, object->extras);
        re2d_end_object(&w);
    }
    re2d_end_array(&w);
    re2d_end_object(&w);
    return re2d_writer_pretty(&w);
}
