/* The table of commands, and what is done around each. */
#include "cli/commands.h"

#include "cli/depfile.h"
#include "cli/run.h"
#include "lib/path.h"

#define COMMAND_ROW(id, function, ...) {.carry_out = function, __VA_ARGS__},

const cli_command_info cli_commands[CLI_COMMANDS] = {CLI_COMMAND_LIST(COMMAND_ROW)};

/* A PNG under such a name would mislead, or replace a source. */
static void check_picture_name(cli_run *run, const char *path)
{
    static const char *const others[] = {".jpg", ".jpeg", ".gif",  ".bmp", ".tga",
                                         ".tif", ".tiff", ".webp", ".exr", ".re2dlight"};
    bool other = re2d_is_named_json(path);
    for (int32_t i = 0; i < RE2D_COUNT(others); i++)
        other |= re2d_ends_with(path, others[i]);
    if (other)
        cli_usage(run, "pictures are written as PNG, and %s is named as something else", path);
}

void cli_carry_out(cli_run *run)
{
    RE2D_EACH (setting, run->args.settings)
        if (cli_is_in_force(&run->args, setting) &&
            (cli_options[setting->id].type == CLI_PICTURE_PATH ||
             (setting->id == CLI_OPT_OUTPUT && run->args.command == CLI_RENDER)))
            check_picture_name(run, setting->text);
    if (run->diags.errors)
        return;
    cli_commands[run->args.command].carry_out(run);
    cli_note_unused_options(run);
    cli_write_depfile(run);
}
