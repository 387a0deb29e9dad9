/* Files of the source tree that are built into the program, by tools/embed.sh. */
#ifndef RE2D_TOOLS_EMBEDDED_H
#define RE2D_TOOLS_EMBEDDED_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* A NUL follows the bytes. */
typedef struct {
    const char *path;
    const uint8_t *bytes;
    size_t size;
} re2d_embedded;

/* Ends in a file with no path. */
extern const re2d_embedded re2d_embedded_files[];

/* For a path that meson.build lists. */
static inline const char *re2d_embedded_text(const char *path)
{
    const re2d_embedded *file = re2d_embedded_files;
    while (strcmp(file->path, path) != 0)
        file++;
    return (const char *)file->bytes;
}

#endif
