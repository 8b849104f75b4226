#include "frontend/inputs.h"

#include "base/files.h"
#include "frontend/clang/environment.h"
#include "frontend/parse.h"
#include "text/tokens.h"

typedef struct {
    GArray *inputs;
    GHashTable *listed;
    const WlPass *pass;
} List;

static void clear_input(gpointer input)
{
    g_free(((WlInput *)input)->path);
}

GArray *wl_inputs_new(void)
{
    GArray *inputs = g_array_new(FALSE, FALSE, sizeof(WlInput));
    g_array_set_clear_func(inputs, clear_input);
    return inputs;
}

static void add(const List *list, const char *path, WlInput input)
{
    if (g_hash_table_contains(list->listed, path))
        return;
    input.path = g_strdup(path);
    g_array_append_val(list->inputs, input);
    g_hash_table_add(list->listed, input.path);
}

static void add_absent(const List *list, const char *path)
{
    if (!g_hash_table_contains(list->listed, path) && !g_file_test(path, G_FILE_TEST_EXISTS))
        add(list, path, (WlInput){.absent = TRUE});
}

static void add_absent_in(const List *list, const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    add_absent(list, path);
}

static void add_lookups(const List *list)
{
    const WlIncludeGraph *graph = list->pass->graph;
    WL_FOR_EACH(const WlLookup, lookup, graph->lookups, wl_span_all(graph->lookups)) {
        if (!wl_pass_is_active(list->pass, lookup->from, lookup->include.token))
            continue;
        for (guint i = 0; i < lookup->absent->len; i++)
            add(list, lookup->absent->pdata[i], (WlInput){.absent = TRUE});
        /* A link may come to point elsewhere. */
        if (lookup->link && lookup->to)
            add(list, lookup->link, (WlInput){.hash = lookup->to->hash});
        for (guint i = 0; !lookup->to && i < graph->system_folders->len; i++)
            add_absent_in(list, graph->system_folders->pdata[i], lookup->include.name);
    }
    for (guint i = 0; i < graph->unit->forced_includes->len; i++)
        add_absent(list, graph->unit->forced_includes->pdata[i]);
}

static void add_missing_header(const List *list, const WlDiagnostic *diagnostic)
{
    const WlIncludeGraph *graph = list->pass->graph;
    const WlSource *from = diagnostic->error.used.source;
    g_autofree char *name = wl_diagnostic_subject(diagnostic);
    g_autoptr(GPtrArray) absent = g_ptr_array_new_with_free_func(g_free);
    const WlInclude include = {name, WL_NO_TOKEN, from != NULL};
    g_free(wl_graph_resolve(graph, from ? from->path : "/", &include, absent));
    for (guint i = 0; i < absent->len; i++)
        add_absent(list, absent->pdata[i]);
    add_absent_in(list, "/usr/local/include", name);
    add_absent_in(list, "/usr/include", name);
}

static void add_other_file(const List *list, const char *path, const char *toolkit)
{
    if (g_hash_table_contains(list->listed, path))
        return;
    g_autoptr(GBytes) bytes =
        wl_path_is_installed(path, toolkit) ? NULL : wl_source_read(path, NULL);
    if (!bytes) {
        add(list, path, (WlInput){.system = TRUE});
        return;
    }
    const guint64 hash = wl_content_hash(bytes);
    add(list, path, (WlInput){.hash = hash});
}

void wl_inputs_add_pass(GArray *inputs, GHashTable *listed, const WlPass *pass, const char *toolkit)
{
    const List list = {inputs, listed, pass};
    for (guint i = 0; i < pass->included->len; i++) {
        const WlSource *source = pass->included->pdata[i];
        add(&list, source->path, (WlInput){.hash = source->hash});
    }
    add_lookups(&list);
    for (guint i = 0; i < pass->diagnostics->len; i++) {
        if (wl_diagnostic_says(pass->diagnostics->pdata[i], WL_SAYS_MISSING_HEADER))
            add_missing_header(&list, pass->diagnostics->pdata[i]);
    }
    for (guint i = 0; i < pass->other_files->len; i++)
        add_other_file(&list, pass->other_files->pdata[i], toolkit);
}
