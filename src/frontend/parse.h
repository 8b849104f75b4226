/* From a unit's source to its IR. The only part of warplint that uses libclang. */
#pragma once

#include "ir/translation.h"
#include "project/unit.h"

typedef struct WlParser WlParser;

typedef enum {
    WL_INPUT_CONTENTS, /* a file that was read; `value` is its wl_content_hash() */
    WL_INPUT_UNREAD,   /* the same for a header that only inactive text includes */
    WL_INPUT_STAMP,    /* a file of the compiler or the toolkit, known by its size and time */
    WL_INPUT_LOOKUP,   /* a path that was tried; `target` is wl_disk_non_folder() of it */
    WL_INPUT_SPELLING, /* one that was tried in any letter case; `target` is wl_disk_respell() of it
                        */
    WL_INPUT_UNKNOWN,  /* a file that tests for a header whose name cannot be told */
    WL_INPUT_MISSING, /* a file whose line `value` includes the header `target`, which was not found
                       */
    WL_INPUT_REFUSAL, /* a file whose line `value` has the error `target`, which no header cures */
} WlInputKind;

/* What a translation was made from. It holds for as long as all its inputs stay the same. */
typedef struct {
    WlInputKind kind;
    char *path, *target; /* `target` may be NULL */
    guint64 value;
} WlInput;

typedef enum {
    WL_INACTIVE_LAUNCH,
    WL_INACTIVE_KERNEL,
    WL_INACTIVE_CALL, /* of a function that may lead to a launch */
} WlInactiveKind;

/* Code that every pass skipped, other than under `#if 0`. A kernel or a call is listed only if it
 * has `options`. */
typedef struct {
    WlInactiveKind kind;
    char *path;
    guint line, column;
    char *callee;          /* of a call, unless it surely leads to a launch of this unit */
    char *options;         /* the -D flags that should make it active, with spaces; or NULL */
    char *reason;          /* why it was not read */
    gboolean has_obstacle; /* some build may compile it, but its options cannot be tried */
    gboolean is_discarded; /* its text is active, but a macro throws it away */
} WlInactiveCode;

/* What else a translation turned out to be. All are booleans, and are saved as they are. */
typedef struct {
    guint8 any_arch; /* it never tests `__CUDA_ARCH__` or its kin, so other archs give the same */
    guint8 any_host; /* without device passes, its host pass and inactive calls would be the same */
    guint8 is_left_damaged; /* repair gave up on it */
    guint8 is_base; /* it is from one whole parse without errors, and can be a WlParseBase */
    guint8 has_library_bodies; /* see WlDialect */
} WlParseTraits;

/* An earlier translation of a unit, of whose inputs only its own file has changed. */
typedef struct {
    GBytes *translation; /* saved */
    GBytes *text;        /* that the file had */
    WlParseTraits traits;
} WlParseBase;

typedef struct {
    const WlUnit *unit;
    const WlArch *archs; /* device passes to make; none for a unit that is not CUDA */
    guint arch_count;
    GHashTable *unsaved;   /* path to GBytes that replace the file's contents; may be NULL */
    WlParseTraits *traits; /* if not NULL, it is filled in */
    /* From the unit's last translation, and only for speed. A spare core should make the pass for
     * the first arch meanwhile; the host pass is likely to need no repair. */
    gboolean looks_ahead, expects_no_errors;
    const WlParseBase *base;      /* likewise; may be NULL */
    gboolean is_cautious;         /* it crashed before, so no header with errors is precompiled */
    void (*on_device_pass)(void); /* if not NULL, it is called as each begins */
    GArray *inactive;             /* if not NULL, gets the WlInactiveCodes */
} WlParseRequest;

/* Loads libclang. Precompiled headers go in `cache_folder`, which processes may share; if it is
 * NULL or cannot be written, in a temporary one. */
WlParser *wl_parser_new(const char *cache_folder, GError **error);
void wl_parser_free(WlParser *parser);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WlParser, wl_parser_free)

/* Errors in the source do not fail the call: what they cost is listed in the modules' gaps. It
 * fails when the file cannot be read as source at all, or is past a limit. Appends to `inputs`. */
WlTranslation *wl_parser_translate(WlParser *parser, const WlParseRequest *request, GArray *inputs,
                                   GError **error);

/* An empty array of WlInput that frees their paths. */
GArray *wl_inputs_new(void);

/* The same for WlInactiveCodes. */
GArray *wl_inactive_codes_new(void);

/* Text that changes when libclang, the C++ library or the toolkit does. Does not load libclang. */
char *wl_parser_environment(gboolean use_toolkit);
