/* CMake's grammar, as cmake-language(7) gives it. */
#include "project/hints/cmake/interpreter.h"

#define SPACE " \t\n"

typedef struct {
    WlEvaluation *evaluation;
    const char *at;
} Parser;

/* The length of `[[` or `[=[` at `at`, or 0. */
static gsize bracket_length(const char *at)
{
    const gsize level = *at == '[' ? strspn(at + 1, "=") : 0;
    return *at == '[' && at[level + 1] == '[' ? level + 2 : 0;
}

/* Moves past a bracket argument, and returns where its contents end. */
static const char *skip_bracket(Parser *parser)
{
    const gsize length = bracket_length(parser->at);
    g_autofree char *closer = g_strnfill(length, '=');
    closer[0] = closer[length - 1] = ']';
    const char *end = strstr(parser->at, closer);
    parser->at = end ? end + length : parser->at + strlen(parser->at);
    return end ? end : parser->at;
}

static void skip_space(Parser *parser)
{
    while (*(parser->at += strspn(parser->at, SPACE)) == '#') {
        if (bracket_length(++parser->at))
            skip_bracket(parser);
        else
            parser->at += strcspn(parser->at, "\n");
    }
}

/* An unquoted argument may hold a quoted part, as in -DNAME="a b", or Make's $(NAME). */
static const char *end_of_text(const char *at, gboolean quoted)
{
    for (gboolean inner = FALSE; *at && (quoted ? *at != '"' : inner || !strchr(SPACE "()#", *at));
         at++) {
        const gsize line = !quoted && g_str_has_prefix(at, "$(") ? strcspn(at, SPACE ")") : 0;
        if (*at == '\\' && at[1])
            at++;
        else if (line && at[line] == ')')
            at += line;
        else
            inner ^= *at == '"';
    }
    return at;
}

static WlCMakeArgument *read_argument(Parser *parser)
{
    WlCMakeArgument *argument = wl_eval_alloc(parser->evaluation, sizeof *argument);
    const char *start = parser->at, *end = NULL;
    if (*start == '(' || *start == ')') {
        end = ++parser->at;
    } else if (bracket_length(start)) {
        argument->quote = '[';
        start += bracket_length(start);
        start += *start == '\n';
        end = skip_bracket(parser);
    } else {
        argument->quote = *start == '"' ? *start++ : 0;
        end = end_of_text(start, argument->quote);
        parser->at = end + (argument->quote && *end);
    }
    argument->text = wl_eval_copy(parser->evaluation, start, MAX(end - start, 0));
    return argument;
}

/* NULL at the end. */
static WlCMakeCommand *read_command(Parser *parser)
{
    skip_space(parser);
    const char *name = parser->at;
    const gsize length = strspn(name, WL_NAME_CHARACTERS);
    parser->at += length;
    skip_space(parser);
    if (*parser->at != '(' || parser->evaluation->budget <= 0)
        return NULL;
    WlCMakeCommand *command = wl_eval_alloc(parser->evaluation, sizeof *command);
    command->name = wl_eval_take(parser->evaluation, g_ascii_strdown(name, (gssize)length));
    command->arguments = wl_eval_list(parser->evaluation);
    parser->at++;
    for (guint depth = 0; skip_space(parser), *parser->at && (*parser->at != ')' || depth > 0);) {
        depth += (*parser->at == '(') - (*parser->at == ')');
        g_ptr_array_add(command->arguments, read_argument(parser));
    }
    parser->at += *parser->at != '\0';
    return command;
}

static gboolean opens_block(const char *name)
{
    return g_strv_contains(
        (const char *[]){"if", "foreach", "while", "function", "macro", "block", NULL}, name);
}

static gboolean begins_arm(const char *name)
{
    return g_str_equal(name, "elseif") || g_str_equal(name, "else");
}

static WlCMakeCommand *read_body(Parser *parser, GPtrArray *body);

static void read_block(Parser *parser, WlCMakeCommand *head)
{
    if (!wl_eval_enter(parser->evaluation))
        return;
    head->arms = wl_eval_list(parser->evaluation);
    for (WlCMakeCommand *arm = head; arm && (arm == head || begins_arm(arm->name));) {
        g_ptr_array_add(head->arms, arm);
        arm->body = wl_eval_list(parser->evaluation);
        arm = read_body(parser, arm->body);
    }
    wl_eval_leave(parser->evaluation);
}

/* Returns the command that ends it, or NULL. */
static WlCMakeCommand *read_body(Parser *parser, GPtrArray *body)
{
    for (WlCMakeCommand *command; (command = read_command(parser));) {
        if (begins_arm(command->name) ||
            (g_str_has_prefix(command->name, "end") && opens_block(command->name + 3)))
            return command;
        if (opens_block(command->name))
            read_block(parser, command);
        g_ptr_array_add(body, command);
    }
    return NULL;
}

GPtrArray *wl_cmake_parse(WlEvaluation *evaluation, const char *text)
{
    GPtrArray *commands = wl_eval_list(evaluation);
    read_body(&(Parser){evaluation, text}, commands);
    return commands;
}
