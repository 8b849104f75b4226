/* Findings as a compiler prints them. Editors misread source lines, so only a terminal gets them.
 */
#include "base/paths.h"
#include "base/regex.h"
#include "report/escape.h"
#include "report/formats.h"
#include "report/style.h"

enum {
    GUTTER = 8, /* "   88 | " */
    TAB_STOP = 4,
};

static void print_line(GString *out, const WlOutput *output, const WlLocation *where, WlLevel level,
                       const char *label, const char *message, const char *rule)
{
    g_autofree char *path = wl_display_path(where->file);
    g_autofree char *place = g_strdup_printf("%s:%u:%u:", path, where->line, where->column);
    g_autofree char *printable_place = wl_printable(place);
    g_autofree char *word = g_strconcat(label, ":", NULL);
    /* Vim takes what stands in double quotes for a file's name. */
    g_autofree char *text = g_strdelimit(wl_printable(message), "\"", '\'');

    wl_append_styled(out, output, rule ? WL_STYLE_BOLD : WL_STYLE_PLAIN, printable_place);
    g_string_append_c(out, ' ');
    wl_append_styled(out, output, wl_level_style(level), word);
    g_string_append_c(out, ' ');
    wl_append_styled(out, output, rule ? WL_STYLE_BOLD : WL_STYLE_PLAIN, text);
    if (rule)
        g_string_append_printf(out, " [%s]", rule);
    g_string_append_c(out, '\n');
}

/* Appends a part of a source line, with its tabs as spaces. */
static void append_code(GString *shown, const char *text, gsize length)
{
    g_autofree char *part = g_strndup(text, length);
    g_auto(GStrv) runs = g_strsplit(part, "\t", -1);
    for (GStrv run = runs; *run; run++) {
        wl_append_printable(shown, *run);
        if (run[1])
            wl_append_repeated(shown, " ", TAB_STOP);
    }
}

/* Moves `offset` back to the start of its character. */
static gsize character_start(const char *text, gsize offset)
{
    while (offset > 0 && ((guchar)text[offset] & 0xC0) == 0x80)
        offset--;
    return offset;
}

static void print_excerpt(GString *out, const WlOutput *output, WlSources *sources,
                          const WlLocation *where, WlLevel level)
{
    const WlLines *lines = wl_lines_of(sources, where->file);
    g_autofree char *text = wl_lines_text(lines, where->line);
    const gsize length = strlen(text), caret = MAX(where->column, 1) - 1;
    if (caret >= length)
        return;

    /* Of a long line, only the part around the caret. */
    const gsize room = wl_page_width(output) - GUTTER - 2 * strlen("...");
    const gboolean scrolled = length > room && caret > room / 2;
    const gsize first = scrolled ? character_start(text, caret - room / 2) : 0;
    const gsize last = MAX(character_start(text, MIN(first + room, length)), caret);
    const gsize name_end = MIN(wl_lines_name_end(lines, wl_position_of(where)) - 1, last);

    g_autoptr(GString) shown = g_string_new(NULL);
    g_string_printf(shown, "%5u | %s", where->line, scrolled ? "..." : "");
    const guint number_width = strchr(shown->str, '|') - shown->str;
    append_code(shown, text + first, caret - first);
    const guint before = wl_text_width(shown->str);
    append_code(shown, text + caret, name_end - caret);
    const guint marked = wl_text_width(shown->str) - before;
    append_code(shown, text + name_end, last - name_end);
    g_string_append_printf(out, "%s%s\n%*s|%*s", shown->str, last < length ? "..." : "",
                           (int)number_width, "", (int)(before - number_width - 1), "");

    g_string_assign(shown, "^");
    wl_append_repeated(shown, "~", MAX(marked, 1) - 1);
    wl_append_styled(out, output, wl_level_style(level), shown->str);
    g_string_append_c(out, '\n');
}

static gboolean same_line(const WlLocation *a, const WlLocation *b)
{
    return a->line == b->line && strcmp(a->file, b->file) == 0;
}

static void print_suggestion(GString *out, const WlOutput *output, const WlEdit *edit)
{
    g_autofree char *text = *edit->old_text
                                ? g_strdup_printf("suggested edit: replace '%s' with '%s'",
                                                  edit->old_text, edit->new_text)
                                : g_strdup_printf("suggested edit: insert '%s'", edit->new_text);
    g_autofree char *line = wl_regex_replace("\\s+", text, " ");
    print_line(out, output, &edit->where, WL_LEVEL_ADVICE, "note", line, NULL);
}

/* One missing header can keep hundreds of places from being checked, and its cure is said once. */
static gboolean repeats_a_cure(const WlFinding *finding, GHashTable *cures)
{
    if (!g_str_equal(finding->rule, "not-analysed") || finding->notes->len != 1)
        return FALSE;
    return !g_hash_table_add(cures, ((const WlNote *)finding->notes->pdata[0])->message);
}

/* From the first advice of each function and rule, to all of it. */
static GHashTable *group_advice(const GPtrArray *findings)
{
    GHashTable *groups = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < findings->len; i++) {
        WlFinding *finding = findings->pdata[i];
        if (finding->level != WL_LEVEL_ADVICE)
            continue;
        char *key = g_strjoin("\n", finding->rule, finding->where.file, finding->function, NULL);
        GPtrArray *group = g_hash_table_lookup(by_key, key);
        if (!group)
            g_hash_table_insert(groups, finding, group = g_ptr_array_new());
        g_hash_table_insert(by_key, key, group);
        g_ptr_array_add(group, finding);
    }
    return groups;
}

/* Only the places of the fault and its cure follow. The rest of the group is listed by line, unless
 * it is news. */
static void print_advice(GString *out, const WlOutput *output, const WlResults *results,
                         const GPtrArray *group)
{
    enum {
        MOST_NOTES = 4
    };
    const WlFinding *first = group->pdata[0];
    print_line(out, output, &first->where, WL_LEVEL_ADVICE, "advice", first->message, first->rule);
    if (output->terminal)
        print_excerpt(out, output, results->sources, &first->where, WL_LEVEL_ADVICE);
    guint notes = 0;
    for (guint i = 0; i < first->notes->len; i++) {
        const WlNote *note = first->notes->pdata[i];
        if ((note->fault ? !strstr(first->message, note->message) : i == 0) &&
            i + 1 < first->notes->len && notes++ < MOST_NOTES)
            print_line(out, output, &note->where, WL_LEVEL_ADVICE, "note", note->message, NULL);
    }
    g_autoptr(GString) lines = g_string_new(NULL);
    for (guint i = 1; i < group->len; i++) {
        const WlFinding *other = group->pdata[i];
        if (other->is_news)
            print_line(out, output, &other->where, WL_LEVEL_ADVICE, "note", other->message, NULL);
        else
            g_string_append_printf(lines, "%s%u",
                                   lines->len       ? ", "
                                   : group->len > 2 ? "likewise at lines "
                                                    : "likewise at line ",
                                   other->where.line);
    }
    if (lines->len)
        print_line(out, output, &((const WlFinding *)group->pdata[1])->where, WL_LEVEL_ADVICE,
                   "note", lines->str, NULL);
    if (first->notes->len > 0) {
        const WlNote *cure = first->notes->pdata[first->notes->len - 1];
        print_line(out, output, &cure->where, WL_LEVEL_ADVICE, "note", cure->message, NULL);
    }
    if (output->terminal)
        g_string_append_c(out, '\n');
}

void wl_print_text(GString *out, const WlResults *results, const WlOutput *output)
{
    g_autoptr(GHashTable) cures = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) groups = group_advice(results->findings);
    for (guint i = 0; i < results->findings->len; i++) {
        const WlFinding *finding = results->findings->pdata[i];
        const GPtrArray *group = g_hash_table_lookup(groups, finding);
        if (finding->level == WL_LEVEL_ADVICE) {
            if (group)
                print_advice(out, output, results, group);
            continue;
        }
        const WlLocation *shown = &finding->where;
        print_line(out, output, shown, finding->level, wl_level_word(finding->level),
                   finding->message, finding->rule);
        if (repeats_a_cure(finding, cures))
            continue;
        if (output->terminal)
            print_excerpt(out, output, results->sources, shown, finding->level);
        for (guint n = 0; n < finding->notes->len; n++) {
            const WlNote *note = finding->notes->pdata[n];
            print_line(out, output, &note->where, WL_LEVEL_ADVICE, "note", note->message, NULL);
            if (output->terminal && !same_line(&note->where, shown) &&
                !same_line(&note->where, &finding->where)) {
                shown = &note->where;
                print_excerpt(out, output, results->sources, shown, WL_LEVEL_ADVICE);
            }
        }
        for (guint n = 0; !finding->edits_are_safe && n < finding->edits->len; n++)
            print_suggestion(out, output, finding->edits->pdata[n]);
        if (output->terminal)
            g_string_append_c(out, '\n');
    }
}

void wl_print_concise(GString *out, const WlResults *results, const WlOutput *output)
{
    for (guint i = 0; i < results->findings->len; i++) {
        const WlFinding *finding = results->findings->pdata[i];
        print_line(out, output, &finding->where, finding->level, wl_level_word(finding->level),
                   finding->message, finding->rule);
    }
}

void wl_print_diff(GString *out, const GString *diff, const WlOutput *output)
{
    if (!output->terminal) {
        g_string_append_len(out, diff->str, (gssize)diff->len);
        return;
    }
    g_auto(GStrv) lines = g_strsplit(diff->str, "\n", -1);
    g_autoptr(GString) shown = g_string_new(NULL);
    for (GStrv line = lines; line[0] && line[1]; line++) {
        const char mark = **line;
        const char *style = mark == '+'   ? WL_STYLE_GREEN
                            : mark == '-' ? WL_STYLE_RED
                            : mark == '@' ? WL_STYLE_CYAN
                                          : WL_STYLE_PLAIN;
        append_code(g_string_truncate(shown, 0), *line,
                    strlen(*line) - g_str_has_suffix(*line, "\r"));
        wl_append_styled(out, output, style, shown->str);
        g_string_append_c(out, '\n');
    }
}
