/* A value is the list of the strings in it, and the strings that reach a call which declares a
 * target are its sources and flags. A string counts only where every `if` around it also stands
 * around that call, or is one that any CUDA build passes. */
#include "project/hints/script.h"

#include "index/file_kind.h"
#include "project/flags.h"
#include "project/hints/branches.h"
#include "project/hints/script_lexer.h"

typedef struct {
    const char *text;
    guint block;
} Item;

typedef struct {
    int indentation;
    guint id;             /* shared with the outer one if it is always entered */
    WlAnswer rest;        /* whether the arms so far have all been passed over */
    const char *function; /* that it lies in */
} Block;

typedef struct {
    gboolean is_meson;
    GStringChunk *strings;
    GHashTable *values; /* a name of `strings`, to a GArray of Item */
    GArray *blocks;
    guint block_count, nesting;
    gssize budget;
    GPtrArray *shared; /* words for every target */
    GPtrArray *recipes;
} Reader;

static const WlScriptToken *read_list(Reader *reader, const WlScriptToken *at, GArray *items);

static const Block *current(const Reader *reader)
{
    return &g_array_index(reader->blocks, Block, reader->blocks->len - 1);
}

static gboolean is_open(const Reader *reader, guint block)
{
    for (guint i = 0; i < reader->blocks->len; i++)
        if (g_array_index(reader->blocks, Block, i).id == block)
            return TRUE;
    return FALSE;
}

static void add_item(Reader *reader, GArray *items, const char *prefix, const char *text)
{
    g_autofree char *joined = g_strconcat(prefix, text, NULL);
    const Item item = {g_string_chunk_insert_const(reader->strings, joined), current(reader)->id};
    if ((reader->budget -= (gssize)(strlen(joined) + sizeof item)) > 0)
        g_array_append_val(items, item);
}

static void add_variable(Reader *reader, GArray *items, const char *name)
{
    const GArray *value = g_hash_table_lookup(reader->values, name);
    for (guint i = 0; value && i < value->len && reader->budget-- > 0; i++)
        if (is_open(reader, g_array_index(value, Item, i).block))
            add_item(reader, items, "", g_array_index(value, Item, i).text);
}

static gboolean is_one_of(const WlScriptToken *token, const char *characters)
{
    return token->kind == WL_SCRIPT_SYMBOL && !token->text[1] && strchr(characters, *token->text);
}

static void add_words(GPtrArray *words, const GArray *items)
{
    for (guint i = 0; i < items->len; i++) {
        const char *text = g_array_index(items, Item, i).text;
        if (g_str_has_prefix(text, "cuda_std=") || g_str_has_prefix(text, "cpp_std="))
            g_ptr_array_add(words, g_strconcat("-std", strchr(text, '='), NULL));
        else if (*text == '-' && strchr(text, ' '))
            wl_words_add_line(words, text);
        else
            g_ptr_array_add(words, g_strdup(text));
    }
}

static void add_target(Reader *reader, const GArray *items)
{
    WlRecipe *recipe = wl_recipe_add(reader->recipes);
    recipe->for_cuda = recipe->for_host = TRUE;
    add_words(recipe->words, items);
    for (guint i = 0; i < items->len; i++) {
        const char *text = g_array_index(items, Item, i).text;
        if (*text != '-' && wl_path_kind(text) != WL_FILE_OTHER)
            g_ptr_array_add(recipe->sources, g_strdup(wl_path_name(text)));
    }
}

static gboolean holds(const GArray *items, const char *text)
{
    for (guint i = 0; i < items->len; i++)
        if (g_str_equal(g_array_index(items, Item, i).text, text))
            return TRUE;
    return FALSE;
}

/* Appends what a call yields to `items`. */
static void apply_call(Reader *reader, const char *name, const GArray *arguments, GArray *items)
{
    static const char *const targets[] = {
        "CUDAExtension",  "Extension",     "executable",     "library",          "shared_library",
        "static_library", "shared_module", "both_libraries", "extension_module", NULL};
    static const char *const lookups[] = {"get",  "getenv",     "get_option", "format",
                                          "join", "dependency", NULL};
    const gboolean for_all =
        g_str_equal(name, "project") || ((g_str_equal(name, "add_project_arguments") ||
                                          g_str_equal(name, "add_global_arguments")) &&
                                         holds(arguments, "cuda"));
    if (g_strv_contains(targets, name)) {
        add_target(reader, arguments);
    } else if (for_all) {
        if (current(reader)->id == 0)
            add_words(reader->shared, arguments);
    } else if (g_str_equal(name, "nvcc_arch_flags")) {
        for (guint i = 0; i < arguments->len; i++)
            add_item(reader, items, "--offload-arch=", g_array_index(arguments, Item, i).text);
    } else if (g_str_equal(name, "include_directories")) {
        for (guint i = 0; i < arguments->len; i++)
            add_item(reader, items, "-I", g_array_index(arguments, Item, i).text);
    } else if (!g_strv_contains(lookups, name)) {
        g_array_append_vals(items, arguments->data, arguments->len);
    }
}

/* `("NAME", "VALUE")` or `("NAME", None)`, as define_macros has them. */
static gboolean read_macro_pair(Reader *reader, const WlScriptToken *at, GArray *items)
{
    if (at[1].kind != WL_SCRIPT_STRING || !is_one_of(&at[2], ",") || !is_one_of(&at[4], ")") ||
        !g_ascii_isupper(*at[1].text))
        return FALSE;
    g_autofree char *prefix = g_strconcat("-D", at[1].text, "=", NULL);
    const gboolean literal = at[3].kind == WL_SCRIPT_STRING || g_ascii_isdigit(*at[3].text);
    add_item(reader, items, prefix,
             literal                        ? at[3].text
             : wl_script_is(&at[3], "None") ? "1"
                                            : WL_UNKNOWN_TEXT);
    return TRUE;
}

static const WlScriptToken *read_term(Reader *reader, const WlScriptToken *at, GArray *items)
{
    if (at->kind == WL_SCRIPT_STRING) {
        add_item(reader, items, at->text, is_one_of(at + 1, "+") ? WL_UNKNOWN_TEXT : "");
    } else if (at->kind == WL_SCRIPT_NAME && is_one_of(at + 1, "(")) {
        g_autoptr(GArray) arguments = g_array_new(FALSE, FALSE, sizeof(Item));
        const WlScriptToken *end = read_list(reader, at + 2, arguments);
        add_variable(reader, items, at->text);
        apply_call(reader, at->text, arguments, items);
        return end;
    } else if (at->kind == WL_SCRIPT_NAME) {
        add_variable(reader, items, at->text);
    } else if (is_one_of(at, "(") && read_macro_pair(reader, at, items)) {
        return at + 5;
    } else if (is_one_of(at, "([{")) {
        return read_list(reader, at + 1, items);
    }
    return at + 1;
}

static gboolean is_for_another_tool(const char *key)
{
    static const char *const keys[] = {
        "cxx", "gcc", "cpp_args", "c_args", "link_args", "extra_link_args", "hipcc", NULL};
    return g_strv_contains(keys, key);
}

static const WlScriptToken *read_element(Reader *reader, const WlScriptToken *at, GArray *items)
{
    const guint start = items->len;
    const char *key = is_one_of(at + 1, ":=") ? at->text : NULL;
    gboolean dropped = key && is_for_another_tool(key);
    for (at += key ? 2 : 0; at->kind != WL_SCRIPT_END && !is_one_of(at, ",)]}");) {
        dropped |= wl_script_is(at, "if") || wl_script_is(at, "for") || wl_script_is(at, "?");
        at = read_term(reader, at, items);
    }
    if (dropped)
        g_array_set_size(items, start);
    return at;
}

/* Reads up to and past a closing bracket. */
static const WlScriptToken *read_list(Reader *reader, const WlScriptToken *at, GArray *items)
{
    if (reader->nesting >= WL_HINT_MAX_NESTING)
        return at;
    reader->nesting++;
    while (at->kind != WL_SCRIPT_END && !is_one_of(at, ")]}"))
        at = is_one_of(at, ",") ? at + 1 : read_element(reader, at, items);
    reader->nesting--;
    return at->kind == WL_SCRIPT_END ? at : at + 1;
}

static void assign(Reader *reader, const char *name, const GArray *items, gboolean appends)
{
    GArray *value = g_hash_table_lookup(reader->values, name);
    if (!value)
        g_hash_table_insert(reader->values, (gpointer)name,
                            value = g_array_new(FALSE, FALSE, sizeof(Item)));
    /* Blocks are numbered in order, so these were set in this one or within it. */
    while (!appends && value->len > 0 &&
           g_array_index(value, Item, value->len - 1).block >= current(reader)->id)
        g_array_set_size(value, value->len - 1);
    g_array_append_vals(value, items->data, items->len);
}

/* The list that follows the name of PyTorch's variable, where the script sets it. */
static void read_torch_archs(Reader *reader, const WlScriptToken *at)
{
    for (; at->kind != WL_SCRIPT_END && current(reader)->id == 0; at++) {
        if (!g_str_equal(at->text, "TORCH_CUDA_ARCH_LIST"))
            continue;
        const WlScriptToken *list = at + 1;
        while (is_one_of(list, "]=,"))
            list++;
        if (list->kind == WL_SCRIPT_STRING)
            wl_words_add_archs(reader->shared, list->text);
    }
}

static void read_statement(Reader *reader, const WlScriptToken *first)
{
    const WlScriptToken *at = first + 1;
    if (is_one_of(at, "[") && at[1].kind == WL_SCRIPT_STRING && is_one_of(&at[2], "]")) {
        if (is_for_another_tool(at[1].text))
            return;
        at += 3;
    }
    const gboolean returns = wl_script_is(first, "return") && current(reader)->function;
    const gboolean appends =
        wl_script_is(at, "+=") ||
        (is_one_of(at, ".") && (wl_script_is(at + 1, "append") || wl_script_is(at + 1, "extend")));
    const gboolean assigns = appends || is_one_of(at, "=");
    g_autoptr(GArray) items = g_array_new(FALSE, FALSE, sizeof(Item));
    read_list(reader, assigns ? at + 1 : first, items);
    if (returns || assigns)
        assign(reader, returns ? current(reader)->function : first->text, items,
               appends || at > first + 1);
    read_torch_archs(reader, first);
}

/* What one term of a condition is in a build for CUDA. */
static WlAnswer test_word(const char *word)
{
    g_autofree char *upper = g_ascii_strup(word, -1);
    if (strstr(upper, "ROCM") || g_str_has_prefix(upper, "HIP") ||
        g_str_has_suffix(upper, "_HIP") || strstr(upper, "SKIP_CUDA"))
        return WL_ANSWER_NO;
    return wl_hint_is_cuda_switch(word) || g_str_equal(word, "CUDA_HOME") ||
                   g_str_equal(word, "__name__")
               ? WL_ANSWER_YES
               : WL_ANSWER_UNKNOWN;
}

static WlAnswer test_condition(const WlScriptToken *at)
{
    WlAnswer truth = WL_ANSWER_UNKNOWN;
    gboolean negated = FALSE;
    for (; at->kind != WL_SCRIPT_END; at++) {
        if (wl_script_is(at, "and") || wl_script_is(at, "or"))
            return WL_ANSWER_UNKNOWN;
        if (wl_script_is(at, "version") && !wl_script_is(at + 2, "hip"))
            return WL_ANSWER_UNKNOWN;
        negated ^= wl_script_is(at, "not") || wl_script_is(at, "None");
        if (truth == WL_ANSWER_UNKNOWN)
            truth = test_word(at->text);
    }
    return negated ? wl_answer_not(truth) : truth;
}

/* `ended` is the block that ended just before, which an `else` continues. */
static gboolean open_block(Reader *reader, const WlScriptToken *at, int indentation,
                           const Block *ended)
{
    static const char *const sometimes[] = {"for", "foreach", "while", "except", NULL};
    static const char *const always[] = {"def", "class", "with", "try", "finally", NULL};
    if (at->kind != WL_SCRIPT_NAME)
        return FALSE;
    Block block = {indentation, current(reader)->id, WL_ANSWER_UNKNOWN, current(reader)->function};
    WlAnswer entered = WL_ANSWER_YES;
    if (wl_script_is(at, "if") || wl_script_is(at, "elif") || wl_script_is(at, "else")) {
        const WlAnswer reached = wl_script_is(at, "if") ? WL_ANSWER_YES : ended->rest;
        const WlAnswer truth = wl_script_is(at, "else") ? WL_ANSWER_YES : test_condition(at + 1);
        entered = MIN(reached, truth);
        block.rest = MIN(reached, wl_answer_not(truth));
    } else if (g_strv_contains(sometimes, at->text)) {
        entered = WL_ANSWER_UNKNOWN;
    } else if (!g_strv_contains(always, at->text)) {
        return FALSE;
    }
    if (wl_script_is(at, "def"))
        block.function = at[1].text;
    if (entered != WL_ANSWER_YES)
        block.id = ++reader->block_count;
    g_array_append_val(reader->blocks, block);
    return TRUE;
}

static Block close_blocks(Reader *reader, const WlScriptToken *at, int indentation)
{
    static const char *const closers[] = {"elif", "else", "endif", "endforeach", NULL};
    Block ended = {.rest = WL_ANSWER_UNKNOWN};
    while (reader->blocks->len > 1 &&
           (reader->is_meson ? g_strv_contains(closers, at->text)
                             : indentation <= current(reader)->indentation)) {
        ended = *current(reader);
        g_array_set_size(reader->blocks, reader->blocks->len - 1);
        if (reader->is_meson)
            break;
    }
    return ended;
}

/* Sources are often globbed, so the first target also stands for those that none lists. */
static void finish_recipes(const Reader *reader)
{
    GPtrArray *recipes = reader->recipes;
    const WlRecipe *first =
        recipes->len > 0 && !reader->is_meson ? g_ptr_array_index(recipes, 0) : NULL;
    WlRecipe *general = wl_recipe_add(recipes);
    general->for_cuda = general->for_host = first || reader->shared->len > 0;
    for (guint i = 0; first && i < first->words->len; i++)
        g_ptr_array_add(general->words, g_strdup(g_ptr_array_index(first->words, i)));
    for (guint i = 0; i < recipes->len; i++) {
        WlRecipe *recipe = g_ptr_array_index(recipes, i);
        GPtrArray *own = g_steal_pointer(&recipe->words);
        recipe->words = g_ptr_array_new_with_free_func(g_free);
        g_ptr_array_add(recipe->words, g_strdup("nvcc"));
        for (guint j = 0; j < reader->shared->len && (gssize)i * j < WL_HINT_BUDGET / 64; j++)
            g_ptr_array_add(recipe->words, g_strdup(g_ptr_array_index(reader->shared, j)));
        g_ptr_array_extend_and_steal(recipe->words, own);
    }
}

void wl_script_read(WlDisk *disk, const char *path, GPtrArray *recipes)
{
    g_autofree char *text = wl_hint_text(disk, path);
    g_autoptr(GStringChunk) strings = g_string_chunk_new(4096);
    g_autoptr(GHashTable) values =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
    g_autoptr(GArray) blocks = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(Block)), 1);
    g_autoptr(GPtrArray) shared = g_ptr_array_new_with_free_func(g_free);
    Reader reader = {.is_meson = !g_str_has_suffix(path, ".py"),
                     .strings = strings,
                     .values = values,
                     .blocks = blocks,
                     .budget = WL_HINT_BUDGET,
                     .shared = shared,
                     .recipes = recipes};

    g_autoptr(GArray) tokens = g_array_new(FALSE, FALSE, sizeof(WlScriptToken));
    const char *at = text;
    for (int indentation = 0;
         blocks->len < WL_HINT_MAX_NESTING &&
         (indentation = wl_script_next_statement(&at, tokens, strings)) >= 0;) {
        const WlScriptToken *first = (const WlScriptToken *)tokens->data;
        const Block ended = close_blocks(&reader, first, indentation);
        if (!open_block(&reader, first, indentation, &ended))
            read_statement(&reader, first);
    }
    finish_recipes(&reader);
}
