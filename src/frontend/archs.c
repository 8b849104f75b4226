#include "frontend/archs.h"

#include "text/tokens.h"

/* Every name that differs between passes begins with one of these. */
static const char *const prefixes[] = {"__CUDA_ARCH", "CUB_PTX_ARCH", "NV_IF_", "NV_DISPATCH_"};

gboolean wl_archs_matter(const WlPass *host)
{
    for (guint i = 0; i < host->included->len; i++) {
        const WlSource *source = host->included->pdata[i];
        for (guint k = 0; k < G_N_ELEMENTS(prefixes); k++) {
            guint offset = 0;
            for (guint at; (at = wl_token_search(source, prefixes[k], &offset)) != WL_NO_TOKEN;) {
                if (wl_pass_reads(host, source, at))
                    return TRUE;
            }
        }
    }
    return FALSE;
}

/* A comparison and its negation part the archs alike. */
typedef enum {
    AT_LEAST,
    ABOVE,
    EQUAL,
} Comparison;

static gboolean compare_with_number(const WlSource *source, guint token, WlArch arch,
                                    Comparison comparison, GString *signature)
{
    if (wl_token(source, token)->kind != WL_TOKEN_NUMBER)
        return FALSE;
    g_autofree char *text = wl_token_text(source, token);
    const guint64 bound = g_ascii_strtoull(text, NULL, 0);
    const gboolean side = comparison == AT_LEAST ? arch.number >= bound
                          : comparison == ABOVE  ? arch.number > bound
                                                 : arch.number == bound;
    g_string_append_c(signature, side ? '1' : '0');
    return TRUE;
}

/* Succeeds if the name is only ever defined as a plain number. */
static gboolean compare_with_macro(const WlIncludeGraph *graph, const char *name, WlArch arch,
                                   Comparison comparison, GString *signature)
{
    for (guint i = 0; i < graph->unit->macros->len; i++) {
        if (strstr(graph->unit->macros->pdata[i], name))
            return FALSE;
    }
    gboolean defined = FALSE;
    for (guint i = 0; i < graph->sources->len; i++) {
        const WlSource *source = graph->sources->pdata[i];
        guint offset = 0;
        for (guint at; (at = wl_token_search_definition(source, name, &offset)) != WL_NO_TOKEN;) {
            if (wl_token_directive_end(source, at) != at + 2 ||
                !compare_with_number(source, at + 1, arch, comparison, signature))
                return FALSE;
            defined = TRUE;
        }
    }
    return defined;
}

/* Handles `defined(__CUDA_ARCH__)` and `__CUDA_ARCH__ >= BOUND`, which are nearly all tests. */
static gboolean sign_test(const WlIncludeGraph *graph, const WlSource *source, guint at,
                          WlArch arch, GString *signature)
{
    if (!wl_token_is(source, at, "__CUDA_ARCH__"))
        return wl_token_is(source, at, "__CUDA_ARCH_LIST__");
    if (wl_token_among(source, at - 1, "defined ifdef ifndef") ||
        wl_token_is(source, at - 2, "defined"))
        return TRUE;
    const gboolean stands_alone =
        wl_token_among(source, at - 1, "if elif ( && ||") &&
        (wl_token_next(source, at + 2) == WL_NO_TOKEN || wl_token_among(source, at + 3, ") && ||"));
    if (!stands_alone || !wl_token_among(source, at + 1, ">= < > <= == !="))
        return FALSE;
    const Comparison comparison = wl_token_among(source, at + 1, ">= <")   ? AT_LEAST
                                  : wl_token_among(source, at + 1, "> <=") ? ABOVE
                                                                           : EQUAL;
    if (!wl_token_is_name(source, at + 2))
        return compare_with_number(source, at + 2, arch, comparison, signature);
    g_autofree char *name = wl_token_text(source, at + 2);
    return compare_with_macro(graph, name, arch, comparison, signature);
}

char *wl_arch_signature(const WlIncludeGraph *graph, WlArch arch)
{
    g_autoptr(GString) signature = g_string_new(NULL);
    for (guint i = 0; i < graph->sources->len; i++) {
        const WlSource *source = graph->sources->pdata[i];
        for (guint k = 0; k < G_N_ELEMENTS(prefixes); k++) {
            guint offset = 0;
            for (guint at; (at = wl_token_search(source, prefixes[k], &offset)) != WL_NO_TOKEN;) {
                if (!sign_test(graph, source, at, arch, signature))
                    return g_strdup_printf("sm %u %u", arch.number, arch.variant);
            }
        }
    }
    return g_strdup(signature->str);
}

/* What `__CUDA_ARCH__ >= BOUND`, or the like, comes to: 0, 1, or -1 if that cannot be told. */
static int compare(const WlIncludeGraph *graph, const WlSource *source, guint at, WlArch arch)
{
    g_autoptr(GString) sides = g_string_new(NULL);
    if (!sign_test(graph, source, at, arch, sides) || sides->len != 1)
        return -1;
    return (sides->str[0] == '1') != wl_token_among(source, at + 1, "< <= !=");
}

/* If the `defined` before `at` opens `defined(A) && A < BOUND` or `!defined(A) || A >= BOUND`, and
 * the arch gives that the host's value, returns the second `A`. Otherwise WL_NO_TOKEN. */
static guint pass_guarded_test(const WlIncludeGraph *graph, const WlSource *source, guint at,
                               WlArch arch)
{
    const guint brackets = wl_token_is(source, at - 1, "("), defined = at - 1 - brackets,
                joint = at + 1 + brackets;
    const gboolean is_negated = wl_token_is(source, defined - 1, "!");
    const guint inner = wl_token_is(source, joint + 1, "("), test = joint + 1 + inner,
                last = test + 2 + inner;
    const gboolean is_whole = wl_token_is(source, defined, "defined") &&
                              wl_token_is(source, joint, is_negated ? "||" : "&&") &&
                              wl_token_among(source, defined - 1 - is_negated,
                                             is_negated ? "if elif ( ||" : "if elif ( && ||") &&
                              (!inner || wl_token_is(source, last, ")")) &&
                              (wl_token_next(source, last) == WL_NO_TOKEN ||
                               wl_token_among(source, last + 1, is_negated ? ") ||" : ") && ||"));
    return is_whole && compare(graph, source, test, arch) == is_negated ? test : WL_NO_TOKEN;
}

static gboolean reads_as_host(const WlPass *host, const WlSource *source, const char *prefix,
                              WlArch arch)
{
    guint offset = 0, passed = WL_NO_TOKEN;
    for (guint at; (at = wl_token_search(source, prefix, &offset)) != WL_NO_TOKEN;) {
        if (at == passed || !wl_pass_reads(host, source, at))
            continue;
        const int value = compare(host->graph, source, at, arch);
        if (value >= 0 && value == compare(host->graph, source, at, (WlArch){0}) &&
            wl_token(source, at)->in_directive &&
            wl_token_among(source, wl_token_directive_start(source, at) + 1, "if elif"))
            continue;
        passed = wl_token_is(source, at, "__CUDA_ARCH__")
                     ? pass_guarded_test(host->graph, source, at, arch)
                     : WL_NO_TOKEN;
        if (passed == WL_NO_TOKEN)
            return FALSE;
    }
    return TRUE;
}

gboolean wl_arch_reads_as_host(const WlPass *host, WlArch arch)
{
    for (guint i = 0; i < host->included->len; i++)
        for (guint k = 0; k < G_N_ELEMENTS(prefixes); k++)
            if (!reads_as_host(host, host->included->pdata[i], prefixes[k], arch))
                return FALSE;
    return TRUE;
}

static gint compare_numbers(gconstpointer left, gconstpointer right)
{
    return (gint)((const WlArch *)left)->number - (gint)((const WlArch *)right)->number;
}

static void define_list(WlInvocation *invocation, const WlArch *all, guint count)
{
    g_autofree WlArch *sorted = g_memdup2(all, count * sizeof *all);
    qsort(sorted, count, sizeof *all, compare_numbers);
    g_autoptr(GString) list = g_string_new(NULL);
    for (guint i = 0; i < count; i++) {
        if (i == 0 || sorted[i].number != sorted[i - 1].number)
            g_string_append_printf(list, "%s%u", i ? "," : "", sorted[i].number);
    }
    wl_invocation_add(invocation, "-D__CUDA_ARCH_LIST__=%s", list->str);
}

void wl_arch_define(WlInvocation *invocation, const WlArch *arch, const WlArch *all, guint count)
{
    if (count > 0)
        define_list(invocation, all, count);
    if (!arch)
        return;
    wl_invocation_add(invocation, "-D__CUDA_ARCH__=%u", arch->number);
    if (arch->variant)
        wl_invocation_add(invocation, "-D__CUDA_ARCH_FAMILY_SPECIFIC__=%u", arch->number);
    if (arch->variant == 'a') {
        wl_invocation_add(invocation, "-D__CUDA_ARCH_SPECIFIC__=%u", arch->number);
        wl_invocation_add(invocation, "-D__CUDA_ARCH_FEAT_SM%u_ALL", arch->number / 10);
    }
}
