/* What the errors that repair could not cure have cost. */
#pragma once

#include "frontend/outline.h"
#include "frontend/repair.h"

typedef struct {
    const WlPass *pass;
    const WlRepair *repair;
    WlOutline *outline;  /* NULL if there are no problems */
    GPtrArray *problems; /* of WlProblem: those that remain, and those that were excised */
    GArray *victims;     /* of WlSpot: where each of them does its harm */
} WlDamage;

WlDamage *wl_damage_new(const WlPass *pass, const WlRepair *repair);
void wl_damage_free(WlDamage *damage);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WlDamage, wl_damage_free)

/* The first problem within some tokens, or NULL. */
const WlProblem *wl_damage_within(const WlDamage *damage, const WlExtent *extent);

/* The problem that best explains why a function is not whole, or NULL if it is. */
const WlProblem *wl_damage_of(const WlDamage *damage, const WlExtent *function);

/* Sets WL_FUNCTION_DAMAGED. */
void wl_damage_mark(const WlDamage *damage, WlModule *module);

/* The token at a place of a restored module. */
WlSpot wl_spot_of_place(const WlSurvey *survey, const WlModule *module, WlPlace place);
