/* Mechanical cures. Each adds its edits to the draft, or none where it is in doubt: an edit has to
 * compile, keep the rest of the program's meaning, and suit every way in which the launch runs. */
#pragma once

#include "rules/core/draft.h"

void wl_fix_comma(const WlSubject *subject, WlDraft *draft);
void wl_fix_swap(const WlSubject *subject, WlDraft *draft);
void wl_fix_round_up(const WlSubject *subject, WlDraft *draft);
void wl_fix_elements_for_bytes(const WlSubject *subject, WlDraft *draft);
void wl_fix_opt_in(const WlSubject *subject, WlDraft *draft);
