/* Opens the maps that groups include, each once. */
#include "lib/world/source.h"

#include "formats/world/map_read.h"
#include "lib/path.h"

enum {
    MAX_INCLUDED = 1024
};

typedef struct {
    re2d_json *first;
    re2d_files *files;
} includer;

static const re2d_json *include(void *context, const char *file, const char *name)
{
    const includer *in = context;
    re2d_diags *diags = in->first->diags;
    const char *path = re2d_path_beside(&in->first->pool, file, name);
    re2d_json **link = &in->first->next;
    int32_t count = 0;
    if (re2d_same(path, in->first->path))
        return in->first;
    for (; *link; link = &(*link)->next, count++)
        if (re2d_same((*link)->path, path))
            return *link;
    if (count == MAX_INCLUDED) {
        re2d_report(diags, RE2D_D_LIMIT, RE2D_NOWHERE, "a map may include at most %d others",
                    MAX_INCLUDED);
        return NULL;
    }
    re2d_json *json = RE2D_NEW(&in->first->pool, re2d_json, 1);
    if (re2d_files_json(in->files, path, json, diags))
        *link = json;
    else
        re2d_json_free(json);
    diags->file = in->first->path;
    return *link;
}

bool re2d_read_source(re2d_json *json, re2d_files *files, const re2d_compat_options *compat,
                      re2d_map *map)
{
    includer in = {json, files};
    return re2d_read_map(
        json, &(re2d_map_options){compat->stepped, compat->engine_source, include, &in}, map);
}
