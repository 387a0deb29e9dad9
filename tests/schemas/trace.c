/* Linked into re2dbake-traced, in which the linker sends the readers' calls here, to print the keys
   that they list and ask for. keys.py marks each object with its "$place" in the schema. */
#include "formats/json/fields.h"
#include "tests/support/wrap.h"

#include <stdio.h>

static void trace(const char *how, const cJSON *object, const char *key)
{
    const char *place = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(object, "$place"));
    if (place)
        (void)fprintf(stderr, "key %s %s %s\n", how, place, key);
}

WRAP(const cJSON *, re2d_json_get, (const cJSON *object, const char *key))
{
    trace("asked", object, key);
    return real_re2d_json_get(object, key);
}

WRAP(const char *, re2d_json_text, (const cJSON *object, const char *key))
{
    trace("asked", object, key);
    return real_re2d_json_text(object, key);
}

WRAP(void, re2d_check_keys, (re2d_object object, const char *const *known))
{
    for (const char *const *key = known; *key; key++)
        trace("listed", object.node, *key);
    real_re2d_check_keys(object, known);
}

WRAP(void, re2d_check_open_keys, (re2d_object object, const char *const *known))
{
    for (const char *const *key = known; *key; key++)
        trace("listed", object.node, *key);
    real_re2d_check_open_keys(object, known);
}
