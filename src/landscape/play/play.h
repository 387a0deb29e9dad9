/* Changes to a running server's landscape. The baked heights stay; play is a small change on top.
 */
#ifndef RE2D_LANDSCAPE_PLAY_PLAY_H
#define RE2D_LANDSCAPE_PLAY_PLAY_H

#include "landscape/play/changes.h"
#include "landscape/recipe.h"

/* A landscape that is played on. It must obey the rules. */
typedef struct {
    re2d_land *land;
    /* Called before rows are looked at, so that they can be loaded only then. Or NULL. */
    void (*fetch)(void *context, int32_t first_row, int32_t last_row);
    void *context;
    uint8_t *marks;    /* NULL at first; then scratch in the land's pool, zero between patches */
    bool heeds_advice; /* which is then given as warnings, not notes */
} re2d_board;

/* Applies the edits and repairs shore, shelf, transit and decorators, at a cost that follows the
   edits and the water that they join or part. Lists, in their order, the vertices that changed or
   were acted on. A refusal changes nothing. */
bool re2d_patch_land(re2d_pool *pool, re2d_board *board, const re2d_edits *edits,
                     re2d_vertex_changes *changes, re2d_diags *diags);
void re2d_undo_changes(re2d_land *land, const re2d_vertex_changes *changes);

typedef struct {
    int64_t heights;
    int64_t decorators;
    int64_t modifiers;
} re2d_play_counts;

typedef struct {
    re2d_play_counts carried;
    re2d_play_counts lost;
} re2d_migration;

/* Carries play onto `land`, a fresh template of the same lattice, and warns of what no longer fits.
   Play is what distinguishes `state` from its template `old`, and what the plane `acted` has; that
   gains the former. */
re2d_migration re2d_migrate_land(const re2d_land *state, const re2d_land *old, uint8_t *acted,
                                 re2d_land *land, re2d_diags *diags);
/* Warns of an object whose vertex can no longer be stood on. */
void re2d_warn_object_lost(const re2d_land *land, const re2d_land_object *object, re2d_where where,
                           re2d_diags *diags);

#endif
