/* Brushes and strokes. A stroke only ever goes to the file of edits; it shows when the recipe has
   been baked again, so what the artist sees is what a build will make. */
#ifndef RE2D_CLI_VIEW_PAINT_H
#define RE2D_CLI_VIEW_PAINT_H

#include "re2d/editor.h"

#include <SDL.h>

typedef struct viewer viewer;

typedef struct {
    SDL_Scancode key;
    re2db_brush kind;
    int32_t value;
    const char *name;
} view_brush;

typedef struct view_stroke {
    const view_brush *brush;
    double radius;
    int32_t count;
    re2dl_point points[RE2DB_STROKE_POINTS];
    SDL_Point pixels[RE2DB_STROKE_POINTS]; /* where in the window they were drawn */
    struct view_stroke *older;
} view_stroke;

/* A zeroed one has no brush in hand, and may be freed. */
typedef struct {
    const view_brush *brush;
    int32_t size;         /* a place in the list of radii, from the usual one */
    view_stroke *drawing; /* while the button is down */
    view_stroke *done;    /* the newest first, as in the next */
    view_stroke *undone;
    int32_t unseen; /* of those done, how many the picture does not show yet */
} view_painter;

void view_painter_free(view_painter *painter);
double view_brush_radius(const view_painter *painter);
/* Of a type of ground. */
const char *view_type_name(int32_t type);
/* Chooses a brush or its size, undoes or redoes. */
void view_paint_key(viewer *v, const SDL_Keysym *key);
/* Begins or extends a stroke. */
void view_paint_at(viewer *v, re2db_ground ground, SDL_Point pixel);
void view_finish_stroke(viewer *v);
/* The brush's outline, and the strokes that are not baked yet. */
void view_mark_paint(const viewer *v, SDL_Surface *surface);

#endif
