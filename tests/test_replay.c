/* A command is replayed only while nothing that it looked at has changed. */
#include "support/tree.h"

/* Files must have settled before a run can be kept. */
#define SETTLE "sleep 0.2; "
#define TIMED "export G_MESSAGES_DEBUG=warplint-time; "

static void write_tree(void)
{
    wl_tree_write("CMakeLists.txt", "file(GLOB sources src/*.cu)\nadd_library(a ${sources})\n"
                                    "target_include_directories(a PRIVATE first second)\n"
                                    "target_compile_definitions(a PRIVATE FACTOR=1)\n");
    wl_tree_write("second/size.h", "#define SIZE 256\n");
    wl_tree_write("first/other.h", "\n");
    wl_tree_write("src/a.cu",
                  "#include \"size.h\"\n" WL_KERNEL
                  "void run(float *x, int n) { fill<<<64, FACTOR * SIZE + n>>>(x); }\n");
    wl_tree_write("src/main.cpp", "void run(float *, int);\nint main() { run(0, 0); }\n");
    wl_tree_write("src/wrong.cu", WL_SOURCE("2048"));
    wl_tree_write(".gitignore", "wrong.cu\nout\n");
    wl_tree_commit();
}

static void run_until_replayed(const char *command)
{
    g_autofree char *line = g_strdup_printf(
        TIMED SETTLE "%s >../first 2>/dev/null; echo $? >>../first; %s >../second 2>../log; "
                     "echo $? >>../second; cmp ../first ../second && grep 'time: replay' ../log",
        command, command);
    wl_shell(line);
}

#define LARGE "echo '#define SIZE 2048' >"
#define IN_A "src/a.cu:3:block-limit"
#define IN_WRONG "src/wrong.cu:2:block-limit"

static const struct {
    const char *change, *findings;
} changes[] = {
    {LARGE "second/size.h", IN_A},
    {"touch -r second/size.h ../time; echo '#define SIZE 1e4' >second/size.h; "
     "touch -r ../time second/size.h",
     IN_A},
    {LARGE "first/size.h", IN_A},
    {LARGE "src/size.h", IN_A},
    {"rm second/size.h; " LARGE "src/Size.h", IN_A},
    {"mv second old; mkdir new; ln -s new second; " LARGE "new/size.h", IN_A},
    {"sed -i 's/0, 0/0, 1000/' src/main.cpp", IN_A},
    {"echo 'void run(float *, int); void g() { run(0, 1000); }' >src/more.cpp", IN_A},
    {"sed -i s/FACTOR=1/FACTOR=8/ CMakeLists.txt", IN_A},
    {"echo 'define-macro: [FACTOR=8]' >.warplint.yaml", IN_A},
    {"mkdir -p out; echo '[{\"directory\": \"'$PWD'\", \"file\": \"src/a.cu\", \"command\": "
     "\"nvcc -Isecond -DFACTOR=8 src/a.cu\"}]' >out/compile_commands.json",
     IN_A},
    {"mkdir -p src/deep; cp src/wrong.cu src/deep/b.cu", "src/deep/b.cu:2:block-limit"},
    {"echo out >.gitignore", IN_WRONG},
    {"git add -f src/wrong.cu", IN_WRONG},
};

START_TEST(a_change_ends_the_replay)
{
    write_tree();
    run_until_replayed("warplint");
    g_autofree char *line = g_strconcat(TIMED, changes[_i].change, "; " SETTLE "warplint", NULL);
    wl_expect(line, 1, changes[_i].findings, NULL);
}
END_TEST

static const char *const commands[] = {"warplint src/wrong.cu", "warplint report --format json",
                                       "warplint limits", "warplint check --advice --format sarif"};

START_TEST(a_replay_prints_the_same)
{
    write_tree();
    run_until_replayed(commands[_i]);
    g_autofree char *line = g_strdup_printf(
        "%s >../first 2>&1; %s >../second 2>&1; test -s ../first && cmp ../first ../second",
        commands[_i], commands[_i]);
    wl_shell(line);
}
END_TEST

/* Each has an effect, or an input that is no file. */
static const char *const unrepeatable[] = {
    "warplint --write-baseline ../baseline.json",
    "warplint --since HEAD",
    "warplint --fix",
    "warplint --verbose",
    "warplint --no-cache",
    "warplint --stdin-filename src/a.cu <src/a.cu",
    "GITHUB_STEP_SUMMARY=../summary warplint --format github",
};

START_TEST(some_commands_are_always_run)
{
    write_tree();
    g_autofree char *line =
        g_strdup_printf(TIMED SETTLE "%s && " SETTLE "%s 2>../log && ! grep 'time: replay' ../log",
                        unrepeatable[_i], unrepeatable[_i]);
    wl_shell(line);
}
END_TEST

Suite *wl_test_suite(void)
{
    TCase *tests;
    Suite *suite = wl_tree_suite("replay", &tests);
    tcase_add_loop_test(tests, a_change_ends_the_replay, 0, G_N_ELEMENTS(changes));
    tcase_add_loop_test(tests, a_replay_prints_the_same, 0, G_N_ELEMENTS(commands));
    tcase_add_loop_test(tests, some_commands_are_always_run, 0, G_N_ELEMENTS(unrepeatable));
    return suite;
}
