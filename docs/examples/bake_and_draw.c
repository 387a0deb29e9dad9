/* Bakes a map, loads the bake, asks about it, adds a lamp, and draws it as a PPM picture.
   cc bake_and_draw.c $(pkg-config --cflags --libs re2d) && ./a.out hall.re2dmap hall.ppm */
#include <re2d/re2d.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    WIDTH = 640,
    HEIGHT = 360
};

static uint8_t pixels[HEIGHT * WIDTH][4];

/* Shows what the latest call had to say, and ends the program if it failed. */
static void check(const re2db_context *context, re2db_status status)
{
    re2db_diagnostic said;
    for (int32_t i = 0; re2db_diagnostic_at(context, i, &said); i++)
        (void)fprintf(stderr, "%s:%d: %s: %s\n", said.file ? said.file : "", said.line, said.code,
                      said.message);
    if (status != RE2DB_OK)
        exit((int)status);
}

static bool save_ppm(const char *path)
{
    FILE *file = fopen(path, "wb");
    if (!file)
        return false;
    bool ok = fprintf(file, "P6 %d %d 255\n", WIDTH, HEIGHT) > 0;
    for (int32_t i = 0; ok && i < WIDTH * HEIGHT; i++)
        ok = fwrite(pixels[i], 3, 1, file) == 1;
    return fclose(file) == 0 && ok;
}

int main(int argc, char **argv)
{
    re2db_context *context = argc == 3 ? re2db_context_new(NULL) : NULL;
    if (!context) {
        (void)fputs("usage: bake_and_draw MAP OUT.ppm\n", stderr);
        return 2;
    }
    re2db_bake bake;
    re2db_world *world = NULL;
    check(context, re2db_compile(context, re2db_file(argv[1]), NULL, &bake));
    check(context, re2db_world_load(context, &bake, &world));
    printf("checksum %016" PRIx64 "\n", bake.checksum);
    re2db_bake_free(&bake);

    const re2db_camera camera = re2db_world_camera(world, 0);
    int32_t cell = -1;
    check(context, re2db_cell_at(world, camera.at.x, camera.at.y, &cell));
    const char *id = re2db_world_id(world, RE2DB_CELLS, cell);
    printf("the camera is in cell %d, %s\n", cell, id ? id : "which has no id");

    re2db_lamp torch = re2db_lamp_default();
    int32_t slot = -1;
    torch.at = camera.at;
    torch.radius = 200;
    check(context, re2db_lamp_add(world, &torch, &slot));

    const re2db_image image = {pixels, WIDTH, HEIGHT, 0};
    check(context, re2db_world_draw(world, &camera, NULL, &image));
    re2db_world_free(world);
    re2db_context_free(context);
    if (save_ppm(argv[2]))
        return 0;
    perror(argv[2]);
    return 3;
}
