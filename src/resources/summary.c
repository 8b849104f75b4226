#include "resources/summary.h"

#include "engine/terms/rewrite.h"
#include "resources/slices.h"

/* A kernel's faults show in its first sightings, and in the furthest of each shape. */
enum {
    MOST_KEPT_OF_A_KIND = 48,
    MOST_CONDITIONS = 32,
    HEAVIEST_TERM = 600
};

typedef struct {
    WlMachine *machine;
    WlKernelSummary *summary;
    GHashTable *symbols;
} Import;

static WlTerm *new_symbol(const Import *import, const WlTerm *symbol)
{
    WlTerms *terms = import->summary->terms;
    for (guint i = 0; i < 12; i++)
        if (symbol == import->machine->builtins[i / 3][i % 3])
            return wl_symbol_of(terms, NULL, NULL, i, symbol->roles, symbol->range, NULL);
    if (symbol->roles & WL_ROLE_ARGUMENT && symbol->operands[0]) {
        const WlLinear address = wl_linear(symbol->operands[0]);
        WlArgumentPart *part = wl_arena_new(&terms->arena, WlArgumentPart, 1);
        *part = (WlArgumentPart){address.core->scale, (gint64)address.offset, symbol->data};
        WlTerm *argument = wl_symbol(terms, WL_ROLE_ARGUMENT, symbol->range, NULL);
        argument->data = part;
        return argument;
    }
    const gboolean is_turn = symbol->roles & (WL_ROLE_TURN | WL_ROLE_UNROLLED) && symbol->data;
    WlTerm *copy = wl_symbol(terms,
                             is_turn                           ? WL_ROLE_TURN
                             : symbol->roles == WL_ROLE_STATUS ? WL_ROLE_STATUS
                                                               : WL_ROLE_DEVICE_DATA,
                             symbol->range, NULL);
    copy->scale = is_turn && symbol->scale;
    return copy;
}

static WlTerm *import_symbol(gpointer data, WlTerm *part)
{
    const Import *import = data;
    if (part->kind != WL_TERM_SYMBOL)
        return NULL;
    WlTerm *copy = g_hash_table_lookup(import->symbols, part);
    if (!copy)
        g_hash_table_insert(import->symbols, part, copy = new_symbol(import, part));
    return copy;
}

static WlTerm *imported(Import *import, WlTerm *term)
{
    if (term->weight > HEAVIEST_TERM)
        return wl_symbol(import->summary->terms, WL_ROLE_DEVICE_DATA, term->range, NULL);
    return wl_rewrite(import->machine->terms, import->summary->terms, term, import_symbol, import);
}

static void keep(Import *import, const WlSighting *sighting)
{
    WlTerms *terms = import->summary->terms;
    WlKept kept = {.kind = sighting->kind, .site = sighting->site};
    if (sighting->term)
        kept.term = wl_affine(terms, imported(import, sighting->term), 1, sighting->size);
    g_autoptr(GPtrArray) conditions = g_ptr_array_new();
    wl_path_conditions(sighting->path, conditions);
    if (conditions->len > MOST_CONDITIONS)
        return;
    kept.conditions = wl_arena_new(&terms->arena, WlTerm *, conditions->len);
    for (guint i = 0; i < conditions->len; i++)
        kept.conditions[kept.condition_count++] = imported(import, conditions->pdata[i]);

    const WlObject *array = sighting->object;
    if (array) {
        const WlType *element = array->type;
        while (element->kind == WL_TYPE_ARRAY)
            element = wl_module_type(array->module, element->element);
        const gboolean is_raw =
            (element->size == 1 || sighting->kind == WL_SEEN_CAST) && sighting->type;
        kept.align = sighting->type ? sighting->type->align : 1;
        kept.array = wl_module_string(array->module, array->variable->name);
        kept.array_bytes = array->variable->storage == WL_STORAGE_SHARED ? array->size : 0;
        kept.element_bytes = is_raw ? sighting->size : element->size;
        kept.element_type = is_raw ? wl_module_string(sighting->site.module, sighting->type->name)
                                   : wl_module_string(array->module, element->name);
    }
    g_array_append_val(import->summary->kept, kept);
}

static gboolean may_matter(WlMachine *m, const WlSighting *sighting)
{
    if (sighting->kind != WL_SEEN_ACCESS)
        return sighting->kind != WL_SEEN_CAST ||
               (sighting->term->roles & (WL_ROLE_ARGUMENT | WL_ROLE_BLOCK_SIZE) &&
                sighting->object->variable->storage == WL_STORAGE_EXTERN_SHARED);
    const WlObject *array = sighting->object;
    if (array->variable->storage == WL_STORAGE_EXTERN_SHARED)
        return sighting->size > 0;
    return array->size > 0 && sighting->term->range.max + sighting->size > array->size &&
           wl_path_range(m->terms, sighting->path, sighting->term).max + sighting->size >
               array->size;
}

/* The same but for a constant, as the turns of an unrolled loop are. */
static gboolean same_shape(const WlSighting *a, const WlSighting *b)
{
    if (a->kind != b->kind || a->object != b->object || a->path != b->path || !a->term)
        return FALSE;
    const WlLinear left = wl_linear(a->term), right = wl_linear(b->term);
    return left.core == right.core && left.scale == right.scale;
}

WlKernelSummary *wl_kernel_summary_new(WlMachine *m, WlTerms *terms)
{
    WlKernelSummary *summary = g_new0(WlKernelSummary, 1);
    *summary = (WlKernelSummary){.terms = terms,
                                 .kept = g_array_new(FALSE, FALSE, sizeof(WlKept)),
                                 .narrow_index = m->observations->narrow_index,
                                 .slice_parameters = wl_slice_parameters(m),
                                 .input_parameters = wl_input_parameters(m)};
    memcpy(summary->axes_read, m->observations->axes_read, sizeof summary->axes_read);

    g_autoptr(GPtrArray) chosen = g_ptr_array_new();
    guint counts[WL_SEEN_GRID_SYNC + 1] = {0};
    GArray *sightings = m->observations->sightings;
    WL_FOR_EACH(WlSighting, sighting, sightings, wl_span_all(sightings)) {
        guint twin = 0;
        while (twin < chosen->len && !same_shape(chosen->pdata[twin], sighting))
            twin++;
        const WlSighting *known = twin < chosen->len ? chosen->pdata[twin] : NULL;
        if (known && wl_linear(known->term).offset + known->size <
                         wl_linear(sighting->term).offset + sighting->size) {
            chosen->pdata[twin] = sighting;
        } else if (!known && counts[sighting->kind] < MOST_KEPT_OF_A_KIND &&
                   may_matter(m, sighting)) {
            counts[sighting->kind]++;
            g_ptr_array_add(chosen, sighting);
        }
    }
    g_autoptr(GHashTable) symbols = g_hash_table_new(NULL, NULL);
    Import import = {m, summary, symbols};
    for (guint i = 0; i < chosen->len; i++)
        keep(&import, chosen->pdata[i]);
    return summary;
}

void wl_kernel_summary_free(WlKernelSummary *summary)
{
    g_array_unref(summary->kept);
    g_free(summary);
}
