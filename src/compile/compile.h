/* The world compiler: a map in, a world with its tables out. */
#ifndef RE2D_COMPILE_COMPILE_H
#define RE2D_COMPILE_COMPILE_H

#include "compile/map.h"
#include "compile/regions.h"
#include "light/shadows.h"
#include "world/derive.h"

/* The engine's compiler prints some numbers with six digits and bakes what it reads back. */
typedef enum {
    /* Do so too, so that a map which it bakes keeps its bytes. Only if that gives no valid world,
       lower again as below. */
    RE2D_ENGINE_ROUNDING,
    RE2D_NO_ROUNDING /* keep every digit, and weld the edges that miss each other by a hair */
} re2d_rounding;

/* Where the engine's own compiler is followed. Zeroed, this is what `bake` does. */
typedef struct {
    re2d_rounding rounding;
    re2d_bands bands;          /* of the v6 target */
    bool stepped;              /* its output for the 2D API: slopes as steps, nothing merged or
                                  joined, and no derived tables */
    bool engine_source;        /* know only the map's keys and forms that it knows */
    bool stop_at_field_errors; /* look at no geometry in a map that has errors already */
} re2d_compat_options;

/* Zeroed options are the defaults. */
typedef struct {
    re2d_target target; /* AUTO leaves it to the map's own, then to its content */
    float region_size;  /* 0 for the map's own */
    bool shadow_tables;
    bool any_doors; /* see re2d_shadows */
    re2d_compat_options compat;
} re2d_compile_options;

/* What the stages found on the way. A failed compile leaves what it had by then. */
typedef struct {
    re2d_world draft; /* the written cells, walls and portals, with those of polygons and brushes */
    re2d_brush_yield brushes;
    re2d_regions regions; /* for the v6 target, and for rooms */
} re2d_compile_report;

/* A zeroed bake may be freed. */
typedef struct {
    re2d_world world;
    re2d_shadows shadows; /* empty unless asked for */
    re2d_target target;
    const char *target_reason;
    re2d_compile_report report;
} re2d_bake;

/* The bake refers to the map's strings, so the map must outlive it. Free the bake whatever the
   result. */
bool re2d_compile(const re2d_map *map, const re2d_compile_options *options, re2d_bake *bake,
                  re2d_diags *diags);
void re2d_bake_free(re2d_bake *bake);

#endif
