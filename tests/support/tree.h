/* A folder for one test's files, as a fixture:
 *
 *     tcase_add_checked_fixture(tests, wl_tree_enter, wl_tree_leave);
 *
 * It is the working folder, and the cache, the temporary files and git's settings lie beside it, so
 * a test sees nothing of the user's. Paths start there. Whatever goes wrong fails the test. */
#pragma once

#include "program.h"
#include "suite.h"

void wl_tree_enter(void);
void wl_tree_leave(void);

/* Where the program keeps its cache, and its temporary files. */
#define WL_TREE_CACHE "../cache/warplint"
#define WL_TREE_TEMPORARY "../temporary"

/* Makes the folders on the way. */
void wl_tree_write(const char *path, const char *text);

void wl_tree_write_bytes(const char *path, const void *data, gsize size);

/* The caller frees it. */
char *wl_tree_read(const char *path);

/* Replaces `from`, which must be there, with `to` throughout a file. */
void wl_tree_edit(const char *path, const char *from, const char *to);

/* The paths of the regular files under a folder, sorted. The caller frees them. */
GPtrArray *wl_tree_list(const char *folder);

/* Commits all files, in a repository that it makes if there is none, on the branch `main`. */
void wl_tree_commit(void);

/* Runs a line of sh, in which `warplint` is the built program. A sanitizer's report fails the test.
 */
WlOutcome *wl_outcome_of(const char *line);

/* The same for a line that must succeed. */
void wl_shell(const char *line);

/* Runs `line`, and fails the test unless it ends with `status` and its text output holds just the
 * `findings`: `FILE:LINE:RULE`, in order, with spaces between. If `said` is not NULL, standard
 * error must hold it. */
void wl_expect(const char *line, int status, const char *findings, const char *said);

/* Source whose launch, on line 2, has blocks of `threads`: a `block-limit` above 1024. */
#define WL_KERNEL "static __global__ void fill(float *out) { out[blockIdx.x + threadIdx.x] = 0; }\n"
#define WL_LAUNCH(function, threads)                                                               \
    "void " function "(float *out) { fill<<<64, " threads ">>>(out); }\n"
#define WL_SOURCE(threads) WL_KERNEL WL_LAUNCH("run", threads)

/* A suite of tests that each run in such a folder, but share one cache elsewhere, so that headers
 * are precompiled once. */
Suite *wl_tree_suite(const char *name, TCase **tests);
