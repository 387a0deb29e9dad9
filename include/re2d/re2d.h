/* libre2d: re2dbake as a library. It compiles maps, loads bakes and scenes, answers the engine's
   queries, edits, draws into your memory, and bakes and loads landscapes. Results are the very
   bytes and pixels that the command gives. C99 or C++.

   Names start with re2db_, which leaves re2d_ to the engine.

   Threads   A context, with all that was made through it, belongs to one thread at a time. Contexts
             share nothing, so each thread may have its own.
   The host  The library prints nothing, writes only where a call says so, ignores the locale, and
             leaves the settings of OpenMP, cJSON and libtiff as they were.
   Failure   A call that returns a status first empties its context's diagnostics. Unless it gives
             RE2DB_OK it has changed nothing, what it would have made is NULL or zeroed, and a
             diagnostic says why. After RE2DB_OK there may be warnings.
   Pointers  None may be NULL unless its call says so. What you pass in is not kept after the call.
   Structs   Start each from its _default() function: later releases may add members, and the shared
             library's version then changes.
   Space     x is east, y is south and h is up. Indices are those of the bake, and -1 is none. */
#ifndef RE2D_RE2D_H
#define RE2D_RE2D_H

#include "re2d/landscape.h"

#if !defined(RE2DB_API) && defined(__GNUC__) && !defined(_WIN32)
#define RE2DB_API __attribute__((visibility("default")))
#elif !defined(RE2DB_API)
#define RE2DB_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* Of the library that is running, such as "0.2.0". */
RE2DB_API const char *re2db_version(void);

/* The first four are the command's exit codes. */
typedef enum {
    RE2DB_OK,
    RE2DB_BAD_INPUT,    /* a file is wrong, or the engine would refuse the edit */
    RE2DB_BAD_ARGUMENT, /* a number is out of range, or an index or name is unknown */
    RE2DB_SYSTEM,       /* a file could not be read or written */
    RE2DB_CANCELLED
} re2db_status;

typedef struct {
    const void *data;
    size_t size;
} re2db_bytes;

/* ---- Contexts ---- */

typedef struct re2db_context re2db_context;

typedef enum {
    RE2DB_FILE_FOUND,
    RE2DB_FILE_ABSENT,
    RE2DB_FILE_UNREADABLE
} re2db_file_state;

/* No callback may call the library on its own context. */
typedef struct {
    int32_t threads; /* 0 leaves it to OpenMP; results never depend on it */
    void *user;      /* passed to each callback */
    /* Stands in for the disk, as for a pack. `path` is one that you gave, or one that a file names,
       joined to that file's folder with '/'. `content` must last until the next read, or the end of
       the call. */
    re2db_file_state (*read)(void *user, const char *path, re2db_bytes *content);
    /* Called now and then on your thread while opening, baking and drawing; `done` rises from 0
       towards 1 within a stage. Return false to cancel. */
    bool (*progress)(void *user, const char *stage, float done);
    /* Called, on any of the call's threads, when `size` bytes cannot be had. Free some and return
       true to try again, or end the process. If it is NULL or returns false, abort() is called. */
    bool (*out_of_memory)(void *user, size_t size);
} re2db_context_options;

RE2DB_API re2db_context_options re2db_context_options_default(void);
/* `options` may be NULL. Returns NULL if memory ran out, or `threads` is not from 0 to 1024. */
RE2DB_API re2db_context *re2db_context_new(const re2db_context_options *options);
/* Free its worlds and landscapes first. NULL is harmless, here and in each _free(). */
RE2DB_API void re2db_context_free(re2db_context *context);

typedef enum {
    RE2DB_NOTE,
    RE2DB_WARNING,
    RE2DB_ERROR
} re2db_severity;

typedef struct {
    re2db_severity severity;
    const char *code; /* one of the manual's, such as "SPAN_HEIGHT" */
    const char *message;
    const char *hint;    /* what to change, or NULL */
    const char *file;    /* or NULL */
    const char *pointer; /* the place in a JSON file by RFC 6901, or NULL */
    int32_t line;        /* from 1; 0 if unknown */
    int32_t column;
} re2db_diagnostic;

/* Gives diagnostic `index` of the latest call that returned a status, or false past the last. Its
   texts last until the next such call. */
RE2DB_API bool re2db_diagnostic_at(const re2db_context *context, int32_t index,
                                   re2db_diagnostic *diagnostic);
/* Likewise each path that the call read or looked for, or NULL past the last: the files to watch.
 */
RE2DB_API const char *re2db_input_at(const re2db_context *context, int32_t index);

/* A file. With `bytes.data` NULL it is read from `path`. Otherwise `path` only names it in
   messages, gives its extension, and says where the files that it names are. */
typedef struct {
    const char *path;
    re2db_bytes bytes;
} re2db_source;

RE2DB_API re2db_source re2db_file(const char *path);
RE2DB_API re2db_source re2db_memory(const char *path, const void *data, size_t size);

/* ---- Compiling ---- */

typedef enum {
    RE2DB_TARGET_AUTO,
    RE2DB_TARGET_V2,
    RE2DB_TARGET_V6
} re2db_target;

/* What opening a scene does about its "bakedLight". */
typedef enum {
    RE2DB_LIGHT_AS_WRITTEN, /* bakes it, at the quality that the scene asks for */
    RE2DB_LIGHT_DRAFT,      /* bakes it as a draft, several times sooner */
    RE2DB_LIGHT_NONE        /* leaves it out */
} re2db_light;

/* Which engine pictures and answers follow: its written contract, or its current release. */
typedef enum {
    RE2DB_RUNTIME_AS_WRITTEN, /* the scene's "runtime", or else the contract */
    RE2DB_RUNTIME_CONTRACT,
    RE2DB_RUNTIME_CURRENT
} re2db_runtime;

typedef struct {
    re2db_target target;
    re2db_light light;
    re2db_runtime runtime;
    bool
        white; /* shows the light alone: "final" is then the view "lighting" of `re2dbake render` */
} re2db_world_options;

RE2DB_API re2db_world_options re2db_world_options_default(void);

typedef struct {
    re2db_bytes world;  /* a .re2dworld */
    re2db_bytes tables; /* its .re2dlight */
    uint64_t checksum;
    void *memory; /* the library's */
} re2db_bake;

/* Compiles a map or native JSON, as `re2dbake bake` does. `options` may be NULL. */
RE2DB_API re2db_status re2db_compile(re2db_context *context, re2db_source map,
                                     const re2db_world_options *options, re2db_bake *bake);
/* Leaves it zeroed. It may outlive its context. */
RE2DB_API void re2db_bake_free(re2db_bake *bake);

/* ---- Worlds ---- */

typedef struct re2db_world re2db_world;

/* Opens a map, native JSON, a bake or a scene. A bake's .re2dlight is read from beside it, if it is
   there. A level is opened by its folder, or through a read callback by its scene.json. A scene
   whose light is baked becomes the level that `re2dbake bake` would write, with that level's
   surfaces and lamps. `options` may be NULL. */
RE2DB_API re2db_status re2db_world_open(re2db_context *context, re2db_source source,
                                        const re2db_world_options *options, re2db_world **world);
/* Opens a bake from memory alone. Only `world` must be set; `tables` give it the source's ids. */
RE2DB_API re2db_status re2db_world_load(re2db_context *context, const re2db_bake *bake,
                                        re2db_world **world);
RE2DB_API void re2db_world_free(re2db_world *world);
/* Whether it is a scene with "bakedLight", so that the option `light` makes a difference to it. */
RE2DB_API bool re2db_world_bakes_light(const re2db_world *world);

typedef enum {
    RE2DB_CELLS,
    RE2DB_SPANS,
    RE2DB_SURFACES, /* the walls, then each span's floor and ceiling */
    RE2DB_PORTALS,
    RE2DB_LAMPS, /* the engine's 128 slots, in use or not */
    RE2DB_CAMERAS
} re2db_table;

RE2DB_API int32_t re2db_world_count(const re2db_world *world, re2db_table table);
/* An item's id, which lasts as long as the item; NULL if it has none, or there is no such item. */
RE2DB_API const char *re2db_world_id(const re2db_world *world, re2db_table table, int32_t index);
/* The first item with that id, or -1. */
RE2DB_API int32_t re2db_world_find(const re2db_world *world, re2db_table table, const char *id);

/* The engine's queries, with its answers. Like the engine they refuse, as RE2DB_BAD_ARGUMENT, a
   number that is not finite or is past 1,000,000. */

typedef struct {
    float x, y, h;
} re2db_point;

typedef struct {
    int32_t span; /* -1 if there is nothing to stand on */
    float height;
    float ceiling;
} re2db_support;

typedef struct {
    int32_t surface; /* -1 if the way is free */
    float fraction;  /* of the way */
} re2db_hit;

RE2DB_API re2db_status re2db_cell_at(re2db_world *world, float x, float y, int32_t *cell);
RE2DB_API re2db_status re2db_span_at(re2db_world *world, re2db_point point, int32_t *span);
/* The highest floor at most `step` above `feet` with room for a body `body` high. */
RE2DB_API re2db_status re2db_support_at(re2db_world *world, re2db_point feet, float body,
                                        float step, re2db_support *support);
/* Whether a wall touches the upright cylinder from `low` to `high`. */
RE2DB_API re2db_status re2db_blocked(re2db_world *world, float x, float y, float radius, float low,
                                     float high, bool *blocked);
RE2DB_API re2db_status re2db_ray(re2db_world *world, re2db_point from, re2db_point to,
                                 re2db_hit *hit);
/* The engine's lightAt, as red, green and blue. In no span, `inside` is false and they are 0. */
RE2DB_API re2db_status re2db_light_at(re2db_world *world, re2db_point point, float light[3],
                                      bool *inside);
/* The baked light of a lit scene or a level: linear, before exposure, and 1 under an open white
   sky. With a `normal` it is that on the face through `point` which looks that way; with NULL, that
   in the air. Where there is no such face or span, `found` is false and `light` is 0. A world that
   has no baked light gives RE2DB_BAD_ARGUMENT. */
RE2DB_API re2db_status re2db_baked_light_at(re2db_world *world, re2db_point point,
                                            const re2db_point *normal, float light[3], bool *found);

/* The edits that a game can make. Queries and pictures show each at once, and a world's memory does
   not grow with their number. */

typedef struct {
    re2db_point at;
    float radius;
    float intensity;
    float color[3]; /* each from 0 to 1 */
    bool shadow;
} re2db_lamp;

RE2DB_API re2db_lamp re2db_lamp_default(void);
/* Takes the lowest free slot; RE2DB_BAD_INPUT if all are in use. */
RE2DB_API re2db_status re2db_lamp_add(re2db_world *world, const re2db_lamp *lamp, int32_t *slot);
/* These three give RE2DB_BAD_ARGUMENT for a slot that is not in use. */
RE2DB_API re2db_status re2db_lamp_get(re2db_world *world, int32_t slot, re2db_lamp *lamp);
RE2DB_API re2db_status re2db_lamp_set(re2db_world *world, int32_t slot, const re2db_lamp *lamp);
RE2DB_API re2db_status re2db_lamp_remove(re2db_world *world, int32_t slot);
/* False too if there is no such portal. */
RE2DB_API bool re2db_portal_is_closed(const re2db_world *world, int32_t portal);
RE2DB_API re2db_status re2db_portal_set_closed(re2db_world *world, int32_t portal, bool closed);
/* Moves a span's floor and ceiling, as for a lift. */
RE2DB_API re2db_status re2db_span_set_heights(re2db_world *world, int32_t span, float bottom,
                                              float top);

/* ---- Pictures ---- */

/* Your memory: four bytes a pixel, R, G, B and A, in rows from the top. It needs no alignment. */
typedef struct {
    void *pixels;
    int32_t width; /* from 1 to 16384, as is the height */
    int32_t height;
    size_t stride; /* bytes from one row to the next; 0 for 4 * width */
} re2db_image;

typedef struct {
    re2db_point at;
    float yaw_deg;
    float pitch_deg;
    float fov_deg; /* vertical, between 0 and 180 */
    float near_plane;
    float ortho_height; /* 0 for perspective */
} re2db_camera;

RE2DB_API re2db_camera re2db_camera_default(void);
/* One of the scene's cameras. For any other index, the one that `re2dbake render` would choose. */
RE2DB_API re2db_camera re2db_world_camera(re2db_world *world, int32_t index);
/* `view` is a name that `render --view` takes, other than "plan" and "all"; NULL is "final". After
   RE2DB_CANCELLED, some rows may have been drawn. Like `render`, it may note PORTAL_TOO_NEAR. */
RE2DB_API re2db_status re2db_world_draw(re2db_world *world, const re2db_camera *camera,
                                        const char *view, const re2db_image *image);

/* ---- Landscapes ---- */

typedef struct re2db_landscape re2db_landscape;

/* Bakes a heightmap or a recipe in memory, or loads a bake, a published folder or a state. Name a
   folder by its path, or through a read callback by its landscape.json or state.json. */
RE2DB_API re2db_status re2db_landscape_open(re2db_context *context, re2db_source source,
                                            re2db_landscape **landscape);
RE2DB_API void re2db_landscape_free(re2db_landscape *landscape);
/* Writes a landscape that was baked from a heightmap or a recipe to the disk, as `re2dbake bake`
   does: the folder is replaced whole, and only if it is absent, empty or an earlier bake. */
RE2DB_API re2db_status re2db_landscape_save(re2db_landscape *landscape, const char *folder);
RE2DB_API re2dl_lattice re2db_landscape_lattice(const re2db_landscape *landscape);
/* False, leaving `vertex`, where the lattice is dead or ends. */
RE2DB_API bool re2db_landscape_vertex(const re2db_landscape *landscape, int32_t x, int32_t y,
                                      re2dl_vertex *vertex);

typedef struct {
    re2dl_point center;  /* the vertex in the middle; NaN for that of the island */
    double zoom;         /* 1 is the game's; 0 fits the island in */
    const char *view;    /* a name that `render --view` takes, other than "all"; NULL is "final" */
    int32_t supersample; /* samples a pixel each way, from 1 to 8 */
} re2db_landscape_shot;

/* The whole island, as `re2dbake render` draws it. */
RE2DB_API re2db_landscape_shot re2db_landscape_shot_default(void);
RE2DB_API re2db_status re2db_landscape_draw(re2db_landscape *landscape,
                                            const re2db_landscape_shot *shot,
                                            const re2db_image *image);

/* ---- A server's state ---- */

/* Play changes it in memory, and only re2db_state_save() writes it. It is always read from the
   disk, never through the read callback. */
typedef struct re2db_state re2db_state;

typedef struct {
    bool strict; /* refuse a patch that warns, such as one that drowns a spawn */
} re2db_state_options;

RE2DB_API re2db_state_options re2db_state_options_default(void);
/* As `re2dbake landscape init`: `folder` must be absent or empty. */
RE2DB_API re2db_status re2db_state_create(re2db_context *context, const char *bake,
                                          const char *folder);
/* Loads and checks all of it. `options` may be NULL. No lock is held between calls, so commands
   can read the state while it is open. */
RE2DB_API re2db_status re2db_state_open(re2db_context *context, const char *folder,
                                        const re2db_state_options *options, re2db_state **state);
/* What was not saved is lost. */
RE2DB_API void re2db_state_free(re2db_state *state);

RE2DB_API re2dl_lattice re2db_state_lattice(const re2db_state *state);
/* Each patch adds one. */
RE2DB_API uint32_t re2db_state_revision(const re2db_state *state);
/* False, leaving `vertex`, where the lattice is dead or ends. */
RE2DB_API bool re2db_state_vertex(const re2db_state *state, int32_t x, int32_t y,
                                  re2dl_vertex *vertex);

typedef struct {
    const char *name; /* lasts as long as the state */
    int32_t x, y;
} re2db_object;

/* Gives one of the recipe's objects, such as a spawn, or false past the last. */
RE2DB_API bool re2db_state_object(const re2db_state *state, int32_t index, re2db_object *object);

typedef enum {
    RE2DB_POINT,
    RE2DB_CIRCLE,
    RE2DB_RECT
} re2db_shape;

/* One of a patch's "edits". */
typedef struct {
    re2db_shape shape;
    double x, y;          /* in vertices: a rectangle's corner, or else the middle */
    double radius;        /* of a circle, in steps */
    double width, height; /* of a rectangle */
    bool flattens;
    int32_t flatten;   /* to this height, before `raise` */
    int32_t raise;     /* negative to lower */
    int32_t decorator; /* 0 clears it; for these four, -1 leaves what is there */
    int32_t grass;
    int32_t snow;
    int32_t burned;
} re2db_land_edit;

/* A point at which it does nothing. */
RE2DB_API re2db_land_edit re2db_land_edit_default(void);

typedef struct {
    int32_t x, y;
    re2dl_vertex before;
    re2dl_vertex after;
} re2db_vertex_change;

typedef struct {
    const re2db_vertex_change *vertices; /* row by row; they last until the state's next patch */
    int32_t count;
} re2db_changes;

/* Applies a patch in memory, whole or not at all, and mends shore, shelf and transit around it.
   Gives every vertex that changed. The cost follows the edits and not the world, unless they join
   or part the ocean. RE2DB_BAD_INPUT if the rules refuse it. */
RE2DB_API re2db_status re2db_state_edit(re2db_state *state, const re2db_land_edit *edits,
                                        int32_t count, re2db_changes *changes);
/* The same for a patch in JSON, as `re2dbake landscape edit` takes it. */
RE2DB_API re2db_status re2db_state_patch(re2db_state *state, re2db_source patch,
                                         re2db_changes *changes);

/* Writes what has changed, and waits for the disk. A crash or a failure leaves all new revisions
   there or none, and the call may be tried again. RE2DB_BAD_INPUT, and nothing is written, if
   another program has written the state since it was opened or saved. */
RE2DB_API re2db_status re2db_state_save(re2db_state *state);

/* These two give clients the revision in memory. Save first, or a crash leaves them ahead of you,
   and they must fetch all again. */

/* As `re2dbake landscape publish`. */
RE2DB_API re2db_status re2db_state_publish(re2db_state *state, const char *folder);
/* For re2dl_apply_delta() in a client at revision `since`. The bytes last until the state's next
   delta. If heights have changed since then, the whole world is lit; if not, the cost follows the
   changes. RE2DB_BAD_INPUT if the history does not go back so far. */
RE2DB_API re2db_status re2db_state_delta(re2db_state *state, uint32_t since, re2db_bytes *delta);

#ifdef __cplusplus
}
#endif

#endif
