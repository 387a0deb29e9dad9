/* Lines for people, on the terminal or in the window. */
#ifndef RE2D_CLI_VIEW_TEXT_H
#define RE2D_CLI_VIEW_TEXT_H

#include "re2d/editor.h"

#include <stdio.h>

/* More than a window can show; what does not fit is cut off. A zeroed one is empty. */
typedef struct {
    char at[8192];
} view_text;

void view_add(view_text *text, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* The shortest text that gives the number back. */
void view_add_float(view_text *text, float value);
void view_add_double(view_text *text, double value);
/* As a JSON string, with its quotes. */
void view_add_string(view_text *text, const char *value);
/* The diagnostics of the context's latest call that are at least so severe, as re2dbake prints
   them. Returns how many there are. */
int32_t view_add_diagnostics(view_text *text, const re2db_context *context, re2db_severity least);
/* Whether the context's latest call reported this code. */
bool view_has_diagnostic(const re2db_context *context, const char *code);
/* Control characters, which could steer a terminal, become '?'. */
void view_print(FILE *stream, const char *text);

#endif
