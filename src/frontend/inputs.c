#include "frontend/inputs.h"

#include "base/files.h"
#include "base/paths.h"
#include "base/regex.h"
#include "frontend/clang/environment.h"
#include "frontend/parse.h"

typedef struct {
    GArray *inputs;
    GHashTable *listed;
    const WlPass *pass;
    const WlIncludeGraph *graph;
} List;

static void clear_input(gpointer data)
{
    WlInput *input = data;
    g_free(input->path);
    g_free(input->target);
}

GArray *wl_inputs_new(void)
{
    GArray *inputs = g_array_new(FALSE, FALSE, sizeof(WlInput));
    g_array_set_clear_func(inputs, clear_input);
    return inputs;
}

static char *key_of(WlInputKind kind, const char *path)
{
    return g_strdup_printf("%d%s", kind, path);
}

static void add(const List *list, WlInputKind kind, const char *path, const char *target,
                guint64 value)
{
    if (g_hash_table_add(list->listed, key_of(kind, path)))
        g_array_append_vals(list->inputs, &(WlInput){kind, g_strdup(path), g_strdup(target), value},
                            1);
}

static void add_tried(const List *list, const char *path)
{
    add(list, WL_INPUT_LOOKUP, path, wl_disk_non_folder(list->graph->disk, NULL, path), 0);
}

static void add_tried_in(const List *list, const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    add_tried(list, path);
}

static void add_system_folders(const List *list, const char *name)
{
    for (guint i = 0; i < list->graph->system_folders->len; i++)
        add_tried_in(list, list->graph->system_folders->pdata[i], name);
}

/* For a search that only the preprocessor followed: every place where it may have looked. */
static void add_search(const List *list, const char *includer, const char *name)
{
    g_autoptr(GPtrArray) candidates = wl_graph_candidates(
        list->graph, includer, &(WlInclude){.name = (char *)name, .quoted = TRUE});
    for (guint i = 0; i < candidates->len; i++)
        add_tried(list, candidates->pdata[i]);
    add_system_folders(list, name);
    add_tried_in(list, "/usr/local/include", name);
    add_tried_in(list, "/usr/include", name);
}

static gboolean is_test(const WlSource *source, guint token)
{
    return wl_token_is(source, token - 1, "(");
}

static void add_lookup(const List *list, const WlLookup *lookup)
{
    for (guint i = 0; i < lookup->tried; i++) {
        const char *path = lookup->candidates->pdata[i];
        /* A file that was read under its real path needs no second entry. */
        if (!lookup->to || !g_str_equal(path, lookup->to->path))
            add_tried(list, path);
        if (lookup->any_case)
            add(list, WL_INPUT_SPELLING, path, wl_disk_respell(list->graph->disk, path), 0);
    }
    if (is_test(lookup->from, lookup->include.token))
        add_search(list, lookup->from->path, lookup->include.name);
    else if (!lookup->to)
        add_system_folders(list, lookup->include.name);
}

/* A macro may wrap `__has_include`, so any header name in brackets in a condition counts. */
static void add_wrapped_tests(const List *list, const WlSource *source)
{
    g_autoptr(WlRegexSearch) search =
        wl_regex_search("\\(\\s*[<\"]([\\w./+-]+)[>\"]\\s*\\)", "", 0);
    for (guint at = 0; at < source->tokens->len; at++) {
        if (!wl_token(source, at)->begins_directive || !wl_token_among(source, at + 1, "if elif") ||
            !wl_pass_reads(list->pass, source, at))
            continue;
        const guint start = wl_token(source, at)->offset;
        wl_regex_restart(search, source->text + start,
                         wl_token_end(source, wl_token_directive_end(source, at) - 1) - start);
        while (wl_regex_next(search)) {
            g_autofree char *name = wl_regex_text(search, 1);
            add_search(list, source->path, name);
        }
    }
}

/* `__has_include(PASTE(a, b))` leaves no trace of the name that it looked for. */
static void add_computed_tests(const List *list, const WlSource *source)
{
    WL_FOR_EACH(const guint, token, source->computed, wl_span_all(source->computed)) {
        const gboolean is_pasted =
            wl_token_is(source, *token + 1, "(") || !wl_token_is_name(source, *token);
        if (is_test(source, *token) && is_pasted && wl_pass_reads(list->pass, source, *token))
            add(list, WL_INPUT_UNKNOWN, source->path, NULL, 0);
    }
}

static void add_names_under(const List *list, const GPtrArray *folders, const char *includer,
                            const char *path)
{
    for (guint i = 0; i < folders->len; i++) {
        const char *name = wl_path_below(folders->pdata[i], path);
        if (name)
            add_search(list, includer, name);
    }
}

/* The directive that led to the file is not known, so each name that it may have used counts. */
static void add_unexplained(const List *list, const char *includer, const char *path)
{
    add_names_under(list, list->graph->unit->quote_folders, includer, path);
    add_names_under(list, list->graph->include_folders, includer, path);
    add_names_under(list, list->graph->system_folders, includer, path);
}

static void add_other_file(const List *list, const char *path, const char *toolkit)
{
    g_autoptr(GBytes) bytes =
        wl_path_is_installed(path, toolkit) ? NULL : wl_source_read(path, NULL);
    add(list, bytes ? WL_INPUT_CONTENTS : WL_INPUT_STAMP, path, NULL,
        bytes ? wl_content_hash(bytes) : 0);
    if (bytes)
        add_unexplained(list, path, path);
}

static void add_source(const List *list, const WlSource *source, gboolean has_tests)
{
    add(list, WL_INPUT_CONTENTS, source->path, NULL, source->hash);
    if (has_tests)
        add_wrapped_tests(list, source);
    add_computed_tests(list, source);
    const WlSource *includer = g_hash_table_lookup(list->pass->computed_includers, source);
    if (includer)
        add_unexplained(list, includer->path, source->path);
}

void wl_inputs_add_pass(GArray *inputs, GHashTable *listed, const WlPass *pass, const char *toolkit)
{
    const WlIncludeGraph *graph = pass->graph;
    const List list = {inputs, listed, pass, graph};
    const gboolean has_tests = wl_graph_mentions(graph, "__has_include");
    for (guint i = 0; i < pass->included->len; i++)
        add_source(&list, pass->included->pdata[i], has_tests);
    WL_FOR_EACH(const WlLookup, lookup, graph->lookups, wl_span_all(graph->lookups))
        if (wl_pass_reads(pass, lookup->from, lookup->include.token))
            add_lookup(&list, lookup);
    for (guint i = 0; i < graph->unit->forced_includes->len; i++)
        add_tried(&list, graph->unit->forced_includes->pdata[i]);
    for (guint i = 0; i < pass->diagnostics->len; i++) {
        const WlDiagnostic *diagnostic = pass->diagnostics->pdata[i];
        const WlSource *from = diagnostic->error.used.source;
        g_autofree char *name = wl_diagnostic_subject(diagnostic);
        if (wl_diagnostic_says(diagnostic, WL_SAYS_MISSING_HEADER))
            add_search(&list, (from ? from : graph->main)->path, name);
    }
    for (guint i = 0; i < pass->other_files->len; i++)
        if (g_hash_table_add(listed, g_strdup(pass->other_files->pdata[i])))
            add_other_file(&list, pass->other_files->pdata[i], toolkit);
}

void wl_inputs_add_unread(GArray *inputs, GHashTable *listed, const WlIncludeGraph *graph)
{
    const List list = {inputs, listed, NULL, graph};
    for (guint i = 0; i < graph->sources->len; i++) {
        const WlSource *source = graph->sources->pdata[i];
        g_autofree char *key = key_of(WL_INPUT_CONTENTS, source->path);
        if (!g_hash_table_contains(listed, key))
            add(&list, WL_INPUT_UNREAD, source->path, NULL, source->hash);
    }
    WL_FOR_EACH(const WlLookup, lookup, graph->lookups, wl_span_all(graph->lookups))
        add_lookup(&list, lookup);
}

/* A missing header may explain a syntax error, since its macros are missing too. */
static gboolean is_refusal(const WlDiagnostic *diagnostic, gboolean lacks_header)
{
    const WlTokenRef at = diagnostic->error.used;
    if (!at.source)
        return FALSE;
    const WlMessage *previous = wl_diagnostic_note(diagnostic, WL_SAYS_PREVIOUS);
    const gboolean is_redefinition =
        wl_diagnostic_says(diagnostic, WL_SAYS_COLLISION) && previous && previous->used.source;
    const gboolean is_error_directive = wl_token_is(at.source, at.token, "error") &&
                                        wl_token(at.source, at.token - 1)->begins_directive;
    return is_redefinition || is_error_directive ||
           wl_diagnostic_says(diagnostic, WL_SAYS_FAILED_ASSERTION) ||
           (!lacks_header && wl_diagnostic_says(diagnostic, WL_SAYS_SYNTAX));
}

void wl_inputs_add_refusals(GArray *inputs, const GPtrArray *diagnostics)
{
    gboolean lacks_header = FALSE;
    for (guint i = 0; i < diagnostics->len; i++)
        lacks_header |= wl_diagnostic_says(diagnostics->pdata[i], WL_SAYS_MISSING_HEADER);
    for (guint i = 0; i < diagnostics->len; i++) {
        const WlDiagnostic *diagnostic = diagnostics->pdata[i];
        const WlTokenRef at = diagnostic->error.used;
        if (!is_refusal(diagnostic, lacks_header))
            continue;
        const WlInput input = {WL_INPUT_REFUSAL, g_strdup(at.source->path),
                               wl_diagnostic_describe(diagnostic),
                               wl_token_position(at.source, at.token).line};
        g_array_append_val(inputs, input);
    }
}

void wl_inputs_add_missing(GArray *inputs, const WlPass *pass)
{
    g_autofree char *toolkit =
        pass->diagnostics->len > 0 && pass->graph->unit->use_toolkit ? wl_toolkit_find() : NULL;
    for (guint i = 0; i < pass->diagnostics->len; i++) {
        const WlDiagnostic *diagnostic = pass->diagnostics->pdata[i];
        const WlTokenRef at = diagnostic->error.used;
        g_autofree char *name = wl_diagnostic_subject(diagnostic);
        /* The toolkit's headers set none of the project's options, and are read if code needs them.
         */
        if (!at.source || !wl_diagnostic_says(diagnostic, WL_SAYS_MISSING_HEADER) ||
            (!wl_token_has_prefix(at.source, at.token, "\"") &&
             wl_header_is_toolkits(name, toolkit)))
            continue;
        const WlInput input = {WL_INPUT_MISSING, g_strdup(at.source->path), g_steal_pointer(&name),
                               wl_token_position(at.source, at.token).line};
        g_array_append_val(inputs, input);
    }
}
