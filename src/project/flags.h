/* Command lines of nvcc and clang. Only flags that change what the source means are taken, and only
 * as checked values, so nothing in a command can reach libclang as an option of its own. */
#pragma once

#include "base/disk.h"
#include "project/unit.h"

/* Two marks in the words that a build file gives. The first stands for text that only running the
 * build would tell, and the second begins a word that may be absent. Neither kind is taken. */
#define WL_UNKNOWN_TEXT "\x01"
#define WL_MAYBE_TEXT "\x02"

#define WL_NAME_CHARACTERS G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_"

static inline gboolean wl_text_is_known(const char *text)
{
    return !strpbrk(text, WL_UNKNOWN_TEXT WL_MAYBE_TEXT);
}

/* A word as it is if it is there. */
static inline const char *wl_text_without_doubt(const char *word)
{
    return word + strspn(word, WL_MAYBE_TEXT);
}

/* A folder that had another path when a command was written. */
typedef struct {
    const char *from, *to;
} WlMove;

typedef struct {
    const char *folder;       /* where relative paths start */
    const char *const *words; /* the compiler's name included */
    const WlMove *moves;      /* up to one with no `from`; may be NULL */
} WlCommandLine;

/* What a command says beside the unit's flags, and what of it could not be taken. */
typedef struct {
    /* Each is a path of the disk's, or NULL if the command names none. */
    const char *toolkit;       /* its real folder */
    const char *compiler_path; /* as it is written */

    GPtrArray *unread;        /* for each file that could not be read, a line with the cause */
    GPtrArray *open_macros;   /* the names of those whose value is not known */
    GArray *possible_targets; /* of WlTarget: those that it may or may not build for */
    gboolean unknown_targets; /* it builds for some that are not known */
} WlFlagsReport;

WlFlagsReport *wl_flags_apply(WlUnit *unit, WlDisk *disk, const WlCommandLine *command);
void wl_flags_report_free(WlFlagsReport *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WlFlagsReport, wl_flags_report_free)

/* `path` as it is after `moves`, which may be NULL. The caller frees it. */
char *wl_moved_path(const WlMove *moves, const char *path);

/* Appends `-DTEXT` or `-UTEXT` if `text` is well formed. `letter` is 'D' or 'U'. */
gboolean wl_flags_add_macro(GPtrArray *macros, char letter, const char *text);

/* Whether such a flag is about the macro whose name `text` begins with. */
gboolean wl_flag_names_macro(const char *flag, const char *text);

/* `c++17` for `c++17` or `17`; NULL if it is no C++ standard. The caller frees it. */
char *wl_flags_standard(const char *text);
