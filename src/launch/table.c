#include "launch/table.h"

#include "facts/merge.h"
#include "facts/record.h"

#include <xxhash.h>

/* Cases that differ only in their callers are kept for the sake of suppressions, up to this many.
 */
enum {
    MOST_CALLERS = 16
};

/* A call in the text. Those that one macro writes share their place. */
typedef struct {
    WlPlace place;
    guint32 ordinal;
} Call;

typedef struct {
    WlLaunch launch;
    Call blamed, written;
    GArray *cases;
    GHashTable
        *seen; /* hash of a case to 1 + its index; hash of its values alone to how many have them */
} Entry;

struct WlLaunchTable {
    WlFacts *facts;
    GHashTable *entries; /* the two Calls to Entry */
    GHashTable *written; /* set of Calls */
    GHashTable *dispatches;
    Entry *pending;
};

static void free_entry(gpointer data)
{
    Entry *entry = data;
    g_array_unref(entry->cases);
    g_hash_table_unref(entry->seen);
    g_free(entry);
}

WlLaunchTable *wl_launch_table_new(WlFacts *facts)
{
    WlLaunchTable *table = g_new0(WlLaunchTable, 1);
    table->facts = facts;
    table->entries = g_hash_table_new_full(g_bytes_hash, g_bytes_equal,
                                           (GDestroyNotify)g_bytes_unref, free_entry);
    table->written =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    table->dispatches = g_hash_table_new(NULL, NULL);
    return table;
}

void wl_launch_table_free(WlLaunchTable *table)
{
    g_hash_table_unref(table->entries);
    g_hash_table_unref(table->written);
    g_hash_table_unref(table->dispatches);
    g_free(table);
}

static Call call_at(WlFacts *facts, WlSite site)
{
    return (Call){wl_record_site(facts, site),
                  site.node->flags & WL_NODE_IN_MACRO ? (guint32)site.node->value : 0};
}

static Entry *entry_for(WlLaunchTable *table, const WlLaunchEvent *event, const WlMoment *blamed)
{
    WlFacts *facts = table->facts;
    const WlModule *module = event->at.routine->code->module,
                   *caller = blamed->routine->code->module;
    const Call calls[] = {call_at(facts, (WlSite){caller, blamed->node}),
                          call_at(facts, (WlSite){module, event->at.node})};
    g_autoptr(GBytes) key = g_bytes_new(calls, sizeof calls);
    Entry *entry = g_hash_table_lookup(table->entries, key);
    if (entry)
        return entry;

    entry = g_new0(Entry, 1);
    entry->cases = g_array_new(FALSE, FALSE, sizeof(WlCase));
    entry->seen = g_hash_table_new(NULL, NULL);
    WlLaunch *launch = &entry->launch;
    entry->blamed = calls[0];
    entry->written = calls[1];
    launch->place = calls[0].place;
    launch->written = calls[1].place;
    launch->function = wl_record_string(facts, caller, blamed->routine->function->name);
    launch->syntax = event->at.node->kind == WL_NODE_LAUNCH ? WL_LAUNCH_CHEVRONS : WL_LAUNCH_CALL;
    launch->from_device = !wl_routine_is(event->at.routine, WL_FUNCTION_HOST);
    WlExcerpt *excerpts[] = {&launch->kernel, &launch->grid, &launch->block, &launch->bytes};
    for (guint i = 0; i < G_N_ELEMENTS(excerpts) && blamed->node == event->at.node; i++)
        *excerpts[i] = wl_record_excerpt(facts, (WlSite){module, event->operands[i]});
    g_hash_table_insert(table->entries, g_steal_pointer(&key), entry);
    g_hash_table_add(table->written, g_bytes_new(&calls[1], sizeof calls[1]));
    return entry;
}

gboolean wl_launch_table_wants(WlLaunchTable *table, const WlLaunchCase *c, const WlMoment *blamed)
{
    Entry *entry = entry_for(table, c->event, blamed);
    const gsize start = offsetof(WlCase, grid);
    const guint64 values = XXH3_64bits((const char *)c->row + start, sizeof(WlCase) - start);
    guint64 whole = ~values;
    for (const WlContext *context = c->event->at.context; context; context = context->outer)
        whole = XXH3_64bits_withSeed(&context->call->place, sizeof(WlPlace), whole);

    const guint index = GPOINTER_TO_UINT(g_hash_table_lookup(entry->seen, GSIZE_TO_POINTER(whole)));
    if (index) {
        g_array_index(entry->cases, WlCase, index - 1).targets |= c->row->targets;
        return FALSE;
    }
    gpointer alike = GSIZE_TO_POINTER(values ^ c->row->targets);
    const guint callers = GPOINTER_TO_UINT(g_hash_table_lookup(entry->seen, alike));
    if (callers >= MOST_CALLERS)
        return FALSE;
    g_hash_table_insert(entry->seen, alike, GUINT_TO_POINTER(callers + 1));
    g_hash_table_insert(entry->seen, GSIZE_TO_POINTER(whole),
                        GUINT_TO_POINTER(entry->cases->len + 1));
    table->pending = entry;
    return TRUE;
}

void wl_launch_table_add(WlLaunchTable *table, const WlCase *row)
{
    g_array_append_vals(table->pending->cases, row, 1);
}

guint32 wl_launch_table_dispatch(WlLaunchTable *table, const WlNode *choice)
{
    if (choice && !g_hash_table_contains(table->dispatches, choice))
        g_hash_table_insert(table->dispatches, (gpointer)choice,
                            GUINT_TO_POINTER(g_hash_table_size(table->dispatches) + 1));
    return GPOINTER_TO_UINT(g_hash_table_lookup(table->dispatches, choice));
}

gboolean wl_launch_table_has(WlLaunchTable *table, WlSite site)
{
    const Call call = call_at(table->facts, site);
    g_autoptr(GBytes) key = g_bytes_new_static(&call, sizeof call);
    return g_hash_table_contains(table->written, key);
}

static gint by_place_and_ordinal(gconstpointer a, gconstpointer b, gpointer facts)
{
    const Entry *left = a, *right = b;
    gint order = wl_launch_compare(facts, &left->launch, &right->launch);
    order = order ? order : (gint)left->blamed.ordinal - (gint)right->blamed.ordinal;
    return order ? order : (gint)left->written.ordinal - (gint)right->written.ordinal;
}

void wl_launch_table_finish(WlLaunchTable *table)
{
    WlFacts *facts = table->facts;
    g_autoptr(GList) entries =
        g_list_sort_with_data(g_hash_table_get_values(table->entries), by_place_and_ordinal, facts);
    for (const GList *item = entries; item; item = item->next) {
        Entry *entry = item->data;
        if (item->prev && wl_launch_compare(facts, &((const Entry *)item->prev->data)->launch,
                                            &entry->launch) == 0)
            entry->launch.ordinal = ((const Entry *)item->prev->data)->launch.ordinal + 1;
        entry->launch.cases = (WlSpan){facts->cases->len, entry->cases->len};
        g_array_append_vals(facts->cases, entry->cases->data, entry->cases->len);
        g_array_append_val(facts->launches, entry->launch);
    }
}
