/* The stack frame: which locals the compiler cannot keep in registers. docs/internals/resources.md
 * has the rules, and how their figures were found. */
#include "engine/terms/rewrite.h"
#include "facts/record.h"
#include "resources/resources.h"

enum {
    WORD = 4,
    /* A function that is not inlined is given the values, if it only reads this many. */
    PROMOTED_READS = 3,
    ALWAYS_SELECTED_WORDS = 6,
    MOST_SELECTED_WORDS = 93,
    /* Addresses, counters and operands, beside the arrays. */
    WORKING_REGISTERS = 10,
    /* ptxas can reorder its way out of a smaller excess. */
    SURE_EXCESS = 32,
};

/* Of the cost of selects to that of the kernel: up to the first ptxas is taken to choose them, and
 * up to the second it sometimes does. */
#define SELECTED_RATIO 0.67
#define DOUBTFUL_RATIO 1.0

/* The touch that needs the object's address, or NULL. */
static const WlTouch *escape_of(const WlMachine *m, const WlUse *use)
{
    if (use->flags & WL_TOUCH_ESCAPES)
        return wl_first_touch(use, WL_TOUCH_ESCAPES);
    const guint home = wl_call_level(m, use->context);
    const WlContext *at_home = use->context;
    guint reads = 0;
    for (guint i = 0; i < use->touches->len; i++) {
        const WlTouch *touch = use->touches->pdata[i];
        if (touch->context == at_home || wl_call_level(m, touch->context) <= home)
            at_home = touch->context;
        /* Without a node, it is the copy that makes a parameter. */
        else if (touch->site.node && (touch->flags & (WL_TOUCH_WRITES | WL_TOUCH_INDEXED) ||
                                      m->setting->request->relocatable || ++reads > PROMOTED_READS))
            return touch;
    }
    return NULL;
}

/* A kernel's parameter that is never changed is read where it lies, and so is a copy of it. */
static gboolean is_read_in_place(const WlMachine *m, const WlUse *use)
{
    if (use->argument)
        return !(use->flags & WL_TOUCH_WRITES);
    const WlObject *source = NULL;
    for (guint i = 0; i < use->touches->len; i++) {
        const WlTouch *touch = use->touches->pdata[i];
        if (touch->flags & WL_TOUCH_WRITES &&
            (!touch->source || (source && touch->source != source)))
            return FALSE;
        source = touch->source ? touch->source : source;
    }
    return source && source->use && source->id < use->object->id &&
           wl_call_level(m, use->context) == 0 && source->kind == WL_OBJECT_LOCAL &&
           is_read_in_place(m, source->use);
}

static gboolean precedes(const WlTouch *earlier, const WlTouch *later)
{
    const WlPath *path = later->path;
    while (path && path->depth > earlier->path->depth)
        path = path->parent;
    return path == earlier->path &&
           (earlier->from == later->from || !((earlier->flags | later->flags) & WL_TOUCH_LOOPED));
}

/* Whether each read only takes what was just written, at the same index. */
static gboolean is_forwarded(const WlUse *use)
{
    const WlTouch *first = NULL; /* of the latest writes that differ by constants alone */
    WlLinear base = {0};
    WlInterval written = {0};
    for (guint i = 0; i < use->touches->len; i++) {
        const WlTouch *touch = use->touches->pdata[i];
        if (touch->size <= 0 || touch->matched)
            return !(use->flags & WL_TOUCH_READS);
        const WlLinear form = wl_linear(touch->offset);
        const WlInterval bytes = {form.offset, form.offset + touch->size};
        const gboolean follows =
            first && form.core == base.core && form.scale == base.scale && precedes(first, touch);
        if (touch->flags & WL_TOUCH_READS && !(follows && wl_interval_within(bytes, written)))
            return FALSE;
        written = follows ? wl_interval_hull(written, bytes) : bytes;
        first = follows ? first : touch;
        base = form;
    }
    return TRUE;
}

static gboolean needs_memory(const WlMachine *m, const WlUse *use)
{
    if (escape_of(m, use))
        return TRUE;
    return use->flags & WL_TOUCH_INDEXED && use->flags & WL_TOUCH_WRITES &&
           use->object->size > use->object->type->align - (use->object->type->align > 8) &&
           !is_forwarded(use) && !is_read_in_place(m, use);
}

static gboolean is_turn(G_GNUC_UNUSED gpointer data, WlTerm *part)
{
    return part->kind == WL_TERM_SYMBOL && part->data;
}

/* The loop whose counter alone makes the offset unknown, or NULL. */
static const WlLoopRun *indexing_loop(const WlMachine *m, const WlTouch *touch)
{
    if (!touch->offset || touch->offset->roles & WL_ROLE_SYMBOLS &
                              ~(WL_ROLE_TURN | WL_ROLE_UNROLLED | WL_ROLE_OBJECT))
        return NULL;
    const WlTerm *turn = wl_term_find(m->terms, touch->offset, WL_ROLE_TURN, is_turn, NULL);
    return turn ? turn->data : NULL;
}

static WlSpill describe(WlFacts *facts, const WlUse *use, WlSpillCause cause)
{
    const WlObject *object = use->object;
    WlSpill spill = {
        .bytes = object->size, .cause = cause, .parameter = use->argument, .library = TRUE};
    if (object->variable) {
        const WlType *type = object->type;
        spill.place = wl_record_place(facts, object->module, object->variable->place);
        spill.name = wl_record_string(facts, object->module, object->variable->name);
        spill.library = object->variable->flags & WL_VARIABLE_SYSTEM ||
                        (type->kind == WL_TYPE_RECORD && type->flags & WL_TYPE_SYSTEM &&
                         !strstr(wl_module_string(object->module, type->name), "array<"));
    }
    return spill;
}

static WlSpill describe_escape(const WlMachine *m, WlFacts *facts, const WlUse *use,
                               const WlTouch *escape)
{
    WlSpill spill = describe(facts, use, WL_SPILL_ESCAPES);
    const WlRoutine *callee = escape->callee;
    WlSite site = escape->site;
    const guint home = wl_call_level(m, use->context);
    for (const WlContext *call = escape->context; wl_call_level(m, call) > home;
         call = call->outer) {
        callee = call->callee;
        site = (WlSite){call->caller->code->module, call->call};
    }
    if (callee)
        spill.callee =
            wl_record_text(facts, wl_routine_string(callee, callee->function->base_name));
    spill.cause_place = wl_record_site(facts, site);
    return spill;
}

/* A loop is only blamed if unrolling would be a cure. */
static WlSpill explain(const WlMachine *m, WlFacts *facts, const WlUse *use)
{
    if (!needs_memory(m, use))
        return describe(facts, use, WL_SPILL_DEBUG);
    const WlTouch *escape = escape_of(m, use);
    if (escape)
        return describe_escape(m, facts, use, escape);
    const WlTouch *blamed = wl_first_touch(use, WL_TOUCH_INDEXED);
    for (guint i = 0; i < use->touches->len && indexing_loop(m, blamed); i++) {
        const WlTouch *touch = use->touches->pdata[i];
        if (touch->flags & WL_TOUCH_INDEXED && !indexing_loop(m, touch))
            blamed = touch;
    }
    const WlLoopRun *loop = indexing_loop(m, blamed);
    WlSpill spill = describe(facts, use, loop ? WL_SPILL_LOOP : WL_SPILL_INDEXED);
    spill.cause_place = wl_record_site(facts, loop ? loop->site : blamed->site);
    return spill;
}

/* ptxas lists the frame of a recursive function apart. */
static gboolean is_in_recursion(const WlMachine *m, const WlUse *use)
{
    for (const WlContext *call = use->context; call; call = call->outer)
        if (g_hash_table_contains(m->observations->recursive, call->callee))
            return TRUE;
    return FALSE;
}

static gboolean is_shuffled(G_GNUC_UNUSED gpointer data, WlTerm *part)
{
    return part->kind == WL_TERM_SYMBOL && part->name && g_str_has_prefix(part->name, "__shfl");
}

/* How many chains of selects would stand for the touches of `use`; -1 if none can. */
static double select_chains(const WlMachine *m, const WlUse *use)
{
    if (escape_of(m, use) || wl_call_level(m, use->context) > 0 || is_in_recursion(m, use))
        return -1;
    double chains = 0;
    for (guint i = 0; i < use->touches->len; i++) {
        const WlTouch *touch = use->touches->pdata[i];
        const gint64 unit = touch->type ? touch->size : MIN(use->object->type->align, WORD);
        if (!(touch->flags & WL_TOUCH_INDEXED) ||
            (!touch->size && !(touch->flags & WL_TOUCH_PASSED)))
            continue;
        if (unit != WORD || touch->flags & WL_TOUCH_NO_SELECTS ||
            (m->setting->request->relocatable && touch->weight > 1) ||
            (touch->offset &&
             wl_term_find(m->terms, touch->offset, WL_ROLE_INPUT, is_shuffled, NULL)))
            return -1;
        /* What is known of the offset's alignment leaves fewer words to choose from. */
        const gint64 stride = touch->offset ? wl_linear(touch->offset).scale : WORD;
        const gint64 align = CLAMP(stride & -stride, WORD, 4 * WORD);
        chains += touch->weight * (double)MAX(touch->size, WORD) / (double)align;
    }
    return chains;
}

/* ptxas keeps the whole frame in registers, or none of it. Each indexed access then costs a select
 * for every word, which it weighs against the kernel's work. */
static double select_ratio(const WlMachine *m, const GPtrArray *in_memory, gint64 frame)
{
    double chains = 0, work = (double)m->cost + m->observations->extra_work;
    for (guint i = 0; i < in_memory->len; i++) {
        const WlUse *use = in_memory->pdata[i];
        work += use->argument ? (double)use->object->size : 0;
        const double more = select_chains(m, use);
        if (more < 0)
            return G_MAXDOUBLE;
        chains += more;
    }
    const gint64 words = frame / WORD;
    if (chains == 0 || words > MOST_SELECTED_WORDS)
        return G_MAXDOUBLE;
    return words <= ALWAYS_SELECTED_WORDS ? 0 : chains * (double)words / work;
}

/* One row for each declaration, however often its function is called. */
static void list_spills(const WlMachine *m, WlFacts *facts, const GPtrArray *uses, GArray *spills)
{
    g_autoptr(GHashTable) listed = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < uses->len; i++) {
        const WlUse *use = uses->pdata[i];
        if (use->object->variable && g_hash_table_add(listed, (gpointer)use->object->variable)) {
            const WlSpill spill = explain(m, facts, use);
            g_array_append_val(spills, spill);
        }
    }
}

static void measure_memory(const WlMachine *m, WlFacts *facts, const GPtrArray *in_memory,
                           WlResources *resources)
{
    WlKernel *row = &resources->row;
    g_autoptr(GPtrArray) framed = g_ptr_array_new();
    for (guint i = 0; i < in_memory->len; i++)
        if (!is_in_recursion(m, in_memory->pdata[i]))
            g_ptr_array_add(framed, in_memory->pdata[i]);
    const guint first = facts->spills->len;
    row->frame = wl_lay_out_frame(m, framed);
    const double ratio =
        m->setting->request->device_debug ? G_MAXDOUBLE : select_ratio(m, in_memory, row->frame);
    if (ratio <= SELECTED_RATIO) {
        list_spills(m, facts, in_memory, resources->selected);
        resources->selected_frame = row->frame;
        row->frame = 0;
    } else if (ratio > DOUBTFUL_RATIO) {
        list_spills(m, facts, in_memory, facts->spills);
    }
    row->spills = wl_rows_since(facts->spills, first);
}

/* An array that a loop fills afresh is not held whole: its elements can die one by one. An
 * accumulator gets its first value before the loop. */
static gboolean is_carried_in_registers(const WlUse *use)
{
    const WlTouch *first = use->touches->pdata[0];
    return use->object->variable && !use->argument && use->flags & WL_TOUCH_CARRIED &&
           use->flags & WL_TOUCH_READS && !(use->flags & WL_TOUCH_INDEXED) &&
           !(first->flags & WL_TOUCH_LOOPED);
}

void wl_measure_frame(const WlMachine *m, WlFacts *facts, WlResources *resources)
{
    const GPtrArray *uses = m->observations->uses;
    g_autoptr(GPtrArray) in_memory = g_ptr_array_new(), carried = g_ptr_array_new();
    for (guint i = 0; i < uses->len; i++) {
        WlUse *use = uses->pdata[i];
        const WlObject *object = use->object;
        if (object->kind != WL_OBJECT_LOCAL || object->size <= 0 || !use->touches ||
            (object->variable && object->variable->flags & WL_VARIABLE_GRID_CONSTANT))
            continue;
        if (m->setting->request->device_debug ? object->variable || needs_memory(m, use)
                                              : needs_memory(m, use))
            g_ptr_array_add(in_memory, use);
        else if (is_carried_in_registers(use))
            g_ptr_array_add(carried, use);
    }
    measure_memory(m, facts, in_memory, resources);

    const WlUse *largest = NULL;
    resources->register_bytes = wl_peak_bytes(carried, &largest);
    if (largest)
        resources->crowding = describe(facts, largest, WL_SPILL_REGISTERS);
}

void wl_spill_registers(WlFacts *facts, const WlResources *resources, gint64 budget, WlKernel *row)
{
    const gint64 excess = resources->register_bytes + WORD * (WORKING_REGISTERS - budget);
    const gboolean unselected =
        resources->selected_frame > 0 && excess + resources->selected_frame > 2 * SURE_EXCESS;
    if (excess < SURE_EXCESS && !unselected)
        return;

    const guint first = facts->spills->len;
    for (guint i = 0; i < row->spills.count; i++) {
        const WlSpill spill = g_array_index(facts->spills, WlSpill, row->spills.first + i);
        g_array_append_val(facts->spills, spill);
    }
    if (unselected) {
        g_array_append_vals(facts->spills, resources->selected->data, resources->selected->len);
        row->frame += resources->selected_frame;
    }
    if (excess >= SURE_EXCESS) {
        WlSpill largest = resources->crowding;
        largest.register_budget = budget;
        g_array_append_val(facts->spills, largest);
        row->frame += wl_align_up(excess, 8);
    }
    row->spills = wl_rows_since(facts->spills, first);
}
