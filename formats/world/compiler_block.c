/* What the last compiler told games beside the payload. The loader ignores it. Its timings are
   left out, because a bake depends on its input alone. */
#include "base/text.h"
#include "formats/world/world_file.h"

re2d_brush_counts re2d_count_brushes(const re2d_world_file *file)
{
    re2d_brush_counts counts = {0};
    RE2D_EACH (brush, file->source.brushwork.brushes) {
        counts.solids += brush->solid;
        counts.tools += brush->tool != RE2D_TOOL_SOLID;
        counts.polygons += brush->is_polygon;
        counts.subtracts += brush->subtract;
        counts.holes += brush->hole_count > 0;
    }
    const cJSON *entities = re2d_json_get(file->json.root, "entities");
    RE2D_JSON_EACH (entity, entities) {
        counts.entities++;
        counts.brush_entities += re2d_is_brush_entity(entity);
    }
    return counts;
}

static void write_brush_entity(re2d_writer *w, const cJSON *entity, const re2d_brush *brush)
{
    const re2d_box *box = &brush->box;
    const float volume[] = {
        box->low[0], box->low[1], box->high[0] - box->low[0], box->high[1] - box->low[1],
        box->low[2], box->high[2]};
    re2d_begin_object(w, NULL);
    re2d_write_text(w, "id", re2d_json_text(entity, "id"));
    re2d_write_text(w, "kind", re2d_json_text(entity, "kind"));
    re2d_write_text(w, "brush", brush->label.id);
    re2d_write_text(w, "target", re2d_json_text(entity, "target"));
    re2d_write_floats(w, "volume", volume, RE2D_COUNT(volume));
    re2d_write_int(w, "flags", brush->flags);
    re2d_end_object(w);
}

void re2d_write_brush_entities(re2d_writer *w, const char *key, const re2d_world_file *file)
{
    const re2d_brushwork *work = &file->source.brushwork;
    re2d_pool pool = {0};
    re2d_table ids = {0};
    for (int32_t i = 0; i < work->brushes.count; i++)
        if (work->brushes.at[i].label.id)
            re2d_table_put_text(&pool, &ids, work->brushes.at[i].label.id, i);
    re2d_begin_array(w, key);
    const cJSON *entities = re2d_json_get(file->json.root, "entities");
    RE2D_JSON_EACH (entity, entities) {
        const char *id = re2d_is_brush_entity(entity) ? re2d_json_text(entity, "brush") : NULL;
        const int32_t brush = id ? re2d_table_get_text(&ids, id) : -1;
        if (brush >= 0)
            write_brush_entity(w, entity, &work->brushes.at[brush]);
    }
    re2d_end_array(w);
    re2d_pool_free(&pool);
}

static int32_t count_brush_walls(const re2d_world_file *file, uint32_t flag)
{
    int32_t count = 0;
    RE2D_EACH (wall, file->source.map.draft.walls)
        count += strncmp(wall->label.id, "brush.", 6) == 0 && re2d_wall_has(wall, flag);
    return count;
}

static void write_brushes(re2d_writer *w, const re2d_world_file *file,
                          const re2d_brush_counts *counts)
{
    const re2d_brushwork *work = &file->source.brushwork;
    const int32_t hints = re2d_count_tool(work, RE2D_TOOL_HINT);
    const re2d_named_int values[] = {
        {"count", work->brushes.count},
        {"solids", counts->solids},
        {"tools", counts->tools},
        {"polygons", counts->polygons},
        {"subtracts", counts->subtracts},
        {"holes", counts->holes},
        {"cells", work->cells},
        {"spans", work->spans},
        {"walls", work->walls},
        {"portals", work->portals},
        {"mergedCells", work->merged_cells},
        {"areaPortals", work->area_portals},
        {"badAreaPortals", work->area_portals ? 0 : re2d_count_tool(work, RE2D_TOOL_AREAPORTAL)},
        {"hints", hints},
        {"hintBarriers", work->hint_barriers},
        {"uselessHints", work->hint_barriers ? 0 : hints},
        {"occluders", re2d_count_tool(work, RE2D_TOOL_OCCLUDER)},
        {"shadowWalls", count_brush_walls(file, RE2D_WALL_SHADOW)},
        {"acousticWalls", count_brush_walls(file, RE2D_WALL_ACOUSTIC)},
        {"occluderWalls", count_brush_walls(file, RE2D_WALL_OCCLUDER)}};
    re2d_begin_object(w, "brushes");
    re2d_write_named_ints(w, values, RE2D_COUNT(values));
    re2d_end_object(w);
}

void re2d_write_compiler_block(re2d_writer *w, const re2d_world_file *file)
{
    const re2d_brush_counts counts = re2d_count_brushes(file);
    const re2d_regions *regions = &file->regions;
    re2d_begin_object(w, "compiler");
    write_brushes(w, file, &counts);
    re2d_begin_object(w, "entities");
    re2d_write_int(w, "total", counts.entities);
    re2d_write_int(w, "point", counts.entities - counts.brush_entities);
    re2d_write_int(w, "brush", counts.brush_entities);
    re2d_end_object(w);
    re2d_write_brush_entities(w, "brushEntities", file);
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
