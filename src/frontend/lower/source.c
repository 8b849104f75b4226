/* Places and text in the source. */
#include "frontend/lower/lowering.h"

#include <stdlib.h>

#define MAX_TEXT 200

void source_file_free(SourceFile *file)
{
    if (file->directives)
        g_array_unref(file->directives);
    g_free(file);
}

static char *path_of(CXFile handle)
{
    g_autofree char *name = wl_clang_take_string(clang.getFileName(handle));
    char real[PATH_MAX];
    return g_canonicalize_filename(realpath(name, real) ? real : name, NULL);
}

static SourceFile *source_file(Lowering *lowering, CXFile handle, CXSourceLocation inside)
{
    SourceFile *file = g_hash_table_lookup(lowering->files, handle);
    if (file)
        return file;
    g_autofree char *path = path_of(handle);
    file = g_new0(SourceFile, 1);
    file->handle = handle;
    file->path = lower_intern(lowering, path);
    file->system = clang.Location_isInSystemHeader(inside);
    GBytes *text = lowering->texts ? g_hash_table_lookup(lowering->texts, path) : NULL;
    if (!file->system && text)
        file->text = g_bytes_get_data(text, &file->size);
    else if (!file->system)
        file->text = clang.getFileContents(lowering->unit, handle, &file->size);
    g_hash_table_insert(lowering->files, handle, file);
    return file;
}

static Position locate(Lowering *lowering, CXSourceLocation location)
{
    CXFile handle = NULL, spelling_file = NULL;
    unsigned spelling_offset = 0;
    Position position = {0};
    clang.getFileLocation(location, &handle, &position.place.line, &position.place.column,
                          &position.offset);
    if (!handle)
        return (Position){0};
    clang.getSpellingLocation(location, &spelling_file, NULL, NULL, &spelling_offset);
    position.in_macro = spelling_file != handle || spelling_offset != position.offset;
    position.file = source_file(lowering, handle, location);
    position.place.file = position.file->path;
    return position;
}

/* Remembered, because every instantiation asks for the same locations. */
Position position_written(Lowering *lowering, CXSourceLocation location)
{
    Position *position =
        g_hash_table_lookup(lowering->positions, GUINT_TO_POINTER(location.int_data));
    if (!position) {
        position = g_new(Position, 1);
        *position = locate(lowering, location);
        g_hash_table_insert(lowering->positions, GUINT_TO_POINTER(location.int_data), position);
    }
    return *position;
}

/* A precompiled file of macros has not been met, and libclang is slow to find a location in it. */
static SourceFile *file_of_macros(Lowering *lowering, CXFile handle)
{
    SourceFile *file = g_hash_table_lookup(lowering->macro_files, handle);
    if (!file) {
        g_autofree char *path = path_of(handle);
        GBytes *text = g_hash_table_lookup(lowering->texts, path);
        file = g_new0(SourceFile, 1);
        if (text) {
            *file = (SourceFile){.handle = handle, .path = lower_intern(lowering, path)};
            file->text = g_bytes_get_data(text, &file->size);
        }
        g_hash_table_insert(lowering->macro_files, handle, file);
    }
    return file->handle ? file : NULL;
}

/* Only in the project's files. */
Position position_spelled(Lowering *lowering, CXSourceLocation location)
{
    CXFile handle = NULL;
    Position position = {0};
    clang.getSpellingLocation(location, &handle, &position.place.line, &position.place.column,
                              &position.offset);
    position.file = g_hash_table_lookup(lowering->files, handle);
    if (!position.file && handle && lowering->texts)
        position.file = file_of_macros(lowering, handle);
    position.place.file = position.file ? position.file->path : 0;
    return position;
}

WlPlace place_of(Lowering *lowering, CXCursor cursor)
{
    const CXSourceLocation location =
        clang.isDeclaration(cursor.kind) ? clang.getCursorLocation(cursor) : cursor_start(cursor);
    return position_written(lowering, location).place;
}

WlNodeId with_place(Lowering *lowering, WlNodeId node, CXCursor cursor)
{
    node_row(lowering, node)->place = place_of(lowering, cursor);
    return node;
}

gboolean begins_in_macro(Lowering *lowering, CXCursor cursor)
{
    return position_written(lowering, clang.getCursorLocation(cursor)).in_macro;
}

typedef struct {
    Position start;
    guint end;
    gboolean in_argument; /* it begins in a macro's argument */
} Extent;

static gboolean extent_of(Lowering *lowering, CXCursor cursor, Extent *extent)
{
    const CXSourceRange range = clang.getCursorExtent(cursor);
    CXFile end_file = NULL;
    unsigned expansion = 0;
    extent->start = position_written(lowering, clang.getRangeStart(range));
    clang.getFileLocation(clang.getRangeEnd(range), &end_file, NULL, NULL, &extent->end);
    clang.getExpansionLocation(clang.getRangeStart(range), NULL, NULL, NULL, &expansion);
    extent->in_argument = expansion != extent->start.offset;
    const SourceFile *file = extent->start.file;
    return file && file->text && file->handle == end_file && extent->start.offset < extent->end &&
           extent->end <= file->size;
}

char *source_text(Lowering *lowering, CXCursor cursor, gsize limit)
{
    Extent extent;
    if (!extent_of(lowering, cursor, &extent) || extent.end - extent.start.offset > limit)
        return NULL;
    return g_strndup(extent.start.file->text + extent.start.offset,
                     extent.end - extent.start.offset);
}

gboolean operator_is_written(Lowering *lowering, CXCursor binary)
{
    g_autoptr(Cursors) operands = cursor_operands(binary);
    Extent left, right;
    if (operands->len != 2 || !extent_of(lowering, cursor_at(operands, 0), &left) ||
        !extent_of(lowering, cursor_at(operands, 1), &right) ||
        left.start.file != right.start.file || left.end >= right.start.offset)
        return FALSE;
    g_autofree char *between =
        g_strndup(left.start.file->text + left.end, right.start.offset - left.end);
    g_autofree char *spelling = cursor_name(binary);
    /* A comma between two arguments of a macro is not the operator. */
    if (*spelling == ',' && left.in_argument && right.in_argument)
        return FALSE;
    g_strstrip(between);
    return g_str_has_prefix(between, spelling) || g_str_has_suffix(between, spelling);
}

/* An extent that begins or ends in a macro's argument may cut through the macro's call. */
static gboolean is_whole(const char *text, gboolean in_argument)
{
    int depth = 0, angles = 0;
    for (; *text && depth >= 0; text++) {
        depth += (strchr("([{", *text) != NULL) - (strchr(")]}", *text) != NULL);
        angles += (*text == '<') - (*text == '>');
        if (*text == ',' && in_argument && depth == 0 && angles <= 0)
            return FALSE;
    }
    return depth == 0;
}

/* All that a macro's body spells has the extent of the macro's whole call. */
static gboolean is_proper_part(Lowering *lowering, const Extent *part, CXCursor cursor,
                               CXCursor owner)
{
    if (!cursor_exists(owner) || !begins_in_macro(lowering, cursor))
        return TRUE;
    Extent whole;
    return extent_of(lowering, owner, &whole) &&
           (whole.start.offset < part->start.offset || whole.end > part->end);
}

static void set_text(Lowering *lowering, WlNodeId id, WlPlace place, WlString text)
{
    for (;;) {
        WlNode *node = node_row(lowering, id);
        if (node->text || (node->kind == WL_NODE_INTEGER && node->name))
            return;
        node->place = place;
        node->text = text;
        if (node->kind != WL_NODE_CONVERT || !(node->flags & WL_NODE_IMPLICIT))
            return;
        id = node_child(lowering, id, 0);
    }
}

WlNodeId with_text(Lowering *lowering, WlNodeId node, CXCursor cursor, CXCursor owner)
{
    Extent extent;
    if (!node || !(lowering->frame->flags & WL_FUNCTION_HOST) ||
        !extent_of(lowering, cursor, &extent) || extent.end - extent.start.offset > MAX_TEXT)
        return node;
    g_autofree char *bytes =
        g_strndup(extent.start.file->text + extent.start.offset, extent.end - extent.start.offset);
    if (!is_whole(bytes, extent.in_argument) || !is_proper_part(lowering, &extent, cursor, owner) ||
        (extent.in_argument && cursor.kind == CXCursor_BinaryOperator &&
         !operator_is_written(lowering, cursor)))
        return node;

    /* A node has one place and one text. If they are taken, a conversion holds the new ones. */
    const WlString text = lower_intern(lowering, bytes);
    const WlNode row = *node_row(lowering, node);
    const gboolean moved =
        row.place.line && memcmp(&row.place, &extent.start.place, sizeof row.place) != 0;
    if (moved || (row.text && row.text != text) || (row.kind == WL_NODE_INTEGER && row.name)) {
        if (!type_is_arithmetic(lowering, row.type) || row.kind == WL_NODE_INDEX ||
            row.kind == WL_NODE_STORE)
            return node;
        node = emit_unary(lowering, WL_NODE_CONVERT, row.type, node);
        node_add_flags(lowering, node, WL_NODE_IMPLICIT);
        node_row(lowering, node)->place = extent.start.place;
        node_row(lowering, node)->text = text;
    } else {
        set_text(lowering, node, extent.start.place, text);
    }
    return node;
}

void add_gap(Lowering *lowering, WlPlace place, const char *reason, const char *cure)
{
    const WlGap gap = {place, lower_intern(lowering, reason), lower_intern(lowering, cure)};
    g_array_append_val(lowering->module->gaps, gap);
}
