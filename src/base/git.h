/* Running git in a tree that is not trusted. */
#pragma once

#include <glib.h>

/* Runs `git ARGUMENTS` in `folder` with `input` (or nothing) as its standard input, and returns its
 * standard output. The error holds git's first line of complaint. `folder` is a real path, and
 * git is never looked for inside it.
 *
 * File system monitors, hooks, pagers, transports (so lazy fetches too) and the inherited variables
 * that name another repository or index are switched off. Filters and diff drivers cannot be, so
 * use only commands that never apply them: rev-parse, merge-base, ls-tree, ls-files without
 * --modified, cat-file without --filters or --textconv, diff-tree without --patch. Not status,
 * diff, archive or checkout. */
GBytes *wl_git_run(const char *folder, const char *const *arguments, GBytes *input, GError **error);
