/* An edit on a list of vertices, as a bake and play both make it. */
#include "landscape/codes.h"
#include "landscape/recipe.h"

void re2d_edit_heights(re2d_land *land, const re2d_edit *edit, const re2d_ints *vertices)
{
    RE2D_EACH (at, *vertices) {
        const int32_t level =
            (edit->flattens ? edit->flatten + RE2D_SEA_LEVEL : land->level[*at]) + edit->raise;
        land->level[*at] = (uint8_t)RE2D_CLAMP(level, 0, 255);
    }
}

/* Returns whether all of it was allowed. */
static bool dress_within_rules(re2d_land *land, size_t at, re2d_dressing dressing)
{
    const bool wet = land->level[at] < RE2D_SEA_LEVEL;
    const bool open_sea = land->level[at] == 0;
    const bool refused =
        (wet && (dressing.type > RE2DL_BOTTOM || dressing.decorator > 0)) ||
        (open_sea && (dressing.grass > 0 || dressing.snow > 0 || dressing.burned > 0));
    if (wet)
        dressing = (re2d_dressing){-1, dressing.grass, dressing.snow, dressing.burned, -1};
    if (!open_sea)
        re2d_apply_dressing(land, at, &dressing);
    return !refused;
}

void re2d_finish_edit(re2d_land *land, const re2d_edit *edit, const re2d_ints *vertices,
                      const uint8_t *wanted, re2d_diags *diags)
{
    int32_t overridden = 0;
    size_t first = 0;
    RE2D_EACH (index, *vertices) {
        const size_t at = (size_t)*index;
        const bool kept = dress_within_rules(land, at, edit->does) &&
                          !(wanted && re2d_edits_height(edit) && wanted[at] != land->level[at]);
        if (!kept && overridden++ == 0)
            first = at;
    }
    const re2d_where where = RE2D_AT(edit->origin, NULL);
    if (vertices->count == 0)
        re2d_report(diags, RE2D_D_EDIT_OVERRIDDEN, where,
                    "this edit covers no vertex of the world");
    if (overridden)
        re2d_report(diags, RE2D_D_EDIT_OVERRIDDEN, where,
                    "the rules for border, shore and water override this edit at %d of its %d "
                    "vertices, the first at (%d, %d)",
                    overridden, vertices->count, re2d_x_of(land, first), re2d_y_of(land, first));
}
