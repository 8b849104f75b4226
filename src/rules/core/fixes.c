#include "rules/core/fixes.h"

#include "base/regex.h"
#include "rules/core/fix_safety.h"
#include "rules/core/usage.h"
#include "rules/core/verdict.h"

/* Fit to be written twice: no assignment, increment, comment, directive or line break. */
static gboolean can_repeat(const char *text)
{
    return *text && !wl_regex_matches("\\+\\+|--|(?<![=!<>])=(?!=)|<<=|>>=|/[/*]|[#\\n]", text);
}

static gboolean is_editable(const WlSubject *subject, WlExcerpt excerpt)
{
    return wl_passage_of(subject, excerpt).source != NULL;
}

/* A generic launcher's text serves other callers too. */
static gboolean holds_for_every_way(const WlSubject *subject,
                                    gboolean (*holds)(const WlSubject *, const WlCase *))
{
    const WlLaunch *launch = subject->launch;
    if (!wl_same_place(launch->place, launch->written))
        return FALSE;
    WL_FOR_EACH(const WlCase, way, subject->facts->cases, launch->cases)
        if (!(way->flags & (WL_CASE_UNREACHED | WL_CASE_GENERALISED | WL_CASE_AT_CAP)) &&
            !holds(subject, way))
            return FALSE;
    return TRUE;
}

void wl_fix_comma(const WlSubject *subject, WlDraft *draft)
{
    const WlExcerpt expression = subject->comma->expression;
    const WlTokenRange operands = wl_passage_of(subject, expression);
    const WlSource *source = operands.source;
    const guint open = operands.first - 1;
    guint commas = 0;
    wl_code_find_outside(wl_text(subject, expression.text), ',', &commas);
    if (!source || commas < 1 || commas > 2 || open == 0 || !wl_token_is(source, open, "(") ||
        !wl_token_is(source, operands.last + 1, ")"))
        return;
    const char *space =
        g_ascii_isalnum(source->text[wl_token(source, open)->offset - 1]) ? " " : "";
    wl_edit(draft, wl_passage_place(expression.place.file, source, open), "(",
            g_strconcat(space, "dim3(", NULL));
    if (wl_launches_expect_dim3(subject, operands))
        wl_mark_edits_safe(draft);
}

static gboolean swap_cures(const WlSubject *subject, const WlCase *way)
{
    return wl_verdict_on(subject->facts, way, WL_RULE_launch_swapped) != NULL;
}

/* Never safe: a launch that only looks swapped may be right as it is. */
void wl_fix_swap(const WlSubject *subject, WlDraft *draft)
{
    const WlExcerpt grid = subject->launch->grid, block = subject->launch->block;
    if (!holds_for_every_way(subject, swap_cures) || !is_editable(subject, grid) ||
        !is_editable(subject, block))
        return;
    wl_edit(draft, grid.place, wl_text(subject, grid.text), g_strdup(wl_text(subject, block.text)));
    wl_edit(draft, block.place, wl_text(subject, block.text),
            g_strdup(wl_text(subject, grid.text)));
}

/* Another kernel that gets the same grid may have no guard against the added block. */
static gboolean feeds_unguarded_launch(const WlSubject *subject, WlPlace division)
{
    const WlFacts *facts = subject->facts;
    WL_FOR_EACH(const WlLaunch, launch, facts->launches, wl_span_all(facts->launches))
        WL_FOR_EACH(const WlCase, way, facts->cases, launch->cases)
            if (way->kernel_name != subject->way->kernel_name &&
                !wl_verdict_on(facts, way, WL_RULE_grid_truncated) &&
                !(way->flags & WL_CASE_KERNEL_STRIDES) &&
                wl_operand_comes_from(facts, launch->grid, way->grid, division))
                return TRUE;
    return FALSE;
}

static gboolean is_truncated(const WlSubject *subject, const WlCase *way)
{
    return wl_verdict_on(subject->facts, way, WL_RULE_grid_truncated) &&
           way->kernel == subject->way->kernel;
}

/* A division in another function, such as a helper, may have other users. */
void wl_fix_round_up(const WlSubject *subject, WlDraft *draft)
{
    const WlVerdict *verdict = wl_verdict_on(subject->facts, subject->way, WL_RULE_grid_truncated);
    const WlExcerpt division = verdict->division;
    const WlTokenRange tokens = wl_passage_of(subject, division);
    const WlTokenRange body = wl_enclosing_body(wl_passage_at(subject, subject->launch->written));
    const char *text = wl_text(subject, division.text);
    const gssize slash = wl_code_find_outside(text, '/', NULL);
    if (slash <= 0 || !can_repeat(text) || !tokens.source ||
        !wl_token_range_holds(&body, (WlTokenRef){tokens.source, tokens.first}) ||
        feeds_unguarded_launch(subject, division.place))
        return;
    g_autofree char *dividend = g_strchomp(g_strndup(text, slash));
    g_autofree char *divisor = g_strstrip(g_strdup(text + slash + 1));
    wl_edit(draft, division.place, dividend, g_strdup_printf("(%s + %s - 1)", dividend, divisor));
    if (holds_for_every_way(subject, is_truncated) &&
        wl_grid_may_round_up(subject, tokens, verdict->guard))
        wl_mark_edits_safe(draft);
}

/* How many elements fit a block's shared memory without an opt-in. */
static gint64 room_for_elements(const WlSubject *subject, const WlCase *way)
{
    const WlKernel *kernel = wl_facts_kernel(subject->facts, way->kernel);
    return (subject->target->smem_per_block_static -
            wl_likely_fixed_shared(kernel, subject->target)) /
           MAX(subject->verdict->element_bytes, 1);
}

static gboolean elements_always_fit(const WlSubject *subject, const WlCase *way)
{
    return way->dynamic_shared.range.max <= room_for_elements(subject, way);
}

static gboolean multiplying_cures(const WlSubject *subject, const WlCase *way)
{
    const WlVerdict *overrun = wl_verdict_on(subject->facts, way, WL_RULE_shared_dynamic_short);
    return overrun && overrun->element_bytes > 0 &&
           overrun->element_type == subject->verdict->element_type &&
           way->dynamic_shared.range.min <= room_for_elements(subject, way);
}

/* Other types may be out of scope at the launch, or stand for a template's parameter. */
static gboolean launch_can_name(const WlSubject *subject, const char *type)
{
    static const char global_type[] =
        "^(?:(?:un)?signed |long )*(?:u?(?:short|int|long|longlong|char)|float|double|__half|"
        "__nv_bfloat16)[1-4]?$";
    return wl_regex_matches(global_type, type) &&
           (!strstr(wl_text(subject, subject->way->kernel_name), type) ||
            strstr(wl_text(subject, subject->launch->kernel.text), type));
}

void wl_fix_elements_for_bytes(const WlSubject *subject, WlDraft *draft)
{
    const WlExcerpt bytes = subject->launch->bytes;
    const char *text = wl_text(subject, bytes.text);
    const char *type = wl_text(subject, subject->verdict->element_type);
    if (!subject->verdict->element_bytes || !holds_for_every_way(subject, multiplying_cures) ||
        !launch_can_name(subject, type) || strstr(text, "sizeof") || !is_editable(subject, bytes))
        return;
    /* A name in capitals may be a macro for a sum. */
    const gboolean is_product = wl_regex_matches("^(?:[\\w.* ]|->|::)+$", text) &&
                                !wl_regex_matches("\\b[A-Z][A-Z\\d_]*\\b", text);
    wl_edit(draft, bytes.place, text,
            g_strdup_printf(is_product ? "%s * sizeof(%s)" : "(%s) * sizeof(%s)", text, type));
    if (holds_for_every_way(subject, elements_always_fit) && wl_operand_is_private(subject, bytes))
        wl_mark_edits_safe(draft);
}

static guint template_arguments(const char *name)
{
    g_autofree char *bracketed = g_strdelimit(g_strdelimit(g_strdup(name), "<", '('), ">", ')');
    const char *list = strchr(bracketed, '(');
    guint commas = 0;
    if (list)
        wl_code_find_outside(list + 1, ',', &commas);
    return list ? commas + 1 : 0;
}

/* `scan` of `ns::scan<float>` */
static char *base_name(const char *name)
{
    g_autofree char *qualified = g_strstrip(g_strndup(name, strcspn(name, "<")));
    const char *colon = strrchr(qualified, ':');
    return g_strdup(colon ? colon + 1 : qualified);
}

/* A launch picks an overload and deduces template arguments from its own arguments, which
 * cudaFuncSetAttribute cannot. */
static gboolean text_names_one_kernel(const WlSubject *subject)
{
    const char *text = wl_text(subject, subject->launch->kernel.text);
    const char *name = wl_text(subject, subject->kernel->name);
    g_autofree char *written = base_name(text);
    g_autofree char *defined = base_name(name);
    if (!g_str_equal(written, defined))
        return !wl_regex_matches("^[A-Z][A-Z\\d_]*\\b", text);

    GArray *kernels = subject->facts->kernels;
    WL_FOR_EACH(const WlKernel, other, kernels, wl_span_all(kernels)) {
        if (!strstr(wl_text(subject, other->name), defined))
            continue;
        g_autofree char *other_name = base_name(wl_text(subject, other->name));
        if (g_str_equal(other_name, defined) &&
            !wl_same_place(other->place, subject->kernel->place))
            return FALSE;
    }
    return template_arguments(text) == template_arguments(name);
}

/* An opt-in also lowers the limit, which must not refuse a launch that runs today. */
static gboolean opt_in_harms_nothing(const WlSubject *subject, const WlCase *way)
{
    const WlFacts *facts = subject->facts;
    const gint64 usual = subject->target->smem_per_block_static;
    WL_FOR_EACH(const WlLaunch, launch, facts->launches, wl_span_all(facts->launches)) {
        WL_FOR_EACH(const WlCase, other, facts->cases, launch->cases) {
            const WlRange bytes = other->dynamic_shared.range;
            if (launch != subject->launch && other->kernel_name == way->kernel_name &&
                bytes.max > way->dynamic_shared.range.min &&
                (bytes.min <= usual || other->opt_in != WL_UNKNOWN))
                return FALSE;
        }
    }
    return TRUE;
}

/* Then the call never sets the limit below the usual one, which launches elsewhere may need. */
static gboolean always_needs_opt_in(const WlSubject *subject, const WlCase *way)
{
    const WlKernel *kernel = wl_facts_kernel(subject->facts, way->kernel);
    return way->dynamic_shared.range.min >
           subject->target->smem_per_block_static - wl_sure_fixed_shared(kernel, subject->target);
}

/* Where a statement begins, together with the comments on the lines above it. These stay with it,
 * as one of them may be a suppression. */
static guint start_with_comments(const WlSource *source, guint token)
{
    const guint line_before = wl_token_position(source, token - 1).line;
    WL_FOR_EACH(const WlToken, comment, source->comments, wl_span_all(source->comments))
        if (comment->offset < wl_token(source, token)->offset &&
            wl_lines_position(source->lines, comment->offset).line > line_before)
            return comment->offset;
    return wl_token(source, token)->offset;
}

/* A line break and the indentation if `position` begins its line, or else a space. */
static char *separator_before(const WlSource *source, WlPosition position)
{
    const gsize start = wl_lines_start(source->lines, position.line);
    g_autofree char *indent = g_strndup(source->text + start, position.column - 1);
    if (indent[strspn(indent, " \t")])
        return g_strdup(" ");
    return g_strconcat(wl_lines_ending(source->lines), indent, NULL);
}

void wl_fix_opt_in(const WlSubject *subject, WlDraft *draft)
{
    const WlLaunch *launch = subject->launch;
    const char *kernel = wl_text(subject, launch->kernel.text);
    const char *bytes = wl_text(subject, launch->bytes.text);
    if (launch->syntax != WL_LAUNCH_CHEVRONS || launch->from_device || !can_repeat(kernel) ||
        !can_repeat(bytes) || !is_editable(subject, launch->bytes) ||
        !text_names_one_kernel(subject) || !holds_for_every_way(subject, opt_in_harms_nothing))
        return;
    const WlTokenRange name = wl_passage_of(subject, launch->kernel);
    const WlSource *source = name.source;
    const WlSlot position = source ? wl_passage_slot(source, name.first) : WL_SLOT_OTHER;
    const guint end =
        position == WL_SLOT_OTHER ? WL_NO_TOKEN : wl_passage_semicolon(source, name.first);
    if (end == WL_NO_TOKEN)
        return;

    const gboolean needs_braces = position == WL_SLOT_BODY;
    const WlPosition start =
        wl_lines_position(source->lines, start_with_comments(source, name.first));
    g_autofree char *separator = separator_before(source, start);
    wl_edit(draft, (WlPlace){launch->kernel.place.file, start.line, start.column}, "",
            g_strdup_printf(
                "%scudaFuncSetAttribute(%s, cudaFuncAttributeMaxDynamicSharedMemorySize, %s);%s",
                needs_braces ? "{ " : "", kernel, bytes, separator));
    if (needs_braces)
        wl_edit(draft, wl_passage_place(launch->kernel.place.file, source, end), ";",
                g_strdup("; }"));
    if (holds_for_every_way(subject, always_needs_opt_in) &&
        wl_operand_is_private(subject, launch->bytes) && wl_code_is_pure(subject, name) &&
        wl_code_is_pure(subject, wl_passage_of(subject, launch->bytes)))
        wl_mark_edits_safe(draft);
}
