/* Expands a pattern one folder at a time. */
#include "cli/project/glob.h"

#include "base/pattern.h"
#include "base/text.h"
#include "lib/path.h"

#include <string.h>

typedef struct {
    re2d_pool *pool;
    const char *root;
    const char *skipped;
    re2d_texts entered; /* the real paths of the folders on the way down, each ending in a slash */
    re2d_texts found;
} walker;

bool cli_has_wildcards(const char *text)
{
    return strpbrk(text, "*?[") != NULL;
}

static const char *real_folder(re2d_pool *pool, const char *path)
{
    return re2d_path_join(pool, re2d_path_real(pool, path), "");
}

/* A link to a folder that we are in, or to one above it, would give the same files without end. */
static bool leads_back(const walker *w, const char *real)
{
    RE2D_EACH (folder, w->entered)
        if (strncmp(*folder, real, strlen(real)) == 0)
            return true;
    return false;
}

static re2d_texts names_that_fit(const walker *w, const char *folder, const char *part)
{
    re2d_texts names = {0};
    const char *base = re2d_path_join(w->pool, w->root, folder);
    if (re2d_path_exists(re2d_path_join(w->pool, base, part))) {
        RE2D_PUSH(w->pool, names, part);
    } else if (cli_has_wildcards(part)) {
        const re2d_texts all = re2d_list_folder(w->pool, base);
        RE2D_EACH (name, all)
            if (re2d_matches_file_name(part, *name))
                RE2D_PUSH(w->pool, names, *name);
    }
    return names;
}

static void expand(walker *w, const char *folder, const char *pattern)
{
    const size_t length = strcspn(pattern, "/");
    const char *part = re2d_text_n(w->pool, pattern, length);
    const char *rest = pattern + length + strspn(pattern + length, "/");
    const bool is_deep = re2d_same(part, "**");
    if (is_deep && rest[0])
        expand(w, folder, rest);
    const re2d_texts names = names_that_fit(w, folder, part);
    RE2D_EACH (name, names) {
        const char *relative = re2d_path_join(w->pool, folder, *name);
        if (!rest[0] && !is_deep) {
            RE2D_PUSH(w->pool, w->found, relative);
            continue;
        }
        const char *path = re2d_path_join(w->pool, w->root, relative);
        if (!re2d_path_is_folder(path) || re2d_same_file(path, w->skipped))
            continue;
        const char *real = real_folder(w->pool, path);
        if (is_deep && leads_back(w, real))
            continue;
        RE2D_PUSH(w->pool, w->entered, real);
        expand(w, relative, is_deep ? pattern : rest);
        w->entered.count--;
    }
}

re2d_texts cli_glob(re2d_pool *pool, const char *root, const char *pattern, const char *skipped)
{
    walker w = {pool, root, .skipped = skipped};
    RE2D_PUSH(pool, w.entered, real_folder(pool, root));
    expand(&w, ".", pattern);
    return w.found;
}
