#include "rules/core/fix_safety.h"

#include "base/regex.h"

enum {
    MOST_MACRO_DEPTH = 8
};

/* Words before a `(` that is no call. */
#define NO_CALLS                                                                                   \
    "sizeof alignof if while for switch return int unsigned long size_t float double dim3"

#define FOR_EACH_TOKEN(index, range)                                                               \
    for (guint index = (range).first; (range).source && (index) <= (range).last; (index)++)

WlTokenRange wl_enclosing_body(WlTokenRef ref)
{
    const WlSource *source = ref.source;
    WlTokenRange body = {0};
    for (guint at = ref.token; source && (at = wl_token_previous(source, at)) != WL_NO_TOKEN;) {
        if (wl_token_is(source, at, "}"))
            at = wl_token_partner(source, at);
        else if (wl_token_is(source, at, "{") &&
                 wl_token_among(source, at - 1, ") const noexcept override"))
            body = (WlTokenRange){source, at, wl_token_partner(source, at)};
    }
    return body.last == WL_NO_TOKEN ? (WlTokenRange){0} : body;
}

static gboolean is_call(const WlSource *source, guint at)
{
    if (!wl_token_is(source, at + 1, "("))
        return FALSE;
    return wl_token_is_name(source, at) ? !wl_token_among(source, at, NO_CALLS)
                                        : wl_token_among(source, at, "> ]");
}

/* `++`, `--` or a compound assignment. The lexer parts most of these into single characters. */
static gboolean is_update(const WlSource *source, guint at)
{
    const guint start = wl_token(source, at)->offset;
    g_autofree char *text = g_strndup(source->text + start, MIN(source->size - start, 3));
    return wl_token(source, at)->kind == WL_TOKEN_SYMBOL &&
           wl_regex_matches("^(?:\\+\\+|--|(?:[-+*/%&|^]|<<|>>)=)", text);
}

static gboolean is_pure(const WlSubject *subject, WlTokenRange code, guint depth);

static gboolean expands_purely(const WlSubject *subject, const char *name, guint depth)
{
    const GPtrArray *files = subject->request->files;
    for (guint i = 0; i < files->len; i++) {
        const WlSource *source = wl_sources_lexed(subject->request->sources, files->pdata[i]);
        guint offset = 0;
        for (guint at; (at = wl_token_search_definition(source, name, &offset)) != WL_NO_TOKEN;) {
            const WlTokenRange value = {source, at + 1, wl_token_directive_end(source, at) - 1};
            if (depth == MOST_MACRO_DEPTH || !is_pure(subject, value, depth + 1))
                return FALSE;
        }
    }
    return TRUE;
}

static gboolean is_pure(const WlSubject *subject, WlTokenRange code, guint depth)
{
    const WlSource *source = code.source;
    FOR_EACH_TOKEN(at, code) {
        if (wl_token_is(source, at, "=") ||
            (at < code.last && (is_call(source, at) || is_update(source, at))))
            return FALSE;
        g_autofree char *name = wl_token_is_name(source, at) ? wl_token_text(source, at) : NULL;
        if (name && !expands_purely(subject, name, depth))
            return FALSE;
    }
    return TRUE;
}

gboolean wl_code_is_pure(const WlSubject *subject, WlTokenRange code)
{
    return code.source && subject->request->files && is_pure(subject, code, 0);
}

gboolean wl_operand_is_private(const WlSubject *subject, WlExcerpt operand)
{
    const WlTokenRange kernel = wl_passage_of(subject, subject->launch->kernel);
    const WlTokenRange range = wl_passage_of(subject, operand);
    return kernel.source && range.source == kernel.source &&
           g_str_equal(wl_text(subject, operand.place.file), subject->request->unit->path) &&
           wl_token_opens_launch(kernel.source, kernel.last + 1) && range.first > kernel.last &&
           range.last < wl_token_close_launch(kernel.source, kernel.last + 1);
}

static WlTokenRange body_of_kernel(const WlSubject *subject, const WlKernel *kernel)
{
    const WlTokenRef name = kernel ? wl_passage_at(subject, kernel->place) : (WlTokenRef){0};
    const WlSource *source = name.source;
    const guint open = source && wl_token_is(source, name.token + 1, "(")
                           ? wl_token_partner(source, name.token + 1) + 1
                           : WL_NO_TOKEN;
    if (!source || !wl_token_is(source, open, "{") || wl_token_partner(source, open) == WL_NO_TOKEN)
        return (WlTokenRange){0};
    return (WlTokenRange){source, open, wl_token_partner(source, open)};
}

/* A subscript, an arrow, a dereference, or a call that may hold one. */
static gboolean may_touch_memory(const WlSource *source, guint at)
{
    const gboolean follows_operand =
        wl_token(source, at - 1)->kind != WL_TOKEN_SYMBOL || wl_token_among(source, at - 1, ") ]");
    return wl_token_among(source, at, "[ ->") || is_call(source, at) ||
           (wl_token_is(source, at, "*") && !follows_operand);
}

/* A kernel that reads no memory does the same when a second thread repeats the work of a first. */
static gboolean only_stores(WlTokenRange body)
{
    FOR_EACH_TOKEN(at, body) {
        const gboolean is_store =
            wl_token_is(body.source, at, "[") &&
            wl_token_is(body.source, wl_token_partner(body.source, at) + 1, "=");
        if (may_touch_memory(body.source, at) && !is_store)
            return FALSE;
    }
    return body.source != NULL;
}

/* Bit n is set if operand n is anything but 1. `keeps_x` tells whether the first is the last. */
static guint axes_of(WlTokenRange operands, gboolean *keeps_x)
{
    const WlSource *source = operands.source;
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    for (guint at = operands.first, first = at; at <= operands.last + 1; at++) {
        if (at <= operands.last && wl_token_nesting(source, at) > 0) {
            at = wl_token_partner(source, at);
        } else if (at > operands.last || wl_token_is(source, at, ",")) {
            const guint start = wl_token(source, first)->offset;
            g_ptr_array_add(texts,
                            g_strndup(source->text + start, wl_token_end(source, at - 1) - start));
            first = at + 1;
        }
    }
    guint axes = 0;
    for (guint i = 0; i < texts->len; i++)
        axes |= !g_str_equal(texts->pdata[i], "1") << i;
    *keeps_x = texts->len && g_str_equal(texts->pdata[0], texts->pdata[texts->len - 1]);
    return axes;
}

gboolean wl_operand_comes_from(const WlFacts *facts, WlExcerpt operand, const WlOperand axes[3],
                               WlPlace place)
{
    if (operand.place.file == place.file && operand.place.line == place.line &&
        place.column - operand.place.column < strlen(wl_facts_string(facts, operand.text)))
        return TRUE;
    for (int axis = 0; axis < 3; axis++)
        WL_FOR_EACH(const WlStep, step, facts->steps, axes[axis].trail)
            if (step->place.file == place.file && step->place.line == place.line)
                return TRUE;
    return FALSE;
}

static gboolean kernel_expects(const WlSubject *subject, const WlCase *way, gboolean is_grid,
                               WlTokenRange operands)
{
    const WlKernel *kernel = wl_facts_kernel(subject->facts, way->kernel);
    if (!kernel || kernel->flags & (WL_KERNEL_PARTIAL | WL_KERNEL_PATTERN))
        return FALSE;
    gboolean keeps_x = FALSE;
    const guint unread =
        axes_of(operands, &keeps_x) & ~(is_grid ? kernel->grid_axes : kernel->block_axes);
    return !unread || (keeps_x && only_stores(body_of_kernel(subject, kernel)));
}

gboolean wl_launches_expect_dim3(const WlSubject *subject, WlTokenRange operands)
{
    const WlFacts *facts = subject->facts;
    const WlPlace place = subject->comma->expression.place;
    gboolean is_used = FALSE;
    WL_FOR_EACH(const WlLaunch, launch, facts->launches, wl_span_all(facts->launches)) {
        WL_FOR_EACH(const WlCase, way, facts->cases, launch->cases) {
            const gboolean is_grid = wl_operand_comes_from(facts, launch->grid, way->grid, place);
            const gboolean is_block =
                wl_operand_comes_from(facts, launch->block, way->block, place);
            if ((is_grid && !kernel_expects(subject, way, TRUE, operands)) ||
                (is_block && !kernel_expects(subject, way, FALSE, operands)))
                return FALSE;
            is_used |= is_grid || is_block;
        }
    }
    return is_used;
}

static guint count_name(WlTokenRange range, const char *name)
{
    guint count = 0;
    FOR_EACH_TOKEN(at, range)
        count += wl_token_is(range.source, at, name);
    return count;
}

/* Whether one test of the index shields all that the kernel does: `if (i < n) ...` up to its end,
 * or `if (i >= n) return;`. */
static gboolean is_guarded_throughout(WlTokenRange body, WlTokenRef guard)
{
    const WlSource *source = body.source;
    if (!source || !wl_token_range_holds(&body, guard))
        return FALSE;
    const guint open = wl_token_is(source, guard.token, "if")
                           ? guard.token + 1
                           : wl_token_enclosing_head(source, guard.token);
    if (open == WL_NO_TOKEN || !wl_token_is(source, open - 1, "if") ||
        !wl_token_is(source, open - 2, ";"))
        return FALSE;
    const guint close = wl_token_partner(source, open);
    FOR_EACH_TOKEN(at, ((WlTokenRange){source, body.first + 1, close}))
        if (may_touch_memory(source, at) || wl_token_among(source, at, "&& || {"))
            return FALSE;
    const gboolean has_braces = wl_token_is(source, close + 1, "{");
    const guint end = has_braces ? wl_token_partner(source, close + 1)
                                 : wl_token_statement_end(source, close + 1) + 1;
    return end + 1 == body.last || (wl_token_is(source, close + 1 + has_braces, "return") &&
                                    !wl_token_is(source, end + 1, "else"));
}

/* An added block must find nothing of its own that was sized by the old grid, such as a slot for a
 * partial sum. So blockIdx may only serve to form the index that is guarded. */
static gboolean kernel_takes_one_more_block(const WlSubject *subject, WlPlace guard)
{
    const WlTokenRange body = body_of_kernel(subject, subject->kernel);
    return count_name(body, "blockIdx") == 1 && count_name(body, "gridDim") == 0 &&
           is_guarded_throughout(body, wl_passage_at(subject, guard));
}

static gboolean is_housekeeping(const WlSource *source, guint at)
{
    return wl_token_among(source, at,
                          "cudaMalloc cudaMallocManaged cudaMemcpy cudaMemset cudaFree "
                          "cudaDeviceSynchronize cudaStreamSynchronize cudaGetLastError malloc "
                          "free printf");
}

/* The remainder can only be handled by a loop, another launch or call, or with arithmetic that
 * finds it. `step` is the launch or the call that leads to it, and `division` may be empty. */
static gboolean ignores_remainder(WlTokenRef step, WlTokenRange division)
{
    const WlTokenRange body = wl_enclosing_body(step);
    const WlSource *source = body.source;
    guint launches_and_calls = 0;
    FOR_EACH_TOKEN(at, body) {
        if (wl_token_range_holds(&division, (WlTokenRef){source, at}))
            continue;
        const gboolean is_mask =
            wl_token_is(source, at, "&") && !wl_token_among(source, at - 1, "( , )");
        if (wl_token_among(source, at, "for while goto / %") || is_mask)
            return FALSE;
        if (wl_token_opens_launch(source, at)) {
            launches_and_calls++;
        } else if (is_call(source, at) && !wl_token_is(source, at - 1, ">")) {
            launches_and_calls += !is_housekeeping(source, at);
        }
    }
    return launches_and_calls == 1;
}

/* The division is the grid, or initialises a variable that only the launch uses. */
static gboolean serves_only_the_grid(const WlSubject *subject, WlTokenRange division)
{
    const WlSource *source = division.source;
    const WlTokenRange grid = wl_passage_of(subject, subject->launch->grid);
    if (!wl_operand_is_private(subject, subject->launch->grid))
        return FALSE;
    if (grid.first == division.first && grid.last == division.last)
        return TRUE;
    g_autofree char *name = wl_token_text(source, division.first - 2);
    const WlTokenRange body = wl_enclosing_body((WlTokenRef){source, grid.first});
    return grid.first == grid.last && wl_token_is(source, grid.first, name) &&
           wl_token_is_name(source, division.first - 3) &&
           wl_token_among(source, division.first - 1, "= ( {") &&
           wl_token_among(source, division.last + 1, "; ) }") && count_name(body, name) == 2;
}

gboolean wl_grid_may_round_up(const WlSubject *subject, WlTokenRange division, WlPlace guard)
{
    if (!wl_code_is_pure(subject, division) || !serves_only_the_grid(subject, division) ||
        !kernel_takes_one_more_block(subject, guard) ||
        !ignores_remainder(wl_passage_at(subject, subject->launch->written), division))
        return FALSE;
    WL_FOR_EACH(const WlCase, way, subject->facts->cases, subject->launch->cases)
        WL_FOR_EACH(const WlStep, call, subject->facts->steps, way->calls)
            if (!ignores_remainder(wl_passage_at(subject, call->place), (WlTokenRange){0}))
                return FALSE;
    return TRUE;
}
