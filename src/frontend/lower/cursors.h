/* Questions about libclang's cursors and tokens that need no state. */
#pragma once

#include "frontend/clang/libclang.h"

/* One is made for nearly every node, and a GArray there costs a sixth of the time. */
typedef struct {
    guint len, capacity;
    CXCursor *items;
    CXCursor few[4];
} Cursors;

Cursors *cursors_new(void);
void cursors_free(Cursors *cursors);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Cursors, cursors_free)
void cursors_add(Cursors *cursors, CXCursor cursor);

/* The list that `lists` keeps for a declaration. It starts empty. */
Cursors *cursors_under(GHashTable *lists, CXCursor declaration);

static inline CXCursor cursor_at(const Cursors *cursors, guint index)
{
    return cursors->items[index];
}

static inline CXCursor cursor_last(const Cursors *cursors)
{
    return cursor_at(cursors, cursors->len - 1);
}

/* Whether a lookup found anything. */
static inline gboolean cursor_exists(CXCursor cursor)
{
    return cursor.kind < CXCursor_FirstInvalid || cursor.kind > CXCursor_LastInvalid;
}

static inline gboolean cursor_is_expression(CXCursor cursor)
{
    return cursor.kind >= CXCursor_FirstExpr && cursor.kind <= CXCursor_LastExpr;
}

/* Identities for hash tables. Template instantiations share the locations of their pattern. */
static inline gpointer declaration_key(CXCursor declaration)
{
    return (gpointer)declaration.data[0];
}

static inline gpointer location_key(CXCursor cursor)
{
    return GUINT_TO_POINTER(clang.getCursorLocation(cursor).int_data);
}

Cursors *cursor_children(CXCursor cursor);
Cursors *cursor_operands(CXCursor cursor);   /* the children that are expressions */
Cursors *cursor_attributes(CXCursor cursor); /* of a declaration */
Cursors *cursor_arguments(CXCursor cursor);  /* of a call; of a function, its parameters */
Cursors *cursor_fields(CXType record);

char *cursor_name(CXCursor cursor);
gboolean cursor_is_named(CXCursor cursor, const char *name);
gboolean cursor_is_system(CXCursor cursor);
gboolean cursor_is_function(CXCursor cursor);
gboolean cursor_is_record(CXCursor cursor);
gboolean cursor_is_variable(CXCursor cursor);
gboolean cursor_is_default_argument(CXCursor cursor);
gboolean cursor_takes_this(CXCursor function);
gboolean cursor_is_template_parameter(CXCursor cursor);
gboolean cursor_has_attribute(CXCursor declaration, enum CXCursorKind kind);

static inline gboolean function_is_kernel(CXCursor function)
{
    return cursor_has_attribute(function, CXCursor_CUDAGlobalAttr);
}

/* The definition if the unit has one, or else the declaration itself. */
CXCursor cursor_definition(CXCursor declaration);

/* The template or member that `declaration` was instantiated from, or else the declaration. */
CXCursor cursor_pattern(CXCursor declaration);

/* The annotation `name` (WL_MARK_*) of a declaration, if it exists. */
CXCursor cursor_mark(CXCursor declaration, const char *name);

CXSourceLocation cursor_start(CXCursor cursor);

/* Reads the token that is spelled at or after `*location`, and moves past it. Skips comments.
 * Returns NULL at the end of the file. */
char *token_next(CXTranslationUnit unit, CXSourceLocation *location);
