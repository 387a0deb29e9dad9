/* The output of a whole folder. A locked holder has "new", which is being filled, and for a moment
   "old". The holder lies beside the target, or inside one that cannot be renamed. */
#include "lib/output_steps.h"
#include "lib/path.h"

#include <errno.h>

static const char *holder_of(re2d_output *output)
{
    return re2d_path_folder(&output->pool, output->temporary);
}

static const char *old_folder(re2d_output *output)
{
    return re2d_path_join(&output->pool, holder_of(output), "old");
}

static bool is_mounted_folder(re2d_pool *pool, const char *path)
{
    const re2d_os_status status = re2d_os_status_of(path);
    return status.kind == RE2D_OS_FOLDER &&
           (re2d_os_is_mount(path) ||
            status.volume != re2d_os_status_of(re2d_path_folder(pool, path)).volume);
}

/* The writer before removes the holder as it ends, so it may have to be made again. */
static bool lock_holder(re2d_output *output)
{
    re2d_pool *pool = &output->pool;
    output->in_place = is_mounted_folder(pool, output->path);
    const char *inside = re2d_path_join(pool, output->path, RE2D_TEMPORARY_ENDING);
    for (;;) {
        const char *holder = output->in_place ? inside : output->temporary;
        if (!re2d_os_make_folder(holder) && errno != EEXIST) {
            const int reason = errno;
            const bool may_go_inside =
                re2d_is_forbidden(reason) && !output->in_place && re2d_path_is_folder(output->path);
            errno = reason;
            if (!may_go_inside)
                return re2d_output_failed(output);
            output->in_place = true;
            continue;
        }
        const re2d_os_kind kind = re2d_os_link_status(holder).kind;
        errno = ENOTDIR;
        if (kind != RE2D_OS_FOLDER && kind != RE2D_OS_ABSENT)
            return re2d_output_failed(output);
        output->handle = re2d_os_lock_folder(holder);
        if (output->handle != RE2D_OS_NONE) {
            output->temporary = re2d_path_join(pool, holder, "new");
            return true;
        }
        if (errno != ENOENT)
            return re2d_output_not_locked(output);
    }
}

bool re2d_folder_begin(re2d_output *output, const re2d_files *files, const char *path,
                       re2d_diags *diags)
{
    if (!re2d_output_prepare(output, files, path, diags) || !lock_holder(output))
        return false;
    /* A run that was killed between its two renames left the target here. */
    if (!re2d_path_exists(output->path) && re2d_path_exists(output->temporary))
        (void)re2d_os_rename(old_folder(output), output->path);
    re2d_remove_tree(output->temporary);
    re2d_remove_tree(old_folder(output));
    if (!re2d_os_make_folder(output->temporary))
        return re2d_output_failed(output);
    /* A folder that is filled in place keeps its own, and needs no note. */
    if (!output->in_place && re2d_path_is_folder(output->path))
        re2d_output_keep_access(output);
    return true;
}

bool re2d_folder_put(const re2d_output *folder, const char *name, re2d_bytes bytes,
                     re2d_diags *diags)
{
    re2d_pool pool = {0};
    const bool ok = re2d_save(NULL, re2d_path_join(&pool, folder->temporary, name), bytes, diags);
    re2d_pool_free(&pool);
    return ok;
}

/* Each new file and folder takes after the one it replaces, or else belongs to the target's owner.
   Notes on the way whether something is mounted inside the target. */
static void keep_access_under(re2d_output *output, const char *old, const char *fresh)
{
    re2d_pool *pool = &output->pool;
    const re2d_texts names = re2d_list_folder(pool, fresh);
    RE2D_EACH (name, names) {
        const char *before = re2d_path_join(pool, old, *name);
        const char *after = re2d_path_join(pool, fresh, *name);
        const re2d_os_kind kind = re2d_os_link_status(after).kind;
        const bool replaces = re2d_os_link_status(before).kind == kind;
        if (kind == RE2D_OS_FOLDER)
            keep_access_under(output, before, after);
        (void)re2d_os_copy_owner(replaces ? before : output->path, after);
        if (replaces)
            (void)re2d_os_copy_permissions(before, after, kind == RE2D_OS_FOLDER);
        output->in_place |= replaces && re2d_os_is_mount(before);
    }
}

static bool swap_folder(re2d_output *output)
{
    if (re2d_os_exchange(output->temporary, output->path))
        return true;
    if (errno != ENOSYS)
        return false;
    /* Without an atomic exchange the target is absent for a moment, but never mixed. */
    const char *old = old_folder(output);
    if (!re2d_os_rename(output->path, old))
        return false;
    if (re2d_os_rename(output->temporary, output->path))
        return true;
    const int reason = errno;
    (void)re2d_os_rename(old, output->path);
    errno = reason;
    return false;
}

static bool move_in(re2d_output *output, const char *name)
{
    re2d_pool *pool = &output->pool;
    const char *from = re2d_path_join(pool, output->temporary, name);
    const char *to = re2d_path_join(pool, output->path, name);
    const char *folder = re2d_path_folder(pool, to);
    const bool is_new_folder = !re2d_path_exists(folder);
    if (!re2d_make_folders(folder))
        return re2d_output_failed(output);
    if (is_new_folder)
        (void)re2d_os_copy_owner(output->path, folder);
    if (re2d_os_rename(from, to)) {
        re2d_os_flush_folder(folder);
        return true;
    }
    if (!re2d_is_immovable(errno))
        return re2d_output_failed(output);
    re2d_pool scratch = {0};
    re2d_bytes bytes;
    const bool ok = re2d_files_read(NULL, &scratch, from, &bytes, output->diags) &&
                    re2d_save(NULL, to, bytes, output->diags);
    re2d_pool_free(&scratch);
    return ok;
}

static bool remove_leftovers(re2d_output *output)
{
    re2d_pool *pool = &output->pool;
    const re2d_texts old = re2d_list_files(pool, output->path);
    RE2D_EACH (name, old) {
        if (strncmp(*name, RE2D_TEMPORARY_ENDING "/", sizeof RE2D_TEMPORARY_ENDING) == 0 ||
            re2d_path_exists(re2d_path_join(pool, output->temporary, *name)))
            continue;
        if (!re2d_os_remove(re2d_path_join(pool, output->path, *name)))
            return re2d_output_failed(output);
        /* A folder goes with its last file. */
        const char *folder = re2d_path_folder(pool, *name);
        while (!re2d_same(folder, ".") &&
               re2d_os_remove(re2d_path_join(pool, output->path, folder)))
            folder = re2d_path_folder(pool, folder);
    }
    return true;
}

static bool is_manifest(const char *name)
{
    return !strchr(name, '/') && re2d_ends_with(name, ".json");
}

/* Each file is old or new, whole. The manifest goes last, so if this is cut short, its checksums
   show that the folder is mixed. */
static bool replace_file_by_file(re2d_output *output)
{
    const re2d_texts names = re2d_list_files(&output->pool, output->temporary);
    bool ok = remove_leftovers(output);
    RE2D_EACH (name, names)
        ok = ok && (is_manifest(*name) || move_in(output, *name));
    RE2D_EACH (name, names)
        ok = ok && (!is_manifest(*name) || move_in(output, *name));
    return ok;
}

static bool place_folder(re2d_output *output)
{
    const bool replaces = re2d_path_exists(output->path);
    if (replaces)
        keep_access_under(output, output->path, output->temporary);
    if (output->in_place)
        return replace_file_by_file(output);
    if (replaces ? swap_folder(output) : re2d_os_rename(output->temporary, output->path)) {
        re2d_os_flush_folder(re2d_path_folder(&output->pool, output->path));
        return true;
    }
    /* As in an overlay's lower layer, or on Windows while a program has the folder open. */
    return replaces && re2d_is_immovable(errno) ? replace_file_by_file(output)
                                                : re2d_output_failed(output);
}

bool re2d_folder_close(re2d_output *output, bool keep)
{
    const bool locked = output->handle != RE2D_OS_NONE;
    const bool placed = locked && keep && !output->failed && place_folder(output);
    if (locked) {
        re2d_remove_tree(output->temporary);
        re2d_remove_tree(old_folder(output));
        re2d_os_remove_locked_folder(output->handle, holder_of(output));
    }
    re2d_pool_free(&output->pool);
    return placed;
}

bool re2d_hint_at_stray_file(re2d_diags *diags, const char *name, bool was_ours)
{
    return was_ours ? re2d_hint(diags,
                                "the folder is replaced whole, so move %s out of it, and keep your "
                                "own files beside it",
                                name)
                    : re2d_hint(diags, "the output is a whole folder, so name a new or empty one");
}

bool re2d_folder_lock(const char *path, re2d_os_handle *lock, re2d_diags *diags)
{
    *lock = re2d_os_lock_folder(path);
    return *lock != RE2D_OS_NONE || errno == ENOENT || errno == ENOTDIR ||
           re2d_output_not_locked(&(re2d_output){.diags = diags, .name = path});
}
