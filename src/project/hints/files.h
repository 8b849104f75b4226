/* The files and folders that a build file asks about. */
#pragma once

#include "project/hints/evaluation.h"

/* A file's text, or what stands in for it, with lines that end in LF. If it cannot be read, the
 * budget is spent. */
const char *wl_eval_read(WlEvaluation *evaluation, const char *path);

/* `path` from `folder`, without `.` or `..`. One that begins with unknown text stays as it is. */
const char *wl_eval_path(WlEvaluation *evaluation, const char *folder, const char *path);

/* The real path of a regular file of the tree, or NULL. */
const char *wl_eval_tree_file(WlEvaluation *evaluation, const char *folder, const char *path);

/* Unknown outside the tree, since the answer there differs between machines. */
WlAnswer wl_eval_exists(WlEvaluation *evaluation, const char *folder, const char *path);

/* Appends, sorted, the absolute paths in the tree that match a pattern; `**` stands for any number
 * of folders. Appends unknown text for a pattern that is not known, or leads out of the tree. */
void wl_eval_glob(WlEvaluation *evaluation, const char *folder, const char *pattern,
                  GPtrArray *paths);

/* Spells the matches of a relative pattern as it would: from `folder`. */
void wl_eval_respell(WlEvaluation *evaluation, const char *folder, const char *pattern,
                     GPtrArray *paths);

/* Appends the absolute path of each item that names a source file, even one that may be absent. */
void wl_eval_add_sources(WlEvaluation *evaluation, const char *folder, const GPtrArray *items,
                         GPtrArray *sources);

/* Whether a file that the build writes is a header of the tree that the disk lacks. */
gboolean wl_eval_generates(WlEvaluation *evaluation, const char *path);

/* Enters such a header, or takes it out if `text` is not known. */
void wl_eval_generate(WlEvaluation *evaluation, const char *path, const char *text);
