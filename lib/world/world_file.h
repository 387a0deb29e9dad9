/* A world from any of its three forms, ready to be drawn, asked or written. */
#ifndef RE2D_LIB_WORLD_WORLD_FILE_H
#define RE2D_LIB_WORLD_WORLD_FILE_H

#include "formats/world/bake_file.h"
#include "formats/world/light_file.h"
#include "formats/world/map_read.h"
#include "lib/files.h"

/* Zeroed options are the defaults. */
typedef struct {
    re2d_files *files;    /* what reads and lists the inputs; NULL for the disk and no list */
    re2d_target target;   /* AUTO leaves it to the map's own "target", then to its content */
    float region_size;    /* 0 for the map's own */
    bool shadow_tables;   /* bake a source's now; otherwise whoever needs them makes them */
    bool any_doors;       /* see re2d_shadows */
    bool skip_light_file; /* do not look for the .re2dlight beside a bake */
    re2d_compat_options compat;
    bool has_runtime; /* otherwise a scene says which, or it is the contract */
    re2d_runtime runtime;
} re2d_world_options;

/* A zeroed one may be freed. It is large and points into itself: keep it in one place. */
typedef struct {
    re2d_json json;
    const re2d_files *files; /* of its options; saving replaces none of them */
    bool baked;
    re2d_map map;               /* empty for a bake */
    re2d_compile_report report; /* likewise */
    re2d_world world;
    re2d_shadows shadows; /* for a bake, those read from beside it */
    re2d_light_state light_state;
    re2d_target target;
    const char *target_reason;
    /* Of the world as it was loaded, whatever is edited afterwards: */
    re2d_bytes payload;
    int32_t wire_version;
    uint64_t checksum;
} re2d_world_file;

/* Each loads a bake or compiles a source. Free `file` whatever the result. */
bool re2d_world_load(re2d_world_file *file, const char *path, const re2d_world_options *options,
                     re2d_diags *diags);
/* `name` is for diagnostics, and for finding the files beside it. The bytes are not kept. */
bool re2d_world_from_bytes(re2d_world_file *file, const char *name, re2d_bytes bytes,
                           const re2d_world_options *options, re2d_diags *diags);
/* Takes over `json`. */
bool re2d_world_from_json(re2d_world_file *file, re2d_json *json,
                          const re2d_world_options *options);
/* "map", "native" or "baked". */
const char *re2d_world_form(const re2d_world_file *file);
/* The size of the regions that the game would read from its bake or native JSON; 0 if none. */
float re2d_world_region_size(const re2d_world_file *file);
void re2d_world_file_free(re2d_world_file *file);

/* Whether the engine would load the bake of a source. A bake passed when it was loaded. */
bool re2d_world_verify(const re2d_world_file *file);
/* For a source that has not been edited: verifies it, and writes the text of its .re2dworld. */
bool re2d_world_encode(const re2d_world_file *file, re2d_writer *w);
/* The bytes of its .re2dlight, with the tables that it has. */
re2d_bytes re2d_world_encode_tables(re2d_pool *pool, const re2d_world_file *file);
/* Puts an encoded world at `path`, and with `tables` its .re2dlight beside it; for that, it must
   have been compiled with `shadow_tables`. Without `tables`, those of an earlier bake are removed.
 */
bool re2d_world_save(re2d_world_file *file, re2d_bytes text, const char *path, bool tables);
const char *re2d_light_path(re2d_pool *pool, const char *world_path);
/* Refuses, with an error, a target that exists and is not an earlier bake. Otherwise gives that
   bake's wire version, or 0. */
bool re2d_may_replace_world(const char *path, int32_t *version, re2d_diags *diags);

#endif
