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
    char *message;
    char *function;     /* the function or kernel that holds it, or NULL */
    GPtrArray *targets; /* names of those on which it fails */
    GPtrArray *notes;   /* of WlNote; the last is the cure */
    GPtrArray *edits;   /* of WlEdit: a mechanical cure, to apply whole; empty if there is none */
} WlFinding;

/* Takes `message`. */
WlFinding *wl_finding_new(const char *rule, WlLevel level, const char *file, guint line,
                          guint column, char *message);
void wl_finding_free(WlFinding *finding);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WlFinding, wl_finding_free)

/* Takes `message`. */
void wl_finding_add_note(WlFinding *finding, const char *file, guint line, guint column,
                         char *message);

/* Takes `new_text`. */
void wl_finding_add_edit(WlFinding *finding, const char *file, guint line, guint column,
                         const char *old_text, char *new_text);

/* "error", "warning" or "advice". */
const char *wl_level_name(WlLevel level);
