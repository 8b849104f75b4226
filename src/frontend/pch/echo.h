/* The conditionals and definitions among a unit's opening includes. A preamble holds copies of
 * them, and the unit then reads its own too, after all of the preamble's headers. So the preamble
 * ends by taking back its definitions, and by proving that each test still comes out the same. */
#pragma once

#include "frontend/clang/include_graph.h"

typedef struct {
    GString *again, *undoing, *checks;
    guint count;
    guint depth; /* of the conditionals that are open */
} WlEcho;

WlEcho wl_echo_new(void);
void wl_echo_clear(WlEcho *echo);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(WlEcho, wl_echo_clear)

/* Appends to `text` what a preamble needs of the unit's directive whose `#` is at `at`. FALSE if no
 * preamble may go past it. */
gboolean wl_echo_add(WlEcho *echo, const WlIncludeGraph *graph, guint at, GString *text);

/* If the unit's statement at `at` means the same after its later headers, and they the same without
 * it, gives the token that follows it. Else gives `at`. */
guint wl_echo_skip_declaration(const WlEcho *echo, const WlIncludeGraph *graph, guint at);

/* The lines that end a preamble here, even inside a conditional. The caller frees them. */
char *wl_echo_ending(const WlEcho *echo);
