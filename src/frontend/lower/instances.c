/* The unit's instantiated functions, by the template that they come from. libclang has no such
 * lookup, and most units never need one. */
#include "frontend/lower/lowering.h"

const Cursors *instances_of(Lowering *lowering, CXCursor pattern)
{
    entangle(lowering);
    const Cursors *functions = lowering->unit_functions;
    for (; lowering->instances_searched < functions->len; lowering->instances_searched++) {
        const CXCursor function = cursor_at(functions, lowering->instances_searched);
        const CXCursor origin =
            function.kind == CXCursor_Constructor
                ? cursor_pattern(clang.getCursorSemanticParent(function))
                : clang.getCanonicalCursor(clang.getSpecializedCursorTemplate(function));
        if (cursor_exists(origin))
            cursors_add(cursors_under(lowering->instances, origin), function);
    }
    return g_hash_table_lookup(lowering->instances, declaration_key(pattern));
}
