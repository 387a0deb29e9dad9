/* A scene's "bakedLight", checked and typed. */
#ifndef RE2D_FORMATS_LEVEL_BAKED_LIGHT_H
#define RE2D_FORMATS_LEVEL_BAKED_LIGHT_H

#include "formats/json/fields.h"
#include "level/level.h"
#include "scene/selector.h"

typedef struct {
    bool present;
    re2d_level_settings settings; /* with its own lamps only, and nothing selected yet */
    re2d_patterns live;
    RE2D_LIST(re2d_selector) unbaked;
} re2d_baked_light_entry;

/* `holder` is the document's root. Null turns off what an included document asks for. */
re2d_baked_light_entry re2d_read_baked_light(re2d_pool *pool, re2d_object holder);

#endif
