#include "frontend/repair/outline.h"

#include "text/tokens.h"

typedef struct {
    const WlPass *pass;
    WlOutline *outline;
    gboolean in_template;
} Walk;

static void add_function(const Walk *walk, CXCursor cursor, gboolean is_template)
{
    const CXSourceRange range = clang.getCursorExtent(cursor);
    const WlTokenRef first = wl_pass_token(walk->pass, clang.getRangeStart(range));
    const WlTokenRef end = wl_pass_token(walk->pass, clang.getRangeEnd(range));
    if (!first.source || first.source != end.source)
        return;
    const WlFunctionExtent extent = {
        {first.source, first.token, MAX(first.token + 1, end.token) - 1}, is_template};
    g_array_append_val(walk->outline->functions, extent);
}

static enum CXChildVisitResult visit(CXCursor cursor, CXCursor parent G_GNUC_UNUSED,
                                     CXClientData data)
{
    const Walk *walk = data;
    const enum CXCursorKind kind = clang.getCursorKind(cursor);
    if (!clang.isDeclaration(kind) ||
        clang.Location_isInSystemHeader(clang.getCursorLocation(cursor)))
        return CXChildVisit_Continue;
    if (clang.isInvalidDeclaration(cursor))
        g_hash_table_add(walk->outline->invalid_names,
                         wl_clang_take_string(clang.getCursorSpelling(cursor)));
    switch (kind) {
    case CXCursor_FunctionDecl:
    case CXCursor_CXXMethod:
    case CXCursor_Constructor:
    case CXCursor_Destructor:
    case CXCursor_ConversionFunction:
    case CXCursor_FunctionTemplate: {
        const enum CXCursorKind owner = clang.getCursorKind(clang.getCursorSemanticParent(cursor));
        add_function(walk, cursor,
                     walk->in_template || kind == CXCursor_FunctionTemplate ||
                         owner == CXCursor_ClassTemplate ||
                         owner == CXCursor_ClassTemplatePartialSpecialization);
        return CXChildVisit_Continue;
    }
    case CXCursor_ClassTemplate:
    case CXCursor_ClassTemplatePartialSpecialization:
        clang.visitChildren(cursor, visit, &(Walk){walk->pass, walk->outline, TRUE});
        return CXChildVisit_Continue;
    case CXCursor_VarDecl:
        return CXChildVisit_Continue;
    default:
        return CXChildVisit_Recurse;
    }
}

WlOutline *wl_outline_new(const WlPass *pass)
{
    WlOutline *outline = g_new(WlOutline, 1);
    outline->functions = g_array_new(FALSE, FALSE, sizeof(WlFunctionExtent));
    outline->invalid_names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    if (pass->preamble.roots)
        clang.visitChildren(pass->preamble.block, visit, &(Walk){pass, outline, FALSE});
    clang.visitChildren(clang.getTranslationUnitCursor(pass->unit), visit,
                        &(Walk){pass, outline, FALSE});
    return outline;
}

void wl_outline_free(WlOutline *outline)
{
    g_array_unref(outline->functions);
    g_hash_table_unref(outline->invalid_names);
    g_free(outline);
}

/* A template comes before its instantiations, which share its text. */
const WlFunctionExtent *wl_outline_find(const WlOutline *outline, WlTokenRef ref)
{
    WL_FOR_EACH(const WlFunctionExtent, extent, outline->functions,
                wl_span_all(outline->functions)) {
        if (wl_token_range_holds(&extent->tokens, ref))
            return extent;
    }
    return NULL;
}
