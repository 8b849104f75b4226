/* Workers that crash, hang or swell, interrupts, and output that cannot be written. */
#include "support/tree.h"

/* Starts `warplint ARGUMENTS` in the background as $run, and waits for its worker, $worker. */
#define START(arguments)                                                                           \
    "env --default-signal=INT warplint -j1 " arguments " & run=$!; "                               \
    "until worker=$(ps -o pid=,comm= --ppid $run | awk '$2 == \"warplint\" { print $1 }'); "       \
    "test -n \"$worker\" && grep -qs libclang /proc/$worker/maps; do "                             \
    "kill -0 $run || exit 99; sleep 0.02; done; "

/* Its macro expands to 10^12 terms. It is the larger file, so it starts first. */
static void write_endless(void)
{
    g_autoptr(GString) text = g_string_new("#define M0 +1\n");
    for (guint level = 1; level <= 12; level++) {
        g_string_append_printf(text, "#define M%u", level);
        for (guint copy = 0; copy < 10; copy++)
            g_string_append_printf(text, " M%u", level - 1);
        g_string_append_c(text, '\n');
    }
    wl_tree_write("endless.cu", g_string_append(text, "#if M12\n#endif\n")->str);
    wl_tree_write("other.cu", WL_SOURCE("2048"));
}

START_TEST(a_crash_costs_only_its_file)
{
    wl_tree_write("fatal.cu", "#pragma clang __debug crash\n");
    wl_tree_write("other.cu", WL_SOURCE("2048"));
    wl_expect("warplint", 2, "other.cu:2:block-limit", "fatal.cu: the parser crashed");
}
END_TEST

START_TEST(a_parse_that_crashes_is_tried_once_more)
{
    write_endless();
    wl_expect(START("--timeout 5") "kill -USR1 $worker; wait $run", 2, "other.cu:2:block-limit",
              "endless.cu: the parser took more than 5 s");
}
END_TEST

START_TEST(a_hang_costs_only_its_file)
{
    wl_tree_write("other.cu", WL_SOURCE("2048"));
    wl_expect("warplint", 1, "other.cu:2:block-limit", NULL);
    write_endless();
    wl_expect("warplint --timeout 1", 2, "other.cu:2:block-limit",
              "endless.cu: the parser took more than 1 s");
    wl_expect("warplint --timeout 1", 2, "other.cu:2:block-limit",
              "; 1 file that could not be checked");
    wl_expect("warplint --max-memory 20", 2, "other.cu:2:block-limit",
              "endless.cu: the parser needed more than 20 MB");
}
END_TEST

START_TEST(a_linked_file_that_fails_only_makes_things_unknown)
{
    wl_tree_write("main.cu", "__global__ void fill(float *out);\n" WL_LAUNCH("run", "2048")
                                 WL_LAUNCH("walk", "256"));
    wl_tree_write("kernel.cu",
                  "__global__ void __launch_bounds__(64) fill(float *out) { *out = 0; }\n"
                  "#include \"huge.h\"\n");
    wl_shell("truncate -s 1G huge.h");
    wl_expect("warplint main.cu --disable not-analysed", 1, "main.cu:2:block-limit",
              "checked without its kernels");
}
END_TEST

static const struct {
    const char *name;
    int status;
} interrupts[] = {{"INT", 130}, {"TERM", 143}, {"HUP", 129}};

START_TEST(an_interrupt_leaves_nothing_behind)
{
    write_endless();
    g_autofree char *line = g_strdup_printf(
        START("--no-cache") "kill -%s $run; wait $run; status=$?; "
                            "! kill -0 $worker && rmdir " WL_TREE_TEMPORARY " && exit $status",
        interrupts[_i].name);
    wl_expect(line, interrupts[_i].status, "", "interrupted");
}
END_TEST

START_TEST(a_killed_run_takes_its_workers_and_spares_the_cache)
{
    write_endless();
    wl_shell(START(
        "") "kill -KILL $run; while ps -o stat= -p $worker | grep -qv Z; do sleep 0.02; done");
    wl_expect("warplint other.cu", 1, "other.cu:2:block-limit", NULL);
}
END_TEST

START_TEST(lost_output_never_passes)
{
    wl_tree_write("a.cu", WL_SOURCE("2048"));
    wl_expect("warplint --fail-on never >/dev/full", 2, "", "cannot write the output");
    wl_shell("{ warplint --no-cache; echo $? >../status; } | true; "
             "grep -qx 1 ../status && rmdir " WL_TREE_TEMPORARY);
}
END_TEST

Suite *wl_test_suite(void)
{
    TCase *tests;
    Suite *suite = wl_tree_suite("faults", &tests);
    tcase_add_loop_test(tests, an_interrupt_leaves_nothing_behind, 0, G_N_ELEMENTS(interrupts));
    tcase_add_test(tests, a_crash_costs_only_its_file);
    tcase_add_test(tests, a_parse_that_crashes_is_tried_once_more);
    tcase_add_test(tests, a_hang_costs_only_its_file);
    tcase_add_test(tests, a_linked_file_that_fails_only_makes_things_unknown);
    tcase_add_test(tests, a_killed_run_takes_its_workers_and_spares_the_cache);
    tcase_add_test(tests, lost_output_never_passes);
    return suite;
}
