/* Variables, and control flow under conditions that may be undecided. Every arm that may be taken
 * is run from the same state, and the variables that the arms leave different are joined. A scope
 * that is made inside an arm exists only there, so it keeps its exact values. */
#pragma once

#include "project/hints/evaluation.h"

typedef struct WlScope WlScope;

/* `parent`, which may be NULL, answers for the names that the scope lacks. */
WlScope *wl_scope_new(WlEvaluation *evaluation, const WlScope *parent);

/* NULL if it is not set. */
gconstpointer wl_scope_get(const WlScope *scope, const char *name);

/* `name` and `value` must live as long as the scope; NULL unsets. The scopes of another evaluation
 * are left unchanged. */
void wl_scope_set(WlEvaluation *evaluation, WlScope *scope, const char *name, gconstpointer value);

/* An if with its other arms, or the turns of a loop. Each callback gets an index. */
typedef struct {
    gpointer data;
    WlAnswer (*test)(gpointer data, guint index);
    WlFlow (*run)(gpointer data, guint index);
    /* May be NULL. An arm that is not taken but declares a target is run too, and then undone: the
     * files of that target are compiled in no other way. */
    gboolean (*declares_target)(gpointer data, guint index);
} WlBranches;

WlFlow wl_eval_conditional(WlEvaluation *evaluation, const WlBranches *arms, guint count);

/* Runs arm `index` as one that may or may not be taken. */
WlFlow wl_eval_undecided(WlEvaluation *evaluation, const WlBranches *arms, guint index);

/* Runs arm `index` for the targets that it declares, and undoes it. */
void wl_eval_optional(WlEvaluation *evaluation, const WlBranches *arms, guint index);

/* Turns until `test` says no. A turn for which it is undecided may or may not happen. */
WlFlow wl_eval_loop(WlEvaluation *evaluation, const WlBranches *turns);

/* Runs `body->run` as a function, to whose end a return jumps. Unless `joins_returns` is set, a
 * return in an undecided arm is taken not to happen, as suits the guard at the top of a file. */
void wl_eval_function(WlEvaluation *evaluation, const WlBranches *body, gboolean joins_returns);

/* The length of the whole words with which two texts both begin. */
gsize wl_common_words(const char *a, const char *b, const char *separators);
