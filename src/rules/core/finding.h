#pragma once

#include <glib.h>

typedef enum {
    WL_LEVEL_ADVICE,
    WL_LEVEL_WARNING,
    WL_LEVEL_ERROR,
} WlLevel;

/* `file` is an absolute, real path. Lines and byte columns start at 1. */
typedef struct {
    char *file;
    guint line, column;
} WlLocation;

typedef struct {
    WlLocation where;
    char *message;
    gboolean fault; /* it is one of several faults that the finding stands for */
} WlNote;

/* Replaces `old_text`, which must stand at `where` and may be empty, with `new_text`. */
typedef struct {
    WlLocation where;
    char *old_text, *new_text;
} WlEdit;

/* Owns all that it points to, but `rule`. */
typedef struct {
    const char *rule; /* the id, with static lifetime */
    WlLevel level;
    WlLocation where;
    guint ordinal; /* of its launch, among those that a macro writes at that place */
    char *message;
    char *function;     /* the function or kernel that holds it, or NULL */
    GPtrArray *targets; /* names of those on which it fails */
    GPtrArray *notes;   /* of WlNote; the last is the cure */
    GPtrArray *edits;   /* of WlEdit: a mechanical cure, to apply whole; empty if there is none */
    /* The edits are certain to do no harm, so --fix applies them. Otherwise they are a suggestion.
     */
    gboolean edits_are_safe;

    /* The rest lets a baseline or --since tell whether a known finding has become worse. */
    gint64 bytes;     /* the size of a fault that can grow, such as a stack frame; else 0 */
    gboolean is_news; /* it is a limit that the change added or lowered */
    gboolean passes_elsewhere; /* on some other target */
    /* Of WlFinding: the same, worded for each call that supplies the faulty values. Empty if the
     * code is at fault whoever calls it. */
    GPtrArray *by_caller;
    WlLocation caller; /* that call, in a member of `by_caller` */
} WlFinding;

/* Takes `message`. */
WlFinding *wl_finding_new(const char *rule, WlLevel level, const char *file, guint line,
                          guint column, char *message);
void wl_finding_free(WlFinding *finding);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WlFinding, wl_finding_free)

/* Takes `message`. The finding owns the note that is returned. */
WlNote *wl_finding_add_note(WlFinding *finding, const char *file, guint line, guint column,
                            char *message);

/* Takes `new_text`. */
void wl_finding_add_edit(WlFinding *finding, const char *file, guint line, guint column,
                         const char *old_text, char *new_text);

/* Takes `wording`, and adds it to `by_caller` unless its call is there already. */
void wl_finding_add_caller(WlFinding *finding, WlFinding *wording);

int wl_location_compare(const WlLocation *a, const WlLocation *b);

static inline gboolean wl_finding_has_safe_fix(const WlFinding *finding)
{
    return finding->edits->len > 0 && finding->edits_are_safe;
}

/* "error", "warning" or "advice". */
const char *wl_level_name(WlLevel level);
