/* Writing a delta, which re2dl_apply_delta() of the public header reads. */
#ifndef RE2D_FORMATS_LANDSCAPE_DELTA_H
#define RE2D_FORMATS_LANDSCAPE_DELTA_H

#include "formats/bytes.h"

#include <re2d/landscape.h>

typedef struct {
    re2d_buffer out;
    int32_t file;      /* the one whose runs are being written */
    size_t end;        /* of its last run */
    uint32_t replaced; /* the hash of what those replace */
} re2d_delta_writer;

/* Revisions and stamps are those before, then after. */
re2d_delta_writer re2d_begin_delta(re2d_pool *pool, const re2dl_lattice *lattice,
                                   const uint32_t revisions[2], const uint32_t stamps[2]);
/* Notes how a stretch of a file changes. Give files, and offsets in a file, in rising order. */
void re2d_put_difference(re2d_delta_writer *w, int32_t file, size_t offset, re2d_bytes before,
                         const uint8_t *after);
re2d_bytes re2d_end_delta(re2d_delta_writer *w);

#endif
