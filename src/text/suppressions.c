#include "text/suppressions.h"

#include "base/regex.h"
#include "base/tables.h"
#include "text/guards.h"
#include "text/statements.h"

static const char directive[] = "\\bwarplint:[ \\t]*+ignore([-_]file)?\\b"
                                "(?:[ \\t]*+\\[([^\\[\\]\\r\\n]*+)\\])?";

enum {
    GROUP_FILE = 1,
    GROUP_IDS
};

struct WlSuppressions {
    WlSources *sources;
    GHashTable *by_file; /* interned paths, to GArrays */
};

WlSuppressions *wl_suppressions_new(WlSources *sources)
{
    WlSuppressions *suppressions = g_new(WlSuppressions, 1);
    suppressions->sources = sources;
    suppressions->by_file = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
    return suppressions;
}

void wl_suppressions_free(WlSuppressions *suppressions)
{
    g_hash_table_unref(suppressions->by_file);
    g_free(suppressions);
}

/* The one of the sorted `ranges` that holds `offset`. `cursor` saves the place for the next,
 * greater offset. */
static const WlByteRange *find_range(const GArray *ranges, gsize offset, guint *cursor)
{
    for (; *cursor < ranges->len; ++*cursor) {
        const WlByteRange *range = &g_array_index(ranges, WlByteRange, *cursor);
        if (offset < range->end)
            return range->start <= offset ? range : NULL;
    }
    return NULL;
}

/* The last token of a macro's use that begins at `first` and is a statement without a semicolon:
 * another statement begins on a later line. WL_NO_TOKEN if it is no such thing. */
static guint bare_macro_end(const WlSource *source, guint first)
{
    g_autofree char *name = wl_token_text(source, first);
    const guint open = wl_token_next(source, first);
    const gboolean has_arguments = wl_token_is(source, open, "(");
    const guint last = has_arguments ? wl_token_partner(source, open) : first;
    const guint next = wl_token_next(source, last);
    const gboolean is_macro = has_arguments ? wl_token_is_name(source, first) &&
                                                  !wl_token_opens_head(source, open) &&
                                                  !wl_regex_matches("^_[_A-Z]|^alignas$", name)
                                            : wl_regex_matches("^[A-Z][A-Z\\d_]++$", name);
    return is_macro && !wl_token_among(source, next, "__global__ __device__ void static") &&
                   wl_token_is_name(source, next) &&
                   wl_token_position(source, next).line > wl_token_position(source, last).line
               ? last
               : WL_NO_TOKEN;
}

/* Of a row of such macros, keeps those on the comment's line, or else the first after it. */
static WlTokenRange cut_at_bare_macros(WlTokenRange range, const WlToken *comment)
{
    const WlSource *source = range.source;
    const guint line = wl_lines_position(source->lines, comment->offset).line;
    for (guint end; (end = bare_macro_end(source, range.first)) < range.last;) {
        if (wl_token_position(source, end).line >= line)
            return (WlTokenRange){source, range.first, end};
        range.first = wl_token_next(source, end);
    }
    return range;
}

/* Whether the directive at `offset` was in a comment of its own before its line or its block was
 * commented out. */
static gboolean is_commented_out(const WlSource *source, const WlToken *comment, gsize offset)
{
    g_autofree char *before = g_strndup(source->text + comment->offset, offset - comment->offset);
    const gboolean follows_code =
        wl_token_position(source, wl_token_at(source, comment->offset) - 1).line ==
            wl_lines_position(source->lines, comment->offset).line &&
        wl_token_at(source, comment->offset) > 0;
    return !follows_code &&
           wl_regex_matches("(?:[;{}),]|^/[/*]\\s|[\\r\\n])\\s*/[/*]\\s*$", before);
}

static void attach_statement(WlSuppression *suppression, const WlSource *source,
                             const WlToken *comment)
{
    const WlTokenRange beside = wl_statements_beside(source, comment);
    if (!beside.source)
        return;
    const WlTokenRange statement = cut_at_bare_macros(beside, comment);
    suppression->first_line = wl_token_position(source, statement.first).line;
    suppression->last_line = wl_token_position(source, statement.last).line;
    for (guint i = statement.first; i <= statement.last; i = wl_token_next(source, i))
        suppression->calls |=
            wl_token_is(source, i, "(") || (i < statement.last && wl_token_is(source, i, "{"));
}

static void add_each_id(GArray *list, WlSuppression suppression, const char *ids)
{
    g_auto(GStrv) rules = g_strsplit_set(ids, ", \t;", -1);
    const guint before = list->len;
    for (char **rule = rules; *rule; rule++) {
        if (**rule) {
            suppression.rule = g_strdup(*rule);
            g_array_append_val(list, suppression);
        }
    }
    if (list->len == before)
        g_array_append_val(list, suppression);
}

static void read_comments(GArray *list, const WlSource *source)
{
    g_autoptr(GArray) conditionals = wl_source_conditionals(source);
    g_autoptr(WlRegexSearch) search = wl_regex_search(directive, "", 0);
    guint cursor = 0;
    WL_FOR_EACH(const WlToken, comment, source->comments, wl_span_all(source->comments)) {
        wl_regex_restart(search, source->text + comment->offset, comment->length);
        while (wl_regex_next(search)) {
            const gsize at = comment->offset + wl_regex_range(search, 0).start;
            if (is_commented_out(source, comment, at))
                continue;
            WlSuppression suppression = {
                .position = wl_lines_position(source->lines, at),
                .whole_file = wl_regex_has(search, GROUP_FILE),
                .conditional = find_range(conditionals, at, &cursor) != NULL,
            };
            if (suppression.whole_file)
                suppression.conditional = conditionals->len > 0;
            else
                attach_statement(&suppression, source, comment);
            g_autofree char *ids = wl_regex_text(search, GROUP_IDS);
            add_each_id(list, suppression, ids);
        }
    }
}

static void clear_suppression(gpointer suppression)
{
    g_free(((WlSuppression *)suppression)->rule);
}

static GArray *list_of(WlSuppressions *suppressions, const char *file)
{
    file = wl_sources_intern(suppressions->sources, file);
    GArray *list = g_hash_table_lookup(suppressions->by_file, file);
    if (list)
        return list;
    list = g_array_new(FALSE, FALSE, sizeof(WlSuppression));
    g_array_set_clear_func(list, clear_suppression);
    g_hash_table_insert(suppressions->by_file, (gpointer)file, list);

    static const char mark[] = "warplint:";
    GBytes *text = wl_sources_text(suppressions->sources, file);
    const gsize size = text ? g_bytes_get_size(text) : 0;
    if (size > 0 && memmem(g_bytes_get_data(text, NULL), size, mark, sizeof mark - 1))
        read_comments(list, wl_sources_lexed(suppressions->sources, file));
    return list;
}

const GArray *wl_suppressions_in(WlSuppressions *suppressions, const char *file)
{
    return list_of(suppressions, file);
}

gboolean wl_suppressions_cover(WlSuppressions *suppressions, const char *rule, const char *file,
                               guint line)
{
    GArray *list = list_of(suppressions, file);
    gboolean covered = FALSE;
    WL_FOR_EACH(WlSuppression, suppression, list, wl_span_all(list)) {
        if (wl_suppression_spans(suppression, line) && g_strcmp0(suppression->rule, rule) == 0)
            covered = suppression->used = TRUE;
    }
    return covered;
}
