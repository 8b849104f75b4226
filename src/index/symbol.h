/* Which files of a tree define a function, and which of them each other file means by its name. A
 * tree may hold many programs: the nearest definition by folder is meant, and two files that both
 * have a main() are never one program. */
#pragma once

#include "index/index.h"

typedef struct WlSymbol WlSymbol;

typedef struct {
    guint32 name, scope; /* its own name, and that of its class or namespace or else 0 */
    guint32 definition;  /* under which files define it */
} WlSymbolKeys;

/* Equally near definitions, and the files that have no nearer one. Both hold WlMentions. */
typedef struct {
    GPtrArray *definitions, *users;
    GHashTable *users_under; /* a folder, to its users, the shallowest first; made when needed */
} WlBinding;

/* For a qualified name such as `ns::Class::run`. The index owns it. */
WlSymbol *wl_symbol_get(WlIndex *index, WlDisk *disk, const char *base_name, gboolean is_method);

WlSymbolKeys wl_symbol_keys(const WlSymbol *symbol);

/* What the name means in a file. It has no definitions if the index shows none. */
WlBinding *wl_symbol_binding(WlSymbol *symbol, const char *path, gboolean has_main);

/* The WlBindings that hold a file's definition; NULL if it has none. */
const GPtrArray *wl_symbol_bindings_of(const WlSymbol *symbol, const char *path);

/* Up to `most` of a binding's users: those nearest to a file. The caller frees the array. */
GPtrArray *wl_symbol_nearest_users(WlSymbol *symbol, WlBinding *binding, const char *path,
                                   guint most);
