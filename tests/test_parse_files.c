/* Files as people save them, limits, inputs, device passes and precompiled headers. */
#include "base/error.h"
#include "frontend/attempt.h"
#include "support/parsing.h"
#include "support/program.h"
#include "support/suite.h"
#include "text/source.h"

#include <sys/stat.h>
#include <xxhash.h>

#define KERNEL "__global__ void k() {}\n"
#define LAUNCH "void f() { k<<<1, 2>>>(); }\n"

static const char *const saved_forms[] = {
    KERNEL "void f() { k << <1, 2>> >(); }",
    "__global__ void k() {}\r\nvoid f() { k << <1, 2>> >(); }\r\n",
    "__global__ void k() {}\rvoid f() { k << <1, 2>> >(); }\r",
    "\xef\xbb\xbf" KERNEL "void f() { k << <1, 2>> >(); }",
    "/* caf\xe9 \xd6\xd0\xce\xc4 */" KERNEL "void f() { k << <1, 2>> >(); } // \xb0\xa1",
};

START_TEST(saved_forms_read_alike)
{
    g_autoptr(WlTrial) trial = wl_trial_new("a b'\xc3\xa9.CU", saved_forms[_i]);
    wl_trial_expect(trial, "launches 2:12; kernels k");
}
END_TEST

START_TEST(includes_spelt_for_windows_are_found)
{
    g_autoptr(WlTrial) trial =
        wl_trial_new("a.cu", "#include \"sub\\\\Kernels.CUH\"\n#include <CUDA_runtime.h>\n" LAUNCH);
    wl_test_write(trial->folder, "Sub/kernels.cuh", "#include \"..\\real.h\"\n");
    wl_test_write(trial->folder, "real.h", KERNEL);
    wl_trial_expect(trial, "launches 3:12; kernels k");
    ck_assert_uint_eq(trial->translation->errors, 0);
}
END_TEST

static void expect_refusal(WlTrial *trial, WlErrorCode code, const char *cause)
{
    ck_assert(!wl_trial_translate(trial));
    ck_assert_int_eq(trial->error->code, code);
    ck_assert_msg(strstr(trial->error->message, cause), "%s", trial->error->message);
    ck_assert(g_str_has_prefix(trial->error->message, trial->unit->path));
}

START_TEST(files_that_are_not_source_are_named)
{
    g_autoptr(WlTrial) trial = wl_trial_new("a.cu", "\xff\xfei");
    expect_refusal(trial, WL_ERROR_INPUT, "UTF-16");
    ck_assert(g_file_set_contents(trial->unit->path, "i\0n\0t\0 \0x\0;\0", 12, NULL));
    expect_refusal(trial, WL_ERROR_INPUT, "UTF-16");
    ck_assert(g_file_set_contents(trial->unit->path, "\177ELF\2\1\1\0\0\0\0\0", 12, NULL));
    expect_refusal(trial, WL_ERROR_INPUT, "binary");

    g_autofree char *pipe_path = wl_trial_path(trial, "pipe.h");
    ck_assert_int_eq(mkfifo(pipe_path, 0600), 0);
    wl_test_write(trial->folder, "a.cu", "#include \"pipe.h\"\n");
    expect_refusal(trial, WL_ERROR_INPUT, "pipe.h: not a regular file");
    wl_test_write(trial->folder, "a.cu", "#define NAME \"pipe.h\"\n#include NAME\n");
    expect_refusal(trial, WL_ERROR_INPUT, "pipe.h: not a regular file");
    wl_test_write(trial->folder, "a.cu", "#if 0\n#include \"pipe.h\"\n#endif\n" KERNEL);
    wl_trial_expect(trial, "kernels k");
}
END_TEST

START_TEST(limits_are_stated)
{
    g_autoptr(WlTrial) trial = wl_trial_new("a.cu", "#include \"a.cu\"\n#include \"a.cu\"\n");
    expect_refusal(trial, WL_ERROR_LIMIT, "#include deeper");

    g_autofree char *brackets = g_strnfill(300, '(');
    g_autofree char *nested = g_strconcat("int x = ", brackets, NULL);
    wl_test_write(trial->folder, "a.cu", nested);
    expect_refusal(trial, WL_ERROR_LIMIT, "brackets");

    wl_test_write(trial->folder, "a.cu", "template <int N> struct A : A<N + 1> {}; A<0> a;");
    expect_refusal(trial, WL_ERROR_LIMIT, "instantiations");

    ck_assert_int_eq(truncate(trial->unit->path, WL_SOURCE_SIZE_LIMIT + 1), 0);
    expect_refusal(trial, WL_ERROR_LIMIT, "MiB");
}
END_TEST

START_TEST(flags_other_than_macros_are_dropped)
{
    g_autoptr(WlTrial) trial = wl_trial_new("a.cu", "__global__ void NAME() {}");
    g_autofree char *written = wl_trial_path(trial, "written");
    g_ptr_array_add(trial->unit->macros, g_strdup("-DNAME=k"));
    g_ptr_array_add(trial->unit->macros, g_strdup("-MD"));
    g_ptr_array_add(trial->unit->macros, g_strconcat("-MF", written, NULL));
    wl_trial_expect(trial, "kernels k");
    ck_assert(!g_file_test(written, G_FILE_TEST_EXISTS));
}
END_TEST

START_TEST(inputs_cover_what_could_change_the_answer)
{
    g_autoptr(WlTrial) trial = wl_trial_new(
        "a.cu",
        "#include \"k.h\"\n#include <gone.h>\n#if __has_include(\"maybe.h\")\n#endif\n"
        "#define PICKED <picked.h>\n#include PICKED\n#if 0\n#include \"unused.h\"\n#endif\n");
    wl_test_write(trial->folder, "second/k.h", KERNEL);
    wl_test_write(trial->folder, "second/picked.h", "void f() { k<< <1, 2>> >(); }");
    g_ptr_array_add(trial->unit->include_folders, wl_trial_path(trial, "first"));
    g_ptr_array_add(trial->unit->include_folders, wl_trial_path(trial, "second"));
    wl_trial_expect(trial, "launches 1:12; kernels k");

    ck_assert(wl_trial_input(trial, "second/k.h")->value == XXH3_64bits(KERNEL, strlen(KERNEL)));
    ck_assert(wl_trial_input(trial, "a.cu")->kind == WL_INPUT_CONTENTS);
    ck_assert(wl_trial_input(trial, "second/picked.h")->kind == WL_INPUT_CONTENTS);
    static const char *const absent[] = {"k.h",           "first/k.h", "first/gone.h",
                                         "second/gone.h", "maybe.h",   "first/picked.h"};
    for (guint i = 0; i < G_N_ELEMENTS(absent); i++) {
        const WlInput *input = wl_trial_input(trial, absent[i]);
        ck_assert_msg(input && input->kind == WL_INPUT_LOOKUP && !input->target, "%s", absent[i]);
    }
    ck_assert_ptr_null(wl_trial_input(trial, "unused.h"));
}
END_TEST

START_TEST(unsaved_files_need_not_exist)
{
    g_autoptr(WlTrial) trial = wl_trial_new("a.cu", "#include \"new/k.h\"\n" LAUNCH);
    g_hash_table_insert(trial->unsaved, wl_trial_path(trial, "new/k.h"),
                        g_bytes_new_static(KERNEL, strlen(KERNEL)));
    wl_trial_expect(trial, "launches 2:12; kernels k");
}
END_TEST

START_TEST(c_and_cxx_see_the_runtime)
{
    static const char text[] = "#include <cuda_runtime.h>\n#include <omp.h>\n"
                               "#if defined __CUDACC__ || !defined _OPENMP\n#error\n#endif\n"
                               "int f(void) { return cudaDeviceSynchronize() == cudaSuccess; }";
    g_autoptr(WlTrial) trial = wl_trial_new(_i ? "a.c" : "a.cpp", text);
    trial->unit->language = _i ? WL_LANGUAGE_C : WL_LANGUAGE_CXX;
    wl_trial_expect(trial, "");
    ck_assert_uint_eq(trial->translation->errors, 0);
}
END_TEST

static const struct {
    const char *test;
    guint modules;
    const char *on_sm_70, *on_sm_90a;
} arch_tests[] = {
    {"#if 1", 1, "t=8", "t=8"},
    {"#if 0\n#if __CUDA_ARCH__\n#endif", 1, "t=4", "t=4"},
    {"#ifdef __CUDA_ARCH__", 2, "t=8", "t=8"},
    {"#if __CUDA_ARCH__ >= 800", 2, "t=4", "t=8"},
    {"#define AMPERE 800\n#if 0\n#elif defined(__CUDA_ARCH__) && __CUDA_ARCH__ > AMPERE", 2, "t=4",
     "t=8"},
    {"#if defined(__CUDA_ARCH__) && (__CUDA_ARCH__ < 800)", 2, "t=8", "t=4"},
    {"#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 800", 2, "t=4", "t=8"},
    {"#if __CUDA_ARCH__ < 800", 2, "t=8", "t=4"},
    {"#if defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 800", 3, "t=8", "t=8"},
    {"#if !defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 800", 3, "t=4", "t=4"},
    {"#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 800 && 0", 3, "t=4", "t=4"},
    {"#if __CUDA_ARCH__ >= 700 + 100", 5, "t=4", "t=8"},
    {"#ifdef __CUDA_ARCH_FEAT_SM90_ALL", 5, "t=4", "t=8"},
};

START_TEST(archs_that_the_code_tells_apart_get_a_pass)
{
    g_autofree char *text =
        g_strconcat(arch_tests[_i].test, "\n#define N 2\n#else\n#define N 1\n#endif\n",
                    "__global__ void k(int *p) { __shared__ int t[N]; *p = t[*p]; }", NULL);
    g_autoptr(WlTrial) trial = wl_trial_new("a.cu", text);
    const WlArch archs[] = {{700, 0}, {900, 'a'}, {860, 0}};
    g_array_append_vals(trial->archs, archs, G_N_ELEMENTS(archs));
    ck_assert(wl_trial_translate(trial));
    ck_assert_uint_eq(trial->translation->modules->len, arch_tests[_i].modules);
    ck_assert_int_eq(trial->traits.any_arch, arch_tests[_i].modules == 1);
    g_autofree char *old = wl_trial_summarise(wl_translation_device(trial->translation, archs[0]));
    g_autofree char *new = wl_trial_summarise(wl_translation_device(trial->translation, archs[1]));
    ck_assert_msg(g_str_has_suffix(old, arch_tests[_i].on_sm_70), "%s", old);
    ck_assert_msg(g_str_has_suffix(new, arch_tests[_i].on_sm_90a), "%s", new);
}
END_TEST

static void truncate_all(const char *folder, const char *extension)
{
    guint count = 0;
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name; (name = g_dir_read_name(entries));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        count += g_str_has_suffix(name, extension) && truncate(path, 9) == 0;
    }
    ck_assert_uint_gt(count, 0);
}

START_TEST(library_bodies_are_read_only_for_a_constructor_in_sight)
{
    g_autofree char *text = g_strconcat(
        "#include <memory>\n" KERNEL "template <class T> struct Box { Box(int) ",
        _i ? "{ k<<<1, 2>>>(); }" : ";", " };\nauto box = std::make_shared<Box<int>>(1);", NULL);
    g_autoptr(WlTrial) trial = wl_trial_new("a.cu", text);
    wl_trial_expect(trial, _i ? "launches 3:44; kernels k" : "kernels k");
    ck_assert_int_eq(trial->traits.has_library_bodies, _i);
}
END_TEST

START_TEST(the_cache_changes_nothing)
{
    static const char expected[] = "launches 2:12; kernels k";
    g_autoptr(WlTrial) trial = wl_trial_new("a.cu", KERNEL LAUNCH);
    g_free(trial->cache);
    trial->cache = wl_trial_path(trial, "cache");
    wl_trial_expect(trial, expected);
    truncate_all(trial->cache, ".pch");
    wl_trial_expect(trial, expected);
    truncate_all(trial->cache, ".lock");
    wl_trial_expect(trial, expected);

    g_free(trial->cache);
    trial->cache = wl_trial_path(trial, "a.cu/not-a-folder");
    wl_trial_expect(trial, expected);
}
END_TEST

static guint count_precompiled(const char *folder)
{
    guint count = 0;
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name; (name = g_dir_read_name(entries));)
        count += g_str_has_suffix(name, ".pch");
    return count;
}

static void write_heavy_header(const WlTrial *trial, char elements)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(
        text,
        "#pragma once\n"
        "template <class T> __global__ void k(T *p) { __shared__ T t[%c]; *p = t[1]; }\n"
        "template <class T> void run(T *p) { k<<<1, 2>>>(p); }\n"
        "inline void unused(int *p) { run(p); }\n"
        "template <class T> void never(T *p) { k<< <1, 2>> >(p); }\n"
        "#if 0\nk<<<1, 2>>>();\n#endif\n",
        elements);
    for (guint i = 0; i < 1000; i++)
        g_string_append_printf(text, "int filler%u(int);\n", i);
    wl_test_write(trial->folder, "heavy.h", text->str);
}

START_TEST(a_preamble_changes_nothing_and_is_never_stale)
{
    g_autoptr(WlTrial) trial =
        wl_trial_new("a.cu", "#include \"a.h\"\nvoid f(float *p) { run(p); }");
    g_free(trial->cache);
    trial->cache = wl_trial_path(trial, "cache");
    wl_test_write(trial->folder, "a.h", "#include \"heavy.h\"\nstruct Unguarded {};");
    write_heavy_header(trial, '2');
    for (guint i = 0; i < 3; i++) {
        wl_trial_expect(trial, "launches 3:37 5:39; kernels k<float> k<int>; shared t=8");
        ck_assert_uint_eq(count_precompiled(trial->cache), i == 0 ? 1 : 2);
        ck_assert_uint_eq(trial->translation->errors, 0);
        ck_assert_ptr_nonnull(wl_trial_input(trial, "heavy.h"));
    }
    write_heavy_header(trial, '4');
    wl_trial_expect(trial, "launches 3:37 5:39; kernels k<float> k<int>; shared t=16");
}
END_TEST

START_TEST(a_preamble_keeps_the_macro_that_the_cxx_library_needs)
{
    g_autoptr(WlTrial) trial = wl_trial_new("a.cu", "#include \"a.h\"\nauto text = __N(\"\");");
    g_free(trial->cache);
    trial->cache = wl_trial_path(trial, "cache");
    wl_test_write(trial->folder, "a.h",
                  "#pragma once\n#include \"heavy.h\"\ntemplate <int __N> void wait();");
    write_heavy_header(trial, '2');
    for (guint i = 0; i < 2; i++) {
        ck_assert(wl_trial_translate(trial));
        ck_assert_uint_eq(trial->translation->errors, 0);
    }
    ck_assert_uint_eq(count_precompiled(trial->cache), 2);
}
END_TEST

/* Each of these is the header that the unit opens with. */
static const char *const awkward_headers[] = {
    "#include <cxxabi.h>\n#include \"heavy.h\"",
    "#if __has_include(<absent.h>)\n#endif\n#include \"heavy.h\"",
    "#define HEAVY \"heavy.h\"\n#include HEAVY",
    "#define UNROLL _Pragma(\"unroll 2\")\n#include \"heavy.h\"",
    "#pragma once\n#include \"cycle.h\"",
};

START_TEST(awkward_headers_are_precompiled_too)
{
    g_autoptr(WlTrial) trial =
        wl_trial_new("a.cu", "#include \"a.h\"\nvoid f(float *p) { run(p); }");
    g_free(trial->cache);
    trial->cache = wl_trial_path(trial, "cache");
    wl_test_write(trial->folder, "a.h", awkward_headers[_i]);
    wl_test_write(trial->folder, "cycle.h", "#pragma once\n#include \"a.h\"\n#include \"heavy.h\"");
    write_heavy_header(trial, '2');
    for (guint i = 0; i < 3; i++) {
        wl_trial_expect(trial, "launches 3:37 5:39; kernels k<float> k<int>; shared t=8");
        ck_assert_uint_eq(count_precompiled(trial->cache), i == 0 ? 1 : 2);
    }
    write_heavy_header(trial, '4');
    wl_trial_expect(trial, "launches 3:37 5:39; kernels k<float> k<int>; shared t=16");
}
END_TEST

/* What ends a header with errors, what the unit then says, and whether each parse must get a
 * preamble. */
static const struct {
    const char *header, *unit;
    gboolean precompiled;
} faults[] = {
    {"#include <absent.h>", "", TRUE},
    {"inline int size() { return absent::size(); }", "void g() { k<<<size(), 1>>>(&own); }", TRUE},
    {"struct Tile { Absent *cells; };\nEXPORT void h(Tile);", "void g(Own *p) { run(p); }", TRUE},
    {"__global__ void wide() { __shared__ int s[WIDTH]; }", "", TRUE},
    {"template <class T> void call(T t) { absent(t); run(t); }", "void g() { call(\"\"); }", TRUE},
    {"#define LIB(name) lib##name\ninline void h(short *p) { LIB(Init)(); run(p); }",
     "void g() { libInit(); }", FALSE},
    {"#include <absent.h>\nextern \"C\" int c();\nint c() { return 1; }", "", FALSE},
    {"typedef int Item;\nstruct Item {};", "__global__ void own(Item *p) { *p = 1; }", TRUE},
    {"template <class T> auto go(T *p) { k<<<1, 2>>>(p); }\ninline void g(long *p) { go(p); }", "",
     FALSE},
    {"REGISTER(k)", "void g(short *p) { run(p); }", FALSE},
    {"namespace open {", "void g(short *p) { run(p); } }", FALSE},
    {"}", "void g(short *p) { run(p); }", FALSE},
};

static char *describe_losses(const WlTranslation *translation)
{
    const WlModule *host = wl_translation_host(translation);
    g_autofree char *summary = wl_trial_summarise(host);
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%s; %u errors", summary, translation->errors);
    guint patterns = 0;
    WL_FOR_EACH(const WlFunction, function, host->functions, wl_span_all(host->functions))
        patterns += function->body && function->flags & WL_FUNCTION_PATTERN;
    g_string_append_printf(text, "; %u patterns", patterns);
    WL_FOR_EACH(const WlGap, gap, host->gaps, wl_span_all(host->gaps))
        g_string_append_printf(text, "; %s; %s", wl_module_string(host, gap->reason),
                               wl_module_string(host, gap->cure));
    return g_string_free(text, FALSE);
}

static void note_bare_parse(const char *domain G_GNUC_UNUSED, GLogLevelFlags level G_GNUC_UNUSED,
                            const char *message, gpointer seen)
{
    *(gboolean *)seen |= strstr(message, " errors for arch ") && !strstr(message, "a preamble");
}

START_TEST(precompiled_errors_change_nothing)
{
    g_autofree char *unit = g_strconcat("#include \"a.h\"\n", faults[_i].unit, NULL),
                    *header = g_strconcat("#pragma once\n#include \"heavy.h\"\n", faults[_i].header,
                                          NULL);
    g_autoptr(WlTrial) trial = wl_trial_new("a.cu", unit);
    g_free(trial->cache);
    trial->cache = wl_trial_path(trial, "cache");
    wl_test_write(trial->folder, "a.h", header);
    write_heavy_header(trial, '2');
    ck_assert(wl_trial_translate(trial));
    g_autofree char *first = describe_losses(trial->translation);
    gboolean was_bare = FALSE;
    g_log_set_handler(WL_PARSE_LOG, G_LOG_LEVEL_DEBUG, note_bare_parse, &was_bare);
    for (guint i = 0; i < 4; i++) {
        g_autofree char *edited = g_strdup_printf("%s\nint edit%u;", unit, i);
        wl_test_write(trial->folder, "a.cu", edited);
        was_bare = FALSE;
        ck_assert(wl_trial_translate(trial));
        g_autofree char *later = describe_losses(trial->translation);
        ck_assert_str_eq(later, first);
    }
    ck_assert(!was_bare || !faults[_i].precompiled);
}
END_TEST

#ifdef __x86_64__
#define HAS_INTRINSICS TRUE
#else
#define HAS_INTRINSICS FALSE
#endif

/* What a unit opens with, the size that `SIZE` then has, and whether a preamble must be built. */
static const struct {
    const char *opening;
    guint size;
    gboolean precompiled;
} openings[] = {
    {"#ifdef _WIN32\n#define LATE\n#undef X\n#include <windows.h>\n#endif\n#define SIZE 1\n"
     "#include \"heavy.h\"",
     1, TRUE},
    {"#if 0\n#define SIZE 1\n#else\n#define SIZE 2\n#include \"heavy.h\"\n#endif", 2, TRUE},
    {"#ifndef SIZE\n#define SIZE 3\n#include <absent.h>\n#endif\n#include \"heavy.h\"", 3, TRUE},
    {"const char *title = \"a\";\n#include \"heavy.h\"\n#define SIZE 6", 6, TRUE},
    {"namespace a {}\nnamespace b = a;\n#include \"heavy.h\"\n#define SIZE 7", 7, FALSE},
    {"const int width = 8;\n#include \"wide.h\"\n#define SIZE wide", 8, FALSE},
    {"extern \"C\" {\n#include \"heavy.h\"\n}\nextern \"C\" int filler1(int);\n#define SIZE 9", 9,
     TRUE},
    {"extern \"C\" {\n#include \"heavy.h\"\nenum { SIZE = 10 };\n}", 10, TRUE},
    {"#include <immintrin.h>\n#define SIZE 11", 11, HAS_INTRINSICS},
    {"#include \"twice.h\"\nnamespace a {\n#include \"twice.h\"\n}\n#define SIZE a::count", 12,
     TRUE},
    {"#include <ATen/Unlisted.h>\n#include \"heavy.h\"\n#define SIZE 13", 13, FALSE},
    {"#ifndef ABSENT\n#include \"heavy.h\"\nenum { SIZE = 14 };\n#endif", 14, TRUE},
    {"#ifdef ABSENT\n#include \"heavy.h\"\nenum { SIZE = 1 };\n#else\nenum { SIZE = 15 };\n#endif",
     15, FALSE},
    {"#ifndef LATE\n#include \"late.h\"\nenum { SIZE = 16 };\n#endif", 16, FALSE},
    /* A later header would turn the test round, or have the last word on the macro. */
    {"#ifdef LATE\n#define SIZE 1\n#else\n#define SIZE 4\n#endif\n#include \"late.h\"", 4, FALSE},
    {"#define LATE 1\n#include \"late.h\"\n#define SIZE LATE", 5, FALSE},
};

START_TEST(directives_among_the_includes_keep_their_meaning)
{
    g_autofree char *text =
        g_strconcat("#include <stdio.h>\n", openings[_i].opening,
                    "\n__global__ void own(char *p) { __shared__ char s[SIZE]; *p = *s; }", NULL);
    g_autoptr(WlTrial) trial = wl_trial_new("a.cu", text);
    g_free(trial->cache);
    trial->cache = wl_trial_path(trial, "cache");
    g_autoptr(GString) heavy = g_string_new("#pragma once\n");
    for (guint i = 0; i < 1000; i++)
        g_string_append_printf(heavy, "int filler%u(int);\n", i);
    wl_test_write(trial->folder, "heavy.h", heavy->str);
    wl_test_write(trial->folder, "late.h",
                  "#pragma once\n#include \"heavy.h\"\n#undef LATE\n#define LATE 5");
    wl_test_write(trial->folder, "wide.h", "#include \"heavy.h\"\nconst int wide = width;");
    wl_test_write(trial->folder, "twice.h", "#include \"heavy.h\"\n#include \"count.h\"");
    wl_test_write(trial->folder, "count.h", "const int count = 12;");
    g_autofree char *expected = g_strdup_printf("kernels own; shared s=%u", openings[_i].size);
    for (guint i = 0; i < 4; i++)
        wl_trial_expect(trial, expected);
    if (openings[_i].precompiled)
        ck_assert_uint_eq(count_precompiled(trial->cache), 2);
}
END_TEST

/* Whatever is cut from a file, each of its launches is in the IR or admitted to be missing. */
START_TEST(no_launch_is_lost_in_silence)
{
    static const char before[] =
        "template <class T, int N> __global__ void k(T *p) { __shared__ T t[N]; *p = t[1]; }\n"
        "struct Config { int threads; Config(int n) : threads(n * 2) {} };\n"
        "template <class T> void run(T *p, int n) { Config c(n); if (n > 3) { n = min(n, 8); }\n";
    g_autoptr(GRand) random = g_rand_new_with_seed(_i);
    g_autoptr(GString) text = g_string_new(before);
    const gint start = g_rand_int_range(random, 0, (gint)text->len - 8);
    for (gint i = start, end = start + g_rand_int_range(random, 1, 8); i < end; i++)
        text->str[i] = text->str[i] == '\n' ? '\n' : ' ';
    g_string_append(text, "k<T, 4><<<n, c.threads>>>(p); }\ntemplate void run(float *, int);");
    g_autoptr(WlTrial) trial = wl_trial_new("a.cu", text->str);
    ck_assert(wl_trial_translate(trial));
    g_autofree char *summary = wl_trial_summarise(wl_translation_host(trial->translation));
    ck_assert_msg(strstr(summary, "launches 4:1") || g_str_has_suffix(summary, " 4"), "%s: %s",
                  text->str, summary);
}
END_TEST

Suite *wl_test_suite(void)
{
    Suite *suite = suite_create("parse_files");
    TCase *tests = tcase_create("parse_files");
    tcase_add_loop_test(tests, saved_forms_read_alike, 0, G_N_ELEMENTS(saved_forms));
    tcase_add_test(tests, includes_spelt_for_windows_are_found);
    tcase_add_test(tests, files_that_are_not_source_are_named);
    tcase_add_test(tests, limits_are_stated);
    tcase_add_test(tests, flags_other_than_macros_are_dropped);
    tcase_add_test(tests, inputs_cover_what_could_change_the_answer);
    tcase_add_test(tests, unsaved_files_need_not_exist);
    tcase_add_loop_test(tests, c_and_cxx_see_the_runtime, 0, 2);
    tcase_add_loop_test(tests, archs_that_the_code_tells_apart_get_a_pass, 0,
                        G_N_ELEMENTS(arch_tests));
    tcase_add_loop_test(tests, library_bodies_are_read_only_for_a_constructor_in_sight, 0, 2);
    tcase_add_test(tests, the_cache_changes_nothing);
    tcase_add_test(tests, a_preamble_changes_nothing_and_is_never_stale);
    tcase_add_test(tests, a_preamble_keeps_the_macro_that_the_cxx_library_needs);
    tcase_add_loop_test(tests, awkward_headers_are_precompiled_too, 0,
                        G_N_ELEMENTS(awkward_headers));
    tcase_add_loop_test(tests, precompiled_errors_change_nothing, 0, G_N_ELEMENTS(faults));
    tcase_add_loop_test(tests, directives_among_the_includes_keep_their_meaning, 0,
                        G_N_ELEMENTS(openings));
    tcase_add_loop_test(tests, no_launch_is_lost_in_silence, 0, 40);
    suite_add_tcase(suite, tests);
    return suite;
}
