/* .re2dlight: the shadow tables and source ids of one baked world. docs/formats.md has the layout.
 */
#ifndef RE2D_FORMATS_WORLD_LIGHT_FILE_H
#define RE2D_FORMATS_WORLD_LIGHT_FILE_H

#include "formats/bytes.h"
#include "light/shadows.h"

enum {
    RE2D_LIGHT_VERSION = 1
};

typedef enum {
    RE2D_LIGHT_OK,
    RE2D_LIGHT_ABSENT,
    RE2D_LIGHT_OTHER_WORLD,
    RE2D_LIGHT_CORRUPT
} re2d_light_state;

typedef struct {
    uint32_t version;
    uint64_t world_checksum;
    uint32_t sections;
} re2d_light_header;

bool re2d_is_light_file(re2d_bytes bytes);
re2d_bytes re2d_light_encode(re2d_pool *pool, const re2d_world *world, uint64_t world_checksum,
                             const re2d_shadows *shadows);
/* The file with one more section, whose tag has four letters. */
re2d_bytes re2d_light_add_section(re2d_pool *pool, re2d_bytes file, const char *tag,
                                  re2d_bytes content);
/* The first section with that tag, padding included, in a file with a sound header; or no bytes. */
re2d_bytes re2d_light_find_section(re2d_bytes file, const char *tag);
/* Checks the file's own checksum. Returns what is wrong, or NULL. */
const char *re2d_light_read_header(re2d_bytes bytes, re2d_light_header *header);
/* Gives the world its ids and fills `shadows`; unless the result is OK, changes neither. */
re2d_light_state re2d_light_decode(re2d_bytes bytes, re2d_world *world, uint64_t world_checksum,
                                   re2d_shadows *shadows, const char **problem);

#endif
