/* The parts that sources, brushes and scenes write alike. */
#ifndef RE2D_FORMATS_WORLD_ELEMENTS_H
#define RE2D_FORMATS_WORLD_ELEMENTS_H

#include "base/text.h"
#include "formats/json/fields.h"
#include "world/world.h"

/* A portal's boolean keys and their flags. */
typedef struct {
    const char *key;
    uint32_t flag;
} re2d_portal_switch;

extern const re2d_portal_switch re2d_portal_switches[3];

/* The ids of one kind of element. */
typedef struct {
    re2d_pool *pool;
    re2d_table seen;
    bool required;
} re2d_ids;

/* Reads "id", which must be new to `ids`, and notes the element as the label's origin. */
re2d_label re2d_read_label(re2d_object element, re2d_ids *ids);
/* A "rect", or with `separate` the members x, y, w and h. */
re2d_cell re2d_read_rect(re2d_object element, bool separate);
/* A "polygon" of 3 to `most` points; the count is 0 after an error. */
float (*re2d_read_polygon(re2d_pool *pool, re2d_object element, int32_t most, int32_t *count))[2];
/* Colours and tags of a floor and a ceiling, which hold the defaults. */
void re2d_read_finish(re2d_pool *pool, re2d_object element, re2d_plane *floor, re2d_plane *ceiling);
/* These change only what the object gives. */
void re2d_read_light(re2d_object lighting, re2d_ambient *ambient);
void re2d_read_fog(re2d_object fog, re2d_ambient *ambient);
void re2d_read_lighting(re2d_object lighting, re2d_lighting *settings);
/* An `added` lamp is a scene's: all its members are optional, and it may have a life. */
re2d_lamp re2d_read_lamp(re2d_object element, bool added);
/* Whether trimmed text is a valid surface tag. */
bool re2d_is_tag(const char *text, size_t length);
/* Drops ASCII white space from both ends. */
re2d_bytes re2d_trimmed(re2d_bytes text);

#endif
