#include "base/tables.h"
#include "support/suite.h"

static const gsize row_sizes[] = {sizeof(guint32), sizeof(WlPlace)};

static GBytes *sample_bytes(WlString *name)
{
    WlTables tables;
    GArray *rows[2];
    wl_tables_init(&tables, rows, row_sizes, 2);
    *name = wl_tables_intern(&tables, "scan");
    const WlPlace place = {*name, 7, 3};
    g_array_append_val(rows[1], place);
    GBytes *bytes = wl_tables_save(&tables);
    wl_tables_clear(&tables);
    return bytes;
}

START_TEST(rows_and_strings_survive_saving)
{
    WlString name;
    g_autoptr(GBytes) bytes = sample_bytes(&name);
    WlTables tables;
    GArray *rows[2];
    wl_tables_init(&tables, rows, row_sizes, 2);
    ck_assert(wl_tables_load(&tables, bytes));
    ck_assert_uint_eq(rows[0]->len, 0);
    ck_assert_uint_eq(g_array_index(rows[1], WlPlace, 0).line, 7);
    ck_assert_str_eq(wl_tables_string(&tables, name), "scan");
    wl_tables_clear(&tables);
}
END_TEST

START_TEST(every_truncation_is_refused)
{
    WlString name;
    g_autoptr(GBytes) bytes = sample_bytes(&name);
    for (gsize size = 0; size < g_bytes_get_size(bytes); size++) {
        g_autoptr(GBytes) cut = g_bytes_new_from_bytes(bytes, 0, size);
        WlTables tables;
        GArray *rows[2];
        wl_tables_init(&tables, rows, row_sizes, 2);
        ck_assert(!wl_tables_load(&tables, cut));
        wl_tables_clear(&tables);
    }
}
END_TEST

Suite *wl_test_suite(void)
{
    Suite *suite = suite_create("tables");
    TCase *tests = tcase_create("tables");
    tcase_add_test(tests, rows_and_strings_survive_saving);
    tcase_add_test(tests, every_truncation_is_refused);
    suite_add_tcase(suite, tests);
    return suite;
}
