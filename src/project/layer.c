#include "project/layer.h"

#include "base/error.h"
#include "base/regex.h"
#include "base/spelling.h"
#include "project/flags.h"

typedef struct {
    WlOptionLayer *layer;
    WlDisk *disk;
    const char *key, *value;
    gpointer field;
} Assignment;

struct WlKey {
    const char *name, *short_name;
    WlKeyShape shape;
    gboolean global;
    gboolean (*set)(const Assignment *assignment, GError **error);
    gssize option, field; /* offsets in WlOptions, or -1, and in WlOptionLayer */
};

static gboolean refuse(const Assignment *to, const char *expected, GError **error)
{
    g_set_error(error, WL_ERROR, WL_ERROR_USAGE, "%s must be %s, not '%s'", to->key, expected,
                to->value);
    return FALSE;
}

/* The index of the value among `names`, or -1. */
static int choose(const Assignment *to, const char *const *names, GError **error)
{
    for (int i = 0; names[i]; i++)
        if (g_ascii_strcasecmp(names[i], to->value) == 0)
            return i;
    g_autofree char *list = g_strjoinv(", ", (char **)names);
    g_autofree char *hint = wl_spelling_hint(to->value, names);
    g_set_error(error, WL_ERROR, WL_ERROR_USAGE, "%s must be one of %s, not '%s'%s", to->key, list,
                to->value, hint);
    return -1;
}

static gboolean set_each_word(const Assignment *to, gboolean (*set)(const Assignment *, GError **),
                              GError **error)
{
    g_auto(GStrv) words = g_strsplit_set(to->value, ",; \t\n", -1);
    for (char **word = words; *word; word++)
        if (**word && !set(&(Assignment){to->layer, to->disk, to->key, *word, to->field}, error))
            return FALSE;
    return TRUE;
}

static gboolean set_archs(const Assignment *to, GError **error)
{
    return wl_targets_add_archs(to->layer->targets, to->value, error);
}

static gboolean set_gpus(const Assignment *to, GError **error)
{
    return wl_targets_add_gpus(to->layer->targets, to->value, error);
}

static gboolean set_device(const Assignment *to, GError **error)
{
    const char *path = wl_disk_real(to->disk, to->layer->folder, to->value);
    return wl_targets_add_device(to->layer->targets, to->disk, wl_disk_display(to->disk, path),
                                 error);
}

static gboolean set_include_folder(const Assignment *to, G_GNUC_UNUSED GError **error)
{
    g_ptr_array_add(to->layer->include_folders,
                    g_strdup(wl_disk_real(to->disk, to->layer->folder, to->value)));
    return TRUE;
}

static gboolean add_macro(const Assignment *to, char letter, GError **error)
{
    return wl_flags_add_macro(to->layer->macros, letter, to->value) ||
           refuse(to, letter == 'D' ? "NAME or NAME=VALUE" : "a macro's name", error);
}

static gboolean set_define(const Assignment *to, GError **error)
{
    return add_macro(to, 'D', error);
}

static gboolean set_undefine(const Assignment *to, GError **error)
{
    return add_macro(to, 'U', error);
}

static gboolean set_standard(const Assignment *to, GError **error)
{
    g_free(to->layer->standard);
    to->layer->standard = wl_flags_standard(to->value);
    return to->layer->standard || refuse(to, "a C++ standard such as c++17", error);
}

static gboolean set_number(const Assignment *to, GError **error)
{
    guint64 number = 0;
    if (!g_ascii_string_to_unsigned(to->value, 10, 0, G_MAXINT, &number, NULL))
        return refuse(to, "a whole number", error);
    *(int *)to->field = (int)number;
    return TRUE;
}

static gboolean set_switch(const Assignment *to, G_GNUC_UNUSED GError **error)
{
    *(int *)to->field = g_str_equal(to->value, "true");
    return TRUE;
}

static gboolean set_stream(const Assignment *to, GError **error)
{
    const int choice = choose(to, (const char *[]){"per-thread", "legacy", "null", NULL}, error);
    to->layer->per_thread_stream = choice == 0;
    return choice >= 0;
}

static gboolean set_fail_on(const Assignment *to, GError **error)
{
    to->layer->fail_on = choose(to, (const char *[]){"warning", "error", "never", NULL}, error);
    return to->layer->fail_on >= 0;
}

static gboolean add_unchecked_kind(const Assignment *to, GError **error)
{
    const char *names[WL_COVERAGE_KINDS + 3] = {"none", "all"};
    memcpy(names + 2, wl_coverage_names + WL_COVERAGE_RUN_TIME,
           (WL_COVERAGE_KINDS - WL_COVERAGE_RUN_TIME) * sizeof *names);
    const int choice = choose(to, names, error);
    const WlCoverageSet kinds = choice < 1    ? 0
                                : choice == 1 ? WL_COVERAGE_SHORTFALLS
                                              : 1U << (WL_COVERAGE_RUN_TIME + choice - 2);
    to->layer->fail_on_unchecked = MAX(to->layer->fail_on_unchecked, 0) | (int)kinds;
    return choice >= 0;
}

static gboolean set_unchecked_kinds(const Assignment *to, GError **error)
{
    return set_each_word(to, add_unchecked_kind, error);
}

static gboolean set_format(const Assignment *to, GError **error)
{
    static const char *const names[] = {"text",   "concise", "json",     "sarif",
                                        "github", "gitlab",  "markdown", NULL};
    g_free(to->layer->format);
    to->layer->format = g_ascii_strdown(to->value, -1);
    return choose(to, names, error) >= 0;
}

static gboolean set_path(const Assignment *to, GError **error)
{
    *(const char **)to->field =
        g_str_equal(to->value, "-") ? "-" : wl_disk_real(to->disk, to->layer->folder, to->value);
    return *to->value || refuse(to, "a path", error);
}

static gboolean set_compile_commands(const Assignment *to, GError **error)
{
    const char *folder = wl_disk_folder(to->disk, to->layer->folder, to->value);
    to->layer->compile_commands = folder ? wl_disk_file(to->disk, folder, "compile_commands.json")
                                         : wl_disk_file(to->disk, to->layer->folder, to->value);
    return to->layer->compile_commands ||
           refuse(to, "a compile_commands.json or a folder that holds one", error);
}

static gboolean add_rule(const Assignment *to, GError **error)
{
    const char *id = to->value;
    const char *const *ids = to->layer->rules->ids;
    for (guint i = 0; ids[i]; i++) {
        if (g_str_equal(ids[i], id)) {
            *(WlRuleSet *)to->field |= (WlRuleSet)1 << i;
            return TRUE;
        }
    }
    g_autofree char *hint = wl_spelling_hint(id, ids);
    g_set_error(error, WL_ERROR, WL_ERROR_USAGE, "unknown rule '%s'%s", id,
                *hint ? hint : "; 'warplint rules' lists them");
    return FALSE;
}

static gboolean set_rules(const Assignment *to, GError **error)
{
    return set_each_word(to, add_rule, error);
}

static gboolean set_occupancy(const Assignment *to, GError **error)
{
    char *end = NULL;
    double share = g_ascii_strtod(to->value, &end);
    const gboolean percent = g_str_equal(end, "%") || g_str_equal(end, " %");
    if (percent || share > 1)
        share /= 100;
    to->layer->min_occupancy = share;
    return (end != to->value && (percent || !*end) && share >= 0 && share <= 1) ||
           refuse(to, "a share such as 25% or 0.25", error);
}

static gboolean set_check_macro(const Assignment *to, GError **error)
{
    g_ptr_array_add(to->layer->check_macros, g_strdup(to->value));
    return wl_regex_is_valid(to->value) || refuse(to, "a regular expression", error);
}

static gboolean set_exclude(const Assignment *to, G_GNUC_UNUSED GError **error)
{
    g_ptr_array_add(to->layer->exclude, g_strdup(to->value));
    return TRUE;
}

#define OPTION(name) offsetof(WlOptions, name), 0
#define BOTH(name) offsetof(WlOptions, name), offsetof(WlOptionLayer, name)

static const WlKey keys[] = {
    {"arch", NULL, WL_KEY_LIST, FALSE, set_archs, OPTION(archs)},
    {"gpu", NULL, WL_KEY_LIST, FALSE, set_gpus, OPTION(gpus)},
    {"device", NULL, WL_KEY_LIST, FALSE, set_device, OPTION(devices)},
    {"include-path", "I", WL_KEY_LIST, FALSE, set_include_folder, OPTION(include_folders)},
    {"define-macro", "D", WL_KEY_LIST, FALSE, set_define, -1, 0},
    {"undefine-macro", "U", WL_KEY_LIST, FALSE, set_undefine, -1, 0},
    {"std", NULL, WL_KEY_SINGLE, FALSE, set_standard, OPTION(standard)},
    {"maxrregcount", NULL, WL_KEY_SINGLE, FALSE, set_number, BOTH(max_registers)},
    {"default-stream", NULL, WL_KEY_SINGLE, FALSE, set_stream, OPTION(default_stream)},
    {"compile-commands", "p", WL_KEY_SINGLE, FALSE, set_compile_commands, OPTION(compile_commands)},
    {"no-toolkit", NULL, WL_KEY_SWITCH, FALSE, set_switch, BOTH(no_toolkit)},
    {"enable", NULL, WL_KEY_LIST, FALSE, set_rules, BOTH(enable)},
    {"disable", NULL, WL_KEY_LIST, FALSE, set_rules, BOTH(disable)},
    {"advice", NULL, WL_KEY_SWITCH, FALSE, set_switch, BOTH(advice)},
    {"spill-bytes", NULL, WL_KEY_SINGLE, FALSE, set_number, BOTH(spill_bytes)},
    {"min-occupancy", NULL, WL_KEY_SINGLE, FALSE, set_occupancy, OPTION(min_occupancy)},
    {"check-macros", NULL, WL_KEY_LIST, FALSE, set_check_macro, OPTION(check_macros)},
    {"fail-on-unchecked", NULL, WL_KEY_LIST, FALSE, set_unchecked_kinds, OPTION(fail_on_unchecked)},
    {"fail-on", NULL, WL_KEY_SINGLE, FALSE, set_fail_on, OPTION(fail_on)},
    {"exclude", NULL, WL_KEY_LIST, TRUE, set_exclude, OPTION(exclude)},
    {"format", NULL, WL_KEY_SINGLE, TRUE, set_format, OPTION(format)},
    {"baseline", NULL, WL_KEY_SINGLE, TRUE, set_path, BOTH(baseline)},
    {"ptxas-log", NULL, WL_KEY_SINGLE, TRUE, set_path, BOTH(ptxas_log)},
    {"jobs", "j", WL_KEY_SINGLE, TRUE, set_number, BOTH(jobs)},
    {"no-cache", NULL, WL_KEY_SWITCH, TRUE, set_switch, BOTH(no_cache)},
};

const WlKey *wl_key_find(const char *name, const char *const *others, GError **error)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (const WlKey *key = keys; key < keys + G_N_ELEMENTS(keys); key++) {
        if (g_str_equal(name, key->name) || g_strcmp0(name, key->short_name) == 0)
            return key;
        g_strv_builder_add(builder, key->name);
    }
    g_strv_builder_addv(builder, (const char **)others);
    g_auto(GStrv) names = g_strv_builder_end(builder);
    g_autofree char *hint = wl_spelling_hint(name, (const char *const *)names);
    g_set_error(error, WL_ERROR, WL_ERROR_USAGE, "unknown key '%s'%s", name, hint);
    return NULL;
}

WlKeyShape wl_key_shape(const WlKey *key)
{
    return key->shape;
}

gboolean wl_key_is_global(const WlKey *key)
{
    return key->global;
}

gboolean wl_layer_set(WlOptionLayer *layer, WlDisk *disk, const WlKey *key, const char *value,
                      GError **error)
{
    const Assignment to = {layer, disk, key->name, value, G_STRUCT_MEMBER_P(layer, key->field)};
    return key->set(&to, error);
}

static gboolean take_option(WlOptionLayer *layer, WlDisk *disk, const WlKey *key,
                            gconstpointer option, GError **error)
{
    if (key->shape == WL_KEY_SWITCH)
        return !*(const gboolean *)option || wl_layer_set(layer, disk, key, "true", error);
    char *const single[] = {*(char *const *)option, NULL};
    char *const *values = key->shape == WL_KEY_LIST ? *(char **const *)option : single;
    for (; values && *values; values++)
        if (!wl_layer_set(layer, disk, key, *values, error))
            return FALSE;
    return TRUE;
}

WlOptionLayer *wl_layer_from_options(WlDisk *disk, const WlOptions *options,
                                     const WlRuleCatalogue *rules, GError **error)
{
    g_autoptr(WlOptionLayer) layer = wl_layer_new(wl_disk_working_folder(disk), rules);
    for (const WlKey *key = keys; key < keys + G_N_ELEMENTS(keys); key++)
        if (key->option >= 0 &&
            !take_option(layer, disk, key, (const char *)options + key->option, error))
            return NULL;
    for (char **macro = options->macros; macro && *macro; macro++) {
        const char flag[] = {'-', (*macro)[1], '\0'};
        if (!add_macro(&(Assignment){layer, disk, flag, *macro + 2, NULL}, flag[1], error))
            return NULL;
    }
    return g_steal_pointer(&layer);
}

WlOptionLayer *wl_layer_new(const char *folder, const WlRuleCatalogue *rules)
{
    WlOptionLayer *layer = g_new0(WlOptionLayer, 1);
    layer->folder = folder;
    layer->rules = rules;
    layer->targets = g_array_new(FALSE, TRUE, sizeof(WlTarget));
    layer->ranges = g_array_new(FALSE, TRUE, sizeof(WlConfiguredRange));
    layer->include_folders = g_ptr_array_new_with_free_func(g_free);
    layer->macros = g_ptr_array_new_with_free_func(g_free);
    layer->check_macros = g_ptr_array_new_with_free_func(g_free);
    layer->exclude = g_ptr_array_new_with_free_func(g_free);
    layer->max_registers = layer->per_thread_stream = layer->no_toolkit = layer->advice = WL_UNSET;
    layer->fail_on = layer->jobs = layer->no_cache = layer->spill_bytes = WL_UNSET;
    layer->fail_on_unchecked = WL_UNSET;
    layer->min_occupancy = WL_UNSET;
    return layer;
}

void wl_layer_free(WlOptionLayer *layer)
{
    g_array_unref(layer->targets);
    g_array_unref(layer->ranges);
    g_ptr_array_unref(layer->include_folders);
    g_ptr_array_unref(layer->macros);
    g_ptr_array_unref(layer->check_macros);
    g_ptr_array_unref(layer->exclude);
    g_free(layer->standard);
    g_free(layer->format);
    g_free(layer);
}
