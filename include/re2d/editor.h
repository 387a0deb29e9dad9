/* The part of libre2d that a viewer or an editor needs: watching files, pointing at things, and
   painting. The rules at the top of re2d.h hold here too. `re2dbake view` is made of these two
   headers and SDL. */
#ifndef RE2D_EDITOR_H
#define RE2D_EDITOR_H

#include "re2d/re2d.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Files ---- */

/* Whether a source is for re2db_landscape_open() rather than re2db_world_open(). */
RE2DB_API re2db_status re2db_is_landscape(re2db_context *context, re2db_source source,
                                          bool *is_landscape);

/* Files on the disk, as calls read them. It belongs to no context. */
typedef struct re2db_watch re2db_watch;

RE2DB_API re2db_watch *re2db_watch_new(void);
RE2DB_API void re2db_watch_free(re2db_watch *watch);
/* Adds what the context's latest call read or looked for, whether or not that call failed. */
RE2DB_API void re2db_watch_add(re2db_watch *watch, const re2db_context *context);
/* Whether any now has other bytes, is gone or has appeared, even if that happened during the call.
   A file is read only when its size, times or identity change, so this may be asked every frame. */
RE2DB_API bool re2db_watch_changed(re2db_watch *watch);

/* ---- Pictures ---- */

/* The names that re2db_world_draw() and a landscape's shot take, from "final"; NULL past the last.
 */
RE2DB_API const char *re2db_world_view_name(int32_t index);
RE2DB_API const char *re2db_landscape_view_name(int32_t index);
/* Writes the bytes that `re2dbake render` would for these pixels. It replaces no file but a PNG. */
RE2DB_API re2db_status re2db_save_png(re2db_context *context, const char *path,
                                      const re2db_image *image);

enum {
    RE2DB_LETTER_WIDTH = 6, /* pixels at a scale of 1 */
    RE2DB_LETTER_HEIGHT = 10
};

/* Draws one line from its top left, in 0xRRGGBB, at a `scale` from 1 to 64. A character that is not
   ASCII shows as a box. The image's rows must be packed, and its pixels aligned to four bytes. */
RE2DB_API re2db_status re2db_draw_text(re2db_context *context, const re2db_image *image,
                                       const char *text, int32_t x, int32_t y, int32_t scale,
                                       uint32_t color);

/* A pixel of a picture of some size, from its top left. */
typedef struct {
    int32_t column;
    int32_t row;
    int32_t width;
    int32_t height;
} re2db_pixel;

/* ---- Worlds ---- */

typedef struct {
    float radius;
    float height;
    float step;
} re2db_player;

/* The map's "player"; for one with none, 16, 56 and 24. */
RE2DB_API re2db_player re2db_world_player(const re2db_world *world);
/* The first portal that the author wrote, open or closed, on the camera's line of sight; or -1. */
RE2DB_API re2db_status re2db_door_ahead(re2db_world *world, const re2db_camera *camera,
                                        int32_t *portal);

typedef struct {
    int32_t surface; /* -1 for the background; `point` and `line` are then 0 */
    re2db_point point;
    const char *file; /* where the surface was written, or NULL */
    int32_t line;
    const char *text; /* all that and where its light comes from, in lines for people */
} re2db_explanation;

/* What `re2dbake query pixel` answers. The pixel must be in the picture. The texts last as long as
   diagnostics do. */
RE2DB_API re2db_status re2db_explain_pixel(re2db_world *world, const re2db_camera *camera,
                                           re2db_pixel pixel, re2db_explanation *explanation);

/* ---- Landscapes ---- */

/* The shot of its scene, or else of the whole island, in a picture of this size. Its centre and
   zoom are given as numbers, and its view is never NULL. */
RE2DB_API re2db_status re2db_landscape_first_shot(re2db_landscape *landscape, int32_t width,
                                                  int32_t height, re2db_landscape_shot *shot);

typedef struct {
    re2dl_point place; /* on the lattice, between vertices */
    int32_t x;         /* the nearest vertex, which may be dead or off the lattice */
    int32_t y;
} re2db_ground;

/* The ground that a pixel shows. It may be up to 1,000,000 outside the picture, as for panning. */
RE2DB_API re2db_status re2db_landscape_pick(re2db_landscape *landscape,
                                            const re2db_landscape_shot *shot, re2db_pixel pixel,
                                            re2db_ground *ground);

typedef struct {
    double azimuth_deg;   /* clockwise from north */
    double elevation_deg; /* from 0 to 90 */
} re2db_sun;

RE2DB_API re2db_sun re2db_landscape_sun(const re2db_landscape *landscape);
/* Whether it has the horizon table, by which a game and `render --sun` move the sun. */
RE2DB_API bool re2db_landscape_has_horizon(const re2db_landscape *landscape);
/* Lights it again: by its horizon table if it has one, as `render --sun` does, and otherwise as a
   bake with that sun would. After that it can no longer be saved. */
RE2DB_API re2db_status re2db_landscape_set_sun(re2db_landscape *landscape, re2db_sun sun);

/* The last file of edits that its recipe names, which lasts as long as the landscape; or NULL. */
RE2DB_API const char *re2db_landscape_edits_file(const re2db_landscape *landscape);

typedef enum {
    RE2DB_BRUSH_MODIFIER, /* the value is one of re2dl_modifier() */
    RE2DB_BRUSH_TYPE,     /* from RE2DL_BOTTOM to RE2DL_SAND */
    RE2DB_BRUSH_RAISE     /* steps, from -255 to 255 */
} re2db_brush;

enum {
    RE2DB_STROKE_POINTS = 1024
};

typedef struct {
    re2db_brush brush;
    int32_t value;
    double radius;             /* in steps between vertices, from 0.5 to 1024 */
    const re2dl_point *points; /* places on the lattice */
    int32_t count;             /* from 1 to RE2DB_STROKE_POINTS */
} re2db_stroke;

/* Adds a stroke as the last of the "edits" of a file on the disk, which is made if it is absent. It
   shows when the landscape is opened again. A file that writing would harm is RE2DB_BAD_INPUT: one
   with comments, a recipe, or one whose "space" is not the lattice. */
RE2DB_API re2db_status re2db_stroke_add(re2db_context *context, const char *path,
                                        const re2db_stroke *stroke);
/* Takes it out again; RE2DB_BAD_INPUT unless it is still the last. */
RE2DB_API re2db_status re2db_stroke_remove(re2db_context *context, const char *path,
                                           const re2db_stroke *stroke);

#ifdef __cplusplus
}
#endif

#endif
