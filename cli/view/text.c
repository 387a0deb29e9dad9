/* Builds and prints the viewer's texts. */
#include "cli/view/text.h"

#include <float.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_DIAGNOSTICS = 10,
    PLAIN_DIGITS = 7 /* below which %g would write a million with an exponent */
};

void view_add(view_text *text, const char *format, ...)
{
    const size_t used = strlen(text->at);
    va_list args;
    va_start(args, format);
    (void)vsnprintf(text->at + used, sizeof text->at - used, format, args);
    va_end(args);
}

static void add_shortest(view_text *text, double value, bool is_float)
{
    char digits[32] = "";
    for (int count = PLAIN_DIGITS; count <= DBL_DECIMAL_DIG; count++) {
        (void)snprintf(digits, sizeof digits, "%.*g", count, value + 0.0);
        const double read = strtod(digits, NULL);
        if (is_float ? (float)read == (float)value : read == value)
            break;
    }
    view_add(text, "%s", digits);
}

void view_add_float(view_text *text, float value)
{
    add_shortest(text, value, true);
}

void view_add_double(view_text *text, double value)
{
    add_shortest(text, value, false);
}

void view_add_string(view_text *text, const char *value)
{
    view_add(text, "\"");
    for (const uint8_t *at = (const uint8_t *)value; *at; at++) {
        if (*at < ' ')
            view_add(text, "\\u%04x", *at);
        else
            view_add(text, "%s%c", *at == '"' || *at == '\\' ? "\\" : "", *at);
    }
    view_add(text, "\"");
}

static void add_diagnostic(view_text *text, const re2db_diagnostic *d)
{
    static const char *const severities[] = {
        [RE2DB_NOTE] = "note", [RE2DB_WARNING] = "warning", [RE2DB_ERROR] = "error"};
    view_add(text, "%s", d->file ? d->file : "re2dbake");
    if (d->line)
        view_add(text, ":%d:%d", d->line, d->column);
    view_add(text, ": %s[%s]: %s\n", severities[d->severity], d->code, d->message);
    if (d->hint)
        view_add(text, "  hint: %s\n", d->hint);
}

int32_t view_add_diagnostics(view_text *text, const re2db_context *context, re2db_severity least)
{
    int32_t count = 0;
    re2db_diagnostic diagnostic;
    for (int32_t i = 0; re2db_diagnostic_at(context, i, &diagnostic); i++)
        if (diagnostic.severity >= least && count++ < MOST_DIAGNOSTICS)
            add_diagnostic(text, &diagnostic);
    if (count > MOST_DIAGNOSTICS)
        view_add(text, "... and %d more; \"re2dbake check\" lists them all\n",
                 count - MOST_DIAGNOSTICS);
    return count;
}

bool view_has_diagnostic(const re2db_context *context, const char *code)
{
    re2db_diagnostic diagnostic;
    for (int32_t i = 0; re2db_diagnostic_at(context, i, &diagnostic); i++)
        if (strcmp(diagnostic.code, code) == 0)
            return true;
    return false;
}

void view_print(FILE *stream, const char *text)
{
    for (const uint8_t *at = (const uint8_t *)text; *at; at++) {
        const bool is_long_control = at[0] == 0xC2 && at[1] >= 0x80 && at[1] < 0xA0;
        const bool is_control = is_long_control || (*at < ' ' && *at != '\n') || *at == 0x7F;
        (void)fputc(is_control ? '?' : *at, stream);
        at += is_long_control;
    }
    (void)fflush(stream);
}
