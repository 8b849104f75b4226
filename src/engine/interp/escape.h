/* What code that is not followed may do to memory.
 *
 * An object escapes when such code can reach it, and stays escaped. At each call that is not
 * followed, all that was written to the objects within the callee's reach is lost. What was only
 * read keeps its symbol, so that two reads of a member agree, but is marked WL_FROM_STALE_READ:
 * a warning may rest on that, and an error may not. */
#pragma once

#include "engine/interp/machine.h"

/* How an address is handed to such code. */
typedef struct {
    gint64 size; /* of the member that it points to; WL_SIZE_UNKNOWN for all that follows it */
    gboolean read_only; /* which says nothing about what the pointers there lead to */
    WlReach keeper;     /* who may use it later; WL_REACH_NONE if the callee keeps nothing */
    guint32 roles;      /* of what is written */
} WlHandover;

void wl_hand_over(WlMachine *m, WlTerm *address, WlHandover how);

/* Hands `address` to code that may do anything with it. */
void wl_escape(WlMachine *m, WlTerm *address);

/* The addresses in `term` are out of sight from here on. Nothing is written yet. */
void wl_mark_escaped(WlMachine *m, WlTerm *term, WlReach reach);

/* The same for the addresses that these bytes hold. */
void wl_mark_held_escaped(WlMachine *m, const WlObject *object, gint64 offset, gint64 size);

/* Code runs that can write every object whose reach is at least `reach`. */
void wl_forget_escaped(WlMachine *m, WlReach reach, guint32 roles);

/* A kernel may write all that its arguments lead to. Takes their addresses. */
void wl_hand_to_kernel(WlMachine *m, const WlValue *arguments, guint count);

/* Follows every write. A lost pointer may lead to any escaped scalar of its type, which is NULL
 * for a run of bytes. */
void wl_note_write(WlMachine *m, WlObject *object, const WlType *type);

/* `value`, which was read from `object`, marked if it may be out of date. */
WlValue wl_note_read(WlMachine *m, const WlObject *object, WlValue value);
