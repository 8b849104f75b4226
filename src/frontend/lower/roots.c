/* The roots: the functions and variables that are lowered even if nothing in the unit uses them. */
#include "base/sort.h"
#include "frontend/lower/lowering.h"

/* Other units may call what is not inline; that includes explicit instantiations. Calls of a
 * virtual method, and those from system headers, are not seen. */
static gboolean is_root(Lowering *lowering, CXCursor function, gboolean device_pass)
{
    if (function_is_kernel(function))
        return TRUE;
    const gboolean is_instance = function_is_instance(function);
    const gboolean is_entry =
        (!clang.Cursor_isFunctionInlined(function) || clang.CXXMethod_isVirtual(function)) &&
        (!is_instance || clang.getCursorLinkage(function) == CXLinkage_External);
    if (is_entry &&
        (!device_pass || (!is_instance && cursor_has_attribute(function, CXCursor_CUDADeviceAttr))))
        return TRUE;
    return holds_launch(lowering, function);
}

/* Two files may share an offset, which only costs a look at one more function. */
static guint32 offset_of(CXCursor declaration)
{
    unsigned offset = 0;
    clang.getExpansionLocation(clang.getCursorLocation(declaration), NULL, NULL, NULL, &offset);
    return offset;
}

typedef struct {
    Lowering lowering;
    GArray *offsets;
    gboolean has_instance; /* that launches, or is a kernel */
} Listing;

/* A template counts if it may have to stand for itself. */
static enum CXChildVisitResult list_root(CXCursor cursor, CXCursor parent G_GNUC_UNUSED, void *data)
{
    Listing *listing = data;
    Lowering *lowering = &listing->lowering;
    if (!clang.isDeclaration(cursor.kind) || cursor_is_system(cursor))
        return CXChildVisit_Continue;
    if (!cursor_is_function(cursor))
        return CXChildVisit_Recurse;
    if (!clang.isCursorDefinition(cursor))
        return CXChildVisit_Continue;
    const gboolean is_dependent = function_is_dependent(cursor),
                   is_instance = !is_dependent && function_is_instance(cursor),
                   launches = (is_dependent || is_instance) &&
                              (function_is_kernel(cursor) || holds_launch(lowering, cursor));
    listing->has_instance |= is_instance && launches;
    if (is_dependent ? launches : is_root(lowering, cursor, FALSE))
        g_array_append_vals(listing->offsets, (guint32[]){offset_of(cursor)}, 1);
    return CXChildVisit_Continue;
}

GBytes *wl_lower_list_roots(CXTranslationUnit unit)
{
    g_autoptr(GHashTable) callees = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) holders = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) offsets = g_array_new(FALSE, FALSE, sizeof(guint32));
    Listing listing = {{.callees = callees, .launch_holders = holders}, offsets, FALSE};
    clang.visitChildren(clang.getTranslationUnitCursor(unit), list_root, &listing);
    if (listing.has_instance)
        return NULL;
    g_array_sort(offsets, wl_compare_guint32);
    return g_bytes_new(offsets->data, offsets->len * sizeof(guint32));
}

static gboolean is_listed(GBytes *roots, CXCursor function)
{
    gsize size = 0;
    const guint32 *offsets = g_bytes_get_data(roots, &size);
    return size > 0 && bsearch((guint32[]){offset_of(function)}, offsets, size / sizeof *offsets,
                               sizeof *offsets, wl_compare_guint32);
}

static gboolean is_hollow(CXCursor function)
{
    g_autoptr(Cursors) parts = cursor_children(function);
    g_autoptr(Cursors) statements = parts->len > 0 ? cursor_children(cursor_last(parts)) : NULL;
    return statements && statements->len == 1 &&
           cursor_last(statements).kind == CXCursor_LabelStmt &&
           cursor_is_named(cursor_last(statements), WL_HOLLOW_LABEL);
}

void add_function_roots(Lowering *lowering, guint precompiled, const WlLowerOptions *options)
{
    for (guint i = 0; i < lowering->unit_functions->len; i++) {
        const CXCursor function = cursor_at(lowering->unit_functions, i);
        if ((i < precompiled &&
             (options->is_partial || !is_listed(options->preamble.roots, function))) ||
            !clang.isCursorDefinition(function))
            continue;
        if (options->is_partial && is_hollow(function)) {
            /* The splice must see a new instantiation, whose real body may lead to a launch. */
            if (!options->device_pass && function_is_instance(function) &&
                !function_is_dependent(function))
                lower_function(lowering, function);
        } else if (function_is_dependent(function)) {
            cursors_add(lowering->patterns, function);
        } else if (is_root(lowering, function, options->device_pass)) {
            const WlFunctionId id = lower_function(lowering, function);
            function_row(lowering, id)->ties |= WL_TIE_ROOT;
        }
    }
}

/* A variable that no other unit can name needs a row only when it is used, unless its initialiser
 * may do something, such as an opt-in. */
static gboolean is_inert(Lowering *lowering, CXCursor variable)
{
    if (clang.getCursorLinkage(variable) == CXLinkage_External &&
        !cursor_is_record(clang.getCursorSemanticParent(variable)))
        return FALSE;
    const CXCursor initialiser = clang.Cursor_getVarDeclInitializer(variable);
    if (may_be_constant(lowering, variable))
        return !cursor_exists(initialiser) ||
               fold_expression(lowering, initialiser, type_of(lowering, variable));
    return cursor_has_attribute(variable, CXCursor_CUDADeviceAttr);
}

void add_variable_roots(Lowering *lowering, guint precompiled, const WlLowerOptions *options)
{
    for (guint i = options->is_partial ? precompiled : 0; i < lowering->global_variables->len;
         i++) {
        const CXCursor variable = cursor_at(lowering->global_variables, i);
        if (function_is_dependent(variable))
            continue;
        const gboolean is_defined = clang.isCursorDefinition(variable) ||
                                    clang.Cursor_hasVarDeclExternalStorage(variable) == 0;
        if (cursor_has_attribute(variable, CXCursor_CUDAConstantAttr) ||
            (!options->device_pass && is_defined && !is_inert(lowering, variable)))
            lower_global(lowering, variable);
    }
    for (guint i = 0; i < lowering->opting_fields->len && !options->device_pass; i++)
        if (!function_is_dependent(cursor_at(lowering->opting_fields, i)))
            lower_field_initialiser(lowering, cursor_at(lowering->opting_fields, i));
}
