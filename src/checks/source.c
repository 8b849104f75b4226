#include "checks/source.h"

/* Raw strings, comments, numbers (which may hold apostrophes), and other literals. */
static const char not_code[] = "R\"([^ ()\\\\]{0,16})\\(.*?\\)\\1\""
                               "|//(?:[^\\\\\\n]++|\\\\\\r?.)*+"
                               "|/\\*.*?\\*/"
                               "|\\b\\d[\\w']*+(*SKIP)(*FAIL)"
                               "|\"(?:[^\"\\\\\\n]++|\\\\\\r?.)*+\""
                               "|'(?:[^'\\\\\\n]++|\\\\.)*+'";

static char *code_of(const char *text, gsize size)
{
    char *code = g_strndup(text, size);
    g_autoptr(GRegex) regex = g_regex_new(not_code, G_REGEX_RAW | G_REGEX_DOTALL, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match_full(regex, text, (gssize)size, 0, 0, &match, NULL);
    for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        int start = 0, end = 0;
        g_match_info_fetch_pos(match, 0, &start, &end);
        const int kept = text[start] == '/' ? 0 : 1;
        for (int i = start + kept; i < end - kept; i++)
            code[i] = text[i] == '\n' ? '\n' : ' ';
    }
    return code;
}

static gboolean find_offset(const char *text, gsize size, WlPlace place, gsize *offset)
{
    *offset = 0;
    for (guint line = 1; line < place.line; line++) {
        const char *end = memchr(text + *offset, '\n', size - *offset);
        if (!end)
            return FALSE;
        *offset = end + 1 - text;
    }
    *offset += place.column - 1;
    return place.line && place.column && *offset < size;
}

WlSource *wl_source_around(const WlSubject *subject, WlPlace place)
{
    const WlCheckRequest *request = subject->request;
    GBytes *bytes = request->source && place.line
                        ? request->source(request->data, wl_text(subject, place.file))
                        : NULL;
    WlSource source = {.file = place.file};
    source.text = bytes ? g_bytes_get_data(bytes, &source.size) : NULL;
    if (!source.text || !find_offset(source.text, source.size, place, &source.at))
        return NULL;
    gpointer file = GUINT_TO_POINTER(place.file);
    if (!g_hash_table_contains(subject->code, file))
        g_hash_table_insert(subject->code, file, code_of(source.text, source.size));
    source.code = g_hash_table_lookup(subject->code, file);
    return g_memdup2(&source, sizeof source);
}

gsize wl_source_line_start(const WlSource *source, gsize offset)
{
    while (offset > 0 && source->text[offset - 1] != '\n')
        offset--;
    return offset;
}

static gboolean follows_backslash(const WlSource *source, gsize line_start)
{
    const char *text = source->text + line_start;
    return (line_start >= 2 && text[-2] == '\\') ||
           (line_start >= 3 && text[-2] == '\r' && text[-3] == '\\');
}

static gboolean is_in_directive(const WlSource *source, gsize offset)
{
    gsize start = wl_source_line_start(source, offset);
    while (follows_backslash(source, start))
        start = wl_source_line_start(source, start - 1);
    return source->code[wl_source_skip(source, start)] == '#';
}

WlSource *wl_source_of(const WlSubject *subject, WlExcerpt excerpt)
{
    const char *text = wl_text(subject, excerpt.text);
    g_autoptr(WlSource) source = *text ? wl_source_around(subject, excerpt.place) : NULL;
    if (!source || strlen(text) > source->size - source->at ||
        memcmp(source->text + source->at, text, strlen(text)) != 0 ||
        is_in_directive(source, source->at))
        return NULL;
    return g_steal_pointer(&source);
}

WlPlace wl_source_place(const WlSource *source, gsize offset)
{
    WlPlace place = {source->file, 1, offset - wl_source_line_start(source, offset) + 1};
    for (gsize i = 0; i < offset; i++)
        place.line += source->text[i] == '\n';
    return place;
}

gsize wl_source_skip_back(const WlSource *source, gsize offset)
{
    while (offset > 0 && g_ascii_isspace(source->code[offset - 1]))
        offset--;
    return offset;
}

gsize wl_source_skip(const WlSource *source, gsize offset)
{
    while (offset < source->size && g_ascii_isspace(source->code[offset]))
        offset++;
    return offset;
}

/* Whether the code from the start of its line to `end` matches. */
static gboolean line_matches(const WlSource *source, gsize end, const char *pattern)
{
    const gsize start = wl_source_line_start(source, end);
    g_autofree char *line = g_strndup(source->code + start, end - start);
    return wl_code_matches(line, pattern);
}

static int nesting(char c)
{
    return (c == '(' || c == '[' || c == '{') - (c == ')' || c == ']' || c == '}');
}

/* The offset of the bracket that the one just before `end` closes, or 0. */
static gsize opening_bracket(const WlSource *source, gsize end)
{
    for (int depth = 0; end > 0;)
        if ((depth += nesting(source->code[--end])) == 0)
            break;
    return end;
}

WlPosition wl_source_position(const WlSource *source)
{
    const gsize end = wl_source_skip_back(source, source->at);
    if (end == 0 || is_in_directive(source, end - 1))
        return WL_POSITION_OTHER;
    if (line_matches(source, end, "(?:[;{}]|\\b(?:case\\b[^?;]*[^:]|default\\s*):)$"))
        return WL_POSITION_STATEMENT;
    if (line_matches(source, end, "\\b(?:else|do)$"))
        return WL_POSITION_BODY;
    if (source->code[end - 1] == ')' &&
        line_matches(source, wl_source_skip_back(source, opening_bracket(source, end)),
                     "\\b(?:if|constexpr|for|while)$"))
        return WL_POSITION_BODY;
    return WL_POSITION_OTHER;
}

gsize wl_source_statement_end(const WlSource *source)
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

char *wl_source_rest_of_function(const WlSource *source)
{
    const char *start = source->code + wl_source_line_start(source, source->at);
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

gboolean wl_code_matches(const char *code, const char *pattern)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    return regex && g_regex_match(regex, code, 0, NULL);
}
