/* Writes what views cost. */
#include "formats/scene/costs.h"

void re2d_write_view_cost(re2d_writer *w, const re2d_view_cost *cost)
{
    re2d_write_int(w, "drawCalls", cost->draw_calls);
    re2d_write_int(w, "lightSpanPairs", cost->light_span_pairs);
    re2d_write_int(w, "lightOverflow", cost->light_overflow);
    re2d_write_int(w, "bspNodesVisited", cost->bsp_nodes_visited);
}

void re2d_write_cost_survey(re2d_writer *w, const char *key, const re2d_cost_survey *survey)
{
    re2d_begin_object(w, key);
    re2d_write_int(w, "views", survey->views);
    re2d_write_int(w, "medianDrawCalls", survey->median_draw_calls);
    re2d_write_view_cost(w, &survey->most);
    if (survey->views) {
        re2d_begin_object(w, "camera");
        re2d_write_float(w, "x", survey->costliest.at[0]);
        re2d_write_float(w, "y", survey->costliest.at[1]);
        re2d_write_float(w, "h", survey->costliest.at[2]);
        re2d_write_float(w, "yaw", survey->costliest.yaw_deg);
        re2d_end_object(w);
    }
    re2d_end_object(w);
}
