/* Declarations for the names that a unit uses and no header gave it. None has a value or a size. */
#pragma once

#include <glib.h>

/* Where the uses of one name disagree, the later kind wins. */
typedef enum {
    WL_INVENTED_NOTHING,
    WL_INVENTED_NUMBER, /* an integer that is not a constant: likely a macro that the build sets */
    WL_INVENTED_VALUE,  /* an object that can be called, indexed and converted to anything */
    WL_INVENTED_TYPE,
    WL_INVENTED_NOT_A_TYPE, /* a number that was first taken for a type */
    WL_INVENTED_KERNEL,
    WL_INVENTED_QUALIFIER,   /* a macro that expands to nothing: `EXPORT void f()` */
    WL_INVENTED_DECLARATION, /* the same with arguments: `REGISTER(f);` */
    WL_INVENTED_HEAD,        /* a macro that begins a function: `TEST(a, b) { ... }` */
    WL_INVENTED_ALIAS,       /* a macro that renames the project's type, whose name a library has */
    WL_INVENTED_WITHDRAWN,   /* it clashed with a declaration that came later */
} WlInvented;

/* An expression that repair may put in the text: it has no known value, and takes any operator. */
#define WL_ANY_VALUE "__wl_any"

/* From name to WlInvented. */
GTree *wl_inventions_new(void);

/* Returns whether that is news. */
gboolean wl_inventions_add(GTree *inventions, const char *name, WlInvented kind);
WlInvented wl_inventions_find(GTree *inventions, const char *name);

/* Whether it was made up as a number, a value or a type. */
gboolean wl_inventions_stand_for(GTree *inventions, const char *name);

/* The text of WL_REPAIR_HEADER. */
GBytes *wl_inventions_declare(GTree *inventions);
