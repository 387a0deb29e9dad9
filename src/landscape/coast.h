/* The rules that every landscape satisfies: making them hold, and checking that they do. */
#ifndef RE2D_LANDSCAPE_COAST_H
#define RE2D_LANDSCAPE_COAST_H

#include "landscape/land.h"

/* Border, shore and shelf. With `slope_shelf` the shelf also falls away from the coast, as in a
   fresh bake; without, only what breaks a rule is touched, as in play. */
void re2d_settle_coast(re2d_land *land, bool slope_shelf);
/* Sets every vertex's transit flag in `transit`. */
void re2d_find_transit(const re2d_land *land, uint8_t *transit);
/* Sets `ocean` to 1 for the water that is joined to the transit zone, and to 0 elsewhere. */
void re2d_find_ocean(const re2d_land *land, uint8_t *ocean);
/* Takes decorators out of the water, and modifiers out of the open sea. */
void re2d_clear_water(re2d_land *land);
/* Reports the first vertex that breaks each rule, and how many do. */
bool re2d_check_land_rules(const re2d_land *land, re2d_diags *diags);

#endif
