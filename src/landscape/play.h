/* Changes to a running server's landscape. The baked heights stay; play is a small change on top.
 */
#ifndef RE2D_LANDSCAPE_PLAY_H
#define RE2D_LANDSCAPE_PLAY_H

#include "landscape/recipe.h"

/* Applies the edits and repairs shore, shelf, transit and decorators. After a refusal the land is
   in no defined state, so drop it. */
bool re2d_patch_land(re2d_land *land, const re2d_edits *edits, re2d_diags *diags);

typedef struct {
    int64_t heights;
    int64_t decorators;
    int64_t modifiers;
} re2d_play_counts;

/* Carries what distinguishes `state` from its template `old` onto `land`, a fresh template of the
   same lattice, and warns of what no longer fits. */
void re2d_migrate_land(const re2d_land *state, const re2d_land *old, re2d_land *land,
                       re2d_play_counts *carried, re2d_play_counts *lost, re2d_diags *diags);

#endif
