/* std::vector, std::optional and std::function. A vector is held as a std::initializer_list is: the
 * address of its elements, then their count. Any other method that is not const makes both unknown.
 */
#include "engine/models/models.h"

static const WlValue declined;

static WlTerm *count_address(WlMachine *m, const WlCall *call)
{
    return wl_affine(m->terms, call->arguments[0].term, 1, sizeof(gpointer));
}

static WlValue construct_vector(WlMachine *m, const WlCall *call, G_GNUC_UNUSED int variant)
{
    const WlType *pointee, *first = wl_parameter_type(call, 1, &pointee);
    if (!first || call->count < 2)
        return declined;
    WlTerm *vector = call->arguments[0].term;
    const char *type = wl_routine_string(call->callee, first->name);
    if (first->kind == WL_TYPE_INTEGER) {
        wl_forget(m, vector, call->result_type->size, WL_ROLE_INPUT);
        wl_store(m, count_address(m, call), &wl_size_type, call->arguments[1], NULL);
    } else if (first->kind == WL_TYPE_RECORD && g_str_has_prefix(type, "std::initializer_list<")) {
        wl_copy(m, vector, call->arguments[1].term, first->size, NULL);
    } else {
        return declined;
    }
    return call->arguments[0];
}

enum {
    COUNT,
    IS_EMPTY
};

static WlValue count_elements(WlMachine *m, const WlCall *call, int question)
{
    WlValue count = wl_load(m, count_address(m, call), &wl_size_type, NULL);
    if (count.term->kind == WL_TERM_SYMBOL && !count.term->name)
        count.term->name = "size()";
    if (question == IS_EMPTY)
        count.term = wl_equal(m->terms, count.term, wl_constant(m->terms, 0));
    return count;
}

static WlValue element(WlMachine *m, const WlCall *call, G_GNUC_UNUSED int variant)
{
    const WlModule *module = call->callee->code->module;
    const WlType *result = wl_module_type(module, call->callee->function->result);
    if (result->kind != WL_TYPE_POINTER)
        return declined;
    return wl_offset(m, wl_load(m, call->arguments[0].term, &wl_pointer_type, NULL),
                     wl_argument(m, call, 1),
                     MAX(wl_module_type(module, result->element)->size, 0));
}

enum {
    RESIZE,
    APPEND
};

static WlValue change_count(WlMachine *m, const WlCall *call, int how)
{
    WlValue count = wl_load(m, count_address(m, call), &wl_size_type, NULL);
    count =
        how == APPEND ? wl_plain(wl_affine(m->terms, count.term, 1, 1)) : wl_argument(m, call, 1);
    const WlValue result = wl_call_unseen(m, call);
    wl_store(m, count_address(m, call), &wl_size_type, count, NULL);
    return result;
}

/* Its elements may change through the iterator, but not their count. */
static WlValue iterator(WlMachine *m, const WlCall *call, G_GNUC_UNUSED int variant)
{
    wl_escape(m, wl_load(m, call->arguments[0].term, &wl_pointer_type, NULL).term, WL_SIZE_UNKNOWN,
              FALSE, WL_ROLE_LOST);
    return wl_unknown(m, call->result_type, WL_ROLE_INPUT, NULL);
}

/* A std::optional holds its value, and then a flag in its last aligned unit. */
static WlTerm *flag_address(WlMachine *m, const WlCall *call)
{
    const WlType *optional;
    wl_parameter_type(call, 0, &optional);
    return optional && optional->size > optional->align && call->count > 0
               ? wl_affine(m->terms, call->arguments[0].term, 1, optional->size - optional->align)
               : NULL;
}

static const WlType flag_type = {.size = 1, .kind = WL_TYPE_BOOL};

/* Of nothing, of std::nullopt, or of an integer of the optional's own size. */
static WlValue set_optional(WlMachine *m, const WlCall *call, G_GNUC_UNUSED int variant)
{
    WlTerm *flag = flag_address(m, call);
    const WlType *optional, *pointee, *given = wl_parameter_type(call, 1, &pointee);
    wl_parameter_type(call, 0, &optional);
    given = given && given->flags & WL_TYPE_REFERENCE ? pointee : given;
    const gboolean empties =
        !given || g_str_has_suffix(wl_routine_string(call->callee, given->name), "nullopt_t");
    if (!flag || m->observations ||
        !(empties || (given->kind == WL_TYPE_INTEGER && 2 * given->size == optional->size)))
        return declined;
    if (!empties)
        wl_store(m, call->arguments[0].term, given, wl_argument(m, call, 1), NULL);
    wl_store(m, flag, &flag_type, wl_number(m, !empties), NULL);
    return call->arguments[0];
}

static WlValue has_value(WlMachine *m, const WlCall *call, G_GNUC_UNUSED int variant)
{
    WlTerm *flag = flag_address(m, call);
    return flag ? wl_load(m, flag, &flag_type, NULL) : declined;
}

static WlValue held_value(G_GNUC_UNUSED WlMachine *m, const WlCall *call, G_GNUC_UNUSED int variant)
{
    return call->count == 1 ? call->arguments[0] : declined;
}

static WlValue value_or(WlMachine *m, const WlCall *call, int variant)
{
    const WlValue flag = has_value(m, call, variant), other = wl_argument(m, call, 1);
    if (!flag.term || call->result_type->kind != WL_TYPE_INTEGER || wl_is_float(other.term))
        return declined;
    return wl_value_select(m->terms, wl_truth(m->terms, flag.term),
                           wl_load(m, call->arguments[0].term, call->result_type, NULL), other,
                           FALSE);
}

/* A std::function holds the address of what it was made from. */
static WlValue construct_function(WlMachine *m, const WlCall *call, G_GNUC_UNUSED int variant)
{
    const WlObject *source = call->count == 2 ? call->arguments[1].term->object : NULL;
    if (call->count != 2 ||
        !(call->arguments[1].term->roles & WL_ROLE_FUNCTION || (source && source->callable)))
        return declined;
    WlValue target = call->arguments[1];
    if (source) {
        target.term = wl_temporary(m, source->type)->address;
        wl_copy(m, target.term, source->address, source->size, NULL);
    }
    wl_store(m, call->arguments[0].term, &wl_pointer_type, target, NULL);
    return call->arguments[0];
}

static WlValue call_function(WlMachine *m, const WlCall *call, G_GNUC_UNUSED int variant)
{
    return wl_call_back(m, call, wl_load(m, call->arguments[0].term, &wl_pointer_type, NULL),
                        call->arguments + 1, call->count - 1);
}

/* A run is the first to get here, as for any flag. */
static WlValue call_once(WlMachine *m, const WlCall *call, G_GNUC_UNUSED int variant)
{
    if (call->count != 2)
        return declined;
    WlTerm *flag = call->arguments[0].term;
    const WlState done =
        wl_fork(m, wl_not(m->terms, wl_equal(m->terms, wl_load(m, flag, &wl_int_type, NULL).term,
                                             wl_constant(m->terms, 1))));
    wl_store(m, flag, &wl_int_type, wl_number(m, 1), NULL);
    const gboolean called =
        !m->state.path || wl_call_back(m, call, call->arguments[1], NULL, 0).term;
    wl_join(m, done);
    return called ? wl_number(m, 0) : declined;
}

const WlModel wl_container_models[] = {
    {"vector::vector", construct_vector, 0, 0},
    {"vector::resize", change_count, RESIZE, 0},
    {"vector::push_back", change_count, APPEND, 0},
    {"vector::size", count_elements, COUNT, 0},
    {"vector::empty", count_elements, IS_EMPTY, 0},
    {"vector::operator[]", element, 0, 0},
    {"vector::at", element, 0, 0},
    {"vector::data", element, 0, 0},
    {"vector::begin", iterator, 0, 0},
    {"vector::end", iterator, 0, 0},
    {"optional::optional", set_optional, 0, 0},
    {"optional::operator=", set_optional, 0, 0},
    {"optional::reset", set_optional, 0, 0},
    {"optional::has_value", has_value, 0, 0},
    {"optional::operator bool", has_value, 0, 0},
    {"optional::operator*", held_value, 0, 0},
    {"optional::operator->", held_value, 0, 0},
    {"optional::value", held_value, 0, 0},
    {"optional::value_or", value_or, 0, 0},
    {"function::function", construct_function, 0, 0},
    {"function::operator()", call_function, 0, 0},
    {"call_once", call_once, 0, 0},
    {0},
};
