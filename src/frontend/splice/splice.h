/* Where an edit only changes or appends functions, the other bodies are hollowed out for the parse,
 * and the new ones go into the unit's last translation. Any doubt leads to a whole parse. */
#pragma once

#include "frontend/clang/edits.h"
#include "frontend/clang/include_graph.h"
#include "frontend/parse.h"

typedef struct WlSplice WlSplice;

/* Borrows `graph`. NULL if the edit is of another kind, or if too little would be saved. */
WlSplice *wl_splice_new(const WlParseBase *base, const WlIncludeGraph *graph);
void wl_splice_free(WlSplice *splice);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WlSplice, wl_splice_free)

void wl_splice_hollow(const WlSplice *splice, WlEdits *edits);

/* The whole module for the next pass, of which `partial` is the hollowed form; or NULL. */
WlModule *wl_splice_complete(WlSplice *splice, const WlModule *partial);

/* Whether the translation has the passes that the base had. */
gboolean wl_splice_fits(const WlSplice *splice, const WlTranslation *translation);
