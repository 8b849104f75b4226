/* Mechanical cures. Each adds its edits to the draft if they will compile and suit every way in
 * which the launch runs. They are a suggestion, unless fix_safety.h shows that they do no harm. */
#pragma once

#include "rules/core/draft.h"

void wl_fix_comma(const WlSubject *subject, WlDraft *draft);
void wl_fix_swap(const WlSubject *subject, WlDraft *draft);
void wl_fix_round_up(const WlSubject *subject, WlDraft *draft);
void wl_fix_elements_for_bytes(const WlSubject *subject, WlDraft *draft);
void wl_fix_opt_in(const WlSubject *subject, WlDraft *draft);
