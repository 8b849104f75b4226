#include "rules/core/draft.h"

#include "frontend/clang/environment.h"

enum {
    MOST_PIECES = 4,
    MOST_NAMES = 6,
};

struct WlDraft {
    const WlSubject *subject;
    WlFinding *finding;
    char *cure;
    GPtrArray *phrases;
    GArray *evidence; /* of WlPlace */
};

WlDraft *wl_draft_new(const WlSubject *subject, WlFinding *finding)
{
    WlDraft *draft = g_new(WlDraft, 1);
    *draft = (WlDraft){subject, finding, NULL, g_ptr_array_new_with_free_func(g_free),
                       g_array_new(FALSE, FALSE, sizeof(WlPlace))};
    return draft;
}

void wl_draft_finish(WlDraft *draft)
{
    const WlLocation *where = &draft->finding->where;
    if (draft->cure)
        wl_finding_add_note(draft->finding, where->file, where->line, where->column, draft->cure);
    g_ptr_array_unref(draft->phrases);
    g_array_unref(draft->evidence);
    g_free(draft);
}

const GArray *wl_draft_evidence(const WlDraft *draft)
{
    return draft->evidence;
}

void wl_set_bytes(WlDraft *draft, gint64 bytes)
{
    draft->finding->bytes = bytes;
}

/* Source text may span lines and hold any bytes. Double quotes make Vim's default error format
 * take what they enclose for a file's name. */
G_GNUC_PRINTF(1, 0) static char *one_line(const char *format, va_list arguments)
{
    g_autofree char *raw = g_strdup_vprintf(format, arguments);
    char *line = g_utf8_make_valid(raw, -1);
    char *end = line;
    for (const char *c = line; *c; c++) {
        if (!g_ascii_isspace(*c))
            *end++ = (char)(*c == '"' ? '\'' : *c);
        else if (end > line && end[-1] != ' ')
            *end++ = ' ';
    }
    *end = '\0';
    return line;
}

void wl_say(WlDraft *draft, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    draft->finding->message = one_line(format, arguments);
    va_end(arguments);
}

void wl_cure(WlDraft *draft, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    draft->cure = one_line(format, arguments);
    va_end(arguments);
}

static gboolean has_note(const WlFinding *finding, WlPlace place, const char *message)
{
    for (guint i = 0; i < finding->notes->len; i++) {
        const WlNote *note = finding->notes->pdata[i];
        if (note->where.line == place.line && g_str_equal(note->message, message))
            return TRUE;
    }
    return FALSE;
}

/* Takes `text`. */
static void add_note(WlDraft *draft, WlPlace place, char *text, gboolean fault)
{
    g_autofree char *message = text;
    const char *file = wl_text(draft->subject, place.file);
    if (!place.line || g_str_has_prefix(file, WL_BUILTIN_INCLUDE "/") ||
        has_note(draft->finding, place, message))
        return;
    WlNote *note = wl_finding_add_note(draft->finding, file, place.line, place.column,
                                       g_steal_pointer(&message));
    note->fault = fault;
    g_array_append_val(draft->evidence, place);
}

void wl_note(WlDraft *draft, WlPlace place, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_note(draft, place, one_line(format, arguments), FALSE);
    va_end(arguments);
}

void wl_note_fault(WlDraft *draft, WlPlace place, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_note(draft, place, one_line(format, arguments), TRUE);
    va_end(arguments);
}

static void note_step(WlDraft *draft, const WlStep *step)
{
    const char *name = wl_text(draft->subject, step->name);
    const char *text = wl_text(draft->subject, step->text);
    const char *value = wl_phrase_range(draft, step->value);
    const gboolean is_known = step->value.min > -WL_UNBOUNDED || step->value.max < WL_UNBOUNDED;
    const guint evidence = draft->evidence->len;
    switch ((WlStepKind)step->kind) {
    case WL_STEP_VALUE:
        if (*text && !is_known)
            wl_note(draft, step->place, "%s = %s", name, text);
        else if (*text && !g_str_equal(text, value))
            wl_note(draft, step->place, "%s = %s, which is %s", name, text, value);
        else if (is_known)
            wl_note(draft, step->place, "%s is %s", name, value);
        break;
    case WL_STEP_ARGUMENT:
        if (is_known)
            wl_note(draft, step->place, "%s is %s in this call", name, value);
        break;
    case WL_STEP_DECLARED:
        wl_note(draft, step->place, "%s is declared to be %s", name, value);
        break;
    case WL_STEP_CALL:
        wl_note(draft, step->place, "in %s, called here",
                strstr(name, "lambda::operator()") ? "a lambda" : name);
        break;
    }
    if (step->kind != WL_STEP_DECLARED && !wl_range_is_exact(step->value))
        g_array_set_size(draft->evidence, evidence);
}

void wl_note_steps(WlDraft *draft, WlSpan steps)
{
    WL_FOR_EACH(const WlStep, step, draft->subject->facts->steps, steps)
        note_step(draft, step);
}

void wl_note_axes(WlDraft *draft, const WlOperand axes[3])
{
    for (int axis = 0; axis < 3; axis++)
        if (axis == 0 || axes[axis].range.max != 1)
            wl_note_steps(draft, axes[axis].trail);
}

static int largest_first(gconstpointer a, gconstpointer b)
{
    const WlPiece *left = *(const WlPiece *const *)a, *right = *(const WlPiece *const *)b;
    return (left->bytes < right->bytes) - (left->bytes > right->bytes);
}

void wl_note_pieces(WlDraft *draft, WlSpan pieces)
{
    g_autoptr(GPtrArray) sorted = g_ptr_array_new();
    WL_FOR_EACH(WlPiece, piece, draft->subject->facts->pieces, pieces)
        if (piece->bytes > 0)
            g_ptr_array_add(sorted, piece);
    g_ptr_array_sort(sorted, largest_first);
    for (guint i = 0; i < MIN(sorted->len, MOST_PIECES); i++) {
        const WlPiece *piece = sorted->pdata[i];
        wl_note(draft, piece->place, "'%s' takes %s", wl_text(draft->subject, piece->name),
                wl_phrase_count(draft, piece->bytes, "byte"));
    }
}

void wl_edit(WlDraft *draft, WlPlace place, const char *old_text, char *new_text)
{
    wl_finding_add_edit(draft->finding, wl_text(draft->subject, place.file), place.line,
                        place.column, old_text, new_text);
}

void wl_mark_edits_safe(WlDraft *draft)
{
    draft->finding->edits_are_safe = TRUE;
}

const char *wl_phrase(WlDraft *draft, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *phrase = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_ptr_array_add(draft->phrases, phrase);
    return phrase;
}

const char *wl_phrase_count(WlDraft *draft, gint64 count, const char *noun)
{
    return wl_phrase(draft, "%jd %s%s", count, noun, count == 1 ? "" : "s");
}

const char *wl_phrase_range(WlDraft *draft, WlRange range)
{
    const gboolean has_min = range.min > -WL_UNBOUNDED, has_max = range.max < WL_UNBOUNDED;
    if (wl_range_is_exact(range))
        return wl_phrase(draft, "%jd", range.min);
    if (has_min && has_max)
        return wl_phrase(draft, "%jd to %jd", range.min, range.max);
    if (has_min)
        return wl_phrase(draft, "at least %jd", range.min);
    return has_max ? wl_phrase(draft, "at most %jd", range.max) : "not known";
}

const char *wl_phrase_shape(WlDraft *draft, const WlOperand axes[3])
{
    int last = 2;
    while (last > 0 && axes[last].range.min == 1 && axes[last].range.max == 1)
        last--;
    const char *shape = "";
    for (int axis = 0; axis <= last; axis++) {
        const char *size = wl_phrase_range(draft, axes[axis].range);
        if (last > 0 && !wl_range_is_exact(axes[axis].range))
            size = wl_phrase(draft, "(%s)", size);
        shape = wl_phrase(draft, "%s%s%s", shape, axis ? " x " : "", size);
    }
    return shape;
}

const char *wl_phrase_list(WlDraft *draft, const GPtrArray *names)
{
    const guint shown = names->len > 2 * MOST_NAMES ? MOST_NAMES : names->len;
    const char *list = "";
    for (guint i = 0; i < shown; i++) {
        const char *joint = i == 0 ? "" : i + 1 == names->len ? " and " : ", ";
        list = wl_phrase(draft, "%s%s%s", list, joint, (const char *)names->pdata[i]);
    }
    return shown < names->len ? wl_phrase(draft, "%s and %u more", list, names->len - shown) : list;
}
