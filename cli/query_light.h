/* The queries of a world that depend on its baked light. */
#ifndef RE2D_CLI_QUERY_LIGHT_H
#define RE2D_CLI_QUERY_LIGHT_H

#include "cli/level.h"
#include "render/explain.h"
#include "scene/query.h"

/* Answers a "bakedLightAt" whose numbers re2d_scene_ask() has accepted. */
void cli_answer_baked_light(re2d_lit_scene *lit, const re2d_query *query, re2d_writer *w);
/* Adds the member "bakedLight" for a pixel of the shown scene, if it has any. Its shares are left
   out once the scene is `edited`, since they would be those of another bake. */
void cli_explain_baked_light(cli_run *run, re2d_lit_scene *lit, const re2d_explanation *pixel,
                             bool edited, re2d_writer *w);

#endif
