/* What ties a function to the rest of its unit; see WlFunctionTies. */
#include "frontend/lower/lowering.h"

#include <xxhash.h>

static gboolean has_deduced_result(CXCursor function)
{
    CXType type = clang.getCursorResultType(function);
    while (type.kind == CXType_Pointer || type.kind == CXType_LValueReference ||
           type.kind == CXType_RValueReference)
        type = clang.getPointeeType(type);
    return type.kind == CXType_Auto;
}

/* Only the printer shows this through macros. */
static gboolean is_constexpr(CXCursor function)
{
    g_autofree char *declaration = print_declaration(function);
    return strstr(declaration, "constexpr ") || strstr(declaration, "consteval ");
}

/* It is only worked out where it matters: in the unit's own file, which may be spliced, and for
 * the templates that may launch. */
static gboolean may_be_evaluated(Lowering *lowering, CXCursor function, const WlFunction *row)
{
    enum {
        NO = 1,
        YES
    };
    const gboolean is_instance = function_is_instance(function);
    if (row->flags & WL_FUNCTION_LAMBDA ||
        ((!is_instance || row->flags & (WL_FUNCTION_DEVICE | WL_FUNCTION_KERNEL)) &&
         !clang.Location_isFromMainFile(clang.getCursorLocation(function))))
        return TRUE;
    const CXCursor pattern = is_instance ? cursor_pattern(function) : function;
    gpointer key = declaration_key(pattern);
    if (!table_get(lowering->evaluated, key))
        table_set(lowering->evaluated, key,
                  has_deduced_result(pattern) ||
                          (row->flags & WL_FUNCTION_INLINE && is_constexpr(pattern))
                      ? YES
                      : NO);
    return table_get(lowering->evaluated, key) == YES;
}

/* A local class is spelled with its offset, which a comment above it would change. */
static guint32 signature_of(CXCursor function)
{
    g_autofree char *usr = wl_clang_take_string(clang.getCursorUSR(function));
    char *end = usr;
    for (const char *at = usr; *at; at++)
        if (!g_ascii_isdigit(*at) || end == usr || end[-1] != '@')
            *end++ = *at;
    return XXH3_64bits(usr, end - usr);
}

void read_ties(Lowering *lowering, CXCursor function, WlFunction *row)
{
    if (row->flags & WL_FUNCTION_SYSTEM)
        row->signature = signature_of(function);
    else if (may_be_evaluated(lowering, function, row))
        row->ties |= WL_TIE_EVALUATED;
    /* An instantiation that must be made early, for its value or type, looks explicit. Outside
     * CUDA, the list does not tell the two kinds apart. */
    if (function_is_instance(function) &&
        (!lowering->lists_implicit ||
         !g_hash_table_contains(lowering->early_functions, declaration_key(function))))
        row->ties |= WL_TIE_IMPLICIT;
}

void entangle(const Lowering *lowering)
{
    if (lowering->frame->function)
        function_row(lowering, lowering->frame->function)->ties |= WL_TIE_ENTANGLED;
}
