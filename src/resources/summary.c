#include "resources/summary.h"

#include "engine/terms/rewrite.h"
#include "resources/slices.h"

/* A kernel's guards and offsets show in its first few of each shape. */ enum {
    MOST_OF_A_KIND = 48,
    MOST_CONDITIONS = 32,
    HEAVIEST_TERM = 600
};

typedef struct {
    WlMachine *machine;
    WlKernelSummary *summary;
    GHashTable *symbols;
    GPtrArray *turns; /* the symbols whose last turn is yet to be imported */
} Import;

static WlArgumentPart part_of(const WlTerm *argument)
{
    const WlLinear address = wl_linear(argument->operands[0]);
    g_assert(address.core);
    return (WlArgumentPart){address.core->parameter, (gint64)address.offset, argument->data, TRUE};
}

static gboolean is_argument(const WlTerm *term)
{
    return term->kind == WL_TERM_SYMBOL && term->roles & WL_ROLE_ARGUMENT && term->operands[0];
}

static WlTerm *new_symbol(const Import *import, const WlTerm *symbol)
{
    WlTerms *terms = import->summary->terms;
    for (guint i = 0; i < 12; i++)
        if (symbol == import->machine->builtins[i / 3][i % 3])
            return wl_symbol_of(terms, NULL, NULL, i, symbol->roles, symbol->range, NULL);
    if (is_argument(symbol)) {
        WlArgumentPart *part = wl_arena_new(&terms->arena, WlArgumentPart, 1);
        *part = part_of(symbol);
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
    copy->every_turn_runs = is_turn && symbol->every_turn_runs;
    if (is_turn)
        g_ptr_array_add(import->turns, (gpointer)symbol);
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

static gboolean is_about(gpointer comparison, WlTerm *part)
{
    return part->kind == WL_TERM_NATURAL &&
           wl_core(part->operands[0]) == wl_core(((WlTerm *)comparison)->operands[0]);
}

static gboolean gates(WlMachine *m, WlTerm *comparison, const WlEvent *write)
{
    for (const WlPath *step = write ? write->path : NULL; step; step = step->parent)
        if (step->condition &&
            wl_term_find(m->terms, step->condition, WL_ROLE_SYMBOLS, is_about, comparison))
            return TRUE;
    return FALSE;
}

static void keep(Import *import, const WlEvent *event, const WlEvent *last_write)
{
    g_autoptr(GPtrArray) conditions = g_ptr_array_new();
    wl_path_conditions(event->path, conditions);
    if (conditions->len > MOST_CONDITIONS)
        return;
    WlSummaryEvent kept = {
        .kind = event->kind,
        .site = event->site,
        .value = imported(import, event->value),
        .type = event->type,
        .is_address = (event->flags & WL_EVENT_ADDRESS) != 0,
        .conditions = wl_arena_new(&import->summary->terms->arena, WlTerm *, conditions->len),
        .gates_result =
            event->kind == WL_EVENT_GUARD && gates(import->machine, event->value, last_write)};
    for (guint i = 0; i < conditions->len; i++)
        kept.conditions[kept.condition_count++] = imported(import, conditions->pdata[i]);
    g_array_append_val(import->summary->events, kept);
}

/* The same but for a constant, as the turns of an unrolled loop are. */
static gboolean same_shape(const WlEvent *a, const WlEvent *b)
{
    const WlLinear left = wl_linear(a->value), right = wl_linear(b->value);
    return a->kind == b->kind && left.core == right.core && left.scale == right.scale &&
           (a->kind == WL_EVENT_GUARD || a->site.node == b->site.node);
}

static void list_tested_arguments(WlKernelSummary *summary, const WlPath *path)
{
    enum {
        MOST_TESTED = 6
    };
    for (; path && summary->tested->len < MOST_TESTED; path = path->parent) {
        WlTerm *test = path->condition && path->condition->kind == WL_TERM_NOT
                           ? path->condition->operands[0]
                           : path->condition;
        const WlLinear form = test && test->roles == WL_ROLE_ARGUMENT
                                  ? wl_linear(test->kind == WL_TERM_ZERO ? test->operands[0] : test)
                                  : (WlLinear){0};
        if (!form.core || !is_argument(form.core) || ABS(form.scale) != 1)
            continue;
        const WlTestedArgument tested = {part_of(form.core), (gint64)(-form.offset * form.scale)};
        gboolean is_new = tested.part.type->kind != WL_TYPE_POINTER;
        WL_FOR_EACH(const WlTestedArgument, known, summary->tested, wl_span_all(summary->tested))
            is_new &= known->part.parameter != tested.part.parameter ||
                      known->part.offset != tested.part.offset || known->value != tested.value;
        if (is_new)
            g_array_append_val(summary->tested, tested);
    }
}

static void keep_events(WlMachine *m, WlKernelSummary *summary)
{
    g_autoptr(GPtrArray) chosen = g_ptr_array_new();
    guint counts[WL_EVENT_WIDENING + 1] = {0};
    const WlEvent *last_write = NULL;
    WL_FOR_EACH(WlEvent, event, m->trace->events, wl_span_all(m->trace->events)) {
        if (wl_is_access(event) && event->kind != WL_EVENT_READ && wl_is_global(event->object))
            last_write = event;
        if (wl_is_access(event) ? wl_is_shared(event->object) : event->kind <= WL_EVENT_GRID_SYNC) {
            summary->threads_interact = TRUE;
            list_tested_arguments(summary, event->path);
        }

        gboolean is_new = event->kind >= WL_EVENT_GUARD && counts[event->kind] < MOST_OF_A_KIND;
        for (guint i = 0; i < chosen->len && is_new; i++)
            is_new = !same_shape(chosen->pdata[i], event);
        if (is_new) {
            counts[event->kind]++;
            g_ptr_array_add(chosen, event);
        }
    }
    g_autoptr(GHashTable) symbols = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) turns = g_ptr_array_new();
    Import import = {m, summary, symbols, turns};
    for (guint i = 0; i < chosen->len; i++)
        keep(&import, chosen->pdata[i], last_write);
    for (guint i = 0; i < turns->len; i++) {
        WlTerm *last = ((const WlLoopRun *)((WlTerm *)turns->pdata[i])->data)->last_turn;
        WlTerm *copy = g_hash_table_lookup(symbols, turns->pdata[i]);
        copy->data = last ? imported(&import, last) : NULL;
    }
}

static gint by_position(gconstpointer a, gconstpointer b)
{
    const WlArgumentPart *left = a, *right = b;
    if (left->parameter != right->parameter)
        return left->parameter < right->parameter ? -1 : 1;
    return left->offset != right->offset
               ? (left->offset > right->offset) - (left->offset < right->offset)
               : (int)(left->type->size - right->type->size);
}

/* The filter of the symbols in the addresses and conditions of accesses and barriers. */
static guint64 steering_symbols(const WlMachine *m)
{
    guint64 symbols = 0;
    const WlPath *known = NULL;
    WL_FOR_EACH(const WlEvent, event, m->trace->events, wl_span_all(m->trace->events)) {
        if (event->kind >= WL_EVENT_GUARD)
            continue;
        symbols |= wl_is_access(event) ? event->offset->symbols : 0;
        for (const WlPath *step = event->path; step && step != known; step = step->parent)
            symbols |= step->condition ? step->condition->symbols : 0;
        known = event->path;
    }
    return symbols;
}

static void list_parts(const WlMachine *m, WlKernelSummary *summary)
{
    const guint64 steering = summary->is_partial ? G_MAXUINT64 : steering_symbols(m);
    for (guint axis = 0; axis < 3; axis++)
        summary->grid_may_steer |= (m->builtins[WL_GRID_SIZE][axis]->symbols & steering) != 0;
    for (guint i = 0; i < m->terms->derived->len; i++) {
        const WlTerm *term = m->terms->derived->pdata[i];
        if (is_argument(term) && wl_linear(term->operands[0]).scale == 1) {
            WlArgumentPart part = part_of(term);
            part.may_steer = (term->symbols & steering) != 0;
            g_array_append_val(summary->parts, part);
        }
    }
    /* The general run does not tell floats apart. */
    const WlRoutine *kernel = summary->kernel;
    for (guint i = 0; i < kernel->function->parameters.count; i++) {
        const WlType *type =
            wl_module_type(kernel->code->module, wl_routine_parameter(kernel, i)->type);
        if (type->kind == WL_TYPE_FLOAT)
            g_array_append_vals(summary->parts, &(WlArgumentPart){i, 0, type, TRUE}, 1);
    }
    g_array_sort(summary->parts, by_position);
}

WlKernelSummary *wl_kernel_summary_new(WlMachine *m, const WlRoutine *kernel, WlTerms *terms)
{
    WlKernelSummary *summary = g_new0(WlKernelSummary, 1);
    *summary = (WlKernelSummary){.kernel = kernel,
                                 .terms = terms,
                                 .events = g_array_new(FALSE, FALSE, sizeof(WlSummaryEvent)),
                                 .parts = g_array_new(FALSE, FALSE, sizeof(WlArgumentPart)),
                                 .tested = g_array_new(FALSE, FALSE, sizeof(WlTestedArgument)),
                                 .is_partial = m->trace->is_partial || m->exhausted ||
                                               wl_routine_is(kernel, WL_FUNCTION_DAMAGED)};
    summary->shuffles = m->trace->shuffles;
    wl_find_slices(m, &summary->slice_parameters, &summary->input_parameters);
    memcpy(summary->axes_read, m->trace->axes_read, sizeof summary->axes_read);
    keep_events(m, summary);
    list_parts(m, summary);
    return summary;
}

void wl_kernel_summary_free(WlKernelSummary *summary)
{
    g_array_unref(summary->events);
    g_array_unref(summary->parts);
    g_array_unref(summary->tested);
    g_free(summary);
}
