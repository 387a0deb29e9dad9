/* What to bake. Colours (0..1) and intensities are in the engine's display terms; the baker raises
   them to the power 2.2. Values are checked by whoever reads them, against the ranges given here.
 */
#ifndef RE2D_LIGHTMAP_SETTINGS_H
#define RE2D_LIGHTMAP_SETTINGS_H

#include "base/progress.h"
#include "world/world.h"

enum {
    RE2D_MAX_LIGHT_TEXELS = 16000000,
    RE2D_MAX_BAKED_LAMPS = 65536,
    RE2D_MAX_BOUNCES = 64
};

#define RE2D_MIN_LIGHT_TEXEL 0.25F
#define RE2D_MAX_LIGHT_TEXEL 1024.0F
#define RE2D_MAX_LIGHT_INTENSITY 1000.0F /* of a sun, a sky, a lamp or the ambient share */

typedef struct {
    bool present;
    float azimuth_deg;   /* clockwise from north, which is -y */
    float elevation_deg; /* -90..90 */
    float size_deg;      /* the disc's diameter, 0..90 */
    float color[3];
    float intensity;
} re2d_baked_sun;

/* Aimed as a camera is: yaw 0 is +x, yaw 90 is +y, and pitch -90 is straight down. */
typedef struct {
    bool present;
    float yaw_deg;
    float pitch_deg;
    float angle_deg; /* the whole cone's, above 0 and up to 360 */
    float softness;  /* 0..1: the outer share of the angle over which the light fades */
} re2d_baked_spot;

typedef struct {
    float at[3];
    float radius; /* above 0 */
    float intensity;
    float color[3];
    float size; /* the diameter of the ball that casts its shadows; 0 makes them hard */
    re2d_baked_spot spot;
    re2d_label label;
} re2d_baked_lamp;

typedef enum {
    RE2D_LIGHT_FINAL,
    RE2D_LIGHT_DRAFT /* texels twice as wide, and fewer rays for each */
} re2d_light_quality;

/* Other values of `solo` are indices of lamps. */
enum {
    RE2D_SOLO_OFF = -1,
    RE2D_SOLO_SUN = -2
};

typedef struct {
    re2d_baked_sun sun;
    float sky;
    float ambient;
    int32_t bounces;
    /* Every lamp to bake. The world's own are not read: list those that do not stay live. */
    RE2D_LIST(re2d_baked_lamp) lamps;
    float texel;
    re2d_light_quality quality;
    int32_t solo; /* only this light shines, and bounces */

    re2d_where texel_at; /* what an error about too many texels, or lamps, points at */
    re2d_where lamps_at;
    const re2d_progress *progress; /* may be NULL */
    bool portable;                 /* do without AVX2, which changes no byte */
} re2d_light_settings;

/* No sun and no lamps. The sun's other members have their defaults. */
static inline re2d_light_settings re2d_light_defaults(void)
{
    return (re2d_light_settings){
        .sun = {.azimuth_deg = 315,
                .elevation_deg = 35,
                .size_deg = 1,
                .color = {1, 1, 1},
                .intensity = 1},
        .sky = 1,
        .bounces = 6,
        .texel = 8,
        .solo = RE2D_SOLO_OFF,
    };
}

/* No spot. The spot's other members have their defaults. */
static inline re2d_baked_lamp re2d_baked_lamp_defaults(void)
{
    return (re2d_baked_lamp){
        .radius = 100,
        .intensity = 1,
        .color = {1, 1, 1},
        .spot = {.pitch_deg = -90, .angle_deg = 60, .softness = 0.25F},
    };
}

#endif
