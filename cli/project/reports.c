/* JUnit XML and the HTML page. Whatever comes from a user's files goes through put_escaped(). */
#include "cli/print.h"
#include "cli/project/golden.h"
#include "embedded.h"

static void put_escaped(re2d_buffer *out, const char *text)
{
    for (const char *line = text; *line;
         line += strcspn(line, "\n") + (strchr(line, '\n') != NULL)) {
        for (const char *at =
                 cli_printable(out->pool, re2d_text_n(out->pool, line, strcspn(line, "\n")));
             *at; at++) {
            /* U+FFFE and U+FFFF are not XML. */
            const bool forbidden =
                strncmp(at, "\xEF\xBF\xBE", 3) == 0 || strncmp(at, "\xEF\xBF\xBF", 3) == 0;
            if (forbidden || strchr("<>&\"'", *at))
                re2d_put_format(out, "&#%d;", forbidden ? 0xFFFD : *at);
            else
                re2d_put(out, at, 1);
            at += forbidden ? 2 : 0;
        }
        if (strchr(line, '\n'))
            re2d_put_text(out, "&#10;");
    }
}

static void put_between(re2d_buffer *out, const char *before, const char *text, const char *after)
{
    re2d_put_text(out, before);
    put_escaped(out, text);
    re2d_put_text(out, after);
}

static int32_t count_of(const cli_outcomes *outcomes, cli_verdict verdict)
{
    int32_t count = 0;
    RE2D_EACH (o, *outcomes)
        count += o->verdict == verdict;
    return count;
}

re2d_bytes cli_junit_report(re2d_pool *pool, const cli_outcomes *outcomes)
{
    re2d_buffer out = {.pool = pool};
    const char *totals =
        re2d_format(pool, "tests=\"%d\" failures=\"%d\" errors=\"%d\"", outcomes->count,
                    count_of(outcomes, CLI_CHANGED) + count_of(outcomes, CLI_MISSING),
                    count_of(outcomes, CLI_ERRED));
    re2d_put_format(&out,
                    "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites %s>\n<testsuite "
                    "name=\"re2dbake\" %s>\n",
                    totals, totals);
    RE2D_EACH (o, *outcomes) {
        put_between(&out, "<testcase classname=\"goldens\" name=\"", o->name, "\"");
        put_between(&out, " file=\"", o->source, "\">");
        if (o->verdict != CLI_PASSED && o->verdict != CLI_UPDATED) {
            const char *element = o->verdict == CLI_ERRED ? "error" : "failure";
            put_between(&out,
                        re2d_format(pool, "<%s type=\"%s\" message=\"", element,
                                    cli_verdict_name(o->verdict)),
                        o->message, "\">");
            RE2D_EACH (name, o->under)
                put_between(&out, "", *name, "\n");
            re2d_put_format(&out, "</%s>", element);
        }
        re2d_put_text(&out, "</testcase>\n");
    }
    re2d_put_text(&out, "</testsuite>\n</testsuites>\n");
    return re2d_buffer_bytes(&out);
}

static void put_base64(re2d_buffer *out, re2d_bytes bytes)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t i = 0; i < bytes.size; i += 3) {
        uint32_t group = 0;
        for (size_t k = 0; k < 3; k++)
            group = group << 8 | (i + k < bytes.size ? bytes.at[i + k] : 0);
        for (size_t k = 0; k < 4; k++)
            *re2d_put_room(out, 1) =
                (uint8_t)(i + k <= bytes.size ? digits[group >> (18 - 6 * k) & 63] : '=');
    }
}

static void put_figure(re2d_buffer *out, const char *caption, re2d_bytes png)
{
    if (!png.size)
        return;
    re2d_put_format(out,
                    "<figure><figcaption>%s</figcaption><img class=\"%s\" alt=\"%s\" "
                    "src=\"data:image/png;base64,",
                    caption, caption, caption);
    put_base64(out, png);
    re2d_put_text(out, "\"></figure>\n");
}

static void put_section(re2d_buffer *out, const cli_outcome *o)
{
    const char *verdict = cli_verdict_name(o->verdict);
    put_between(
        out, re2d_format(out->pool, "<section class=\"%s\"><h2><span>%s</span> ", verdict, verdict),
        o->name, "</h2>\n");
    put_between(out, "<pre>", o->message, "</pre>\n<ul>");
    RE2D_EACH (name, o->under)
        put_between(out, "<li>", *name, "</li>");
    re2d_put_text(out, "</ul>\n<div class=\"pictures\">");
    put_figure(out, "expected", o->expected);
    put_figure(out, "actual", o->actual);
    put_figure(out, "diff", o->diff);
    re2d_put_text(out, "</div></section>\n");
}

re2d_bytes cli_html_report(re2d_pool *pool, const cli_outcomes *outcomes)
{
    static const char marker[] = "<!-- results -->";
    const char *page = re2d_embedded_text("cli/project/report.html");
    const char *place = strstr(page, marker);
    re2d_buffer out = {.pool = pool};
    re2d_put(&out, page, (size_t)(place - page));
    const int32_t passed = count_of(outcomes, CLI_PASSED) + count_of(outcomes, CLI_UPDATED);
    int32_t goldens = 0;
    RE2D_EACH (o, *outcomes)
        goldens += o->golden != NULL;
    re2d_put_format(&out, "<h1>%s%d of %d golden images pass</h1>\n",
                    passed < outcomes->count ? "Failed: " : "", passed, goldens);
    RE2D_EACH (o, *outcomes)
        if (o->verdict != CLI_PASSED)
            put_section(&out, o);
    re2d_put_text(&out, "<section class=\"passed\"><h2><span>passed</span></h2><ul>");
    RE2D_EACH (o, *outcomes)
        if (o->verdict == CLI_PASSED)
            put_between(&out, "<li>", o->name, "</li>\n");
    re2d_put_text(&out, "</ul></section>");
    re2d_put_text(&out, place + strlen(marker));
    return re2d_buffer_bytes(&out);
}
