/* A kind of diagnostic. Each part of the program lists its own in a codes.h, as rows of
   X(NAME, SEVERITY, hint), which make the constant RE2D_D_NAME. */
#ifndef RE2D_BASE_CODE_H
#define RE2D_BASE_CODE_H

typedef enum {
    RE2D_INFO,
    RE2D_WARNING,
    RE2D_ERROR,
    RE2D_USAGE, /* an error of the command line */
    RE2D_FATAL  /* a failure of the system, not of the input */
} re2d_severity;

typedef struct {
    const char *name;
    re2d_severity severity;
    const char *hint; /* unless a better one is given */
} re2d_code_info;

/* Codes are compared by address. */
typedef const re2d_code_info *re2d_code;

/* An array of one, so that the bare name is a re2d_code. */
#define RE2D_DECLARE_CODE(name, severity, hint) extern const re2d_code_info RE2D_D_##name[1];
#define RE2D_DEFINE_CODE(name, severity, hint)                                                     \
    const re2d_code_info RE2D_D_##name[1] = {{#name, RE2D_##severity, hint}};

#endif
