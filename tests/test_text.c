/* The pieces of src/base that read text: files, the lexer and patterns. */
#include "base/error.h"
#include "base/files.h"
#include "base/regex.h"
#include "support/tree.h"
#include "text/guards.h"
#include "text/lexer.h"

#include <unistd.h>

/* Each token as the letter of its kind, a capital within a directive, and then its text. */
static const char *const lexed[][2] = {
    {WL_BOM "a->b<=1'0.f", "n:a s:-> n:b s:<= d:1'0.f"},
    {"a // b \\ \r\n c\rd /* e", "n:a c:// b \\ \r\n c n:d c:/* e"},
    {"u8R\"x()\")x\" '\\'' \"open\nz", "q:u8R\"x()\")x\" q:'\\'' q:\"open n:z"},
    {"/**/ # include /**/ <a//b.h>\n<c>", "c:/**/ S:# N:include C:/**/ Q:<a//b.h> s:< n:c s:>"},
    {"#if __has_include(\"a\\\") \\\n||x\ry#",
     "S:# N:if N:__has_include S:( Q:\"a\\\" S:) S:|| N:x n:y s:#"},
};

START_TEST(tokens_know_their_kind_and_their_directive)
{
    const char *text = lexed[_i][0];
    g_autoptr(GString) list = g_string_new(NULL);
    WlLexer lexer = wl_lexer_start(text, strlen(text));
    for (WlToken token; wl_lexer_next(&lexer, &token);)
        g_string_append_printf(list, " %c:%.*s",
                               (token.in_directive ? "NDQSC" : "ndqsc")[token.kind],
                               (int)token.length, text + token.offset);
    ck_assert_str_eq(list->str + 1, lexed[_i][1]);
}
END_TEST

START_TEST(the_tokens_of_any_bytes_lie_in_order_within_them)
{
    static const char alphabet[] = "R\"'()/*\\\r\n#<1a ";
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (guint round = 0; round < 5000; round++) {
        const guint size = g_rand_int_range(random, 1, 24);
        char *text = g_malloc(size);
        for (guint i = 0; i < size; i++)
            text[i] = alphabet[g_rand_int_range(random, 0, sizeof alphabet)];
        WlLexer lexer = wl_lexer_start(text, size);
        guint end = 0;
        gboolean sound = TRUE;
        for (WlToken token; wl_lexer_next(&lexer, &token); end = token.offset + token.length)
            sound &= token.offset >= end && token.length > 0;
        g_free(text);
        ck_assert(sound && end <= size);
    }
}
END_TEST

START_TEST(patterns_take_any_bytes_and_line_ending)
{
    g_autoptr(WlRegexSearch) match = wl_regex_first("(a)|(\\w+)$", "\xE9 word\r");
    ck_assert(match && !wl_regex_has(match, 1) && !wl_regex_has(match, 3));
    ck_assert_uint_eq(wl_regex_range(match, 2).start, 2);
    g_autofree char *replaced = wl_regex_replace("b*", "abbc", "$0");
    ck_assert_str_eq(replaced, "$0a$0$0c$0");
    ck_assert(!wl_regex_is_valid("(") && !wl_regex_matches("(", "("));
}
END_TEST

START_TEST(a_file_or_a_pipe_is_read_up_to_its_limit)
{
    wl_tree_write("a", WL_BOM "text");
    g_autofree char *text = wl_file_read_text("a", 7, NULL, NULL);
    ck_assert_str_eq(text, "text");
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(wl_file_read("a", 6, &error));
    ck_assert(g_error_matches(error, WL_ERROR, WL_ERROR_LIMIT));

    for (gsize limit = 3; limit <= 4; limit++) {
        int ends[2];
        ck_assert(pipe(ends) == 0 && write(ends[1], "text", 4) == 4 && close(ends[1]) == 0);
        g_autoptr(GBytes) contents = wl_stream_read(ends[0], "pipe", limit, NULL);
        close(ends[0]);
        ck_assert_pstr_eq(contents ? g_bytes_get_data(contents, NULL) : NULL,
                          limit == 4 ? "text" : NULL);
    }
}
END_TEST

/* Whether the last `x` of a text may be skipped, under `-DA -DB=1 -DC -UC`. */
static const struct {
    const char *text;
    gboolean is_conditional;
} conditionals[] = {
    {"#if Z\n#endif\nx", FALSE},
    {"#ifndef G\n#define G\nx", FALSE},
    {"#ifdef A\n#if defined(B)\n#if defined A\nx", FALSE},
    {"#ifdef A\n#if Z\n#else\n#endif\nx", FALSE},
    {"#ifdef A\n#else\nx", TRUE},
    {"#ifdef Z\n#ifdef A\nx", TRUE},
    {"#ifndef A\nx", TRUE},
    {"#if defined(A) && Z\nx", TRUE},
    {"#if !defined(A)\nx", TRUE},
    {"#ifdef C\nx", TRUE},
    {"#ifdef AB\nx", TRUE},
};

START_TEST(a_conditional_holds_if_it_only_asks_for_a_flag)
{
    const char *text = conditionals[_i].text;
    g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
    g_autoptr(WlSource) source = wl_source_new("a.cu", bytes);
    const GPtrArray flags = {(gpointer *)(const char *[]){"-DA", "-DB=1", "-DC", "-UC"}, 4};
    ck_assert_int_eq(wl_token_is_conditional(source, source->tokens->len - 1, &flags),
                     conditionals[_i].is_conditional);
}
END_TEST

Suite *wl_test_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = wl_tree_suite("text", &tests);
    tcase_add_loop_test(tests, tokens_know_their_kind_and_their_directive, 0, G_N_ELEMENTS(lexed));
    tcase_add_test(tests, the_tokens_of_any_bytes_lie_in_order_within_them);
    tcase_add_loop_test(tests, a_conditional_holds_if_it_only_asks_for_a_flag, 0,
                        G_N_ELEMENTS(conditionals));
    tcase_add_test(tests, patterns_take_any_bytes_and_line_ending);
    tcase_add_test(tests, a_file_or_a_pipe_is_read_up_to_its_limit);
    return suite;
}
