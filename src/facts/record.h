/* Writing the IR's names and places into the facts. */
#pragma once

#include "facts/facts.h"
#include "ir/ir.h"

static inline WlString wl_record_text(WlFacts *facts, const char *text)
{
    return wl_tables_intern(&facts->tables, text);
}

WlString wl_record_string(WlFacts *facts, const WlModule *module, WlString id);
WlPlace wl_record_place(WlFacts *facts, const WlModule *module, WlPlace place);

/* That of the node, or else of the first part of it that has one. */
WlPlace wl_record_site(WlFacts *facts, WlSite site);
WlExcerpt wl_record_excerpt(WlFacts *facts, WlSite site);

/* The steps that were appended since there were `first`. If the same were told before, those are
 * given instead, and the new ones go: thousands of cases may have a few stories. */
WlSpan wl_record_story(WlFacts *facts, guint first);

/* Adds a WlNotAnalysed, unless one is there. */
void wl_record_not_analysed(WlFacts *facts, WlPlace place, const char *reason, const char *cure);

/* The rows that were appended to `table` since it had `first`. */
static inline WlSpan wl_rows_since(const GArray *table, guint first)
{
    return (WlSpan){table->len > first ? first : 0, table->len - first};
}

static inline gint64 wl_align_up(gint64 offset, gint64 align)
{
    return align > 1 ? (offset + align - 1) / align * align : offset;
}
