/* The record of what a kernel does with each local and shared object. */
#include "engine/terms/rewrite.h"
#include "engine/trace/costs.h"
#include "engine/trace/usage.h"

enum {
    NEAR_CONDITIONS = 3,   /* how many of the latest conditions may have compared an index */
    SCRATCH_ACCESSES = 19, /* a library indexes its array in a loop, and three times after it */
};

static gboolean matters(const WlObject *object)
{
    return wl_is_shared(object) ||
           (object->kind == WL_OBJECT_LOCAL && object->type && wl_is_aggregate(object->type));
}

static WlUse *use_of(WlMachine *m, WlObject *object)
{
    if (object->use)
        return object->use;
    WlUse *use = object->use = wl_arena_new(&m->terms->arena, WlUse, 1);
    use->object = object;
    use->born = m->observations->touches->len;
    if (object->kind == WL_OBJECT_LOCAL) {
        use->routine = m->frame->routine;
        use->context = m->frame->context;
    }
    g_ptr_array_add(m->observations->uses, use);
    return use;
}

WlObject *wl_observe_named(WlMachine *m, WlObject *object)
{
    if (m->observations && !object->use && wl_is_shared(object))
        use_of(m, object);
    return object;
}

void wl_observe_declared(WlMachine *m, WlObject *object)
{
    if (!m->observations || !matters(object))
        return;
    WlUse *use = use_of(m, object);
    if (!use->routine || object->kind == WL_OBJECT_LOCAL)
        use->born = m->observations->touches->len;
    use->routine = m->frame->routine;
}

void wl_observe_parameter(WlMachine *m, WlObject *object, guint index)
{
    WlTerm *bytes = wl_symbol(m->terms, WL_ROLE_ARGUMENT, WL_EVERYTHING, NULL);
    bytes->parameter = index;
    wl_memory_write(&m->heap, &m->state.memory, object,
                    (WlCell){0, object->size, NULL, wl_plain(bytes)});
    if (object->use)
        object->use->argument = TRUE;
}

/* The result is valid until the next touch. */
static WlTouch *touch(WlMachine *m, WlObject *object, const WlNode *node, guint flags)
{
    GArray *touches = m->observations->touches;
    use_of(m, object);
    m->observations->branches += m->observations->last_path != m->state.path;
    m->observations->last_path = m->state.path;
    const WlTouch touch = {.object = object,
                           .site = wl_site(m, node),
                           .routine = m->frame->routine,
                           .context = m->frame->context,
                           .path = m->state.path,
                           .weight = 1,
                           .from = touches->len,
                           .to = touches->len,
                           .block = m->observations->branches,
                           .barriers = m->observations->barriers,
                           .flags = flags};
    g_array_append_val(touches, touch);
    return &g_array_index(touches, WlTouch, touches->len - 1);
}

/* The write that has just happened, if it is on record. */
static WlTouch *last_write(const WlMachine *m)
{
    GArray *touches = m->observations->touches;
    WlTouch *last = touches->len ? &g_array_index(touches, WlTouch, touches->len - 1) : NULL;
    return last && last->flags & WL_TOUCH_WRITES && !m->probing ? last : NULL;
}

void wl_observe_copy(WlMachine *m, const WlObject *copy, const WlObject *source)
{
    WlTouch *write = m->observations ? last_write(m) : NULL;
    if (write && write->object == copy)
        write->source = source;
}

void wl_observe_store(WlMachine *m, WlTerm *address, WlTerm *value, const WlNode *node)
{
    if (!m->observations)
        return;
    WlTouch *write = last_write(m);
    if (write && write->site.node == node && !write->stored)
        write->stored = value;
    if (!(value->roles & WL_ROLE_OBJECT))
        return;
    const WlPointee where = wl_pointee(m, address);
    if (!where.object || where.object->kind != WL_OBJECT_LOCAL || !wl_is_constant(where.offset))
        wl_observe_passed(m, value, WL_PASSED_AWAY, node, NULL);
}

/* What a test on the path has just found equal to the index of `node`, or NULL. */
static WlTerm *matched_value(const WlMachine *m, const WlNode *node, const WlTerm *offset)
{
    if (!m->around.loop || !node || node->kind != WL_NODE_INDEX || !wl_is_constant(offset))
        return NULL;
    const WlPath *path = m->state.path;
    for (guint i = 0; path && i < NEAR_CONDITIONS; i++, path = path->parent) {
        if (!path->condition || path->condition->kind != WL_TERM_ZERO)
            continue;
        const WlLinear form = wl_linear(path->condition->operands[0]);
        if (ABS(form.scale) == 1 && -form.offset * form.scale * node->value == offset->range.min)
            return form.core;
    }
    return NULL;
}

/* What is read from a lost part looks like data, but the compiler may know it. */
static guint flags_of_offset(const WlMachine *m, const WlTerm *offset)
{
    if (wl_is_constant(offset))
        return 0;
    const guint32 doubtful = WL_ROLE_INPUT | WL_ROLE_LOST | WL_ROLE_UNROLLED;
    const gboolean may_be_known =
        m->observations->has_lost_part && !(offset->roles & WL_ROLE_SYMBOLS & ~doubtful);
    return wl_is_known_to_compiler(offset) || may_be_known ? WL_TOUCH_UNROLLED : WL_TOUCH_INDEXED;
}

/* A scalar has a use once its address has left its function for one that is not inlined. */
static gboolean is_scalar_abroad(const WlMachine *m, const WlObject *object)
{
    const WlRoutine *routine = m->frame->routine;
    return wl_routine_is(routine, WL_FUNCTION_NOINLINE) && object->kind == WL_OBJECT_LOCAL &&
           object->variable &&
           (object->variable->slot >= routine->function->slots ||
            m->frame->locals[object->variable->slot] != object);
}

void wl_observe_access(WlMachine *m, WlPointee at, gint64 size, const WlType *type,
                       const WlNode *node, gboolean writes)
{
    if (!m->observations)
        return;
    WlObject *object = at.object;
    wl_count_access(m, object, size);

    if (object->kind == WL_OBJECT_OUTSIDE && object->address->roles & WL_ROLE_OBJECT)
        wl_observe_passed(m, object->address, WL_PASSED_AWAY, node, NULL);
    if (m->probing)
        return;

    if (is_scalar_abroad(m, object) && !object->use)
        use_of(m, object)->context = m->frame->context->outer;
    if (!object->use && !matters(object))
        return;

    WlTouch *access = touch(m, object, node,
                            (writes ? WL_TOUCH_WRITES : WL_TOUCH_READS) |
                                (type && type->flags & WL_TYPE_VOLATILE ? WL_TOUCH_VOLATILE : 0) |
                                flags_of_offset(m, at.offset));
    access->matched = matched_value(m, node, at.offset);
    access->flags |= access->matched ? WL_TOUCH_MATCHED : 0;
    access->offset = at.offset;
    access->size = size;
    access->type = type;
    if (!wl_is_shared(object))
        return;
    /* An atomic operation. */
    if (node && node->kind == WL_NODE_CALL && type)
        access->flags |= WL_TOUCH_PASSED;
    /* Shared variables are split before loops are unrolled. */
    if (m->around.loop && node && node->kind == WL_NODE_INDEX &&
        wl_child(m, node, 1)->kind != WL_NODE_INTEGER)
        access->flags |= WL_TOUCH_UNROLLED;
}

void wl_observe_scratch(WlMachine *m, const WlCall *call, const WlType *type, guint flags)
{
    if (m->probing)
        return;
    WlTouch *use = touch(m, wl_temporary(m, type), call->node,
                         WL_TOUCH_READS | WL_TOUCH_WRITES | WL_TOUCH_PASSED | flags);
    use->callee = call->callee;
    use->weight = flags & WL_TOUCH_INDEXED ? SCRATCH_ACCESSES : 1;
}

void wl_observe_cast(WlMachine *m, WlObject *shared, const WlNode *cast)
{
    if (m->observations)
        touch(m, shared, cast, WL_TOUCH_CAST);
}

/* The locals and shared objects that `term` may point to. */
static GPtrArray *objects_in(WlMachine *m, WlTerm *term)
{
    GPtrArray *objects = g_ptr_array_new();
    wl_term_symbols(m->terms, term, WL_ROLE_OBJECT, objects);
    for (guint i = objects->len; i-- > 0;) {
        WlObject *object = objects->pdata[i] = ((WlTerm *)objects->pdata[i])->object;
        if (!wl_is_shared(object) && (object->kind != WL_OBJECT_LOCAL || !object->type))
            g_ptr_array_remove_index(objects, i);
    }
    return objects;
}

/* A pointer that is one of several arrays needs them all in memory. A choice of small records
 * becomes a choice of their values. */
void wl_observe_choice(WlMachine *m, WlTerm *addresses, const WlNode *node)
{
    if (!m->observations || wl_is_known_to_compiler(addresses->operands[0]) || m->probing)
        return;
    g_autoptr(GPtrArray) objects = objects_in(m, addresses);
    for (guint i = 0; i < objects->len; i++) {
        WlObject *object = objects->pdata[i];
        if (object->type->kind == WL_TYPE_ARRAY || object->size > 32)
            touch(m, object, node, WL_TOUCH_INDEXED)->offset = addresses->operands[0];
    }
}

void wl_observe_passed(WlMachine *m, WlTerm *term, WlPassing how, const WlNode *node,
                       const WlRoutine *callee)
{
    if (!m->observations || !(term->roles & WL_ROLE_OBJECT) || m->probing)
        return;
    const WlPointee at = wl_pointee(m, term);
    g_autoptr(GPtrArray) objects = objects_in(m, term);
    m->observations->has_lost_part |=
        node && node->kind == WL_NODE_UNKNOWN && wl_type_of(m, node)->kind == WL_TYPE_POINTER;
    const guint flags = WL_TOUCH_PASSED | WL_TOUCH_READS |
                        (how != WL_PASSED_TO_READER ? WL_TOUCH_WRITES : 0) |
                        (how == WL_PASSED_AWAY ? WL_TOUCH_ESCAPES : 0) |
                        (how == WL_PASSED_TO_LOOP ? WL_TOUCH_INDEXED | WL_TOUCH_NO_SELECTS : 0);
    for (guint i = 0; i < objects->len; i++) {
        WlObject *object = objects->pdata[i];
        if (!matters(object) && how != WL_PASSED_AWAY)
            continue;
        const gboolean indexed = at.object == object && !wl_is_known_to_compiler(at.offset);
        WlTouch *use = touch(m, object, node, flags | (indexed ? WL_TOUCH_INDEXED : 0));
        use->offset = at.object == object ? at.offset : NULL;
        use->callee = callee;
    }
}
