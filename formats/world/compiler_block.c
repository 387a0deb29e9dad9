/* What the engine's compiler tells games beside the payload. The loader ignores it. Its timings are
   left out, because a bake depends on its input alone. */
#include "formats/world/compiler_block.h"

#include "base/text.h"

re2d_brush_counts re2d_count_brushes(const re2d_map *map)
{
    re2d_brush_counts counts = {0};
    RE2D_EACH (brush, map->brushwork.brushes) {
        counts.solids += brush->solid;
        counts.tools += brush->tool != RE2D_TOOL_SOLID;
        counts.polygons += brush->is_polygon;
        counts.subtracts += brush->subtract;
        counts.holes += brush->hole_count > 0;
    }
    RE2D_EACH (entity, map->entities) {
        counts.entities++;
        counts.brush_entities += entity->is_brush;
    }
    return counts;
}

static void write_brush_entity(re2d_writer *w, const re2d_entity *entity, const re2d_brush *brush)
{
    const re2d_box *box = &brush->box;
    const float volume[] = {
        box->low[0], box->low[1], box->high[0] - box->low[0], box->high[1] - box->low[1],
        box->low[2], box->high[2]};
    re2d_begin_object(w, NULL);
    re2d_write_text(w, "id", entity->id);
    re2d_write_text(w, "kind", entity->kind);
    re2d_write_text(w, "brush", brush->label.id);
    re2d_write_text(w, "target", entity->target);
    re2d_write_floats(w, "volume", volume, RE2D_COUNT(volume));
    re2d_write_int(w, "flags", brush->flags);
    re2d_end_object(w);
}

void re2d_write_brush_entities(re2d_writer *w, const char *key, const re2d_map *map)
{
    const re2d_brushwork *work = &map->brushwork;
    re2d_pool pool = {0};
    re2d_table ids = {0};
    for (int32_t i = 0; i < work->brushes.count; i++)
        if (work->brushes.at[i].label.id)
            re2d_table_put_text(&pool, &ids, work->brushes.at[i].label.id, i);
    re2d_begin_array(w, key);
    RE2D_EACH (entity, map->entities) {
        const char *id = entity->is_brush ? entity->brush : NULL;
        const int32_t brush = id ? re2d_table_get_text(&ids, id) : -1;
        if (brush >= 0)
            write_brush_entity(w, entity, &work->brushes.at[brush]);
    }
    re2d_end_array(w);
    re2d_pool_free(&pool);
}

static int32_t count_brush_walls(const re2d_world *draft, uint32_t flag)
{
    int32_t count = 0;
    RE2D_EACH (wall, draft->walls)
        count += wall->label.id && strncmp(wall->label.id, "brush.", 6) == 0 &&
                 re2d_wall_has(wall, flag);
    return count;
}

static void write_brushes(re2d_writer *w, const re2d_map *map, const re2d_compile_report *report,
                          const re2d_brush_counts *counts)
{
    const re2d_brushwork *work = &map->brushwork;
    const re2d_brush_yield *yield = &report->brushes;
    const int32_t hints = re2d_count_tool(work, RE2D_TOOL_HINT);
    const re2d_named_int values[] = {
        {"count", work->brushes.count},
        {"solids", counts->solids},
        {"tools", counts->tools},
        {"polygons", counts->polygons},
        {"subtracts", counts->subtracts},
        {"holes", counts->holes},
        {"cells", yield->cells},
        {"spans", yield->spans},
        {"walls", yield->walls},
        {"portals", yield->portals},
        {"mergedCells", yield->merged_cells},
        {"areaPortals", yield->area_portals},
        {"badAreaPortals", yield->area_portals ? 0 : re2d_count_tool(work, RE2D_TOOL_AREAPORTAL)},
        {"hints", hints},
        {"hintBarriers", yield->hint_barriers},
        {"uselessHints", yield->hint_barriers ? 0 : hints},
        {"occluders", re2d_count_tool(work, RE2D_TOOL_OCCLUDER)},
        {"shadowWalls", count_brush_walls(&report->draft, RE2D_WALL_SHADOW)},
        {"acousticWalls", count_brush_walls(&report->draft, RE2D_WALL_ACOUSTIC)},
        {"occluderWalls", count_brush_walls(&report->draft, RE2D_WALL_OCCLUDER)}};
    re2d_begin_object(w, "brushes");
    re2d_write_named_ints(w, values, RE2D_COUNT(values));
    re2d_end_object(w);
}

void re2d_write_compiler_block(re2d_writer *w, const re2d_map *map,
                               const re2d_compile_report *report)
{
    const re2d_brush_counts counts = re2d_count_brushes(map);
    const re2d_regions *regions = &report->regions;
    re2d_begin_object(w, "compiler");
    write_brushes(w, map, report, &counts);
    re2d_begin_object(w, "entities");
    re2d_write_int(w, "total", counts.entities);
    re2d_write_int(w, "point", counts.entities - counts.brush_entities);
    re2d_write_int(w, "brush", counts.brush_entities);
    re2d_end_object(w);
    re2d_write_brush_entities(w, "brushEntities", map);
    re2d_begin_object(w, "regionGrid");
    re2d_write_float(w, "size", regions->size);
    re2d_write_int(w, "columns", regions->columns);
    re2d_write_int(w, "rows", regions->rows);
    re2d_write_int(w, "count", regions->cells.count);
    re2d_write_int(w, "pvsEdges", regions->connected_pairs);
    re2d_end_object(w);
    re2d_write_ints(w, "regionCells", regions->cells.at, regions->cells.count);
    re2d_end_object(w);
}
