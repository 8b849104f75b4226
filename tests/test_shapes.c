/* Code of extreme shapes. Each holds one oversized block, on line 3, which must be found, or else
 * the analysis must say that it was cut short. */
#include "support/tree.h"

#define FOUND "a.cu:3:block-limit"
#define GIVEN_UP(line) "a.cu:" #line ":not-analysed"

#define CUT_SHORT "" /* no finding, but the closing lines admit to it */

#define BEGIN "void run(float *out, int n, int *p) { int t = 32; "
#define LAUNCH(threads) "fill<<<64, " threads ">>>(out);"
#define LAST(threads) "\n" LAUNCH(threads)
#define CALLEE "\nvoid f0(float *out, int t) { " LAUNCH("t") " }\n"

/* The odd parts are written `count` times, with `#` for the number of the time and `@` for the
 * next. In the even ones, `#` is `count`. */
static const struct {
    guint count;
    const char *findings, *parts[5];
} shapes[] = {
    /* NOLINTBEGIN(bugprone-suspicious-missing-comma) */
    {3000, FOUND, {BEGIN, LAUNCH("256"), LAST("2048") "}"}},
    {500, FOUND, {BEGIN, "if (n == #) return; " LAUNCH("256"), LAST("2048") "}"}},
    {150, FOUND, {BEGIN, "if (n == #) t = @; else ", "t = 2048;" LAST("t") "}"}},
    {400, GIVEN_UP(3), {BEGIN, "if (n == #) t = @; else ", "t = 2048;" LAST("t") "}"}},
    {150,
     FOUND,
     {BEGIN "switch (n) {", "case #: t = @; break;", "default: t = 2048; }" LAST("t") "}"}},
    {500,
     FOUND,
     {BEGIN "switch (n) {", "case #: " LAUNCH("256") "break;", "default:" LAST("2048") "}}"}},
    {300, FOUND, {BEGIN, "if (p[#]) t = 32 + #; " LAUNCH("t"), LAST("2048") "}"}},
    {200, FOUND, {BEGIN, "if (p[#] > 3) {", LAST("2048"), "}", "}"}},
    {16, FOUND, {BEGIN, "for (int i = 0; i < n; i++) { t += i;", LAST("2048"), "}", "}"}},
    {16, FOUND, {BEGIN, "for (int i = 0; i < 3; i++) { t += i;", "", "}", LAST("2048") "}"}},
    {20, FOUND, {BEGIN, "if (n == #) goto to#;", "", "to#: n++;", LAST("2048") "}"}},
    {300, FOUND, {BEGIN, "if (n == #) goto to#;", "", "to#: n++;", LAST("2048") "}"}},
    {100,
     FOUND,
     {BEGIN "unsigned long a = n; __int128 w = 1; double d = 1e300;",
      "a = a * ~14ul + #; w = w * (~0ul >> 1) + n; d *= d; p[a] = p[~0ul >> 1] = w + d;",
      LAST("2048") "}"}},
    {3000, FOUND, {CALLEE, "void f@(float *out, int t) { f#(out, t); }", BEGIN "f#(out, 2048); }"}},
    {60,
     CUT_SHORT,
     {CALLEE, "void f@(float *out, int t) { f#(out, t); f#(out, t); }",
      BEGIN "f#(out, 64); f#(out, 2048); }"}},
    {50,
     FOUND,
     {"int fib(int n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }" BEGIN,
      "t += fib(n + #) + fib(40);", LAST("2048") "}"}},
    /* NOLINTEND(bugprone-suspicious-missing-comma) */
};

static void append_part(GString *text, const char *part, guint number)
{
    for (; part && *part; part++) {
        if (*part == '#' || *part == '@')
            g_string_append_printf(text, "%u", number + (*part == '@'));
        else
            g_string_append_c(text, *part);
    }
}

START_TEST(the_fault_is_found_or_the_run_is_not_clean)
{
    g_autoptr(GString) text = g_string_new(WL_KERNEL);
    for (guint part = 0; part < G_N_ELEMENTS(shapes[_i].parts); part++) {
        for (guint time = 0; time < (part % 2 ? shapes[_i].count : 1); time++)
            append_part(text, shapes[_i].parts[part], part % 2 ? time : shapes[_i].count);
    }
    wl_tree_write("a.cu", text->str);
    const gboolean has_findings = *shapes[_i].findings != '\0';
    wl_expect("warplint --no-toolkit --arch sm_80", has_findings, shapes[_i].findings,
              has_findings ? NULL : "1 cut short");
}
END_TEST

Suite *wl_test_suite(void)
{
    TCase *tests;
    Suite *suite = wl_tree_suite("shapes", &tests);
    tcase_add_loop_test(tests, the_fault_is_found_or_the_run_is_not_clean, 0, G_N_ELEMENTS(shapes));
    return suite;
}
