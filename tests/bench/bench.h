/* The benchmark. It runs in a scratch folder, with the build's re2dbake first on the PATH and links
 * to the reference data and the fixtures. docs/performance.md has the method. */
#ifndef RE2D_TESTS_BENCH_BENCH_H
#define RE2D_TESTS_BENCH_BENCH_H

#include "base/image.h"
#include "base/text.h"
#include "lib/scene/scene_file.h"

#define PANDA "corpus/data/heightmaps/panda3d_eroded_1024_g16.png"
#define DUST2 "corpus/data/re2d/dust2.re2dmap"

extern re2d_pool pool;
extern re2d_diags diags;

/* One side of a race. `run` does the work once and returns its milliseconds. */
typedef struct {
    double (*run)(const void *context);
    const void *context;
} runner;

typedef struct {
    double ours;
    double peer;
} medians;

/* Takes turns, after one unmeasured run of each, so that both meet the same noise. */
medians race(runner ours, runner peer, int32_t rounds);
/* A command line split at its spaces, with no shell. It must succeed. */
runner command(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* The same, timed by the "frameMs" that it prints. */
runner frame_command(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* Runs a command once, and returns what it printed. */
const char *once(runner r);
double peak_megabytes(runner r);
double now_ms(void);
/* Ends the benchmark unless `holds`: a ratio to a peer that does other work would mean nothing. */
void insist(bool holds, const char *format, ...) __attribute__((format(printf, 2, 3)));
void save(const char *path, const char *text);
re2d_bytes load(const char *path);
const char *load_text(const char *path);
re2d_scene_file *load_scene(const char *path);

/* Rows of the table. A `reach` of 0 is none. */
void report_faster(const char *job, const char *peer, medians m, double reach);
void report_at_most(const char *job, const char *peer, medians m, const char *unit, double reach);
/* All the cores, up to 16, and a race of those against one. */
int32_t scaling_threads(void);
void report_scaling(const char *job, medians m, double reach_on_16);
void report_growth(const char *what, runner small, runner large, double factor);

/* A job that must grow by no more than 13 times from a tenth of its size. */
typedef struct {
    const char *what;
    void (*save)(int32_t count); /* writes its inputs in the current folder */
    const char *arguments;       /* of re2dbake */
    int32_t count;
    int32_t exit_code;
    double most_megabytes; /* at its full size */
} awkward_job;

/* Adds rows for its CPU time and its memory. The job runs one folder down from the links. */
void report_awkward(const awkward_job *job);

/* Square rooms with a door in every inner wall. The first eight lamps are in the grid camera's
 * view; the rest are spread over the map, and the first sixteen cast shadows. */
typedef struct {
    int32_t rooms; /* a side */
    int32_t cells; /* a side of each room */
    int32_t lamps;
} room_grid;

/* Writes NAME.re2dmap and the scene NAME.json. */
void save_grid(const char *name, room_grid g);
/* Writes the scenes grid.json, cut.json and, from the reference data, club.json. */
void save_scenes(void);

/* Embree, ready to trace the rays of one frame. It is checked against that frame. */
runner ray_tracer(const re2d_scene *scene, const re2d_shot *shot);

/* SAGA, ready to cast the shadows of the landscape rows. It is checked against that bake. */
runner saga_shadow_pass(void);

void bench_embree(void);
void bench_llvmpipe(void);
void bench_engine(void);
void bench_png(void);
void bench_bake(void);
void bench_landscape(void);
void bench_play(void);
void bench_build(void);
void bench_threads(void);
void bench_growth(void);
void bench_level(void);
void bench_light(void);
void bench_light_growth(void);
void bench_light_threads(void);
void bench_awkward(void);
void bench_viewer(void);

#endif
