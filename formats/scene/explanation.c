/* Writes why a pixel has its colour, naming each thing by its id and its line in the source. */
#include "formats/scene/queries.h"

typedef struct {
    re2d_writer *w;
    const re2d_scene *scene;
    re2d_json *source;
} explainer;

static void write_origin(const explainer *e, const re2d_label *label)
{
    const int32_t line = re2d_json_line(e->source, label->origin);
    re2d_write_text(e->w, "id", label->id ? label->id : label->tag);
    re2d_write_text(e->w, "file", line ? re2d_json_holder(e->source, label->origin)->path : NULL);
    re2d_write_double(e->w, "line", line ? (double)line : NAN);
}

static void write_surface(const explainer *e, const char *key, int32_t surface)
{
    const re2d_world *world = e->scene->world;
    const re2d_material *material = e->scene->styles[surface].material;
    re2d_begin_object(e->w, key);
    re2d_write_int(e->w, "index", surface);
    re2d_write_text(e->w, "kind", re2d_kind_name(re2d_kind_of(world, surface)));
    re2d_write_text(e->w, "name", re2d_describe_surface(e->w->out.pool, world, surface));
    write_origin(e, re2d_surface_label(world, surface));
    re2d_write_text(e->w, "material", material ? material->name : NULL);
    re2d_end_object(e->w);
}

static void write_span(const explainer *e, int32_t index)
{
    if (index < 0) {
        re2d_write_text(e->w, "span", NULL);
        re2d_write_text(e->w, "note",
                        "no span is in front of this point, so it is full-bright and unfogged");
        return;
    }
    const re2d_span *span = &e->scene->world->spans.at[index];
    re2d_begin_object(e->w, "span");
    re2d_write_int(e->w, "index", index);
    re2d_write_int(e->w, "cell", span->cell);
    write_origin(e, &span->label);
    re2d_write_float(e->w, "level", span->ambient.level);
    re2d_write_floats(e->w, "color", span->ambient.color, 3);
    re2d_write_float(e->w, "fogDensity", span->ambient.fog_density);
    re2d_end_object(e->w);
}

const char *re2d_lamp_outcome_name(re2d_lamp_outcome outcome)
{
    _Static_assert(RE2D_SPAN_LAMPS == 16, "the budget is in a text below");
    static const char *const outcomes[] = {
        [RE2D_LAMP_LIGHTS] = "lights",
        [RE2D_LAMP_OUT_OF_RANGE] = "out of range",
        [RE2D_LAMP_SWITCHED_OFF] = "lighting or its \"dynamic\" is off",
        [RE2D_LAMP_IN_NO_SPAN] = "the lamp is in no span",
        [RE2D_LAMP_NOT_REACHED] = "not reached through portals",
        [RE2D_LAMP_OVER_BUDGET] = "over the budget of 16 lamps a span",
        [RE2D_LAMP_BEHIND] = "behind the surface",
        [RE2D_LAMP_SHADOWED] = "shadowed"};
    return outcomes[outcome];
}

static void write_lamp(const explainer *e, const re2d_lamp_at_pixel *lamp)
{
    re2d_begin_object(e->w, NULL);
    re2d_write_int(e->w, "slot", lamp->slot);
    re2d_write_text(e->w, "id", re2d_lamp_in(e->scene->world, lamp->slot)->label.id);
    re2d_write_text(e->w, "status", re2d_lamp_outcome_name(lamp->effect.outcome));
    re2d_write_floats(e->w, "adds", lamp->effect.adds, 3);
    if (lamp->effect.blocker >= 0)
        write_surface(e, "by", lamp->effect.blocker);
    re2d_end_object(e->w);
}

void re2d_write_explanation_members(re2d_writer *w, const re2d_explanation *explanation,
                                    const re2d_scene *scene, re2d_json *source)
{
    const explainer e = {w, scene, source};
    re2d_write_ints(w, "pixel", explanation->pixel, 2);
    re2d_write_color(w, "color", explanation->color);
    re2d_write_float(w, "depth", explanation->depth);
    if (explanation->surface >= 0) {
        write_surface(&e, "surface", explanation->surface);
        re2d_write_floats(w, "point", explanation->point, 3);
        write_span(&e, explanation->span);
        re2d_begin_array(w, "lamps");
        RE2D_EACH (lamp, explanation->lamps)
            write_lamp(&e, lamp);
        re2d_end_array(w);
    } else {
        re2d_write_text(w, "surface", NULL);
    }
    if (explanation->sprite >= 0)
        re2d_write_int(w, "sprite", explanation->sprite);
}

void re2d_write_explanation(re2d_writer *w, const re2d_explanation *explanation,
                            const re2d_scene *scene, re2d_json *source)
{
    re2d_begin_object(w, NULL);
    re2d_write_explanation_members(w, explanation, scene, source);
    re2d_end_object(w);
}
