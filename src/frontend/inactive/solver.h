/* Finds the fewest options under which a region is read. */
#pragma once

#include "frontend/inactive/directives.h"

/* With neither, no option leads there. */
typedef struct {
    char *options;  /* -D flags, sorted, with spaces between */
    char *obstacle; /* why the options that may lead there cannot be tried */
} WlSolution;

typedef struct WlSolver WlSolver;

WlSolver *wl_solver_new(WlDirectives *directives);
void wl_solver_free(WlSolver *solver);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WlSolver, wl_solver_free)

/* The solver owns the result. */
const WlSolution *wl_solver_solve(WlSolver *solver, WlRegion region);

/* Such as `'#ifdef A' (a.cu:3)`. The caller frees it. */
char *wl_directive_describe(const WlDirective *directive);
