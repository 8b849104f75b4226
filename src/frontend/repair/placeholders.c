#include "frontend/repair/placeholders.h"

#include "base/regex.h"
#include "frontend/clang/environment.h"

static gint compare_names(gconstpointer left, gconstpointer right, gpointer data G_GNUC_UNUSED)
{
    return strcmp(left, right);
}

GTree *wl_placeholders_new(void)
{
    return g_tree_new_full(compare_names, NULL, g_free, NULL);
}

WlPlaceholderKind wl_placeholders_find(GTree *placeholders, const char *name)
{
    return GPOINTER_TO_INT(g_tree_lookup(placeholders, name));
}

gboolean wl_placeholders_stand_for(GTree *placeholders, const char *name)
{
    const WlPlaceholderKind kind = wl_placeholders_find(placeholders, name);
    return kind >= WL_PLACEHOLDER_NUMBER && kind <= WL_PLACEHOLDER_NOT_A_TYPE;
}

static gboolean is_identifier(const char *name)
{
    const char *end = name;
    while (g_ascii_isalnum(*end) || *end == '_')
        end++;
    return end > name && !*end && !g_ascii_isdigit(*name);
}

gboolean wl_placeholders_add(GTree *placeholders, const char *name, WlPlaceholderKind kind)
{
    if (!is_identifier(name) || kind <= wl_placeholders_find(placeholders, name))
        return FALSE;
    g_tree_insert(placeholders, g_strdup(name), GINT_TO_POINTER(kind));
    return TRUE;
}

/* A name such as `MY_ASSERT` or `CHECK_LE` stops the program unless its arguments pass. */
static void declare_value(GString *text, const char *name)
{
    static const char *const relations[] = {"EQ", "NE", "LT", "LE", "GT", "GE"};
    if (!wl_regex_matches("(ASSERT|CHECK|ENFORCE|ENSURE|REQUIRE|VERIFY)"
                          "(_(EQ|NE|LT|LE|GT|GE|TRUE|MSG|FMT))?$",
                          name)) {
        g_string_append_printf(text, "__WL_VALUE(%s)\n", name);
        return;
    }
    const char *relation = "TRUE";
    for (guint i = 0; i < G_N_ELEMENTS(relations); i++)
        if (g_str_has_suffix(name, relations[i]))
            relation = relations[i];
    g_string_append_printf(text, "__WL_ASSERTION(%s, __wl_assert_%s)\n", name, relation);
}

/* A name such as `int32` or `uint8` states its own type, in every library that has it. */
static void declare_type(GString *text, const char *name)
{
    g_autofree char *capitals = g_ascii_strup(name, -1);
    if (wl_regex_matches("^u?int(8|16|32|64)$", name))
        g_string_append_printf(text, "typedef __%s_TYPE__ %s;\n", capitals, name);
    else
        g_string_append_printf(text, "__WL_TYPE(%s)\n", name);
}

/* The macros are those of builtin/repair/warplint_repair.h. */
static void declare(GString *text, const char *name, WlPlaceholderKind kind)
{
    switch (kind) {
    case WL_PLACEHOLDER_NUMBER:
    case WL_PLACEHOLDER_NOT_A_TYPE:
        g_string_append_printf(text, "__WL_NUMBER(%s)\n", name);
        break;
    case WL_PLACEHOLDER_VALUE:
        declare_value(text, name);
        break;
    case WL_PLACEHOLDER_TYPE:
        declare_type(text, name);
        break;
    case WL_PLACEHOLDER_KERNEL:
        g_string_append_printf(text, "__WL_KERNEL(%s)\n", name);
        break;
    case WL_PLACEHOLDER_QUALIFIER:
        g_string_append_printf(text, "#define %s\n", name);
        break;
    case WL_PLACEHOLDER_DECLARATION:
        g_string_append_printf(text, "#define %s(...)\n", name);
        break;
    case WL_PLACEHOLDER_HEAD:
        g_string_append_printf(text, "#define %s(...) __WL_HEAD(%s_, __COUNTER__)\n", name, name);
        break;
    case WL_PLACEHOLDER_ALIAS:
        g_string_append_printf(text, "#undef %s\n#define %s %s_\n", name, name, name);
        break;
    case WL_PLACEHOLDER_NOTHING:
    case WL_PLACEHOLDER_WITHDRAWN:
        break;
    }
}

GBytes *wl_placeholders_declare(GTree *placeholders,
                                gboolean (*is_wanted)(const char *name, gconstpointer data),
                                gconstpointer data)
{
    GString *text = g_string_new("#pragma clang system_header\n"
                                 "#include \"" WL_BUILTIN_ROOT "/repair/warplint_repair.h\"\n");
    for (GTreeNode *node = g_tree_node_first(placeholders); node; node = g_tree_node_next(node)) {
        const char *name = g_tree_node_key(node);
        if (is_wanted && !is_wanted(name, data))
            continue;
        g_string_append_printf(text, "#ifndef __WL_HAS_%s\n#define __WL_HAS_%s\n", name, name);
        declare(text, name, GPOINTER_TO_INT(g_tree_node_value(node)));
        g_string_append(text, "#endif\n");
    }
    return g_string_free_to_bytes(text);
}
