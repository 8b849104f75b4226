#include "gate/baseline.h"

#include "base/disk.h"
#include "base/error.h"
#include "base/files.h"
#include "base/paths.h"
#include "gate/quotes.h"
#include "report/escape.h"

#include <sys/stat.h>

#define VERSION 1
#define MAX_BYTES (256 << 20)

typedef struct {
    char *file, *rule, *function, *code;
} Identity;

typedef struct {
    char *folder;  /* real; the entries' paths start here */
    GTree *counts; /* from an Identity to its number of copies */
} Baseline;

static int compare_identities(gconstpointer first, gconstpointer second,
                              gpointer data G_GNUC_UNUSED)
{
    const Identity *a = first, *b = second;
    const int orders[] = {strcmp(a->file, b->file), strcmp(a->function, b->function),
                          strcmp(a->rule, b->rule), strcmp(a->code, b->code)};
    for (gsize i = 0; i < G_N_ELEMENTS(orders); i++) {
        if (orders[i])
            return orders[i];
    }
    return 0;
}

static Identity *identity_new(const char *file, const char *rule, const char *function,
                              const char *code)
{
    Identity *identity = g_new(Identity, 1);
    *identity = (Identity){g_utf8_make_valid(file, -1), g_strdup(rule),
                           g_utf8_make_valid(function ? function : "", -1), g_strdup(code)};
    return identity;
}

static void identity_free(gpointer data)
{
    Identity *identity = data;
    g_free(identity->file);
    g_free(identity->rule);
    g_free(identity->function);
    g_free(identity->code);
    g_free(identity);
}

static Baseline baseline_at(const char *path)
{
    g_autoptr(WlDisk) disk = wl_disk_new(NULL);
    g_autofree char *folder = g_path_get_dirname(path);
    return (Baseline){g_strdup(wl_disk_real(disk, NULL, folder)),
                      g_tree_new_full(compare_identities, NULL, identity_free, NULL)};
}

static void baseline_clear(Baseline *baseline)
{
    g_free(baseline->folder);
    g_tree_unref(baseline->counts);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Baseline, baseline_clear)

static int count_of(const Baseline *baseline, const Identity *identity)
{
    return GPOINTER_TO_INT(g_tree_lookup(baseline->counts, identity));
}

/* Takes `identity`. */
static void add_copies(Baseline *baseline, Identity *identity, int copies)
{
    const gint64 sum = (gint64)count_of(baseline, identity) + copies;
    g_tree_insert(baseline->counts, identity, GINT_TO_POINTER(CLAMP(sum, 0, G_MAXINT)));
}

static Identity *identify(const Baseline *baseline, WlSources *sources, const WlFinding *finding)
{
    g_autofree char *file = wl_relative_path(finding->where.file, baseline->folder);
    g_autofree char *code = wl_quote_finding(sources, finding);
    return identity_new(file, finding->rule, finding->function, code);
}

static gboolean read_entries(Baseline *baseline, json_t *entries, json_error_t *problem)
{
    gsize i;
    json_t *entry;
    json_array_foreach(entries, i, entry) {
        const char *file, *rule, *function, *code;
        int count;
        if (json_unpack_ex(entry, problem, 0, "{s:s, s:s, s:s, s:s, s:i}", "file", &file, "rule",
                           &rule, "function", &function, "code", &code, "count", &count) != 0)
            return FALSE;
        add_copies(baseline, identity_new(file, rule, function, code), count);
    }
    return TRUE;
}

static gboolean load(Baseline *baseline, const char *path, GError **error)
{
    gsize size;
    g_autofree char *text = wl_file_read_text(path, MAX_BYTES, &size, error);
    if (!text)
        return FALSE;
    json_error_t problem = {0};
    g_autoptr(json_t) document = json_loadb(text, size, 0, &problem);
    if (!document) {
        g_set_error(error, WL_ERROR, WL_ERROR_INPUT, "%s:%d: not a baseline: %s", path,
                    problem.line, problem.text);
        return FALSE;
    }
    const json_int_t version = json_integer_value(json_object_get(document, "version"));
    json_t *entries = json_object_get(document, "baseline");
    if (version > VERSION)
        g_set_error(error, WL_ERROR, WL_ERROR_INPUT,
                    "%s: version %lld needs a newer warplint; this one reads version %d", path,
                    version, VERSION);
    else if (version < 1 || !json_is_array(entries))
        g_set_error(error, WL_ERROR, WL_ERROR_INPUT,
                    "%s: not a baseline; make one with --write-baseline", path);
    else if (!read_entries(baseline, entries, &problem))
        g_set_error(error, WL_ERROR, WL_ERROR_INPUT, "%s: bad baseline entry: %s", path,
                    problem.text);
    else
        return TRUE;
    return FALSE;
}

/* The files whose findings the run knows in full. A header may have more in units that it left out.
 */
static GHashTable *settled_files(const Baseline *baseline, const WlResults *results)
{
    GHashTable *settled = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < results->units->len; i++) {
        const WlUnitResult *result = results->units->pdata[i];
        if (result->facts)
            g_hash_table_add(settled, wl_relative_path(result->unit->path, baseline->folder));
    }
    return settled;
}

static gboolean is_settled(const Baseline *baseline, const WlResults *results, GHashTable *settled,
                           const Identity *identity)
{
    const int rule = wl_rule_find(identity->rule);
    if (rule >= 0 && (results->rules_off >> rule & 1))
        return FALSE;
    g_autofree char *path = g_canonicalize_filename(identity->file, baseline->folder);
    return g_hash_table_contains(settled, identity->file) ||
           (results->tree && wl_path_below(results->tree, path));
}

static void note_dead_entries(const Baseline *baseline, const char *path, WlResults *results)
{
    g_autoptr(GHashTable) settled = settled_files(baseline, results);
    const Identity *first = NULL;
    guint dead = 0;
    for (GTreeNode *node = g_tree_node_first(baseline->counts); node;
         node = g_tree_node_next(node)) {
        const Identity *identity = g_tree_node_key(node);
        if (g_tree_node_value(node) && is_settled(baseline, results, settled, identity) &&
            dead++ == 0)
            first = identity;
    }
    if (first)
        g_ptr_array_add(results->notes,
                        g_strdup_printf("%s: %u %s no longer found (%s%s in %s); drop %s with "
                                        "--write-baseline",
                                        path, dead, dead > 1 ? "entries are" : "entry is",
                                        dead > 1 ? "the first: " : "", first->rule, first->file,
                                        dead > 1 ? "them" : "it"));
}

gboolean wl_baseline_apply(const char *path, WlResults *results, GError **error)
{
    g_auto(Baseline) baseline = baseline_at(path);
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        g_set_error(error, WL_ERROR, WL_ERROR_INPUT,
                    "%s: no such baseline; make it with --write-baseline", path);
        return FALSE;
    }
    if (!load(&baseline, path, error))
        return FALSE;
    g_autoptr(GHashTable) known = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < results->findings->len; i++) {
        Identity *identity = identify(&baseline, results->sources, results->findings->pdata[i]);
        if (count_of(&baseline, identity) > 0)
            g_hash_table_add(known, results->findings->pdata[i]);
        add_copies(&baseline, identity, -1);
    }
    wl_results_drop_known(results, known);
    note_dead_entries(&baseline, path, results);
    return TRUE;
}

static gboolean append_entry(gpointer key, gpointer count, gpointer entries)
{
    const Identity *identity = key;
    if (count)
        json_array_append_new(entries,
                              json_pack("{s:s, s:s, s:s, s:s, s:i}", "file", identity->file,
                                        "function", identity->function, "rule", identity->rule,
                                        "code", identity->code, "count", GPOINTER_TO_INT(count)));
    return FALSE;
}

/* Keeps from `old` what the run could not have found again. */
static void carry_over(Baseline *baseline, const Baseline *old, const WlResults *results)
{
    g_autoptr(GHashTable) settled = settled_files(baseline, results);
    for (GTreeNode *node = g_tree_node_first(old->counts); node; node = g_tree_node_next(node)) {
        const Identity *kept = g_tree_node_key(node);
        const int missing = count_of(old, kept) - count_of(baseline, kept);
        if (missing > 0 && !is_settled(baseline, results, settled, kept))
            add_copies(baseline, identity_new(kept->file, kept->rule, kept->function, kept->code),
                       missing);
    }
}

/* An empty file, as mktemp makes, holds nothing to lose. */
static gboolean has_contents(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && (status.st_size > 0 || !S_ISREG(status.st_mode));
}

gboolean wl_baseline_write(const char *path, const WlResults *results, GError **error)
{
    g_auto(Baseline) old = baseline_at(path);
    if (has_contents(path) && !load(&old, path, error)) {
        g_prefix_error(error, "nothing was written, as it would replace ");
        return FALSE;
    }
    g_auto(Baseline) baseline = baseline_at(path);
    for (guint i = 0; i < results->findings->len; i++)
        add_copies(&baseline, identify(&baseline, results->sources, results->findings->pdata[i]),
                   1);
    carry_over(&baseline, &old, results);

    json_t *entries = json_array();
    g_tree_foreach(baseline.counts, append_entry, entries);
    g_autoptr(GString) text = g_string_new(NULL);
    wl_append_json(text, json_pack("{s:i, s:o}", "version", VERSION, "baseline", entries));
    if (g_file_set_contents(path, text->str, (gssize)text->len, error))
        return TRUE;
    g_prefix_error(error, "%s was not written: ", path);
    return FALSE;
}
