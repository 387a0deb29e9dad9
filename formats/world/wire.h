/* The payload of a baked world, versions 1 to 6. */
#ifndef RE2D_FORMATS_WORLD_WIRE_H
#define RE2D_FORMATS_WORLD_WIRE_H

#include "compile/target.h"
#include "formats/bytes.h"
#include "world/loader_rules.h"

static inline bool re2d_wire_has_flags(int32_t version)
{
    return version >= 5;
}

static inline bool re2d_wire_has_lighting(int32_t version)
{
    return version != 1 && version != 4;
}

static inline bool re2d_wire_has_names(int32_t version)
{
    return version >= 3;
}

static inline bool re2d_wire_has_tags(int32_t version)
{
    return version == 6;
}

/* The lowest version that holds what the world has, within the target. */
int32_t re2d_wire_version(const re2d_world *world, re2d_target target);
re2d_bytes re2d_wire_encode(re2d_pool *pool, const re2d_world *world, int32_t version);
/* Decodes, and applies every rule of the loader. Free `world` whatever the verdict. */
re2d_verdict re2d_wire_decode(re2d_bytes payload, re2d_world *world, int32_t *version);

#endif
