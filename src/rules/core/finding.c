#include "rules/core/finding.h"

static void free_note(gpointer data)
{
    WlNote *note = data;
    g_free(note->where.file);
    g_free(note->message);
    g_free(note);
}

static void free_edit(gpointer data)
{
    WlEdit *edit = data;
    g_free(edit->where.file);
    g_free(edit->old_text);
    g_free(edit->new_text);
    g_free(edit);
}

WlFinding *wl_finding_new(const char *rule, WlLevel level, const char *file, guint line,
                          guint column, char *message)
{
    WlFinding *finding = g_new0(WlFinding, 1);
    finding->rule = rule;
    finding->level = level;
    finding->where = (WlLocation){g_strdup(file), line, column};
    finding->message = message;
    finding->targets = g_ptr_array_new_with_free_func(g_free);
    finding->notes = g_ptr_array_new_with_free_func(free_note);
    finding->edits = g_ptr_array_new_with_free_func(free_edit);
    finding->by_caller = g_ptr_array_new_with_free_func((GDestroyNotify)wl_finding_free);
    return finding;
}

void wl_finding_free(WlFinding *finding)
{
    if (!finding)
        return;
    g_free(finding->where.file);
    g_free(finding->message);
    g_free(finding->function);
    g_ptr_array_unref(finding->targets);
    g_ptr_array_unref(finding->notes);
    g_ptr_array_unref(finding->edits);
    g_ptr_array_unref(finding->by_caller);
    g_free(finding->caller.file);
    g_free(finding);
}

WlNote *wl_finding_add_note(WlFinding *finding, const char *file, guint line, guint column,
                            char *message)
{
    WlNote *note = g_new(WlNote, 1);
    *note = (WlNote){{g_strdup(file), line, column}, message, FALSE};
    g_ptr_array_add(finding->notes, note);
    return note;
}

void wl_finding_add_edit(WlFinding *finding, const char *file, guint line, guint column,
                         const char *old_text, char *new_text)
{
    WlEdit *edit = g_new(WlEdit, 1);
    *edit = (WlEdit){{g_strdup(file), line, column}, g_strdup(old_text), new_text};
    g_ptr_array_add(finding->edits, edit);
}

void wl_finding_add_caller(WlFinding *finding, WlFinding *wording)
{
    for (guint i = 0; i < finding->by_caller->len; i++) {
        const WlFinding *other = finding->by_caller->pdata[i];
        if (wl_location_compare(&other->caller, &wording->caller) == 0) {
            wl_finding_free(wording);
            return;
        }
    }
    g_ptr_array_add(finding->by_caller, wording);
}

int wl_location_compare(const WlLocation *a, const WlLocation *b)
{
    const int files = strcmp(a->file, b->file);
    if (files)
        return files;
    if (a->line != b->line)
        return a->line < b->line ? -1 : 1;
    return (a->column > b->column) - (a->column < b->column);
}

const char *wl_level_name(WlLevel level)
{
    static const char *const names[] = {
        [WL_LEVEL_ADVICE] = "advice",
        [WL_LEVEL_WARNING] = "warning",
        [WL_LEVEL_ERROR] = "error",
    };
    return names[level];
}
