#include "parse/layers.h"

#include "base/tables.h"
#include "parse/environment.h"
#include "parse/tokens.h"

typedef struct {
    const char *headers;
    const char *folder;    /* any header in it calls for the layer too */
    gboolean cuda_library; /* as opposed to a part of the C++ library */
} Group;

/* Few and coarse, so that a project's files share them; the commonest come first. */
static const Group groups[] = {
    {"algorithm array chrono fstream iomanip iostream map memory numeric set sstream stdexcept "
     "string tuple vector iterator list deque queue "
     "functional unordered_map unordered_set optional",
     NULL, FALSE},
    {"random complex thread mutex atomic condition_variable variant bitset", NULL, FALSE},
    {"filesystem regex future valarray", NULL, FALSE},
    {"cub/cub.cuh", "cub/", TRUE},
    {"thrust/device_vector.h thrust/host_vector.h thrust/sort.h thrust/scan.h thrust/reduce.h "
     "thrust/execution_policy.h",
     "thrust/", TRUE},
    {"cuda_fp16.h cuda_bf16.h", NULL, TRUE},
    {"cooperative_groups.h", "cooperative_groups/", TRUE},
    {"curand_kernel.h", NULL, TRUE},
    {"torch/extension.h", "ATen/", TRUE},
};

static gboolean is_called_for(const Group *group, char **headers, GHashTable *included)
{
    for (char **header = headers; *header; header++) {
        if (g_hash_table_contains(included, *header))
            return TRUE;
    }
    GHashTableIter iter;
    g_hash_table_iter_init(&iter, included);
    for (gpointer name; group->folder && g_hash_table_iter_next(&iter, &name, NULL);) {
        if (g_str_has_prefix(name, group->folder))
            return TRUE;
    }
    return FALSE;
}

static void add_layer(GArray *layers, const char *const *headers, gboolean with_bodies)
{
    GString *text = g_string_new(NULL);
    for (; *headers; headers++)
        g_string_append_printf(text, "#if __has_include(<%s>)\n#include <%s>\n#endif\n", *headers,
                               *headers);
    const WlLayer layer = {g_string_free(text, FALSE), with_bodies};
    g_array_append_val(layers, layer);
}

static void clear_layer(gpointer layer)
{
    g_free(((WlLayer *)layer)->text);
}

GArray *wl_layers_choose(const WlSurvey *survey, const WlDialect *dialect)
{
    GArray *layers = g_array_new(FALSE, FALSE, sizeof(WlLayer));
    g_array_set_clear_func(layers, clear_layer);
    const char *prelude = wl_dialect_prelude(dialect);
    if (prelude)
        add_layer(layers, (const char *const[]){prelude, NULL}, TRUE);
    if (dialect->breadth == WL_BREADTH_PRELUDE || dialect->unit->language == WL_LANGUAGE_C)
        return layers;
    for (const Group *group = groups; group < groups + G_N_ELEMENTS(groups); group++) {
        g_auto(GStrv) headers = g_strsplit(group->headers, " ", -1);
        const gboolean wanted = (group == groups && dialect->breadth == WL_BREADTH_STL) ||
                                is_called_for(group, headers, survey->library_headers);
        if (!wanted || (group->cuda_library && !prelude))
            continue;
        /* What a built-in header gives a body is meant to be followed. */
        const gboolean built_in = group->cuda_library && !dialect->toolkit;
        add_layer(layers, (const char *const *)headers, built_in || dialect->library_bodies);
    }
    return layers;
}

void wl_layers_include(GArray *layers, WlInvocation *invocation)
{
    GString *text = g_string_new(NULL);
    WL_FOR_EACH(const WlLayer, layer, layers, wl_span_all(layers))
        g_string_append(text, layer->text);
    g_autoptr(GBytes) bytes = g_string_free_to_bytes(text);
    wl_invocation_add_file(invocation, WL_BUILTIN_ROOT "/layers.h", bytes);
    wl_invocation_include(invocation, WL_BUILTIN_ROOT "/layers.h");
}

/* `make_unique<Worker<float>>` instantiates a constructor. */
static gboolean constructs_template(const WlSource *source)
{
    guint offset = 0;
    for (guint i; (i = wl_token_search(source, "make_", &offset)) != WL_NO_TOKEN;) {
        if (!wl_token_among(source, i, "make_unique make_shared") ||
            !wl_token_is(source, i + 1, "<"))
            continue;
        guint name = i + 2;
        while (wl_token_is(source, name + 1, "::"))
            name += 2;
        if (wl_token_is(source, name + 1, "<") && !wl_token_is(source, i + 2, "std"))
            return TRUE;
    }
    return FALSE;
}

/* `std::for_each(a, b, [](auto x) { ...<<<...>>>... })` instantiates the lambda. */
static gboolean hands_over_generic_launcher(const WlSource *source)
{
    guint offset = 0;
    for (guint i; (i = wl_token_search(source, "std", &offset)) != WL_NO_TOKEN;) {
        if (!wl_token_among(source, i + 2, "for_each for_each_n transform thread jthread async"))
            continue;
        gboolean generic = FALSE;
        const guint end = wl_token_statement_end(source, i);
        for (guint k = i; k < end; k++) {
            generic |= wl_token_is(source, k, "auto");
            if (generic && wl_token_opens_launch(source, k))
                return TRUE;
        }
    }
    return FALSE;
}

/* Built without storage, a CUB collective declares its own, in a function's body. */
static gboolean uses_private_storage(const WlSource *source)
{
    guint offset = 0;
    for (guint i; (i = wl_token_search(source, "Block", &offset)) != WL_NO_TOKEN;) {
        const guint close = wl_token_close_arguments(source, i + 1);
        const guint after = (close == WL_NO_TOKEN ? i : close) + 1;
        if (wl_token_is(source, after, "(") && wl_token_is(source, after + 1, ")") &&
            wl_token_is(source, after + 2, "."))
            return TRUE;
    }
    return FALSE;
}

gboolean wl_layers_need_bodies(const WlSurvey *survey, gboolean with_toolkit)
{
    for (guint i = 0; i < survey->sources->len; i++) {
        const WlSource *source = survey->sources->pdata[i];
        if (constructs_template(source) || hands_over_generic_launcher(source) ||
            (with_toolkit && uses_private_storage(source)))
            return TRUE;
    }
    return FALSE;
}

gboolean wl_layers_need_newer_standard(const WlSurvey *survey)
{
    static const char *const headers[] = {"bit",     "compare", "concepts",        "format",
                                          "numbers", "ranges",  "source_location", "span"};
    for (guint i = 0; i < G_N_ELEMENTS(headers); i++) {
        if (g_hash_table_contains(survey->library_headers, headers[i]))
            return TRUE;
    }
    for (guint i = 0; i < survey->sources->len; i++) {
        const WlSource *source = survey->sources->pdata[i];
        for (guint k = 0; k < source->tokens->len; k++) {
            if (wl_token_among(source, k, "concept requires consteval constinit remove_cvref_t"))
                return TRUE;
        }
    }
    return FALSE;
}
