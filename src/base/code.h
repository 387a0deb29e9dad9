/* A kind of diagnostic. Each part of the program lists its own in a codes.h, as rows of
   X(NAME, SEVERITY, hint), which make the constant RE2D_D_NAME. */
#ifndef RE2D_BASE_CODE_H
#define RE2D_BASE_CODE_H

#include <stdbool.h>

typedef enum {
    RE2D_INFO,
    RE2D_WARNING,
    RE2D_ERROR,
    RE2D_USAGE, /* an error of the command line */
    RE2D_FATAL  /* a failure of the system, not of the input */
} re2d_severity;

/* The severity in the row of a check that is newer than input it faults. It is reported as a note,
   so that --strict passes what it passed before; a project with "check" makes it a warning. */
#define RE2D_ADVICE (-1)

typedef struct {
    const char *name;
    re2d_severity severity;
    const char *hint; /* unless a better one is given */
    bool is_advice;
} re2d_code_info;

/* Codes are compared by address. */
typedef const re2d_code_info *re2d_code;

/* An array of one, so that the bare name is a re2d_code. */
#define RE2D_DECLARE_CODE(name, severity, hint) extern const re2d_code_info RE2D_D_##name[1];
#define RE2D_SEVERITY_OF_ADVICE RE2D_INFO
#define RE2D_SEVERITY_OF_INFO RE2D_INFO
#define RE2D_SEVERITY_OF_WARNING RE2D_WARNING
#define RE2D_SEVERITY_OF_ERROR RE2D_ERROR
#define RE2D_SEVERITY_OF_USAGE RE2D_USAGE
#define RE2D_SEVERITY_OF_FATAL RE2D_FATAL
#define RE2D_DEFINE_CODE(name, severity, hint)                                                     \
    const re2d_code_info RE2D_D_##name[1] = {                                                      \
        {#name, RE2D_SEVERITY_OF_##severity, hint, RE2D_##severity < 0}};

#endif
