/* A recipe's dressing rules, and the masks that they name. */
#include "base/image.h"
#include "base/text.h"
#include "formats/landscape/recipe_file.h"
#include "world/codes.h"

enum {
    MAX_RULES = 1024,
    MAX_SPACING = 250
};

#define CONDITIONS                                                                                 \
    "height", "slope", "water", "ground", "noise", "mask", "channel", "biome", "ragged", "density"

typedef struct {
    re2d_recipe_file *file;
    re2d_diags *diags;
} reader;

static re2d_interval read_interval(re2d_object object, const char *key, re2d_interval fallback)
{
    double ends[2];
    if (!re2d_get_numbers(object, key, 2, ends))
        return fallback;
    if (ends[0] > ends[1])
        re2d_report(object.diags, RE2D_D_FIELD, RE2D_AT(object.node, key),
                    "\"%s\" must be [low, high], but %g is above %g", key, ends[0], ends[1]);
    return (re2d_interval){(float)ends[0], (float)ends[1]};
}

static void read_noise(re2d_object rule_object, re2d_rule *rule)
{
    const re2d_object noise = re2d_get_object(rule_object, "noise");
    if (!noise.node)
        return;
    re2d_check_keys(noise, RE2D_WORDS("scale", "range", "seed"));
    rule->noise_scale = re2d_get_float(noise, "scale", RE2D_BETWEEN(0.5, 1e4), 16);
    rule->noise = read_interval(noise, "range", (re2d_interval){0.5F, 1});
    rule->noise_seed = re2d_get_seed(noise, "seed", 0);
}

static const re2d_mask *request_mask(re2d_recipe_file *file, re2d_mask mask,
                                     re2d_mask_request request)
{
    if (!request.name)
        return NULL;
    request.mask = re2d_copy(&file->pool, &mask, sizeof mask);
    request.beside = "";
    RE2D_PUSH(&file->pool, file->masks, request);
    return request.mask;
}

const re2d_mask *re2d_read_mask(re2d_recipe_file *file, re2d_object holder, const char *key)
{
    const char *name = re2d_json_text(holder.node, key);
    const re2d_object object =
        name ? (re2d_object){NULL, holder.diags} : re2d_get_object(holder, key);
    re2d_check_keys(object, RE2D_WORDS("file", "channel", "range"));
    name = re2d_require(object, "file") ? re2d_get_text(object, "file", NULL) : name;
    const int32_t channel = re2d_get_choice(re2d_has(object, "channel") ? object : holder,
                                            "channel", RE2D_WORDS("r", "g", "b", "a"), 0);
    return request_mask(
        file, (re2d_mask){.range = read_interval(object, "range", (re2d_interval){0.5F, INFINITY})},
        (re2d_mask_request){.name = name,
                            .place = RE2D_AT(holder.node, key),
                            .use = RE2D_AS_WEIGHTS,
                            .channel = channel});
}

void re2d_request_land_mask(re2d_recipe_file *file, const char *name, re2d_where place)
{
    file->recipe.land_mask =
        request_mask(file, (re2d_mask){0},
                     (re2d_mask_request){.name = name, .place = place, .use = RE2D_AS_HEIGHTS});
}

static const re2d_mask *read_biome(const reader *r, re2d_object rule)
{
    const re2d_object biome = re2d_get_object(rule, "biome");
    re2d_check_keys(biome, RE2D_WORDS("file", "color"));
    const char *name = re2d_require(biome, "file") && re2d_require(biome, "color")
                           ? re2d_get_text(biome, "file", NULL)
                           : NULL;
    const uint32_t colour = re2d_get_color(biome, "color", 0) & ~RE2D_BLACK;
    return request_mask(r->file,
                        (re2d_mask){.range = {0.5F, 1}, .is_biome = true, .colour = (float)colour},
                        (re2d_mask_request){.name = name,
                                            .place = RE2D_AT(biome.node, "file"),
                                            .use = RE2D_AS_COLOURS,
                                            .color_place = RE2D_AT(biome.node, "color")});
}

static void read_splat(re2d_recipe_file *file, re2d_object root)
{
    const re2d_object object = re2d_get_object(root, "splat");
    re2d_check_keys(object, RE2D_WORDS("file", "types"));
    if (!re2d_require(object, "file") || !re2d_require(object, "types"))
        return;
    re2d_splat *splat = &file->recipe.splat;
    const char *name = re2d_get_text(object, "file", NULL);
    const cJSON *types = re2d_get_array(object, "types", RE2D_COUNT(splat->channels));
    RE2D_JSON_EACH (item, types) {
        const bool is_null = cJSON_IsNull(item);
        splat->types[splat->count] =
            is_null ? -1 : re2d_as_choice(item, "types", re2d_ground_names, root.diags);
        splat->channels[splat->count] = request_mask(
            file, (re2d_mask){0},
            (re2d_mask_request){.name = name,
                                .place = RE2D_AT(object.node, "file"),
                                .use = RE2D_AS_WEIGHTS,
                                .channel = splat->count,
                                .may_lack =
                                    is_null && splat->count == RE2D_COUNT(splat->channels) - 1});
        splat->count++;
    }
}

static re2d_rule read_conditions(const reader *r, re2d_object object, double density)
{
    re2d_rule rule = re2d_rule_default();
    rule.height = read_interval(object, "height", rule.height);
    rule.slope_deg = read_interval(object, "slope", rule.slope_deg);
    rule.water = read_interval(object, "water", rule.water);
    rule.ragged = re2d_get_float(object, "ragged", RE2D_BETWEEN(0, 255), 0);
    rule.density = re2d_get_float(object, "density", RE2D_FRACTION, density);
    const cJSON *grounds = re2d_json_get(object.node, "ground");
    for (const cJSON *item = grounds && cJSON_IsArray(grounds) ? grounds->child : grounds; item;
         item = item == grounds ? NULL : item->next)
        rule.grounds |= 1U << (re2d_as_choice(item, "ground", re2d_ground_names, r->diags) & 7);
    read_noise(object, &rule);
    rule.mask = re2d_read_mask(r->file, object, "mask");
    rule.biome = read_biome(r, object);
    return rule;
}

int32_t re2d_read_decorator_kind(re2d_object object, re2d_land_settings *settings)
{
    const int32_t id = re2d_get_int(object, "id", RE2D_BETWEEN(1, 255), RE2D_REQUIRED);
    re2d_decorator_kind *kind = &settings->catalogue[id];
    const bool is_new = kind->looks == 0;
    const char *name = re2d_get_text(object, "name", kind->name);
    kind->looks = re2d_get_int(object, "looks", RE2D_BETWEEN(1, 16), is_new ? 1 : kind->looks);
    if (16 % kind->looks)
        re2d_report(object.diags, RE2D_D_FIELD, RE2D_AT(object.node, "looks"),
                    "\"looks\" must be 1, 2, 4, 8 or 16");
    if (name && (!name[0] || strpbrk(name, "/\\")))
        re2d_report(object.diags, RE2D_D_FIELD, RE2D_AT(object.node, "name"),
                    "a decorator's name starts its sprites' file names, so it cannot be empty or "
                    "hold a slash");
    if (name && kind->name && !re2d_same(name, kind->name))
        re2d_report(object.diags, RE2D_D_ID_DUPLICATE, RE2D_AT(object.node, "name"),
                    "decorator %d is called \"%s\" already", id, kind->name);
    kind->name = name;
    return id;
}

static re2d_rule read_ground(const reader *r, re2d_object object)
{
    re2d_check_keys(object, RE2D_WORDS("type", CONDITIONS));
    re2d_rule rule = read_conditions(r, object, 1);
    re2d_require(object, "type");
    rule.does.type = re2d_get_choice(object, "type", re2d_ground_names, RE2DL_SOFT);
    return rule;
}

static re2d_rule read_modifier(const reader *r, re2d_object object)
{
    re2d_check_keys(object, RE2D_WORDS("grass", "snow", "burned", CONDITIONS));
    re2d_rule rule = read_conditions(r, object, 1);
    re2d_read_modifiers(object, &rule.does);
    if (!re2d_has(object, "snow") && !re2d_has(object, "burned"))
        re2d_require(object, "grass");
    return rule;
}

static re2d_scattering read_scattering(re2d_object object)
{
    re2d_scattering scatter = {.near = re2d_get_text(object, "near", NULL)};
    scatter.within = read_interval(object, "within", (re2d_interval){4, 24});
    scatter.count = re2d_get_int(object, "count", RE2D_BETWEEN(1, 1e6), 0);
    scatter.spacing = re2d_get_int(object, "spacing", RE2D_BETWEEN(1, MAX_SPACING), 1);
    if (re2d_has(object, "within") && !re2d_has(object, "near"))
        re2d_report(object.diags, RE2D_D_FIELD, RE2D_AT(object.node, "within"),
                    "\"within\" counts steps from the objects that \"near\" names");
    return scatter;
}

static re2d_rule read_decorator(const reader *r, re2d_object object)
{
    re2d_check_keys(object, RE2D_WORDS("id", "name", "looks", "near", "within", "count", "spacing",
                                       CONDITIONS));
    re2d_rule rule = read_conditions(r, object, re2d_has(object, "count") ? 1 : 0.05);
    rule.does.decorator = re2d_read_decorator_kind(object, &r->file->recipe.settings);
    rule.scatter = read_scattering(object);
    rule.origin = object.node;
    return rule;
}

/* The name starts the sprites' file names, so each decorator needs one. */
static void name_the_nameless(re2d_recipe_file *file)
{
    RE2D_EACH (rule, file->recipe.decorators.list) {
        const int32_t id = RE2D_MAX(rule->does.decorator, 0);
        re2d_decorator_kind *kind = &file->recipe.settings.catalogue[id];
        if (id && !kind->name)
            kind->name = re2d_format(&file->pool, "decorator-%d", id);
    }
}

static void read_list(re2d_recipe_file *file, re2d_object root, const char *key,
                      re2d_rule (*read)(const reader *, re2d_object), re2d_rules *rules)
{
    const reader r = {file, root.diags};
    const cJSON *array = re2d_get_array(root, key, MAX_RULES);
    if (array)
        *rules = (re2d_rules){.given = true};
    RE2D_JSON_EACH (item, array) {
        const bool is_word = read == read_decorator && cJSON_IsString(item);
        if (is_word)
            re2d_as_choice(item, key, RE2D_WORDS("built-in"), root.diags);
        const re2d_rule rule =
            is_word ? (re2d_rule){.is_built_in = true} : read(&r, re2d_as_object(item, root.diags));
        RE2D_PUSH(&file->pool, rules->list, rule);
    }
}

void re2d_read_rules(re2d_recipe_file *file, re2d_object root)
{
    read_list(file, root, "ground", read_ground, &file->recipe.ground);
    read_list(file, root, "modifiers", read_modifier, &file->recipe.modifiers);
    read_list(file, root, "decorators", read_decorator, &file->recipe.decorators);
    name_the_nameless(file);
    read_splat(file, root);
}
