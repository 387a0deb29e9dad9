/* Writes results and diagnostics under the names and in the layout of the engine's compiler. */
#include "cli/compat/report.h"

#include "base/sets.h"
#include "base/text.h"
#include "compile/compat_codes.h"
#include "compile/compat_warnings.h"
#include "formats/world/compiler_block.h"
#include "world/codes.h"
#include "world/geometry.h"

#include <ctype.h>
#include <stdlib.h>

enum {
    STACKS_COUNTED = 4096,
    STACKS_LISTED = 64
};

/* What is ours alone has no name in the engine, and must not fail a script that counts warnings. */
static bool is_reported(const re2d_diag *diag)
{
    return diag->code != RE2D_D_KEY_MISSPELT && diag->code != RE2D_D_KEY_DUPLICATE;
}

static const re2d_texts *cells_of(const re2d_diag *diag)
{
    return diag->code == RE2D_D_SPAN_OVERLAP || diag->code == RE2D_D_SKY_LEAK ? diag->facts : NULL;
}

static const re2d_open_edge *open_edge_of(const re2d_diag *diag)
{
    return diag->code == RE2D_D_OPEN_EDGE ? diag->facts : NULL;
}

/* With six digits, as the engine's compiler prints them. */
static void write_details(re2d_writer *w, const re2d_open_edge *open)
{
    if (!open) {
        re2d_write_text(w, "details", NULL);
        return;
    }
    re2d_write_raw(
        w, "details",
        re2d_format(
            w->out.pool,
            "{\"edge\":\"%s\",\"from\":%g,\"to\":%g,\"length\":%g,\"coord\":%g,\"span\":%d}",
            re2d_side_name(open->side), open->first_gap.low, open->first_gap.high, open->length,
            open->first_gap.across, open->span));
}

/* /cells/3/spans/1/top is section "cells.spans", index 1, field "top"; but a whole span, and its
   heights, are told as section "cells", index 3, span 1. */
static void write_place(re2d_writer *w, const re2d_diag *diag)
{
    const char *parts[6] = {0};
    int32_t count = 0;
    for (const char *at = diag->pointer; at && *at && count < RE2D_COUNT(parts);
         at += 1 + strcspn(at + 1, "/"))
        parts[count++] = re2d_text_n(w->out.pool, at + 1, strcspn(at + 1, "/"));
    const bool inner =
        count >= 4 && (re2d_same(parts[2], "spans") || re2d_same(parts[2], "openings"));
    const bool about_field = diag->code == RE2D_D_FIELD || diag->code == RE2D_D_RANGE ||
                             diag->code == RE2D_D_CELL_SIZE || diag->code == RE2D_D_VERSION;
    const int32_t depth = inner && about_field ? 2 : 0;
    const bool element = count > 1 && isdigit((uint8_t)parts[1][0]);
    if (count && diag->code != RE2D_D_VERSION) {
        re2d_write_text(w, "section",
                        depth ? re2d_format(w->out.pool, "%s.%s", parts[0], parts[2]) : parts[0]);
        re2d_write_int(w, "index", element ? strtol(parts[depth + 1], NULL, 10) : -1);
        re2d_write_text(w, "id", diag->id);
    }
    if (inner && !about_field)
        re2d_write_int(w, re2d_same(parts[2], "spans") ? "span" : "opening",
                       strtol(parts[3], NULL, 10));
    const char *field = element ? parts[depth + 2] : parts[count > 1];
    if (about_field)
        re2d_write_text(w, "field", field ? field : diag->where.field);
}

static void write_location(re2d_writer *w, const re2d_diag *diag)
{
    if (!diag->line && !cells_of(diag)) {
        re2d_write_text(w, "location", NULL);
        return;
    }
    re2d_begin_object(w, "location");
    if (diag->code == RE2D_D_SKY_LEAK)
        re2d_write_text(w, "kind", "sky-leak");
    if (cells_of(diag))
        re2d_write_texts(w, "cells", cells_of(diag));
    else
        write_place(w, diag);
    if (open_edge_of(diag))
        re2d_write_text(w, "edge", re2d_side_name(open_edge_of(diag)->side));
    if (diag->line)
        re2d_write_named_ints(
            w, (const re2d_named_int[]){{"line", diag->line}, {"column", diag->column}}, 2);
    re2d_end_object(w);
}

static void write_diagnostic(re2d_writer *w, const re2d_diag *diag, const char *asset)
{
    const bool general = diag->code == RE2D_D_JSON_PARSE || diag->severity == RE2D_FATAL ||
                         diag->code == RE2D_D_OVERWRITE;
    re2d_begin_object(w, NULL);
    re2d_write_text(w, "code",
                    re2d_format(w->out.pool, general ? "SDK_%s" : "SDK_WORLD_%s",
                                re2d_code_name(diag->code == RE2D_D_OVERWRITE ? RE2D_D_WRITE_FAILED
                                                                              : diag->code)));
    re2d_write_text(w, "severity", re2d_severity_name(diag->severity));
    re2d_write_text(w, "asset", asset);
    write_location(w, diag);
    re2d_write_text(w, "message", diag->message);
    write_details(w, open_edge_of(diag));
    re2d_end_object(w);
}

/* The engine's compiler only warns of these, and then fails in the bake. */
static void write_diagnostics(re2d_writer *w, const cli_compat_result *result)
{
    re2d_writer list = {.out.pool = w->out.pool};
    int32_t errors = 0;
    int32_t warnings = 0;
    int32_t infos = 0;
    RE2D_EACH (found, result->diags->list) {
        re2d_diag diag = *found;
        if (diag.severity == RE2D_ERROR &&
            (diag.code == RE2D_D_PORTAL_OPENING || diag.code == RE2D_D_CELL_NO_SPANS)) {
            diag.severity = RE2D_WARNING;
            write_diagnostic(&list, &diag, result->source);
            warnings++;
            diag.code = RE2D_D_RENDERER_BAKE;
            diag.severity = RE2D_ERROR;
        }
        if (!is_reported(&diag))
            continue;
        write_diagnostic(&list, &diag, result->source);
        errors += diag.severity >= RE2D_ERROR;
        warnings += diag.severity == RE2D_WARNING;
        infos += diag.severity == RE2D_INFO;
    }
    re2d_write_int(w, "errors", errors);
    re2d_write_int(w, "warnings", warnings);
    re2d_write_int(w, "infos", infos);
    re2d_write_raw(w, "diagnostics", re2d_format(w->out.pool, "[%s]", re2d_buffer_text(&list.out)));
}

static void write_stack(re2d_writer *w, const re2d_world *world, const re2d_span *a,
                        const re2d_span *b)
{
    const re2d_span *spans[] = {a->floor.base < b->floor.base ? a : b,
                                a->floor.base < b->floor.base ? b : a};
    const re2d_box boxes[] = {re2d_cell_box(&world->cells.at[a->cell]),
                              re2d_cell_box(&world->cells.at[b->cell])};
    float xy[4];
    re2d_begin_object(w, NULL);
    for (int32_t i = 0; i < 2; i++) {
        re2d_begin_object(w, i ? "upper" : "lower");
        re2d_write_text(w, "cell", spans[i]->label.tag);
        re2d_write_float(w, "bottom", spans[i]->floor.base);
        re2d_write_float(w, "top", spans[i]->ceiling.base);
        re2d_end_object(w);
        xy[i] = RE2D_MAX(boxes[0].low[i], boxes[1].low[i]);
        xy[2 + i] = RE2D_MIN(boxes[0].high[i], boxes[1].high[i]) - xy[i];
    }
    re2d_write_floats(w, "xy", xy, 4);
    re2d_end_object(w);
}

static int32_t list_stacks(re2d_writer *w, const re2d_world *world)
{
    const re2d_box_tree tree = re2d_cell_tree(w->out.pool, world);
    re2d_ints nearby = {0};
    int32_t count = 0;
    for (int32_t span = 0; span < world->spans.count && count < STACKS_COUNTED; span++) {
        re2d_box_tree_find(
            &tree, re2d_box_grown(re2d_cell_box(re2d_span_cell(world, span)), -RE2D_EPSILON),
            w->out.pool, &nearby);
        RE2D_EACH (index, nearby) {
            const re2d_cell *cell = &world->cells.at[*index];
            for (int32_t other = cell->first_span;
                 other < RE2D_MIN(span, cell->first_span + cell->span_count); other++)
                if (count++ < STACKS_LISTED)
                    write_stack(w, world, &world->spans.at[other], &world->spans.at[span]);
        }
    }
    return RE2D_MIN(count, STACKS_COUNTED);
}

typedef struct {
    int32_t stairs;
    int32_t slopes;
    int32_t steps;
    int32_t segments;
} incline_counts;

static incline_counts count_inclines(const re2d_map *map, bool stepped)
{
    incline_counts counts = {0};
    RE2D_EACH (incline, map->inclines) {
        if (incline->is_slope) {
            counts.slopes++;
            counts.segments += stepped ? incline->steps : 0;
        } else {
            counts.stairs++;
            counts.steps += incline->steps;
        }
    }
    return counts;
}

static void write_stage(re2d_writer *w, const char *name, double ms)
{
    re2d_write_raw(w, NULL, re2d_format(w->out.pool, "{\"stage\":\"%s\",\"ms\":%.3f}", name, ms));
}

static void write_stats(re2d_writer *w, const cli_compat_result *result, int32_t stacks)
{
    const re2d_world_file *file = result->file;
    const re2d_world *draft = &file->report.draft;
    const re2d_brush_yield *yield = &file->report.brushes;
    const re2d_brush_counts b = re2d_count_brushes(&file->map);
    const incline_counts inclines = count_inclines(&file->map, !result->renderer);
    const re2d_named_int stats[] = {{"cells", draft->cells.count},
                                    {"walls", draft->walls.count},
                                    {"portals", draft->portals.count},
                                    {"stairs", inclines.stairs},
                                    {"slopes", inclines.slopes},
                                    {"compiledCells", file->world.cells.count},
                                    {"compiledWalls", file->world.span_walls.starts.count
                                                          ? file->world.authored_walls
                                                          : file->world.walls.count},
                                    {"spans", file->world.spans.count},
                                    {"stairSteps", inclines.steps},
                                    {"slopeSegments", inclines.segments},
                                    {"stacks", stacks},
                                    {"brushes", file->map.brushwork.brushes.count},
                                    {"toolBrushes", b.tools},
                                    {"polygonBrushes", b.polygons},
                                    {"subtractBrushes", b.subtracts},
                                    {"holeBrushes", b.holes},
                                    {"brushCells", yield->cells},
                                    {"brushWalls", yield->walls},
                                    {"brushPortals", yield->portals},
                                    {"mergedCells", yield->merged_cells},
                                    {"areaPortals", yield->area_portals},
                                    {"hintBarriers", yield->hint_barriers},
                                    {"regions", file->report.regions.cells.count},
                                    {"regionColumns", file->report.regions.columns},
                                    {"regionRows", file->report.regions.rows},
                                    {"pvsEdges", file->report.regions.connected_pairs},
                                    {"entities", b.entities},
                                    {"pointEntities", b.entities - b.brush_entities},
                                    {"brushEntities", b.brush_entities}};
    re2d_begin_object(w, "stats");
    re2d_write_named_ints(w, stats, RE2D_COUNT(stats));
    re2d_write_brush_entities(w, "brushEntityMap", &file->map);
    re2d_write_float(w, "loadMs", (float)result->load_ms);
    re2d_write_float(w, "compileMs", (float)result->compile_ms);
    re2d_write_float(w, "regionMs", (float)result->region_ms);
    re2d_end_object(w);
    re2d_begin_array(w, "stageReport");
    write_stage(w, "load", result->load_ms);
    write_stage(w, "compile", result->compile_ms);
    write_stage(w, "regions", result->region_ms);
    re2d_end_array(w);
}

static void write_portals(re2d_writer *w, const re2d_world *draft)
{
    re2d_begin_array(w, "portals");
    RE2D_EACH (portal, draft->portals) {
        re2d_begin_object(w, NULL);
        re2d_write_text(w, "id", portal->label.id);
        re2d_write_text(w, "cellA", draft->cells.at[portal->cell[0]].label.id);
        re2d_write_text(w, "cellB", draft->cells.at[portal->cell[1]].label.id);
        re2d_write_openings(w, draft, portal);
        re2d_end_object(w);
    }
    re2d_end_array(w);
}

static void write_pvs(re2d_writer *w, const re2d_world *draft)
{
    int32_t *sets = re2d_portal_sets(w->out.pool, draft);
    re2d_write_raw(w, "pvs",
                   "{\"kind\":\"portal-reachability\",\"conservative\":true,\"runtimeUsed\":false");
    re2d_begin_object(w, "cells");
    for (int32_t cell = 0; cell < draft->cells.count; cell++) {
        re2d_begin_array(w, draft->cells.at[cell].label.id);
        for (int32_t other = 0; other < draft->cells.count; other++)
            if (other != cell && re2d_set_of(sets, other) == re2d_set_of(sets, cell))
                re2d_write_text(w, NULL, draft->cells.at[other].label.id);
        re2d_end_array(w);
    }
    re2d_end_object(w);
    re2d_end_object(w);
}

void cli_write_compat_report(re2d_writer *w, const cli_compat_result *result)
{
    re2d_writer stacks = {.out.pool = w->out.pool};
    re2d_begin_object(w, NULL);
    re2d_write_text(w, "source", result->source);
    re2d_write_bool(w, "ok", result->world != NULL);
    re2d_write_text(w, "output", result->output);
    re2d_write_text(w, "outputFormat", result->renderer ? "re2dworld-v1" : "legacy-compiled-json");
    re2d_write_bool(w, "runtimePortals", result->renderer);
    write_stats(w, result, result->world ? list_stacks(&stacks, &result->file->world) : 0);
    re2d_write_raw(w, "stacks", re2d_format(w->out.pool, "[%s]", re2d_buffer_text(&stacks.out)));
    if (result->world) {
        re2d_write_raw(w, "world", result->world);
        write_portals(w, &result->file->report.draft);
        if (result->pvs)
            write_pvs(w, &result->file->report.draft);
        else
            re2d_write_raw(w, "pvs", "{\"kind\":\"skipped\",\"reason\":\"pass --pvs to list it\"}");
    }
    write_diagnostics(w, result);
    re2d_end_object(w);
}

void cli_write_compat_fatal(re2d_writer *w, const char *code, const char *message,
                            const char *asset)
{
    re2d_begin_object(w, NULL);
    re2d_write_bool(w, "ok", false);
    re2d_write_text(w, "error", message);
    re2d_write_text(w, "code", code);
    re2d_begin_array(w, "diagnostics");
    re2d_begin_object(w, NULL);
    const char *const members[][2] = {{"code", code},     {"severity", "fatal"}, {"asset", asset},
                                      {"location", NULL}, {"message", message},  {"details", NULL}};
    for (int32_t i = 0; i < RE2D_COUNT(members); i++)
        re2d_write_text(w, members[i][0], members[i][1]);
    re2d_end_object(w);
    re2d_end_array(w);
    re2d_end_object(w);
}
