/* What attributes and the prelude's annotations say about functions and variables. */
#include "base/regex.h"
#include "frontend/lower/lowering.h"

/* The arguments of an annotation. Those not written keep their values. */
static void read_numbers(Lowering *lowering, CXCursor mark, gint32 *numbers, guint count)
{
    g_autoptr(Cursors) arguments = cursor_operands(mark);
    for (guint i = 0; i < MIN(count, arguments->len); i++) {
        gint64 value = 0;
        const gboolean known = evaluate_integer(lowering, cursor_at(arguments, i), &value);
        numbers[i] = known && value >= 0 && value <= G_MAXINT32 ? (gint32)value : WL_SIZE_UNKNOWN;
    }
}

/* In a pattern, libclang lists the parts of a dependent argument in its stead, or nothing. So the
 * list is right only if it is all constant and begins at the macro's parenthesis. */
static gboolean arguments_are_whole(Lowering *lowering, CXCursor mark)
{
    g_autoptr(Cursors) arguments = cursor_operands(mark);
    gint64 value = 0;
    for (guint i = 0; i < arguments->len; i++) {
        if (!evaluate_integer(lowering, cursor_at(arguments, i), &value))
            return FALSE;
    }
    if (arguments->len == 0)
        return FALSE;
    Position start = position_written(lowering, cursor_start(cursor_at(arguments, 0)));
    if (!start.file || !start.file->text)
        return FALSE;
    while (start.offset > 0 && g_ascii_isspace(start.file->text[start.offset - 1]))
        start.offset--;
    return start.offset > 0 && start.file->text[start.offset - 1] == '(';
}

/* Each tuple has three numbers, so any other count means that some depend on a template. */
static void read_block_size(Lowering *lowering, CXCursor mark, WlFunction *row)
{
    g_autoptr(Cursors) arguments = cursor_operands(mark);
    gint32 numbers[6] = {WL_SIZE_UNKNOWN, WL_SIZE_UNKNOWN, WL_SIZE_UNKNOWN};
    const gboolean known =
        (arguments->len == 3 || arguments->len == 6) &&
        (!(row->flags & WL_FUNCTION_PATTERN) || arguments_are_whole(lowering, mark));
    if (known)
        read_numbers(lowering, mark, numbers, G_N_ELEMENTS(numbers));
    memcpy(row->block_size, numbers, sizeof row->block_size);
    if (known && arguments->len == 6)
        memcpy(row->cluster, numbers + 3, sizeof row->cluster);
}

static void read_function_mark(Lowering *lowering, CXCursor mark, WlFunction *row)
{
    g_autofree char *name = cursor_name(mark);
    const gboolean is_cluster = g_str_equal(name, WL_MARK_CLUSTER_DIMS);
    gint32 numbers[3] = {WL_SIZE_UNKNOWN, is_cluster, is_cluster};
    if (!(row->flags & WL_FUNCTION_PATTERN) || arguments_are_whole(lowering, mark))
        read_numbers(lowering, mark, numbers, G_N_ELEMENTS(numbers));
    if (is_cluster) {
        memcpy(row->cluster, numbers, sizeof numbers);
    } else if (g_str_equal(name, WL_MARK_BLOCK_SIZE)) {
        read_block_size(lowering, mark, row);
    } else if (g_str_equal(name, WL_MARK_LAUNCH_BOUNDS)) {
        row->max_threads = numbers[0];
        row->min_blocks = numbers[1];
        row->max_cluster_blocks = numbers[2];
    } else if (g_str_equal(name, WL_MARK_MAX_REGISTERS)) {
        row->max_registers = numbers[0];
    } else if (g_str_equal(name, WL_MARK_NOINLINE)) {
        row->flags |= WL_FUNCTION_NOINLINE;
    } else if (g_str_equal(name, WL_MARK_FORCEINLINE)) {
        row->flags |= WL_FUNCTION_FORCEINLINE;
    } else if (g_str_equal(name, WL_MARK_INEXACT)) {
        row->flags |= WL_FUNCTION_SYSTEM;
    }
}

static WlFunctionFlags unexposed_attribute_flags(const Lowering *lowering, CXCursor attribute)
{
    CXSourceLocation location = clang.getCursorLocation(attribute);
    g_autofree char *word = token_next(lowering->unit, &location);
    if (!word)
        return 0;
    if (strstr(word, "noreturn") || g_str_equal(word, "_Noreturn"))
        return WL_FUNCTION_NORETURN;
    if (strstr(word, "always_inline"))
        return WL_FUNCTION_FORCEINLINE;
    return strstr(word, "noinline") ? WL_FUNCTION_NOINLINE : 0;
}

/* The GNU attribute becomes a part of the function's type. */
static gboolean type_says_noreturn(CXCursor function)
{
    const CXType type = clang.getCanonicalType(clang.getCursorType(function));
    if (clang.getResultType(type).kind != CXType_Void)
        return FALSE;
    g_autofree char *spelling = wl_clang_take_string(clang.getTypeSpelling(type));
    const char *attribute = g_strrstr(spelling, "((noreturn))");
    return attribute && !strchr(attribute + strlen("((noreturn))"), ')');
}

/* CUB has spelled these parameters both BLOCK_DIM_X and BlockDimX. */
static void read_collective_block(CXCursor method, WlFunction *row)
{
    const CXCursor collective = clang.getCursorSemanticParent(method);
    g_autoptr(Cursors) children = cursor_children(cursor_pattern(collective));
    guint position = 0;
    gint32 shape[3] = {0, 1, 1};
    for (guint i = 0; i < children->len; i++) {
        const CXCursor child = cursor_at(children, i);
        if (!cursor_is_template_parameter(child))
            continue;
        g_autofree char *name = cursor_name(child);
        if (wl_regex_matches("(?i)^(block_?dim_?)?[xyz]$", name))
            shape[g_ascii_tolower(name[strlen(name) - 1]) - 'x'] =
                (gint32)clang.Cursor_getTemplateArgumentValue(collective, position);
        position++;
    }
    if (shape[0] > 0)
        memcpy(row->collective_block, shape, sizeof shape);
}

void read_function_attributes(Lowering *lowering, CXCursor function, WlFunction *row)
{
    g_autoptr(Cursors) attributes = cursor_attributes(function);
    for (guint i = 0; i < attributes->len; i++) {
        const CXCursor attribute = cursor_at(attributes, i);
        if (attribute.kind == CXCursor_CUDAGlobalAttr)
            row->flags |= WL_FUNCTION_KERNEL;
        else if (attribute.kind == CXCursor_CUDADeviceAttr)
            row->flags |= WL_FUNCTION_DEVICE;
        else if (attribute.kind == CXCursor_CUDAHostAttr)
            row->flags |= WL_FUNCTION_HOST;
        else if (attribute.kind == CXCursor_AnnotateAttr)
            read_function_mark(lowering, attribute, row);
        else if (attribute.kind == CXCursor_UnexposedAttr)
            row->flags |= unexposed_attribute_flags(lowering, attribute);
    }
    if (!(row->flags & WL_FUNCTION_KERNEL) && type_says_noreturn(function))
        row->flags |= WL_FUNCTION_NORETURN;
    if (row->flags & WL_FUNCTION_METHOD &&
        g_str_has_prefix(wl_module_string(lowering->module, row->base_name), "cub::Block"))
        read_collective_block(function, row);
}

/* `__attribute__((aligned(16)))`, whose value only its tokens show. */
static gint32 written_alignment(Lowering *lowering, CXCursor attribute)
{
    CXSourceLocation location = clang.getCursorLocation(attribute);
    g_free(token_next(lowering->unit, &location));
    g_autofree char *open = token_next(lowering->unit, &location);
    g_autofree char *word = token_next(lowering->unit, &location);
    g_autofree char *close = token_next(lowering->unit, &location);
    gint64 value = 0;
    const gboolean known = g_strcmp0(open, "(") == 0 && g_strcmp0(close, ")") == 0 &&
                           written_integer(lowering, word, &value);
    return known && value <= G_MAXINT32 ? (gint32)value : WL_SIZE_UNKNOWN;
}

void read_variable_attributes(Lowering *lowering, CXCursor variable, WlVariable *row)
{
    if (!clang.Cursor_hasAttrs(variable))
        return;
    g_autoptr(Cursors) attributes = cursor_attributes(variable);
    for (guint i = 0; i < attributes->len; i++) {
        const CXCursor attribute = cursor_at(attributes, i);
        const gboolean is_mark = attribute.kind == CXCursor_AnnotateAttr;
        gint32 align = 0;
        if (attribute.kind == CXCursor_CUDASharedAttr)
            row->storage = clang.Cursor_hasVarDeclExternalStorage(variable) > 0
                               ? WL_STORAGE_EXTERN_SHARED
                               : WL_STORAGE_SHARED;
        else if (attribute.kind == CXCursor_CUDAConstantAttr)
            row->storage = WL_STORAGE_CONSTANT;
        else if (attribute.kind == CXCursor_CUDADeviceAttr)
            row->flags |= WL_VARIABLE_DEVICE;
        else if (attribute.kind == CXCursor_AlignedAttr)
            align = written_alignment(lowering, attribute);
        else if (is_mark && cursor_is_named(attribute, WL_MARK_ALIGN))
            read_numbers(lowering, attribute, &align, 1);
        else if (is_mark && cursor_is_named(attribute, WL_MARK_GRID_CONSTANT))
            row->flags |= WL_VARIABLE_GRID_CONSTANT;
        if (align > 0)
            row->align = MAX(row->align, (guint32)align);
    }
}
