/* A spliced translation says what a whole parse would, and an edit that leaves any doubt gets one.
 */
#include "support/contents.h"
#include "support/editor.h"
#include "support/parsing.h"

#define FILES_PER_ROUND 40

/* Changes the trial's text, which it has translated. Returns whether the change was spliced. */
static gboolean compare_with_whole_parse(WlTrial *trial, const char *before, const char *after)
{
    g_autoptr(GBytes) saved = wl_translation_save(trial->translation);
    g_autoptr(GBytes) text = g_bytes_new(before, strlen(before));
    const WlParseBase base = {saved, text, trial->traits};
    wl_test_write(trial->folder, strrchr(trial->unit->path, '/') + 1, after);
    if (!wl_trial_translate(trial))
        return FALSE;
    g_autofree char *whole = wl_translation_contents(trial->translation);
    const gboolean is_base = trial->traits.is_base;
    const guint errors = trial->translation->errors, inputs = trial->inputs->len;

    trial->base = &base;
    ck_assert(wl_trial_translate(trial));
    trial->base = NULL;
    g_autofree char *spliced = wl_translation_contents(trial->translation);
    gsize same = 0;
    while (whole[same] && whole[same] == spliced[same])
        same++;
    const gsize shown = same - MIN(same, 150);
    ck_assert_msg(whole[same] == spliced[same], "whole: %.300s\nspliced: %.300s\n%.2500s",
                  whole + shown, spliced + shown, after);
    ck_assert_uint_eq(trial->translation->errors, errors);
    ck_assert_uint_eq(trial->inputs->len, inputs);
    return is_base && !trial->traits.is_base;
}

static const char program[] =
    "#include <utility>\n"
    "#define CHECK(call) report(call, __FILE__, __LINE__)\n"
    "void report(int status, const char *file, int line);\n"
    "void later(float *x);\n"
    "struct Cell { char bytes[4]; };\n"
    "static __device__ const int table[2] = {3, 5};\n"
    "constexpr int width() {\n"
    "    return 128;\n"
    "}\n"
    "static auto height() {\n"
    "    return 2;\n"
    "}\n"
    "inline int ceil_div(int n, int by) {\n"
    "    return (n + by - 1) / by;\n"
    "}\n"
    "inline int unused(int n) { return n + 7; }\n"
    "template <class T> __device__ T &scratch() {\n"
    "    __shared__ T kept[9];\n"
    "    return kept[0];\n"
    "}\n"
    "template <int N> __global__ void tiled(char *x) {\n"
    "    __shared__ char tile[N + 3]; extern __shared__ int rest[];\n"
    "#pragma unroll\n"
    "    for (int i = 0; i < N; i++) tile[i] = *x;\n"
    "#ifdef __CUDA_ARCH__\n"
    "    x[0] = tile[1];\n"
    "#endif\n"
    "}\n"
    "__global__ void plain(float *x) {\n"
    "    x[threadIdx.x] = scratch<float>(); /*plain*/\n"
    "}\n"
    "template <int N> void run_tiled(char *x) {\n"
    "    tiled<N><<<1, N>>>(x);\n"
    "}\n"
    "inline void wide(char *x) { run_tiled<64>(x); }\n"
    "void first(char *x, std::pair<int, int> size) {\n"
    "    run_tiled<32>(x); wide(x);\n"
    "    static int calls = 11; CHECK(std::get<0>(size)); /*first*/\n"
    "}\n"
    "void second(float *x, int n) {\n"
    "    // warplint: range[n = 1..4096]\n"
    "    plain<<<ceil_div(n, width()), dim3(width(), height())>>>(x); /*second*/\n"
    "}\n"
    "template <class T> int size_of() { return T::size; }\n"
    "void third(float *x) {\n"
    "    struct Local { enum { size = 13 }; };\n"
    "    plain<<<1, size_of<Local>()>>>(x);\n"
    "}\n"
    "void fourth(float *x) {\n"
    "    [=] { plain<<<17, 1>>>(x); }();\n"
    "}\n"
    "/*end*/\n\n";

static const struct {
    const char *from, *to;
    gboolean is_spliced;
} edits[] = {
    {"/*plain*/", "\n\nx[blockDim.y] = sqrtf(x[1]);", TRUE},
    {"/*plain*/", "__shared__ Cell cells[5];", TRUE},
    {"/*plain*/", "\n#pragma unroll 2\nfor (int i = 0; i < 8; i++) x[i]++;", TRUE},
    {"N + 3", "N * 2000", TRUE},
    {"x[0] = tile[1];", "x[0] = tile[N + 9];\n", TRUE},
    {"<<<1, N>>>", "<<<2,\nN * 64>>>", TRUE},
    {"(n + by - 1) / by", "n / by", TRUE},
    {"run_tiled<64>(x);", "\nrun_tiled<64>(x + 1);\n", TRUE},
    {"1..4096", "1..7", TRUE},
    {"calls = 11", "calls = 12", TRUE},
    {"/*first*/", "CHECK(std::get<1>(size)); CHECK(unused(2));", TRUE},
    {"/*second*/", "plain<<<1, 2048>>>(x); later(x);", TRUE},
    {"/*end*/",
     "/*end*/\n__global__ void more() { __shared__ char own[3]; scratch<float>(); }\nvoid "
     "fifth(float *x) {\n"
     "more<<<1, 2048>>>(); second(x, ceil_div(9, 2)); }\n",
     TRUE},

    /* The compiler reads these bodies for the sake of others. */
    {"return 128", "return 256", FALSE},
    {"return 2;", "return 2.5;", FALSE},
    {"size = 13", "size = 14", FALSE},
    {"<<<17, 1>>>", "<<<18, 1>>>", FALSE},
    {"/*first*/", "\n#define N 3\n", FALSE},
    /* What is instantiated, used, or met first. */
    {"run_tiled<32>", "run_tiled<16>", FALSE},
    {"/*first*/", "run_tiled<16>(x);", FALSE},
    {" wide(x);", "", FALSE},
    {"run_tiled<32>(x); wide(x);", "wide(x); run_tiled<32>(x);", FALSE},
    {"/*plain*/", "x[1] = scratch<int>();", FALSE},
    {"/*plain*/", "x[1] = table[threadIdx.x];", FALSE},
    {"return (n + by - 1) / by;", "void touch(); plain<<<1, 1>>>(0); return n;", FALSE},
    /* More than a new function. */
    {"/*end*/", "/*end*/ void later(float *x) {}", FALSE},
    {"/*end*/", "/*end*/ __constant__ char bank[70000];", FALSE},
    {"/*end*/", "/*end*/ int ceil_div(long n, long by) { return 0; }", FALSE},
    {"bytes[4]", "bytes[8]", FALSE},
    {"/*plain*/", "} __device__ void split() {", FALSE},
    {"/*second*/", "undeclared(x);", FALSE},
    {"/*second*/", "{", FALSE},
};

START_TEST(only_a_safe_edit_is_spliced)
{
    enum {
        CRLF = 1
    };
    const guint row = _i / 2;
    g_autoptr(GString) before = g_string_new(program);
    g_autoptr(GString) after = g_string_new(program);
    ck_assert_uint_eq(g_string_replace(after, edits[row].from, edits[row].to, 1), 1);
    if (_i % 2 == CRLF) {
        g_string_replace(before, "\n", "\r\n", 0);
        g_string_replace(after, "\n", "\r\n", 0);
    }
    g_autoptr(WlTrial) trial = wl_trial_new("a.cu", before->str);
    ck_assert(wl_trial_translate(trial) && trial->traits.is_base);
    ck_assert_int_eq(compare_with_whole_parse(trial, before->str, after->str),
                     edits[row].is_spliced);
}
END_TEST

#define SIZED_KERNEL "template <int N> __global__ void k() {}\n"
#define OPERATION                                                                                  \
    SIZED_KERNEL "struct Any { virtual void run() = 0; };\n"                                       \
                 "template <int N> struct Op : Any { void run() { k<N><<<1, N>>>(); } };\n"
#define REGISTRY                                                                                   \
    "bool add(int);\ntemplate <int N> struct Entry { static bool ok; ~Entry() { (void)ok; } };\n"  \
    "template <int N> bool Entry<N>::ok = add(N);\nvoid f() {\n@\n}\n"
#define TWO_EXTERNS                                                                                \
    "__global__ void a(float *x) {\nextern __shared__ @ s[]; *x = s[0];\n}\n"                      \
    "__global__ void b(float *x) {\nextern __shared__ float s[]; *x = s[0];\n}\n"
#define LAUNCH_AFTER(threads)                                                                      \
    "void f() {\n@\n}\nstruct Pair { char c; double d; };\n" SIZED_KERNEL                          \
    "void g() { k<1><<<1, " threads ">>>(); }\n"

/* What stands for `@` in one body changes what is outside it. */
static const struct {
    const char *text, *before, *after;
} far_reaching[] = {
    {LAUNCH_AFTER("__LINE__"), "", "\nint n;"},
    {LAUNCH_AFTER("__COUNTER__"), "", "int n = __COUNTER__;"},
    {LAUNCH_AFTER("WIDE"), "#define WIDE 4", "int n;\n#define WIDE 4"},
    {LAUNCH_AFTER("sizeof(Pair)"), "", "_Pragma(\"pack(1)\")"},
    {"#define DO(x) _Pragma(#x)\n" LAUNCH_AFTER("sizeof(Pair)"), "", "DO(pack(1))"},
    {"#define DO(x) _Pragma(x)\n" LAUNCH_AFTER("sizeof(Pair)"), "DO(\"pack(1)\")", ""},
    {"#define DO(x) _Pragma(#x)\n#define WIDE 2048\n#pragma push_macro(\"WIDE\")\n#undef WIDE\n"
     "#define WIDE 4\n" LAUNCH_AFTER("WIDE"),
     "", "DO(pop_macro(\"WIDE\"))"},
    {"void f() {\n@ } __global__ void k() {}\nvoid g() { k<<<1, 1>>>(); }\n", "", "int n;"},
    {OPERATION "Any *f() { return new Op<64>; }\nAny *g() {\nreturn new Op<@>;\n}\n", "2048", "64"},
    {OPERATION "void use(Any *);\nvoid f() {\n@\n}\n", "use(new Op<1>); use(new Op<2>);",
     "use(new Op<2>); use(new Op<1>);"},
    {SIZED_KERNEL "template <int N> struct Op { int v; ~Op() { k<N><<<1, N>>>(); } };\n"
                  "int f() { return Op<64>().v; }\nint g() {\nreturn Op<@>().v;\n}\n",
     "2048", "64"},
    {SIZED_KERNEL "template <auto K> struct Tag {};\nvoid f() {\n@\n}\n", "Tag<k<9>> t;", ""},
    {SIZED_KERNEL "template <int N> void *get() { return (void *)k<N>; }\nvoid f() {\n@\n}\n",
     "get<1>(); get<2>();", "get<2>(); get<1>();"},
    {SIZED_KERNEL "template <class T> void launch() { k<sizeof(T)><<<1, 1>>>(); }\n"
                  "template <class T> struct Worker {\nWorker() { launch<T>(); }\n};\n"
                  "void f() { Worker<char> direct; std::make_unique<Worker<char>>(); }\n"
                  "void g() {\n@\n}\n",
     "", "std::make_unique<Worker<int>>();"},
    {"static int threads = 2048;\nstruct Any { virtual void tune() = 0; };\n"
     "template <int N> struct Op : Any { void tune() { threads = N; } };\nvoid f() {\n@\n}\n",
     "new Op<256>;", ""},
    {REGISTRY, "Entry<1>();", ""},
    {REGISTRY, "", "Entry<1>();"},
    {TWO_EXTERNS, "__align__(1024) float", "float"},
    {TWO_EXTERNS, "float", "double"},
    {SIZED_KERNEL "template <int N> int tile(int n);\n"
                  "template <> constexpr int tile<1>(int n) {\nreturn n * @;\n}\n"
                  "void g(int n) { k<1><<<tile<1>(n), tile<1>(32)>>>(); }\n",
     "2", "64"},
    {"void h();\nvoid f() { h(); }\nvoid h();\nvoid g() {\n@\n}\n", "", "h();"},
};

/* With enough other code for a splice to be worth trying. */
static char *spell(const char *text, const char *part)
{
    GString *whole = g_string_new("#include <memory>\nvoid other(int *x) {");
    for (guint i = 0; i < 50; i++)
        g_string_append(whole, " x[0] += x[1];");
    g_string_append_printf(whole, " }\n%s", text);
    g_string_replace(whole, "@", part, 1);
    return g_string_free(whole, FALSE);
}

START_TEST(an_edit_that_reaches_past_its_body_is_parsed_whole)
{
    g_autofree char *before = spell(far_reaching[_i].text, far_reaching[_i].before);
    g_autofree char *after = spell(far_reaching[_i].text, far_reaching[_i].after);
    g_autoptr(WlTrial) trial = wl_trial_new("a.cu", before);
    ck_assert(wl_trial_translate(trial) && trial->traits.is_base);
    ck_assert(!compare_with_whole_parse(trial, before, after));
}
END_TEST

START_TEST(a_macro_that_builds_a_loops_pragma_does_not_prevent_a_splice)
{
    static const char text[] = "#define DO(x) _Pragma(#x)\n#pragma pack(4)\n"
                               "__global__ void k(int *pack) {\nDO(unroll 2)\n"
                               "for (int i = 0; i < 4; i++) pack[i] = 0;\n}\nvoid f() {\n@\n}\n";
    g_autofree char *before = spell(text, "int n = 1;");
    g_autofree char *after = spell(text, "int n = 2;");
    g_autoptr(WlTrial) trial = wl_trial_new("a.cu", before);
    ck_assert(wl_trial_translate(trial) && trial->traits.is_base);
    ck_assert(compare_with_whole_parse(trial, before, after));
}
END_TEST

START_TEST(a_host_file_is_spliced_under_the_same_conditions)
{
    static const char text[] = "int size = 64;\nstruct Any { virtual void tune() = 0; };\n"
                               "template <int N> struct Op : Any { void tune() { size = N; } };\n"
                               "void f() {\n@\n}\n";
    g_autofree char *before = spell(text, _i ? "new Op<256>;" : "size = 1;");
    g_autofree char *after = spell(text, "size = 2;");
    g_autoptr(WlTrial) trial = wl_trial_new("a.cpp", before);
    trial->unit->language = WL_LANGUAGE_CXX;
    ck_assert(wl_trial_translate(trial) && trial->traits.is_base);
    ck_assert_int_eq(compare_with_whole_parse(trial, before, after), !_i);
}
END_TEST

START_TEST(a_pragma_finds_its_name_in_the_preamble)
{
    static const char text[] =
        "#include \"steps.h\"\n__global__ void k(int *x) {\n"
        "#pragma unroll steps\nfor (int i = 0; i < 8; i++) x[i] = 1;\n}\n"
        "void run(int *x) { for (int i = 0; i < 9; i++) k<<<i, 32>>>(x + i); }\n";
    g_autoptr(GString) after = g_string_new(text);
    g_string_replace(after, "= 1;", "= 2;", 1);
    g_autoptr(WlTrial) trial = wl_trial_new("a.cu", text);
    g_autoptr(GString) header = g_string_new("#pragma once\nconstexpr int steps = 4;\n");
    for (guint i = 0; i < 1000; i++)
        g_string_append_printf(header, "int worth_precompiling%u(int);\n", i);
    wl_test_write(trial->folder, "steps.h", header->str);
    ck_assert(wl_trial_translate(trial));
    ck_assert(compare_with_whole_parse(trial, text, after->str));
}
END_TEST

/* Doubles or drops a line that is a statement, or adds to one of its numbers. */
static char *change_a_statement(const char *text, GRand *random)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    const gint32 count = (gint32)g_strv_length(lines);
    char **line = lines;
    for (gint32 i = 0; i < 10 * count && !(**line == ' ' && g_str_has_suffix(*line, ";")); i++)
        line = &lines[g_rand_int_range(random, 0, count)];
    g_autoptr(GString) changed = g_string_new(*line);
    const gsize digit = strcspn(*line, "123456789");
    if (digit < changed->len && g_rand_boolean(random))
        g_string_insert_c(changed, (gssize)digit, '1');
    else if (g_rand_boolean(random))
        g_string_append_printf(changed, "\n{%s}", *line);
    else
        g_string_truncate(changed, 0);
    g_free(*line);
    *line = g_strdup(changed->str);
    return g_strjoinv("\n", lines);
}

START_TEST(a_changed_fixture_is_what_it_would_be_anew)
{
    g_autofree char *folder = g_build_filename(g_getenv("WL_SOURCE_ROOT"), "fixtures", NULL);
    g_autoptr(GPtrArray) fixtures = wl_tree_list(folder);
    g_autoptr(GRand) random = g_rand_new_with_seed(_i);
    guint spliced = 0;
    for (guint tried = 0; tried < FILES_PER_ROUND;) {
        const char *path = fixtures->pdata[g_rand_int_range(random, 0, (gint32)fixtures->len)];
        if (!g_str_has_suffix(path, ".cu"))
            continue;
        g_autofree char *before = wl_tree_read(path);
        g_autofree char *after = change_a_statement(before, random);
        g_autoptr(WlTrial) trial = wl_trial_new("a.cu", before);
        if (wl_trial_translate(trial) && trial->traits.is_base)
            spliced += compare_with_whole_parse(trial, before, after);
        tried++;
    }
    ck_assert_uint_ge(spliced, FILES_PER_ROUND / 10);
}
END_TEST

#define LOGGED "G_MESSAGES_DEBUG=warplint-parse warplint"
#define TWO_LAUNCHES(first, second)                                                                \
    "#include \"size.h\"\n" WL_KERNEL WL_LAUNCH("one", first) WL_LAUNCH("two", second)

START_TEST(the_last_whole_parse_serves_many_edits)
{
    wl_tree_write(".warplint.yaml", "arch: sm_80\n");
    wl_tree_write("size.h", "#define SIZE 256\n");
    wl_tree_write("a.cu", TWO_LAUNCHES("128", "SIZE"));
    wl_expect("warplint", 0, "", NULL);
    wl_tree_write("a.cu", TWO_LAUNCHES("\n2048", "SIZE"));
    wl_expect(LOGGED, 1, "a.cu:3:block-limit", ": spliced");
    wl_tree_write("a.cu", TWO_LAUNCHES("128 +", "SIZE"));
    wl_shell(LOGGED " 2>&1 | grep ': not spliced'");
    wl_tree_write("a.cu", TWO_LAUNCHES("128", "8 * SIZE"));
    wl_expect(LOGGED, 1, "a.cu:4:block-limit", ": spliced");

    wl_tree_write("size.h", "#define SIZE 2048\n");
    wl_tree_write("a.cu", TWO_LAUNCHES("256", "SIZE"));
    wl_expect("warplint", 1, "a.cu:4:block-limit", NULL);
}
END_TEST

START_TEST(unsaved_edits_are_spliced_too)
{
    wl_tree_write(".warplint.yaml", "arch: sm_80\n");
    wl_tree_write("size.h", "#define SIZE 256\n");
    wl_tree_write("a.cu", TWO_LAUNCHES("128", "SIZE"));
    wl_editor_start();
    wl_editor_initialize();
    wl_editor_tell("didOpen", "a.cu", TWO_LAUNCHES("128", "SIZE"));
    wl_editor_expect("a.cu", "a.cu", "");
    wl_editor_tell("didChange", "a.cu", TWO_LAUNCHES("\n128", "8 * SIZE"));
    wl_editor_expect("a.cu", "a.cu", "4:block-limit");
    wl_editor_tell("didChange", "a.cu", TWO_LAUNCHES("2048", "SIZE"));
    wl_editor_expect("a.cu", "a.cu", "2:block-limit");
    json_decref(wl_editor_ask("shutdown", "null"));
    ck_assert_int_eq(wl_editor_exit(), 0);
}
END_TEST

Suite *wl_test_suite(void)
{
    TCase *commands;
    Suite *suite = wl_tree_suite("splice", &commands);
    tcase_add_test(commands, the_last_whole_parse_serves_many_edits);
    tcase_add_test(commands, unsaved_edits_are_spliced_too);
    TCase *parses = tcase_create("parses");
    tcase_add_loop_test(parses, only_a_safe_edit_is_spliced, 0, 2 * G_N_ELEMENTS(edits));
    tcase_add_loop_test(parses, an_edit_that_reaches_past_its_body_is_parsed_whole, 0,
                        G_N_ELEMENTS(far_reaching));
    tcase_add_test(parses, a_macro_that_builds_a_loops_pragma_does_not_prevent_a_splice);
    tcase_add_loop_test(parses, a_host_file_is_spliced_under_the_same_conditions, 0, 2);
    tcase_add_test(parses, a_pragma_finds_its_name_in_the_preamble);
    tcase_add_loop_test(parses, a_changed_fixture_is_what_it_would_be_anew, 0,
                        wl_test_setting("WL_MUTATION_ROUNDS", 1));
    suite_add_tcase(suite, parses);
    return suite;
}
