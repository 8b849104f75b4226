/* Casts of dynamic shared memory that are misaligned for the sizes of one launch. */
#include "facts/record.h"
#include "launch/draft.h"

/* The start of an `extern __shared__` array is aligned to this at least. */
enum {
    EXTERN_ALIGN = 16
};

static void add_to_kernel(WlFacts *facts, gint32 kernel, WlMisalignment found)
{
    WlSpan *span = &g_array_index(facts->kernels, WlKernel, kernel).misalignments;
    WL_FOR_EACH(const WlMisalignment, known, facts->misalignments, *span)
        if (memcmp(&known->place, &found.place, sizeof found.place) == 0)
            return;
    const guint first = facts->misalignments->len;
    for (guint i = 0; i < span->count; i++) {
        const WlMisalignment known =
            g_array_index(facts->misalignments, WlMisalignment, span->first + i);
        g_array_append_val(facts->misalignments, known);
    }
    g_array_append_val(facts->misalignments, found);
    *span = wl_rows_since(facts->misalignments, first);
}

void wl_check_alignments(WlDraft *draft)
{
    WL_FOR_EACH(const WlKept, cast, draft->summary->kept, wl_span_all(draft->summary->kept)) {
        if (cast->kind != WL_SEEN_CAST || cast->align > EXTERN_ALIGN)
            continue;
        const WlLinear offset = wl_linear(wl_bind(draft, cast->term, TRUE));
        gboolean is_sure = offset.scale % cast->align == 0 && offset.offset > 0 &&
                           offset.offset % cast->align != 0;
        /* A test of the address itself is among what the launch cannot fill in. */
        for (guint i = 0; i < cast->condition_count && is_sure; i++)
            is_sure = !(cast->conditions[i]->roles & WL_ROLE_DEVICE_DATA);
        if (is_sure && wl_may_happen(draft, cast))
            add_to_kernel(draft->facts, draft->row->kernel,
                          (WlMisalignment){offset.offset % cast->align, cast->align,
                                           wl_record_site(draft->facts, cast->site),
                                           wl_record_text(draft->facts, cast->element_type)});
    }
}
