/* Lines on a face across which a page's filtering must not blend. */
#ifndef RE2D_LEVEL_SEAMS_H
#define RE2D_LEVEL_SEAMS_H

#include "level/plan.h"

typedef struct {
    double from[2]; /* in (u, v) */
    double to[2];
    double across[2]; /* unit; for a crease, toward the front of the surface that makes it */
    int32_t surface;  /* of a crease, in the source */
    bool cramped[2];  /* of a crease, front then back: that side is a slit, or inside a pillar */
} re2d_seam;

typedef RE2D_LIST(re2d_seam) re2d_seam_list;

typedef struct {
    re2d_seam_list creases; /* where another surface stands on the face, and light may step */
    re2d_seam_list borders; /* where the engine's lighting span may change */
} re2d_seams;

/* How far to either side of a seam its two sides are asked. */
static inline double re2d_step_aside(const re2d_unrolled *shape)
{
    return 0.05 + 4 * shape->rounding;
}

static inline bool re2d_is_in_span(const re2d_world *world, re2d_vec air)
{
    return re2d_span_at(world, (const float[]){(float)air.x, (float)air.y, (float)air.h}) >= 0;
}

re2d_seam_list re2d_find_creases(re2d_pool *pool, const re2d_level_plan *plan,
                                 const re2d_lit_face *face);
re2d_seams re2d_find_seams(re2d_pool *pool, const re2d_level_plan *plan, const re2d_lit_face *face);
/* Whether mending will darken the bright side of some crease, for the width of a page's texel. */
bool re2d_has_dark_line(const re2d_level_plan *plan, const re2d_lit_face *face);

enum {
    RE2D_LONGEST_RUN = 256
};

/* A run of texels in one row of a face. */
typedef struct {
    const re2d_lit_face *face;
    const re2d_page *page;
    int32_t first;
    int32_t count;
    int32_t row;
} re2d_texel_run;

/* Texels whose middles lie past the face's edge take the light of a face that continues it there,
   so that the two meet without a kink. */
void re2d_continue_light(const re2d_level_plan *plan, const re2d_texel_run *run, float (*light)[3]);
/* Texels that filtering would spread over a crease take the darker side's light, or the light of
   the only side that can be seen. They are marked in `creased`. */
void re2d_mend_creases(const re2d_level_plan *plan, const re2d_seams *seams,
                       const re2d_texel_run *run, float (*light)[3], bool *creased);
/* The span light of each texel. `mixed` marks those that filtering spreads under other span light,
   which must then get all their light from the emissive image. */
void re2d_find_span_light(const re2d_level_plan *plan, const re2d_seams *seams,
                          const re2d_texel_run *run, float (*span_light)[3], bool *mixed);

/* A texel shows texture * (albedo * span light + emissive). */
typedef struct {
    float albedo[3];
    float emissive[3];
} re2d_texel_shares;

/* For a texel that is both creased and mixed, and has `light`. The engine's span light steps
   exactly at the crease, so it can give the brighter side more without any reaching the darker. */
re2d_texel_shares re2d_step_with_span_light(const re2d_level_plan *plan, const re2d_texel_run *run,
                                            int32_t index, const float light[3]);

#endif
