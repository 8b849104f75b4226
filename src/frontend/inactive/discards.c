#include "frontend/inactive/discards.h"

static gboolean body_names(const WlDirective *definition, guint body, const char *name)
{
    for (guint at = body; at < definition->end; at++)
        if (wl_token_is(definition->file->source, at, name))
            return TRUE;
    return FALSE;
}

static guint count_used_parameters(const WlDirective *definition)
{
    const WlSource *source = definition->file->source;
    const guint open = definition->first + 3;
    if (definition->kind != WL_DIRECTIVE_DEFINE || !wl_token_is(source, open, "(") ||
        wl_token(source, open)->offset != wl_token_end(source, open - 1))
        return 0;
    const guint close = MIN(wl_token_partner(source, open), definition->end);
    guint count = body_names(definition, close, "__VA_ARGS__");
    for (guint at = open; at < close; at++) {
        g_autofree char *name = wl_token_text(source, at);
        count += wl_token_is_name(source, at) && body_names(definition, close, name);
    }
    return count;
}

static void add_macro(WlDirectives *directives, const WlSource *source, guint at, GPtrArray *macros)
{
    WlMacro *macro =
        wl_token_is_name(source, at) ? wl_directives_macro(directives, source, at) : NULL;
    if (macro && wl_macro_definition(directives, macro) && !g_ptr_array_find(macros, macro, NULL))
        g_ptr_array_add(macros, macro);
}

/* The macros whose arguments hold the launch, and the one that spells it. */
static GPtrArray *find_enclosing_macros(WlDirectives *directives, const WlOccurrence *launch)
{
    const WlSource *source = launch->head.source;
    GPtrArray *macros = g_ptr_array_new();
    if (launch->through_macro)
        add_macro(directives, source, launch->token, macros);
    for (guint at = launch->head.last; at != WL_NO_TOKEN; at = wl_token_previous(source, at)) {
        if (wl_token_is(source, at, "("))
            add_macro(directives, source, at - 1, macros);
        else if (wl_token_among(source, at, ") }"))
            at = wl_token_partner(source, at);
    }
    return macros;
}

GPtrArray *wl_discards_find_keepers(WlDirectives *directives, const WlOccurrence *launch)
{
    GPtrArray *keepers = g_ptr_array_new();
    g_autoptr(GPtrArray) macros = find_enclosing_macros(directives, launch);
    for (guint i = 0; i < macros->len; i++) {
        const WlMacro *macro = macros->pdata[i];
        const WlDirective *active = wl_macro_definition(directives, macro);
        const guint used = count_used_parameters(active);
        for (guint k = 0; k < macro->changes->len; k++)
            if (count_used_parameters(macro->changes->pdata[k]) > used)
                g_ptr_array_add(keepers, macro->changes->pdata[k]);
        /* It may hand its arguments to other macros. */
        for (guint at = active->first + 3; at < active->end; at++)
            add_macro(directives, active->file->source, at, macros);
    }
    return keepers;
}
