/* Finds what only the tokens show: OpenMP pragmas, and comments that declare ranges. */
#include "base/regex.h"
#include "frontend/lower/lowering.h"
#include "text/tokens.h"

#define MAX_MACRO_TEXT 1000

typedef struct {
    Lowering *lowering;
    SourceFile *file;
    const WlSource *source;
    const CXSourceRangeList *skipped;
} Scan;

static gboolean file_mentions(const SourceFile *file, const char *word)
{
    return file && file->text && memmem(file->text, file->size, word, strlen(word)) != NULL;
}

gboolean has_word(const char *text, const char *word)
{
    const gsize length = strlen(word);
    for (const char *at = text; (at = strstr(at, word)); at++) {
        if ((at == text || !wl_is_name_part(at[-1])) && !wl_is_name_part(at[length]))
            return TRUE;
    }
    return FALSE;
}

static void note_pragma_macro(Lowering *lowering, CXCursor macro)
{
    static const char shape[] =
        "^(\\w+)(?:\\([^)]*\\))?[\\s\\\\]+(\\w+)[\\s\\\\]*(\\((?:[^()]++|(?3))*\\))?$";
    g_autofree char *text = source_text(lowering, macro, MAX_MACRO_TEXT);
    g_autoptr(WlRegexSearch) match = text ? wl_regex_first(shape, text) : NULL;
    if (!match)
        return;
    g_autofree char *callee = wl_regex_text(match, 2);
    const char *inner =
        g_str_equal(callee, "_Pragma") ? "" : g_hash_table_lookup(lowering->pragma_macros, callee);
    if (inner && !has_word(text, "unroll"))
        g_hash_table_insert(lowering->pragma_macros, wl_regex_text(match, 1),
                            g_strconcat(inner, " ", text, NULL));
}

/* Macros that are nothing but a _Pragma, or a use of another such macro. */
void find_pragma_macros(Lowering *lowering)
{
    const SourceFile *previous = NULL;
    gboolean promising = FALSE;
    for (guint i = 0; i < lowering->macro_definitions->len; i++) {
        const CXCursor macro = cursor_at(lowering->macro_definitions, i);
        const SourceFile *file = position_written(lowering, clang.getCursorLocation(macro)).file;
        if (file != previous)
            promising = file_mentions(file, "_Pragma");
        previous = file;
        lowering->has_pragma_operator |= promising;
        if (promising || g_hash_table_size(lowering->pragma_macros) > 0)
            note_pragma_macro(lowering, macro);
    }
}

/* Most files lack the word, and that is the quicker search. */
static gboolean file_matches(const SourceFile *file, const char *word, const char *pattern)
{
    g_autoptr(WlRegexSearch) search = wl_regex_search(pattern, file->text, file->size);
    return file_mentions(file, word) && wl_regex_next(search);
}

static gboolean may_have_directives(Lowering *lowering, const SourceFile *file)
{
    if (!file->text)
        return FALSE;
    if (file_matches(file, "ragma", "[Pp]ragma[\\s\\\\(\"]+omp\\b") ||
        file_matches(file, "warplint:", "warplint:\\s*range"))
        return TRUE;
    GHashTableIter macros;
    gpointer name = NULL, text = NULL;
    g_hash_table_iter_init(&macros, lowering->pragma_macros);
    while (g_hash_table_iter_next(&macros, &name, &text)) {
        if (file_mentions(file, name) && (has_word(text, "omp") || file_mentions(file, "omp")))
            return TRUE;
    }
    return FALSE;
}

static guint offset_of(CXSourceLocation location)
{
    unsigned offset = 0;
    clang.getFileLocation(location, NULL, NULL, NULL, &offset);
    return offset;
}

/* Whether the preprocessor read the text at `offset`. */
static gboolean is_active(const Scan *scan, guint offset)
{
    for (guint i = 0; i < scan->skipped->count; i++)
        if (offset_of(clang.getRangeStart(scan->skipped->ranges[i])) <= offset &&
            offset < offset_of(clang.getRangeEnd(scan->skipped->ranges[i])))
            return FALSE;
    return TRUE;
}

static char *join_tokens(const WlSource *source, guint first, guint end)
{
    GString *text = g_string_new(NULL);
    for (guint i = first; i < end; i++) {
        g_string_append_len(text, source->text + wl_token(source, i)->offset,
                            wl_token(source, i)->length);
        g_string_append_c(text, ' ');
    }
    return g_string_free(text, FALSE);
}

/* What a directive applies to begins before the next `;`, `{` or `}`. */
static guint find_reach(const Scan *scan, guint index)
{
    for (; index < scan->source->tokens->len; index++) {
        const WlToken *token = wl_token(scan->source, index);
        if (!token->in_directive && wl_token_among(scan->source, index, "; { }") &&
            is_active(scan, token->offset))
            return token->offset;
    }
    return scan->source->size;
}

/* Takes `text`. The directive begins with `start`, and the token `next` follows it. */
static void add_directive(const Scan *scan, DirectiveKind kind, const WlToken *start, guint next,
                          char *text)
{
    const WlPosition position = wl_lines_position(scan->source->lines, start->offset);
    Directive directive = {
        .kind = kind,
        .first = start->offset,
        .in_macro = start->in_directive && !start->begins_directive && kind == DIRECTIVE_OPENMP,
        .place = {scan->file->path, position.line, position.column},
        .text = text,
    };
    if (directive.in_macro) {
        const gboolean has_target = wl_token_next(scan->source, next - 1) == next;
        directive.first = directive.last =
            has_target ? wl_token(scan->source, next)->offset : start->offset;
    } else if (kind == DIRECTIVE_RANGE && next > 0 && wl_token_is(scan->source, next - 1, ";") &&
               wl_token_position(scan->source, next - 1).line == position.line) {
        /* A comment at the end of a statement's line is about that statement. */
        directive.first = (guint)wl_lines_start(scan->source->lines, position.line);
        directive.last = start->offset;
    } else {
        directive.last = find_reach(scan, next);
    }
    g_array_append_val(scan->file->directives, directive);
}

/* Returns the text of a pragma that begins at token `index`, if one does, and where it ends. */
static char *pragma_at(const Scan *scan, guint index, guint *end)
{
    const WlSource *source = scan->source;
    if (wl_token(source, index)->begins_directive && wl_token_is(source, index + 1, "pragma")) {
        *end = wl_token_directive_end(source, index);
        return wl_token_is(source, index + 2, "omp") ? join_tokens(source, index, *end) : NULL;
    }
    if (!wl_token_is_name(source, index) || wl_token_is(source, index - 1, "define"))
        return NULL;
    g_autofree char *name = wl_token_text(source, index);
    const char *body = g_str_equal(name, "_Pragma")
                           ? ""
                           : g_hash_table_lookup(scan->lowering->pragma_macros, name);
    if (!body)
        return NULL;
    const guint close = wl_token_partner(source, index + 1);
    *end = (wl_token_is(source, close, ")") && close > index ? close : index) + 1;
    g_autofree char *arguments = join_tokens(source, index + 1, *end);
    return has_word(body, "omp") || has_word(arguments, "omp") ? g_strconcat(arguments, body, NULL)
                                                               : NULL;
}

static gint compare_directives(gconstpointer first, gconstpointer second)
{
    const WlPlace a = ((const Directive *)first)->place, b = ((const Directive *)second)->place;
    return a.line != b.line ? (int)a.line - (int)b.line : (int)a.column - (int)b.column;
}

static void scan_file(Lowering *lowering, SourceFile *file)
{
    g_autoptr(GBytes) bytes = g_bytes_new_static(file->text, file->size);
    g_autoptr(WlSource) source = wl_source_new("", bytes);
    CXSourceRangeList *skipped = clang.getSkippedRanges(lowering->unit, file->handle);
    const Scan scan = {lowering, file, source, skipped};
    for (guint i = 0, end = 0; i < source->tokens->len; i = end) {
        end = i + 1;
        g_autofree char *pragma = pragma_at(&scan, i, &end);
        if (pragma && is_active(&scan, wl_token(source, i)->offset))
            add_directive(&scan, DIRECTIVE_OPENMP, wl_token(source, i), end,
                          g_steal_pointer(&pragma));
    }
    WL_FOR_EACH(const WlToken, comment, source->comments, wl_span_all(source->comments)) {
        g_autofree char *text = g_strndup(file->text + comment->offset, comment->length);
        const char *marker = strstr(text, "warplint:");
        if (marker && wl_regex_matches("^warplint:\\s*ranges?\\b|range\\[", marker) &&
            is_active(&scan, comment->offset))
            add_directive(&scan, DIRECTIVE_RANGE, comment, wl_token_at(source, comment->offset),
                          g_strdup(marker));
    }
    g_array_sort(file->directives, compare_directives);
    clang.disposeSourceRangeList(skipped);
}

static void clear_directive(gpointer directive)
{
    g_free(((Directive *)directive)->text);
}

GArray *file_directives(Lowering *lowering, SourceFile *file)
{
    if (!file->directives) {
        file->directives = g_array_new(FALSE, FALSE, sizeof(Directive));
        g_array_set_clear_func(file->directives, clear_directive);
        if (may_have_directives(lowering, file))
            scan_file(lowering, file);
    }
    return file->directives;
}
