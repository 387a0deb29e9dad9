/* Typed, checked reading of an object's members. A wrong or missing one is reported at its place
   and gives the fallback, so a reader goes on and its user sees every error in one run. */
#ifndef RE2D_FORMATS_JSON_FIELDS_H
#define RE2D_FORMATS_JSON_FIELDS_H

#include "base/maths.h"
#include "formats/json/document.h"

/* An object being read. With no `node`, every member is absent and none is missed. */
typedef struct {
    const cJSON *node;
    re2d_diags *diags;
} re2d_object;

typedef struct {
    double low;
    double high;
    bool above_low; /* `low` itself is not allowed */
} re2d_limits;

#define RE2D_BETWEEN(low, high) ((re2d_limits){low, high, false})
#define RE2D_REAL RE2D_BETWEEN(-1e6, 1e6)
#define RE2D_NOT_NEGATIVE RE2D_BETWEEN(0, 1e6)
#define RE2D_POSITIVE ((re2d_limits){0, 1e6, true})
#define RE2D_FRACTION RE2D_BETWEEN(0, 1)
/* As a numeric fallback: the member must be there. */
#define RE2D_REQUIRED ((double)NAN)
#define RE2D_WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* `node` as an object; reports it if it is anything else but NULL. */
re2d_object re2d_as_object(const cJSON *node, re2d_diags *diags);
re2d_object re2d_get_object(re2d_object object, const char *key);
bool re2d_has(re2d_object object, const char *key);
/* Reports the member if it is absent. */
bool re2d_require(re2d_object object, const char *key);
/* NULL if absent, not an array, or longer than `most`. */
const cJSON *re2d_get_array(re2d_object object, const char *key, int32_t most);

double re2d_get_number(re2d_object object, const char *key, re2d_limits limits, double fallback);
/* Rounded to single precision as the engine reads it; -0 becomes 0. */
float re2d_get_float(re2d_object object, const char *key, re2d_limits limits, double fallback);
/* For limits within 32 bits. */
int32_t re2d_get_int(re2d_object object, const char *key, re2d_limits limits, double fallback);
uint32_t re2d_get_seed(re2d_object object, const char *key, uint32_t fallback);
bool re2d_get_bool(re2d_object object, const char *key, bool fallback);
/* Points into the document. */
const char *re2d_get_text(re2d_object object, const char *key, const char *fallback);
/* An index into `words`, which ends in NULL. */
int32_t re2d_get_choice(re2d_object object, const char *key, const char *const *words,
                        int32_t fallback);
int32_t re2d_as_choice(const cJSON *node, const char *name, const char *const *words,
                       re2d_diags *diags);
/* #rgb or #rrggbb; an alpha digit or pair after them is dropped. */
uint32_t re2d_get_color(re2d_object object, const char *key, uint32_t fallback);
/* An array of exactly `count` reals. False, leaving `values`, if it is absent or wrong. */
bool re2d_get_numbers(re2d_object object, const char *key, int32_t count, double *values);
bool re2d_as_numbers(const cJSON *node, const char *name, int32_t count, double *values,
                     re2d_diags *diags);
/* The same for up to 8 values that must be there, in single precision. */
bool re2d_need_floats(re2d_object object, const char *key, int32_t count, float *values);
/* Two whole numbers within `limits`. */
bool re2d_get_size(re2d_object object, const char *key, re2d_limits limits, int32_t size[2]);
/* A string or an array of strings; empty if absent. */
re2d_texts re2d_get_texts(re2d_pool *pool, re2d_object object, const char *key);
/* "version" must be 1; `required` says whether it must be there. */
bool re2d_check_version(re2d_object root, bool required);

/* Warns of repeated keys and of likely slips for an absent one of `known`, which ends in NULL.
   Other keys are the game's own and pass. */
void re2d_check_open_keys(re2d_object object, const char *const *known);
/* The same, for formats that are ours alone, where any other key is a mistake too. */
void re2d_check_keys(re2d_object object, const char *const *known);

#endif
