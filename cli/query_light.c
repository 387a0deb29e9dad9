/* The queries of a world that depend on its baked light. */
#include "cli/query_light.h"

#include "formats/level/shares.h"

void cli_answer_baked_light(re2d_lit_scene *lit, const re2d_query *query, re2d_writer *w)
{
    float args[RE2D_QUERY_ARGUMENTS] = {0};
    float light[3];
    for (int32_t i = 0; i < query->count; i++)
        args[i] = (float)query->args[i];
    if (!re2d_need_lightmap(lit))
        return;
    const bool found = re2d_baked_light_at(lit, args, query->count > 3 ? args + 3 : NULL, light);
    re2d_write_baked_light(w, NULL, found ? light : NULL);
}

void cli_explain_baked_light(cli_run *run, re2d_lit_scene *lit, const re2d_explanation *pixel,
                             bool edited, re2d_writer *w)
{
    if (!lit->file->has_baked_light || pixel->surface < 0)
        return;
    const re2d_side side = {re2d_source_surface(&lit->level, pixel->surface),
                            lit->level.shows_back[pixel->surface]};
    if (!re2d_is_page(&lit->level, lit->shown->styles[pixel->surface].material))
        return;
    const re2d_vec point = re2d_vec_of(pixel->point);
    float light[3];
    re2d_light_shares shares = {0};
    re2d_light_on(&lit->map, side, point, light);
    if (!edited)
        shares = re2d_explain_light(&run->pool, &lit->file->scene, &lit->settings.light, &lit->map,
                                    side, point);
    re2d_write_light_shares(w, light, edited ? NULL : &shares, &lit->settings.light);
}
