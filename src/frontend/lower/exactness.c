/* libclang's evaluation ignores side effects, and takes the sizes of stand-ins and what repair made
 * up at face value. This finds both. */
#include "frontend/lower/lowering.h"

typedef enum {
    EXACT = 1,
    INEXACT,
} Exactness;

typedef struct {
    Lowering *lowering;
    CXCursor context; /* the declaration that holds the expression */
    gboolean inexact, has_effect;
} Survey;

static gboolean is_inexact(Lowering *lowering, CXType type)
{
    return type_is_inexact(lowering, type_referent(lowering, lower_type(lowering, type)));
}

gboolean has_inexact_argument(Lowering *lowering, CXCursor declaration)
{
    for (; cursor_is_function(declaration) || cursor_is_record(declaration);
         declaration = clang.getCursorSemanticParent(declaration)) {
        for (int i = 0; i < clang.Cursor_getNumTemplateArguments(declaration); i++) {
            if (is_inexact(lowering, clang.Cursor_getTemplateArgumentType(declaration, i)))
                return TRUE;
        }
    }
    return FALSE;
}

static gboolean template_is_inexact(Lowering *lowering, CXCursor pattern)
{
    g_autoptr(Cursors) members = cursor_children(cursor_definition(pattern));
    for (guint i = 0; i < members->len; i++) {
        const CXCursor member = cursor_at(members, i);
        if ((member.kind == CXCursor_FieldDecl || member.kind == CXCursor_CXXBaseSpecifier) &&
            is_inexact(lowering, clang.getCursorType(member)))
            return TRUE;
    }
    return cursor_exists(cursor_mark(pattern, WL_MARK_INEXACT));
}

/* libclang shows only the names that a type is written with, and of `sizeof(T)` in an
 * instantiation, nothing. */
static gboolean size_is_inexact(Lowering *lowering, CXCursor size, CXCursor context)
{
    g_autoptr(Cursors) children = cursor_children(size);
    gboolean is_named = children->len > 0;
    for (guint i = 0; i < children->len; i++) {
        const CXCursor child = cursor_at(children, i);
        const gboolean is_template = child.kind == CXCursor_TemplateRef;
        if (is_template ? template_is_inexact(lowering, clang.getCursorReferenced(child))
                        : is_inexact(lowering, clang.getCursorType(child)))
            return TRUE;
        is_named &= !is_template;
    }
    if (!cursor_is_function(context))
        context = clang.getCursorSemanticParent(context);
    return !is_named && has_inexact_argument(lowering, context);
}

/* `opt_in() || true` has a value without the call. What is constexpr is inline, or built in. */
static gboolean runs_at_run_time(CXCursor call)
{
    const CXCursor callee = clang.getCursorReferenced(call);
    if (!cursor_is_function(callee) || clang.Cursor_isFunctionInlined(callee))
        return FALSE;
    g_autofree char *name = cursor_name(callee);
    return !cursor_is_system(callee) || g_str_has_prefix(name, "cuda");
}

static gboolean has_effect(CXCursor cursor)
{
    if (cursor.kind == CXCursor_CallExpr)
        return runs_at_run_time(cursor);
    if (cursor.kind == CXCursor_UnaryOperator)
        return clang.getCursorUnaryOperatorKind(cursor) <= CXUnaryOperator_PreDec;
    if (cursor.kind == CXCursor_BinaryOperator)
        return clang.getCursorBinaryOperatorKind(cursor) >= CXBinaryOperator_Assign;
    return cursor.kind == CXCursor_CompoundAssignOperator || cursor.kind == CXCursor_StmtExpr ||
           cursor.kind == CXCursor_LambdaExpr;
}

static enum CXChildVisitResult inspect(CXCursor cursor, CXCursor parent G_GNUC_UNUSED, void *data)
{
    Survey *found = data;
    Lowering *lowering = found->lowering;
    found->has_effect |= has_effect(cursor);
    if (cursor.kind == CXCursor_UnaryExpr) {
        found->inexact |= size_is_inexact(lowering, cursor, found->context);
    } else if (cursor.kind == CXCursor_DeclRefExpr || cursor.kind == CXCursor_MemberRefExpr ||
               cursor.kind == CXCursor_TypeRef) {
        const CXCursor target = clang.getCursorReferenced(cursor);
        if (clang.isDeclaration(target.kind) && !cursor_is_record(target))
            found->inexact |= rests_on_inexact(lowering, target);
    }
    return found->inexact ? CXChildVisit_Break : CXChildVisit_Recurse;
}

static Survey survey(Lowering *lowering, CXCursor cursor, CXCursor context)
{
    Survey found = {.lowering = lowering, .context = context};
    if (inspect(cursor, cursor, &found) == CXChildVisit_Recurse)
        clang.visitChildren(cursor, inspect, &found);
    return found;
}

/* What a system header computes is exact, unless it is marked or was given an inexact type. */
static gboolean declaration_is_inexact(Lowering *lowering, CXCursor declaration)
{
    const CXCursor parent = clang.getCursorSemanticParent(declaration);
    if (cursor_exists(cursor_mark(declaration, WL_MARK_INEXACT)) ||
        (parent.kind == CXCursor_EnumDecl && cursor_exists(cursor_mark(parent, WL_MARK_INEXACT))))
        return TRUE;
    if (cursor_is_system(declaration) || declaration.kind == CXCursor_ParmDecl)
        return FALSE;
    if (cursor_is_variable(declaration) &&
        !(type_row(lowering, type_of(lowering, declaration))->flags & WL_TYPE_CONST) &&
        type_kind(lowering, type_of(lowering, declaration)) != WL_TYPE_ARRAY)
        return FALSE;
    return survey(lowering, cursor_definition(declaration), declaration).inexact;
}

gboolean rests_on_inexact(Lowering *lowering, CXCursor cursor)
{
    if (!clang.isDeclaration(cursor.kind))
        return survey(lowering, cursor, lowering->frame->declaration).inexact;
    Exactness known = table_get(lowering->exactness, declaration_key(cursor));
    if (!known && lowering->frame->depth < LOWER_MAX_DEPTH) {
        table_set(lowering->exactness, declaration_key(cursor), EXACT); /* ends recursion */
        lowering->frame->depth++;
        known = declaration_is_inexact(lowering, cursor) ? INEXACT : EXACT;
        lowering->frame->depth--;
        table_set(lowering->exactness, declaration_key(cursor), known);
    }
    return known != EXACT;
}

gboolean bounds_are_inexact(Lowering *lowering, CXCursor array)
{
    g_autoptr(Cursors) children = cursor_children(array);
    for (guint i = 0; i < children->len; i++) {
        const CXCursor child = cursor_at(children, i);
        if (child.kind != CXCursor_InitListExpr && child.kind != CXCursor_IntegerLiteral &&
            !clang.isAttribute(child.kind) && survey(lowering, child, array).inexact)
            return TRUE;
    }
    return FALSE;
}

gboolean is_safe_to_fold(Lowering *lowering, CXCursor expression)
{
    const Survey found = survey(lowering, expression, lowering->frame->declaration);
    return !found.inexact && !found.has_effect;
}
