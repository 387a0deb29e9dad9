/* The scene as light meets it: rectangles, grouped by plane, with what they reflect and let
   through.

   From here on the baker measures in texels, from a grid point near the middle of the world. */
#ifndef RE2D_LIGHTMAP_FACES_H
#define RE2D_LIGHTMAP_FACES_H

#include "lightmap/films.h"
#include "lightmap/settings.h"

/* A plane and the grid that its faces share. The point (u, v) of the grid is
   origin + u * steps[0] + v * steps[1], and axes[i] . (point - origin) gives u and v back. */
typedef struct {
    re2d_vec normal; /* side 0 looks this way */
    re2d_vec origin;
    re2d_vec steps[2];
    re2d_vec axes[2];
    bool upright;
} re2d_sheet;

typedef struct {
    int32_t surface;
    int32_t sheet;
    re2d_vec corners[4];
    double low[2]; /* on the sheet's grid */
    double high[2];
    int32_t first[2]; /* the squares that it covers */
    int32_t size[2];
    bool turned; /* the surface's front is the sheet's side 1 */
    bool drawn;
    bool blocks;
    bool lit[2]; /* by the sheet's side */
    float reflectance[3];
    float tint[3];
    float film_at[2]; /* where its first square starts on a film, which is 1 wide and high */
    float film_step[2];
    const re2d_film *filter; /* NULL if no light passes */
    const re2d_film *glow;   /* NULL if it gives none */
} re2d_light_face;

typedef struct {
    re2d_vec middle; /* in world units */
    double texel;
    double extent; /* no two points of the world are further apart */
    /* More than any rounding error, and than the gaps that the engine ignores. Faces are grown by
       it, so that no ray slips between two. */
    double slop;
    RE2D_LIST(re2d_light_face) faces; /* by surface */
    RE2D_LIST(re2d_sheet) sheets;
    re2d_rows sheet_faces;
    re2d_box_tree tree; /* of the faces */
    re2d_sky_light sky;
    bool has_normal_maps;
    bool has_glow;
} re2d_light_faces;

/* Distances from a wall, in slops, each more than the one before. */
#define RE2D_SNAP 4.0  /* a wall this close to a texel's edge is taken to be on it */
#define RE2D_INSET 5.0 /* rays start at least this far inside their texel */
#define RE2D_DOUBT 6.0 /* a ray that lands this close may be on either side, and finds no light */

/* Floors and ceilings come back lit on their open side, and walls on neither. */
re2d_light_faces re2d_find_light_faces(re2d_pool *pool, const re2d_scene *scene,
                                       const re2d_light_settings *settings);
/* Grown by twice the slop. */
re2d_box re2d_light_face_box(const re2d_light_faces *faces, const re2d_light_face *face);

static inline re2d_vec re2d_in_texels(const re2d_light_faces *faces, re2d_vec point)
{
    const re2d_vec away = re2d_sub(point, faces->middle);
    return (re2d_vec){away.x / faces->texel, away.y / faces->texel, away.h / faces->texel};
}

static inline re2d_vec re2d_in_units(const re2d_light_faces *faces, re2d_vec point)
{
    return re2d_along(faces->middle, point, faces->texel);
}

static inline re2d_vec re2d_sheet_point(const re2d_sheet *sheet, double u, double v)
{
    return re2d_along(re2d_along(sheet->origin, sheet->steps[0], u), sheet->steps[1], v);
}

static inline double re2d_sheet_place(const re2d_sheet *sheet, int32_t axis, re2d_vec point)
{
    return re2d_dot(sheet->axes[axis], re2d_sub(point, sheet->origin));
}

static inline re2d_vec re2d_side_normal(const re2d_sheet *sheet, int32_t side)
{
    return re2d_scale(sheet->normal, side ? -1 : 1);
}

static inline void re2d_store_vec(float to[3], re2d_vec from)
{
    to[0] = (float)from.x;
    to[1] = (float)from.y;
    to[2] = (float)from.h;
}

/* What one of the face's films holds at a point, counted from its first square. */
static inline re2d_rgb re2d_film_on(const re2d_light_face *face, const re2d_film *film, float u,
                                    float v)
{
    return re2d_film_at(film, face->film_at[0] + u * face->film_step[0],
                        face->film_at[1] + v * face->film_step[1]);
}

/* The light that a filter lets through there; the fourth number is the share that it covers. */
static inline re2d_rgb re2d_filter_on(const re2d_light_face *face, float u, float v)
{
    const re2d_rgb film = re2d_film_on(face, face->filter, u, v);
    const float clear = face->filter->additive ? 1 : 1 - film[3];
    return (re2d_rgb){clear + film[0] * face->tint[0], clear + film[1] * face->tint[1],
                      clear + film[2] * face->tint[2], film[3]};
}

#endif
