#include "project/flags.h"

#include "base/files.h"

#define MAX_NESTING 8
#define MAX_RESPONSE_FILES 64
#define MAX_RESPONSE_BYTES (4 << 20)

typedef struct {
    WlUnit *unit;
    WlDisk *disk;
    const char *folder;
    gboolean splits_commas; /* nvcc does; clang, gcc and what follows -Xcompiler do not */
    gboolean for_host;      /* within -Xcompiler, where -arch and -G mean other things */
    guint nesting, response_files;
    char *arch, *code; /* the last -arch and -code */
} Reader;

static void read_words(Reader *reader, const char *const *words);

gboolean wl_flags_add_macro(GPtrArray *macros, char letter, const char *text)
{
    const gsize name = strspn(text, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_");
    if (name == 0 || g_ascii_isdigit(*text) || strpbrk(text, "\r\n") ||
        (text[name] && (letter == 'U' || !strchr("=(", text[name]))))
        return FALSE;
    g_ptr_array_add(macros, g_strdup_printf("-%c%s", letter, text));
    return TRUE;
}

char *wl_flags_standard(const char *text)
{
    static const char *const years[] = {"98", "03", "11", "14", "17", "20", "23", "26",
                                        "0x", "1y", "1z", "2a", "2b", "2c", NULL};
    g_autofree char *lower = g_ascii_strdown(text, -1);
    if (g_strv_contains(years, lower))
        return g_strconcat("c++", lower, NULL);
    if ((g_str_has_prefix(lower, "c++") && g_strv_contains(years, lower + 3)) ||
        (g_str_has_prefix(lower, "gnu++") && g_strv_contains(years, lower + 5)))
        return g_steal_pointer(&lower);
    return NULL;
}

/* `compiled` may be NULL. The first way to compile for a capability is the one that is judged. */
static void add_target(GArray *targets, const char *word, const WlTarget *compiled)
{
    WlTarget target;
    g_autofree char *spelling =
        g_str_has_prefix(word, "lto_") ? g_strconcat("sm_", word + 4, NULL) : g_strdup(word);
    if (!wl_target_parse_arch(spelling, &target, NULL))
        return;
    if (compiled && compiled->arch < target.arch)
        target.compiled_arch = compiled->arch;
    for (guint i = 0; i < targets->len; i++)
        if (g_str_equal(g_array_index(targets, WlTarget, i).name, target.name))
            return;
    wl_targets_add(targets, &target, NULL);
}

void wl_flags_add_archs(GArray *targets, const char *list)
{
    g_auto(GStrv) words = g_strsplit_set(list, ",; ", -1);
    for (char **word = words; *word; word++)
        if (**word)
            wl_targets_add_archs(targets, *word, NULL);
}

static void add_codes(GArray *targets, const char *arch, const char *codes)
{
    WlTarget compiled;
    const gboolean known = wl_target_parse_arch(arch, &compiled, NULL);
    g_auto(GStrv) words = g_strsplit_set(codes, ",[]\"'\\ ", -1);
    for (char **word = words; *word; word++)
        if (**word)
            add_target(targets, *word, known ? &compiled : NULL);
}

static void take_gencode(Reader *reader, const char *value)
{
    const char *arch = strstr(value, "arch="), *code = strstr(value, "code=");
    if (!arch || !code)
        return;
    g_autofree char *name = g_strndup(arch + 5, strcspn(arch + 5, ","));
    g_autofree char *codes =
        g_strndup(code + 5, arch > code ? (gsize)(arch - code - 5) : strlen(code + 5));
    add_codes(reader->unit->targets, name, codes);
}

static void take_arch(Reader *reader, const char *value)
{
    g_free(reader->arch);
    reader->arch = g_strdup(value);
}

static void take_code(Reader *reader, const char *value)
{
    g_autofree char *earlier = reader->code;
    reader->code = g_strjoin(",", value, earlier, NULL);
}

static void take_offload_arch(Reader *reader, const char *value)
{
    wl_flags_add_archs(reader->unit->targets, value);
}

static void drop_offload_arch(Reader *reader, const char *value)
{
    GArray *targets = reader->unit->targets;
    for (guint i = targets->len; i-- > 0;)
        if (g_str_equal(value, "all") ||
            g_str_equal(value, g_array_index(targets, WlTarget, i).name))
            g_array_remove_index(targets, i);
}

static void take_define(Reader *reader, const char *value)
{
    wl_flags_add_macro(reader->unit->macros, 'D', value);
    if (g_str_has_prefix(value, "CUDA_API_PER_THREAD_DEFAULT_STREAM"))
        reader->unit->per_thread_stream = TRUE;
}

static void take_undefine(Reader *reader, const char *value)
{
    wl_flags_add_macro(reader->unit->macros, 'U', value);
}

/* The parser chooses the toolkit's headers and the compiler's, or leaves them out. */
static gboolean is_parsers_choice(WlDisk *disk, const char *folder)
{
    return wl_disk_file(disk, folder, "crt/host_defines.h") ||
           (g_str_has_suffix(folder, "/cccl") && wl_disk_file(disk, folder, "../cuda_runtime.h")) ||
           g_str_equal(folder, "/usr/include");
}

static void add_folder(Reader *reader, GPtrArray *folders, const char *value)
{
    const char *folder = wl_disk_real(reader->disk, reader->folder, value);
    if (!is_parsers_choice(reader->disk, folder))
        g_ptr_array_add(folders, g_strdup(folder));
}

static void take_include_folder(Reader *reader, const char *value)
{
    add_folder(reader, reader->unit->include_folders, value);
}

static void take_quote_folder(Reader *reader, const char *value)
{
    add_folder(reader, reader->unit->quote_folders, value);
}

static void take_system_folder(Reader *reader, const char *value)
{
    add_folder(reader, reader->unit->system_folders, value);
}

static void take_forced_include(Reader *reader, const char *value)
{
    const GPtrArray *folders = reader->unit->include_folders;
    const char *file = wl_disk_file(reader->disk, reader->folder, value);
    for (guint i = 0; !file && i < folders->len; i++)
        file = wl_disk_file(reader->disk, g_ptr_array_index(folders, i), value);
    if (file)
        g_ptr_array_add(reader->unit->forced_includes, g_strdup(file));
}

static void take_standard(Reader *reader, const char *value)
{
    char *standard = wl_flags_standard(value);
    if (standard) {
        g_free(reader->unit->standard);
        reader->unit->standard = standard;
    }
}

static void take_language(Reader *reader, const char *value)
{
    if (g_str_equal(value, "cu") || g_str_equal(value, "cuda"))
        reader->unit->language = WL_LANGUAGE_CUDA;
    else if (g_str_equal(value, "c++") && reader->unit->language == WL_LANGUAGE_C)
        reader->unit->language = WL_LANGUAGE_CXX;
}

static void take_debug(Reader *reader, G_GNUC_UNUSED const char *value)
{
    reader->unit->device_debug = TRUE;
}

static void take_relocatable(Reader *reader, const char *value)
{
    reader->unit->relocatable = !g_str_equal(value, "false");
}

static void take_stream(Reader *reader, const char *value)
{
    reader->unit->per_thread_stream = g_str_equal(value, "per-thread");
}

static void take_registers(Reader *reader, const char *value)
{
    guint64 count = 0;
    if (g_ascii_string_to_unsigned(value, 10, 0, G_MAXINT, &count, NULL))
        reader->unit->max_registers = count;
}

static void take_ptxas_options(Reader *reader, const char *value)
{
    const char *option = strstr(value, "-maxrregcount");
    g_auto(GStrv) words = g_strsplit_set(option ? option : "", "=, ", 3);
    if (g_strv_length(words) > 1)
        take_registers(reader, words[1]);
}

static void read_text(Reader *reader, const char *text)
{
    g_auto(GStrv) words = NULL;
    if (reader->nesting >= MAX_NESTING || !g_shell_parse_argv(text, NULL, &words, NULL))
        return;
    reader->nesting++;
    read_words(reader, (const char *const *)words);
    reader->nesting--;
}

static void take_host_options(Reader *reader, const char *value)
{
    const Reader outer = *reader;
    reader->splits_commas = FALSE;
    reader->for_host = TRUE;
    read_text(reader, value);
    reader->splits_commas = outer.splits_commas;
    reader->for_host = outer.for_host;
}

static void take_response_file(Reader *reader, const char *value)
{
    if (reader->response_files++ >= MAX_RESPONSE_FILES)
        return;
    const char *path = wl_disk_real(reader->disk, reader->folder, value);
    g_autofree char *text = wl_disk_read_text(reader->disk, path, MAX_RESPONSE_BYTES, NULL, NULL);
    if (text)
        read_text(reader, g_strdelimit(text, "\r", ' '));
}

enum {
    VALUE = 1 << 0, /* follows a space or `=` */
    JOINS = 1 << 1, /* or the name itself */
    LIST = 1 << 2,
    HOST = 1 << 3, /* it means the same to the host compiler */
};

typedef struct {
    const char *name; /* without its dashes */
    guint traits;
    void (*take)(Reader *reader, const char *value);
} Flag;

static const Flag flags[] = {
    {"D", VALUE | JOINS | LIST | HOST, take_define},
    {"define-macro", VALUE | LIST, take_define},
    {"U", VALUE | JOINS | LIST | HOST, take_undefine},
    {"undefine-macro", VALUE | LIST, take_undefine},
    {"I", VALUE | JOINS | LIST | HOST, take_include_folder},
    {"include-path", VALUE | LIST, take_include_folder},
    {"iquote", VALUE | JOINS | HOST, take_quote_folder},
    {"isystem", VALUE | JOINS | LIST | HOST, take_system_folder},
    {"system-include", VALUE | LIST, take_system_folder},
    {"include", VALUE | LIST | HOST, take_forced_include},
    {"pre-include", VALUE | LIST, take_forced_include},
    {"optf", VALUE | LIST, take_response_file},
    {"options-file", VALUE | LIST, take_response_file},
    {"Xcompiler", VALUE | LIST, take_host_options},
    {"compiler-options", VALUE | LIST, take_host_options},
    {"Xptxas", VALUE, take_ptxas_options},
    {"ptxas-options", VALUE, take_ptxas_options},
    {"Xcuda-ptxas", VALUE, take_ptxas_options},
    {"x", VALUE | JOINS, take_language},
    {"std", VALUE, take_standard},
    {"G", 0, take_debug},
    {"device-debug", 0, take_debug},
    {"rdc", VALUE, take_relocatable},
    {"relocatable-device-code", VALUE, take_relocatable},
    {"dc", 0, take_relocatable},
    {"device-c", 0, take_relocatable},
    {"fgpu-rdc", 0, take_relocatable},
    {"fcuda-rdc", 0, take_relocatable},
    {"default-stream", VALUE, take_stream},
    {"fgpu-default-stream", VALUE, take_stream},
    {"maxrregcount", VALUE, take_registers},
    {"arch", VALUE, take_arch},
    {"gpu-architecture", VALUE, take_arch},
    {"code", VALUE, take_code},
    {"gpu-code", VALUE, take_code},
    {"gencode", VALUE, take_gencode},
    {"generate-code", VALUE, take_gencode},
    {"cuda-gpu-arch", VALUE, take_offload_arch},
    {"offload-arch", VALUE, take_offload_arch},
    {"no-cuda-gpu-arch", VALUE, drop_offload_arch},
    {"no-offload-arch", VALUE, drop_offload_arch},
    /* The values of these may look like flags. */
    {"Xlinker", VALUE, NULL},
    {"linker-options", VALUE, NULL},
    {"Xnvlink", VALUE, NULL},
    {"Xcudafe", VALUE, NULL},
    {"Xfatbin", VALUE, NULL},
    {"Xclang", VALUE, NULL},
};

/* Sets `value` if the word holds one. */
static const Flag *find_flag(const char *word, const char **value)
{
    const char *name = word + (word[1] == '-' ? 2 : 1);
    for (const Flag *flag = flags; flag < flags + G_N_ELEMENTS(flags); flag++) {
        if (!g_str_has_prefix(name, flag->name))
            continue;
        const char *rest = name + strlen(flag->name);
        if (!*rest || (*rest == '=' && (flag->traits & VALUE)) ||
            ((flag->traits & JOINS) && name == word + 1)) {
            *value = *rest ? rest + (*rest == '=') : NULL;
            return flag;
        }
    }
    return NULL;
}

static void take_value(Reader *reader, const Flag *flag, const char *value)
{
    if (!strstr(value, WL_UNKNOWN_TEXT) || flag->take == take_host_options)
        flag->take(reader, value);
}

/* nvcc splits at commas, but not at `\,` or within double quotes. The quotes stay only in a macro.
 */
static void take_list(Reader *reader, const Flag *flag, const char *list)
{
    g_autoptr(GString) item = g_string_new(NULL);
    gboolean quoted = FALSE;
    for (const char *at = list;; at++) {
        if (!*at || (*at == ',' && !quoted)) {
            if (item->len > 0)
                take_value(reader, flag, item->str);
            if (!*at)
                return;
            g_string_truncate(item, 0);
            continue;
        }
        at += at[0] == '\\' && at[1] == ',';
        quoted ^= *at == '"';
        if (*at != '"' || flag->take == take_define)
            g_string_append_c(item, *at);
    }
}

static void read_words(Reader *reader, const char *const *words)
{
    for (; *words; words++) {
        if (**words == '@')
            take_response_file(reader, *words + 1);
        const char *value = NULL;
        const Flag *flag = **words == '-' ? find_flag(*words, &value) : NULL;
        if (!flag || (reader->for_host && !(flag->traits & HOST)))
            continue;
        if (!value && (flag->traits & VALUE) && words[1])
            value = *++words;
        if (!flag->take || (!value && (flag->traits & VALUE)))
            continue;
        if (value && (flag->traits & LIST) && reader->splits_commas)
            take_list(reader, flag, value);
        else
            take_value(reader, flag, value ? value : "");
    }
}

/* The compiler stands among the words before the first flag, after any launcher. */
static gboolean runs_nvcc(const char *const *words)
{
    for (; *words && **words != '-'; words++)
        if (g_str_has_suffix(*words, "nvcc") || g_str_has_suffix(*words, "nvcc.exe") ||
            g_str_has_suffix(*words, "nvcc_wrapper"))
            return TRUE;
    return FALSE;
}

void wl_flags_apply(WlUnit *unit, WlDisk *disk, const char *folder, const char *const *words)
{
    Reader reader = {
        .unit = unit, .disk = disk, .folder = folder, .splits_commas = runs_nvcc(words)};
    read_words(&reader, words);
    if (reader.arch && reader.code)
        add_codes(unit->targets, reader.arch, reader.code);
    else if (reader.arch)
        wl_flags_add_archs(unit->targets, reader.arch);
    g_free(reader.arch);
    g_free(reader.code);
}
