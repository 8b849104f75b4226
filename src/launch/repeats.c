#include "launch/repeats.h"

#include "engine/terms/rewrite.h"

/* Most of what is hashed is a word or a few, for which the call would cost more than the hash. */
#define XXH_INLINE_ALL
#include <xxhash.h>

/* So many paths may try to clear the same run-time grid of doubt. */
enum {
    MOST_TRIES = 4
};

struct WlRepeats {
    GHashTable *known; /* a set of hashes of values with their paths */
    GHashTable *tries; /* by a hash of values */
    GHashTable *work;  /* by a hash of an account, and of the places of a launch and its kernel */
};

WlRepeats *wl_repeats_new(void)
{
    WlRepeats *repeats = g_new(WlRepeats, 1);
    *repeats = (WlRepeats){g_hash_table_new(NULL, NULL), g_hash_table_new(NULL, NULL),
                           g_hash_table_new(NULL, NULL)};
    return repeats;
}

void wl_repeats_free(WlRepeats *repeats)
{
    g_hash_table_unref(repeats->known);
    g_hash_table_unref(repeats->tries);
    g_hash_table_unref(repeats->work);
    g_free(repeats);
}

/* Terms are numbered as they are met, so that the hash tells which of them are the same. */
typedef struct {
    WlMachine *machine;
    guint64 hash;
    guint32 clock, count;
    GPtrArray *symbols;
} Hashing;

static inline void add_bytes(Hashing *h, gconstpointer data, gsize size)
{
    h->hash = XXH3_64bits_withSeed(data, size, h->hash);
}

static void add_number(Hashing *h, guint64 number)
{
    add_bytes(h, &number, sizeof number);
}

/* A header's code is at the same site in each unit that includes it. */
static void add_site(Hashing *h, WlSite site)
{
    const WlPlace place = site.node ? site.node->place : (WlPlace){0};
    const char *file = site.node ? wl_module_string(site.module, place.file) : "";
    add_bytes(h, file, strlen(file));
    add_number(h, (guint64)place.line << 32 | place.column);
}

static void add_term(Hashing *h, WlTerm *term);

static void add_symbol(Hashing *h, WlTerm *symbol)
{
    g_ptr_array_add(h->symbols, symbol);
    add_number(h, symbol->name ? g_str_hash(symbol->name) : 0);
    add_number(h, symbol->roles & WL_ROLE_FUNCTION ? GPOINTER_TO_SIZE(symbol->data) : 0);
    const WlObject *object = symbol->object;
    if (object) {
        add_bytes(h, (gint64[]){object->kind, object->size, object->allocation.home},
                  3 * sizeof(gint64));
        add_site(h, object->allocation.site);
        add_term(h, object->allocation.bytes.term);
    }
}

/* `term` may be NULL. */
static void add_term(Hashing *h, WlTerm *term)
{
    if (!term || term->visited_at == h->clock) {
        add_number(h, term ? term->listed_as : 0);
        return;
    }
    term->visited_at = h->clock;
    term->listed_as = ++h->count;
    const WlWide shape[] = {term->range.min, term->range.max, term->offset, term->scale,
                            (gint64)term->kind << 32 | term->roles};
    add_bytes(h, shape, sizeof shape);
    if (term->kind == WL_TERM_SYMBOL)
        add_symbol(h, term);
    for (guint i = 0; i < term->addend_count; i++) {
        add_number(h, term->addends[i].factor);
        add_term(h, term->addends[i].term);
    }
    for (guint i = 0; i < G_N_ELEMENTS(term->operands) && term->operands[i]; i++)
        add_term(h, term->operands[i]);
}

static void add_value(Hashing *h, WlValue value)
{
    add_term(h, value.term);
    add_number(h, value.origin ? value.origin->marks : 0);
}

static void add_contents(Hashing *h, WlMemory *memory, const WlObject *object)
{
    guint count = 0;
    const WlCell *cells = object ? wl_memory_cells(memory, object, &count) : NULL;
    add_number(h, count);
    for (guint i = 0; i < count; i++) {
        add_bytes(h, (gint64[]){cells[i].offset, cells[i].size}, 2 * sizeof(gint64));
        add_value(h, cells[i].value);
    }
}

static void add_surroundings(Hashing *h, const WlLaunchEvent *event)
{
    const WlSurroundings *around = &event->around;
    add_site(h, (WlSite){event->at.routine->code->module, event->at.node});
    for (const WlContext *context = event->at.context; context; context = context->outer)
        add_site(h, (WlSite){context->caller->code->module, context->call});
    add_site(h, around->region);
    const gint64 flags[] = {around->serial,
                            around->device_per_thread,
                            around->stream != NULL,
                            around->loop ? around->loop->turns : 0,
                            event->unknown_attributes,
                            event->checked,
                            event->has_device,
                            h->machine->has_unseen_callers};
    add_bytes(h, flags, sizeof flags);
}

static const WlRoutine *kernel_of(const WlLaunchEvent *event)
{
    const WlTerm *kernel = event->kernel.term;
    return kernel->kind == WL_TERM_SYMBOL && kernel->roles & WL_ROLE_FUNCTION ? kernel->data : NULL;
}

static void add_operands(Hashing *h, const WlLaunchEvent *event)
{
    add_value(h, event->kernel);
    for (guint axis = 0; axis < 3; axis++) {
        add_value(h, event->grid[axis]);
        add_value(h, event->block[axis]);
        add_term(h, event->cluster[axis]);
    }
    add_value(h, event->bytes);
    add_value(h, event->stream);
    add_term(h, event->cooperative);
    for (guint i = 0; i < event->argument_count; i++) {
        add_term(h, event->arguments[i].term);
        add_contents(h, event->memory, event->arguments[i].term->object);
    }
    if (wl_equals(event->bytes.term, 0))
        return;
    /* Which opt-ins can have come first depends on where the run began, and on what it has done. */
    add_number(h, GPOINTER_TO_SIZE(h->machine->entry));
    add_number(h, kernel_of(event) ? 0 : GPOINTER_TO_SIZE(event));
    add_contents(h, event->memory, g_hash_table_lookup(h->machine->globals, kernel_of(event)));
}

static void add_conditions(Hashing *h, const GPtrArray *conditions)
{
    for (guint i = 0; i < conditions->len; i++)
        add_term(h, conditions->pdata[i]);
}

WlLikeness wl_likeness_of(WlMachine *m, const WlLaunchEvent *event, guint64 seed)
{
    g_autoptr(GPtrArray) symbols = g_ptr_array_new();
    g_autoptr(GPtrArray) conditions = g_ptr_array_new();
    Hashing h = {m, seed, ++m->terms->visit_clock, 0, symbols};
    add_operands(&h, event);
    wl_path_conditions(event->at.path, conditions);
    /* Finding the tests is a walk of its own, so the values are numbered again after it. */
    g_autoptr(GPtrArray) related = wl_conditions_about(m->terms, conditions, symbols);
    h = (Hashing){m, seed, ++m->terms->visit_clock, 0, symbols};
    add_surroundings(&h, event);
    add_operands(&h, event);
    add_conditions(&h, related);
    const guint64 values = h.hash;
    add_conditions(&h, conditions);
    return (WlLikeness){values, ~h.hash};
}

static guint tries_of(const WlRepeats *repeats, WlLikeness likeness)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(repeats->tries, GSIZE_TO_POINTER(likeness.values)));
}

gboolean wl_repeats_know(const WlRepeats *repeats, WlLikeness likeness)
{
    return tries_of(repeats, likeness) >= MOST_TRIES ||
           g_hash_table_contains(repeats->known, GSIZE_TO_POINTER(likeness.whole));
}

void wl_repeats_add(WlRepeats *repeats, WlLikeness likeness, WlProofDegree least)
{
    const guint tries = least == WL_PROVEN
                            ? MOST_TRIES
                            : tries_of(repeats, likeness) + (least == WL_PROVEN_BUT_FOR_GRID);
    g_hash_table_insert(repeats->tries, GSIZE_TO_POINTER(likeness.values), GUINT_TO_POINTER(tries));
    g_hash_table_add(repeats->known, GSIZE_TO_POINTER(likeness.whole));
}

guint64 wl_repeats_spend(WlRepeats *repeats, const WlLaunchEvent *event, gconstpointer account,
                         guint64 work)
{
    const WlRoutine *kernel = kernel_of(event);
    const WlPlace places[] = {event->at.node->place,
                              kernel ? kernel->function->place : (WlPlace){0}};
    gpointer key =
        GSIZE_TO_POINTER(XXH3_64bits_withSeed(places, sizeof places, GPOINTER_TO_SIZE(account)));
    work += GPOINTER_TO_SIZE(g_hash_table_lookup(repeats->work, key));
    g_hash_table_insert(repeats->work, key, GSIZE_TO_POINTER(work));
    return work;
}
