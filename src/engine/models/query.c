/* Questions to the runtime about the device, answered for each target. */
#include "engine/models/models.h"
#include "hardware/occupancy.h"

typedef enum {
    LIMIT,
    MAJOR,
    MINOR,
    WARP_SIZE,
    SM_COUNT,
    THREADS_PER_SM,
    FROM_CAPABILITY, /* 1 from the capability in `detail` on */
} Answer;

typedef struct {
    const char *field; /* of cudaDeviceProp */
    guint element;
    int attribute; /* its cudaDeviceAttr, which is also its CUdevice_attribute */
    Answer answer;
    gsize detail; /* of a LIMIT, its offset in WlTarget */
} Property;

enum {
    LAST_SHAPE_ATTRIBUTE = 7
};

/* In the order of their attributes. */
static const Property properties[] = {
    {"maxThreadsPerBlock", 0, 1, LIMIT, offsetof(WlTarget, max_threads_per_block)},
    {"maxThreadsDim", 0, 2, LIMIT, offsetof(WlTarget, block[0])},
    {"maxThreadsDim", 1, 3, LIMIT, offsetof(WlTarget, block[1])},
    {"maxThreadsDim", 2, 4, LIMIT, offsetof(WlTarget, block[2])},
    {"maxGridSize", 0, 5, LIMIT, offsetof(WlTarget, grid[0])},
    {"maxGridSize", 1, 6, LIMIT, offsetof(WlTarget, grid[1])},
    {"maxGridSize", 2, 7, LIMIT, offsetof(WlTarget, grid[2])},
    {"sharedMemPerBlock", 0, 8, LIMIT, offsetof(WlTarget, smem_per_block_static)},
    {"totalConstMem", 0, 9, LIMIT, offsetof(WlTarget, constant_bytes)},
    {"warpSize", 0, 10, WARP_SIZE, 0},
    {"regsPerBlock", 0, 12, LIMIT, offsetof(WlTarget, regs_per_block)},
    {"multiProcessorCount", 0, 16, SM_COUNT, 0},
    {"maxThreadsPerMultiProcessor", 0, 39, THREADS_PER_SM, 0},
    {"major", 0, 75, MAJOR, 0},
    {"minor", 0, 76, MINOR, 0},
    {"sharedMemPerMultiprocessor", 0, 81, LIMIT, offsetof(WlTarget, smem_per_sm)},
    {"regsPerMultiprocessor", 0, 82, LIMIT, offsetof(WlTarget, regs_per_sm)},
    {"cooperativeLaunch", 0, 95, FROM_CAPABILITY, 600},
    {"sharedMemPerBlockOptin", 0, 97, LIMIT, offsetof(WlTarget, smem_per_block_optin)},
    {"maxBlocksPerMultiProcessor", 0, 106, LIMIT, offsetof(WlTarget, blocks_per_sm)},
    {"reservedSharedMemPerBlock", 0, 111, LIMIT, offsetof(WlTarget, smem_reserved_per_block)},
    {"clusterLaunch", 0, 120, FROM_CAPABILITY, 900},
};

static gint64 answer_for(const Property *property, const WlTarget *target)
{
    switch (property->answer) {
    case LIMIT:
        return G_STRUCT_MEMBER(gint64, target, property->detail);
    case MAJOR:
        return target->arch / 100;
    case MINOR:
        return target->arch % 100 / 10;
    case WARP_SIZE:
        return WL_WARP_SIZE;
    case SM_COUNT:
        return target->sms;
    case THREADS_PER_SM:
        return target->warps_per_sm * WL_WARP_SIZE;
    default:
        return target->arch >= property->detail;
    }
}

static WlValue property_value(WlMachine *m, const Property *property, const WlNode *call)
{
    const WlAnalysisRequest *request = m->setting->request;
    gint64 *values = wl_arena_new(&m->terms->arena, gint64, request->target_count);
    for (guint i = 0; i < request->target_count; i++) {
        values[i] = answer_for(property, &request->targets[i]);
        if (property->answer == SM_COUNT && values[i] == 0)
            return wl_plain(wl_symbol_of(m->terms, NULL, NULL, -2, WL_ROLE_HARDWARE,
                                         (WlInterval){1, G_MAXINT32}, NULL));
    }
    return wl_named(m, wl_plain(wl_per_target(m, values)), property->field, call->place, NULL);
}

static void fill_properties(WlMachine *m, const WlCall *call, WlTerm *address, const WlType *record)
{
    const WlModule *module = call->callee->code->module;
    wl_forget(m, address, record->size, WL_ROLE_HARDWARE);
    WL_FOR_EACH(const WlField, field, module->fields, record->fields) {
        const WlType *type = wl_module_type(module, field->type);
        type = type->kind == WL_TYPE_ARRAY ? wl_module_type(module, type->element) : type;
        const char *name = wl_module_string(module, field->name);
        for (const Property *property = properties;
             property < properties + G_N_ELEMENTS(properties); property++)
            if (*name == *property->field && g_str_equal(name, property->field))
                wl_store(
                    m,
                    wl_affine(m->terms, address, 1, field->offset + property->element * type->size),
                    type, property_value(m, property, call->node), NULL);
    }
}

/* Which GPU a cached value describes is not known, but the shapes of launches are alike on all. */
static const Property *shape_limit(const WlMachine *m, const WlNode *field, const WlNode *index)
{
    while (index && index->kind == WL_NODE_CONVERT)
        index = wl_child(m, index, 0);
    const gint64 element = !index ? 0 : index->kind == WL_NODE_INTEGER ? index->value : -1;
    for (const Property *property = properties; property->attribute <= LAST_SHAPE_ATTRIBUTE;
         property++)
        if (property->element == element &&
            g_str_equal(property->field, wl_module_string(m->frame->module, field->name)))
            return property;
    return NULL;
}

WlValue wl_as_device_property(WlMachine *m, WlValue value, const WlNode *address)
{
    WlTerm *term = value.term;
    if (term->kind != WL_TERM_SYMBOL || !(term->roles & (WL_ROLE_INPUT | WL_ROLE_LOST)) ||
        term->roles & (WL_ROLE_HARDWARE | WL_ROLE_POINTER | WL_ROLE_DECLARED))
        return value;
    const WlNode *field = address, *index = NULL;
    for (; field && (field->kind == WL_NODE_INDEX || field->kind == WL_NODE_CONVERT);
         field = wl_child(m, field, 0))
        index = field->kind == WL_NODE_INDEX ? wl_child(m, field, 1) : index;
    const WlNode *record = field && field->kind == WL_NODE_FIELD ? wl_child(m, field, 0) : NULL;
    const WlType *type = wl_type_of(m, record);
    if (type->kind == WL_TYPE_POINTER)
        type = wl_module_type(m->frame->module, type->element);
    if (!record || !g_str_equal(wl_module_string(m->frame->module, type->name), "cudaDeviceProp"))
        return value;
    const Property *property = shape_limit(m, field, index);
    if (property)
        return property_value(m, property, m->frame->statement ? m->frame->statement : address);
    value.term = wl_symbol_of(m->terms, term, term, -3, WL_ROLE_HARDWARE | WL_ROLE_LOST,
                              term->range, term->name);
    return value;
}

static WlValue get_properties(WlMachine *m, const WlCall *call, G_GNUC_UNUSED int variant)
{
    const WlType *record;
    if (!wl_parameter_type(call, 0, &record) || !record || call->count == 0)
        return (WlValue){0};
    fill_properties(m, call, call->arguments[0].term, record);
    return wl_status(m);
}

static WlValue return_properties(WlMachine *m, const WlCall *call, G_GNUC_UNUSED int variant)
{
    const WlObject *object =
        wl_temporary(m, wl_module_type(m->frame->module, call->result_type->element));
    fill_properties(m, call, object->address, object->type);
    return wl_plain(object->address);
}

static WlValue get_attribute(WlMachine *m, const WlCall *call, G_GNUC_UNUSED int variant)
{
    WlValue value = wl_unknown(m, &wl_int_type, WL_ROLE_HARDWARE, NULL);
    for (const Property *property = properties; property < properties + G_N_ELEMENTS(properties);
         property++)
        if (wl_equals(wl_argument(m, call, 1).term, property->attribute))
            value = property_value(m, property, call->node);
    wl_store(m, wl_argument(m, call, 0).term, &wl_int_type, value, NULL);
    return wl_status(m);
}

/* Registers are not known, so each answer is some value up to the one that ignores them. */
static WlValue up_to(WlMachine *m, WlTerm *most, guint32 roles)
{
    WlTerm *some = wl_symbol(m->terms, roles, (WlInterval){1, MAX(most->range.max, 2)}, NULL);
    return wl_plain(wl_operate(m->terms, WL_TERM_MIN, some, most));
}

static WlValue resident_blocks(WlMachine *m, const WlCall *call, G_GNUC_UNUSED int variant)
{
    const WlAnalysisRequest *request = m->setting->request;
    const WlTerm *kernel = wl_argument(m, call, 1).term;
    const WlInterval threads = wl_range_of(m, wl_argument(m, call, 2).term),
                     bytes = wl_range_of(m, wl_argument(m, call, 3).term);
    gint64 *most = wl_arena_new(&m->terms->arena, gint64, request->target_count);
    for (guint i = 0; i < request->target_count; i++) {
        const gint64 fixed = m->setting->static_shared(
            m->setting->kernels, kernel->roles == WL_ROLE_FUNCTION ? kernel->data : NULL, i);
        const WlBlockUse use = {(gint64)CLAMP(threads.min, 1, G_MAXINT32), 0,
                                fixed + (gint64)CLAMP(bytes.min, 0, G_MAXINT32)};
        most[i] = MAX(wl_occupancy(&request->targets[i], use).blocks_per_sm, 1);
    }
    /* 0 too, which is how a program finds that a launch cannot run. */
    WlTerm *some = wl_symbol(m->terms, WL_ROLE_HARDWARE | WL_ROLE_KERNEL_QUERY,
                             (WlInterval){0, G_MAXINT16}, NULL);
    wl_store(m, wl_argument(m, call, 0).term, &wl_int_type,
             wl_plain(wl_operate(m->terms, WL_TERM_MIN, some, wl_per_target(m, most))), NULL);
    return wl_status(m);
}

static WlValue legal_block(WlMachine *m, const WlCall *call, const WlTerm *kernel, WlTerm *limit)
{
    const WlRoutine *routine = kernel->roles == WL_ROLE_FUNCTION ? kernel->data : NULL;
    WlTerm *most = property_value(m, &properties[0], call->node).term;
    if (routine && routine->function->max_threads > 0)
        most = wl_operate(m->terms, WL_TERM_MIN, most,
                          wl_constant(m->terms, routine->function->max_threads));
    if (limit && wl_range_of(m, limit).min > 0)
        most = wl_operate(m->terms, WL_TERM_MIN, most, limit);
    return up_to(m, most, WL_ROLE_LEGAL_BLOCK | WL_ROLE_HARDWARE | WL_ROLE_KERNEL_QUERY);
}

static WlValue best_block(WlMachine *m, const WlCall *call, G_GNUC_UNUSED int variant)
{
    wl_store(m, wl_argument(m, call, 0).term, &wl_int_type,
             up_to(m, wl_constant(m->terms, G_MAXINT32), WL_ROLE_HARDWARE), NULL);
    wl_store(m, wl_argument(m, call, 1).term, &wl_int_type,
             legal_block(m, call, wl_argument(m, call, 2).term, wl_argument(m, call, 4).term),
             NULL);
    return wl_status(m);
}

static WlValue kernel_attributes(WlMachine *m, const WlCall *call, G_GNUC_UNUSED int variant)
{
    const WlType *record;
    if (!wl_parameter_type(call, 0, &record) || !record || call->count < 2)
        return (WlValue){0};
    const WlModule *module = call->callee->code->module;
    wl_forget(m, call->arguments[0].term, record->size, WL_ROLE_HARDWARE | WL_ROLE_KERNEL_QUERY);
    WL_FOR_EACH(const WlField, field, module->fields, record->fields)
        if (g_str_equal(wl_module_string(module, field->name), "maxThreadsPerBlock"))
            wl_store(m, wl_affine(m->terms, call->arguments[0].term, 1, field->offset),
                     &wl_int_type, legal_block(m, call, call->arguments[1].term, NULL), NULL);
    return wl_status(m);
}

const WlModel wl_query_models[] = {
    {"cudaGetDeviceProperties", get_properties, 0, 0},

    {"at::cuda::getCurrentDeviceProperties", return_properties, 0, 0},
    {"at::cuda::getDeviceProperties", return_properties, 0, 0},
    {"cudaDeviceGetAttribute", get_attribute, 0, 0},
    {"cuDeviceGetAttribute", get_attribute, 0, 0},
    {"cudaFuncGetAttributes", kernel_attributes, 0, 0},
    {"cudaOccupancyMaxActiveBlocksPerMultiprocessor", resident_blocks, 0, 0},
    {"cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags", resident_blocks, 0, 0},
    {"cudaOccupancyMaxPotentialBlockSize", best_block, 0, 0},
    {"cudaOccupancyMaxPotentialBlockSizeWithFlags", best_block, 0, 0},
    {"cudaOccupancyMaxPotentialBlockSizeVariableSMem", best_block, 0, 0},
    {"cudaOccupancyMaxPotentialBlockSizeVariableSMemWithFlags", best_block, 0, 0},
    {0},
};
