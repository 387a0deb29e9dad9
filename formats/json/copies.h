/* A file that is included several times has each of its faults as often. One report is enough. */
#ifndef RE2D_FORMATS_JSON_COPIES_H
#define RE2D_FORMATS_JSON_COPIES_H

#include "base/diag.h"
#include "base/text.h"

/* The faults seen so far. It starts zeroed, and its pool is the caller's to free. */
typedef struct {
    re2d_pool pool;
    re2d_table faults;
    re2d_texts groups; /* by fault: those of its first report */
} re2d_copies;

/* Whether an earlier diagnostic said the same of the same place: in the same words, or of another
   group's copy. */
bool re2d_is_copy(re2d_copies *copies, const re2d_diag *diag);

#endif
