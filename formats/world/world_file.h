/* A world from any of its three forms, ready to be drawn, asked or written. */
#ifndef RE2D_FORMATS_WORLD_WORLD_FILE_H
#define RE2D_FORMATS_WORLD_WORLD_FILE_H

#include "compile/regions.h"
#include "formats/json/writer.h"
#include "formats/world/light_file.h"
#include "formats/world/source.h"
#include "formats/world/wire.h"

typedef struct {
    re2d_target target; /* AUTO leaves it to the map's own "target", then to its content */
    bool old_compiler;  /* reproduce its bands, and stop where it stopped */
    bool stepped;       /* lower for the older API; the world gets no derived tables */
    float region_size;  /* 0 for the map's own */
} re2d_world_options;

/* A zeroed one may be freed. It is large and points into itself: keep it in one place. */
typedef struct {
    re2d_json json;
    re2d_source source; /* empty for a bake */
    re2d_world world;
    re2d_shadows shadows; /* for a bake, those read from beside it */
    re2d_regions regions;
    bool baked;
    re2d_target target;
    const char *target_reason;
    int32_t wire_version;
    uint64_t checksum; /* of a bake; of a source, once it has been encoded */
    re2d_light_state light_state;
} re2d_world_file;

/* Takes over `json`. */
bool re2d_world_from_json(re2d_world_file *file, re2d_json *json,
                          const re2d_world_options *options);
bool re2d_world_load(re2d_world_file *file, const char *path, const re2d_world_options *options,
                     re2d_diags *diags);
/* "map", "native" or "baked". */
const char *re2d_world_form(const re2d_world_file *file);
void re2d_world_file_free(re2d_world_file *file);

/* The text of the .re2dworld, after decoding it again by the loader's rules. Sets the checksum. */
bool re2d_world_encode(re2d_world_file *file, re2d_writer *w);
/* The members "walls" and "cells" of native JSON. */
void re2d_write_walls_and_cells(re2d_writer *w, const re2d_world *world, int32_t walls, bool names);
void re2d_write_openings(re2d_writer *w, const re2d_world *world, const re2d_portal *portal);

typedef struct {
    int32_t solids;
    int32_t tools;
    int32_t polygons;
    int32_t subtracts;
    int32_t holes;
    int32_t entities;
    int32_t brush_entities;
} re2d_brush_counts;

re2d_brush_counts re2d_count_brushes(const re2d_world_file *file);
void re2d_write_brush_entities(re2d_writer *w, const char *key, const re2d_world_file *file);
/* The "compiler" member that the v6 target carries. */
void re2d_write_compiler_block(re2d_writer *w, const re2d_world_file *file);
/* Puts an encoded world at `path`, and with `tables` its .re2dlight beside it. */
bool re2d_world_save(re2d_world_file *file, re2d_bytes text, const char *path, bool tables);
const char *re2d_light_path(re2d_pool *pool, const char *world_path);
/* Refuses, with an error, a target that exists and is not an earlier bake. Otherwise gives that
   bake's wire version, or 0. */
bool re2d_may_replace_world(const char *path, int32_t *version, re2d_diags *diags);

#endif
