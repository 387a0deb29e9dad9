/* Which lamps light which spans, and what they add. */
#ifndef RE2D_LIGHT_LAMPS_H
#define RE2D_LIGHT_LAMPS_H

#include "world/world.h"

/* The engine's margin on the way from a lamp to a point: a hit outside it casts no shadow. */
#define RE2D_SHADOW_FIRST 0.0001
#define RE2D_SHADOW_LAST 0.9999

/* Floods a lamp's reach through the open portals. An idle lamp reaches nothing. */
void re2d_update_lamp(re2d_world *world, int32_t slot);
void re2d_update_lamps(re2d_world *world);
/* Intensity with flicker. */
float re2d_lamp_strength(const re2d_lamp *lamp);
/* The lamps that light a span: the lowest slots that reach it, or its ranking. Returns how many. */
int32_t re2d_selected_lamps(const re2d_span *span, int32_t slots[RE2D_SPAN_LAMPS]);
bool re2d_span_selects(const re2d_span *span, int32_t slot);
bool re2d_lamp_reaches(const re2d_world *world, int32_t slot, int32_t span);
/* How many reach it, selected or not. */
int32_t re2d_reaching_lamps(const re2d_span *span);
/* The lamps that cast shadows: the lowest live slots with "shadow", or the world's ranking.
   Returns how many. */
int32_t re2d_find_casters(const re2d_world *world, int32_t slots[RE2D_CASTERS]);
bool re2d_is_caster(const re2d_world *world, int32_t slot);

typedef enum {
    RE2D_LAMP_LIGHTS,
    RE2D_LAMP_OUT_OF_RANGE,
    RE2D_LAMP_SWITCHED_OFF, /* lighting, or its "dynamic", is off */
    RE2D_LAMP_IN_NO_SPAN,
    RE2D_LAMP_NOT_REACHED,
    RE2D_LAMP_OVER_BUDGET,
    RE2D_LAMP_BEHIND,
    RE2D_LAMP_SHADOWED,
} re2d_lamp_outcome;

typedef struct {
    re2d_lamp_outcome outcome;
    int32_t blocker; /* the surface, if shadowed */
    float adds[3];
} re2d_lamp_effect;

/* What a lamp adds at a point that `span` (or -1) lights. A zero `normal` takes light from all
   sides. The world must be indexed. */
re2d_lamp_effect re2d_lamp_effect_at(const re2d_world *world, int32_t slot, int32_t span,
                                     const float point[3], re2d_vec normal);
/* The sum over the span's lamps. */
void re2d_lamplight(const re2d_world *world, int32_t span, const float point[3], re2d_vec normal,
                    float light[3]);
/* The engine's lightAt. False in no span. */
bool re2d_light_at(const re2d_world *world, const float point[3], float light[3]);

#endif
