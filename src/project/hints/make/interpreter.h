/* The inside of the Make interpreter. A variable's value is its flavour, `=` or `:`, and then text
 * that is expanded on each use; that of a simple variable has its dollar signs doubled. */
#pragma once

#include "project/hints/branches.h"
#include "project/hints/files.h"

#define WL_MAKE_SPACE " \t\n"

typedef struct {
    const char *name, *text;
    char kind; /* what stands before the `=`, or `=` itself */
    gboolean undecided;
} WlMakeAssignment;

typedef struct {
    const char *target; /* a pattern if it holds `%` */
    const char *stem;   /* of a static pattern rule, or NULL */
    GPtrArray *prerequisites;
    GPtrArray *recipe;      /* its lines, not yet expanded */
    GPtrArray *assignments; /* of WlMakeAssignment, specific to the target */
} WlMakeRule;

typedef struct {
    WlEvaluation *evaluation;
    const char *folder;
    WlScope *variables;
    GHashTable *by_target;
    GPtrArray *rules, *patterns; /* in the order of the file */
    GPtrArray *open_rules;       /* those whose recipe is being read, or NULL */
    gboolean has_recipe;         /* whether a line of that has been read */
    const char *first_goal;
    GPtrArray *search_path; /* from vpath */
} WlMake;

/* reader.c */

void wl_make_read_text(WlMake *make, const char *text);
void wl_make_assign(WlMake *make, const WlMakeAssignment *assignment);

/* expansion.c */

gconstpointer wl_make_join(WlEvaluation *evaluation, gconstpointer a, gconstpointer b);
const char *wl_make_expand(WlMake *make, const char *text);

/* A variable's expanded value. */
const char *wl_make_value(WlMake *make, const char *name);

/* Sets a simple variable of the current scope. */
void wl_make_set(WlMake *make, const char *name, const char *value);

/* The first of `characters` in `text` that no parentheses or braces enclose, or the text's end. */
const char *wl_make_find(const char *text, const char *characters);

GPtrArray *wl_make_words(WlMake *make, const char *text);
const char *wl_make_strip(WlMake *make, const char *text);

/* Whether expanded text holds a word. */
WlAnswer wl_make_truth(const char *text);

/* functions.c */

/* A function of expanded text; unknown text if there is no such function. */
const char *wl_make_apply(WlMake *make, const char *function, const GPtrArray *arguments);

/* The text that `%` stands for if `word` matches `pattern`, else NULL. */
const char *wl_make_stem(WlMake *make, const char *pattern, const char *word);

/* `pattern` with `stem` in the place of its `%`. */
const char *wl_make_fill(WlMake *make, const char *pattern, const char *stem);

/* recipes.c */

/* Follows the rules from the default goal, and then the others. */
void wl_make_generate(WlMake *make);
