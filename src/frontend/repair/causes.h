/* Traces an error back to its first cause: a name that nothing declares, and why nothing does. */
#pragma once

#include "frontend/repair/damage.h"

/* A placeholder, and a token that uses it. */
typedef struct {
    char *name; /* NULL if there is none */
    WlTokenRef use;
} WlMissingName;

/* Looks in the statement at `start`, then in the declarations of the names that it uses, and so
 * on. `suspect`, if not NULL, is a name to begin with. The caller frees the result's name. */
WlMissingName wl_find_missing_name(const WlDamage *damage, WlTokenRef start, const char *suspect);

/* The macro that an `#if` lacks, so that it drops the name's declaration. */
typedef struct {
    WlTokenRef macro; /* in the condition; its source is NULL if there is no such `#if` */
    guint value;      /* the number that it is compared with, or WL_NO_TOKEN */
} WlMissingMacro;

WlMissingMacro wl_find_missing_macro(const WlDamage *damage, const char *name);
