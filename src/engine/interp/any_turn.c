/* A loop that is not unrolled is run once, for a turn whose number is a symbol. A probe of the
 * first turn shows what the loop changes. Each such scalar is guessed to move by the same step in
 * every turn; the run tests the guess, and starts again with less if it was wrong. */
#include "engine/interp/escape.h"
#include "engine/interp/loop.h"
#include "engine/terms/rewrite.h"
#include "engine/trace/usage.h"

/* After this many wrong guesses, the objects that change are forgotten whole. */
enum {
    PRECISE_ROUNDS = 3
};

typedef struct {
    WlMemoryChange first; /* what the first turn does */
    WlTerm *step;         /* NULL if it does not move evenly */
    WlTerm *guess;        /* its value before the arbitrary turn */
} Variable;

typedef struct {
    const WlNode *loop;
    WlCheckpoint start;
    GArray *variables;
    guint32 first_own_term; /* symbols from this id on were made inside the loop */
    WlTerm *turn;
    gboolean surely_runs;
    guint32 lost;       /* the roles of what it changes in a way that is not followed */
    WlTerm *skipped;    /* the condition that it has no turn for want of options; may be NULL */
    WlTerm *never_ends; /* a flag for the chance that every run jumps out before the test fails */
} Loop;

static gboolean varies(const Loop *l, const WlTerm *term)
{
    return term->newest >= l->first_own_term;
}

/* A conversion to a narrower type than the variable's is part of what the turn does. */
static WlTerm *before_wrapping(WlTerm *term, const WlType *type)
{
    while (term->kind == WL_TERM_WRAP && term->scale >= 8 * MIN(type->size, 4))
        term = term->operands[0];
    return term;
}

static WlTerm *difference(WlMachine *m, const WlType *type, WlTerm *after, WlTerm *before)
{
    return wl_subtract(m->terms, before_wrapping(after, type), before_wrapping(before, type));
}

static gboolean overlaps(const WlMemoryChange *a, const WlMemoryChange *b)
{
    return a->object == b->object && a->offset < b->offset + b->size &&
           b->offset < a->offset + a->size;
}

static void add_variable(WlMachine *m, Loop *l, WlMemoryChange change, gboolean may_step)
{
    Variable variable = {.first = change};
    if (may_step && change.type && change.type->kind != WL_TYPE_BOOL &&
        !wl_is_float(change.before.term) && !wl_is_float(change.after.term)) {
        WlTerm *step = difference(m, change.type, change.after.term, change.before.term);
        if (!(step->roles & (WL_ROLE_OBJECT | WL_ROLE_POINTER | WL_ROLE_SELECT)) &&
            !varies(l, step))
            variable.step = step;
    }
    g_array_append_val(l->variables, variable);
}

/* A counter that moves up by modest steps is taken not to wrap around. */
static WlTerm *stepped(WlMachine *m, const Variable *variable, WlTerm *turn)
{
    const WlType *type = variable->first.type;
    WlTerm *term =
        wl_add(m->terms, variable->first.before.term, wl_multiply(m->terms, variable->step, turn));
    const gboolean modest = !wl_is_constant(variable->step) ||
                            (variable->step->range.min > 0 && variable->step->range.min <= 1 << 20);
    if (type->kind != WL_TYPE_INTEGER || (type->size >= 4 && !wl_is_constant(term) &&
                                          (modest || type->flags & WL_TYPE_SIGNED || m->trace)))
        return term;
    return wl_wrap(m->terms, term, 8 * MIN(type->size, 12), type->flags & WL_TYPE_SIGNED);
}

/* Whether `sum` is `start` with other floats added to it. */
static gboolean adds_to(const WlTerm *sum, const WlTerm *start)
{
    while (sum && sum != start) {
        const gboolean is_addition = sum->kind == WL_TERM_OPAQUE && sum->tag <= WL_OP_SUBTRACT;
        const gboolean stands_for_sum =
            (sum->kind == WL_TERM_OPAQUE && sum->tag == WL_REAL_OTHER && !sum->operands[1]) ||
            (sum->kind == WL_TERM_SYMBOL && sum->tag == WL_OP_ADD && sum->operands[1]);
        if (is_addition && sum->operands[1] == start)
            return TRUE;
        sum = is_addition || stands_for_sum ? sum->operands[0] : NULL;
    }
    return sum != NULL;
}

/* A sum still depends on what its first turns added. */
static WlTerm *unknown_float(WlMachine *m, const WlMemoryChange *first)
{
    WlTerm *rest = wl_real_unknown(m->terms, WL_ROLE_LOST);
    return wl_is_bound(m) && adds_to(first->after.term, first->before.term)
               ? wl_real_of(m->terms, WL_OP_ADD, first->before.term, rest, NULL)
               : rest;
}

/* Any value, but where the condition `untouched` holds, which may be NULL. A pointer stays in its
 * object. */
static WlTerm *unknown_after_first(WlMachine *m, const Loop *l, const Variable *variable,
                                   WlTerm *untouched)
{
    const WlMemoryChange *first = &variable->first;
    if (wl_is_float(first->before.term) || first->type->kind == WL_TYPE_FLOAT)
        return unknown_float(m, first);
    const guint32 others = (first->before.term->roles | first->after.term->roles) &
                           WL_ROLE_SYMBOLS & ~(WL_ROLE_UNROLLED | WL_ROLE_OBJECT);
    const guint32 role = l->turn->roles == WL_ROLE_UNROLLED && !others ? WL_ROLE_UNROLLED
                         : wl_is_constant(first->after.term)           ? l->lost
                                                                       : WL_ROLE_LOST;
    const WlObject *object =
        first->type->kind == WL_TYPE_POINTER ? wl_pointee(m, first->before.term).object : NULL;
    if (object && object->kind != WL_OBJECT_OUTSIDE) {
        if (wl_pointee(m, first->after.term).object == object)
            return wl_add(m->terms, object->address, wl_unknown(m, &wl_long_type, role, NULL).term);
        if (role != WL_ROLE_UNROLLED) {
            wl_observe_passed(m, first->before.term, WL_PASSED_TO_LOOP, m->around.loop->site.node,
                              NULL);
            wl_observe_passed(m, first->after.term, WL_PASSED_TO_LOOP, m->around.loop->site.node,
                              NULL);
        }
        wl_escape(m, first->before.term);
        wl_escape(m, first->after.term);
    } else if (first->type->kind == WL_TYPE_POINTER) {
        wl_mark_escaped(m, first->before.term, WL_REACH_PROJECT);
        wl_mark_escaped(m, first->after.term, WL_REACH_PROJECT);
    }
    /* A product of inputs that starts from 1 is as good as an input. */
    const WlTerm *factor = wl_unwrapped(first->after.term);
    const gboolean is_product = !m->trace && wl_equals(first->before.term, 1) &&
                                factor->kind == WL_TERM_SYMBOL && factor->roles == WL_ROLE_INPUT &&
                                factor->operands[0];
    WlTerm *later = wl_unknown(m, first->type, is_product ? WL_ROLE_INPUT : role, NULL).term;
    if (!untouched || first->type->kind != WL_TYPE_INTEGER ||
        first->before.term->roles & (WL_ROLE_LOST | WL_ROLE_EARLIER_OPT_IN))
        return later;
    return wl_select(m->terms, untouched, first->before.term, later, FALSE);
}

/* Puts the variables at `turns` turns; without `inside`, those that do not step are simply unknown.
 */
static void advance(WlMachine *m, Loop *l, WlTerm *turns, gboolean inside)
{
    WL_FOR_EACH(Variable, variable, l->variables, wl_span_all(l->variables)) {
        const WlMemoryChange *first = &variable->first;
        if (!first->type) {
            wl_mark_held_escaped(m, first->object, first->offset, first->size);
            wl_memory_forget(&m->heap, &m->state.memory, first->object, first->offset, first->size,
                             WL_ROLE_LOST);
            continue;
        }
        WlValue value = first->before;
        value.term =
            variable->step
                ? stepped(m, variable, turns)
                : unknown_after_first(m, l, variable,
                                      inside ? wl_equal(m->terms, turns, wl_constant(m->terms, 0))
                                             : l->skipped);
        if (l->never_ends && variable->step && first->type->kind == WL_TYPE_INTEGER)
            value.term = wl_select(m->terms, l->never_ends, first->before.term, value.term, TRUE);
        if (inside)
            variable->guess = value.term;
        if (inside && !m->trace)
            value.origin = wl_origin_mark(m->terms, value.origin, WL_FROM_COUNTER);
        wl_memory_write(&m->heap, &m->state.memory, first->object,
                        (WlCell){first->offset, first->size, first->type, value});
    }
}

/* Runs one turn, and appends what it changed for the next. Gives the loop's test. */
static WlTerm *run_turn(WlMachine *m, const Loop *l, GArray *changes)
{
    wl_heap_snapshot(&m->heap);
    WlMemory *before = m->state.memory;
    WlTerm *goes_on = wl_loop_test(m, l->loop);
    wl_fork(m, goes_on);
    wl_loop_body(m, l->loop);
    if (m->state.path)
        wl_memory_compare(&m->heap, before, m->state.memory, changes);
    /* What a pointer of this turn leads to is out of the next one's sight. */
    for (guint i = changes->len; i-- > 0;)
        if (varies(l, g_array_index(changes, WlMemoryChange, i).object->address))
            g_array_remove_index(changes, i);
    m->steps += changes->len + l->variables->len;
    return goes_on;
}

static gboolean is_covered(const Variable *variable, const WlMemoryChange *change)
{
    const WlMemoryChange *first = &variable->first;
    return first->object == change->object && first->offset <= change->offset &&
           first->offset + first->size >= change->offset + change->size;
}

/* Weakens the guesses that `changes` refute. TRUE if there were none. */
static gboolean confirm(WlMachine *m, Loop *l, const GArray *changes, guint round)
{
    gboolean confirmed = TRUE;
    WL_FOR_EACH(Variable, variable, l->variables, wl_span_all(l->variables)) {
        const WlMemoryChange *first = &variable->first;
        if (!variable->step || !m->state.path)
            continue;
        WlTerm *after = wl_memory_read(&m->heap, m->state.memory, first->object, first->offset,
                                       first->type, NULL)
                            .term;
        if (wl_is_float(after) ||
            difference(m, first->type, after, variable->guess) != variable->step) {
            variable->step = NULL;
            confirmed = FALSE;
        }
    }
    for (guint i = 0; i < changes->len; i++) {
        WlMemoryChange change = g_array_index(changes, WlMemoryChange, i);
        gboolean covered = FALSE, clashes = round >= PRECISE_ROUNDS;
        WL_FOR_EACH(const Variable, variable, l->variables, wl_span_all(l->variables)) {
            covered |= is_covered(variable, &change);
            clashes |= overlaps(&variable->first, &change);
        }
        if (covered)
            continue;
        if (clashes || !change.type)
            change =
                (WlMemoryChange){change.object, WL_WHOLE_OFFSET, WL_WHOLE_SIZE, NULL, {0}, {0}};
        add_variable(m, l, change, FALSE);
        confirmed = FALSE;
    }
    return confirmed;
}

/* The first turn at which `test` fails, or NULL if it does not fall evenly with the turns. */
static WlTerm *count_turns(WlMachine *m, Loop *l, WlTerm *test, gboolean *exact)
{
    WlTerms *terms = m->terms;
    if (test->kind == WL_TERM_BOTH) {
        WlTerm *a = count_turns(m, l, test->operands[0], exact),
               *b = count_turns(m, l, test->operands[1], exact);
        return a && b ? wl_operate(terms, WL_TERM_MIN, a, b) : a ? a : b;
    }
    if (test->kind == WL_TERM_NATURAL) {
        WlTerm *at_first = wl_substitute(terms, test->operands[0], l->turn, wl_constant(terms, 0));
        WlTerm *fall =
            wl_subtract(terms, at_first,
                        wl_substitute(terms, test->operands[0], l->turn, wl_constant(terms, 1)));
        if (wl_range_of(m, fall).min > 0 && !varies(l, at_first) &&
            wl_add(terms, test->operands[0], wl_multiply(terms, fall, l->turn)) == at_first)
            return wl_operate(
                terms, WL_TERM_MAX,
                wl_operate(terms, WL_TERM_QUOTIENT, wl_add(terms, at_first, fall), fall),
                wl_constant(terms, 0));
    }
    *exact = FALSE;
    return NULL;
}

static void leave(WlMachine *m, Loop *l, WlTerm *test, gboolean exits_early)
{
    gboolean exact = TRUE;
    WlTerm *turns = count_turns(m, l, test, &exact);
    l->turn->every_turn_runs = exact && !exits_early;
    if (turns && (l->turn->every_turn_runs || m->observations))
        ((WlLoopRun *)l->turn->data)->last_turn = wl_operate(
            m->terms, WL_TERM_MAX, wl_affine(m->terms, turns, 1, -1), wl_constant(m->terms, 0));
    if (!exact) {
        WlTerm *some = wl_symbol(
            m->terms, l->turn->roles == WL_ROLE_UNROLLED ? WL_ROLE_UNROLLED : WL_ROLE_LOST,
            l->turn->range, NULL);
        turns = turns ? wl_operate(m->terms, WL_TERM_MIN, turns, some) : some;
    }
    /* Which exit comes first is not known, so the source supplies the values of none for sure. */
    const gboolean doubtful = exits_early && !m->observations;
    if (doubtful)
        l->never_ends = wl_symbol(m->terms, WL_ROLE_LOST, (WlInterval){0, 1}, NULL);
    advance(m, l, turns, FALSE);
    WlTerm *goes_on = m->state.path ? wl_loop_test(m, l->loop) : NULL;
    if (goes_on && !exact && l->loop->kind == WL_NODE_LOOP)
        wl_fork(m, wl_not(m->terms, goes_on));
    m->soft = doubtful && l->surely_runs;
}

static void probe(WlMachine *m, Loop *l)
{
    g_autoptr(GArray) changes = g_array_new(FALSE, FALSE, sizeof(WlMemoryChange));
    const gboolean was_probing = m->probing;
    m->probing = TRUE;
    WlTerm *first_test = run_turn(m, l, changes);
    m->probing = was_probing;
    wl_roll_back(m, &l->start);
    l->surely_runs = wl_range_of(m, first_test).min == 1;
    /* A program may be run without options, and then keeps its defaults. */
    if (first_test->roles & WL_ROLE_COMMAND_LINE && !(first_test->roles & WL_ROLE_LOST))
        l->skipped = wl_not(m->terms, first_test);
    l->lost = WL_ROLE_LOST | (m->around.loop->is_too_long ? WL_ROLE_CUT_SHORT : 0);
    WL_FOR_EACH(const WlMemoryChange, change, changes, wl_span_all(changes))
        add_variable(m, l, *change, !was_probing && !m->around.loop->hurried);
}

/* A first turn that adds 0 hides a change from the probe, which costs a round at every level of a
 * nest. */
static void add_written_locals(WlMachine *m, Loop *l, const WlNode *node)
{
    if (!node)
        return;
    m->steps++;
    const WlNode *target = wl_child(m, node, 0);
    if ((node->kind == WL_NODE_STORE || node->kind == WL_NODE_UPDATE) && target &&
        target->kind == WL_NODE_VARIABLE && wl_type_of(m, node)->kind == WL_TYPE_INTEGER) {
        const WlVariable *variable = wl_module_variable(m->frame->module, target->value);
        const WlObject *local = variable->storage == WL_STORAGE_LOCAL &&
                                        variable->slot < m->frame->routine->function->slots
                                    ? m->frame->locals[variable->slot]
                                    : NULL;
        if (local && wl_memory_has(m->state.memory, local))
            add_variable(m, l, (WlMemoryChange){.object = local, .size = local->size}, FALSE);
    }
    for (guint i = 0; i < node->children.count; i++)
        add_written_locals(m, l, wl_child(m, node, i));
}

void wl_run_any_turn(WlMachine *m, const WlNode *loop, guint32 role)
{
    g_autoptr(GArray) variables = g_array_new(FALSE, FALSE, sizeof(Variable));
    g_autoptr(GArray) changes = g_array_new(FALSE, FALSE, sizeof(WlMemoryChange));
    Loop l = {.loop = loop,
              .start = wl_checkpoint(m),
              .variables = variables,
              .first_own_term = m->terms->count + 1};
    l.turn = wl_symbol(m->terms, role, (WlInterval){0, G_MAXINT32}, NULL);
    l.turn->data = m->around.loop;
    probe(m, &l);
    /* An outer probe only asks what changes; the real run that follows it checks the answer. */
    if (m->probing) {
        advance(m, &l, l.turn, FALSE);
        return;
    }
    if (m->around.loop->hurried)
        add_written_locals(m, &l, loop);

    /* The turn that is run and the state after the loop must exclude each other, to be merged. */
    const guint32 chooser = l.surely_runs && !m->trace ? WL_ROLE_LOST : WL_ROLE_STATUS;
    WlTerm *inside = wl_symbol(m->terms, chooser, (WlInterval){0, 1}, NULL), *test = NULL;
    gboolean confirmed = FALSE;
    WlState after = {0};
    for (guint round = 1; !confirmed && !m->exhausted; round++) {
        wl_roll_back(m, &l.start);
        after = wl_fork(m, inside);
        advance(m, &l, l.turn, TRUE);
        g_array_set_size(changes, 0);
        test = run_turn(m, &l, changes);
        confirmed = confirm(m, &l, changes, round);
    }
    if (m->exhausted) {
        m->state.path = NULL;
        return;
    }
    const gboolean exits_early =
        memcmp(&m->frame->jumps, &l.start.jumps, offsetof(WlJumps, throws)) != 0;
    after.unchecked = m->state.path ? m->state.unchecked : after.unchecked;
    const gboolean throws = m->frame->jumps.throws != l.start.jumps.throws;
    after.path = exits_early || throws ? after.path : l.start.state.path;
    wl_switch_to(m, after);
    leave(m, &l, test, exits_early);
}
