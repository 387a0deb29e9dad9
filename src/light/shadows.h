/* Shadow tables: for each shadow lamp and each surface in its range, the surfaces that come
   between them. They hold until the lamp or a span is moved, and most for any state of the doors.
 */
#ifndef RE2D_LIGHT_SHADOWS_H
#define RE2D_LIGHT_SHADOWS_H

#include "world/face.h"

/* A row's count where the lamp is proved to light nothing of the surface. */
#define RE2D_DARK (-1)
/* Set on a blocker that is a closure, and so blocks only while its door is shut. */
#define RE2D_DOOR_BIT 0x40000000

/* A lamp with more surfaces than this in range gets a table for the doors as they are. */
#define RE2D_ANY_DOORS_SURFACES 1024

typedef struct {
    int32_t surface;
    int32_t first;
    int32_t count;
} re2d_shadow_row;

/* Rows are by rising surface. A surface in range with no row is lit. */
typedef struct {
    bool present;
    bool doors_fixed; /* it holds only until a door in range opens or shuts */
    float at[3];      /* the lamp as it was when the table was made */
    float radius;
    RE2D_LIST(re2d_shadow_row) rows;
    re2d_ints blockers;
} re2d_shadow_table;

/* Zeroed tables are empty and may be freed. */
typedef struct {
    re2d_pool pool;
    bool any_doors;                                          /* whatever a table then costs */
    re2d_shadow_table lamps[RE2D_LAMP_SLOTS + RE2D_CASTERS]; /* see re2d_table_index() */
} re2d_shadows;

/* A caster's table goes by its slot, or if no file could hold that, by its place among them. */
static inline int32_t re2d_table_index(const int32_t casters[RE2D_CASTERS], int32_t place)
{
    return casters[place] < RE2D_LAMP_SLOTS ? casters[place] : RE2D_LAMP_SLOTS + place;
}

/* Makes the table of each caster that lacks one or has moved. The world must be indexed, and
   the lamps' reach up to date. */
void re2d_shadows_update(re2d_shadows *shadows, const re2d_world *world);
bool re2d_shadows_are_current(const re2d_shadows *shadows, const re2d_world *world);
/* Voids one table, and gives its memory back. */
void re2d_shadows_drop(re2d_shadows *shadows, int32_t index);
void re2d_shadows_free(re2d_shadows *shadows);

enum {
    RE2D_SHADOW_SIDES = 6
};

/* The engine's ray test from `lamp` against the patch `blocker`, for all points of `receiver` at
   once: the ray is stopped where every one of `sides`, in the receiver's coordinates, holds.
   Returns how many there are, each with a unit gradient; or -1 if no ray is stopped. A surface is
   never shadowed by its own plane, where the engine has rounding speckle. */
int32_t re2d_shadow_sides(re2d_vec lamp, const re2d_vec blocker[4], const re2d_face *receiver,
                          re2d_linear sides[RE2D_SHADOW_SIDES]);

#endif
