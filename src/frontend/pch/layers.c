#include "frontend/pch/layers.h"

#include "base/tables.h"
#include "frontend/clang/environment.h"
#include "frontend/parse.h"
#include "text/statements.h"
#include "text/tokens.h"

typedef struct {
    char *text; /* of a header that includes the layer's headers */
    gboolean with_bodies;
} Layer;

typedef enum {
    FOR_ALL,
    FOR_CUDA,
    FOR_HOST /* CUDA's prelude has these already */
} Users;

typedef struct {
    const char *headers;
    const char *folder; /* any header in it calls for the layer too */
    Users users;
    const char *besides; /* what those bring along anyway; too light to call for the layer */
} Group;

/* Few and coarse, so that a project's files share them; the commonest come first. */
static const Group groups[] = {
    {"algorithm array chrono fstream iomanip iostream map memory numeric set sstream stdexcept "
     "string tuple vector iterator list deque queue "
     "functional unordered_map unordered_set optional stack string_view",
     .besides = "cctype cerrno cstddef cstdint cstdio cstdlib ctime exception initializer_list "
                "iosfwd istream limits new ostream streambuf type_traits typeinfo utility "
                "errno.h stddef.h stdint.h stdio.h"},
    {"cmath math.h", .users = FOR_HOST},
    {.headers = "random complex thread mutex atomic condition_variable variant bitset"},
    {.headers = "filesystem locale codecvt"},
    {.headers = "regex future valarray"},
    {.headers = "bits/stdc++.h"},
    {"cub/cub.cuh", "cub/", .users = FOR_CUDA},
    {"thrust/device_vector.h thrust/host_vector.h thrust/sort.h thrust/scan.h thrust/reduce.h "
     "thrust/execution_policy.h",
     "thrust/", .users = FOR_CUDA},
    {"cuda_fp16.h cuda_bf16.h", .users = FOR_CUDA},
    {"cooperative_groups.h", "cooperative_groups/", .users = FOR_CUDA},
    {"curand_kernel.h", .users = FOR_CUDA},
    {"torch/extension.h", "warplint/torch/", .users = FOR_CUDA},
};

static gboolean is_called_for(const Group *group, GHashTable *included)
{
    g_auto(GStrv) headers = g_strsplit(group->headers, " ", -1);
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

/* The headers that a group adds to the unit's layers. */
static char **headers_of(const Group *group, const WlIncludeGraph *graph, const WlDialect *dialect)
{
    const WlLanguage language = dialect->unit->language;
    const gboolean is_wanted =
        dialect->breadth != WL_BREADTH_PRELUDE && language != WL_LANGUAGE_C &&
        group->users != (language == WL_LANGUAGE_CUDA ? FOR_HOST : FOR_CUDA) &&
        ((group == groups && dialect->breadth == WL_BREADTH_STL) ||
         is_called_for(group, graph->library_headers));
    g_autofree char *names =
        is_wanted ? g_strjoin(" ", group->headers, group->besides, NULL) : NULL;
    return g_strsplit(names ? names : "", " ", -1);
}

static void append_includes(GString *text, const char *const *headers)
{
    for (; *headers; headers++)
        g_string_append_printf(text, "#if __has_include(<%s>)\n#include <%s>\n#endif\n", *headers,
                               *headers);
}

/* Empties `text`. */
static void add_layer(GArray *layers, GString *text, gboolean with_bodies)
{
    if (text->len > 0)
        g_array_append_vals(layers, &(Layer){g_strdup(text->str), with_bodies}, 1);
    g_string_truncate(text, 0);
}

static void clear_layer(gpointer layer)
{
    g_free(((Layer *)layer)->text);
}

/* In the unit's flags or text, even as part of a name. */
static gboolean mentions(const WlIncludeGraph *graph, const char *word)
{
    gboolean found = FALSE;
    for (guint i = 0; i < graph->unit->macros->len; i++)
        found |= strstr(graph->unit->macros->pdata[i], word) != NULL;
    for (guint i = 0; i < graph->sources->len; i++) {
        const WlSource *source = graph->sources->pdata[i];
        found |= memmem(source->text, source->size, word, strlen(word)) != NULL;
    }
    return found;
}

static gboolean redefines_assert(const WlSource *source)
{
    guint offset = 0;
    for (guint at; (at = wl_token_search(source, "assert", &offset)) != WL_NO_TOKEN;)
        if (wl_token_among(source, at - 1, "define undef"))
            return TRUE;
    return FALSE;
}

/* Only the headers that the unit names, since in C any other's names may be its own. */
static void append_c_library(GString *text, const WlIncludeGraph *graph)
{
    static const char *const headers[] = {"stdio.h", "stdlib.h", "string.h",
                                          "math.h",  "time.h",   "pthread.h"};
    for (guint i = 0; i < G_N_ELEMENTS(headers); i++)
        if (g_hash_table_contains(graph->library_headers, headers[i]))
            append_includes(text, (const char *const[]){headers[i], NULL});
}

/* Whether the class's constructors and destructor are only declared, and so compiled elsewhere. */
static gboolean is_built_elsewhere(const WlIncludeGraph *graph, WlTokenRef class)
{
    g_autofree char *name = wl_token_text(class.source, class.token);
    gboolean is_declared = FALSE;
    for (guint i = 0; i < graph->sources->len; i++) {
        const WlSource *source = graph->sources->pdata[i];
        guint offset = 0;
        for (guint at; (at = wl_token_search(source, name, &offset)) != WL_NO_TOKEN;) {
            if (!wl_token_is(source, at, name) || !wl_token_is(source, at + 1, "("))
                continue;
            guint next = wl_token_partner(source, at + 1) + 1;
            next += wl_token_is(source, next, "noexcept");
            if (!wl_token_is(source, next, ";") && !wl_token_is(source, next + 1, "delete"))
                return FALSE;
            is_declared = TRUE;
        }
    }
    return is_declared;
}

/* `make_unique<Worker<float>>` instantiates a constructor. */
static gboolean constructs_template(const WlIncludeGraph *graph, const WlSource *source)
{
    guint offset = 0;
    for (guint i; (i = wl_token_search(source, "make_", &offset)) != WL_NO_TOKEN;) {
        if (!wl_token_among(source, i, "make_unique make_shared") ||
            !wl_token_is(source, i + 1, "<"))
            continue;
        guint name = i + 2;
        while (wl_token_is(source, name + 1, "::"))
            name += 2;
        if (wl_token_is(source, name + 1, "<") && !wl_token_is(source, i + 2, "std") &&
            !is_built_elsewhere(graph, (WlTokenRef){source, name}))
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

static gboolean any_source(const WlIncludeGraph *graph, gboolean (*test)(const WlSource *))
{
    for (guint i = 0; i < graph->sources->len; i++)
        if (test(graph->sources->pdata[i]))
            return TRUE;
    return FALSE;
}

gboolean wl_layers_need_bodies(const WlIncludeGraph *graph)
{
    for (guint i = 0; i < graph->sources->len; i++)
        if (constructs_template(graph, graph->sources->pdata[i]))
            return TRUE;
    return any_source(graph, hands_over_generic_launcher);
}

/* The prelude, the common STL, and all else. With a preamble that makes four; on a longer chain,
 * clang merges the tables of names and so loads every declaration, which takes 50 ms. */
static GArray *choose(const WlIncludeGraph *graph, const WlDialect *dialect)
{
    GArray *layers = g_array_new(FALSE, FALSE, sizeof(Layer));
    g_array_set_clear_func(layers, clear_layer);
    g_autoptr(GString) text = g_string_new(NULL);
    const char *prelude = wl_dialect_prelude(dialect);
    append_includes(text, (const char *const[]){prelude, NULL});
    /* `_GNU_SOURCE` and its kin change what the C library declares. */
    if (dialect->unit->language == WL_LANGUAGE_C && dialect->breadth != WL_BREADTH_PRELUDE &&
        !mentions(graph, "_SOURCE"))
        append_c_library(text, graph);
    add_layer(layers, text, TRUE);
    for (const Group *group = groups; group < groups + G_N_ELEMENTS(groups); group++) {
        g_auto(GStrv) headers = headers_of(group, graph, dialect);
        append_includes(text, (const char *const *)headers);
        if (group == groups)
            add_layer(layers, text, dialect->library_bodies);
    }
    /* Of the rest, only threads may call the project's templates, and Thrust is dear. */
    add_layer(layers, text,
              dialect->library_bodies && any_source(graph, hands_over_generic_launcher));
    return layers;
}

static void include_as_text(GArray *layers, WlInvocation *invocation)
{
    GString *text = g_string_new(NULL);
    WL_FOR_EACH(const Layer, layer, layers, wl_span_all(layers))
        g_string_append(text, layer->text);
    g_autoptr(GBytes) bytes = g_string_free_to_bytes(text);
    wl_invocation_add_file(invocation, WL_BUILTIN_ROOT "/layers.h", bytes);
    wl_invocation_include(invocation, WL_BUILTIN_ROOT "/layers.h");
}

static const WlPch *precompile(GArray *layers, const WlDialect *dialect, WlPchStore *store)
{
    g_autofree char *environment = wl_parser_environment(dialect->toolkit != NULL);
    const WlPch *pch = NULL;
    WL_FOR_EACH(const Layer, layer, layers, wl_span_all(layers)) {
        g_autoptr(WlInvocation) step = wl_invocation_new(dialect);
        if (pch)
            wl_invocation_use_precompiled(step, pch->path);
        const unsigned options = layer->with_bodies ? 0 : CXTranslationUnit_SkipFunctionBodies;
        pch = wl_pch_obtain(store, &(WlPchRequest){.invocation = step,
                                                   .text = layer->text,
                                                   .options = options,
                                                   .depends_on = environment,
                                                   .instantiates = TRUE});
        if (!pch)
            break;
    }
    return pch;
}

gboolean wl_layers_apply(const WlIncludeGraph *graph, const WlDialect *dialect, WlPchStore *store,
                         WlInvocation *invocation)
{
    g_autoptr(GArray) layers = choose(graph, dialect);
    const WlPch *pch = store ? precompile(layers, dialect, store) : NULL;
    if (pch)
        wl_invocation_use_precompiled(invocation, pch->path);
    else
        include_as_text(layers, invocation);
    return pch != NULL;
}

/* Many built-in headers have the same text, which only includes another. */
static void add_aliases(GHashTable *held, const WlIncludeGraph *graph, const char *header)
{
    const WlEmbeddedFile *own = wl_builtin_header(header);
    GHashTableIter iter;
    g_hash_table_iter_init(&iter, graph->library_headers);
    for (gpointer name; own && g_hash_table_iter_next(&iter, &name, NULL);) {
        const WlEmbeddedFile *other = wl_builtin_header(name);
        g_autofree char *alias = other ? g_strdup_printf("#include <%s>\n", header) : NULL;
        if (other && (g_str_equal(other->text, own->text) || g_str_equal(other->text, alias)))
            g_hash_table_add(held, g_strdup(name));
    }
}

static void add_held(GHashTable *held, const char *const *headers, const WlIncludeGraph *graph,
                     const WlDialect *dialect)
{
    for (; *headers; headers++)
        if (g_hash_table_add(held, g_strdup(*headers)) && !dialect->toolkit)
            add_aliases(held, graph, *headers);
}

GHashTable *wl_layers_list(const WlIncludeGraph *graph, const WlDialect *dialect)
{
    static const char *const in_prelude[] = {
        "cuda_runtime.h", "cuda_runtime_api.h", "limits.h", "math.h", "cmath",
        "stdio.h",        "stdlib.h",           "string.h", "time.h", NULL};
    GHashTable *held = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    if (dialect->unit->language == WL_LANGUAGE_CUDA) {
        add_held(held, in_prelude, graph, dialect);
        /* Each inclusion of these defines `assert` anew. */
        if (!mentions(graph, "NDEBUG") && !any_source(graph, redefines_assert))
            add_held(held, (const char *const[]){"assert.h", "cassert", NULL}, graph, dialect);
    }
    for (const Group *group = groups; group < groups + G_N_ELEMENTS(groups); group++) {
        g_auto(GStrv) headers = headers_of(group, graph, dialect);
        add_held(held, (const char *const *)headers, graph, dialect);
    }
    return held;
}

gboolean wl_layers_need_newer_standard(const WlIncludeGraph *graph)
{
    static const char *const headers[] = {"bit",     "compare", "concepts",        "format",
                                          "numbers", "ranges",  "source_location", "span"};
    for (guint i = 0; i < G_N_ELEMENTS(headers); i++) {
        if (g_hash_table_contains(graph->library_headers, headers[i]))
            return TRUE;
    }
    for (guint i = 0; i < graph->sources->len; i++) {
        const WlSource *source = graph->sources->pdata[i];
        for (guint k = 0; k < source->tokens->len; k++) {
            if (wl_token_among(source, k, "concept requires consteval constinit remove_cvref_t"))
                return TRUE;
        }
    }
    return FALSE;
}
