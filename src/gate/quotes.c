#include "gate/quotes.h"

#include "gate/statements.h"

struct WlQuotes {
    WlSources *sources;
    GHashTable *by_text; /* to WlStatements */
};

WlQuotes *wl_quotes_new(WlSources *sources)
{
    WlQuotes *quotes = g_new(WlQuotes, 1);
    quotes->sources = sources;
    quotes->by_text = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)wl_statements_free);
    return quotes;
}

void wl_quotes_free(WlQuotes *quotes)
{
    g_hash_table_unref(quotes->by_text);
    g_free(quotes);
}

char *wl_quote(WlQuotes *quotes, const char *file, guint line, guint column)
{
    GBytes *text = wl_sources_text(quotes->sources, file);
    if (!text)
        return g_strdup("");
    if (!g_hash_table_contains(quotes->by_text, text))
        g_hash_table_insert(quotes->by_text, text, wl_statements_new(text));
    return wl_statements_quote(g_hash_table_lookup(quotes->by_text, text),
                               (WlPosition){line, column});
}
