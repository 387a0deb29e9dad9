/* Landscape folders: a bake, the clients' part published from a state, and a server's state. */
#ifndef RE2D_LIB_LANDSCAPE_FOLDER_H
#define RE2D_LIB_LANDSCAPE_FOLDER_H

#include "formats/landscape/manifest.h"
#include "lib/output.h"

/* A zeroed one may be closed. */
typedef struct {
    re2d_files *files;
    re2d_json manifest;
    re2d_folder_kind kind;
    const char *path;
    re2d_land land;        /* lattice and settings once opened, planes once loaded */
    const char *textures;  /* the artist's folder, or NULL */
    uint32_t template_crc; /* of the server's template: this bake's, or the one a state came from */
    uint32_t revision;     /* of a published folder; of a state once loaded to look at */
    bool checks;           /* a state's manifest asks for advice as warnings */
    re2d_bytes objects;    /* the file of the land's objects, once they are loaded */
    re2d_land_listing listed[RE2D_LAND_FILES];
} re2d_land_folder;

/* Reads the manifest. `path` may also be that file itself. `files` must last as long as the folder.
 */
bool re2d_land_folder_open(re2d_land_folder *folder, re2d_files *files, const char *path,
                           re2d_diags *diags);
/* Loads the server's records, or a published folder's client words. It must obey every rule. */
bool re2d_land_folder_load(re2d_land_folder *folder);
/* Loads what a client has, light included; a state is lit as publishing would. */
bool re2d_land_folder_load_client(re2d_land_folder *folder);
/* Loads a bake's or a state's objects, if it has any. */
bool re2d_land_folder_load_objects(re2d_land_folder *folder);
/* The bytes of one array. A wrong checksum is reported, but the bytes are still given, so that a
   check can name vertices. */
bool re2d_land_folder_read_array(re2d_pool *pool, const re2d_land_folder *folder,
                                 re2d_land_file file, re2d_bytes *bytes);
/* Refuses a folder of another kind. */
bool re2d_land_folder_is(const re2d_land_folder *folder, re2d_folder_kind kind);
/* Every rule, every checksum, and that all the files agree. */
bool re2d_land_folder_check(re2d_land_folder *folder);
void re2d_land_folder_close(re2d_land_folder *folder);

/* Replaces the folder whole, if it is absent, empty or an earlier bake with nothing else in it. */
bool re2d_land_save(const re2d_files *files, const char *path, const re2d_land *land,
                    const re2d_land_origin *origin, re2d_diags *diags);
/* A 16-bit heightmap, masks, and the recipe that bakes them back, into a new folder. */
bool re2d_land_export(const char *path, const re2d_land *land, re2d_texts *written,
                      re2d_diags *diags);
/* Opens a folder output that must not replace anything. Close it whatever the result. */
bool re2d_new_folder_open(re2d_output *output, const char *path, re2d_diags *diags);
/* A manifest names the artist's folder from where it lies, so that the two can move together. */
const char *re2d_textures_from(re2d_output *output, const char *textures);

#endif
