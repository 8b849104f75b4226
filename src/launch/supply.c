/* An error needs an alternative that the source supplies. Unknown inputs may take any branch, but
 * not one that stands for a check of the very thing that would be reported. */
#include "base/regex.h"
#include "engine/terms/rewrite.h"
#include "engine/terms/witness.h"
#include "launch/alternatives.h"

typedef enum {
    LIKE_LIMIT = 1 << 0,
    LIKE_CAPABILITY = 1 << 1
} Likeness;

static gboolean has_name_like(WlTerm *symbol, Likeness likeness, const char *pattern)
{
    if (symbol->kind == WL_TERM_SYMBOL && symbol->name && !(symbol->name_tested & likeness)) {
        symbol->name_tested |= likeness;
        symbol->name_matches |= wl_regex_matches(pattern, symbol->name) ? likeness : 0;
    }
    return (symbol->name_matches & likeness) != 0;
}

static gboolean is_limit(G_GNUC_UNUSED gpointer data, WlTerm *part)
{
    return has_name_like(part, LIKE_LIMIT,
                         "(?i)smpb|opt_?in|(max|avail|limit|per_?block|device).*(s(h|hared_?)?mem|"
                         "shared|threads|block_?(size|dim)|grid)|"
                         "(s(h|hared_?)?mem|shared|threads).*(max|avail|limit|capacity|budget)|s("
                         "hared_?)?mem_?per_?block");
}

static gboolean is_capability(G_GNUC_UNUSED gpointer data, WlTerm *part)
{
    if (part->kind == WL_TERM_SYMBOL)
        return part->roles & WL_ROLE_HARDWARE ||
               has_name_like(
                   part, LIKE_CAPABILITY,
                   "(?i)(^|[_:])(cc|sm|gpu)\\d*($|_)|arch|major|minor|capab|sm_?ver|volta|"
                   "turing|ampere|hopper|blackwell");
    if (part->kind != WL_TERM_NATURAL && part->kind != WL_TERM_ZERO)
        return FALSE;
    /* Whatever its name, a value from memory or a call that is compared with 75, 800 or the like.
     */
    static const gint64 capabilities[] = {60,  61,  70,  75,  80,  86,  89,  90,  600,
                                          610, 700, 750, 800, 860, 890, 900, 1200};
    const WlLinear form = wl_linear(part->operands[0]);
    const WlTerm *core = wl_core(part->operands[0]);
    const gboolean is_stored =
        core->kind == WL_TERM_SYMBOL && (core->operands[0] || core->roles & WL_ROLE_LOST);
    for (guint i = 0; i < G_N_ELEMENTS(capabilities) && is_stored; i++)
        if (form.offset == -form.scale * capabilities[i] - (form.scale < 0))
            return TRUE;
    return FALSE;
}

static gboolean any_has(const WlAlternative *alternative, const GPtrArray *conditions,
                        guint32 roles, gboolean (*matches)(gpointer, WlTerm *), gpointer data)
{
    for (guint i = 0; i < conditions->len; i++)
        if (wl_term_find(alternative->machine->terms, conditions->pdata[i], roles, matches, data))
            return TRUE;
    return FALSE;
}

gboolean wl_may_depend_on_capability(const WlAlternative *alternative)
{
    return alternative->machine->has_unseen_callers ||
           any_has(alternative, alternative->conditions,
                   WL_ROLE_INPUT | WL_ROLE_LOST | WL_ROLE_HARDWARE, is_capability, NULL);
}

static gboolean is_veto_or_limit(gpointer data, WlTerm *part)
{
    return part->roles & WL_ROLE_VETO || is_limit(data, part);
}

gboolean wl_is_checked_against_limit(const WlAlternative *alternative)
{
    return any_has(alternative, alternative->related, WL_ROLE_INPUT | WL_ROLE_LOST | WL_ROLE_VETO,
                   is_veto_or_limit, NULL);
}

/* `bytes <= unknown`, give or take a kernel's static bytes. */
static gboolean compares_bytes(gpointer data, WlTerm *part)
{
    enum {
        STATIC_SLACK = 4096
    };
    const WlInterval *bytes = data;
    if (part->kind != WL_TERM_NATURAL)
        return FALSE;
    const WlLinear form = wl_linear(part->operands[0]);
    return form.scale > 0 && wl_unwrapped(form.core)->kind == WL_TERM_SYMBOL &&
           -form.offset >= bytes->min && -form.offset <= bytes->min + STATIC_SLACK;
}

gboolean wl_is_supplied(const WlAlternative *alternative, WlInterval bytes, gboolean prove)
{
    enum {
        LARGE_BYTES = 32 * 1024
    };
    const GPtrArray *conditions = alternative->conditions;
    if (!prove)
        return TRUE;
    for (guint i = alternative->first_choice; i < conditions->len; i++)
        if (((const WlTerm *)conditions->pdata[i])->roles & WL_ROLE_LOST)
            return FALSE;
    if (any_has(alternative, conditions, WL_ROLE_INPUT | WL_ROLE_LOST | WL_ROLE_VETO,
                is_veto_or_limit, NULL) ||
        (wl_is_point(bytes) && bytes.min > LARGE_BYTES &&
         any_has(alternative, conditions, WL_ROLE_INPUT | WL_ROLE_LOST, compares_bytes, &bytes)))
        return FALSE;
    return wl_witness(alternative->machine->terms, alternative->path, conditions, NULL,
                      (WlPreference){.usual = 1}) != NULL;
}
