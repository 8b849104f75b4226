/* An error of clang, and what its wording says of its kind. */
#pragma once

#include "frontend/clang/wording.h"
#include "text/statements.h"

typedef struct {
    char *message;
    guint64 says;       /* see wl_wording_classify() */
    WlTokenRef spelled; /* where the text is written, which may be in a macro's body */
    WlTokenRef used;    /* where that macro is used */
    gboolean in_library, in_repair;
    gboolean is_built_in; /* the library's header is one of warplint's own */
} WlMessage;

typedef struct {
    WlMessage error;
    GArray *notes;            /* of WlMessage */
    WlTokenRange operands[2]; /* what clang underlines, if that lies in one file of the project */
} WlDiagnostic;

static inline gboolean wl_message_says(const WlMessage *message, WlSays kind)
{
    return (message->says >> kind) & 1;
}

static inline gboolean wl_diagnostic_says(const WlDiagnostic *diagnostic, WlSays kind)
{
    return wl_message_says(&diagnostic->error, kind);
}

/* A GRcBox. Takes the message. */
WlDiagnostic *wl_diagnostic_new(WlMessage error);
void wl_diagnostic_unref(WlDiagnostic *diagnostic);

/* The first note that says this, or NULL. */
const WlMessage *wl_diagnostic_note(const WlDiagnostic *diagnostic, WlSays kind);

/* The message, with its file's name and its line. */
char *wl_diagnostic_describe(const WlDiagnostic *diagnostic);

/* What stands in the message's quotes of that index, or NULL. The caller frees it. */
char *wl_message_quoted(const WlMessage *message, guint index);

static inline char *wl_diagnostic_subject(const WlDiagnostic *diagnostic)
{
    return wl_message_quoted(&diagnostic->error, 0);
}

/* Whether it lies on a name that is written after `std::`. */
gboolean wl_diagnostic_concerns_std(const WlDiagnostic *diagnostic);

/* Whether it declares a name that an earlier declaration has taken. */
static inline gboolean wl_diagnostic_is_redeclaration(const WlDiagnostic *diagnostic)
{
    return wl_diagnostic_note(diagnostic, WL_SAYS_PREVIOUS) ||
           wl_diagnostic_says(diagnostic, WL_SAYS_NAME_OF_TYPEDEF);
}

/* Whether a name of the project clashes with one of a library. */
gboolean wl_diagnostic_is_collision(const WlDiagnostic *diagnostic);

/* Whether fuller library headers might cure it: it is not about the build's macros, or syntax. */
gboolean wl_diagnostic_may_lie_in_library(const WlDiagnostic *diagnostic);
