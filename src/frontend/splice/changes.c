#include "frontend/splice/changes.h"

#include "frontend/lower.h"
#include "text/layout.h"

void wl_changes_free(WlChanges *changes)
{
    g_array_unref(changes->bodies);
    wl_line_map_free(changes->lines);
    g_free(changes);
}

/* The `#` of the next directive from `at` on, or else `end`. A loop's pragma counts as code. */
static guint next_directive(const WlSource *source, guint at, guint end)
{
    for (; at < end; at++)
        if (wl_token(source, at)->begins_directive &&
            !(wl_token_is(source, at + 1, "pragma") &&
              wl_token_among(source, at + 2 + wl_token_among(source, at + 2, "clang GCC"),
                             "unroll nounroll loop omp")))
            break;
    return MIN(at, end);
}

/* The brace that closes the one at `open` whichever branches are active, or WL_NO_TOKEN. */
static guint close_of(const WlSource *source, guint open)
{
    g_autoptr(GArray) branches = g_array_new(FALSE, FALSE, sizeof(int));
    int depth = 0;
    for (guint at = open; at < source->tokens->len; at++) {
        if (!wl_token(source, at)->in_directive) {
            depth += wl_token_is(source, at, "{") - wl_token_is(source, at, "}");
            if (depth <= 0)
                return at > open && branches->len == 0 ? at : WL_NO_TOKEN;
        } else if (!wl_token(source, at - 1)->begins_directive) {
            continue;
        } else if (wl_token_among(source, at, "if ifdef ifndef")) {
            g_array_append_val(branches, depth);
        } else if (wl_token_among(source, at, "else elif elifdef elifndef endif")) {
            if (branches->len == 0 || g_array_index(branches, int, branches->len - 1) != depth)
                break;
            g_array_set_size(branches, branches->len - wl_token_is(source, at, "endif"));
        } else if (wl_token_has_prefix(source, at, "include")) {
            break;
        }
    }
    return WL_NO_TOKEN;
}

static WlByteRange bytes_of(const WlTokenRange *range)
{
    return (WlByteRange){wl_token(range->source, range->first)->offset,
                         wl_token_end(range->source, range->last)};
}

static gboolean spell_alike(const WlTokenRange *a, const WlTokenRange *b)
{
    return wl_sources_spell_alike(a->source, bytes_of(a), b->source, bytes_of(b));
}

static gboolean have_same_directives(WlTokenRange a, WlTokenRange b)
{
    const guint a_end = a.last, b_end = b.last;
    for (;; a.first = a.last + 1, b.first = b.last + 1) {
        a.first = next_directive(a.source, a.first, a_end);
        b.first = next_directive(b.source, b.first, b_end);
        if (a.first == a_end || b.first == b_end)
            return a.first == a_end && b.first == b_end;
        a.last = wl_token_directive_end(a.source, a.first) - 1;
        b.last = wl_token_directive_end(b.source, b.first) - 1;
        if (!spell_alike(&a, &b))
            return FALSE;
    }
}

/* So that whatever follows a changed body keeps its column. */
static gboolean ends_its_line(const WlTokenRange *body)
{
    const guint next = body->last + 1 + wl_token_is(body->source, body->last + 1, ";");
    return next >= body->source->tokens->len ||
           wl_token_position(body->source, next).line >
               wl_token_position(body->source, body->last).line;
}

/* The two texts must be alike from the offsets `old` and `new` on, for `size` bytes. */
static gboolean add_stretch(const WlChanges *changes, guint old, guint new, guint size,
                            GArray *lines)
{
    const WlSource *before = changes->before, *after = changes->after;
    if (new + size > after->size || !wl_sources_spell_alike(before, (WlByteRange){old, old + size},
                                                            after, (WlByteRange){new, new + size}))
        return FALSE;
    /* The line on which a changed body ends may be the one on which it began. */
    const guint skipped = old > 0;
    wl_layout_add_stretch(lines, wl_lines_position(before->lines, old).line + skipped,
                          wl_lines_position(before->lines, old + size).line,
                          wl_lines_position(after->lines, new).line + skipped);
    return TRUE;
}

/* Gives the first appended token, or WL_NO_TOKEN if the texts differ outside their bodies. */
static guint pair_bodies(WlChanges *changes, const guint8 *opens_body, GArray *lines)
{
    const WlSource *before = changes->before, *after = changes->after;
    guint old = 0, new = 0, twin = 0;
    for (guint at = 0; at < before->tokens->len; at++, twin++) {
        const guint close = opens_body[at] ? close_of(before, at) : WL_NO_TOKEN;
        if (close == WL_NO_TOKEN)
            continue;
        WlBodyText body = {{before, at, close}, {after, twin, close_of(after, twin)}, FALSE};
        if (body.after.last == WL_NO_TOKEN)
            return WL_NO_TOKEN;
        body.is_changed = !spell_alike(&body.before, &body.after);
        g_array_append_val(changes->bodies, body);
        if (body.is_changed) {
            const guint size = wl_token_end(before, at) - old;
            if (wl_token_end(after, twin) != new + size ||
                !add_stretch(changes, old, new, size, lines) || !ends_its_line(&body.before) ||
                !ends_its_line(&body.after) || !have_same_directives(body.before, body.after))
                return WL_NO_TOKEN;
            old = wl_token_end(before, close);
            new = wl_token_end(after, body.after.last);
        }
        at = close;
        twin = body.after.last;
    }
    guint end = before->size;
    while (end > old && g_ascii_isspace(before->text[end - 1]))
        end--;
    changes->appended = new + end - old;
    return add_stretch(changes, old, new, end - old, lines) ? twin : WL_NO_TOKEN;
}

static gboolean was_mentioned(const WlChanges *changes, const WlIncludeGraph *graph, guint token)
{
    g_autofree char *name = wl_token_text(changes->after, token);
    for (guint i = 0; i < graph->sources->len; i++) {
        const WlSource *source = i == 0 ? changes->before : graph->sources->pdata[i];
        guint offset = 0;
        for (guint at; (at = wl_token_search(source, name, &offset)) != WL_NO_TOKEN;)
            if (wl_token_is(source, at, name))
                return TRUE;
    }
    return FALSE;
}

/* Templates are instantiated at the end of the file, so a later overload, specialisation or
 * definition can change an earlier body. A function with a new name cannot. */
static gboolean appends_new_functions(const WlChanges *changes, const WlIncludeGraph *graph,
                                      guint at)
{
    const WlSource *after = changes->after;
    const guint end = after->tokens->len;
    if (at > end || next_directive(after, at, end) < end ||
        (at < end && graph->unit->language != WL_LANGUAGE_CUDA))
        return FALSE;
    for (; at < end; at = close_of(after, at) + 1) {
        for (; !wl_token_is(after, at, "{"); at++)
            if (at >= end || wl_token_among(after, at, "; } template operator"))
                return FALSE;
        const guint name = wl_token_partner(after, at - 1) - 1;
        if (!wl_token_is(after, at - 1, ")") || !wl_token_is_name(after, name) ||
            was_mentioned(changes, graph, name))
            return FALSE;
    }
    return at == end;
}

/* Whether what one body says, or how long it is, may change the meaning of the text after it. */
static gboolean carries_over(const WlSource *source)
{
    return wl_token_pragma_matches(source, "pack|_macro|attribute|force_cuda") ||
           wl_layout_matters(source->bytes) ||
           wl_token_search(source, "__COUNTER__", &(guint){0}) != WL_NO_TOKEN;
}

static gboolean builds_pragma(const WlSource *source)
{
    return wl_token_pragma_matches(source, "^(?!\")");
}

/* Whether it has words from which a macro could build a pragma that outlasts its body. */
static gboolean spells_lasting_pragma(const WlSource *source)
{
    static const char *const quoted[] = {"\"pack", "\"push_macro", "\"pop_macro", "\"clang"};
    for (guint i = 0; i < G_N_ELEMENTS(quoted); i++) {
        if (wl_token_search(source, quoted[i], &(guint){0}) != WL_NO_TOKEN)
            return TRUE;
        const char *word = quoted[i] + 1;
        guint offset = 0;
        for (guint at; (at = wl_token_search(source, word, &offset)) != WL_NO_TOKEN;)
            if (wl_token_is(source, at, word) && !wl_token_is(source, at - 1, "pragma") &&
                wl_token_among(source, at + 1, "( attribute force_cuda_host_device"))
                return TRUE;
    }
    return FALSE;
}

static gboolean either_text_has(const WlSource *before, const WlIncludeGraph *graph,
                                gboolean (*has)(const WlSource *))
{
    for (guint i = 0; i < graph->sources->len; i++)
        if (has(graph->sources->pdata[i]))
            return TRUE;
    return has(before);
}

WlChanges *wl_changes_find(const WlSource *before, const guint8 *opens_body,
                           const WlIncludeGraph *graph)
{
    g_autoptr(WlChanges) changes = g_new(WlChanges, 1);
    *changes = (WlChanges){before, graph->main, g_array_new(FALSE, FALSE, sizeof(WlBodyText)),
                           .lines = wl_line_map_new()};
    GArray *lines = g_array_new(FALSE, TRUE, sizeof(guint32));
    wl_line_map_put(changes->lines, before->path, lines);
    const guint appended = pair_bodies(changes, opens_body, lines);
    const gboolean is_plain = appends_new_functions(changes, graph, appended) &&
                              !either_text_has(before, graph, carries_over) &&
                              !(either_text_has(before, graph, builds_pragma) &&
                                either_text_has(before, graph, spells_lasting_pragma));
    return is_plain ? g_steal_pointer(&changes) : NULL;
}

/* -1 for a place in another file. */
static gssize offset_in(const WlSource *text, const WlModule *module, WlPlace place)
{
    return place.line && g_str_equal(wl_module_string(module, place.file), text->path)
               ? wl_lines_offset(text->lines, (WlPosition){place.line, place.column})
               : -1;
}

const WlBodyText *wl_changes_body_at(const WlChanges *changes, const WlSource *text,
                                     const WlModule *module, WlPlace place)
{
    const gssize offset = offset_in(text, module, place);
    for (guint low = 0, high = changes->bodies->len; offset >= 0 && low < high;) {
        const guint middle = (low + high) / 2;
        const WlBodyText *body = &g_array_index(changes->bodies, WlBodyText, middle);
        const WlByteRange bytes = bytes_of(text == changes->before ? &body->before : &body->after);
        if ((gsize)offset < bytes.start)
            high = middle;
        else if ((gsize)offset >= bytes.end)
            low = middle + 1;
        else
            return body;
    }
    return NULL;
}

gboolean wl_changes_appended(const WlChanges *changes, const WlModule *module, WlPlace place)
{
    return offset_in(changes->after, module, place) >= (gssize)changes->appended;
}

void wl_body_hollow(const WlTokenRange *body, WlEdits *edits)
{
    const WlSource *source = body->source;
    for (guint at = body->first + 1; at <= body->last;) {
        const guint next = next_directive(source, at, body->last);
        wl_edits_blank_bytes(edits, source, wl_token_end(source, at - 1),
                             wl_token(source, next)->offset);
        at = next < body->last ? wl_token_directive_end(source, next) : next + 1;
    }
    wl_edits_insert_after(edits, source, body->first, WL_HOLLOW_LABEL ":;");
}
