/* Says in words what a pixel shows, and where its light comes from. */
#include "render/explain.h"
#include "formats/scene/queries.h"
#include "lib/api/image.h"
#include "lib/api/world.h"
#include "re2d/editor.h"

typedef struct {
    re2d_pool *pool;
    re2d_lit_scene *lit;
    const re2d_explanation *pixel;
    re2d_buffer text;
} explainer;

/* With a point for the decimals, whatever the locale. */
static const char *rounded(re2d_pool *pool, double value, double parts)
{
    re2d_writer w = {.out.pool = pool};
    re2d_write_double(&w, NULL, floor(value * parts + 0.5) / parts + 0.0);
    return re2d_buffer_text(&w.out);
}

static const char *triple(re2d_pool *pool, const float values[3], double parts)
{
    return re2d_format(pool, "%s, %s, %s", rounded(pool, values[0], parts),
                       rounded(pool, values[1], parts), rounded(pool, values[2], parts));
}

static const char *lamp_name(re2d_pool *pool, const char *id, const float at[3])
{
    return id ? re2d_format(pool, "lamp \"%s\"", id)
              : re2d_format(pool, "the lamp at %s", triple(pool, at, 1));
}

static void put_share(explainer *e, const char *name, const float light[3])
{
    if (light[0] + light[1] + light[2] >= 0.0005F)
        re2d_put_format(&e->text, "  %s adds %s\n", name, triple(e->pool, light, 1000));
}

/* Returns false if the surface shows none. */
static bool put_baked_light(explainer *e)
{
    re2d_lit_scene *lit = e->lit;
    const int32_t surface = e->pixel->surface;
    if (lit->shown != &lit->level.scene ||
        !re2d_is_page(&lit->level, lit->shown->styles[surface].material))
        return false;
    const re2d_side side = {re2d_source_surface(&lit->level, surface),
                            lit->level.shows_back[surface]};
    const re2d_vec point = re2d_vec_of(e->pixel->point);
    const re2d_light_shares shares = re2d_explain_light(
        e->pool, &lit->file->scene, &lit->settings.light, &lit->map, side, point);
    float total[3];
    re2d_light_on(&lit->map, side, point, total);
    re2d_put_format(&e->text, "baked light %s\n", triple(e->pool, total, 1000));
    put_share(e, "the sun", shares.sun);
    put_share(e, "the sky", shares.sky);
    put_share(e, "glow", shares.glow);
    put_share(e, "ambient", shares.ambient);
    put_share(e, "bounce", shares.bounce);
    RE2D_EACH (share, shares.lamps) {
        const re2d_baked_lamp *lamp = &lit->settings.light.lamps.at[share->lamp];
        put_share(e, lamp_name(e->pool, lamp->label.id, lamp->at), share->light);
    }
    return true;
}

static void put_span_light(explainer *e)
{
    if (e->pixel->span < 0) {
        re2d_put_text(&e->text, "no span is in front of it, so it is full-bright\n");
        return;
    }
    const re2d_span *span = &e->lit->shown->world->spans.at[e->pixel->span];
    re2d_put_format(&e->text, "%s has the light level %s, in the colour %s\n",
                    re2d_describe(e->pool, "span", &span->label, e->pixel->span),
                    rounded(e->pool, span->ambient.level, 1000),
                    triple(e->pool, span->ambient.color, 100));
}

static void put_live_lamp(explainer *e, const re2d_lamp_at_pixel *found)
{
    const re2d_world *world = e->lit->shown->world;
    const re2d_lamp *lamp = &world->lamps[found->slot];
    const re2d_lamp_effect *effect = &found->effect;
    const char *name = lamp_name(e->pool, lamp->label.id, lamp->at);
    if (effect->outcome == RE2D_LAMP_LIGHTS)
        re2d_put_format(&e->text, "%s adds %s\n", name, triple(e->pool, effect->adds, 1000));
    else if (effect->blocker >= 0)
        re2d_put_format(&e->text, "%s: shadowed by %s\n", name,
                        re2d_describe_surface(e->pool, world, effect->blocker));
    else
        re2d_put_format(&e->text, "%s: %s\n", name, re2d_lamp_outcome_name(effect->outcome));
}

/* The author knows the source's surfaces and materials, not a level's skins and pages. */
static void put_surface(explainer *e, re2db_explanation *answer)
{
    re2d_lit_scene *lit = e->lit;
    const re2d_scene *source = &lit->file->scene;
    re2d_json *json = &lit->file->world.json;
    const float *at = e->pixel->point;
    const int32_t surface =
        lit->shown == source ? answer->surface : re2d_source_surface(&lit->level, answer->surface);
    const re2d_material *material = source->styles[surface].material;
    answer->point = (re2db_point){at[0], at[1], at[2]};
    answer->line = re2d_json_line(json, re2d_surface_label(source->world, surface)->origin);
    answer->file = answer->line ? json->path : NULL;
    re2d_put_format(&e->text, "%s\n", re2d_describe_surface(e->pool, source->world, surface));
    if (answer->line)
        re2d_put_format(&e->text, "written at %s:%d\n", answer->file, answer->line);
    re2d_put_format(&e->text, "at %s; %s\n", triple(e->pool, at, 10),
                    material ? re2d_format(e->pool, "material \"%s\"", material->name)
                             : "no material");
}

static re2db_explanation explain(re2db_world *world, const re2d_shot *shot, re2db_pixel pixel)
{
    re2d_pool *pool = &world->context->diags.pool;
    const re2d_explanation found =
        re2d_explain_pixel(pool, world->lit.shown, shot, pixel.column, pixel.row);
    explainer e = {pool, &world->lit, &found, {.pool = pool}};
    re2db_explanation answer = {.surface = found.surface};
    if (found.sprite >= 0)
        re2d_put_format(&e.text, "sprite %d, in front of\n", found.sprite);
    if (found.surface < 0) {
        re2d_put_text(&e.text, "the sky or the background\n");
    } else {
        put_surface(&e, &answer);
        if (!put_baked_light(&e))
            put_span_light(&e);
        RE2D_EACH (lamp, found.lamps)
            put_live_lamp(&e, lamp);
    }
    answer.text = re2d_buffer_text(&e.text);
    return answer;
}

re2db_status re2db_explain_pixel(re2db_world *world, const re2db_camera *camera, re2db_pixel pixel,
                                 re2db_explanation *explanation)
{
    re2db_context *context = world->context;
    re2d_shot shot = {.width = pixel.width, .height = pixel.height};
    *explanation = (re2db_explanation){0};
    re2d_begin_job(context);
    if (re2d_take_camera(context, camera, &shot.camera) &&
        re2d_check_size(context, pixel.width, pixel.height) &&
        re2d_check_argument(context, "column", pixel.column, 0, pixel.width - 1) &&
        re2d_check_argument(context, "row", pixel.row, 0, pixel.height - 1))
        *explanation = explain(world, &shot, pixel);
    return re2d_end_call(context);
}
