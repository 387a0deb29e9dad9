/* A parsed JSON file that can say where its values are. */
#ifndef RE2D_FORMATS_JSON_DOCUMENT_H
#define RE2D_FORMATS_JSON_DOCUMENT_H

#include "base/diag.h"
#include "formats/bytes.h"

#include <cjson/cJSON.h>

typedef struct re2d_json_places re2d_json_places;

/* A zeroed document may be freed. */
typedef struct re2d_json {
    re2d_pool pool;
    re2d_diags *diags;
    const char *path;
    cJSON *root;
    const char *text; /* as UTF-8, comments included */
    size_t size;
    const char *leniency;     /* what it has that the engine's own parser refuses, or NULL */
    re2d_json_places *places; /* made when first needed */
    struct re2d_json *next;   /* those that it includes, which are located and freed with it */
} re2d_json;

#define RE2D_JSON_EACH(item, container)                                                            \
    for (const cJSON *(item) = (container) ? (container)->child : NULL; (item);                    \
         (item) = (item)->next)

/* The root must be an object. */
bool re2d_json_parse(re2d_json *json, const char *path, re2d_bytes bytes, re2d_diags *diags);
/* Whether the bytes begin as a JSON object or array does. */
bool re2d_looks_like_json(re2d_bytes bytes);
/* Gives file, line and column to the diagnostics that point into this document, and drops the
   warnings that an "ignore" list around their place names. */
void re2d_json_locate(re2d_json *json);
/* Whether an "ignore" list at or around a value names the code. */
bool re2d_json_ignores(re2d_json *json, const void *node, re2d_code code);
/* All the codes that those lists name. They point into the document. */
re2d_texts re2d_json_ignored(re2d_pool *pool, re2d_json *json, const void *node);
/* The document, this or one that it includes, that has a value; or NULL. */
re2d_json *re2d_json_holder(re2d_json *json, const void *node);
/* The line of a value, or 0 if it has no holder. */
int32_t re2d_json_line(re2d_json *json, const void *node);
/* Locates first, so that no diagnostic is left pointing at freed values. */
void re2d_json_free(re2d_json *json);

/* The first member of that exact name, or NULL; `object` may be anything. */
const cJSON *re2d_json_get(const cJSON *object, const char *key);
/* Its text, or NULL unless it is a string. */
const char *re2d_json_text(const cJSON *object, const char *key);
/* Points the latest diagnostic at a byte of any UTF-8 text. */
void re2d_locate_in_text(re2d_diags *diags, const char *text, size_t offset);

#endif
