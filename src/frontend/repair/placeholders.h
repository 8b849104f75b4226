/* Declarations for the names that a unit uses and no header gave it. None has a value, and only a
 * name such as `int32` has a size. */
#pragma once

#include <glib.h>

/* Where the uses of one name disagree, the later kind wins. */
typedef enum {
    WL_PLACEHOLDER_NOTHING,
    WL_PLACEHOLDER_NUMBER, /* an integer that is not a constant: likely a macro that the build sets
                            */
    WL_PLACEHOLDER_VALUE,  /* an object that can be called, indexed and converted to anything */
    WL_PLACEHOLDER_TYPE,
    WL_PLACEHOLDER_NOT_A_TYPE, /* a number that was first taken for a type */
    WL_PLACEHOLDER_KERNEL,
    WL_PLACEHOLDER_QUALIFIER,   /* a macro that expands to nothing: `EXPORT void f()` */
    WL_PLACEHOLDER_DECLARATION, /* the same with arguments: `REGISTER(f);` */
    WL_PLACEHOLDER_HEAD,        /* a macro that begins a function: `TEST(a, b) { ... }` */
    WL_PLACEHOLDER_ALIAS, /* a macro that renames the project's type, whose name a library has */
    WL_PLACEHOLDER_WITHDRAWN, /* it clashed with a declaration that came later */
} WlPlaceholderKind;

/* An expression that repair may put in the text: it has no known value, and takes any operator. */
#define WL_ANY_VALUE "__wl_any"

/* From name to WlPlaceholderKind. */
GTree *wl_placeholders_new(void);

/* Returns whether that is news. */
gboolean wl_placeholders_add(GTree *placeholders, const char *name, WlPlaceholderKind kind);
WlPlaceholderKind wl_placeholders_find(GTree *placeholders, const char *name);

/* Whether the name is a placeholder for a number, a value or a type. */
gboolean wl_placeholders_stand_for(GTree *placeholders, const char *name);

/* The text of WL_REPAIR_HEADER, or of a part of it that may come first. `is_wanted` may be NULL. */
GBytes *wl_placeholders_declare(GTree *placeholders,
                                gboolean (*is_wanted)(const char *name, gconstpointer data),
                                gconstpointer data);
