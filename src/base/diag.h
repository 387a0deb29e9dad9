/* Diagnostics: what a job has to tell its user. Only the command line prints them. */
#ifndef RE2D_BASE_DIAG_H
#define RE2D_BASE_DIAG_H

#include "base/codes.h"
#include "base/pool.h"

/* A place in a JSON document: a value, opaque outside formats/, and perhaps one of its members.
   The document turns it into a line and column. With no value, the current file is meant. */
typedef struct {
    const void *node;
    const char *field;
} re2d_where;

#define RE2D_AT(node, field) ((re2d_where){node, field})
#define RE2D_NOWHERE RE2D_AT(NULL, NULL)

typedef struct {
    re2d_code code;
    re2d_severity severity;
    re2d_where where;
    const char *message;
    const char *hint;
    const char *file;
    const char *pointer; /* RFC 6901, or NULL */
    const char *id;      /* of the nearest object around the place that has one */
    const void *facts;   /* for a few codes, a struct that their raiser's header names; or NULL */
    const char *excerpt; /* the source line, or the part of it near the place */
    int32_t line;        /* from 1; 0 if unknown */
    int32_t column;      /* in characters, from 1 */
    int32_t mark; /* the characters of the excerpt to underline: first, from 0, and how many */
    int32_t mark_length;
} re2d_diag;

/* A zeroed list is empty and ready. */
typedef struct {
    re2d_pool pool;
    RE2D_LIST(re2d_diag) list;
    int32_t errors;
    const char *file;  /* the file being worked on */
    re2d_texts inputs; /* every file read, which is what an output depends on */
} re2d_diags;

/* Checks that could find a fault in every pair of things stop at this many errors. */
enum {
    RE2D_ENOUGH_ERRORS = 1000
};

/* Makes `path` the file that diagnostics without a place refer to. */
void re2d_set_file(re2d_diags *diags, const char *path);
/* Returns false, so that a failing function can return the call. */
bool re2d_report(re2d_diags *diags, re2d_code code, re2d_where where, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
/* Replaces the hint of the latest diagnostic. Returns false. */
bool re2d_hint(re2d_diags *diags, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* Adds "did you mean" as the latest hint, if one of `names` is close to `word`. Returns false. */
bool re2d_suggest(re2d_diags *diags, const char *word, const char *const *names, int32_t count);
re2d_diag *re2d_latest(re2d_diags *diags);
void re2d_set_severity(re2d_diags *diags, re2d_diag *diag, re2d_severity severity);
/* Points the diagnostics from `first` on that have no place at `where`, which named their file. */
void re2d_blame(re2d_diags *diags, int32_t first, re2d_where where);
/* Forgets the diagnostics from `first` on. */
void re2d_diags_cut(re2d_diags *diags, int32_t first);
/* Copies the located diagnostics of `from` to the end of `diags`. */
void re2d_diags_append(re2d_diags *diags, const re2d_diags *from);
int32_t re2d_diags_count(const re2d_diags *diags, re2d_severity severity);
void re2d_diags_free(re2d_diags *diags);
const char *re2d_code_name(re2d_code code);
const char *re2d_severity_name(re2d_severity severity);

#endif
