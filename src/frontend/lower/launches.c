/* `<<<>>>`, and the search for functions that hold a launch of any form. */
#include "frontend/lower/lowering.h"
#include "ir/launch_apis.h"

typedef enum {
    CALLEE_OTHER = 1,
    CALLEE_CONFIGURES,
    CALLEE_LAUNCHES,
    CALLEE_OPTS_IN,
} CalleeKind;

static CalleeKind kind_of_name(const char *name)
{
    if (g_str_equal(name, "__cudaPushCallConfiguration") || g_str_equal(name, "cudaConfigureCall"))
        return CALLEE_CONFIGURES;
    const WlApiRole role = wl_api_role(name);
    return role == WL_API_LAUNCH   ? CALLEE_LAUNCHES
           : role == WL_API_OPT_IN ? CALLEE_OPTS_IN
                                   : CALLEE_OTHER;
}

static CalleeKind kind_of_callee(Lowering *lowering, CXCursor callee)
{
    if (callee.kind == CXCursor_OverloadedDeclRef)
        callee = clang.getOverloadedDecl(callee, 0);
    if (callee.kind != CXCursor_FunctionDecl && callee.kind != CXCursor_FunctionTemplate)
        return CALLEE_OTHER;
    CalleeKind kind = table_get(lowering->callees, declaration_key(callee));
    if (!kind) {
        g_autofree char *name = cursor_name(callee);
        kind = kind_of_name(name);
        table_set(lowering->callees, declaration_key(callee), kind);
    }
    return kind;
}

gboolean is_configuration(Lowering *lowering, CXCursor cursor)
{
    return cursor.kind == CXCursor_CallExpr &&
           kind_of_callee(lowering, clang.getCursorReferenced(cursor)) == CALLEE_CONFIGURES;
}

gboolean is_launch_call(Lowering *lowering, CXCursor callee)
{
    return kind_of_callee(lowering, callee) == CALLEE_LAUNCHES;
}

gboolean claim_launch(Lowering *lowering, CXCursor call)
{
    return claim(lowering,
                 (Claim){lowering->frame->function, lowering->launches, location_key(call)}) ||
           !(lowering->frame->flags & WL_FUNCTION_PATTERN);
}

typedef struct {
    Lowering *lowering;
    gboolean only_new, found;
} Search;

/* A launch is known by the location of its configuration, or of the name of the function. */
static enum CXChildVisitResult find_launch(CXCursor cursor, CXCursor parent, void *data)
{
    Search *search = data;
    /* In a search for what is not yet lowered, each lambda answers for itself. */
    if (search->only_new && cursor.kind == CXCursor_LambdaExpr) {
        note_lambda_pattern(search->lowering, cursor);
        return CXChildVisit_Continue;
    }
    const CalleeKind named =
        cursor.kind == CXCursor_DeclRefExpr
            ? kind_of_callee(search->lowering, clang.getCursorReferenced(cursor))
            : CALLEE_OTHER;
    const gboolean is_launch =
        named == CALLEE_LAUNCHES ||
        (parent.kind == CXCursor_CallExpr && is_configuration(search->lowering, cursor));
    search->found |= named == CALLEE_OPTS_IN && !search->only_new;
    if (is_launch && !(search->only_new &&
                       g_hash_table_contains(search->lowering->launches, location_key(cursor))))
        search->found = TRUE;
    return search->found && !search->only_new ? CXChildVisit_Break : CXChildVisit_Recurse;
}

static gboolean search_function(Lowering *lowering, CXCursor function, gboolean only_new)
{
    Search search = {lowering, only_new, FALSE};
    clang.visitChildren(function, find_launch, &search);
    return search.found;
}

/* The instantiations of a template share one answer. */
gboolean holds_launch(Lowering *lowering, CXCursor function)
{
    const CXCursor pattern = cursor_pattern(function);
    if (location_key(pattern) == location_key(function))
        function = pattern;
    guint32 answer = table_get(lowering->launch_holders, declaration_key(function));
    if (!answer) {
        answer = 1 + search_function(lowering, function, FALSE);
        table_set(lowering->launch_holders, declaration_key(function), answer);
    }
    return answer == 2;
}

gboolean holds_new_launch(Lowering *lowering, CXCursor pattern)
{
    return holds_launch(lowering, pattern) && search_function(lowering, pattern, TRUE);
}

Value lower_launch(Lowering *lowering, CXCursor launch, CXCursor kernel, CXCursor configuration)
{
    if (!claim_launch(lowering, configuration))
        return value_unknown(lowering, lowering->void_type);
    const guint first = children_begin(lowering);
    children_push(lowering, with_text(lowering, lower_value(lowering, kernel), kernel, launch));

    g_autoptr(Cursors) operands = cursor_arguments(configuration);
    push_arguments(lowering, launch, clang.getCursorReferenced(configuration), operands, TRUE);

    g_autoptr(Cursors) arguments = cursor_arguments(launch);
    const CXCursor function = named_function(callee_name(kernel));
    if (cursor_exists(function))
        push_arguments(lowering, launch, function, arguments, TRUE);
    else
        push_indirect_arguments(lowering, launch, kernel, arguments, TRUE);
    const WlNodeId node = emit(lowering, WL_NODE_LAUNCH, lowering->void_type, first);
    /* A macro's launch belongs where the macro is used, not on the kernel among its arguments. */
    const CXCursor start =
        begins_in_macro(lowering, configuration) && !begins_in_macro(lowering, launch)
            ? configuration
            : launch;
    return (Value){place_call(lowering, node, start, callee_name(kernel)), lowering->void_type,
                   FORM_VALUE};
}
