/* The several ways in which one file may be compiled. */
#include "index/marks.h"
#include "project/context.h"
#include "project/flags.h"

/* Each is parsed and analysed by itself. */
#define MAX_VARIANTS 16

static const char *name_of(const char *macro)
{
    return *macro == '-' ? macro + strlen("-D") : macro;
}

GPtrArray *wl_named_macros(WlProject *project, const WlCompilation *source, const GPtrArray *macros)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < macros->len; i++) {
        const char *value = strchr(macros->pdata[i], '=');
        g_string_append_printf(text, "%s\n", value ? value : "");
    }
    g_autofree WlSummary *values = wl_summary_new(text->str, text->len);
    WlIndex *index = wl_project_index(project, source->unit->path);
    GPtrArray *named = g_ptr_array_new();
    for (guint i = 0; i < macros->len; i++) {
        const char *name = name_of(macros->pdata[i]);
        const guint32 key = wl_word_hash(name, strcspn(name, "=("));
        if (wl_summary_find(values, key) || wl_closure_find(source->closure, index, key, NULL))
            g_ptr_array_add(named, macros->pdata[i]);
    }
    return named;
}

/* All that decides what the file means, but for its targets. The headers that were found stand for
 * the include folders. */
static char *signature_of(WlProject *project, const WlCompilation *source)
{
    const WlUnit *unit = source->unit;
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%u %u %u %d%d%d %u %s", unit->language, unit->compiler, unit->toolkit,
                    unit->relocatable, unit->device_debug, unit->per_thread_stream,
                    unit->max_registers, unit->standard ? unit->standard : "");
    g_autoptr(GPtrArray) macros = wl_named_macros(project, source, unit->macros);
    for (guint i = 0; i < macros->len; i++)
        g_string_append_printf(text, "\n%s", (const char *)macros->pdata[i]);
    for (guint i = 0; i < source->closure->files->len; i++)
        g_string_append_printf(text, "\n%p", source->closure->files->pdata[i]);
    return g_string_free(text, FALSE);
}

static void merge_targets(WlUnit *unit, const WlUnit *other)
{
    if (other->target_origin > unit->target_origin)
        wl_unit_set_targets(unit, other->targets, other->target_origin, other->target_file);
    for (guint i = 0; other->target_origin == unit->target_origin && i < other->targets->len; i++)
        wl_unit_merge_target(unit->targets, &g_array_index(other->targets, WlTarget, i));
}

static gboolean has_macro(const WlUnit *unit, const char *macro)
{
    return g_ptr_array_find_with_equal_func(unit->macros, macro, g_str_equal, NULL);
}

/* Such as `command 2 of 3, with -DTHREADS=2048`. */
static char *describe(WlProject *project, const GPtrArray *variants, guint index)
{
    const WlCompilation *source = variants->pdata[index];
    g_autoptr(GPtrArray) macros = wl_named_macros(project, source, source->unit->macros);
    GString *text = g_string_new(NULL);
    g_string_printf(text, "command %u of %u", index + 1, variants->len);
    const char *separator = ", with ";
    for (guint i = 0; i < macros->len; i++) {
        gboolean is_shared = TRUE;
        for (guint k = 0; k < variants->len; k++)
            is_shared &=
                has_macro(((const WlCompilation *)variants->pdata[k])->unit, macros->pdata[i]);
        if (!is_shared) {
            g_string_append_printf(text, "%s%s", separator, (const char *)macros->pdata[i]);
            separator = " ";
        }
    }
    return g_string_free(text, FALSE);
}

WlCompilation *wl_variants_merge(WlProject *project, GPtrArray *all)
{
    WlCompilation *first = all->pdata[0];
    g_autoptr(GPtrArray) variants = g_ptr_array_new();
    g_autoptr(GHashTable) by_signature =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    guint left_out = 0;
    for (guint i = 0; i < all->len; i++) {
        WlCompilation *source = all->pdata[i];
        g_autofree char *signature = all->len > 1 ? signature_of(project, source) : g_strdup("");
        WlCompilation *same = g_hash_table_lookup(by_signature, signature);
        if (i > 0)
            g_ptr_array_extend_and_steal(first->notes, g_steal_pointer(&source->notes));
        if (!same && variants->len < MAX_VARIANTS) {
            g_hash_table_insert(by_signature, g_steal_pointer(&signature), source);
            g_ptr_array_add(variants, source);
            continue;
        }
        if (same)
            merge_targets(same->unit, source->unit);
        left_out += !same;
        wl_compilation_free(source);
    }
    if (left_out)
        wl_add_line(
            first->notes,
            "%s: checked under the first %d of its commands that differ, and not under %u more",
            wl_disk_display(project->disk, first->unit->path), MAX_VARIANTS, left_out);
    for (guint i = 0; variants->len > 1 && i < variants->len; i++) {
        WlCompilation *source = variants->pdata[i];
        source->unit->variant = describe(project, variants, i);
        g_ptr_array_insert(source->reasons, 0, g_strdup(source->unit->variant));
        source->next = i + 1 < variants->len ? variants->pdata[i + 1] : NULL;
    }
    return first;
}

static int likeness(const WlUnit *a, const WlUnit *b)
{
    int score = (a->device_debug == b->device_debug) - (int)a->macros->len;
    for (guint i = 0; i < a->macros->len; i++)
        score += 2 * has_macro(b, a->macros->pdata[i]);
    return score;
}

const WlUnit *wl_variant_like(const WlCompilation *source, const WlUnit *unit)
{
    const WlUnit *best = source->unit;
    while ((source = source->next))
        if (likeness(source->unit, unit) > likeness(best, unit))
            best = source->unit;
    return best;
}

WlCompilation *wl_project_variant(WlProject *project, const WlUnit *unit)
{
    WlCompilation *source = (WlCompilation *)wl_project_compilation(project, unit->path, NULL);
    while (source->unit != unit && source->next)
        source = source->next;
    return source;
}

gboolean wl_project_decides_options(WlProject *project, const WlUnit *unit, const char *options)
{
    g_auto(GStrv) flags = g_strsplit(options, " ", -1);
    for (const WlCompilation *source = wl_project_compilation(project, unit->path, NULL); source;
         source = source->next)
        for (char **flag = flags; *flag; flag++)
            if (wl_unit_sets_macro(source->unit, name_of(*flag)))
                return TRUE;
    return FALSE;
}

/* A compile command need not have the folders of the headers that an option includes. */
static WlUnit *copy_with(WlProject *project, const WlCompilation *source, char **flags)
{
    WlUnit *unit = wl_unit_copy(source->unit);
    for (; *flags; flags++)
        g_ptr_array_add(unit->macros, g_strdup(*flags));
    if (source->has_command) {
        g_autoptr(GPtrArray) reasons = g_ptr_array_new_with_free_func(g_free);
        const WlIncludeSearch search = {project->disk, wl_project_index(project, unit->path), FALSE,
                                        reasons};
        wl_closure_free(wl_includes_resolve(unit, &search));
    }
    return unit;
}

const WlUnit *wl_project_unit_with(WlProject *project, const WlUnit *unit, const char *options)
{
    WlCompilation *source = wl_project_variant(project, unit);
    g_auto(GStrv) words = g_strsplit(options, " ", -1);
    g_autoptr(GPtrArray) unset = g_ptr_array_new();
    for (char **flag = words; *flag; flag++)
        if (!wl_unit_sets_macro(unit, name_of(*flag)))
            g_ptr_array_add(unset, *flag);
    g_autoptr(GPtrArray) flags = wl_named_macros(project, source, unset);
    if (flags->len == 0)
        return unit;
    g_ptr_array_add(flags, NULL);
    if (!source->with_options)
        source->with_options =
            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)wl_unit_free);
    g_autofree char *key = g_strjoinv(" ", (char **)flags->pdata);
    WlUnit *copy = g_hash_table_lookup(source->with_options, key);
    if (!copy) {
        copy = copy_with(project, source, (char **)flags->pdata);
        g_hash_table_insert(source->with_options, g_steal_pointer(&key), copy);
    }
    return copy;
}
