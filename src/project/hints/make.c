#include "project/hints/make.h"

#include "index/file_kind.h"
#include "project/flags.h"
#include "project/hints/branches.h"
#include "project/hints/make_expand.h"

#define SPACE " \t"

typedef struct {
    WlDisk *disk;
    const char *folder;
    WlMakeScope scope;
    WlBranches branches;
    GPtrArray *commands; /* pairs of a rule's files and one of its commands, not yet expanded */
    char *rule;          /* the files of the rule that is being read */
    guint nesting;
} Reader;

static void read_file(Reader *reader, const char *path);

/* What follows `word` at the start of `line`, or NULL. */
static const char *after_word(const char *line, const char *word)
{
    const char *rest = g_str_has_prefix(line, word) ? line + strlen(word) : NULL;
    return rest && strchr(SPACE "(", *rest) ? rest + strspn(rest, SPACE) : NULL;
}

static char *expand_part(Reader *reader, const char *start, const char *end)
{
    g_autofree char *part = g_strndup(start, end - start);
    return g_strstrip(wl_make_expand(&reader->scope, part));
}

static WlAnswer are_equal(Reader *reader, const char *text)
{
    if (!*text)
        return WL_ANSWER_UNKNOWN;
    const gboolean quoted = *text != '(';
    const char *middle = wl_make_find(text + 1, quoted ? "\"'" : ",");
    const char *second = *middle && quoted ? wl_make_find(middle + 1, "\"'") : middle;
    if (!*second)
        return WL_ANSWER_UNKNOWN;
    g_autofree char *left = expand_part(reader, text + 1, middle);
    g_autofree char *right =
        expand_part(reader, second + 1, wl_make_find(second + 1, quoted ? "\"'" : ")"));
    if (strstr(left, WL_UNKNOWN_TEXT) || strstr(right, WL_UNKNOWN_TEXT))
        return WL_ANSWER_UNKNOWN;
    return wl_answer(g_str_equal(left, right));
}

static WlAnswer is_defined(Reader *reader, const char *text)
{
    g_autofree char *name = expand_part(reader, text, text + strlen(text));
    g_autofree char *value = wl_make_value(&reader->scope, name);
    return g_str_equal(value, WL_UNKNOWN_TEXT) ? WL_ANSWER_UNKNOWN : wl_answer(*value);
}

/* Returns whether `line` is a condition. */
static gboolean evaluate(Reader *reader, const char *line, WlAnswer *truth)
{
    const char *rest = NULL;
    if ((rest = after_word(line, "ifeq")) || (rest = after_word(line, "ifneq")))
        *truth = are_equal(reader, rest);
    else if ((rest = after_word(line, "ifdef")) || (rest = after_word(line, "ifndef")))
        *truth = is_defined(reader, rest);
    if (rest && line[2] == 'n')
        *truth = wl_answer_not(*truth);
    return rest != NULL;
}

static gboolean read_conditional(Reader *reader, const char *line)
{
    WlAnswer truth = WL_ANSWER_YES;
    const char *rest = after_word(line, "else");
    if (rest) {
        evaluate(reader, rest, &truth);
        wl_branches_else(&reader->branches, truth);
    } else if (after_word(line, "endif") || after_word(line, "endef")) {
        wl_branches_end(&reader->branches);
    } else if (after_word(line, "define")) {
        wl_branches_if(&reader->branches, WL_ANSWER_UNKNOWN);
    } else if (evaluate(reader, line, &truth)) {
        wl_branches_if(&reader->branches, truth);
    } else {
        return FALSE;
    }
    return TRUE;
}

/* `kind` is the character before the `=`. */
static void assign(Reader *reader, const char *name, char kind, const char *text)
{
    const char *old = g_hash_table_lookup(reader->scope.values, name);
    char *value = NULL;
    if (kind == '?' && old)
        return;
    if (kind == ':')
        value = wl_make_expand(&reader->scope, text);
    else if (kind == '+' && old)
        value = g_strconcat(old, " ", text, NULL);
    else
        value = g_strdup(kind == '!' ? WL_UNKNOWN_TEXT : text);
    reader->scope.budget -= (gssize)strlen(value);
    g_hash_table_insert(reader->scope.values, g_strdup(name), value);
}

static void read_assignment(Reader *reader, const char *line, const char *equals)
{
    for (const char *rest = NULL;
         (rest = after_word(line, "override")) || (rest = after_word(line, "export"));)
        line = MIN(rest, equals);
    const char *end = equals;
    while (end > line && strchr(":+?!", end[-1]))
        end--;
    g_autofree char *name = expand_part(reader, line, end);
    assign(reader, name, *end, equals + 1 + strspn(equals + 1, SPACE));
    g_clear_pointer(&reader->rule, g_free);
}

static void read_includes(Reader *reader, const char *text)
{
    g_autofree char *list = wl_make_expand(&reader->scope, text);
    g_auto(GStrv) names = g_strsplit_set(list, SPACE, -1);
    for (char **name = names; *name; name++) {
        /* The dependency files that a build leaves behind are large, and hold no flags. */
        const char *path = g_str_has_suffix(*name, ".d")
                               ? NULL
                               : wl_disk_file(reader->disk, reader->folder, *name);
        if (path)
            read_file(reader, path);
    }
}

static void read_statement(Reader *reader, const char *line)
{
    const char *rest = after_word(line + (*line == '-'), "include");
    const char *mark = wl_make_find(line, ":=");
    const char *equals = mark + strspn(mark, ":");
    if (*equals == '=') {
        read_assignment(reader, line, equals);
    } else if (rest) {
        read_includes(reader, rest);
    } else if (*mark) {
        g_free(reader->rule);
        reader->rule = g_strdelimit(expand_part(reader, line, line + strlen(line)), ":|", ' ');
    }
}

static void read_line(Reader *reader, char *line)
{
    if (*line == '\t' && reader->rule) {
        if (!reader->branches.skipping) {
            reader->scope.budget -= (gssize)strlen(reader->rule);
            g_ptr_array_add(reader->commands, g_strdup(reader->rule));
            g_ptr_array_add(reader->commands, g_strdup(line + strspn(line, SPACE "@-+")));
        }
        return;
    }
    line[strcspn(line, "#")] = '\0';
    if (!read_conditional(reader, g_strstrip(line)) && !reader->branches.skipping)
        read_statement(reader, line);
}

static void read_file(Reader *reader, const char *path)
{
    if (reader->nesting >= WL_HINT_MAX_NESTING || reader->scope.budget <= 0)
        return;
    g_autofree char *text = wl_hint_text(reader->disk, path);
    reader->scope.budget -= (gssize)strlen(text) + 4096;
    for (char *at = text; (at = strstr(at, "\\\n"));)
        at[0] = at[1] = ' ';
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    reader->nesting++;
    for (char **line = lines; *line && reader->scope.budget > 0; line++)
        read_line(reader, *line);
    reader->nesting--;
}

/* VPATH may put a source in any folder, so only its name is kept. */
static void add_sources(WlRecipe *recipe, const char *text)
{
    g_auto(GStrv) words = g_strsplit_set(text, SPACE, -1);
    for (char **word = words; *word; word++) {
        const char *name = g_str_equal(*word, ".cu.o") ? "%.cu" : wl_path_name(*word);
        const WlFileKind kind = wl_path_kind(name);
        if (kind == WL_FILE_OTHER || wl_kind_is_header(kind))
            continue;
        g_ptr_array_add(recipe->sources, g_strdelimit(g_strdup(name), "%" WL_UNKNOWN_TEXT, '*'));
        recipe->for_cuda |= kind == WL_FILE_CUDA;
        recipe->for_host |= kind != WL_FILE_CUDA;
    }
}

static gboolean mentions_any(const char *text, const char *const *parts)
{
    g_autofree char *lower = g_ascii_strdown(text, -1);
    for (; *parts; parts++)
        if (strstr(lower, *parts))
            return TRUE;
    return FALSE;
}

/* The compiler is known by its name, or by its variable's where its path is not. */
static void add_recipe(Reader *reader, const char *rule, const char *command, GPtrArray *recipes)
{
    g_autofree char *line = wl_make_expand(&reader->scope, command);
    g_autofree char *variable = g_strndup(command, strcspn(command, SPACE));
    const char *flag = strstr(line, " -");
    g_autofree char *program = g_strndup(line, flag ? (gsize)(flag - line) : strlen(line));
    if (mentions_any(program, (const char *[]){"echo ", "printf ", "hipcc", "cmake", NULL}))
        return;
    const gboolean nvcc = mentions_any(program, (const char *[]){"nvcc", NULL}) ||
                          mentions_any(variable, (const char *[]){"nvcc", "cuda", NULL});
    if (!nvcc && !mentions_any(program, (const char *[]){"++", "gcc", "clang", "mpic", NULL}) &&
        !mentions_any(variable, (const char *[]){"cc", "cxx", NULL}))
        return;

    WlRecipe *recipe = wl_recipe_add(recipes);
    g_ptr_array_add(recipe->words, g_strdup(nvcc ? "nvcc" : "c++"));
    wl_words_add_line(recipe->words, line);
    add_sources(recipe, rule);
    add_sources(recipe, line);
    recipe->for_cuda |= nvcc && recipe->sources->len == 0;
}

/* For a Makefile that only sets variables, and leaves the rules to another. */
static void add_usual_variables(Reader *reader, GPtrArray *recipes)
{
    g_autofree char *line = wl_make_expand(
        &reader->scope,
        "$(NVCCFLAGS) $(NVCC_FLAGS) $(NVFLAGS) $(CUDAFLAGS) $(CUDA_FLAGS) $(CUFLAGS)");
    if (!*g_strstrip(line))
        return;
    WlRecipe *recipe = wl_recipe_add(recipes);
    recipe->for_cuda = TRUE;
    g_ptr_array_add(recipe->words, g_strdup("nvcc"));
    wl_words_add_line(recipe->words, line);
}

void wl_make_read(WlDisk *disk, const char *path, GPtrArray *recipes)
{
    g_autoptr(GHashTable) values = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GPtrArray) commands = g_ptr_array_new_with_free_func(g_free);
    Reader reader = {.disk = disk,
                     .commands = commands,
                     .folder = wl_disk_parent(disk, path),
                     .scope = {values, WL_HINT_BUDGET, 0}};
    assign(&reader, "CURDIR", '=', ".");
    assign(&reader, "PWD", '=', ".");
    read_file(&reader, path);
    g_free(reader.rule);

    add_usual_variables(&reader, recipes);
    for (guint i = 0; i < commands->len; i += 2)
        add_recipe(&reader, g_ptr_array_index(commands, i), g_ptr_array_index(commands, i + 1),
                   recipes);
}
