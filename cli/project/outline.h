/* What a project must know of a scene before drawing it: what it shows, and its cameras. */
#ifndef RE2D_CLI_PROJECT_OUTLINE_H
#define RE2D_CLI_PROJECT_OUTLINE_H

#include "base/text.h"

/* Empty for a file that is no scene, or is broken; whatever loads it says so. */
typedef struct {
    const char *subject; /* the path of its world or landscape */
    bool is_landscape;
    bool has_baked_light;
    bool has_camera;    /* the one with no name */
    re2d_texts cameras; /* the names of the others */
} cli_outline;

/* Those read so far. A zeroed one is empty and ready; free its pool. */
typedef struct {
    re2d_pool pool;
    RE2D_LIST(cli_outline) list;
    re2d_table paths;
} cli_outlines;

cli_outline cli_outline_of(cli_outlines *outlines, const char *path);

#endif
