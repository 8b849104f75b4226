/* The cache gives no stale answer, and its state changes no finding. */
#include "frontend/pch/deferred.h"
#include "support/tree.h"

#include <glib/gstdio.h>

#define FAULT "src/a.cu:3:block-limit"

static void write_tree(const char *size)
{
    g_autofree char *header = g_strdup_printf("#define SIZE %s\n", size);
    wl_tree_write("include/size.h", header);
    wl_tree_write("src/a.cu", "#include \"size.h\"\n" WL_SOURCE("SIZE"));
}

/* Also fails if a worker had to do anything. */
static void expect_hit(int status, const char *findings)
{
    wl_expect("warplint --verbose 2>../log", status, findings, NULL);
    wl_shell("cat ../log; grep -q ': cached' ../log && ! grep -E ': (parsing|analysing)' ../log");
}

START_TEST(a_fresh_checkout_and_an_earlier_version_hit)
{
    write_tree("2048");
    wl_expect("warplint --verbose", 1, FAULT, "src/a.cu: parsing");
    wl_shell("mkdir ../old && mv src include ../old && cp -r ../old/* . && touch -d 2001-01-01 "
             "src/* include/*");
    expect_hit(1, FAULT);
    write_tree("256");
    wl_expect("warplint", 0, "", NULL);
    write_tree("2048");
    expect_hit(1, FAULT);
    wl_shell("LD_DEBUG=files warplint 2>&1 | grep file= >../loaded; "
             "grep -q libglib ../loaded && ! grep libclang ../loaded");
}
END_TEST

#define MOVE_LINES                                                                                 \
    "find . -name '*.cu' -o -name '*.cuh' -o -name '*.h' | xargs sed -i '1i /* New. */' && "
#define ALL_OUTPUT(more)                                                                           \
    "(warplint --advice --format=json " more "; warplint report --format=json " more               \
    "; warplint limits " more ")"

START_TEST(moved_lines_need_no_parse_and_no_analysis)
{
    write_tree("2048");
    wl_shell("echo 'void fail(const char *, unsigned); void g() { [] { fail(__FILE__, __LINE__); "
             "}(); }' "
             ">>src/a.cu");
    wl_expect("warplint", 1, FAULT, NULL);
    wl_expect(MOVE_LINES "G_MESSAGES_DEBUG=warplint-time warplint 2>../log", 1,
              "src/a.cu:4:block-limit", NULL);
    wl_shell("grep -q 'time: job' ../log && ! grep -E 'time: (parse|kernels)' ../log");
}
END_TEST

START_TEST(a_line_that_a_message_quotes_moves_without_an_analysis)
{
    wl_tree_write("a.cu", "__global__ void shift(int *x) { __shared__ int all[129];\n"
                          "all[threadIdx.x] = x[threadIdx.x];\n"
                          "x[threadIdx.x] = all[(threadIdx.x + 64) % 128]; }\n"
                          "void run(int *x) { shift<<<1, 128>>>(x); }\n");
    wl_shell("warplint --arch sm_80 | grep 'at line 2, with no barrier'");
    wl_shell(MOVE_LINES "G_MESSAGES_DEBUG=warplint-time warplint --arch sm_80 2>../log | "
                        "grep 'at line 3, with no barrier'");
    wl_shell("grep -q 'time: job' ../log && ! grep -E 'time: (parse|kernels)' ../log");
}
END_TEST

/* Each edit of a file that has the fault on its line 7 leaves the tokens as they are. */
static const struct {
    const char *edit;
    gboolean is_parsed;
} comment_edits[] = {
    {"4s|$| // Why.\\n|", FALSE},
    {"4s|$| /* Why,\\nand how. */|", FALSE},
    {"3d", FALSE},
    {"$a // The end.", FALSE},
    {"$a /* Never closed.", TRUE},
    {"4s|$| // Joined. \\\\|", TRUE},
    {"4s|$| // warplint: range[n = 1..64]|", TRUE},
    {"5s|$| // In a list.|", TRUE},
    {"7s|^|/* Before. */ |", TRUE},
};

START_TEST(a_comment_is_followed_only_where_a_parse_would_agree)
{
    wl_tree_write("a.cu", WL_KERNEL "void run(float *x, int n) {\n// Old.\nint depth = 1;\n"
                                    "dim3 block{\n2048, 1};\nfill<<<n * depth, block>>>(x);\n}\n");
    wl_expect("warplint", 1, "a.cu:7:block-limit", NULL);
    g_autofree char *line = g_strdup_printf(
        "sed -i '%s' a.cu; G_MESSAGES_DEBUG=warplint-time warplint --advice >../followed 2>../log; "
        "warplint --advice --no-cache >../anew; test -s ../anew && diff ../followed ../anew && "
        "%s grep 'time: parse' ../log",
        comment_edits[_i].edit, comment_edits[_i].is_parsed ? "" : "!");
    wl_shell(line);
}
END_TEST

START_TEST(macros_of_a_preamble_are_read_like_any_other)
{
    wl_tree_write(
        "macros.h",
        "#define THREADS 2048\n#define NEVER(...) if constexpr (false) { __VA_ARGS__; }\n");
    wl_tree_write("heavy.h",
                  "#include \"macros.h\"\n"
                  "template <int N> __global__ void k(float *x) {\n"
                  "__shared__ float t[N]; t[threadIdx.x] = *x; __syncthreads(); *x = t[1]; }\n"
                  "inline void early() { NEVER(auto unused = k<30000>) }\n");
    wl_tree_write("a.cu",
                  "#include \"heavy.h\"\n" WL_KERNEL
                  "void run(float *x) { int n = THREADS; NEVER(auto unused = k<20000>) early();\n"
                  "fill<<<64, n>>>(x); }\n");
    wl_shell("seq -f 'int filler%g(int);' 1000 >>heavy.h");
    wl_expect("warplint", 1, "a.cu:4:block-limit", NULL);
    wl_shell(
        "echo 'int more;' >>a.cu; G_MESSAGES_DEBUG=warplint-parse warplint >../edited 2>../log; "
        "warplint --no-cache >../anew; grep 'and a preamble' ../log && "
        "grep 'THREADS is 2048' ../anew && diff ../edited ../anew");
}
END_TEST

START_TEST(a_line_number_that_the_compiler_folds_is_read_again)
{
    wl_tree_write("a.cu", WL_KERNEL "enum { SIZE = 1022 + __LINE__ };\n" WL_LAUNCH("run", "SIZE"));
    wl_expect("warplint", 0, "", NULL);
    wl_expect(MOVE_LINES "warplint", 1, "a.cu:4:block-limit", NULL);
}
END_TEST

/* The second needs repair, so its device pass can only begin after the last host pass. */
static const char *const openings[] = {"\n", "static Absent absent;\n"};

START_TEST(a_device_pass_on_a_spare_core_finds_the_same)
{
    g_autofree char *text = g_strconcat(
        openings[_i],
        "__global__ void k(float *x) {\n#ifdef __CUDA_ARCH__\n__shared__ float tile[1024];\n"
        "tile[threadIdx.x] = *x; __syncthreads(); x[threadIdx.x] = tile[0];\n#endif\n}\n",
        NULL);
    wl_tree_write("a.cu", text);
    wl_expect("warplint -j2 --arch 80", 0, "", NULL);
    wl_expect("sed -i s/1024/16384/ a.cu && warplint -j2 --arch 80", 1,
              "a.cu:2:shared-static-limit", NULL);
}
END_TEST

#define EDIT_AND_CHECK "echo 'int more;' >>a.cu && warplint -j2 a.cu"

/* Each turns the size into 2048, and so makes the flags of the last run a wrong guess. */
static const char *const new_flags[] = {
    "sed -i s/256/2048/ Makefile && " EDIT_AND_CHECK,
    EDIT_AND_CHECK " -DSIZE=2048",
    "echo 'define-macro: [SIZE=2048]' >.warplint.yaml && " EDIT_AND_CHECK,
};

START_TEST(a_head_start_with_the_last_flags_changes_no_finding)
{
    wl_tree_write("Makefile", "a.o: a.cu\n\tnvcc -arch=sm_80 -DSIZE=256 -c a.cu\n");
    wl_tree_write("a.cu", WL_SOURCE("SIZE"));
    wl_expect("warplint -j2 a.cu", 0, "", NULL);
    wl_shell("echo 'int other;' >>a.cu && warplint -j2 --verbose a.cu 2>../log && "
             "test $(grep -c ': parsing' ../log) = 1");
    wl_expect(new_flags[_i], 1, "a.cu:2:block-limit", NULL);
}
END_TEST

START_TEST(a_size_from_a_line_number_follows_its_line)
{
    wl_tree_write("a.cu",
                  "__global__ void k() {}\nstatic void run(int n) { k<<<1, 1021 + n>>>(); }\n"
                  "int main() { run(__LINE__); }\n");
    wl_expect("warplint", 0, "", NULL);
    wl_expect(MOVE_LINES "warplint", 1, "a.cu:3:block-limit", NULL);
}
END_TEST

START_TEST(a_line_number_moves_with_its_own_file_only)
{
    wl_tree_write("size.h", "static int line_of(char, int line) { return line; }\n"
                            "static int more() { return line_of(*__FILE__, __LINE__); }\n");
    wl_tree_write("a.cu", "#include \"size.h\"\n" WL_SOURCE("1022 + more()"));
    wl_expect("warplint", 0, "", NULL);
    wl_expect("sed -i '1i /* New. */' a.cu && G_MESSAGES_DEBUG=warplint-time warplint 2>../log", 0,
              "", NULL);
    wl_shell("grep -q 'time: job' ../log && ! grep -E 'time: (parse|kernels)' ../log");
    wl_expect("sed -i '1i /* New. */' size.h && warplint", 1, "a.cu:4:block-limit", NULL);
}
END_TEST

/* This fails if the facts gain a place that facts/merge.c does not know. */
START_TEST(the_fixtures_facts_follow_their_lines)
{
    wl_shell("cp -r \"$WL_SOURCE_ROOT\"/fixtures/rules . && " ALL_OUTPUT(
        "") " >../before 2>&1; " MOVE_LINES
                 ALL_OUTPUT("") " >../followed 2>&1; rm -r "
                                "\"$XDG_CACHE_HOME\"/warplint/entries; " ALL_OUTPUT(
                                    "") " >../anew 2>&1; "
                                        "grep -q block-limit ../anew && ! cmp -s ../before ../anew "
                                        "&& diff ../followed ../anew");
}
END_TEST

/* Each turns a clean tree into one with the fault. */
static const char *const changes[] = {
    "touch -r include/size.h ../time && echo '#define SIZE 2048' >include/size.h && "
    "touch -r ../time include/size.h && warplint",
    "touch -r src/a.cu ../time && sed -i s/SIZE/2048/ src/a.cu && touch -r ../time src/a.cu && "
    "warplint",
    "echo '#define SIZE 2048' >src/size.h && warplint",
    "echo '#define SIZE 2048' >../other.h && ln -sf ../../other.h include/size.h && warplint "
    "-Iinclude",
    "warplint --arch sm_13",
    "echo 'arch: sm_13' >.warplint.yaml && warplint",
};

START_TEST(a_change_is_noticed)
{
    write_tree("1024");
    wl_expect("warplint && warplint -Iinclude", 0, "", NULL);
    wl_expect(changes[_i], 1, FAULT, NULL);
}
END_TEST

START_TEST(a_flag_and_a_header_that_appears_are_noticed)
{
    wl_tree_write(
        "a.cu", "#include \"late.h\"\n#ifndef SIZE\n#define SIZE 256\n#endif\n" WL_SOURCE("SIZE"));
    wl_expect("warplint", 0, "", NULL);
    wl_expect("warplint -DSIZE=2048", 1, "a.cu:6:block-limit", NULL);
    wl_tree_write("late.h", "#define SIZE 2048\n");
    wl_expect("warplint", 1, "a.cu:6:block-limit", NULL);
}
END_TEST

#define BY_TEST(condition) "#if " condition "\n#define SIZE 2048\n#else\n#define SIZE 256\n#endif\n"
#define OR_DEFAULT "#ifndef SIZE\n#define SIZE 256\n#endif\n"
#define LARGE "echo '#define SIZE 2048' >"

/* Each command turns a clean tree into one with the fault, by a file that comes or goes. */
static const struct {
    const char *opening, *command;
} lookups[] = {
    {BY_TEST("!__has_include(\"size.h\")"), "rm third/size.h"},
    {BY_TEST("__has_include(<new.h>)"), "touch second/new.h"},
    {BY_TEST("__has_include_next(<new.h>)"), "touch second/new.h"},
    {"#if 0\n#elif __has_include(\"new.h\")\n#define SIZE 2048\n#endif\n" OR_DEFAULT,
     "touch src/new.h"},
    {"#define HAS(name) __has_include(name)\n" BY_TEST("HAS(<new.h>)"), "touch second/new.h"},
    {"#define QUOTE(name) #name\n" BY_TEST("__has_include(QUOTE(new.h))"), "touch src/new.h"},
    {"#include \"New.h\"\n" OR_DEFAULT, LARGE "src/new.h"},
    {"#include \"SIZE.h\"\n", LARGE "src/Size.h"},
    {"#include \"next.h\"\n", LARGE "second/next.h"},
    {"#define QUOTE(name) #name\n#include QUOTE(size.h)\n", LARGE "src/size.h"},
    {"#include \"link.h\"\n", LARGE "large.h && ln -sf ../large.h src/link.h"},
};

START_TEST(a_header_that_comes_or_goes_is_noticed)
{
    wl_tree_write("first/next.h", "#include_next \"next.h\"\n");
    wl_tree_write("third/next.h", "#define SIZE 256\n");
    wl_tree_write("third/size.h", "#define SIZE 256\n");
    wl_tree_write("src/opening.h", lookups[_i].opening);
    wl_tree_write("src/a.cu", "#include \"opening.h\"\n" WL_SOURCE("SIZE"));
    wl_shell("mkdir second && ln -s ../third/size.h src/link.h");
    wl_expect("warplint -Ifirst -Isecond -Ithird", 0, "", NULL);
    wl_shell(lookups[_i].command);
    wl_expect("warplint -Ifirst -Isecond -Ithird", 1, FAULT, NULL);
}
END_TEST

static void write_checkout(void)
{
    wl_tree_write("include/k.cuh",
                  WL_KERNEL "inline void go(float *p, int n) { fill<<<64, n>>>(p); }\n");
    wl_tree_write("src/a.cu", "#include \"k.cuh\"\nvoid run(float *p, int n) { go(p, n); }\n");
    wl_tree_write("src/b.cpp", "void run(float *, int);\nvoid f(float *p) { run(p, 2048); }\n");
    wl_tree_commit();
}

START_TEST(a_checkout_at_another_path_hits)
{
    write_checkout();
    wl_shell("! warplint --format json >../first && cp -r . ../elsewhere && rm -r src include");
    ck_assert_int_eq(g_chdir("../elsewhere"), 0);
    expect_hit(1, "include/k.cuh:2:block-limit");
    wl_shell("warplint --format json | cmp - ../first");

    /* IR from both places is analysed together. */
    wl_tree_edit("src/b.cpp", "2048", "4096");
    wl_expect("warplint --verbose 2>../log", 1, "include/k.cuh:2:block-limit", NULL);
    wl_shell("grep -q 'b.cpp: parsing' ../log && ! grep 'a.cu: parsing' ../log");
}
END_TEST

/* A copy of the tree does not see the same header through these. */
static const char *const ways_out[] = {
    "echo '#include \"../../size.h\"' >include/size.h",
    "ln -sf ../../size.h include/size.h",
};

START_TEST(a_header_beside_the_checkout_does_not_move_with_it)
{
    write_tree("256");
    wl_shell(ways_out[_i]);
    wl_tree_commit();
    wl_tree_write("../size.h", "#define SIZE 256\n");
    wl_tree_write("../other/size.h", "#define SIZE 2048\n");
    wl_expect("warplint -Iinclude", 0, "", NULL);
    wl_expect("cp -a . ../other/tree && cd ../other/tree && warplint -Iinclude", 1, FAULT, NULL);
}
END_TEST

START_TEST(one_cause_gets_one_cure)
{
    wl_tree_write("a.cu", "#include \"config.h\"\n" WL_SOURCE("SIZE") WL_LAUNCH("again", "SIZE"));
    wl_expect("warplint", 1, "a.cu:3:not-analysed a.cu:4:not-analysed", NULL);
    wl_shell("test $(warplint | grep -c -- -DSIZE=) = 1");
}
END_TEST

START_TEST(a_missing_header_is_named_on_a_hit_too)
{
    wl_tree_write("a.cu", "#include \"config.h\"\n#if HAVE_CUDA\n" WL_SOURCE("256") "#endif\n");
    for (int run = 0; run < 2; run++)
        wl_expect("warplint", 0, "", "may be unchecked: 'config.h' (a.cu:1)");
}
END_TEST

START_TEST(a_change_in_a_linked_file_is_noticed)
{
    wl_tree_write("kernel.cu",
                  "__global__ void __launch_bounds__(256) fill(float *out) { *out = 0; }\n");
    wl_tree_write("main.cu", "__global__ void fill(float *out);\n" WL_LAUNCH("run", "256"));
    wl_expect("warplint main.cu", 0, "", NULL);
    wl_tree_edit("kernel.cu", "256", "128");
    wl_expect("warplint main.cu", 1, "main.cu:2:launch-bounds", NULL);
}
END_TEST

START_TEST(another_build_of_warplint_is_noticed)
{
    write_tree("2048");
    wl_shell("cp \"$(command -v warplint)\" ../same && "
             "objcopy --dump-section .note.gnu.build-id=../id ../same ../other && "
             "printf changed | dd of=../id bs=1 seek=16 conv=notrunc status=none && "
             "objcopy --update-section .note.gnu.build-id=../id ../other");
    wl_expect("warplint", 1, FAULT, NULL);
    wl_expect("../same --verbose", 1, FAULT, "src/a.cu: cached");
    wl_expect("../other --verbose", 1, FAULT, "src/a.cu: parsing");
}
END_TEST

START_TEST(another_toolkit_is_noticed)
{
    static const char line[] = "CUDA_HOME=$PWD/../toolkit warplint --verbose";
    write_tree("2048");
    wl_tree_write("../toolkit/include/cuda_runtime.h", "\n");
    wl_tree_write("../toolkit/include/crt/host_defines.h", "\n");
    wl_tree_write("../toolkit/include/cuda_runtime_api.h", "#define CUDART_VERSION 12080\n");
    wl_expect(line, 1, FAULT, "src/a.cu: parsing");
    wl_expect(line, 1, FAULT, "src/a.cu: cached");
    wl_tree_edit("../toolkit/include/cuda_runtime_api.h", "12080", "(13000)");
    wl_expect(line, 1, FAULT, "src/a.cu: parsing");
}
END_TEST

/* Root must first give up its right to write anywhere. */
START_TEST(a_read_only_cache_is_read_and_left_alone)
{
    static const char line[] =
        "test \"$(id -u)\" != 0 || set -- setpriv --bounding-set=-dac_override; "
        "\"$@\" warplint --verbose";
    write_tree("2048");
    wl_expect("warplint", 1, FAULT, NULL);
    wl_shell("chmod -R a-w ../cache && find ../cache | sort >../before");
    wl_expect(line, 1, FAULT, "src/a.cu: cached");
    write_tree("256");
    wl_expect(line, 0, "", "src/a.cu: parsing");
    wl_shell("chmod -R u+w ../cache && find ../cache | sort | diff ../before -");
}
END_TEST

static const char *const damages[] = {
    ": >\"$file\"",
    "truncate -s 50 \"$file\"",
    "printf garbage | dd of=\"$file\" bs=1 seek=40 conv=notrunc status=none",
    "cp ../one-entry \"$file\"",
    "rm \"$file\" && mkdir \"$file\"",
};

/* The second run has other targets, so it also needs the IR and the precompiled headers. */
START_TEST(damage_changes_no_finding)
{
    write_tree("2048");
    wl_expect("warplint", 1, FAULT, NULL);
    g_autofree char *line =
        g_strdup_printf("cp \"$(ls -d " WL_TREE_CACHE "/entries/* | head -1)\" ../one-entry && "
                        "for file in $(find " WL_TREE_CACHE " -type f); do %s; done",
                        damages[_i]);
    wl_shell(line);
    wl_expect("warplint", 1, FAULT, NULL);
    wl_expect("warplint --arch sm_80", 1, FAULT, NULL);
}
END_TEST

START_TEST(any_one_entry_may_be_lost)
{
    write_tree("2048");
    wl_expect("warplint --arch sm_80", 1, FAULT, NULL);
    g_autoptr(GPtrArray) entries = wl_tree_list(WL_TREE_CACHE "/entries");
    ck_assert_uint_eq(entries->len, 8);
    for (guint i = 0; i < entries->len; i++) {
        g_autofree char *line = g_strdup_printf("rm %s && warplint --arch sm_80 -maxrregcount=%u",
                                                (const char *)entries->pdata[i], 64 + i);
        wl_expect(line, 1, FAULT, NULL);
    }
}
END_TEST

static const char *const unwritable[] = {
    "warplint --no-cache",
    "touch ../file && XDG_CACHE_HOME=$PWD/../file warplint",
    "touch ../file && XDG_CACHE_HOME=$PWD/../file TMPDIR=$PWD/../file warplint",
    "chmod 500 ../cache && test ! -w ../cache || set -- --no-cache; warplint \"$@\"",
};

START_TEST(no_cache_changes_no_finding_and_leaves_nothing)
{
    write_tree("2048");
    wl_expect(unwritable[_i], 1, FAULT, NULL);
    wl_shell("chmod 700 ../cache && rmdir ../cache " WL_TREE_TEMPORARY);
}
END_TEST

START_TEST(a_full_disk_changes_no_finding)
{
    write_tree("2048");
    wl_expect("ulimit -f 1 && warplint", 1, FAULT, NULL);
    wl_shell("rmdir " WL_TREE_CACHE "/entries && test -z \"$(ls " WL_TREE_TEMPORARY ")\"");
    wl_expect("warplint", 1, FAULT, NULL);
}
END_TEST

START_TEST(eight_runs_share_a_cache)
{
    write_tree("2048");
    wl_tree_write("src/b.cu", WL_SOURCE("256"));
    wl_shell("for i in 1 2 3 4 5 6 7 8; do warplint -j$i >../out$i 2>&1 & done; wait; "
             "warplint --no-cache >../alone 2>&1; "
             "for i in 1 2 3 4 5 6 7 8; do diff ../alone ../out$i || exit; done");
    expect_hit(1, FAULT);
}
END_TEST

START_TEST(the_oldest_files_are_pruned)
{
    write_tree("2048");
    wl_shell("mkdir -p " WL_TREE_CACHE " ../kept && cd " WL_TREE_CACHE
             " && mkdir entries headers && "
             "truncate -s 60M entries/old headers/old.pch entries/recent ../../kept/file && "
             "ln -s ../../kept link && touch -d 2001-01-01 entries/old headers/old.pch link/file");
    wl_expect("warplint --cache-size 115", 1, FAULT, NULL);
    wl_shell("cd " WL_TREE_CACHE " && test -e entries/recent && test -e link/file && "
             "test ! -e entries/old && test ! -e headers/old.pch");
    expect_hit(1, FAULT);
}
END_TEST

/* It would only be slower if another libclang laid its files out otherwise, so nothing else tells.
 */
START_TEST(deferred_checks_are_hidden_in_precompiled_headers)
{
    write_tree("2048");
    wl_expect("G_MESSAGES_DEBUG=warplint-parse warplint", 1, FAULT, "deferred checks hidden");
    g_autoptr(GPtrArray) files = wl_tree_list(WL_TREE_CACHE "/headers");
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (guint i = 0; i < files->len; i++) {
        g_autofree char *bytes = NULL;
        gsize size = 0;
        ck_assert(g_file_get_contents(files->pdata[i], &bytes, &size, NULL));
        for (guint round = 0; round < 8; round++) {
            wl_tree_write_bytes("part", bytes,
                                round ? (gsize)(g_rand_double(random) * size) : size);
            ck_assert(!wl_pch_hide_deferred_checks("part"));
        }
    }
}
END_TEST

Suite *wl_test_suite(void)
{
    Suite *suite = suite_create("cache");
    TCase *tests = tcase_create("cache");
    tcase_add_checked_fixture(tests, wl_tree_enter, wl_tree_leave);
    suite_add_tcase(suite, tests);
    tcase_add_loop_test(tests, a_change_is_noticed, 0, G_N_ELEMENTS(changes));
    tcase_add_loop_test(tests, damage_changes_no_finding, 0, G_N_ELEMENTS(damages));
    tcase_add_loop_test(tests, no_cache_changes_no_finding_and_leaves_nothing, 0,
                        G_N_ELEMENTS(unwritable));
    tcase_add_test(tests, moved_lines_need_no_parse_and_no_analysis);
    tcase_add_test(tests, a_line_that_a_message_quotes_moves_without_an_analysis);
    tcase_add_loop_test(tests, a_comment_is_followed_only_where_a_parse_would_agree, 0,
                        G_N_ELEMENTS(comment_edits));
    tcase_add_test(tests, macros_of_a_preamble_are_read_like_any_other);
    tcase_add_test(tests, a_line_number_that_the_compiler_folds_is_read_again);
    tcase_add_loop_test(tests, a_device_pass_on_a_spare_core_finds_the_same, 0,
                        G_N_ELEMENTS(openings));
    tcase_add_loop_test(tests, a_head_start_with_the_last_flags_changes_no_finding, 0,
                        G_N_ELEMENTS(new_flags));
    tcase_add_test(tests, a_size_from_a_line_number_follows_its_line);
    tcase_add_test(tests, a_line_number_moves_with_its_own_file_only);
    tcase_add_test(tests, the_fixtures_facts_follow_their_lines);
    tcase_add_test(tests, a_fresh_checkout_and_an_earlier_version_hit);
    tcase_add_test(tests, a_flag_and_a_header_that_appears_are_noticed);
    tcase_add_loop_test(tests, a_header_that_comes_or_goes_is_noticed, 0, G_N_ELEMENTS(lookups));
    tcase_add_test(tests, a_checkout_at_another_path_hits);
    tcase_add_loop_test(tests, a_header_beside_the_checkout_does_not_move_with_it, 0,
                        G_N_ELEMENTS(ways_out));
    tcase_add_test(tests, deferred_checks_are_hidden_in_precompiled_headers);
    tcase_add_test(tests, one_cause_gets_one_cure);
    tcase_add_test(tests, a_missing_header_is_named_on_a_hit_too);
    tcase_add_test(tests, a_change_in_a_linked_file_is_noticed);
    tcase_add_test(tests, another_build_of_warplint_is_noticed);
    tcase_add_test(tests, another_toolkit_is_noticed);
    tcase_add_test(tests, a_read_only_cache_is_read_and_left_alone);
    tcase_add_test(tests, any_one_entry_may_be_lost);
    tcase_add_test(tests, a_full_disk_changes_no_finding);
    tcase_add_test(tests, eight_runs_share_a_cache);
    tcase_add_test(tests, the_oldest_files_are_pruned);
    return suite;
}
