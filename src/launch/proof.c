/* A lost value remembers the call in which it was made, and that call what it was given. So a test
 * of `load(path, 1 << 20)` is known to say nothing about a block size, and one of `fits(threads)`
 * is known to be about `threads`. */
#include "launch/proof.h"

#include "engine/interp/guesses.h"
#include "engine/terms/rewrite.h"
#include "engine/terms/witness.h"

enum {
    MOST_SOURCES = 64,   /* of one lost value */
    STATIC_SLACK = 4096, /* a test of dynamic bytes may add the kernel's static ones */
    LARGE_BYTES = 32 * 1024,
};

static const guint32 UNTRACED = WL_ROLE_LOST | WL_ROLE_KERNEL_QUERY;

/* A lost symbol in a condition, and what it was computed from. */
typedef struct {
    WlTerm *symbol;
    GArray *sources;       /* of WlValue */
    const WlContext *call; /* the outermost one that made it, and that has returned; may be NULL */
    gboolean is_forgotten; /* it stands for a variable whose own sources are gone */
    gboolean is_unexplained; /* it is an expression of which nothing was understood */
} Loss;

struct WlDoubts {
    const WlAlternative *alternative;
    WlTerms *terms;
    const WlMoment *at;
    const WlRoutine *kernel;
    GArray *losses;
    GPtrArray *conditions; /* those that the first call of a function leaves open */
};

/* The values under suspicion. */
typedef struct {
    WlOperandKind operand;
    GPtrArray *origins, *numbers;  /* their stories, and the constants among them and on the way */
    GPtrArray *symbols, *choosers; /* those that they still rest on; those that picked them */
    gboolean varies;               /* with the caller, a loop's turn or a choice */
} Suspect;

static gboolean takes_low_bits(G_GNUC_UNUSED gpointer data, WlTerm *part)
{
    return part->kind == WL_TERM_REMAINDER || part->kind == WL_TERM_AND;
}

static gboolean has_witness(const WlAlternative *alternative, WlWide usual)
{
    return wl_witness(alternative->machine->terms, alternative->path, alternative->conditions, NULL,
                      (WlPreference){.usual = usual}) != NULL;
}

/* Tests of alignment on a sum or product need several inputs to be round at once. */
gboolean wl_is_feasible(const WlAlternative *alternative)
{
    enum {
        ROUND = 64
    };
    return has_witness(alternative, 1) ||
           (wl_terms_have(alternative->machine->terms, alternative->conditions, 0, WL_ROLE_SYMBOLS,
                          takes_low_bits) &&
            has_witness(alternative, ROUND));
}

static gboolean is_under_way(const WlContext *call, const WlMoment *at)
{
    const WlContext *context = at->context;
    while (context && context != call)
        context = context->outer;
    return context == call;
}

static void add_sources(const WlDoubts *d, Loss *loss, WlTerm *symbol, GPtrArray *lost)
{
    /* A test of floats, or their conversion, holds its operands. */
    if (symbol->operands[0] && wl_is_float(symbol->operands[0])) {
        for (guint i = 0; i < 2; i++) {
            g_array_append_vals(loss->sources, &(WlValue){symbol->operands[i], NULL}, 1);
            wl_term_symbols(d->terms, symbol->operands[i], UNTRACED, lost);
        }
        return;
    }
    const WlContext *call = symbol->birth;
    loss->is_forgotten |= is_under_way(call, d->at);
    for (; !is_under_way(call, d->at); call = call->outer) {
        loss->call = symbol == loss->symbol || !loss->call ? call : loss->call;
        loss->is_unexplained |=
            !call->callee && call->given_count == 0 && call->call->kind == WL_NODE_UNKNOWN;
        g_array_append_vals(loss->sources, call->given, call->given_count);
        for (guint i = 0; i < call->given_count; i++)
            wl_term_symbols(d->terms, call->given[i].term, UNTRACED, lost);
    }
}

static void add_loss(WlDoubts *d, WlTerm *symbol)
{
    Loss loss = {symbol, g_array_new(FALSE, FALSE, sizeof(WlValue)), NULL, FALSE, FALSE};
    g_autoptr(GPtrArray) lost = g_ptr_array_new();
    g_ptr_array_add(lost, symbol);
    for (guint i = 0; i < lost->len && loss.sources->len < MOST_SOURCES; i++) {
        /* What a forgotten argument once was has no bearing on what the call made of it. */
        const gboolean was_forgotten = loss.is_forgotten;
        add_sources(d, &loss, lost->pdata[i], lost);
        if (i > 0 && loss.call)
            loss.is_forgotten = was_forgotten;
    }
    g_array_append_val(d->losses, loss);
}

static void clear_loss(gpointer loss)
{
    g_array_unref(((Loss *)loss)->sources);
}

static WlTerm *as_first_call(gpointer terms, WlTerm *part)
{
    if (!(part->roles & WL_ROLE_FIRST_CALL))
        return part;
    return part->kind == WL_TERM_SYMBOL ? wl_constant(terms, 1) : NULL;
}

WlTerm *wl_in_first_calls(const WlAlternative *alternative, WlTerm *term)
{
    WlTerms *terms = alternative->machine->terms;
    if (!(term->roles & WL_ROLE_FIRST_CALL))
        return term;
    for (guint i = 0; i < alternative->conditions->len; i++)
        if (wl_equals(
                wl_rewrite(terms, terms, alternative->conditions->pdata[i], as_first_call, terms),
                0))
            return term;
    return wl_rewrite(terms, terms, term, as_first_call, terms);
}

WlDoubts *wl_doubts_new(const WlAlternative *alternative, const WlMoment *at,
                        const WlRoutine *kernel)
{
    WlDoubts *d = g_new(WlDoubts, 1);
    *d = (WlDoubts){alternative,
                    alternative->machine->terms,
                    at,
                    kernel,
                    g_array_new(FALSE, FALSE, sizeof(Loss)),
                    g_ptr_array_new()};
    g_array_set_clear_func(d->losses, clear_loss);
    g_autoptr(GPtrArray) lost = g_ptr_array_new();
    for (guint i = 0; i < alternative->conditions->len; i++) {
        WlTerm *condition = wl_in_first_calls(alternative, alternative->conditions->pdata[i]);
        g_ptr_array_add(d->conditions, condition);
        wl_term_symbols(d->terms, condition, UNTRACED, lost);
    }
    for (guint i = 0; i < lost->len; i++)
        add_loss(d, lost->pdata[i]);
    return d;
}

void wl_doubts_free(WlDoubts *doubts)
{
    g_array_unref(doubts->losses);
    g_ptr_array_unref(doubts->conditions);
    g_free(doubts);
}

static void add_number(const WlDoubts *d, Suspect *suspect, WlTerm *term)
{
    const WlInterval range = wl_is_float(term) ? WL_EVERYTHING : wl_range_in(d->alternative, term);
    if (wl_is_point(range) && range.min > 1)
        g_ptr_array_add(suspect->numbers, wl_constant(d->terms, range.min));
}

static Suspect suspect_of(const WlDoubts *d, WlOperandKind operand, const WlValue *values,
                          guint count)
{
    Suspect suspect = {operand,           g_ptr_array_new(), g_ptr_array_new(),
                       g_ptr_array_new(), g_ptr_array_new(), FALSE};
    WlTerm *product = wl_constant(d->terms, 1);
    for (guint i = 0; i < count; i++) {
        WlTerm *settled = wl_settle(d->terms, d->alternative->path, values[i].term);
        product = wl_multiply(d->terms, product, settled);
        add_number(d, &suspect, settled);
        wl_term_symbols(d->terms, settled, WL_ROLE_SYMBOLS & ~WL_ROLE_TARGET, suspect.symbols);
        wl_term_symbols(d->terms, values[i].term, WL_ROLE_SYMBOLS, suspect.choosers);
        g_ptr_array_extend_and_steal(
            suspect.origins, wl_origins_on_path(d->terms, d->alternative->path, values[i].origin));
        suspect.varies |= !wl_is_constant(values[i].term) || wl_is_from(values[i], WL_FROM_COUNTER);
    }
    add_number(d, &suspect, product);
    for (guint i = 0; i < suspect.origins->len; i++) {
        const WlOrigin *origin = suspect.origins->pdata[i];
        suspect.varies |= origin->kind == WL_ORIGIN_ARGUMENT;
        if (origin->kind != WL_ORIGIN_DIVISION)
            add_number(d, &suspect, origin->term);
    }
    suspect.varies |= wl_routine_is(d->at->routine, WL_FUNCTION_INLINE) ||
                      (d->at->context && suspect.origins->len > 0);
    return suspect;
}

static void clear_suspect(Suspect *suspect)
{
    g_ptr_array_unref(suspect->origins);
    g_ptr_array_unref(suspect->numbers);
    g_ptr_array_unref(suspect->symbols);
    g_ptr_array_unref(suspect->choosers);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Suspect, clear_suspect)

static gboolean is_constant_data(const WlTerm *term)
{
    return wl_is_constant(term) || wl_literal_text(term);
}

/* Whether `source` is the suspect, or a constant that one caller chose together with it. */
static gboolean is_about(const WlDoubts *d, const Suspect *suspect, WlValue source)
{
    const WlTerm *term = source.term;
    if (term->roles == WL_ROLE_FUNCTION && term->data == d->kernel)
        return suspect->operand != WL_OPERAND_GRID;
    const WlInterval range =
        wl_is_float(term) ? WL_EVERYTHING : wl_range_in(d->alternative, source.term);
    if (wl_term_mentions(d->terms, source.term, suspect->symbols) ||
        (wl_is_point(range) &&
         g_ptr_array_find(suspect->numbers, wl_constant(d->terms, range.min), NULL)))
        return TRUE;
    g_autoptr(GPtrArray) origins =
        wl_origins_on_path(d->terms, d->alternative->path, source.origin);
    for (guint i = 0; i < origins->len; i++) {
        const WlOrigin *origin = origins->pdata[i];
        for (guint k = 0; k < suspect->origins->len; k++) {
            const WlOrigin *own = suspect->origins->pdata[k];
            if (own == origin ||
                (own->kind == WL_ORIGIN_ARGUMENT && origin->kind == WL_ORIGIN_ARGUMENT &&
                 own->context == origin->context && wl_literal_text(origin->term)))
                return TRUE;
        }
    }
    return FALSE;
}

typedef struct {
    const WlDoubts *doubts;
    const Suspect *suspect;
} Search;

static gboolean may_be_limit(gpointer data, WlTerm *part)
{
    const Suspect *suspect = data;
    return part->kind == WL_TERM_SYMBOL && !g_ptr_array_find(suspect->symbols, part, NULL) &&
           (part->roles & (UNTRACED | WL_ROLE_HARDWARE) ||
            wl_name_suggests(part->name, WL_GUESS_DEVICE_LIMIT));
}

/* `suspect <= limit`, where the limit is lost, or is named like one of the device's. Large byte
 * counts are hardly compared with anything else. */
static gboolean compares_with_limit(gpointer data, WlTerm *part)
{
    const Search *search = data;
    const Suspect *suspect = search->suspect;
    if (part->kind != WL_TERM_NATURAL)
        return FALSE;
    const WlLinear margin = wl_linear(part->operands[0]);
    const WlTerm *core = wl_unwrapped(margin.core);
    gboolean has_limit = may_be_limit((gpointer)suspect, (WlTerm *)core), has_suspect = FALSE;
    for (guint i = 0; i < core->addend_count; i++) {
        WlTerm *addend = wl_unwrapped(core->addends[i].term);
        has_limit |= may_be_limit((gpointer)suspect, addend);
        for (guint k = 0; k < suspect->choosers->len; k++)
            has_suspect |=
                (addend->symbols & ((WlTerm *)suspect->choosers->pdata[k])->symbols) != 0 &&
                !may_be_limit((gpointer)suspect, addend);
    }
    for (guint i = 0; i < suspect->numbers->len && !has_suspect; i++) {
        const WlWide number = ((const WlTerm *)suspect->numbers->pdata[i])->range.min;
        const gboolean is_large = suspect->operand == WL_OPERAND_BYTES && number > LARGE_BYTES;
        has_suspect = margin.scale > 0 && -margin.offset >= number &&
                      -margin.offset <= number + (is_large ? STATIC_SLACK : 1);
        has_limit |= has_suspect && is_large && core->kind == WL_TERM_SYMBOL;
    }
    return has_limit && has_suspect;
}

static gboolean share_a_source(const WlDoubts *d, const Loss *a, const Loss *b)
{
    if (a->sources->len == 0 && b->sources->len == 0)
        return TRUE;
    g_autoptr(GPtrArray) symbols = g_ptr_array_new();
    WL_FOR_EACH(const WlValue, source, a->sources, wl_span_all(a->sources))
        if (!(source->term->roles & WL_ROLE_COMMAND_LINE))
            wl_term_symbols(d->terms, source->term, WL_ROLE_SYMBOLS, symbols);
    WL_FOR_EACH(const WlValue, source, b->sources, wl_span_all(b->sources))
        if (wl_term_mentions(d->terms, source->term, symbols))
            return TRUE;
    return FALSE;
}

/* A lost value picks the suspect. It may go either way only if it is an unseen function's answer,
 * and nothing else on the path can be tied to it. */
static gboolean is_tied_choice(const WlDoubts *d, const Loss *loss)
{
    g_autoptr(GPtrArray) inputs = g_ptr_array_new();
    gboolean is_determined = loss->call && loss->call->callee &&
                             (loss->call->callee->function->body ||
                              wl_routine_is(loss->call->callee, WL_FUNCTION_SYSTEM));
    WL_FOR_EACH(const WlValue, source, loss->sources, wl_span_all(loss->sources)) {
        is_determined &= is_constant_data(source->term) || source->term->roles == WL_ROLE_OBJECT ||
                         wl_is_float(source->term);
        if (!(source->term->roles & WL_ROLE_COMMAND_LINE))
            wl_term_symbols(d->terms, source->term, WL_ROLE_INPUT | WL_ROLE_DECLARED, inputs);
    }
    if (loss->is_forgotten || is_determined ||
        loss->symbol->roles & (WL_ROLE_CUT_SHORT | WL_ROLE_KERNEL_QUERY))
        return TRUE;
    for (guint i = 0; i < d->conditions->len; i++)
        if (wl_term_mentions(d->terms, d->conditions->pdata[i], inputs))
            return TRUE;
    WL_FOR_EACH(const Loss, other, d->losses, wl_span_all(d->losses))
        if (other->symbol != loss->symbol && share_a_source(d, loss, other))
            return TRUE;
    return FALSE;
}

/* A test of lost memory may be a second test of what picked the suspect, on a copy of that. */
static gboolean may_copy_a_chooser(const WlDoubts *d, const Suspect *suspect, const Loss *loss)
{
    if (!loss->symbol->operands[0] || g_ptr_array_find(suspect->choosers, loss->symbol, NULL))
        return FALSE;
    for (guint i = 0; i < suspect->choosers->len; i++) {
        const WlTerm *chooser = suspect->choosers->pdata[i];
        if (g_ptr_array_find(suspect->symbols, chooser, NULL))
            continue;
        if (chooser->has_lost_copy)
            return TRUE;
        WlTerm *address = chooser->operands[0];
        for (WlTerm *const *base = address ? wl_term_leaves(d->terms, address) : NULL;
             base && *base; base++)
            if ((*base)->has_lost_copy)
                return TRUE;
    }
    return FALSE;
}

static gboolean concerns(const WlDoubts *d, const Suspect *suspect, const Loss *loss)
{
    if (loss->symbol->roles & WL_ROLE_KERNEL_QUERY && suspect->operand != WL_OPERAND_GRID)
        return TRUE;
    if (g_ptr_array_find(suspect->choosers, loss->symbol, NULL) && is_tied_choice(d, loss))
        return TRUE;
    if (suspect->varies && (loss->is_unexplained || loss->symbol->roles & WL_ROLE_CUT_SHORT))
        return TRUE;
    if (may_copy_a_chooser(d, suspect, loss))
        return TRUE;
    /* The verdict of a test that was followed may have been stored, and then forgotten. */
    for (guint i = 0; i < suspect->numbers->len && loss->is_forgotten &&
                      loss->symbol->operands[0] && suspect->varies;
         i++)
        if (wl_was_tested(d->alternative->machine, suspect->numbers->pdata[i]))
            return TRUE;
    WL_FOR_EACH(const WlValue, source, loss->sources, wl_span_all(loss->sources))
        if (!g_ptr_array_find(suspect->symbols, loss->symbol, NULL) &&
            is_about(d, suspect, *source))
            return TRUE;
    return FALSE;
}

gboolean wl_doubts_concern(WlDoubts *d, WlOperandKind operand, const WlValue *values, guint count,
                           WlSite *where)
{
    *where = (WlSite){0};
    for (guint i = 0; i < count; i++)
        if (wl_is_from(values[i], WL_FROM_STALE_READ))
            return TRUE;
    if (d->conditions->len == 0)
        return FALSE;
    g_auto(Suspect) suspect = suspect_of(d, operand, values, count);
    WL_FOR_EACH(const Loss, loss, d->losses, wl_span_all(d->losses)) {
        if (concerns(d, &suspect, loss)) {
            *where =
                loss->call ? (WlSite){loss->call->caller->code->module, loss->call->call} : *where;
            return TRUE;
        }
    }
    for (guint i = 0; i < d->conditions->len; i++)
        if (wl_term_find(d->terms, d->conditions->pdata[i],
                         WL_ROLE_INPUT | UNTRACED | WL_ROLE_HARDWARE, compares_with_limit,
                         &(Search){d, &suspect}))
            return TRUE;
    return FALSE;
}

static gboolean is_capability(G_GNUC_UNUSED gpointer data, WlTerm *part)
{
    if (part->kind == WL_TERM_SYMBOL)
        return part->roles & WL_ROLE_HARDWARE || wl_name_suggests(part->name, WL_GUESS_CAPABILITY);
    if (part->kind != WL_TERM_NATURAL && part->kind != WL_TERM_ZERO)
        return FALSE;
    /* Whatever its name, a value from memory or a call that is compared with 75, 800 or the like.
     */
    static const gint64 capabilities[] = {60,  61,  70,  75,  80,  86,  89,  90,  600,
                                          610, 700, 750, 800, 860, 890, 900, 1200};
    const WlLinear form = wl_linear(part->operands[0]);
    const WlTerm *core = wl_core(part->operands[0]);
    const gboolean is_stored =
        core->kind == WL_TERM_SYMBOL && (core->operands[0] || core->roles & WL_ROLE_LOST);
    for (guint i = 0; i < G_N_ELEMENTS(capabilities) && is_stored; i++)
        if (form.offset == -form.scale * capabilities[i] - (form.scale < 0))
            return TRUE;
    return FALSE;
}

static gboolean tests_capability(const WlAlternative *alternative, guint first)
{
    return wl_terms_have(alternative->machine->terms, alternative->conditions, first,
                         WL_ROLE_INPUT | WL_ROLE_LOST | WL_ROLE_HARDWARE, is_capability);
}

gboolean wl_is_sized_by_capability(const WlAlternative *alternative)
{
    return tests_capability(alternative, alternative->first_choice);
}

gboolean wl_may_depend_on_capability(const WlAlternative *alternative)
{
    const GPtrArray *conditions = alternative->conditions;
    for (guint i = alternative->first_choice; i < conditions->len; i++)
        if (((const WlTerm *)conditions->pdata[i])->roles & WL_ROLE_LOST)
            return TRUE;
    return alternative->machine->has_unseen_callers || tests_capability(alternative, 0);
}
