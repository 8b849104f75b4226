/* Faults in a kernel's use of shared memory that do not depend on its launch. */
#include "engine/terms/rewrite.h"
#include "facts/record.h"
#include "resources/resources.h"

/* Beyond this many accesses to `extern` arrays, a kernel has shown how it means them. */
enum {
    MOST_EXTERN_ACCESSES = 200
};

typedef struct {
    WlMachine *machine;
    const WlTerm *second; /* the axis of threadIdx that is 1, or NULL */
    guint32 zeroed;       /* the roles that are 0 */
} Thread;

static WlTerm *at_thread(gpointer data, WlTerm *part)
{
    const Thread *thread = data;
    if (!(part->roles & thread->zeroed))
        return part;
    return part->kind == WL_TERM_SYMBOL
               ? wl_constant(thread->machine->terms, part == thread->second)
               : NULL;
}

static WlTerm *for_thread(Thread thread, WlTerm *term)
{
    return wl_rewrite(thread.machine->terms, thread.machine->terms, term, at_thread, &thread);
}

/* Where an access begins: with all but the kernel's sizes at 0. */
static WlTerm *start_of(WlMachine *m, const WlSighting *access)
{
    const guint32 sizes = WL_ROLE_ARGUMENT | WL_ROLE_BLOCK_SIZE | WL_ROLE_GRID_SIZE;
    return for_thread((Thread){m, NULL, WL_ROLE_SYMBOLS & ~sizes}, access->term);
}

/* Some thread may do each: only conditions that are the same for all threads can keep them apart.
 */
static gboolean can_both_happen(WlMachine *m, const WlSighting *a, const WlSighting *b)
{
    const WlPath *both = a->path;
    for (const WlPath *step = b->path; step && both; step = step->parent)
        if (step->condition && !(step->condition->roles & WL_ROLE_THREAD))
            both = wl_path_assume(m->terms, both, step->condition);
    return both != NULL;
}

static const char *name_of(const WlObject *object)
{
    return wl_module_string(object->module, object->variable->name);
}

static gboolean is_read_later(const GPtrArray *accesses, guint after, const WlObject *array)
{
    for (guint i = after + 1; i < accesses->len; i++) {
        const WlSighting *access = accesses->pdata[i];
        if (access->object == array)
            return !access->writes;
    }
    return FALSE;
}

static void add_alias(WlFacts *facts, guint first_row, const WlObject *a, const WlObject *b)
{
    const gboolean in_order = a->variable->order <= b->variable->order;
    const WlObject *first = in_order ? a : b, *second = in_order ? b : a;
    const WlAlias alias = {wl_record_place(facts, first->module, first->variable->place),
                           wl_record_place(facts, second->module, second->variable->place),
                           wl_record_text(facts, name_of(first)),
                           wl_record_text(facts, name_of(second))};
    WL_FOR_EACH(const WlAlias, known, facts->aliases, wl_rows_since(facts->aliases, first_row))
        if (memcmp(&known->second_place, &alias.second_place, sizeof(WlPlace)) == 0)
            return;
    g_array_append_val(facts->aliases, alias);
}

/* One array is written, then another over the same start, and then the first is read again. */
static void find_aliases(WlMachine *m, WlFacts *facts, WlKernel *row)
{
    const GArray *sightings = m->observations->sightings;
    g_autoptr(GPtrArray) accesses = g_ptr_array_new();
    for (guint i = 0; i < sightings->len && accesses->len < MOST_EXTERN_ACCESSES; i++) {
        WlSighting *sighting = &g_array_index(sightings, WlSighting, i);
        if (sighting->kind == WL_SEEN_ACCESS &&
            sighting->object->variable->storage == WL_STORAGE_EXTERN_SHARED)
            g_ptr_array_add(accesses, sighting);
    }
    const guint first_row = facts->aliases->len;
    for (guint later = 0; later < accesses->len; later++) {
        const WlSighting *second = accesses->pdata[later];
        for (guint earlier = 0; second->writes && earlier < later; earlier++) {
            const WlSighting *first = accesses->pdata[earlier];
            if (first->writes && first->object != second->object &&
                !g_str_equal(name_of(first->object), name_of(second->object)) &&
                is_read_later(accesses, later, first->object) &&
                start_of(m, first) == start_of(m, second) && can_both_happen(m, first, second))
                add_alias(facts, first_row, first->object, second->object);
        }
    }
    row->aliases = wl_rows_since(facts->aliases, first_row);
}

/* How far past its alignment the cast lies for this thread; 0 if it is aligned, or not surely
 * reached. */
static guint32 misalignment(Thread thread, const WlSighting *cast, guint32 align)
{
    for (const WlPath *step = cast->path; step; step = step->parent)
        if (step->condition && (step->condition->roles & WL_ROLE_OBJECT ||
                                wl_equals(for_thread(thread, step->condition), 0)))
            return 0;
    WlTerm *offset = for_thread(thread, cast->term);
    const WlLinear form = wl_linear(offset);
    return form.scale % align == 0 ? (guint32)((form.offset % align + align) % align) : 0;
}

static void find_misalignments(WlMachine *m, WlFacts *facts, WlKernel *row)
{
    const guint first_row = facts->misalignments->len;
    g_autoptr(GHashTable) reported = g_hash_table_new(NULL, NULL);
    GArray *sightings = m->observations->sightings;
    WL_FOR_EACH(const WlSighting, cast, sightings, wl_span_all(sightings)) {
        if (cast->kind != WL_SEEN_CAST || g_hash_table_contains(reported, cast->site.node))
            continue;
        const WlVariable *array = cast->object->variable;
        const guint32 base =
            array->storage == WL_STORAGE_EXTERN_SHARED ? MAX(array->align, 16) : array->align;
        /* An array that comes first starts at 0, whatever its own alignment. */
        const guint32 align =
            row->shared.count == 1 ? cast->type->align : MIN(cast->type->align, MAX(base, 1));
        for (int axis = -1; axis < 2; axis++) {
            const Thread thread = {m, axis < 0 ? NULL : m->builtins[WL_THREAD_INDEX][axis],
                                   WL_ROLE_THREAD | WL_ROLE_TURN | WL_ROLE_UNROLLED};
            const guint32 offset = misalignment(thread, cast, align);
            if (offset && g_hash_table_add(reported, (gpointer)cast->site.node)) {
                const WlMisalignment found = {
                    offset, cast->type->align, wl_record_site(facts, cast->site),
                    wl_record_string(facts, cast->site.module, cast->type->name)};
                g_array_append_val(facts->misalignments, found);
            }
        }
    }
    row->misalignments = wl_rows_since(facts->misalignments, first_row);
}

static void list_collectives(const WlMachine *m, WlFacts *facts, WlKernel *row)
{
    const guint first_row = facts->collectives->len;
    for (guint i = 0; i < m->observations->collectives->len; i++) {
        const WlSite call = ((const WlSighting *)m->observations->collectives->pdata[i])->site;
        const WlFunction *method =
            wl_module_function(call.module, wl_module_child(call.module, call.node, 0)->value);
        WlCollective collective = {.place = wl_record_site(facts, call),
                                   .name = wl_record_string(facts, call.module, method->base_name)};
        memcpy(collective.block, method->collective_block, sizeof collective.block);
        g_array_append_val(facts->collectives, collective);
    }
    row->collectives = wl_rows_since(facts->collectives, first_row);
}

void wl_find_hazards(WlMachine *m, WlFacts *facts, WlKernel *row)
{
    find_aliases(m, facts, row);
    find_misalignments(m, facts, row);
    list_collectives(m, facts, row);
}
