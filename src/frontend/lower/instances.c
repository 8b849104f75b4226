/* The unit's instantiated functions, by the template that they come from. libclang has no such
 * lookup, and most units never need one. */
#include "frontend/lower/lowering.h"

static void add_instance(Lowering *lowering, CXCursor pattern, CXCursor function)
{
    Cursors *known = g_hash_table_lookup(lowering->instances, declaration_key(pattern));
    if (!known)
        g_hash_table_insert(lowering->instances, declaration_key(pattern), known = cursors_new());
    cursors_add(known, function);
}

const Cursors *instances_of(Lowering *lowering, CXCursor pattern)
{
    const Cursors *functions = lowering->unit_functions;
    for (; lowering->instances_searched < functions->len; lowering->instances_searched++) {
        const CXCursor function = cursor_at(functions, lowering->instances_searched);
        const CXCursor own = clang.getSpecializedCursorTemplate(function);
        if (function.kind == CXCursor_Constructor)
            add_instance(lowering, cursor_pattern(clang.getCursorSemanticParent(function)),
                         function);
        else if (cursor_exists(own))
            add_instance(lowering, clang.getCanonicalCursor(own), function);
    }
    return g_hash_table_lookup(lowering->instances, declaration_key(pattern));
}
