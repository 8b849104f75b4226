/* Asynchronous copies into shared memory. A copy counts as a write at the moment that it is issued:
 * another thread that touches those bytes before the next barrier races with it, whenever it ends.
 * Waiting for one's own copies orders no threads. */
#include "base/regex.h"
#include "engine/models/models.h"
#include "engine/terms/rewrite.h"
#include "engine/trace/trace.h"

static const WlValue declined;

/* FALSE if the bytes or their place are not known. */
static gboolean trace_copy(WlMachine *m, WlTerm *to, const WlTerm *bytes, const WlNode *node)
{
    const WlPointee at = wl_is_float(to) ? (WlPointee){0} : wl_pointee(m, to);
    if (!at.object || !wl_is_shared(at.object) || !wl_is_constant(bytes) || bytes->range.min <= 0 ||
        bytes->range.min > G_MAXINT32)
        return FALSE;
    wl_trace_write(m, at, (gint64)bytes->range.min, NULL, NULL, node);
    return TRUE;
}

/* The whole group makes one copy together, and other overloads count elements. */
static WlValue copy_as_group(WlMachine *m, const WlCall *call, G_GNUC_UNUSED int variant)
{
    if (call->count == 4)
        trace_copy(m, call->arguments[1].term, wl_argument(m, call, 3).term, call->node);
    return wl_call_unseen(m, call);
}

static WlValue copy_as_thread(WlMachine *m, const WlCall *call, G_GNUC_UNUSED int variant)
{
    const gboolean is_traced = call->count > 2 && trace_copy(m, call->arguments[0].term,
                                                             call->arguments[2].term, call->node);
    return is_traced && wl_is_bound(m) ? wl_number(m, 0) : wl_call_unseen(m, call);
}

static WlValue wait_for_own(WlMachine *m, G_GNUC_UNUSED const WlCall *call,
                            G_GNUC_UNUSED int variant)
{
    return wl_is_bound(m) ? wl_number(m, 0) : declined;
}

static WlValue same_address(WlMachine *m, const WlCall *call, G_GNUC_UNUSED int variant)
{
    return wl_is_bound(m) && call->count == 1 ? call->arguments[0] : declined;
}

gboolean wl_run_async_copy_assembly(WlMachine *m, const WlNode *node, const char *text)
{
    if (!wl_is_bound(m) || node->value > 0 || !strstr(text, "cp.async"))
        return FALSE;
    if (wl_regex_matches("^[^\"]*\"\\s*cp\\.async\\.(commit_group|wait_group|wait_all)[^;\"]*;"
                         "(\\\\n|\\s)*\"\\s*[:)]",
                         text))
        return TRUE;
    g_autoptr(WlRegexSearch) copy = wl_regex_first(
        "^[^\"]*\"\\s*cp\\.async\\.c[ag]\\.shared[\\w.:]*\\s+\\[%0\\],\\s*\\[%1\\],\\s*(%2|\\d+)"
        "[^;\"]*;(?:\\\\n|\\s)*\"\\s*:",
        text);
    if (!copy)
        return FALSE;
    WlTerm *operands[3] = {0};
    for (guint i = 0; i < MIN(node->children.count, G_N_ELEMENTS(operands)); i++)
        operands[i] = wl_evaluate(m, wl_child(m, node, i)).term;
    g_autofree char *size = wl_regex_text(copy, 1);
    const WlTerm *bytes =
        *size == '%' ? operands[2] : wl_constant(m->terms, g_ascii_strtoll(size, NULL, 10));
    if (!operands[0] || !bytes || !trace_copy(m, wl_ideal(m->terms, operands[0]), bytes, node))
        wl_trace_assembly(m, node, text);
    return TRUE;
}

const WlModel wl_async_copy_models[] = {
    {"cooperative_groups::memcpy_async", copy_as_group, 0, 0},
    {"__pipeline_memcpy_async", copy_as_thread, 0, 0},
    {"__pipeline_commit", wait_for_own, 0, 0},
    {"__pipeline_wait_prior", wait_for_own, 0, 0},
    {"__cvta_generic_to_shared", same_address, 0, 0},
    {0},
};
