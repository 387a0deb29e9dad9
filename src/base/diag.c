#include "base/diag.h"

#include "base/text.h"

const char *re2d_code_name(re2d_code code)
{
    return code->name;
}

const char *re2d_severity_name(re2d_severity severity)
{
    if (severity == RE2D_INFO)
        return "info";
    return severity == RE2D_WARNING ? "warning" : "error";
}

void re2d_set_file(re2d_diags *diags, const char *path)
{
    diags->file = re2d_text(&diags->pool, path);
}

static void add(re2d_diags *diags, const re2d_diag *diag)
{
    RE2D_PUSH(&diags->pool, diags->list, *diag);
    diags->errors += diag->severity >= RE2D_ERROR;
}

bool re2d_report(re2d_diags *diags, re2d_code code, re2d_where where, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    const char *message = re2d_vformat(&diags->pool, format, args);
    va_end(args);
    add(diags, &(re2d_diag){.code = code,
                            .severity = code->severity,
                            .where = where,
                            .message = message,
                            .hint = code->hint,
                            .file = diags->file});
    return false;
}

re2d_diag *re2d_latest(re2d_diags *diags)
{
    return &diags->list.at[diags->list.count - 1];
}

bool re2d_hint(re2d_diags *diags, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    re2d_latest(diags)->hint = re2d_vformat(&diags->pool, format, args);
    va_end(args);
    return false;
}

bool re2d_suggest(re2d_diags *diags, const char *word, const char *const *names, int32_t count)
{
    const int32_t nearest = re2d_nearest_word(word, names, count);
    return nearest >= 0 && re2d_hint(diags, "did you mean \"%s\"?", names[nearest]);
}

void re2d_set_severity(re2d_diags *diags, re2d_diag *diag, re2d_severity severity)
{
    diags->errors += (severity >= RE2D_ERROR) - (diag->severity >= RE2D_ERROR);
    diag->severity = severity;
}

void re2d_blame(re2d_diags *diags, int32_t first, re2d_where where)
{
    for (int32_t i = first; where.node && i < diags->list.count; i++) {
        re2d_diag *diag = &diags->list.at[i];
        if (diag->where.node || diag->line)
            continue;
        diag->where = where;
        if (diag->file)
            diag->message = re2d_format(&diags->pool, "%s: %s", diag->file, diag->message);
    }
}

void re2d_diags_cut(re2d_diags *diags, int32_t first)
{
    while (diags->list.count > first)
        diags->errors -= diags->list.at[--diags->list.count].severity >= RE2D_ERROR;
}

void re2d_diags_append(re2d_diags *diags, const re2d_diags *from)
{
    RE2D_EACH (diag, from->list) {
        re2d_diag copy = *diag;
        const char **texts[] = {&copy.message, &copy.hint, &copy.file,
                                &copy.pointer, &copy.id,   &copy.excerpt};
        for (int32_t i = 0; i < RE2D_COUNT(texts); i++)
            *texts[i] = re2d_text(&diags->pool, *texts[i]);
        copy.where = RE2D_NOWHERE;
        copy.facts = NULL;
        add(diags, &copy);
    }
}

int32_t re2d_diags_count(const re2d_diags *diags, re2d_severity severity)
{
    int32_t count = 0;
    RE2D_EACH (diag, diags->list)
        count += diag->severity == severity;
    return count;
}

void re2d_diags_free(re2d_diags *diags)
{
    re2d_pool_free(&diags->pool);
    *diags = (re2d_diags){0};
}
