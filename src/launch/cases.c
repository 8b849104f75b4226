/* From a launch's event to its cases. */
#include "engine/terms/rewrite.h"
#include "facts/record.h"
#include "launch/execution.h"
#include "launch/proof.h"
#include "launch/table.h"

#include <xxhash.h>

typedef struct {
    const WlCaseRequest *request;
    const WlLaunchEvent *event;
    WlProofDegree least; /* of its cases so far */
} Job;

static gboolean is_empty(const WlOperand *operand)
{
    return operand->range.max <= 0;
}

static gboolean is_default(const WlAlternative *alternative, WlValue value)
{
    return alternative->conditions->len > alternative->first_choice &&
           !wl_is_constant(value.term) && !(value.term->roles & WL_ROLE_DECLARED) &&
           wl_is_placeholder(alternative, value.origin);
}

/* `int threads = 0;` before a chain of tests is replaced for every input that the author expects,
 * and the size of every expected type is not -1. Gives the WlOperandKinds that are such. */
static guint32 placeholders(const WlLaunchCase *c)
{
    guint32 operands = 0;
    for (guint axis = 0; axis < 3; axis++) {
        if (is_empty(&c->row->grid[axis]) && is_default(c->alternative, c->event->grid[axis]))
            operands |= WL_OPERAND_GRID;
        if (is_empty(&c->row->block[axis]) && is_default(c->alternative, c->event->block[axis]))
            operands |= WL_OPERAND_BLOCK;
    }
    if (c->row->dynamic_shared.range.max < 0 && is_default(c->alternative, c->event->bytes))
        operands |= WL_OPERAND_BYTES;
    return operands;
}

static gboolean is_literal(const WlModule *module, const WlNode *node)
{
    if (!node || node->kind == WL_NODE_INTEGER)
        return node && node->flags & WL_NODE_LITERAL;
    if (node->kind != WL_NODE_CONSTRUCT && node->kind != WL_NODE_CONVERT &&
        node->kind != WL_NODE_BINARY)
        return FALSE;
    for (guint i = node->kind == WL_NODE_CONSTRUCT; i < node->children.count; i++)
        if (!is_literal(module, wl_module_child(module, node, i)))
            return FALSE;
    return TRUE;
}

static void describe_proof(WlLaunchCase *c, const WlCaseRequest *request)
{
    const WlAlternative *alternative = c->alternative;
    const WlLaunchEvent *event = c->event;
    WlCase *row = c->row;
    const WlValue *values[] = {event->grid, event->block, &event->bytes};
    g_autoptr(WlDoubts) doubts = wl_doubts_new(alternative, &event->at, c->kernel);
    for (guint i = 0; i < G_N_ELEMENTS(values); i++) {
        WlSite where;
        if (wl_doubts_concern(doubts, 1 << i, values[i], values[i] == &event->bytes ? 1 : 3,
                              &where)) {
            row->doubted |= 1 << i;
            row->doubt = where.node ? wl_record_site(c->facts, where) : row->doubt;
        }
        if (is_literal(event->at.routine->code->module, event->operands[WL_GRID_OPERAND + i]))
            row->literal |= 1 << i;
    }
    if (c->machine->following != WL_FOLLOW_BLINDLY && !placeholders(c) &&
        wl_is_feasible(alternative))
        row->flags |= WL_CASE_FEASIBLE;
    row->flags |= (request->unreached ? WL_CASE_UNREACHED : 0) |
                  (wl_routine_is(event->at.routine, WL_FUNCTION_PATTERN) ? WL_CASE_IN_PATTERN : 0) |
                  (alternative->sample ? WL_CASE_SAMPLE : 0) |
                  (alternative->at_cap ? WL_CASE_AT_CAP : 0) |
                  (request->generalised ? WL_CASE_GENERALISED : 0) |
                  (request->stands_in ? WL_CASE_STAND_IN : 0) |
                  (alternative->cut_short || request->cut_short ? WL_CASE_CUT_SHORT : 0) |
                  (wl_is_sized_by_capability(alternative) ? WL_CASE_SIZED_BY_CAPABILITY : 0) |
                  (wl_may_depend_on_capability(alternative) ? WL_CASE_MAYBE_BY_CAPABILITY : 0);
}

static WlProofDegree degree_of_proof(const WlCase *row)
{
    if (!(row->flags & WL_CASE_FEASIBLE))
        return WL_UNPROVEN;
    if (row->doubted == WL_OPERAND_GRID && !wl_range_is_exact(row->grid[0].range))
        return WL_PROVEN_BUT_FOR_GRID;
    return row->doubted ? WL_UNPROVEN : WL_PROVEN;
}

static gboolean may_hide_a_fault(const WlLaunchCase *c)
{
    const WlCase *row = c->row;
    return c->alternative->may_hide_fault &&
           (row->threads.range.max > c->target->max_threads_per_block ||
            row->dynamic_shared.range.max > c->target->smem_per_block_optin);
}

static void tell_story(WlLaunchCase *c)
{
    const WlLaunchEvent *event = c->event;
    WlCase *row = c->row;
    const WlOrigin *threads = NULL;
    for (guint axis = 0; axis < 3; axis++) {
        if (!wl_equals(c->grid[axis], 1) || axis == 0)
            row->grid[axis].trail =
                wl_record_trail(c->facts, c->alternative, event->grid[axis].origin);
        if (!wl_equals(c->block[axis], 1) || axis == 0) {
            row->block[axis].trail =
                wl_record_trail(c->facts, c->alternative, event->block[axis].origin);
            threads = wl_origin_both(c->terms, threads, event->block[axis].origin);
        }
    }
    row->threads.trail = threads == event->block[0].origin
                             ? row->block[0].trail
                             : wl_record_trail(c->facts, c->alternative, threads);
    row->dynamic_shared.trail = wl_record_trail(c->facts, c->alternative, event->bytes.origin);
    row->calls = wl_record_calls(c->facts, event->at.context);
    const WlRoutine *entry = c->machine->entry ? c->machine->entry : event->at.routine;
    row->entry = wl_record_string(c->facts, entry->code->module, entry->function->name);
    const WlContext *first = event->at.context;
    while (first && first->outer)
        first = first->outer;
    row->entry_place =
        wl_record_site(c->facts, first ? (WlSite){first->caller->code->module, first->call}
                                       : (WlSite){event->at.routine->code->module, event->at.node});
}

static void examine(const WlCaseRequest *request, WlLaunchCase *c)
{
    g_autoptr(GPtrArray) samples = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) executions =
        g_ptr_array_new_with_free_func((GDestroyNotify)wl_execution_retire);
    c->replays = request->replays;
    c->samples = samples;
    c->executions = executions;
    if (c->summary)
        wl_read_guards(c);
    request->examine(c);
    c->row->verdict_hash = wl_verdicts_hash(c->verdicts);
    g_clear_pointer(&c->inputs, g_ptr_array_unref);
}

/* Whether the launcher will also be judged by itself. */
static gboolean note_cut_launcher(GPtrArray *launchers, const WlRoutine *routine)
{
    enum {
        MOST_INSTANTIATIONS = 4
    };
    guint alike = 0;
    for (guint i = 0; i < launchers->len; i++) {
        const WlRoutine *other = launchers->pdata[i];
        if (other == routine)
            return TRUE;
        alike += other->code == routine->code &&
                 other->function->base_name == routine->function->base_name;
    }
    if (alike >= MOST_INSTANTIATIONS || !routine->callers ||
        !wl_routine_is(routine, WL_FUNCTION_HOST))
        return FALSE;
    g_ptr_array_add(launchers, (gpointer)routine);
    return TRUE;
}

static void add_case(Job *job, WlLaunchCase c, const WlVariant *variant, const WlMoment *blamed)
{
    const WlCaseRequest *request = job->request;
    WlCase row;
    memset(&row, 0, sizeof row);
    row.targets = variant->targets & c.alternative->targets;
    row.kernel = variant->row;
    row.elements = WL_UNKNOWN;
    row.dispatch = wl_launch_table_dispatch(request->table, job->event->around.dispatch);
    if (c.kernel)
        row.kernel_name =
            wl_record_string(c.facts, c.kernel->code->module, c.kernel->function->name);

    g_autoptr(GHashTable) bound = g_hash_table_new(NULL, NULL);
    c.row = &row;
    c.bound = bound;
    c.summary = variant->summary;
    c.static_shared =
        variant->row >= 0 ? wl_facts_kernel(c.facts, variant->row)->sure_static_shared : 0;
    c.target = &c.machine->setting->request->targets[__builtin_ctzll(row.targets)];
    wl_describe_opt_in(&c, request->earlier, request->root);
    wl_describe_operands(&c);
    describe_proof(&c, request);
    if (row.flags & WL_CASE_CUT_SHORT && !request->generalised)
        c.has_stand_in =
            note_cut_launcher(request->cut_launchers, blamed->routine) && job->event->at.context;
    job->least = MIN(job->least, degree_of_proof(&row));
    wl_describe_surroundings(&c);
    g_auto(WlVerdicts) verdicts;
    wl_verdicts_init(&verdicts, c.facts);
    c.verdicts = &verdicts;
    if (!request->unreached)
        examine(request, &c);
    if (!request->unreached && !request->generalised && may_hide_a_fault(&c))
        wl_record_not_analysed(
            c.facts, wl_record_site(c.facts, (WlSite){blamed->routine->code->module, blamed->node}),
            "too many branches lead to this launch to tell whether its sizes pass a limit",
            "check the sizes just before the launch, or declare their ranges");
    const gboolean adds_nothing =
        request->generalised && verdicts.rows->len + verdicts.limits->len == 0;
    if (!adds_nothing && wl_launch_table_wants(request->table, &c, blamed)) {
        tell_story(&c);
        row.verdicts = wl_append_rows(c.facts->verdicts, verdicts.rows);
        row.limits = wl_append_rows(c.facts->limits, verdicts.limits);
        wl_launch_table_add(request->table, &row);
    }
}

/* Settling makes new terms, which lack what the path knows about the old ones. */
static WlAlternative with_settled_ranges(WlAlternative alternative, const WlLaunchEvent *event)
{
    WlTerms *terms = alternative.machine->terms;
    for (guint i = 0; i < 7; i++) {
        WlTerm *term = i < 3   ? event->grid[i].term
                       : i < 6 ? event->block[i - 3].term
                               : event->bytes.term;
        const WlInterval range = wl_range_in(&alternative, term);
        const WlPath *path = term->symbols
                                 ? wl_path_narrow(terms, alternative.path,
                                                  wl_settle(terms, alternative.path, term), range)
                                 : NULL;
        alternative.path = path ? path : alternative.path;
    }
    return alternative;
}

/* With __block_size__ the kernel fixes its block, and the launch's grid counts clusters. */
static void apply_block_size(WlLaunchCase *c)
{
    const WlFunction *kernel = c->kernel->function;
    for (guint axis = 0; axis < 3; axis++) {
        c->block[axis] = kernel->block_size[0] > 0
                             ? wl_constant(c->terms, kernel->block_size[axis])
                             : wl_unknown(c->machine, &wl_unsigned_type, WL_ROLE_LOST, NULL).term;
        c->grid[axis] = wl_affine(c->terms, c->grid[axis], MAX(kernel->cluster[axis], 1), 0);
    }
}

static void visit(const WlAlternative *unsettled, gpointer data)
{
    Job *job = data;
    const WlLaunchEvent *event = job->event;
    const WlAlternative settled = with_settled_ranges(*unsettled, event), *alternative = &settled;
    WlMachine *m = alternative->machine;
    const WlTerm *kernel = wl_settle(m->terms, alternative->path, event->kernel.term);
    WlLaunchCase c = {.facts = job->request->facts,
                      .machine = m,
                      .terms = m->terms,
                      .alternative = alternative,
                      .event = event,
                      .repeats = job->request->repeats};
    if (kernel->kind == WL_TERM_SYMBOL && kernel->roles & WL_ROLE_FUNCTION)
        c.kernel = kernel->data;
    /* A null pointer is the placeholder before a kernel is chosen. */
    if (wl_equals(kernel, 0) && kernel != event->kernel.term)
        return;
    const WlMoment blamed =
        c.kernel ? wl_blame(alternative, event->at, event->kernel.origin, c.kernel) : event->at;
    if (!blamed.routine->code->own && !event->at.routine->code->own)
        return;

    for (guint axis = 0; axis < 3; axis++) {
        c.grid[axis] = wl_operand_term(alternative, event->grid[axis].term, TRUE);
        c.block[axis] = wl_operand_term(alternative, event->block[axis].term, FALSE);
    }
    c.bytes = wl_operand_term(alternative, event->bytes.term, FALSE);
    if (c.kernel && c.kernel->function->block_size[0])
        apply_block_size(&c);
    GArray *variants = wl_kernels_variants(m->setting->kernels, c.kernel);
    WL_FOR_EACH(const WlVariant, variant, variants, wl_span_all(variants))
        if (variant->targets & alternative->targets)
            add_case(job, c, variant, &blamed);
}

static gboolean is_own(const WlMoment *moment)
{
    const WlContext *context = moment->context;
    while (context && !context->caller->code->own)
        context = context->outer;
    return moment->routine->code->own ||
           (context && !wl_code_callee(moment->routine->code,
                                       wl_module_child(moment->routine->code->module, moment->node,
                                                       moment->node->kind != WL_NODE_LAUNCH)));
}

/* An operand that could not be typed may have come out as a float. */
static WlTerm *integer(WlMachine *m, WlValue *value)
{
    if (wl_is_float(value->term))
        *value = wl_unknown(m, &wl_unsigned_type, WL_ROLE_LOST, NULL);
    return value->term;
}

/* Within a declared range, the test before an opt-in may leave out sizes that need it. */
static WlTerm *opt_in_for_declared_bytes(WlMachine *m, const WlLaunchEvent *event)
{
    const WlTerm *kernel = event->kernel.term;
    const WlObject *opt_in = event->bytes.term->roles & WL_ROLE_DECLARED &&
                                     kernel->kind == WL_TERM_SYMBOL &&
                                     kernel->roles & WL_ROLE_FUNCTION
                                 ? g_hash_table_lookup(m->globals, kernel->data)
                                 : NULL;
    return opt_in ? wl_memory_read(&m->heap, event->memory, opt_in, 0, &wl_long_type, NULL).term
                  : NULL;
}

/* A function's limits show in the first few times that it comes to a launch. */
static gboolean shows_no_more_limits(const WlMachine *m, guint index)
{
    enum {
        MOST_TIMES = 2,
        MOST_WORK = 300000
    };
    const WlLaunchEvent *const *launches = (const WlLaunchEvent *const *)m->launches->pdata;
    guint times = 0;
    for (guint i = 0; i < index && times < MOST_TIMES; i++)
        times += launches[i]->at.node == launches[index]->at.node;
    return times == MOST_TIMES || m->case_work > MOST_WORK;
}

/* Gives how far all of them are proven. */
static WlProofDegree add_cases_of(const WlCaseRequest *request, WlMachine *m, WlLaunchEvent *event)
{
    const WlTarget *target = &m->setting->request->targets[__builtin_ctzll(request->targets)];
    enum {
        MOST_WANTED = 20
    };
    WlWanted wanted[MOST_WANTED] = {{integer(m, &event->kernel), 0, FALSE}};
    guint count = 1;
    for (guint axis = 0; axis < 3; axis++)
        wanted[count++] = (WlWanted){integer(m, &event->block[axis]), target->block[axis], TRUE};
    wanted[count++] = (WlWanted){integer(m, &event->bytes), target->smem_per_block_static, TRUE};
    for (guint axis = 0; axis < 3; axis++) {
        wanted[count++] = (WlWanted){integer(m, &event->grid[axis]), target->grid[axis], FALSE};
        if (event->cluster[axis])
            wanted[count++] = (WlWanted){event->cluster[axis], 0, FALSE};
    }
    wanted[count++] = (WlWanted){integer(m, &event->stream), 0, FALSE};
    if (event->cooperative)
        wanted[count++] = (WlWanted){event->cooperative, 0, FALSE};
    WlTerm *opt_in = opt_in_for_declared_bytes(m, event);
    if (opt_in)
        wanted[count++] = (WlWanted){opt_in, 0, FALSE};
    for (guint k = 0; k < event->argument_count && count < MOST_WANTED; k++) {
        WlTerm *argument = wl_launch_argument(event, k).term;
        if (argument && argument->roles & WL_ROLE_DECLARED && !wl_is_float(argument))
            wanted[count++] = (WlWanted){argument, 0, FALSE};
    }
    Job job = {request, event, WL_PROVEN};
    const guint64 earlier_work = wl_repeats_spend(request->repeats, event, NULL, 0);
    const guint64 before = m->terms->work;
    wl_each_alternative(m, &event->at, request->targets, wanted, count, earlier_work, visit, &job);
    wl_repeats_spend(request->repeats, event, NULL, m->terms->work - before);
    return job.least;
}

static guint64 hash_of_request(const WlCaseRequest *request, const WlMachine *m)
{
    const guint64 parts[] = {request->targets,   request->cut_short, request->generalised,
                             request->stands_in, request->unreached, m->following};
    return XXH3_64bits(parts, sizeof parts);
}

void wl_add_cases(const WlCaseRequest *request, WlMachine *m)
{
    for (guint i = 0; i < m->launches->len; i++) {
        WlLaunchEvent *event = m->launches->pdata[i];
        if (!is_own(&event->at) || (request->generalised && shows_no_more_limits(m, i)))
            continue;
        const WlLikeness likeness = wl_likeness_of(m, event, hash_of_request(request, m));
        if (!wl_repeats_know(request->repeats, likeness))
            wl_repeats_add(request->repeats, likeness, add_cases_of(request, m, event));
    }
}
