/* The manual stays true: its walk-throughs run, and it names every option and diagnostic. */
#include "tests/support/support.h"

#include "base/diag.h"

SCRATCH_SUITE(manual);

/* Runs a page's `sh` blocks as one script. */
static void follow(const char *page)
{
    OK("sed -n '/^```sh$/,/^```$/{/^```/!p}' $SOURCE/docs/%s >.script && grep -c re2dbake .script",
       page);
    cr_assert_geq(result(""), 4);
    OK("bash -euo pipefail .script");
}

Test(manual, the_artists_walk_through_works)
{
    follow("artist.md");
    OK("cd game && test -s hall.png -a -s plan.png -a -s views.png -a -s shore.png -a -s "
       "evening.png -a -s house.level/level.re2dworld");
    OK("cd game && re2dbake check maps/house.re2dmap.old");
    HAS(err, "room \"loft\" cannot be walked to");
    OK("cd game && re2dbake query maps/house.re2dmap support 420 40 150 56");
    HAS(out, "\"height\":144");
}

Test(manual, the_pipelines_walk_through_works)
{
    follow("pipeline.md");
    HAS(out, "0 built, 5 unchanged");
    OK("cd game && re2dbake check server/state && re2dbake check public");
}

Test(manual, the_servers_walk_through_works)
{
    follow("server.md");
    HAS(out, "public: the clients' files, revision 1");
    OK("cd game && re2dbake check --strict state-2 && re2dbake check --strict public");
}

Test(manual, the_ci_walk_through_works)
{
    follow("ci.md");
    HAS(err, "GOLDEN_CHANGED");
    HAS(out, "1 updated");
}

static void take_example(const char *page, const char *file)
{
    OK("sed -n '/^```json$/,/^```$/{/^```/!p}' $SOURCE/docs/%s >%s", page, file);
}

Test(manual, the_json_examples_work)
{
    OK("re2dbake init");
    take_example("maps.md", "example.re2dmap");
    OK("sed -n '/^{$/,/^}$/p' $SOURCE/docs/rooms.md >rooms.re2dmap && re2dbake check --strict "
       "rooms.re2dmap");
    take_example("scenes.md", "scenes/hall.json");
    take_example("landscapes.md", "islands/isle.json");
    take_example("projects.md", "re2dbake.json");
    OK("re2dbake bake --strict example.re2dmap && re2dbake build --strict && re2dbake test "
       "--update");
    HAS(out, "updated scenes/hall.entry.shadow-mask.png");
}

Test(manual, every_diagnostic_is_listed)
{
    OK("cd $SOURCE && find src formats lib cli -name '*codes.h' | "
       "xargs sed -n 's/^ *X(\\([A-Z_0-9]*\\),.*/\\1/p' >$OLDPWD/codes && wc -l <$OLDPWD/codes");
    cr_assert_gt(result(""), 90);
    OK("while read -r code; do grep -qF \"\\`$code\\`\" $SOURCE/docs/diagnostics.md || echo $code; "
       "done <codes");
    cr_assert_str_empty(out, "docs/diagnostics.md lacks: %s", out);
}

Test(manual, every_option_is_in_the_docs)
{
    OK("re2dbake generate fish | grep -o ' -l [a-z-]*' | cut -c5- | sort -u >options && wc -l "
       "<options");
    cr_assert_gt(result(""), 50);
    OK("while read -r name; do grep -qE -e \"--$name\\b\" $SOURCE/docs/commands.md || echo $name; "
       "done <options");
    cr_assert_str_empty(out, "docs/commands.md lacks: %s", out);
}

Test(manual, links_lead_somewhere)
{
    OK("cd $SOURCE && tools/check_links.sh *.md docs/*.md");
    save("page.md", "# A title\n[sound](page.md#a-title) [file](none.md) [heading](#none)\n");
    EXITS(1, "$SOURCE/tools/check_links.sh page.md");
    cr_assert_str_eq(err, "page.md: dead link to none.md\npage.md: dead link to #none\n");
}

Test(manual, bash_completes_commands_flags_and_values)
{
    OK("source $BUILD/re2dbake.bash; ask() { COMP_WORDS=(re2dbake \"$@\"); COMP_CWORD=$#; "
       "_re2dbake; echo \"${COMPREPLY[@]}\"; }; ask ren; ask bake --sea; ask render --backend ''; "
       "ask landscape mi; ask render --view pa; ask bake ma");
    cr_assert_str_eq(out, "render\n--sea-level\ncpu gpu\nmigrate\npassable\n\n");
}

Test(manual, fish_completes_them)
{
    OK("HOME=$PWD fish -c \"source $BUILD/re2dbake.fish; for line in ren 'bake --sea' 'render "
       "--backend g' 'landscape mi'; complete -C \\\"re2dbake \\$line\\\"; end\" | cut -f1");
    cr_assert_str_eq(out, "render\n--sea-level\ngpu\nmigrate\n");
}

/* Its completion works only on a terminal. */
Test(manual, zsh_completes_them)
{
    save("type.zsh", "zmodload zsh/zpty\nzpty z zsh -f\n"
                     "zpty -w z 'fpath=($BUILD $fpath); autoload compinit; compinit -uD; "
                     "re2dbake() { echo $@ >>typed }'\n"
                     "zpty -w z $'re2dbake ren\\t--backend g\\t'\n"
                     "zpty -w z $'re2dbake landscape mi\\t'\n"
                     "zpty -w z exit\nzpty -r z\n");
    OK("TERM=xterm timeout 60 zsh -f type.zsh >/dev/null; cat typed");
    cr_assert_str_eq(out, "render --backend gpu\nlandscape migrate\n");
}

Test(manual, the_man_page_formats_without_a_warning)
{
    OK("groff -man -Tascii -ww -P-cbou $BUILD/re2dbake.1");
    cr_assert_str_empty(err, "%s", err);
    HAS(out, "--sea-level V");
    HAS(out, "EXIT STATUS");
}

Test(manual, a_slip_exits_2_and_names_the_right_word)
{
    static const char *const cases[][2] = {{"rendre a", "\"render\""},
                                           {"bake a --sea-levle 1", "\"--sea-level\""},
                                           {"bake a --jsno", "\"--json\""},
                                           {"test --updat", "\"--update\""},
                                           {"landscape pubish a -o b", "\"publish\""}};
    for (int32_t i = 0; i < RE2D_COUNT(cases); i++) {
        EXITS(2, "re2dbake %s", cases[i][0]);
        HAS(err, cases[i][1]);
    }
}
