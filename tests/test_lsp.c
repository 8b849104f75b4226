#include "lsp/frames.h"
#include "support/editor.h"
#include "support/suite.h"

#include <signal.h>
#include <unistd.h>

#define KERNEL "__global__ void k(int *p) { __shared__ int s[64]; s[p[0]] = 1; p[1] = s[p[2]]; }\n"
/* The launch is on line 3, from 0. */
#define LAUNCH_OF(threads) KERNEL "void f(int *p)\n{\n    k<<<512, " threads ">>>(p);\n}\n"
#define GOOD LAUNCH_OF("256")
#define BAD LAUNCH_OF("2048")
#define ON_LINE_3                                                                                  \
    "{'range': {'start': {'line': 3, 'character': 20}, 'end': {'line': 3, 'character': 20}}}"

static void set_up(void)
{
    wl_tree_enter();
    wl_editor_start();
    wl_editor_initialize();
}

static void tear_down(void)
{
    json_decref(wl_editor_ask("shutdown", "{}"));
    ck_assert_int_eq(wl_editor_exit(), 0);
    wl_tree_leave();
}

static void assert_error(json_t *response, WlRpcError code)
{
    ck_assert_int_eq(json_integer_value(wl_json_at(response, "error", "code", NULL)), code);
    json_decref(response);
}

static void assert_holds(const json_t *value, const char *part)
{
    g_autofree char *text = json_dumps(value, JSON_COMPACT | JSON_ENCODE_ANY);
    ck_assert_msg(strstr(g_strdelimit(text, "\"", '\''), part), "no %s in %.1500s", part, text);
}

START_TEST(requests_out_of_turn_are_refused)
{
    wl_editor_start();
    assert_error(wl_editor_ask("shutdown", "{}"), WL_RPC_NOT_INITIALIZED);
    wl_editor_initialize();
    assert_error(wl_editor_ask("no/such", "{}"), WL_RPC_METHOD_NOT_FOUND);
    g_autoptr(json_t) response = wl_editor_ask("shutdown", "{}");
    ck_assert(json_is_null(json_object_get(response, "result")));
    assert_error(wl_editor_ask("textDocument/hover", "{}"), WL_RPC_INVALID_REQUEST);
    ck_assert_int_eq(wl_editor_exit(), 0);
}
END_TEST

START_TEST(an_exit_without_a_shutdown_is_status_1_and_a_bad_frame_2)
{
    wl_editor_start();
    ck_assert_int_eq(wl_editor_exit(), 1);
    wl_expect("printf 'Content-Length: -1\\r\\n\\r\\n' | warplint lsp", 2, "", "Content-Length");
    wl_expect("warplint lsp --arch sm_85 < /dev/null", 2, "", "did you mean sm_86?");
}
END_TEST

START_TEST(malformed_messages_do_not_end_the_server)
{
    wl_frame_write(wl_editor.channel.output, "{\xFF");
    assert_error(wl_editor_response(), WL_RPC_PARSE_ERROR);
    wl_frame_write(wl_editor.channel.output, "[1]");
    assert_error(wl_editor_response(), WL_RPC_INVALID_REQUEST);
    static const char *const methods[] = {"textDocument/didOpen", "textDocument/didChange",
                                          "textDocument/didSave", "textDocument/didClose",
                                          "$/cancelRequest",      "no/such"};
    for (guint i = 0; i < G_N_ELEMENTS(methods); i++) {
        wl_editor_notify(methods[i], "7");
        wl_editor_notify(methods[i], "{'textDocument': {'uri': 'untitled:1', 'text': ''}}");
    }
    wl_editor_tell("didOpen", "a.cu", BAD);
    json_decref(wl_editor_query("hover", "a.cu", "{'position': 'here'}"));
    json_decref(wl_editor_query("codeAction", "a.cu", "{}"));
    wl_editor_expect("a.cu", "a.cu", "3:block-limit");
}
END_TEST

START_TEST(a_diagnostic_comes_and_goes_with_unsaved_edits)
{
    wl_tree_write("a b.cu", GOOD);
    wl_editor_tell("didOpen", "a b.cu",
                   KERNEL "void f(int *p) {\r\nconst int n = 2048;\r\n"
                          "/*\xF0\x9F\x98\x80*/k<<<1, n>>>(p); }");
    wl_editor_expect("a b.cu", "a b.cu", "3:block-limit");
    const json_t *published = json_object_get(wl_editor.diagnostics, "a b.cu");
    assert_holds(published, "'start':{'line':3,'character':6},'end':{'line':3,'character':7}");
    assert_holds(published, "a%20b.cu','range':{'start':{'line':2,");
    assert_holds(published, "'version':1");
    wl_editor_tell("didChange", "a b.cu", GOOD);
    wl_editor_expect("a b.cu", "a b.cu", "");
    wl_editor_tell("didChange", "a b.cu", BAD);
    wl_editor_expect("a b.cu", "a b.cu", "3:block-limit");
    wl_editor_tell("didClose", "a b.cu", NULL);
    wl_editor_expect("a b.cu", "a b.cu", "");
}
END_TEST

START_TEST(a_headers_finding_is_shown_once_and_cleared)
{
    wl_tree_write("launch.cuh", BAD);
    wl_editor_tell("didOpen", "a.cu", "#include \"launch.cuh\"\n");
    wl_editor_expect("a.cu", "launch.cuh", "3:block-limit");
    wl_editor_tell("didOpen", "b.cu", "#include \"launch.cuh\"\n");
    wl_editor_expect("b.cu", "launch.cuh", "3:block-limit");
    wl_editor_tell("didClose", "b.cu", NULL);
    wl_editor_tell("didChange", "a.cu", "");
    wl_editor_expect("a.cu", "launch.cuh", "");
}
END_TEST

START_TEST(an_unsaved_header_changes_the_files_that_include_it)
{
    wl_tree_write("size.h", "#define N 256\n");
    wl_editor_tell("didOpen", "a.cu", "#include \"size.h\"\n" LAUNCH_OF("N"));
    wl_editor_expect("a.cu", "a.cu", "");
    wl_editor_tell("didOpen", "size.h", "#define N 2048\n");
    wl_editor_expect("a.cu", "a.cu", "4:block-limit");
    wl_editor_tell("didClose", "size.h", NULL);
    wl_editor_expect("a.cu", "a.cu", "");
}
END_TEST

START_TEST(findings_hold_still_while_a_line_is_typed)
{
    static const char line[] = "    if (p) { int n = min(32, 64); }";
    wl_editor_tell("didOpen", "a.cu", BAD);
    wl_editor_expect("a.cu", "a.cu", "3:block-limit");
    for (int typed = 0; typed < (int)sizeof line; typed++) {
        g_autofree char *text = g_strdup_printf(
            KERNEL "void f(int *p)\n{\n%.*s\n    k<<<512, 2048>>>(p);\n}\n", typed, line);
        wl_editor_tell("didChange", "a.cu", text);
        wl_editor_expect("a.cu", "a.cu", "4:block-limit");
    }
}
END_TEST

START_TEST(code_that_stays_broken_is_reported_after_a_pause)
{
    wl_editor_tell("didOpen", "a.cu", GOOD);
    wl_editor_expect("a.cu", "a.cu", "");
    wl_editor_tell("didChange", "a.cu", LAUNCH_OF("(256 +"));
    wl_editor_expect("a.cu", "a.cu", "");
    wl_editor_await_diagnostics();
    wl_editor_expect("a.cu", "a.cu", "3:not-analysed");
}
END_TEST

START_TEST(edits_that_are_overtaken_are_not_analysed)
{
    ck_assert_int_eq(kill(wl_editor.pid, SIGSTOP), 0);
    wl_editor_tell("didOpen", "a.cu", BAD);
    for (guint i = 0; i < 20; i++)
        wl_editor_tell("didChange", "a.cu", i % 2 ? GOOD : BAD);
    ck_assert_int_eq(kill(wl_editor.pid, SIGCONT), 0);
    wl_editor_expect("a.cu", "a.cu", "");
    ck_assert_uint_eq(wl_editor.published, 1);
    assert_holds(json_object_get(wl_editor.diagnostics, "a.cu"), "'version':21");
}
END_TEST

START_TEST(hover_and_hints_give_the_figures)
{
    wl_editor_tell("didOpen", "a.cu", GOOD);
    g_autoptr(json_t) kernel =
        wl_editor_query("hover", "a.cu", "{'position': {'line': 0, 'character': 16}}");
    assert_holds(kernel, "256 static shared bytes per block, 0 local bytes");
    g_autoptr(json_t) launch =
        wl_editor_query("hover", "a.cu", "{'position': {'line': 3, 'character': 12}}");
    assert_holds(launch, "grid 512, block 256");
    assert_holds(launch, "8 blocks per SM, occupancy 100% (an upper bound), limited by warps");
    g_autoptr(json_t) nothing =
        wl_editor_query("hover", "a.cu", "{'position': {'line': 1, 'character': 0}}");
    ck_assert(json_is_null(nothing));
    g_autoptr(json_t) hints = wl_editor_query("inlayHint", "a.cu", "{}");
    assert_holds(hints, "256 B shared, 0 B local");
    assert_holds(hints, "'grid 512, block 256, occupancy ≤ 100%','paddingLeft':true,"
                        "'position':{'line':3,'character':23}");
}
END_TEST

/* Applies the action's edits, each of which lies within a line of ASCII. */
static char *edited(const char *text, const json_t *action)
{
    json_t *changes = wl_json_at(action, "edit", "changes", NULL);
    const json_t *edits = json_object_iter_value(json_object_iter(changes));
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (size_t i = json_array_size(edits); i-- > 0;) {
        int line, start, end;
        const char *new_text;
        ck_assert_int_eq(json_unpack(json_array_get(edits, i), "{s{s{si si} s{si}} ss}", "range",
                                     "start", "line", &line, "character", &start, "end",
                                     "character", &end, "newText", &new_text),
                         0);
        g_autofree char *old = lines[line];
        lines[line] = g_strdup_printf("%.*s%s%s", start, old, new_text, old + end);
    }
    return g_strjoinv("\n", lines);
}

START_TEST(each_code_action_clears_its_finding)
{
    static const char text[] = LAUNCH_OF("(32, 64)");
    wl_editor_tell("didOpen", "a.cu", text);
    wl_editor_expect("a.cu", "a.cu", "3:dim3-comma");
    g_autoptr(json_t) actions = wl_editor_query("codeAction", "a.cu", ON_LINE_3);
    ck_assert_uint_eq(json_array_size(actions), 3);
    for (size_t i = 0; i < json_array_size(actions); i++) {
        g_autofree char *after = edited(text, json_array_get(actions, i));
        wl_editor_tell("didChange", "a.cu", after);
        /* The fix uncovers a block of 32 x 64 threads. */
        wl_editor_expect("a.cu", "a.cu", i == 0 ? "3:block-limit" : "");
    }
}
END_TEST

START_TEST(the_server_outlives_a_parse_that_crashes)
{
    wl_editor_tell("didOpen", "a.cu", "#pragma clang __debug crash\n" BAD);
    wl_editor_expect("a.cu", "a.cu", "0:not-checked");
    wl_editor_tell("didChange", "a.cu", BAD);
    wl_editor_expect("a.cu", "a.cu", "3:block-limit");
}
END_TEST

START_TEST(a_bad_configuration_is_shown_until_it_is_mended)
{
    wl_tree_write(".warplint.yaml", "disabel: block-limit\n");
    wl_editor_tell("didOpen", "a.cu", BAD);
    wl_editor_expect("a.cu", "a.cu", "0:not-checked");
    assert_holds(json_object_get(wl_editor.diagnostics, "a.cu"), "did you mean disable?");
    wl_tree_write(".warplint.yaml", "disable: block-limit\n");
    wl_editor_notify("workspace/didChangeWatchedFiles", "{'changes': []}");
    wl_editor_expect("a.cu", "a.cu", "");
}
END_TEST

#define LAUNCHER KERNEL "void start(int n) { k<<<512, n>>>(0); }\n"
#define CALLER(body) "void start(int);\nint main() { " body " }\n"

static size_t count_shown(const char *name)
{
    return json_array_size(wl_json_at(wl_editor.diagnostics, name, "diagnostics", NULL));
}

static void await_count(const char *name, size_t count)
{
    while (count_shown(name) != count)
        wl_editor_await_diagnostics();
}

/* The server keeps the project between these edits, though each changes what the file rests on. */
START_TEST(typing_changes_includes_and_callees_under_an_editor_that_watches_files)
{
    wl_tree_write("small.h", "#define SIZE 256\n");
    wl_tree_write("sub/large.h", "#define SIZE 2048\n");
    wl_tree_write("size.cpp", "int size() { return 2048; }\n");
    wl_editor_start();
    json_decref(wl_editor_ask("initialize",
                              "{'capabilities': {'workspace': "
                              "{'didChangeWatchedFiles': {'dynamicRegistration': true}}}}"));
    wl_editor_tell("didOpen", "a.cu", "\n" BAD);
    wl_editor_expect("a.cu", "a.cu", "4:block-limit");
    wl_editor_tell("didChange", "a.cu", "#include \"small.h\"\n" LAUNCH_OF("SIZE"));
    wl_editor_expect("a.cu", "a.cu", "");
    wl_editor_tell("didChange", "a.cu", "#include \"large.h\"\n" LAUNCH_OF("SIZE"));
    wl_editor_expect("a.cu", "a.cu", "4:block-limit");
    wl_editor_tell("didChange", "a.cu", "\n\nint size();\n" LAUNCH_OF("size()"));
    wl_editor_expect("a.cu", "a.cu", "6:block-limit");
    wl_tree_write(".warplint.yaml", "disable: block-limit\n");
    wl_editor_notify("workspace/didChangeWatchedFiles", "{'changes': []}");
    wl_editor_expect("a.cu", "a.cu", "");
    wl_editor_exit();
}
END_TEST

/* A file that is open, its text on disk, and the edit that breaks the launch in a.cu. */
static const char *const causes[][3] = {
    {"size.h", "#define SIZE 256\n", "#define SIZE 2048\n"},
    {"main.cpp", CALLER("start(256);"), CALLER("start(2048);")},
    {"main.cu", CALLER(""), CALLER("start(2048);")},
};

START_TEST(an_edit_shows_what_it_breaks_in_a_file_that_is_not_open)
{
    wl_tree_write("a.cu", _i ? LAUNCHER : "#include \"size.h\"\n" LAUNCH_OF("SIZE"));
    wl_tree_write(causes[_i][0], causes[_i][1]);
    wl_editor_tell("didOpen", causes[_i][0], causes[_i][1]);
    wl_editor_tell("didChange", causes[_i][0], causes[_i][2]);
    await_count("a.cu", 1);
    assert_holds(json_object_get(wl_editor.diagnostics, "a.cu"), "block-limit");
    wl_editor_tell("didChange", causes[_i][0], causes[_i][1]);
    await_count("a.cu", 0);
    wl_editor_tell("didChange", causes[_i][0], causes[_i][2]);
    await_count("a.cu", 1);
    wl_editor_tell("didClose", causes[_i][0], NULL);
    await_count("a.cu", 0);
}
END_TEST

START_TEST(a_first_caller_checks_the_open_launcher_again)
{
    wl_tree_write("a.cu", LAUNCHER);
    wl_tree_write("main.cu", CALLER(""));
    wl_editor_tell("didOpen", "a.cu", LAUNCHER);
    wl_editor_tell("didOpen", "main.cu", CALLER(""));
    wl_editor_expect("a.cu", "a.cu", "");
    wl_editor_tell("didChange", "main.cu", CALLER("start(2048);"));
    await_count("a.cu", 1);
    g_autoptr(json_t) hints = wl_editor_query("inlayHint", "a.cu", "{}");
    assert_holds(hints, "block 2,048");
}
END_TEST

START_TEST(half_a_surrogate_pair_is_taken)
{
    g_autofree char *folder = g_get_current_dir();
    g_autofree char *message = g_strdup_printf(
        "{\"method\": \"textDocument/didOpen\", \"params\": {\"textDocument\": {\"version\": 1, "
        "\"uri\": \"file://%s/a.cu\", \"text\": \"__global__ void k() {} "
        "/* \\ud83d \\ude00 \\ud83d\\ude00 \\\\ud83d */ void f() { k<<<64, 2048>>>(); }\"}}}",
        folder);
    wl_frame_write(wl_editor.channel.output, message);
    await_count("a.cu", 1);
    assert_holds(json_object_get(wl_editor.diagnostics, "a.cu"), "'character':54");
}
END_TEST

START_TEST(a_client_gets_the_format_of_hover_that_it_asks_for)
{
    wl_editor_start();
    json_decref(wl_editor_ask("initialize",
                              _i ? "{'capabilities': {'textDocument': {'hover': {'contentFormat': "
                                   "['markdown', 'plaintext']}}}}"
                                 : "{'capabilities': {}}"));
    wl_editor_tell("didOpen", "a.cu",
                   "template <int> __global__ void k() {}\n"
                   "void f() { k<1><<<512, 256>>>(); }\n");
    g_autoptr(json_t) hover =
        wl_editor_query("hover", "a.cu", "{'position': {'line': 1, 'character': 12}}");
    assert_holds(hover,
                 _i ? "'markdown','value':'**k\\\\<1\\\\>**" : "'plaintext','value':'k<1>\\n");
    ck_assert_int_eq(wl_editor_exit(), 1);
    wl_expect("warplint lsp --stdio --clientProcessId=$$ </dev/null", 1, "", NULL);
}
END_TEST

Suite *wl_test_suite(void)
{
    Suite *suite = suite_create("lsp");
    TCase *life = tcase_create("life");
    tcase_add_checked_fixture(life, wl_tree_enter, wl_tree_leave);
    tcase_add_test(life, typing_changes_includes_and_callees_under_an_editor_that_watches_files);
    tcase_add_test(life, requests_out_of_turn_are_refused);
    tcase_add_test(life, an_exit_without_a_shutdown_is_status_1_and_a_bad_frame_2);
    tcase_add_loop_test(life, a_client_gets_the_format_of_hover_that_it_asks_for, 0, 2);
    suite_add_tcase(suite, life);

    TCase *tests = tcase_create("serving");
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, malformed_messages_do_not_end_the_server);
    tcase_add_test(tests, a_diagnostic_comes_and_goes_with_unsaved_edits);
    tcase_add_test(tests, a_headers_finding_is_shown_once_and_cleared);
    tcase_add_test(tests, an_unsaved_header_changes_the_files_that_include_it);
    tcase_add_test(tests, findings_hold_still_while_a_line_is_typed);
    tcase_add_test(tests, code_that_stays_broken_is_reported_after_a_pause);
    tcase_add_test(tests, edits_that_are_overtaken_are_not_analysed);
    tcase_add_test(tests, hover_and_hints_give_the_figures);
    tcase_add_test(tests, each_code_action_clears_its_finding);
    tcase_add_test(tests, the_server_outlives_a_parse_that_crashes);
    tcase_add_test(tests, a_bad_configuration_is_shown_until_it_is_mended);
    tcase_add_loop_test(tests, an_edit_shows_what_it_breaks_in_a_file_that_is_not_open, 0,
                        G_N_ELEMENTS(causes));
    tcase_add_test(tests, a_first_caller_checks_the_open_launcher_again);
    tcase_add_test(tests, half_a_surrogate_pair_is_taken);
    suite_add_tcase(suite, tests);
    return suite;
}
