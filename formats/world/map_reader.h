/* What the files that read a map share. */
#ifndef RE2D_FORMATS_WORLD_MAP_READER_H
#define RE2D_FORMATS_WORLD_MAP_READER_H

#include "formats/world/elements.h"
#include "formats/world/map_read.h"
#include "formats/world/placement.h"

enum {
    RE2D_MAX_POLYGON_POINTS = 1024,
    RE2D_MAX_GROUP_DEPTH = 16
};

typedef struct {
    re2d_map *map;
    re2d_diags *diags;
    const re2d_map_options *options;
    re2d_pool pool;
    re2d_ids ids; /* of the section in hand */
    re2d_ids span_ids;
    bool in_version_2; /* of the file in hand */
    bool is_full;      /* a limit has been reported, and nothing more is read */
    int32_t depth;     /* in groups */
    const re2d_json *files[RE2D_MAX_GROUP_DEPTH + 1]; /* that each depth is written in */
    re2d_carried_list carried;
    int64_t points; /* of all outlines */
} re2d_map_reader;

/* map_read.c */
/* 1 or 2, or 0 after an error. */
int32_t re2d_read_map_version(const re2d_map_options *options, re2d_object root);
void re2d_check_root_keys(const re2d_map_reader *r, re2d_object root);
void re2d_read_section(re2d_map_reader *r, re2d_object holder, const char *key,
                       void (*read)(re2d_map_reader *, re2d_object));
/* Cells, walls, portals, stairs and slopes. */
void re2d_read_plain_sections(re2d_map_reader *r, re2d_object holder);
/* Heights, slopes, colours, tags and light. */
void re2d_read_span_keys(re2d_map_reader *r, re2d_object element, re2d_span *span);
/* For a key that an author may well expect to work here. */
void re2d_note_idle_key(const re2d_map_reader *r, re2d_object element, const char *key,
                        const char *hint);

/* rooms_read.c */
/* re2d_check_open_keys() for an element of version 2. A key that reads like a tag, a colour or a
   material is hardly the game's own, and gets `hint`. */
void re2d_check_element_keys(const re2d_map_reader *r, re2d_object element,
                             const char *const *known, const char *hint);
re2d_player re2d_read_player(re2d_object player);
re2d_walling re2d_read_walling(re2d_object element, bool *sky);
void re2d_read_room(re2d_map_reader *r, re2d_object element);
void re2d_read_solid(re2d_map_reader *r, re2d_object element);
void re2d_read_door(re2d_map_reader *r, re2d_object element);

/* groups_read.c */
/* All that a group may hold too, from the root of a version 2 map. */
void re2d_read_with_groups(re2d_map_reader *r, re2d_object root);

#endif
