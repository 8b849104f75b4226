#include "engine/interp/views.h"

static WlView *view_of(WlViews *views, const WlAnalysisRequest *request, const WlTarget *target)
{
    g_autofree const WlModule **modules = g_new(const WlModule *, 1 + request->other_count);
    guint count = 0;
    for (guint i = 0; i <= request->other_count; i++) {
        const WlTranslation *unit = i ? request->others[i - 1] : request->unit;
        if (!target)
            modules[count++] = wl_translation_host(unit);
        else if (i == 0 || !request->is_host_only || !request->is_host_only[i - 1])
            modules[count++] =
                wl_translation_device(unit, (WlArch){target->compiled_arch, target->variant});
    }
    for (WlView *view = views->views; view < views->views + views->count; view++) {
        gboolean is_same = view->program->code_count == count;
        for (guint i = 0; is_same && i < count; i++)
            is_same = view->program->codes[i].module == modules[i];
        if (is_same)
            return view;
    }
    views->views[views->count] = (WlView){wl_program_new(modules, count), 0};
    return &views->views[views->count++];
}

void wl_views_init(WlViews *views, const WlAnalysisRequest *request)
{
    views->count = 0;
    view_of(views, request, NULL);
    for (guint i = 0; i < request->target_count; i++)
        view_of(views, request, &request->targets[i])->targets |= wl_target_bit(i);
}

void wl_views_clear(WlViews *views)
{
    for (guint i = 0; i < views->count; i++)
        wl_program_free(views->views[i].program);
}

const WlRoutine *wl_view_find(const WlView *view, const WlRoutine *routine)
{
    const WlProgram *program = view->program;
    const WlModule *module = routine->code->module;
    for (const WlCode *code = program->codes; code < program->codes + program->code_count; code++)
        if (code->module == module)
            return routine->function->body
                       ? &code->routines[routine->function - wl_module_function(module, 0)]
                       : NULL;
    const WlRoutine *same = g_hash_table_lookup(
        program->definitions, wl_routine_string(routine, routine->function->symbol));
    return same && same->code->own == routine->code->own ? same : NULL;
}
