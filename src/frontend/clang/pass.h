/* One parse of a unit, with libclang's locations turned into tokens of the project's sources. */
#pragma once

#include "frontend/clang/diagnostic.h"
#include "frontend/clang/edits.h"
#include "frontend/clang/include_graph.h"
#include "frontend/lower.h"

/* The header that declares repair's placeholders. */
#define WL_REPAIR_HEADER "/warplint/repair.h"

typedef struct {
    CXTranslationUnit unit;
    WlIncludeGraph *graph;
    const WlEdits *edits;
    GPtrArray *diagnostics; /* of WlDiagnostic: the errors that may cost code */
    GPtrArray *included;    /* of WlSource: those that this parse read */
    GPtrArray *other_files; /* the paths of all else that it read, less the precompiled headers */
    GHashTable *sources;    /* CXFile to WlSource */
    GHashTable
        *skipped; /* WlSource to a GArray of WlSpan: the tokens that the preprocessor skipped */
    GHashTable
        *computed_includers; /* a WlSource to its includer, if that names a header by a macro */
    WlPreamble preamble;
} WlPass;

/* Borrows `unit`. Adds to `graph` the project's files that only the preprocessor could find. */
WlPass *wl_pass_new(CXTranslationUnit unit, WlIncludeGraph *graph, const WlEdits *edits);
/* Puts the missing headers first, in an order that does not depend on where a preamble ends. */
void wl_pass_sort_errors(WlPass *pass);
void wl_pass_free(WlPass *pass);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WlPass, wl_pass_free)

/* Where a location is, or the macro is used whose body holds it. Void once the edits change. */
WlTokenRef wl_pass_token(const WlPass *pass, CXSourceLocation location);

gboolean wl_pass_is_active(const WlPass *pass, const WlSource *source, guint token);

/* Also true in the condition of an `#elif` amid skipped text, which the preprocessor evaluates. */
gboolean wl_pass_reads(const WlPass *pass, const WlSource *source, guint token);
