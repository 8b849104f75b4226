#include "report/patch.h"

#include "report/formats.h"

enum {
    CONTEXT_LINES = 3
};

WlPatch *wl_patch_new(GBytes *text)
{
    WlPatch *patch = g_new(WlPatch, 1);
    *patch = (WlPatch){g_bytes_ref(text), wl_lines_new(text),
                       g_array_new(FALSE, FALSE, sizeof(WlChange))};
    return patch;
}

void wl_patch_free(WlPatch *patch)
{
    if (!patch)
        return;
    g_bytes_unref(patch->text);
    wl_lines_free(patch->lines);
    g_array_unref(patch->changes);
    g_free(patch);
}

static const WlChange *change_at(const WlPatch *patch, guint index)
{
    return &g_array_index(patch->changes, WlChange, index);
}

static gboolean locate(const WlPatch *patch, const WlEdit *edit, WlChange *change)
{
    const gssize start = wl_lines_offset(patch->lines, wl_position_of(&edit->where));
    const gsize length = strlen(edit->old_text);
    const char *found = start < 0 ? NULL : g_bytes_get_region(patch->text, 1, start, length);
    *change = (WlChange){start, start + length, edit->new_text};
    return found && memcmp(found, edit->old_text, length) == 0;
}

/* The index of the first change that comes after `change`. Findings are sorted, so it is near the
 * end. */
static guint index_after(const WlPatch *patch, const WlChange *change)
{
    guint index = patch->changes->len;
    while (index > 0 && change_at(patch, index - 1)->start >= change->end &&
           change_at(patch, index - 1)->end > change->start)
        index--;
    return index;
}

static gboolean repeats(const WlPatch *patch, guint index, const WlChange *change)
{
    for (; index > 0 && change_at(patch, index - 1)->start == change->start; index--) {
        const WlChange *other = change_at(patch, index - 1);
        if (other->end == change->end && strcmp(other->text, change->text) == 0)
            return TRUE;
    }
    return FALSE;
}

static gboolean fits(const WlPatch *patch, guint index, const WlChange *change)
{
    return index == 0 || change_at(patch, index - 1)->end <= change->start;
}

gboolean wl_patch_accepts(const WlPatch *patch, const WlEdit *edit)
{
    WlChange change;
    if (!locate(patch, edit, &change))
        return FALSE;
    const guint index = index_after(patch, &change);
    return fits(patch, index, &change) || repeats(patch, index, &change);
}

void wl_patch_add(WlPatch *patch, const WlEdit *edit)
{
    WlChange change;
    if (!locate(patch, edit, &change))
        return;
    const guint index = index_after(patch, &change);
    if (fits(patch, index, &change) && !repeats(patch, index, &change))
        g_array_insert_val(patch->changes, index, change);
}

/* Whole lines of the text, and the changes that lie in them. */
typedef struct {
    gsize start, end;
    guint first, last; /* `last` is excluded */
} Block;

static GString *patched(const WlPatch *patch, Block block)
{
    const char *text = g_bytes_get_data(patch->text, NULL);
    GString *result = g_string_new(NULL);
    for (guint i = block.first; i < block.last; i++) {
        const WlChange *change = change_at(patch, i);
        g_string_append_len(result, text + block.start, (gssize)(change->start - block.start));
        g_string_append(result, change->text);
        block.start = change->end;
    }
    return g_string_append_len(result, text + block.start, (gssize)(block.end - block.start));
}

GString *wl_patch_result(const WlPatch *patch)
{
    return patched(patch, (Block){0, g_bytes_get_size(patch->text), 0, patch->changes->len});
}

/* For diff and patch, only LF ends a line. */
static gsize line_start(const WlPatch *patch, gsize offset)
{
    const char *text = g_bytes_get_data(patch->text, NULL);
    const char *newline = memrchr(text, '\n', offset);
    return newline ? (gsize)(newline + 1 - text) : 0;
}

static gsize lines_on(const WlPatch *patch, gsize offset, guint count)
{
    gsize size;
    const char *text = g_bytes_get_data(patch->text, &size);
    for (; count > 0 && offset < size; count--) {
        const char *newline = memchr(text + offset, '\n', size - offset);
        offset = newline ? (gsize)(newline + 1 - text) : size;
    }
    return offset;
}

static Block block_from(const WlPatch *patch, guint first)
{
    Block block = {line_start(patch, change_at(patch, first)->start), 0, first, first};
    do {
        block.end = lines_on(patch, change_at(patch, block.last++)->end, 1);
    } while (block.last < patch->changes->len && change_at(patch, block.last)->start <= block.end);
    return block;
}

/* Returns how many lines there were. */
static guint append_marked(GString *out, char mark, const char *text, const char *end)
{
    guint count = 0;
    for (; text < end; count++) {
        const char *newline = memchr(text, '\n', end - text);
        const char *next = newline ? newline + 1 : end;
        g_string_append_len(g_string_append_c(out, mark), text, next - text);
        if (!newline)
            g_string_append(out, "\n\\ No newline at end of file\n");
        text = next;
    }
    return count;
}

/* How far a diff has come. */
typedef struct {
    gsize offset;
    guint change, old_line, new_line;
} Progress;

static void print_hunk(GString *out, const WlPatch *patch, Progress *at)
{
    const char *text = g_bytes_get_data(patch->text, NULL);
    gsize start = block_from(patch, at->change).start;
    for (guint i = 0; i < CONTEXT_LINES && start > at->offset; i++)
        start = line_start(patch, start - 1);
    for (; at->offset < start; at->old_line++, at->new_line++)
        at->offset = lines_on(patch, at->offset, 1);

    g_autoptr(GString) body = g_string_new(NULL);
    guint kept = 0, removed = 0, added = 0;
    do {
        const Block block = block_from(patch, at->change);
        g_autoptr(GString) lines = patched(patch, block);
        kept += append_marked(body, ' ', text + at->offset, text + block.start);
        removed += append_marked(body, '-', text + block.start, text + block.end);
        added += append_marked(body, '+', lines->str, lines->str + lines->len);
        at->offset = block.end;
        at->change = block.last;
    } while (at->change < patch->changes->len &&
             block_from(patch, at->change).start <= lines_on(patch, at->offset, 2 * CONTEXT_LINES));
    const gsize end = lines_on(patch, at->offset, CONTEXT_LINES);
    kept += append_marked(body, ' ', text + at->offset, text + end);

    g_string_append_printf(out, "@@ -%u,%u +%u,%u @@\n", at->old_line, kept + removed, at->new_line,
                           kept + added);
    g_string_append_len(out, body->str, (gssize)body->len);
    *at = (Progress){end, at->change, at->old_line + kept + removed, at->new_line + kept + added};
}

/* As git names a file: in C's quotes if it must, and with a tab after a name that has spaces. */
static void print_name(GString *out, const char *mark, const char *side, const char *path)
{
    g_autofree char *escaped = g_strescape(path, NULL);
    const char *quote = strcmp(escaped, path) != 0 ? "\"" : "";
    g_string_append_printf(out, "%s %s%s%s%s%s\n", mark, quote, side, escaped, quote,
                           strchr(path, ' ') ? "\t" : "");
}

void wl_patch_print_diff(GString *out, const WlPatch *patch, const char *path)
{
    print_name(out, "---", "a/", path);
    print_name(out, "+++", "b/", path);
    for (Progress at = {.old_line = 1, .new_line = 1}; at.change < patch->changes->len;)
        print_hunk(out, patch, &at);
}
