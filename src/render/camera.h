/* Cameras, and the projection that one gives on a screen. */
#ifndef RE2D_RENDER_CAMERA_H
#define RE2D_RENDER_CAMERA_H

#include "world/face.h"

#define RE2D_FAR_PLANE 100000.0

typedef struct {
    float at[3];
    float yaw_deg;
    float pitch_deg;
    float fov_deg; /* vertical */
    float near_plane;
    float ortho_height; /* 0 for perspective */
} re2d_camera;

typedef struct {
    re2d_vec eye;
    re2d_vec forward;
    re2d_vec right;
    re2d_vec up;
    double near_plane;
    double scale; /* pixels a unit: at depth 1, or at any depth if orthographic */
    bool orthographic;
    int32_t width;
    int32_t height;
} re2d_lens;

/* Real-valued, in pixels from the top left. */
typedef struct {
    double left, top, right, bottom;
} re2d_window;

re2d_camera re2d_camera_default(void);
/* The defaults of the current runtime's "topdown" mode. */
re2d_camera re2d_camera_topdown(void);
/* A camera marker, else a spawn, else a place inside with a long view. Needs an indexed world.
   `reason` says which. */
re2d_camera re2d_choose_camera(const re2d_world *world, const char **reason);
/* Sets the height of `at` to that of an eye above the span's floor there. */
void re2d_stand_in_span(const re2d_world *world, int32_t span, float at[3]);

re2d_lens re2d_lens_of(const re2d_camera *camera, int32_t width, int32_t height);
/* The same under a world's runtime, which decides how steeply a camera may point. */
re2d_lens re2d_lens_in(const re2d_world *world, const re2d_camera *camera, int32_t width,
                       int32_t height);
/* The screen position of a point as x and y, and its depth as h. */
re2d_vec re2d_project(const re2d_lens *lens, re2d_vec point);
/* The point at `depth` behind the centre of a pixel. */
re2d_vec re2d_unproject(const re2d_lens *lens, int32_t column, int32_t row, double depth);
/* As a function of column and row: `direction` . (the pixel's ray), or if orthographic,
   `direction` . (the pixel's ray origin - the eye). */
re2d_linear re2d_across_screen(const re2d_lens *lens, re2d_vec direction);
/* The box around what of a patch is beyond the near plane, grown by a pixel. False if nothing is.
 */
bool re2d_outline(const re2d_lens *lens, const re2d_vec corners[4], re2d_window *outline);

#endif
