/* The built-in headers: programs parse with them, and their layouts and values are the toolkit's.
 */
#include "frontend/clang/environment.h"
#include "frontend/clang/invocation.h"
#include "frontend/lower.h"
#include "support/program.h"
#include "support/suite.h"

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>

/* libclang 19 loses a few kilobytes of its own while it reads the toolkit's headers. */
const char *__lsan_default_suppressions(void)
{
    return "leak:libclang";
}
#endif

#define GOLDEN "layouts.tsv"

static CXIndex clang_index;

static void load_libclang(void)
{
    ck_assert(wl_libclang_load(NULL));
    clang_index = clang.createIndex(0, 0);
}

static void unload_libclang(void)
{
    clang.disposeIndex(clang_index);
}

static char *data_path(const char *name)
{
    return g_build_filename(g_getenv("WL_SOURCE_ROOT"), "tests/data/builtin", name, NULL);
}

/* Reads `path` from the disk if `text` is NULL. */
static CXTranslationUnit parse(const char *path, const char *text, const char *toolkit)
{
    g_autoptr(WlUnit) unit = wl_unit_new(path);
    const WlDialect dialect = {.unit = unit, .standard = 17, .toolkit = toolkit};
    g_autoptr(WlInvocation) invocation = wl_invocation_new(&dialect);
    if (wl_dialect_prelude(&dialect))
        wl_invocation_include(invocation, wl_dialect_prelude(&dialect));
    CXTranslationUnit parsed = wl_invocation_run(
        invocation, clang_index, path, text, toolkit ? CXTranslationUnit_SkipFunctionBodies : 0);
    ck_assert_ptr_nonnull(parsed);
    return parsed;
}

static void expect_no_error(const char *path, const char *text)
{
    CXTranslationUnit unit = parse(path, text, NULL);
    CXDiagnosticSet diagnostics = clang.getDiagnosticSetFromTU(unit);
    for (guint i = 0; i < clang.getNumDiagnosticsInSet(diagnostics); i++) {
        CXDiagnostic diagnostic = clang.getDiagnosticInSet(diagnostics, i);
        g_autofree char *message = wl_clang_take_string(clang.getDiagnosticSpelling(diagnostic));
        CXFile file = NULL;
        guint line = 0;
        clang.getFileLocation(clang.getDiagnosticLocation(diagnostic), &file, &line, NULL, NULL);
        g_autofree char *name = wl_clang_take_string(clang.getFileName(file));
        /* A template without a body draws this when it is given a lambda. */
        ck_assert_msg(strstr(message, "is used but not defined"), "%s:%u: %s", name, line, message);
    }
    clang.disposeTranslationUnit(unit);
}

static const char *const programs[] = {"device.cu",    "groups.cu",       "libraries.cu",
                                       "extension.cu", "torch_values.cu", "torch_stable.cu",
                                       "host.c"};

START_TEST(programs_parse)
{
    g_autofree char *path = data_path(programs[_i]);
    expect_no_error(path, NULL);
}
END_TEST

START_TEST(all_headers_parse_together)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < wl_builtin_headers.count; i++) {
        const char *name = wl_builtin_headers.files[i].name;
        if (g_str_has_prefix(name, "include/"))
            g_string_append_printf(text, "#include <%s>\n", name + strlen("include/"));
    }
    ck_assert_ptr_nonnull(strstr(text->str, "<cub/cub.cuh>"));
    expect_no_error("/all.cu", text->str);
}
END_TEST

/* Both tables are keyed by name; `values` holds numbers as text. */
typedef struct {
    GHashTable *values;
    GHashTable *claims; /* what a real header must confirm */
    gboolean builtin_only;
} Facts;

static void add_fact(Facts *facts, const char *owner, const char *name, long long value)
{
    /* An unnamed type is spelled with its place, which the two sets of headers do not share. */
    if (strchr(owner, '/'))
        return;
    g_hash_table_insert(facts->values, g_strdup_printf("%s %s", owner, name),
                        g_strdup_printf("%lld", value));
}

static char *name_of_type(CXCursor cursor)
{
    return wl_clang_take_string(
        clang.getTypeSpelling(clang.getCanonicalType(clang.getCursorType(cursor))));
}

static enum CXChildVisitResult find_inexact(CXCursor cursor, CXCursor parent, CXClientData found)
{
    (void)parent;
    g_autofree char *name = wl_clang_take_string(clang.getCursorSpelling(cursor));
    *(gboolean *)found |= g_str_equal(name, WL_MARK_INEXACT);
    return CXChildVisit_Continue;
}

static enum CXChildVisitResult add_record(Facts *facts, CXCursor record)
{
    gboolean inexact = FALSE;
    clang.visitChildren(record, find_inexact, &inexact);
    const CXType type = clang.getCursorType(record);
    const long long size = clang.Type_getSizeOf(type);
    if (inexact || size < 0 || !clang.isCursorDefinition(record))
        return CXChildVisit_Continue;
    g_autofree char *name = name_of_type(record);
    add_fact(facts, name, "size", size);
    add_fact(facts, name, "alignment", clang.Type_getAlignOf(type));
    /* Left out are empty tags, what no program can name, and templates, which the probes cover. */
    if (size > 1 && !strstr(name, "__") && !strpbrk(name, "(<") && !g_str_has_prefix(name, "std::"))
        g_hash_table_add(facts->claims, g_strdup_printf("%s size", name));
    return CXChildVisit_Recurse;
}

/* The C and C++ libraries differ between machines. */
static gboolean is_the_systems(CXCursor cursor)
{
    CXFile file = NULL;
    clang.getExpansionLocation(clang.getCursorLocation(cursor), &file, NULL, NULL, NULL);
    g_autofree char *path = wl_clang_take_string(clang.getFileName(file));
    return !g_str_has_prefix(path, WL_BUILTIN_ROOT "/") && !g_str_has_suffix(path, "/layouts.cu");
}

static enum CXChildVisitResult add_facts(CXCursor cursor, CXCursor parent, CXClientData data)
{
    Facts *facts = data;
    g_autofree char *name = wl_clang_take_string(clang.getCursorSpelling(cursor));
    if (facts->builtin_only && is_the_systems(cursor))
        return CXChildVisit_Continue;
    switch (clang.getCursorKind(cursor)) {
    case CXCursor_StructDecl:
    case CXCursor_UnionDecl:
    case CXCursor_ClassDecl:
        return add_record(facts, cursor);
    case CXCursor_FieldDecl: {
        g_autofree char *owner = name_of_type(parent);
        g_autofree char *label = g_strconcat("offset of ", name, NULL);
        add_fact(facts, owner, label, clang.Cursor_getOffsetOfField(cursor));
        return CXChildVisit_Continue;
    }
    case CXCursor_EnumConstantDecl: {
        g_autofree char *owner = name_of_type(parent);
        const char *scope = strchr(owner, '(') ? "enumerator" : owner;
        add_fact(facts, scope, name, clang.getEnumConstantDeclValue(cursor));
        if (g_str_has_prefix(name, "probe_"))
            g_hash_table_add(facts->claims, g_strdup_printf("%s %s", scope, name));
        return CXChildVisit_Continue;
    }
    case CXCursor_EnumDecl:
    case CXCursor_Namespace:
    case CXCursor_LinkageSpec:
        return CXChildVisit_Recurse;
    default:
        return CXChildVisit_Continue;
    }
}

static Facts read_facts(const char *toolkit)
{
    Facts facts = {g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                   g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL), !toolkit};
    g_autofree char *path = data_path("layouts.cu");
    CXTranslationUnit unit = parse(path, NULL, toolkit);
    clang.visitChildren(clang.getTranslationUnitCursor(unit), add_facts, &facts);
    clang.disposeTranslationUnit(unit);
    return facts;
}

static void clear_facts(Facts *facts)
{
    g_hash_table_unref(facts->values);
    g_hash_table_unref(facts->claims);
}

/* A sorted line for each of our names that `answers` has, and for each that it must have. */
static char *tabulate(const Facts *ours, GHashTable *answers)
{
    GList *names = g_list_sort(g_hash_table_get_keys(ours->values), (GCompareFunc)strcmp);
    GString *table = g_string_new(NULL);
    for (const GList *name = names; name; name = name->next) {
        const char *value = g_hash_table_lookup(answers, name->data);
        if (value || g_hash_table_contains(ours->claims, name->data))
            g_string_append_printf(table, "%s\t%s\n", (char *)name->data, value ? value : "absent");
    }
    g_list_free(names);
    return g_string_free(table, FALSE);
}

static GHashTable *read_golden(void)
{
    g_autofree char *folder = data_path("");
    g_autofree char *text = wl_test_read(folder, GOLDEN);
    g_auto(GStrv) cells = g_strsplit_set(text, "\t\n", -1);
    GHashTable *answers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    for (char **cell = cells; cell[0] && cell[1]; cell += 2)
        g_hash_table_insert(answers, g_strdup(cell[0]), g_strdup(cell[1]));
    return answers;
}

START_TEST(layouts_and_values_equal_the_toolkits)
{
    Facts ours = read_facts(NULL);
    g_autoptr(GHashTable) golden = read_golden();
    guint differences = 0;
    GHashTableIter iter;
    g_hash_table_iter_init(&iter, ours.values);
    for (gpointer name, value; g_hash_table_iter_next(&iter, &name, &value);) {
        const char *real = g_hash_table_lookup(golden, name);
        if (real ? g_str_equal(real, value) : !g_hash_table_contains(ours.claims, name))
            continue;
        g_printerr("%s is %s, in " GOLDEN " %s\n", (char *)name, (char *)value,
                   real ? real : "absent");
        differences++;
    }
    ck_assert_uint_eq(differences, 0);
    ck_assert_uint_gt(g_hash_table_size(ours.claims), 3000);
    clear_facts(&ours);
}
END_TEST

START_TEST(the_golden_file_holds_the_toolkits_answers)
{
    g_autofree char *toolkit = wl_toolkit_find();
    Facts ours = read_facts(NULL), theirs = read_facts(toolkit);
    g_autofree char *table = tabulate(&ours, theirs.values);
    g_autofree char *folder = data_path("");
    if (wl_test_setting("WL_UPDATE_GOLDEN", 0))
        wl_test_write(folder, GOLDEN, table);
    g_autoptr(GHashTable) golden = read_golden();
    g_autofree char *saved = tabulate(&ours, golden);
    ck_assert_msg(g_str_equal(table, saved), "run this test with WL_UPDATE_GOLDEN=1");
    clear_facts(&ours);
    clear_facts(&theirs);
}
END_TEST

/* Layouts change between releases, and the built-in headers follow one. */
static gboolean has_matching_toolkit(void)
{
    g_autofree char *toolkit = wl_toolkit_find();
    g_autofree char *path = toolkit ? g_build_filename(toolkit, "cuda_runtime_api.h", NULL) : NULL;
    g_autofree char *text = NULL;
    return path && g_file_get_contents(path, &text, NULL, NULL) &&
           g_regex_match_simple("define CUDART_VERSION +13000\\b", text, G_REGEX_RAW, 0);
}

Suite *wl_test_suite(void)
{
    Suite *suite = suite_create("builtin_headers");
    TCase *tests = tcase_create("builtin_headers");
    tcase_add_checked_fixture(tests, load_libclang, unload_libclang);
    tcase_add_loop_test(tests, programs_parse, 0, G_N_ELEMENTS(programs));
    tcase_add_test(tests, all_headers_parse_together);
    tcase_add_test(tests, layouts_and_values_equal_the_toolkits);
    if (wl_test_requires(has_matching_toolkit(), "CUDA 13.0", 1))
        tcase_add_test(tests, the_golden_file_holds_the_toolkits_answers);
    suite_add_tcase(suite, tests);
    return suite;
}
