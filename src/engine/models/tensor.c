/* PyTorch's tensors and device guards. A tensor is a handle, from which its sizes and the address
 * of its data follow. */

#include "engine/models/tensor.h"

#include "engine/models/models.h"
#include "engine/terms/algebra.h"
#include "engine/terms/rewrite.h"

enum {
    MOST_RANK = 8
};
/* The tags of what follows from a handle. That of a size is SIZE plus its dimension, which counts
 * from the end if it is negative. */
enum {
    ELEMENTS = 7000,
    SIZES,
    DATA,
    RANK,
    SIZE = RANK + 1 + MOST_RANK
};

/* Of a tensor that the run made. It is the `data` of its handle. */
typedef struct {
    guint rank;
    WlValue sizes[MOST_RANK];
    WlSite site;
    gboolean is_resized; /* perhaps, and through any copy of the handle */
} Shape;

static const WlValue declined;
static const WlInterval ANY_SIZE = {0, G_MAXINT64};
static const guint32 MADE = WL_ROLE_LOST | WL_ROLE_POINTER | WL_ROLE_TENSOR_DATA;

static WlTerm *handle_of(WlMachine *m, const WlCall *call)
{
    return !m->trace && call->count > 0
               ? wl_load(m, call->arguments[0].term, &wl_pointer_type, NULL).term
               : NULL;
}

static const Shape *shape_of(const WlTerm *handle)
{
    const Shape *shape =
        handle->kind == WL_TERM_SYMBOL && handle->roles == MADE && !handle->operands[0]
            ? handle->data
            : NULL;
    return shape && !shape->is_resized ? shape : NULL;
}

void wl_expose_tensors(WlMachine *m, WlTerm *address)
{
    const WlObject *holder = wl_pointee(m, address).object;
    guint count = 0;
    const WlCell *cells = holder ? wl_memory_cells(m->state.memory, holder, &count) : NULL;
    for (guint i = 0; i < count; i++) {
        g_autoptr(GPtrArray) handles = g_ptr_array_new();
        if (cells[i].type && cells[i].value.term->roles & WL_ROLE_TENSOR_DATA)
            wl_term_symbols(m->terms, cells[i].value.term, WL_ROLE_TENSOR_DATA, handles);
        for (guint k = 0; k < handles->len; k++)
            if (shape_of(handles->pdata[k]))
                ((Shape *)((WlTerm *)handles->pdata[k])->data)->is_resized = TRUE;
    }
}

static guint32 role_of(const WlTerm *handle)
{
    return handle->roles & (WL_ROLE_LOST | WL_ROLE_CUT_SHORT) ? WL_ROLE_LOST : WL_ROLE_INPUT;
}

static WlTerm *property(WlTerms *terms, WlTerm *handle, gint64 tag, guint32 roles, WlInterval range)
{
    return wl_symbol_of(terms, handle, NULL, tag, roles | role_of(handle), range, NULL);
}

static WlValue named(WlTerm *symbol, const char *name)
{
    symbol->name = symbol->name ? symbol->name : name;
    return wl_plain(symbol);
}

gboolean wl_is_tensor_size(const WlTerm *symbol)
{
    return symbol->kind == WL_TERM_SYMBOL && symbol->operands[0] && !symbol->operands[1] &&
           (symbol->tag == ELEMENTS || (symbol->tag > RANK && symbol->tag < SIZE + MOST_RANK));
}

void wl_relate_tensor_sizes(WlTerms *terms, const GPtrArray *symbols, GPtrArray *conditions)
{
    for (guint i = 0; i < symbols->len; i++) {
        WlTerm *size = symbols->pdata[i], *product = size;
        if (!wl_is_tensor_size(size) || size->tag == ELEMENTS)
            continue;
        /* A dimension that counts from the end may be one of those that count from the start. */
        for (guint k = 0; k < i; k++) {
            WlTerm *other = symbols->pdata[k];
            if (wl_is_tensor_size(other) && other->operands[0] == size->operands[0] &&
                other->tag != ELEMENTS)
                product = wl_multiply(terms, product, other);
        }
        WlTerm *elements = property(terms, size->operands[0], ELEMENTS, 0, ANY_SIZE),
               *one = wl_constant(terms, 1);
        g_ptr_array_add(conditions, wl_at_least(terms, elements, product));
        g_ptr_array_add(conditions, wl_either(terms, wl_at_least(terms, size, one),
                                              wl_not(terms, wl_at_least(terms, elements, one))));
    }
}

static WlValue size_along(WlMachine *m, WlTerm *handle, WlTerm *along, const char *name)
{
    const WlInterval index = wl_range_of(m, along);
    const Shape *shape = shape_of(handle);
    const WlInterval rank =
        shape ? wl_point(shape->rank)
              : wl_range_of(m, property(m->terms, handle, RANK, 0, (WlInterval){0, 64}));
    const WlWide dimension = index.min < 0 && wl_is_point(rank) ? rank.min + index.min : index.min;
    if (!wl_is_point(index) || dimension < -MOST_RANK || dimension >= MOST_RANK)
        return wl_plain(
            wl_symbol_of(m->terms, handle, along, SIZE, role_of(handle), ANY_SIZE, name));
    if (shape && dimension >= 0 && dimension < shape->rank)
        return shape->sizes[dimension];
    return named(property(m->terms, handle, SIZE + (gint64)dimension, 0, ANY_SIZE), name);
}

static WlValue size(WlMachine *m, const WlCall *call, G_GNUC_UNUSED int variant)
{
    WlTerm *handle = handle_of(m, call);
    return handle && call->count == 2
               ? size_along(m, handle, wl_argument(m, call, 1).term, wl_name_of_call(m, call))
               : declined;
}

static WlValue count_elements(WlMachine *m, const Shape *shape)
{
    WlValue count = wl_number(m, 1);
    for (guint i = 0; i < shape->rank; i++)
        count = wl_binary(m, WL_OP_MULTIPLY, &wl_long_type, count, shape->sizes[i], NULL);
    return count;
}

static WlValue count(WlMachine *m, const WlCall *call, int tag)
{
    WlTerm *handle = handle_of(m, call);
    const Shape *shape = handle ? shape_of(handle) : NULL;
    if (shape)
        return tag == RANK ? wl_number(m, shape->rank) : count_elements(m, shape);
    return handle ? named(property(m->terms, handle, tag, 0,
                                   tag == RANK ? (WlInterval){0, 64} : ANY_SIZE),
                          wl_name_of_call(m, call))
                  : declined;
}

static WlValue give(WlMachine *m, const WlCall *call, WlTerm *handle)
{
    WlTerm *result =
        call->result_address ? call->result_address : wl_temporary(m, &wl_pointer_type)->address;
    wl_store(m, result, &wl_pointer_type, wl_plain(handle), NULL);
    return wl_plain(result);
}

static WlValue same_sizes(WlMachine *m, const WlCall *call, G_GNUC_UNUSED int variant)
{
    const WlType *pointee;
    wl_parameter_type(call, 0, &pointee);
    WlTerm *handle = pointee ? handle_of(m, call) : NULL;
    const Shape *shape = handle ? shape_of(handle) : NULL;
    if (shape) {
        handle = wl_symbol(m->terms, MADE, wl_type_range(&wl_pointer_type), NULL);
        handle->data = (gpointer)shape;
    }
    return handle ? give(m, call, handle) : declined;
}

static WlValue change_sizes(WlMachine *m, const WlCall *call, G_GNUC_UNUSED int variant)
{
    if (!handle_of(m, call))
        return declined;
    wl_expose_tensors(m, call->arguments[0].term);
    wl_forget(m, call->arguments[0].term, sizeof(gpointer), WL_ROLE_LOST);
    return call->arguments[0];
}

/* An ArrayRef holds an address and a count. That of a tensor's sizes leads back to the tensor. */
static WlTerm *owner_of(const WlTerm *elements)
{
    return elements->kind == WL_TERM_SYMBOL && elements->tag == SIZES ? elements->operands[0]
                                                                      : NULL;
}

static WlValue list_sizes(WlMachine *m, const WlCall *call, G_GNUC_UNUSED int variant)
{
    WlTerm *handle = handle_of(m, call);
    if (!handle || !call->result_address)
        return declined;
    wl_store(m, wl_affine(m->terms, call->result_address, 1, sizeof(gpointer)), &wl_size_type,
             count(m, call, RANK), NULL);
    return give(
        m, call,
        property(m->terms, handle, SIZES, WL_ROLE_POINTER, wl_type_range(&wl_pointer_type)));
}

static WlValue listed_size(WlMachine *m, const WlCall *call, G_GNUC_UNUSED int variant)
{
    WlTerm *elements = handle_of(m, call);
    return elements && owner_of(elements) && call->count == 2
               ? size_along(m, owner_of(elements), wl_argument(m, call, 1).term,
                            wl_name_of_call(m, call))
               : declined;
}

static WlValue construct_list(WlMachine *m, const WlCall *call, G_GNUC_UNUSED int variant)
{
    const WlType *pointee, *type = wl_parameter_type(call, 1, &pointee);
    if (m->trace || call->count != 2 || !type ||
        !strstr(wl_routine_string(call->callee, (pointee ? pointee : type)->name),
                "std::initializer_list<"))
        return declined;
    wl_copy(m, call->arguments[0].term, call->arguments[1].term, 2 * sizeof(gpointer), NULL);
    return call->arguments[0];
}

/* The sizes are argument `index`. */
static WlValue make(WlMachine *m, const WlCall *call, int index)
{
    const WlType *pointee, *type = wl_parameter_type(call, (guint)index, &pointee);
    const gboolean has_sizes = !m->trace && call->result_address && type &&
                               strstr(wl_routine_string(call->callee, type->name), "ArrayRef<");
    WlTerm *elements =
        has_sizes ? wl_load(m, call->arguments[index].term, &wl_pointer_type, NULL).term : NULL;
    if (!elements || owner_of(elements))
        return elements ? give(m, call,
                               shape_of(owner_of(elements))
                                   ? wl_unknown(m, &wl_pointer_type, WL_ROLE_LOST, NULL).term
                                   : owner_of(elements))
                        : declined;
    const WlInterval rank =
        wl_load(m, wl_affine(m->terms, call->arguments[index].term, 1, sizeof(gpointer)),
                &wl_size_type, NULL)
            .term->range;
    if (!wl_is_point(rank) || rank.min > MOST_RANK)
        return declined;
    Shape *shape = wl_arena_new(&m->terms->arena, Shape, 1);
    *shape = (Shape){.rank = (guint)rank.min, .site = wl_site(m, call->node)};
    for (guint i = 0; i < shape->rank; i++)
        shape->sizes[i] = wl_load(m, wl_affine(m->terms, elements, 1, (WlWide)i * sizeof(gint64)),
                                  &wl_long_type, NULL);
    WlTerm *handle = wl_symbol(m->terms, MADE, wl_type_range(&wl_pointer_type), NULL);
    handle->data = shape;
    return give(m, call, handle);
}

/* PyTorch refuses to give the data as another type than the tensor's own. */
static WlValue address_of_data(WlMachine *m, WlTerm *handle, const WlType *pointer)
{
    const Shape *shape = shape_of(handle);
    const WlType *type = wl_module_type(m->frame->module, pointer->element);
    const gint64 element = type->kind == WL_TYPE_VOID ? 0 : type->size;
    WlTerm *address = wl_symbol_of(m->terms, handle, wl_constant(m->terms, element), DATA,
                                   WL_ROLE_INPUT | WL_ROLE_POINTER | WL_ROLE_TENSOR_DATA,
                                   wl_type_range(&wl_pointer_type), NULL);
    WlObject *buffer = shape && element > 0 ? wl_pointee(m, address).object : NULL;
    if (buffer)
        buffer->allocation =
            (WlAllocation){WL_HOME_DEVICE,
                           wl_plain(wl_affine(m->terms, count_elements(m, shape).term, element, 0)),
                           shape->site, "new tensor"};
    return wl_plain(address);
}

static WlValue data(WlMachine *m, const WlCall *call, G_GNUC_UNUSED int variant)
{
    WlTerm *handle = handle_of(m, call);
    return handle && call->result_type->kind == WL_TYPE_POINTER
               ? address_of_data(m, handle, call->result_type)
               : declined;
}

/* `input.size(2)`, from the name of a call of another of its methods. */
static const char *name_of_size(WlMachine *m, const char *call, gint64 dimension)
{
    const char *dot = strrchr(call, '.');
    g_autofree char *name =
        g_strdup_printf("%.*ssize(%jd)", dot ? (int)(dot + 1 - call) : 0, call, dimension);
    return memcpy(wl_arena_alloc(&m->terms->arena, strlen(name) + 1), name, strlen(name));
}

/* It holds the address, the sizes and the strides. The tensor is taken to be contiguous, which a
 * new one is; that only decides which inputs count as ordinary for the others. */
static WlValue packed_accessor(WlMachine *m, const WlCall *call, G_GNUC_UNUSED int variant)
{
    WlTerm *handle = handle_of(m, call), *result = call->result_address;
    const WlModule *module = m->frame->module;
    if (!handle || !result || call->result_type->fields.count != 3)
        return declined;
    const WlField *fields = wl_span_row(module->fields, call->result_type->fields, 0);
    const WlType *sizes = wl_module_type(module, fields[1].type),
                 *index = wl_module_type(module, sizes->element);
    wl_store(m, result, &wl_pointer_type,
             address_of_data(m, handle, wl_module_type(module, fields[0].type)), NULL);
    WlValue stride = wl_number(m, 1);
    for (gint64 i = sizes->count; i-- > 0;) {
        const WlValue size = size_along(m, handle, wl_constant(m->terms, i),
                                        name_of_size(m, wl_name_of_call(m, call), i));
        for (guint k = 1; k <= 2; k++)
            wl_store(m, wl_affine(m->terms, result, 1, fields[k].offset + i * index->size), index,
                     wl_convert(m, k == 1 ? size : stride, &wl_long_type, index), NULL);
        stride = wl_binary(m, WL_OP_MULTIPLY, &wl_long_type, stride, size, NULL);
    }
    return wl_plain(result);
}

static WlValue select_device(WlMachine *m, G_GNUC_UNUSED const WlCall *call,
                             G_GNUC_UNUSED int variant)
{
    m->selects_device = TRUE;
    return declined;
}

/* PyTorch's own headers have most methods in a base class. */
#define METHOD(name, ...)                                                                          \
    {"at::Tensor::" name, __VA_ARGS__, 0}, {"at::TensorBase::" name, __VA_ARGS__, 0},              \
        {"torch::stable::Tensor::" name, __VA_ARGS__, 0}
#define FUNCTION(name, run) {"at::" name, run, 0, 0}, {"torch::" name, run, 0, 0}
#define FACTORY(name) FUNCTION(name, make), FUNCTION(name "_like", same_sizes)
#define GUARD(space, name) {space name "::" name, select_device, 0, WL_EFFECT_SETS_DEVICE}

const WlModel wl_tensor_models[] = {
    METHOD("size", size, 0),
    METHOD("numel", count, ELEMENTS),
    METHOD("dim", count, RANK),
    METHOD("sizes", list_sizes, 0),
    METHOD("contiguous", same_sizes, 0),
    METHOD("clone", same_sizes, 0),
    METHOD("detach", same_sizes, 0),
    METHOD("to", same_sizes, 0),
    METHOD("new_empty", make, 1),
    METHOD("new_zeros", make, 1),
    METHOD("new_ones", make, 1),
    METHOD("new_full", make, 1),
    METHOD("resize_", change_sizes, 0),
    METHOD("resize_as_", change_sizes, 0),
    METHOD("set_", change_sizes, 0),
    METHOD("squeeze_", change_sizes, 0),
    METHOD("unsqueeze_", change_sizes, 0),
    METHOD("transpose_", change_sizes, 0),
    METHOD("data", data, 0),
    METHOD("data_ptr", data, 0),
    METHOD("const_data_ptr", data, 0),
    METHOD("mutable_data_ptr", data, 0),
    METHOD("packed_accessor", packed_accessor, 0),
    METHOD("packed_accessor32", packed_accessor, 0),
    METHOD("packed_accessor64", packed_accessor, 0),
    {"c10::ArrayRef::ArrayRef", construct_list, 0, 0},
    {"c10::ArrayRef::operator[]", listed_size, 0, 0},
    FACTORY("empty"),
    FACTORY("zeros"),
    FACTORY("ones"),
    FACTORY("full"),
    FACTORY("rand"),
    FACTORY("randn"),
    GUARD("c10::cuda::", "CUDAGuard"),
    GUARD("c10::cuda::", "OptionalCUDAGuard"),
    GUARD("c10::cuda::", "CUDAStreamGuard"),
    GUARD("c10::", "DeviceGuard"),
    GUARD("torch::stable::accelerator::", "DeviceGuard"),
    GUARD("c10::", "OptionalDeviceGuard"),
    {"c10::cuda::set_device", select_device, 0, WL_EFFECT_SETS_DEVICE},
    {0},
};
