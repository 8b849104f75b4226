#include "gate/likeness.h"

#include "base/regex.h"
#include "gate/quotes.h"

#define NAME "\\b[A-Za-z_]\\w*+"

char *wl_code_shape(const char *code)
{
    return wl_regex_replace(NAME, code, "_");
}

char *wl_message_figures(const char *message)
{
    return wl_regex_replace("(?:" NAME "|\\D)++", message, " ");
}

/* A function's name without template arguments, and without the digits that a test macro takes from
 * __LINE__ or __COUNTER__. */
static char *stem_of(const WlRecord *record)
{
    return wl_regex_replace("<.*>|\\d+", record->function, "");
}

static char *key_in_function(const WlRecord *record, const char *file, const char *text)
{
    g_autofree char *stem = stem_of(record);
    return g_strjoin("\n", file, stem, text, NULL);
}

static char *key_of_figures(const WlRecord *record, const char *file)
{
    g_autofree char *figures = record->message ? wl_message_figures(record->message) : NULL;
    return figures ? key_in_function(record, file, figures) : NULL;
}

static char *unchanged(const WlRecord *record)
{
    return g_strjoin("\n", record->file, record->function, record->code, NULL);
}

static char *function_renumbered(const WlRecord *record)
{
    return key_in_function(record, record->file, record->code);
}

static char *statement_edited(const WlRecord *record)
{
    return key_of_figures(record, record->file);
}

/* A finding about a whole kernel's memory sits on whichever array is the largest. */
static char *other_array(const WlRecord *record)
{
    return record->bytes ? key_in_function(record, record->file, "") : NULL;
}

static char *function_moved(const WlRecord *record)
{
    return key_in_function(record, "", record->code);
}

static char *statement_moved(const WlRecord *record)
{
    return g_strdup(record->code);
}

static char *names_changed(const WlRecord *record)
{
    return wl_code_shape(record->code);
}

static char *moved_and_edited(const WlRecord *record)
{
    return key_of_figures(record, "");
}

static gboolean file_is_gone(const WlRecord *old, const WlRecord *now G_GNUC_UNUSED,
                             const WlResults *results)
{
    return !wl_sources_stamp(results->sources, old->file);
}

/* Otherwise the present finding may be a copy of one that the run has not seen. */
static gboolean has_left(const WlRecord *old, const WlRecord *now, const WlResults *results)
{
    return old->is_covered || g_str_equal(old->file, now->file) || file_is_gone(old, now, results);
}

static gboolean unit_still_launches(const WlRecord *old, const WlFacts *facts)
{
    const char *chevrons = strstr(old->code, "<<<");
    g_autofree char *kernel = g_strndup(old->code, chevrons ? chevrons - old->code : 0);
    WL_FOR_EACH(const WlLaunch, launch, facts->launches, wl_span_all(facts->launches))
        if (chevrons && g_str_equal(wl_facts_string(facts, launch->kernel.text), kernel) &&
            g_str_equal(wl_facts_string(facts, launch->function), old->function) &&
            g_str_equal(wl_facts_string(facts, launch->place.file), old->file))
            return TRUE;
    return FALSE;
}

/* If the old function still launches that kernel, its fault was mended and another was added. */
static gboolean has_left_function(const WlRecord *old, const WlRecord *now,
                                  const WlResults *results)
{
    for (guint i = 0; i < results->units->len; i++) {
        const WlUnitResult *result = results->units->pdata[i];
        if (result->facts && unit_still_launches(old, result->facts))
            return FALSE;
    }
    return has_left(old, now, results);
}

static gboolean file_has_name(const WlResults *results, const char *file, const char *name)
{
    const WlSource *source = wl_sources_lexed(results->sources, file);
    guint offset = 0;
    for (guint at; (at = wl_token_search(source, name, &offset)) != WL_NO_TOKEN;)
        if (wl_token_is(source, at, name))
            return TRUE;
    return FALSE;
}

/* Whether each name of `before` stands at the same place of `after`, or is gone from the file. A
 * name that `after` extends may remain, as when `scan` becomes a wrapper of `scan_kernel`. */
static gboolean only_renames(const char *before, const char *after, const char *file,
                             const WlResults *results)
{
    g_autoptr(WlRegexSearch) olds = wl_regex_search(NAME, before, strlen(before));
    g_autoptr(WlRegexSearch) news = wl_regex_search(NAME, after, strlen(after));
    while (wl_regex_next(olds)) {
        g_autofree char *old = wl_regex_text(olds, 0);
        g_autofree char *now = wl_regex_next(news) ? wl_regex_text(news, 0) : g_strdup("");
        if (!strstr(now, old) && file_has_name(results, file, old))
            return FALSE;
    }
    return TRUE;
}

static gboolean was_renamed(const WlRecord *old, const WlRecord *now, const WlResults *results)
{
    return (g_str_equal(old->file, now->file) || file_is_gone(old, now, results)) &&
           only_renames(old->function, now->function, now->file, results) &&
           only_renames(old->code, now->code, now->file, results);
}

const WlLikeness wl_likenesses[] = {
    {unchanged, NULL},
    {function_renumbered, NULL},
    {statement_edited, NULL},
    {other_array, NULL},
    {function_moved, has_left},
    {statement_moved, has_left_function},
    {names_changed, was_renamed},
    {moved_and_edited, file_is_gone},
    {NULL, NULL},
};
