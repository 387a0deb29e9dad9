/* Painting on a landscape, with the keys of the game's own editor. */
#include "cli/view/viewer.h"

#include <math.h>
#include <stdlib.h>

static const view_brush brushes[] = {
    {SDL_SCANCODE_0, RE2DB_BRUSH_MODIFIER, 0, "bare"},
    {SDL_SCANCODE_1, RE2DB_BRUSH_MODIFIER, 1, "grass 1"},
    {SDL_SCANCODE_2, RE2DB_BRUSH_MODIFIER, 2, "grass 2"},
    {SDL_SCANCODE_3, RE2DB_BRUSH_MODIFIER, 3, "grass 3"},
    {SDL_SCANCODE_4, RE2DB_BRUSH_MODIFIER, 4, "snow 1"},
    {SDL_SCANCODE_5, RE2DB_BRUSH_MODIFIER, 5, "snow 2"},
    {SDL_SCANCODE_6, RE2DB_BRUSH_MODIFIER, 6, "burned 1"},
    {SDL_SCANCODE_7, RE2DB_BRUSH_MODIFIER, 7, "burned 2"},
    {SDL_SCANCODE_8, RE2DB_BRUSH_RAISE, 1, "raise"},
    {SDL_SCANCODE_9, RE2DB_BRUSH_RAISE, -1, "lower"},
    {SDL_SCANCODE_Q, RE2DB_BRUSH_TYPE, RE2DL_BOTTOM, "bottom"},
    {SDL_SCANCODE_W, RE2DB_BRUSH_TYPE, RE2DL_CLIFF, "cliff"},
    {SDL_SCANCODE_E, RE2DB_BRUSH_TYPE, RE2DL_STONE, "stone"},
    {SDL_SCANCODE_R, RE2DB_BRUSH_TYPE, RE2DL_DRY, "dry"},
    {SDL_SCANCODE_T, RE2DB_BRUSH_TYPE, RE2DL_SOFT, "soft"},
    {SDL_SCANCODE_Y, RE2DB_BRUSH_TYPE, RE2DL_DIRT, "dirt"},
    {SDL_SCANCODE_U, RE2DB_BRUSH_TYPE, RE2DL_SAND, "sand"},
};

static const double radii[] = {0.5, 1, 2, 3, 5, 8, 13, 21, 34};

enum {
    USUAL_SIZE = 2,
    OUTLINE_DOTS = 48
};

const char *view_type_name(int32_t type)
{
    for (size_t i = 0; i < SDL_arraysize(brushes); i++)
        if (brushes[i].kind == RE2DB_BRUSH_TYPE && brushes[i].value == type)
            return brushes[i].name;
    return "unknown";
}

static void free_strokes(view_stroke **list)
{
    while (*list) {
        view_stroke *stroke = *list;
        *list = stroke->older;
        free(stroke);
    }
}

void view_painter_free(view_painter *painter)
{
    free_strokes(&painter->drawing);
    free_strokes(&painter->done);
    free_strokes(&painter->undone);
}

double view_brush_radius(const view_painter *painter)
{
    return radii[USUAL_SIZE + painter->size];
}

/* NULL, having said what to do, if there is none. */
static const char *edits_file(viewer *v)
{
    const char *path = re2db_landscape_edits_file(v->shown->landscape);
    if (!path)
        view_say(
            v,
            "Strokes go to a file of their own, so that no recipe is rewritten. To paint,\n"
            "view a recipe that names one, as \"edits\": \"island.edits\" or last in its list of\n"
            "\"edits\". Start that file as {\"edits\": []}.\n");
    return path;
}

static void move_newest(view_stroke **from, view_stroke **to)
{
    view_stroke *stroke = *from;
    *from = stroke->older;
    stroke->older = *to;
    *to = stroke;
}

/* Adds the stroke to the file, or takes it out. */
static bool write_stroke(viewer *v, const view_stroke *stroke, bool adds)
{
    const re2db_stroke plain = {stroke->brush->kind, stroke->brush->value, stroke->radius,
                                stroke->points, stroke->count};
    re2db_context *context = v->shown->context;
    const char *path = edits_file(v);
    if (!path || !view_check(v, adds ? re2db_stroke_add(context, path, &plain)
                                     : re2db_stroke_remove(context, path, &plain)))
        return false;
    view_say(v, "%s %s in %s\n", adds ? "painted" : "undid", stroke->brush->name, path);
    return true;
}

static void undo(viewer *v)
{
    view_painter *p = &v->landscape.painter;
    if (!p->done)
        view_say(v, "there is nothing to undo\n");
    else if (write_stroke(v, p->done, false))
        move_newest(&p->done, &p->undone);
    p->unseen = 0;
}

static void redo(viewer *v)
{
    view_painter *p = &v->landscape.painter;
    if (!p->undone)
        view_say(v, "there is nothing to redo\n");
    else if (write_stroke(v, p->undone, true))
        move_newest(&p->undone, &p->done);
    p->unseen = 0;
}

void view_paint_key(viewer *v, const SDL_Keysym *key)
{
    view_painter *p = &v->landscape.painter;
    v->needs_showing = true;
    if (key->mod & (KMOD_CTRL | KMOD_GUI)) {
        if (key->sym == SDLK_y || (key->sym == SDLK_z && key->mod & KMOD_SHIFT))
            redo(v);
        else if (key->sym == SDLK_z)
            undo(v);
        return;
    }
    if (key->scancode == SDL_SCANCODE_ESCAPE) {
        free_strokes(&p->drawing);
        p->brush = NULL;
    }
    p->size += key->scancode == SDL_SCANCODE_RIGHTBRACKET &&
               USUAL_SIZE + p->size + 1 < (int32_t)SDL_arraysize(radii);
    p->size -= key->scancode == SDL_SCANCODE_LEFTBRACKET && USUAL_SIZE + p->size > 0;
    for (size_t i = 0; i < SDL_arraysize(brushes); i++)
        if (brushes[i].key == key->scancode && edits_file(v))
            p->brush = &brushes[i];
}

void view_paint_at(viewer *v, re2db_ground ground, SDL_Point pixel)
{
    view_painter *p = &v->landscape.painter;
    const re2dl_point vertex = {ground.x, ground.y};
    if (p->drawing && p->drawing->count == RE2DB_STROKE_POINTS)
        view_finish_stroke(v);
    if (!p->drawing) {
        p->drawing = calloc(1, sizeof *p->drawing);
        if (!p->drawing)
            view_out_of_memory();
        p->drawing->brush = p->brush;
        p->drawing->radius = view_brush_radius(p);
    }
    view_stroke *stroke = p->drawing;
    const int32_t last = stroke->count - 1;
    if (last >= 0 && stroke->points[last].x == vertex.x && stroke->points[last].y == vertex.y)
        return;
    stroke->points[stroke->count] = vertex;
    stroke->pixels[stroke->count++] = pixel;
}

void view_finish_stroke(viewer *v)
{
    view_painter *p = &v->landscape.painter;
    if (p->drawing && write_stroke(v, p->drawing, true)) {
        move_newest(&p->drawing, &p->done);
        free_strokes(&p->undone);
        p->unseen++;
    }
    free_strokes(&p->drawing);
    v->needs_showing = true;
}

/* White on black, so that it shows on snow and on burned ground. */
static void mark_outline(const viewer *v, SDL_Surface *surface, SDL_Point middle, double radius)
{
    const double across =
        radius * RE2DL_EDGE * v->landscape.shot.zoom * v->slide.scale * v->window.scale;
    const double down = across * RE2DL_SCREEN_ROW / RE2DL_ROW;
    for (int32_t i = 0; i < OUTLINE_DOTS; i++) {
        const double angle = 6.283185307179586 * i / OUTLINE_DOTS;
        const int x = middle.x + (int)lround(across * cos(angle));
        const int y = middle.y + (int)lround(down * sin(angle));
        SDL_FillRect(surface, &(SDL_Rect){x, y, 2, 2}, SDL_MapRGB(surface->format, 0, 0, 0));
        SDL_FillRect(surface, &(SDL_Rect){x - 1, y - 1, 2, 2},
                     SDL_MapRGB(surface->format, 255, 255, 255));
    }
}

static void mark_stroke(const viewer *v, SDL_Surface *surface, const view_stroke *stroke)
{
    for (int32_t i = 0; i < stroke->count; i++)
        mark_outline(v, surface, stroke->pixels[i], stroke->radius);
}

void view_mark_paint(const viewer *v, SDL_Surface *surface)
{
    const view_painter *p = &v->landscape.painter;
    const view_stroke *stroke = p->done;
    for (int32_t i = 0; i < p->unseen && stroke; i++, stroke = stroke->older)
        mark_stroke(v, surface, stroke);
    if (p->drawing)
        mark_stroke(v, surface, p->drawing);
    if (!p->brush || !SDL_GetMouseFocus())
        return;
    SDL_Point pointer = {0, 0};
    SDL_GetMouseState(&pointer.x, &pointer.y);
    mark_outline(v, surface, pointer, view_brush_radius(p));
}
