/* The JSON files of a landscape folder: a bake's manifest and objects, and a state's manifest. */
#ifndef RE2D_FORMATS_LANDSCAPE_MANIFEST_H
#define RE2D_FORMATS_LANDSCAPE_MANIFEST_H

#include "formats/json/writer.h"
#include "formats/landscape/arrays.h"
#include "formats/landscape/recipe_file.h"

#define RE2D_MANIFEST "landscape.json"
#define RE2D_STATE_MANIFEST "state.json"
#define RE2D_STATE_RECORDS "server.state.landscape.binary"
#define RE2D_OBJECTS "server/landscape.objects.json"
#define RE2D_MINIMAP "client/client.minimap.png"

typedef enum {
    RE2D_FOLDER_BAKE,
    RE2D_FOLDER_PUBLISHED,
    RE2D_FOLDER_STATE
} re2d_folder_kind;

typedef struct {
    size_t size; /* 0 if the folder has no such file */
    uint32_t crc;
} re2d_land_listing;

/* What a manifest says besides the landscape's lattice and settings. */
typedef struct {
    re2d_folder_kind kind;
    const char *textures;  /* as written, or NULL */
    uint32_t template_crc; /* of the server's template: this bake's, or the one a state came from */
    uint32_t revision;     /* of a published landscape; 0 if it names none */
    re2d_land_listing files[RE2D_LAND_FILES];
} re2d_land_manifest;

/* Where a landscape came from; a published one has neither recipe nor report. */
typedef struct {
    const re2d_recipe *recipe;
    const re2d_land_report *report;
    const char *textures;
    uint32_t revision; /* of the state that was published */
} re2d_land_origin;

const char *re2d_folder_kind_name(re2d_folder_kind kind);
/* Gives `land` its lattice and settings, which point into the document. */
bool re2d_read_land_manifest(re2d_object root, bool is_state, re2d_land_manifest *manifest,
                             re2d_land *land);
/* Gives `land` the names and places of the objects. */
void re2d_read_land_objects(re2d_object root, re2d_land *land);
/* These report what the document says that is not true of `land`. */
void re2d_check_manifest_counts(re2d_object root, const re2d_land *land);
void re2d_check_land_objects(re2d_object root, const re2d_land *land);

re2d_bytes re2d_encode_land_manifest(re2d_pool *pool, const re2d_land *land,
                                     const re2d_land_origin *origin,
                                     const re2d_land_listing files[RE2D_LAND_FILES]);
re2d_bytes re2d_encode_state_manifest(re2d_pool *pool, const re2d_land *land, uint32_t template_crc,
                                      const char *textures, bool checks);
re2d_bytes re2d_encode_land_objects(re2d_pool *pool, const re2d_land *land);

/* Members of a manifest, and of reports. */
void re2d_write_land_settings(re2d_writer *w, const re2d_land *land,
                              const re2d_land_origin *origin);
void re2d_write_land_counts(re2d_writer *w, const re2d_land *land);
void re2d_write_counts(re2d_writer *w, const re2d_land_counts *counts);

#endif
