#include "frontend/lower/cursors.h"

Cursors *cursors_new(void)
{
    Cursors *cursors = g_new(Cursors, 1);
    cursors->len = 0;
    cursors->capacity = G_N_ELEMENTS(cursors->few);
    cursors->items = cursors->few;
    return cursors;
}

void cursors_free(Cursors *cursors)
{
    if (cursors->items != cursors->few)
        g_free(cursors->items);
    g_free(cursors);
}

void cursors_add(Cursors *cursors, CXCursor cursor)
{
    if (cursors->len == cursors->capacity) {
        cursors->capacity *= 4;
        CXCursor *items = g_new(CXCursor, cursors->capacity);
        memcpy(items, cursors->items, cursors->len * sizeof *items);
        if (cursors->items != cursors->few)
            g_free(cursors->items);
        cursors->items = items;
    }
    cursors->items[cursors->len++] = cursor;
}

Cursors *cursors_under(GHashTable *lists, CXCursor declaration)
{
    Cursors *cursors = g_hash_table_lookup(lists, declaration_key(declaration));
    if (!cursors)
        g_hash_table_insert(lists, declaration_key(declaration), cursors = cursors_new());
    return cursors;
}

static enum CXChildVisitResult add_child(CXCursor child, CXCursor parent G_GNUC_UNUSED, void *out)
{
    cursors_add(out, child);
    return CXChildVisit_Continue;
}

static enum CXChildVisitResult add_operand(CXCursor child, CXCursor parent, void *out)
{
    return cursor_is_expression(child) ? add_child(child, parent, out) : CXChildVisit_Continue;
}

/* Attributes come before all other children, but for a template's parameters. */
static enum CXChildVisitResult add_attribute(CXCursor child, CXCursor parent, void *out)
{
    if (cursor_is_template_parameter(child))
        return CXChildVisit_Continue;
    return clang.isAttribute(child.kind) ? add_child(child, parent, out) : CXChildVisit_Break;
}

static enum CXVisitorResult add_field(CXCursor field, void *out)
{
    cursors_add(out, field);
    return CXVisit_Continue;
}

static Cursors *collect(CXCursor cursor, CXCursorVisitor add)
{
    Cursors *cursors = cursors_new();
    clang.visitChildren(cursor, add, cursors);
    return cursors;
}

Cursors *cursor_children(CXCursor cursor)
{
    return collect(cursor, add_child);
}

Cursors *cursor_operands(CXCursor cursor)
{
    return collect(cursor, add_operand);
}

static gboolean may_have_attributes(CXCursor cursor)
{
    return clang.Cursor_hasAttrs(cursor) || cursor.kind == CXCursor_FunctionTemplate ||
           cursor.kind == CXCursor_ClassTemplate;
}

Cursors *cursor_attributes(CXCursor cursor)
{
    return may_have_attributes(cursor) ? collect(cursor, add_attribute) : cursors_new();
}

static enum CXChildVisitResult add_parameter(CXCursor child, CXCursor parent, void *out)
{
    return child.kind == CXCursor_ParmDecl ? add_child(child, parent, out) : CXChildVisit_Continue;
}

Cursors *cursor_arguments(CXCursor cursor)
{
    if (cursor.kind == CXCursor_FunctionTemplate)
        return collect(cursor, add_parameter);
    Cursors *arguments = cursors_new();
    const int count = clang.Cursor_getNumArguments(cursor);
    for (int i = 0; i < count; i++) {
        const CXCursor argument = clang.Cursor_getArgument(cursor, i);
        cursors_add(arguments, argument);
    }
    return arguments;
}

Cursors *cursor_fields(CXType record)
{
    Cursors *fields = cursors_new();
    clang.Type_visitFields(record, add_field, fields);
    return fields;
}

char *cursor_name(CXCursor cursor)
{
    return wl_clang_take_string(clang.getCursorSpelling(cursor));
}

gboolean cursor_is_named(CXCursor cursor, const char *name)
{
    g_autofree char *own = cursor_name(cursor);
    return g_str_equal(own, name);
}

gboolean cursor_is_system(CXCursor cursor)
{
    /* What the compiler itself declares has no location. */
    const CXSourceLocation location = clang.getCursorLocation(cursor);
    return !location.int_data || clang.Location_isInSystemHeader(location);
}

gboolean cursor_is_function(CXCursor cursor)
{
    return cursor.kind == CXCursor_FunctionDecl || cursor.kind == CXCursor_CXXMethod ||
           cursor.kind == CXCursor_Constructor || cursor.kind == CXCursor_Destructor ||
           cursor.kind == CXCursor_ConversionFunction || cursor.kind == CXCursor_FunctionTemplate;
}

gboolean cursor_is_record(CXCursor cursor)
{
    return cursor.kind == CXCursor_StructDecl || cursor.kind == CXCursor_ClassDecl ||
           cursor.kind == CXCursor_UnionDecl || cursor.kind == CXCursor_ClassTemplate ||
           cursor.kind == CXCursor_ClassTemplatePartialSpecialization;
}

/* Instantiated variable templates and the hidden variables of structured bindings are unexposed. */
gboolean cursor_is_variable(CXCursor cursor)
{
    return clang.isDeclaration(cursor.kind) && clang.Cursor_hasVarDeclGlobalStorage(cursor) >= 0;
}

gboolean cursor_is_default_argument(CXCursor cursor)
{
    if (cursor.kind != CXCursor_UnexposedExpr || location_key(cursor))
        return FALSE;
    g_autoptr(Cursors) operands = cursor_operands(cursor);
    return operands->len == 0;
}

gboolean cursor_takes_this(CXCursor function)
{
    return cursor_is_function(function) &&
           cursor_is_record(clang.getCursorSemanticParent(function)) &&
           !clang.CXXMethod_isStatic(function);
}

gboolean cursor_is_template_parameter(CXCursor cursor)
{
    return cursor.kind >= CXCursor_TemplateTypeParameter &&
           cursor.kind <= CXCursor_TemplateTemplateParameter;
}

gboolean cursor_has_attribute(CXCursor declaration, enum CXCursorKind kind)
{
    g_autoptr(Cursors) attributes = cursor_attributes(declaration);
    for (guint i = 0; i < attributes->len; i++) {
        if (cursor_at(attributes, i).kind == kind)
            return TRUE;
    }
    return FALSE;
}

CXCursor cursor_definition(CXCursor declaration)
{
    const CXCursor definition = clang.getCursorDefinition(declaration);
    return cursor_exists(definition) ? definition : declaration;
}

CXCursor cursor_pattern(CXCursor declaration)
{
    for (;;) {
        const CXCursor pattern = clang.getSpecializedCursorTemplate(declaration);
        if (!cursor_exists(pattern) ||
            declaration.kind == CXCursor_ClassTemplatePartialSpecialization)
            return cursor_definition(declaration);
        declaration = pattern;
    }
}

CXCursor cursor_mark(CXCursor declaration, const char *name)
{
    if (may_have_attributes(declaration)) {
        g_autoptr(Cursors) attributes = cursor_attributes(declaration);
        for (guint i = 0; i < attributes->len; i++) {
            const CXCursor attribute = cursor_at(attributes, i);
            if (attribute.kind == CXCursor_AnnotateAttr && cursor_is_named(attribute, name))
                return attribute;
        }
    }
    return clang.getNullCursor();
}

CXSourceLocation cursor_start(CXCursor cursor)
{
    /* An extent costs a run of the lexer, and only these kinds are not located at their start. */
    if (cursor.kind == CXCursor_DeclRefExpr || cursor.kind == CXCursor_MemberRefExpr ||
        cursor.kind == CXCursor_UnexposedExpr || clang.isDeclaration(cursor.kind))
        return clang.getRangeStart(clang.getCursorExtent(cursor));
    return clang.getCursorLocation(cursor);
}

char *token_next(CXTranslationUnit unit, CXSourceLocation *location)
{
    for (;;) {
        CXToken *tokens = NULL;
        unsigned count = 0;
        clang.tokenize(unit, clang.getRange(*location, *location), &tokens, &count);
        if (count == 0)
            return NULL;
        const CXToken token = tokens[0];
        clang.disposeTokens(unit, tokens, count);
        *location = clang.getRangeEnd(clang.getTokenExtent(unit, token));
        if (clang.getTokenKind(token) != CXToken_Comment)
            return wl_clang_take_string(clang.getTokenSpelling(unit, token));
    }
}
