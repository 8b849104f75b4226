/* What a kernel does with each local and shared object. */
#include "analysis/kernel/observe.h"
#include "analysis/values/rewrite.h"

static WlUse *use_of(WlMachine *m, WlObject *object)
{
    const gboolean matters =
        wl_is_shared(object) ||
        (object->kind == WL_OBJECT_LOCAL && object->type && wl_is_aggregate(object->type));
    if (!object->use && matters) {
        object->use = wl_arena_new(&m->terms->arena, WlUse, 1);
        object->use->object = object;
        object->use->born_in = m->around.loop;
        g_ptr_array_add(m->observations->uses, object->use);
    }
    return object->use;
}

WlObject *wl_observe_named(WlMachine *m, WlObject *object)
{
    if (m->observations && !object->use && object->kind == WL_OBJECT_GLOBAL)
        use_of(m, object);
    return object;
}

void wl_observe_parameter(WlMachine *m, WlObject *object, guint index)
{
    WlTerm *bytes = wl_symbol(m->terms, WL_ROLE_ARGUMENT, WL_EVERYTHING, NULL);
    bytes->scale = index;
    wl_memory_write(&m->heap, &m->state.memory, object,
                    (WlCell){0, object->size, NULL, wl_plain(bytes)});
    WlUse *use = use_of(m, object);
    if (use)
        use->initialised = use->constant_start = TRUE;
}

static gboolean is_literal(const WlMachine *m, const WlNode *node)
{
    if (!node || node->kind == WL_NODE_INTEGER || node->kind == WL_NODE_FLOAT ||
        node->kind == WL_NODE_STRING)
        return TRUE;
    if (node->kind != WL_NODE_AGGREGATE && node->kind != WL_NODE_PART &&
        node->kind != WL_NODE_CONVERT && node->kind != WL_NODE_UNARY &&
        node->kind != WL_NODE_BINARY)
        return FALSE;
    for (guint i = 0; i < node->children.count; i++)
        if (!is_literal(m, wl_child(m, node, i)))
            return FALSE;
    return TRUE;
}

void wl_observe_initialised(WlMachine *m, WlObject *object, const WlNode *initialiser)
{
    WlUse *use = m->observations ? use_of(m, object) : NULL;
    if (use) {
        use->initialised = TRUE;
        use->constant_start = initialiser && is_literal(m, initialiser);
        use->changed = FALSE;
    }
}

void wl_observe_copy(WlMachine *m, WlObject *copy, WlObject *source)
{
    if (m->observations && copy->use && !copy->use->read)
        copy->use->copy_of = source;
}

static void add_piece(WlUse *use, gint64 offset, gint64 size, gboolean writes)
{
    guint i = 0;
    while (i < MIN(use->piece_count, WL_MAX_PIECES) &&
           (use->pieces[i].offset != offset || use->pieces[i].size != size))
        i++;
    use->piece_count = MAX(use->piece_count, i + 1);
    if (i == WL_MAX_PIECES)
        return;
    use->pieces[i].offset = offset;
    use->pieces[i].size = size;
    *(writes ? &use->pieces[i].written : &use->pieces[i].read) = TRUE;
}

static gboolean is_turn(G_GNUC_UNUSED gpointer data, WlTerm *part)
{
    return part->kind == WL_TERM_SYMBOL && part->data;
}

static void note_indexed(WlMachine *m, WlUse *use, WlTerm *offset, const WlNode *node)
{
    const gboolean only_counters =
        !(offset->roles & WL_ROLE_SYMBOLS & ~(WL_ROLE_TURN | WL_ROLE_UNROLLED | WL_ROLE_OBJECT));
    if (use->indexed.module && (only_counters || !use->indexing_loop.node))
        return;
    const WlTerm *turn =
        only_counters ? wl_term_find(m->terms, offset, WL_ROLE_TURN, is_turn, NULL) : NULL;
    use->indexed = wl_site(m, node);
    use->indexing_loop = turn ? ((const WlLoopRun *)turn->data)->site : (WlSite){0};
}

static gboolean is_known_to_compiler(const WlTerm *offset)
{
    return !(offset->roles & WL_ROLE_SYMBOLS & ~WL_ROLE_UNROLLED);
}

void wl_observe_access(WlMachine *m, WlPointee at, gint64 size, const WlType *type,
                       const WlNode *node, gboolean writes)
{
    if (!m->observations)
        return;
    WlObject *object = at.object;
    m->cost += object->kind != WL_OBJECT_LOCAL && !object->read_only;
    if (object->variable && object->variable->storage == WL_STORAGE_BUILTIN) {
        const WlTerm *x = wl_memory_read(&m->heap, NULL, object, 0, &wl_unsigned_type, NULL).term;
        for (guint which = 0; which < 4; which++)
            if (x == m->builtins[which][0])
                wl_observe_builtin(m, which,
                                   size == 4 && wl_is_constant(at.offset)
                                       ? 1U << (at.offset->range.min / 4 & 3)
                                       : 7);
    }
    if (object->kind == WL_OBJECT_OUTSIDE && object->address->roles & WL_ROLE_OBJECT)
        wl_observe_passed(m, object->address, WL_PASSED_AWAY, node, NULL);
    WlUse *use = use_of(m, object);
    if (!use)
        return;

    *(writes ? &use->written : &use->read) = TRUE;
    use->changed |= writes;
    use->is_volatile |= type && type->flags & WL_TYPE_VOLATILE;
    use->carried |=
        writes && m->around.loop != use->born_in && m->around.loop && m->around.loop->rolled;
    if (wl_is_constant(at.offset))
        add_piece(use, (gint64)at.offset->range.min, size, writes);
    else if (is_known_to_compiler(at.offset))
        use->piece_count = WL_MAX_PIECES + 1;
    else if (!m->probing)
        note_indexed(m, use, at.offset, node);

    if (wl_is_shared(object) && !m->probing) {
        const WlSighting access = {
            WL_SEEN_ACCESS, writes, wl_site(m, node), m->state.path, object, at.offset, size, type};
        g_array_append_val(m->observations->sightings, access);
    }
}

void wl_observe_cast(WlMachine *m, WlTerm *address, const WlNode *cast)
{
    if (!m->observations || !(address->roles & WL_ROLE_OBJECT) || !m->state.path)
        return;
    const WlPointee at = wl_pointee(m, address);
    const WlType *type = wl_module_type(m->frame->module, wl_type_of(m, cast)->element);
    if (at.object && wl_is_shared(at.object) && type->align > 1 &&
        wl_known_factor(at.offset) % type->align != 0) {
        const WlSighting sighting = {
            WL_SEEN_CAST, FALSE, wl_site(m, cast), m->state.path, at.object, at.offset, 0, type};
        g_array_append_val(m->observations->sightings, sighting);
    }
}

static GPtrArray *objects_in(WlMachine *m, WlTerm *term)
{
    GPtrArray *objects = g_ptr_array_new();
    wl_term_symbols(m->terms, term, WL_ROLE_OBJECT, objects);
    for (guint i = 0; i < objects->len; i++)
        objects->pdata[i] = ((WlTerm *)objects->pdata[i])->object;
    return objects;
}

/* A pointer that is one of several arrays needs them all in memory. */
void wl_observe_choice(WlMachine *m, WlTerm *addresses, const WlNode *node)
{
    if (!m->observations || is_known_to_compiler(addresses->operands[0]) || m->probing)
        return;
    g_autoptr(GPtrArray) objects = objects_in(m, addresses);
    for (guint i = 0; i < objects->len; i++) {
        WlUse *use = use_of(m, objects->pdata[i]);
        if (use && use->object->type->kind == WL_TYPE_ARRAY)
            note_indexed(m, use, addresses->operands[0], node);
    }
}

void wl_observe_stored_address(WlMachine *m, WlPointee where, WlTerm *address, const WlNode *node)
{
    if (!where.object || where.object->kind != WL_OBJECT_LOCAL || !wl_is_constant(where.offset))
        wl_observe_passed(m, address, WL_PASSED_AWAY, node, NULL);
}

void wl_observe_passed(WlMachine *m, WlTerm *term, WlPassing how, const WlNode *node,
                       const WlRoutine *callee)
{
    if (!m->observations || !(term->roles & WL_ROLE_OBJECT))
        return;
    const WlPointee at = wl_pointee(m, term);
    g_autoptr(GPtrArray) objects = objects_in(m, term);
    for (guint i = 0; i < objects->len; i++) {
        WlUse *use = use_of(m, objects->pdata[i]);
        if (!use)
            continue;
        use->read = use->used_whole = TRUE;
        use->written |= how != WL_PASSED_TO_READER;
        use->changed |= how != WL_PASSED_TO_READER;
        if (how == WL_PASSED_AWAY && !use->escape.module) {
            use->escape = wl_site(m, node);
            use->escapes_to = callee;
        } else if (at.object == use->object && !is_known_to_compiler(at.offset) && !m->probing) {
            note_indexed(m, use, at.offset, node);
        }
    }
}
