/* The pass over JSON text that checks the grammar, says where and why a text is
   wrong, blanks comments and trailing commas, and can note where every value lies. */
#ifndef RE2D_FORMATS_JSON_SCAN_H
#define RE2D_FORMATS_JSON_SCAN_H

#include "base/pool.h"

#include <cjson/cJSON.h>

enum {
    RE2D_JSON_MAX_DEPTH = 64
};

/* Byte offsets. `key` is that of the member's name, or `start` for an element. */
typedef struct {
    uint32_t key;
    uint32_t start;
    uint32_t end;
} re2d_json_extent;

typedef struct {
    char *text; /* ends in NUL */
    size_t size;
    re2d_pool *pool; /* if set, `extents` gets every value in document order */
    RE2D_LIST(re2d_json_extent) extents;
    size_t at; /* after a failure, where it is */
    size_t values;
    const char *problem;
    const char *leniency; /* the first thing blanked, or NULL */
} re2d_json_scanner;

bool re2d_json_scan(re2d_json_scanner *scanner);
/* The values of a text that has passed. Their strings lie in that text, which this changes. */
cJSON *re2d_json_tree(re2d_pool *pool, const re2d_json_scanner *passed);

#endif
