/* The lines of a Makefile: conditionals, assignments and rules. */
#include "base/paths.h"
#include "project/hints/make/interpreter.h"
#include "project/hints/make/make.h"

#define SPACE " \t"

typedef struct {
    WlMake *make;
    const GPtrArray *lines;
    GArray *arms; /* of guint: the line of each arm's condition, then that of the endif */
} Conditional;

static void read_lines(WlMake *make, const GPtrArray *lines, guint first, guint end);
static void read_file(WlMake *make, const char *path, const char *spelling);

/* What follows `word` at the start of `line`, or NULL. */
static const char *after_word(const char *line, const char *word)
{
    line += strspn(line, SPACE);
    const char *rest = g_str_has_prefix(line, word) ? line + strlen(word) : NULL;
    return rest && strchr(SPACE "(#", *rest) ? rest + strspn(rest, SPACE) : NULL;
}

static const char *past_modifiers(const char *line)
{
    for (const char *rest; (rest = after_word(line, "override")) ||
                           (rest = after_word(line, "export")) ||
                           (rest = after_word(line, "private"));)
        line = rest;
    return line;
}

static const char *without_comment(WlMake *make, const char *line)
{
    line += strspn(line, SPACE);
    const char *end = line;
    while (*(end = wl_make_find(end, "#")) && end > line && end[-1] == '\\')
        end++;
    return wl_eval_copy(make->evaluation, line, end - line);
}

static const char *expand_part(WlMake *make, const char *start, const char *end)
{
    return wl_make_strip(make,
                         wl_make_expand(make, wl_eval_copy(make->evaluation, start, end - start)));
}

static WlAnswer are_equal(WlMake *make, const char *text)
{
    if (!*text)
        return WL_ANSWER_UNKNOWN;
    const gboolean quoted = *text != '(';
    const char *middle = wl_make_find(text + 1, quoted ? "\"'" : ",");
    const char *second = *middle && quoted ? wl_make_find(middle + 1, "\"'") : middle;
    if (!*second)
        return WL_ANSWER_UNKNOWN;
    const char *left = expand_part(make, text + 1, middle);
    const char *right =
        expand_part(make, second + 1, wl_make_find(second + 1, quoted ? "\"'" : ")"));
    if (!*left || !*right)
        return wl_answer_not(wl_make_truth(*left ? left : right));
    return wl_text_is_known(left) && wl_text_is_known(right) ? wl_answer(g_str_equal(left, right))
                                                             : WL_ANSWER_UNKNOWN;
}

/* What follows the keyword of a condition, or NULL. */
static const char *condition_of(const char *line)
{
    static const char *const keywords[] = {"ifeq", "ifneq", "ifdef", "ifndef"};
    const char *rest = NULL;
    for (guint i = 0; !rest && i < G_N_ELEMENTS(keywords); i++)
        rest = after_word(line, keywords[i]);
    return rest;
}

static WlAnswer test_arm(gpointer data, guint index)
{
    const Conditional *conditional = data;
    WlMake *make = conditional->make;
    const char *line = without_comment(
        make, conditional->lines->pdata[g_array_index(conditional->arms, guint, index)]);
    if (index > 0)
        line = after_word(line, "else");
    const char *rest = line ? condition_of(line) : NULL;
    if (!rest)
        return WL_ANSWER_YES;
    const gboolean negated = line[2] == 'n';
    const WlAnswer truth =
        line[2 + negated] == 'e'
            ? are_equal(make, rest)
            : wl_make_truth(wl_make_value(make, expand_part(make, rest, rest + strlen(rest))));
    return negated ? wl_answer_not(truth) : truth;
}

static WlFlow run_arm(gpointer data, guint index)
{
    const Conditional *conditional = data;
    read_lines(conditional->make, conditional->lines,
               g_array_index(conditional->arms, guint, index) + 1,
               g_array_index(conditional->arms, guint, index + 1));
    return WL_FLOW_NEXT;
}

/* The line of the endef for the define at `first`. */
static guint end_of_define(const GPtrArray *lines, guint first, guint end)
{
    for (guint depth = 0; first < end; first++) {
        depth += after_word(past_modifiers(lines->pdata[first]), "define") != NULL;
        if (after_word(lines->pdata[first], "endef") && --depth == 0)
            break;
    }
    return first;
}

/* Returns the line of its endif. */
static guint read_conditional(WlMake *make, const GPtrArray *lines, guint first, guint end)
{
    g_autoptr(GArray) arms = g_array_new(FALSE, FALSE, sizeof(guint));
    guint at = first;
    for (guint depth = 0; at < end && wl_eval_spend(make->evaluation, 16); at++) {
        const char *line = lines->pdata[at];
        depth += condition_of(line) != NULL;
        if (at == first || (depth == 1 && after_word(line, "else")))
            g_array_append_val(arms, at);
        else if (after_word(past_modifiers(line), "define"))
            at = MIN(end_of_define(lines, at, end), end - 1);
        else if (after_word(line, "endif") && --depth == 0)
            break;
    }
    g_array_append_val(arms, at);
    Conditional conditional = {make, lines, arms};
    wl_eval_conditional(make->evaluation, &(WlBranches){&conditional, test_arm, run_arm, NULL},
                        arms->len - 1);
    return at;
}

void wl_make_assign(WlMake *make, const WlMakeAssignment *assignment)
{
    WlEvaluation *evaluation = make->evaluation;
    const char *name = assignment->name, *text = assignment->text;
    const char *old = wl_scope_get(make->variables, name);
    if (assignment->kind == ':') {
        wl_make_set(make, name, wl_make_expand(make, text));
    } else if (assignment->kind == '!') {
        wl_make_set(make, name, WL_UNKNOWN_TEXT);
    } else if (old && assignment->kind == '+') {
        if (*old == ':')
            text = wl_eval_replace(evaluation, wl_make_expand(make, text), "$", "$$");
        wl_scope_set(evaluation, make->variables, name,
                     wl_eval_printf(evaluation, "%s%s%s", old, old[1] ? " " : "", text));
    } else if (!old || assignment->kind != '?') {
        wl_scope_set(evaluation, make->variables, name, wl_eval_printf(evaluation, "=%s", text));
    }
}

/* `equals` is the line's `=`, or its end. */
static WlMakeAssignment parse_assignment(WlMake *make, const char *line, const char *equals)
{
    line = MIN(past_modifiers(line), equals);
    const char *end = equals;
    while (end > line && strchr(":+?!", end[-1]))
        end--;
    return (WlMakeAssignment){expand_part(make, line, end),
                              *equals ? equals + 1 + strspn(equals + 1, SPACE) : "",
                              *end ? *end : '=', make->evaluation->undecided > 0};
}

static guint read_define(WlMake *make, const GPtrArray *lines, guint first, guint end)
{
    const guint last = end_of_define(lines, first, end);
    const char *head =
        without_comment(make, after_word(past_modifiers(lines->pdata[first]), "define"));
    WlMakeAssignment assignment = parse_assignment(make, head, wl_make_find(head, "="));
    assignment.text = wl_eval_concat(
        make->evaluation, wl_eval_slice(make->evaluation, lines, first + 1, last), 0, "\n");
    wl_make_assign(make, &assignment);
    return last;
}

/* The dependency files that a build leaves behind are large, and hold no flags. */
static void read_includes(WlMake *make, const char *text)
{
    const GPtrArray *names = wl_make_words(make, wl_make_expand(make, text));
    for (guint i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        const char *path = g_str_has_suffix(name, ".d") || !wl_eval_spend(make->evaluation, 1024)
                               ? NULL
                               : wl_disk_file(make->evaluation->request.disk, make->folder, name);
        if (path)
            read_file(make, path, name);
    }
}

static const char *plain_name(const char *name)
{
    name = wl_text_without_doubt(name);
    while (g_str_has_prefix(name, "./"))
        name += 2;
    return name;
}

/* Each pattern rule stands alone, while the rules of one file are merged. */
static WlMakeRule *rule_for(WlMake *make, const char *target)
{
    WlEvaluation *evaluation = make->evaluation;
    const gboolean is_pattern = strchr(target, '%') != NULL;
    WlMakeRule *rule = is_pattern ? NULL : g_hash_table_lookup(make->by_target, target);
    if (rule)
        return rule;
    rule = wl_eval_alloc(evaluation, sizeof *rule);
    *rule = (WlMakeRule){target, NULL, wl_eval_list(evaluation), wl_eval_list(evaluation),
                         wl_eval_list(evaluation)};
    g_ptr_array_add(is_pattern ? make->patterns : make->rules, rule);
    if (!is_pattern)
        g_hash_table_insert(make->by_target, (gpointer)target, rule);
    return rule;
}

/* The first line replaces a recipe that an earlier rule gave. */
static void add_recipe_line(WlMake *make, const char *line)
{
    for (guint i = 0; i < make->open_rules->len; i++) {
        WlMakeRule *rule = make->open_rules->pdata[i];
        if (!make->has_recipe && !make->evaluation->undecided)
            g_ptr_array_set_size(rule->recipe, 0);
        wl_eval_append(make->evaluation, rule->recipe, line);
    }
    make->has_recipe = TRUE;
}

/* `pattern` is that of a static pattern rule, or NULL. A later rule's prerequisites go first if it
 * has the recipe. */
static void add_rule(WlMake *make, const char *target, const char *pattern,
                     const GPtrArray *prerequisites, gboolean has_recipe)
{
    WlEvaluation *evaluation = make->evaluation;
    if (g_strv_contains((const char *[]){".cu.o", ".cpp.o", ".cc.o", ".c.o", NULL}, target)) {
        prerequisites = wl_make_words(
            make, wl_eval_printf(evaluation, "%%%.*s", (int)strlen(target) - 2, target));
        target = "%.o";
    }
    WlMakeRule *rule = rule_for(make, target);
    const char *stem = pattern ? wl_make_stem(make, pattern, target) : NULL;
    GPtrArray *all = has_recipe ? wl_eval_list(evaluation) : rule->prerequisites;
    for (guint i = 0; i < prerequisites->len && evaluation->budget > 0; i++)
        wl_eval_append(evaluation, all,
                       plain_name(stem ? wl_make_fill(make, prerequisites->pdata[i], stem)
                                       : prerequisites->pdata[i]));
    if (has_recipe)
        wl_eval_extend(evaluation, all, rule->prerequisites);
    rule->prerequisites = all;
    rule->stem = stem ? stem : rule->stem;
    wl_eval_append(evaluation, make->open_rules, rule);
    if (!make->first_goal && !strchr(target, '%') && (*target != '.' || strchr(target, '/')))
        make->first_goal = target;
}

static void read_rule(WlMake *make, const char *line, const char *colon, gboolean has_recipe)
{
    const GPtrArray *targets = wl_make_words(make, expand_part(make, line, colon));
    const char *rest = colon + strspn(colon, ":"), *end = wl_make_find(rest, ";=");
    if (*end == '=') {
        WlMakeAssignment *assignment = wl_eval_alloc(make->evaluation, sizeof *assignment);
        *assignment = parse_assignment(make, rest, end);
        for (guint i = 0; i < targets->len; i++)
            wl_eval_append(make->evaluation,
                           rule_for(make, plain_name(targets->pdata[i]))->assignments, assignment);
        return;
    }
    const char *text = expand_part(make, rest, end), *second = strchr(text, ':');
    const char *pattern = second ? plain_name(expand_part(make, text, second)) : NULL;
    text = second ? second + 1 : text;
    const GPtrArray *prerequisites =
        wl_make_words(make, wl_eval_copy(make->evaluation, text, strcspn(text, "|")));
    make->open_rules = wl_eval_list(make->evaluation);
    make->has_recipe = FALSE;
    for (guint i = 0; i < targets->len; i++)
        add_rule(make, plain_name(targets->pdata[i]), pattern, prerequisites, has_recipe || *end);
    if (*end)
        add_recipe_line(make, end + 1);
}

/* `before_tab` says whether the next line begins with one. */
static void read_statement(WlMake *make, const char *line, gboolean before_tab)
{
    const char *mark = wl_make_find(line, ":="), *equals = mark + strspn(mark, ":"), *rest = NULL;
    if (!*line)
        return;
    make->open_rules = NULL;
    if (*equals == '=') {
        const WlMakeAssignment assignment = parse_assignment(make, line, equals);
        wl_make_assign(make, &assignment);
    } else if ((rest = after_word(line + (*line == '-' || *line == 's'), "include"))) {
        read_includes(make, rest);
    } else if ((rest = after_word(line, "vpath"))) {
        wl_eval_extend(make->evaluation, make->search_path,
                       wl_eval_split(make->evaluation,
                                     wl_make_expand(make, rest + strcspn(rest, SPACE)), SPACE ":"));
    } else if ((rest = after_word(past_modifiers(line), "undefine"))) {
        wl_scope_set(make->evaluation, make->variables,
                     expand_part(make, rest, rest + strlen(rest)), NULL);
    } else if (*mark) {
        read_rule(make, line, mark, before_tab);
    } else {
        wl_make_expand(make, line);
    }
}

static void read_lines(WlMake *make, const GPtrArray *lines, guint first, guint end)
{
    if (!wl_eval_enter(make->evaluation))
        return;
    for (guint i = first; i < end && wl_eval_spend(make->evaluation, 32); i++) {
        const char *line = lines->pdata[i];
        if (condition_of(line))
            i = read_conditional(make, lines, i, end);
        else if (*line == '\t' && make->open_rules)
            add_recipe_line(make, line + 1);
        else if (after_word(past_modifiers(line), "define"))
            i = read_define(make, lines, i, end);
        else
            read_statement(make, without_comment(make, line),
                           i + 1 < end && *(char *)lines->pdata[i + 1] == '\t');
    }
    wl_eval_leave(make->evaluation);
}

void wl_make_read_text(WlMake *make, const char *text)
{
    const GPtrArray *lines =
        wl_eval_split(make->evaluation, wl_eval_replace(make->evaluation, text, "\\\n", " "), "\n");
    read_lines(make, lines, 0, lines->len);
    make->open_rules = NULL;
}

static void read_file(WlMake *make, const char *path, const char *spelling)
{
    wl_make_assign(make, &(WlMakeAssignment){"MAKEFILE_LIST", spelling, '+', FALSE});
    wl_make_read_text(make, wl_eval_read(make->evaluation, path));
}

void wl_make_read(const WlBuildRequest *request)
{
    g_autoptr(WlEvaluation) evaluation = wl_evaluation_new(request, wl_make_join);
    WlMake make = {.evaluation = evaluation,
                   .folder = wl_disk_parent(request->disk, request->file),
                   .variables = wl_scope_new(evaluation, NULL),
                   .by_target = wl_eval_table(evaluation),
                   .rules = wl_eval_list(evaluation),
                   .patterns = wl_eval_list(evaluation),
                   .search_path = wl_eval_list(evaluation)};
    wl_make_set(&make, "CURDIR", make.folder);
    wl_make_set(&make, "PWD", make.folder);
    wl_make_read_text(&make, "CC = cc\nCXX = g++\nMAKE = make\nRM = rm -f\nAR = ar");
    read_file(&make, request->file, wl_path_name(request->file));
    wl_make_read_text(&make, "%.o: %.cpp; $(CXX) $(CXXFLAGS) $(CPPFLAGS) -c $<\n"
                             "%.o: %.cc; $(CXX) $(CXXFLAGS) $(CPPFLAGS) -c $<\n"
                             "%.o: %.c; $(CC) $(CFLAGS) $(CPPFLAGS) -c $<");
    wl_make_generate(&make);
    wl_evaluation_finish(evaluation);
}
