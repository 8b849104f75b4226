/* From a unit's source to its IR. The only part of warplint that uses libclang. */
#pragma once

#include "ir/translation.h"
#include "project/unit.h"

typedef struct WlParser WlParser;

/* What a translation was made from. It holds for as long as these files keep their contents and the
 * absent ones stay absent. */
typedef struct {
    char *path;
    guint64 hash;    /* wl_content_hash() of what was read, before any rewriting; 0 if `system` */
    gboolean absent; /* looked for and not found: a header here would be used */
    gboolean system; /* of the compiler or the toolkit */
} WlInput;

typedef struct {
    const WlUnit *unit;
    const WlArch *archs; /* device passes to make; none for a unit that is not CUDA */
    guint arch_count;
    GHashTable *unsaved; /* path to GBytes that replace the file's contents; may be NULL */
    /* If not NULL, set to whether the unit never tests `__CUDA_ARCH__` or its kin, so that other
     * archs would give the same modules. */
    gboolean *holds_for_any_arch;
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

/* Text that changes when libclang, the C++ library or the toolkit does. Does not load libclang. */
char *wl_parser_environment(gboolean use_toolkit);
