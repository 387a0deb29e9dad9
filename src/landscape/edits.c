/* Hand edits and objects. */
#include "landscape/codes.h"
#include "landscape/recipe.h"

enum {
    FAR_AWAY = 1 << 20
};

static re2dl_point ground_of(const re2d_shape *shape, const re2d_placement *place)
{
    const double *v = shape->values;
    /* A pixel's position is its middle; a rectangle starts at its corner. */
    const double middle = shape->kind == RE2D_RECT ? 0 : 0.5;
    /* A flip brings a rectangle's last row to its top. */
    const double down =
        shape->kind == RE2D_RECT && shape->in_pixels && place->flipped ? v[3] : middle;
    return shape->in_pixels ? re2d_pixel_to_ground(place, v[0] + middle, v[1] + down)
                            : re2dl_to_ground(v[0], v[1]);
}

void re2d_shape_vertex(const re2d_shape *shape, const re2d_placement *place, int32_t vertex[2])
{
    const re2dl_point ground = ground_of(shape, place);
    vertex[1] = re2d_floor_in(ground.y / RE2DL_ROW + 0.5, -FAR_AWAY, FAR_AWAY);
    vertex[0] = re2d_floor_in(ground.x / RE2DL_EDGE + vertex[1] / 2.0 + 0.5, -FAR_AWAY, FAR_AWAY);
}

/* Circles include their rim; rectangles are half-open. `SLACK` decides vertices exactly on one. */
#define SLACK 1e-6

void re2d_shape_vertices(re2d_pool *pool, const re2dl_lattice *lattice, const re2d_shape *shape,
                         const re2d_placement *place, re2d_ints *vertices)
{
    vertices->count = 0;
    re2dl_point at = ground_of(shape, place);
    const double unit = shape->in_pixels ? place->scale : RE2DL_EDGE;
    const double width =
        shape->kind == RE2D_POINT
            ? 0
            : shape->values[2] *
                  (shape->in_pixels && shape->kind == RE2D_RECT ? place->scale_across : unit);
    if (shape->kind == RE2D_POINT) {
        int32_t vertex[2];
        re2d_shape_vertex(shape, place, vertex);
        at = re2dl_to_ground(vertex[0], vertex[1]);
    }
    const bool rect = shape->kind == RE2D_RECT;
    const double top = rect ? at.y : at.y - width;
    const double bottom =
        rect ? at.y + shape->values[3] * (shape->in_pixels ? unit : RE2DL_ROW) - 1e-3
             : at.y + width;
    for (int32_t y = re2d_ceil_in(top / RE2DL_ROW - SLACK, 0, lattice->rows);
         y <= re2d_floor_in(bottom / RE2DL_ROW + SLACK, -1, lattice->height); y++) {
        const double down = RE2DL_ROW * y - at.y;
        const double half = sqrt(RE2D_MAX(width * width - down * down, 0));
        const double left = (rect ? at.x : at.x - half) / RE2DL_EDGE + y / 2.0;
        const double right = (rect ? at.x + width - 1e-3 : at.x + half) / RE2DL_EDGE + y / 2.0;
        for (int32_t x = re2d_ceil_in(left - SLACK, 0, lattice->columns);
             x <= re2d_floor_in(right + SLACK, -1, lattice->columns - 1); x++)
            RE2D_PUSH(pool, *vertices, (int32_t)re2dl_index(lattice, x, y));
    }
}

void re2d_edit_heights(re2d_land *land, const re2d_edit *edit, const re2d_ints *vertices)
{
    RE2D_EACH (at, *vertices) {
        const int32_t level =
            (edit->flattens ? edit->flatten + RE2D_SEA_LEVEL : land->level[*at]) + edit->raise;
        land->level[*at] = (uint8_t)RE2D_CLAMP(level, 0, 255);
    }
}

/* Returns whether all of it was allowed. */
static bool dress_within_rules(re2d_land *land, size_t at, re2d_dressing dressing)
{
    const bool wet = land->level[at] < RE2D_SEA_LEVEL;
    const bool open_sea = land->level[at] == 0;
    const bool refused =
        (wet && (dressing.type > RE2DL_BOTTOM || dressing.decorator > 0)) ||
        (open_sea && (dressing.grass > 0 || dressing.snow > 0 || dressing.burned > 0));
    if (wet)
        dressing = (re2d_dressing){-1, dressing.grass, dressing.snow, dressing.burned, -1};
    if (!open_sea)
        re2d_apply_dressing(land, at, &dressing);
    return !refused;
}

void re2d_finish_edit(re2d_land *land, const re2d_edit *edit, const re2d_ints *vertices,
                      const uint8_t *wanted, re2d_diags *diags)
{
    int32_t overridden = 0;
    size_t first = 0;
    RE2D_EACH (index, *vertices) {
        const size_t at = (size_t)*index;
        const bool kept = dress_within_rules(land, at, edit->does) &&
                          !(wanted && re2d_edits_height(edit) && wanted[at] != land->level[at]);
        if (!kept && overridden++ == 0)
            first = at;
    }
    const re2d_where where = RE2D_AT(edit->origin, NULL);
    if (vertices->count == 0)
        re2d_report(diags, RE2D_D_EDIT_OVERRIDDEN, where,
                    "this edit covers no vertex of the world");
    if (overridden)
        re2d_report(diags, RE2D_D_EDIT_OVERRIDDEN, where,
                    "the rules for border, shore and water override this edit at %d of its %d "
                    "vertices, the first at (%d, %d)",
                    overridden, vertices->count, re2d_x_of(land, first), re2d_y_of(land, first));
}

void re2d_place_objects(re2d_land *land, const re2d_recipe *recipe, const re2d_placement *place,
                        re2d_diags *diags)
{
    RE2D_EACH (plan, recipe->objects) {
        int32_t vertex[2];
        re2d_shape_vertex(&plan->place, place, vertex);
        RE2D_PUSH(&land->pool, land->objects,
                  (re2d_land_object){plan->name, vertex[0], vertex[1], plan->is_spawn, plan->extras,
                                     plan->origin});
        const re2d_land_object *object = &land->objects.at[land->objects.count - 1];
        const size_t at = re2d_live_index(&land->lattice, object->x, object->y);
        if (land->level[at] < RE2D_SEA_LEVEL) {
            re2d_report(diags, RE2D_D_OBJECT_PLACE, RE2D_AT(object->origin, "at"),
                        "object \"%s\" at vertex (%d, %d) is %s", object->name, object->x,
                        object->y,
                        re2dl_state(&land->lattice, object->x, object->y) == RE2DL_LIVE
                            ? "in the water"
                            : "outside the live area");
            continue;
        }
        for (int32_t i = 0; i <= 6; i++) {
            uint8_t *decorator =
                &land->decorator[i < 6 ? re2d_neighbour(&land->lattice, at, i) : at];
            if (*decorator >= RE2DL_FIRST_OBSTACLE)
                *decorator = 0;
        }
    }
}

void re2d_check_objects(const re2d_land *land, re2d_diags *diags)
{
    enum {
        BLOCKED,
        PASSABLE,
        REACHED
    };

    re2d_pool pool = {0};
    uint8_t *cells = NULL;
    const re2d_land_object *home = NULL;
    RE2D_EACH (object, land->objects) {
        const size_t at = re2d_live_index(&land->lattice, object->x, object->y);
        const re2d_where where = RE2D_AT(object->origin, "at");
        if (land->decorator[at] >= RE2DL_FIRST_OBSTACLE)
            re2d_report(
                diags, RE2D_D_OBJECT_PLACE, where,
                "object \"%s\" stands on the impassable decorator %d, which an edit put there",
                object->name, land->decorator[at]);
        if (!object->is_spawn || !re2d_is_passable(land, at))
            continue;
        if (!home) {
            home = object;
            cells = RE2D_NEW(&pool, uint8_t, land->count);
            for (size_t i = 0; i < land->count; i++)
                cells[i] = re2d_is_passable(land, i);
            re2d_flood(&land->lattice, cells, at, PASSABLE, REACHED);
        }
        if (cells[at] != REACHED)
            re2d_report(diags, RE2D_D_SPAWNS_APART, where, "nobody can walk from \"%s\" to \"%s\"",
                        home->name, object->name);
    }
    re2d_pool_free(&pool);
}
