/* Where a number came from, and which calls led to a launch. */
#include "facts/record.h"
#include "launch/launch.h"

enum {
    LONGEST_TRAIL = 6,
    MOST_CALLS = 64
};

static gboolean is_number(const WlTerm *term)
{
    return !wl_is_float(term) && !(term->roles & (WL_ROLE_OBJECT | WL_ROLE_FUNCTION)) &&
           !(term->kind == WL_TERM_SYMBOL && term->roles & WL_ROLE_POINTER);
}

static gboolean is_step(const WlOrigin *origin)
{
    return origin->kind >= WL_ORIGIN_VALUE && origin->kind <= WL_ORIGIN_DECLARED && origin->name &&
           *origin->name && is_number(origin->term);
}

static WlStep step_of(WlFacts *facts, const WlAlternative *alternative, const WlOrigin *origin)
{
    WlStep step = {.value = wl_operand_range(alternative, origin->term),
                   .name = wl_record_text(facts, origin->name)};
    if (origin->kind == WL_ORIGIN_ARGUMENT) {
        step.kind = WL_STEP_ARGUMENT;
        step.place = wl_record_site(
            facts, (WlSite){origin->context->caller->code->module, origin->context->call});
        return step;
    }
    step.place = wl_record_place(facts, origin->site.module, origin->place);
    if (origin->kind == WL_ORIGIN_DECLARED) {
        step.kind = WL_STEP_DECLARED;
        step.value = (WlRange){(gint64)origin->term->range.min, (gint64)origin->term->range.max};
    } else if (origin->site.node) {
        step.text = wl_record_string(facts, origin->site.module, origin->site.node->text);
    }
    return step;
}

WlSpan wl_record_trail(WlFacts *facts, const WlAlternative *alternative, const WlOrigin *origin)
{
    if (!origin)
        return (WlSpan){0};
    const guint first = facts->steps->len;
    g_autoptr(GPtrArray) origins =
        wl_origins_on_path(alternative->machine->terms, alternative->path, origin);
    for (guint i = 0; i < origins->len && facts->steps->len - first < LONGEST_TRAIL; i++) {
        if (!is_step(origins->pdata[i]))
            continue;
        const WlStep step = step_of(facts, alternative, origins->pdata[i]);
        gboolean told = !step.place.line;
        WL_FOR_EACH(const WlStep, earlier, facts->steps, wl_rows_since(facts->steps, first))
            told |= earlier->name == step.name && earlier->place.line == step.place.line;
        if (!told)
            g_array_append_val(facts->steps, step);
    }
    return wl_record_story(facts, first);
}

WlSpan wl_record_calls(WlFacts *facts, const WlContext *context)
{
    const guint first = facts->steps->len;
    for (; context && facts->steps->len - first < MOST_CALLS; context = context->outer) {
        if (wl_routine_is(context->caller, WL_FUNCTION_SYSTEM))
            continue;
        const WlStep step = {
            .kind = WL_STEP_CALL,
            .place = wl_record_site(facts, (WlSite){context->caller->code->module, context->call}),
            .name = wl_record_text(
                facts, wl_routine_string(context->callee, context->callee->function->name))};
        g_array_append_val(facts->steps, step);
    }
    return wl_record_story(facts, first);
}

static gboolean takes_as_template_argument(const WlRoutine *routine, const WlRoutine *kernel)
{
    const char *arguments = strchr(wl_routine_string(routine, routine->function->name), '<');
    const char *name = kernel ? wl_routine_string(kernel, kernel->function->base_name) : "";
    const char *found = arguments && *name ? strstr(arguments, name) : NULL;
    return found && strchr("<& ", found[-1]) && strchr("<>,(", found[strlen(name)]) &&
           !wl_routine_is(routine, WL_FUNCTION_LAMBDA);
}

WlMoment wl_blame(const WlAlternative *alternative, WlMoment moment, const WlOrigin *origin,
                  const WlRoutine *kernel)
{
    g_autoptr(GPtrArray) origins =
        wl_origins_on_path(alternative->machine->terms, alternative->path, origin);
    WlMoment blamed = moment;
    for (const WlContext *context = moment.context; context; context = context->outer) {
        gboolean passes = takes_as_template_argument(context->callee, kernel);
        for (guint i = 0; i < origins->len && !passes; i++) {
            const WlOrigin *step = origins->pdata[i];
            passes = step->kind == WL_ORIGIN_ARGUMENT && step->context == context &&
                     step->term->roles & (WL_ROLE_FUNCTION | WL_ROLE_OBJECT);
        }
        if (passes && context->call->place.line &&
            !wl_routine_is(context->caller, WL_FUNCTION_SYSTEM))
            blamed = (WlMoment){context->caller, context->call, context->outer, moment.path};
    }
    return blamed;
}

gboolean wl_is_placeholder(const WlAlternative *alternative, const WlOrigin *origin)
{
    g_autoptr(GPtrArray) origins =
        wl_origins_on_path(alternative->machine->terms, alternative->path, origin);
    gboolean computed = FALSE;
    for (guint i = 0; i < origins->len; i++) {
        const WlOrigin *step = origins->pdata[i];
        if (step->kind == WL_ORIGIN_VALUE && !step->sources[0] && step->term->range.max <= 0)
            return TRUE;
        computed |= step->kind == WL_ORIGIN_DIVISION && wl_is_constant(step->term) &&
                    wl_equals(step->term, 0);
    }
    return !computed;
}

gboolean wl_is_axis_name(const char *name)
{
    const gsize length = strlen(name);
    return length > 0 && name[length - 1] >= 'x' && name[length - 1] <= 'z' &&
           (length == 1 || strchr(".>", name[length - 2]));
}

static const char *name_among(const WlLaunchCase *c, const WlTerm *symbol, const WlOrigin *story,
                              gboolean takes_parameters)
{
    const char *name = NULL;
    g_autoptr(GPtrArray) origins = wl_origins_on_path(c->terms, c->alternative->path, story);
    for (guint i = 0; i < origins->len; i++) {
        const WlOrigin *origin = origins->pdata[i];
        if (is_step(origin) && wl_unwrapped(origin->term) == symbol &&
            !wl_is_axis_name(origin->name) && !strchr(origin->name, ':') &&
            ((!name && takes_parameters) || origin->kind != WL_ORIGIN_ARGUMENT) &&
            (!name || origin->kind == WL_ORIGIN_VALUE))
            name = origin->name;
    }
    return name;
}

/* A parameter or a member has its own name. The result of a call goes by the first variable that
 * was given it, if there is one. */
const char *wl_name_of_input(const WlLaunchCase *c, WlTerm *symbol)
{
    const char *own = symbol->name && *symbol->name && !g_str_equal(symbol->name, "this")
                          ? symbol->name
                          : NULL,
               *given = NULL;
    if (own && !symbol->birth && !strpbrk(own, "[(.>"))
        return own;
    const WlLaunchEvent *event = c->event;
    for (guint i = 0; i < 7 + event->argument_count && !given; i++) {
        const WlValue value = i < 3    ? event->grid[i]
                              : i < 6  ? event->block[i - 3]
                              : i == 6 ? event->bytes
                                       : wl_launch_argument(event, i - 7);
        given = value.term && value.term->symbols & symbol->symbols
                    ? name_among(c, symbol, value.origin, !own || symbol->birth)
                    : NULL;
    }
    return given ? given : own;
}
