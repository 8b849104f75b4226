/* Real editors, set up with the snippets of docs/editors.md. */
#include "support/suite.h"
#include "support/tree.h"

#define BAD "__global__ void k(int *p) { p[0] = 1; }\nvoid f(int *p) { k<<<64, 2048>>>(p); }\n"

/* Saves the block in that language that holds `mark`. */
static void write_snippet(const char *language, const char *mark, const char *path)
{
    g_autofree char *page = wl_test_read(g_getenv("WL_SOURCE_ROOT"), "docs/editors.md");
    g_autofree char *opening = g_strconcat(language, "\n", NULL);
    g_auto(GStrv) parts = g_strsplit(page, "```", -1);
    char **part = parts;
    while (*part && !(g_str_has_prefix(*part, opening) && strstr(*part, mark)))
        part++;
    ck_assert_ptr_nonnull(*part);
    wl_tree_write(path, *part + strlen(opening));
}

START_TEST(neovim_shows_a_diagnostic_and_clears_it_after_an_edit)
{
    wl_tree_write("a.cu", BAD);
    g_autoptr(WlOutcome) too_old = wl_outcome_of("nvim -v | grep -E '^NVIM v0[.]([0-9]|10)[.]'");
    if (too_old->status == 0)
        write_snippet("lua", "start_client", "../settings/nvim/ftplugin/cuda.lua");
    else
        write_snippet("lua", "lsp.enable", "../settings/nvim/init.lua");
    wl_shell("HOME=$PWD/.. XDG_CONFIG_HOME=$PWD/../settings nvim --headless -n -i NONE a.cu"
             " -c 'lua dofile(vim.env.WL_SOURCE_ROOT .. \"/tests/data/neovim.lua\")' < /dev/null");
}
END_TEST

START_TEST(vim_gets_one_typed_entry_and_jumps_to_it)
{
    wl_tree_write("my file.cu", BAD);
    write_snippet("vim", "makeprg", "../cuda.vim");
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
