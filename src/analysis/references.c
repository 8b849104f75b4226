#include "analysis/references.h"

#include <xxhash.h>

/* One more than the index of the vertex of each id, or 0. */
typedef struct {
    guint32 *by_id[WL_VERTEX_LINE];
    char *positions; /* a name for its declarations' order, as if that were a file */
} CodeVertices;

typedef struct {
    WlReferences *graph;
    const WlViews *views;
    GHashTable *codes; /* WlCode to CodeVertices */
    GHashTable *files; /* a path, to a table from a line to one more than its index */

    guint edge_count;

    /* Of the vertex that is being read. */
    WlCode *code;
    const CodeVertices *own;
    GString *contents;

    /* Most places lie in the same file as the one before. */
    const char *last_path;
    GHashTable *last_lines;
} Reader;

static void free_code_vertices(gpointer data)
{
    CodeVertices *known = data;
    for (guint i = 0; i < G_N_ELEMENTS(known->by_id); i++)
        g_free(known->by_id[i]);
    g_free(known->positions);
    g_free(known);
}

static const CodeVertices *vertices_of(const Reader *r, WlCode *code)
{
    CodeVertices *known = g_hash_table_lookup(r->codes, code);
    if (!known) {
        const WlModule *module = code->module;
        known = g_new(CodeVertices, 1);
        *known = (CodeVertices){{g_new0(guint32, module->functions->len),
                                 g_new0(guint32, module->variables->len),
                                 g_new0(guint32, module->types->len)},
                                g_strdup_printf("%u", g_hash_table_size(r->codes))};
        g_hash_table_insert(r->codes, code, known);
    }
    return known;
}

guint64 wl_file_hash(const char *path)
{
    return XXH3_64bits(path, strlen(path));
}

static guint32 find_vertex(const Reader *r, WlVertexKind kind, WlCode *code, guint32 id)
{
    guint32 *known = &(code == r->code ? r->own : vertices_of(r, code))->by_id[kind][id];
    if (!*known) {
        g_array_append_vals(r->graph->vertices, &(WlVertex){kind, id, .code = code}, 1);
        *known = r->graph->vertices->len;
    }
    return *known - 1;
}

static void add_edge(Reader *r, guint32 vertex)
{
    /* GLib's own call costs more than all the rest of a node. */
    GArray *edges = r->graph->edges;
    if (r->edge_count == edges->len)
        g_array_set_size(edges, 2 * edges->len + 1);
    g_array_index(edges, guint32, r->edge_count++) = vertex;
}

static void add_bytes(const Reader *r, gconstpointer data, gsize size)
{
    g_string_append_len(r->contents, data, (gssize)size);
}

#define ADD_NUMBERS(r, ...)                                                                        \
    add_bytes(r, (const gint64[]){__VA_ARGS__}, sizeof((const gint64[]){__VA_ARGS__}))

static void add_string(const Reader *r, WlString id)
{
    const char *text = id ? wl_module_string(r->code->module, id) : "";
    add_bytes(r, text, strlen(text) + 1);
}

static void refer(Reader *r, WlVertexKind kind, gint64 id)
{
    add_edge(r, find_vertex(r, kind, r->code, id));
}

/* `routine` may be NULL. */
static void refer_to_routine(Reader *r, const WlRoutine *routine)
{
    g_string_append_c(r->contents, routine != NULL);
    if (routine)
        add_edge(
            r, find_vertex(r, WL_VERTEX_ROUTINE, routine->code, routine - routine->code->routines));
}

static void refer_to_line(Reader *r, const char *path, guint32 line)
{
    if (path != r->last_path && !(r->last_lines = g_hash_table_lookup(r->files, path)))
        g_hash_table_insert(r->files, (gpointer)path, r->last_lines = g_hash_table_new(NULL, NULL));
    r->last_path = path;
    guint32 known = GPOINTER_TO_UINT(g_hash_table_lookup(r->last_lines, GUINT_TO_POINTER(line)));
    if (!known) {
        const guint64 file = wl_file_hash(path);
        const WlVertex vertex = {WL_VERTEX_LINE, line, .file = file, .digest = {file, 0}};
        known = g_array_append_val(r->graph->vertices, vertex)->len;
        g_hash_table_insert(r->last_lines, GUINT_TO_POINTER(line), GUINT_TO_POINTER(known));
    }
    add_edge(r, known - 1);
}

static void add_place(Reader *r, WlPlace place)
{
    g_string_append_c(r->contents, place.line != 0);
    if (place.line) {
        add_bytes(r, &place.column, sizeof place.column);
        refer_to_line(r, wl_module_string(r->code->module, place.file), place.line);
    }
}

/* Gives the node's value, or 0 if that is an id. */
static gint64 follow_value(Reader *r, const WlNode *node)
{
    switch (wl_node_referent(node)) {
    case WL_REFERENT_STRING:
        add_string(r, node->value);
        return 0;
    case WL_REFERENT_VARIABLE:
        refer(r, WL_VERTEX_VARIABLE, node->value);
        return 0;
    case WL_REFERENT_FUNCTION:
        refer_to_routine(r, node->value ? r->code->routines[node->value].definition : NULL);
        return 0;
    case WL_REFERENT_TYPE:
        refer(r, WL_VERTEX_TYPE, node->value);
        return 0;
    default:
        return node->value;
    }
}

static void add_node(Reader *r, WlNodeId id)
{
    const WlModule *module = r->code->module;
    const WlNode *node = wl_module_node(module, id);
    const gboolean has_strings = node->name || node->text;
    ADD_NUMBERS(r, follow_value(r, node),
                (gint64)node->children.count << 34 | (gint64)has_strings << 33 |
                    (gint64)(node->place.line != 0) << 32 | (gint64)node->flags << 16 |
                    node->op << 8 | node->kind);
    refer(r, WL_VERTEX_TYPE, node->type);
    if (node->place.line)
        add_place(r, node->place);
    if (has_strings) {
        add_string(r, node->name);
        add_string(r, node->text);
    }
    for (guint i = 0; i < node->children.count; i++)
        add_node(r, wl_module_item(module, node->children, i));
}

static void read_routine(Reader *r, const WlRoutine *routine)
{
    const WlFunction *function = routine->function;
    const gsize attributes = offsetof(WlFunction, max_threads);
    add_bytes(r, (const char *)function + attributes, sizeof *function - attributes);
    ADD_NUMBERS(r, function->flags, function->slots, function->parameters.count, routine->effects,
                routine->callers != NULL, routine->is_entry_point, routine->address_taken,
                routine->is_bound_to_python, routine->overriders ? routine->overriders->len : 0);
    add_string(r, function->name);
    add_string(r, function->base_name);
    add_string(r, function->symbol);
    add_place(r, function->place);
    refer(r, WL_VERTEX_TYPE, function->result);
    for (guint i = 0; i < function->parameters.count; i++)
        refer(r, WL_VERTEX_VARIABLE, wl_module_item(r->code->module, function->parameters, i));
    add_node(r, function->body);
    for (guint i = 0; routine->overriders && i < routine->overriders->len; i++)
        refer_to_routine(r, routine->overriders->pdata[i]);
    for (guint i = 0; wl_routine_is(routine, WL_FUNCTION_KERNEL) && i < r->views->count; i++)
        refer_to_routine(r, wl_view_find(&r->views->views[i], routine));
}

static void read_variable(Reader *r, WlVariableId id)
{
    const WlVariable *variable = wl_module_variable(r->code->module, id);
    ADD_NUMBERS(r, variable->align, variable->storage, variable->flags, variable->slot,
                r->code->variable_uses[id]);
    add_string(r, variable->name);
    add_place(r, variable->place);
    refer_to_line(r, r->own->positions, variable->order);
    refer(r, WL_VERTEX_TYPE, variable->type);
    add_node(r, variable->initialiser);
}

static void read_type(Reader *r, const WlType *type)
{
    ADD_NUMBERS(r, type->size, type->count, type->align, type->kind, type->flags);
    add_string(r, type->name);
    refer(r, WL_VERTEX_TYPE, type->element);
    WL_FOR_EACH(const WlField, field, r->code->module->fields, type->fields) {
        ADD_NUMBERS(r, field->offset);
        add_string(r, field->name);
        refer(r, WL_VERTEX_TYPE, field->type);
    }
}

static void read_vertex(Reader *r, guint index)
{
    WlVertex vertex = *wl_vertex(r->graph, index);
    if (vertex.kind == WL_VERTEX_LINE)
        return;
    r->own = vertices_of(r, vertex.code);
    r->code = vertex.code;
    g_string_truncate(r->contents, 0);
    add_bytes(r, r->own->positions, strlen(r->own->positions) + 1);
    ADD_NUMBERS(r, vertex.kind, r->code->has_main, r->code->has_parallel_region,
                r->code->defines_new, r->code->program->runs_code_before_main);
    vertex.edges.first = r->edge_count;
    if (vertex.kind == WL_VERTEX_ROUTINE)
        read_routine(r, wl_vertex_routine(&vertex));
    else if (vertex.kind == WL_VERTEX_VARIABLE)
        read_variable(r, vertex.id);
    else
        read_type(r, wl_module_type(r->code->module, vertex.id));
    vertex.edges.count = r->edge_count - vertex.edges.first;
    vertex.digest = wl_digest_of(r->contents->str, r->contents->len);
    g_array_index(r->graph->vertices, WlVertex, index) = vertex;
}

static void add_starts(const Reader *r, WlCode *code)
{
    const WlModule *module = code->module;
    const guint effects = WL_EFFECT_OWN_LAUNCH | WL_EFFECT_OPTS_IN;
    vertices_of(r, code);
    for (WlFunctionId id = 1; id < module->functions->len; id++) {
        const WlRoutine *routine = &code->routines[id];
        const gboolean is_wanted = code->own ? routine->effects & (effects | WL_EFFECT_LAUNCHES) ||
                                                   wl_routine_is(routine, WL_FUNCTION_KERNEL)
                                             : routine->effects & effects;
        if (is_wanted && routine->function->body)
            find_vertex(r, WL_VERTEX_ROUTINE, code, id);
    }
    for (WlVariableId id = 1; id < module->variables->len; id++) {
        const WlVariable *variable = wl_module_variable(module, id);
        if (variable->storage == WL_STORAGE_GLOBAL && variable->initialiser &&
            wl_code_effects(code, wl_module_node(module, variable->initialiser)) &
                (effects | WL_EFFECT_LAUNCHES))
            find_vertex(r, WL_VERTEX_VARIABLE, code, id);
    }
}

void wl_references_init(WlReferences *references, const WlViews *views)
{
    *references = (WlReferences){g_array_new(FALSE, FALSE, sizeof(WlVertex)),
                                 g_array_new(FALSE, FALSE, sizeof(guint32))};
    g_autoptr(GHashTable) codes = g_hash_table_new_full(NULL, NULL, NULL, free_code_vertices);
    g_autoptr(GHashTable) files =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_hash_table_unref);
    g_autoptr(GString) contents = g_string_new(NULL);
    Reader reader = {references, views, codes, files, .contents = contents};
    for (const WlView *view = views->views; view < views->views + views->count; view++)
        for (guint i = 0; i < view->program->code_count; i++)
            add_starts(&reader, &view->program->codes[i]);
    for (guint i = 0; i < references->vertices->len; i++)
        read_vertex(&reader, i);
}

void wl_references_clear(WlReferences *references)
{
    g_array_unref(references->vertices);
    g_array_unref(references->edges);
}
