/* Each definition is listed under every folder above it, and a folder keeps only its shallowest
 * ones. A file finds the definition that it means by going up through its folders, so a name costs
 * time in proportion to the files that mention it. */
#include "index/symbol.h"

struct WlSymbol {
    WlDisk *disk;
    WlSymbolKeys keys;
    /* A folder, to its WlBinding: of all definitions, and of those in files without a main(). */
    GHashTable *folders[2];
    GHashTable *bindings_of;
    WlBinding *unbound;
};

static WlBinding *binding_new(void)
{
    WlBinding *binding = g_new(WlBinding, 1);
    *binding = (WlBinding){g_ptr_array_new(), g_ptr_array_new(), NULL};
    return binding;
}

static void binding_free(gpointer data)
{
    WlBinding *binding = data;
    g_ptr_array_unref(binding->definitions);
    g_ptr_array_unref(binding->users);
    g_clear_pointer(&binding->users_under, g_hash_table_unref);
    g_free(binding);
}

static void symbol_free(gpointer data)
{
    WlSymbol *symbol = data;
    g_hash_table_unref(symbol->folders[0]);
    g_hash_table_unref(symbol->folders[1]);
    g_hash_table_unref(symbol->bindings_of);
    binding_free(symbol->unbound);
    g_free(symbol);
}

static guint depth_of(const WlMention *mention)
{
    return wl_path_distance("/", mention->path);
}

static int compare_depths(gconstpointer a, gconstpointer b)
{
    return (int)depth_of(*(const WlMention *const *)a) -
           (int)depth_of(*(const WlMention *const *)b);
}

/* Definitions come shallowest first. */
static void enter(WlSymbol *symbol, GHashTable *folders, const WlMention *definition,
                  GPtrArray *bindings)
{
    for (const char *folder = wl_disk_parent(symbol->disk, definition->path); folder;
         folder = wl_disk_parent(symbol->disk, folder)) {
        WlBinding *binding = g_hash_table_lookup(folders, folder);
        if (!binding)
            g_hash_table_insert(folders, (gpointer)folder, binding = binding_new());
        else if (depth_of(g_ptr_array_index(binding->definitions, 0)) < depth_of(definition))
            return;
        g_ptr_array_add(binding->definitions, (gpointer)definition);
        g_ptr_array_add(bindings, binding);
    }
}

static GPtrArray *find_definitions(WlIndex *index, guint32 key)
{
    const GArray *mentions = wl_index_mentions(index, key);
    GPtrArray *definitions = g_ptr_array_new();
    for (guint i = 0; i < mentions->len; i++)
        if (g_array_index(mentions, WlMention, i).flags & WL_NAME_DEFINED)
            g_ptr_array_add(definitions, &g_array_index(mentions, WlMention, i));
    g_ptr_array_sort(definitions, compare_depths);
    return definitions;
}

static void add_definitions(WlSymbol *symbol, WlIndex *index, gboolean is_method)
{
    g_autoptr(GPtrArray) definitions = find_definitions(index, symbol->keys.definition);
    /* A macro may have opened its namespace, which the index does not see. */
    if (definitions->len == 0 && !is_method) {
        symbol->keys.definition = symbol->keys.name;
        g_ptr_array_extend_and_steal(definitions, find_definitions(index, symbol->keys.name));
    }
    for (guint i = 0; i < definitions->len; i++) {
        const WlMention *definition = g_ptr_array_index(definitions, i);
        GPtrArray *bindings = g_ptr_array_new();
        g_hash_table_insert(symbol->bindings_of, (gpointer)definition->path, bindings);
        enter(symbol, symbol->folders[FALSE], definition, bindings);
        if (!wl_summary_has_main(definition->summary))
            enter(symbol, symbol->folders[TRUE], definition, bindings);
    }
}

/* If no header declares a name, only the files that declare it themselves can mean the function. */
static gboolean is_declared_in_header(const GArray *mentions)
{
    for (guint i = 0; i < mentions->len; i++) {
        const WlMention *mention = &g_array_index(mentions, WlMention, i);
        if ((mention->flags & WL_NAME_DECLARED) && wl_kind_is_header(mention->kind))
            return TRUE;
    }
    return FALSE;
}

static void add_users(WlSymbol *symbol, WlIndex *index, gboolean is_method)
{
    const guint32 uses = WL_NAME_CALLED | WL_NAME_TAKEN | (is_method ? WL_NAME_MEMBER : 0);
    const GArray *mentions = wl_index_mentions(index, symbol->keys.name);
    const gboolean shared = is_declared_in_header(mentions);
    for (guint i = 0; i < mentions->len; i++) {
        const WlMention *user = &g_array_index(mentions, WlMention, i);
        if (!shared && !(user->flags & WL_NAME_DECLARED))
            continue;
        if (!(user->flags & uses) || (!is_method && (user->flags & WL_NAME_PRIVATE)) ||
            g_hash_table_contains(symbol->bindings_of, user->path))
            continue;
        const WlBinding *binding =
            wl_symbol_binding(symbol, user->path, wl_summary_has_main(user->summary));
        g_ptr_array_add(binding->users, (gpointer)user);
    }
}

static WlSymbolKeys keys_of(const char *base_name)
{
    g_auto(GStrv) parts = g_strsplit(base_name, "::", -1);
    const guint count = g_strv_length(parts);
    WlSymbolKeys keys = {.name = wl_name_key(count > 0 ? parts[count - 1] : ""),
                         .scope = count > 1 ? wl_name_key(parts[count - 2]) : 0};
    keys.definition = wl_scoped_key(keys.scope, keys.name);
    return keys;
}

WlSymbol *wl_symbol_get(WlIndex *index, WlDisk *disk, const char *base_name, gboolean is_method)
{
    GHashTable *symbols = wl_index_table(index, "symbols", symbol_free);
    g_autofree char *key = g_strconcat(is_method ? "." : "", base_name, NULL);
    WlSymbol *symbol = g_hash_table_lookup(symbols, key);
    if (symbol)
        return symbol;

    symbol = g_new0(WlSymbol, 1);
    symbol->disk = disk;
    symbol->keys = keys_of(base_name);
    symbol->folders[0] = g_hash_table_new_full(NULL, NULL, NULL, binding_free);
    symbol->folders[1] = g_hash_table_new_full(NULL, NULL, NULL, binding_free);
    symbol->bindings_of =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    symbol->unbound = binding_new();
    add_definitions(symbol, index, is_method);
    add_users(symbol, index, is_method);
    g_hash_table_insert(symbols, g_steal_pointer(&key), symbol);
    return symbol;
}

WlSymbolKeys wl_symbol_keys(const WlSymbol *symbol)
{
    return symbol->keys;
}

WlBinding *wl_symbol_binding(WlSymbol *symbol, const char *path, gboolean has_main)
{
    WlBinding *binding = NULL;
    while (!binding && (path = wl_disk_parent(symbol->disk, path)))
        binding = g_hash_table_lookup(symbol->folders[has_main], path);
    return binding ? binding : symbol->unbound;
}

const GPtrArray *wl_symbol_bindings_of(const WlSymbol *symbol, const char *path)
{
    return g_hash_table_lookup(symbol->bindings_of, path);
}

static GHashTable *group_by_folder(WlDisk *disk, GPtrArray *users)
{
    GHashTable *groups = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    g_ptr_array_sort(users, compare_depths);
    for (guint i = 0; i < users->len; i++) {
        const WlMention *user = g_ptr_array_index(users, i);
        for (const char *folder = user->path; (folder = wl_disk_parent(disk, folder));) {
            GPtrArray *group = g_hash_table_lookup(groups, folder);
            if (!group)
                g_hash_table_insert(groups, (gpointer)folder, group = g_ptr_array_new());
            g_ptr_array_add(group, (gpointer)user);
        }
    }
    return groups;
}

GPtrArray *wl_symbol_nearest_users(WlSymbol *symbol, WlBinding *binding, const char *path,
                                   guint most)
{
    GPtrArray *nearest = g_ptr_array_new();
    if (binding->users->len <= most) {
        g_ptr_array_extend(nearest, binding->users, NULL, NULL);
        return nearest;
    }
    if (!binding->users_under)
        binding->users_under = group_by_folder(symbol->disk, binding->users);
    for (const char *inner = NULL; (path = wl_disk_parent(symbol->disk, path)); inner = path) {
        const GPtrArray *group = g_hash_table_lookup(binding->users_under, path);
        for (guint i = 0; group && i < group->len && nearest->len < most; i++) {
            const WlMention *user = g_ptr_array_index(group, i);
            if (!inner || !wl_path_below(inner, user->path))
                g_ptr_array_add(nearest, (gpointer)user);
        }
    }
    return nearest;
}
