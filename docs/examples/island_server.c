/* island_server STATE: a game's server in small. It reads orders from its input, a line each, and
   answers each on its output with a delta, after its size as four bytes.

       fell REVISION X Y     dig REVISION X Y     burn REVISION X Y

   REVISION is the client's. An order that the rules refuse gets a delta with nothing new. */
#include <re2d/re2d.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool worked(const re2db_context *context, re2db_status status)
{
    re2db_diagnostic said;
    for (int32_t i = 0; re2db_diagnostic_at(context, i, &said); i++)
        (void)fprintf(stderr, "server: %s: %s\n", said.code, said.message);
    return status == RE2DB_OK;
}

static re2db_land_edit edit_for(const char *verb, double x, double y)
{
    re2db_land_edit edit = re2db_land_edit_default();
    edit.x = x;
    edit.y = y;
    edit.decorator = 0;
    if (strcmp(verb, "fell") == 0)
        return edit;
    edit.shape = RE2DB_CIRCLE;
    edit.radius = 2;
    if (strcmp(verb, "dig") == 0)
        edit.raise = -2;
    else
        edit.burned = 2;
    return edit;
}

static bool send(re2db_bytes delta)
{
    for (int32_t shift = 0; shift < 32; shift += 8)
        (void)putchar((int)(delta.size >> shift & 255));
    return fwrite(delta.data, 1, delta.size, stdout) == delta.size && fflush(stdout) == 0;
}

static bool serve(re2db_context *context, re2db_state *state, char *order)
{
    char *rest = order + strcspn(order, " ");
    if (*rest)
        *rest++ = '\0';
    const uint32_t since = (uint32_t)strtoul(rest, &rest, 10);
    const double x = strtod(rest, &rest);
    const re2db_land_edit edit = edit_for(order, x, strtod(rest, NULL));
    re2db_changes changes;
    if (worked(context, re2db_state_edit(state, &edit, 1, &changes)))
        (void)fprintf(stderr, "server: %s changed %d vertices\n", order, changes.count);
    /* Saved before it is sent, so that no client is ever ahead of the disk. */
    re2db_bytes delta;
    return worked(context, re2db_state_save(state)) &&
           worked(context, re2db_state_delta(state, since, &delta)) && send(delta);
}

int main(int argc, char **argv)
{
    if (argc != 2)
        return 2;
    re2db_context *context = re2db_context_new(NULL);
    re2db_state_options options = re2db_state_options_default();
    options.strict = true; /* nobody drowns a spawn */
    re2db_state *state = NULL;
    bool ok = context && worked(context, re2db_state_open(context, argv[1], &options, &state));
    char order[100];
    while (ok && fgets(order, sizeof order, stdin))
        ok = serve(context, state, order);
    re2db_state_free(state);
    re2db_context_free(context);
    return ok ? 0 : 1;
}
