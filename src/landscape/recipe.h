/* How a heightmap becomes a landscape, and the stages that do it. */
#ifndef RE2D_LANDSCAPE_RECIPE_H
#define RE2D_LANDSCAPE_RECIPE_H

#include "base/progress.h"
#include "landscape/mask.h"
#include "landscape/players/shares.h"
#include "landscape/shaping/line.h"

enum {
    RE2D_MAX_PLAYERS = 64,
    RE2D_MAX_DRESS_PEAK = 1000
};

/* What a rule or an edit does; -1 leaves a thing as it is. */
typedef struct {
    int32_t type;
    int32_t grass;
    int32_t snow;
    int32_t burned;
    int32_t decorator;
} re2d_dressing;

#define RE2D_UNCHANGED ((re2d_dressing){-1, -1, -1, -1, -1})

static inline bool re2d_dresses(const re2d_dressing *d)
{
    return d->type >= 0 || d->grass >= 0 || d->snow >= 0 || d->burned >= 0 || d->decorator >= 0;
}

/* How a decorator rule counts and spaces what it places. Zeroed, it does neither. */
typedef struct {
    const char *near;     /* a pattern of objects' names, or NULL */
    re2d_interval within; /* steps on foot from them */
    int32_t count;        /* for each of them, or in all; 0 for any */
    int32_t spacing;      /* the fewest steps between two */
} re2d_scattering;

/* It applies where all its conditions hold. */
typedef struct {
    re2d_dressing does;
    re2d_interval height;
    re2d_interval slope_deg;
    re2d_interval water; /* steps to the nearest */
    re2d_interval noise;
    float noise_scale; /* in steps */
    uint32_t noise_seed;
    float ragged; /* how many steps the height limits wander by */
    float density;
    uint32_t grounds;       /* a bit for each type; 0 for any */
    const re2d_mask *mask;  /* or NULL */
    const re2d_mask *biome; /* likewise */
    re2d_scattering scatter;
    bool is_built_in; /* it only marks where the built-in decorator rules go */
    const void *origin;
} re2d_rule;

static inline bool re2d_is_scattered(const re2d_rule *rule)
{
    return rule->scatter.near || rule->scatter.count || rule->scatter.spacing > 1;
}

/* Rules left out of a recipe are the built-in ones; an empty list is none. */
typedef struct {
    bool given;
    RE2D_LIST(re2d_rule) list;
} re2d_rules;

/* The strongest channel gives the ground. Where its type is -1, or all are 0, the rules do. */
typedef struct {
    int32_t count;
    const re2d_mask *channels[4];
    int32_t types[4];
} re2d_splat;

typedef enum {
    RE2D_POINT,
    RE2D_CIRCLE,
    RE2D_RECT,
    RE2D_PATH,
    RE2D_POLYGON,
    RE2D_MASKED
} re2d_shape_kind;

/* In vertices, or in the heightmap's pixels. */
typedef struct {
    re2d_shape_kind kind;
    double values[4]; /* x, y, then a radius or a width and height */
    bool in_pixels;
    re2d_polyline points; /* of a path or a polygon */
    double width;         /* of a path; a road's or a river's is always in steps */
    const re2d_mask *mask;
} re2d_shape;

typedef enum {
    RE2D_EDIT_AREA,
    RE2D_EDIT_ROAD,
    RE2D_EDIT_RIVER /* along its shape's path, or from its point to the sea */
} re2d_edit_kind;

typedef struct {
    re2d_shape shape;
    int32_t raise; /* negative to lower */
    bool flattens;
    int32_t flatten;
    re2d_dressing does;
    const void *origin;
    re2d_edit_kind kind;
    bool flattens_to_mean;
    int32_t smooth; /* the radius to average over, in steps */
    double feather; /* in steps */

    struct {
        const char *from; /* patterns of objects' names */
        const char *to;
    } road;

    struct {
        int32_t depth;
        double banks; /* their slope, in steps of height for each step */
    } river;
} re2d_edit;

typedef RE2D_LIST(re2d_edit) re2d_edits;

typedef struct {
    const char *name;
    re2d_shape place;
    bool is_spawn;
    bool is_port;
    const char *extras;
    const void *origin;
} re2d_object_plan;

typedef enum {
    RE2D_EDGE_FADE,
    RE2D_EDGE_ERROR,
    RE2D_EDGE_FIT, /* the picture is placed far enough in for shelf and clearance, and fades */
    RE2D_EDGE_AUTO
} re2d_land_edge;

/* In that order, but for the last; it ends in NULL. */
extern const char *const re2d_edge_names[];

/* A number that is NaN or a size that is 0 is worked out by the bake. */
typedef struct {
    re2d_land_settings settings;
    int32_t size[2];
    int32_t chunk;
    int32_t max_size;
    double sea_level;
    bool sea_is_percent;
    double land_target;
    double units_per_step;
    double peak;
    double dress_peak; /* that the built-in rules' heights are shares of */
    re2d_land_edge edge;
    bool exact; /* a vertex takes the one sample under it, and the shelf keeps its depths */
    int32_t players;
    double land_per_player;
    const void *players_origin;
    uint32_t seed;
    const re2d_mask *land_mask; /* or NULL */
    re2d_splat splat;
    re2d_rules ground;
    re2d_rules modifiers;
    re2d_rules decorators;
    re2d_edits edits;
    RE2D_LIST(re2d_object_plan) objects;
    const void *origin;
} re2d_recipe;

static inline re2d_land_edge re2d_edge_of(const re2d_recipe *recipe)
{
    if (recipe->edge != RE2D_EDGE_AUTO)
        return recipe->edge;
    return recipe->players ? RE2D_EDGE_FIT : RE2D_EDGE_FADE;
}

static inline double re2d_land_target_of(const re2d_recipe *recipe)
{
    return isnan(recipe->land_per_player) ? recipe->land_target
                                          : recipe->land_per_player * recipe->players;
}

/* The values that a bake used. A reason is NULL for one that was given. */
typedef struct {
    double sea_level;
    double units_per_step;
    double peak;
    re2d_placement place;
    const char *size_reason;
    const char *sea_reason;
    const char *scale_reason;
    int64_t voids;
    int64_t faded;      /* vertices of dry land that the edge sank */
    int64_t clipped;    /* vertices cut off at the highest step */
    re2d_shares shares; /* they belong to the land */
} re2d_land_report;

re2d_recipe re2d_recipe_default(void);
re2d_rule re2d_rule_default(void);
/* The heightmap must have been through re2d_mend_heightmap(). Free `land` in any case. If
   `progress`, which may be NULL, cancels the bake, it returns false with no diagnostic. */
bool re2d_bake_land(const re2d_recipe *recipe, const re2d_heightmap *heightmap,
                    const re2d_progress *progress, re2d_land *land, re2d_land_report *report,
                    re2d_diags *diags);

/* Sinks land that reaches the picture's rim or the border, in a `field` of heights in steps.
   Returns how many vertices went under; or, with RE2D_EDGE_ERROR, how many reach it, and the
   `first`. */
int64_t re2d_fade_edges(const re2d_land *land, const re2d_placement *place, uint32_t seed,
                        re2d_land_edge edge, float *field, size_t *first);
/* Ground types, modifiers and decorators. `relief` is that of landscape/light.h. */
void re2d_dress(re2d_land *land, const re2d_recipe *recipe, const re2d_placement *place,
                const float *relief);
/* Sets `found` to 1 where a rule's conditions hold on dressed land, thinned by `salt`. */
void re2d_match_rule(const re2d_land *land, const re2d_recipe *recipe, const re2d_placement *place,
                     const float *relief, const re2d_rule *rule, uint32_t salt, uint8_t *found);
/* The peak that the built-in rules dress for, unless the recipe says otherwise. */
float re2d_natural_dress_peak(const re2d_land *land);
void re2d_default_rules(re2d_pool *pool, re2d_recipe *recipe, const re2d_land *land,
                        re2d_diags *diags);
void re2d_apply_dressing(re2d_land *land, size_t at, const re2d_dressing *dressing);

/* The vertex nearest to a shape's x and y. `place` is needed only for pixels. */
void re2d_shape_vertex(const re2d_shape *shape, const re2d_placement *place, int32_t vertex[2]);
/* Its points on the ground, in steps. */
re2d_polyline re2d_shape_line(re2d_pool *pool, const re2d_shape *shape,
                              const re2d_placement *place);
/* Replaces `vertices` with the indices of those in the shape and the lattice's rectangle. */
void re2d_shape_vertices(re2d_pool *pool, const re2dl_lattice *lattice, const re2d_shape *shape,
                         const re2d_placement *place, re2d_ints *vertices);

static inline bool re2d_edits_height(const re2d_edit *edit)
{
    return edit->flattens || edit->raise;
}

void re2d_edit_heights(re2d_land *land, const re2d_edit *edit, const re2d_ints *vertices);
/* Dresses the vertices as far as the rules allow. Warns where they do not, or where the edit's
   heights are no longer those in `wanted`, which may be NULL. */
void re2d_finish_edit(re2d_land *land, const re2d_edit *edit, const re2d_ints *vertices,
                      const uint8_t *wanted, re2d_diags *diags);
/* Finds each object's vertex, which must be live and dry. */
void re2d_place_objects(re2d_land *land, const re2d_recipe *recipe, const re2d_placement *place,
                        re2d_diags *diags);
/* Takes the obstacles off each object's vertex and its neighbours, and marks those in `cleared`. */
void re2d_clear_objects(re2d_land *land, uint8_t *cleared, uint8_t mark);
/* The objects that a name or a pattern stands for. It is an error if there are none. */
re2d_ints re2d_objects_named(re2d_pool *pool, const re2d_land *land, const char *pattern,
                             re2d_where where, re2d_diags *diags);
/* After the last edit: objects must be passable, spawns should be able to meet, and ports should be
   of use. */
void re2d_check_objects(const re2d_land *land, re2d_diags *diags);

#endif
