/* A user's own GPU, from a YAML file. */
#include "base/spelling.h"
#include "base/yaml.h"
#include "hardware/catalogue.h"

/* Keeps products of limits within 64 bits. */
#define LARGEST_LIMIT G_MAXUINT32

/* Besides the limits. The last five are columns that no rule reads. */
static const char *const other_keys[] = {
    "name",          "base",     "sms",  "version", "reg_alloc_granularity", "cc", "family",
    "carveouts_kib", "evidence", "note", NULL};

static gboolean read_base(const WlYamlNode *root, WlTarget *target, GError **error)
{
    const WlYamlNode *base = wl_yaml_get(root, "base");
    if (!base && !(base = wl_yaml_get(root, "cc")))
        return wl_yaml_fail(root, error, "a device needs a base capability, such as `base: 8.6`");
    g_autoptr(GError) cause = NULL;
    return wl_yaml_expect(base, WL_YAML_SCALAR, "base", error) &&
           (wl_target_parse_arch(base->text, target, &cause) ||
            wl_yaml_fail(base, error, "%s", cause->message));
}

static gboolean read_name(const WlYamlNode *value, WlTarget *target, GError **error)
{
    if (!value->text || !*value->text || strlen(value->text) >= sizeof target->name)
        return wl_yaml_fail(value, error, "name must be a text of 1 to %zu bytes",
                            sizeof target->name - 1);
    wl_target_rename(target, "%s", value->text);
    return TRUE;
}

static gboolean read_granularity(const WlYamlNode *value, WlTarget *target, GError **error)
{
    target->regs_allocated_per_block = g_strcmp0(value->text, "block") == 0;
    return target->regs_allocated_per_block || g_strcmp0(value->text, "warp") == 0 ||
           wl_yaml_fail(value, error, "reg_alloc_granularity must be warp or block");
}

static gboolean read_limit(const WlYamlNode *key, const WlYamlNode *value, WlTarget *target,
                           GError **error)
{
    guint count;
    const WlLimit *limits = wl_limits(&count);
    g_autoptr(GArray) names = g_array_new(FALSE, FALSE, sizeof(const char *));
    for (guint i = 0; i < count; i++) {
        g_array_append_val(names, limits[i].name);
        if (strcmp(key->text, limits[i].name) != 0)
            continue;
        gint64 number = 0;
        if (!wl_yaml_integer(value, key->text, limits[i].least, LARGEST_LIMIT, &number, error))
            return FALSE;
        wl_limit_set(&limits[i], target, number);
        return TRUE;
    }
    g_array_append_vals(names, other_keys, G_N_ELEMENTS(other_keys));
    g_autofree char *hint = wl_spelling_hint(key->text, (const char *const *)names->data);
    return wl_yaml_fail(key, error, "unknown key '%s'%s", key->text, hint);
}

static gboolean read_entry(const WlYamlNode *key, const WlYamlNode *value, WlTarget *target,
                           GError **error)
{
    if (strcmp(key->text, "name") == 0)
        return read_name(value, target, error);
    if (strcmp(key->text, "reg_alloc_granularity") == 0)
        return read_granularity(value, target, error);
    if (strcmp(key->text, "version") == 0)
        return g_strcmp0(value->text, "1") == 0 ||
               wl_yaml_fail(value, error, "this warplint reads devices of version 1");
    if (strcmp(key->text, "sms") == 0) {
        gint64 sms = 0;
        const gboolean valid = wl_yaml_integer(value, "sms", 1, G_MAXUINT16, &sms, error);
        target->sms = sms;
        return valid;
    }
    return g_strv_contains(other_keys, key->text) || read_limit(key, value, target, error);
}

/* An inherited limit gives way to one that the user states. */
static void reconcile_shared_limits(const WlYamlNode *root, WlTarget *target)
{
    if (!wl_yaml_get(root, "smem_per_block_optin")) {
        const gint64 room = MAX(target->smem_per_sm - target->smem_reserved_per_block, 0);
        const gint64 wanted = MAX(target->smem_per_block_optin, target->smem_per_block_static);
        target->smem_per_block_optin = MIN(wanted, room);
    }
    if (!wl_yaml_get(root, "smem_per_block_static"))
        target->smem_per_block_static =
            MIN(target->smem_per_block_static, target->smem_per_block_optin);
}

gboolean wl_targets_add_device(GArray *targets, WlDisk *disk, const char *yaml_path, GError **error)
{
    g_autoptr(WlYaml) yaml = wl_yaml_load(disk, yaml_path, error);
    WlTarget target = {0};
    if (!yaml || !wl_yaml_expect(yaml->root, WL_YAML_MAP, "a device", error) ||
        !read_base(yaml->root, &target, error))
        return FALSE;
    g_autofree char *file_name = g_path_get_basename(yaml_path);
    wl_target_rename(&target, "%.*s", (int)strcspn(file_name + 1, ".") + 1, file_name);
    for (guint i = 0; i < yaml->root->count; i++) {
        if (!read_entry(yaml->root->keys[i], yaml->root->values[i], &target, error))
            return FALSE;
    }
    reconcile_shared_limits(yaml->root, &target);
    return wl_targets_add(targets, &target, error);
}
