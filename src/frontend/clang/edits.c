#include "frontend/clang/edits.h"

#include "text/tokens.h"

typedef struct {
    guint offset;
    char *text;
} Insertion;

typedef struct {
    const WlSource *source;
    char *blanked;      /* a copy of the source's text */
    GArray *insertions; /* of Insertion, by offset */
} FileEdits;

struct WlEdits {
    GHashTable *files; /* path to FileEdits */
};

static void clear_insertion(gpointer insertion)
{
    g_free(((Insertion *)insertion)->text);
}

static void free_file(gpointer data)
{
    FileEdits *file = data;
    g_free(file->blanked);
    g_array_unref(file->insertions);
    g_free(file);
}

WlEdits *wl_edits_new(void)
{
    WlEdits *edits = g_new(WlEdits, 1);
    edits->files = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_file);
    return edits;
}

void wl_edits_free(WlEdits *edits)
{
    g_hash_table_unref(edits->files);
    g_free(edits);
}

static FileEdits *edit_file(WlEdits *edits, const WlSource *source)
{
    FileEdits *file = g_hash_table_lookup(edits->files, source->path);
    if (!file) {
        file = g_new(FileEdits, 1);
        *file = (FileEdits){source, g_memdup2(source->text, source->size),
                            g_array_new(FALSE, FALSE, sizeof(Insertion))};
        g_array_set_clear_func(file->insertions, clear_insertion);
        g_hash_table_insert(edits->files, source->path, file);
    }
    return file;
}

static Insertion *insertion_at(const FileEdits *file, guint index)
{
    return &g_array_index(file->insertions, Insertion, index);
}

static guint first_insertion_from(const FileEdits *file, guint offset)
{
    guint low = 0;
    for (guint high = file->insertions->len; low < high;) {
        const guint middle = (low + high) / 2;
        if (insertion_at(file, middle)->offset < offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static gboolean insert(WlEdits *edits, const WlSource *source, guint offset, const char *text)
{
    FileEdits *file = edit_file(edits, source);
    guint index = first_insertion_from(file, offset);
    for (; index < file->insertions->len && insertion_at(file, index)->offset == offset; index++) {
        if (g_str_equal(insertion_at(file, index)->text, text))
            return FALSE;
    }
    const Insertion insertion = {offset, g_strdup(text)};
    g_array_insert_val(file->insertions, index, insertion);
    return TRUE;
}

WlEdits *wl_edits_copy(const WlEdits *edits, const WlSource *source)
{
    WlEdits *copy = wl_edits_new();
    const FileEdits *file = g_hash_table_lookup(edits->files, source->path);
    if (file)
        memcpy(edit_file(copy, source)->blanked, file->blanked, source->size);
    for (guint i = 0; file && i < file->insertions->len; i++)
        insert(copy, source, insertion_at(file, i)->offset, insertion_at(file, i)->text);
    return copy;
}

gboolean wl_edits_insert_before(WlEdits *edits, const WlSource *source, guint token,
                                const char *text)
{
    return insert(edits, source, wl_token(source, token)->offset, text);
}

gboolean wl_edits_insert_after(WlEdits *edits, const WlSource *source, guint token,
                               const char *text)
{
    return insert(edits, source, wl_token_end(source, token), text);
}

static gboolean blank(const FileEdits *file, guint start, guint end)
{
    gboolean changed = FALSE;
    for (guint at = start; at < end; at++) {
        if (!g_ascii_isspace(file->blanked[at])) {
            file->blanked[at] = ' ';
            changed = TRUE;
        }
    }
    return changed;
}

static void drop_insertions(const FileEdits *file, guint start, guint end)
{
    const guint from = first_insertion_from(file, start), to = first_insertion_from(file, end);
    if (to > from)
        g_array_remove_range(file->insertions, from, to - from);
}

gboolean wl_edits_blank(WlEdits *edits, const WlSource *source, guint first, guint last)
{
    const FileEdits *file = edit_file(edits, source);
    gboolean changed = FALSE;
    for (guint i = first; i <= last && i < source->tokens->len; i = wl_token_next(source, i))
        changed |= blank(file, wl_token(source, i)->offset, wl_token_end(source, i));
    if (changed)
        drop_insertions(file, wl_token(source, first)->offset, wl_token_end(source, last));
    return changed;
}

void wl_edits_blank_bytes(WlEdits *edits, const WlSource *source, guint start, guint end)
{
    const FileEdits *file = edit_file(edits, source);
    blank(file, start, end);
    drop_insertions(file, start, end);
}

gboolean wl_edits_replace(WlEdits *edits, const WlSource *source, guint first, guint last,
                          const char *text)
{
    return wl_edits_blank(edits, source, first, last) &&
           wl_edits_insert_before(edits, source, first, text);
}

GBytes *wl_edits_apply(const WlEdits *edits, const WlSource *source)
{
    const FileEdits *file = g_hash_table_lookup(edits->files, source->path);
    if (!file)
        return g_bytes_ref(source->bytes);
    GString *text = g_string_sized_new(source->size);
    guint copied = 0;
    for (guint i = 0; i < file->insertions->len; i++) {
        const Insertion *insertion = insertion_at(file, i);
        g_string_append_len(text, file->blanked + copied, insertion->offset - copied);
        g_string_append(text, insertion->text);
        copied = insertion->offset;
    }
    g_string_append_len(text, file->blanked + copied, source->size - copied);
    return g_string_free_to_bytes(text);
}

/* The original offset that lies `distance` edited bytes after the original offset `start`. */
static guint walk(const FileEdits *file, guint start, guint distance)
{
    guint offset = start + distance;
    for (guint i = first_insertion_from(file, start); i < file->insertions->len; i++) {
        const Insertion *insertion = insertion_at(file, i);
        if (insertion->offset >= offset)
            break;
        offset -= MIN(strlen(insertion->text), offset - insertion->offset);
    }
    return offset;
}

guint wl_edits_original_offset(const WlEdits *edits, const WlSource *source, guint offset)
{
    const FileEdits *file = g_hash_table_lookup(edits->files, source->path);
    return file ? walk(file, 0, offset) : offset;
}

static void restore_place(const FileEdits *file, WlString path, WlPlace *place)
{
    if (place->file == path && place->line > 0 && place->column > 0) {
        const guint start = wl_source_offset(file->source, place->line, 1);
        place->column = walk(file, start, place->column - 1) - start + 1;
    }
}

static gboolean is_written_at(const WlSource *source, WlPlace place, const char *text)
{
    const gsize offset = wl_source_offset(source, place.line, place.column);
    return offset + strlen(text) <= source->size &&
           memcmp(source->text + offset, text, strlen(text)) == 0;
}

static void restore_file(const FileEdits *file, WlModule *module)
{
    const WlString path = wl_tables_intern(&module->tables, file->source->path);
    WL_FOR_EACH(WlFunction, function, module->functions, wl_span_all(module->functions))
        restore_place(file, path, &function->place);
    WL_FOR_EACH(WlVariable, variable, module->variables, wl_span_all(module->variables))
        restore_place(file, path, &variable->place);
    WL_FOR_EACH(WlNode, node, module->nodes, wl_span_all(module->nodes)) {
        restore_place(file, path, &node->place);
        if (node->text && node->place.file == path && node->kind != WL_NODE_ASM &&
            !is_written_at(file->source, node->place, wl_module_string(module, node->text)))
            node->text = 0;
    }
}

void wl_edits_restore(const WlEdits *edits, WlModule *module)
{
    GHashTableIter iter;
    g_hash_table_iter_init(&iter, edits->files);
    for (gpointer file; g_hash_table_iter_next(&iter, NULL, &file);)
        restore_file(file, module);
}
