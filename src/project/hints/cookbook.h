/* The recipes of one build file, entered under the sources that they list. So choosing one costs
 * the same however many programs the file builds. */
#pragma once

#include "project/hints/recipe.h"
#include "project/unit.h"

typedef struct WlCookbook WlCookbook;

typedef enum {
    WL_FIT_NONE,
    WL_FIT_GENERAL, /* a file that none lists is most likely compiled as the others are */
    WL_FIT_PATTERN,
    WL_FIT_NAMED,
} WlFit;

/* Takes `recipes`. */
WlCookbook *wl_cookbook_new(GPtrArray *recipes);
void wl_cookbook_free(WlCookbook *book);

/* The first of the recipes that fit the unit best, or NULL. */
const WlRecipe *wl_cookbook_choose(const WlCookbook *book, const WlUnit *unit, WlFit *fit);
