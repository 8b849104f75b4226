/* Runs commands: blocks, functions and macros, and the built-in ones by name. */
#include "project/hints/cmake/interpreter.h"

/* These set no variable and change no compile command. */
static const char *const without_effect[] = {"add_custom_command",
                                             "add_custom_target",
                                             "add_dependencies",
                                             "add_link_options",
                                             "add_test",
                                             "check_language",
                                             "cmake_policy",
                                             "enable_testing",
                                             "export",
                                             "install",
                                             "link_directories",
                                             "mark_as_advanced",
                                             "set_tests_properties",
                                             "source_group",
                                             "target_link_directories",
                                             "target_link_options",
                                             NULL};

typedef struct {
    WlCMake *cmake;
    const WlCMakeCommand *command;
    const char *variable; /* of a foreach */
    GPtrArray *items;
    gboolean undecided; /* a while whose condition was */
} Block;

const char *wl_cmake_global(WlCMake *cmake, const char *kind, const char *name)
{
    g_autofree char *key = g_strconcat(kind, "\n", name, NULL);
    return wl_scope_get(cmake->globals, key);
}

void wl_cmake_set_global(WlCMake *cmake, const char *kind, const char *name, const char *value)
{
    wl_scope_set(cmake->evaluation, cmake->globals,
                 wl_eval_printf(cmake->evaluation, "%s\n%s", kind, name), value);
}

void wl_cmake_declare(WlCMake *cmake, const char *kind, const char *name, gconstpointer object)
{
    wl_cmake_set_global(cmake, kind, name,
                        wl_eval_printf(cmake->evaluation, "%u", cmake->objects->len));
    wl_eval_append(cmake->evaluation, cmake->objects, object);
}

GPtrArray *wl_cmake_objects(WlCMake *cmake, const char *kind, const char *name)
{
    GPtrArray *objects = wl_eval_split(cmake->evaluation, wl_cmake_global(cmake, kind, name),
                                       ";" WL_MAYBE_TEXT WL_UNKNOWN_TEXT);
    for (guint i = 0; i < objects->len && cmake->evaluation->budget > 0; i++)
        objects->pdata[i] = cmake->objects->pdata[g_ascii_strtoull(objects->pdata[i], NULL, 10)];
    if (cmake->evaluation->budget <= 0)
        g_ptr_array_set_size(objects, 0);
    return objects;
}

static const WlCMakeCommand *arm_of(const Block *block, guint index)
{
    return block->command->arms->pdata[index];
}

static WlAnswer test_arm(gpointer data, guint index)
{
    const Block *block = data;
    const WlCMakeCommand *arm = arm_of(block, index);
    return g_str_equal(arm->name, "else") ? WL_ANSWER_YES : wl_cmake_condition(block->cmake, arm);
}

static WlFlow run_arm(gpointer data, guint index)
{
    return wl_cmake_run(((Block *)data)->cmake, arm_of(data, index)->body);
}

static gboolean declares_target(WlCMake *cmake, const GPtrArray *body)
{
    for (guint i = 0; i < body->len && wl_eval_spend(cmake->evaluation, 8); i++) {
        const WlCMakeCommand *command = body->pdata[i];
        if (wl_cmake_makes_target(command->name))
            return TRUE;
        for (guint k = 0; command->arms && k < command->arms->len; k++)
            if (declares_target(cmake, ((WlCMakeCommand *)command->arms->pdata[k])->body))
                return TRUE;
    }
    return FALSE;
}

static gboolean arm_declares_target(gpointer data, guint index)
{
    return declares_target(((Block *)data)->cmake, arm_of(data, index)->body);
}

static WlFlow run_body(gpointer data, guint index G_GNUC_UNUSED)
{
    const Block *block = data;
    return wl_cmake_run(block->cmake, block->command->body);
}

/* One undecided turn makes unknown all that the body changes. */
static WlAnswer test_while(gpointer data, guint index G_GNUC_UNUSED)
{
    Block *block = data;
    if (block->undecided)
        return WL_ANSWER_NO;
    const WlAnswer truth = wl_cmake_condition(block->cmake, block->command);
    block->undecided = truth == WL_ANSWER_UNKNOWN;
    return truth;
}

static WlAnswer test_item(gpointer data, guint index)
{
    const GPtrArray *items = ((Block *)data)->items;
    if (index >= items->len)
        return WL_ANSWER_NO;
    return wl_text_is_known(items->pdata[index]) ? WL_ANSWER_YES : WL_ANSWER_UNKNOWN;
}

static WlFlow run_item(gpointer data, guint index)
{
    const Block *block = data;
    wl_cmake_set(block->cmake, block->variable, wl_text_without_doubt(block->items->pdata[index]));
    return run_body(data, index);
}

static void add_range(WlCMake *cmake, const GPtrArray *words, GPtrArray *items)
{
    if (!wl_cmake_all_known(words, 2)) {
        g_ptr_array_add(items, (gpointer)WL_UNKNOWN_TEXT);
        return;
    }
    const gboolean has_start = words->len > 3;
    const gint64 start = has_start ? (gint32)g_ascii_strtoll(words->pdata[2], NULL, 10) : 0;
    const gint64 stop = (gint32)g_ascii_strtoll(wl_cmake_word(words, 2 + has_start), NULL, 10);
    gint64 step = (gint32)g_ascii_strtoll(wl_cmake_word(words, 4), NULL, 10);
    step = step ? step : start > stop ? -1 : 1;
    for (gint64 i = start; (step > 0 ? i <= stop : i >= stop) && cmake->evaluation->budget > 0;
         i += step)
        wl_eval_append(cmake->evaluation, items, wl_eval_printf(cmake->evaluation, "%d", (int)i));
}

static GPtrArray *items_of_loop(WlCMake *cmake, const GPtrArray *words)
{
    GPtrArray *items = wl_eval_list(cmake->evaluation);
    const gboolean has_keywords = wl_cmake_word_is(words, 1, "IN");
    if (wl_cmake_word_is(words, 1, "RANGE")) {
        add_range(cmake, words, items);
        return items;
    }
    gboolean lists = FALSE;
    for (guint i = 1 + has_keywords; i < words->len; i++) {
        const char *word = words->pdata[i];
        if (has_keywords && (g_str_equal(word, "LISTS") || g_str_equal(word, "ITEMS")))
            lists = *word == 'L';
        else if (lists)
            wl_eval_extend(cmake->evaluation, items,
                           wl_cmake_items(cmake, wl_cmake_value(cmake, word)));
        else
            wl_eval_append(cmake->evaluation, items, word);
    }
    return items;
}

/* ZIP_LISTS is run for one turn, with its variables unknown. */
static GPtrArray *items_of_zip(WlCMake *cmake, GPtrArray *words)
{
    const guint lists = words->len - wl_cmake_find(words, 0, "ZIP_LISTS");
    g_ptr_array_set_size(words, (int)wl_cmake_find(words, 0, "IN"));
    for (guint i = 0; i < lists; i++)
        g_ptr_array_add(words, (gpointer)wl_eval_printf(cmake->evaluation, "%s_%u",
                                                        wl_cmake_word(words, 0), i));
    wl_cmake_forget(cmake, words);
    return wl_cmake_items(cmake, WL_UNKNOWN_TEXT);
}

static WlFlow run_foreach(Block *block)
{
    WlCMake *cmake = block->cmake;
    GPtrArray *words = wl_cmake_arguments(cmake, block->command);
    block->variable = wl_cmake_word(words, 0);
    block->items = wl_cmake_find(words, 0, "ZIP_LISTS") < words->len ? items_of_zip(cmake, words)
                                                                     : items_of_loop(cmake, words);
    const char *before = wl_scope_get(cmake->variables, block->variable);
    const WlFlow flow =
        wl_eval_loop(cmake->evaluation, &(WlBranches){block, test_item, run_item, NULL});
    wl_cmake_set(cmake, block->variable, before);
    return flow;
}

/* Sets the variables that follow PROPAGATE in the scope `to`. */
static void propagate(WlCMake *cmake, const GPtrArray *words, WlScope *to)
{
    for (guint i = wl_cmake_find(words, 0, "PROPAGATE") + 1; to && i < words->len; i++)
        wl_scope_set(cmake->evaluation, to, words->pdata[i],
                     wl_scope_get(cmake->variables, words->pdata[i]));
}

static WlFlow run_scoped_block(Block *block)
{
    WlCMake *cmake = block->cmake;
    const GPtrArray *words = wl_cmake_arguments(cmake, block->command);
    if (wl_cmake_word_is(words, 0, "SCOPE_FOR") &&
        wl_cmake_find(words, 0, "VARIABLES") == words->len)
        return run_body(block, 0);
    WlScope *caller = cmake->caller_variables, *outer = cmake->variables;
    cmake->caller_variables = outer;
    cmake->variables = wl_scope_new(cmake->evaluation, outer);
    const WlFlow flow = run_body(block, 0);
    propagate(cmake, words, outer);
    cmake->variables = outer;
    cmake->caller_variables = caller;
    return flow;
}

static WlFlow run_block(WlCMake *cmake, const WlCMakeCommand *command)
{
    Block block = {.cmake = cmake, .command = command};
    if (g_str_equal(command->name, "if"))
        return wl_eval_conditional(cmake->evaluation,
                                   &(WlBranches){&block, test_arm, run_arm, arm_declares_target},
                                   command->arms->len);
    if (g_str_equal(command->name, "foreach"))
        return run_foreach(&block);
    if (g_str_equal(command->name, "while"))
        return wl_eval_loop(cmake->evaluation, &(WlBranches){&block, test_while, run_body, NULL});
    if (g_str_equal(command->name, "block"))
        return run_scoped_block(&block);
    const char *name = wl_cmake_word(wl_cmake_arguments(cmake, command), 0);
    wl_cmake_declare(cmake, "command", wl_eval_take(cmake->evaluation, g_ascii_strdown(name, -1)),
                     command);
    return WL_FLOW_NEXT;
}

/* An argument that may be absent leaves the places of those after it open. */
static GHashTable *bind_arguments(WlCMake *cmake, const WlCMakeCommand *definition,
                                  const GPtrArray *arguments)
{
    WlEvaluation *evaluation = cmake->evaluation;
    GHashTable *bound = wl_eval_table(evaluation);
    const guint parameters = MAX(definition->arguments->len, 1) - 1;
    gboolean placed = TRUE;
    for (guint i = 0; i < MAX(arguments->len, parameters); i++) {
        const char *value = placed ? wl_cmake_word(arguments, i) : WL_UNKNOWN_TEXT;
        placed &= *value != *WL_MAYBE_TEXT;
        g_hash_table_insert(bound, (gpointer)wl_eval_printf(evaluation, "ARGV%u", i),
                            (gpointer)value);
        if (i < parameters)
            g_hash_table_insert(
                bound, (gpointer)((WlCMakeArgument *)definition->arguments->pdata[i + 1])->text,
                (gpointer)value);
    }
    const char *const others[][2] = {
        {"ARGC", placed ? wl_eval_printf(evaluation, "%u", arguments->len) : WL_UNKNOWN_TEXT},
        {"ARGV", wl_eval_concat(evaluation, arguments, 0, ";")},
        {"ARGN", wl_eval_concat(evaluation, arguments, parameters, ";")}};
    for (guint i = 0; i < G_N_ELEMENTS(others); i++)
        g_hash_table_insert(bound, (gpointer)others[i][0], (gpointer)others[i][1]);
    return bound;
}

static void set_variable(gpointer name, gpointer value, gpointer cmake)
{
    wl_cmake_set(cmake, name, value);
}

static WlFlow run_function_body(gpointer data, guint index)
{
    const Block *block = data;
    WlCMake *cmake = block->cmake;
    WlScope *caller = cmake->caller_variables, *outer = cmake->variables;
    cmake->caller_variables = outer;
    cmake->variables = wl_scope_new(cmake->evaluation, outer);
    g_hash_table_foreach(bind_arguments(cmake, block->command, block->items), set_variable, cmake);
    run_body(data, index);
    cmake->variables = outer;
    cmake->caller_variables = caller;
    return WL_FLOW_NEXT;
}

static WlFlow call(WlCMake *cmake, const WlCMakeCommand *definition, GPtrArray *arguments)
{
    Block block = {.cmake = cmake, .command = definition, .items = arguments};
    GHashTable *outer = cmake->macro_arguments;
    const gboolean is_macro = g_str_equal(definition->name, "macro");
    cmake->macro_arguments = is_macro ? bind_arguments(cmake, definition, arguments) : NULL;
    WlFlow flow = WL_FLOW_NEXT;
    if (is_macro)
        flow = run_body(&block, 0);
    else
        wl_eval_function(cmake->evaluation, &(WlBranches){&block, .run = run_function_body}, TRUE);
    cmake->macro_arguments = outer;
    return flow;
}

static const WlCMakeHandler *find_handler(const WlCMakeHandler *handlers, const char *name)
{
    while (handlers->name && !g_str_equal(handlers->name, name))
        handlers++;
    return handlers->name ? handlers : NULL;
}

gboolean wl_cmake_run_mode(WlCMake *cmake, const WlCMakeHandler *modes, const GPtrArray *arguments)
{
    const WlCMakeHandler *mode = find_handler(modes, wl_cmake_word(arguments, 0));
    return mode && mode->run(cmake, arguments);
}

static gboolean run_built_in(WlCMake *cmake, const char *name, const GPtrArray *arguments)
{
    static const WlCMakeHandler *const tables[] = {wl_cmake_variable_commands,
                                                   wl_cmake_target_commands, wl_cmake_file_commands,
                                                   wl_cmake_project_commands};
    for (guint i = 0; i < G_N_ELEMENTS(tables); i++) {
        const WlCMakeHandler *handler = find_handler(tables[i], name);
        if (handler)
            return handler->run(cmake, arguments);
    }
    return wl_cmake_run_property_adder(cmake, name, arguments) ||
           wl_cmake_run_target_maker(cmake, name, arguments);
}

static WlFlow run_command(WlCMake *cmake, const WlCMakeCommand *command)
{
    const char *name = command->name;
    if (command->arms)
        return run_block(cmake, command);
    if (g_str_equal(name, "break") || g_str_equal(name, "continue"))
        return *name == 'b' ? WL_FLOW_BREAK : WL_FLOW_CONTINUE;
    if (g_strv_contains(without_effect, name))
        return WL_FLOW_NEXT;
    GPtrArray *arguments = wl_cmake_arguments(cmake, command);
    if (g_str_equal(name, "return")) {
        propagate(cmake, arguments, cmake->caller_variables);
        return WL_FLOW_RETURN;
    }
    const GPtrArray *definitions = wl_cmake_objects(cmake, "command", name);
    if (definitions->len == 1)
        return call(cmake, definitions->pdata[0], arguments);
    /* A project that replaces a command reaches the old one under an underscore. */
    if (!run_built_in(cmake, name + (*name == '_'), arguments))
        wl_cmake_forget(cmake, arguments);
    return WL_FLOW_NEXT;
}

WlFlow wl_cmake_run(WlCMake *cmake, const GPtrArray *commands)
{
    if (!wl_eval_enter(cmake->evaluation))
        return WL_FLOW_RETURN;
    WlFlow flow = WL_FLOW_NEXT;
    for (guint i = 0;
         i < commands->len && flow == WL_FLOW_NEXT && wl_eval_spend(cmake->evaluation, 64); i++)
        flow = run_command(cmake, commands->pdata[i]);
    wl_eval_leave(cmake->evaluation);
    return flow;
}

void wl_cmake_run_file(WlCMake *cmake, const char *path, const GPtrArray *commands)
{
    const char *outer_file = wl_scope_get(cmake->variables, "CMAKE_CURRENT_LIST_FILE");
    const char *outer_folder = wl_scope_get(cmake->variables, "CMAKE_CURRENT_LIST_DIR");
    GHashTable *macro_arguments = g_steal_pointer(&cmake->macro_arguments);
    wl_cmake_set(cmake, "CMAKE_CURRENT_LIST_FILE", path);
    wl_cmake_set(cmake, "CMAKE_CURRENT_LIST_DIR",
                 wl_disk_parent(cmake->evaluation->request.disk, path));
    Block block = {.cmake = cmake, .command = &(WlCMakeCommand){.body = (GPtrArray *)commands}};
    wl_eval_function(cmake->evaluation, &(WlBranches){&block, .run = run_body}, FALSE);
    wl_cmake_set(cmake, "CMAKE_CURRENT_LIST_FILE", outer_file);
    wl_cmake_set(cmake, "CMAKE_CURRENT_LIST_DIR", outer_folder);
    cmake->macro_arguments = macro_arguments;
}
