#include "frontend/repair/reasons.h"

#include "base/regex.h"
#include "frontend/clang/environment.h"
#include "frontend/repair/causes.h"
#include "frontend/repair/placeholders.h"
#include "text/tokens.h"

#define MAX_SUSPECTS 3

void wl_reason_clear(WlReason *reason)
{
    g_free(reason->cause);
    g_free(reason->cure);
}

/* `cutlass` for `cutlass/gemm/gemm.h`, and `python` for `Python.h`. */
static char *library_of(const char *header)
{
    header += strspn(header, "./");
    return g_ascii_strdown(header, (gssize)strcspn(header, "/._"));
}

/* Whether a name is spelled like those of a header's library: `cutlass::half_t` or `CUTLASS_HOST`
 * for `cutlass/array.h`, and `PyObject` for `Python.h`. */
static gboolean is_named_after(const char *name, const char *header)
{
    g_autofree char *library = library_of(header);
    g_autofree char *lower = g_ascii_strdown(name + strspn(name, "_"), -1);
    if (g_str_equal(library, "python"))
        return g_str_has_prefix(name, "Py");
    return strlen(library) > 1 && g_str_has_prefix(lower, library);
}

typedef enum {
    ANY_HEADER,
    IN_QUOTES,     /* the project's own, such as one that the build generates */
    INCLUDED_HERE, /* by the file that uses the name */
    OWN_AND_HERE,
    NAMED_ALIKE,
} Evidence;

static Evidence evidence_for(const WlDiagnostic *diagnostic, const char *header,
                             WlMissingName missing)
{
    if (missing.name && is_named_after(missing.name, header))
        return NAMED_ALIKE;
    const WlTokenRef line = diagnostic->error.used;
    const gboolean quoted = line.source && wl_token_has_prefix(line.source, line.token, "\"");
    if (line.source && line.source == missing.use.source)
        return quoted ? OWN_AND_HERE : INCLUDED_HERE;
    return quoted ? IN_QUOTES : ANY_HEADER;
}

/* The missing headers that best explain a name, one for each library, as `'a.h' or 'b/c.h'`. */
static char *list_suspects(const WlDamage *damage, WlMissingName missing, Evidence *best)
{
    g_autoptr(GPtrArray) headers = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) libraries = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < damage->diagnostics->len; i++) {
        const WlDiagnostic *diagnostic = damage->diagnostics->pdata[i];
        if (!wl_diagnostic_says(diagnostic, WL_SAYS_MISSING_HEADER))
            continue;
        g_autofree char *header = wl_diagnostic_subject(diagnostic);
        const Evidence evidence = evidence_for(diagnostic, header, missing);
        if (evidence > *best) {
            g_ptr_array_set_size(headers, 0);
            g_hash_table_remove_all(libraries);
            *best = evidence;
        }
        if (evidence == *best && headers->len < MAX_SUSPECTS &&
            g_hash_table_add(libraries, library_of(header)))
            g_ptr_array_add(headers, g_strdup_printf("'%s'", header));
    }
    g_ptr_array_add(headers, NULL);
    return headers->len > 1 ? g_strjoinv(" or ", (char **)headers->pdata) : NULL;
}

static char *cure_by_macro(WlMissingMacro missing)
{
    const WlSource *source = missing.macro.source;
    g_autofree char *macro = wl_token_text(source, missing.macro.token);
    g_autofree char *value = wl_token_text(source, missing.value);
    g_autofree char *file = g_filename_display_basename(source->path);
    return g_strdup_printf("pass -D%s%s%s%s: the declaration is under an #if on it (%s:%u)", macro,
                           *value ? "=" : "", value,
                           *value ? ", or the value that the build gives it" : " as the build does",
                           file, wl_token_position(source, missing.macro.token).line);
}

static gboolean may_be_macro(const char *name)
{
    return name &&
           wl_regex_matches("^_*[A-Z][A-Z0-9]*(?:_[A-Z0-9]+)*_*$|^k[A-Z][A-Za-z0-9]*$", name);
}

static char *cure_for(const WlDamage *damage, WlMissingName missing)
{
    Evidence evidence = ANY_HEADER;
    g_autofree char *headers = list_suspects(damage, missing, &evidence);
    const WlMissingMacro option =
        missing.name ? wl_find_missing_macro(damage, missing.name) : (WlMissingMacro){0};
    if (option.macro.source)
        return cure_by_macro(option);
    /* -I cannot add a toolkit's folder. The first header is written after a quote. */
    if (evidence == NAMED_ALIKE && wl_header_is_toolkits(headers + 1, NULL))
        return g_strdup_printf("%s was not found: install a CUDA toolkit that has it, or set "
                               "CUDA_HOME, and leave out --no-toolkit",
                               headers);
    const char *macro = evidence != NAMED_ALIKE && may_be_macro(missing.name) ? missing.name : NULL;
    if (headers && macro)
        return g_strdup_printf("pass -I with the folder of %s, which was not found, or -D%s=VALUE",
                               headers, macro);
    /* An error that no missing name explains is seldom the fault of a distant header. */
    const gboolean in_condition =
        missing.use.source && wl_token(missing.use.source, missing.use.token)->in_directive;
    if (headers && (missing.name || evidence >= (in_condition ? IN_QUOTES : INCLUDED_HERE)))
        return g_strdup_printf("pass -I with the folder of %s, which was not found%s", headers,
                               missing.name ? "" : ", or correct the error");
    if (macro)
        return g_strdup_printf(
            "include the header that defines it, or pass -D%s=VALUE as the build does", macro);
    return g_strdup("correct the error, or pass the build's -I, -D and -std options (or -p with "
                    "the folder of compile_commands.json); if nvcc accepts the code, check it by "
                    "hand and suppress this");
}

/* Takes the name. */
static WlReason blame(const WlDamage *damage, WlMissingName missing)
{
    g_autofree char *name = missing.name;
    /* Repair joins the parts of a qualified name with `__`. */
    g_autoptr(GString) written = g_string_new(name);
    if (name[0] != '_')
        g_string_replace(written, "__", "::", 0);
    return (WlReason){g_strdup_printf("it depends on '%s', which nothing defines", written->str),
                      cure_for(damage, missing)};
}

WlReason wl_reason_for_missing_name(const WlDamage *damage, WlTokenRef use, const char *name)
{
    const WlMissingName missing = wl_find_missing_name(damage, use, name);
    return blame(damage, missing.name ? missing : (WlMissingName){g_strdup(name), use});
}

/* The placeholder that a note of the error is about, as when one stands where a constant must. */
static char *placeholder_in_notes(const WlDamage *damage, const WlDiagnostic *diagnostic)
{
    WL_FOR_EACH(const WlMessage, note, diagnostic->notes, wl_span_all(diagnostic->notes)) {
        g_autofree char *name = wl_message_quoted(note, 0);
        if (name && wl_placeholders_stand_for(damage->repair->placeholders, name))
            return g_steal_pointer(&name);
    }
    return NULL;
}

/* For an occurrence outside any function that clang could make out: the nearest error above it. */
static const WlDiagnostic *nearest_diagnostic(const WlDamage *damage,
                                              const WlOccurrence *occurrence)
{
    const WlDiagnostic *nearest = NULL;
    for (guint i = 0; i < damage->diagnostics->len; i++) {
        const WlDiagnostic *diagnostic = damage->diagnostics->pdata[i];
        const WlTokenRef ref = diagnostic->error.used;
        if (!nearest ||
            (ref.source == occurrence->head.source && ref.token <= occurrence->head.last))
            nearest = diagnostic;
    }
    return nearest;
}

WlReason wl_reason_for(const WlDamage *damage, const WlOccurrence *occurrence,
                       const WlDiagnostic *diagnostic)
{
    if (!diagnostic)
        diagnostic = nearest_diagnostic(damage, occurrence);
    if (!diagnostic)
        return (WlReason){g_strdup("it is written in a form that warplint does not follow"),
                          g_strdup("check it by hand, then suppress this warning")};
    g_autofree char *suspect = placeholder_in_notes(damage, diagnostic);
    WlMissingName missing = wl_find_missing_name(damage, diagnostic->error.used, suspect);
    /* A template's argument may be what is missing. */
    WL_FOR_EACH(const WlMessage, note, diagnostic->notes, wl_span_all(diagnostic->notes))
        if (!missing.name && wl_message_says(note, WL_SAYS_INSTANTIATION))
            missing = wl_find_missing_name(damage, note->used, NULL);
    if (missing.name)
        return blame(damage, missing);
    return (WlReason){wl_diagnostic_describe(diagnostic),
                      cure_for(damage, (WlMissingName){NULL, diagnostic->error.used})};
}

WlReason wl_reason_for_condition(const WlDamage *damage, const WlDiagnostic *diagnostic)
{
    g_autofree char *message = g_utf8_make_valid(diagnostic->error.message, -1);
    return (WlReason){g_strdup_printf("its #if cannot be evaluated: %s", message),
                      cure_for(damage, (WlMissingName){NULL, diagnostic->error.used})};
}
