/* Facts follow their code when it moves, and join those of other code. */
#pragma once

#include "facts/facts.h"

/* Gives the new number of a line, or 0 if it has none. */
typedef guint32 (*WlMoveLine)(gconstpointer data, const char *file, guint32 line);

/* FALSE if a line is lost. The facts are then spoilt. */
gboolean wl_facts_move_lines(WlFacts *facts, WlMoveLine move, gconstpointer data);

/* Adds all the rows of `part`, which is spoilt. `dispatches` counts those that `whole` has. */
void wl_facts_append(WlFacts *whole, WlFacts *part, guint32 *dispatches);

/* By their places, and otherwise as they were. */
void wl_facts_sort_launches(WlFacts *facts);
gint wl_launch_compare(const WlFacts *facts, const WlLaunch *a, const WlLaunch *b);
