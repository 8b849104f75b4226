/* Finds what only the tokens show: OpenMP pragmas, and comments that declare ranges. */
#include "base/regex.h"
#include "frontend/lower/lowering.h"
#include "text/lexer.h"

#define MAX_MACRO_TEXT 1000

typedef struct {
    guint start, end;
    CXTokenKind kind;
    gboolean starts_line, in_directive;
    CXSourceLocation location;
} Token;

typedef struct {
    Lowering *lowering;
    SourceFile *file;
    const Token *tokens;
    guint count;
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

static gboolean breaks_line(const char *text, guint from, guint to)
{
    gboolean spliced = FALSE;
    for (guint i = from; i < to; i++) {
        if (text[i] == '\n' && !spliced)
            return TRUE;
        spliced = text[i] == '\\' || (spliced && text[i] != '\n');
    }
    return FALSE;
}

static gint compare_ranges(gconstpointer one, gconstpointer other)
{
    const guint first = ((const CXSourceRange *)one)->begin_int_data;
    const guint second = ((const CXSourceRange *)other)->begin_int_data;
    return (first > second) - (first < second);
}

/* The tokens that the preprocessor did not skip. */
static GArray *active_tokens(const Lowering *lowering, const SourceFile *file)
{
    CXTranslationUnit unit = lowering->unit;
    CXToken *raw = NULL;
    unsigned count = 0;
    clang.tokenize(unit,
                   clang.getRange(clang.getLocationForOffset(unit, file->handle, 0),
                                  clang.getLocationForOffset(unit, file->handle, file->size)),
                   &raw, &count);
    CXSourceRangeList *skipped = clang.getSkippedRanges(unit, file->handle);
    if (skipped->count > 0)
        qsort(skipped->ranges, skipped->count, sizeof *skipped->ranges, compare_ranges);
    GArray *tokens = g_array_sized_new(FALSE, FALSE, sizeof(Token), count);
    Token token = {0};
    for (guint i = 0, range = 0; i < count; i++) {
        const CXSourceRange extent = clang.getTokenExtent(unit, raw[i]);
        token.location = clang.getRangeStart(extent);
        token.start = offset_of(token.location);
        token.starts_line = i == 0 || breaks_line(file->text, token.end, token.start);
        token.end = offset_of(clang.getRangeEnd(extent));
        token.kind = clang.getTokenKind(raw[i]);
        if (token.starts_line)
            token.in_directive = file->text[token.start] == '#';
        while (range < skipped->count &&
               offset_of(clang.getRangeEnd(skipped->ranges[range])) <= token.start)
            range++;
        if (range == skipped->count ||
            token.start < offset_of(clang.getRangeStart(skipped->ranges[range])))
            g_array_append_val(tokens, token);
    }
    clang.disposeSourceRangeList(skipped);
    clang.disposeTokens(unit, raw, count);
    return tokens;
}

/* The tokens from `first` up to `end`, without comments. */
static char *join_tokens(const Scan *scan, guint first, guint end)
{
    GString *text = g_string_new(NULL);
    for (const Token *token = scan->tokens + first; token < scan->tokens + end; token++) {
        if (token->kind == CXToken_Comment)
            continue;
        g_string_append_len(text, scan->file->text + token->start, token->end - token->start);
        g_string_append_c(text, ' ');
    }
    return g_string_free(text, FALSE);
}

static gboolean token_is(const Scan *scan, guint index, const char *text)
{
    const Token *token = scan->tokens + index;
    return index < scan->count && token->end - token->start == strlen(text) &&
           memcmp(scan->file->text + token->start, text, strlen(text)) == 0;
}

static guint after_arguments(const Scan *scan, guint index)
{
    int depth = 0;
    for (; index < scan->count && (depth > 0 || token_is(scan, index, "(")); index++) {
        depth += token_is(scan, index, "(") - token_is(scan, index, ")");
        if (depth == 0)
            return index + 1;
    }
    return index;
}

/* Takes `text`. What the directive applies to begins before the next `;`, `{` or `}`. */
static void add_directive(const Scan *scan, DirectiveKind kind, guint first, guint end, char *text)
{
    const Token *start = scan->tokens + first;
    Directive directive = {
        .kind = kind,
        .first = start->start,
        .in_macro = start->in_directive && !start->starts_line && kind == DIRECTIVE_OPENMP,
        .place = position_written(scan->lowering, start->location).place,
        .text = text,
    };
    if (directive.in_macro) {
        const gboolean has_target = end < scan->count && !scan->tokens[end].starts_line;
        directive.first = directive.last = has_target ? scan->tokens[end].start : start->start;
    } else {
        while (end < scan->count && (scan->tokens[end].in_directive ||
                                     !(token_is(scan, end, ";") || token_is(scan, end, "{") ||
                                       token_is(scan, end, "}"))))
            end++;
        directive.last = end < scan->count ? scan->tokens[end].start : scan->file->size;
    }
    g_array_append_val(scan->file->directives, directive);
}

/* Returns the text of a pragma that begins at token `index`, if one does, and where it ends. */
static char *pragma_at(const Scan *scan, guint index, guint *end)
{
    const Token *token = scan->tokens + index;
    if (token->starts_line && token->in_directive && token_is(scan, index + 1, "pragma")) {
        for (*end = index + 1; *end < scan->count && !scan->tokens[*end].starts_line;)
            ++*end;
        return token_is(scan, index + 2, "omp") ? join_tokens(scan, index, *end) : NULL;
    }
    if (token->kind != CXToken_Identifier || (index > 0 && token_is(scan, index - 1, "define")))
        return NULL;
    g_autofree char *name = g_strndup(scan->file->text + token->start, token->end - token->start);
    const char *body = g_str_equal(name, "_Pragma")
                           ? ""
                           : g_hash_table_lookup(scan->lowering->pragma_macros, name);
    if (!body)
        return NULL;
    *end = after_arguments(scan, index + 1);
    g_autofree char *arguments = join_tokens(scan, index + 1, *end);
    return has_word(body, "omp") || has_word(arguments, "omp") ? g_strconcat(arguments, body, NULL)
                                                               : NULL;
}

static void scan_file(Lowering *lowering, SourceFile *file)
{
    g_autoptr(GArray) tokens = active_tokens(lowering, file);
    const Scan scan = {lowering, file, (const Token *)tokens->data, tokens->len};
    for (guint i = 0, end = 0; i < scan.count; i = end) {
        const Token *token = scan.tokens + i;
        end = i + 1;
        if (token->kind == CXToken_Comment) {
            g_autofree char *comment =
                g_strndup(file->text + token->start, token->end - token->start);
            const char *marker = strstr(comment, "warplint:");
            if (marker && strstr(marker, "range["))
                add_directive(&scan, DIRECTIVE_RANGE, i, end, g_strdup(marker));
        } else {
            char *pragma = pragma_at(&scan, i, &end);
            if (pragma)
                add_directive(&scan, DIRECTIVE_OPENMP, i, end, pragma);
        }
    }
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
