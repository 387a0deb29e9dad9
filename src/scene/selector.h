/* Selectors say which things an edit is about. They name things by what the author wrote, so they
   survive a rebake. All members given must match. */
#ifndef RE2D_SCENE_SELECTOR_H
#define RE2D_SCENE_SELECTOR_H

#include "scene/scene.h"

typedef enum {
    RE2D_SELECT_SURFACES,
    RE2D_SELECT_SPANS,
    RE2D_SELECT_PORTALS,
    RE2D_SELECTABLES
} re2d_selectable;

/* A name or a glob; or, with no text, an index. An index that is NaN matches nothing. */
typedef struct {
    const char *text;
    double index;
    re2d_where where;
} re2d_pattern;

/* Any of them may match. */
typedef struct {
    bool given;
    bool is_list; /* written as an array, of any length */
    RE2D_LIST(re2d_pattern) list;
} re2d_patterns;

/* The first three are those of re2d_surface_kind. */
typedef enum {
    RE2D_PICK_WALL,
    RE2D_PICK_FLOOR,
    RE2D_PICK_CEILING,
    RE2D_PICK_CLOSURE
} re2d_pick_kind;

/* In that order, ending in NULL. */
extern const char *const re2d_pick_kind_names[];

typedef struct {
    re2d_patterns id;
    re2d_patterns cell;
    re2d_patterns tag;
    re2d_patterns room;
    uint32_t kinds; /* a bit for each re2d_pick_kind; 0 for any */
    bool has_color;
    uint32_t color;
    bool has_box;
    re2d_box box; /* which must hold the whole thing */
    re2d_where where;
} re2d_selector;

/* Whether it has no member, and so says nothing. */
bool re2d_selector_is_empty(const re2d_selector *selector);
/* The indices, ascending, in `pool`. To match nothing is an error, as is an id in a list that
   nothing has. */
re2d_ints re2d_scene_select(re2d_scene *scene, re2d_selectable what, const re2d_selector *selector,
                            re2d_pool *pool, re2d_diags *diags);
/* For a wall that two rooms share, and that the selector has selected: whether it names this face.
 */
bool re2d_selects_face(re2d_scene *scene, const re2d_selector *selector, int32_t wall, bool back);
/* The one thing that an id or glob stands for; otherwise -1, with an error. */
int32_t re2d_scene_select_one(re2d_scene *scene, re2d_selectable what, re2d_pattern id,
                              re2d_diags *diags);

#endif
