#pragma once

#include <glib.h>

/* Makes one random change: cuts the text short, or drops, repeats, moves or replaces a part. */
void wl_mutate(GString *text, GRand *random);
