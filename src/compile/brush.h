/* Brushes: solid prisms carved out of an open box, turned into cells, walls and portals. */
#ifndef RE2D_COMPILE_BRUSH_H
#define RE2D_COMPILE_BRUSH_H

#include "world/world.h"

enum {
    RE2D_BRUSH_POINTS = 64,
    RE2D_BRUSH_HOLES = 8
};

typedef enum {
    RE2D_TOOL_SOLID,
    RE2D_TOOL_NODRAW,
    RE2D_TOOL_SKY,
    RE2D_TOOL_CLIP,
    RE2D_TOOL_PLAYERCLIP,
    RE2D_TOOL_ENEMYCLIP,
    RE2D_TOOL_OCCLUDER, /* this and those after it are not solid */
    RE2D_TOOL_HINT,
    RE2D_TOOL_AREAPORTAL,
    RE2D_TOOL_TRIGGER,
    RE2D_TOOL_SKIP,
} re2d_tool;

/* In the order of re2d_tool, ending in NULL. */
extern const char *const re2d_tool_names[];
uint32_t re2d_tool_flags(re2d_tool tool);

typedef struct {
    float (*points)[2];
    int32_t point_count;
    bool is_polygon;
    re2d_box box; /* around the outline, from bottom to top */
    re2d_box holes[RE2D_BRUSH_HOLES];
    int32_t hole_count;
    re2d_plane floor; /* colour and tags of its top, which is the floor of what is above */
    re2d_plane ceiling;
    uint32_t side_color;
    re2d_tool tool;
    uint32_t flags;
    bool solid;
    bool subtract;
    re2d_label label;
} re2d_brush;

typedef struct {
    re2d_brush bounds; /* the "world" box */
    RE2D_LIST(re2d_brush) brushes;
    bool has_errors; /* then none of them is compiled */
} re2d_brushwork;

/* How much the brushes became. */
typedef struct {
    int32_t cells;
    int32_t spans;
    int32_t walls;
    int32_t portals;
    int32_t merged_cells;
    int32_t area_portals;
    int32_t hint_barriers;
} re2d_brush_yield;

int32_t re2d_count_tool(const re2d_brushwork *work, re2d_tool tool);
/* Every subtraction comes after every solid, whatever their order in the list. This reports the
   solids that were listed later as if it were not so. */
void re2d_note_carved_brushes(const re2d_brushwork *work, re2d_diags *diags);
/* Appends to the draft's cells, walls and portals. */
bool re2d_compile_brushes(const re2d_brushwork *work, re2d_world *draft, re2d_brush_yield *yield,
                          re2d_diags *diags);

#endif
