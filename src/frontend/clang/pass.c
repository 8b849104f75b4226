#include "frontend/clang/pass.h"

#include "frontend/clang/environment.h"
#include "text/tokens.h"

#include <stdlib.h>

static WlTokenRef token_in(const WlPass *pass, CXFile file, unsigned offset)
{
    const WlSource *source = g_hash_table_lookup(pass->sources, file);
    if (file && !g_hash_table_contains(pass->sources, file)) {
        g_autofree char *name = wl_clang_take_string(clang.getFileName(file));
        g_autofree char *path = realpath(name, NULL);
        source = wl_graph_find(pass->graph, path ? path : name);
        g_hash_table_insert(pass->sources, file, (gpointer)source);
    }
    if (!source)
        return (WlTokenRef){NULL, WL_NO_TOKEN};
    return (WlTokenRef){source,
                        wl_token_at(source, wl_edits_original_offset(pass->edits, source, offset))};
}

WlTokenRef wl_pass_token(const WlPass *pass, CXSourceLocation location)
{
    CXFile file = NULL;
    unsigned offset = 0;
    clang.getFileLocation(location, &file, NULL, NULL, &offset);
    return token_in(pass, file, offset);
}

static WlMessage read_message(const WlPass *pass, CXDiagnostic raw)
{
    const CXSourceLocation location = clang.getDiagnosticLocation(raw);
    CXFile file = NULL;
    unsigned offset = 0;
    clang.getSpellingLocation(location, &file, NULL, NULL, &offset);
    g_autofree char *name = wl_clang_take_string(clang.getFileName(file));
    WlMessage message = {
        .message = wl_clang_take_string(clang.getDiagnosticSpelling(raw)),
        .spelled = token_in(pass, file, offset),
        .used = wl_pass_token(pass, location),
    };
    /* A macro of the command line that stands for itself is as good as written where it is used. */
    if (!message.spelled.source && message.used.source) {
        g_autofree char *subject = wl_message_quoted(&message, 0);
        if (subject && wl_token_is(message.used.source, message.used.token, subject) && !file)
            message.spelled = message.used;
    }
    message.says = wl_wording_classify(message.message);
    message.in_repair = !message.used.source && g_str_has_prefix(name, WL_REPAIR_HEADER);
    message.in_library = !message.used.source && !message.in_repair;
    message.is_built_in = message.in_library && g_str_has_prefix(name, WL_BUILTIN_INCLUDE);
    return message;
}

static WlTokenRange read_range(const WlPass *pass, CXSourceRange range)
{
    const WlTokenRef first = wl_pass_token(pass, clang.getRangeStart(range));
    const WlTokenRef end = wl_pass_token(pass, clang.getRangeEnd(range));
    return first.source == end.source && first.token < end.token
               ? (WlTokenRange){first.source, first.token, end.token - 1}
               : (WlTokenRange){0};
}

static WlDiagnostic *read_diagnostic(const WlPass *pass, CXDiagnostic raw)
{
    WlDiagnostic *diagnostic = wl_diagnostic_new(read_message(pass, raw));
    for (guint i = 0; i < G_N_ELEMENTS(diagnostic->operands); i++)
        diagnostic->operands[i] = read_range(pass, clang.getDiagnosticRange(raw, i));
    CXDiagnosticSet notes = clang.getChildDiagnostics(raw);
    for (guint i = 0; notes && i < clang.getNumDiagnosticsInSet(notes); i++) {
        const WlMessage note = read_message(pass, clang.getDiagnosticInSet(notes, i));
        /* That says nothing of the error, and a preamble changes it. */
        if (wl_message_says(&note, WL_SAYS_INCLUDER))
            g_free(note.message);
        else
            g_array_append_val(diagnostic->notes, note);
    }
    return diagnostic;
}

static void read_diagnostics(WlPass *pass)
{
    CXDiagnosticSet set = clang.getDiagnosticSetFromTU(pass->unit);
    for (guint i = 0; i < clang.getNumDiagnosticsInSet(set); i++) {
        CXDiagnostic raw = clang.getDiagnosticInSet(set, i);
        if (clang.getDiagnosticSeverity(raw) < CXDiagnostic_Error)
            continue;
        WlDiagnostic *diagnostic = read_diagnostic(pass, raw);
        if (wl_diagnostic_says(diagnostic, WL_SAYS_HARMLESS))
            wl_diagnostic_unref(diagnostic);
        else
            g_ptr_array_add(pass->diagnostics, diagnostic);
    }
}

static void read_skipped(WlPass *pass, CXFile file, WlSource *source)
{
    GArray *spans = g_array_new(FALSE, FALSE, sizeof(WlSpan));
    CXSourceRangeList *list = clang.getSkippedRanges(pass->unit, file);
    for (guint i = 0; i < list->count; i++) {
        /* The directive that opens a range is itself read. */
        const guint first = wl_token_directive_end(
            source, wl_pass_token(pass, clang.getRangeStart(list->ranges[i])).token);
        const guint end = wl_pass_token(pass, clang.getRangeEnd(list->ranges[i])).token;
        const WlSpan span = {first, end > first ? end - first : 0};
        g_array_append_val(spans, span);
    }
    clang.disposeSourceRangeList(list);
    g_hash_table_insert(pass->skipped, source, spans);
}

static void read_inclusion(CXFile file, CXSourceLocation *stack, unsigned depth, CXClientData data)
{
    WlPass *pass = data;
    g_autofree char *name = wl_clang_take_string(clang.getFileName(file));
    if (g_str_has_prefix(name, WL_BUILTIN_ROOT "/"))
        return;
    WlSource *source = (WlSource *)token_in(pass, file, 0).source;
    const WlSource *includer = depth > 0 ? wl_pass_token(pass, stack[0]).source : NULL;
    if (!source && includer && includer->computed->len > 0 &&
        !clang.Location_isInSystemHeader(clang.getLocationForOffset(pass->unit, file, 0)))
        source = wl_graph_add(pass->graph, name);
    if (!source) {
        g_ptr_array_add(pass->other_files, g_steal_pointer(&name));
        return;
    }
    g_hash_table_insert(pass->sources, file, source);
    if (includer && includer->computed->len > 0)
        g_hash_table_insert(pass->computed_includers, source, (gpointer)includer);
    if (!g_hash_table_contains(pass->skipped, source)) {
        g_ptr_array_add(pass->included, source);
        read_skipped(pass, file, source);
    }
}

static gint compare_errors(gconstpointer left, gconstpointer right)
{
    const WlDiagnostic *a = *(const WlDiagnostic *const *)left,
                       *b = *(const WlDiagnostic *const *)right;
    const gboolean a_first = wl_diagnostic_says(a, WL_SAYS_MISSING_HEADER) && a->error.used.source,
                   b_first = wl_diagnostic_says(b, WL_SAYS_MISSING_HEADER) && b->error.used.source;
    if (!a_first || !b_first)
        return b_first - a_first;
    return a->error.used.source == b->error.used.source
               ? (gint)a->error.used.token - (gint)b->error.used.token
               : strcmp(a->error.used.source->path, b->error.used.source->path);
}

void wl_pass_sort_errors(WlPass *pass)
{
    g_ptr_array_sort(pass->diagnostics, compare_errors);
}

WlPass *wl_pass_new(CXTranslationUnit unit, WlIncludeGraph *graph, const WlEdits *edits)
{
    WlPass *pass = g_new(WlPass, 1);
    *pass = (WlPass){
        .unit = unit,
        .graph = graph,
        .edits = edits,
        .diagnostics = g_ptr_array_new_with_free_func((GDestroyNotify)wl_diagnostic_unref),
        .included = g_ptr_array_new(),
        .other_files = g_ptr_array_new_with_free_func(g_free),
        .sources = g_hash_table_new(NULL, NULL),
        .computed_includers = g_hash_table_new(NULL, NULL),
        .skipped = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref),
    };
    clang.getInclusions(unit, read_inclusion, pass);
    read_diagnostics(pass);
    return pass;
}

void wl_pass_free(WlPass *pass)
{
    g_ptr_array_unref(pass->diagnostics);
    g_ptr_array_unref(pass->included);
    g_ptr_array_unref(pass->other_files);
    g_hash_table_unref(pass->sources);
    g_hash_table_unref(pass->skipped);
    g_hash_table_unref(pass->computed_includers);
    g_bytes_unref(pass->preamble.roots);
    g_free(pass);
}

gboolean wl_pass_is_active(const WlPass *pass, const WlSource *source, guint token)
{
    GArray *spans = g_hash_table_lookup(pass->skipped, source);
    if (!spans)
        return FALSE;
    WL_FOR_EACH(const WlSpan, span, spans, wl_span_all(spans)) {
        if (token >= span->first && token - span->first < span->count)
            return FALSE;
    }
    return TRUE;
}

gboolean wl_pass_reads(const WlPass *pass, const WlSource *source, guint token)
{
    return wl_pass_is_active(pass, source, token) ||
           (wl_token(source, token)->in_directive && g_hash_table_contains(pass->skipped, source) &&
            wl_token_has_prefix(source, wl_token_directive_start(source, token) + 1, "elif"));
}
