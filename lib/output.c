/* Outputs, guarded against replacing an input. */
#include "lib/output.h"

#include "lib/path.h"

static bool spares_inputs(const re2d_files *files, const char *path, re2d_diags *diags)
{
    if (!re2d_files_holds(files, path))
        return true;
    re2d_set_file(diags, path);
    return re2d_report(diags, RE2D_D_OVERWRITE, RE2D_NOWHERE,
                       "the output would replace one of its own inputs");
}

bool re2d_save(const re2d_files *files, const char *path, re2d_bytes bytes, re2d_diags *diags)
{
    return spares_inputs(files, path, diags) && re2d_file_write(path, bytes, diags);
}

bool re2d_save_picture(const re2d_files *files, const char *path, const re2d_picture *picture,
                       bool alpha, re2d_diags *diags)
{
    return spares_inputs(files, path, diags) && re2d_png_save(path, picture, alpha, diags);
}

bool re2d_save_image(const re2d_files *files, const char *path, const re2d_image *image,
                     re2d_diags *diags)
{
    return spares_inputs(files, path, diags) && re2d_png_save_image(path, image, diags);
}

bool re2d_output_begin(re2d_output *output, const re2d_files *files, const char *path,
                       re2d_diags *diags)
{
    *output = (re2d_output){.diags = diags, .descriptor = -1, .failed = true};
    return spares_inputs(files, path, diags) && re2d_output_open(output, path, diags);
}

bool re2d_folder_begin(re2d_output *output, const re2d_files *files, const char *path,
                       re2d_diags *diags)
{
    *output = (re2d_output){.diags = diags, .descriptor = -1, .failed = true};
    return spares_inputs(files, path, diags) && re2d_folder_open(output, path, diags);
}

bool re2d_folder_put(const re2d_output *folder, const char *name, re2d_bytes bytes,
                     re2d_diags *diags)
{
    re2d_pool pool = {0};
    const bool ok = re2d_save(NULL, re2d_path_join(&pool, folder->temporary, name), bytes, diags);
    re2d_pool_free(&pool);
    return ok;
}
