/* What the interpreters of build files share. Each works out what a build on Linux with no options
 * would do, and runs nothing. Text that only a real build would tell is WL_UNKNOWN_TEXT, and a word
 * that depends on an undecided condition begins with WL_MAYBE_TEXT.
 *
 * An evaluation owns all the strings, lists and blocks that these functions return, and charges
 * them to its budget. Once that is spent, new strings are unknown and the result is abandoned. */
#pragma once

#include "base/disk.h"
#include "project/flags.h"
#include "project/hints/build.h"

typedef enum {
    WL_ANSWER_NO,
    WL_ANSWER_UNKNOWN,
    WL_ANSWER_YES,
} WlAnswer;

/* How a statement ends, from the shortest jump to the longest. */
typedef enum {
    WL_FLOW_NEXT,
    WL_FLOW_CONTINUE,
    WL_FLOW_BREAK,
    WL_FLOW_RETURN,
    WL_FLOW_COUNT,
} WlFlow;

typedef struct WlEvaluation WlEvaluation;

/* What is known of a variable that holds either value. NULL stands for one that is not set. */
typedef gconstpointer (*WlJoin)(WlEvaluation *evaluation, gconstpointer a, gconstpointer b);

typedef struct {
    WlDisk *disk;
    const char *root; /* of the tree */
    const char *file; /* the build file */
    guint toolkit;    /* the version to assume, as CUDART_VERSION spells it */
    WlBuild *build;   /* gets the result */
} WlBuildRequest;

struct WlEvaluation {
    WlBuildRequest request;
    gssize budget;
    guint nesting;
    GStringChunk *strings;
    GPtrArray *blocks, *lists, *tables;

    /* For branches.c. */
    WlJoin join;
    GArray *journal;
    guint clock;
    struct WlFork *jump_targets[WL_FLOW_COUNT];
    guint undecided;  /* how many of the open arms may or may not be taken */
    guint optional;   /* how many of them are not taken by default */
    gboolean aborted; /* the build stops with an error in the current arm */
};

WlEvaluation *wl_evaluation_new(const WlBuildRequest *request, WlJoin join);
void wl_evaluation_free(WlEvaluation *evaluation);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WlEvaluation, wl_evaluation_free)

/* Abandons the build if the budget is spent. */
void wl_evaluation_finish(WlEvaluation *evaluation);

/* FALSE once the budget is spent. */
static inline gboolean wl_eval_spend(WlEvaluation *evaluation, gsize bytes)
{
    return (evaluation->budget -= (gssize)bytes) > 0;
}

/* Around each step of a recursion. Leave only if entering succeeded. */
gboolean wl_eval_enter(WlEvaluation *evaluation);
void wl_eval_leave(WlEvaluation *evaluation);

gpointer wl_eval_alloc(WlEvaluation *evaluation, gsize size); /* zeroed */
GPtrArray *wl_eval_list(WlEvaluation *evaluation);
GHashTable *wl_eval_table(WlEvaluation *evaluation); /* by strings, which it does not own */

/* A copy of the items of `list` from `first` up to `end`, as far as it has them. */
GPtrArray *wl_eval_slice(WlEvaluation *evaluation, const GPtrArray *list, guint first, guint end);

GPtrArray *wl_eval_list_of(WlEvaluation *evaluation, gconstpointer item);
void wl_eval_append(WlEvaluation *evaluation, GPtrArray *list, gconstpointer item);
void wl_eval_extend(WlEvaluation *evaluation, GPtrArray *list, const GPtrArray *more);

const char *wl_eval_copy(WlEvaluation *evaluation, const char *text, gsize length);
const char *wl_eval_take(WlEvaluation *evaluation, char *text); /* frees `text` */
const char *wl_eval_printf(WlEvaluation *evaluation, const char *format, ...) G_GNUC_PRINTF(2, 3);
const char *wl_eval_replace(WlEvaluation *evaluation, const char *text, const char *from,
                            const char *to);

/* The words between any of `separators`, less the empty ones. `text` may be NULL. */
GPtrArray *wl_eval_split(WlEvaluation *evaluation, const char *text, const char *separators);

/* The words from index `first` on. */
const char *wl_eval_concat(WlEvaluation *evaluation, const GPtrArray *words, guint first,
                           const char *separator);

/* `text` with each of its words marked as one that may be absent. */
const char *wl_eval_doubt(WlEvaluation *evaluation, const char *text, const char *separators);

/* Appends the words of a command line, split as a shell would. */
void wl_eval_add_line(WlEvaluation *evaluation, GPtrArray *words, const char *line);

/* Appends a flag for each target of a list as CMake or PyTorch spell it, such as `80;86-real`. */
void wl_eval_add_archs(WlEvaluation *evaluation, GPtrArray *words, const char *list);

/* Adds a command to the build, and lists it under each of `sources`, which may be NULL. */
const WlBuildCommand *wl_eval_add_command(WlEvaluation *evaluation, WlBuildCommand command,
                                          const GPtrArray *words, const GPtrArray *sources);

/* The assumed toolkit's version, as `13.0`, and what its `nvcc --version` prints. */
const char *wl_eval_toolkit(WlEvaluation *evaluation);
const char *wl_eval_nvcc_banner(WlEvaluation *evaluation);

static inline WlAnswer wl_answer(gboolean value)
{
    return value ? WL_ANSWER_YES : WL_ANSWER_NO;
}

static inline WlAnswer wl_answer_not(WlAnswer truth)
{
    return WL_ANSWER_YES - truth;
}

/* Orders versions such as `12.4.1` by their numbers; those that are missing count as 0. */
int wl_version_compare(const char *a, const char *b);

/* Whether a build option, such as GPU or USE_CUDA, must be on for CUDA files to be built at all. */
gboolean wl_is_cuda_switch(const char *name);

/* Whether an environment variable says where things are, and so has a value on most machines. The
 * others are options, which are taken to be unset. */
gboolean wl_is_machine_variable(const char *name);
