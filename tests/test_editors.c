/* Real editors, set up with the snippets of docs/editors.md. */
#include "support/suite.h"
#include "support/tree.h"

#define BAD "__global__ void k(int *p) { p[0] = 1; }\nvoid f(int *p) { k<<<64, 2048>>>(p); }\n"

static void write_first_snippet(const char *language, const char *path)
{
    g_autofree char *page = wl_test_read(g_getenv("WL_SOURCE_ROOT"), "docs/editors.md");
    g_autofree char *fence = g_strdup_printf("```%s\n", language);
    char *snippet = strstr(page, fence);
    ck_assert_ptr_nonnull(snippet);
    snippet += strlen(fence);
    *strstr(snippet, "```") = '\0';
    wl_tree_write(path, snippet);
}

START_TEST(neovim_shows_a_diagnostic_and_clears_it_after_an_edit)
{
    wl_tree_write("a.cu", BAD);
    write_first_snippet("lua", "../settings/nvim/ftplugin/cuda.lua");
    wl_shell("HOME=$PWD/.. XDG_CONFIG_HOME=$PWD/../settings nvim --headless -n -i NONE a.cu"
             " -c 'lua dofile(vim.env.WL_SOURCE_ROOT .. \"/tests/data/neovim.lua\")' < /dev/null");
}
END_TEST

START_TEST(vim_gets_one_typed_entry_and_jumps_to_it)
{
    wl_tree_write("my file.cu", BAD);
    write_first_snippet("vim", "../cuda.vim");
    wl_shell("vim -N -u NONE -i NONE -n -es 'my file.cu' -S ../cuda.vim -c 'silent make'"
             " -c 'call writefile([bufname() . \":\" . line(\".\") . \":\" . col(\".\")]"
             " + map(getqflist(), \"v:val.type\"), \"place\")'"
             " -c 'qall!' < /dev/null");
    g_autofree char *place = wl_tree_read("place");
    ck_assert_str_eq(place, "my file.cu:2:18\ne\n");
}
END_TEST

Suite *wl_test_suite(void)
{
    Suite *suite = suite_create("editors");
    TCase *tests = tcase_create("editors");
    tcase_add_checked_fixture(tests, wl_tree_enter, wl_tree_leave);
    tcase_add_test(tests, neovim_shows_a_diagnostic_and_clears_it_after_an_edit);
    tcase_add_test(tests, vim_gets_one_typed_entry_and_jumps_to_it);
    suite_add_tcase(suite, tests);
    return suite;
}
