/* A YAML file as a tree whose nodes know their lines, so that errors can point at them. */
#pragma once

#include "base/disk.h"

typedef enum {
    WL_YAML_SCALAR,
    WL_YAML_LIST,
    WL_YAML_MAP,
} WlYamlKind;

/* An alias is the very node of its anchor, so walk a tree only as deep as the format goes. */
typedef struct WlYamlNode {
    WlYamlKind kind;
    const char *file;
    guint line;
    char *text;                       /* of a scalar; "" for an absent value; else NULL */
    guint count;                      /* of a list's or a map's values */
    const struct WlYamlNode **values; /* in order */
    const struct WlYamlNode **keys;   /* of a map: scalars, each once */
} WlYamlNode;

/* Owns its nodes. The root of a file that holds nothing is an empty map. */
typedef struct {
    const WlYamlNode *root;
    char *file;
    GPtrArray *nodes;
} WlYaml;

/* Errors read "FILE:LINE: cause". */
WlYaml *wl_yaml_load(WlDisk *disk, const char *path, GError **error);
void wl_yaml_free(WlYaml *yaml);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WlYaml, wl_yaml_free)

/* Sets a WL_ERROR_USAGE that starts with the node's file and line. Returns FALSE. */
gboolean wl_yaml_fail(const WlYamlNode *node, GError **error, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* In these, `what` is how the error names the node: usually its key. */
gboolean wl_yaml_expect(const WlYamlNode *node, WlYamlKind kind, const char *what, GError **error);
gboolean wl_yaml_integer(const WlYamlNode *node, const char *what, gint64 min, gint64 max,
                         gint64 *value, GError **error);
gboolean wl_yaml_boolean(const WlYamlNode *node, const char *what, gboolean *value, GError **error);

/* The texts of a list of scalars, or of one scalar. The caller frees them. */
GStrv wl_yaml_strings(const WlYamlNode *node, const char *what, GError **error);

/* The value of a map's key, or NULL. */
const WlYamlNode *wl_yaml_get(const WlYamlNode *map, const char *key);
