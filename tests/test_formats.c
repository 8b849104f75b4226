#include "base/paths.h"
#include "report/escape.h"
#include "report/formats.h"
#include "support/suite.h"
#include "text/sources.h"

#include <stdlib.h>

#define CODE "void f()\n{\n\t/* \xF0\x9F\x98\x80\xE9 */ ns::k<<<1, 2048>>>();\n}\n"
#define AT_KERNEL 3, 14
#define HOSTILE                                                                                    \
    "a\n::error::x \033[2J\xC2\x9B\xE2\x80\xAE ##[error]y [z](http://e.example) <b>|%0A,\xFF"

typedef struct {
    WlResults *results;
    GHashTable *texts;
    char *path;
} Sample;

static Sample sample_of(const char *name, const char *code)
{
    g_autofree char *folder = realpath(".", NULL);
    const Sample sample = {
        wl_results_new(),
        wl_unsaved_new(),
        g_build_filename(folder, name, NULL),
    };
    g_hash_table_insert(sample.texts, sample.path, g_bytes_new(code, strlen(code)));
    wl_sources_overlay(sample.results->sources, sample.texts);
    return sample;
}

static void clear_sample(Sample *sample)
{
    wl_results_free(sample->results);
    g_hash_table_unref(sample->texts);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sample, clear_sample)

static void add(const Sample *sample, WlLevel level, guint line, guint column, const char *message)
{
    WlFinding *finding =
        wl_finding_new("block-limit", level, sample->path, line, column, g_strdup(message));
    wl_finding_add_note(finding, sample->path, 1, 6, g_strconcat("cure: ", message, NULL));
    g_ptr_array_add(sample->results->findings, finding);
}

static char *printed(const Sample *sample, WlFormat format, WlOutput output)
{
    GString *out = g_string_new(NULL);
    wl_print_findings(out, sample->results, format, &output);
    return g_string_free(out, FALSE);
}

static json_t *parsed(const Sample *sample, WlFormat format)
{
    g_autofree char *text = printed(sample, format, (WlOutput){0});
    json_t *document = json_loads(text, 0, NULL);
    ck_assert_ptr_nonnull(document);
    return document;
}

START_TEST(a_pipe_gets_a_compilers_lines)
{
    g_auto(Sample) sample = sample_of("a.cu", CODE);
    add(&sample, WL_LEVEL_ADVICE, AT_KERNEL, "see \"x\" at 12: y");
    g_autofree char *text = printed(&sample, WL_FORMAT_TEXT, (WlOutput){0});
    ck_assert_str_eq(text, "a.cu:3:14: advice: see 'x' at 12: y [block-limit]\n"
                           "a.cu:1:6: note: cure: see 'x' at 12: y\n");
}
END_TEST

START_TEST(a_terminal_gets_a_caret_under_the_name)
{
    g_auto(Sample) sample = sample_of("a.cu", CODE);
    add(&sample, WL_LEVEL_ERROR, AT_KERNEL, "big");
    g_autofree char *text = printed(&sample, WL_FORMAT_TEXT, (WlOutput){.terminal = TRUE});
    ck_assert_str_eq(text, "a.cu:3:14: error: big [block-limit]\n"
                           "    3 |     /* \xF0\x9F\x98\x80\\xe9 */ ns::k<<<1, 2048>>>();\n"
                           "      |                  ^~~~~\n"
                           "a.cu:1:6: note: cure: big\n"
                           "    1 | void f()\n"
                           "      |      ^\n\n");
}
END_TEST

START_TEST(a_long_line_is_cut_around_the_caret)
{
    g_autofree char *padding = g_strnfill(5000, ';');
    g_autofree char *code = g_strconcat(padding, "k", padding, NULL);
    g_auto(Sample) sample = sample_of("a.cu", code);
    add(&sample, WL_LEVEL_ERROR, 1, 5001, "big");
    g_autofree char *text =
        printed(&sample, WL_FORMAT_TEXT, (WlOutput){.terminal = TRUE, .width = 60});
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    ck_assert_uint_le(strlen(lines[1]), 60);
    ck_assert_int_eq(strchr(lines[1], 'k') - lines[1], strchr(lines[2], '^') - lines[2]);
}
END_TEST

START_TEST(hostile_text_stays_text)
{
    g_auto(Sample) sample = sample_of(" ::warning::" HOSTILE, HOSTILE);
    add(&sample, WL_LEVEL_ERROR, 2, 1, HOSTILE);
    g_ptr_array_add(sample.results->failures, g_strdup(HOSTILE));
    g_autofree char *text = printed(&sample, _i, (WlOutput){.terminal = TRUE});
    ck_assert(g_utf8_validate(text, -1, NULL));
    ck_assert(!g_regex_match_simple("\033|\\x{9B}|\\x{202E}|##\\[", text, 0, 0));
    g_auto(GStrv) commands = g_regex_split_simple("^\\s*::", text, G_REGEX_MULTILINE, 0);
    ck_assert_uint_eq(g_strv_length(commands) - 1, _i == WL_FORMAT_GITHUB);
    if (_i == WL_FORMAT_MARKDOWN)
        ck_assert(!g_regex_match_simple("(?<!\\\\)(\\[|<b>|://|\\|%)", text, 0, 0));
    if (_i == WL_FORMAT_SARIF)
        ck_assert_ptr_null(strstr(text, "[z]("));
    if (_i == WL_FORMAT_JSON || _i == WL_FORMAT_SARIF || _i == WL_FORMAT_GITLAB)
        json_decref(parsed(&sample, _i));
}
END_TEST

START_TEST(annotations_are_escaped_with_errors_first)
{
    g_auto(Sample) sample = sample_of("a,b:c.cu", CODE);
    add(&sample, WL_LEVEL_ADVICE, 1, 1, "hm");
    add(&sample, WL_LEVEL_ERROR, AT_KERNEL, "5%");
    g_autofree char *text = printed(&sample, WL_FORMAT_GITHUB, (WlOutput){0});
    ck_assert_str_eq(text, "::error file=a%2Cb%3Ac.cu,line=3,col=14,title=warplint (block-limit)::"
                           "a,b:c.cu:3:14: 5%25%0Aa,b:c.cu:1: cure: 5%25\n"
                           "::notice file=a%2Cb%3Ac.cu,line=1,col=1,title=warplint (block-limit)::"
                           "a,b:c.cu:1:1: hm%0Aa,b:c.cu:1: cure: hm\n");
}
END_TEST

START_TEST(sarif_has_encoded_paths_and_utf16_columns)
{
    g_auto(Sample) sample = sample_of("my dir/\xC3\xA9#.cu", CODE);
    add(&sample, WL_LEVEL_ERROR, AT_KERNEL, "{0}");
    g_autoptr(json_t) log = parsed(&sample, WL_FORMAT_SARIF);
    const char *uri, *message;
    int start, end;
    ck_assert_int_eq(json_unpack(log, "{s[{s[{s{ss} s[{s{s{ss} s{si si}}}]}]}]}", "runs", "results",
                                 "message", "text", &message, "locations", "physicalLocation",
                                 "artifactLocation", "uri", &uri, "region", "startColumn", &start,
                                 "endColumn", &end),
                     0);
    ck_assert_str_eq(uri, "my%20dir/%C3%A9%23.cu");
    ck_assert_str_eq(message, "{{0}}\n[Line 1](1): cure: {{0}}");
    ck_assert_int_eq(start, 12);
    ck_assert_int_eq(end, 17);
}
END_TEST

START_TEST(a_fingerprint_survives_a_move_but_tells_copies_apart)
{
    g_auto(Sample) before = sample_of("a.cu", "k<<<1, 2048>>>();\n");
    g_auto(Sample) after = sample_of("a.cu", "\r\n  k<<<1,2048>>>();\r\n  k<<<1,2048>>>();\r\n");
    add(&before, WL_LEVEL_ERROR, 1, 1, "big");
    add(&after, WL_LEVEL_ERROR, 2, 3, "big");
    add(&after, WL_LEVEL_ERROR, 3, 3, "big");
    g_autoptr(json_t) old = parsed(&before, WL_FORMAT_GITLAB);
    g_autoptr(json_t) new = parsed(&after, WL_FORMAT_GITLAB);
    const char *original, *moved, *copy;
    ck_assert_int_eq(json_unpack(old, "[{ss}]", "fingerprint", &original), 0);
    ck_assert_int_eq(json_unpack(new, "[{ss}{ss}]", "fingerprint", &moved, "fingerprint", &copy),
                     0);
    ck_assert_str_eq(moved, original);
    ck_assert_str_ne(copy, original);
}
END_TEST

START_TEST(paths_are_relative_unless_only_the_root_is_shared)
{
    static const char *const cases[][3] = {
        {"/a/b/c.cu", "/a/b", "c.cu"},       {"/a/bc/d.cu", "/a/b", "../bc/d.cu"},
        {"/a/d.cu", "/a/b/c", "../../d.cu"}, {"/usr/x.h", "/a/b", "/usr/x.h"},
        {"/a/b/d.cu", "/a/bc", "../b/d.cu"}, {"/a/d.cu", "/", "a/d.cu"},
    };
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *path = wl_relative_path(cases[i][0], cases[i][1]);
        ck_assert_str_eq(path, cases[i][2]);
    }
}
END_TEST

START_TEST(the_closing_line_names_counts_and_targets)
{
    g_auto(Sample) sample = sample_of("CMakeLists.txt", "");
    g_autoptr(WlUnit) unit = wl_unit_new("/a.cu");
    ck_assert(wl_targets_add_archs(unit->targets, "80 90", NULL));
    unit->target_origin = WL_TARGETS_BUILD_FILE;
    unit->target_file = g_strdup(sample.path);
    wl_results_add_unit(sample.results, unit);
    add(&sample, WL_LEVEL_WARNING, 1, 1, "hm");
    sample.results->files = sample.results->not_analysed = 1;
    sample.results->launches = 1200;
    g_autoptr(GString) line = g_string_new(NULL);
    wl_print_closing_line(line, sample.results, &(WlOutput){0});
    ck_assert_str_eq(line->str, "1 warning in 1 file (0 kernels, 1,200 launches, 1 not analysed). "
                                "Targets: sm_80, sm_90 (from CMakeLists.txt).\n");
}
END_TEST

Suite *wl_test_suite(void)
{
    Suite *suite = suite_create("formats");
    TCase *tests = tcase_create("formats");
    tcase_add_test(tests, a_pipe_gets_a_compilers_lines);
    tcase_add_test(tests, a_terminal_gets_a_caret_under_the_name);
    tcase_add_test(tests, a_long_line_is_cut_around_the_caret);
    tcase_add_loop_test(tests, hostile_text_stays_text, WL_FORMAT_TEXT, WL_FORMAT_MARKDOWN + 1);
    tcase_add_test(tests, annotations_are_escaped_with_errors_first);
    tcase_add_test(tests, sarif_has_encoded_paths_and_utf16_columns);
    tcase_add_test(tests, a_fingerprint_survives_a_move_but_tells_copies_apart);
    tcase_add_test(tests, paths_are_relative_unless_only_the_root_is_shared);
    tcase_add_test(tests, the_closing_line_names_counts_and_targets);
    suite_add_tcase(suite, tests);
    return suite;
}
