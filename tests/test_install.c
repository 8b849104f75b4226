/* What `meson install` and the Debian package deliver. Nothing is installed on the system. */
#include "support/delivery.h"
#include "support/suite.h"

#define BUILD "\"${WL_PROGRAM%/*}\""

static void enter(void)
{
    wl_tree_enter();
    wl_install_project();
}

START_TEST(the_installed_program_stands_alone)
{
    wl_write_program(2048);
    wl_expect("../usr/bin/warplint --no-toolkit", 1, WL_PROGRAM_FAULT, NULL);
}
END_TEST

#define BUNDLE "../usr/lib/warplint"

/* Gives the installed program a bundle: this build's libclang, and libraries of one header each. */
static void add_bundle(void)
{
    wl_tree_write(BUNDLE "/c++/vector", "#define FROM_CXX 64\n");
    wl_tree_write(BUNDLE "/sysroot/usr/include/stdio.h", "#define FROM_C 32\n");
    wl_shell("{ read library; read header; } <" BUILD "/runtime-files.txt && "
             "ln -s \"$library\" " BUNDLE "/libclang.so.13 && "
             "ln -s \"${header%/include/*}\" " BUNDLE "/clang");
    wl_tree_write("a.cu", WL_SOURCE("THREADS"));
    wl_tree_write("sizes.h", "#include <vector>\n#include <stdio.h>\n"
                             "#define THREADS (FROM_CXX * FROM_C)\n");
    wl_shell("sed -i '1i #include \"sizes.h\"' a.cu");
}

START_TEST(a_bundle_uses_what_lies_beside_the_program)
{
    add_bundle();
    wl_expect("../usr/bin/warplint --no-toolkit", 1, "a.cu:3:block-limit", NULL);
    wl_shell("mv ../usr '../new place' && ln -s 'new place/bin/warplint' ../link");
    wl_expect("../link --no-toolkit", 1, "a.cu:3:block-limit", NULL);
}
END_TEST

START_TEST(a_cached_run_needs_no_libclang)
{
    add_bundle();
    wl_expect("../usr/bin/warplint", 1, "a.cu:3:block-limit", NULL);
    wl_expect("rm " BUNDLE "/libclang.so.13 && ../usr/bin/warplint", 1, "a.cu:3:block-limit", NULL);
}
END_TEST

static const struct {
    const char *name, *message;
} parts[] = {
    {"libclang.so.13", "libclang is missing ("},
    {"clang", "libclang's own headers are missing ("},
    {"c++", "a.cu: needs <vector>, but the C++ library's headers are not installed"},
};

START_TEST(a_missing_part_is_named_and_the_code_is_not_blamed)
{
    add_bundle();
    g_setenv("PART", parts[_i].name, TRUE);
    wl_expect("mv " BUNDLE "/$PART ../aside && ../usr/bin/warplint", 2, "", parts[_i].message);
    wl_expect("mv ../aside " BUNDLE "/$PART && ../usr/bin/warplint", 1, "a.cu:3:block-limit", NULL);
}
END_TEST

START_TEST(the_build_tree_loads_its_small_llvm_and_no_other)
{
    wl_write_program(2048);
    wl_shell("LD_DEBUG=files \"$WL_PROGRAM\" --no-cache 2>&1 | grep 'calling init' >../loaded; "
             "grep -q /libLLVM- ../loaded && ! grep /libLLVM.so ../loaded");
}
END_TEST

static gboolean has_small_llvm(void)
{
    g_autofree char *build = g_path_get_dirname(g_getenv("WL_PROGRAM"));
    g_autoptr(GDir) entries = g_dir_open(build, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));)
        if (g_str_has_prefix(name, "libLLVM-"))
            return TRUE;
    return FALSE;
}

START_TEST(a_bundle_inside_the_project_is_not_taken_for_its_code)
{
    wl_tree_write("venv/lib/warplint/a.cuh", WL_SOURCE("2048"));
    wl_write_program(2048);
    wl_expect("warplint", 1, WL_PROGRAM_FAULT, NULL);
}
END_TEST

START_TEST(the_package_runs_and_names_what_it_opens)
{
    wl_shell("mv \"$(\"$WL_SOURCE_ROOT/scripts/deb\" " BUILD ")\" ../warplint.deb && "
             "dpkg-deb --extract ../warplint.deb ../root && "
             "test -f ../root/usr/share/man/man1/warplint.1.gz && "
             "dpkg-deb --field ../warplint.deb Depends >../depends");
    wl_shell("for name in libglib2.0- libclang1- libclang-common- libstdc++-dev libc6-dev; do "
             "grep -F $name ../depends || exit; done");
    wl_shell("apt-get install --simulate ../warplint.deb");
    wl_write_program(2048);
    wl_expect("../root/usr/bin/warplint", 1, WL_PROGRAM_FAULT, NULL);
}
END_TEST

/* Each word that `words` prints, and there must be some, is in the text that `text` prints. */
static void expect_all_in(const char *words, const char *text)
{
    g_autofree char *line = g_strdup_printf(
        "{ %s; } >../text && words=$(%s) && test -n \"$words\" && for word in $words; do "
        "grep -qwF -e $word ../text || { echo no $word; exit 1; }; done",
        text, words);
    wl_shell(line);
}

#define COMMANDS "warplint --help | sed -n '/^Commands/,/^$/s/^  \\([a-z]*\\).*/\\1/p'"
#define OPTIONS(command) "warplint " command " --help | grep -oE -e '--[a-z-]+'"
#define ALL_OPTIONS "for command in $(" COMMANDS "); do " OPTIONS("$command") "; done"
#define RULES "warplint rules --format json | jq -r '.rules[].id'"
#define PAGE(name) "sed 's/\\\\f.//g; s/\\\\&//g; s/\\\\-/-/g' ../usr/share/man/" name

START_TEST(the_manual_has_every_command_option_and_rule)
{
    expect_all_in(COMMANDS "; " ALL_OPTIONS, PAGE("man1/warplint.1"));
    expect_all_in(RULES, PAGE("man7/warplint-rules.7"));
    expect_all_in("echo overrides min-occupancy exclude", PAGE("man5/warplint.yaml.5"));
}
END_TEST

/* Each prints what a shell offers after the command line in $LINE. */
static const char bash[] =
    "bash -c '. /usr/share/bash-completion/bash_completion; "
    ". ../usr/share/bash-completion/completions/warplint; "
    "COMP_LINE=$LINE COMP_POINT=${#LINE}; read -ra COMP_WORDS <<<\"$LINE\"; "
    "[[ $LINE != *\" \" ]] || COMP_WORDS+=(\"\"); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); "
    "_warplint; printf \"%s\\n\" \"${COMPREPLY[@]}\"'";
static const char fish[] =
    "HOME=$TMPDIR fish --no-config -c "
    "'source ../usr/share/fish/vendor_completions.d/warplint.fish; complete -C $LINE'";
static const char zsh[] =
    "timeout 60 zsh -f \"$WL_SOURCE_ROOT/tests/data/complete.zsh\" ../usr/share/zsh/site-functions";
static const char *const completers[] = {bash, fish, zsh};

static void expect_offers(const char *completer, const char *line, const char *words)
{
    g_setenv("LINE", line, TRUE);
    expect_all_in(words, completer);
}

START_TEST(shells_complete_commands_options_and_values)
{
    const char *shell = completers[_i];
    wl_write_program(256);
    expect_offers(shell, "warplint ", COMMANDS "; echo fill.cu");
    expect_offers(shell, "warplint --", OPTIONS("check"));
    expect_offers(shell, "warplint explain ", RULES);
    expect_offers(shell, "warplint --disable block-limit,grid-", "echo grid-limit grid-truncated");
    expect_offers(shell, "warplint report --gpu h", "echo h100-sxm h200");
    expect_offers(shell, "warplint check --format ", "echo text sarif markdown");
    expect_offers(shell, "warplint check --baseline ", "echo sizes.h");

    g_autoptr(WlOutcome) listed = wl_outcome_of(COMMANDS);
    g_auto(GStrv) commands = g_strsplit(g_strchomp(listed->out), "\n", -1);
    for (char **command = commands; *command; command++) {
        g_autofree char *line = g_strdup_printf("warplint %s --", *command);
        g_autofree char *options = g_strdup_printf(OPTIONS("%s"), *command);
        expect_offers(shell, line, options);
    }
}
END_TEST

Suite *wl_test_suite(void)
{
    TCase *tests = tcase_create("install");
    tcase_add_checked_fixture(tests, enter, wl_tree_leave);
    tcase_add_test(tests, the_installed_program_stands_alone);
    tcase_add_test(tests, a_bundle_uses_what_lies_beside_the_program);
    tcase_add_test(tests, a_cached_run_needs_no_libclang);
    tcase_add_loop_test(tests, a_missing_part_is_named_and_the_code_is_not_blamed, 0,
                        G_N_ELEMENTS(parts));
    tcase_add_test(tests, a_bundle_inside_the_project_is_not_taken_for_its_code);
    tcase_add_test(tests, the_manual_has_every_command_option_and_rule);
    tcase_add_loop_test(tests, shells_complete_commands_options_and_values, 0,
                        G_N_ELEMENTS(completers));
    if (wl_test_requires(has_small_llvm(), "LLVM's static libraries", 1))
        tcase_add_test(tests, the_build_tree_loads_its_small_llvm_and_no_other);
    g_autofree char *dpkg = g_find_program_in_path("dpkg");
    if (dpkg)
        tcase_add_test(tests, the_package_runs_and_names_what_it_opens);

    Suite *suite = suite_create("install");
    suite_add_tcase(suite, tests);
    return suite;
}
