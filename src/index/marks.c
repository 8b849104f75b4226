#include "index/marks.h"

#include "text/guards.h"

#include <xxhash.h>

typedef struct {
    int depth;         /* of braces, at the #if */
    gboolean dead;     /* within `#if 0` */
    gboolean was_dead; /* at the #if */
    gboolean mute;     /* its braces would open or close a second time what an earlier branch did */
    gboolean conditional; /* it or an outer one is more than an include guard */
} Branch;

typedef struct {
    GArray *marks;
    guint count; /* of those in use */
} Row;

typedef struct {
    WlLexer lexer;
    WlToken token; /* the next one; empty at the end */
    WlMarks *marks;
    Row code, macros;
    GHashTable *ids; /* a name's hash, to its mark */
    GArray *branches;
    Branch branch;
    int depth;

} Reader;

guint32 wl_word_hash(const char *text, gsize length)
{
    return (guint32)XXH3_64bits(text, length);
}

static inline void advance(Reader *reader)
{
    if (!wl_lexer_next_code(&reader->lexer, &reader->token))
        reader->token = (WlToken){.kind = WL_TOKEN_SYMBOL};
}

static gboolean is_in_same_directive(const Reader *reader)
{
    return reader->token.in_directive && !reader->token.begins_directive;
}

static gboolean sees(const Reader *reader, const char *word)
{
    return !reader->token.begins_directive &&
           wl_token_spells(reader->lexer.text, &reader->token, word);
}

static gboolean accept(Reader *reader, const char *word)
{
    const gboolean found = sees(reader, word);
    if (found)
        advance(reader);
    return found;
}

static WlWord next_word(const Reader *reader)
{
    return (WlWord){reader->lexer.text + reader->token.offset, reader->token.length, 0};
}

static gboolean is_word(WlWord word, const char *text)
{
    return word.length == strlen(text) && memcmp(word.text, text, word.length) == 0;
}

static guint32 intern(Reader *reader, WlWord word)
{
    word.hash = wl_word_hash(word.text, word.length);
    guint32 mark = GPOINTER_TO_UINT(g_hash_table_lookup(reader->ids, GUINT_TO_POINTER(word.hash)));
    if (!mark) {
        mark = WL_MARK_NAME + reader->marks->names->len;
        g_array_append_val(reader->marks->names, word);
        g_hash_table_insert(reader->ids, GUINT_TO_POINTER(word.hash), GUINT_TO_POINTER(mark));
    }
    return mark;
}

static guint32 mark_of_pair(char first)
{
    switch (first) {
    case ':':
        return WL_MARK_SCOPE;
    case '-':
        return '.';
    case '<':
    case '=':
    case '!':
        return WL_MARK_COMPARE;
    default:
        return first;
    }
}

static inline guint32 read_mark(Reader *reader)
{
    const WlTokenKind kind = reader->token.kind;
    const WlWord word = next_word(reader);
    advance(reader);
    if (kind == WL_TOKEN_NAME)
        return is_word(word, "_Pragma") ? WL_MARK_PARALLEL : intern(reader, word);
    if (kind != WL_TOKEN_SYMBOL)
        return WL_MARK_LITERAL;
    if (word.length == 2)
        return mark_of_pair(*word.text);
    if (*word.text != '<' || next_word(reader).text != word.text + 1 ||
        !(accept(reader, "<") || accept(reader, "<=")))
        return *word.text;
    return accept(reader, "<") ? WL_MARK_CHEVRONS : WL_MARK_COMPARE;
}

/* GArray's own way of adding one is too slow for every token, so room is made in bulk. */
static void add(Row *row, guint32 mark)
{
    if (row->count == row->marks->len)
        g_array_set_size(row->marks, row->count * 2 + 1024);
    g_array_index(row->marks, guint32, row->count++) = mark;
}

/* A pair that has no mark of its own, such as the `>=` of `T<int>= x`, is its two characters. */
static inline void read_into(Reader *reader, Row *row)
{
    const WlWord word = next_word(reader);
    const guint32 mark = read_mark(reader);
    add(row, mark);
    if (word.length == 2 && mark == (guchar)*word.text)
        add(row, word.text[1]);
}

static void read_include(Reader *reader, gboolean next)
{
    const WlWord word = next_word(reader);
    if (!reader->token.names_header || reader->token.kind != WL_TOKEN_STRING || word.length < 3)
        return;
    const WlLexedInclude include = {
        {word.text + 1, word.length - 2, 0}, *word.text == '<', reader->branch.conditional, next};
    if (word.text[word.length - 1] == (include.angled ? '>' : '"'))
        g_array_append_val(reader->marks->includes, include);
}

static void read_macro(Reader *reader)
{
    while (is_in_same_directive(reader))
        read_into(reader, &reader->macros);
    add(&reader->macros, WL_MARK_END);
}

static void open_branch(Reader *reader, WlWord directive, gboolean is_guard)
{
    g_array_append_val(reader->branches, reader->branch);

    reader->branch.depth = reader->depth;
    reader->branch.was_dead = reader->branch.dead;
    reader->branch.conditional = !is_guard;
    if (is_word(directive, "if") && accept(reader, "0"))
        reader->branch.dead |= !is_in_same_directive(reader);
}

/* `hash` is where the directive begins. */
static void read_conditional(Reader *reader, WlWord directive, const char *hash)
{
    GArray *branches = reader->branches;
    if (directive.length >= 2 && memcmp(directive.text, "if", 2) == 0) {
        open_branch(reader, directive,
                    branches->len == 0 && reader->code.count == 0 &&
                        wl_text_opens_guard(hash, reader->lexer.end - hash));
    } else if (branches->len > 0 && is_word(directive, "endif")) {
        reader->branch = g_array_index(branches, Branch, branches->len - 1);
        g_array_set_size(branches, branches->len - 1);
    } else if (branches->len > 0 && directive.length >= 4 && memcmp(directive.text, "el", 2) == 0) {
        reader->branch.dead = reader->branch.was_dead;
        reader->branch.mute |= reader->depth != reader->branch.depth;
    }
}

static void read_directive(Reader *reader)
{
    const char *hash = next_word(reader).text;
    advance(reader);
    if (!is_in_same_directive(reader))
        return;
    const WlWord directive = next_word(reader);
    advance(reader);
    read_conditional(reader, directive, hash);
    if (!reader->branch.dead) {
        if (is_word(directive, "include") || is_word(directive, "include_next"))
            read_include(reader, is_word(directive, "include_next"));
        else if (is_word(directive, "define"))
            read_macro(reader);
        else if (is_word(directive, "pragma") && accept(reader, "omp"))
            add(&reader->code, WL_MARK_PARALLEL);
    }
    /* The names in any other directive still count as mentioned. */
    while (is_in_same_directive(reader))
        read_mark(reader);
}

static void read_code(Reader *reader)
{
    const char first = *next_word(reader).text;
    const int step = (first == '{') - (first == '}');
    if (reader->branch.dead || (step && reader->branch.mute)) {
        read_mark(reader);
        return;
    }
    reader->depth += step;
    read_into(reader, &reader->code);
}

void wl_marks_init(WlMarks *marks, const char *text, gsize length, const char *const *keywords)
{
    marks->names = g_array_new(FALSE, FALSE, sizeof(WlWord));
    marks->code = g_array_sized_new(TRUE, FALSE, sizeof(guint32), length / 4);
    marks->macros = g_array_new(TRUE, FALSE, sizeof(guint32));
    marks->includes = g_array_new(FALSE, FALSE, sizeof(WlLexedInclude));

    g_autoptr(GHashTable) ids = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) branches = g_array_new(FALSE, FALSE, sizeof(Branch));
    Reader reader = {.lexer = wl_lexer_start(text, length),
                     .marks = marks,
                     .code = {marks->code, 0},
                     .macros = {marks->macros, 0},
                     .ids = ids,
                     .branches = branches};
    for (; *keywords; keywords++)
        intern(&reader, (WlWord){*keywords, strlen(*keywords), 0});
    for (advance(&reader); reader.token.length > 0;) {
        if (reader.token.begins_directive)
            read_directive(&reader);
        else
            read_code(&reader);
    }
    g_array_set_size(marks->code, reader.code.count);
    g_array_set_size(marks->macros, reader.macros.count);
}

void wl_marks_clear(WlMarks *marks)
{
    g_array_unref(marks->names);
    g_array_unref(marks->code);
    g_array_unref(marks->macros);
    g_array_unref(marks->includes);
}
