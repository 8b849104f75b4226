#include "rules/core/passage.h"

#include "base/regex.h"
#include "text/lexer.h"

typedef struct {
    char *code;
    WlLines *lines;
} File;

static char *code_of(const char *text, gsize size)
{
    char *code = g_strndup(text, size);
    WlLexer lexer = wl_lexer_start(text, size);
    for (WlToken token; wl_lexer_next(&lexer, &token);) {
        if (token.kind != WL_TOKEN_COMMENT && token.kind != WL_TOKEN_STRING)
            continue;
        const guint kept = token.kind == WL_TOKEN_STRING;
        for (gsize i = token.offset + kept; i < token.offset + token.length - kept; i++)
            code[i] = text[i] == '\n' ? '\n' : ' ';
    }
    return code;
}

static void file_free(gpointer data)
{
    File *file = data;
    g_free(file->code);
    wl_lines_free(file->lines);
    g_free(file);
}

GHashTable *wl_passage_files_new(void)
{
    return g_hash_table_new_full(NULL, NULL, NULL, file_free);
}

static const File *file_of(const WlSubject *subject, WlString name, GBytes *text)
{
    File *file = g_hash_table_lookup(subject->code, GUINT_TO_POINTER(name));
    if (!file) {
        file = g_new(File, 1);
        *file = (File){code_of(g_bytes_get_data(text, NULL), g_bytes_get_size(text)),
                       wl_lines_new(text)};
        g_hash_table_insert(subject->code, GUINT_TO_POINTER(name), file);
    }
    return file;
}

WlPassage *wl_passage_around(const WlSubject *subject, WlPlace place)
{
    const WlCheckRequest *request = subject->request;
    GBytes *bytes = request->source && place.line
                        ? request->source(request->data, wl_text(subject, place.file))
                        : NULL;
    WlPassage source = {.file = place.file};
    source.text = bytes ? g_bytes_get_data(bytes, &source.size) : NULL;
    if (!source.text)
        return NULL;
    const File *file = file_of(subject, place.file, bytes);
    const gssize at = wl_lines_offset(file->lines, (WlPosition){place.line, place.column});
    if (at < 0 || (gsize)at >= source.size)
        return NULL;
    source.at = at;
    source.code = file->code;
    source.lines = file->lines;
    return g_memdup2(&source, sizeof source);
}

gsize wl_passage_line_start(const WlPassage *source, gsize offset)
{
    return wl_lines_start(source->lines, wl_lines_position(source->lines, offset).line);
}

static gboolean follows_backslash(const WlPassage *source, gsize line_start)
{
    const char *text = source->text + line_start;
    return (line_start >= 2 && text[-2] == '\\') ||
           (line_start >= 3 && text[-2] == '\r' && text[-3] == '\\');
}

static gboolean is_in_directive(const WlPassage *source, gsize offset)
{
    gsize start = wl_passage_line_start(source, offset);
    while (follows_backslash(source, start))
        start = wl_passage_line_start(source, start - 1);
    return source->code[wl_passage_skip(source, start)] == '#';
}

WlPassage *wl_passage_of(const WlSubject *subject, WlExcerpt excerpt)
{
    const char *text = wl_text(subject, excerpt.text);
    g_autoptr(WlPassage) source = *text ? wl_passage_around(subject, excerpt.place) : NULL;
    if (!source || strlen(text) > source->size - source->at ||
        memcmp(source->text + source->at, text, strlen(text)) != 0 ||
        is_in_directive(source, source->at))
        return NULL;
    return g_steal_pointer(&source);
}

WlPlace wl_passage_place(const WlPassage *source, gsize offset)
{
    const WlPosition position = wl_lines_position(source->lines, offset);
    return (WlPlace){source->file, position.line, position.column};
}

gsize wl_passage_skip_back(const WlPassage *source, gsize offset)
{
    while (offset > 0 && g_ascii_isspace(source->code[offset - 1]))
        offset--;
    return offset;
}

gsize wl_passage_skip(const WlPassage *source, gsize offset)
{
    while (offset < source->size && g_ascii_isspace(source->code[offset]))
        offset++;
    return offset;
}

/* Whether the code from the start of its line to `end` matches. */
static gboolean line_matches(const WlPassage *source, gsize end, const char *pattern)
{
    const gsize start = wl_passage_line_start(source, end);
    g_autofree char *line = g_strndup(source->code + start, end - start);
    return wl_regex_matches(pattern, line);
}

static int nesting(char c)
{
    return (c == '(' || c == '[' || c == '{') - (c == ')' || c == ']' || c == '}');
}

/* The offset of the bracket that the one just before `end` closes, or 0. */
static gsize opening_bracket(const WlPassage *source, gsize end)
{
    for (int depth = 0; end > 0;)
        if ((depth += nesting(source->code[--end])) == 0)
            break;
    return end;
}

WlSlot wl_passage_slot(const WlPassage *source)
{
    const gsize end = wl_passage_skip_back(source, source->at);
    if (end == 0 || is_in_directive(source, end - 1))
        return WL_SLOT_OTHER;
    if (line_matches(source, end, "(?:[;{}]|\\b(?:case\\b[^?;]*[^:]|default\\s*):)$"))
        return WL_SLOT_STATEMENT;
    if (line_matches(source, end, "\\b(?:else|do)$"))
        return WL_SLOT_BODY;
    if (source->code[end - 1] == ')' &&
        line_matches(source, wl_passage_skip_back(source, opening_bracket(source, end)),
                     "\\b(?:if|constexpr|for|while)$"))
        return WL_SLOT_BODY;
    return WL_SLOT_OTHER;
}

gsize wl_passage_statement_end(const WlPassage *source)
{
    int depth = 0;
    for (gsize i = source->at; i < source->size; i++) {
        const char c = source->code[i];
        depth += nesting(c);
        if (depth < 0 || c == '#')
            break;
        if (depth == 0 && c == ';')
            return i + 1;
    }
    return 0;
}

char *wl_passage_rest_of_function(const WlPassage *source)
{
    const char *start = source->code + wl_passage_line_start(source, source->at);
    const char *end = strstr(start, "\n}");
    return end ? g_strndup(start, end - start) : g_strdup(start);
}

gssize wl_code_find_outside(const char *code, char wanted, guint *count)
{
    gssize last = -1;
    guint found = 0;
    int depth = 0;
    for (gssize i = 0; code[i]; i++) {
        depth += nesting(code[i]);
        if (depth == 0 && code[i] == wanted) {
            last = i;
            found++;
        }
    }
    if (count)
        *count = found;
    return last;
}
