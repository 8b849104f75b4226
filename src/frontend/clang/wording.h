/* libclang gives a diagnostic no id, so its kind is told from its English. This table is the only
 * place that knows the wording, and tests/test_parse_wording.c has clang produce each row. */
#pragma once

#include <glib.h>

typedef enum {
    WL_SAYS_MISSING_HEADER = 1,
    WL_SAYS_UNKNOWN_NAME,
    WL_SAYS_UNKNOWN_TYPE,
    WL_SAYS_UNKNOWN_TYPE_ALONE, /* an unqualified one */
    WL_SAYS_IN_SCOPE,           /* an unknown name was looked for in a class or namespace */
    WL_SAYS_NEEDS_TYPE_SPECIFIER,
    WL_SAYS_MISPLACED_QUALIFIER, /* as after `void EXPORT f()` */
    WL_SAYS_SYNTAX,
    WL_SAYS_EXPECTED_CLASS,
    WL_SAYS_EXPECTED_PARENTHESIS,
    WL_SAYS_EXPECTED_EXPRESSION,
    WL_SAYS_EXPECTED_CAST,
    WL_SAYS_MEMBER_OF_UNSIGNED,
    WL_SAYS_MUST_BE_TYPE,
    WL_SAYS_MUST_BE_VALUE,
    WL_SAYS_CASE_NOT_CONSTANT,
    WL_SAYS_SWITCH_NOT_INTEGER,
    WL_SAYS_COLLISION,
    WL_SAYS_AMBIGUOUS,
    WL_SAYS_OTHER_KIND_OF_SYMBOL,
    WL_SAYS_INCOMPLETE, /* a type lacks a definition or an operator */
    WL_SAYS_KERNEL_FROM_DEVICE,
    WL_SAYS_WRONG_SIDE, /* a call from host to device code, or the reverse */
    WL_SAYS_SHARED_WITH_CONSTRUCTOR,
    WL_SAYS_INITIALISED_VLA,
    WL_SAYS_NEEDS_TEMPLATE_KEYWORD,
    WL_SAYS_VOID_ARITHMETIC,
    WL_SAYS_UNMATCHED_DEFINITION,
    WL_SAYS_AMBIGUOUS_OPERATOR,
    WL_SAYS_CANDIDATE, /* a note on a function that a call may mean */
    WL_SAYS_DEEP_BRACKETS,
    WL_SAYS_DEEP_INCLUDES,
    WL_SAYS_DEEP_TEMPLATES,
    WL_SAYS_UNREADABLE, /* no compiler reads the file to its end */
    WL_SAYS_FAILED_ASSERTION,
    WL_SAYS_NAME_OF_TYPEDEF, /* a class is defined with one */
    WL_SAYS_OTHER_LINKAGE,
    WL_SAYS_INCLUDER, /* a note on how a header was reached */
    WL_SAYS_PREVIOUS, /* a note on the earlier declaration */
    WL_SAYS_FOUND_BY_LOOKUP,
    WL_SAYS_INSTANTIATION,
    WL_SAYS_OF_FUNCTION, /* the instantiation is of a function */
    WL_SAYS_HARMLESS,    /* nvcc allows the code, and clang reads it as nvcc would */
    WL_SAYS_COUNT,
} WlSays;

typedef struct {
    const char *text; /* a part of the message; `^` ties it to the start, and `$` to the end */
    WlSays kinds[3];
} WlWording;

/* A row without text ends it. */
extern const WlWording wl_wordings[];

gboolean wl_wording_matches(const WlWording *wording, const char *message);

/* Bit n is set if the message says the WlSays n. */
guint64 wl_wording_classify(const char *message);
