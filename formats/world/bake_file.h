/* .re2dworld: the lowered world as native JSON, and the payload that the engine loads. */
#ifndef RE2D_FORMATS_WORLD_BAKE_FILE_H
#define RE2D_FORMATS_WORLD_BAKE_FILE_H

#include "compile/compile.h"
#include "formats/json/document.h"
#include "formats/json/writer.h"
#include "formats/world/wire.h"

typedef struct {
    re2d_bytes bytes;
    int32_t version;
    uint64_t checksum;
} re2d_payload;

/* All that goes into the text. */
typedef struct {
    const re2d_world *world;
    re2d_target target;
    re2d_payload payload;
    const re2d_map *map;
    const re2d_compile_report *report;
    const cJSON *compiler_block; /* of an earlier bake, where there is no source; or NULL */
    re2d_json *source;           /* whose "ignore" lists are to be kept; or NULL */
} re2d_bake_contents;

/* Of a world that has its derived tables. */
re2d_payload re2d_make_payload(re2d_pool *pool, const re2d_world *world, re2d_target target);
/* Decodes it again by the loader's rules, and reports what the engine would refuse. */
bool re2d_verify_payload(const re2d_payload *payload, re2d_diags *diags);
void re2d_write_bake(re2d_writer *w, const re2d_bake_contents *contents);
/* The members "walls" and "cells" of native JSON. */
void re2d_write_walls_and_cells(re2d_writer *w, const re2d_world *world, int32_t walls, bool names);
/* The members that native JSON and map source have alike. */
void re2d_write_span_members(re2d_writer *w, const re2d_span *span, bool names);
void re2d_write_wall_members(re2d_writer *w, const re2d_wall *wall);
void re2d_write_portal_members(re2d_writer *w, const re2d_world *world, const re2d_portal *portal);
void re2d_write_openings(re2d_writer *w, const re2d_world *world, const re2d_portal *portal);

bool re2d_is_bake(const re2d_json *json);
/* By the loader's rules. The payload and the markers' ids belong to the document. Free `world`
   whatever the result. */
bool re2d_read_bake(re2d_json *json, re2d_world *world, re2d_payload *payload);

#endif
