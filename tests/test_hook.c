/* The pre-commit hook, through pre-commit and git themselves. */
#include "support/delivery.h"
#include "support/suite.h"

#define TRY_REPO "pre-commit try-repo \"file://$(realpath ../project)\" warplint"

/* The system's tools, and no warplint but one of another version. */
#define MISMATCHED "PATH=$(realpath ../tools):/usr/bin:/bin HOME=$PWD; "

static void enter(void)
{
    wl_tree_enter();
    g_unsetenv("PRE_COMMIT_HOME");
    wl_publish_project();
    wl_write_program(256);
    wl_tree_commit();
}

static void install_hook(void)
{
    wl_shell("printf 'repos:\\n- {repo: \"file://%s\", rev: \"%s\", hooks: [{id: warplint}]}\\n' "
             "\"$(realpath ../project)\" $(git -C ../project rev-parse HEAD) "
             ">.pre-commit-config.yaml");
    wl_tree_commit();
    wl_shell("pre-commit install");
}

static void add_tool(const char *name, const char *script)
{
    g_autofree char *text = g_strconcat("#!/bin/sh\n", script, "\n", NULL);
    wl_test_write("../tools", name, text);
    wl_shell("chmod +x ../tools/*");
}

START_TEST(try_repo_refuses_a_bad_launch_and_accepts_its_fix)
{
    wl_tree_edit("fill.cu", "THREADS>>>", "2048>>>");
    wl_expect("git add -A && " TRY_REPO, 1, WL_PROGRAM_FAULT, NULL);
    wl_tree_edit("fill.cu", "2048>>>", "1024>>>");
    wl_shell("git add -A && " TRY_REPO " >../log && grep -q '^warplint.*Passed' ../log");
    wl_shell("test ! -e ../cache/warplint-builds");
}
END_TEST

START_TEST(a_commit_is_refused_until_it_is_fixed)
{
    install_hook();
    wl_tree_edit("fill.cu", "THREADS>>>", "2048>>>");
    wl_expect("git commit -am bad 2>&1", 1, WL_PROGRAM_FAULT, NULL);

    /* A fix that is not staged is not part of the commit. */
    wl_shell("git add -A");
    wl_tree_edit("fill.cu", "2048>>>", "1024>>>");
    wl_expect("git commit -m bad 2>&1", 1, WL_PROGRAM_FAULT, NULL);
    wl_shell("git commit -am fixed && git grep -q 1024 HEAD");
}
END_TEST

START_TEST(a_header_alone_checks_its_includers)
{
    install_hook();
    wl_write_program(2048);
    wl_expect("git commit -m bad sizes.h 2>&1", 1, WL_PROGRAM_FAULT, NULL);
}
END_TEST

START_TEST(a_host_file_or_the_configuration_alone_is_checked)
{
    wl_tree_write("fill.cu", WL_KERNEL "void start(int n) { fill<<<64, n>>>(0); }\n");
    wl_tree_write("main.cpp", "void start(int);\nint main() { start(SIZE); }\n");
    wl_tree_write(".warplint.yaml", "define-macro: [SIZE=256]\n");
    install_hook();
    wl_tree_edit("main.cpp", "SIZE", "SIZE * 8");
    wl_expect("git commit -am bad 2>&1", 1, "fill.cu:2:block-limit", NULL);
    wl_shell("git reset -q --hard && sed -i s/256/2048/ .warplint.yaml");
    wl_expect("git commit -am bad 2>&1", 1, "fill.cu:2:block-limit", NULL);
}
END_TEST

START_TEST(other_headers_and_excluded_files_pass)
{
    install_hook();
    wl_tree_write(".warplint.yaml", "exclude: [fill.cu]\n");
    wl_tree_write("host.h", "#include <no/such/header.h>\n");
    wl_tree_edit("fill.cu", "THREADS>>>", "2048>>>");
    wl_shell("git add -A && git commit -m excluded");
}
END_TEST

START_TEST(day_one_is_init_and_a_passing_commit)
{
    wl_write_program(2048);
    install_hook();
    wl_shell("warplint init && echo >>fill.cu && git add -A && git commit -m adopt");
}
END_TEST

START_TEST(a_missing_dependency_gets_its_command)
{
    add_tool("warplint", "echo warplint 0.0.0");
    add_tool("meson", "exit 1");
    add_tool("apt-get", "touch ../installed");
    add_tool("dpkg-query", "case $* in *libyaml-dev|*meson) exit 1;; esac; echo installed");
    wl_expect(MISMATCHED "../project/scripts/hook fill.cu", 2, "",
              "sudo apt-get install meson libyaml-dev\n");
    wl_shell(MISMATCHED "../project/scripts/hook fill.cu 2>../said; "
                        "test $(wc -l <../said) = 2 && grep -q 'pip install' ../said");
    wl_shell("test ! -e ../installed");
}
END_TEST

START_TEST(a_matching_copy_is_found_behind_another_and_in_the_home_folder)
{
    add_tool("warplint", "echo warplint 0.0.0");
    add_tool("meson", "exit 1");
    wl_write_program(2048);
    wl_expect("PATH=$(realpath ../tools):$PATH; ../project/scripts/hook fill.cu", 1,
              WL_PROGRAM_FAULT, NULL);
    wl_shell("mkdir -p ../home/.local/bin && ln -s \"$WL_PROGRAM\" ../home/.local/bin");
    wl_expect(MISMATCHED "HOME=$PWD/../home ../project/scripts/hook fill.cu", 1, WL_PROGRAM_FAULT,
              NULL);
}
END_TEST

START_TEST(the_stanza_for_the_wheel_runs_the_same_check)
{
    wl_shell("cd ../project && for text in \"$(grep -o 'files: .*' .pre-commit-hooks.yaml)\" "
             "\"$(sed -n 's|.*scripts/hook|entry: warplint check|p' .pre-commit-hooks.yaml)\"; "
             "do test -n \"$text\" && grep -F \"$text\" docs/integrations.md || exit; done");
}
END_TEST

/* The only test that compiles the project. */
START_TEST(without_a_matching_copy_it_is_built_once)
{
    add_tool("warplint", "echo warplint 0.0.0");
    g_setenv("CFLAGS", "-O0", TRUE);
    wl_shell("git clone -q \"file://$(realpath ../project)\" ../clone");
    /* pre-commit holds back both streams, so progress must reach the terminal in another way. */
    wl_shell(MISMATCHED "hook='../clone/scripts/hook fill.cu >/dev/null 2>&1'; "
                        "SHELL=/bin/sh script -qec \"$hook & $hook && wait \\$!\" ../terminal "
                        "</dev/null && test $(grep -c 'Building.* 50%.* 100%' ../terminal) = 1");

    /* Any other clone of those sources finds it, and it needs none of them. */
    add_tool("meson", "exit 1");
    wl_write_program(2048);
    wl_expect(MISMATCHED "git add -A && " TRY_REPO, 1, WL_PROGRAM_FAULT, NULL);
    wl_shell("rm -rf ../clone ../project ../cache/warplint");
    wl_expect("../cache/warplint-builds/*/warplint", 1, WL_PROGRAM_FAULT, NULL);
}
END_TEST

Suite *wl_test_suite(void)
{
    Suite *suite = suite_create("hook");
    TCase *installed = tcase_create("installed");
    tcase_add_checked_fixture(installed, enter, wl_tree_leave);
    tcase_add_test(installed, try_repo_refuses_a_bad_launch_and_accepts_its_fix);
    tcase_add_test(installed, a_commit_is_refused_until_it_is_fixed);
    tcase_add_test(installed, a_header_alone_checks_its_includers);
    tcase_add_test(installed, a_host_file_or_the_configuration_alone_is_checked);
    tcase_add_test(installed, other_headers_and_excluded_files_pass);
    tcase_add_test(installed, day_one_is_init_and_a_passing_commit);
    tcase_add_test(installed, a_missing_dependency_gets_its_command);
    tcase_add_test(installed, a_matching_copy_is_found_behind_another_and_in_the_home_folder);
    tcase_add_test(installed, the_stanza_for_the_wheel_runs_the_same_check);
    suite_add_tcase(suite, installed);

    TCase *built = tcase_create("built");
    tcase_add_checked_fixture(built, enter, wl_tree_leave);
    tcase_add_test(built, without_a_matching_copy_it_is_built_once);
    suite_add_tcase(suite, built);
    return suite;
}
