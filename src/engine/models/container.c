/* std::vector, std::span, std::string and std::optional, and the smart pointers. The first three
 * are held as a std::initializer_list is: the address of their elements, then their count. Any
 * other method that is not const makes both unknown. */
#include "engine/interp/escape.h"
#include "engine/models/models.h"

static const WlValue declined;

static WlTerm *count_address(WlMachine *m, const WlCall *call)
{
    return wl_affine(m->terms, call->arguments[0].term, 1, sizeof(gpointer));
}

static const WlType *referent(const WlCall *call, guint index)
{
    const WlType *pointee, *type = wl_parameter_type(call, index, &pointee);
    return type && type->flags & WL_TYPE_REFERENCE ? pointee : type;
}

static gboolean is_named(const WlCall *call, const WlType *type, const char *prefix)
{
    return type && type->kind == WL_TYPE_RECORD &&
           g_str_has_prefix(wl_routine_string(call->callee, type->name), prefix);
}

static gboolean is_own_type(const WlCall *call, guint index)
{
    const WlType *self, *other = referent(call, index);
    return wl_parameter_type(call, 0, &self) && self && other && self->name == other->name;
}

static WlValue hold(WlMachine *m, const WlCall *call, WlTerm *elements, WlValue count)
{
    wl_store(m, call->arguments[0].term, &wl_pointer_type, wl_plain(elements), NULL);
    wl_store(m, count_address(m, call), &wl_size_type, count, NULL);
    return call->arguments[0];
}

/* Room for elements, with the first `bytes` of `source` in it. */
static WlTerm *new_elements(WlMachine *m, const WlCall *call, WlTerm *source, gint64 bytes)
{
    WlObject *elements = wl_object_new(&m->heap, WL_OBJECT_LOCAL, WL_SIZE_UNKNOWN, NULL);
    const WlType *vector;
    wl_parameter_type(call, 0, &vector);
    /* Another allocator may give managed or pinned memory. */
    const char *name = vector ? wl_routine_string(call->callee, vector->name) : "";
    if (!strstr(name, "alloc") && !strstr(name, "Alloc") && !strchr(name, ','))
        elements->allocation =
            (WlAllocation){WL_HOME_HOST, {0}, wl_site(m, call->node), "std::vector"};
    wl_memory_begin(&m->heap, &m->state.memory, elements);
    if (source && bytes > 0)
        wl_copy(m, elements->address, source, bytes, NULL);
    else if (source)
        wl_forget(m, elements->address, WL_SIZE_UNKNOWN, WL_ROLE_LOST);
    return elements->address;
}

static gint64 known_bytes(const WlMachine *m, const WlTerm *elements)
{
    const WlObject *object = elements->object;
    guint count = 0;
    const WlCell *cells = object ? wl_memory_cells(m->state.memory, object, &count) : NULL;
    const gint64 end = count > 0 && object->kind != WL_OBJECT_OUTSIDE
                           ? cells[count - 1].offset + cells[count - 1].size
                           : 0;
    return end <= G_MAXINT32 ? end : 0;
}

static WlValue construct_vector(WlMachine *m, const WlCall *call, G_GNUC_UNUSED int variant)
{
    const WlType *first = referent(call, 1);
    if (m->trace ||
        !is_named(call,
                  referent(call, 0)->kind == WL_TYPE_POINTER
                      ? wl_module_type(call->callee->code->module, referent(call, 0)->element)
                      : NULL,
                  "std::vector<"))
        return declined;
    if (call->count == 1)
        return hold(m, call, new_elements(m, call, NULL, 0), wl_number(m, 0));
    WlTerm *other = call->arguments[1].term;
    if (first && first->kind == WL_TYPE_INTEGER)
        return hold(m, call, new_elements(m, call, other, 0), call->arguments[1]);
    if (!is_named(call, first, "std::initializer_list<") && !is_own_type(call, 1))
        return declined;
    WlTerm *source = wl_load(m, other, &wl_pointer_type, NULL).term;
    const WlValue count =
        wl_load(m, wl_affine(m->terms, other, 1, sizeof(gpointer)), &wl_size_type, NULL);
    return hold(m, call, new_elements(m, call, source, known_bytes(m, source)), count);
}

/* Of an address and a count, of an array, or of a vector. One of a fixed extent has no count. */
static WlValue construct_span(WlMachine *m, const WlCall *call, G_GNUC_UNUSED int variant)
{
    const WlType *first = referent(call, 1), *second = referent(call, 2);
    if (call->result_type->size != 2 * sizeof(gpointer) || !first)
        return declined;
    WlTerm *other = call->arguments[1].term;
    if (call->count == 3 && first->kind == WL_TYPE_POINTER && second->kind == WL_TYPE_INTEGER)
        return hold(m, call, wl_argument(m, call, 1).term, call->arguments[2]);
    if (call->count == 2 && first->kind == WL_TYPE_ARRAY && first->count > 0)
        return hold(m, call, other, wl_number(m, first->count));
    if (call->count != 2 || !(is_named(call, first, "std::vector<") || is_own_type(call, 1)))
        return declined;
    wl_copy(m, call->arguments[0].term, other, call->result_type->size, NULL);
    return call->arguments[0];
}

/* Only an empty string and a literal are known, which is enough to compare them. */
static WlValue construct_string(WlMachine *m, const WlCall *call, G_GNUC_UNUSED int variant)
{
    const WlType *pointee, *second = wl_parameter_type(call, 2, &pointee);
    const char *text = call->count > 1 ? wl_literal_text(call->arguments[1].term) : "\"\"";
    if (call->count == 2 && is_own_type(call, 1)) {
        wl_copy(m, call->arguments[0].term, call->arguments[1].term, 2 * sizeof(gpointer), NULL);
        return call->arguments[0];
    }
    if (!text || strchr(text, '\\') || (second && !pointee))
        return declined;
    return hold(m, call, call->count > 1 ? call->arguments[1].term : wl_constant(m->terms, 0),
                wl_number(m, (WlWide)strlen(text) - 2));
}

static const char *text_of(WlMachine *m, const WlCall *call, guint index)
{
    WlTerm *argument = call->arguments[index].term;
    if (is_named(call, referent(call, index), "std::basic_string<char") ||
        is_named(call, referent(call, index), "std::string"))
        argument = wl_load(m, argument, &wl_pointer_type, NULL).term;
    const char *text = wl_literal_text(argument);
    return text && !strchr(text, '\\') ? text : NULL;
}

enum {
    ARE_EQUAL,
    DIFFER,
    ORDER
};

static WlValue compare_texts(WlMachine *m, const WlCall *call, int question)
{
    const char *a = call->count == 2 ? text_of(m, call, 0) : NULL,
               *b = a ? text_of(m, call, 1) : NULL;
    if (!b)
        return declined;
    g_autofree char *left = g_strndup(a, strlen(a) - 1), *right = g_strndup(b, strlen(b) - 1);
    const int order = strcmp(left, right);
    return wl_number(m, question == ORDER ? (order > 0) - (order < 0)
                                          : (order != 0) == (question == DIFFER));
}

/* From a pointer, or from another smart pointer of its type. */
static WlValue construct_owner(WlMachine *m, const WlCall *call, G_GNUC_UNUSED int variant)
{
    const WlType *source = referent(call, 1);
    if (call->count != 2 || !source || (source->kind != WL_TYPE_POINTER && !is_own_type(call, 1)))
        return declined;
    wl_store(m, call->arguments[0].term, &wl_pointer_type,
             source->kind == WL_TYPE_POINTER
                 ? wl_argument(m, call, 1)
                 : wl_load(m, call->arguments[1].term, &wl_pointer_type, NULL),
             NULL);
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
        count.term->name = wl_name_of_call(m, call);
    if (question == IS_EMPTY)
        count.term = wl_equal(m->terms, count.term, wl_constant(m->terms, 0));
    return count;
}

enum {
    AT_INDEX,
    LAST
};

static WlValue element(WlMachine *m, const WlCall *call, int which)
{
    const WlModule *module = call->callee->code->module;
    const WlType *result = wl_module_type(module, call->callee->function->result);
    if (result->kind != WL_TYPE_POINTER)
        return declined;
    const WlValue index =
        which == LAST ? wl_plain(wl_affine(m->terms, count_elements(m, call, COUNT).term, 1, -1))
                      : wl_argument(m, call, 1);
    const WlValue first = wl_load(m, call->arguments[0].term, &wl_pointer_type, NULL);
    WlObject *elements =
        first.term->kind == WL_TERM_SYMBOL ? wl_pointee(m, first.term).object : NULL;
    const WlType *vector;
    wl_parameter_type(call, 0, &vector);
    if (elements && elements->kind == WL_OBJECT_OUTSIDE && !elements->allocation.home &&
        is_named(call, vector, "std::vector<") &&
        !strchr(wl_routine_string(call->callee, vector->name), ','))
        elements->allocation =
            (WlAllocation){WL_HOME_HOST, {0}, wl_site(m, call->node), "std::vector"};
    return wl_offset(m, first, index, MAX(wl_module_type(module, result->element)->size, 0));
}

enum {
    RESIZE,
    APPEND
};

static WlValue change_count(WlMachine *m, const WlCall *call, int how)
{
    const WlValue count = wl_load(m, count_address(m, call), &wl_size_type, NULL);
    WlTerm *elements = wl_load(m, call->arguments[0].term, &wl_pointer_type, NULL).term;
    const WlType *type = referent(call, 1);
    const gboolean is_own =
        elements->object && ((const WlObject *)elements->object)->kind == WL_OBJECT_LOCAL;
    WlValue result = wl_number(m, 0);
    if (how == APPEND && is_own && call->count == 2 && type && type->size > 0) {
        wl_copy(m, wl_offset(m, wl_plain(elements), count, type->size).term,
                call->arguments[1].term, type->size, NULL);
    } else {
        result = wl_call_unseen(m, call);
        wl_store(m, call->arguments[0].term, &wl_pointer_type,
                 wl_plain(new_elements(m, call, elements, 0)), NULL);
    }
    wl_store(m, count_address(m, call), &wl_size_type,
             how == APPEND ? wl_plain(wl_affine(m->terms, count.term, 1, 1))
                           : wl_argument(m, call, 1),
             NULL);
    return result;
}

static WlValue change_nothing(WlMachine *m, G_GNUC_UNUSED const WlCall *call,
                              G_GNUC_UNUSED int variant)
{
    return wl_number(m, 0);
}

/* Its elements may change through the iterator, but not their count. */
static WlValue iterator(WlMachine *m, const WlCall *call, G_GNUC_UNUSED int variant)
{
    wl_escape(m, wl_load(m, call->arguments[0].term, &wl_pointer_type, NULL).term);
    return wl_unknown(m, call->result_type, WL_ROLE_LOST, NULL);
}

/* A thrust::device_vector is held in the same way, but only its size is followed. */
static WlValue size_device_vector(WlMachine *m, const WlCall *call, G_GNUC_UNUSED int variant)
{
    const WlType *first = referent(call, 1);
    if (m->trace || !first || first->kind != WL_TYPE_INTEGER)
        return declined;
    return hold(m, call,
                wl_allocate(m, WL_HOME_DEVICE, declined, call->node, "device_vector")->address,
                call->arguments[1]);
}

/* The type of the elements shows only in what is returned: a reference, or a device_ptr. */
static WlValue device_element(WlMachine *m, const WlCall *call, G_GNUC_UNUSED int variant)
{
    const WlModule *module = call->callee->code->module;
    const WlType *pointer = wl_module_type(module, call->callee->function->result);
    WL_FOR_EACH(const WlField, field, module->fields,
                pointer->kind == WL_TYPE_RECORD ? pointer->fields : (WlSpan){0})
        pointer = wl_module_type(module, field->type);
    if (m->trace || pointer->kind != WL_TYPE_POINTER)
        return declined;
    const gint64 size = wl_module_type(module, pointer->element)->size;
    const WlValue first = wl_load(m, call->arguments[0].term, &wl_pointer_type, NULL),
                  count = count_elements(m, call, COUNT);
    WlObject *elements = first.term->kind == WL_TERM_SYMBOL ? first.term->object : NULL;
    if (elements && elements->allocation.home == WL_HOME_DEVICE && size > 0)
        elements->allocation.bytes =
            (WlValue){wl_affine(m->terms, count.term, size, 0), count.origin};
    const WlValue address =
        call->count > 1 ? wl_offset(m, first, wl_argument(m, call, 1), MAX(size, 0)) : first;

    if (!call->result_address)
        return address;
    wl_store(m, call->result_address, &wl_pointer_type, address, NULL);
    return wl_plain(call->result_address);
}

static WlValue raw_pointer(WlMachine *m, const WlCall *call, G_GNUC_UNUSED int variant)
{
    const WlType *pointee, *type = wl_parameter_type(call, 0, &pointee);
    const gboolean is_wrapped =
        type && (type->kind == WL_TYPE_RECORD || wl_routine_is(call->callee, WL_FUNCTION_METHOD));
    return !type        ? declined
           : is_wrapped ? wl_load(m, call->arguments[0].term, &wl_pointer_type, NULL)
                        : call->arguments[0];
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

/* Of nothing, of std::nullopt, or of an integer of the optional's own size. */
static WlValue set_optional(WlMachine *m, const WlCall *call, G_GNUC_UNUSED int variant)
{
    WlTerm *flag = flag_address(m, call);
    const WlType *optional, *pointee, *given = wl_parameter_type(call, 1, &pointee);
    wl_parameter_type(call, 0, &optional);
    given = given && given->flags & WL_TYPE_REFERENCE ? pointee : given;
    const gboolean empties =
        !given || g_str_has_suffix(wl_routine_string(call->callee, given->name), "nullopt_t");
    if (!flag || m->trace ||
        !(empties || (given->kind == WL_TYPE_INTEGER && 2 * given->size == optional->size)))
        return declined;
    if (!empties)
        wl_store(m, call->arguments[0].term, given, wl_argument(m, call, 1), NULL);
    wl_store(m, flag, &wl_bool_type, wl_number(m, !empties), NULL);
    return call->arguments[0];
}

static WlValue has_value(WlMachine *m, const WlCall *call, G_GNUC_UNUSED int variant)
{
    WlTerm *flag = flag_address(m, call);
    return flag ? wl_load(m, flag, &wl_bool_type, NULL) : declined;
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

const WlModel wl_container_models[] = {
    {"vector::vector", construct_vector, 0, 0},
    {"vector::resize", change_count, RESIZE, 0},
    {"vector::push_back", change_count, APPEND, 0},
    {"vector::size", count_elements, COUNT, 0},
    {"vector::empty", count_elements, IS_EMPTY, 0},
    {"vector::reserve", change_nothing, 0, 0},
    {"vector::operator[]", element, AT_INDEX, 0},
    {"vector::at", element, AT_INDEX, 0},
    {"vector::data", element, AT_INDEX, 0},
    {"vector::front", element, AT_INDEX, 0},
    {"vector::back", element, LAST, 0},
    {"vector::begin", iterator, 0, 0},
    {"vector::end", iterator, 0, 0},
    {"device_vector::device_vector", size_device_vector, 0, 0},
    {"device_vector::resize", size_device_vector, 0, 0},
    {"device_vector::size", count_elements, COUNT, 0},
    {"device_vector::data", device_element, 0, 0},
    {"device_vector::begin", device_element, 0, 0},
    {"device_vector::end", iterator, 0, 0},
    {"device_vector::operator[]", device_element, 0, 0},
    {"device_ptr::get", raw_pointer, 0, 0},
    {"raw_pointer_cast", raw_pointer, 0, 0},
    {"optional::optional", set_optional, 0, 0},
    {"optional::operator=", set_optional, 0, 0},
    {"optional::reset", set_optional, 0, 0},
    {"optional::has_value", has_value, 0, 0},
    {"optional::operator bool", has_value, 0, 0},
    {"optional::operator*", held_value, 0, 0},
    {"optional::operator->", held_value, 0, 0},
    {"optional::value", held_value, 0, 0},
    {"optional::value_or", value_or, 0, 0},
    {"span::span", construct_span, 0, 0},
    {"span::size", count_elements, COUNT, 0},
    {"span::operator[]", element, AT_INDEX, 0},
    {"span::data", element, AT_INDEX, 0},
    {"basic_string::basic_string", construct_string, 0, 0},
    {"basic_string::size", count_elements, COUNT, 0},
    {"basic_string::empty", count_elements, IS_EMPTY, 0},
    {"operator==", compare_texts, ARE_EQUAL, 0},
    {"operator!=", compare_texts, DIFFER, 0},
    {"strcmp", compare_texts, ORDER, 0},
    {"unique_ptr::unique_ptr", construct_owner, 0, 0},
    {"shared_ptr::shared_ptr", construct_owner, 0, 0},
    {0},
};
