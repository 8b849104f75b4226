#include "link/lexer.h"

#include <xxhash.h>

typedef struct {
    int depth;         /* of braces, at the #if */
    gboolean dead;     /* within `#if 0` */
    gboolean was_dead; /* at the #if */
    gboolean mute;     /* its braces would open or close a second time what an earlier branch did */
    gboolean conditional; /* it or an outer one is more than an include guard */
} Branch;

typedef struct {
    const char *at, *end;
    WlTokens *tokens;
    GHashTable *ids; /* a name's hash, to its token */
    GArray *branches;
    Branch branch;
    int depth;
    gboolean maybe_guard; /* the last directive was the #ifndef of an include guard, if a #define
                             follows */
} Lexer;

guint32 wl_word_hash(const char *text, gsize length)
{
    return (guint32)XXH3_64bits(text, length);
}

static gboolean is_name_character(char c)
{
    return g_ascii_isalnum(c) || c == '_' || c == '$';
}

static char peek(const Lexer *lexer, gsize ahead)
{
    return (gsize)(lexer->end - lexer->at) > ahead ? lexer->at[ahead] : '\0';
}

static gboolean is_word(WlWord word, const char *text)
{
    return word.length == strlen(text) && memcmp(word.text, text, word.length) == 0;
}

static guint32 intern(Lexer *lexer, WlWord word)
{
    word.hash = wl_word_hash(word.text, word.length);
    guint32 token = GPOINTER_TO_UINT(g_hash_table_lookup(lexer->ids, GUINT_TO_POINTER(word.hash)));
    if (!token) {
        token = WL_TOKEN_NAME + lexer->tokens->names->len;
        g_array_append_val(lexer->tokens->names, word);
        g_hash_table_insert(lexer->ids, GUINT_TO_POINTER(word.hash), GUINT_TO_POINTER(token));
    }
    return token;
}

static void skip_past(Lexer *lexer, const char *closer, gsize length)
{
    const char *found = memmem(lexer->at, lexer->end - lexer->at, closer, length);
    lexer->at = found ? found + length : lexer->end;
}

static void skip_line_comment(Lexer *lexer)
{
    const char *end = lexer->at;
    do
        end = memchr(end + 1, '\n', lexer->end - end - 1);
    while (end && end[end[-1] == '\r' ? -2 : -1] == '\\');
    lexer->at = end ? end : lexer->end;
}

/* Stops at the end of a line. */
static void skip_space(Lexer *lexer)
{
    while (lexer->at < lexer->end) {
        const char c = *lexer->at;
        if (c == ' ' || c == '\t' || c == '\r' || c == '\f' || (guchar)c >= 0x80) {
            lexer->at++;
        } else if (c == '\\') {
            lexer->at += 1 + (peek(lexer, 1) == '\r');
            lexer->at += peek(lexer, 0) == '\n';
        } else if (c == '/' && peek(lexer, 1) == '*') {
            lexer->at += 2;
            skip_past(lexer, "*/", 2);
        } else if (c == '/' && peek(lexer, 1) == '/') {
            skip_line_comment(lexer);
        } else {
            return;
        }
    }
}

static void skip_quoted(Lexer *lexer, char quote)
{
    while (lexer->at < lexer->end && *lexer->at != '\n') {
        const char c = *lexer->at++;
        if (c == quote)
            return;
        if (c == '\\' && lexer->at < lexer->end)
            lexer->at += 1 + (peek(lexer, 0) == '\r' && peek(lexer, 1) == '\n');
    }
}

static void skip_raw_string(Lexer *lexer)
{
    char closer[18] = ")";
    gsize length = 1;
    for (lexer->at++; length < 17 && peek(lexer, 0) && *lexer->at != '('; lexer->at++)
        closer[length++] = *lexer->at;
    closer[length++] = '"';
    skip_past(lexer, closer, length);
}

static WlWord read_word(Lexer *lexer)
{
    const char *start = lexer->at;
    while (lexer->at < lexer->end && is_name_character(*lexer->at))
        lexer->at++;
    return (WlWord){start, lexer->at - start, 0};
}

static guint32 read_name_or_literal(Lexer *lexer)
{
    const WlWord word = read_word(lexer);
    if (g_ascii_isdigit(*word.text)) {
        while (peek(lexer, 0) == '.' ||
               (peek(lexer, 0) == '\'' && g_ascii_isxdigit(peek(lexer, 1)))) {
            lexer->at++;
            read_word(lexer);
        }
        return WL_TOKEN_LITERAL;
    }
    if (peek(lexer, 0) == '"' && word.length <= 3 && lexer->at[-1] == 'R') {
        skip_raw_string(lexer);
        return WL_TOKEN_LITERAL;
    }
    return is_word(word, "_Pragma") ? WL_TOKEN_PARALLEL : intern(lexer, word);
}

static gboolean accept(Lexer *lexer, char c)
{
    const gboolean found = peek(lexer, 0) == c;
    lexer->at += found;
    return found;
}

/* WL_TOKEN_END at the end of a line, which it leaves unread. */
static guint32 read_token(Lexer *lexer)
{
    skip_space(lexer);
    if (lexer->at == lexer->end || *lexer->at == '\n')
        return WL_TOKEN_END;
    if (is_name_character(*lexer->at))
        return read_name_or_literal(lexer);
    const char c = *lexer->at++;
    if (c == '"' || c == '\'')
        skip_quoted(lexer, c);
    if (c == '"' || c == '\'' || c < ' ')
        return WL_TOKEN_LITERAL;
    if (c == ':' && accept(lexer, ':'))
        return WL_TOKEN_SCOPE;
    if (c == '-' && accept(lexer, '>'))
        return '.';
    if (c == '<' && accept(lexer, '<')) {
        skip_space(lexer);
        return accept(lexer, '<') ? WL_TOKEN_CHEVRONS : WL_TOKEN_COMPARE;
    }
    if ((c == '=' || c == '<' || c == '!') && accept(lexer, '='))
        return WL_TOKEN_COMPARE;
    return c;
}

static void read_include(Lexer *lexer)
{
    const gboolean angled = accept(lexer, '<');
    if (!angled && !accept(lexer, '"'))
        return;
    const char *start = lexer->at;
    while (peek(lexer, 0) && *lexer->at != '\n' && *lexer->at != (angled ? '>' : '"'))
        lexer->at++;
    const WlLexedInclude include = {
        {start, lexer->at - start, 0}, angled, lexer->branch.conditional};
    if (include.spelling.length > 0 && accept(lexer, angled ? '>' : '"'))
        g_array_append_val(lexer->tokens->includes, include);
}

static void read_macro(Lexer *lexer)
{
    guint32 token = WL_TOKEN_END;
    do {
        token = read_token(lexer);
        g_array_append_val(lexer->tokens->macros, token);
    } while (token != WL_TOKEN_END);
}

static void open_branch(Lexer *lexer, WlWord directive)
{
    g_array_append_val(lexer->branches, lexer->branch);
    lexer->maybe_guard = lexer->branches->len == 1 && lexer->tokens->code->len == 0 &&
                         (is_word(directive, "ifndef") || peek(lexer, 0) == '!');
    lexer->branch.depth = lexer->depth;
    lexer->branch.was_dead = lexer->branch.dead;
    lexer->branch.conditional = TRUE;
    if (is_word(directive, "if") && accept(lexer, '0'))
        lexer->branch.dead |= read_token(lexer) == WL_TOKEN_END;
}

static void read_conditional(Lexer *lexer, WlWord directive)
{
    GArray *branches = lexer->branches;
    if (directive.length >= 2 && memcmp(directive.text, "if", 2) == 0) {
        open_branch(lexer, directive);
    } else if (branches->len > 0 && is_word(directive, "endif")) {
        lexer->branch = g_array_index(branches, Branch, branches->len - 1);
        g_array_set_size(branches, branches->len - 1);
    } else if (branches->len > 0 && directive.length >= 4 && memcmp(directive.text, "el", 2) == 0) {
        lexer->branch.dead = lexer->branch.was_dead;
        lexer->branch.mute |= lexer->depth != lexer->branch.depth;
    }
}

static void read_directive(Lexer *lexer)
{
    skip_space(lexer);
    const WlWord directive = read_word(lexer);
    skip_space(lexer);
    if (lexer->maybe_guard && is_word(directive, "define"))
        lexer->branch.conditional = FALSE;
    lexer->maybe_guard = FALSE;
    read_conditional(lexer, directive);
    if (!lexer->branch.dead) {
        const guint32 parallel = WL_TOKEN_PARALLEL;
        if (is_word(directive, "include"))
            read_include(lexer);
        else if (is_word(directive, "define"))
            read_macro(lexer);
        else if (is_word(directive, "pragma") && is_word(read_word(lexer), "omp"))
            g_array_append_val(lexer->tokens->code, parallel);
    }
    while (read_token(lexer) != WL_TOKEN_END)
        continue;
}

static void read_line(Lexer *lexer)
{
    guint32 token = read_token(lexer);
    if (token == '#') {
        read_directive(lexer);
        return;
    }
    for (; token != WL_TOKEN_END; token = read_token(lexer)) {
        const int step = (token == '{') - (token == '}');
        if (lexer->branch.dead || (step && lexer->branch.mute))
            continue;
        lexer->depth += step;
        g_array_append_val(lexer->tokens->code, token);
    }
}

void wl_tokens_init(WlTokens *tokens, const char *text, gsize length, const char *const *keywords)
{
    tokens->names = g_array_new(FALSE, FALSE, sizeof(WlWord));
    tokens->code = g_array_sized_new(TRUE, FALSE, sizeof(guint32), length / 4);
    tokens->macros = g_array_new(TRUE, FALSE, sizeof(guint32));
    tokens->includes = g_array_new(FALSE, FALSE, sizeof(WlLexedInclude));

    g_autoptr(GHashTable) ids = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) branches = g_array_new(FALSE, FALSE, sizeof(Branch));
    Lexer lexer = {
        .at = text, .end = text + length, .tokens = tokens, .ids = ids, .branches = branches};
    for (; *keywords; keywords++)
        intern(&lexer, (WlWord){*keywords, strlen(*keywords), 0});
    do
        read_line(&lexer);
    while (accept(&lexer, '\n'));
}

void wl_tokens_clear(WlTokens *tokens)
{
    g_array_unref(tokens->names);
    g_array_unref(tokens->code);
    g_array_unref(tokens->macros);
    g_array_unref(tokens->includes);
}
