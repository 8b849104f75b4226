/* The pieces of a counter-example, in the names that the source uses. */
#include "launch/execution.h"

#include "engine/terms/rewrite.h"

static const char *position(const WlExecution *x, const gint64 index[3], const gint64 shape[3])
{
    WlVerdicts *verdicts = x->c->verdicts;
    if (shape[2] > 1)
        return wl_words(verdicts, "(%jd, %jd, %jd)", index[0], index[1], index[2]);
    return shape[1] > 1 ? wl_words(verdicts, "(%jd, %jd)", index[0], index[1])
                        : wl_words(verdicts, "%jd", index[0]);
}

const char *wl_words_for_thread(const WlExecution *x, guint thread, gboolean and_block)
{
    const gint64 *block = x->sample->block, *grid = x->sample->grid;
    const gint64 index[] = {thread % block[0], thread / block[0] % block[1],
                            thread / block[0] / block[1]};
    const char *name = wl_words(x->c->verdicts, "thread %s", position(x, index, block));
    return and_block && MAX(grid[0], MAX(grid[1], grid[2])) > 1
               ? wl_words(x->c->verdicts, "%s of block %s", name, position(x, x->block_index, grid))
               : name;
}

int wl_part_of_buffer(const WlExecution *x, const WlObject *object)
{
    for (guint i = 0; i < x->c->summary->parts->len; i++)
        if (x->buffers[i] == object)
            return (int)i;
    return -1;
}

static const char *name_of_part(const WlExecution *x, const WlArgumentPart *part)
{
    const WlRoutine *kernel = x->c->summary->kernel;
    const WlModule *module = kernel->code->module;
    const WlVariable *parameter = wl_routine_parameter(kernel, part->parameter);
    const char *name = wl_module_string(module, parameter->name);
    WL_FOR_EACH(const WlField, field, module->fields,
                wl_module_type(module, parameter->type)->fields)
        if (field->offset == part->offset && field->name)
            return wl_words(x->c->verdicts, "%s.%s", name, wl_module_string(module, field->name));
    return name;
}

const char *wl_words_for_object(const WlExecution *x, const WlObject *object)
{
    const int part = wl_part_of_buffer(x, object);
    if (part >= 0)
        return name_of_part(x, &g_array_index(x->c->summary->parts, WlArgumentPart, part));
    return object->variable ? wl_module_string(object->module, object->variable->name) : "memory";
}

gint64 wl_element_bytes(const WlExecution *x, const WlEvent *access)
{
    const int part = wl_part_of_buffer(x, access->object);
    const WlType *type = access->object->type;
    if (part >= 0) {
        type = wl_module_type(x->c->summary->kernel->code->module,
                              wl_part_at(x->c, part)->type->element);
        return type->size > 1 ? type->size : MAX(access->size, 1);
    }
    while (type && type->kind == WL_TYPE_ARRAY)
        type = wl_module_type(access->object->module, type->element);
    /* A buffer of bytes is usually carved into other types. */
    return type && type->size > 1 ? type->size : MAX(access->size, 1);
}

const char *wl_words_for_element(const WlExecution *x, const WlEvent *access, gint64 offset)
{
    const WlObject *object = access->object;
    WlVerdicts *verdicts = x->c->verdicts;
    const char *text = wl_words_for_object(x, object);
    const WlType *type = object->type;
    if (type && type->kind != WL_TYPE_ARRAY)
        return text;
    for (const WlType *row;
         type && (row = wl_module_type(object->module, type->element))->kind == WL_TYPE_ARRAY &&
         row->size > 0 && offset >= 0;
         type = row) {
        text = wl_words(verdicts, "%s[%jd]", text, offset / row->size);
        offset %= row->size;
    }
    return wl_words(verdicts, "%s[%jd]", text,
                    (gint64)wl_floor_divide(offset, wl_element_bytes(x, access)));
}

const char *wl_words_for_access(const WlEvent *access)
{
    return access->kind == WL_EVENT_READ    ? "reads"
           : access->kind == WL_EVENT_WRITE ? "writes"
                                            : "updates";
}

const char *wl_words_for_deed(const WlExecution *x, const WlEvent *access, guint thread,
                              gint64 offset)
{
    return wl_words(x->c->verdicts, "%s %s %s",
                    wl_words_for_thread(x, thread, wl_is_global(access->object)),
                    wl_words_for_access(access), wl_words_for_element(x, access, offset));
}

static gboolean bears_on_block(const WlExecution *x, WlTerm *input)
{
    const WlLaunchCase *c = x->c;
    gboolean bears = wl_term_contains(c->terms, c->bytes, input);
    for (guint axis = 0; axis < 3; axis++)
        bears |= wl_term_contains(c->terms, c->block[axis], input) ||
                 ((x->block_index[axis] || c->summary->grid_may_steer) &&
                  wl_term_contains(c->terms, c->grid[axis], input));
    for (guint i = 0; i < c->summary->parts->len && !bears; i++) {
        const WlObject *buffer = x->sample->buffers[i];
        WlTerm *given = buffer && buffer->allocation.bytes.term ? buffer->allocation.bytes.term
                        : wl_part_at(c, i)->may_steer ? wl_argument_value(c, wl_part_at(c, i)).term
                                                      : NULL;
        bears = given && !wl_is_float(given) && wl_term_contains(c->terms, given, input);
    }
    return bears;
}

GPtrArray *wl_inputs_of_block(const WlExecution *x)
{
    GPtrArray *inputs = g_ptr_array_copy((GPtrArray *)wl_inputs_of(x->c), NULL, NULL);
    for (guint i = inputs->len; i-- > 0;)
        if (!bears_on_block(x, inputs->pdata[i]))
            g_ptr_array_remove_index(inputs, i);
    return inputs;
}

const char *wl_words_for_block_inputs(const WlExecution *x)
{
    g_autoptr(GPtrArray) inputs = wl_inputs_of_block(x);
    return wl_words_for_symbols(x->c, x->sample->path, inputs);
}

const char *wl_words_for_setting(const WlExecution *x)
{
    return wl_words(x->c->verdicts, "%s%sin a block of %s thread%s, ",
                    x->sample->mode == WL_RUN_ONWARDS ? "on data that gets this far, " : "",
                    wl_words_for_block_inputs(x), wl_words_for_shape(x->c, x->sample->block),
                    x->threads > 1 ? "s" : "");
}
