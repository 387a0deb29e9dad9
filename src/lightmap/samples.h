/* Where in a texel rays start, and which way they go. Every run of 2^n from the first is spread
   evenly, so a sum may stop at any of them. */
#ifndef RE2D_LIGHTMAP_SAMPLES_H
#define RE2D_LIGHTMAP_SAMPLES_H

#include "base/maths.h"
#include "base/pool.h"

enum {
    RE2D_POINTS = 64,
    RE2D_SECTOR_ROW = 4,
    RE2D_SECTORS = RE2D_SECTOR_ROW * RE2D_SECTOR_ROW, /* equally weighted parts of the hemisphere */
    RE2D_SECTOR_RAYS = 1024                           /* at most */
};

/* A direction by tangent, second tangent and normal, and the point from which it starts. */
typedef struct {
    float direction[3];
    int32_t point;
} re2d_heading;

typedef struct {
    float square[RE2D_POINTS][2]; /* in 0..1 */
    float disc[RE2D_POINTS][2];   /* of radius 1, and unrelated to the square's */

    struct {
        re2d_heading heading; /* as for a bundle in the air */
        float depth;
    } ball[RE2D_POINTS]; /* likewise */

    re2d_heading sectors[RE2D_SECTORS][RE2D_SECTOR_RAYS]; /* cosine-weighted */
} re2d_samples;

const re2d_samples *re2d_make_samples(re2d_pool *pool);
/* A point of the unit square. Those of different seeds are unrelated. */
void re2d_spread_point(uint32_t index, uint32_t seed, float point[2]);
/* `count` cosine-weighted headings over the whole hemisphere, another set for each seed. */
void re2d_scatter(uint32_t seed, int32_t count, re2d_heading *headings);
/* Two unit vectors square to each other and to the unit `normal`. */
void re2d_tangents(re2d_vec normal, re2d_vec tangents[2]);

#endif
