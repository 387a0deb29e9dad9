/* `view`: checks the options, and hands over to the viewer, which is a program of its own. */
#include "cli/codes.h"
#include "cli/project/sources.h"
#include "lib/os/file.h"
#include "lib/os/program.h"
#include "lib/path.h"

#include <errno.h>
#include <stdlib.h>

void cli_view(cli_run *run)
{
    static const cli_option_id handed[] = {CLI_OPT_SIZE,    CLI_OPT_SCALE,  CLI_OPT_VIEW,
                                           CLI_OPT_CAMERA,  CLI_OPT_FOV,    CLI_OPT_CENTER,
                                           CLI_OPT_ZOOM,    CLI_OPT_TARGET, CLI_OPT_RUNTIME,
                                           CLI_OPT_THREADS, CLI_OPT_REPEAT};
    const char *path = run->args.operands.at[0];
    re2d_texts words = {0};
    cli_adopt_project_engine(run, path);
    RE2D_PUSH(&run->pool, words, path[0] == '-' ? re2d_format(&run->pool, "./%s", path) : path);
    for (int32_t i = 0; i < RE2D_COUNT(handed); i++) {
        const cli_setting *setting = cli_get(run, handed[i]);
        if (!setting)
            continue;
        RE2D_PUSH(&run->pool, words, re2d_format(&run->pool, "--%s", cli_options[handed[i]].name));
        RE2D_PUSH(&run->pool, words, setting->text);
    }
    RE2D_PUSH(&run->pool, words, NULL);
    if ((cli_has(run, CLI_OPT_JSON) && !cli_has(run, CLI_OPT_REPEAT)) ||
        cli_has(run, CLI_OPT_STRICT))
        cli_usage(run, "view is for people: it takes no --strict, and --json only with --repeat");
    if (run->diags.errors)
        return;
    const int32_t code = re2d_os_hand_over("re2dbake-view", words.at);
    if (code >= 0)
        re2d_os_exit_now(RE2D_OS_STDOUT, "", code);
    run->diags.file = NULL;
    re2d_report(&run->diags, RE2D_D_NO_VIEWER, RE2D_NOWHERE,
                "re2dbake-view, beside this program, cannot be started: %s", re2d_os_reason(errno));
}
