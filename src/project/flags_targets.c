/* The flags that name targets. `arch=` decides the macros, and `code=` the hardware. */
#include "project/flags_reader.h"

/* `compiled` may be NULL. */
static void add_target(GArray *targets, const char *word, const WlTarget *compiled)
{
    WlTarget target;
    if (!wl_target_parse_arch(word, &target, NULL))
        return;
    if (compiled && compiled->arch <= target.arch) {
        target.compiled_arch = compiled->arch;
        target.variant = compiled->variant;
    }
    wl_unit_merge_target(targets, &target);
}

static void add_archs(GArray *targets, const char *list)
{
    g_auto(GStrv) words = g_strsplit_set(list, ",; ", -1);
    for (char **word = words; *word; word++)
        if (**word)
            wl_targets_add_archs(targets, *word, NULL);
}

static void add_codes(GArray *targets, const char *arch, const char *codes)
{
    WlTarget compiled;
    const gboolean known = wl_target_parse_arch(arch, &compiled, NULL);
    g_auto(GStrv) words = g_strsplit_set(codes, ",[]\"'\\ ", -1);
    for (char **word = words; *word; word++)
        if (**word)
            add_target(targets, *word, known ? &compiled : NULL);
}

/* Where the targets of a flag go. */
static GArray *list_for(WlFlagsReader *reader, const char *value)
{
    reader->report->unknown_targets |= !wl_text_is_known(value);
    return reader->maybe || !wl_text_is_known(value) ? reader->report->possible_targets
                                                     : reader->unit->targets;
}

void wl_flags_take_gencode(WlFlagsReader *reader, const char *value)
{
    GArray *targets = list_for(reader, value);
    const char *arch = strstr(value, "arch="), *code = strstr(value, "code=");
    if (!arch || !code)
        return;
    g_autofree char *name = g_strndup(arch + 5, strcspn(arch + 5, ","));
    g_autofree char *codes =
        g_strndup(code + 5, arch > code ? (gsize)(arch - code - 5) : strlen(code + 5));
    add_codes(targets, name, codes);
}

/* The last one wins, so one that is in doubt puts the one before it in doubt. */
void wl_flags_take_arch(WlFlagsReader *reader, const char *value)
{
    if (g_strcmp0(value, reader->arch) == 0)
        return;
    g_autofree char *earlier = g_steal_pointer(&reader->arch);
    GArray *targets = list_for(reader, value);
    if (targets == reader->unit->targets) {
        reader->arch = g_strdup(value);
        return;
    }
    if (earlier && reader->maybe)
        add_archs(targets, earlier);
    add_archs(targets, value);
}

void wl_flags_take_code(WlFlagsReader *reader, const char *value)
{
    GArray *targets = list_for(reader, value);
    if (targets != reader->unit->targets) {
        add_codes(targets, "", value);
        return;
    }
    g_autofree char *earlier = reader->code;
    reader->code = g_strjoin(",", value, earlier, NULL);
}

void wl_flags_take_offload_arch(WlFlagsReader *reader, const char *value)
{
    add_archs(list_for(reader, value), value);
}

void wl_flags_drop_offload_arch(WlFlagsReader *reader, const char *value)
{
    GArray *targets = reader->unit->targets;
    for (guint i = targets->len; i-- > 0;)
        if (g_str_equal(value, "all") ||
            g_str_equal(value, g_array_index(targets, WlTarget, i).name))
            g_array_remove_index(targets, i);
}

void wl_flags_finish_targets(WlFlagsReader *reader)
{
    if (reader->arch && reader->code)
        add_codes(reader->unit->targets, reader->arch, reader->code);
    else if (reader->arch)
        add_archs(reader->unit->targets, reader->arch);
    g_clear_pointer(&reader->arch, g_free);
    g_clear_pointer(&reader->code, g_free);
}
