/* Outside functions, the text is read as declarations: the last name before a parenthesis is the
 * function's, and what follows decides whether it is defined. */
#include "index/outline_reader.h"

#define MAX_NAME_BYTES 256

static const char *const keywords[] = {"namespace",
                                       "class",
                                       "struct",
                                       "union",
                                       "template",
                                       "static",
                                       "extern",
                                       "inline",
                                       "operator",
                                       "return",
                                       "else",
                                       "if",
                                       "for",
                                       "while",
                                       "switch",
                                       "catch",
                                       "sizeof",
                                       "decltype",
                                       "noexcept",
                                       "throw",
                                       "requires",
                                       "alignas",
                                       "new",
                                       "do",
                                       "final",
                                       "__attribute__",
                                       "__declspec",
                                       "__align__",
                                       "__launch_bounds__",
                                       "__cluster_dims__",
                                       "__maxnreg__",
                                       "const",
                                       "void",
                                       "int",
                                       NULL};
G_STATIC_ASSERT(G_N_ELEMENTS(keywords) - 1 == FIRST_NAME - WL_MARK_NAME);

typedef struct {
    const guint32 *function; /* its name */
    const guint32 *parameters;
    guint32 scope_name;
    gboolean is_namespace, is_class, is_static, is_extern, is_inline, instantiates;
} Declaration;

static void append_word(const Reader *reader, GString *text, guint32 token)
{
    const WlWord *word = word_of(reader, token);
    g_string_append_len(text, word->text, MIN(word->length, MAX_NAME_BYTES));
}

static const guint32 *past_parentheses(const guint32 *at)
{
    for (int depth = 0; *at != WL_MARK_END && *at != ';'; at++) {
        depth += (*at == '(') - (*at == ')');
        if (depth == 0)
            return at + 1;
    }
    return at;
}

/* The class or namespace that is written before the name at `at`, or NULL. */
static const guint32 *qualifier(const Reader *reader, const guint32 *at)
{
    if (before(reader, at) != WL_MARK_SCOPE)
        return NULL;
    at--;
    int depth = 0;
    for (guint i = 0; i < MAX_TEMPLATE_TOKENS && at > reader->first; i++) {
        at--;
        if (depth == 0 && *at != '>')
            return *at >= FIRST_NAME ? at : NULL;
        depth += (*at == '>') - (*at == '<');
    }
    return NULL;
}

/* Without a name, what follows is code outside any function. */
static void begin_function(Reader *reader, const guint32 *name, const guint32 *parameters)
{
    reader->function++;
    reader->caller = reader->call_flags = 0;
    if (!name)
        return;
    GString *text = reader->outline->text;
    reader->caller = text->len;
    g_string_append_len(text, reader->path->str, MIN(reader->path->len, MAX_NAME_BYTES));
    const guint32 *scope = qualifier(reader, name);
    if (scope) {
        append_word(reader, text, *scope);
        g_string_append(text, "::");
    }
    append_word(reader, text, *name);
    g_string_append_c(text, '\0');

    const guint32 *end = past_parentheses(parameters);
    guint position = 0;
    int depth = 0;
    for (const guint32 *at = parameters; at < end; at++) {
        depth += (*at == '(' || *at == '<') - (*at == ')' || *at == '>');
        position += *at == ',' && depth == 1;
        if (*at < FIRST_NAME || (at[1] != ',' && at[1] != ')' && at[1] != '=' && at[1] != '['))
            continue;
        /* `const int &n` is as good as a value. */
        const gboolean by_value = at[-1] != '*' && (at[-1] != '&' || at[-2] == INT);
        Use *use = use_of(reader, *at);
        use->from_parameter = reader->function;
        use->parameters = by_value ? wl_position_bit(position) : 0;
        use->flags |= WL_NAME_LOCAL;
    }
}

static void define(Reader *reader, const Declaration *declaration)
{
    const guint32 *name = declaration->function, *scope = qualifier(reader, name);
    const gboolean is_private =
        reader->scope.is_private || (declaration->is_static && !reader->scope.is_class);
    const guint32 flags = is_private ? WL_NAME_PRIVATE : WL_NAME_DEFINED;
    const guint32 scope_key = scope ? word_of(reader, *scope)->hash : reader->scope.key;
    const WlName scoped = {wl_scoped_key(scope_key, word_of(reader, *name)->hash), flags};
    g_array_append_val(reader->outline->names, scoped);
    if (!reader->scope.is_class)
        use_of(reader, *name)->flags |= flags;
    begin_function(reader, name, declaration->parameters);
    reader->call_flags = is_private ? WL_CALL_FROM_PRIVATE : 0;
}

static void open_scope(Reader *reader, const Declaration *declaration)
{
    g_array_append_val(reader->scopes, reader->scope);
    reader->scope.path_length = reader->path->len;
    reader->scope.is_class = declaration->is_class;
    reader->scope.is_private |= declaration->is_namespace && !declaration->scope_name;
    if (declaration->is_class && declaration->scope_name)
        use_of(reader, declaration->scope_name)->flags |= WL_NAME_DECLARED;
    if (declaration->scope_name && !declaration->is_inline) {
        reader->scope.key = word_of(reader, declaration->scope_name)->hash;
        append_word(reader, reader->path, declaration->scope_name);
        g_string_append(reader->path, "::");
    }
}

static void close_scope(Reader *reader)
{
    if (reader->scopes->len == 0)
        return;
    g_string_truncate(reader->path, reader->scope.path_length);
    reader->scope = g_array_index(reader->scopes, Scope, reader->scopes->len - 1);
    g_array_set_size(reader->scopes, reader->scopes->len - 1);
}

/* A macro's arguments at the top level, as in a binding or a registration, may name functions. */
static void note_arguments(Reader *reader, const guint32 *at, const guint32 *end)
{
    for (; at < end; at++)
        if (*at >= FIRST_NAME && (at[-1] == '(' || at[-1] == ',' || at[-1] == '&') &&
            (at[1] == ',' || at[1] == ')'))
            use_of(reader, *at)->flags |= WL_NAME_TAKEN;
}

static const guint32 *read_name(Reader *reader, Declaration *declaration, const guint32 *at)
{
    const guint32 *next = wl_outline_past_template(at + 1);
    while (*at == OPERATOR && *next != WL_MARK_END && *next != ';' &&
           (*next != '(' || next == at + 1))
        next++;
    if (*next != '(') {
        if (*at >= FIRST_NAME && (declaration->is_class || declaration->is_namespace))
            declaration->scope_name = *at;
        return next;
    }
    const guint32 *end = past_parentheses(next);
    if (*at >= FIRST_NAME || *at == OPERATOR) {
        declaration->function = at;
        declaration->parameters = next;
        use_of(reader, *at)->flags |= WL_NAME_DECLARED;
        note_arguments(reader, next + 1, end);
    }
    return end;
}

static const guint32 *read_specifier(Declaration *declaration, const guint32 *at)
{
    if (*at == TEMPLATE) {
        declaration->instantiates = at[1] != '<' && !declaration->is_extern;
        return wl_outline_past_template(at + 1);
    }
    /* Whatever looked like a function before these was a macro. */
    if (*at <= UNION)
        *declaration = (Declaration){.is_namespace = *at == NAMESPACE,
                                     .is_class = *at != NAMESPACE,
                                     .is_static = declaration->is_static,
                                     .is_inline = declaration->is_inline};
    declaration->is_static |= *at == STATIC;
    declaration->is_extern |= *at == EXTERN;
    declaration->is_inline |= *at == INLINE;
    return at + 1;
}

static const guint32 *read_ending(Reader *reader, const Declaration *declaration, const guint32 *at)
{
    if (*at == '}')
        close_scope(reader);
    if (*at == ';' && declaration->function && declaration->instantiates)
        define(reader, declaration);
    if ((*at == ';' || *at == '=') && !reader->scope.is_class && before(reader, at) >= FIRST_NAME)
        use_of(reader, at[-1])->flags |= WL_NAME_DECLARED;
    if (*at == ';' || *at == '}')
        return at + 1;
    if (*at != '=' && declaration->function && !declaration->is_namespace) {
        define(reader, declaration);
        return wl_outline_read_code(reader, at);
    }
    if (*at == '{' &&
        (declaration->is_class || declaration->is_namespace || declaration->is_extern)) {
        open_scope(reader, declaration);
        return at + 1;
    }
    begin_function(reader, NULL, NULL);
    return wl_outline_read_code(reader, at);
}

static const guint32 *read_declaration(Reader *reader, const guint32 *at)
{
    Declaration declaration = {0};
    gboolean in_bases = FALSE;
    while (*at != WL_MARK_END) {
        const gboolean initialisers = *at == ':' && declaration.function && at[-1] < FIRST_NAME;
        if (*at == ';' || *at == '{' || *at == '}' || *at == '=' || initialisers)
            return read_ending(reader, &declaration, at);
        in_bases |= *at == ':' && declaration.is_class;
        if (*at == ':' && !in_bases)
            return at + 1;
        if (*at < WL_MARK_NAME || in_bases)
            at++;
        else if (*at < OPERATOR)
            at = read_specifier(&declaration, at);
        else
            at = read_name(reader, &declaration, at);
    }
    return at;
}

/* A macro is read as a function, since its users reach what it calls. */
static const guint32 *read_macro(Reader *reader, const guint32 *at)
{
    const gboolean named = *at >= FIRST_NAME;
    begin_function(reader, named ? at : NULL, at + 1);
    if (named)
        use_of(reader, *at++)->flags |= WL_NAME_DECLARED;
    return wl_outline_read_macro_body(reader, at);
}

void wl_file_outline_init(WlFileOutline *outline, const char *text, gsize length)
{
    *outline = (WlFileOutline){.names = g_array_new(FALSE, FALSE, sizeof(WlName)),
                               .calls = g_array_new(FALSE, FALSE, sizeof(WlCallEdge)),
                               .text = g_string_new_len("", 1)};
    const WlMarks *tokens = &outline->tokens;
    wl_marks_init(&outline->tokens, text, length, keywords);

    g_autofree Use *uses = g_new0(Use, tokens->names->len);
    g_autoptr(GArray) scopes = g_array_new(FALSE, FALSE, sizeof(Scope));
    g_autoptr(GString) path = g_string_new(NULL);
    Reader reader = {.outline = outline, .uses = uses, .scopes = scopes, .path = path};
    reader.first = (const guint32 *)tokens->macros->data;
    for (const guint32 *at = reader.first; at < reader.first + tokens->macros->len;)
        at = read_macro(&reader, at);
    reader.first = (const guint32 *)tokens->code->data;
    for (const guint32 *at = reader.first; *at != WL_MARK_END;)
        at = read_declaration(&reader, at);

    for (guint32 token = FIRST_NAME; token < WL_MARK_NAME + tokens->names->len; token++) {
        const WlName name = {word_of(&reader, token)->hash, use_of(&reader, token)->flags};
        g_array_append_val(outline->names, name);
    }
}

void wl_file_outline_clear(WlFileOutline *outline)
{
    wl_marks_clear(&outline->tokens);
    g_array_unref(outline->names);
    g_array_unref(outline->calls);
    g_string_free(outline->text, TRUE);
}
