#include "frontend/inactive/directives.h"

#include "base/tables.h"
#include "frontend/inactive/names.h"

static void file_free(gpointer data)
{
    WlDirectiveFile *file = data;
    wl_source_unref((WlSource *)file->source);
    g_ptr_array_unref(file->directives);
    g_ptr_array_unref(file->includers);
    g_free(file);
}

static void macro_free(gpointer data)
{
    WlMacro *macro = data;
    g_free(macro->name);
    g_ptr_array_unref(macro->changes);
    g_free(macro);
}

WlMacro *wl_directives_macro(WlDirectives *directives, const WlSource *source, guint token)
{
    g_autofree char *name = wl_token_text(source, token);
    WlMacro *macro = g_hash_table_lookup(directives->macros, name);
    if (!macro) {
        macro = g_new(WlMacro, 1);
        *macro = (WlMacro){.name = g_steal_pointer(&name), .changes = g_ptr_array_new()};
        macro->is_foreign = wl_macro_is_predefined(macro->name);
        g_hash_table_insert(directives->macros, macro->name, macro);
    }
    return macro;
}

/* NULL for a directive that has no bearing on what is read. */
static WlDirective *new_directive(const WlSource *source, guint at)
{
    static const char *const words[] = {
        [WL_DIRECTIVE_BRANCH] = "if ifdef ifndef else elif elifdef elifndef",
        [WL_DIRECTIVE_ENDIF] = "endif",
        [WL_DIRECTIVE_DEFINE] = "define",
        [WL_DIRECTIVE_UNDEF] = "undef",
        [WL_DIRECTIVE_INCLUDE] = "include include_next",
        [WL_DIRECTIVE_ERROR] = "error",
        [WL_DIRECTIVE_ONCE] = "pragma",
    };
    const guint end = wl_token_directive_end(source, at);
    for (WlDirectiveKind kind = 0; kind < G_N_ELEMENTS(words) && at + 1 < end; kind++) {
        if (!wl_token_among(source, at + 1, words[kind]) ||
            (kind == WL_DIRECTIVE_ONCE && !wl_token_is(source, at + 2, "once")))
            continue;
        return g_memdup2(&(WlDirective){.kind = kind, .first = at, .end = end},
                         sizeof(WlDirective));
    }
    return NULL;
}

/* Ties a directive into the conditionals, and returns the branch that is open after it. */
static WlDirective *nest(WlDirective *directive, WlDirective *open)
{
    const gboolean continues =
        open && wl_token_has_prefix(directive->file->source, directive->first + 1, "el");
    const gboolean closes = open && directive->kind == WL_DIRECTIVE_ENDIF;
    directive->parent = continues || closes ? open->parent : open;
    directive->previous = continues ? open : NULL;
    directive->next = G_MAXUINT;
    if (continues || closes)
        open->next = directive->file->directives->len;
    return directive->kind == WL_DIRECTIVE_BRANCH ? directive : directive->parent;
}

static WlDirectiveFile *add_file(WlDirectives *directives, WlSource *source)
{
    WlDirectiveFile *file = g_new(WlDirectiveFile, 1);
    *file = (WlDirectiveFile){.source = wl_source_ref(source),
                              .directives = g_ptr_array_new_with_free_func(g_free),
                              .includers = g_ptr_array_new()};
    g_hash_table_insert(directives->files, source, file);
    WlDirective *open = NULL;
    for (guint at = 0; at < source->tokens->len; at++) {
        WlDirective *directive =
            wl_token(source, at)->begins_directive ? new_directive(source, at) : NULL;
        if (!directive)
            continue;
        directive->file = file;
        open = nest(directive, open);
        if (directive->kind == WL_DIRECTIVE_DEFINE || directive->kind == WL_DIRECTIVE_UNDEF)
            directive->macro = wl_directives_macro(directives, source, at + 2);
        g_ptr_array_add(file->directives, directive);
    }
    return file;
}

WlDirectiveFile *wl_directives_add_flags(WlDirectives *directives, char *const *flags, guint count)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < count; i++) {
        const char *name = flags[i] + strlen("-D"), *value = strchr(name, '=');
        if (flags[i][1] == 'U')
            g_string_append_printf(text, "#undef %s\n", name);
        else
            g_string_append_printf(text, "#define %.*s %s\n", (int)strcspn(name, "="), name,
                                   value ? value + 1 : "1");
    }
    g_autoptr(GBytes) bytes = g_string_free_to_bytes(text);
    g_autoptr(WlSource) source = wl_source_new("the command line", bytes);
    return add_file(directives, source);
}

/* The last directive that begins at or before a token, or NULL. */
static WlDirective *directive_before(const WlDirectiveFile *file, guint token)
{
    guint low = 0;
    for (guint high = file->directives->len; low < high;) {
        const guint middle = (low + high) / 2;
        if (((const WlDirective *)file->directives->pdata[middle])->first <= token)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? file->directives->pdata[low - 1] : NULL;
}

WlRegion wl_region_of(const WlDirectives *directives, WlTokenRef token)
{
    WlDirectiveFile *file = g_hash_table_lookup(directives->files, token.source);
    WlDirective *last = directive_before(file, token.token);
    return (WlRegion){file, !last || last->kind == WL_DIRECTIVE_BRANCH ? last : last->parent};
}

/* An `#include` of a macro has a lookup for each definition, and the one that was read wins. */
static void link_include(const WlDirectives *directives, const WlLookup *lookup)
{
    WlDirective *directive = directive_before(g_hash_table_lookup(directives->files, lookup->from),
                                              lookup->include.token);
    if (!lookup->to || !directive || directive->kind != WL_DIRECTIVE_INCLUDE ||
        lookup->include.token >= directive->end ||
        (directive->header && !g_hash_table_contains(directives->pass->skipped, lookup->to)))
        return;
    directive->header = g_hash_table_lookup(directives->files, lookup->to);
    g_ptr_array_add(directive->header->includers, directive);
}

static void note_changes(const WlDirectiveFile *file)
{
    for (guint i = 0; i < file->directives->len; i++) {
        WlDirective *directive = file->directives->pdata[i];
        if (directive->macro)
            g_ptr_array_add(directive->macro->changes, directive);
    }
}

WlDirectives *wl_directives_new(const WlPass *pass)
{
    const WlIncludeGraph *graph = pass->graph;
    WlDirectives *directives = g_new(WlDirectives, 1);
    *directives =
        (WlDirectives){.pass = pass,
                       .files = g_hash_table_new_full(NULL, NULL, NULL, file_free),
                       .macros = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, macro_free)};
    directives->flags = wl_directives_add_flags(
        directives, (char *const *)graph->unit->macros->pdata, graph->unit->macros->len);
    note_changes(directives->flags);
    for (guint i = 0; i < graph->sources->len; i++)
        note_changes(add_file(directives, graph->sources->pdata[i]));
    WL_FOR_EACH(const WlLookup, lookup, graph->lookups, wl_span_all(graph->lookups))
        link_include(directives, lookup);
    wl_directives_run(directives, NULL, NULL);
    return directives;
}

void wl_directives_free(WlDirectives *directives)
{
    g_hash_table_unref(directives->files);
    g_hash_table_unref(directives->macros);
    g_free(directives);
}

static void add_branches(const WlDirectives *directives, WlRegion region, GPtrArray *branches,
                         GHashTable *seen)
{
    for (WlDirective *branch = region.branch; branch && g_hash_table_add(seen, branch);
         branch = branch->parent)
        g_ptr_array_add(branches, branch);
    if (g_hash_table_contains(directives->pass->skipped, region.file->source) ||
        !g_hash_table_add(seen, region.file))
        return;
    for (guint i = 0; i < region.file->includers->len; i++)
        add_branches(directives, wl_region_around(region.file->includers->pdata[i]), branches,
                     seen);
}

GPtrArray *wl_region_branches(const WlDirectives *directives, WlRegion region)
{
    GPtrArray *branches = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    add_branches(directives, region, branches, seen);
    return branches;
}
