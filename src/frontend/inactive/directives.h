/* The directives of a unit's files, as a program that can be run again under other macros. A run
 * costs far less than a parse, so many sets of options can be tried. It knows only the project's
 * macros: a real parse stands in for the rest, and has the last word. */
#pragma once

#include "frontend/clang/pass.h"

typedef enum {
    WL_DIRECTIVE_BRANCH, /* `#if`, `#elif`, `#else` and their kin */
    WL_DIRECTIVE_ENDIF,
    WL_DIRECTIVE_DEFINE,
    WL_DIRECTIVE_UNDEF,
    WL_DIRECTIVE_INCLUDE,
    WL_DIRECTIVE_ERROR,
    WL_DIRECTIVE_ONCE,
} WlDirectiveKind;

typedef struct WlDirective WlDirective;

/* Runs are numbered, so that nothing has to be cleared between them. */
typedef struct {
    const WlSource *source;
    GPtrArray *directives; /* of WlDirective */
    GPtrArray *includers;  /* of WlDirective */
    guint entered_in, closed_in;
} WlDirectiveFile;

typedef struct {
    char *name;
    GPtrArray *changes;            /* of WlDirective: each `#define` and `#undef` of it */
    const WlDirective *definition; /* in the run `defined_in`; NULL after an `#undef` */
    guint defined_in;
    gboolean is_foreign; /* the compiler or a library may define it */
} WlMacro;

struct WlDirective {
    WlDirectiveKind kind;
    WlDirectiveFile *file;
    guint first, end;        /* its `#`, and the token after it */
    WlDirective *parent;     /* the branch that holds it, or NULL */
    WlMacro *macro;          /* that it defines or undefines */
    WlDirectiveFile *header; /* that it includes, if that is the project's */
    gboolean conflicts_already;

    /* The rest is for a branch. */
    WlDirective *previous; /* of the same conditional, or NULL */
    guint next;            /* the index of the following branch, or of the `#endif` */
    guint taken_in, wanted_in;
    /* The real parse tested the condition, and `inputs` is a hash of what it then rested on. */
    gboolean was_tested, was_taken;
    guint32 inputs;
};

typedef struct {
    const WlPass *pass;
    GHashTable *files;      /* a WlSource, to its WlDirectiveFile */
    GHashTable *macros;     /* a name, to its WlMacro */
    WlDirectiveFile *flags; /* the unit's -D and -U */
    guint run;
    guint64 steps;               /* of all runs so far */
    const WlDirective *conflict; /* an `#error` or a redefinition that only the latest run met */
} WlDirectives;

/* Borrows the pass, and makes the first run, which follows it. */
WlDirectives *wl_directives_new(const WlPass *pass);
void wl_directives_free(WlDirectives *directives);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WlDirectives, wl_directives_free)

/* -D and -U flags as a file that defines their macros. It lives as long as `directives`. */
WlDirectiveFile *wl_directives_add_flags(WlDirectives *directives, char *const *flags, guint count);

/* The macro that a name token spells; it is added if there is none. */
WlMacro *wl_directives_macro(WlDirectives *directives, const WlSource *source, guint token);

/* NULL if it is not defined at this point of the run. */
static inline const WlDirective *wl_macro_definition(const WlDirectives *directives,
                                                     const WlMacro *macro)
{
    return macro->defined_in == directives->run ? macro->definition : NULL;
}

/* A stretch of text that is read or skipped as a whole. */
typedef struct {
    WlDirectiveFile *file;
    WlDirective *branch; /* the innermost, or NULL */
} WlRegion;

WlRegion wl_region_of(const WlDirectives *directives, WlTokenRef token);

static inline WlRegion wl_region_around(const WlDirective *directive)
{
    return (WlRegion){directive->file, directive->parent};
}

/* Whether the latest run read it. */
static inline gboolean wl_region_was_read(const WlDirectives *directives, WlRegion region)
{
    return (region.branch ? region.branch->taken_in : region.file->entered_in) == directives->run;
}

/* The WlDirectives of the branches that may stand between the unit and a region, innermost first.
 * The caller frees the array. */
GPtrArray *wl_region_branches(const WlDirectives *directives, WlRegion region);

/* Runs the unit after the WlDirectiveFiles of `options`. A condition that cannot be evaluated holds
 * only for the branches in `wanted`. Both may be NULL. */
void wl_directives_run(WlDirectives *directives, const GPtrArray *options, const GPtrArray *wanted);
