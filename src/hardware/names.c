/* The ways in which people and build tools spell capabilities and GPUs. */
#include "base/error.h"
#include "base/regex.h"
#include "base/spelling.h"
#include "hardware/catalogue.h"

/* nvcc 13's groups, and the names of TORCH_CUDA_ARCH_LIST. */
static const struct {
    const char *name, *archs;
} groups[] = {
    {"all", "75 80 86 87 88 89 90 100 103 110 120 121"},
    {"all-major", "75 80 90 100 110 120"},
    {"pascal", "60 61"},
    {"volta", "70"},
    {"turing", "75"},
    {"ampere", "80 86"},
    {"ampere+tegra", "87"},
    {"ada", "89"},
    {"hopper", "90"},
    {"blackwell", "100 103 120 121"},
};

/* GPUs without a row of their own, by the key of their name. These give only a capability. */
static const struct {
    const char *pattern;
    guint32 arch;
} families[] = {
    {"p(?:4|40)|(?:gtx)?10[5-8]0(?:ti)?|titanxp|quadrop\\d+", 610},
    {"titanv|v100s|quadrogv100", 700},
    {"(?:gtx)?16[3-6]0(?:ti|super)?|(?:rtx)?20[6-8]0(?:ti|super)?|titanrtx|quadrortx\\d000|t4g",
     750},
    {"a800", 800},
    {"(?:rtx)?30[5-9]0(?:ti)?|(?:rtx)?a\\d[05]00|a(?:2|10g|16)", 860},
    {"orin", 870},
    {"(?:rtx)?40[5-9]0d?(?:ti)?(?:super)?|(?:rtx)?\\d{4}(?:sff)?ada(?:generation)?|l[24]0", 890},
    {"h(?:20|800)|h[12]00nvl|gh200", 900},
    {"b100|gb200", 1000},
    {"g?b300(?:ac)?", 1030},
    {"thor", 1100},
    {"(?:rtx)?50[5-9]0d?(?:ti)?|rtxpro\\d{4}(?:blackwell)?", 1200},
};

/* Leaves what tells GPUs apart: `NVIDIA A100-SXM4-80GB` gives `a100`. */
static char *gpu_key(const char *name)
{
    g_autofree char *lower = g_ascii_strdown(name, -1);
    return wl_regex_replace(
        "^gpu \\d+:|nvidia|geforce|tesla|sxm\\d?|\\b\\d+ ?gb?\\b|hbm\\d?e?|\\(.*\\)|"
        "(?:server|(?:max-q )?workstation) edition|(?<=k[24]0)[cms]\\b|"
        "[-_ \t\"']",
        lower, "");
}

static const WlGpu *find_gpu_by_key(const char *key)
{
    guint count;
    const WlGpu *gpus = wl_gpus(&count);
    for (guint i = 0; i < count; i++) {
        g_autofree char *id = gpu_key(gpus[i].target.name);
        g_autofree char *title = gpu_key(gpus[i].title);
        /* People leave out the RTX of `RTX 4090`. */
        const char *model = wl_regex_matches("^[gr]tx\\d", id) ? id + strlen("rtx") : id;
        if (strcmp(key, id) == 0 || strcmp(key, title) == 0 || strcmp(key, model) == 0)
            return &gpus[i];
    }
    return NULL;
}

static const WlGpu *find_gpu(const char *name)
{
    g_autofree char *key = gpu_key(name);
    const WlGpu *gpu = find_gpu_by_key(key);
    if (gpu || !g_str_has_suffix(key, "pcie"))
        return gpu;
    /* A PCIe card has a row of its own only where it differs. */
    key[strlen(key) - strlen("pcie")] = '\0';
    return find_gpu_by_key(key);
}

/* The GPU's own row, or else the capability of its family; NULL if neither is known. */
static const WlTarget *find_gpu_target(const char *name)
{
    const WlGpu *gpu = find_gpu(name);
    g_autofree char *key = gpu_key(name);
    for (guint i = 0; !gpu && i < G_N_ELEMENTS(families); i++) {
        g_autofree char *pattern =
            g_strdup_printf("^(?:%s)(?:pcie|laptopgpu|withmaxqdesign)?$", families[i].pattern);
        if (wl_regex_matches(pattern, key))
            return &wl_capability_find(families[i].arch)->target;
    }
    return gpu ? &gpu->target : NULL;
}

/* Splits `9.0a+PTX` into 900 and 'a'. */
static gboolean scan_arch(const char *word, guint32 *arch, char *variant)
{
    static const char syntax[] = "(?i)^(?:(?:sm|compute|lto|cc)[-_]?)?(\\d{1,2})[._]?(\\d)([af]?)"
                                 "(?:-real|-virtual|\\+ptx)?\\z";
    g_autoptr(WlRegexSearch) match = wl_regex_first(syntax, word);
    if (!match)
        return FALSE;
    g_autofree char *major = wl_regex_text(match, 1), *minor = wl_regex_text(match, 2),
                    *letter = wl_regex_text(match, 3);
    *arch = g_ascii_strtoull(major, NULL, 10) * 100 + g_ascii_digit_value(*minor) * 10;
    *variant = g_ascii_tolower(*letter);
    return TRUE;
}

static char *arch_hint(const char *word)
{
    if (g_ascii_strcasecmp(word, "native") == 0)
        return g_strdup("; warplint asks no GPU, so name its capability, such as sm_86");
    const WlGpu *gpu = find_gpu(word);
    if (gpu)
        return g_strdup_printf("; for that GPU use --gpu %s", gpu->target.name);

    guint count;
    const WlCapability *capabilities = wl_capabilities(&count);
    g_autofree const char **names = g_new0(const char *, count + G_N_ELEMENTS(groups) + 1);
    /* Newest first, so that it wins a tie. */
    for (guint i = 0; i < count; i++)
        names[i] = capabilities[count - 1 - i].target.name;
    for (guint i = 0; i < G_N_ELEMENTS(groups); i++)
        names[count + i] = groups[i].name;
    return wl_spelling_hint(word, names);
}

static char *closest_capability_hint(guint32 arch)
{
    guint count;
    const WlCapability *capabilities = wl_capabilities(&count);
    const WlTarget *closest = &capabilities[0].target;
    /* `800` is how __CUDA_ARCH__ spells 8.0. */
    const int wanted = (int)(wl_capability_find(arch / 10) ? arch / 10 : arch);
    for (guint i = 1; i < count; i++) {
        if (ABS((int)capabilities[i].target.arch - wanted) <= ABS((int)closest->arch - wanted))
            closest = &capabilities[i].target;
    }
    return g_strdup_printf("; did you mean %s?", closest->name);
}

/* Takes `hint`. */
static gboolean refuse(GError **error, const char *kind, const char *word, char *hint)
{
    g_set_error(error, WL_ERROR, WL_ERROR_USAGE, "unknown %s '%s'%s", kind, word,
                *hint ? hint : "; `warplint targets` lists the known ones");
    g_free(hint);
    return FALSE;
}

gboolean wl_target_parse_arch(const char *word, WlTarget *target, GError **error)
{
    guint32 arch;
    char variant[2] = "";
    if (!scan_arch(word, &arch, variant))
        return error && refuse(error, "target", word, arch_hint(word));
    /* CUDA 13 renamed 10.1 to 11.0. */
    const WlCapability *capability = wl_capability_find(arch == 1010 ? 1100 : arch);
    if (!capability)
        return refuse(error, "target", word, closest_capability_hint(arch));
    if ((*variant == 'a' && arch < 900) || (*variant == 'f' && arch < 1000))
        return refuse(error, "target", word, closest_capability_hint(arch));
    *target = capability->target;
    target->arch = target->compiled_arch = arch;
    target->variant = target->code_variant = (guchar)*variant;
    wl_target_rename(target, "sm_%u%s", arch / 10, variant);
    return TRUE;
}

static const char *group_members(const char *word)
{
    g_autofree char *name = g_ascii_strdown(word, -1);
    if (g_str_has_suffix(name, "+ptx"))
        name[strlen(name) - strlen("+ptx")] = '\0';
    for (guint i = 0; i < G_N_ELEMENTS(groups); i++) {
        if (strcmp(name, groups[i].name) == 0)
            return groups[i].archs;
    }
    return NULL;
}

static gboolean add_arch(GArray *targets, const char *word, GError **error)
{
    const char *members = group_members(word);
    if (members)
        return wl_targets_add_archs(targets, members, error);
    WlTarget target;
    return wl_target_parse_arch(word, &target, error) && wl_targets_add(targets, &target, error);
}

static gboolean add_each(GArray *targets, const char *list, const char *separators,
                         gboolean (*add)(GArray *, const char *, GError **), GError **error)
{
    g_auto(GStrv) words = g_strsplit_set(list, separators, -1);
    gboolean any = FALSE;
    for (GStrv word = words; *word; word++) {
        if (!*g_strstrip(*word))
            continue;
        if (!add(targets, *word, error))
            return FALSE;
        any = TRUE;
    }
    if (!any)
        g_set_error(error, WL_ERROR, WL_ERROR_USAGE, "the list of targets is empty");
    return any;
}

gboolean wl_targets_add_archs(GArray *targets, const char *list, GError **error)
{
    return add_each(targets, list, ",; \t\r\n\"'[]", add_arch, error);
}

static char *gpu_hint(const char *name)
{
    WlTarget target;
    if (wl_target_parse_arch(name, &target, NULL))
        return g_strdup_printf("; for that capability use --arch %s", target.name);
    guint count;
    const WlGpu *gpus = wl_gpus(&count);
    g_autofree const char **ids = g_new0(const char *, count + 1);
    for (guint i = 0; i < count; i++)
        ids[i] = gpus[i].target.name;
    g_autofree char *key = gpu_key(name);
    return wl_spelling_hint(key, ids);
}

static gboolean add_one_gpu(GArray *targets, const char *name, GError **error)
{
    const WlTarget *target = find_gpu_target(name);
    return target ? wl_targets_add(targets, target, error)
                  : refuse(error, "GPU", name, gpu_hint(name));
}

/* A space lies within one name, as in `RTX 4090`, or between two, as in `a100 t4`. */
static gboolean add_spaced_gpus(GArray *targets, const char *text, GError **error)
{
    g_autofree char *first = g_strndup(text, strcspn(text, " "));
    if (find_gpu_target(text) || !find_gpu_target(first))
        return add_one_gpu(targets, text, error);
    return add_each(targets, text, " ", add_one_gpu, error);
}

gboolean wl_targets_add_gpus(GArray *targets, const char *list, GError **error)
{
    return add_each(targets, list, ",;\n", add_spaced_gpus, error);
}
