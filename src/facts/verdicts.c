#include "facts/verdicts.h"

#include <xxhash.h>

void wl_verdicts_init(WlVerdicts *verdicts, WlFacts *facts)
{
    *verdicts = (WlVerdicts){facts, g_array_new(FALSE, TRUE, sizeof(WlVerdict)),
                             g_array_new(FALSE, TRUE, sizeof(WlInputLimit)), 0,
                             g_ptr_array_new_with_free_func(g_free)};
}

void wl_verdicts_clear(WlVerdicts *verdicts)
{
    g_array_unref(verdicts->rows);
    g_array_unref(verdicts->limits);
    g_ptr_array_unref(verdicts->phrases);
}

G_GNUC_PRINTF(2, 0)
static WlString record(WlVerdicts *verdicts, const char *format, va_list arguments)
{
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    return wl_record_text(verdicts->facts, text);
}

WlVerdict *wl_verdict(WlVerdicts *verdicts, guint32 level, WlSite site, const char *format, ...)
{
    GArray *rows = verdicts->rows;
    const WlPlace place = wl_place_of(verdicts, site);
    WL_FOR_EACH(const WlVerdict, known, rows, wl_span_all(rows))
        if (known->rule == verdicts->rule && known->place.file == place.file &&
            known->place.line == place.line)
            return NULL;
    WlVerdict *verdict =
        &g_array_index(g_array_set_size(rows, rows->len + 1), WlVerdict, rows->len - 1);
    verdict->rule = verdicts->rule;
    verdict->level = level;
    verdict->place = place;
    va_list arguments;
    va_start(arguments, format);
    verdict->message = record(verdicts, format, arguments);
    va_end(arguments);
    return verdict;
}

void wl_verdict_note(WlVerdicts *verdicts, WlVerdict *verdict, WlPlace place, gboolean is_fault,
                     const char *format, ...)
{
    if (!verdict)
        return;
    GArray *notes = verdicts->facts->verdict_notes;
    va_list arguments;
    va_start(arguments, format);
    const WlVerdictNote note = {place, record(verdicts, format, arguments), is_fault};
    va_end(arguments);
    verdict->notes.first = verdict->notes.count++ ? verdict->notes.first : notes->len;
    g_array_append_val(notes, note);
}

void wl_verdict_cure(WlVerdicts *verdicts, WlVerdict *verdict, const char *format, ...)
{
    if (!verdict)
        return;
    va_list arguments;
    va_start(arguments, format);
    verdict->cure = record(verdicts, format, arguments);
    va_end(arguments);
}

const char *wl_words(WlVerdicts *verdicts, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *phrase = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_ptr_array_add(verdicts->phrases, phrase);
    return phrase;
}

guint32 wl_noted_line(const WlFacts *facts, const WlVerdict *verdict)
{
    const WlVerdictNote *first = wl_span_row(facts->verdict_notes, verdict->notes, 0);
    return first ? first->place.line : 0;
}

gboolean wl_verdicts_have(const WlVerdicts *verdicts, guint32 rule)
{
    WL_FOR_EACH(const WlVerdict, verdict, verdicts->rows, wl_span_all(verdicts->rows))
        if (verdict->rule == rule)
            return TRUE;
    return FALSE;
}

guint64 wl_verdicts_hash(const WlVerdicts *verdicts)
{
    guint64 hash =
        XXH3_64bits(verdicts->limits->data, verdicts->limits->len * sizeof(WlInputLimit));
    WL_FOR_EACH(const WlVerdict, verdict, verdicts->rows, wl_span_all(verdicts->rows))
        hash = XXH3_64bits_withSeed(verdict, offsetof(WlVerdict, notes),
                                    hash + wl_noted_line(verdicts->facts, verdict));
    return hash;
}

WlSpan wl_append_rows(GArray *table, const GArray *from)
{
    const guint first = table->len;
    g_array_append_vals(table, from->data, from->len);
    return wl_rows_since(table, first);
}
