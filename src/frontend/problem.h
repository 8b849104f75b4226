/* An error of clang, and what its wording says of its kind. */
#pragma once

#include "frontend/source.h"

/* A token of the project. `source` is NULL for any other place. */
typedef struct {
    const WlSource *source;
    guint token;
} WlSpot;

typedef struct {
    char *message;
    WlSpot spelled; /* where the text is written, which may be in a macro's body */
    WlSpot used;    /* where that macro is used */
    gboolean in_library, in_repair;
} WlRemark;

typedef struct {
    WlRemark error;
    GArray *notes; /* of WlRemark */
} WlProblem;

/* A GRcBox. Takes the message. */
WlProblem *wl_problem_new(WlRemark error);
void wl_problem_unref(WlProblem *problem);

/* The first note that holds `text`, or NULL. */
const WlRemark *wl_problem_note(const WlProblem *problem, const char *text);

/* The message, with its file's name and its line. */
char *wl_problem_describe(const WlProblem *problem);

/* What stands in the first quotes of the message, or NULL. */
char *wl_problem_subject(const WlProblem *problem);
gboolean wl_problem_is_missing_header(const WlProblem *problem);
gboolean wl_problem_is_unknown_name(const WlProblem *problem);

/* Whether it lies on a name that is written after `std::`. */
gboolean wl_problem_concerns_std(const WlProblem *problem);

/* Whether a name of the project clashes with one of a library. */
gboolean wl_problem_is_collision(const WlProblem *problem);

/* Whether fuller library headers might cure it: it is not about the build's macros, or syntax. */
gboolean wl_problem_may_lie_in_library(const WlProblem *problem);

/* Whether it leaves the AST whole: nvcc allows the code, and clang reads it as nvcc would. */
gboolean wl_problem_is_harmless(const WlProblem *problem);
