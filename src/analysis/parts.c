#include "analysis/parts.h"

#include "analysis/references.h"

#include <xxhash.h>

#define NO_PART G_MAXUINT

typedef struct {
    const WlViews *views;
    WlReferences graph;
    guint *leaders; /* by vertex: another of its part, itself, or NO_PART */
    guint *numbers; /* by vertex: from 1, as the digest of a part meets them; otherwise 0 */
} Partition;

#define FOR_EACH_END(end, graph, index)                                                            \
    WL_FOR_EACH(const guint32, end, (graph)->edges, wl_vertex(graph, index)->edges)

/* The WlEffects of a routine, or of a variable's initialiser. */
static guint effects_of(const WlVertex *vertex)
{
    const WlRoutine *routine = wl_vertex_routine(vertex);
    if (routine)
        return routine->effects;
    const WlModule *module = vertex->kind == WL_VERTEX_VARIABLE ? vertex->code->module : NULL;
    const WlNodeId initialiser = module ? wl_module_variable(module, vertex->id)->initialiser : 0;
    return initialiser ? wl_code_effects(vertex->code, wl_module_node(module, initialiser)) : 0;
}

static gboolean matters_itself(const WlVertex *vertex)
{
    const WlRoutine *routine = wl_vertex_routine(vertex);
    return effects_of(vertex) & (WL_EFFECT_LAUNCHES | WL_EFFECT_OPTS_IN) ||
           (routine && wl_routine_is(routine, WL_FUNCTION_KERNEL));
}

static gboolean may_lead_to_code(const WlVertex *vertex)
{
    return vertex->kind == WL_VERTEX_ROUTINE ||
           (vertex->kind == WL_VERTEX_VARIABLE &&
            wl_module_variable(vertex->code->module, vertex->id)->initialiser);
}

static guint leader_of(const Partition *p, guint vertex)
{
    while (p->leaders[vertex] != vertex)
        vertex = p->leaders[vertex] = p->leaders[p->leaders[vertex]];
    return vertex;
}

static void join(const Partition *p, guint a, guint b)
{
    p->leaders[leader_of(p, a)] = leader_of(p, b);
}

/* Whatever refers to a vertex of a part belongs to that part. */
static void join_users(const Partition *p)
{
    const WlReferences *graph = &p->graph;
    const guint count = graph->vertices->len;
    g_autofree GSList **users = g_new0(GSList *, count + 1);
    g_autoptr(GArray) work = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; i < count; i++) {
        p->leaders[i] = matters_itself(wl_vertex(graph, i)) ? i : NO_PART;
        g_array_append_vals(work, &i, p->leaders[i] == i);
        FOR_EACH_END(end, graph, i)
            if (may_lead_to_code(wl_vertex(graph, *end)))
                users[*end] = g_slist_prepend(users[*end], GUINT_TO_POINTER(i));
    }
    for (guint i = 0; i < work->len; i++) {
        const guint used = g_array_index(work, guint, i);
        for (const GSList *item = users[used]; item; item = item->next) {
            const guint user = GPOINTER_TO_UINT(item->data);
            if (p->leaders[user] == NO_PART) {
                p->leaders[user] = user;
                g_array_append_val(work, user);
            }
            join(p, user, used);
        }
    }
    for (guint i = 0; i < count; i++)
        g_slist_free(users[i]);
}

static void join_by(const Partition *p, GHashTable *first, guint64 key, guint vertex)
{
    gpointer known = NULL;
    if (g_hash_table_lookup_extended(first, GSIZE_TO_POINTER(key), NULL, &known))
        join(p, vertex, GPOINTER_TO_UINT(known));
    else
        g_hash_table_insert(first, GSIZE_TO_POINTER(key), GUINT_TO_POINTER(vertex));
}

static gboolean may_need_opt_in(const WlRoutine *routine)
{
    enum {
        BYTES = 3
    };
    for (guint i = 0; routine->launches && i < routine->launches->len; i++) {
        const WlNode *launch = routine->launches->pdata[i],
                     *bytes = wl_module_child(routine->code->module, launch, BYTES);
        while (bytes && bytes->kind == WL_NODE_CONVERT)
            bytes = wl_module_child(routine->code->module, bytes, 0);
        if (launch->kind != WL_NODE_LAUNCH || !bytes || bytes->kind != WL_NODE_INTEGER ||
            bytes->value != 0)
            return TRUE;
    }
    return routine->function->cluster[0] != 0;
}

/* The instantiations of a template, and a function in several views or units, share their launches
 * and budgets. An opt-in may turn out to be for any kernel. */
static void join_kin(const Partition *p)
{
    enum {
        OPT_INS
    };
    g_autoptr(GHashTable) first = g_hash_table_new(NULL, NULL);
    const guint count = p->graph.vertices->len;
    for (guint i = 0; i < count; i++)
        if (p->leaders[i] != NO_PART && effects_of(wl_vertex(&p->graph, i)) & WL_EFFECT_OPTS_IN)
            join_by(p, first, OPT_INS, i);
    const gboolean has_opt_ins = g_hash_table_size(first) > 0;
    for (guint i = 0; i < count; i++) {
        const WlRoutine *routine = wl_vertex_routine(wl_vertex(&p->graph, i));
        if (!routine || p->leaders[i] == NO_PART)
            continue;
        const WlFunction *function = routine->function;
        const char *name = wl_routine_string(routine, function->base_name);
        join_by(p, first, XXH3_64bits(name, strlen(name)), i);
        join_by(p, first,
                wl_file_hash(wl_routine_string(routine, function->place.file)) +
                    function->place.line,
                i);
        if (has_opt_ins && may_need_opt_in(routine))
            join_by(p, first, OPT_INS, i);
    }
}

static guint view_index(const WlViews *views, const WlCode *code)
{
    guint index = 0;
    while (views->views[index].program != code->program)
        index++;
    return index;
}

static gint by_position(gconstpointer a, gconstpointer b, gpointer data)
{
    const Partition *p = data;
    const WlVertex *left = wl_vertex(&p->graph, *(const guint *)a),
                   *right = wl_vertex(&p->graph, *(const guint *)b);
    if (left->code->program != right->code->program)
        return (gint)view_index(p->views, left->code) - (gint)view_index(p->views, right->code);
    if (left->code != right->code)
        return left->code < right->code ? -1 : 1;
    return left->kind != right->kind ? (gint)left->kind - (gint)right->kind
                                     : (gint)left->id - (gint)right->id;
}

gint wl_line_compare(gconstpointer a, gconstpointer b)
{
    const WlLine *left = a, *right = b;
    if (left->file != right->file)
        return left->file < right->file ? -1 : 1;
    return (left->number > right->number) - (left->number < right->number);
}

/* Extends `members` by all that they lead to. */
static void take_digest(const Partition *p, GArray *members, WlPart *part)
{
    typedef struct {
        WlLine line;
        guint number;
    } MetLine;
    g_autoptr(GArray) lines = g_array_new(FALSE, FALSE, sizeof(MetLine));
    g_autoptr(GString) text = g_string_new_len((const char *)&members->len, sizeof members->len);
    for (guint i = 0; i < members->len; i++)
        p->numbers[g_array_index(members, guint, i)] = i + 1;
    for (guint i = 0; i < members->len; i++) {
        const guint index = g_array_index(members, guint, i);
        const WlVertex *vertex = wl_vertex(&p->graph, index);
        g_string_append_len(text, (const char *)&vertex->digest, sizeof vertex->digest);
        if (vertex->kind == WL_VERTEX_LINE)
            g_array_append_vals(lines, &(MetLine){{vertex->file, vertex->id}, i}, 1);
        const gsize start = text->len;
        char *numbers =
            g_string_set_size(text, start + vertex->edges.count * sizeof(guint))->str + start;
        FOR_EACH_END(end, &p->graph, index) {
            if (!p->numbers[*end])
                p->numbers[*end] = g_array_append_vals(members, end, 1)->len;
            numbers = mempcpy(numbers, &p->numbers[*end], sizeof(guint));
        }
    }
    g_array_sort(lines, wl_line_compare);
    WL_FOR_EACH(const MetLine, met, lines, wl_span_all(lines)) {
        g_string_append_len(text, (const char *)&met->number, sizeof met->number);
        g_array_append_val(part->lines, met->line);
    }
    part->digest = wl_digest_of(text->str, text->len);
    for (guint i = 0; i < members->len; i++)
        p->numbers[g_array_index(members, guint, i)] = 0;
}

static void free_part(gpointer data)
{
    WlPart *part = data;
    g_ptr_array_unref(part->routines);
    g_array_unref(part->globals);
    g_array_unref(part->lines);
    g_free(part);
}

static void add_part(const Partition *p, GArray *members, GPtrArray *parts)
{
    WlPart *part = g_new(WlPart, 1);
    *part = (WlPart){g_ptr_array_new(), g_array_new(FALSE, FALSE, sizeof(WlGlobal)),
                     .lines = g_array_new(FALSE, FALSE, sizeof(WlLine))};
    gboolean is_own = FALSE;
    WL_FOR_EACH(const guint, index, members, wl_span_all(members)) {
        const WlVertex *vertex = wl_vertex(&p->graph, *index);
        is_own |= vertex->code->own;
        if (vertex->kind == WL_VERTEX_ROUTINE)
            g_ptr_array_add(part->routines, (gpointer)wl_vertex_routine(vertex));
        else
            g_array_append_vals(part->globals, &(WlGlobal){vertex->code, vertex->id}, 1);
    }
    if (is_own) {
        take_digest(p, members, part);
        g_ptr_array_add(parts, part);
    } else {
        free_part(part);
    }
}

static GPtrArray *list_parts(Partition *p)
{
    g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; i < p->graph.vertices->len; i++)
        g_array_append_vals(all, &i, p->leaders[i] != NO_PART);
    g_array_sort_with_data(all, by_position, p);

    g_autoptr(GPtrArray) groups = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    g_autoptr(GHashTable) by_leader = g_hash_table_new(NULL, NULL);
    WL_FOR_EACH(const guint, index, all, wl_span_all(all)) {
        gpointer leader = GUINT_TO_POINTER(leader_of(p, *index));
        GArray *members = g_hash_table_lookup(by_leader, leader);
        if (!members) {
            g_hash_table_insert(by_leader, leader,
                                members = g_array_new(FALSE, FALSE, sizeof(guint)));
            g_ptr_array_add(groups, members);
        }
        g_array_append_vals(members, index, 1);
    }
    GPtrArray *parts = g_ptr_array_new_with_free_func(free_part);
    for (guint i = 0; i < groups->len; i++)
        add_part(p, groups->pdata[i], parts);
    return parts;
}

GPtrArray *wl_parts_find(const WlViews *views)
{
    g_auto(WlReferences) graph;
    wl_references_init(&graph, views);
    g_autofree guint *leaders = g_new0(guint, graph.vertices->len + 1);
    g_autofree guint *numbers = g_new0(guint, graph.vertices->len + 1);
    Partition partition = {views, graph, leaders, numbers};
    join_users(&partition);
    join_kin(&partition);
    return list_parts(&partition);
}
