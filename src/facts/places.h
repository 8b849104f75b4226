/* Facts follow their code when it moves. */
#pragma once

#include "facts/facts.h"
#include "ir/line_map.h"

/* FALSE if a place is not on the map, or a message quotes a line. The facts are then spoilt. */
gboolean wl_facts_follow_lines(WlFacts *facts, const WlLineMap *map);
