/* Writes baked light and its shares. */
#include "formats/level/shares.h"

void re2d_write_baked_light(re2d_writer *w, const char *key, const float *light)
{
    if (!light) {
        re2d_write_text(w, key, NULL);
        return;
    }
    re2d_begin_object(w, key);
    re2d_write_float(w, "r", light[0]);
    re2d_write_float(w, "g", light[1]);
    re2d_write_float(w, "b", light[2]);
    re2d_end_object(w);
}

void re2d_write_light_shares(re2d_writer *w, const float light[3], const re2d_light_shares *shares,
                             const re2d_light_settings *settings)
{
    re2d_begin_object(w, "bakedLight");
    re2d_write_floats(w, "total", light, 3);
    if (shares) {
        re2d_write_floats(w, "sun", shares->sun, 3);
        re2d_write_floats(w, "sky", shares->sky, 3);
        re2d_write_floats(w, "glow", shares->glow, 3);
        re2d_write_floats(w, "ambient", shares->ambient, 3);
        re2d_write_floats(w, "bounce", shares->bounce, 3);
        re2d_begin_array(w, "lamps");
        RE2D_EACH (share, shares->lamps) {
            const re2d_baked_lamp *lamp = &settings->lamps.at[share->lamp];
            re2d_begin_object(w, NULL);
            re2d_write_text(w, "id", lamp->label.id);
            re2d_write_floats(w, "at", lamp->at, 3);
            re2d_write_floats(w, "adds", share->light, 3);
            re2d_end_object(w);
        }
        re2d_end_array(w);
    }
    re2d_end_object(w);
}
