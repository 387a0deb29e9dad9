/* The "compiler" member of a v6 bake, and the parts of it that `world-compile` also reports. */
#ifndef RE2D_FORMATS_WORLD_COMPILER_BLOCK_H
#define RE2D_FORMATS_WORLD_COMPILER_BLOCK_H

#include "compile/compile.h"
#include "formats/json/writer.h"

typedef struct {
    int32_t solids;
    int32_t tools;
    int32_t polygons;
    int32_t subtracts;
    int32_t holes;
    int32_t entities;
    int32_t brush_entities;
} re2d_brush_counts;

re2d_brush_counts re2d_count_brushes(const re2d_map *map);
void re2d_write_brush_entities(re2d_writer *w, const char *key, const re2d_map *map);
void re2d_write_compiler_block(re2d_writer *w, const re2d_map *map,
                               const re2d_compile_report *report);

#endif
