/* Small scenes, baked and probed. Single quotes stand for double ones. */
#ifndef RE2D_TESTS_LIGHTMAP_BAKING_H
#define RE2D_TESTS_LIGHTMAP_BAKING_H

#include "lightmap/films.h"
#include "tests/lightmap/subjects.h"
#include "tests/support/support.h"

#define OPEN_SKY "'sky': {'color': '#ffffff'}, 'surfaces': [{'kind': 'ceiling', 'sky': true}]"
#define NO_SKY "'time': 0"
#define UP ((re2d_vec){0, 0, 1})

/* Frees the scenes and lightmaps that the calls below gave, and leaves the scratch folder. */
void end_baking(void);
#define BAKING_SUITE(name) TestSuite(name, .init = enter_scratch, .fini = end_baking)

re2d_scene *scene_at(const char *path);
re2d_scene *scene_of(const char *cells, const char *walls, const char *scene_keys);
/* A cell with one span, whose floor and ceiling are grey. */
const char *cell(double x, double y, double width, double depth, double bottom, double top);
/* Walls from each corner to the next, and from the last to the first if there are over two. */
const char *fence(const double (*corners)[2], int32_t count, double top, const char *color);
/* Gives the surfaces from `first` up to `end` a material of one pixel. */
void give_material(re2d_scene *scene, int32_t first, int32_t end, re2d_material material,
                   uint32_t albedo, uint32_t emissive);
re2d_baked_lamp *add_lamp(re2d_light_settings *settings, re2d_vec at, float radius);

const re2d_lightmap *baked(const re2d_scene *scene, const re2d_light_settings *settings);
/* There must be a lit face. */
re2d_rgb light_at(const re2d_lightmap *map, re2d_vec point, re2d_vec normal);

#define WITHIN(value, expected, share)                                                             \
    cr_assert(fabs((double)(value) - (expected)) <= (share) * (expected), "%g is not %g",          \
              (double)(value), (double)(expected))

#endif
