/* One call of libclang: its arguments, and the files that it reads from memory. */
#pragma once

#include "frontend/clang/libclang.h"
#include "project/unit.h"

typedef enum {
    WL_BREADTH_PRELUDE, /* no header that the unit might not include */
    WL_BREADTH_NAMED,   /* the groups of which it names a header */
    WL_BREADTH_STL,     /* the common STL too, which a missing header may have brought */
} WlBreadth;

/* All that decides how the library headers are read, and so which precompiled ones fit. */
typedef struct {
    const WlUnit *unit;
    guint standard;          /* of C++: 17, 20 or 23 */
    const char *toolkit;     /* its include folder; NULL for the built-in headers */
    gboolean library_bodies; /* keep the bodies of the library's functions */
    gboolean without_openmp; /* leave _OPENMP undefined */
    WlBreadth breadth;       /* of what is precompiled */
} WlDialect;

/* The standard that the unit states, within what the built-in headers need and libclang knows. */
guint wl_dialect_standard(const WlUnit *unit);

/* The header that nvcc would include first, or NULL. */
const char *wl_dialect_prelude(const WlDialect *dialect);

typedef struct {
    GPtrArray *arguments;
    GArray *files; /* of struct CXUnsavedFile */
    GPtrArray *names, *contents;
} WlInvocation;

/* Holds the built-in headers, and only those of the unit's flags that the libraries heed. */
WlInvocation *wl_invocation_new(const WlDialect *dialect);
void wl_invocation_free(WlInvocation *invocation);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WlInvocation, wl_invocation_free)

void wl_invocation_add(WlInvocation *invocation, const char *format, ...) G_GNUC_PRINTF(2, 3);
void wl_invocation_add_project_macros(WlInvocation *invocation, const WlUnit *unit);
void wl_invocation_add_file(WlInvocation *invocation, const char *path, GBytes *contents);
void wl_invocation_include(WlInvocation *invocation, const char *path);

/* Takes the place of any that it started from before. */
void wl_invocation_use_precompiled(WlInvocation *invocation, const char *path);

/* `text` is the contents of `path`, if that is not among the files. NULL if there is no AST. */
CXTranslationUnit wl_invocation_run(const WlInvocation *invocation, CXIndex index, const char *path,
                                    const char *text, unsigned options);

/* The same for a unit, with all that a pass and its lowering need. */
CXTranslationUnit wl_invocation_parse(const WlInvocation *invocation, CXIndex index,
                                      const char *path);
