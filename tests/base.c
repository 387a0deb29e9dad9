#include "base/noise.h"
#include "formats/json/writer.h"
#include "tests/support/support.h"

#include <stdlib.h>

SCRATCH_SUITE(base);

Test(base, own_maths_agrees_with_the_c_library)
{
    for (int32_t i = -2000; i <= 2000; i++) {
        const double x = i * 0.37;
        cr_assert_float_eq(re2d_sin_deg(x), sin(x * RE2D_PI / 180), 1e-14);
        cr_assert_float_eq(re2d_cos_deg(x), cos(x * RE2D_PI / 180), 1e-14);
        cr_assert_float_eq(re2d_atan2_deg(x, i % 7 - 3), atan2(x, i % 7 - 3) * 180 / RE2D_PI,
                           1e-12);
        cr_assert_float_eq(re2d_exp(x / 20) / exp(x / 20), 1, 1e-13);
        cr_assert_float_eq(re2d_pow(fabs(x) + 0.01, 2.4) / pow(fabs(x) + 0.01, 2.4), 1, 1e-12);
    }
    cr_assert(re2d_cos_deg(90) == 0 && re2d_sin_deg(-90) == -1 && re2d_sin_deg(180) == 0);
}

Test(base, written_numbers_read_back_exactly)
{
    for (int32_t i = 0; i < 5000; i++) {
        re2d_writer w = {.out.pool = &pool};
        const double value = (re2d_random(i, 0, 1) - 0.5) * pow(10, i % 24 - 12) / 3;
        re2d_write_double(&w, NULL, value);
        re2d_write_float(&w, NULL, (float)value);
        char *second = NULL;
        cr_assert(strtod(re2d_buffer_text(&w.out), &second) == value &&
                  (float)strtod(second + 1, NULL) == (float)value);
    }
}

Test(base, the_box_tree_finds_what_a_scan_finds)
{
    enum {
        COUNT = 3000
    };

    re2d_box *boxes = RE2D_NEW(&pool, re2d_box, COUNT);
    for (int32_t i = 0; i < COUNT; i++) {
        const float x = i % 3 ? 1000 * re2d_random(i, 0, 1) : 7;
        const float y = i % 5 ? 1000 * re2d_random(i, 1, 1) : 7;
        boxes[i] = re2d_box_between(x, y, (float)(i % 4), x + 40 * re2d_random(i, 2, 1),
                                    y + (float)(i % 2 * 30), (float)(i % 4) + 0.5F);
    }
    const re2d_box_tree tree = re2d_box_tree_build(&pool, boxes, COUNT);
    re2d_ints found = {0};
    for (int32_t i = 0; i < COUNT; i += 7) {
        re2d_box_tree_find(&tree, boxes[i], &pool, &found);
        int32_t next = 0;
        bool same = true;
        for (int32_t k = 0; k < COUNT; k++)
            if (re2d_boxes_touch(&boxes[i], &boxes[k]))
                same &= next < found.count && found.at[next++] == k;
        cr_assert(same && next == found.count);
    }
}
