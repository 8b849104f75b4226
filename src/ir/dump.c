/* A node reads `(kind detail children...)`. The commonest are shorter: `&x` is a variable's
 * address, `x` a load from it, `{...}` a block, and `_` an absent child. */
#include "ir/dump.h"

#define ONE_LINE (-1)

typedef struct {
    const WlModule *module;
    GString *out;
} Dump;

static const char *const kind_names[] = {
    [WL_NODE_UNKNOWN] = "unknown",
    [WL_NODE_STRING] = "string",
    [WL_NODE_FIELD] = "field",
    [WL_NODE_INDEX] = "index",
    [WL_NODE_LOAD] = "load",
    [WL_NODE_STORE] = "store",
    [WL_NODE_UPDATE] = "update",
    [WL_NODE_AND] = "&&",
    [WL_NODE_OR] = "||",
    [WL_NODE_SELECT] = "select",
    [WL_NODE_COMMA] = "comma",
    [WL_NODE_CONVERT] = "convert",
    [WL_NODE_TEMPORARY] = "temporary",
    [WL_NODE_AGGREGATE] = "aggregate",
    [WL_NODE_PART] = "part",
    [WL_NODE_CONSTRUCT] = "construct",
    [WL_NODE_NEW] = "new",
    [WL_NODE_CALL] = "call",
    [WL_NODE_LAUNCH] = "launch",
    [WL_NODE_STATEMENTS] = "statements",
    [WL_NODE_THROW] = "throw",
    [WL_NODE_DECLARE] = "declare",
    [WL_NODE_CLEANUP] = "cleanup",
    [WL_NODE_IF] = "if",
    [WL_NODE_LOOP] = "loop",
    [WL_NODE_FOR_EACH] = "for-each",
    [WL_NODE_SWITCH] = "switch",
    [WL_NODE_CASE] = "case",
    [WL_NODE_DEFAULT] = "default",
    [WL_NODE_BREAK] = "break",
    [WL_NODE_CONTINUE] = "continue",
    [WL_NODE_RETURN] = "return",
    [WL_NODE_GOTO] = "goto",
    [WL_NODE_LABEL] = "label",
    [WL_NODE_TRY] = "try",
    [WL_NODE_ASM] = "asm",
    [WL_NODE_PARALLEL] = "parallel",
    [WL_NODE_SERIAL] = "serial",
    [WL_NODE_TASK] = "task",
    [WL_NODE_RANGE] = "range",
};

/* These follow the order of their enumerations. */
static const char *const operator_names[] = {"+", "-",  "*", "/",  "%",  "<<", ">>", "&", "|", "^",
                                             "<", "<=", ">", ">=", "==", "!=", "-",  "~", "!"};
static const char *const storage_names[] = {"local",         "global",   "static", "shared",
                                            "extern-shared", "constant", "builtin"};
static const char *const function_flag_names[] = {
    "kernel", "device",  "host",     "system",   "external",    "inline",  "method",  "constructor",
    "lambda", "virtual", "noreturn", "noinline", "forceinline", "pattern", "damaged", "discarded"};

static const char *string(const Dump *dump, WlString id)
{
    return wl_module_string(dump->module, id);
}

static const char *type_name(const Dump *dump, WlTypeId id)
{
    const WlType *type = wl_module_type(dump->module, id);
    return type->kind == WL_TYPE_UNKNOWN ? "?" : string(dump, type->name);
}

static const char *variable_name(const Dump *dump, WlVariableId id)
{
    const WlString name = wl_module_variable(dump->module, id)->name;
    return name ? string(dump, name) : "$";
}

static void dump_head(const Dump *dump, const WlNode *node)
{
    GString *out = dump->out;
    const gboolean is_operator = node->kind == WL_NODE_UNARY || node->kind == WL_NODE_BINARY;
    g_string_append(out, is_operator ? operator_names[node->op] : kind_names[node->kind]);
    switch (node->kind) {
    case WL_NODE_UPDATE:
        g_string_append_printf(out, " %s%s", node->flags & WL_NODE_POSTFIX ? "post" : "",
                               operator_names[node->op]);
        break;
    case WL_NODE_FIELD:
    case WL_NODE_INDEX:
    case WL_NODE_PART:
    case WL_NODE_ASM:
        g_string_append_printf(out, " %" G_GINT64_FORMAT, node->value);
        break;
    case WL_NODE_LOOP:
        if (node->flags & WL_NODE_TEST_AFTER)
            g_string_append(out, " do");
        if (node->value)
            g_string_append_printf(out, " unroll=%" G_GINT64_FORMAT, node->value);
        break;
    case WL_NODE_CONVERT:
        g_string_append_printf(out, " <%s>", type_name(dump, node->type));
        break;
    case WL_NODE_DECLARE:
    case WL_NODE_FOR_EACH:
        g_string_append_printf(out, " %s", variable_name(dump, node->value));
        break;
    case WL_NODE_GOTO:
    case WL_NODE_LABEL:
        g_string_append_printf(out, " %s", string(dump, node->name));
        break;
    default:
        if (node->flags & WL_NODE_VIRTUAL)
            g_string_append(out, " virtual");
    }
}

static gboolean dump_short_form(const Dump *dump, const WlNode *node)
{
    const WlNode *first = wl_module_child(dump->module, node, 0);
    if (node->kind == WL_NODE_NONE)
        g_string_append_c(dump->out, '_');
    else if (node->kind == WL_NODE_INTEGER)
        g_string_append_printf(dump->out, "%" G_GINT64_FORMAT, node->value);
    else if (node->kind == WL_NODE_FLOAT)
        g_string_append_printf(dump->out, "%gf", node->real);
    else if (node->kind == WL_NODE_VARIABLE)
        g_string_append_printf(dump->out, "&%s", variable_name(dump, node->value));
    else if (node->kind == WL_NODE_FUNCTION)
        g_string_append(dump->out,
                        string(dump, wl_module_function(dump->module, node->value)->name));
    else if (node->kind == WL_NODE_LOAD && first->kind == WL_NODE_VARIABLE)
        g_string_append(dump->out, variable_name(dump, first->value));
    else
        return FALSE;
    return TRUE;
}

static void dump_node(const Dump *dump, WlNodeId id, int indent)
{
    const WlNode *node = wl_module_node(dump->module, id);
    if (dump_short_form(dump, node))
        return;
    const gboolean is_block = node->kind == WL_NODE_BLOCK;
    const gboolean breaks_lines = indent != ONE_LINE && (is_block || node->kind == WL_NODE_SWITCH);
    g_string_append_c(dump->out, is_block ? '{' : '(');
    if (!is_block)
        dump_head(dump, node);
    for (guint i = 0; i < node->children.count; i++) {
        if (breaks_lines)
            g_string_append_printf(dump->out, "\n%*s", indent + 2, "");
        else if (i > 0 || !is_block)
            g_string_append_c(dump->out, ' ');
        dump_node(dump, wl_module_item(dump->module, node->children, i),
                  breaks_lines ? indent + 2 : indent);
    }
    g_string_append_c(dump->out, is_block ? '}' : ')');
}

static void dump_numbers(const Dump *dump, const char *name, const gint32 *numbers, guint count)
{
    for (guint i = 0; i < count && numbers[0]; i++)
        g_string_append_printf(dump->out, i ? "%.0s,%d" : " %s=%d", name, numbers[i]);
}

static void dump_function(const Dump *dump, const WlFunction *function)
{
    g_string_append_printf(dump->out, "%s %s(", type_name(dump, function->result),
                           string(dump, function->name));
    for (guint i = 0; i < function->parameters.count; i++) {
        const WlVariableId id = wl_module_item(dump->module, function->parameters, i);
        g_string_append_printf(dump->out, "%s%s %s", i ? ", " : "",
                               type_name(dump, wl_module_variable(dump->module, id)->type),
                               variable_name(dump, id));
    }
    g_string_append_printf(dump->out, ") [%s] line %u", string(dump, function->base_name),
                           function->place.line);
    for (guint i = 0; i < G_N_ELEMENTS(function_flag_names); i++) {
        if (function->flags & 1U << i)
            g_string_append_printf(dump->out, " %s", function_flag_names[i]);
    }
    const gint32 bounds[] = {function->max_threads, function->min_blocks,
                             function->max_cluster_blocks};
    dump_numbers(dump, "bounds", bounds, 3);
    dump_numbers(dump, "registers", &function->max_registers, 1);
    dump_numbers(dump, "cluster", function->cluster, 3);
    dump_numbers(dump, "block", function->block_size, 3);
    dump_numbers(dump, "collective", function->collective_block, 3);
    if (function->body) {
        g_string_append_c(dump->out, ' ');
        dump_node(dump, function->body, 0);
    }
    g_string_append_c(dump->out, '\n');
}

static void dump_variable(const Dump *dump, const WlVariable *variable)
{
    g_string_append_printf(dump->out, "%s %s %s size=%" G_GINT64_FORMAT " align=%u",
                           storage_names[variable->storage], type_name(dump, variable->type),
                           string(dump, variable->name),
                           wl_module_type(dump->module, variable->type)->size, variable->align);
    if (variable->initialiser) {
        g_string_append(dump->out, " = ");
        dump_node(dump, variable->initialiser, ONE_LINE);
    }
    g_string_append_c(dump->out, '\n');
}

char *wl_module_dump(const WlModule *module)
{
    const Dump dump = {module, g_string_new(NULL)};
    for (WlVariableId id = 1; id < module->variables->len; id++) {
        if (wl_module_variable(module, id)->storage != WL_STORAGE_LOCAL)
            dump_variable(&dump, wl_module_variable(module, id));
    }
    for (WlFunctionId id = 1; id < module->functions->len; id++)
        dump_function(&dump, wl_module_function(module, id));
    WL_FOR_EACH(const WlGap, gap, module->gaps, wl_span_all(module->gaps)) {
        g_string_append_printf(dump.out, "gap %s:%u: %s\n", string(&dump, gap->place.file),
                               gap->place.line, string(&dump, gap->reason));
    }
    return g_string_free(dump.out, FALSE);
}

char *wl_node_dump(const WlModule *module, WlNodeId id)
{
    const Dump dump = {module, g_string_new(NULL)};
    dump_node(&dump, id, ONE_LINE);
    return g_string_free(dump.out, FALSE);
}
