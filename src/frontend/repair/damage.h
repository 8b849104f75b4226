/* What the errors that repair could not cure have cost. */
#pragma once

#include "frontend/repair/outline.h"
#include "frontend/repair/repair.h"

typedef struct {
    const WlPass *pass;
    const WlRepair *repair;
    WlOutline *outline;       /* NULL if there are no diagnostics */
    GPtrArray *diagnostics;   /* of WlDiagnostic: those that remain, and those that were dropped */
    GArray *affected;         /* of WlTokenRef: where each of them does its harm */
    GHashTable *declarations; /* a name to its WlTokenRef, as far as causes.c has looked */
} WlDamage;

WlDamage *wl_damage_new(const WlPass *pass, const WlRepair *repair);
void wl_damage_free(WlDamage *damage);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WlDamage, wl_damage_free)

/* The first diagnostic within some tokens, or NULL. */
const WlDiagnostic *wl_damage_within(const WlDamage *damage, const WlTokenRange *extent);

/* The diagnostic that best explains why a function is not whole, or NULL if it is. */
const WlDiagnostic *wl_damage_of(const WlDamage *damage, const WlTokenRange *function);

/* Whether each error, other than a missing header, lies in a function. */
gboolean wl_damage_is_within_functions(const WlDamage *damage);

/* Sets WL_FUNCTION_DAMAGED, and returns on how many. */
guint wl_damage_mark(const WlDamage *damage, WlModule *module);

/* The token at a place of a restored module. */
WlTokenRef wl_token_of_place(const WlIncludeGraph *graph, const WlModule *module, WlPlace place);
