/* What views cost, as JSON under the engine's names. */
#ifndef RE2D_FORMATS_SCENE_COSTS_H
#define RE2D_FORMATS_SCENE_COSTS_H

#include "formats/json/writer.h"
#include "render/costs.h"

/* As members of the object being written. */
void re2d_write_view_cost(re2d_writer *w, const re2d_view_cost *cost);
void re2d_write_cost_survey(re2d_writer *w, const char *key, const re2d_cost_survey *survey);

#endif
