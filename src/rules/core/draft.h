/* The wording of a finding: a message, notes that trace its numbers, and a cure. */
#pragma once

#include "rules/core/rule.h"

#include <stdint.h>

/* Messages print gint64 as %jd. */
G_STATIC_ASSERT(sizeof(gint64) == sizeof(intmax_t));

/* `finding` is borrowed, and has no message until wl_say(). */
WlDraft *wl_draft_new(const WlSubject *subject, WlFinding *finding);

/* Adds the cure as the last note, and frees the draft. */
void wl_draft_finish(WlDraft *draft);

/* Of WlPlace: where the notes so far point, less those that only trace an unknown value. */
const GArray *wl_draft_evidence(const WlDraft *draft);

/* Gives the fault a size, so that a baseline or --since reports it again once it has grown. */
void wl_set_bytes(WlDraft *draft, gint64 bytes);

void wl_say(WlDraft *draft, const char *format, ...) G_GNUC_PRINTF(2, 3);
void wl_cure(WlDraft *draft, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Does nothing if there is no place that the user can open, or the note is there already. */
void wl_note(WlDraft *draft, WlPlace place, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* The same for a note that names one of the finding's faults, such as one axis or one access. */
void wl_note_fault(WlDraft *draft, WlPlace place, const char *format, ...) G_GNUC_PRINTF(3, 4);

void wl_note_steps(WlDraft *draft, WlSpan steps);

/* The trails of a grid's or a block's three axes. */
void wl_note_axes(WlDraft *draft, const WlOperand axes[3]);

/* The largest of `pieces`, where they are declared. */
void wl_note_pieces(WlDraft *draft, WlSpan pieces);

/* Takes `new_text`. The edits are a suggestion, unless wl_mark_edits_safe() is called. */
void wl_edit(WlDraft *draft, WlPlace place, const char *old_text, char *new_text);

/* Lets --fix apply the edits. They must leave every correct program correct. */
void wl_mark_edits_safe(WlDraft *draft);

/* Phrases for the functions above, which live as long as the draft. */
const char *wl_phrase(WlDraft *draft, const char *format, ...) G_GNUC_PRINTF(2, 3);
const char *wl_phrase_count(WlDraft *draft, gint64 count, const char *noun); /* 1 block, 2 blocks */
const char *wl_phrase_range(WlDraft *draft, WlRange range);           /* 8, 8 to 64, at least 8 */
const char *wl_phrase_shape(WlDraft *draft, const WlOperand axes[3]); /* 32 x 8 */

/* `a, b and c`; a long list ends with how many more there are. `names` holds strings. */
const char *wl_phrase_list(WlDraft *draft, const GPtrArray *names);
