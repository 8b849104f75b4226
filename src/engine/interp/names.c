/* The names that the source gives to places in memory, and so to the unknown values in them. */

#include "engine/interp/machine.h"

enum {
    DEEPEST_PATH = 6,
    MOST_CHOICES = 200
};

static gboolean spell(WlMachine *m, const WlNode *node, GString *text, guint depth);

/* The counter of a loop that is unrolled stands for its value. */
static gboolean spell_index(WlMachine *m, const WlNode *index, GString *text, guint depth)
{
    while (index && index->kind == WL_NODE_CONVERT)
        index = wl_child(m, index, 0);
    const WlNode *variable = index && index->kind == WL_NODE_LOAD ? wl_child(m, index, 0) : NULL;
    const WlTerm *value =
        variable && variable->kind == WL_NODE_VARIABLE
            ? wl_load(m, wl_evaluate(m, variable).term, wl_type_of(m, index), NULL).term
            : NULL;
    if (!value || !wl_is_constant(value))
        return spell(m, index, text, depth);
    g_string_append_printf(text, "%" G_GINT64_FORMAT, (gint64)value->range.min);
    return TRUE;
}

static gboolean spell_member(WlMachine *m, const WlNode *field, GString *text, guint depth)
{
    const WlNode *record = wl_child(m, field, 0);
    if (!spell(m, record, text, depth + 1))
        return FALSE;
    /* The members of a closure have no names. */
    if (!field->name)
        return !g_str_equal(text->str, "this");
    if (g_str_equal(text->str, "this"))
        g_string_truncate(text, 0);
    else
        g_string_append(text, record->kind == WL_NODE_LOAD &&
                                      !(wl_type_of(m, record)->flags & WL_TYPE_REFERENCE)
                                  ? "->"
                                  : ".");
    g_string_append(text, wl_module_string(m->frame->module, field->name));
    return TRUE;
}

/* A method of a container or an accessor, with one argument at most. */
static gboolean spell_call(WlMachine *m, const WlNode *call, GString *text, guint depth)
{
    const WlRoutine *callee = wl_code_callee(m->frame->routine->code, wl_child(m, call, 0));
    if (!callee || !wl_routine_is(callee, WL_FUNCTION_METHOD) || call->children.count > 3 ||
        !spell(m, wl_child(m, call, 1), text, depth + 1))
        return FALSE;
    const char *name = wl_routine_string(callee, callee->function->base_name),
               *method = strrchr(name, ':') ? strrchr(name, ':') + 1 : name;
    const gboolean is_index = g_str_equal(method, "operator[]");
    if (g_str_equal(text->str, "this"))
        g_string_printf(text, "%s(", method);
    else
        g_string_append_printf(text, is_index ? "[" : ".%s(", method);
    const gboolean is_spelt =
        call->children.count < 3 || spell_index(m, wl_child(m, call, 2), text, depth + 1);
    g_string_append_c(text, is_index ? ']' : ')');
    return is_spelt;
}

static gboolean spell(WlMachine *m, const WlNode *node, GString *text, guint depth)
{
    switch (node && depth < DEEPEST_PATH ? node->kind : WL_NODE_UNKNOWN) {
    case WL_NODE_VARIABLE:
        g_string_append(text, wl_name_of(m, node));
        return TRUE;
    case WL_NODE_INTEGER:
        g_string_append_printf(text, "%" G_GINT64_FORMAT, node->value);
        return TRUE;
    case WL_NODE_LOAD:
    case WL_NODE_CONVERT:
        return spell(m, wl_child(m, node, 0), text, depth);
    case WL_NODE_FIELD:
        return spell_member(m, node, text, depth);
    case WL_NODE_INDEX:
        return spell(m, wl_child(m, node, 0), text, depth + 1) &&
               spell_index(m, wl_child(m, node, 1), g_string_append_c(text, '['), depth + 1) &&
               g_string_append_c(text, ']');
    case WL_NODE_CALL:
        return spell_call(m, node, text, depth);
    default:
        return FALSE;
    }
}

void wl_name_input(WlMachine *m, WlTerm *value, const WlNode *node)
{
    if (!node)
        return;
    value = wl_unwrapped(value);
    /* Some arm of a branch may have lost it. */
    for (guint arm = 1; arm <= 2 && value->kind == WL_TERM_SELECT && value->weight < MOST_CHOICES &&
                        node->kind == WL_NODE_FIELD;
         arm++)
        wl_name_input(m, value->operands[arm], node);
    const gboolean is_call = node->kind == WL_NODE_CALL;
    if (value->kind != WL_TERM_SYMBOL || !(value->roles & (WL_ROLE_INPUT | WL_ROLE_LOST)) ||
        value->roles & WL_ROLE_POINTER || wl_routine_is(m->frame->routine, WL_FUNCTION_SYSTEM) ||
        (value->name && !is_call &&
         (node->kind == WL_NODE_VARIABLE || value->name != wl_name_of(m, node))))
        return;
    g_autoptr(GString) text = g_string_new(NULL);
    if (spell(m, node, text, 0) && text->len > 0)
        value->name = memcpy(wl_arena_alloc(&m->terms->arena, text->len + 1), text->str, text->len);
}
